//! Making small networks, and analysing them.

use hyeto_base::random;
use hyeto_extremes::{Distribution, Family};
use hyeto_gauge::{
    AnnualMaximum, Gauge, MaximaSeries, Measurements, Position, Station, YearStatus,
};
use hyeto_idf::{IdfInput, IdfOptions, IdfStudy, analyse};
use rand::RngExt;

/// Makes observed maxima of a duration, with a depth for each year from `first_year` on.
pub fn series(duration: &str, first_year: i16, depths_mm: &[f64]) -> MaximaSeries {
    let maximum = |(year, &depth)| AnnualMaximum {
        year,
        depth_mm: Some(depth),
        coverage: None,
        storm_share: None,
        status: YearStatus::Observed,
    };
    MaximaSeries {
        duration: duration.parse().unwrap(),
        step: None,
        season: None,
        years: (first_year..).zip(depths_mm).map(maximum).collect(),
    }
}

/// Makes a gauge that has only annual maxima.
pub fn gauge(id: &str, position: Position, maxima: Vec<MaximaSeries>) -> Gauge {
    Gauge::new(
        Station {
            position: Some(position),
            ..Station::new(id)
        },
        Measurements::Maxima(maxima),
    )
}

/// Gives a position on the x axis.
pub fn at_km(x_km: f64) -> Position {
    Position::Projected { x_km, y_km: 0.0 }
}

/// Makes a gauge on the x axis, with a 24-hour maximum for each year from `first_year` on.
pub fn on_a_line(id: &str, x_km: f64, first_year: i16, depths_mm: &[f64]) -> Gauge {
    gauge(id, at_km(x_km), vec![series("24h", first_year, depths_mm)])
}

/// Draws this many maxima from a distribution. The same `stream` gives the same years.
pub fn draw(parent: Distribution, count: usize, stream: u64) -> Vec<f64> {
    let mut generator = random::stream(1, "storms", stream);
    (0..count)
        .map(|_| parent.quantile(generator.random_range(1e-6..1.0)))
        .collect()
}

/// Draws this many maxima from a Gumbel distribution.
pub fn storms(count: usize, stream: u64) -> Vec<f64> {
    let parent = Distribution::new(Family::Gumbel, 40.0, 10.0, 0.0).unwrap();
    draw(parent, count, stream)
}

/// Multiplies each depth by a factor.
pub fn scaled(depths_mm: &[f64], factor: f64) -> Vec<f64> {
    depths_mm.iter().map(|depth| depth * factor).collect()
}

/// Makes an input of gauges alone.
pub fn input_of(gauges: Vec<Gauge>) -> IdfInput {
    IdfInput {
        gauges,
        ..IdfInput::default()
    }
}

/// Gives the options for best-fit without intervals.
pub fn best_fit() -> IdfOptions {
    let mut options = IdfOptions::default();
    options.method = "best-fit".parse().unwrap();
    options.bootstrap = 0;
    options
}

/// Analyses gauges by best-fit without intervals, unless `change` says otherwise.
pub fn study(gauges: Vec<Gauge>, change: impl FnOnce(&mut IdfOptions)) -> IdfStudy {
    let mut options = best_fit();
    change(&mut options);
    analyse(&input_of(gauges), &options, 1, &()).unwrap()
}
