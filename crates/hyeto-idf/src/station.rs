//! What an IDF analysis finds for one station.
//!
//! A *filled* year is a missing one that was estimated from neighbours. Maxima *as measured* do not
//! include the fixed-interval factor, which corrects for a gauge that is read in fixed steps.

use hyeto_base::Message;
use hyeto_extremes::{Fit, Ranking};
use hyeto_gauge::climate::mean;
use hyeto_gauge::{Climate, Duration, MaximaSeries, Position, Season, Station};

use crate::equation::Equation;
use crate::row::DesignRow;

/// One analysed station.
#[derive(Debug, Clone, PartialEq)]
pub struct StationIdf {
    /// The station's name and place.
    pub station: Station,
    /// The design table, in rising order of duration.
    pub rows: Vec<DesignRow>,
    /// The equations that approximate the design table. There are none if it has fewer than three
    /// durations.
    pub equations: Vec<Equation>,
    /// The annual maxima, with the filled years.
    pub maxima: Vec<MaximaSeries>,
    /// The totals of months and years, for a station with a record.
    pub climate: Option<Climate>,
    /// The ranking of the families, unless none could be fitted.
    pub(crate) ranking: Option<Ranking>,
    /// The method's fit for each measured duration, in rising order. There is at least one.
    pub(crate) fits: Vec<DurationFit>,
}

/// The method's fit for one measured duration.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct DurationFit {
    /// The index of the duration in [`StationIdf::maxima`].
    pub series_index: usize,
    /// The distribution of the maxima as measured.
    pub fit: Fit,
    /// The duration's fixed-interval factor.
    pub interval_factor: f64,
}

impl StationIdf {
    /// Finds the row of the design table for a duration.
    pub fn row(&self, duration: Duration) -> Option<&DesignRow> {
        self.rows.iter().find(|row| row.duration == duration)
    }

    /// Gives the months that the station's depths are for, unless that is all year.
    pub fn season(&self) -> Option<Season> {
        self.maxima.iter().find_map(|series| series.season)
    }

    /// Lists the measured durations with their fits, in rising order.
    pub fn fitted(&self) -> impl Iterator<Item = FittedSeries<'_>> {
        let fits = self.fits.iter().enumerate();
        fits.map(|(index, fitted)| FittedSeries {
            maxima: &self.maxima[fitted.series_index],
            fit: fitted.fit,
            interval_factor: fitted.interval_factor,
            index,
        })
    }

    /// Finds the reference duration: the measured one nearest to 24 hours. The quality checks and
    /// the comparisons between stations use it.
    pub fn reference(&self) -> FittedSeries<'_> {
        let durations = self.fitted().map(|series| series.maxima.duration);
        let nearest = Duration::nearest_to_a_day(durations);
        self.fitted()
            .find(|series| Some(series.maxima.duration) == nearest)
            .expect("a station has a fitted duration")
    }

    /// Gives the ranking of the six families, or the scores of the one that was named. Each family
    /// has a fit for each of [`fitted`](Self::fitted).
    ///
    /// The ranking is made separately from the design depths. It is None if no family of
    /// distributions could be fitted.
    pub fn ranking(&self) -> Option<&Ranking> {
        self.ranking.as_ref()
    }
}

/// Gives the part of the year that the maps and the ungauged sites of these stations are for.
pub(crate) fn main_season(stations: &[StationIdf]) -> Option<Season> {
    let seasons: Vec<_> = stations.iter().map(StationIdf::season).collect();
    Season::of_network(&seasons)
}

/// Gives the position of each station that takes part in maps and ungauged sites. A station whose
/// depths are for another part of the year than the main season has None.
pub(crate) fn mapped_positions(stations: &[StationIdf]) -> Vec<Option<Position>> {
    let season = main_season(stations);
    let mut positions = Vec::with_capacity(stations.len());
    for idf in stations {
        let is_alike = Season::are_alike(idf.season(), season);
        positions.push(idf.station.position.filter(|_| is_alike));
    }
    positions
}

/// A measured duration with the method's fit for it.
#[derive(Debug, Clone, Copy)]
pub struct FittedSeries<'a> {
    /// The maxima, as measured.
    pub maxima: &'a MaximaSeries,
    /// The method's fit to them.
    pub fit: Fit,
    /// The fixed-interval factor, which the design depths include and the fit does not.
    pub interval_factor: f64,
    /// The index of this duration among the fits of each family in the ranking.
    pub index: usize,
}

impl FittedSeries<'_> {
    /// Lists the counted and the filled maxima in rising order, each with its empirical return
    /// period. That of the m-th largest of n is (n + 1) / m, Weibull's plotting position.
    pub fn plotted_maxima(&self) -> Vec<PlottedMaximum> {
        let own_count = self.maxima.counted_maxima().len();
        let mut plotted = Vec::new();
        for (index, depth_mm) in self.maxima.usable_mm().enumerate() {
            plotted.push(PlottedMaximum {
                return_period_yr: 0.0,
                depth_mm,
                is_filled: index >= own_count,
            });
        }
        plotted.sort_by(|a, b| a.depth_mm.total_cmp(&b.depth_mm));

        let count = plotted.len();
        for (smaller_count, maximum) in plotted.iter_mut().enumerate() {
            let rank = count - smaller_count;
            maximum.return_period_yr = (count + 1) as f64 / rank as f64;
        }
        plotted
    }

    /// Gives the mean and the largest of the station's own maxima.
    pub fn before_infill(&self) -> MeanAndLargest {
        let depths_mm: Vec<f64> = self.maxima.counted_mm().collect();
        MeanAndLargest::of(&depths_mm)
    }

    /// Gives the mean and the largest of the observed and the filled maxima together.
    pub fn after_infill(&self) -> MeanAndLargest {
        let depths_mm: Vec<f64> = self.maxima.usable_mm().collect();
        MeanAndLargest::of(&depths_mm)
    }
}

/// An annual maximum with its place on a probability plot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlottedMaximum {
    /// The empirical return period.
    pub return_period_yr: f64,
    /// The depth that was fitted, without the fixed-interval factor.
    pub depth_mm: f64,
    /// Whether it was filled from neighbours.
    pub is_filled: bool,
}

/// The mean and the largest of some annual maxima.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MeanAndLargest {
    /// The mean.
    pub mean_mm: f64,
    /// The largest.
    pub largest_mm: f64,
}

impl MeanAndLargest {
    /// Finds the mean and the largest of some depths. Both are 0 if there are none.
    fn of(depths_mm: &[f64]) -> Self {
        Self {
            mean_mm: mean(depths_mm.iter().copied()).unwrap_or(0.0),
            largest_mm: depths_mm.iter().copied().fold(0.0, f64::max),
        }
    }
}

/// A station that was left out of the design tables.
#[derive(Debug, Clone, PartialEq)]
pub struct UnusableStation {
    /// The station's name and place.
    pub station: Station,
    /// Why it was left out, beginning in lower case.
    pub cause: Message,
    /// Its annual maxima, which are still listed.
    pub maxima: Vec<MaximaSeries>,
}
