//! How a grid's values become depths of rain.
//!
//! An *input* is an index along the grid's dimension of time.

/// A depth that is below zero by less than this is dry, unless the reader of the grid knows better.
const NOISE_MM: f64 = 1e-3;

/// What a running total at some input has been counted from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CountedFrom {
    /// It was reset at the start of this step, so it is the step's rain.
    Zero,
    /// It goes on from the input before, so the step's rain is their difference.
    ValueBefore,
    /// That is not known, so the step is missing.
    Unknown,
}

/// How a grid's values become depths of rain.
#[derive(Debug, Clone, PartialEq)]
pub struct Conversion {
    /// The factor that turns a value into millimetres.
    pub to_mm: f64,
    /// The numbers that mark a missing value, as the file has them.
    pub missing_codes: Vec<f32>,
    /// A value between this and zero is dry, and a lower one is missing.
    pub lowest_dry_mm: f64,
    /// A value above this is missing.
    pub highest_mm: f64,
    /// A further factor for each input, if the unit changes in time. It is empty otherwise.
    pub scales: Vec<f64>,
    /// What each input is counted from, if the values are running totals. It is empty otherwise.
    pub totals: Vec<CountedFrom>,
}

impl Conversion {
    /// Makes the conversion of values that are all in one unit, and are not running totals.
    pub fn new(to_mm: f64, missing_codes: Vec<f32>) -> Self {
        Self {
            to_mm,
            missing_codes,
            lowest_dry_mm: -NOISE_MM,
            highest_mm: f64::INFINITY,
            scales: Vec::new(),
            totals: Vec::new(),
        }
    }

    /// Tells whether all inputs are converted alike, each on its own.
    pub(super) fn is_plain(&self) -> bool {
        self.scales.is_empty() && self.totals.is_empty()
    }

    /// Brings the value of an input to the unit that `to_mm` converts. A code gives NaN.
    #[inline]
    pub fn scaled(&self, value: f64, input: usize) -> f64 {
        if self.missing_codes.contains(&(value as f32)) {
            return f64::NAN;
        }
        value * self.scales.get(input).unwrap_or(&1.0)
    }

    /// Turns the value of an input into millimetres. It gives NaN if the value is missing.
    #[inline]
    pub fn in_mm(&self, value: f64, input: usize) -> f64 {
        self.checked(self.scaled(value, input) * self.to_mm)
    }

    /// Gives the rain of an input in millimetres, or NaN if it is not known. `value_before` gives
    /// the value of the input before, and is called only for a running total.
    #[inline]
    pub fn depth_mm(&self, input: usize, value: f64, value_before: impl Fn() -> f64) -> f64 {
        let own_mm = self.in_mm(value, input);
        match self.totals.get(input) {
            None | Some(CountedFrom::Zero) => own_mm,
            Some(CountedFrom::ValueBefore) if input > 0 => {
                self.checked(own_mm - self.in_mm(value_before(), input - 1))
            }
            Some(_) => f64::NAN,
        }
    }

    /// Turns noise below zero into zero, and what is beyond the limits into NaN.
    #[inline]
    fn checked(&self, mm: f64) -> f64 {
        if mm > self.lowest_dry_mm && mm <= self.highest_mm {
            mm.max(0.0)
        } else {
            f64::NAN
        }
    }
}
