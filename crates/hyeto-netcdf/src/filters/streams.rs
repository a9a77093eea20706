//! Unpacking, with a limit, the compressions that other libraries read as streams.

use std::io::{self, Read};

use bzip2::read::BzDecoder;
use flate2::read::ZlibDecoder;
use ruzstd::decoding::StreamingDecoder;

/// Unpacks one frame of Zstandard.
pub(super) fn unpack_zstd(packed: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    let unpacker = StreamingDecoder::new(packed).map_err(io::Error::other)?;
    read_at_most(unpacker, most_bytes)
}

/// Unpacks one stream of bzip2.
pub(super) fn unpack_bzip2(packed: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    read_at_most(BzDecoder::new(packed), most_bytes)
}

/// Unpacks one stream of zlib.
pub(super) fn unpack_zlib(packed: &[u8], most_bytes: usize) -> io::Result<Vec<u8>> {
    read_at_most(ZlibDecoder::new(packed), most_bytes)
}

/// Reads all that an unpacker gives, and fails if that is more than a limit.
fn read_at_most(mut unpacker: impl Read, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut plain = Vec::new();
    let mut limited = unpacker.by_ref().take(most_bytes as u64);
    limited.read_to_end(&mut plain)?;
    let has_more = unpacker.read(&mut [0])? > 0;
    if has_more {
        return Err(io::Error::other("a chunk unpacks to too many bytes"));
    }
    Ok(plain)
}
