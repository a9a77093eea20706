//! Tables with a row for each regular time step.
//!
//! A wide table has a column of rain for each station. A long table has a column that names the
//! station of each row.

use hyeto_base::{Duration, Error, NoticeKind, Notices, message, quoted, setting};
use hyeto_gauge::timed_rows::lacks_dry_steps;
use hyeto_gauge::{Gauge, Measurements, Reading, Record, Station};

use super::record_rows::read_groups;
use crate::gauges::flags::Flags;
use crate::gauges::layout::{Arrangement, Evidence, Layout, RainColumn, WithEvidence};
use crate::gauges::layout_finder::{LayoutFinder, stations_of, units_of};
use crate::gauges::reader::{Contents, LayoutUpdates};
use crate::gauges::stations::captioned_station;
use crate::gauges::time::{Spacing, space_rows};
use crate::gauges::word_list::is_in_word_list;
use hyeto_rain_table::{Role, Table, Units, words};

/// The periods in which mean rates are usually given: a second, an hour and a day.
const MEAN_RATE_SECONDS: [i64; 3] = [1, 3600, 86_400];
/// Words by which a heading calls a rate the largest of its step.
const PEAK_WORDS: &str = "max maximum maxima maximo massima maximale peak highest hi high";

/// Works out the layout of a record that has its rain in these columns.
///
/// The caller adds the columns of the time, the time zone and the step.
pub(super) fn find_layout(
    finder: LayoutFinder<'_>,
    arrangement: WithEvidence<Arrangement>,
    columns: &[usize],
    notices: &mut Notices,
) -> Result<Layout, Error> {
    let mut layout = finder.begin_layout(arrangement)?;
    let mut rain = Vec::new();
    for &column in columns {
        let units = units_of(finder, column, &mut layout, notices)?;
        rain.push(RainColumn {
            flags: Flags::find(finder.table, column, finder.presets.flags),
            ..RainColumn::new(column, finder.rain_evidence(column, columns.len()), units)
        });
    }
    if layout.arrangement.value == Arrangement::WIDE_RECORD {
        for (rain, station) in rain.iter_mut().zip(stations_of(finder.table, columns)?) {
            rain.station = Some(station);
        }
    }
    layout.set_rain(rain);
    layout.stamp = Some(finder.presets.stamp.clone());
    layout.absent = Some(finder.presets.absent.clone());
    Ok(layout)
}

/// Reads a record for each station.
pub(super) fn read(
    table: &Table,
    layout: &Layout,
    notices: &mut Notices,
) -> Result<Contents, Error> {
    let groups = read_groups(table, layout, notices)?;
    if groups.is_empty() {
        return Err(Error::invalid("has no rows of data under its header"));
    }
    let mut gauges = Vec::new();
    let mut layout_updates = LayoutUpdates::default();
    let mut columns = groups.iter().flat_map(|group| &group.columns);
    let has_no_dry_steps = columns.all(|readings| lacks_dry_steps(readings));
    for mut group in groups {
        if layout.is_wet_only() {
            for (empty, readings) in group.empty_cells.iter().zip(&mut group.columns) {
                empty.make_dry_if_usual(readings);
            }
        }
        let spacing = space_rows(
            &group.timeline,
            &mut group.columns,
            group.empty_cells.first().filter(|_| has_no_dry_steps),
            layout,
            table.origin(),
            notices,
        )?;
        spacing.note_step_in(&mut layout_updates);
        layout_updates.has_written_utc_offsets |= group.timeline.has_offsets();
        for (mut readings, rain) in group.columns.into_iter().zip(&layout.rain) {
            if let Some(hours) = rain.units.value.per_hours() {
                refuse_peak_rate(table, rain, spacing.step.value)?;
                rates_to_depths(&mut readings, hours, spacing.step.value);
            }
            let station = station_of(table, layout, rain, &group.station);
            let record = spacing.make_record(readings);
            if !layout.is_wet_only() && seems_to_list_wet_steps(&record, &spacing) {
                warn_of_absent_rows(&station, notices);
            }
            gauges.push(Gauge::new(station, Measurements::Record(record)));
        }
    }
    Ok(Contents {
        gauges,
        layout_updates,
    })
}

