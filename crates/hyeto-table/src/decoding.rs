//! From the bytes of a source, in any usual encoding, to UTF-8.

use std::io::{self, Cursor, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use hyeto_base::{Error, Source, message};

use crate::stored::{Stream, open_unpacked};

/// This many bytes at the start of a file are examined to find its encoding and its layout.
pub(crate) const HEAD_BYTES: u64 = 1 << 18;
/// This many bytes are decoded at a time.
const DECODING_BUFFER_BYTES: usize = 1 << 16;
/// The limit for files that are read whole: settings, outlines and reports from agencies.
const MAX_WHOLE_BYTES: u64 = 256 << 20;

/// Opens a source as UTF-8. The encoding is that of a byte order mark, or else is guessed.
pub(crate) fn open_decoded(source: &Source) -> io::Result<Stream> {
    let mut stream = open_unpacked(source)?;
    let mut head = Vec::new();
    stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;

    let is_whole_file = (head.len() as u64) < HEAD_BYTES;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&head, is_whole_file);

    let all_bytes = Cursor::new(head).chain(stream);
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(detector.guess(None, Utf8Detection::Allow)))
        .bom_override(true)
        .strip_bom(true)
        .build_with_buffer(all_bytes, vec![0; DECODING_BUFFER_BYTES])?;
    Ok(Box::new(decoder))
}

/// Reads the whole of a text source, in any usual encoding, plain or packed.
pub fn read_text(source: &Source) -> Result<String, Error> {
    let stream = open_decoded(source).map_err(|cause| Error::unopened(source, cause))?;
    read_whole(stream, source.name())
}

/// Reads UTF-8 to its end, unless there is too much. Errors call it `name`.
pub(crate) fn read_whole(stream: Stream, name: &Path) -> Result<String, Error> {
    let mut text = String::new();
    let size = stream
        .take(MAX_WHOLE_BYTES)
        .read_to_string(&mut text)
        .map_err(|cause| Error::unopened(name, cause))?;
    if size as u64 >= MAX_WHOLE_BYTES {
        let limit_mb = MAX_WHOLE_BYTES >> 20;
        let cause = message!("is over {limit_mb} MB, too large for its kind", limit_mb);
        return Err(Error::too_large(cause).in_source(name));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_encodings_give_the_same_text() {
        let text = "estação,precipitação\n";
        let marked = format!("\u{feff}{text}");
        let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into(), marked.into_bytes(), latin, utf16] {
            assert_eq!(read_text(&Source::bytes("a", bytes)).unwrap(), text);
        }
    }
}
