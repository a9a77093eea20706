//! The design depths of one duration over the stations, and their interpolation to a point.
//!
//! A *site* is a place without a gauge. A *miss* is the logarithm of a station's depth divided by
//! its estimate from the other stations. The parent module has the equation.

use hyeto_extremes::correlation::Pairs;
use hyeto_gauge::climate::mean;
use hyeto_gauge::{Duration, Position};

use super::weights::Weights;
use crate::row::{Basis, DesignRow, Interval, NORMAL_95, RowHeading};
use crate::station::{StationIdf, mapped_positions};

/// Elevation is used only if its slope is more than this many standard errors from zero.
const CLEAR_EFFECT: f64 = 2.0;

/// The stations that have a position and a row for one duration. The lists are by station.
pub(super) struct StationsAtDuration<'a> {
    /// The duration.
    duration: Duration,
    /// Each station's position.
    positions: Vec<Position>,
    /// Each station's elevation, if it is known.
    elevations_m: Vec<Option<f64>>,
    /// Each station's row for the duration.
    rows: Vec<&'a DesignRow>,
    /// The weights by which each station is estimated from the others.
    leave_one_out_weights: Vec<Weights>,
}

/// One row of a site's table, before it is put in order with the other rows.
pub(super) struct SiteRow {
    /// The duration, the basis and the mean of the stations' fixed-interval factors.
    pub heading: RowHeading,
    /// The estimate for each return period.
    pub depths: Vec<SiteDepth>,
    /// Whether the depths were adjusted to the site's elevation.
    pub uses_elevation: bool,
}

/// A site's estimate for one duration and return period.
pub(super) struct SiteDepth {
    /// The depth.
    pub depth_mm: f64,
    /// Its interval, with the error of interpolation. None unless the stations have intervals.
    pub interval: Option<Interval>,
    /// The error of interpolation, as the root mean square of the misses in logarithms.
    pub error: f64,
}

/// How a station differs from its estimate by the others.
struct Residual {
    /// The station's height above the weighted mean of theirs.
    rise_m: f64,
    /// The logarithm of its depth divided by the weighted mean of their depths.
    log_excess: f64,
}

/// How depth changes with elevation.
struct ElevationEffect {
    /// The change in the logarithm of the depth, for one metre.
    slope: f64,
    /// The largest rise or fall among the stations, beyond which the slope is not trusted.
    largest_rise_m: f64,
}

impl<'a> StationsAtDuration<'a> {
    /// Gathers the stations that have a position and the duration, and are of the main season.
    pub fn new(stations: &'a [StationIdf], duration: Duration) -> Self {
        let mut positions = Vec::new();
        let mut elevations_m = Vec::new();
        let mut rows = Vec::new();
        for (idf, position) in stations.iter().zip(mapped_positions(stations)) {
            if let Some(position) = position
                && let Some(row) = idf.row(duration)
            {
                positions.push(position);
                elevations_m.push(idf.station.elevation_m);
                rows.push(row);
            }
        }
        let leave_one_out_weights = (0..positions.len())
            .map(|own| Weights::around(positions[own], &positions, Some(own)))
            .collect();
        Self {
            duration,
            positions,
            elevations_m,
            rows,
            leave_one_out_weights,
        }
    }

    /// Counts the stations.
    pub fn station_count(&self) -> usize {
        self.positions.len()
    }

    /// Finds how far the most isolated station lies from its nearest neighbour.
    pub fn widest_gap_km(&self) -> f64 {
        let mut widest_km: f64 = 0.0;
        for (position, weights) in self.positions.iter().zip(&self.leave_one_out_weights) {
            if let Some(nearest) = weights.stations().next()
                && let Some(gap_km) = position.distance_km(self.positions[nearest])
            {
                widest_km = widest_km.max(gap_km);
            }
        }
        widest_km
    }

    /// Interpolates the stations' rows to a site.
    pub fn row_at(&self, position: Position, elevation_m: Option<f64>) -> SiteRow {
        let weights = Weights::around(position, &self.positions, None);
        let mut slope = 0.0;
        let mut elevation_factor = 1.0;
        let mut uses_elevation = false;
        if let Some(elevation_m) = elevation_m
            && let Some(effect) = self.elevation_effect()
        {
            let rise_m = elevation_m - weights.mean(|station| self.elevation_or_zero_m(station));
            slope = effect.slope;
            elevation_factor =
                (slope * rise_m.clamp(-effect.largest_rise_m, effect.largest_rise_m)).exp();
            uses_elevation = true;
        }

        let mut depths = Vec::new();
        for period_index in 0..self.rows[0].depths.len() {
            let depth_mm =
                elevation_factor * weights.mean(|station| self.depth_mm(station, period_index));
            let error = self.interpolation_error(period_index, slope);
            let interval = self.mean_interval(&weights, period_index, elevation_factor);
            depths.push(SiteDepth {
                depth_mm,
                interval: interval.map(|interval| interval.widened(depth_mm, error)),
                error,
            });
        }
        SiteRow {
            heading: self.heading(&weights),
            depths,
            uses_elevation,
        }
    }

