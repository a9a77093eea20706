//! Reading a table of annual maxima as its layout says.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use hyeto_base::{Duration, Error, NoticeKind, Notices, WrittenDuration, message, quoted, setting};
use hyeto_gauge::{AnnualMaximum, Gauge, MaximaSeries, Measurements, Season, Station, YearStatus};

use super::direction::require_fitting_units;
use crate::gauges::depth::negative_depth;
use crate::gauges::layout::{ColumnRole, Evidence, Layout, RainColumn};
use crate::gauges::reader::Contents;
use crate::gauges::stamps::{any_date, whole_number};
use crate::gauges::stations::{PlaceColumns, captioned_station, identifier_in};
use hyeto_rain_table::{Dashes, Marks, Role, Row, Table};

/// Reads the maxima of each station.
pub(super) fn read(
    table: &Table,
    layout: &Layout,
    notices: &mut Notices,
) -> Result<Contents, Error> {
    let columns = Columns::from_layout(table, layout)?;
    let mut so_far = MaximaSoFar::default();
    table.each_row(|row| {
        so_far.add_row(row, &columns)?;
        Ok(ControlFlow::Continue(()))
    })?;
    so_far.marks.report(table.origin(), notices);
    if so_far.infilled > 0 {
        let note = "Maxima marked as infilled were read as missing";
        let count = message!("{count}", count = so_far.infilled);
        notices
            .note(NoticeKind::LeftOut, note)
            .about_with(table.origin(), count);
    }
    report_unnamed_duration(table, layout, notices);
    let stations = so_far.stations.into_iter();
    let gauges: Vec<Gauge> = stations.map(StationMaxima::into_gauge).collect();
    require_fitting_units(&gauges, layout.units.value).map_err(|e| table.locate_in_header(e))?;
    Ok(Contents::from_gauges(gauges))
}

/// Tells the user which duration was taken, if the table itself names none.
fn report_unnamed_duration(table: &Table, layout: &Layout, notices: &mut Notices) {
    if let Some(first) = layout.rain.first()
        && let Some(duration) = &first.duration
        && matches!(duration.evidence, Evidence::Assumed | Evidence::Setting(_))
    {
        let note = message!(
            "A table names no duration, so its maxima were taken as of {duration} ({name})",
            duration = duration.value,
            name = setting("input-duration")
        );
        notices
            .note(NoticeKind::Assumed, note)
            .about(table.origin());
    }
}

/// The window over which a maximum was summed.
#[derive(Clone, Copy)]
struct Window {
    /// Its length.
    duration: Duration,
    /// The step by which it moved. None for one that slides.
    step: Option<Duration>,
    /// The months over which it moved, unless that was all year.
    season: Option<Season>,
}

/// What the column of statuses says of a row's year.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// It was observed, if it has a depth.
    Observed,
    /// Too little of it was measured.
    Incomplete,
    /// Its depth was estimated from other stations, and so is no measurement.
    Infilled,
}

/// The columns of a table of maxima.
struct Columns<'a> {
    /// The table.
    table: &'a Table,
    /// The columns that describe a row's station.
    places: PlaceColumns<'a>,
    /// The columns of maxima.
    rain: &'a [RainColumn],
    /// The column of years or dates.
    year: usize,
    /// The column of durations.
    duration: Option<usize>,
    /// The column of the minutes by which the window moved.
    step: Option<usize>,
    /// The column of the share of the year that was measured.
    coverage: Option<usize>,
    /// The column of the chance that the year's maximum was measured.
    storm_share: Option<usize>,
    /// The column of the months that the maxima are of.
    season: Option<usize>,
    /// The column of statuses.
    status: Option<usize>,
}

impl<'a> Columns<'a> {
    /// Takes the columns that a layout names.
    fn from_layout(table: &'a Table, layout: &'a Layout) -> Result<Self, Error> {
        let year = layout.column(ColumnRole::Year);
        Ok(Self {
            table,
            places: PlaceColumns::from_layout(table, layout),
            rain: &layout.rain,
            year: year.ok_or(Error::invalid("has no column of years"))?,
            duration: layout.column(ColumnRole::Duration),
            step: layout.column(ColumnRole::WindowStep),
            coverage: layout.column(ColumnRole::Coverage),
            storm_share: layout.column(ColumnRole::StormShare),
            season: layout.column(ColumnRole::Season),
            status: layout.column(ColumnRole::Status),
        })
    }

    /// Reads a row's year. None if the row holds a remark and no data.
    fn year(&self, row: &Row<'_>) -> Result<Option<i16>, Error> {
        let text = row.text(self.year);
        let year = any_date(&text)
            .map(|date| date.year().into())
            .or_else(|| whole_number(row, self.year))
            .or_else(|| first_of_two_years(&text));
        match year {
            Some(year @ 1700..=9999) => Ok(Some(year as i16)),
            // A small number may also begin a row of a summary, as a return period does.
            _ if row.is_remark(self.year) => Ok(None),
            Some(year @ 1..1700) => Ok(Some(year as i16)),
            _ => {
                let error = Error::invalid(message!("{text} is not a year", text = quoted(&text)));
                Err(row.locate_in(self.year, error.with_remedy("Write it like 1990")))
            }
        }
    }

