//! Filling hidden gates from the lowest higher sweep that sees them.
//!
//! The higher sweep goes through the same steps as the main one. It may still differ from it: its
//! beam can pass over shallow rain, or meet rain that evaporates or grows on the way down. So the
//! two are first compared where both see, in rings around the radar. In a ring where they differ a
//! little, the higher sweep's Zh is shifted to match. Where they differ much, it is not used.
//!
//! Showers move and lean between the two sweeps, so they differ from gate to gate. That evens out
//! over a blocked sector, but not over a small patch, which is then left missing if it has rain.
//!
//! The thresholds are hyeto's own.

use std::f64::consts::PI;

use hyeto_sweep::{Field, Header, OtherSweep, Overlay, Quantity, Sweep, median};

use super::around::LIGHT_RAIN_DBZ;
use super::paths::Paths;
use crate::echo::Echo;
use crate::processed::Processed;

/// No more higher sweeps than this are tried.
const MOST_SWEEPS: usize = 3;
/// Another sweep takes as long as the main one. So it is used only if the hidden gates cover this
/// share of the circle that reaches to the farthest of them.
const LEAST_SHARE: f64 = 0.002;
/// The two sweeps are compared in rings of this width.
const RING_KM: f64 = 10.0;
/// A ring with fewer gates of more than light rain than this shows nothing about how they differ.
const FEWEST_COMPARED_GATES: usize = 100;
/// A higher sweep whose Zh differs by more than this does not show the same rain. It is a factor of
/// about 1.8 in rain.
const LARGEST_SHIFT_DB: f32 = 4.0;
/// The rain is showery if half the gates still differ by more than this after the shift.
const SHOWERY_DB: f32 = 2.0;

/// Gives each of the `hidden` gates the moments of the lowest of the `higher` sweeps that sees it.
/// `process` screens and corrects one of those sweeps.
pub(crate) fn fill_from_above(
    main: &mut Processed,
    mut hidden: Vec<usize>,
    higher: &[OtherSweep],
    process: impl Fn(&Sweep) -> Option<Processed>,
) {
    let paths = Paths::new(&main.sweep);
    for other in higher.iter().take(MOST_SWEEPS) {
        if !is_worth_filling(&hidden, &paths, &main.sweep.header) {
            return;
        }
        let Some(upper) = other.sweep().and_then(&process) else {
            continue;
        };
        let stand_in = StandIn::new(main, &upper);
        hidden.retain(|&index| !stand_in.fill(main, index));
        // A still higher sweep can help only where something hides this one too.
        hidden.retain(|&index| stand_in.is_obstructed(index));
    }
}

/// Tells whether these hidden gates cover enough ground to process another sweep for them.
fn is_worth_filling(hidden: &[usize], paths: &Paths, header: &Header) -> bool {
    let mut area_km2 = 0.0;
    let mut farthest_gate = 0;
    for &index in hidden {
        let spot = paths.spot(index);
        area_km2 += paths.area_km2(spot);
        farthest_gate = farthest_gate.max(spot.gate);
    }
    area_km2 > LEAST_SHARE * PI * header.range_km(farthest_gate).powi(2)
}

/// A higher sweep that stands in for the main one.
struct StandIn<'a> {
    /// The higher sweep, screened and corrected.
    upper: &'a Processed,
    /// Which of its gates lies over each gate of the main sweep.
    overlay: Overlay,
    /// The number of gates in a ray of the main sweep.
    gates_per_ray: usize,
    /// The number of gates along a ray that make a ring.
    ring_gates: usize,
    /// For each ring, how it differs from the main sweep. None where it does not show the same rain.
    rings: Vec<Option<Likeness>>,
}

