//! What each decision of the quality checks does to a station's 100-year depth.
//!
//! The method in use is run twice on the station and the neighbours that it borrows from: as the
//! station is, and with the decision reversed. The ratio of the two results is applied to the
//! station's design depth. Only a few stations are refitted, without intervals, so it is cheap.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use hyeto_base::Notices;
use hyeto_extremes::Fit;
use hyeto_gauge::infill::InfillMethod;
use hyeto_gauge::network::{Member, Network};
use hyeto_gauge::quality::{Effect, Flag, Screened};
use hyeto_gauge::{Duration, Gauge, MaximaSeries, YearStatus};
use rayon::prelude::*;

use crate::depths::Depths;
use crate::draft::Draft;
use crate::methods::{Choices, RequiredInput, Task};
use crate::options::IdfOptions;
use crate::selection::{SelectedGauge, peaks_if_needed};
use crate::station::StationIdf;

/// The return period at which effects are measured.
const RETURN_PERIOD_YR: f64 = 100.0;
/// Missing years are filled from among this many of the nearest stations.
const DONORS_CONSIDERED: usize = 25;
/// A series with fewer years of rain than this is not fitted.
const FEWEST_WET_YEARS: usize = 4;

/// A finished fit of a network. Its three lists of stations are in the same order.
pub(crate) struct Fitted<'a> {
    /// The stations with their design tables.
    pub stations: &'a [StationIdf],
    /// Their maxima and plans.
    pub selected: &'a [SelectedGauge],
    /// Their neighbours.
    pub network: &'a Network,
    /// The method that filled gaps, if any did.
    pub infill: Option<InfillMethod>,
    /// The choices of the analysis.
    pub options: &'a IdfOptions,
    /// The seed of every random step.
    pub seed: u64,
}

