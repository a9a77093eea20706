//! The formats of radar files.
//!
//! To add a format, write a module with a [`Format`] and a type that implements [`Reader`], and
//! put the format in [`FORMATS`].

mod cfradial;
mod gamic;
mod iris;
mod nexrad;
mod odim;
mod rainbow;
mod reader;

use hyeto_base::{Error, Source, listed, message};

pub use cfradial::CORRECTED;
pub use reader::{Extent, ListedSweep};
use reader::{Format, UnidentifiedFile};
pub(crate) use reader::{Reader, unusable};

/// Every format that hyeto reads, in the order in which they are tried.
///
/// CfRadial comes after the formats in HDF5, because it opens any HDF5 file as NetCDF-4.
const FORMATS: &[Format] = &[
    odim::FORMAT,
    gamic::FORMAT,
    cfradial::FORMAT,
    nexrad::FORMAT,
    iris::FORMAT,
    rainbow::FORMAT,
];

/// Opens a file in whichever format its content shows. Gives None if it is not a radar's.
pub(crate) fn open(source: &Source) -> Result<Option<Box<dyn Reader>>, Error> {
    let input = UnidentifiedFile::new(source)?;
    for format in FORMATS {
        if let Some(reader) = (format.open)(&input)? {
            return Ok(Some(reader));
        }
    }
    Ok(None)
}

/// Makes the error for a file that is in none of the formats.
pub(crate) fn foreign(source: &Source) -> Error {
    let mut names: Vec<&str> = FORMATS.iter().map(|format| format.name).collect();
    let last_format = names.pop().unwrap_or_default();
    Error::foreign("is not a radar file that hyeto reads")
        .with_remedy(message!(
            "Give {other_formats} or {last_format}, plain or packed with gzip or bzip2",
            other_formats = listed(names),
            last_format
        ))
        .in_source(source)
}
