//! An open NetCDF file, and what it says of its variables. Their values are read in `values.rs`.

use std::sync::OnceLock;

use hyeto_base::{Error, Source, message, quoted};
use netcdf_reader::unpack::SignParams;
use netcdf_reader::{NcAttrValue, NcFile, NcGroup, NcOpenOptions, NcType, NcVariable};

use super::header::{Attribute, Header, NamedDimension};
use crate::filters;
use crate::storage::storage;

/// The name of the outermost group, which is the only group of a classic file.
pub const ROOT: &str = "";

/// Tells whether a file's first bytes are those of classic NetCDF, or of HDF5, in which NetCDF-4
/// is stored.
pub fn recognises(signature: &[u8]) -> bool {
    // The fourth byte is the version: 1 is classic, 2 has 64-bit offsets, and 5 has 64-bit data.
    let is_classic = matches!(signature, [b'C', b'D', b'F', 1 | 2 | 5, ..]);
    is_classic || crate::hdf5::recognises(signature)
}

/// An open NetCDF file.
pub struct Dataset {
    /// The input, which errors name.
    pub(super) source: Source,
    /// The library's handle.
    pub(super) file: NcFile,
    /// The paths of the groups within the root, at any depth. They are found when first needed.
    group_paths: OnceLock<Vec<String>>,
}

/// An array in a [`Dataset`], whose values have not been read yet.
#[derive(Clone, Copy)]
pub struct Variable<'a> {
    /// The file that holds it.
    pub(super) dataset: &'a Dataset,
    /// The name of its group, which may be [`ROOT`].
    pub(super) group: &'a str,
    /// The library's description of it.
    pub(super) inner: &'a NcVariable,
}

/// One of the directions along which a variable runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dimension<'a> {
    /// Its name, such as `time`.
    pub name: &'a str,
    /// The number of values along it.
    pub size: usize,
}

impl Dataset {
    /// Opens a file, or bytes in memory, packed or not.
    pub fn open(source: &Source) -> Result<Self, Error> {
        let options = NcOpenOptions {
            filter_registry: Some(filters::registry()),
            ..NcOpenOptions::default()
        };
        let file = NcFile::from_storage_with_options(storage(source)?, options)
            .map_err(|cause| Error::unreadable(source, cause))?;
        Ok(Self {
            source: source.clone(),
            file,
            group_paths: OnceLock::new(),
        })
    }

    /// Lists the variables of the root group.
    pub fn variables(&self) -> Result<Vec<Variable<'_>>, Error> {
        self.variables_in(ROOT)
    }

    /// Lists the variables of all groups, beginning with those of the root.
    pub fn all_variables(&self) -> Result<Vec<Variable<'_>>, Error> {
        let unreadable = |cause| Error::unreadable(&self.source, cause);
        let root = self.file.root_group().map_err(unreadable)?;
        let mut variables = self.variables()?;
        for path in self.group_paths.get_or_init(|| paths_within(root, ROOT)) {
            let group = self.file.group(path).map_err(unreadable)?;
            variables.extend(self.wrapped(path, &group.variables));
        }
        Ok(variables)
    }

    /// Lists the variables of a group.
    pub fn variables_in(&self, group: &str) -> Result<Vec<Variable<'_>>, Error> {
        let unreadable = |cause| Error::unreadable(&self.source, cause);
        if group == ROOT {
            let variables = self.file.variables().map_err(unreadable)?;
            Ok(self.wrapped(ROOT, variables))
        } else {
            let group = self.file.group(group).map_err(unreadable)?;
            Ok(self.wrapped(&group.name, &group.variables))
        }
    }

    /// Ties each of the library's variables to this file and to its group.
    fn wrapped<'a>(&'a self, group: &'a str, variables: &'a [NcVariable]) -> Vec<Variable<'a>> {
        let wrap = |inner| Variable {
            dataset: self,
            group,
            inner,
        };
        variables.iter().map(wrap).collect()
    }

    /// Finds the variable of this name in a group, which may be [`ROOT`].
    pub fn variable(&self, group: &str, name: &str) -> Option<Variable<'_>> {
        let variables = self.variables_in(group).ok()?;
        variables
            .into_iter()
            .find(|variable| variable.name() == name)
    }

    /// Lists the names of the groups that the root holds.
    pub fn groups(&self) -> Result<Vec<String>, Error> {
        let root = self
            .file
            .root_group()
            .map_err(|cause| Error::unreadable(&self.source, cause))?;
        Ok(root.groups.iter().map(|group| group.name.clone()).collect())
    }

    /// Gives the text of an attribute of the whole file. It is empty if there is none.
    pub fn attribute(&self, name: &str) -> String {
        match self.file.global_attribute(name) {
            Ok(attribute) => trimmed_text(&attribute.value),
            Err(_) => String::new(),
        }
    }
}

