//! Reading back `basin.csv` or `basins.csv`: the mean rain over a basin, or over each of its parts,
//! at each of a radar's scans.

use std::ops::{ControlFlow, Range};

use hyeto_base::{Duration, Error, Source};
use hyeto_gauge::{Gauge, Measurements, Reading, Record, Station};
use hyeto_radar::field::Timeline;
use hyeto_rain_table::{ReadOptions, Row, Table, TimeParser};

/// The intervals, in seconds, that are allowed between two scans. At least two seconds are needed,
/// because a gap is marked by an extra time one second after a scan. The limit of a year keeps the
/// record, which has a reading for each minute, from filling the memory.
const POSSIBLE_INTERVALS: Range<i64> = 2..366 * 86_400;
/// The step of the record that is made, in seconds.
const STEP_SECONDS: i64 = 60;

/// The index of each column that is read.
struct BasinColumns {
    /// The time of the scan.
    time: usize,
    /// The rate at that time.
    rate: usize,
    /// The depth since the scan before, which is empty after a gap.
    depth: usize,
    /// The name of the basin's part, if it has several.
    name: Option<usize>,
}

/// The basin's rain rate at a sequence of times.
#[derive(Default)]
struct Rates {
    /// The name of the basin, or of its part.
    name: String,
    /// The times, rising, in seconds from 1970.
    times: Vec<i64>,
    /// The rate at each time, or NaN if it is not known.
    rates_mm_h: Vec<f32>,
}

/// Reads a `basin.csv` as gauges that are read each minute from the first scan on: one, or one for
/// each name in the file. Gives None for any other file.
pub fn read_basin_series(source: &Source) -> Result<Option<Vec<Gauge>>, Error> {
    let Ok(table) = Table::open(source, &ReadOptions::default(), |_| true) else {
        return Ok(None);
    };
    let Some(columns) = BasinColumns::find(&table) else {
        return Ok(None);
    };
    let mut series: Vec<Rates> = Vec::new();
    let mut parser = TimeParser::new(None);
    table.each_row(|row| {
        let name = columns
            .name
            .map_or("basin".into(), |column| row.text(column));
        let index = series.iter().rposition(|own| own.name == name);
        if index.is_none() {
            let name = name.into_owned();
            series.push(Rates {
                name,
                ..Rates::default()
            });
        }
        let index = index.unwrap_or(series.len() - 1);
        series[index].add_row(row, &columns, &mut parser)?;
        Ok(ControlFlow::Continue(()))
    })?;
    let gauge_of = |rates: Rates| {
        let station = Station::new(&rates.name);
        Some(Gauge::new(
            station,
            Measurements::Record(rates.into_minute_record()?),
        ))
    };
    // Collecting into an `Option` gives None if any series makes no gauge.
    match series
        .into_iter()
        .map(gauge_of)
        .collect::<Option<Vec<Gauge>>>()
    {
        Some(gauges) if !gauges.is_empty() => Ok(Some(gauges)),
        _ => {
            let error = Error::insufficient("has fewer than two scans, which make no depth");
            Err(table.locate(error))
        }
    }
}

impl BasinColumns {
    /// Finds the columns. Gives None unless the table has all four of a `basin.csv`.
    fn find(table: &Table) -> Option<Self> {
        let column = |name: &str| {
            let mut labels = table.labels.iter();
            labels.position(|label| label.text.eq_ignore_ascii_case(name))
        };
        // The coverage is not read, but a table without it is not a `basin.csv`.
        column("coverage")?;
        Some(Self {
            time: column("time").or_else(|| column("end"))?,
            rate: column("rain_mm_h")?,
            depth: column("depth_mm")?,
            name: column("basin"),
        })
    }
}

impl Rates {
    /// Adds the scan of one row.
    fn add_row(
        &mut self,
        row: &Row<'_>,
        columns: &BasinColumns,
        parser: &mut TimeParser,
    ) -> Result<(), Error> {
        let seconds = match row.time(columns.time, parser) {
            Ok(time) if self.can_be_next(time.absolute()) => time.absolute(),
            _ => {
                let error = Error::invalid("the time does not follow the one before")
                    .with_remedy("Give the file as it was written");
                return Err(row.locate_in(columns.time, error));
            }
        };
        // A row without a depth comes after a gap in the scans. The gap is marked by adding an
        // unknown rate one second after the previous scan.
        if row.number(columns.depth)?.is_none()
            && let Some(&before) = self.times.last()
        {
            self.times.push(before + 1);
            self.rates_mm_h.push(f32::NAN);
        }
        let rate = row.number(columns.rate)?;
        self.times.push(seconds);
        self.rates_mm_h
            .push(rate.map_or(f32::NAN, |rate| rate as f32));
        Ok(())
    }

    /// Tells whether a scan at this time can follow those so far.
    fn can_be_next(&self, seconds: i64) -> bool {
        match self.times.last() {
            Some(before) => POSSIBLE_INTERVALS.contains(&(seconds - before)),
            None => true,
        }
    }

    /// Works out the depth of each minute from the first scan to the last. Gives None for fewer
    /// than two scans.
    fn into_minute_record(self) -> Option<Record> {
        let [start, .., end] = self.times[..] else {
            return None;
        };
        // Gaps are already marked by unknown rates, so no interval is too long.
        let timeline = Timeline::new(self.times, Some(i64::MAX));
        let mut readings = Vec::new();
        for from in (start..end).step_by(STEP_SECONDS as usize) {
            let depth_mm = timeline.depth_mm(&self.rates_mm_h, from..end.min(from + STEP_SECONDS));
            readings.push(
                depth_mm
                    .and_then(Reading::from_mm)
                    .unwrap_or(Reading::MISSING),
            );
        }
        Some(Record {
            start,
            utc_offset: Some(0),
            step: Duration::from_seconds(STEP_SECONDS)?,
            readings,
        })
    }
}
