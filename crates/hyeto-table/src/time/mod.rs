//! Dates and times as people write them.

mod clock;
mod clock_form;
mod count;
mod date;
mod digits;
mod error;
mod instant;
mod month;
mod packed;
mod range;
mod rewording;
mod short_years;
mod stamp;
mod zone;

pub use clock::TimeOfDay;
pub use clock_form::ClockForm;
pub use count::TimeCount;
pub use date::DateOrder;
pub use error::TimeError;
pub use instant::Instant;
pub use month::month_number;
pub use packed::PackedDate;
pub use short_years::{ShortDates, century_start_for};
pub use stamp::{StampStyle, TimeParser, looks_like_time};
pub use zone::{offset_named_in, unclear_abbreviation};
