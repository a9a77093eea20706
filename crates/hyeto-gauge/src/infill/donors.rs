//! Finding a station's donors, and estimating its missing years from them.
//!
//! A donor is a neighbour whose maxima may be used to fill the station's missing years, or gaps. A
//! normal is a station's long-term mean, by which a donor's maxima are scaled. A series is the
//! annual maxima of one duration, and a [`Site`] is one station of the [`Network`].
//!
//! Years, stations and series are given by their indices in the network, and not by their names.

use super::method::InfillMethod;
use super::rules::{DonorRules, Normal};
use crate::averages::mean;
use crate::network::{Network, Series, Site};

/// The estimated maximum of one of a station's series.
#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    /// The index of the series in [`Site::series`].
    pub series: usize,
    /// The depth, without the fixed-interval factor.
    pub depth_mm: f64,
}

/// One year's estimates, for the series that lacked it.
pub struct FilledYear {
    /// The index of the year in [`Network::years`].
    pub year: usize,
    /// The indices of the donors in [`Network::sites`], nearest first.
    pub donors: Vec<usize>,
    /// The estimate of each series that lacked the year.
    estimates: Vec<Estimate>,
}

impl FilledYear {
    /// Lists the estimate of each series that lacked the year.
    pub fn estimates(&self) -> impl Iterator<Item = Estimate> {
        self.estimates.iter().copied()
    }
}

/// A donor's series of one of the station's durations.
#[derive(Clone, Copy)]
struct DonorSeries<'a> {
    /// The donor's maxima.
    maxima: &'a Series,
    /// The station's normal divided by the donor's.
    ratio_of_normals: f64,
}

/// A neighbour that passed the tests.
struct Donor<'a> {
    /// The donor's counterpart of each of the station's series. It is None where the donor lacks
    /// the duration, or where either station has no normal.
    series: Vec<Option<DonorSeries<'a>>>,
}

impl Donor<'_> {
    /// Gives the donor's maximum for one series and year, scaled to the station if the method does
    /// that. The answer is None if the donor did not observe it.
    fn scaled_maximum(
        &self,
        method: InfillMethod,
        series_index: usize,
        year_index: usize,
    ) -> Option<f64> {
        let matching = self.series[series_index]?;
        Some(matching.maxima.observed[year_index]? * method.multiplier(matching.ratio_of_normals))
    }
}

/// What is known of a neighbour's fitness to be a donor.
enum Verdict<'a> {
    /// It has not been needed yet.
    Untested,
    /// It shares too few years with the station, or is too unlike it.
    Failed,
    /// It is a donor.
    Passed(Donor<'a>),
}

/// One station's donors, judged on a list of years. A year may occur several times in the list, as
/// it does in a bootstrap sample.
///
/// A neighbour is tested only when it is first needed, because the nearest few are usually enough.
pub struct Donors<'a> {
    /// All the stations.
    network: &'a Network,
    /// The station whose years are to be filled.
    site: &'a Site,
    /// The years on which normals and tests rest.
    years: &'a [usize],
    /// The tests.
    rules: DonorRules,
    /// The station's normal for each of its series.
    normals: Vec<Option<f64>>,
    /// The verdicts on the neighbours reached so far, nearest first.
    verdicts: Vec<Verdict<'a>>,
}

impl<'a> Donors<'a> {
    /// Prepares to fill a station of the network, using only the given years.
    pub fn new(
        network: &'a Network,
        site: &'a Site,
        years: &'a [usize],
        rules: DonorRules,
    ) -> Self {
        let normals = site
            .series
            .iter()
            .map(|series| normal(site, series, rules.normal, years))
            .collect();
        Self {
            network,
            site,
            years,
            rules,
            normals,
            verdicts: Vec::new(),
        }
    }

    /// Estimates the station's missing years. It begins with those nearest in time to an observed
    /// year, and stops when a series has as many filled years as observed ones.
    ///
    /// A year that occurs several times in the list is filled that many times. The neighbours' test
    /// results are kept for later calls.
    pub fn fill(&mut self, method: InfillMethod) -> Vec<FilledYear> {
        let site = self.site;
        let mut fills_left = self.observed_counts();
        let mut filled_years = Vec::new();
        let mut wanted_series = Vec::new();
        for year in self.gaps_with_repeats() {
            wanted_series.clear();
            for (index, series) in site.series.iter().enumerate() {
                if fills_left[index] > 0 && series.is_missing[year] {
                    wanted_series.push(index);
                }
            }
            if wanted_series.is_empty() {
                continue;
            }
            let Some(mut filled) = self.estimate(method, year, &wanted_series) else {
                continue;
            };
            for estimate in &mut filled.estimates {
                estimate.depth_mm = bounded_by_observed(site, year, *estimate);
                fills_left[estimate.series] -= 1;
            }
            filled_years.push(filled);
        }
        filled_years
    }

    /// Counts the observed years of each of the station's series.
    fn observed_counts(&self) -> Vec<usize> {
        let count = |series: &Series| {
            let observed = self.years.iter().filter_map(|&year| series.observed[year]);
            observed.count()
        };
        self.site.series.iter().map(count).collect()
    }

