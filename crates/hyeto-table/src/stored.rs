//! The bytes of a source, as they are stored or unpacked.
//!
//! A "source" is an input: a file on disk, bytes in memory, or columns in memory. Its "signature"
//! is its first few bytes, which show its format. A "packed" source is compressed as a whole, with
//! gzip or bzip2.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use hyeto_base::{Content, Error, Source};
use sha2::{Digest, Sha256};

use crate::columns::CsvStream;

/// The length of a signature. This many bytes are enough to distinguish the binary formats.
const SIGNATURE_BYTES: u64 = 8;
/// A packed file may grow to this many times its size, so that a hostile one cannot fill the memory.
const MAX_EXPANSION: u64 = 200;
/// Any packed file may grow to this size, since a small file of zeros packs very well.
const ALWAYS_UNPACKED_BYTES: u64 = 256 << 20;
/// The checksum is computed in blocks of this many bytes.
const CHECKSUM_BLOCK_BYTES: usize = 1 << 18;

/// Bytes to be read from first to last.
pub(crate) type Stream = Box<dyn Read + Send>;

/// A way in which a whole file is compressed.
enum Packing {
    /// As by the program gzip.
    Gzip,
    /// As by the program bzip2.
    Bzip2,
}

impl Packing {
    /// Tells from a file's first bytes how it is packed, if it is.
    fn of(first_bytes: &[u8]) -> Option<Self> {
        match first_bytes {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // The fourth byte is the size of the blocks, and the mark of a block follows it.
            [b'B', b'Z', b'h', _, block @ ..] if block.starts_with(b"1AY&SY") => Some(Self::Bzip2),
            _ => None,
        }
    }
}

/// A source that has been opened.
struct OpenedSource {
    /// The bytes, which may be packed.
    stream: Stream,
    /// The number of stored bytes. It is 0 for columns, which are never packed.
    size: u64,
}

impl OpenedSource {
    /// Opens a source of any kind.
    fn open(source: &Source) -> io::Result<Self> {
        match source.content() {
            Content::Bytes(bytes) => Ok(Self {
                stream: Box::new(Cursor::new(bytes.clone())),
                size: bytes.len() as u64,
            }),
            Content::Columns(columns) => Ok(Self {
                stream: Box::new(CsvStream::new(columns.clone())),
                size: 0,
            }),
            Content::OnDisk => {
                let path = source.path().ok_or(io::ErrorKind::NotFound)?;
                let metadata = path.metadata()?;
                if !metadata.is_file() {
                    return Err(io::Error::other("it is not a regular file"));
                }
                Ok(Self {
                    stream: Box::new(File::open(path)?),
                    size: metadata.len(),
                })
            }
        }
    }
}

/// A reader of unpacked bytes that gives an error when they pass a limit. `Read::take` would
/// instead end the data there without any error.
struct LimitedReader<R> {
    /// The reader that unpacks.
    unpacker: R,
    /// How many more bytes are allowed.
    bytes_left: u64,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.unpacker.read(buffer)?;
        if count as u64 > self.bytes_left {
            let cause = format!("it unpacks to over {MAX_EXPANSION} times its size");
            return Err(io::Error::other(cause));
        }
        self.bytes_left -= count as u64;
        Ok(count)
    }
}

/// Opens the bytes of a source as a file holds them, without unpacking. Columns in memory give
/// their CSV, which is made a few megabytes at a time as it is read.
pub fn open_stored(source: &Source) -> Result<Box<dyn Read + Send>, Error> {
    let stored = OpenedSource::open(source).map_err(|cause| Error::unopened(source, cause))?;
    Ok(stored.stream)
}

/// Tells whether a source is packed.
pub fn is_packed(source: &Source) -> Result<bool, Error> {
    let mut stored = BufReader::new(open_stored(source)?);
    let first_bytes = stored
        .fill_buf()
        .map_err(|cause| Error::unreadable(source, cause))?;
    Ok(Packing::of(first_bytes).is_some())
}