impl Fitted<'_> {
    /// Gives its effects to each flag that is about particular values of an analysed station.
    pub fn measure_effects(&self, all_screened: &[Screened<'_>], flags: &mut [Flag]) {
        let mut flags_by_station: BTreeMap<String, Vec<&mut Flag>> = BTreeMap::new();
        for flag in flags {
            let own = flags_by_station.entry(flag.station.clone());
            own.or_default().push(flag);
        }
        let by_id: BTreeMap<&str, &Screened<'_>> = all_screened
            .iter()
            .map(|screened| (screened.gauge.station.id.as_str(), screened))
            .collect();
        let mut work = Vec::new();
        for (index, idf) in self.stations.iter().enumerate() {
            let own = flags_by_station.remove(&idf.station.id);
            work.extend(own.map(|flags| (index, flags)));
        }
        work.into_par_iter().for_each(|(index, flags)| {
            let screened = by_id[self.stations[index].station.id.as_str()];
            let as_it_is = OnceLock::new();
            for flag in flags {
                let other_way = screened.the_other_way(flag);
                let effects = other_way.and_then(|gauge| self.effects_of(index, &gauge, &as_it_is));
                flag.effects = effects.unwrap_or_default();
            }
        });
    }

    /// Compares a station as it is with another version of its gauge. `as_it_is` keeps the
    /// station's own refit from one flag to the next.
    fn effects_of(
        &self,
        index: usize,
        other: &Gauge,
        as_it_is: &OnceLock<Option<Depths>>,
    ) -> Option<Vec<Effect>> {
        let own = &self.selected[index];
        let maxima = self.maxima_of(other, &own.plan.measured)?;
        let uses_peaks = self.options.method.rules().input() == RequiredInput::Peaks;
        let mut pairs = own.fitted().zip(&maxima);
        if !uses_peaks && pairs.all(|(a, b)| depths_of(a).eq(depths_of(b))) {
            return self.effects_by_duration(index, |_| 1.0);
        }
        let before = as_it_is.get_or_init(|| self.refit(index, own.as_member()));
        let before = before.as_ref()?;
        let changed = Member {
            maxima: maxima.iter().collect(),
            peaks: &peaks_if_needed(other, &maxima, self.options),
            ..own.as_member()
        };
        let after = self.refit(index, changed)?;
        self.effects_by_duration(index, |row| after[row][0] / before[row][0])
    }

    /// Finds a gauge's maxima of these durations. None if one of them has too few to be fitted.
    fn maxima_of(&self, gauge: &Gauge, durations: &[Duration]) -> Option<Vec<MaximaSeries>> {
        let wanted = BTreeSet::from_iter(durations.iter().copied());
        let found = gauge.find_maxima(&wanted, self.options.year_start, &mut Notices::default());
        let mut maxima = found.series;
        maxima.retain(|series| wanted.contains(&series.duration));
        if !self.options.partial_years {
            maxima.iter_mut().for_each(MaximaSeries::drop_storm_shares);
        }
        let wet_years = |series: &MaximaSeries| series.observed_mm().filter(|&mm| mm > 0.0).count();
        let can_be_fitted = maxima
            .iter()
            .all(|series| wet_years(series) >= FEWEST_WET_YEARS);
        can_be_fitted.then_some(maxima)
    }

    /// Runs the method on one version of a station among its neighbours, and gives its 100-year
    /// depth at each measured duration.
    fn refit(&self, index: usize, own: Member<'_>) -> Option<Depths> {
        let rules = self.options.method.rules();
        let infill = self.infill.filter(|_| rules.uses_filled_years());
        let donors = infill.map_or(0, |_| DONORS_CONSIDERED);
        let mut members = vec![own];
        let neighbours = self.network.sites[index].neighbours.iter();
        let nearest = neighbours.map(|near| near.site).take(donors);
        let mut lenders = BTreeSet::from_iter(nearest);
        lenders.extend(rules.lenders(self.network, index));
        members.extend(
            lenders
                .iter()
                .map(|&other| self.selected[other].as_member()),
        );
        let network = Network::new(&members, self.options.interval_factor);
        let task = Task {
            network: &network,
            years: &network.all_years(),
            infill,
            choices: Choices {
                return_periods: &[RETURN_PERIOD_YR],
                replicates: 0,
                ..self.options.method_choices(self.seed)
            },
            draws: &OnceLock::new(),
        };
        let fits: Vec<Fit> = self.stations[index]
            .fitted()
            .map(|series| series.fit)
            .collect();
        let draft = Draft::without_bounds(rules.refit_first(task, &fits)?);
        let durations = &self.selected[index].plan.measured;
        Some(draft.put_in_order(durations, rules.crossings()).depths)
    }

    /// Lists the effect at each measured duration. `ratio_at` takes the index of a
    /// measured duration, and gives its depth the other way over its depth as it is.
    fn effects_by_duration(
        &self,
        index: usize,
        ratio_at: impl Fn(usize) -> f64,
    ) -> Option<Vec<Effect>> {
        let idf = &self.stations[index];
        let mut effects = Vec::new();
        for series in idf.fitted() {
            let duration = series.maxima.duration;
            let mut in_table = idf.row(duration).into_iter().flat_map(|row| &row.depths);
            let depth_mm = match in_table.find(|cell| cell.return_period_yr == RETURN_PERIOD_YR) {
                Some(cell) => cell.depth_mm,
                None => {
                    let mut levels = series.fit.return_levels(&[RETURN_PERIOD_YR]).into_iter();
                    series.interval_factor * levels.next()?
                }
            };
            effects.push(Effect {
                duration,
                depth_mm,
                other_way_mm: depth_mm * ratio_at(series.index),
            });
        }
        effects.retain(|effect| effect.change_pct().is_finite());
        Some(effects)
    }
}

/// Lists what a fit can use of each year: its depth, and whether it was observed in full.
fn depths_of(series: &MaximaSeries) -> impl Iterator<Item = (Option<f64>, &YearStatus)> {
    series
        .years
        .iter()
        .map(|maximum| (maximum.depth_mm, &maximum.status))
}
