//! Cutting a stream of text into "runs": pieces of whole lines, which can be parsed independently.

use std::io::Read;

use hyeto_base::{Error, message};

use crate::dialect::Dialect;
use crate::origin::Origin;
use crate::stored::Stream;

/// This many bytes are read at a time. It is enough work to hand to a thread, and little enough to
/// stay in the processor's cache.
const RUN_BYTES: usize = 1 << 19;
/// A file with a longer line than this is no table.
const LONGEST_LINE_BYTES: usize = 16 << 20;
/// A cell in quotes is taken to span no more lines than this.
const MOST_QUOTED_LINES: usize = 20;

/// A run of whole lines of a file.
pub(crate) struct Lines {
    /// The lines, prepared for the dialect's reader.
    pub text: Vec<u8>,
    /// How many lines of the file come before them.
    pub lines_before: u64,
}

/// Reads a text from start to end, in runs of whole lines.
pub(crate) struct LineReader<'a> {
    /// What errors call the text.
    origin: &'a Origin,
    /// How the text ends its lines and separates its cells.
    dialect: &'a Dialect,
    /// The text that has not been read.
    stream: Stream,
    /// The text that was read beyond the end of the last run.
    carried: Vec<u8>,
    /// How many lines have been handed out.
    lines_read: u64,
}

impl<'a> LineReader<'a> {
    /// Makes a reader that stands at the start of the stream.
    pub fn new(stream: Stream, dialect: &'a Dialect, origin: &'a Origin) -> Self {
        Self {
            origin,
            dialect,
            stream,
            carried: Vec::new(),
            lines_read: 0,
        }
    }

    /// Reads the next run of lines. None at the end of the text.
    pub fn next_lines(&mut self) -> Result<Option<Lines>, Error> {
        let mut text = self.read_to_a_line_end()?;
        if text.is_empty() {
            return Ok(None);
        }
        self.dialect.prepare(&mut text);
        let lines_before = self.lines_read;
        self.lines_read += memchr::memchr_iter(b'\n', &text).count() as u64;
        Ok(Some(Lines { text, lines_before }))
    }

    /// Reads about [`RUN_BYTES`], and keeps what follows the last line end for the next time.
    fn read_to_a_line_end(&mut self) -> Result<Vec<u8>, Error> {
        let mut text = Vec::with_capacity(self.carried.len() + RUN_BYTES);
        text.append(&mut self.carried);
        loop {
            let mut next_bytes = self.stream.by_ref().take(RUN_BYTES as u64);
            let count = next_bytes
                .read_to_end(&mut text)
                .map_err(|cause| Error::unreadable(self.origin, cause))?;
            if count < RUN_BYTES {
                return Ok(text);
            }
            if let Some(end) = end_of_last_row(&text, self.dialect.line_end) {
                self.carried = text.split_off(end);
                return Ok(text);
            }
            if text.len() > LONGEST_LINE_BYTES {
                let limit_mb = LONGEST_LINE_BYTES >> 20;
                return Err(
                    Error::too_large(message!("is over {limit_mb} MB long", limit_mb))
                        .with_remedy("Check that the file is a table")
                        .in_source(self.origin)
                        .at_row(self.lines_read + 1),
                );
            }
        }
    }
}

/// Finds the end of the last line that does not break inside quotes. None if no line ends.
fn end_of_last_row(text: &[u8], line_end: u8) -> Option<usize> {
    for position in memchr::memrchr_iter(line_end, text).take(MOST_QUOTED_LINES) {
        let quotes_before = memchr::memchr_iter(b'"', &text[..position]).count();
        // After an even number of quotes, every quoted cell has been closed.
        if quotes_before.is_multiple_of(2) {
            return Some(position + 1);
        }
    }
    // The count of quotes was odd at every line end that was tried. That comes from a stray quote,
    // such as a mark for inches, so the last line end is used.
    memchr::memrchr(line_end, text).map(|position| position + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_not_cut_inside_quotes() {
        assert_eq!(end_of_last_row(b"1,a\n2,\"b\nc", b'\n'), Some(4));
        assert_eq!(end_of_last_row(b"1,a", b'\n'), None);
    }

    #[test]
    fn a_stray_quote_does_not_hold_the_text_back() {
        let text = format!("8\" gauge\n{}", "1\n".repeat(50));
        assert_eq!(end_of_last_row(text.as_bytes(), b'\n'), Some(text.len()));
    }
}
