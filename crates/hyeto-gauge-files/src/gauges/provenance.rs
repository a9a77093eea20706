//! Telling each gauge how it was read, for the quality checks.

use hyeto_base::Duration;
use hyeto_gauge::{Gauge, Grounds, Measurements, Provenance};
use hyeto_rain_table::ReadOptions;

use super::layout::{Evidence, Layout, RainColumn};

/// Works out the provenance of a gauge that was read by this layout.
pub(super) fn provenance_of(gauge: &Gauge, layout: &Layout, options: &ReadOptions) -> Provenance {
    let column = column_of(gauge, layout);
    let units = column.map_or(&layout.units, |column| &column.units);
    let factor = column.map_or(1.0, |column| column.factor);
    let step = gauge.shortest_duration().unwrap_or(Duration::DAY);
    let is_named = |name: &String| gauge.station.is_called(name) || name == "all";
    Provenance {
        mm_per_unit: factor * units.value.millimetres_in(step),
        is_rate: units.value.per_hours().is_some(),
        unit: grounds_of(&units.evidence),
        values: match options.values {
            Some(_) => Grounds::Given,
            None if speaks_of_maxima(gauge, layout, column) => Grounds::Stated,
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

/// Tells whether a file says that its yearly values are maxima: by giving their duration, or with a
/// heading such as "Max (mm)" or hyeto's own "depth_mm".
fn speaks_of_maxima(gauge: &Gauge, layout: &Layout, column: Option<&RainColumn>) -> bool {
    let (Measurements::Maxima(_), Some(column)) = (&gauge.measurements, column) else {
        return false;
    };
    let duration = column.duration.as_ref();
    let is_duration_assumed = duration.is_some_and(|found| found.evidence == Evidence::Assumed);
    let heading = layout.headings.get(column.column);
    let names_maxima = heading.is_some_and(|heading| {
        let heading = heading.to_lowercase();
        ["max", "máx", "depth_"]
            .iter()
            .any(|word| heading.contains(word))
    });
    !is_duration_assumed || names_maxima
}

/// Tells how strong a piece of evidence is.
fn grounds_of(evidence: &Evidence) -> Grounds {
    match evidence {
        Evidence::Setting(_) => Grounds::Given,
        Evidence::Stated { .. } | Evidence::Inferred(_) | Evidence::Format(_) => Grounds::Stated,
        Evidence::Assumed => Grounds::Assumed,
    }
}
