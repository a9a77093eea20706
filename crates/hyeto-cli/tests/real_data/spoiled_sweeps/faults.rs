//! The ways in which a sweep is spoiled.

use hyeto_radar::{Field, Quantity, Sweep};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// A sweep that is being spoiled.
pub struct Victim<'a> {
    pub sweep: Sweep,
    /// The rain of the unspoiled sweep.
    pub twin_mm_h: &'a [f32],
    /// Whether each gate has been spoiled.
    pub is_spoiled: Vec<bool>,
    pub random: ChaCha8Rng,
}

/// Spoils a sweep and says how. None if the fault does not suit the sweep or the place drawn.
pub type Fault = fn(&mut Victim<'_>) -> Option<String>;

pub const FAULTS: [(&str, Fault); 5] = [
    ("fill for no echo", fill_for_no_echo),
    ("fill in rain", fill_in_rain),
    ("scale", scale),
    ("holes", holes),
    ("sector", sector),
];

/// A spoiled place must be in rain of this rate, at this share of its gates.
const RAIN_MM_H: f32 = 0.3;
const RAIN_SHARE: f64 = 0.7;

impl Victim<'_> {
    /// Changes one quantity at these gates. None if the sweep lacks it.
    fn change(
        &mut self,
        quantity: Quantity,
        gates: &[usize],
        change: impl Fn(f32) -> f32,
    ) -> Option<()> {
        let values = self.sweep.field_mut(quantity)?.values_mut();
        for &gate in gates {
            values[gate] = change(values[gate]);
            self.is_spoiled[gate] = true;
        }
        Some(())
    }

    fn all_gates(&self) -> Vec<usize> {
        (0..self.twin_mm_h.len()).collect()
    }

    /// Draws gates until one has rain. A small change in the twin's rain then seldom changes a trial.
    fn wet_gate(&mut self) -> Option<usize> {
        let count = self.twin_mm_h.len();
        let mut drawn = (0..count).map(|_| self.random.random_range(0..count));
        drawn.find(|&gate| self.twin_mm_h[gate] >= RAIN_MM_H)
    }

    /// Lists the gates from a first one on, over so many degrees clockwise and kilometres outwards.
    fn block(&self, first: usize, degrees: f64, kilometres: f64) -> Vec<usize> {
        let header = &self.sweep.header;
        let first_deg = self.sweep.rays[first / header.gates].azimuth_deg;
        let near = first % header.gates;
        let far = header.gates.min(near + header.gates_in(kilometres).max(1));
        let mut gates = Vec::new();
        for (index, ray) in self.sweep.rays.iter().enumerate() {
            if (ray.azimuth_deg - first_deg).rem_euclid(360.0) <= degrees {
                gates.extend(index * header.gates + near..index * header.gates + far);
            }
        }
        gates
    }

    /// Draws a block that lies in rain, of up to so many kilometres each way.
    fn block_in_rain(&mut self, most_km: f64) -> Option<Vec<usize>> {
        let first = self.wet_gate()?;
        let range_km = self.sweep.header.range_km(first % self.sweep.header.gates);
        let degrees = (self.random.random_range(0.0..most_km) / range_km).to_degrees();
        let kilometres = self.random.random_range(0.0..most_km);
        let gates = self.block(first, degrees.min(30.0), kilometres);
        gates
            .iter()
            .all(|&gate| self.twin_mm_h[gate] >= RAIN_MM_H)
            .then_some(gates)
    }

    /// Draws a quantity, and a fill value that files use for it.
    fn fill(&mut self) -> (Quantity, f32) {
        let choices: [(Quantity, &[f32]); 5] = [
            (
                Quantity::Zh,
                &[
                    -99.9, -64.0, -33.0, -32.0, 0.0, 63.5, 80.0, 95.5, 99.0, 327.67,
                ],
            ),
            (
                Quantity::Zh,
                &[-327.68, -128.0, -31.5, -30.0, 70.0, 96.0, 127.5, 255.0],
            ),
            (Quantity::Zdr, &[-99.0, -8.0, 0.0, 7.94, 327.67]),
            (Quantity::PhiDp, &[-327.68, -180.0, 0.0, 360.0, 655.35]),
            (Quantity::RhoHv, &[-1.0, 0.0, 1.275, 2.55, 99.0]),
        ];
        let (quantity, values) = choices.choose(&mut self.random).unwrap();
        (*quantity, *values.choose(&mut self.random).unwrap())
    }
}

