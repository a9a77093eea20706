//! What a file says of a field, beside its values.

/// What a file says of a field. Whatever it does not say is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Label {
    /// The field's name.
    pub name: String,
    /// Its unit.
    pub unit: String,
    /// What was done to it, such as ODIM's `how/task` or NetCDF's `long_name`.
    pub history: String,
    /// The names of all the fields that its sweep has in the file.
    pub siblings: Vec<String>,
    /// How its values were unpacked from the stored codes.
    pub packing: Option<Packing>,
    /// The radar's message, if the radar marks this field as faulty.
    pub malfunction: Option<String>,
}

/// How stored codes stand for values: `value = offset + gain * code`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Packing {
    /// The step from one code to the next.
    pub gain: f64,
    /// The value of the code 0.
    pub offset: f64,
}

impl Packing {
    /// Gives the stored code that stands for a value.
    pub(crate) fn code_of(self, value: f32) -> f32 {
        ((f64::from(value) - self.offset) / self.gain) as f32
    }
}
