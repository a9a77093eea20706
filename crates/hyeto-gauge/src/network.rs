//! The usable stations' maxima on one axis of years, with each station's neighbours.
//!
//! Here a year is known by its index in [`Network::years`], and a station by its index in
//! [`Network::sites`]. A bootstrap can then draw the same years at every station.
//!
//! A site is a station as the network holds it, and a series is its annual maxima of one duration.
//! The fixed-interval factor corrects maxima that were measured in fixed steps, such as calendar
//! days.

use std::collections::BTreeSet;

use hyeto_base::Duration;
use hyeto_extremes::correlation::Pairs;
use rayon::prelude::*;

use crate::climate::Climate;
use crate::interval_factor::IntervalFactor;
use crate::maxima::{MaximaSeries, YearDepth, YearStatus};
use crate::peaks::Peaks;
use crate::season::Season;
use crate::station::Station;

/// The data of one station, from which its [`Site`] in a network is made.
pub struct Member<'a> {
    /// The station's name and place.
    pub station: &'a Station,
    /// Its usable series, in rising order of duration.
    pub maxima: Vec<&'a MaximaSeries>,
    /// Its totals, if it has a record.
    pub climate: Option<&'a Climate>,
    /// Its peaks over a threshold, for the durations that need them.
    pub peaks: &'a [Peaks],
}

impl Member<'_> {
    /// Gives the months that the station's maxima are of, unless that is all year.
    fn season(&self) -> Option<Season> {
        self.maxima.iter().find_map(|series| series.season)
    }
}

/// The stations that are analysed together.
#[derive(Default)]
pub struct Network {
    /// Every year that counts at some station, in rising order.
    pub years: Vec<i16>,
    /// The stations, in the order of the members.
    pub sites: Vec<Site>,
}