/// Describes the station of one column of rain.
///
/// `station_of_rows` is what the rows and the titles say of it. That is used if the columns name no
/// stations, or if there is only one column. Otherwise the position comes from rows such as
/// `lat,45.1,45.3` beside the header. Those rows also serve a single column whose position is given
/// nowhere else.
fn station_of(
    table: &Table,
    layout: &Layout,
    rain: &RainColumn,
    station_of_rows: &Station,
) -> Station {
    let Some(id) = &rain.station else {
        return station_of_rows.clone();
    };
    let is_alone = layout.rain.len() == 1;
    let has_caption = || table.caption_of(rain.column, Role::Lat).is_some();
    if is_alone && (station_of_rows.position.is_some() || !has_caption()) {
        Station {
            id: id.value.clone(),
            ..station_of_rows.clone()
        }
    } else {
        captioned_station(table, rain.column, &id.value)
    }
}

/// Refuses a rate that is probably the peak of each step and not its mean, unless the user gave its
/// unit. It is one over a shorter time than the step, which its heading calls a peak, or which is not
/// by the second, the hour or the day as the mean rates of models are.
fn refuse_peak_rate(table: &Table, rain: &RainColumn, step: Duration) -> Result<(), Error> {
    let units = rain.units.value;
    let label = &table.labels[rain.column];
    let is_given = matches!(rain.units.evidence, Evidence::Setting(_))
        || table
            .options
            .units
            .is_some_and(|given| given.is_same_as(units));
    let is_shorter = units.per_hours().is_some_and(|hours| hours < step.hours());
    let is_unusual = matches!(units, Units::Rate { period, .. } if !MEAN_RATE_SECONDS.contains(&period.seconds()));
    let is_peak = words(&label.name)
        .iter()
        .any(|word| is_in_word_list(word, PEAK_WORDS));
    if is_given || !is_shorter || !(is_unusual || is_peak) {
        return Ok(());
    }
    let cause = message!(
        "{heading} is in {units} and the step is {step}, so its values are probably peaks and not \
         the rain of each step",
        heading = quoted(&label.text),
        units,
        step
    );
    let remedy = message!(
        "Use a column of depths; or if these are mean rates over the whole step, give {given}",
        given = setting("units").to(units)
    );
    Err(table.locate_in_header(Error::ambiguous(cause).with_remedy(remedy)))
}

/// Replaces each rate by the depth that falls in one step. The rates are in millimetres per `hours`
/// hours: 1 for mm/h, and 24 for mm/day.
fn rates_to_depths(readings: &mut [Reading], hours: f64, step: Duration) {
    for reading in readings {
        *reading = reading
            .mm()
            .and_then(|rate| Reading::from_mm(rate * step.hours() / hours))
            .unwrap_or(Reading::MISSING);
    }
}

/// Warns that steps without a row count as missing, in a file that may list only wet steps.
fn warn_of_absent_rows(station: &Station, notices: &mut Notices) {
    let wet_only = setting("wet-only");
    let remedy = message!("If the file lists only wet steps, add {wet_only}", wet_only);
    notices
        .warn(
            NoticeKind::Assumed,
            "Most steps have no row, and count as missing",
        )
        .with_remedy(remedy)
        .about(&station.id);
}

/// Tells whether most steps of a record have no row, and fewer than half of its rows are dry.
fn seems_to_list_wet_steps(record: &Record, spacing: &Spacing) -> bool {
    let rows = record.readings.len() - spacing.absent_steps;
    let dry = record.readings.iter().filter(|&&step| step == Reading::DRY);
    spacing.absent_steps > rows && 2 * dry.count() < rows
}
