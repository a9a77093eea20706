//! Reading design tables and design storms.
//!
//! A design table gives a depth for each duration and return period. It is "tidy" if it has one
//! depth in each row, as hyeto's own `idf.csv` does. A design storm is a series of "blocks": equal
//! steps, each with a depth.
//!
//! Columns are found by their key, which is the heading in lower case without punctuation or a unit
//! of rain. So `return_period_yr` is found as `returnperiodyr`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use hyeto_base::{Duration, Error, NoticeKind, Notices, Source, message};
use hyeto_gauge::{Gauge, Measurements, Reading, Record, Station};
use hyeto_storms::{DesignCell, DesignTable};
use hyeto_table::writing::unguarded;
use hyeto_table::{Text, stem_of};

use crate::published_table::read_published;
use hyeto_rain_table::{Label, ReadOptions, Role, Row, Table, Units};

/// A block of a storm may start this far from its exact time, because the file's times are rounded.
const START_TOLERANCE_MINUTES: f64 = 1e-3;

/// Reads the stations of an `idf.csv`, or one published table with a row for each duration and a
/// column for each return period. `station` names a table that names no station, and `units` gives
/// the unit of a published table that states none.
pub fn read_design_tables(
    source: &Source,
    station: Option<&str>,
    units: Option<Units>,
    notices: &mut Notices,
) -> Result<Vec<DesignTable>, Error> {
    let name = station.map_or_else(|| stem_of(source), str::to_owned);
    let is_tidy = |table: &Table| table.named(&["returnperiodyr"]).is_some();
    if let Ok(table) = Table::open(source, &ReadOptions::default(), is_tidy)
        && is_tidy(&table)
    {
        return read_tidy(&table, &name, notices);
    }
    let first_sheet = &Text::all_in(source)?[0];
    Ok(vec![read_published(first_sheet, name, units, notices)?])
}

/// Reads a table with a row for each station, duration and return period, as `idf.csv` is. Without
/// a column of stations, all rows are of the one called `default_station`.
fn read_tidy(
    table: &Table,
    default_station: &str,
    notices: &mut Notices,
) -> Result<Vec<DesignTable>, Error> {
    let Some(columns) = TidyColumns::find(table) else {
        return Err(table.locate_in_header(Error::invalid(
            "a design table needs the columns duration_min, return_period_yr and depth_mm, as \
             idf.csv has them",
        )));
    };
    let mut stations = BTreeMap::<String, StationRows>::new();
    let season_column = table.named(&["season"]);
    table.each_row(|row| {
        let id = match columns.station {
            Some(column) => row.text(column),
            None => default_station.into(),
        };
        let rows = stations.entry(unguarded(&id).to_owned()).or_default();
        rows.add(row, &columns)?;
        if let Some(column) = season_column {
            warn_of_season(&row.text(column), notices);
        }
        Ok(ControlFlow::Continue(()))
    })?;

    let mut designs = Vec::new();
    for (id, rows) in stations {
        let design = rows.into_table(&id);
        designs.push(design.map_err(|error| table.locate(error.after(message!("at {id}, ", id))))?);
    }
    Ok(designs)
}

/// Warns that a design table has depths for a season, unless the season's cell is empty.
fn warn_of_season(season: &str, notices: &mut Notices) {
    if !season.is_empty() {
        let warning = message!(
            "The design table has depths that are only for the season {season}, as its column \
             season shows. They understate the year's if heavy rain falls outside it",
            season
        );
        notices.warn(NoticeKind::Uncertain, warning);
    }
}

/// The index of each column in a tidy design table.
struct TidyColumns {
    /// The column of stations.
    station: Option<usize>,
    /// The column of durations.
    duration: usize,
    /// The column of return periods, in years.
    return_period: usize,
    /// The column of depths.
    depth: usize,
    /// The millimetres in one unit of that column.
    millimetres_per_unit: f64,
    /// The column that says whether a depth was measured or scaled from longer durations.
    basis: Option<usize>,
    /// The column with the step of the record behind each depth, in minutes.
    step: Option<usize>,
    /// The column with the factor by which each depth was raised, because maxima from fixed steps
    /// are lower than those from a sliding window.
    interval_factor: Option<usize>,
}

impl TidyColumns {
    /// Finds the columns. None unless there are durations, return periods and depths with a unit.
    fn find(table: &Table) -> Option<Self> {
        let is_depth = |label: &Label| {
            label.key == "depth" && label.units.is_some_and(|units| units.per_hours().is_none())
        };
        let depth = table.labels.iter().position(is_depth)?;
        Some(Self {
            station: table.named(&["station"]),
            duration: table.column(Role::Duration)?,
            return_period: table.named(&["returnperiodyr"])?,
            depth,
            millimetres_per_unit: table.labels[depth].units?.millimetres(),
            basis: table.named(&["basis"]),
            step: table.named(&["stepmin"]),
            interval_factor: table.named(&["intervalfactor"]),
        })
    }

    /// Reads a row's step and its factor. None unless it has both, and the factor is at least 1.
    fn correction_in(&self, row: &Row<'_>) -> Result<Option<Correction>, Error> {
        let (Some(step_column), Some(factor_column)) = (self.step, self.interval_factor) else {
            return Ok(None);
        };
        let step = row.number(step_column)?.and_then(Duration::from_minutes);
        let factor = row.number(factor_column)?;
        match (step, factor) {
            (Some(step), Some(factor)) if factor >= 1.0 => Ok(Some(Correction { step, factor })),
            _ => Ok(None),
        }
    }
}

