//! Telling each gauge how it was read, for the quality checks.

use hyeto_base::Duration;
use hyeto_gauge::{Gauge, Grounds, Provenance};
use hyeto_rain_table::ReadOptions;

use super::layout::{Evidence, Layout, RainColumn};

/// Works out the provenance of a gauge that was read by this layout.
pub(super) fn provenance_of(gauge: &Gauge, layout: &Layout, options: &ReadOptions) -> Provenance {
    let column = column_of(gauge, layout);
    let units = column.map_or(&layout.units, |column| &column.units);
    let factor = column.map_or(1.0, |column| column.factor);
    let step = gauge.shortest_duration().unwrap_or(Duration::DAY);
    let is_named = |name: &String| *name == gauge.station.id || name == "all";
    Provenance {
        mm_per_unit: factor * units.value.millimetres_in(step),
        unit: grounds_of(&units.evidence),
        values: match options.values {
            Some(_) => Grounds::Given,
            None => Grounds::Assumed,
        },
        is_trusted: options.trust.iter().any(is_named),
    }
}

/// Finds the column that a gauge's rain came from: its own, or else the first.
fn column_of<'a>(gauge: &Gauge, layout: &'a Layout) -> Option<&'a RainColumn> {
    let is_own = |column: &&RainColumn| {
        let station = column.station.as_ref();
        station.is_some_and(|station| station.value == gauge.station.id)
    };
    layout.rain.iter().find(is_own).or(layout.rain.first())
}

/// Tells how strong a piece of evidence is.
fn grounds_of(evidence: &Evidence) -> Grounds {
    match evidence {
        Evidence::Setting(_) => Grounds::Given,
        Evidence::Stated { .. } | Evidence::Inferred(_) | Evidence::Format(_) => Grounds::Stated,
        Evidence::Assumed => Grounds::Assumed,
    }
}
