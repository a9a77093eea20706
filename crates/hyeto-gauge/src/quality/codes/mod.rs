//! Numbers that stand for a missing value, although nobody declared them.
//!
//! Such a code recurs as no real depth would, or lies far beyond the rain and has the look of a
//! code. Each gauge is judged alone, and then by the codes of the other gauges.

mod look;
mod tally;
mod timing;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use hyeto_base::{Duration, message, setting};
use rayon::prelude::*;

use super::check::Check;
use super::fault::Fault;
use super::part::Part;
use crate::gauge::{Gauge, Measurements};
use crate::reading::{Reading, units_to_mm};
use crate::wet_steps::WetStep;
use look::{Look, decimals, written};
use tally::{Counted, Tally, total};
use timing::{Occurrences, occurrences};
use verdict::{Suspect, Verdict};

/// In a daily record, smaller depths than this are not examined, to save time. For other steps the
/// limit grows with the square root of the step. It is hyeto's own choice, like those below.
const LEAST_DAILY_MM: f64 = 4.0;
/// The limit is lowered until this many different depths of a sample reach it, since a record in
/// unstated inches has hardly any depth so large.
const FEWEST_DEPTHS_EXAMINED: usize = 12;
/// That sample has about this many wet steps.
const SAMPLED_STEPS: usize = 300;
/// A doubtful depth can change the maxima if fewer than this many steps a year are larger.
const LARGER_STEPS_A_YEAR: f64 = 3.0;
/// A code of one gauge in this many is taken as a code at the others too.
const GAUGES_PER_WITNESS: usize = 5;
/// That is done only where real rain would give the depth fewer times than this.
const MOST_EXPECTED_COUNT: f64 = 0.2;

/// A number that a gauge's file uses for missing values.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Code {
    /// The number as the file wrote it.
    pub written: String,
    /// The depth as which it was read.
    pub depth_mm: f64,
    /// How often it occurs, and why that is not rain, in words.
    pub evidence: String,
}

/// What the search for codes found at one gauge.
#[derive(Default)]
pub(super) struct Search {
    /// The numbers that are surely codes.
    pub codes: Vec<Code>,
    /// The fault, if the results depend on a number that may be a code.
    pub fault: Option<Fault>,
    /// Numbers that are rare enough to be taken as codes if other gauges use them so.
    rare: Vec<Code>,
}

/// Lists the numbers that are surely codes in one gauge's record or table of maxima.
pub fn find_codes(gauge: &Gauge) -> Vec<Code> {
    search(gauge).codes
}

/// Searches each gauge for codes, and lets the codes of many count at the others.
pub(super) fn search_network(gauges: &[&Gauge]) -> Vec<Search> {
    let mut searches: Vec<Search> = gauges.par_iter().map(|gauge| search(gauge)).collect();
    let mut witnesses: BTreeMap<String, usize> = BTreeMap::new();
    for code in searches.iter().flat_map(|search| &search.codes) {
        *witnesses.entry(code.written.clone()).or_default() += 1;
    }
    for search in &mut searches {
        for code in std::mem::take(&mut search.rare) {
            let count = witnesses.get(&code.written).copied().unwrap_or(0);
            if count * GAUGES_PER_WITNESS >= gauges.len() {
                search.add(code);
            }
        }
    }
    searches
}

