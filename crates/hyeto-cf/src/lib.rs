//! What the CF conventions say of a variable of rain.
//!
//! CF (Climate and Forecast) is the standard for describing the variables of a NetCDF file. The
//! rules here serve station series and grids alike, from files or from arrays of xarray:
//!
//! 1. [`find_rain`] chooses the variable.
//! 2. [`Times`] and [`Steps`] say when its values fell.
//! 3. [`Meaning`] says what one value is: its unit, and the time that it covers.
//! 4. [`Validity`] and [`recurring_codes`] say which values are rain at all.
//! 5. [`check_magnitude`] finds a unit that is far from the true one.

mod cell_methods;
mod choice;
mod codes;
mod labels;
mod magnitude;
mod maxima;
mod meaning;
mod station_values;
mod steps;
mod times;
mod understanding;
mod unit;
mod validity;

pub use choice::{find_rain, is_time};
pub use codes::recurring_codes;
pub use magnitude::{ReadAs, YearPart, check_magnitude, check_magnitude_of_years};
pub use meaning::{Meaning, Span};
pub use station_values::StationValues;
pub use steps::{Marks, Steps};
pub use times::{Bounds, Times};
pub use unit::Unit;
pub use validity::{Extent, NOISE_MM, StatedLimits, Validity};
