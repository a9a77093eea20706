//! What is said of a variable, apart from its values.
//!
//! A [`Header`] is plain data. It can come from a file or from an array of xarray, so that both are
//! understood by the same rules.

use netcdf_reader::NcAttrValue;

/// Attributes that say how values are stored, or that name other variables of the same file.
const STORAGE_ATTRIBUTES: [&str; 8] = [
    "scale_factor",
    "add_offset",
    "missing_value",
    "valid_range",
    "valid_min",
    "valid_max",
    "bounds",
    "coordinates",
];

/// One of the directions along which a variable runs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedDimension {
    /// Its name, such as `lat`.
    pub name: String,
    /// The number of values along it.
    pub size: usize,
}

/// The value of an attribute.
#[derive(Debug, Clone, PartialEq)]
pub enum Attribute {
    /// A text.
    Text(String),
    /// Numbers of a type that holds only whole ones.
    Integers(Vec<f64>),
    /// Floating-point numbers.
    Floats(Vec<f64>),
}

impl Attribute {
    /// Converts the library's value. None if it is neither text nor numbers.
    pub(super) fn from_library(value: &NcAttrValue) -> Option<Self> {
        match value {
            NcAttrValue::Floats(_) | NcAttrValue::Doubles(_) => {
                value.as_f64_vec().map(Self::Floats)
            }
            _ => match value.as_string() {
                Some(text) => Some(Self::Text(text)),
                None => value.as_f64_vec().map(Self::Integers),
            },
        }
    }
}

/// A variable's name, dimensions and attributes.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Header {
    /// Its name, without that of its group.
    pub name: String,
    /// The path of its group, such as `Grid`. It is empty for the outermost group.
    pub group: String,
    /// Its dimensions. Values lie next to each other along the last.
    pub dimensions: Vec<NamedDimension>,
    /// The name and value of each attribute.
    pub attributes: Vec<(String, Attribute)>,
    /// Whether its values are stored as whole numbers.
    pub holds_integers: bool,
}

impl Header {
    /// Gives the name with that of the group before it, as in `Grid/precipitation`.
    pub fn path(&self) -> String {
        if self.group.is_empty() {
            self.name.clone()
        } else {
            format!("{}/{}", self.group, self.name)
        }
    }

    /// Finds an attribute by its name.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        let found = self.attributes.iter().find(|(own, _)| own == name);
        found.map(|(_, value)| value)
    }

    /// Gives the text of an attribute, without blanks around it. It is empty if there is none.
    pub fn text(&self, name: &str) -> &str {
        match self.attribute(name) {
            Some(Attribute::Text(text)) => text.trim(),
            _ => "",
        }
    }

    /// Gives the numbers of an attribute, even if they are written as text, such as `0, 500`.
    pub fn numbers(&self, name: &str) -> Vec<f64> {
        match self.attribute(name) {
            Some(Attribute::Integers(numbers) | Attribute::Floats(numbers)) => numbers.clone(),
            Some(Attribute::Text(text)) => {
                let parts = text.split([',', ';', ' ', '[', ']', '(', ')']);
                // The letter f after a number marks single precision in NetCDF's text form.
                let read = |part: &str| part.trim_end_matches('f').parse().ok();
                parts.filter_map(read).collect()
            }
            None => Vec::new(),
        }
    }

    /// Gives the first number of an attribute.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers(name).first().copied()
    }

    /// Lists the name and value of each attribute that can be copied to another file. Those that
    /// describe how the values are stored here are left out. The others are converted to text or
    /// doubles, which every NetCDF format has.
    pub fn descriptive_attributes(&self) -> Vec<(String, NcAttrValue)> {
        let mut kept = Vec::new();
        for (name, value) in &self.attributes {
            if !is_plain_name(name) || STORAGE_ATTRIBUTES.contains(&name.as_str()) {
                continue;
            }
            let value = match value.clone() {
                Attribute::Text(text) => NcAttrValue::Chars(text),
                Attribute::Integers(numbers) | Attribute::Floats(numbers) => {
                    NcAttrValue::Doubles(numbers)
                }
            };
            kept.push((name.clone(), value));
        }
        kept
    }
}

/// Tells whether a name is a letter followed by letters, digits and underscores. This leaves out
/// the library's own attributes, such as `_FillValue`.
fn is_plain_name(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed)
}
