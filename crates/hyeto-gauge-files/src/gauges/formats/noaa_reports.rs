//! NOAA's tables of weather reports from airports: Local Climatological Data (LCD), and the
//! Integrated Surface Database (ISD).
//!
//! A routine report gives the rain of the past hour, usually some minutes before the full hour. A
//! special report repeats the rain so far, and so do the earlier reports of a station that sends
//! three an hour. Only the last routine report of each hour is therefore used, and it is taken to
//! end at the full hour.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use hyeto_base::{Duration, Error, NoticeKind, Notices, message, quoted, setting};
use hyeto_gauge::{Reading, Station};
use hyeto_rain_table::{Marks, Role, Row, Stamp, Table, Units};

use super::interface::{FormatUnits, TableFormat};
use super::noaa_daily::is_ghcn_id;
use crate::gauges::arrangements::TableArrangement;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{Arrangement, ColumnRole, Evidence, Layout, RainColumn, WithEvidence};
use crate::gauges::layout_finder::LayoutFinder;
use crate::gauges::reader::Contents;
use crate::gauges::stamps::StampColumns;
use crate::gauges::stations::ByStation;
use crate::gauges::time::Steps;

/// The format's name.
const NAME: &str = "NOAA hourly weather reports";
/// The keys of LCD's column of rain, now and in older files.
const LCD_RAIN: [&str; 2] = ["hourlyprecipitation", "hourlyprecip"];
/// The keys of ISD's columns of rain. Each cell says what period it covers.
const ISD_RAIN: [&str; 4] = ["aa1", "aa2", "aa3", "aa4"];
/// The keys of the column that says what sort of report a row is. Older files misspell it.
const REPORT_TYPE: [&str; 2] = ["reporttype", "reporttpye"];
/// The types of the routine hourly reports: METAR, the airways reports before it, and their mergers
/// with others.
const ROUTINE: [&str; 7] = ["FM-15", "SAO", "AUTO", "SY-MT", "SY-SA", "SY-AU", "SA-AU"];
/// The type of a synoptic report. Its rain may be of several hours, and only ISD says how many.
const SYNOPTIC: &str = "FM-12";
/// A report that follows the last hour's by less than this does not cover an hour. The limit is
/// hyeto's own choice.
const SHORTEST_HOUR_SECONDS: i64 = 50 * 60;

/// The arrangement of these files.
const REPORTS: Arrangement = Arrangement::new("a row for each report");

/// The format.
pub(super) const FORMAT: TableFormat = TableFormat {
    name: NAME,
    recognises,
    units: FormatUnits::FoundLater,
    arrangements: &[TableArrangement {
        find_layout,
        reads: &[REPORTS],
        read,
    }],
    ..TableFormat::PLAIN
};

/// Tells whether a table has types of report and their rain, and the user asks for no other column.
fn recognises(table: &Table) -> bool {
    let rain = rain_columns(table);
    let wants_other = table
        .chosen(Role::Value)
        .is_some_and(|c| !rain.contains(&c));
    table.named(&REPORT_TYPE).is_some() && !rain.is_empty() && !wants_other
}

/// Lists the columns of rain: LCD's one, or ISD's several.
fn rain_columns(table: &Table) -> Vec<usize> {
    let keys = LCD_RAIN.iter().chain(&ISD_RAIN);
    keys.filter_map(|&key| table.named(&[key])).collect()
}

/// Gives the layout. The unit of LCD is the user's until all the values have been seen.
fn find_layout(finder: LayoutFinder<'_>, _: &mut Notices) -> Result<Option<Layout>, Error> {
    let table = finder.table;
    let (Some(stamps), Some(types)) = (StampColumns::find(table)?, table.named(&REPORT_TYPE))
    else {
        return Ok(None);
    };
    let mut layout = finder.begin_layout(WithEvidence::fixed_by_format(REPORTS, NAME))?;
    finder.add_stamps(&mut layout, &stamps)?;
    layout.assign(types, ColumnRole::MeasurementFlag, Evidence::Format(NAME));
    let units = match table.named(&LCD_RAIN) {
        Some(_) => finder.presets.units.clone().unwrap_or(layout.units.clone()),
        None => WithEvidence::fixed_by_format(Units::TenthsOfMillimetres, NAME),
    };
    let rain_column = |column| RainColumn::new(column, Evidence::Format(NAME), units.clone());
    layout.set_rain(rain_columns(table).into_iter().map(rain_column).collect());
    layout.step = Some(WithEvidence::fixed_by_format(Duration::HOUR, NAME));
    layout.stamp = Some(WithEvidence::fixed_by_format(Stamp::End, NAME));
    layout.absent = Some(finder.presets.absent.clone());
    Ok(Some(layout))
}

