//! From the gauges to the stations that will be analysed, each with its maxima and its plan.
//!
//! The *plan* says which durations are fitted at a station, and how each row of its table follows
//! from them. A *record* is a gauge's series of readings, as opposed to a table of annual maxima.
//! The `report_` functions add warnings and notes to `notices`.

use std::collections::BTreeSet;

use hyeto_base::{Error, Message, NoticeKind, Notices, listed, message, setting};
use hyeto_gauge::network::{Member, Network};
use hyeto_gauge::peaks::Peaks;
use hyeto_gauge::quality::{Flag, Screened, screen};
use hyeto_gauge::{
    Climate, Duration, Gauge, GaugeMaxima, IntervalFactor, MaximaSeries, Measurements, Station,
};

use super::request::{refuse_impossible, wanted_durations};
use super::shortfall::why_unfit;
use crate::input::IdfInput;
use crate::methods::RequiredInput;
use crate::options::IdfOptions;
use crate::outcomes::{Outcome, in_parallel, keep_usable};
use crate::plan::Plan;
use crate::station::UnusableStation;
use crate::subdaily::{DurationRange, Scaling, Subdaily};

/// The gauges, divided into those that will be analysed and those that cannot be.
pub(crate) struct Selection<'a> {
    /// The gauges that will be analysed, in the order of the input.
    pub selected: Vec<SelectedGauge>,
    /// The gauges that cannot be.
    pub unusable: Vec<UnusableStation>,
    /// What the checks of the records found.
    pub flags: Vec<Flag>,
    /// Every gauge of the input after those checks.
    pub screened: Vec<Screened<'a>>,
}

/// A gauge that will be analysed.
pub(crate) struct SelectedGauge {
    /// The station's name and place.
    pub station: Station,
    /// The maxima of the durations that are fitted or were asked for.
    pub maxima: Vec<MaximaSeries>,
    /// The totals of months and years, for a gauge with a record.
    pub climate: Option<Climate>,
    /// The durations to fit, and the rows that follow from them.
    pub plan: Plan,
    /// The peaks of each duration, if the method needs them.
    peaks: Vec<Peaks>,
}

impl SelectedGauge {
    /// Gives what a network needs of the station.
    pub fn as_member(&self) -> Member<'_> {
        Member {
            station: &self.station,
            maxima: self.fitted().collect(),
            climate: self.climate.as_ref(),
            peaks: &self.peaks,
        }
    }

    /// Lists the maxima of the durations that are fitted.
    pub fn fitted(&self) -> impl Iterator<Item = &MaximaSeries> {
        self.maxima
            .iter()
            .filter(|series| self.plan.measured.contains(&series.duration))
    }
}

/// Puts the fitted maxima of the selected stations on one axis of years, and finds each station's
/// neighbours.
pub(crate) fn build_network(selected: &[SelectedGauge], factor: IntervalFactor) -> Network {
    let members: Vec<Member<'_>> = selected.iter().map(SelectedGauge::as_member).collect();
    Network::new(&members, factor)
}

/// Checks the gauges, extracts their maxima and plans their tables.
pub(crate) fn select_all<'a>(
    input: &'a IdfInput,
    options: &IdfOptions,
    notices: &mut Notices,
) -> Result<Selection<'a>, Error> {
    refuse_impossible(&input.gauges, options)?;
    let wanted = wanted_durations(&input.gauges, options);
    let screened = screen(&input.gauges, &options.quality, options.year_start)?;
    let extracted = in_parallel(screened.len(), notices, |index, notices| {
        ExtractedGauge::new(&screened[index], &wanted, options, notices)
    });

    let duration_ranges: BTreeSet<DurationRange> = extracted
        .iter()
        .filter_map(ExtractedGauge::duration_range)
        .collect();
    let duration_ranges: Vec<DurationRange> = duration_ranges.into_iter().collect();
    let scaling = match &options.subdaily {
        None => None,
        Some(Subdaily::Learn) => Some(Scaling::Learned(&duration_ranges)),
        Some(rule) => rule.scaling(input.ratios.as_ref()),
    };
    let outcomes = in_parallel(extracted.len(), notices, |index, notices| {
        extracted[index].select(&wanted, scaling, options, notices)
    });

    let mut unusable = Vec::new();
    let selected = keep_usable(outcomes, &mut unusable);
    let flags = screened.iter().flat_map(|gauge| &gauge.flags);
    Ok(Selection {
        selected,
        unusable,
        flags: flags.cloned().collect(),
        screened,
    })
}

/// Finds the peaks of each series in a gauge's record, if the method needs them.
pub(crate) fn peaks_if_needed(
    gauge: &Gauge,
    maxima: &[MaximaSeries],
    options: &IdfOptions,
) -> Vec<Peaks> {
    let mut peaks = Vec::new();
    if options.method.rules().input() == RequiredInput::Peaks
        && let Measurements::Record(record) = &gauge.measurements
    {
        for series in maxima {
            peaks.push(Peaks::new(record, series, options.year_start));
        }
    }
    peaks
}

/// A duration that a gauge measures, but that cannot be fitted there.
struct UnfitDuration {
    /// The duration.
    duration: Duration,
    /// Why it cannot be fitted.
    cause: Message,
}

/// A gauge's maxima, and which of them can be fitted.
struct ExtractedGauge<'a> {
    /// The gauge, without the values that were set aside.
    gauge: &'a Gauge,
    /// The maxima of every duration that may be of use.
    maxima: Vec<MaximaSeries>,
    /// The totals of months and years, for a gauge with a record.
    climate: Option<Climate>,
    /// The durations that can be fitted.
    usable: BTreeSet<Duration>,
    /// The durations that cannot.
    unfit: Vec<UnfitDuration>,
}

