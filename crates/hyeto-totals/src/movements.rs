//! How a series of values moves from one reading to the next.

/// The largest jitter of a sensor.
pub(crate) const JITTER_MM: f64 = 1.0;
/// Numbers that are packed into 16 bits, as in reanalyses, are uncertain by up to this much.
const PACKING_NOISE_MM: f64 = 0.01;
/// A change of less than this share of the value may be jitter, up to [`JITTER_MM`].
const JITTER_SHARE: f64 = 0.05;
/// Jitter is measured on values above this, where a small fall cannot be a reset.
const HIGH_MM: f64 = 5.0;
/// A series has jitter if it has at least this many small falls among its high values.
const FEWEST_JITTERS: usize = 10;
/// Those falls must also follow at least one high value in this many.
const HIGH_VALUES_PER_JITTER: usize = 20;
/// The evidence for a total in one rise: the logarithm of 0.9 over 0.5. Between wet values, nine
/// moves in ten of a total are rises, and half of those of depths.
const RISE_WEIGHT: f64 = 0.59;
/// The same for a fall to a wet value: the logarithm of 0.1 over 0.5.
const FALL_WEIGHT: f64 = -1.61;

/// One reading of what may be a running total.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Total {
    /// When it was read, in seconds from the start of 1970. For a step, that is its end.
    pub time: i64,
    /// Its value.
    pub mm: f64,
}

/// What a value does, compared with the last one that moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    /// It follows a zero, or is the first. Totals and depths do the same there.
    FromZero,
    /// It stays at the same level above zero, but for jitter.
    Rest,
    /// It rises from a level above zero.
    Rise,
    /// It falls, and stays above zero.
    Fall,
    /// It falls to zero.
    ToZero,
}

impl Move {
    /// Tells how much the move speaks for a total. It is negative if it speaks for depths.
    pub fn weight(self) -> f64 {
        match self {
            Self::Rise => RISE_WEIGHT,
            Self::Fall => FALL_WEIGHT,
            Self::FromZero | Self::Rest | Self::ToZero => 0.0,
        }
    }

    /// Tells whether the value goes down.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Fall | Self::ToZero)
    }
}

/// Measures the noise of a series: the most by which a value changes without rain.
pub(crate) fn noise_mm(totals: &[Total]) -> f64 {
    let mut high_values = 0;
    let mut small_falls = Vec::new();
    for pair in totals.windows(2).filter(|pair| pair[0].mm > HIGH_MM) {
        high_values += 1;
        let fall = pair[0].mm - pair[1].mm;
        if fall > 0.0 && fall <= JITTER_MM {
            small_falls.push(fall);
        }
    }
    if small_falls.len() < FEWEST_JITTERS.max(high_values / HIGH_VALUES_PER_JITTER) {
        return PACKING_NOISE_MM;
    }
    small_falls.sort_unstable_by(f64::total_cmp);
    let large_jitter = small_falls[small_falls.len() * 9 / 10];
    (2.0 * large_jitter).clamp(PACKING_NOISE_MM, JITTER_MM)
}

/// Gives the move of each value. Small changes add up until they are more than jitter.
pub(crate) fn moves_of(totals: &[Total]) -> Vec<Move> {
    let noise_mm = noise_mm(totals);
    let mut level: f64 = 0.0;
    let mut moves = Vec::with_capacity(totals.len());
    for &Total { mm, .. } in totals {
        let jitter_mm = (JITTER_SHARE * level.max(mm)).clamp(noise_mm, JITTER_MM);
        let movement = if level <= noise_mm {
            Move::FromZero
        } else if (mm - level).abs() <= jitter_mm {
            Move::Rest
        } else if mm > level {
            Move::Rise
        } else if mm > noise_mm {
            Move::Fall
        } else {
            Move::ToZero
        };
        if movement != Move::Rest {
            level = mm;
        }
        moves.push(movement);
    }
    moves
}

/// Tells whether a value falls and stays above zero, by more than a series is likely to jitter.
pub(crate) fn is_surely_a_fall(mm: f64, next_mm: f64) -> bool {
    let jitter_mm = if mm > HIGH_MM {
        JITTER_MM
    } else {
        (JITTER_SHARE * mm).max(PACKING_NOISE_MM)
    };
    next_mm > PACKING_NOISE_MM && mm - next_mm > jitter_mm
}

/// Tells whether values fall too often to be a total of any kind. It is a quick first test.
pub fn mostly_fall(totals: &[Total]) -> bool {
    MoveCounts::of(moves_of(totals)).mostly_fall()
}

/// How often each move is made.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct MoveCounts {
    /// The number of rests above zero.
    pub rests: usize,
    /// The number of rises from above zero.
    pub rises: usize,
    /// The number of rises that follow another rise at once.
    pub further_rises: usize,
    /// The number of falls that stay above zero.
    pub falls: usize,
    /// The number of falls to zero.
    pub falls_to_zero: usize,
}

impl MoveCounts {
    /// Counts some moves.
    pub fn of(moves: impl IntoIterator<Item = Move>) -> Self {
        let mut counts = Self::default();
        let mut has_risen = false;
        for movement in moves {
            counts.further_rises += usize::from(has_risen && movement == Move::Rise);
            has_risen = movement == Move::Rise;
            counts.rests += usize::from(movement == Move::Rest);
            counts.rises += usize::from(movement == Move::Rise);
            counts.falls += usize::from(movement == Move::Fall);
            counts.falls_to_zero += usize::from(movement == Move::ToZero);
        }
        counts
    }

    /// Gives the logarithm of how much likelier the moves are in a total than in depths.
    pub fn weight(self) -> f64 {
        self.rises as f64 * RISE_WEIGHT + self.falls as f64 * FALL_WEIGHT
    }

    /// Counts the falls of both kinds.
    pub fn downs(self) -> usize {
        self.falls + self.falls_to_zero
    }

    /// Tells whether the values build up: two wet values in three are followed by no fall, or one
    /// rise in four goes on from another, as in a total of each wet spell.
    pub fn build_up(self) -> bool {
        self.rests + self.rises > 2 * self.downs() || 4 * self.further_rises > self.rises
    }

    /// Tells whether more than three wet values in five are followed by a fall. No total does
    /// that, not even one that is reset at every second reading.
    pub fn mostly_fall(self) -> bool {
        2 * self.downs() > 3 * (self.rests + self.rises)
    }
}