/// What a report says of the past hour's rain. Values are in the file's unit.
#[derive(Clone, Copy)]
enum Amount {
    /// Nothing. Many stations leave a dry hour blank.
    Blank,
    /// This much fell.
    Measured(f64),
    /// This value is suspect, or is the total of several hours.
    Flagged(f64),
    /// It is not known.
    Missing,
    /// It is a part of the next value.
    InNext,
}

/// The report that stands for one hour.
#[derive(Clone, Copy)]
struct Report {
    /// Its own time.
    time: i64,
    /// Its line in the file.
    row: u64,
    /// Its rain.
    amount: Amount,
}

/// One station's reports, by the start of their hour.
type Hours = BTreeMap<i64, Report>;

/// Reads a record for each station.
fn read(table: &Table, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
    let stations = read_reports(table, layout)?;
    let units = match table.named(&LCD_RAIN) {
        Some(_) => units_of_lcd(&stations, layout).map_err(|e| table.locate_in_header(e))?,
        None => layout.units.clone(),
    };
    let mut marks = Marks::default();
    let mut contents = Contents::from_gauges(Vec::new());
    for (station, hours) in stations {
        let steps = steps_of(&hours, units.value, layout, &mut marks)?;
        report_blanks(&station, &hours, layout, notices);
        contents.gauges.push(steps.into_gauge(station));
    }
    if contents.gauges.is_empty() {
        let error = Error::foreign("has no routine reports of hourly rain");
        return Err(error.with_remedy("Choose a station that sends them"));
    }
    marks.report(table.origin(), notices);
    contents.layout_updates.units = Some(units);
    Ok(contents)
}

/// Warns of a station whose reports are mostly blank, since those may be its dry hours.
fn report_blanks(station: &Station, hours: &Hours, layout: &Layout, notices: &mut Notices) {
    let is_blank = |report: &&Report| matches!(report.amount, Amount::Blank);
    if !layout.is_wet_only() && 2 * hours.values().filter(is_blank).count() > hours.len() {
        let wet_only = setting("wet-only");
        notices
            .warn(
                NoticeKind::Assumed,
                "Most reports give no rain, and count as missing",
            )
            .with_remedy(message!(
                "If the station leaves dry hours blank, add {wet_only}",
                wet_only
            ))
            .about(&station.id);
    }
}

