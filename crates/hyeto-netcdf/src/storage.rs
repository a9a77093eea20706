//! Random access to the bytes of a source.

use std::sync::Arc;

use hdf5_reader::storage::{BytesStorage, DynStorage, FileStorage};
use hyeto_base::{Error, Source};
use hyeto_table::{is_packed, read_bytes};

/// Opens a source for reading at any place. A file packed with gzip or bzip2 is unpacked into
/// memory first.
pub(crate) fn storage(source: &Source) -> Result<DynStorage, Error> {
    match source.path() {
        Some(path) if !is_packed(source)? => {
            let file = FileStorage::open(path).map_err(|cause| Error::unreadable(source, cause))?;
            Ok(Arc::new(file))
        }
        _ => Ok(Arc::new(BytesStorage::new(read_bytes(source)?))),
    }
}
