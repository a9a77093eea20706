//! The named values that describe an HDF5 group or array.

use hdf5_reader::Attribute;
use hyeto_base::{Error, message};

use super::numbers::{NO_GAPS, decode};

/// The named values of a group or an array. Of two with one name, the first counts.
#[derive(Clone, Default)]
pub struct Attributes {
    /// The library's attributes, those of the innermost group first.
    pub(super) list: Vec<Attribute>,
}

impl Attributes {
    /// Adds the attributes of an outer group as fallbacks. Each is used only if there is no
    /// attribute of the same name here.
    pub fn or(mut self, outer: &Self) -> Self {
        self.list.extend(outer.list.iter().cloned());
        self
    }

    /// Finds the first attribute of this name.
    fn find(&self, name: &str) -> Option<&Attribute> {
        self.list.iter().find(|attribute| attribute.name == name)
    }

    /// Gives an attribute's text, without blanks around it. It is empty if there is none.
    pub fn text(&self, name: &str) -> String {
        match self.find(name).map(Attribute::read_string) {
            Some(Ok(text)) => text.trim().to_owned(),
            _ => String::new(),
        }
    }

    /// Gives all the numbers that an attribute holds.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        let found = self.find(name)?;
        decode(&found.raw_data, &found.datatype, NO_GAPS, |number| number)
    }

    /// Gives the first number that an attribute holds.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers(name)?.first().copied()
    }

    /// Tells whether an attribute is true: as that word, as the number 1, or as h5py's boolean.
    pub fn is_true(&self, name: &str) -> bool {
        self.text(name).eq_ignore_ascii_case("true")
            || self.number(name) == Some(1.0)
            || self.find(name).is_some_and(|found| found.raw_data == [1])
    }

    /// Gives the number of an attribute that the format demands.
    pub fn required(&self, name: &str) -> Result<f64, Error> {
        self.number(name)
            .ok_or_else(|| Error::invalid(message!("the attribute {name} is missing", name)))
    }
}
