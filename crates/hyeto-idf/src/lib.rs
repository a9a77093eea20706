//! Design rainfall: from a network's maxima to intensity-duration-frequency (IDF) tables.
//!
//! [`analyse`] makes the tables of stations and of ungauged sites, and [`validate`] scores the
//! [`Method`]s on years that they have not seen. [`grid`] makes tables for the cells of a grid, and
//! The crate `hyeto-storms` puts a table to use.
//!
//! Some words are used throughout. A *design table* has a row for each duration, and in it a depth
//! for each return period. A *family* is a kind of distribution, such as Gumbel. A *replicate* is
//! one repeat of a fit on resampled or simulated years, from which intervals are found. The
//! *fixed-interval factor* raises maxima that were measured in fixed steps, such as calendar days,
//! to those of a sliding window.

mod crossing;
mod depths;
mod draft;
mod effects;
mod equation;
mod equation_fit;
pub mod grid;
mod input;
mod learned;
mod methods;
pub mod ml_check;
mod notes;
mod options;
mod outcomes;
mod place;
mod plan;
mod ratios;
mod result;
mod row;
mod selection;
mod site;
mod spread;
mod station;
mod study;
mod subdaily;
pub mod summaries;
mod tabulation;
mod validation;

pub use equation::{Equation, EquationForm};
pub use equation_fit::equations;
pub use hyeto_gauge::IntervalFactor;
pub use input::IdfInput;
pub use learned::LEARNED_FROM;
pub use methods::{Method, RankingRole, RegionMember, RegionTests};
pub use options::IdfOptions;
pub use place::Place;
pub use ratios::{BadRatio, DurationRatios};
pub use result::{IdfStudy, PlaceTable};
pub use row::{Basis, DesignDepth, DesignRow, Interval};
pub use site::{NearestStation, SiteIdf};
pub use spread::{Contrast, Extreme};
pub use station::{FittedSeries, MeanAndLargest, PlottedMaximum, StationIdf, UnusableStation};
pub use study::analyse;
pub use subdaily::Subdaily;
pub use validation::{Skill, Validation, ValidationOptions, validate};
