//! Taking the account of one scan.
//!
//! The rain that a removed echo would have given is that of its measured Zh alone, since its other
//! moments are not those of rain. That rain is found once for each narrow class of Zh, and
//! looked up for each gate.

use hyeto_sweep::{Observation, Quantity, Sweep};
use rayon::prelude::*;

use super::areas::GateAreas;
use super::corrections::find_shifts;
use super::ledger::{Account, Sight};
use crate::rate::{RainMethod, RainSweep};

/// The lowest class of Zh lies here. Weaker echo gives no rain to speak of.
const LOWEST_DBZ: f32 = -20.0;
/// The width of a class of Zh. Half of it changes a gate's rain by about 2%, up or down.
const CLASS_DB: f32 = 0.25;
/// The number of classes, which reach up to 80 dBZ. Stronger echo counts in the last.
const CLASSES: usize = 401;
/// Rays are summed in batches of this many. A fixed size gives the same sums on any number of
/// threads.
const RAYS_PER_BATCH: usize = 32;

/// Takes the account of one scan, within `reach_km` of the radar.
///
/// `measured` is the sweep with its moments checked. `rain` came from it by `method`, and was
/// multiplied by `factor`.
pub fn take_account(
    measured: &Sweep,
    rain: &RainSweep,
    method: &RainMethod,
    factor: f64,
    reach_km: f64,
) -> Account {
    let areas = GateAreas::within(measured, reach_km);
    let scan = Scan {
        measured_zh: measured.values(Quantity::Zh),
        rain,
        areas: &areas,
        class_rates_mm_h: class_rates(method, factor),
    };
    let rays: Vec<usize> = (0..measured.header.rays).collect();
    let batches = rays.par_chunks(RAYS_PER_BATCH);
    let parts: Vec<Account> = batches.map(|rays| scan.sum_rays(rays)).collect();

    let mut account = Account {
        scans: 1,
        ..Account::default()
    };
    for part in &parts {
        account.add(part);
    }
    account.shifts = find_shifts(rain, &areas, method, factor, account.flow(Sight::Direct));
    account
}

/// Gives the rain of each class of Zh.
fn class_rates(method: &RainMethod, factor: f64) -> Vec<f64> {
    let of_class = |class: usize| Observation {
        zh_dbz: Some(f64::from(LOWEST_DBZ + class as f32 * CLASS_DB)),
        ..Observation::default()
    };
    let observations: Vec<Observation> = (0..CLASSES).map(of_class).collect();
    let rates = method.rates_mm_h(&observations);
    rates.into_iter().map(|rate| factor * rate).collect()
}

/// What is needed to sum the gates of a scan.
struct Scan<'a> {
    /// The Zh of each gate before screening and correction.
    measured_zh: &'a [f32],
    /// The rain.
    rain: &'a RainSweep,
    /// The area below each gate.
    areas: &'a GateAreas,
    /// The rain of each class of Zh.
    class_rates_mm_h: Vec<f64>,
}

impl Scan<'_> {
    /// Sums the areas and the flows of some rays.
    fn sum_rays(&self, rays: &[usize]) -> Account {
        let gates = self.rain.processed.sweep.header.gates;
        let mut account = Account::default();
        for &ray in rays {
            let radians = self.areas.ray_radians[ray];
            for (gate, km2_per_radian) in self.areas.km2_per_radian.iter().enumerate() {
                self.add_gate(ray * gates + gate, radians * km2_per_radian, &mut account);
            }
        }
        account
    }

    /// Adds one gate to an account.
    #[inline]
    fn add_gate(&self, gate_index: usize, area_km2: f64, account: &mut Account) {
        let echo = self.rain.processed.echoes[gate_index];
        let sight = Sight::of(self.rain, gate_index);
        let patch = &mut account.patches[echo as usize][sight as usize];
        patch.area_km2 += area_km2;
        let rate_mm_h = self.rain.rates_mm_h[gate_index];
        if rate_mm_h > 0.0 {
            patch.flow += area_km2 * f64::from(rate_mm_h);
        }
        if Account::REMOVED.contains(&echo) {
            account.removed_flows[echo as usize] += area_km2 * self.measured_rate(gate_index);
        }
    }

    /// Gives the rain that a gate's measured Zh would mean, or 0 if it has no value.
    fn measured_rate(&self, gate_index: usize) -> f64 {
        let zh_dbz = self.measured_zh[gate_index];
        if zh_dbz >= LOWEST_DBZ {
            let class = ((zh_dbz - LOWEST_DBZ) / CLASS_DB + 0.5) as usize;
            self.class_rates_mm_h[class.min(CLASSES - 1)]
        } else {
            0.0
        }
    }
}
