//! Filling hidden gates from the lowest higher sweep that sees them.
//!
//! The higher sweep goes through the same steps as the main one. It may still differ from it: its
//! beam can pass over shallow rain, or meet rain that evaporates or grows on the way down. So the
//! two are first compared where both see, beside the hidden gates and at their range. Where they
//! differ a little, the higher sweep's Zh is shifted to match. Where they differ much, it is not
//! used.
//!
//! Showers move and lean between the two sweeps, so they differ from gate to gate. That evens out
//! over a blocked sector with several showers, but not over one shower or a small patch, which is
//! then left missing.
//!
//! The thresholds are hyeto's own.

use std::cell::OnceCell;
use std::f64::consts::PI;

use hyeto_sweep::{Field, Header, OtherSweep, Overlay, Quantity, Ray, Sweep, median};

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
/// Each ring has this many slices. The number is odd, so that a slice has as many on either side.
const SLICES: usize = 15;
/// The angle of a slice.
const SLICE_DEG: f64 = 360.0 / SLICES as f64;
/// The sweeps are compared where one has this Zh. Light rain counts, since it is often shallow.
const COMPARED_DBZ: f32 = 10.0;
/// Fewer such gates than this show nothing about how they differ.
const FEWEST_COMPARED_GATES: usize = 100;
/// A higher sweep whose Zh differs by more than this does not show the same rain. It is a factor of
/// about 1.8 in rain.
const LARGEST_SHIFT_DB: f32 = 4.0;
/// The rain is showery if half the gates still differ by more than this after the shift.
const SHOWERY_DB: f32 = 2.0;
/// The errors of single showers even out over this area of more than light rain.
const SEVERAL_SHOWERS_KM2: f64 = 100.0;

/// Gives each of the `hidden` gates the moments of the lowest of the `higher` sweeps that sees it.
/// `process` screens and corrects one of those sweeps.
pub(crate) fn fill_from_above(
    main: &mut Processed,
    mut hidden: Vec<usize>,
    higher: &[OtherSweep],
    process: impl Fn(&Sweep) -> Option<Processed>,
) {
    let paths = Paths::new(&main.sweep);
    let area_km2 = |&index: &usize| paths.area_km2(paths.spot(index));
    for other in higher.iter().take(MOST_SWEEPS) {
        if !is_worth_filling(&hidden, &paths, &main.sweep.header) {
            return;
        }
        let Some(upper) = other.sweep().and_then(&process) else {
            continue;
        };
        let stand_in = StandIn::new(main, &upper);
        let is_blocked_rain =
            |&&index: &&usize| main.echoes[index] == Echo::Blocked && stand_in.has_rain(index);
        let blocked_rain_km2: f64 = hidden.iter().filter(is_blocked_rain).map(area_km2).sum();
        let showers_even_out = blocked_rain_km2 >= SEVERAL_SHOWERS_KM2;
        hidden.retain(|&index| !stand_in.fill(main, index, showers_even_out));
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
    /// The slice of the circle in which each ray of the main sweep lies.
    slice_of_ray: Vec<usize>,
    /// The slices of each ring, clockwise.
    rings: Vec<[Slice; SLICES]>,
}

/// The part of a ring that lies between two azimuths.
#[derive(Default)]
struct Slice {
    /// How much higher the main sweep's Zh is, at the gates where both sweeps see and one has rain. A
    /// difference is infinite where the other has no echo.
    differences_db: Vec<f32>,
    /// How the sweeps compare around here, once that has been needed. None if they do not show the
    /// same rain.
    likeness: OnceCell<Option<Likeness>>,
}

impl<'a> StandIn<'a> {
    /// Compares a higher sweep with the main one.
    fn new(main: &Processed, upper: &'a Processed) -> Self {
        let header = &main.sweep.header;
        let slice_of =
            |ray: &Ray| (ray.azimuth_deg.rem_euclid(360.0) / SLICE_DEG) as usize % SLICES;
        let mut stand_in = Self {
            upper,
            overlay: Overlay::new(&main.sweep, &upper.sweep),
            gates_per_ray: header.gates,
            ring_gates: header.gates_in(RING_KM).max(1),
            slice_of_ray: main.sweep.rays.iter().map(slice_of).collect(),
            rings: Vec::new(),
        };
        stand_in.rings = stand_in.compare_with(main);
        stand_in
    }

    /// Gathers the differences in each slice of each ring.
    fn compare_with(&self, main: &Processed) -> Vec<[Slice; SLICES]> {
        let mut rings: Vec<[Slice; SLICES]> = Vec::new();
        let ring_count = self.gates_per_ray.div_ceil(self.ring_gates);
        rings.resize_with(ring_count, || std::array::from_fn(|_| Slice::default()));
        let upper_zh = self.upper.zh();
        for (ray, ray_zh) in main.zh().chunks(self.gates_per_ray).enumerate() {
            for (gate, &main_dbz) in ray_zh.iter().enumerate() {
                let Some(upper_index) = self.overlay.index(ray, gate) else {
                    continue;
                };
                let upper_dbz = upper_zh[upper_index];
                let difference_db = main_dbz - upper_dbz;
                if main_dbz.max(upper_dbz) >= COMPARED_DBZ && !difference_db.is_nan() {
                    let slice = &mut rings[gate / self.ring_gates][self.slice_of_ray[ray]];
                    slice.differences_db.push(difference_db);
                }
            }
        }
        rings
    }

    /// Tells how the sweeps compare around a gate of the main one. It takes in slice after slice of
    /// the gate's ring, on both sides, until they hold enough rain.
    fn likeness_at(&self, index: usize) -> Option<Likeness> {
        let ring = &self.rings[index % self.gates_per_ray / self.ring_gates];
        let own = self.slice_of_ray[index / self.gates_per_ray];
        *ring[own].likeness.get_or_init(|| {
            let mut differences_db = ring[own].differences_db.clone();
            for away in 1..=SLICES / 2 {
                differences_db.extend(&ring[(own + away) % SLICES].differences_db);
                differences_db.extend(&ring[(own + SLICES - away) % SLICES].differences_db);
                if differences_db.len() >= FEWEST_COMPARED_GATES {
                    break;
                }
            }
            Likeness::of(&mut differences_db)
        })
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

    /// Tells whether there is more than light rain over a gate of the main sweep.
    fn has_rain(&self, index: usize) -> bool {
        self.gate_over(index)
            .is_some_and(|over| self.upper.zh()[over] >= LIGHT_RAIN_DBZ)
    }

    /// Copies to a gate of the main sweep what lies over it. Tells whether that could be done.
    /// `showers_even_out` says that the blocked gates hold several showers.
    fn fill(&self, main: &mut Processed, index: usize, showers_even_out: bool) -> bool {
        let Some(over) = self.gate_over(index) else {
            return false;
        };
        let Some(likeness) = self.likeness_at(index) else {
            return false;
        };
        let upper_dbz = self.upper.zh()[over];
        // A filtered gate is known to lie in rain, so the higher beam has missed that rain.
        let is_missed = upper_dbz == Field::NO_ECHO && main.echoes[index] == Echo::Filtered;
        let is_patch_in_showers = likeness.is_showery
            && !(showers_even_out && main.echoes[index] == Echo::Blocked)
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

/// How a higher sweep compares with the main one in a part of a ring.
#[derive(Clone, Copy)]
struct Likeness {
    /// What must be added to its Zh.
    shift_db: f32,
    /// Whether single gates differ much even then, or there are too few to tell.
    is_showery: bool,
}

impl Likeness {
    /// Sums up the differences. None if the higher sweep does not show the same rain.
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