impl<'a> Variable<'a> {
    /// Gives the variable's name, without that of its group.
    pub fn name(self) -> &'a str {
        // NetCDF-4 stores a variable under this prefix if it only shares its name with a dimension.
        let stored = self.inner.name();
        stored.strip_prefix("_nc4_non_coord_").unwrap_or(stored)
    }

    /// Lists the variable's dimensions. Values lie next to each other along the last.
    pub fn shape(self) -> Vec<Dimension<'a>> {
        let dimensions = self.inner.dimensions().iter();
        dimensions
            .map(|dimension| Dimension {
                name: &dimension.name,
                size: dimension.size as usize,
            })
            .collect()
    }

    /// Lists the names of the variable's dimensions.
    pub fn dimension_names(self) -> Vec<&'a str> {
        let dimensions = self.shape().into_iter();
        dimensions.map(|dimension| dimension.name).collect()
    }

    /// Gives the size of each of the variable's dimensions.
    pub(super) fn sizes(self) -> impl Iterator<Item = usize> {
        self.shape().into_iter().map(|dimension| dimension.size)
    }

    /// Gives the text of an attribute. It is empty if there is none.
    pub fn attribute(self, name: &str) -> String {
        match self.inner.attribute(name) {
            Some(attribute) => trimmed_text(&attribute.value),
            None => String::new(),
        }
    }

    /// Gives the number that an attribute holds.
    pub fn number(self, name: &str) -> Option<f64> {
        self.inner.attribute(name)?.value.as_f64()
    }

    /// Adds this variable's name and its file to an error. The words `the variable "rain" ` are put
    /// before the cause, so the cause must continue that sentence, as `has no unit` does.
    pub fn locate(self, error: Error) -> Error {
        error
            .after(message!("the variable {name} ", name = quoted(self.name())))
            .in_source(&self.dataset.source)
    }

    /// Gives the variable's name, dimensions and attributes as plain data.
    pub fn header(self) -> Header {
        let mut attributes = Vec::new();
        for attribute in self.inner.attributes() {
            match Attribute::from_library(&attribute.value) {
                // Limits and fill values are signed or unsigned as the stored numbers are.
                Some(Attribute::Integers(mut numbers)) => {
                    self.apply_sign(&mut numbers);
                    attributes.push((attribute.name.clone(), Attribute::Integers(numbers)));
                }
                Some(value) => attributes.push((attribute.name.clone(), value)),
                None => {}
            }
        }
        let named = |dimension: Dimension<'_>| NamedDimension {
            name: dimension.name.to_owned(),
            size: dimension.size,
        };
        Header {
            name: self.name().to_owned(),
            group: self.group.to_owned(),
            dimensions: self.shape().into_iter().map(named).collect(),
            attributes,
            holds_integers: !matches!(self.inner.dtype(), NcType::Float | NcType::Double),
        }
    }

    /// Makes stored integers unsigned or signed, if the attribute `_Unsigned` asks for that.
    pub(super) fn apply_sign(self, stored: &mut [f64]) {
        if let Some(sign) = SignParams::from_variable(self.inner) {
            for number in stored {
                *number = sign.reinterpret(*number);
            }
        }
    }

    /// Lists the variables that this one can refer to by name: those of its own group, and then
    /// those of each group around it. The CF conventions (section 2.7) call this search by
    /// proximity.
    pub fn within_reach(self) -> Result<Vec<Self>, Error> {
        let own_path = format!("{}/", self.group);
        let mut variables = self.dataset.all_variables()?;
        variables.retain(|other| {
            other.group == ROOT || own_path.starts_with(&format!("{}/", other.group))
        });
        variables.sort_by_key(|other| std::cmp::Reverse(other.group.len()));
        Ok(variables)
    }
}

/// Gives the header of each variable.
pub fn headers_of(variables: &[Variable<'_>]) -> Vec<Header> {
    variables.iter().map(|variable| variable.header()).collect()
}

/// Lists the paths of the groups within a group that has this path, at any depth.
fn paths_within(group: &NcGroup, path: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for inner in &group.groups {
        let inner_path = match path {
            ROOT => inner.name.clone(),
            _ => format!("{path}/{}", inner.name),
        };
        paths.push(inner_path.clone());
        paths.extend(paths_within(inner, &inner_path));
    }
    paths
}

/// Gives an attribute's text without blanks around it. It is empty if the attribute is not text.
fn trimmed_text(value: &NcAttrValue) -> String {
    value.as_string().unwrap_or_default().trim().to_owned()
}
