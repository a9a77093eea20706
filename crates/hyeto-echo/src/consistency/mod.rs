//! What the rise of the phase through rain tells of a processed sweep, whatever its calibration.
//!
//! | Module | Job |
//! |---|---|
//! | `rain_path` | Divides a ray into paths through rain, and measures the rise along each |
//! | `zphi` | Finds the loss in each kilometre, for the law of rain that rests on it |
//! | `zh_offset` | Finds how much too high Zh reads |

mod rain_path;
mod zh_offset;
mod zphi;

pub(crate) use zh_offset::estimate_zh_offset;
pub use zphi::{LEAST_ZPHI_RISE_DEG, Zphi};
