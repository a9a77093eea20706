//! Sampling a sweep on rings: circles round the radar, each of which the beam meets at one height.
//!
//! Every sweep of a radar is sampled over the same spots of ground, so two sweeps can be compared
//! spot by spot. All limits are hyeto's own.

use hyeto_sweep::{Compass, Field, Quantity, Sweep, median_of_five};

use super::beam::Place;

/// The number of spots on a ring, evenly spaced in azimuth.
pub(super) const SPOTS: usize = 180;
/// A ring with fewer usable spots than this tells nothing.
pub(super) const FEWEST_SPOTS: usize = 10;
/// Rain on this share of a ring is more than one storm or squall line.
const BROAD_SHARE: f64 = 0.25;
/// Nearer than this, the ground and the radar's own recovery from its pulse spoil Zh.
const FIRST_RING_KM: f64 = 3.0;
/// Each ring is this many times as far out as the one before, as the beam widens with range.
const RING_GROWTH: f64 = 1.06;
/// The number of rings. The last one is at 224 km, where a beam is too wide to show a band.
const RINGS: i32 = 75;
/// The five gates of a spot are rough if their Zh spans more than this. Widespread rain is smooth,
/// and clutter and the edges of showers are not.
const ROUGH_DB: f32 = 12.0;
/// Echo with a lower RHOHV is not rain or snow, even where it melts.
const LEAST_RHOHV: f32 = 0.8;
/// Weaker echo may be insects, or cloud whose rain does not reach the ground.
pub(super) const RAIN_DBZ: f32 = 15.0;

/// The echo over one spot of ground: the medians of five gates along a ray.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    /// Zh. It is NaN unless there is a smooth echo that could be rain or snow.
    pub zh_dbz: f32,
    /// RHOHV. It is NaN if it is not known.
    pub rhohv: f32,
}

impl Spot {
    /// A spot that tells nothing.
    const EMPTY: Self = Self {
        zh_dbz: f32::NAN,
        rhohv: f32::NAN,
    };

    /// Reads the five gates that begin at an index into the sweep's fields.
    fn read(sweep: &Sweep, first_index: usize) -> Option<Self> {
        let five_of = |field: &Field| -> Option<[f32; 5]> {
            let values = *field.values().get(first_index..)?.first_chunk::<5>()?;
            let are_known = values.iter().all(|value| value.is_finite());
            are_known.then_some(values)
        };
        let zh = five_of(sweep.field(Quantity::Zh)?)?;
        let span_db = zh.into_iter().reduce(f32::max)? - zh.into_iter().reduce(f32::min)?;
        let rhohv = sweep.field(Quantity::RhoHv).and_then(five_of);
        let rhohv = rhohv.map_or(f32::NAN, median_of_five);
        if span_db > ROUGH_DB || rhohv < LEAST_RHOHV {
            return None;
        }
        Some(Self {
            zh_dbz: median_of_five(zh),
            rhohv,
        })
    }
}

/// One circle round the radar, as one sweep sees it.
pub(super) struct Ring {
    /// Which ring it is. Rings of the same number lie over the same ground.
    pub number: i32,
    /// Where the beam is.
    pub place: Place,
    /// The echo at each azimuth.
    pub spots: [Spot; SPOTS],
    /// How many of the spots the sweep has a ray for. A scan of a sector lacks some.
    scanned_spots: usize,
}

impl Ring {
    /// Counts the spots whose echo is strong enough to be rain.
    pub fn wet_spots(&self) -> usize {
        self.spots
            .iter()
            .filter(|spot| spot.zh_dbz >= RAIN_DBZ)
            .count()
    }

    /// Tells whether the ring has enough rain to tell anything.
    pub fn has_rain(&self) -> bool {
        self.wet_spots() >= FEWEST_SPOTS
    }

    /// Tells whether the ring has rain in many of its azimuths.
    pub fn is_broad(&self) -> bool {
        let least_spots = BROAD_SHARE * self.scanned_spots as f64;
        self.has_rain() && self.wet_spots() as f64 >= least_spots
    }
}

/// Samples a sweep on all the rings that it reaches, from the nearest to the farthest.
pub(super) fn rings_of(sweep: &Sweep) -> Vec<Ring> {
    let header = &sweep.header;
    let compass = Compass::new(&sweep.rays);
    let rays: [Option<usize>; SPOTS] = std::array::from_fn(|spot| {
        let azimuth_deg = (spot as f64 + 0.25) * 360.0 / SPOTS as f64;
        compass.ray(Compass::point(azimuth_deg))
    });
    let mut rings = Vec::new();
    for number in 0..RINGS {
        let position = header.gate_position(FIRST_RING_KM * RING_GROWTH.powi(number));
        let has_five_gates = (2.0..header.gates as f64 - 2.0).contains(&position);
        if !has_five_gates {
            continue;
        }
        let gate = position as usize;
        let read = |ray: Option<usize>| Spot::read(sweep, ray? * header.gates + gate - 2);
        rings.push(Ring {
            number,
            place: Place::of(header, gate),
            spots: rays.map(|ray| read(ray).unwrap_or(Spot::EMPTY)),
            scanned_spots: rays.iter().flatten().count(),
        });
    }
    rings
}
