//! Finding the layout of a logger's table, and reading it.
//!
//! Such a table is called a log. Its rows need not be at regular times. Each holds either the rain
//! of a tipping bucket, as a depth or as a number of tips, or a running total. The rows are summed
//! into regular time steps.
//!
//! The sampled rows are those that the table keeps in memory to work out its layout.

use hyeto_base::{Duration, Error, Notices, message, quoted, setting};
use hyeto_gauge::Station;

use super::log_entries::{put_in_order, read_logs, unswap_dates};
use super::log_steps::Log;
use crate::gauges::layout::{Arrangement, Evidence, Layout, RainColumn, WithEvidence};
use crate::gauges::layout_finder::{LayoutFinder, stations_of, units_of};
use crate::gauges::reader::{Contents, LayoutUpdates};
use crate::gauges::word_list::is_in_word_list;
use hyeto_rain_table::{Cell, Label, Table, Units, words};

/// The largest size of a tip that is accepted: one inch. It is hyeto's own limit, far above the
/// usual 0.2 mm or 0.254 mm.
const LARGEST_TIP_MM: f64 = 25.4;
/// Words in the heading of a column that counts tips.
const COUNT_WORDS: &str = "tip tips count event events";

/// The name of the setting with which the user gives the millimetres in one tip.
const TIP_SETTING: &str = "tip";

/// What the numbers in a column of rain are.
enum ColumnValues {
    /// Depths of rain, in this unit.
    Depths(WithEvidence<Units>),
    /// Numbers of tips of the bucket.
    TipCounts,
}

/// Works out the layout of a log that has its rain in these columns. If `columns` is empty, each
/// row stands for one tip.
///
/// The caller adds the columns of the time, the time zone and the step.
pub(super) fn find_layout(
    finder: LayoutFinder<'_>,
    arrangement: WithEvidence<Arrangement>,
    columns: &[usize],
    notices: &mut Notices,
) -> Result<Layout, Error> {
    let mut layout = finder.begin_layout(arrangement)?;
    // The user gives the size of a tip in millimetres, so counted tips are in that unit.
    let units_of_tips = WithEvidence::given_by_setting(Units::Millimetres, TIP_SETTING);
    if columns.is_empty() {
        layout.tip_mm = Some(WithEvidence::given_by_setting(
            require_tip_mm(finder)?,
            TIP_SETTING,
        ));
        layout.units = units_of_tips.clone();
    }
    let mut rain = Vec::new();
    for &column in columns {
        let evidence = finder.rain_evidence(column, columns.len());
        match classify_column(finder, column, &mut layout, notices)? {
            ColumnValues::Depths(units) => rain.push(RainColumn::new(column, evidence, units)),
            ColumnValues::TipCounts => {
                let tip_mm = require_tip_mm(finder)?;
                layout.tip_mm = Some(WithEvidence::given_by_setting(tip_mm, TIP_SETTING));
                rain.push(RainColumn {
                    factor: tip_mm,
                    ..RainColumn::new(column, evidence, units_of_tips.clone())
                });
            }
        }
    }
    if columns.len() > 1 {
        for (rain, station) in rain.iter_mut().zip(stations_of(finder.table, columns)?) {
            rain.station = Some(station);
        }
    }
    layout.set_rain(rain);
    layout.stamp = Some(finder.presets.stamp.clone());
    if layout.arrangement.value == Arrangement::RUNNING_TOTAL {
        layout.absent = Some(finder.presets.absent.clone());
    }
    Ok(layout)
}

/// Decides whether a column holds depths or counts tips.
///
/// A column counts tips if its heading says so, or if the user gives the size of a tip and the file
/// gives no unit. If the table has a column of units, that column may be given its role in
/// `layout`.
fn classify_column(
    finder: LayoutFinder<'_>,
    column: usize,
    layout: &mut Layout,
    notices: &mut Notices,
) -> Result<ColumnValues, Error> {
    let table = finder.table;
    let label = &table.labels[column];
    let has_tip_size = finder.presets.options.tip.is_some();
    if !names_a_count(label) {
        let found_units = units_of(finder, column, layout, notices)?;
        let file_has_unit =
            label.units.is_some() || matches!(found_units.evidence, Evidence::Stated { .. });
        if file_has_unit || !has_tip_size {
            require_depths(found_units.value).map_err(|error| table.locate_in_header(error))?;
            return Ok(ColumnValues::Depths(found_units));
        }
    }
    if has_tip_size {
        require_whole_numbers(table, column)?;
    }
    Ok(ColumnValues::TipCounts)
}

