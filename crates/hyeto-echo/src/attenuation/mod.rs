//! Attenuation: the weakening of the signal on its way through the rain.
//!
//! | Module | Job |
//! |---|---|
//! | `rates` | Holds the coefficients of each band, with their sources |
//! | `method` | Chooses how a sweep is corrected |
//! | `gaps` | Tells what rain lies in the gaps of a ray |
//! | `from_phase` | Finds the loss along a ray from the differential phase |
//! | `from_zh` | Finds it from Zh, for a sweep without a phase |

mod from_phase;
mod from_zh;
mod gaps;
mod method;
mod rates;

pub(crate) use from_phase::{most_kdp, path_phase};
pub(crate) use from_zh::losses_from_zh;
pub use from_zh::{MOST_LOSS_FROM_ZH_DB, UNBOUNDED_BEHIND_CORE_DB, UNBOUNDED_FROM_DB};
pub(crate) use gaps::{ABRUPT_END_DBZ, rain_along};
pub use method::AttenuationMethod;
pub(crate) use rates::LN_PER_DB;
pub use rates::{AttenuationRates, LossLaw};
