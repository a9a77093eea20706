//! A property test: real sweeps, spoiled at random, give the rain of their unspoiled twins or none.
//!
//! The spoiled gates that are not missing must hold the twin's rain within 30% in all, and next to
//! none of its wet gates may be dry. Of the other gates, 95% must be unchanged.
//! `HYETO_TEST_SEED` and `HYETO_TEST_TRIALS` draw other or more trials, and `HYETO_TEST_FAULT` runs
//! only those of one fault. The rates are printed.

mod faults;
mod unspoiled;

use std::collections::BTreeMap;
use std::path::Path;

use hyeto_base::{Error, Notices, random};
use hyeto_radar::process::{ProcessOptions, Survey, process};
use hyeto_radar::{Band, Blend, RainMethod, RainSweep, Volume};
use hyeto_radar_files::find_scans;
use rand::seq::IndexedRandom;

use crate::{Workplace, number_from_environment};
use faults::{FAULTS, Victim};
use unspoiled::unspoiled_sweeps_are_given_only_their_true_faults;

crate::tests![
    spoiled_sweeps_give_the_rain_of_their_twins_or_none,
    unspoiled_sweeps_are_given_only_their_true_faults
];

/// The real sweeps with rain.
const SWEEPS: [&str; 13] = [
    "sweep-x-boxpol/boxpol_20140810_1823.converted.odim.h5",
    "sweep-x-campinas/campinas_20171115_2150.converted.odim.h5",
    "sweep-c-kingcity",
    "sweep-c-monte-lema",
    "sweep-c-okinawa",
    "sweep-c-corozal",
    "sweep-s-lubbock",
    "volumes-belgium/behel.pvol.hdf",
    "volumes-belgium/bejab.pvol.hdf",
    "volumes-belgium/bewid.pvol.hdf",
    "series-feldberg-tuerkheim/feldberg/feldberg_20080602_1700.converted.odim.h5",
    "series-feldberg-tuerkheim/tuerkheim/tuerkheim_20080602_1745.converted.odim.h5",
    "formats/cfrad.20080411_181143.771_to_20080411_181635.745_KHTX_SUR.nc",
];

/// The Zh of one gate scatters by a decibel or two, which alone is 30% of its rain. So the rain of
/// fewer gates than this cannot be compared.
const FEWEST_SUMMED_GATES: usize = 30;

/// An unspoiled volume and its rain.
struct Twin {
    name: &'static str,
    volume: Volume,
    rain: RainSweep,
}

impl Twin {
    fn read(data: &Path, name: &'static str) -> Self {
        let volume = read_volumes(data, name).remove(0);
        let rain = rain_of(&volume).unwrap();
        // Each higher sweep is read now, so that the trials need not read it again.
        for other in volume.others() {
            other.sweep();
        }
        Self { name, volume, rain }
    }
}

/// Reads each scan of a real input.
fn read_volumes(data: &Path, name: &str) -> Vec<Volume> {
    let files = [data.join("radar").join(name).into()];
    let options = ProcessOptions::default();
    let scans = find_scans(
        &files,
        &Default::default(),
        &options,
        &(),
        &mut Notices::default(),
    );
    scans
        .unwrap()
        .iter()
        .map(|scan| scan.read_volume().unwrap())
        .collect()
}

fn rain_of(volume: &Volume) -> Result<RainSweep, Error> {
    let processed = process(volume, &Survey::default(), &ProcessOptions::default())?;
    let band = volume.main.header.band.unwrap_or(Band::C);
    Ok(RainMethod::Laws(Blend::named(Blend::USUAL, band)?).apply(processed, 1.0))
}

/// How the rain of a spoiled sweep compares with its twin's.
#[derive(Debug, Default)]
struct Comparison {
    /// The spoiled gates at which the twin's rain is known.
    spoiled: usize,
    /// Those of them that are not missing, and the sums of their rates.
    known: usize,
    sum_mm_h: f64,
    twin_sum_mm_h: f64,
    /// The spoiled gates at which the twin has rain, those that are dry, and those whose own rate is
    /// over 30% off.
    wet: usize,
    dried: usize,
    off: usize,
    /// The other gates at which the twin's rain is known, and those that have changed.
    others: usize,
    changed: usize,
}

