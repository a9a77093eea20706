//! A first look at the sampled values of a column, before their times are read.
//!
//! It finds the plain running totals, whose rows need not be at regular times. "Jitter" is the small
//! noise of a sensor, and a "reset" is a new start. The limits are hyeto's own rules of thumb.

/// A fall of up to this many millimetres below the highest reading so far is the sensor's jitter.
const JITTER_MM: f64 = 1.0;

/// Counts of how a series of values moves from each value to the next.
///
/// A total rises and stays, and falls only by a reset or by jitter. Depths rise and fall alike.
#[derive(Default)]
pub(super) struct Movements {
    /// The number of rises.
    rises: usize,
    /// How often a value above zero is repeated.
    stays: usize,
    /// The number of falls of any size.
    falls: usize,
    /// The number of falls to half of the value before, or less.
    resets: usize,
    /// The number of falls that are too large for jitter and too small for a reset.
    unexplained_falls: usize,
    /// Whether any value is more than ten times the size of jitter.
    has_large_value: bool,
}

impl Movements {
    /// Counts the movements of some values.
    pub fn count(values: &[f64]) -> Self {
        let mut counts = Self {
            has_large_value: values.iter().any(|&value| value > 10.0 * JITTER_MM),
            ..Self::default()
        };
        for (&before, &after) in values.iter().zip(values.iter().skip(1)) {
            let is_halved = after <= before / 2.0;
            counts.rises += usize::from(after > before);
            counts.stays += usize::from(after == before && before > 0.0);
            counts.falls += usize::from(after < before);
            counts.resets += usize::from(is_halved && before > 0.0);
            counts.unexplained_falls += usize::from(after < before - JITTER_MM && !is_halved);
        }
        counts
    }

    /// Tells whether the values show a total, whatever their heading says.
    pub fn surely_show_a_total(&self) -> bool {
        // Depths seldom repeat a value above zero, but a total does so in every dry spell.
        let rest_above_zero = self.stays >= 10 * self.resets.max(2) && self.stays > self.rises;
        let climb = self.rises > 2 * self.resets && self.rises >= 3;
        let seldom_fall = self.rises > 3 * self.falls;
        let fall_by_jitter =
            self.unexplained_falls == 0 && self.has_large_value && self.resets <= 1;
        rest_above_zero && climb && (seldom_fall || fall_by_jitter)
    }

    /// Tells whether the values could be a total: they rise more often than they reset, and rise or
    /// stay more than twice as often. This weaker test is for columns whose heading names a total.
    pub fn allow_a_total(&self) -> bool {
        self.rises > self.resets && 2 * self.resets < self.stays + self.rises
    }
}
