//! What is known of a sweep before its values are read, and the limits that it must keep.
//!
//! The limits are hyeto's own. They are wide, since they are meant to catch damaged files.

use std::ops::{Range, RangeInclusive};

use hyeto_base::{Error, message};

use crate::band::Band;
use crate::operation::Operation;
use crate::site::Site;

/// Two angles that differ by no more than this count as the same elevation. It is hyeto's own
/// choice.
pub const SAME_ELEVATION_DEG: f64 = 0.15;
/// A sweep of more gates than this is refused, so that a damaged file cannot fill the memory.
const MOST_GATES: usize = 12_000_000;
/// A sweep of more rays than this, or of more gates in a ray, is refused for the same reason.
const MOST_RAYS_OR_GATES: usize = 50_000;
/// The lengths that a gate can have.
const GATE_LENGTHS_KM: RangeInclusive<f64> = 0.002..=5.0;
/// No radar's first gate is as far out as this.
const FARTHEST_FIRST_GATE_KM: f64 = 200.0;
/// No radar's last gate is as far out as this.
const FARTHEST_LAST_GATE_KM: f64 = 2000.0;
/// The times that a sweep can have: from 1970 to about 2190.
const POSSIBLE_SECONDS: Range<i64> = 0..7_000_000_000;
/// Above this elevation, the beam leaves the rain within a few kilometres.
const STEEPEST_DEG: f64 = 10.0;
/// A gate may lie this share of its length from where even spacing would put it.
const SPACING_TOLERANCE: f64 = 0.1;

/// What is known of a sweep before its values are read.
#[derive(Debug, Clone, PartialEq)]
pub struct Header {
    /// Where the radar stands.
    pub site: Site,
    /// The band. None if the file does not say, or if it is not one that is used for rain.
    pub band: Option<Band>,
    /// The frequency, if the file gives it.
    pub frequency_ghz: Option<f64>,
    /// When the sweep began.
    pub seconds: i64,
    /// The angle above the horizon that the antenna was set to.
    pub elevation_deg: f64,
    /// How the radar worked.
    pub operation: Operation,
    /// The number of rays.
    pub rays: usize,
    /// The number of gates in each ray.
    pub gates: usize,
    /// The range of the first gate's centre.
    pub first_gate_km: f64,
    /// The distance from one gate to the next.
    pub gate_km: f64,
}

impl Header {
    /// Tells whether the antenna turned in azimuth, which makes a plan position indicator (PPI).
    pub fn is_ppi(&self) -> bool {
        !matches!(self.operation, Operation::OtherMode(_))
    }

    /// Gives the distance along the beam to a gate's centre.
    pub fn range_km(&self, gate: usize) -> f64 {
        self.first_gate_km + gate as f64 * self.gate_km
    }

    /// Gives the number of gates that comes nearest to a length along the beam.
    pub fn gates_in(&self, kilometres: f64) -> usize {
        (kilometres / self.gate_km).round() as usize
    }

    /// Refuses a size, gates or a time that no radar has. The place may still be unknown.
    pub fn validate(&self) -> Result<(), Error> {
        self.check_size()?;
        self.check_gates()?;
        if POSSIBLE_SECONDS.contains(&self.seconds) && self.elevation_deg.abs() <= 360.0 {
            return Ok(());
        }
        Err(Error::invalid("a sweep has no possible time or elevation"))
    }

    /// Refuses a sweep without gates, or with too many.
    fn check_size(&self) -> Result<(), Error> {
        let total_gates = self.rays.saturating_mul(self.gates);
        if (1..=MOST_GATES).contains(&total_gates)
            && self.rays.max(self.gates) <= MOST_RAYS_OR_GATES
        {
            return Ok(());
        }
        let cause = message!(
            "a sweep claims {rays} rays of {gates} gates, \
             and the limits are {most_of_either} of either and {most} in all",
            rays = self.rays,
            gates = self.gates,
            most_of_either = MOST_RAYS_OR_GATES,
            most = MOST_GATES,
        );
        if total_gates == 0 {
            Err(Error::invalid(cause))
        } else {
            Err(Error::too_large(cause))
        }
    }

    /// Refuses gates of an impossible length or range.
    fn check_gates(&self) -> Result<(), Error> {
        if GATE_LENGTHS_KM.contains(&self.gate_km)
            && self.first_gate_km.abs() < FARTHEST_FIRST_GATE_KM
            && self.range_km(self.gates) < FARTHEST_LAST_GATE_KM
        {
            return Ok(());
        }
        Err(Error::invalid(message!(
            "gates cannot be {length} km long and begin at {first} km",
            length = self.gate_km,
            first = self.first_gate_km,
        ))
        .with_remedy("Correct the ranges in the file, or their unit"))
    }

    /// Refuses a sweep that does not see the rain near the ground.
    pub fn check_for_rain(&self) -> Result<(), Error> {
        self.operation.check()?;
        if self.elevation_deg > STEEPEST_DEG {
            let cause = message!(
                "an elevation of {elevation:.1} degrees is too steep for rain",
                elevation = self.elevation_deg,
            );
            let remedy = message!(
                "Give a sweep of {most} degrees or less",
                most = STEEPEST_DEG
            );
            return Err(Error::insufficient(cause).with_remedy(remedy));
        }
        Ok(())
    }
}

/// Where the evenly spaced gates of a ray lie.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GateSpacing {
    /// The range of the first gate's centre.
    pub first_gate_km: f64,
    /// The distance from one gate to the next.
    pub gate_km: f64,
}

impl GateSpacing {
    /// Finds the spacing from each gate's range. `units_per_km` gives the unit of the ranges: it is
    /// 1000 if they are in metres. It fails if there are under two gates, or if they are not evenly
    /// spaced.
    pub fn of(ranges: &[f64], units_per_km: f64) -> Result<Self, Error> {
        let [first, .., last] = *ranges else {
            return Err(Error::invalid("a ray has fewer than two gates"));
        };
        let spacing = (last - first) / (ranges.len() - 1) as f64;
        let is_even = ranges.iter().enumerate().all(|(gate, range)| {
            (range - first - gate as f64 * spacing).abs() <= SPACING_TOLERANCE * spacing
        });
        if !is_even {
            return Err(Error::invalid("its gates are not evenly spaced"));
        }
        Ok(Self {
            first_gate_km: first / units_per_km,
            gate_km: spacing / units_per_km,
        })
    }
}