    /// Makes the heading of a site's row, which is scaled if that of any weighted station is.
    fn heading(&self, weights: &Weights) -> RowHeading {
        let is_scaled = |station: usize| self.rows[station].basis == Basis::Scaled;
        let basis = if weights.stations().any(is_scaled) {
            Basis::Scaled
        } else {
            Basis::Interpolated
        };
        RowHeading {
            duration: self.duration,
            basis,
            interval_factor: weights.mean(|station| self.rows[station].interval_factor),
        }
    }

    /// Takes the weighted mean of the stations' bounds, times `elevation_factor`. None if one has
    /// no bounds.
    fn mean_interval(
        &self,
        weights: &Weights,
        period_index: usize,
        elevation_factor: f64,
    ) -> Option<Interval> {
        let interval_of = |station: usize| self.rows[station].depths[period_index].interval();
        if weights.stations().any(|one| interval_of(one).is_none()) {
            return None;
        }
        // Every weighted station has an interval by now, so the 0 below is never used.
        let lower_of = |station| interval_of(station).map_or(0.0, |interval| interval.lower_mm);
        let upper_of = |station| interval_of(station).map_or(0.0, |interval| interval.upper_mm);
        Some(Interval {
            lower_mm: elevation_factor * weights.mean(lower_of),
            upper_mm: elevation_factor * weights.mean(upper_of),
        })
    }

    /// Gives the root mean square of the misses, in logarithms, when each station is estimated from
    /// the others with the given slope for elevation.
    fn interpolation_error(&self, period_index: usize, slope: f64) -> f64 {
        let squared_miss = |one: &Residual| (one.log_excess - slope * one.rise_m).powi(2);
        let mean_square = mean(self.residuals(period_index).iter().map(squared_miss));
        mean_square.unwrap_or(0.0).sqrt()
    }

    /// Fits the effect of elevation at the shortest return period, whose depths are the surest.
    /// None if a station's elevation is unknown, or if the effect is not clear.
    fn elevation_effect(&self) -> Option<ElevationEffect> {
        if self.elevations_m.contains(&None) {
            return None;
        }
        let mut pairs = Pairs::default();
        let mut largest_rise_m: f64 = 0.0;
        for residual in self.residuals(0) {
            pairs.push(residual.rise_m, residual.log_excess);
            largest_rise_m = largest_rise_m.max(residual.rise_m.abs());
        }
        let line = pairs.line()?;
        let slope = line.slope;
        let highest_slope = line.slope_interval.upper;
        // The 95% interval reaches `NORMAL_95` standard errors above the slope, so this tests
        // whether the slope is more than `CLEAR_EFFECT` standard errors from zero.
        let is_clear = slope.abs() > CLEAR_EFFECT / NORMAL_95 * (highest_slope - slope);
        is_clear.then_some(ElevationEffect {
            slope,
            largest_rise_m,
        })
    }

    /// Estimates each station from the others, and lists how it differs. A depth of no rain has no
    /// logarithm, and is passed over.
    fn residuals(&self, period_index: usize) -> Vec<Residual> {
        let mut residuals = Vec::with_capacity(self.station_count());
        for (own, weights) in self.leave_one_out_weights.iter().enumerate() {
            let rise_m = self.elevation_or_zero_m(own)
                - weights.mean(|other| self.elevation_or_zero_m(other));
            let estimate_mm = weights.mean(|other| self.depth_mm(other, period_index));
            let log_excess = (self.depth_mm(own, period_index) / estimate_mm).ln();
            if log_excess.is_finite() {
                residuals.push(Residual { rise_m, log_excess });
            }
        }
        residuals
    }

    /// Gives a station's design depth at the index of a return period.
    fn depth_mm(&self, station: usize, period_index: usize) -> f64 {
        self.rows[station].depths[period_index].depth_mm
    }

    /// Gives a station's elevation, or 0 if it is unknown. Elevation then has no effect anyway.
    fn elevation_or_zero_m(&self, station: usize) -> f64 {
        self.elevations_m[station].unwrap_or(0.0)
    }
}
