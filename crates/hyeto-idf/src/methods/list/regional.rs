//! The index-flood method: a station's mean times its region's growth curve.
//!
//! At each duration, the depth in mm that station i does not exceed with probability F in a year
//! with rain is
//!
//! ```text
//! depth = mean(i) q(F)
//! ```
//!
//! The growth curve q is a distribution with mean 1. Its L-CV and L-skewness are the means of those
//! of the region's stations, weighted by their years.
//!
//! Three statistics test the region. Z measures how badly a family of distributions fits, and of
//! five families the one with the smallest abs(Z) is used. H measures how much the stations differ,
//! and the method holds only if it is small. D, the discordancy, measures how unlike the others one
//! station is. Discordant stations are reported and kept. [`hyeto_extremes::regional`] has the
//! equations of D, H and Z, and the simulation behind the intervals.
//!
//! Reference: Hosking and Wallis (1997), Regional Frequency Analysis.

use std::collections::BTreeMap;

use hyeto_base::{Cancelled, NoticeKind, Notices, Progress, listed, message, setting};
use hyeto_extremes::regional::{
    Accuracy, HETEROGENEOUS_H, REJECTED_Z, Ratios, Region, discordancy, discordancy_limit,
};
use hyeto_extremes::{Distribution, Estimator, Fit, FitStatus, Interval, LMoments, Sample};
use hyeto_gauge::network::{Network, Series};
use hyeto_gauge::{Duration, Season};

use super::pooled;
use crate::depths::Depths;
use crate::methods::curves::{Curves, Estimates, Unfitted, return_levels};
use crate::methods::interface::{DesignMethod, OnGrid};
use crate::methods::region_tests::{RegionMember, RegionTests};
use crate::methods::task::Task;

/// The name of the region of the stations that are given none.
const UNNAMED_REGION: &str = "all";
/// Among this many stations, one has so little weight that more would hardly change its refit.
const MOST_LENDERS: usize = 100;
/// The L-kurtosis needs this many years with rain.
const FEWEST_WET_YEARS: usize = 4;
/// Errors are simulated at this probability or above, since a depth near zero has no useful ratio.
const LEAST_PROBABILITY: f64 = 0.05;

/// Hosking and Wallis's index-flood method.
pub(super) struct Regional;

impl DesignMethod for Regional {
    fn name(&self) -> String {
        "regional".to_owned()
    }

    fn describe(&self) -> String {
        "The index-flood method of Hosking and Wallis: a station's mean times its region's growth \
         curve, whose family has the smallest Z among five."
            .to_owned()
    }

    fn estimate(&self, task: Task<'_>, progress: &dyn Progress) -> Result<Estimates, Cancelled> {
        let regions = stations_by_region(task.network);
        let durations = task.network.durations();
        progress.begin("Regions", (regions.len() * durations.len()) as u64)?;

        let mut estimates = Estimates::default();
        let mut fitted = FittedStations::new();
        for (name, stations) in &regions {
            for &duration in &durations {
                if let Some(tests) = fit_region(task, name, stations, duration, &mut fitted) {
                    report_tests(&tests, &mut estimates.notices);
                    estimates.regions.push(tests);
                }
                progress.advance(1)?;
            }
        }
        for station in 0..task.network.sites.len() {
            estimates
                .stations
                .push(station_curves(task, station, &fitted));
        }
        Ok(estimates)
    }

    fn lenders(&self, network: &Network, station: usize) -> Vec<usize> {
        let region = &network.sites[station].region;
        let others = (0..network.sites.len()).filter(|&other| other != station);
        let of_region = others.filter(|&other| network.sites[other].region == *region);
        of_region.take(MOST_LENDERS).collect()
    }

    /// Keeps each growth curve's family, because choosing it again needs a long simulation.
    fn refit_first(&self, task: Task<'_>, fits: &[Fit]) -> Option<Depths> {
        let sites = &task.network.sites;
        let mut refits = Vec::new();
        for (series, fit) in sites[0].series.iter().zip(fits) {
            let in_region =
                (0..sites.len()).filter(|&other| sites[other].region == sites[0].region);
            let members = in_region.filter_map(|other| Member::new(task, other, series.duration));
            let ratios: Vec<Ratios> = members.map(|one| Ratios::of(&one.sample)).collect();
            let own = Member::new(task, 0, series.duration)?;
            let growth_curve = Ratios::mean(&ratios).growth_curve(fit.distribution.family());
            refits.push(own.fit(growth_curve.ok()?)?);
        }
        Some(return_levels(
            &sites[0],
            &refits,
            task.choices.return_periods,
        ))
    }

    fn describe_intervals(&self, replicates: usize) -> String {
        format!(
            "95%, from {replicates} simulated regions with the real one's record lengths, \
             correlation and heterogeneity."
        )
    }

    fn on_grid(&self) -> OnGrid {
        OnGrid::Unsuited
    }
}

