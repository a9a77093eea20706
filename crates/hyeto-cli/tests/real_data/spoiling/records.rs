//! The real records that are spoiled.

use std::collections::BTreeMap;
use std::path::Path;

use hyeto::{Notices, ReadOptions, Source, Units};
use hyeto_gauge::{Duration, Gauge, Measurements, Position, Reading, Record, clock_time, midnight};
use hyeto_gauge_files::read_gauges;
use jiff::civil::{DateTime, date};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// The numbers of one station, with None for a missing step.
pub type Numbers = Vec<Option<f64>>;

/// The records of one or more stations over the same steps, as a file is to hold them.
#[derive(Clone)]
pub struct Rain {
    /// Which real station and years it is.
    pub origin: String,
    /// When the first step begins, in seconds from 1970.
    pub start: i64,
    pub step_seconds: i64,
    pub stations: Vec<StationRain>,
    /// Whether the file says that its numbers are millimetres.
    pub states_unit: bool,
}

#[derive(Clone)]
pub struct StationRain {
    pub id: String,
    pub position: Option<Position>,
    pub numbers: Numbers,
}

impl Rain {
    pub fn is_daily(&self) -> bool {
        self.step_seconds == Duration::DAY.seconds()
    }

    pub fn steps(&self) -> usize {
        self.stations[0].numbers.len()
    }

    pub fn steps_a_day(&self) -> usize {
        (Duration::DAY.seconds() / self.step_seconds) as usize
    }

    /// Tells when a step begins.
    pub fn time_at(&self, index: usize) -> DateTime {
        clock_time(self.start + index as i64 * self.step_seconds)
    }

    /// Writes the places of the stations, if there are several.
    pub fn station_table(&self) -> Option<String> {
        let mut table = "id,lat,lon\n".to_owned();
        for station in &self.stations {
            if let Some(Position::Geographic { lat, lon }) = station.position {
                table += &format!("{},{lat},{lon}\n", station.id);
            }
        }
        (self.stations.len() > 1).then_some(table)
    }
}

/// What kind of record a fault needs.
#[derive(Clone, Copy)]
pub enum Needs {
    AnyStation,
    DailyStation,
    TenMinutes,
    Network,
}

/// The real records, grouped by where they come from.
pub struct Pool {
    networks: Vec<Vec<Gauge>>,
    lone_daily: Vec<Gauge>,
    ten_minutes: Gauge,
}

impl Pool {
    pub fn read(data: &Path) -> Self {
        let read = |name: &str, units: Option<Units>| {
            let mut options = ReadOptions::default();
            options.units = units;
            let source = Source::from(data.join("gauges").join(name));
            read_gauges(&[source], None, &options, &mut Notices::default()).unwrap()
        };
        let networks = [
            "ceara-cariri-daily",
            "trentino-daily",
            "colorado-ghcn-daily",
        ];
        let mut lone_daily = read("native-formats/noaa-cdo/3510290.csv", Some(Units::Inches));
        for name in [
            "textbook/rain.csv",
            "textbook/fort_collins_daily.csv",
            "native-formats/ghcn",
            "native-formats/bom",
            "native-formats/dwd",
            "native-formats/eccc-daily",
            "native-formats/ana-hidroweb",
        ] {
            lone_daily.extend(read(name, None));
        }
        Self {
            networks: networks.map(|name| read(name, None)).into(),
            lone_daily,
            ten_minutes: read("climatol-10min/prec10min.csv.gz", None).remove(0),
        }
    }