/// Searches one gauge for codes.
pub(super) fn search(gauge: &Gauge) -> Search {
    let mut search = Search::default();
    match &gauge.measurements {
        Measurements::Record(record) => {
            let wet = record.wet_steps().steps;
            let days = record.step.hours() / 24.0;
            let least_units = units_of(LEAST_DAILY_MM * days.sqrt()).min(large_units(&wet));
            let all_units = wet.iter().map(|step| step.units);
            let series = Series {
                gauge,
                duration: record.step,
                years: record.readings.len() as f64 * days / 365.25,
                tally: Tally::new(all_units.filter(|&units| units >= least_units).collect()),
            };
            series.examine(|own| occurrences(record, &wet, own.units), &mut search);
        }
        Measurements::Maxima(all) => {
            for maxima in all {
                let depths_mm = maxima.years.iter().filter_map(|maximum| maximum.depth_mm);
                let series = Series {
                    gauge,
                    duration: maxima.duration,
                    years: maxima.years.len() as f64,
                    tally: Tally::new(depths_mm.filter(|&mm| mm > 0.0).map(units_of).collect()),
                };
                let each_alone = |own: Counted| Occurrences {
                    times: own.count,
                    unlike_storms: None,
                    beside_mm: 0.0,
                };
                series.examine(each_alone, &mut search);
            }
        }
    }
    search
}

/// Gives a depth that is large for this record, whatever its unit. A code counts only once in it.
fn large_units(wet: &[WetStep]) -> u64 {
    let sample = wet.iter().step_by(1 + wet.len() / SAMPLED_STEPS);
    let different: BTreeSet<u64> = sample.map(|step| step.units).collect();
    let large = different.into_iter().nth_back(FEWEST_DEPTHS_EXAMINED - 1);
    large.unwrap_or(0)
}

impl Search {
    /// Adds a code, unless it is known already.
    fn add(&mut self, code: Code) {
        if self.codes.iter().all(|known| known.written != code.written) {
            self.codes.push(code);
        }
    }
}

impl Code {
    /// Lists the steps or the maxima of a gauge that hold this code.
    pub(super) fn parts_in(&self, gauge: &Gauge) -> Vec<Part> {
        let mut parts = Vec::new();
        match &gauge.measurements {
            Measurements::Record(record) => {
                let code_units = units_of(self.depth_mm);
                for (index, &reading) in record.readings.iter().enumerate() {
                    if reading.known_units() == code_units {
                        parts.push(Part::Steps(index..index + 1));
                    }
                }
            }
            Measurements::Maxima(all) => {
                for (series, maxima) in all.iter().enumerate() {
                    let as_written = |mm: f64| written(in_file(gauge, mm, maxima.duration));
                    for maximum in &maxima.years {
                        if maximum.depth_mm.map(as_written).as_ref() == Some(&self.written) {
                            let year = maximum.year;
                            parts.push(Part::Maximum { series, year });
                        }
                    }
                }
            }
        }
        parts
    }
}

/// A record, or one duration of a table of maxima.
struct Series<'a> {
    /// The gauge that it belongs to.
    gauge: &'a Gauge,
    /// The time in which each depth fell.
    duration: Duration,
    /// Its length in years.
    years: f64,
    /// Its depths, without the codes that were found so far.
    tally: Tally,
}

