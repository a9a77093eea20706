//! NOAA's hourly (DSI-3240) and 15-minute (DSI-3260) precipitation, from Climate Data Online.
//!
//! Only wet steps are listed, and the first step of every month in which the gauge worked. Flags
//! open and close the periods that are missing (`[` `]`), deleted (`{` `}`) or summed (`a` `A`).
//!
//! A column's key is its heading in lower case, with only letters and digits, and without its unit.

use std::ops::{ControlFlow, Range};

use hyeto_base::time::{clock_time, midnight};
use hyeto_base::{Duration, Error, NoticeKind, Notices, message, setting};
use hyeto_gauge::{Reading, Station};

use super::interface::{FormatUnits, TableFormat};
use crate::gauges::arrangements::TableArrangement;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{
    Absent, Arrangement, ColumnRole, Evidence, Layout, RainColumn, WithEvidence,
};
use crate::gauges::layout_finder::LayoutFinder;
use crate::gauges::reader::Contents;
use crate::gauges::stamps::StampColumns;
use crate::gauges::stations::ByStation;
use crate::gauges::time::{DAY, Steps};
use hyeto_rain_table::{Cell, Marks, Row, Stamp, Table, Units};

/// The format's name.
const NAME: &str = "NOAA hourly precipitation";
/// The keys of the column of rain: hourly, and by the quarter of an hour.
const RAIN: [&str; 2] = ["hpcp", "qpcp"];
/// The code for "missing" in a metric file: 99999 hundredths of an inch, in millimetres.
const METRIC_CODE: f64 = 25_399.75;
/// The gauges measure hundredths of an inch, which are 0.254 mm. A file in millimetres therefore
/// has no rain below this limit, which leaves room for rounding to 0.25.
const LEAST_METRIC_DEPTH: f64 = 0.245;

/// The one quality flag that does not doubt its value: the water is probably from melting snow. The
/// others mark failed checks (Q, R, X), incomplete hours (q) and totals of several steps (A).
const MELTED_SNOW: u8 = b'Z';

/// The arrangement of these files.
const WET_STEPS: Arrangement = Arrangement::new("wet steps");

/// The format.
pub(super) const FORMAT: TableFormat = TableFormat {
    name: NAME,
    recognises: |table| table.named(&RAIN).is_some(),
    units: FormatUnits::FoundLater,
    arrangements: &[TableArrangement {
        find_layout,
        reads: &[WET_STEPS],
        read,
    }],
    ..TableFormat::PLAIN
};

/// Gives the layout. Its unit is the user's until all the values have been seen.
fn find_layout(finder: LayoutFinder<'_>, _: &mut Notices) -> Result<Option<Layout>, Error> {
    let table = finder.table;
    let Some(rain) = table.named(&RAIN) else {
        return Ok(None);
    };
    let Some(stamps) = StampColumns::find(table)? else {
        let error = Error::invalid("has no column DATE").with_remedy("Download the file again");
        return Err(table.locate_in_header(error));
    };
    let mut layout = finder.begin_layout(WithEvidence::fixed_by_format(WET_STEPS, NAME))?;
    finder.add_stamps(&mut layout, &stamps)?;
    let flags = [
        (ColumnRole::MeasurementFlag, "measurementflag"),
        (ColumnRole::QualityFlag, "qualityflag"),
    ];
    for (role, key) in flags {
        // Each element has flags of the same names, which follow it.
        if let Some(column) = (rain..table.labels.len()).find(|&c| table.labels[c].key == key) {
            layout.assign(column, role, Evidence::Format(NAME));
        }
    }
    let units = finder
        .presets
        .units
        .as_ref()
        .unwrap_or(&layout.units)
        .clone();
    layout.set_rain(vec![RainColumn::new(rain, Evidence::Format(NAME), units)]);
    let step = match table.labels[rain].key.as_str() {
        "qpcp" => Duration::QUARTER_HOUR,
        _ => Duration::HOUR,
    };
    layout.step = Some(WithEvidence::new(step, finder.heading_as_evidence(rain)));
    layout.stamp = Some(WithEvidence::fixed_by_format(Stamp::End, NAME));
    layout.absent = Some(WithEvidence::fixed_by_format(Absent::Dry, NAME));
    layout
        .missing
        .push(WithEvidence::fixed_by_format(vec![METRIC_CODE], NAME));
    Ok(Some(layout))
}

/// One row of a file.
struct Entry {
    /// When its step begins.
    start: i64,
    /// Its line number in the file.
    row: u64,
    /// Its value as written. None if that is a code.
    value: Option<f64>,
    /// Its measurement flag, or a blank.
    flag: u8,
    /// Whether its quality flag doubts it.
    is_doubted: bool,
    /// Whether its value is written with a decimal point.
    has_point: bool,
}

/// What a layout says of how to read the rows.
struct Columns {
    /// The step.
    step: Duration,
    /// The column of rain.
    rain: usize,
    /// The column of measurement flags, unless the file was ordered without them.
    measurement_flag: Option<usize>,
    /// The column of quality flags.
    quality_flag: Option<usize>,
}

impl Columns {
    /// Takes what it needs from a layout.
    fn from_layout(layout: &Layout) -> Option<Self> {
        Some(Self {
            step: layout.known_step()?,
            rain: layout.rain.first()?.column,
            measurement_flag: layout.column(ColumnRole::MeasurementFlag),
            quality_flag: layout.column(ColumnRole::QualityFlag),
        })
    }

