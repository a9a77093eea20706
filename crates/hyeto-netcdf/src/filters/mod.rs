//! The filters that undo the compression of an HDF5 or NetCDF-4 file.
//!
//! An array is stored in "chunks", each compressed by a filter that has a registered number. The
//! HDF5 library itself undoes deflate, szip and LZ4. This module adds the other usual filters.

mod blosc;
mod lz;
mod streams;

use std::io;

use hdf5_reader::FilterRegistry;
use hdf5_reader::error::Error as LibraryError;
use hyeto_base::{Error, ErrorKind, message};

/// No chunk or attribute that is read may be larger than this (256 MiB), whatever a header says.
pub(crate) const MOST_BYTES: usize = 256 << 20;

/// A filter that HDF5 takes as a plugin.
struct Filter {
    /// The number that The HDF Group has given it.
    number: u16,
    /// What messages call it.
    name: &'static str,
    /// Unpacks a chunk. It is None for a filter that hyeto can only name.
    unpack: Option<Unpack>,
}

/// A function that unpacks a chunk, and fails if it comes to more than the given number of bytes.
type Unpack = fn(&[u8], usize) -> io::Result<Vec<u8>>;

impl Filter {
    /// Describes a filter.
    const fn new(number: u16, name: &'static str, unpack: Option<Unpack>) -> Self {
        Self {
            number,
            name,
            unpack,
        }
    }

    /// Unpacks a chunk, and gives any failure as an error of the HDF5 library.
    fn apply(&self, chunk: &[u8]) -> Result<Vec<u8>, LibraryError> {
        let name = self.name;
        let Some(unpack) = self.unpack else {
            return Err(LibraryError::UnsupportedFilter(name.to_owned()));
        };
        unpack(chunk, MOST_BYTES).map_err(|cause| match cause.kind() {
            io::ErrorKind::Unsupported => {
                LibraryError::UnsupportedFilter(format!("{name} with {cause}"))
            }
            _ => LibraryError::DecompressionError(format!("{name}: {cause}")),
        })
    }
}

/// The filters that hyeto knows. Any other is called by its number.
static FILTERS: [Filter; 11] = [
    Filter::new(307, "bzip2", Some(streams::unpack_bzip2)),
    Filter::new(32000, "LZF", Some(lz::unpack_lzf)),
    Filter::new(32001, "Blosc", Some(blosc::unpack)),
    Filter::new(32008, "Bitshuffle", None),
    Filter::new(32013, "ZFP", None),
    Filter::new(32015, "Zstandard", Some(streams::unpack_zstd)),
    Filter::new(32017, "SZ", None),
    Filter::new(32018, "FCIDECOMP", None),
    Filter::new(32024, "SZ3", None),
    Filter::new(32026, "Blosc2", None),
    Filter::new(32028, "SPERR", None),
];

/// Gives the HDF5 library's own filters, together with those of this module.
pub(crate) fn registry() -> FilterRegistry {
    let mut registry = FilterRegistry::new();
    for filter in &FILTERS {
        registry.register(filter.number, Box::new(|_, chunk, _| filter.apply(chunk)));
    }
    registry
}

/// Makes the error for a file whose filter hyeto cannot undo, if that is what the library reports.
pub(crate) fn unknown_filter(cause: &LibraryError) -> Option<Error> {
    let filter = match cause {
        LibraryError::UnsupportedFilter(filter) => filter,
        LibraryError::Context { source, .. } => return unknown_filter(source),
        _ => return None,
    };
    let cause = message!(
        "its values are compressed with {filter}, which hyeto does not unpack",
        filter
    );
    Some(Error::new(ErrorKind::Unreadable, cause).with_remedy(
        "Repack it with `h5repack -f GZIP=4 OLD NEW`, with HDF5_PLUGIN_PATH set to a folder that \
         has this filter, such as hdf5plugin.PLUGIN_PATH in Python",
    ))
}
