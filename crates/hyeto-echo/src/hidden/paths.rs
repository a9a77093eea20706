//! Stepping from gate to gate in a sweep: along a ray, or across the rays at one range.

use std::iter::successors;

use hyeto_sweep::{Header, RayNeighbours, Sweep};

/// A gate of a sweep.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The index of its ray.
    pub ray: usize,
    /// Its place along that ray.
    pub gate: usize,
}

/// The way from a gate to one of its four neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// Along the ray, away from the radar.
    Outwards,
    /// Along the ray, towards the radar.
    Inwards,
    /// To the next ray clockwise.
    Clockwise,
    /// To the next ray on the other side.
    Anticlockwise,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [
        Self::Outwards,
        Self::Inwards,
        Self::Clockwise,
        Self::Anticlockwise,
    ];
}

/// The gates of a sweep, and how they lie beside each other.
pub(super) struct Paths {
    /// The numbers of rays and gates, and the gates' ranges.
    header: Header,
    /// The rays beside each ray.
    neighbours: RayNeighbours,
}

impl Paths {
    /// Finds how the gates of a sweep lie.
    pub fn new(sweep: &Sweep) -> Self {
        Self {
            header: sweep.header.clone(),
            neighbours: RayNeighbours::new(&sweep.rays),
        }
    }

    /// Gives a gate's index in the fields of the sweep.
    #[inline]
    pub fn index(&self, spot: Spot) -> usize {
        spot.ray * self.header.gates + spot.gate
    }

    /// Gives the gate that has this index in the fields of the sweep.
    #[inline]
    pub fn spot(&self, index: usize) -> Spot {
        Spot {
            ray: index / self.header.gates,
            gate: index % self.header.gates,
        }
    }

    /// Gives the next gate in a direction, or None at the edge of the sweep.
    #[inline]
    pub fn next(&self, spot: Spot, direction: Direction) -> Option<Spot> {
        let mut next = spot;
        match direction {
            Direction::Outwards => next.gate += 1,
            Direction::Inwards => next.gate = spot.gate.checked_sub(1)?,
            Direction::Clockwise => next.ray = self.neighbours.clockwise(spot.ray)?,
            Direction::Anticlockwise => next.ray = self.neighbours.anticlockwise(spot.ray)?,
        }
        (next.gate < self.header.gates).then_some(next)
    }

    /// Lists the indices of the gates that follow one in a direction. Across the rays, it stops
    /// before it comes round to the first gate again.
    #[inline]
    pub fn walk(&self, start: Spot, direction: Direction) -> impl Iterator<Item = usize> {
        let step = move |&spot: &Spot| self.next(spot, direction);
        successors(self.next(start, direction), step)
            .take_while(move |spot| spot.ray != start.ray || spot.gate != start.gate)
            .map(|spot| self.index(spot))
    }

    /// Gives the distance from a gate to the next in a direction.
    #[inline]
    pub fn step_km(&self, spot: Spot, direction: Direction) -> f64 {
        match direction {
            Direction::Outwards | Direction::Inwards => self.header.gate_km,
            Direction::Clockwise | Direction::Anticlockwise => {
                self.header.range_km(spot.gate).abs() * self.neighbours.spacing_deg.to_radians()
            }
        }
    }

    /// Gives the number of steps in a direction that comes nearest to a distance.
    #[inline]
    pub fn steps_in(&self, kilometres: f64, spot: Spot, direction: Direction) -> usize {
        (kilometres / self.step_km(spot, direction) + 0.5) as usize
    }

    /// Gives the area of a gate.
    pub fn area_km2(&self, spot: Spot) -> f64 {
        self.header.gate_km * self.step_km(spot, Direction::Clockwise)
    }
}
