//! Rain-gauge records to annual maxima, IDF curves and maps.
//!
//! Depths are in millimetres, intensities in millimetres an hour and distances in kilometres.
//! Nothing here opens a file or prints.

mod calendar;
mod climate;
pub mod design;
mod duration;
mod gauge;
pub mod idf;
pub mod infill;
mod maxima;
mod network;
mod peaks;
pub mod quality;
mod record;
mod similarity;
pub mod simulate;
pub mod spatial;
mod station;
mod summary;
mod unit;

pub use calendar::{MONTH_NAMES, YearStart};
pub use climate::Climate;
pub use duration::{Duration, WrittenDuration};
pub use gauge::{Gauge, Measurements, Unmeasured, annual_maxima};
pub use hyeto_places::Position;
pub use maxima::{AnnualMaximum, MaximaSeries, YearStatus};
pub use peaks::PEAKS_A_YEAR;
pub use record::{Reading, Record, clock_time, midnight};
pub use similarity::{Similarity, StationPair};
pub use station::Station;
pub use summary::{MaximaSummary, RecordSummary, Summary};
pub use unit::DepthUnit;

/// Gives a type with `FromStr` and `Display` the same spelling in settings files. A bare number
/// there is read as its text.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(untagged, expecting = "expected text in quotes")]
                enum Written {
                    Text(String),
                    Number(f64),
                }
                let text = match Written::deserialize(deserializer)? {
                    Written::Text(text) => text,
                    Written::Number(number) => number.to_string(),
                };
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as_text;