    /// Lists each of the station's gaps as often as it occurs among the years.
    fn gaps_with_repeats(&self) -> impl Iterator<Item = usize> + use<'a> {
        let mut repeats = vec![0; self.network.years.len()];
        for &year in self.years {
            repeats[year] += 1;
        }
        let gaps = self.site.gaps.iter();
        gaps.flat_map(move |&year| std::iter::repeat_n(year, repeats[year]))
    }

    /// Estimates one year of the series whose indices are in `wanted`, or gives None if no donor
    /// observed all of them.
    ///
    /// All the estimates come from the same donors, and only from maxima that those donors
    /// observed. No estimate is less than what the station itself measured in that year, if it
    /// measured a part.
    pub(super) fn estimate(
        &mut self,
        method: InfillMethod,
        year: usize,
        wanted: &[usize],
    ) -> Option<FilledYear> {
        let site = self.site;
        // Each depth is a weighted sum, until it is divided by the total weight below.
        let mut estimates: Vec<Estimate> = wanted
            .iter()
            .map(|&series| Estimate {
                series,
                depth_mm: 0.0,
            })
            .collect();
        let mut donors = Vec::new();
        let mut total_weight = 0.0;
        for (rank, neighbour) in site.neighbours.iter().enumerate() {
            let Some(donor) = self.donor_at(rank, year) else {
                continue;
            };
            let value = |series| donor.scaled_maximum(method, series, year);
            if wanted.iter().any(|&series| value(series).is_none()) {
                continue;
            }
            let weight = method.weight(neighbour.distance_km);
            for estimate in &mut estimates {
                estimate.depth_mm += weight * value(estimate.series)?;
            }
            total_weight += weight;
            donors.push(neighbour.site);
            if donors.len() == method.most_donors() {
                break;
            }
        }
        for estimate in &mut estimates {
            let measured_mm = site.series[estimate.series].at_least[year];
            estimate.depth_mm = (estimate.depth_mm / total_weight).max(measured_mm);
        }
        (total_weight > 0.0).then_some(FilledYear {
            year,
            donors,
            estimates,
        })
    }

    /// Gives the neighbour of this `rank` in distance (0 is the nearest), if it is a donor. An
    /// untested neighbour is tested now and the verdict is kept, unless it observed nothing in the
    /// year.
    #[inline]
    fn donor_at(&mut self, rank: usize, year_index: usize) -> Option<&Donor<'a>> {
        if self.verdicts.len() <= rank {
            self.verdicts.resize_with(rank + 1, || Verdict::Untested);
        }
        if let Verdict::Untested = self.verdicts[rank] {
            let neighbour = &self.network.sites[self.site.neighbours[rank].site];
            let has_year = |series: &Series| series.observed[year_index].is_some();
            if neighbour.series.iter().any(has_year) {
                self.verdicts[rank] = self.test_neighbour(neighbour);
            }
        }
        match &self.verdicts[rank] {
            Verdict::Passed(donor) => Some(donor),
            Verdict::Untested | Verdict::Failed => None,
        }
    }

    /// Tests whether a neighbour shares enough years with the station, and is enough like it.
    fn test_neighbour(&self, neighbour: &'a Site) -> Verdict<'a> {
        let Some(common) = self.site.paired_with(neighbour, self.years) else {
            return Verdict::Failed;
        };
        // Where no correlation can be computed, it counts as -1, the lowest possible.
        if common.count() < self.rules.min_common_years
            || common.correlation().unwrap_or(-1.0) < self.rules.min_correlation
        {
            return Verdict::Failed;
        }
        let series = (0..self.site.series.len())
            .map(|series| self.matching_series(neighbour, series))
            .collect();
        Verdict::Passed(Donor { series })
    }

    /// Finds a donor's maxima of the same duration as a series of the station, and compares their
    /// normals.
    fn matching_series(&self, donor: &'a Site, series_index: usize) -> Option<DonorSeries<'a>> {
        let maxima = donor.series_of(self.site.series[series_index].duration)?;
        let own_normal = self.normals[series_index]?;
        let donor_normal = normal(donor, maxima, self.rules.normal, self.years)?;
        Some(DonorSeries {
            maxima,
            ratio_of_normals: own_normal / donor_normal,
        })
    }
}

/// Gives a station's normal over some years, or None if it measured no rain in them.
fn normal(site: &Site, series: &Series, kind: Normal, years: &[usize]) -> Option<f64> {
    let values = match kind {
        Normal::Maxima => &series.observed,
        Normal::Totals => &site.annual_totals,
    };
    mean(years.iter().filter_map(|&year| values[year])).filter(|&normal| normal > 0.0)
}

/// Limits an estimate by what the station observed at other durations in that year. It cannot be
/// above the maximum of a longer duration, or below that of a shorter one. If the two limits
/// conflict, the lower limit is applied last, and so decides.
fn bounded_by_observed(site: &Site, year_index: usize, estimate: Estimate) -> f64 {
    let (shorter, longer) = site.series.split_at(estimate.series);
    let mut depth_mm = estimate.depth_mm;
    for ceiling in longer
        .iter()
        .filter_map(|series| series.observed[year_index])
    {
        depth_mm = depth_mm.min(ceiling);
    }
    for floor in shorter
        .iter()
        .filter_map(|series| series.observed[year_index])
    {
        depth_mm = depth_mm.max(floor);
    }
    depth_mm
}
