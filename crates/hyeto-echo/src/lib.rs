//! From measured moments to screened and corrected ones.
//!
//! [`process`] checks the moments, and then takes the steps in this order. Each has a module, which
//! gives its equations.
//!
//! | Module | Step |
//! |---|---|
//! | `profile` | Finds the melting layer and the vertical profile of Zh |
//! | `screen` | Tells rain from clutter, insects and noise |
//! | `recovery` | Sets the phase aside where it still drifts after the radar's pulse |
//! | `phase` | Finds how the phase is folded, its sign, and the radar's own part of it |
//! | `kdp` | Unfolds and smooths the phase, and takes its slope |
//! | `attenuation` | Finds how much the rain along each ray has weakened the signal |
//! | `correction` | Adds that back, removes spikes, and decides what each gate shows |
//! | `zdr` | Finds the offset of Zdr from light rain |
//! | `blockage` | Corrects or hides the gates behind obstacles |
//! | `profile` | Brings Zh to what it is below the melting layer |
//! | `consistency` | Estimates the offset of Zh from the rise of the phase |
//! | `hidden` | Finds the holes that the radar's filter left, and rain for all hidden gates |
//! | `quality` | Says how far the rain of each gate can be trusted |

mod attenuation;
mod blockage;
mod bridge;
mod consistency;
mod context;
mod correction;
mod detection_limit;
mod echo;
mod findings;
mod hidden;
mod kdp;
mod options;
mod phase;
mod pipeline;
mod processed;
mod profile;
mod quality;
mod ray;
mod recovery;
mod screen;
mod sector;
mod smoothing;
mod standing_echoes;
mod steps;
mod survey;
mod zdr;
mod zh_check;

pub use attenuation::{
    AttenuationMethod, AttenuationRates, LossLaw, MOST_LOSS_FROM_ZH_DB, UNBOUNDED_BEHIND_CORE_DB,
    UNBOUNDED_FROM_DB,
};
pub use blockage::{BlockedSector, Cause, Terrain};
pub use bridge::{Bridge, LONGEST_BRIDGE_KM};
pub use consistency::{LEAST_ZPHI_RISE_DEG, Zphi};
pub use correction::{EXTINCTION_DB, STRONG_DBZ};
pub use echo::Echo;
pub use findings::{ScanFindings, ZdrUse, report_findings};
pub use options::ProcessOptions;
pub use pipeline::process;
pub use processed::{Additions, Processed};
pub use profile::{MeltingLayer, Profile, ProfileFinding, Sighting};
pub use sector::Sector;
pub use survey::Survey;
pub use zdr::ZdrCheck;
pub use zh_check::ZhOffset;
