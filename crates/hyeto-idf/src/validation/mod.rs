//! How well each method's design depths hold on years that it has not seen.
//!
//! The years are split at random into halves, the same for all stations, so that a storm that
//! several of them share is either seen or unseen. Each half is fitted and scored on the other (see
//! `scores.rs`). Random halves have the same climate, so this does not show the effect of a trend.
//! One such division is called a *split*. The limits on years and splits are hyeto's own choices.

mod scores;

use std::cmp::Reverse;
use std::sync::OnceLock;

use hyeto_base::{
    Cancelled, Error, NoticeKind, Notices, Progress, counted, listed, message, random,
};
use hyeto_gauge::network::Network;
use hyeto_gauge::{Duration, Gauge, Measurements};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::input::IdfInput;
use crate::methods::{Choices, Method, RequiredInput, Task};
use crate::options::IdfOptions;
use crate::selection::{SelectedGauge, build_network, select_all};
use scores::ScoreTotals;

/// A record should have this many years, so that each half is as long as a usable real record.
const WANTED_YEARS: usize = 36;
/// A record this long will do in a network that has few of the wanted length.
const ACCEPTED_YEARS: usize = 20;
/// With this many records of the wanted length, shorter ones are not needed.
const ENOUGH_STATIONS: usize = 3;
/// More splits than this take long, and tell nothing new.
const MOST_SPLITS: usize = 10_000;

hyeto_base::settings! {
    /// The size of a validation.
    #[derive(Copy)]
    pub struct ValidationOptions {
        /// How often the years are split at random.
        splits: usize = 100;
        /// Use only so many of the longest records.
        max_stations: usize = 80;
    }
}

/// One method's skill at one return period.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skill {
    /// The method.
    pub method: Method,
    /// The return period.
    pub return_period_yr: f64,
    /// The percentage of the unseen years in which the depth was exceeded. It should be 100 over
    /// the return period.
    pub exceedance_pct: f64,
    /// The mean pinball loss, as a share of each station's mean maximum. Lower is better. For a
    /// return period of T years, that loss weighs a maximum's distance from the design depth by 1 -
    /// 1/T if it is above, and by 1/T if it is below.
    pub quantile_score: f64,
    /// That score divided by best-fit's.
    pub score_against_best_fit: f64,
}

/// The result of [`validate`].
#[derive(Debug, Clone, PartialEq)]
pub struct Validation {
    /// The skills, by method and then by return period.
    pub skills: Vec<Skill>,
    /// The warnings and notes, which say what was scored.
    pub notices: Notices,
}