/// Opens the bytes of a source, and unpacks them as they are read if they are packed.
pub fn open_unpacked(source: &Source) -> io::Result<Box<dyn Read + Send>> {
    let stored = OpenedSource::open(source)?;
    let mut stream = BufReader::new(stored.stream);
    let unpacker: Stream = match Packing::of(stream.fill_buf()?) {
        Some(Packing::Gzip) => Box::new(MultiGzDecoder::new(stream)),
        Some(Packing::Bzip2) => Box::new(MultiBzDecoder::new(stream)),
        None => return Ok(Box::new(stream)),
    };
    Ok(Box::new(LimitedReader {
        unpacker,
        bytes_left: ALWAYS_UNPACKED_BYTES.max(MAX_EXPANSION * stored.size),
    }))
}

/// Reads the first bytes of a source, plain or packed, by which binary formats are told apart.
pub fn signature(source: &Source) -> Result<Vec<u8>, Error> {
    let mut first_bytes = Vec::new();
    open_unpacked(source)
        .and_then(|stream| stream.take(SIGNATURE_BYTES).read_to_end(&mut first_bytes))
        .map_err(|cause| Error::unopened(source, cause))?;
    Ok(first_bytes)
}

/// Reads the whole of a binary source, plain or packed.
pub fn read_bytes(source: &Source) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    open_unpacked(source)
        .and_then(|mut stream| stream.read_to_end(&mut bytes))
        .map_err(|cause| Error::unopened(source, cause))?;
    Ok(bytes)
}

/// Computes the SHA-256 of a source as it is stored, in hexadecimal.
pub fn checksum(source: &Source) -> Result<String, Error> {
    let mut stream = BufReader::with_capacity(CHECKSUM_BLOCK_BYTES, open_stored(source)?);
    let mut hasher = Sha256::new();
    loop {
        let block = stream
            .fill_buf()
            .map_err(|cause| Error::unopened(source, cause))?;
        if block.is_empty() {
            break;
        }
        hasher.update(block);
        let count = block.len();
        stream.consume(count);
    }
    let digest = hasher.finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};
    use hyeto_base::ErrorKind;

    use super::*;

    #[test]
    fn gzip_is_unpacked_for_reading_and_not_for_the_checksum() {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(b"abc").unwrap();
        let packed = Source::bytes("a.gz", packer.finish().unwrap());
        let plain = Source::bytes("a", *b"abc");
        assert!(is_packed(&packed).unwrap());
        assert!(!is_packed(&plain).unwrap());
        assert_eq!(read_bytes(&packed).unwrap(), b"abc");
        assert_eq!(signature(&packed).unwrap(), b"abc");
        assert!(checksum(&plain).unwrap().starts_with("ba7816bf8f01cfea"));
        assert_ne!(checksum(&packed), checksum(&plain));
    }

    #[test]
    fn bzip2_is_unpacked_and_text_that_begins_like_it_is_not() {
        let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        packer.write_all(b"abc").unwrap();
        // Parallel packers write several streams, one after the other.
        let packed = Source::bytes("a.bz2", packer.finish().unwrap().repeat(2));
        assert_eq!(read_bytes(&packed).unwrap(), b"abcabc");
        assert!(!is_packed(&Source::bytes("a", *b"BZh1,BZh2,BZh3")).unwrap());
    }

    #[test]
    fn unpacking_fails_at_its_limit() {
        let mut endless = LimitedReader {
            unpacker: io::repeat(0),
            bytes_left: 1000,
        };
        assert!(endless.read_to_end(&mut Vec::new()).is_err());
    }

    #[test]
    fn a_missing_file_is_told_from_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let kind_of = |source: Source| read_bytes(&source).unwrap_err().kind();
        assert_eq!(kind_of(folder.path().join("a").into()), ErrorKind::NotFound);
        assert_eq!(kind_of(folder.path().into()), ErrorKind::Unreadable);
    }
}
