//! Each station's generalised extreme value distribution (GEV), improved with other evidence.
//!
//! To *pool* an estimate is to move it toward those of neighbouring stations and durations. The
//! *level* is the size of the maxima, measured by their mean. The *dispersion* is their spread
//! relative to that mean, based on the L-CV. The *prior* is the shape that is expected before any
//! data are seen.
//!
//! 1. The observed maxima are multiplied by their fixed-interval factor, so that stations with
//!    different steps can be compared. Filled years only copy neighbours that already count, and
//!    are not used.
//! 2. At each duration, [`pool_across_sites`] moves a station's level, dispersion and shape toward
//!    those of its neighbours.
//! 3. At each station, [`pool_across_lengths`] lets dispersion and shape borrow from the durations
//!    nearby.
//!
//! [`hyeto_extremes::pooling`] has the equations, their range and their references. A station
//! without neighbours skips the second step, and leans on the prior of the shape.

use std::collections::BTreeMap;

use hyeto_base::{Cancelled, Progress};
use hyeto_extremes::FitError;
use hyeto_extremes::pooling::{self, NEIGHBOURS, Window, pool_across_lengths, pool_across_sites};
use hyeto_gauge::Duration;
use hyeto_gauge::network::{Network, Site};
use rayon::prelude::*;

use crate::methods::curves::{Curves, Estimates, Unfitted};
use crate::methods::interface::{DesignMethod, OnGrid};
use crate::methods::task::Task;

/// The name by which users choose the method.
pub(super) const NAME: &str = "pooled";
/// On a grid, a cell's neighbours lie within this many cells each way, which makes 24 of them.
const GRID_REACH: usize = 2;

/// A GEV whose level, dispersion and shape borrow from neighbouring stations and durations.
pub(super) struct Pooled;

impl DesignMethod for Pooled {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn describe(&self) -> String {
        format!(
            "A generalised extreme value distribution (GEV) from L-moments. A station's level, \
             dispersion and shape move toward those of its {NEIGHBOURS} nearest neighbours as far \
             as they agree beyond sampling noise, allowing for shared storms. Dispersion and shape \
             also borrow from adjacent durations, and the shape moves toward a prior of 0.114. \
             Only observed years are used."
        )
    }

    fn estimate(&self, task: Task<'_>, _progress: &dyn Progress) -> Result<Estimates, Cancelled> {
        let durations = task.network.durations().into_par_iter();
        let by_duration: BTreeMap<Duration, PooledDuration> = durations
            .map(|duration| (duration, PooledDuration::new(task, duration)))
            .collect();
        let stations = (0..task.network.sites.len())
            .into_par_iter()
            .map(|station_index| station_curves(task, station_index, &by_duration))
            .collect();
        Ok(Estimates::from_stations(stations))
    }

    fn lenders(&self, network: &Network, station: usize) -> Vec<usize> {
        let nearest = network.sites[station].neighbours.iter().take(NEIGHBOURS);
        nearest.map(|neighbour| neighbour.site).collect()
    }

    fn describe_intervals(&self, _replicates: usize) -> String {
        "95%, from the sampling errors of the mean, dispersion and shape, allowing for shared \
         storms. They take a wider and heavier prior on the shape than the estimate does, and so \
         reach further above it than below. They do not show the error of the gauges, of an \
         assumed scaling or of a changing climate."
            .to_owned()
    }

    fn on_grid(&self) -> OnGrid {
        OnGrid::WithNeighbours {
            reach: GRID_REACH,
            // The neighbours' dispersion is in turn pooled with that of their own neighbours.
            halo: 2 * GRID_REACH,
            description: "The pooled method shrinks each cell's GEV toward those of the 24 cells \
                          around it, as far as they agree, and its shape toward a prior.",
        }
    }
}

/// One duration of the network. A station that has no sample of it has None in both lists.
struct PooledDuration {
    /// Each station's own sample.
    samples: Vec<Option<pooling::Site>>,
    /// Each station's estimate, after borrowing from its neighbours.
    estimates: Vec<Option<pooling::Pooled>>,
}

impl PooledDuration {
    /// Pools each station's maxima of one duration with its neighbours'.
    fn new(task: Task<'_>, duration: Duration) -> Self {
        let sites = &task.network.sites;
        let samples: Vec<Option<pooling::Site>> = sites
            .iter()
            .map(|site| sliding_sample(task, site, duration))
            .collect();
        let estimates = pool_across_sites(&samples, |station_index| {
            let neighbours = sites[station_index].neighbours.iter();
            neighbours.map(|other| pooling::Neighbour {
                site: other.site,
                distance: other.distance_km,
            })
        });
        Self { samples, estimates }
    }

    /// Gives what is known of one station, labelled with the duration's length in hours.
    fn window(&self, station_index: usize, length: f64) -> Option<Window<'_>> {
        Some(Window {
            length,
            site: self.samples[station_index].as_ref()?,
            pooled: self.estimates[station_index]?,
        })
    }
}

/// Makes the sample of a station's observed maxima times their fixed-interval factor. None if the
/// station does not measure the duration, or has too few values.
fn sliding_sample(task: Task<'_>, site: &Site, duration: Duration) -> Option<pooling::Site> {
    let series = site.series_of(duration)?;
    let sliding: Vec<Option<f64>> = task
        .observed(series)
        .map(|maximum| Some(maximum? * series.factor))
        .collect();
    pooling::Site::new(&sliding).ok()
}

/// Lets one station's durations borrow from each other, and gives its curves.
fn station_curves(
    task: Task<'_>,
    station_index: usize,
    by_duration: &BTreeMap<Duration, PooledDuration>,
) -> Result<Curves, Unfitted> {
    let site = &task.network.sites[station_index];
    let mut windows = Vec::with_capacity(site.series.len());
    for series in &site.series {
        let window = by_duration[&series.duration].window(station_index, series.duration.hours());
        windows.push(window.ok_or(FitError::TooFewValues { distinct: 0 })?);
    }

    let return_periods = task.choices.return_periods;
    let mut fits = Vec::with_capacity(site.series.len());
    let mut bounds = Vec::new();
    for (estimate, series) in pool_across_lengths(&windows).iter().zip(&site.series) {
        // The fit is kept for the maxima as measured, so the factor is taken out again.
        fits.push(estimate.fit()?.scaled(1.0 / series.factor)?);
        if task.choices.replicates > 0 {
            bounds.extend(estimate.intervals(return_periods)?);
        }
    }
    let mut curves = Curves::from_fits(site, fits, return_periods);
    curves.table.set_bounds(&bounds);
    Ok(curves)
}
