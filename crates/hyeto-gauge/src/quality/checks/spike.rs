//! Lone steps that are several times any other.
//!
//! A step is lone if almost no rain fell just before or after it. That is usual for a logger's
//! fault or a slipped decimal point, but a cloudburst can look the same. Setting a true storm aside
//! can halve a design depth, so a spike is kept unless no storm could have left it. The limits are
//! hyeto's own choices.

use hyeto_base::Duration;

use super::largest::{MOST_GROSS_ERRORS, wettest_few};
use super::world_record::world_record_mm;
use crate::quality::evidence::{
    Dating, MaximaEvidence, MaximumFinding, Rain, RecordEvidence, RecordFinding,
};
use crate::reading::total_units;
use crate::record::Record;
use crate::wet_steps::WetStep;

/// A spike is more than this many times the largest step that is not one.
const SPIKE_RATIO: f64 = 2.5;
/// A record needs this many wet steps to show how large a true one can be.
const FEWEST_WET_STEPS: usize = 500;
/// A step is lone if the hour before it and the hour after it together have less than this share of
/// its rain.
const SURROUNDING_SHARE: f64 = 0.05;

/// No storm is over within one step of this many minutes, with nothing before or after it.
const LONGEST_BRIEF_STEP_MINUTES: f64 = 10.0;
/// A table needs this many maxima above zero to show how large a true one can be.
const FEWEST_MAXIMA: usize = 15;

/// A size that no storm reaches in a given climate.
struct Absurd {
    /// It is this many times the largest other value.
    ratio: f64,
    /// It is also this share of the world record.
    share_of_world_record: f64,
}

/// The nearer a depth is to the world record, the less it need exceed the station's other storms.
const ABSURD: [Absurd; 3] = [
    Absurd {
        ratio: 10.0,
        share_of_world_record: 0.1,
    },
    Absurd {
        ratio: 5.0,
        share_of_world_record: 0.33,
    },
    Absurd {
        ratio: SPIKE_RATIO,
        share_of_world_record: 0.6,
    },
];

/// A lone step that is far above the others.
struct Spike {
    /// The step.
    step: WetStep,
    /// How many times the largest other step it is.
    ratio: f64,
}

/// Finds the spikes that no storm could have left.
pub(super) fn false_steps(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let step = evidence.record.step;
    let spikes = spikes_of(evidence).into_iter();
    let found = spikes.filter(|spike| spike.is_false(step));
    found.map(|spike| spike.finding(step)).collect()
}

/// Finds the spikes that may be cloudbursts.
pub(super) fn doubtful_steps(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    let step = evidence.record.step;
    let spikes = spikes_of(evidence).into_iter();
    let found = spikes.filter(|spike| !spike.is_false(step));
    found.map(|spike| spike.finding(step)).collect()
}

/// Finds a table's largest maximum if it is absurd, and no longer duration bears it out.
pub(super) fn check_maxima(evidence: &MaximaEvidence<'_>) -> Vec<MaximumFinding> {
    let &[.., next_mm, depth_mm] = evidence.wet_mm else {
        return Vec::new();
    };
    let duration = evidence.series.duration;
    let ratio = depth_mm / next_mm;
    if evidence.wet_mm.len() < FEWEST_MAXIMA || !is_absurd(Rain::new(depth_mm, duration), ratio) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for maximum in evidence.series.observed_maxima() {
        let longer = evidence
            .all_series
            .iter()
            .filter(|other| other.duration > duration);
        let is_borne_out = longer
            .flat_map(|other| other.observed_maxima())
            .any(|other| other.year == maximum.year && other.depth_mm >= depth_mm);
        if maximum.depth_mm == depth_mm && !is_borne_out {
            findings.push(MaximumFinding {
                year: maximum.year,
                depth_mm,
                detail: format!("{ratio:.1} times any other year's"),
            });
        }
    }
    findings
}

/// Tells whether rain that is `ratio` times a station's other storms is absurd for its climate.
fn is_absurd(rain: Rain, ratio: f64) -> bool {
    let share = rain.depth_mm / world_record_mm(rain.duration);
    let is_beyond = |limit: &Absurd| ratio >= limit.ratio && share >= limit.share_of_world_record;
    ABSURD.iter().any(is_beyond)
}

impl Spike {
    /// Tells whether no storm could have left it in a step of this length.
    fn is_false(&self, step: Duration) -> bool {
        step.minutes() <= LONGEST_BRIEF_STEP_MINUTES
            || is_absurd(Rain::new(self.step.depth_mm(), step), self.ratio)
    }

    /// Describes it as a finding.
    fn finding(&self, step: Duration) -> RecordFinding {
        let ratio = self.ratio;
        RecordFinding {
            steps: self.step.index..self.step.index + 1,
            later_steps: Vec::new(),
            dating: Dating::Step,
            rain: Some(Rain::new(self.step.depth_mm(), step)),
            detail: format!("{ratio:.1} times any other step, with almost no rain around it"),
        }
    }
}

/// Finds the spikes among the wettest steps of a record.
fn spikes_of(evidence: &RecordEvidence<'_>) -> Vec<Spike> {
    if evidence.wet.steps.len() < FEWEST_WET_STEPS {
        return Vec::new();
    }
    let wettest = wettest_few(&evidence.wet.steps, |step| step.units);
    let count = count_spikes(evidence.record, &wettest);
    let spike = |&step: &WetStep| Spike {
        step,
        ratio: step.units as f64 / wettest[count].units as f64,
    };
    wettest[..count].iter().map(spike).collect()
}

/// Counts the spikes at the start of a list of steps that is sorted from the wettest down. The
/// first n steps are spikes if all are lone, and the n-th is far above the next. The largest such n
/// is given.
fn count_spikes(record: &Record, wettest: &[WetStep]) -> usize {
    let mut spikes = 0;
    for rank in 0..MOST_GROSS_ERRORS {
        if !is_lone(record, wettest[rank]) {
            break;
        }
        if wettest[rank].units as f64 > SPIKE_RATIO * wettest[rank + 1].units as f64 {
            spikes = rank + 1;
        }
    }
    spikes
}

/// Tells whether almost no rain fell in the hour before a step and the hour after it. If steps are
/// longer than an hour, it looks at one step on each side.
fn is_lone(record: &Record, step: WetStep) -> bool {
    let steps_each_side = Duration::HOUR.whole_steps(record.step).max(1) as i64;
    let index = step.index as i64;
    let with_surroundings =
        total_units(record.between(index - steps_each_side, index + steps_each_side + 1));
    let surroundings = with_surroundings - step.units;
    (surroundings as f64) < SURROUNDING_SHARE * step.units as f64
}
