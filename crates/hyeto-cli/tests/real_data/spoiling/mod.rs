//! A property test: real records, spoiled at random, give the clean result or a refusal that names
//! the cause. The same records unspoiled are never refused.
//!
//! `HYETO_TEST_SEED` and `HYETO_TEST_TRIALS` draw other or more trials. The rates are printed.

mod faults;
mod layouts;
mod records;

use std::collections::BTreeMap;
use std::path::Path;

use hyeto::{IdfSettings, Source};
use hyeto_base::random;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::{Workplace, number_from_environment};
use faults::FAULTS;
use layouts::{LAYOUTS, Layout};
use records::{Pool, Rain};

crate::tests![spoiled_records_give_the_clean_result_or_name_the_cause];

/// Two design depths are the same result if they differ by less than this share. It allows for the
/// rounding that a change of unit causes.
const TOLERANCE: f64 = 0.02;

/// What a run gave.
#[derive(Debug)]
struct Outcome {
    /// The 2- and 100-year depths of the shortest duration and of a day, at each station.
    depths_mm: Vec<f64>,
    /// The refusal, or the reasons why stations were left out.
    refusal: String,
}

impl Outcome {
    fn has_too_few_years(&self) -> bool {
        self.refusal.contains("where 10 are needed")
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let is_near = |(one, other): (&f64, &f64)| (one / other - 1.0).abs() < TOLERANCE;
        !self.depths_mm.is_empty()
            && self.depths_mm.len() == other.depths_mm.len()
            && self.depths_mm.iter().zip(&other.depths_mm).all(is_near)
    }
}

/// Finds the design rainfall of a file with the default settings. `rain` gives the stations' places.
fn design(text: String, rain: &Rain) -> Outcome {
    let mut settings = IdfSettings::new([Source::bytes("upload.csv", text.into_bytes())]);
    let stations = rain.station_table();
    settings.stations = stations.map(|table| Source::bytes("stations.csv", table.into_bytes()));
    settings.analysis.return_periods = vec![2.0, 100.0];
    settings.analysis.bootstrap = 0;
    settings.analysis.ml_check = false;
    let mut outcome = Outcome {
        depths_mm: Vec::new(),
        refusal: String::new(),
    };
    match hyeto::idf(&settings, &()) {
        Err(error) => outcome.refusal = error.to_string(),
        Ok(run) => {
            for left_out in &run.study.unusable {
                outcome.refusal += &left_out.cause.plain();
            }
            for station in &run.study.stations {
                let first = station.rows.first();
                let day = station.row("24h".parse().unwrap());
                let cells = first.into_iter().chain(day).flat_map(|row| &row.depths);
                outcome.depths_mm.extend(cells.map(|cell| cell.depth_mm));
            }
        }
    }
    outcome
}

/// How a spoiled record fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    CleanResult,
    CauseNamed,
    OtherRefusal,
    WrongNumber,
}

/// One trial of a record, unspoiled and spoiled.
struct Trial {
    fault: &'static str,
    is_unspoiled_right: bool,
    verdict: Verdict,
    /// What was tried and what came of it.
    story: String,
}

fn run_trial(pool: &Pool, seed: u64, index: u64) -> Trial {
    let mut generator = random::stream(seed, "spoiling", index);
    let fault = &FAULTS[index as usize % FAULTS.len()];
    let rain = pool.draw(fault.needs, &mut generator);
    let fitting: Vec<&Layout> = LAYOUTS.iter().filter(|layout| layout.fits(&rain)).collect();
    let layout = fitting.choose(&mut generator).unwrap();
    let style = layouts::Style::draw(&mut generator);
    let spoiled = (fault.spoil)(&rain, &mut generator);

    let clean = design(layouts::plain(&rain), &rain);
    let unspoiled = design(layout.write(&rain, &style), &rain);
    let text = match &spoiled.text {
        Some(text) => text.clone(),
        None => layout.write(&spoiled.rain, &style),
    };
    let outcome = design(text, &rain);
    let rest = spoiled
        .rest
        .as_ref()
        .map(|rest| design(layouts::plain(rest), rest));
    Trial {
        fault: fault.name,
        is_unspoiled_right: unspoiled.refusal.is_empty() && unspoiled.is_same_as(&clean),
        verdict: judge(&outcome, &clean, rest.as_ref(), fault.causes),
        story: format!(
            "trial {index}: {} as {}, {style:?}, {}\n  clean: {clean:.1?}, or {rest:.1?}\n  unspoiled: \
             {unspoiled:.1?}\n  spoiled: {outcome:.1?}",
            rain.origin, layout.name, spoiled.how
        ),
    }
}

/// Judges what a spoiled record gave. Where the fault destroys rain, the result is also clean if it
/// is that of the record with the spoiled steps or station missing, even if too few years remain.
fn judge(outcome: &Outcome, clean: &Outcome, rest: Option<&Outcome>, causes: &[&str]) -> Verdict {
    let is_like_rest = |rest: &Outcome| {
        outcome.is_same_as(rest) || (outcome.has_too_few_years() && rest.has_too_few_years())
    };
    let is_right = outcome.is_same_as(clean) || rest.is_some_and(is_like_rest);
    if !outcome.depths_mm.is_empty() && !is_right {
        Verdict::WrongNumber
    } else if outcome.refusal.is_empty() || (is_right && outcome.has_too_few_years()) {
        Verdict::CleanResult
    } else if causes.iter().any(|cause| outcome.refusal.contains(cause)) {
        Verdict::CauseNamed
    } else {
        Verdict::OtherRefusal
    }
}

fn spoiled_records_give_the_clean_result_or_name_the_cause(data: &Path, _: &Workplace) {
    let pool = Pool::read(data);
    let seed = number_from_environment("HYETO_TEST_SEED", 1);
    let count = number_from_environment("HYETO_TEST_TRIALS", 240);
    let indices = (0..count).into_par_iter();
    let trials: Vec<Trial> = indices.map(|index| run_trial(&pool, seed, index)).collect();

    let is_right = |trial: &&Trial| trial.verdict <= Verdict::CauseNamed;
    let mut counts: BTreeMap<&str, BTreeMap<Verdict, usize>> = BTreeMap::new();
    for trial in &trials {
        let of_fault = counts.entry(trial.fault).or_default();
        *of_fault.entry(trial.verdict).or_default() += 1;
        if !is_right(&trial) || !trial.is_unspoiled_right {
            println!("{:?} {}", trial.verdict, trial.story);
        }
    }
    for (fault, verdicts) in &counts {
        println!("{fault}: {verdicts:?}");
    }
    let right = trials.iter().filter(is_right).count();
    let unspoiled = trials
        .iter()
        .filter(|trial| trial.is_unspoiled_right)
        .count();
    println!("Of {count} trials, {right} spoiled and {unspoiled} unspoiled records were right");
    assert_eq!(unspoiled, trials.len());
    assert!(right as f64 >= 0.98 * trials.len() as f64);
}