impl Series<'_> {
    /// Judges each depth from the largest down, so that one code does not hide the next.
    fn examine(mut self, occurrences_of: impl Fn(Counted) -> Occurrences, search: &mut Search) {
        let rain_decimals = self.rain_decimals();
        for index in (0..self.tally.depths.len()).rev() {
            let own = self.tally.depths[index];
            let Some(suspect) = self.suspect_at(index, rain_decimals) else {
                continue;
            };
            let has_look = suspect.has_look();
            match suspect.judge(|| occurrences_of(own)) {
                Some(Verdict::Code(evidence)) => {
                    search.add(self.code(own, evidence));
                    self.tally.depths.remove(index);
                }
                Some(doubt) if self.decides_maxima(index) => {
                    search.fault.get_or_insert(self.fault(own, doubt));
                }
                _ if has_look && self.tally.expected_count(own, 0.0) < MOST_EXPECTED_COUNT => {
                    let evidence = "as at other stations".to_owned();
                    search.rare.push(self.code(own, evidence));
                }
                _ => {}
            }
        }
    }

    /// Gives the most decimals that the file wrote for a depth that does not look like a code.
    fn rain_decimals(&self) -> usize {
        let mut most = 0;
        for &own in &self.tally.depths {
            let own_decimals = decimals(self.number(own));
            if own_decimals > most && self.look(own) == Look::Plain {
                most = own_decimals;
            }
        }
        most
    }

    /// Tells how much a depth looks like a code. One that is too large for a reading does.
    fn look(&self, own: Counted) -> Look {
        if own.depth_mm() >= Reading::LARGEST_MM {
            return Look::Customary;
        }
        Look::of(self.number(own))
    }

    /// Gives the depth at an index as a suspect, unless a glance shows that it is rain: it is not
    /// among the largest, nor twice as common as the depth before it, nor written more finely.
    fn suspect_at(&self, index: usize, rain_decimals: usize) -> Option<Suspect<'_>> {
        let depths = &self.tally.depths;
        let own = depths[index];
        let before = depths[index.checked_sub(1)?];
        let is_among_largest = (depths.len() - index) as f64 <= self.years.clamp(4.0, 12.0);
        let is_apart = own.depth_mm() > tally::NEAR_RATIO * before.depth_mm();
        let is_common = own.count > 2 && (is_apart || own.count >= 2 * before.count);
        let is_finer_than_rain = decimals(self.number(own)) > rain_decimals;
        (is_among_largest || is_common || is_finer_than_rain).then(|| Suspect {
            own,
            tally: &self.tally,
            duration: self.duration,
            look: self.look(own),
            is_finer_than_rain,
            mm_per_number: own.depth_mm() / self.number(own),
        })
    }

    /// Tells whether the depth at an index is large enough to be some year's maximum.
    fn decides_maxima(&self, index: usize) -> bool {
        (total(&self.tally.depths[index + 1..]) as f64) < LARGER_STEPS_A_YEAR * self.years
    }

    /// Gives a depth as the number that the file wrote.
    fn number(&self, own: Counted) -> f64 {
        in_file(self.gauge, own.depth_mm(), self.duration)
    }

    /// Describes a depth as a code.
    fn code(&self, own: Counted, evidence: String) -> Code {
        let mut written = written(self.number(own));
        // A record cannot hold more than its largest reading, so the number itself is lost.
        if own.depth_mm() == Reading::LARGEST_MM {
            written.push('+');
        }
        Code {
            written,
            depth_mm: units_to_mm(own.units),
            evidence,
        }
    }

    /// Makes the fault of a depth on which the evidence is not enough.
    fn fault(&self, own: Counted, doubt: Verdict) -> Fault {
        let number = written(self.number(own));
        let missing = setting("missing").to(&number);
        let remedy = match doubt {
            Verdict::Ceiling(_) => message!(
                "If it is the gauge's capacity, the largest storms were not measured and this \
                 record cannot give design depths. Only if it is a code, add {missing}",
                missing
            ),
            _ => message!("If it is a code, add {missing}", missing),
        };
        let cause = match doubt {
            Verdict::Ceiling(evidence) => message!(
                "the largest value, {number}, occurs {evidence}. It is a code for missing values, \
                 or else the most that the gauge can hold",
                number,
                evidence
            ),
            Verdict::Code(evidence) | Verdict::Doubtful(evidence) => message!(
                "the value {number} occurs {evidence}, so it may be a code for missing values",
                number,
                evidence
            ),
        };
        Fault::new(Check::Code, cause, remedy)
    }
}

/// Converts a depth of some duration back to the number that the gauge's file wrote.
fn in_file(gauge: &Gauge, depth_mm: f64, duration: Duration) -> f64 {
    let number = depth_mm / gauge.provenance.mm_per_unit;
    match gauge.shortest_duration() {
        Some(shortest) if gauge.provenance.is_rate => number * shortest.hours() / duration.hours(),
        _ => number,
    }
}

/// Converts millimetres to millionths of a millimetre.
fn units_of(depth_mm: f64) -> u64 {
    (depth_mm * Reading::UNITS_PER_MM).round() as u64
}