    /// Gives the identifier of the station of one value in a row.
    fn station_id(&self, row: &Row<'_>, rain: &RainColumn) -> Result<String, Error> {
        match (self.places.id, &rain.station) {
            (Some(column), _) => identifier_in(row, column),
            (None, Some(station)) => Ok(station.value.clone()),
            (None, None) => Ok(String::new()),
        }
    }

    /// Describes the station of one value in a row.
    fn station(&self, row: &Row<'_>, rain: &RainColumn, id: String) -> Result<Station, Error> {
        if self.places.id.is_none() && self.table.caption_of(rain.column, Role::Lat).is_some() {
            Ok(captioned_station(self.table, rain.column, &id))
        } else {
            self.places.describe(id, row)
        }
    }

    /// Reads the window of one value in a row.
    fn window(&self, row: &Row<'_>, rain: &RainColumn) -> Result<Window, Error> {
        let written = match (self.duration, &rain.duration) {
            (Some(column), _) => row.written_duration(column)?,
            (None, Some(duration)) => duration.value,
            (None, None) => WrittenDuration::CALENDAR_DAY,
        };
        let duration = written.duration;
        let mut step = written.implied_step();
        if let Some(column) = self.step
            && let Some(minutes) = row.number(column)?
        {
            step = Duration::from_minutes(minutes).filter(|&step| duration.is_multiple_of(step));
            if step.is_none() {
                let cause = message!(
                    "steps of {minutes} minutes do not make up {duration}",
                    minutes,
                    duration
                );
                let remedy = "Leave it empty for a sliding window";
                return Err(row.locate_in(column, Error::invalid(cause).with_remedy(remedy)));
            }
        }
        let season = self.season(row)?;
        Ok(Window {
            duration,
            step,
            season,
        })
    }

    /// Reads the months that a row's maximum is of. None is the whole year.
    fn season(&self, row: &Row<'_>) -> Result<Option<Season>, Error> {
        let Some(column) = self.season.filter(|&column| !row.text(column).is_empty()) else {
            return Ok(None);
        };
        let season = row.text(column).parse();
        season
            .map(Some)
            .map_err(|error| row.locate_in(column, error))
    }

    /// Reads a row's storm share, if it has one.
    fn storm_share(&self, row: &Row<'_>) -> Result<Option<f64>, Error> {
        let Some(column) = self.storm_share else {
            return Ok(None);
        };
        match row.number(column)? {
            Some(share) if !(0.0..=1.0).contains(&share) => {
                let error = Error::invalid(message!("{share} is not a share", share));
                Err(row.locate_in(column, error.with_remedy("Give a number from 0 to 1")))
            }
            share => Ok(share),
        }
    }

    /// Reads a row's status.
    fn status(&self, row: &Row<'_>) -> Result<Status, Error> {
        let Some(column) = self.status else {
            return Ok(Status::Observed);
        };
        match row.text(column).to_lowercase().as_str() {
            "" | "observed" | "ok" | "complete" | "valid" => Ok(Status::Observed),
            "incomplete" => Ok(Status::Incomplete),
            "infilled" => Ok(Status::Infilled),
            text => {
                let error = Error::invalid(message!("{text} is not a status", text = quoted(text)));
                Err(row.locate_in(column, error.with_remedy("Use observed or incomplete")))
            }
        }
    }
}

/// Reads a hydrological year such as `1990/91` or `1990-1991` as its first calendar year.
fn first_of_two_years(text: &str) -> Option<i64> {
    let (first, second) = text.split_once(['/', '-', '–'])?;
    let first: i64 = first.parse().ok()?;
    let next = first.checked_add(1)?.to_string();
    (second.len() >= 2 && next.ends_with(second)).then_some(first)
}

/// A maximum, with the line of the file that gives it.
struct Entry {
    /// The maximum.
    maximum: AnnualMaximum,
    /// Its line number in the file.
    row: u64,
}

/// One station's maxima for one duration.
struct Series {
    /// The step by which their window moved. None for one that slides.
    step: Option<Duration>,
    /// The months that they are of, unless that is all year.
    season: Option<Season>,
    /// The maxima by year.
    years: BTreeMap<i16, Entry>,
}

/// One station's maxima.
struct StationMaxima {
    /// The station.
    station: Station,
    /// Its maxima by duration.
    series: BTreeMap<Duration, Series>,
}

