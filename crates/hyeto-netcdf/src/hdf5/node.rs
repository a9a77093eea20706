//! The tree of an HDF5 file: groups, which are like folders, and the arrays in them.

use hdf5_reader::group::Group;
use hdf5_reader::{Dataset, Datatype, Hdf5File, OpenOptions};
use hyeto_base::{Error, ErrorKind, Source, message};

use super::attributes::Attributes;
use super::numbers::{NO_GAPS, decode};
use crate::filters::{self, MOST_BYTES, unknown_filter};
use crate::storage::storage;

/// Tells whether a file's first bytes are those of HDF5.
pub fn recognises(signature: &[u8]) -> bool {
    signature.starts_with(b"\x89HDF")
}

/// A place in the tree of an HDF5 file.
#[derive(Clone)]
pub enum Node {
    /// A group, which holds other nodes.
    Group(Group),
    /// An array, which HDF5 calls a dataset.
    Array(Box<Dataset>),
}

/// The size of an array of two dimensions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    /// The size of the first dimension.
    pub rows: usize,
    /// The size of the second, along which values lie next to each other.
    pub columns: usize,
}

/// An array that has been read as a table: each of its items has the same named fields.
pub struct Records<'a> {
    /// The items, one after the other.
    bytes: Vec<u8>,
    /// How each item is laid out.
    item_type: &'a Datatype,
}

impl Node {
    /// Opens a file, or bytes in memory, packed or not, and gives its root group.
    pub fn open(source: &Source) -> Result<Self, Error> {
        let options = OpenOptions::default()
            .with_filter_registry(filters::registry())
            .with_max_chunk_bytes(MOST_BYTES)
            .with_max_read_bytes(MOST_BYTES);
        let root = Hdf5File::from_storage_with_options(storage(source)?, options)
            .and_then(|file| file.root_group())
            .map_err(|cause| Error::unreadable(source, cause))?;
        Ok(Self::Group(root))
    }

    /// Finds the group or array of this name in a group.
    pub fn child(&self, name: &str) -> Option<Self> {
        let Self::Group(group) = self else {
            return None;
        };
        if let Ok(inner) = group.group(name) {
            return Some(Self::Group(inner));
        }
        let array = group.dataset(name).ok()?;
        Some(Self::Array(Box::new(array)))
    }

    /// Lists the children whose names are a prefix and a number, such as `data2`, by that number.
    pub fn numbered(&self, prefix: &str) -> Result<Vec<Self>, Error> {
        let Self::Group(group) = self else {
            return Ok(Vec::new());
        };
        let (groups, arrays) = group.members().map_err(unreadable_error)?;
        let groups = groups.into_iter().map(Self::Group);
        let arrays = arrays.into_iter().map(Box::new).map(Self::Array);
        let mut children: Vec<Self> = groups
            .chain(arrays)
            .filter(|child| child.number_after(prefix).is_some())
            .collect();
        children.sort_by_key(|child| child.number_after(prefix));
        Ok(children)
    }

    /// Gives the number that follows the prefix in this node's name, if its name has that form.
    fn number_after(&self, prefix: &str) -> Option<u32> {
        let full_name = match self {
            Self::Group(group) => group.name(),
            Self::Array(array) => array.name(),
        };
        let name = full_name.rsplit('/').next()?;
        name.strip_prefix(prefix)?.parse().ok()
    }

    /// Reads the attributes of this node.
    pub fn attributes(&self) -> Result<Attributes, Error> {
        let list = match self {
            Self::Group(group) => group.attributes().map_err(unreadable_error)?,
            Self::Array(array) => array.attributes(),
        };
        Ok(Attributes { list })
    }

    /// Reads the attributes of a child. There are none if there is no such child.
    pub fn attributes_of(&self, child: &str) -> Result<Attributes, Error> {
        match self.child(child) {
            Some(child) => child.attributes(),
            None => Ok(Attributes::default()),
        }
    }

    /// Gives the rows and columns of an array of two dimensions, and None for any other node.
    pub fn shape(&self) -> Option<Shape> {
        let &[rows, columns] = self.array().ok()?.shape() else {
            return None;
        };
        Some(Shape {
            rows: rows as usize,
            columns: columns as usize,
        })
    }

    /// Gives the largest number that an array of unsigned integers can hold, and None for any
    /// other node.
    pub fn largest_code(&self) -> Option<f64> {
        match self.array().ok()?.dtype() {
            Datatype::FixedPoint { size, signed, .. } if !signed => {
                // `size` counts bytes, each of which has 256 values.
                Some(256_f64.powi(i32::from(*size)) - 1.0)
            }
            _ => None,
        }
    }

    /// Tells whether this is an array of single bytes with a sign, from -128 to 127.
    pub fn holds_signed_bytes(&self) -> bool {
        let stored_type = self.array().map(Dataset::dtype);
        matches!(
            stored_type,
            Ok(Datatype::FixedPoint {
                size: 1,
                signed: true,
                ..
            })
        )
    }

    /// Reads an array of numbers, and collects what `map` makes of each.
    pub fn values<T, C: FromIterator<T>>(&self, map: impl Fn(f64) -> T) -> Result<C, Error> {
        let array = self.array()?;
        let bytes = array.read_raw_bytes().map_err(unreadable_error)?;
        decode(&bytes, array.dtype(), NO_GAPS, map)
            .ok_or_else(|| Error::invalid("an array does not hold numbers"))
    }

    /// Reads an array whose items have named fields.
    pub fn records(&self) -> Result<Records<'_>, Error> {
        let array = self.array()?;
        Ok(Records {
            bytes: array.read_raw_bytes().map_err(unreadable_error)?,
            item_type: array.dtype(),
        })
    }

    /// Gives the array that this node is, and refuses a group.
    fn array(&self) -> Result<&Dataset, Error> {
        match self {
            Self::Array(array) => Ok(array),
            Self::Group(_) => Err(Error::invalid("a group stands where an array should")),
        }
    }
}

impl Records<'_> {
    /// Gives the field of this name from every item, if there is such a field and it is a number.
    pub fn column(&self, name: &str) -> Option<Vec<f64>> {
        let Datatype::Compound { size, fields } = self.item_type else {
            return None;
        };
        let field = fields.iter().find(|field| field.name == name)?;
        let from_first = self.bytes.get(field.byte_offset as usize..)?;
        decode(from_first, &field.datatype, *size as usize, |number| number)
    }
}

/// Turns the library's message about a part of the file that it cannot read into hyeto's error.
fn unreadable_error(cause: hdf5_reader::error::Error) -> Error {
    unknown_filter(&cause)
        .unwrap_or_else(|| Error::new(ErrorKind::Unreadable, message!("{cause}", cause)))
}
