//! The commands of design rainfall.

use super::command::Command;
use crate::fit::FitSettings;
use crate::idf::IdfSettings;
use crate::inspect::InspectSettings;
use crate::maxima::MaximaSettings;
use crate::rarity::RaritySettings;
use crate::storm::StormSettings;
use crate::validate::ValidateSettings;

/// Describes [`inspect`](crate::inspect()).
pub fn inspect() -> Command<InspectSettings> {
    let about = "Say what is understood of a gauge or radar file: layout, units, step, span, gaps, \
                 moments, band";
    Command::new("inspect", about)
}

/// Describes [`idf`](crate::idf()).
pub fn idf() -> Command<IdfSettings> {
    let about = "Design rainfall tables, maps and a report from records or annual maxima";
    Command::new(crate::idf::COMMAND, about).loaded_by(IdfSettings::load)
}

/// Describes [`grid`](crate::grid()), which shares its settings with `idf`.
#[cfg(feature = "grids")]
pub fn grid() -> Command<IdfSettings> {
    let files = "CF-NetCDF series or annual maxima: one file, many that differ in time, or folders of them.";
    let method = "How a cell's distribution is found. One family and its estimator are written like \
                  gev:lmom. Methods that need a network of gauges, or their peaks, are refused.";
    let subdaily =
        "How to scale to durations shorter than the step. Ratios cannot be learned from a grid.";
    Command::new(
        crate::grid::COMMAND,
        "Design rainfall for every cell of a NetCDF grid",
    )
    .loaded_by(IdfSettings::load_for_grid)
    .keeping_of(
        "input",
        &["units", "true-units", "stamp", "values", "input-duration", "column", "missing", "trust"],
    )
    .hiding(&["stations", "infill", "at", "ml-check", "inches", "donors"])
    .hiding(&["confirm", "exclude", "set-aside"])
    .with_help("files", files)
    .with_help(
        "basin",
        "Keep only the cells in this GeoJSON file or shapefile.",
    )
    .with_help("method", method)
    .with_help("subdaily", subdaily)
    .with_help(
        "min-years",
        "The usable years that a cell needs. Without it they are 10.",
    )
    .with_help("true-units", "The unit that the values are really in, whatever their file says. It may be for one period, as in m:2009-03-01..2012.")
    .with_help("values", "Whether the values are depths or a running total. Without it a sample of cells decides.")
    .with_help("trust", "With all, the values are taken as the rain of their steps, whatever they look like and whatever cell_methods and the bounds of time say.")
    .with_help("column", "Name the variable of rain, with the role value.")
}

/// Describes [`validate`](crate::validate()).
pub fn validate() -> Command<ValidateSettings> {
    let about = "Score each method on years of your own network that it has not seen";
    let of_analysis = [
        "durations",
        "return-periods",
        "year-start",
        "min-years",
        "quality",
    ];
    let durations = "The durations to fit and score. Without it, the one nearest to 24h is taken.";
    let min_years = "The observed years that a station needs. Without it they are 36, or 20 if few \
                     stations have that.";
    Command::new("validate", about)
        .loaded_by(ValidateSettings::load)
        .keeping_of("network", &["files", "stations", "seed"])
        .keeping_of("analysis", &of_analysis)
        .with_help("durations", durations)
        .with_help("min-years", min_years)
}

/// Describes [`storm`](crate::storm()).
pub fn storm() -> Command<StormSettings> {
    Command::new("storm", "Print a design storm from a design table")
}

/// Describes [`rarity`](crate::rarity()).
pub fn rarity() -> Command<RaritySettings> {
    let about = "Print the return periods of the rarest storms of a record, or of a radar's storm";
    Command::new("rarity", about)
}

/// Describes [`maxima`](crate::maxima()).
pub fn maxima() -> Command<MaximaSettings> {
    Command::new("maxima", "Print annual maxima as measured")
}

/// Describes [`fit`](crate::fit()).
pub fn fit() -> Command<FitSettings> {
    let about = "Fit and rank distributions on each numeric column of a table";
    Command::new("fit", about).keeping_of("input", &["column", "missing"])
}
