//! Whether the values of a table with dates are depths, tips or a running total.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::Error;

use super::running_total::find_in_first_rows;
use crate::gauges::layout::{Arrangement, WithEvidence};
use crate::gauges::layout_finder::LayoutFinder;
use crate::gauges::presets::Presets;
use crate::gauges::stamps::StampColumns;
use hyeto_rain_table::Values;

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
/// If the presets say it, they decide. Otherwise the columns are a running total if their first rows
/// show one. Failing that, they are tips if the user gave the size of a tip, and depths if not.
pub(super) fn arrangement_of(
    finder: LayoutFinder<'_>,
    stamps: &StampColumns,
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
    let reason = "the rows have times, and the values do not rise and stay as a total does";
    let otherwise = tips_if_told(finder.presets).unwrap_or(WithEvidence::inferred(record, reason));
    let mut times = finder.begin_layout(otherwise.clone())?;
    finder.add_stamps(&mut times, stamps)?;
    Ok(find_in_first_rows(finder.table, &times, columns)?.unwrap_or(otherwise))
}