impl Network {
    /// Puts the members' maxima on one axis of years, and finds each one's neighbours.
    pub fn new(members: &[Member<'_>], factor: IntervalFactor) -> Self {
        let mut observed_years = BTreeSet::new();
        for series in members.iter().flat_map(|member| &member.maxima) {
            for maximum in &series.years {
                if maximum.counted_part().is_some() {
                    observed_years.insert(maximum.year);
                }
            }
        }
        let years: Vec<i16> = observed_years.into_iter().collect();
        let sites = (0..members.len())
            .into_par_iter()
            .map(|index| Site::from_member(members, index, &years, factor))
            .collect();
        Self { years, sites }
    }

    /// Lists every duration that some station has, in rising order.
    pub fn durations(&self) -> Vec<Duration> {
        let durations: BTreeSet<_> = self.sites.iter().flat_map(Site::durations).collect();
        durations.into_iter().collect()
    }

    /// Lists the index of every year, once each.
    pub fn all_years(&self) -> Vec<usize> {
        (0..self.years.len()).collect()
    }
}

/// Another station, as seen from a site.
#[derive(Debug, Clone, Copy)]
pub struct Neighbour {
    /// Its index in [`Network::sites`].
    pub site: usize,
    /// How far away it is.
    pub distance_km: f64,
}

/// One station of a network.
#[derive(Default)]
pub struct Site {
    /// The station's identifier.
    pub id: String,
    /// Its region, for the regional method.
    pub region: Option<String>,
    /// The months that its maxima are of, unless that is all year.
    pub season: Option<Season>,
    /// Its maxima, in rising order of duration.
    pub series: Vec<Series>,
    /// The total of each year in millimetres, if the station has a complete record of it.
    pub annual_totals: Vec<Option<f64>>,
    /// Every other located station that is read in the same part of the year, nearest first.
    pub neighbours: Vec<Neighbour>,
    /// The indices of the years in which at least one duration was not observed. Those nearest in
    /// time to an observed year come first.
    pub gaps: Vec<usize>,
}

impl Site {
    /// Makes the site of the member at `index`.
    fn from_member(
        members: &[Member<'_>],
        index: usize,
        years: &[i16],
        factor: IntervalFactor,
    ) -> Self {
        let member = &members[index];
        let series: Vec<Series> = member
            .maxima
            .iter()
            .map(|maxima| Series::from_maxima(maxima, member.peaks, years, factor))
            .collect();
        let totals = member
            .climate
            .iter()
            .flat_map(|climate| &climate.annual_totals);
        Self {
            id: member.station.id.clone(),
            region: member.station.region.clone(),
            season: member.season(),
            annual_totals: by_year(years, totals.map(|annual| (annual.year, annual.total_mm))),
            neighbours: neighbours_of(members, index),
            gaps: gaps_in(&series, years),
            series,
        }
    }

    /// Finds the station's series of a duration.
    pub fn series_of(&self, duration: Duration) -> Option<&Series> {
        self.series
            .iter()
            .find(|series| series.duration == duration)
    }

    /// Finds the series nearest to 24 hours, on which the station's gap filling is judged.
    pub fn reference(&self) -> Option<&Series> {
        self.series_of(Duration::nearest_to_a_day(self.durations())?)
    }

    /// Lists the durations of the station's series.
    fn durations(&self) -> impl Iterator<Item = Duration> {
        self.series.iter().map(|series| series.duration)
    }

    /// Pairs the maxima of two stations in those of `years` that both observed, at their shared
    /// duration nearest to 24 hours. The answer is None if they share no duration.
    pub(crate) fn paired_with(&self, other: &Self, years: &[usize]) -> Option<Pairs> {
        let shared = self
            .durations()
            .filter(|&duration| other.series_of(duration).is_some());
        let duration = Duration::nearest_to_a_day(shared)?;
        let own_maxima = &self.series_of(duration)?.observed;
        let other_maxima = &other.series_of(duration)?.observed;
        let pairs = years
            .iter()
            .filter_map(|&year| Some((own_maxima[year]?, other_maxima[year]?)));
        Some(pairs.collect())
    }
}

/// One station's maxima of one duration. Each list has an element for each year of the network.
pub struct Series {
    /// The length of the window.
    pub duration: Duration,
    /// The maxima that the station's own measurements give, corrected to whole years. They are in
    /// millimetres, without the fixed-interval factor.
    pub observed: Vec<Option<f64>>,
    /// Whether each year is missing, and so may be filled. A year that was joined to another has no
    /// maximum of its own, and yet is not missing.
    pub is_missing: Vec<bool>,
    /// The depth that each incomplete year is known to have reached, and 0 for other years.
    pub at_least: Vec<f64>,
    /// The fixed-interval factor.
    pub factor: f64,
    /// The peaks over a threshold, if the member has them for this duration.
    pub peaks: Option<YearlyPeaks>,
}

impl Series {
    /// Puts a station's maxima, and its peaks of the same duration, on the network's years.
    fn from_maxima(
        maxima: &MaximaSeries,
        all_peaks: &[Peaks],
        years: &[i16],
        factor: IntervalFactor,
    ) -> Self {
        let with_year = |maximum: YearDepth| (maximum.year, maximum.depth_mm);
        let incomplete = maxima.with_status(YearStatus::Incomplete);
        let peaks = all_peaks
            .iter()
            .find(|peaks| peaks.duration == maxima.duration);
        let shares = storm_shares_by_year(maxima, years);
        Self {
            duration: maxima.duration,
            observed: by_year(years, maxima.counted_maxima().into_iter().map(with_year)),
            is_missing: shares.iter().map(|&share| share == 0.0).collect(),
            at_least: by_year_or_zero(years, incomplete.map(with_year)),
            factor: factor.of(maxima),
            peaks: peaks.map(|peaks| YearlyPeaks::new(peaks, shares, years)),
        }
    }
}

/// One duration's peaks over a threshold. Each list has an element for each year of the network.
pub struct YearlyPeaks {
    /// The depth that every peak exceeds.
    pub threshold_mm: f64,
    /// The millimetres by which each of a year's peaks exceeds the threshold.
    pub by_year: Vec<Vec<f64>>,
    /// The share of each year's storms among which peaks were looked for.
    pub coverage: Vec<f64>,
}

impl YearlyPeaks {
    /// Puts peaks on the network's years, whose storm shares are `coverage`.
    fn new(peaks: &Peaks, coverage: Vec<f64>, years: &[i16]) -> Self {
        Self {
            threshold_mm: peaks.threshold_mm,
            by_year: years.iter().map(|&year| peaks.excesses_in(year)).collect(),
            coverage,
        }
    }
}

/// Gives the storm share of each of `years`, which is 0 for a year that does not count.
fn storm_shares_by_year(maxima: &MaximaSeries, years: &[i16]) -> Vec<f64> {
    let all = maxima.years.iter();
    let shares =
        all.filter_map(|maximum| Some((maximum.year, maximum.counted_part()?.storm_share)));
    by_year_or_zero(years, shares)
}

/// Puts each value at the index of its year among `years`, and None at the other years.
fn by_year(years: &[i16], values: impl Iterator<Item = (i16, f64)>) -> Vec<Option<f64>> {
    let mut placed = vec![None; years.len()];
    for (year, value) in values {
        if let Ok(index) = years.binary_search(&year) {
            placed[index] = Some(value);
        }
    }
    placed
}

/// Puts each value at the index of its year among `years`, and 0 at the other years.
fn by_year_or_zero(years: &[i16], values: impl Iterator<Item = (i16, f64)>) -> Vec<f64> {
    let placed = by_year(years, values).into_iter();
    placed.map(|value| value.unwrap_or(0.0)).collect()
}

/// Lists the members at a known distance from the one at `index`, nearest first. Those whose
/// maxima are of another part of the year are left out.
fn neighbours_of(members: &[Member<'_>], index: usize) -> Vec<Neighbour> {
    let own = members[index].station;
    let mut neighbours = Vec::new();
    for (site, other) in members.iter().enumerate() {
        if site != index
            && Season::are_alike(members[index].season(), other.season())
            && let Some(distance_km) = own.distance_km(other.station)
        {
            neighbours.push(Neighbour { site, distance_km });
        }
    }
    neighbours.sort_by(|a, b| a.distance_km.total_cmp(&b.distance_km));
    neighbours
}

/// Lists the indices of the years that at least one of a station's series lacks. They are sorted by
/// how far each lies from the nearest year that the station observed.
fn gaps_in(all_series: &[Series], years: &[i16]) -> Vec<usize> {
    let mut observed_years = Vec::new();
    let mut gaps = Vec::new();
    for (index, &year) in years.iter().enumerate() {
        if all_series
            .iter()
            .any(|series| series.observed[index].is_some())
        {
            observed_years.push(year);
        }
        if all_series.iter().any(|series| series.is_missing[index]) {
            gaps.push(index);
        }
    }
    gaps.sort_by_cached_key(|&gap_index| {
        observed_years
            .iter()
            .map(|year| year.abs_diff(years[gap_index]))
            .min()
    });
    gaps
}