    /// Reads a row whose step ends at the time `end`.
    fn entry(&self, row: &Row<'_>, end: i64) -> Result<Entry, Error> {
        let flag_in = |column: Option<usize>| row.cell(column?).first().copied();
        let step = self.step.seconds();
        Ok(Entry {
            start: (end - 1).div_euclid(step) * step,
            row: row.number,
            value: match row.value(self.rain)? {
                Cell::Number(value) if value != METRIC_CODE => Some(value),
                Cell::Trace => Some(0.0),
                _ => None,
            },
            flag: flag_in(self.measurement_flag).unwrap_or(b' '),
            is_doubted: flag_in(self.quality_flag).is_some_and(|flag| flag != MELTED_SNOW),
            has_point: row.cell(self.rain).contains(&b'.'),
        })
    }
}

/// Reads a record for each station.
fn read(table: &Table, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
    let columns = Columns::from_layout(layout).ok_or(Error::invalid("has no column of rain"))?;
    let stamps = StampColumns::from_layout(layout)?;
    let mut parser = layout.time_parser();
    let mut stations = ByStation::<Vec<Entry>>::new(table, layout);
    table.each_row(|row| {
        if let Some(end) = stamps.read(row, &mut parser)? {
            let entry = columns.entry(row, end.seconds)?;
            stations.entry_for(row)?.push(entry);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if columns.measurement_flag.is_none() {
        let warning = "A NOAA file was ordered without its flags, so totals of several hours can \
                       be told only by the code before them";
        notices
            .warn(NoticeKind::Doubtful, warning)
            .about(table.origin());
    }
    let stations = stations.finish();
    let units = units_of(&stations, layout).map_err(|error| table.locate_in_header(error))?;
    let mut marks = Marks::default();
    let mut contents = Contents::from_gauges(Vec::new());
    for (station, mut entries) in stations {
        entries.sort_by_key(|entry| entry.start);
        let steps = steps_of(&entries, &columns, units.value, &mut marks)?;
        contents.gauges.push(steps.into_gauge(station));
    }
    marks.report(table.origin(), notices);
    contents.layout_updates.units = Some(units);
    Ok(contents)
}

/// Finds the unit that all the values show, or else takes the user's.
fn units_of(
    stations: &[(Station, Vec<Entry>)],
    layout: &Layout,
) -> Result<WithEvidence<Units>, Error> {
    let entries = || stations.iter().flat_map(|(_, entries)| entries);
    let values = || entries().filter_map(|entry| entry.value);
    if !entries().any(|entry| entry.has_point) && values().all(|value| value.fract() == 0.0) {
        let reason = "all values are whole numbers";
        return Ok(WithEvidence::inferred(Units::HundredthsOfInches, reason));
    }
    if values().any(|value| value > 0.0 && value < LEAST_METRIC_DEPTH) {
        let reason = "some values are finer than these gauges measure in millimetres";
        return Ok(WithEvidence::inferred(Units::Inches, reason));
    }
    if layout.units.evidence == Evidence::Assumed {
        let cause = "NOAA delivers inches or millimetres, and the file does not say which";
        let remedy = message!(
            "Give {units_inches} or mm",
            units_inches = setting("units").to("in")
        );
        return Err(Error::ambiguous(cause).with_remedy(remedy));
    }
    Ok(layout.units.clone())
}

/// Gives the month in which a time lies.
fn month_around(time: i64) -> Range<i64> {
    let day = clock_time(time).date();
    let start = midnight(day.first_of_month());
    start..start + DAY * i64::from(day.days_in_month())
}

/// Makes a record from one station's entries. They must be in order of time, and there must be at
/// least one.
///
/// In a month with an entry, the steps without one are dry. A month without any entry is missing.
/// Depths that are rejected are counted in `marks`.
fn steps_of(
    entries: &[Entry],
    columns: &Columns,
    units: Units,
    marks: &mut Marks,
) -> Result<Steps, Error> {
    let start = month_around(entries[0].start).start;
    let end = month_around(entries[entries.len() - 1].start).end;
    let last_step = end - columns.step.seconds();
    let mut steps = Steps::new(columns.step, start, last_step, Reading::MISSING)?;
    for month in entries.chunk_by(|a, b| month_around(a.start) == month_around(b.start)) {
        steps
            .during(month_around(month[0].start))
            .fill(Reading::DRY);
    }
    // The start of the missing, deleted or summed period that is now open, if there is one.
    let mut open_since: Option<i64> = None;
    for entry in entries {
        let (opens, closes) = match (columns.measurement_flag, open_since) {
            (Some(_), _) => (b"a,[{".contains(&entry.flag), b"A]}".contains(&entry.flag)),
            // Without flags, a code opens such a period and the next row closes it.
            (None, None) => (entry.value.is_none(), false),
            (None, Some(_)) => (false, true),
        };
        if let Some(since) = open_since {
            steps.during(since..entry.start).fill(Reading::MISSING);
        }
        open_since = opens.then_some(entry.start);

        let mut depth = entry.value.map(|value| value * units.millimetres());
        let is_rejected = opens || closes || entry.is_doubted || entry.flag == b'M';
        if is_rejected
            && let Some(rejected) = depth.take()
            && rejected > 0.0
        {
            marks.flag(rejected);
        }
        let reading = reading_of(depth).map_err(|error| error.at_row(entry.row))?;
        steps.set(entry.start, reading);
    }
    if let Some(since) = open_since {
        steps.during(since..end).fill(Reading::MISSING);
    }
    Ok(steps)
}