/// Finds the last routine report of each station and hour.
fn read_reports(table: &Table, layout: &Layout) -> Result<Vec<(Station, Hours)>, Error> {
    let stamps = StampColumns::from_layout(layout)?;
    let types = layout.column(ColumnRole::MeasurementFlag).unwrap_or(0);
    let lcd_rain = table.named(&LCD_RAIN);
    let hour = Duration::HOUR.seconds();
    let mut parser = layout.time_parser();
    let mut stations = ByStation::<Hours>::new(table, layout);
    table.each_row(|row| {
        let report_type = row.text(types);
        let is_routine = ROUTINE.contains(&&*report_type);
        let amount = match lcd_rain {
            Some(column) if is_routine => Some(lcd_amount(row, column)?),
            None if is_routine => Some(isd_amount(row, layout).unwrap_or(Amount::Blank)),
            None if report_type == SYNOPTIC => isd_amount(row, layout),
            _ => None,
        };
        if let Some(amount) = amount
            && let Some(instant) = stamps.read(row, &mut parser)?
        {
            let report = Report {
                time: instant.seconds,
                row: row.number,
                amount,
            };
            let start = (report.time - 1).div_euclid(hour) * hour;
            let kept = stations.entry_for(row)?.entry(start).or_insert(report);
            if report.time > kept.time {
                *kept = report;
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(stations.finish())
}

/// Reads a cell of LCD. `T` is a trace, an `s` after a value makes it suspect, and `*` is an amount
/// that the next one includes.
fn lcd_amount(row: &Row<'_>, column: usize) -> Result<Amount, Error> {
    let text = row.text(column);
    let number = |text: &str| {
        text.replace(',', ".")
            .parse()
            .ok()
            .filter(|n: &f64| n.is_finite())
    };
    Ok(match &*text {
        "" => Amount::Blank,
        "T" | "Ts" => Amount::Measured(0.0),
        "M" => Amount::Missing,
        "*" => Amount::InNext,
        suspect if suspect.contains('s') => {
            number(suspect.trim_end_matches('s')).map_or(Amount::Missing, Amount::Flagged)
        }
        other => match row.number(column) {
            Ok(value) => value.map_or(Amount::Missing, Amount::Measured),
            Err(_) => {
                let cause = message!("{text} is not a number", text = quoted(other));
                let error = Error::invalid(cause).with_remedy("Write M if it is missing");
                return Err(row.locate_in(column, error));
            }
        },
    })
}

/// Reads ISD's cell for one hour, such as `01,0025,9,5`: the hours, the tenths of a millimetre, a
/// condition and a quality. None if the row has no such cell.
///
/// The conditions 2 (a trace), 9 (none) and E (estimated) are sound. The others mark periods that
/// are summed, deleted, missing or incomplete. The qualities 2, 3, 6 and 7 are suspect or wrong.
fn isd_amount(row: &Row<'_>, layout: &Layout) -> Option<Amount> {
    let mut cells = layout.rain.iter().map(|rain| row.text(rain.column));
    let cell = cells.find(|cell| cell.starts_with("01,"))?;
    let fields: Vec<&str> = cell.split(',').collect();
    let [_hours, depth, condition, quality] = fields[..] else {
        return Some(Amount::Missing);
    };
    let is_sound = ["2", "9", "E"].contains(&condition) && !["2", "3", "6", "7"].contains(&quality);
    Some(match depth.parse::<u16>() {
        Ok(9999) | Err(_) => Amount::Missing,
        Ok(tenths) if is_sound => Amount::Measured(tenths.into()),
        Ok(tenths) => Amount::Flagged(tenths.into()),
    })
}

/// Finds the unit of LCD. Version 1 has hundredths of an inch. Version 2 has tenths of a
/// millimetre, of which the least is 0.3, and names its stations as GHCN does.
fn units_of_lcd(
    stations: &[(Station, Hours)],
    layout: &Layout,
) -> Result<WithEvidence<Units>, Error> {
    let reports = stations.iter().flat_map(|(_, hours)| hours.values());
    let mut wet = Vec::new();
    for report in reports {
        if let Amount::Measured(value) = report.amount
            && value > 0.0
        {
            wet.push(value);
        }
    }
    if wet.iter().any(|&value| value < 0.1) {
        let reason = "some values are finer than these gauges measure in millimetres";
        return Ok(WithEvidence::inferred(Units::Inches, reason));
    }
    if layout.units.evidence != Evidence::Assumed || wet.is_empty() {
        return Ok(layout.units.clone());
    }
    let is_whole_tenths = |value: &f64| (value * 10.0 - (value * 10.0).round()).abs() < 1e-6;
    let is_version_2 = stations.iter().all(|(station, _)| is_ghcn_id(&station.id));
    if is_version_2 && wet.iter().all(is_whole_tenths) {
        let reason = "the stations are named as in version 2, and the values have one decimal";
        return Ok(WithEvidence::inferred(Units::Millimetres, reason));
    }
    let cause = "NOAA delivers inches or millimetres, and the file does not say which";
    let inches = setting("units").to("in");
    Err(Error::ambiguous(cause).with_remedy(message!("Give {inches} or mm", inches)))
}

/// Makes a record from one station's reports. Hours without a report are missing, and depths that
/// are rejected are counted in `marks`.
fn steps_of(
    hours: &Hours,
    units: Units,
    layout: &Layout,
    marks: &mut Marks,
) -> Result<Steps, Error> {
    let first = hours.keys().next().copied().unwrap_or_default();
    let last = hours.keys().next_back().copied().unwrap_or_default();
    let mut steps = Steps::new(Duration::HOUR, first, last, Reading::MISSING)?;
    let mut previous: Option<&Report> = None;
    for (&start, report) in hours {
        let is_one_hour = previous.is_none_or(|previous| {
            report.time - previous.time >= SHORTEST_HOUR_SECONDS
                && !matches!(previous.amount, Amount::InNext)
        });
        previous = Some(report);
        let reading = match report.amount {
            Amount::Measured(value) if is_one_hour => {
                reading_of(Some(value * units.millimetres())).map_err(|e| e.at_row(report.row))?
            }
            Amount::Measured(value) | Amount::Flagged(value) if value > 0.0 => {
                marks.flag(value * units.millimetres());
                Reading::MISSING
            }
            Amount::Blank => layout.absent_reading(),
            _ => Reading::MISSING,
        };
        steps.set(start, reading);
    }
    Ok(steps)
}
