//! What the user should know of an analysis as a whole.
//!
//! Each `describe_` function adds its warnings and notes to `notices`. A *scaled* duration is
//! shorter than any measured one, so its depths come from a ratio. The *step* of a record is the
//! time between its readings.

use std::collections::BTreeMap;

use hyeto_base::{Message, NoticeKind, Notices, counted, listed, message, setting};
use hyeto_gauge::quality::{Action, Check};
use hyeto_gauge::{Duration, IntervalFactor, Season};

use crate::result::IdfStudy;
use crate::station::main_season;
use crate::subdaily::Subdaily;
use crate::summaries::YearCounts;

/// What is lost when no station has a located neighbour.
const SKIPPED_STEPS: &str = "Steps that need neighbours were skipped: pooling, distances, infill, \
                             Thiessen polygons and maps";

/// Gathers the warnings and notes on a finished study. `method_notices` are those that the method
/// raised while it was fitting.
pub(crate) fn describe(study: &IdfStudy, method_notices: Notices) -> Notices {
    let mut notices = Notices::default();
    describe_unusable(study, &mut notices);
    study.options.quality.report(&study.flags, &mut notices);
    notices.append(method_notices);
    describe_gaps(study, &mut notices);
    describe_other_seasons(study, &mut notices);
    describe_scaling(study, &mut notices);
    describe_factors(study, &mut notices);
    describe_neighbours(study, &mut notices);
    // The method adds the cautions that hold for it whatever the data.
    study.options.method.rules().caution(&mut notices);
    describe_unused_infill(study, &mut notices);
    describe_trends(study, &mut notices);
    notices
}

/// Warns of the stations that were left out.
fn describe_unusable(study: &IdfStudy, notices: &mut Notices) {
    let message = "Some stations could not be analysed, and are left out of the design tables";
    for unusable in &study.unusable {
        notices
            .warn(NoticeKind::LeftOut, message)
            .about_with(&unusable.station.id, unusable.cause.clone());
    }
}

/// Tells how years with gaps were counted, and warns of a record storm in a year that cannot count.
fn describe_gaps(study: &IdfStudy, notices: &mut Notices) {
    for idf in &study.stations {
        let id = &idf.station.id;
        let series = idf.reference().maxima;
        let partial = YearCounts::of(series).partial;
        if partial > 0 {
            let note = "Incomplete years count by the chance that their maximum was measured, \
                        which maxima.csv gives as storm_share";
            let years = message!("{years}", years = counted(partial, "year"));
            notices
                .note(NoticeKind::Adjusted, note)
                .about_with(id, years);
        }
        let largest_mm = series.usable_mm().fold(0.0, f64::max);
        for maximum in &series.years {
            let is_unused = maximum.storm_share == Some(0.0) && maximum.counted_part().is_none();
            if let Some(depth_mm) = maximum.depth_mm.filter(|&mm| is_unused && mm > largest_mm) {
                let warning = "A station's largest storm fell in a year with too few readings to \
                               count";
                let remedy = "To count it, mark that year as observed in the table of `hyeto \
                              maxima`, and give that table to `hyeto idf`";
                let storm = message!("{depth_mm:.1} mm in {year}", depth_mm, year = maximum.year);
                let notice = notices.warn(NoticeKind::LeftOut, warning);
                notice.with_remedy(remedy).about_with(id, storm);
            }
        }
    }
}

/// Warns of the stations whose depths are for another part of the year than the network's.
fn describe_other_seasons(study: &IdfStudy, notices: &mut Notices) {
    let season = main_season(&study.stations);
    for idf in &study.stations {
        if !Season::are_alike(idf.season(), season) {
            let warning = "Some stations are read in another part of the year than the rest. They \
                           are pooled and filled only among themselves, and take no part in maps \
                           or ungauged sites";
            notices
                .warn(NoticeKind::Skipped, warning)
                .about(&idf.station.id);
        }
    }
}

