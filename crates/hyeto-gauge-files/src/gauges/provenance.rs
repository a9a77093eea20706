//! Telling each gauge how it was read, for the quality checks.

use hyeto_base::Duration;
use hyeto_gauge::{Gauge, Grounds, Measurements, Provenance};
use hyeto_rain_table::{ReadOptions, words};

use super::layout::{Evidence, Layout, RainColumn};

/// Works out the provenance of a gauge that was read by this layout.
pub(super) fn provenance_of(gauge: &Gauge, layout: &Layout, options: &ReadOptions) -> Provenance {
    let column = column_of(gauge, layout);
    let units = column.map_or(&layout.units, |column| &column.units);
    let factor = column.map_or(1.0, |column| column.factor);
    let step = gauge.shortest_duration().unwrap_or(Duration::DAY);
    let is_named = |name: &String| gauge.station.is_called(name) || name == "all";
    let called = what_years_are_called(gauge, layout, column);
    Provenance {
        mm_per_unit: factor * units.value.millimetres_in(step),
        is_rate: units.value.per_hours().is_some(),
        unit: grounds_of(&units.evidence),
        values: match options.values {
            Some(_) => Grounds::Given,
            None if called == Called::Maxima => Grounds::Stated,
            None => Grounds::Assumed,
        },
        are_called_totals: called == Called::Totals,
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

/// What a table says that its yearly values are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Called {
    /// It gives their duration, or has a heading such as "Max (mm)" or hyeto's own "depth_mm".
    Maxima,
    /// It has a heading such as "Annual total" or "Max monthly total".
    Totals,
    /// It does not say, or it holds a record.
    Nothing,
}

/// Tells what a table of yearly values says that they are.
fn what_years_are_called(gauge: &Gauge, layout: &Layout, column: Option<&RainColumn>) -> Called {
    let (Measurements::Maxima(_), Some(column)) = (&gauge.measurements, column) else {
        return Called::Nothing;
    };
    let duration = column.duration.as_ref();
    if duration.is_none_or(|found| found.evidence != Evidence::Assumed) {
        return Called::Maxima;
    }
    let heading = layout
        .headings
        .get(column.column)
        .map_or("", String::as_str);
    let words = words(heading);
    let says = |stems: &[&str]| {
        words
            .iter()
            .any(|word| stems.iter().any(|stem| word.starts_with(stem)))
    };
    let says_maxima = heading.to_lowercase().contains("max") || says(&["máx", "depth"]);
    let says_totals = says(&["total", "jahressumme"]) || words.iter().any(|word| word == "sum");
    if says_totals && (!says_maxima || says(&["month"])) {
        Called::Totals
    } else if says_maxima {
        Called::Maxima
    } else {
        Called::Nothing
    }
}

/// Tells how strong a piece of evidence is.
fn grounds_of(evidence: &Evidence) -> Grounds {
    match evidence {
        Evidence::Setting(_) => Grounds::Given,
        Evidence::Stated { .. } | Evidence::Inferred(_) | Evidence::Format(_) => Grounds::Stated,
        Evidence::Assumed => Grounds::Assumed,
    }
}
