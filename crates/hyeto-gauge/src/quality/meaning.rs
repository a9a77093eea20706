//! Running the checks of meaning, which ask whether a whole gauge's values behave like rain.

use std::borrow::Cow;

use rayon::prelude::*;

use super::check::Check;
use super::checks::GAUGE_CHECKS;
use super::checks::unlike_neighbours::{self, SizedGauge};
use super::codes;
use super::evidence::GaugeEvidence;
use super::fault::Fault;
use super::look::rainy_days;
use crate::gauge::{Gauge, Measurements};
use crate::wet_steps::WetSteps;
use crate::year_start::YearStart;

/// What the checks make of one gauge, taken alone.
struct Verdict {
    /// The first fault that they find.
    fault: Option<Fault>,
    /// If there is none, or only the unit is in doubt, the depth by which the gauge is compared with its neighbours.
    size_mm: Option<f64>,
}

/// Asks whether one gauge's values, taken alone, behave like rain. It gives the first fault found.
/// Numbers that are surely codes are no fault: they are passed over, and
/// [`find_codes`](super::find_codes) lists them.
pub fn find_fault(gauge: &Gauge) -> Option<Fault> {
    let search = codes::search(gauge);
    let mut without_codes = Cow::Borrowed(gauge);
    for part in search.codes.iter().flat_map(|code| code.parts_in(gauge)) {
        part.blank(without_codes.to_mut(), YearStart::default());
    }
    let of_codes = search.fault.filter(|_| !gauge.provenance.is_trusted);
    judge_alone(&without_codes).fault.or(of_codes)
}

/// Finds the fault of each gauge, if it has one: first taken alone, and then beside its neighbours.
pub(super) fn find_faults(gauges: &[&Gauge]) -> Vec<Option<Fault>> {
    let verdicts: Vec<Verdict> = gauges.par_iter().map(|gauge| judge_alone(gauge)).collect();
    let mut sized = Vec::with_capacity(gauges.len());
    for (gauge, verdict) in gauges.iter().zip(&verdicts) {
        let size_mm = verdict.size_mm;
        sized.push(SizedGauge {
            gauge,
            size_mm,
            is_sound: verdict.fault.is_none(),
        });
    }
    let among_others = unlike_neighbours::check_network(&sized);
    let both = verdicts.into_iter().zip(among_others);
    // Neighbours tell the true unit more exactly than a gauge can alone.
    both.map(|(alone, among)| among.or(alone.fault)).collect()
}

/// Runs the checks of one gauge, unless the user vouches for it.
fn judge_alone(gauge: &Gauge) -> Verdict {
    let mut wet = WetSteps { steps: Vec::new() };
    let mut days = Vec::new();
    if let Measurements::Record(record) = &gauge.measurements {
        wet = record.wet_steps();
        days = rainy_days(record, &wet.steps);
    }
    let evidence = GaugeEvidence {
        gauge,
        wet: &wet,
        days: &days,
    };
    let mut fault = None;
    if !gauge.provenance.is_trusted {
        fault = GAUGE_CHECKS.iter().find_map(|check| check(&evidence));
    }
    let size_mm = match &fault {
        Some(fault) if fault.check != Check::WrongUnit => None,
        _ => unlike_neighbours::size_mm(&evidence),
    };
    Verdict { fault, size_mm }
}
