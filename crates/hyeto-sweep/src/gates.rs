//! The values of one quantity at every gate of a sweep.
//!
//! A gate holds a measurement, "no echo" (the radar saw nothing there) or "no data" (nothing is
//! known). Files mark the last two by special numbers, called codes or fill values. The limits by
//! which undeclared ones are recognised here are hyeto's own.

use crate::label::Label;

/// No quantity is as large as this, so such a value is a fill value that its file does not declare.
const LEAST_FILL_VALUE: f32 = 999.0;
/// No radar measures a Zh as low as this, in dBZ. Formats use -32 and -33 as codes for no echo.
const HIGHEST_CODE_DBZ: f32 = -31.9;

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

    /// Marks as no data each ray that has no measurement at all. `gates` is the number of gates in
    /// a ray.
    ///
    /// This is for a file with one code for both no echo and no data, which was read as no echo.
    pub fn with_empty_rays_unmeasured(mut self, gates: usize) -> Self {
        for ray in self.values.chunks_mut(gates.max(1)) {
            if ray.iter().all(|value| !value.is_finite()) {
                ray.fill(f32::NAN);
            }
        }
        self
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

    /// Tells whether over one gate in a hundred has a value too low to be a measured Zh. Such
    /// values are codes for no echo that the file did not declare. Call it only on a field of Zh.
    pub(crate) fn has_no_echo_codes(&self) -> bool {
        let is_code = |zh: f32| zh > Self::NO_ECHO && zh <= HIGHEST_CODE_DBZ;
        let codes = self.values.iter().filter(|&&zh| is_code(zh)).count();
        codes > self.values.len() / 100
    }

    /// Turns the lowest measurement into no echo, if over one gate in a hundred has just that
    /// value.
    pub(crate) fn take_repeated_lowest_as_no_echo(&mut self) {
        let lowest = self.lowest_measurement();
        let repeats = self.values.iter().filter(|&&value| value == lowest).count();
        if self.varies() && 100 * repeats > self.values.len() {
            for value in &mut self.values {
                if *value == lowest {
                    *value = Self::NO_ECHO;
                }
            }
        }
    }

    /// Gives the lowest measurement, or `f32::MAX` if there is none.
    fn lowest_measurement(&self) -> f32 {
        self.values
            .iter()
            .map(|&value| if value.is_finite() { value } else { f32::MAX })
            .fold(f32::MAX, f32::min)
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
