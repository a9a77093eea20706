//! Power laws of rain: their form, their fitting, the published ones, and where each is trusted.

mod attenuation_law;
mod blend;
mod citation;
mod fitting;
mod power_law;
mod published;
mod trust;

pub use blend::Blend;
pub use citation::Citation;
pub(crate) use fitting::{fit_to_logarithms, fit_to_rain};
pub(crate) use power_law::LawRain;
pub use power_law::{Form, Law, PowerLaw};
pub use published::NamedLaw;
pub(crate) use published::{marshall_palmer, published, pyart_kdp};
pub use trust::{HAIL_DBZ, KDP_TRUSTED_FROM_DBZ, LEAST_TRUSTED_KDP, LEAST_TRUSTED_ZDR_DB};
pub(crate) use trust::{plausible_rain, trusted_kdp};