impl Comparison {
    fn of(rates_mm_h: &[f32], victim: &Victim<'_>) -> Self {
        let mut tally = Self::default();
        for (gate, (&rate, &twin)) in rates_mm_h.iter().zip(victim.twin_mm_h).enumerate() {
            let is_within = |share: f32| (rate - twin).abs() <= share * twin + 0.001;
            if twin.is_nan() {
                continue;
            } else if !victim.is_spoiled[gate] {
                tally.others += 1;
                tally.changed += usize::from(!is_within(0.01));
                continue;
            }
            tally.spoiled += 1;
            if twin >= 0.5 {
                tally.wet += 1;
                tally.dried += usize::from(rate == 0.0);
                tally.off += usize::from(!rate.is_nan() && !is_within(0.3));
            }
            if !rate.is_nan() {
                tally.known += 1;
                tally.sum_mm_h += f64::from(rate);
                tally.twin_sum_mm_h += f64::from(twin);
            }
        }
        tally
    }

    fn is_right(&self) -> bool {
        // A hundredth of a mm/h at each gate is no rain, whatever share of the twin's it is.
        let allowed_mm_h = 0.3 * self.twin_sum_mm_h + 0.01 * self.known as f64;
        let is_near = (self.sum_mm_h - self.twin_sum_mm_h).abs() <= allowed_mm_h;
        (is_near || self.known < FEWEST_SUMMED_GATES)
            && self.dried <= self.wet / 20
            && self.changed <= self.others / 20
    }
}

/// How the trials of one fault went.
#[derive(Debug, Default)]
struct Score {
    trials: usize,
    right: usize,
    /// Those of the right ones that were refused.
    refused: usize,
    wet_gates: usize,
    wet_gates_off: usize,
}

fn run_trial(twins: &[Twin], seed: u64, index: u64, scores: &mut BTreeMap<&str, Score>) {
    let (fault, spoil) = FAULTS[index as usize % FAULTS.len()];
    let mut random = random::stream(seed, "spoiled sweeps", index);
    let (twin, victim, story) = loop {
        let twin = twins.choose(&mut random).unwrap();
        let mut victim = Victim {
            sweep: twin.volume.main.clone(),
            twin_mm_h: &twin.rain.rates_mm_h,
            is_spoiled: vec![false; twin.rain.rates_mm_h.len()],
            random,
        };
        match spoil(&mut victim) {
            Some(story) => break (twin, victim, story),
            None => random = victim.random,
        }
    };
    let score = scores.entry(fault).or_default();
    score.trials += 1;
    let volume = Volume::new(victim.sweep.clone(), twin.volume.others().to_vec());
    let Ok(rain) = rain_of(&volume) else {
        score.right += 1;
        score.refused += 1;
        return;
    };
    let comparison = Comparison::of(&rain.rates_mm_h, &victim);
    score.wet_gates += comparison.wet;
    score.wet_gates_off += comparison.off;
    if comparison.is_right() {
        score.right += 1;
    } else {
        println!("{index} {fault}: {story}; {}; {comparison:.0?}", twin.name);
    }
}

fn spoiled_sweeps_give_the_rain_of_their_twins_or_none(data: &Path, _: &Workplace) {
    let twins = SWEEPS.map(|name| Twin::read(data, name));
    let seed = number_from_environment("HYETO_TEST_SEED", 1);
    let count = number_from_environment("HYETO_TEST_TRIALS", 100);
    let mut scores = BTreeMap::new();
    let only_fault = std::env::var("HYETO_TEST_FAULT").unwrap_or_default();
    let is_wanted = |&index: &u64| {
        FAULTS[index as usize % FAULTS.len()]
            .0
            .starts_with(&only_fault)
    };
    for index in (0..count).filter(is_wanted) {
        run_trial(&twins, seed, index, &mut scores);
    }
    for (fault, score) in &scores {
        println!("{fault}: {score:?}");
    }
    let right: usize = scores.values().map(|score| score.right).sum();
    let trials: usize = scores.values().map(|score| score.trials).sum();
    println!("Of {trials} trials, {right} were right");
    // The aim is every trial. docs/accuracy.md gives the rate that is reached, and what is missed.
    assert!(right as f64 >= 0.93 * trials as f64);
}