/// Tells which durations were scaled and how far they can be trusted, or how to get shorter ones.
fn describe_scaling(study: &IdfStudy, notices: &mut Notices) {
    let Some(rule) = &study.options.subdaily else {
        suggest_scaling(study, notices);
        return;
    };
    let durations = study.durations.iter().copied();
    let scaled_durations = listed(durations.filter(|&duration| study.is_scaled(duration)));
    if scaled_durations.is_empty() {
        let message = message!(
            "{subdaily} was not used: it gives no duration that is not measured",
            subdaily = setting("subdaily").to(rule),
        );
        notices.note(NoticeKind::Skipped, message);
    } else if *rule == Subdaily::Learn {
        let message = message!(
            "Depths marked as scaled ({scaled_durations}) follow from ratios at the nearest \
             recording gauges. Their intervals include the error of those ratios",
            scaled_durations,
        );
        notices.note(NoticeKind::Assumed, message);
    } else {
        let message = message!(
            "Depths marked as scaled ({scaled_durations}) were not measured: they follow from the \
             assumed relation {rule}. Such a relation can be 40% off, and the intervals do not \
             include that error",
            scaled_durations,
            rule,
        );
        notices.warn(NoticeKind::Uncertain, message);
    }
}

/// Tells a user who chose no durations how to get shorter ones than the input measures.
fn suggest_scaling(study: &IdfStudy, notices: &mut Notices) {
    let shortest = study.durations[0];
    let [shortest_standard, ..] = Duration::STANDARD;
    if study.options.durations.is_some() || shortest <= shortest_standard {
        return;
    }
    let message = message!(
        "The input measures nothing shorter than {shortest}",
        shortest
    );
    let remedy = message!(
        "For shorter durations, add a recording gauge with {learn}, or scale with {power}, imd, \
         cetesb or ratios:FILE",
        learn = setting("subdaily").to(Subdaily::Learn),
        power = setting("subdaily").to("power:X"),
    );
    notices
        .note(NoticeKind::Guidance, message)
        .with_remedy(remedy);
}

/// Tells which fixed-interval factors the depths include.
fn describe_factors(study: &IdfStudy, notices: &mut Notices) {
    match study.options.interval_factor {
        IntervalFactor::Given(factor) => {
            let message = message!(
                "Every depth includes the fixed-interval factor {factor}",
                factor
            );
            notices.note(NoticeKind::Adjusted, message);
        }
        IntervalFactor::None => {
            notices.note(NoticeKind::Skipped, "No fixed-interval factor was applied");
        }
        IntervalFactor::Auto => {
            for (step, factors) in factors_by_step(study) {
                match step {
                    Some(step) => describe_factors_of_step(step, &factors, notices),
                    None => describe_sliding_maxima(&factors, notices),
                }
            }
        }
    }
}

/// The fixed-interval factor of each duration.
type Factors = BTreeMap<Duration, f64>;

/// Groups the factors by the step of the records. Maxima of an unknown step come under None.
fn factors_by_step(study: &IdfStudy) -> BTreeMap<Option<Duration>, Factors> {
    let mut by_step: BTreeMap<Option<Duration>, Factors> = BTreeMap::new();
    for series in study.stations.iter().flat_map(|station| station.fitted()) {
        let factors = by_step.entry(series.maxima.step).or_default();
        factors.insert(series.maxima.duration, series.interval_factor);
    }
    by_step
}

