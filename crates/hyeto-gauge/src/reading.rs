//! The rain of one step of a record.

/// The largest depth, in a reading's units.
const LARGEST_UNITS: u32 = 4_000_000_000;
/// The numbers above [`LARGEST_UNITS`] count the excess, in this many parts to a millimetre.
const EXCESS_PER_MM: f64 = 1000.0;

/// The rain of one step, or the lack of a measurement.
///
/// It is kept in whole units, which are millionths of a millimetre. Sums are then exact, and a long
/// record stays small.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reading(u32);

impl Reading {
    /// The largest depth that a reading can hold. It is more than twice the world record for a day.
    pub(crate) const LARGEST_MM: f64 = 4000.0;
    /// A step that was not measured.
    pub const MISSING: Self = Self(u32::MAX);
    /// A step that was measured, and had no rain.
    pub const DRY: Self = Self(0);
    /// How many of a reading's units make a millimetre.
    pub const UNITS_PER_MM: f64 = 1e6;

    /// Makes the reading of a depth, or None if the depth is negative or not a number.
    ///
    /// More than 4000 mm counts as 4000, which the quality checks set aside.
    #[inline]
    pub fn from_mm(depth: f64) -> Option<Self> {
        if depth > Self::LARGEST_MM {
            let excess = ((depth - Self::LARGEST_MM) * EXCESS_PER_MM + 0.5) as u32;
            return Some(Self(LARGEST_UNITS.saturating_add(excess).min(u32::MAX - 1)));
        }
        // The cast cuts off the fraction, so adding a half first rounds to the nearest unit.
        let rounded_units = (depth * Self::UNITS_PER_MM + 0.5) as u32;
        (depth >= 0.0).then_some(Self(rounded_units))
    }

    /// Gives the depth in millimetres, or None if the step is missing.
    pub fn mm(self) -> Option<f64> {
        self.is_measured().then(|| units_to_mm(self.known_units()))
    }

    /// Gives the value even if it is above 4000 mm, as a running total may be. None if the step is
    /// missing, or if the value is above 298,000 mm and so could not be kept.
    pub fn uncapped_mm(self) -> Option<f64> {
        let excess = f64::from(self.0.saturating_sub(LARGEST_UNITS)) / EXCESS_PER_MM;
        (self.0 < u32::MAX - 1).then(|| units_to_mm(self.known_units()) + excess)
    }

    /// Gives the rain in millionths of a millimetre. A missing step gives 0.
    pub fn known_units(self) -> u64 {
        if self.is_measured() {
            self.0.min(LARGEST_UNITS).into()
        } else {
            0
        }
    }

    /// Tells whether the step was measured, be it wet or dry.
    pub(crate) fn is_measured(self) -> bool {
        self != Self::MISSING
    }
}

/// Converts a sum of readings' units to millimetres.
pub(crate) fn units_to_mm(units: u64) -> f64 {
    units as f64 / Reading::UNITS_PER_MM
}

/// Adds up the units that are known to have fallen in some steps.
pub(crate) fn total_units(readings: &[Reading]) -> u64 {
    readings.iter().map(|reading| reading.known_units()).sum()
}