impl<'a> StandIn<'a> {
    /// Compares a higher sweep with the main one.
    fn new(main: &Processed, upper: &'a Processed) -> Self {
        let header = &main.sweep.header;
        let mut stand_in = Self {
            upper,
            overlay: Overlay::new(&main.sweep, &upper.sweep),
            gates_per_ray: header.gates,
            ring_gates: header.gates_in(RING_KM).max(1),
            rings: Vec::new(),
        };
        let mut differences_db = stand_in.differences_by_ring(main);
        stand_in.rings = differences_db
            .iter_mut()
            .map(|ring| Likeness::of(ring))
            .collect();
        stand_in
    }

    /// Lists for each ring how much higher the main sweep's Zh is, at the gates where both sweeps
    /// see and one has rain. A difference is infinite where the other has no echo.
    fn differences_by_ring(&self, main: &Processed) -> Vec<Vec<f32>> {
        let mut rings = vec![Vec::new(); self.gates_per_ray.div_ceil(self.ring_gates)];
        let upper_zh = self.upper.zh();
        for (ray, ray_zh) in main.zh().chunks(self.gates_per_ray).enumerate() {
            for (gate, &main_dbz) in ray_zh.iter().enumerate() {
                let Some(upper_index) = self.overlay.index(ray, gate) else {
                    continue;
                };
                let upper_dbz = upper_zh[upper_index];
                let difference_db = main_dbz - upper_dbz;
                if main_dbz.max(upper_dbz) >= LIGHT_RAIN_DBZ && !difference_db.is_nan() {
                    rings[gate / self.ring_gates].push(difference_db);
                }
            }
        }
        rings
    }

    /// Gives the index of the gate that lies over a gate of the main sweep.
    fn gate_over(&self, index: usize) -> Option<usize> {
        self.overlay
            .index(index / self.gates_per_ray, index % self.gates_per_ray)
    }

    /// Tells whether the beam over a gate of the main sweep is itself blocked or in clutter.
    fn is_obstructed(&self, index: usize) -> bool {
        self.gate_over(index)
            .is_some_and(|over| self.upper.echoes[over].is_obstructed())
    }

    /// Copies to a gate of the main sweep what lies over it. Tells whether that could be done.
    fn fill(&self, main: &mut Processed, index: usize) -> bool {
        let Some(over) = self.gate_over(index) else {
            return false;
        };
        let Some(likeness) = self.rings[index % self.gates_per_ray / self.ring_gates] else {
            return false;
        };
        let upper_dbz = self.upper.zh()[over];
        // A filtered gate is known to lie in rain, so the higher beam has missed that rain.
        let is_missed = upper_dbz == Field::NO_ECHO && main.echoes[index] == Echo::Filtered;
        let is_patch_in_showers = likeness.is_showery
            && main.echoes[index] != Echo::Blocked
            && upper_dbz >= LIGHT_RAIN_DBZ;
        if upper_dbz.is_nan() || is_missed || is_patch_in_showers {
            return false;
        }
        main.values_mut(Quantity::Zh)[index] = upper_dbz + likeness.shift_db;
        for quantity in [Quantity::Zdr, Quantity::Kdp] {
            if let Some(field) = self.upper.sweep.field(quantity) {
                main.values_mut(quantity)[index] = field.values()[over];
            }
        }
        true
    }
}

/// How a higher sweep compares with the main one in a ring.
#[derive(Clone, Copy)]
struct Likeness {
    /// What must be added to its Zh.
    shift_db: f32,
    /// Whether single gates differ much even then, or there are too few to tell.
    is_showery: bool,
}

impl Likeness {
    /// Sums up the differences of a ring. None if the higher sweep does not show the same rain.
    fn of(differences_db: &mut [f32]) -> Option<Self> {
        if differences_db.len() < FEWEST_COMPARED_GATES {
            return Some(Self {
                shift_db: 0.0,
                is_showery: true,
            });
        }
        let shift_db = median(differences_db).filter(|shift| shift.abs() <= LARGEST_SHIFT_DB)?;
        let is_far = |difference: &&f32| (**difference - shift_db).abs() > SHOWERY_DB;
        let far_gates = differences_db.iter().filter(is_far).count();
        Some(Self {
            shift_db,
            is_showery: 2 * far_gates > differences_db.len(),
        })
    }
}
