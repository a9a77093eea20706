//! Whether the values of a table with dates are depths, tips or a running total.
//!
//! The presets are the user's settings together with the rules of the file's format. The sampled
//! rows are those that the table keeps in memory to work out its layout.

use hyeto_base::{Error, message, quoted, setting};

use super::running_total::Movements;
use crate::gauges::layout::{Arrangement, WithEvidence};
use crate::gauges::layout_finder::LayoutFinder;
use crate::gauges::presets::Presets;
use hyeto_rain_table::{Cell, Table, Values, words};

/// Tells whether a heading may be that of a running total.
///
/// "Accumulated" may also mean the rain of one step. Such a heading is therefore believed only if
/// the values also behave as a running total.
pub(crate) fn names_a_total(heading: &str) -> bool {
    let beginnings = ["cum", "accum", "acum", "running", "today", "since"];
    let says_so = |word: &String| beginnings.iter().any(|start| word.starts_with(start));
    words(heading).iter().any(says_so)
}

/// Tells whether a heading almost certainly names a running total.
fn surely_names_a_total(heading: &str) -> bool {
    let says_so = |word: &String| word.starts_with("cum") || word == "running";
    words(heading).iter().any(says_so)
}

/// Gives the arrangement of tips, if the presets say that the rows are tips or give a tip's size.
pub(super) fn tips_if_told(presets: &Presets) -> Option<WithEvidence<Arrangement>> {
    match &presets.values {
        Some(values) if values.value == Values::Tips => Some(WithEvidence::new(
            Arrangement::TIPS,
            values.evidence.clone(),
        )),
        _ if presets.options.tip.is_some() => {
            Some(WithEvidence::given_by_setting(Arrangement::TIPS, "tip"))
        }
        _ => None,
    }
}

/// Decides what these columns of rain hold.
///
/// If the presets say it, they decide. Otherwise the columns are a running total if their values
/// and their heading both suggest one. Failing that, they are tips if the user gave the size of a
/// tip, and depths if not.
pub(super) fn arrangement_of(
    finder: LayoutFinder<'_>,
    columns: &[usize],
) -> Result<WithEvidence<Arrangement>, Error> {
    let record = match finder.table.station_column() {
        Some(_) => Arrangement::LONG_RECORD,
        None => Arrangement::WIDE_RECORD,
    };
    if let Some(values) = &finder.presets.values {
        let arrangement = match values.value {
            Values::Depths => record,
            Values::Tips => Arrangement::TIPS,
            Values::RunningTotal => Arrangement::RUNNING_TOTAL,
        };
        return Ok(WithEvidence::new(arrangement, values.evidence.clone()));
    }
    if let Some(total) = running_total_among(finder.table, columns)? {
        return Ok(total);
    }
    let reason = "the rows have times, and the values do not rise and stay as a total does";
    Ok(tips_if_told(finder.presets).unwrap_or(WithEvidence::inferred(record, reason)))
}

/// Looks for a column whose values look like a running total. If its heading does not say so too,
/// the user is asked.
fn running_total_among(
    table: &Table,
    columns: &[usize],
) -> Result<Option<WithEvidence<Arrangement>>, Error> {
    let station_column_index = table.station_column();
    for &column in columns {
        let heading = &table.labels[column].text;
        let values = values_of_first_station(table, station_column_index, column);
        let movements = Movements::count(&values);
        let fits_its_heading = movements.allow_a_total() && surely_names_a_total(heading);
        let is_total = movements.surely_show_a_total() || fits_its_heading;
        if !is_total {
            continue;
        }
        let finding = message!(
            "{heading} rises and stays, as a running total does",
            heading = quoted(heading)
        );
        if names_a_total(heading) {
            return Ok(Some(WithEvidence::inferred(
                Arrangement::RUNNING_TOTAL,
                finding,
            )));
        }
        let values_running_total = setting("values").to("running-total");
        let remedy = message!(
            "Say what it is with {values_running_total} or depths",
            values_running_total
        );
        return Err(table.locate_in_header(Error::ambiguous(finding).with_remedy(remedy)));
    }
    Ok(None)
}

/// Lists the sampled numbers of a column, in the rows of the first station.
fn values_of_first_station(
    table: &Table,
    station_column_index: Option<usize>,
    column: usize,
) -> Vec<f64> {
    let mut values = Vec::new();
    for cells in &table.sample {
        let is_first_station =
            station_column_index.is_none_or(|id| cells[id] == table.sample[0][id]);
        if is_first_station
            && let Ok(Cell::Number(value)) = table.numbers.read(cells[column].as_bytes())
        {
            values.push(value);
        }
    }
    values
}
