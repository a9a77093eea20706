//! Scales: where along an axis each value lies.
//!
//! A value is a number in the unit of the data. Its position is that number after the axis's
//! transformation, such as the logarithm. Positions are evenly spaced on the paper.

/// A scale reaches beyond its values by this share of their range, at each end.
const MARGIN_SHARE: f64 = 0.04;
/// Values whose range is under this share of their size differ only by rounding.
const ROUNDING_SHARE: f64 = 1e-9;
/// If all positions are the same, the scale reaches at least this far to each side.
const LEAST_MARGIN_OF_ONE_POSITION: f64 = 0.5;
/// If all positions are the same, the scale also reaches at least this share of that position to
/// each side.
const RELATIVE_MARGIN_OF_ONE_POSITION: f64 = 0.01;

/// How values are spaced along an axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Equal differences take equal lengths.
    Linear,
    /// Equal ratios take equal lengths.
    Log,
    /// A return period T stands at its Gumbel variate, -ln(-ln(1 - 1/T)), so that a Gumbel
    /// distribution is a straight line. T must be over 1.
    Gumbel,
}

impl Spacing {
    /// Transforms a value to its position. The result is NaN or infinite if the value cannot be
    /// shown, such as 0 on a log axis.
    fn position(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log => value.log10(),
            Self::Gumbel => {
                let exceedance_chance = 1.0 / value;
                // `x.ln_1p()` is ln(1 + x), but keeps its accuracy when x is tiny.
                let log_of_no_exceedance = (-exceedance_chance).ln_1p();
                -(-log_of_no_exceedance).ln()
            }
        }
    }
}

/// The range that an axis shows. Its ends are positions, not values: a log scale from 10 to 1000
/// has the ends 1 and 3.
pub(super) struct Scale {
    /// How values become positions.
    spacing: Spacing,
    /// The position at the left or at the bottom.
    pub low: f64,
    /// The position at the right or at the top.
    pub high: f64,
}

impl Scale {
    /// Makes a scale for `count` things, which stand at 0, 1, 2 and so on. It reaches 0.6 before
    /// the first, and 0.6 beyond the last, which stands at `count - 1`.
    pub fn for_categories(count: usize) -> Self {
        Self {
            spacing: Spacing::Linear,
            low: -0.6,
            high: count as f64 - 0.4,
        }
    }

    /// Makes a linear scale with exactly these ends.
    pub fn between(low: f64, high: f64) -> Self {
        Self {
            spacing: Spacing::Linear,
            low,
            high,
        }
    }

    /// Makes a scale that reaches a little beyond the values. If none can be shown, it runs from
    /// position 0 to 1.
    pub fn around(spacing: Spacing, values: impl Iterator<Item = f64>) -> Self {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for position in values.map(|value| spacing.position(value)) {
            if position.is_finite() {
                low = low.min(position);
                high = high.max(position);
            }
        }
        // This is so only if no position was finite.
        if low > high {
            return Self {
                spacing,
                low: 0.0,
                high: 1.0,
            };
        }
        let margin = margin(low, high);
        Self {
            spacing,
            low: low - margin,
            high: high + margin,
        }
    }

    /// Makes a linear scale that includes zero and the values. It begins exactly at zero unless
    /// some value is negative.
    pub fn from_zero(values: impl Iterator<Item = f64>) -> Self {
        let mut low: f64 = 0.0;
        let mut high: f64 = 0.0;
        for value in values.filter(|value| value.is_finite()) {
            low = low.min(value);
            high = high.max(value);
        }
        let margin = margin(low, high);
        Self {
            spacing: Spacing::Linear,
            low: if low == 0.0 { 0.0 } else { low - margin },
            high: high + margin,
        }
    }

    /// Gives the distance between the positions of the two ends.
    pub fn span(&self) -> f64 {
        self.high - self.low
    }

    /// Tells how far along the axis a value lies, from 0 to 1. The result is NaN or infinite if the
    /// value cannot be shown.
    pub fn share(&self, value: f64) -> f64 {
        (self.spacing.position(value) - self.low) / self.span()
    }

    /// Tells whether a value lies on the scale, allowing for rounding at its ends.
    pub fn contains(&self, value: f64) -> bool {
        (-ROUNDING_SHARE..=1.0 + ROUNDING_SHARE).contains(&self.share(value))
    }

    /// Widens the scale about its middle. A factor under 1 leaves it as it is.
    pub fn stretch(&mut self, factor: f64) {
        let extra = (factor.max(1.0) - 1.0) * self.span() / 2.0;
        self.low -= extra;
        self.high += extra;
    }
}

/// Chooses how far a scale reaches beyond its lowest and its highest position. The margin is above
/// zero even if the two are the same, so that the scale has a length.
fn margin(low: f64, high: f64) -> f64 {
    if high - low > ROUNDING_SHARE * high.abs() {
        MARGIN_SHARE * (high - low)
    } else {
        f64::max(
            LEAST_MARGIN_OF_ONE_POSITION,
            RELATIVE_MARGIN_OF_ONE_POSITION * high.abs(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_from_zero_has_a_margin_below_only_for_negative_values() {
        let positive = Scale::from_zero([40.0, 100.0].into_iter());
        assert_eq!([positive.low, positive.high], [0.0, 104.0]);
        let mixed = Scale::from_zero([-50.0, 50.0].into_iter());
        assert_eq!([mixed.low, mixed.high], [-54.0, 54.0]);
    }

    #[test]
    fn one_value_or_none_still_gives_a_scale_with_a_length() {
        assert_eq!(
            Scale::around(Spacing::Linear, [7.0].into_iter()).share(7.0),
            0.5
        );
        assert_eq!(
            Scale::around(Spacing::Linear, [f64::NAN].into_iter()).span(),
            1.0
        );
        assert_eq!(Scale::from_zero([0.0].into_iter()).span(), 0.5);
    }

    #[test]
    fn a_log_scale_leaves_out_what_is_not_positive() {
        let scale = Scale::around(Spacing::Log, [-1.0, 0.0, 1.0, 100.0].into_iter());
        assert!((scale.share(10.0) - 0.5).abs() < 1e-12);
        assert!(!scale.share(0.0).is_finite());
    }

    #[test]
    fn return_periods_stand_at_their_gumbel_variates() {
        assert!((Spacing::Gumbel.position(2.0) - 0.3665).abs() < 1e-4);
        assert!((Spacing::Gumbel.position(100.0) - 4.6001).abs() < 1e-4);
        assert!(!Spacing::Gumbel.position(1.0).is_finite());
    }
}