impl<'a> ExtractedGauge<'a> {
    /// Extracts a gauge's annual maxima, and judges each duration.
    fn new(
        screened: &'a Screened<'_>,
        wanted: &BTreeSet<Duration>,
        options: &IdfOptions,
        notices: &mut Notices,
    ) -> Self {
        let gauge = &screened.gauge;
        let GaugeMaxima {
            series: mut maxima,
            climate,
        } = gauge.find_maxima(wanted, options.year_start, notices);
        if !options.partial_years {
            maxima.iter_mut().for_each(MaximaSeries::drop_storm_shares);
        }
        let mut usable = BTreeSet::new();
        let mut unfit = Vec::new();
        for series in &maxima {
            let duration = series.duration;
            let cause = match &screened.fault {
                Some(fault) => Some(fault.explained(&gauge.station)),
                None => why_unfit(series, options.years_needed()),
            };
            if let Some(cause) = cause {
                unfit.push(UnfitDuration { duration, cause });
            } else {
                usable.insert(duration);
            }
        }
        Self {
            gauge,
            maxima,
            climate,
            usable,
            unfit,
        }
    }

    /// Gives the range of the durations that can be fitted, if any can.
    fn duration_range(&self) -> Option<DurationRange> {
        Some(DurationRange {
            shortest: *self.usable.first()?,
            longest: *self.usable.last()?,
        })
    }

    /// Plans the gauge's table, and warns of the wanted durations that it will lack. A gauge that
    /// can give none of them is unusable.
    fn select(
        &self,
        wanted: &BTreeSet<Duration>,
        scaling: Option<Scaling<'_>>,
        options: &IdfOptions,
        notices: &mut Notices,
    ) -> Outcome<SelectedGauge> {
        let station = self.gauge.station.clone();
        let plan = Plan::new(&self.usable, wanted, scaling);
        let mut maxima = self.maxima.clone();
        maxima.retain(|series| {
            wanted.contains(&series.duration) || plan.measured.contains(&series.duration)
        });
        if plan.rows.is_empty() {
            return Err(Box::new(UnusableStation {
                station,
                cause: self.why_no_rows(wanted),
                maxima,
            }));
        }

        self.report_unfit(wanted, notices);
        self.report_out_of_reach(wanted, &plan, notices);
        if options.durations.is_none() {
            self.report_unused(&plan, notices);
        }
        Ok(SelectedGauge {
            station,
            peaks: peaks_if_needed(self.gauge, &maxima, options),
            maxima,
            climate: self.climate.clone(),
            plan,
        })
    }

    /// Says why the gauge can give none of the wanted durations.
    fn why_no_rows(&self, wanted: &BTreeSet<Duration>) -> Message {
        for unfit in &self.unfit {
            if self.usable.is_empty() || wanted.contains(&unfit.duration) {
                return unfit.cause.clone();
            }
        }
        message!(
            "it measures {durations}, and none of the durations asked for",
            durations = listed(&self.usable),
        )
    }

    /// Warns of wanted durations that cannot be fitted, and gives the cause of the first.
    fn report_unfit(&self, wanted: &BTreeSet<Duration>, notices: &mut Notices) {
        let is_wanted = |unfit: &&UnfitDuration| wanted.contains(&unfit.duration);
        let missed: Vec<&UnfitDuration> = self.unfit.iter().filter(is_wanted).collect();
        let Some(first) = missed.first() else {
            return;
        };
        let detail = message!(
            "{durations}: {cause}",
            durations = listed(missed.iter().map(|unfit| unfit.duration)),
            cause = first.cause,
        );
        let message = "Some durations have too few usable years at a station, and were not fitted \
                       there";
        notices
            .warn(NoticeKind::Skipped, message)
            .about_with(&self.gauge.station.id, detail);
    }

    /// Warns of wanted durations that get no row because they lie beyond the measured ones.
    fn report_out_of_reach(&self, wanted: &BTreeSet<Duration>, plan: &Plan, notices: &mut Notices) {
        let mut lacking = Vec::new();
        for &duration in wanted {
            let has_row = plan.rows.iter().any(|row| row.duration == duration);
            let is_unfit = self.unfit.iter().any(|unfit| unfit.duration == duration);
            if !has_row && !is_unfit {
                lacking.push(duration);
            }
        }
        if lacking.is_empty() {
            return;
        }
        let detail = message!("{durations}", durations = listed(lacking));
        let message = "Some stations lack durations that are shorter or longer than those they \
                       measure";
        notices
            .warn(NoticeKind::Skipped, message)
            .about_with(&self.gauge.station.id, detail);
    }

    /// Notes the durations of a table of maxima that could be fitted, but that no row needs.
    fn report_unused(&self, plan: &Plan, notices: &mut Notices) {
        if !matches!(self.gauge.measurements, Measurements::Maxima(_)) {
            return;
        }
        let is_unused = |duration: &&Duration| !plan.measured.contains(duration);
        let unused = listed(self.usable.iter().filter(is_unused));
        if unused.is_empty() {
            return;
        }
        let message = message!("The maxima for {unused} were not used", unused);
        let durations = setting("durations");
        notices
            .note(NoticeKind::LeftOut, message)
            .with_remedy(message!(
                "Name them in {durations} to include them",
                durations
            ));
    }
}