/// The fits, by a station's index in the network and a duration.
type FittedStations = BTreeMap<(usize, Duration), StationFit>;

/// What is found for one station at one duration.
struct StationFit {
    /// The distribution of the maxima as measured.
    fit: Fit,
    /// The interval for each return period, with the fixed-interval factor.
    bounds: Vec<Interval>,
}

/// A station that takes part in a region at one duration.
struct Member<'a> {
    /// Its index in the network.
    station: usize,
    /// Its maxima of the duration.
    series: &'a Series,
    /// The maxima that it observed in the task's years.
    sample: Sample,
}

impl<'a> Member<'a> {
    /// Takes a station's maxima of one duration. None if it has too few years with rain.
    fn new(task: Task<'a>, station: usize, duration: Duration) -> Option<Self> {
        let series = task.network.sites[station].series_of(duration)?;
        let observed: Vec<f64> = task.observed(series).flatten().collect();
        let sample = Sample::new(observed).ok()?;
        if sample.sorted().len() < FEWEST_WET_YEARS {
            return None;
        }
        Some(Self {
            station,
            series,
            sample,
        })
    }

    /// Lists the maximum of each of the task's years, with None for a dry or a missing year.
    fn wet_years(&self, task: Task<'_>) -> Vec<Option<f64>> {
        task.observed(self.series)
            .map(|maximum| maximum.filter(|&depth| depth > 0.0))
            .collect()
    }

    /// Gives each return period's probability of not being exceeded in a year with rain.
    fn probabilities(&self, return_periods: &[f64]) -> Vec<f64> {
        let wet_share = 1.0 - self.sample.zero_share();
        let probability =
            |period_yr: &f64| (1.0 - 1.0 / (period_yr * wet_share)).max(LEAST_PROBABILITY);
        return_periods.iter().map(probability).collect()
    }

    /// Scales the region's growth curve to the station's mean.
    fn fit(&self, growth_curve: Distribution) -> Option<Fit> {
        let with_unit_mean = Fit {
            distribution: growth_curve,
            zero_share: self.sample.zero_share(),
            estimator: Estimator::LMoments,
            status: FitStatus::Converged,
        };
        with_unit_mean.scaled(LMoments::of(&self.sample).mean).ok()
    }
}

/// Groups the indices of the stations by the name of their region. Stations that are read in
/// another part of the year than most form regions of their own.
fn stations_by_region(network: &Network) -> BTreeMap<String, Vec<usize>> {
    let seasons: Vec<_> = network.sites.iter().map(|site| site.season).collect();
    let main_season = Season::of_network(&seasons);
    let mut regions: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (station, site) in network.sites.iter().enumerate() {
        let region = site.region.as_deref().unwrap_or(UNNAMED_REGION);
        let name = match site.season {
            Some(season) if !Season::are_alike(site.season, main_season) => {
                format!("{region} ({season})")
            }
            None if main_season.is_some() => format!("{region} (all year)"),
            _ => region.to_owned(),
        };
        regions.entry(name).or_default().push(station);
    }
    regions
}

/// Tests one region at one duration, and adds its stations to `fitted`. None if no station has a
/// sample, or no growth curve fits.
fn fit_region(
    task: Task<'_>,
    name: &str,
    stations: &[usize],
    duration: Duration,
    fitted: &mut FittedStations,
) -> Option<RegionTests> {
    let members: Vec<Member<'_>> = stations
        .iter()
        .filter_map(|&station| Member::new(task, station, duration))
        .collect();
    if members.is_empty() {
        return None;
    }
    let ratios: Vec<Ratios> = members.iter().map(|one| Ratios::of(&one.sample)).collect();
    let tests = Region::new(&ratios, task.choices.seed);
    let growth_curve = tests.mean.growth_curve(tests.family()).ok()?;

    for (member, factors) in members.iter().zip(error_factors(task, &members, &tests)) {
        let fit = member.fit(growth_curve)?;
        let levels = fit.return_levels(task.choices.return_periods);
        let mut bounds = Vec::new();
        for (level, factor) in levels.into_iter().zip(factors) {
            let depth = member.series.factor * level.max(0.0);
            bounds.push(Interval {
                lower: depth * factor.lower,
                upper: depth * factor.upper,
            });
        }
        fitted.insert((member.station, duration), StationFit { fit, bounds });
    }
    Some(RegionTests {
        name: name.to_owned(),
        duration,
        members: measure_discordancy(task.network, &members, &ratios),
        tests,
        growth_curve,
    })
}

/// Simulates regions like the real one. Gives, for each member and return period, the two factors
/// that turn a depth into its lower and its upper bound.
fn error_factors(task: Task<'_>, members: &[Member<'_>], tests: &Region) -> Vec<Vec<Interval>> {
    let mut sites = Vec::new();
    let mut probabilities = Vec::new();
    for member in members {
        sites.push(member.wet_years(task));
        probabilities.push(member.probabilities(task.choices.return_periods));
    }
    let accuracy = Accuracy {
        sites: &sites,
        probabilities: &probabilities,
        replicates: task.choices.replicates,
        seed: task.choices.seed,
    };
    accuracy.factors(tests)
}