/// Splits the years at random into halves, and scores each method's design depths from one half on
/// the other.
///
/// Without durations in `options`, it takes the one nearest to 24 hours. No gap is filled.
pub fn validate(
    input: &IdfInput,
    options: &IdfOptions,
    limits: ValidationOptions,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Validation, Error> {
    if !(1..=MOST_SPLITS).contains(&limits.splits) || limits.max_stations == 0 {
        let cause = message!(
            "give 1 to {most} splits, and at least one station",
            most = MOST_SPLITS
        );
        return Err(Error::settings(cause));
    }
    let methods = methods_for(&input.gauges);
    let shared_options = options_for_all(&methods, &input.gauges, options).checked()?;

    let mut notices = Notices::default();
    let selection = select_all(input, &shared_options, &mut notices)?;
    shared_options
        .quality
        .report(&selection.flags, &mut notices);
    let selected = selection.selected;
    let least_years = options
        .min_years
        .unwrap_or_else(|| years_to_require(&selected));
    let longest = longest_records(selected, least_years, limits.max_stations)?;
    let network = build_network(&longest, shared_options.interval_factor);

    let choices = shared_options.method_choices(seed);
    let totals = score_splits(&network, &methods, choices, limits.splits, progress)?;
    if totals.maxima_count == 0 {
        let error = Error::insufficient("half a record could not be fitted at any station");
        return Err(error.with_remedy("Give longer records"));
    }
    let summary = message!(
        "Scored {stations} with {least_years} years or more, at {durations}: {values} values in \
         each of {splits}. Fits rest on half a record, so they are less sure than the design \
         tables, and a return period near or above the number of values says little",
        stations = counted(longest.len(), "station"),
        least_years,
        durations = listed(network.durations()),
        values = totals.maxima_count / limits.splits,
        splits = counted(limits.splits, "split"),
    );
    notices.note(NoticeKind::Guidance, summary);
    Ok(Validation {
        skills: skills(&totals, &methods, &shared_options.return_periods),
        notices,
    })
}

/// Lists the methods to score, leaving out those that need what some gauge lacks.
fn methods_for(gauges: &[Gauge]) -> Vec<Method> {
    let has_record = |gauge: &Gauge| matches!(gauge.measurements, Measurements::Record(_));
    let available = if gauges.iter().all(has_record) {
        RequiredInput::Peaks
    } else {
        RequiredInput::AnnualMaxima
    };
    Method::validated()
        .filter(|method| method.rules().input() <= available)
        .collect()
}

/// Makes the options under which the gauges are selected for all the methods at once. They name the
/// method that needs the most of the input, and ask for no intervals and no scaling.
fn options_for_all(methods: &[Method], gauges: &[Gauge], options: &IdfOptions) -> IdfOptions {
    let mut shared_options = options.clone();
    let most_demanding = methods.iter().max_by_key(|method| method.rules().input());
    shared_options.method = most_demanding.copied().unwrap_or_default();
    shared_options.bootstrap = 0;
    shared_options.subdaily = None;
    if shared_options.durations.is_none() {
        let measured = gauges.iter().flat_map(Gauge::natural_durations);
        let nearest = Duration::nearest_to_a_day(measured);
        // The list has that one duration, or is empty if there is no gauge.
        shared_options.durations = Some(nearest.into_iter().collect());
    }
    shared_options
}

/// Counts a station's observed years, at the fitted duration that has the fewest.
fn observed_years(station: &SelectedGauge) -> usize {
    let counts = station.fitted().map(|series| series.counted_maxima().len());
    counts.min().unwrap_or(0)
}

/// Chooses how many years a record must have. The lower limit is used only if few records reach the
/// higher one, and only if it lets more records in.
fn years_to_require(selected: &[SelectedGauge]) -> usize {
    let stations_with = |years: usize| {
        let has_enough = |station: &&SelectedGauge| observed_years(station) >= years;
        selected.iter().filter(has_enough).count()
    };
    let long_records = stations_with(WANTED_YEARS);
    if long_records < ENOUGH_STATIONS && long_records < stations_with(ACCEPTED_YEARS) {
        ACCEPTED_YEARS
    } else {
        WANTED_YEARS
    }
}

/// Keeps the longest of the records that have `least_years`. It is an error if none has.
fn longest_records(
    mut selected: Vec<SelectedGauge>,
    least_years: usize,
    most_stations: usize,
) -> Result<Vec<SelectedGauge>, Error> {
    selected.retain(|station| observed_years(station) >= least_years);
    if selected.is_empty() {
        let cause = message!(
            "no station has the {least_years} observed years that splitting a record in halves \
             needs",
            least_years,
        );
        return Err(Error::insufficient(cause).with_remedy("Give longer records"));
    }
    selected.sort_by_key(|station| Reverse(observed_years(station)));
    selected.truncate(most_stations);
    Ok(selected)
}

/// Scores the methods on this many splits in parallel. The scores are added in the order of the
/// splits, so that the result does not depend on the number of threads.
fn score_splits(
    network: &Network,
    methods: &[Method],
    choices: Choices<'_>,
    splits: usize,
    progress: &dyn Progress,
) -> Result<ScoreTotals, Cancelled> {
    progress.begin("Splits", splits as u64)?;
    let score = |split: usize| {
        let halves = score_split(network, methods, choices, split)?;
        progress.advance(1)?;
        Ok(halves)
    };
    let by_split: Result<Vec<[ScoreTotals; 2]>, Cancelled> =
        (0..splits).into_par_iter().map(score).collect();
    let mut total = ScoreTotals::empty(methods.len(), choices.return_periods.len());
    for half in by_split?.iter().flatten() {
        total.add(half);
    }
    Ok(total)
}

/// Draws the split with this number, and scores each of its halves on the other.
fn score_split(
    network: &Network,
    methods: &[Method],
    choices: Choices<'_>,
    split: usize,
) -> Result<[ScoreTotals; 2], Cancelled> {
    let mut years = network.all_years();
    years.shuffle(&mut random::stream(
        choices.seed,
        "validation",
        split as u64,
    ));
    let (first, second) = years.split_at_mut(network.years.len() / 2);
    first.sort_unstable();
    second.sort_unstable();
    let score = |seen: &[usize], unseen: &[usize]| {
        let task = Task {
            network,
            years: seen,
            infill: None,
            choices,
            draws: &OnceLock::new(),
        };
        ScoreTotals::of(methods, task, unseen)
    };
    Ok([score(first, second)?, score(second, first)?])
}

/// Turns the sums into means, and sets each method's score beside the baseline's.
fn skills(totals: &ScoreTotals, methods: &[Method], return_periods: &[f64]) -> Vec<Skill> {
    let baseline_index = methods
        .iter()
        .position(|&method| method == Method::BASELINE)
        .expect("the baseline is scored on any input");
    let maxima_count = totals.maxima_count as f64;
    let mut skills = Vec::new();
    for (&method, scores) in methods.iter().zip(&totals.scores) {
        for (period_index, score) in scores.iter().enumerate() {
            let quantile_score = score.loss / maxima_count;
            let baseline_score = totals.scores[baseline_index][period_index].loss / maxima_count;
            skills.push(Skill {
                method,
                return_period_yr: return_periods[period_index],
                exceedance_pct: 100.0 * (score.exceedances / maxima_count),
                quantile_score,
                score_against_best_fit: quantile_score / baseline_score,
            });
        }
    }
    skills
}