impl StationMaxima {
    /// Adds a maximum. A duration must have one step, and one maximum a year.
    fn add(&mut self, window: Window, entry: Entry) -> Result<(), Error> {
        let station = &self.station.id;
        let Window {
            duration,
            step,
            season,
        } = window;
        let series = self.series.entry(duration).or_insert(Series {
            step,
            season,
            years: BTreeMap::new(),
        });
        if series.season != season {
            let cause = message!("{station} has maxima of different seasons", station);
            return Err(Error::invalid(cause).with_remedy("Give one season for all its years"));
        }
        if series.step != step {
            let cause = message!(
                "{station} has maxima for {duration} with different steps",
                station,
                duration
            );
            return Err(Error::invalid(cause).with_remedy("Give one step for all its years"));
        }
        let year = entry.maximum.year;
        if let Some(earlier) = series.years.insert(year, entry) {
            let cause = message!(
                "{station} already has a maximum for {duration} in {year}, in row {row}",
                station,
                duration,
                year,
                row = earlier.row
            );
            let remedy = message!(
                "If the rows are a record, give each its date. If they are of several stations, \
                 name that column with {column}. Otherwise keep one of the two",
                column = setting("column").to("station=NAME")
            );
            return Err(Error::invalid(cause).with_remedy(remedy));
        }
        Ok(())
    }

    /// Makes the station's gauge.
    fn into_gauge(self) -> Gauge {
        let mut all = Vec::new();
        for (
            duration,
            Series {
                step,
                season,
                years,
            },
        ) in self.series
        {
            all.push(MaximaSeries {
                duration,
                step,
                season,
                years: years.into_values().map(|entry| entry.maximum).collect(),
            });
        }
        Gauge::new(self.station, Measurements::Maxima(all))
    }
}

/// What has been read of a table so far.
#[derive(Default)]
struct MaximaSoFar {
    /// The stations, in the order in which they first appear.
    stations: Vec<StationMaxima>,
    /// The index of each station, by its identifier.
    indices: HashMap<String, usize>,
    /// The counts of codes, traces, dashes and flagged values.
    marks: Marks,
    /// The number of maxima that are marked as infilled.
    infilled: usize,
}

impl MaximaSoFar {
    /// Adds the maxima of one row.
    fn add_row(&mut self, row: &Row<'_>, columns: &Columns<'_>) -> Result<(), Error> {
        let Some(year) = columns.year(row)? else {
            return Ok(());
        };
        for rain in columns.rain {
            let index = self.index_of_station(row, rain, columns)?;
            let window = columns.window(row, rain)?;
            let depth_mm = self.depth_mm(row, rain, window.duration)?;
            let entry = Entry {
                maximum: self.maximum(row, year, depth_mm, columns)?,
                row: row.number,
            };
            let added = self.stations[index].add(window, entry);
            added.map_err(|error| row.locate(error))?;
        }
        Ok(())
    }

    /// Gives the index of the station of one value in a row. The station is added if it is new.
    fn index_of_station(
        &mut self,
        row: &Row<'_>,
        rain: &RainColumn,
        columns: &Columns<'_>,
    ) -> Result<usize, Error> {
        let id = columns.station_id(row, rain)?;
        if let Some(&index) = self.indices.get(&id) {
            return Ok(index);
        }
        let index = self.stations.len();
        self.indices.insert(id.clone(), index);
        self.stations.push(StationMaxima {
            station: columns.station(row, rain, id)?,
            series: BTreeMap::new(),
        });
        Ok(index)
    }

    /// Reads one value in a row as the millimetres that fell over a duration.
    fn depth_mm(
        &mut self,
        row: &Row<'_>,
        rain: &RainColumn,
        duration: Duration,
    ) -> Result<Option<f64>, Error> {
        let cell = row.value(rain.column)?;
        match self.marks.read(cell, Dashes::Missing) {
            Some(value) if value < 0.0 => Err(row.locate_in(rain.column, negative_depth(value))),
            Some(value) => {
                let depth_mm = value * rain.units.value.millimetres_in(duration);
                let is_accepted = rain.flags.accept(row, depth_mm, &mut self.marks);
                Ok(is_accepted.then_some(depth_mm))
            }
            None => Ok(None),
        }
    }

    /// Makes a year's maximum from its depth and from the row's status and coverage. An infilled
    /// maximum loses its depth, and is counted in `self.infilled`.
    fn maximum(
        &mut self,
        row: &Row<'_>,
        year: i16,
        mut depth_mm: Option<f64>,
        columns: &Columns<'_>,
    ) -> Result<AnnualMaximum, Error> {
        let status = columns.status(row)?;
        if status == Status::Infilled {
            self.infilled += 1;
            depth_mm = None;
        }
        Ok(AnnualMaximum {
            year,
            depth_mm,
            coverage: match columns.coverage {
                Some(column) => row.number(column)?,
                None => None,
            },
            storm_share: columns.storm_share(row)?,
            status: match (status, depth_mm) {
                (Status::Observed, Some(_)) => YearStatus::Observed,
                _ => YearStatus::Incomplete,
            },
        })
    }
}
