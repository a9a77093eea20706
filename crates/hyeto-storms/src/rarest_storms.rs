//! Matching gauges with design tables, to find the rarest storms of each.

use hyeto_base::{Error, Message, NoticeKind, Notices, message, setting};
use hyeto_gauge::quality::{Action, QualityOptions, screen};
use hyeto_gauge::{Gauge, Measurements, YearStart};
use rayon::prelude::*;

use super::observed_storm::{Comparison, ObservedStorm};
use super::table::DesignTable;

/// Finds the `most` rarest storms of each gauge's record. A gauge is compared with the table that
/// has its identifier or, if there is only one table, with that. Values that the quality checks
/// reject are set aside first.
///
/// `is_exact` says that the steps line up exactly with the rain, as in a design storm, so that no
/// fixed-interval factor is applied. A gauge that cannot be compared adds a warning to `notices`.
/// It is an error if no gauge can be compared.
pub fn rarest_storms(
    gauges: &[Gauge],
    tables: &[DesignTable],
    most: usize,
    is_exact: bool,
    quality: &QualityOptions,
    notices: &mut Notices,
) -> Result<Vec<ObservedStorm>, Error> {
    let all_screened = screen(gauges, quality, YearStart::default())?;
    let outcomes: Vec<_> = all_screened
        .par_iter()
        .map(|screened| match &screened.fault {
            Some(fault) => Err(fault.explained(&screened.gauge.station)),
            None => storms_of(&screened.gauge, tables, most, is_exact),
        })
        .collect();
    let mut storms = Vec::new();
    let mut flags = Vec::new();
    for (outcome, screened) in outcomes.into_iter().zip(all_screened) {
        let id = &screened.gauge.station.id;
        match outcome {
            Ok(found) => storms.extend(found),
            Err(reason) if gauges.len() == 1 => {
                let cause = message!("{id} cannot be compared: {reason}", id, reason);
                return Err(Error::insufficient(cause));
            }
            Err(reason) => notices
                .warn(NoticeKind::LeftOut, "Some gauges could not be compared")
                .about_with(id, reason),
        }
        flags.extend(screened.flags);
    }
    flags.retain(|flag| flag.action != Action::Flagged);
    quality.report(&flags, notices);
    if storms.is_empty() {
        let remedy = message!(
            "Give records of the table's stations, or choose one with {station}",
            station = setting("station")
        );
        return Err(Error::insufficient("no gauge can be compared").with_remedy(remedy));
    }
    Ok(storms)
}

/// Finds the rarest storms of one gauge, or gives the reason why it cannot be compared.
fn storms_of(
    gauge: &Gauge,
    tables: &[DesignTable],
    most: usize,
    is_exact: bool,
) -> Result<Vec<ObservedStorm>, Message> {
    let Measurements::Record(record) = &gauge.measurements else {
        return Err("annual maxima, not a record".into());
    };
    let Some(table_index) = table_for(&gauge.station.id, tables) else {
        let station = setting("station");
        return Err(message!(
            "not in the table; choose one with {station}",
            station
        ));
    };
    let comparison = Comparison {
        station: &gauge.station.id,
        record,
        table: &tables[table_index],
        table_index,
        is_exact,
    };
    let storms = comparison.rarest(most);
    if storms.is_empty() {
        return Err("no rain, or no duration of the table is a multiple of its step".into());
    }
    Ok(storms)
}

/// Finds the index of a station's table. A lone table serves every station.
fn table_for(id: &str, tables: &[DesignTable]) -> Option<usize> {
    if tables.len() == 1 {
        return Some(0);
    }
    tables.iter().position(|table| table.station == id)
}