    /// Draws stations and years that are complete enough for design.
    pub fn draw(&self, needs: Needs, generator: &mut impl Rng) -> Rain {
        loop {
            let network = self.networks.choose(generator).unwrap();
            let gauge = network.choose(generator).unwrap();
            let rain = match (needs, generator.random_range(0..10)) {
                (Needs::TenMinutes, _) => cut(&[&self.ten_minutes], 13, generator),
                (Needs::AnyStation, 0) => cut(&[&self.ten_minutes], 14, generator).map(hourly),
                (Needs::Network, _) => cut(&with_nearest(gauge, network), 25, generator),
                (_, 0..=4) => cut(&[self.lone_daily.choose(generator).unwrap()], 40, generator),
                _ => cut(&[gauge], 40, generator),
            };
            if let Some(rain) = rain {
                return rain;
            }
        }
    }
}

fn record_of(gauge: &Gauge) -> &Record {
    match &gauge.measurements {
        Measurements::Record(record) => record,
        Measurements::Maxima(_) => panic!("{} has no record", gauge.station.id),
    }
}

/// Lists a gauge and the four nearest to it.
fn with_nearest<'a>(gauge: &Gauge, network: &'a [Gauge]) -> Vec<&'a Gauge> {
    let here = gauge.station.position.unwrap();
    let distance_km = |other: &Gauge| here.distance_km(other.station.position.unwrap()).unwrap();
    let mut nearest: Vec<&Gauge> = network.iter().collect();
    nearest.sort_by(|a, b| distance_km(a).total_cmp(&distance_km(b)));
    nearest.truncate(5);
    nearest
}

/// Takes the same 13 to `most_years` years from each gauge. None if one has too few full years.
fn cut(gauges: &[&Gauge], most_years: i16, generator: &mut impl Rng) -> Option<Rain> {
    let record = record_of(gauges[0]);
    let earliest = record.time_at(0).year();
    let last_year = record.time_at(record.readings.len() - 1).year();
    let years = generator
        .random_range(13..=most_years)
        .min(last_year - earliest + 1);
    let latest = last_year - years + 1;
    let first_year = generator.random_range(earliest..=latest);
    let start = midnight(date(first_year, 1, 1));
    let step_seconds = record.step.seconds();
    let steps = (midnight(date(first_year + years, 1, 1)) - start) / step_seconds;
    let mut stations = Vec::new();
    for (gauge, id) in gauges
        .iter()
        .zip(["Alder", "Birch", "Cedar", "Damson", "Elm"])
    {
        let record = record_of(gauge);
        let offset = (start - record.start) / step_seconds;
        let reading_at = |index: i64| record.between(offset + index, offset + index + 1).first();
        let depth_at = |index| reading_at(index).copied().and_then(Reading::mm);
        stations.push(StationRain {
            id: id.to_owned(),
            position: gauge.station.position,
            numbers: (0..steps).map(depth_at).collect(),
        });
    }
    let rain = Rain {
        origin: format!("{} from {first_year}, {years} years", gauges[0].station.id),
        start,
        step_seconds,
        stations,
        states_unit: generator.random(),
    };
    let is_usable = |station: &StationRain| count_full_years(&rain, &station.numbers) >= 12;
    rain.stations.iter().all(is_usable).then_some(rain)
}

/// Counts the years that lack next to nothing of the fullest year, which must have a whole summer.
fn count_full_years(rain: &Rain, numbers: &Numbers) -> usize {
    let mut days_by_year: BTreeMap<i16, f64> = BTreeMap::new();
    for (day, steps) in numbers.chunks(rain.steps_a_day()).enumerate() {
        let year = rain.time_at(day * steps.len()).year();
        let measured = steps.iter().flatten().count() as f64;
        *days_by_year.entry(year).or_default() += measured / steps.len() as f64;
    }
    let fullest = days_by_year.values().copied().fold(210.0, f64::max);
    let full = days_by_year
        .values()
        .filter(|&&days| days >= 0.95 * fullest);
    full.count()
}

/// Adds up steps of ten minutes by the hour.
fn hourly(mut rain: Rain) -> Rain {
    rain.step_seconds *= 6;
    for station in &mut rain.stations {
        let hours = station.numbers.chunks(6);
        station.numbers = hours.map(|steps| steps.iter().copied().sum()).collect();
    }
    rain
}
