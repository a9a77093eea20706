//! The melting layer, and the correction for the vertical profile of Zh.
//!
//! Falling snow melts in a layer some hundred metres deep. Wet snow reflects more than the rain that
//! it becomes, which makes the "bright band", and dry snow reflects less and less with height. A
//! beam that rises through them shows a ring of too much rain, and too little beyond it.
//!
//! | Module | Job |
//! |---|---|
//! | `shape` | The profile, as five numbers |
//! | `beam` | What a beam of some width sees of it |
//! | `rings` | Samples a sweep on circles round the radar |
//! | `contrasts` | Compares Zh at two heights over the same ground |
//! | `fitting` | Finds the profile that explains those contrasts |
//! | `comparing` | Chooses the sweeps to compare |
//! | `correlation` | Finds the layer from a ring of low RHOHV |
//! | `brightness` | Finds it from a bright ring, where there is only Zh |
//! | `series` | Carries a band over to scans that do not show it |
//! | `finding` | Decides which evidence to read and to believe |
//! | `correcting` | Takes the profile out of a sweep |
//! | `lossiness` | Tells what the profile means for attenuation |
//! | `notices` | Tells the user |

mod beam;
mod brightness;
mod comparing;
mod contrasts;
mod correcting;
mod correlation;
mod finding;
mod fitting;
mod lossiness;
mod notices;
mod rings;
mod series;
mod shape;

pub(crate) use correcting::correct_profile;
pub(crate) use finding::find_profile;
pub(crate) use lossiness::loss_weights;
pub use notices::ProfileFinding;
pub(crate) use notices::report_profiles;
pub use series::Sighting;
pub use shape::{MeltingLayer, Profile};