/// How the depths of one duration were raised for having been measured in fixed steps.
struct Correction {
    /// The step of the record.
    step: Duration,
    /// The factor that the depths were multiplied by.
    factor: f64,
}

/// What the rows of one station have said so far.
#[derive(Default)]
struct StationRows {
    /// The depths.
    cells: Vec<DesignCell>,
    /// The longest duration whose depths were scaled from longer durations and not measured.
    scaled_up_to: Option<Duration>,
    /// Whether any depth was measured. A row that does not say counts as measured.
    has_measured_depth: bool,
    /// The correction of each duration that has one.
    corrections: BTreeMap<Duration, Correction>,
}

impl StationRows {
    /// Adds what one row says.
    fn add(&mut self, row: &Row<'_>, columns: &TidyColumns) -> Result<(), Error> {
        let duration = row.written_duration(columns.duration)?.duration;
        self.cells.push(DesignCell {
            duration,
            return_period_yr: required_number(row, columns.return_period)?,
            depth_mm: columns.millimetres_per_unit * required_number(row, columns.depth)?,
        });
        let basis = columns.basis.map(|basis| row.text(basis));
        let is_scaled = basis.as_deref() == Some("scaled");
        self.has_measured_depth |= !is_scaled && basis.as_deref() != Some("interpolated");
        if is_scaled {
            self.scaled_up_to = self.scaled_up_to.max(Some(duration));
        }
        if let Some(correction) = columns.correction_in(row)? {
            self.corrections.insert(duration, correction);
        }
        Ok(())
    }

    /// Checks that the depths make a whole table, and gives it.
    fn into_table(self, station: &str) -> Result<DesignTable, Error> {
        let mut table = DesignTable::from_cells(station.to_owned(), self.cells)?;
        table.scaled_up_to = self.scaled_up_to;
        table.has_measured_depth = self.has_measured_depth;
        for (duration, correction) in self.corrections {
            table.add_interval_factor(duration, correction.step, correction.factor);
        }
        Ok(table)
    }
}

/// Reads a cell that must hold a number.
fn required_number(row: &Row<'_>, column: usize) -> Result<f64, Error> {
    row.number(column)?.ok_or_else(|| {
        let error = Error::invalid("the value is missing").with_remedy("Fill it in");
        row.locate_in(column, error)
    })
}

/// Reads the CSV of a design storm as the record of a gauge. None for any other file.
pub fn read_design_storm(source: &Source) -> Result<Option<Gauge>, Error> {
    let Ok(table) = Table::open(source, &ReadOptions::default(), |_| true) else {
        return Ok(None);
    };
    let Some(columns) = StormColumns::find(&table) else {
        return Ok(None);
    };
    let Some(record) = columns.read_record(&table)? else {
        return Ok(None);
    };
    let station_column = table.named(&["station"]);
    let id = match station_column.and_then(|column| table.sampled(column).next()) {
        Some(id) => id.to_owned(),
        None => stem_of(source),
    };
    Ok(Some(Gauge::new(
        Station::new(id),
        Measurements::Record(record),
    )))
}

/// The index of each column in the table of a design storm.
struct StormColumns {
    /// The column with the start of each block, in minutes.
    start: usize,
    /// The column with the end of each block, in minutes.
    end: usize,
    /// The column with the depth of each block.
    depth: usize,
}

impl StormColumns {
    /// Finds the columns. None unless the table has them all.
    fn find(table: &Table) -> Option<Self> {
        Some(Self {
            start: table.named(&["startmin"])?,
            end: table.named(&["endmin"])?,
            depth: table.named(&["depth"])?,
        })
    }

    /// Reads the blocks, which must follow one another in equal steps from minute 0. None if the
    /// table has no rows.
    fn read_record(&self, table: &Table) -> Result<Option<Record>, Error> {
        let units = table.labels[self.depth].units.unwrap_or(Units::Millimetres);
        let mut readings = Vec::new();
        let mut step = None;
        table.each_row(|row| {
            let length = self.length_of_block(row, readings.len())?;
            // The first block sets the step, and each later block must have that length.
            step = step.or(length);
            if length.is_none() || length != step {
                let error = Error::invalid("the block does not follow the one before");
                return Err(row.locate(error.with_remedy("Give one storm, in equal steps from 0")));
            }
            let depth = row.number(self.depth)?;
            let reading = depth.and_then(|depth| Reading::from_mm(units.millimetres() * depth));
            readings.push(reading.unwrap_or(Reading::MISSING));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(step.map(|step| Record {
            start: 0,
            utc_offset: None,
            step,
            readings,
        }))
    }

    /// Reads the length of a row's block. None unless it starts where `blocks_before` blocks of
    /// that length would end.
    fn length_of_block(
        &self,
        row: &Row<'_>,
        blocks_before: usize,
    ) -> Result<Option<Duration>, Error> {
        let start_min = row.number(self.start)?;
        let end_min = row.number(self.end)?;
        let (Some(start_min), Some(end_min)) = (start_min, end_min) else {
            return Ok(None);
        };
        let starts_in_place = |length: &Duration| {
            (start_min - blocks_before as f64 * length.minutes()).abs() <= START_TOLERANCE_MINUTES
        };
        Ok(Duration::from_minutes(end_min - start_min).filter(starts_in_place))
    }
}