/// Measures how far each member's L-moment ratios lie from those of the others.
fn measure_discordancy(
    network: &Network,
    members: &[Member<'_>],
    ratios: &[Ratios],
) -> Vec<RegionMember> {
    let distances = discordancy(ratios);
    let is_too_far = |distance: f64| distance > discordancy_limit(members.len());
    let mut judged = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let discordancy = distances.as_ref().map(|distances| distances[index]);
        judged.push(RegionMember {
            station: network.sites[member.station].id.clone(),
            ratios: ratios[index],
            discordancy,
            is_discordant: discordancy.is_some_and(is_too_far),
        });
    }
    judged
}

/// Gathers what was found for one station at each of its measured durations.
fn station_curves(
    task: Task<'_>,
    station: usize,
    fitted: &FittedStations,
) -> Result<Curves, Unfitted> {
    let site = &task.network.sites[station];
    let mut fits = Vec::new();
    let mut bounds = Vec::new();
    for series in &site.series {
        let Some(found) = fitted.get(&(station, series.duration)) else {
            let cause = "it has too few years with rain for its region's growth curve";
            return Err(Unfitted::because(cause));
        };
        fits.push(found.fit);
        bounds.extend_from_slice(&found.bounds);
    }
    let mut curves = Curves::from_fits(site, fits, task.choices.return_periods);
    curves.table.set_bounds(&bounds);
    Ok(curves)
}

/// Tells the user of the tests that a region fails.
fn report_tests(region: &RegionTests, notices: &mut Notices) {
    let subject = format!("{} at {}", region.name, region.duration);
    if let Some(h) = region.tests.heterogeneity_h
        && h.in_cv >= HETEROGENEOUS_H
    {
        let remedy = message!(
            "Split them with a region column in the station table, or use {method}",
            method = setting("method").to(pooled::NAME),
        );
        notices
            .warn(NoticeKind::Uncertain, "Some regions are not homogeneous")
            .with_remedy(remedy)
            .about_with(&subject, message!("H = {h:.1}", h = h.in_cv));
    }
    if region
        .tests
        .goodness_z
        .iter()
        .all(|fit| fit.z.abs() >= REJECTED_Z)
    {
        let message = "No family fits some regions, and the nearest was used";
        notices.warn(NoticeKind::Uncertain, message).about(&subject);
    }
    if region.tests.kappa.is_logistic() {
        let message = "Some regions lie above the generalised logistic line, so their tests \
                       simulate that distribution in place of a kappa";
        notices.note(NoticeKind::Assumed, message).about(&subject);
    }
    let discordant = region.members.iter().filter(|member| member.is_discordant);
    let stations = listed(discordant.map(|member| &member.station));
    if !stations.is_empty() {
        let message = "Some stations are discordant with their region, and were kept in it";
        notices
            .note(NoticeKind::Doubtful, message)
            .about_with(&subject, message!("{stations}", stations));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;

    use hyeto_gauge::simulate::SimulatedNetwork;

    use super::*;
    use crate::input::IdfInput;
    use crate::options::IdfOptions;
    use crate::selection::{build_network, select_all};

    #[test]
    fn a_station_has_no_intervals_unless_each_of_its_durations_has_bounds() {
        let input = IdfInput {
            gauges: SimulatedNetwork::new(1).gauges,
            ..IdfInput::default()
        };
        let options = IdfOptions {
            bootstrap: 20,
            ..IdfOptions::default()
        }
        .checked()
        .unwrap();
        let mut notices = Notices::default();
        let selected = select_all(&input, &options, &mut notices).unwrap().selected;
        let network = build_network(&selected, options.interval_factor);
        let task = Task {
            network: &network,
            years: &network.all_years(),
            infill: None,
            choices: options.method_choices(1),
            draws: &OnceLock::new(),
        };
        let durations = network.durations();
        assert!(durations.len() > 1);
        let mut fitted = FittedStations::new();
        for &duration in &durations {
            fit_region(task, UNNAMED_REGION, &[0, 1, 2], duration, &mut fitted).unwrap();
        }
        let table_of = |station, fitted: &FittedStations| {
            station_curves(task, station, fitted).ok().unwrap().table
        };
        let whole = table_of(0, &fitted);
        assert!(whole.bounds.is_some());

        fitted.get_mut(&(0, durations[1])).unwrap().bounds.clear();
        let partial = table_of(0, &fitted);
        assert!(partial.bounds.is_none());
        assert_eq!(partial.depths, whole.depths);
        assert!(table_of(1, &fitted).bounds.is_some());
    }
}