/// Tells how the maxima of records with one step were corrected to a sliding window.
fn describe_factors_of_step(step: Duration, factors: &Factors, notices: &mut Notices) {
    let mut corrected = Vec::new();
    for (duration, &factor) in factors {
        if factor != 1.0 {
            corrected.push(message!("{factor} at {duration}", factor, duration));
        }
    }
    if corrected.is_empty() {
        let message = message!(
            "Windows of more than 24 steps of {step} need no fixed-interval factor",
            step,
        );
        notices.note(NoticeKind::Guidance, message);
        return;
    }
    let steps = if step == Duration::DAY {
        message!("calendar days")
    } else {
        message!("fixed steps of {step}", step)
    };
    let message = message!(
        "Maxima over {steps} were corrected to a sliding window by the fixed-interval factor: \
         {factors}",
        steps,
        factors = Message::joined(corrected, ", "),
    );
    notices.note(NoticeKind::Adjusted, message);
}

/// Tells that maxima of an unknown step were taken to be those of a sliding window.
fn describe_sliding_maxima(factors: &Factors, notices: &mut Notices) {
    let message = message!(
        "The maxima for {durations} were taken as sliding, and have no fixed-interval factor",
        durations = listed(factors.keys()),
    );
    let remedy = "If they are of fixed steps, give step_min or write the duration in days";
    notices
        .note(NoticeKind::Assumed, message)
        .with_remedy(remedy);
}

/// Tells which parts of the analysis, and which stations, had to do without neighbours.
fn describe_neighbours(study: &IdfStudy, notices: &mut Notices) {
    let pairs = &study.similarity.pairs;
    if pairs.is_empty() {
        describe_lack_of_neighbours(study, notices);
        return;
    }
    for idf in &study.stations {
        if idf.station.position.is_none() {
            let message = "Some stations have no coordinates. They were analysed on their own, \
                           and take no part in pooling, infill or maps";
            notices
                .warn(NoticeKind::Skipped, message)
                .about(&idf.station.id);
        }
    }
    // A way of infill is scored by hiding a fifth of a station's years, and filling them from a
    // neighbour, which is called the donor.
    if study.infill_scores.is_empty() {
        let message = "The infill methods were not compared: no station has a donor once a fifth \
                       of its years is hidden";
        notices.note(NoticeKind::Skipped, message);
    }
}

/// Tells why no station has a neighbour, and what was skipped for that.
fn describe_lack_of_neighbours(study: &IdfStudy, notices: &mut Notices) {
    let skipped_steps = SKIPPED_STEPS;
    if study.stations.len() == 1 {
        let message = message!(
            "There is one station to analyse. {skipped_steps}",
            skipped_steps
        );
        notices.note(NoticeKind::Skipped, message);
    } else if study
        .stations
        .iter()
        .all(|idf| idf.station.position.is_some())
    {
        let message = message!(
            "No two stations are read in the same part of the year. {skipped_steps}",
            skipped_steps
        );
        notices.note(NoticeKind::Skipped, message);
    } else {
        let message = message!(
            "Fewer than two stations have coordinates; give them with {stations}. \
             {skipped_steps}",
            stations = setting("stations"),
            skipped_steps,
        );
        notices.warn(NoticeKind::Skipped, message);
    }
}

/// Tells that the years filled from neighbours did not enter the design depths, if the method uses
/// only observed years.
fn describe_unused_infill(study: &IdfStudy, notices: &mut Notices) {
    let method = study.options.method;
    if let Some(infill) = study.infill
        && !method.uses_filled_years()
    {
        let message = message!(
            "{method} uses observed years only. The years filled by {infill} are used only to \
             rank the families, and for the best-fit depths that are shown for comparison",
            method,
            infill = infill.name(),
        );
        notices.note(NoticeKind::Guidance, message);
    }
}

/// Warns of the stations whose maxima have a trend that the user has not confirmed.
fn describe_trends(study: &IdfStudy, notices: &mut Notices) {
    let message = "Some stations' maxima have a trend, and the design depths assume none";
    for flag in &study.flags {
        if flag.check == Check::Trend && flag.action == Action::Flagged {
            let detail = message!("{detail}", detail = flag.detail);
            notices
                .warn(NoticeKind::Uncertain, message)
                .about_with(&flag.station, detail);
        }
    }
}
