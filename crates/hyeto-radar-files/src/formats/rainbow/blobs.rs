//! The "blobs" of a Rainbow file, which are arrays of codes.
//!
//! Each stands between a line such as `<BLOB blobid="3" size="735" compression="qt">` and
//! `</BLOB>`. The compression `qt` is four bytes of length and then zlib. A code has its high byte
//! first.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use flate2::read::ZlibDecoder;
use hyeto_base::Error;
use memchr::memmem;

use crate::formats::reader::{damaged, ends_within_sweep};

/// The bytes that give the unpacked length of a compressed blob.
const LENGTH_BYTES: usize = 4;
/// The line before a blob, and what precedes it, is no longer than this.
const LONGEST_TAG: usize = 200;

/// What the description says of an array.
#[derive(Clone, Copy)]
pub(super) struct Array {
    /// The number of its blob.
    pub blob_id: usize,
    /// The bytes in each code, from 1 to 4.
    pub code_bytes: usize,
}

impl Array {
    /// Counts the different codes that the array could hold.
    pub fn possible_codes(self) -> f64 {
        256_f64.powi(self.code_bytes as i32)
    }
}

/// All the blobs of a file.
pub(super) struct Blobs {
    /// The file from the end of its description on.
    bytes: Vec<u8>,
    /// Each whole blob, by its number.
    by_id: HashMap<usize, Blob>,
}

/// One blob.
struct Blob {
    /// Its number.
    id: usize,
    /// Where its data are.
    place: Range<usize>,
    /// Whether they are compressed.
    is_compressed: bool,
}

impl Blobs {
    /// Finds the blobs, up to the end of the file or the first that is broken.
    pub fn find(bytes: Vec<u8>) -> Self {
        let mut by_id = HashMap::new();
        let mut start = 0;
        while let Some(blob) = next_blob(&bytes, start) {
            start = blob.place.end;
            by_id.insert(blob.id, blob);
        }
        Self { bytes, by_id }
    }

    /// Reads an array, which must have `count` codes, and collects what `decode` makes of each.
    pub fn decode<T, C: FromIterator<T>>(
        &self,
        array: Array,
        count: usize,
        decode: impl Fn(u32) -> T,
    ) -> Result<C, Error> {
        let plain = self.unpack(array.blob_id, count * array.code_bytes)?;
        let append_byte = |code: u32, &byte: &u8| 256 * code + u32::from(byte);
        let codes = plain.chunks_exact(array.code_bytes);
        let values = codes.map(|bytes| decode(bytes.iter().fold(0, append_byte)));
        Ok(values.collect())
    }

    /// Unpacks a blob, which must come to `length` bytes.
    fn unpack(&self, id: usize, length: usize) -> Result<Vec<u8>, Error> {
        let blob = self.by_id.get(&id).ok_or_else(ends_within_sweep)?;
        let stored = &self.bytes[blob.place.clone()];
        let mut plain = Vec::new();
        if blob.is_compressed {
            // Reading past the expected end checks the checksum, and shows an array too long.
            ZlibDecoder::new(stored.get(LENGTH_BYTES..).unwrap_or_default())
                .take(length as u64 + 1)
                .read_to_end(&mut plain)
                .map_err(damaged)?;
        } else {
            plain.extend_from_slice(stored);
        }
        if plain.len() != length {
            return Err(Error::invalid(
                "an array does not have the size of its sweep",
            ));
        }
        Ok(plain)
    }
}

/// Finds the blob whose opening line comes just after `start`.
fn next_blob(bytes: &[u8], start: usize) -> Option<Blob> {
    let nearby = &bytes[start..bytes.len().min(start + LONGEST_TAG)];
    let tag_start = memmem::find(nearby, b"<BLOB ")?;
    let tag_length = memchr::memchr(b'\n', &nearby[tag_start..])? + 1;
    let tag = str::from_utf8(&nearby[tag_start..][..tag_length]).ok()?;
    let closed_tag = format!("{tag}</BLOB>");
    let document = roxmltree::Document::parse(&closed_tag).ok()?;
    let element = document.root_element();
    let data_start = start + tag_start + tag_length;
    let data_end = data_start.checked_add(element.attribute("size")?.parse().ok()?)?;
    let blob = Blob {
        id: element.attribute("blobid")?.parse().ok()?,
        place: data_start..data_end,
        is_compressed: element.attribute("compression") == Some("qt"),
    };
    (data_end <= bytes.len()).then_some(blob)
}