/// Tells whether a heading is that of a count of tips.
fn names_a_count(label: &Label) -> bool {
    let heading = words(&label.text);
    label.units.is_none()
        && heading
            .iter()
            .any(|word| is_in_word_list(word, COUNT_WORDS))
}

/// Refuses the unit of a rate, which means nothing at irregular times.
fn require_depths(units: Units) -> Result<(), Error> {
    // A heading such as `mm/5min` gives the depth of a logger's usual interval.
    let is_per_interval = matches!(units, Units::Rate { period, .. } if period < Duration::HOUR);
    if units.per_hours().is_none() || is_per_interval {
        return Ok(());
    }
    let cause = message!("tips and running totals are depths, not {units}", units);
    let remedy = message!(
        "Give {units_mm} or in",
        units_mm = setting("units").to("mm")
    );
    Err(Error::invalid(cause).with_remedy(remedy))
}

/// Refuses a column that should count tips but holds fractions. Only the sampled rows are checked,
/// and not the whole file.
fn require_whole_numbers(table: &Table, column: usize) -> Result<(), Error> {
    let is_fraction = |cell: &str| match table.numbers.read(cell.as_bytes()) {
        Ok(Cell::Number(number)) => number.fract() != 0.0,
        _ => false,
    };
    if !table.sampled(column).any(is_fraction) {
        return Ok(());
    }
    let error = Error::invalid(message!(
        "{heading} holds fractions, so it does not count tips",
        heading = quoted(&table.labels[column].text)
    ))
    .with_remedy(message!(
        "Leave out {tip}, and give {values_tips} or running-total",
        tip = setting(TIP_SETTING),
        values_tips = setting("values").to("tips")
    ));
    Err(table.locate_in_header(error))
}

/// Gives the millimetres in one tip, as set by the user. It is an error if the setting is absent
/// or out of range.
fn require_tip_mm(finder: LayoutFinder<'_>) -> Result<f64, Error> {
    let cause = match finder.presets.options.tip {
        Some(tip_mm) if tip_mm > 0.0 && tip_mm <= LARGEST_TIP_MM => return Ok(tip_mm),
        Some(tip_mm) => message!(
            "a tip of {tip_mm} mm is out of range: it must be above 0 and at most {largest_mm} mm",
            tip_mm,
            largest_mm = LARGEST_TIP_MM
        ),
        None => "the file counts tips, and does not say how much rain one is".into(),
    };
    let error = Error::ambiguous(cause).with_remedy(message!(
        "Give the millimetres with {tip}, such as 0.2 or 0.254",
        tip = setting(TIP_SETTING)
    ));
    Err(finder.table.locate_in_header(error))
}

/// Reads a record for each station, by summing its log into regular steps.
pub(super) fn read(
    table: &Table,
    layout: &Layout,
    notices: &mut Notices,
) -> Result<Contents, Error> {
    let mut gauges = Vec::new();
    let mut layout_updates = LayoutUpdates::default();
    for (station_of_rows, entries_by_column) in read_logs(table, layout, notices)? {
        for (rain_index, mut entries) in entries_by_column.into_iter().enumerate() {
            // With several columns of rain, each is a station of its own. Otherwise the rows or
            // the titles say which station it is.
            let rain_column = layout.rain.get(rain_index);
            let station = match rain_column.and_then(|rain| rain.station.as_ref()) {
                Some(id) => Station::new(&id.value),
                None => station_of_rows.clone(),
            };
            // Note whether the times are written with an offset from UTC, as in 10:00+02:00.
            if entries
                .first()
                .is_some_and(|entry| entry.instant.offset.is_some())
            {
                layout_updates.has_written_utc_offsets = true;
            }
            unswap_dates(&mut entries, table, notices);
            put_in_order(&mut entries, layout)?;
            let log = Log::new(&entries, layout)?;
            layout_updates.add_step(&log.step);
            let steps = log.sum_into_steps()?;
            log.warn_of_long_gaps(&station, notices);
            gauges.push(steps.into_gauge(station));
        }
    }
    Ok(Contents {
        gauges,
        layout_updates,
    })
}
