//! The values of one quantity at every gate of a sweep.
//!
//! A gate holds a measurement, "no echo" (the radar saw nothing there) or "no data" (nothing is
//! known). Files mark the last two by special numbers, called codes or fill values. The checks find
//! those that a file does not declare.

use crate::label::Label;

/// No quantity is as large as this on any scale, so such a value is a fill value.
const LEAST_FILL_VALUE: f32 = 1e9;
/// The Zh that many formats use as their code for no echo.
pub(crate) const NO_ECHO_CODE_DBZ: f32 = -32.0;

/// What a gate holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gate {
    /// A measurement.
    Value(f32),
    /// The radar looked, and saw nothing.
    NoEcho,
    /// The radar did not look, or cannot tell.
    NoData,
}

impl Gate {
    /// Reads a gate from the number that stands for it in a [`Field`].
    #[inline]
    fn from_stored(value: f32) -> Self {
        if value == Field::NO_ECHO {
            Self::NoEcho
        } else if value.is_nan() {
            Self::NoData
        } else {
            Self::Value(value)
        }
    }

    /// Gives the number that stands for this gate in a [`Field`].
    #[inline]
    fn stored(self) -> f32 {
        match self {
            Self::Value(value) if value.abs() < LEAST_FILL_VALUE => value,
            Self::NoEcho => Field::NO_ECHO,
            Self::Value(_) | Self::NoData => f32::NAN,
        }
    }
}

/// One quantity at every gate, ray after ray. Collect it from [`Gate`]s.
#[derive(Debug, Clone, Default)]
pub struct Field {
    /// A number for each gate: NaN for no data, and [`Self::NO_ECHO`] for no echo.
    values: Vec<f32>,
    /// What its file says of it.
    pub label: Label,
}

impl Field {
    /// The number that stands for no echo. It lies below every threshold, as no echo should.
    pub const NO_ECHO: f32 = f32::NEG_INFINITY;

    /// Takes numbers that are already as [`values`](Self::values) gives them.
    pub fn from_values(values: Vec<f32>) -> Self {
        let label = Label::default();
        Self { values, label }
    }

    /// Gives a number for each gate, with NaN for no data and minus infinity for no echo.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Gives the numbers of [`values`](Self::values), to be changed.
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// Lists what each gate holds.
    pub fn gates(&self) -> impl Iterator<Item = Gate> {
        self.values.iter().map(|&value| Gate::from_stored(value))
    }

    /// Tells whether the field has at least two different measurements. Some files hold an empty or
    /// constant field for a quantity that was not measured.
    pub fn varies(&self) -> bool {
        let mut measured = self.values.iter().filter(|value| value.is_finite());
        let Some(first) = measured.next() else {
            return false;
        };
        measured.any(|value| value != first)
    }
}

impl FromIterator<Gate> for Field {
    fn from_iter<T: IntoIterator<Item = Gate>>(gates: T) -> Self {
        let gates = gates.into_iter();
        let (fewest, _) = gates.size_hint();
        let mut values = Vec::with_capacity(fewest);
        // The readers of files pass nested iterators. `for_each` compiles those to plain loops, and
        // so is quicker here than `collect` or `for`.
        gates.for_each(|gate| values.push(gate.stored()));
        Self::from_values(values)
    }
}
