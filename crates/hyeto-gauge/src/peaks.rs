//! The largest storms of a record, for peaks over a threshold.
//!
//! A window is a stretch of time as long as the duration, and a peak is the wettest window of one
//! storm. The threshold is not given in advance: it is set so that about [`PEAKS_A_YEAR`] peaks a
//! year exceed it.

use std::collections::BTreeSet;

use hyeto_base::Duration;

use crate::maxima::MaximaSeries;
use crate::reading::units_to_mm;
use crate::record::Record;
use crate::year_start::YearStart;

/// The threshold leaves about this many peaks a year.
pub const PEAKS_A_YEAR: usize = 3;
/// The pause between two storms is at least this long, or one duration if that is more.
const LEAST_PAUSE_SECONDS: i64 = 4 * 3600;

/// The heaviest window of one storm.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Peak {
    /// The hydrological year in which it ends.
    year: i16,
    /// Its rain.
    depth_mm: f64,
}

/// A window that may be a peak. The order of the fields sorts by rain, and then by time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Its rain, in a reading's units.
    units: u64,
    /// The index of its last step.
    last_step: usize,
}

/// The independent peaks of one duration that exceed a threshold, in the years that count.
#[derive(Debug, Clone, PartialEq)]
pub struct Peaks {
    /// The length of the window.
    pub(crate) duration: Duration,
    /// The depth of the largest peak that is left out, or 0 if the record has too few storms.
    pub(crate) threshold_mm: f64,
    /// The peaks above the threshold, the largest first.
    above: Vec<Peak>,
}

impl Peaks {
    /// Finds the peaks of a record, for the duration and in the years of `maxima` that count.
    pub fn new(record: &Record, maxima: &MaximaSeries, year_start: YearStart) -> Self {
        let mut years = BTreeSet::new();
        let mut whole_years = 0.0;
        for maximum in &maxima.years {
            if let Some(part) = maximum.counted_part() {
                years.insert(maximum.year);
                whole_years += part.storm_share;
            }
        }
        let wanted = (PEAKS_A_YEAR as f64 * whole_years).round() as usize;
        let mut peaks = Vec::new();
        for window in independent_windows(record, maxima.duration) {
            let year = year_start.year_of(record.time_at(window.last_step).date());
            if years.contains(&year) {
                let depth_mm = units_to_mm(window.units);
                peaks.push(Peak { year, depth_mm });
            }
            if peaks.len() > wanted {
                break;
            }
        }
        // One peak more than wanted was collected. Its depth is the threshold.
        let threshold_mm = peaks.get(wanted).map_or(0.0, |peak| peak.depth_mm);
        peaks.retain(|peak| peak.depth_mm > threshold_mm);
        Self {
            duration: maxima.duration,
            threshold_mm,
            above: peaks,
        }
    }

    /// Gives the millimetres by which each peak of a year exceeds the threshold.
    pub(crate) fn excesses_in(&self, year: i16) -> Vec<f64> {
        let peaks_in_year = self.above.iter().filter(|peak| peak.year == year);
        peaks_in_year
            .map(|peak| peak.depth_mm - self.threshold_mm)
            .collect()
    }
}

/// Lists a record's windows from the wettest down. A window is skipped if it is so close in time to
/// a wetter one in the list that both belong to the same storm.
fn independent_windows(record: &Record, duration: Duration) -> impl Iterator<Item = Candidate> {
    let mut candidates: Vec<Candidate> = record
        .wet_steps()
        .windows(duration.whole_steps(record.step))
        .map(|window| Candidate {
            units: window.units,
            last_step: window.last,
        })
        .collect();
    candidates.sort_unstable_by(|a, b| b.cmp(a));
    let least_steps_apart = steps_apart(duration, record.step);
    let mut accepted_ends = BTreeSet::new();
    candidates.into_iter().filter(move |candidate| {
        let end = candidate.last_step;
        let too_close = end.saturating_sub(least_steps_apart - 1)..end + least_steps_apart;
        let is_independent = accepted_ends.range(too_close).next().is_none();
        if is_independent {
            accepted_ends.insert(end);
        }
        is_independent
    })
}

/// Counts the fewest steps between the ends of two independent windows: a duration and a pause.
fn steps_apart(duration: Duration, step: Duration) -> usize {
    let pause_seconds = duration.seconds().max(LEAST_PAUSE_SECONDS);
    let seconds = (duration.seconds() + pause_seconds) as usize;
    seconds.div_ceil(step.seconds() as usize)
}