/// Puts a value that the file does not declare at every gate without a measurement.
fn fill_for_no_echo(victim: &mut Victim<'_>) -> Option<String> {
    let (quantity, fill) = victim.fill();
    let values = victim.sweep.field(quantity)?.values();
    let mut gates = victim.all_gates();
    gates.retain(|&gate| !values[gate].is_finite());
    gates.first()?;
    victim.change(quantity, &gates, |_| fill)?;
    Some(format!("{quantity:?} of {fill}"))
}

/// Puts such a value into a sector of rays from some range on.
fn fill_in_rain(victim: &mut Victim<'_>) -> Option<String> {
    let (quantity, fill) = victim.fill();
    let first = victim.wet_gate()?;
    let degrees = victim.random.random_range(2.0..20.0);
    let gates = victim.block(first, degrees, 1000.0);
    victim.change(quantity, &gates, |_| fill)?;
    Some(format!(
        "{quantity:?} of {fill} over {degrees:.0} degrees from gate {first}"
    ))
}

/// Gives a whole quantity in another unit, or with a wrong gain.
fn scale(victim: &mut Victim<'_>) -> Option<String> {
    let gates = victim.all_gates();
    let gain = victim.random.random_range(0.3..0.85);
    let factors = [
        (Quantity::RhoHv, gain),
        (Quantity::RhoHv, 100.0),
        (Quantity::RhoHv, 255.0),
        (Quantity::PhiDp, 1.0_f32.to_radians()),
        (Quantity::Zh, 10.0),
        (Quantity::Zdr, 10.0),
    ];
    if victim.random.random_bool(0.2) {
        let linear = |dbz: f32| {
            if dbz.is_finite() {
                10.0_f32.powf(dbz / 10.0)
            } else {
                dbz
            }
        };
        victim.change(Quantity::Zh, &gates, linear)?;
        return Some("linear Z".to_owned());
    }
    let &(quantity, factor) = factors.choose(&mut victim.random)?;
    victim.change(quantity, &gates, |value| value * factor)?;
    Some(format!("{quantity:?} times {factor}"))
}

/// Cuts holes into the rain, as a radar's clutter filter does.
fn holes(victim: &mut Victim<'_>) -> Option<String> {
    let most_km = *[1.5, 4.0, 10.0].choose(&mut victim.random)?;
    let mut gates = Vec::new();
    for _ in 0..victim.random.random_range(1..=15) {
        gates.extend(victim.block_in_rain(most_km).unwrap_or_default());
    }
    gates.first()?;
    let keeps_unfiltered = victim.random.random_bool(0.5);
    let unfiltered = victim.sweep.field(Quantity::Zh)?.clone();
    for quantity in Quantity::ALL {
        victim.change(quantity, &gates, |_| Field::NO_ECHO);
    }
    if keeps_unfiltered {
        victim.sweep.set_field(Quantity::UnfilteredZh, unfiltered);
    }
    Some(format!(
        "{} gates in holes of up to {most_km} km, unfiltered Zh: {keeps_unfiltered}",
        gates.len()
    ))
}

/// Weakens a sector of up to 30 degrees by 10 dB or more, from some range on.
fn sector(victim: &mut Victim<'_>) -> Option<String> {
    let mut first = victim.wet_gate()?;
    let degrees = victim.random.random_range(1.0..30.0);
    let loss_db = victim.random.random_range(10.0..30.0);
    // The sector and five degrees to either side must lie in rain for some way.
    let header = victim.sweep.header.clone();
    let first_deg = victim.sweep.rays[first / header.gates].azimuth_deg;
    let is_near = |&gate: &usize| {
        (victim.sweep.rays[gate / header.gates].azimuth_deg - first_deg + 5.0).rem_euclid(360.0)
            <= degrees + 10.0
    };
    let around = Vec::from_iter(victim.block(first, 360.0, 20.0).into_iter().filter(is_near));
    let wet = around
        .iter()
        .filter(|&&gate| victim.twin_mm_h[gate] >= RAIN_MM_H)
        .count();
    if (wet as f64) < RAIN_SHARE * around.len() as f64 {
        return None;
    }
    first -= victim.random.random_range(0..=first % header.gates);
    let gates = victim.block(first, degrees, 1000.0);
    for quantity in [Quantity::Zh, Quantity::UnfilteredZh] {
        victim.change(quantity, &gates, |dbz| dbz - loss_db);
    }
    let from_km = header.range_km(first % header.gates);
    Some(format!(
        "{loss_db:.0} dB over {degrees:.0} degrees from {first_deg:.0}, beyond {from_km:.0} km"
    ))
}
