//! The "pieces" of a line: its runs of characters between blanks, and ways to group them as cells.

use std::ops::Range;

use crate::kind::is_value;
use crate::time::month_number;

/// A tab moves on to the next multiple of this many characters.
const TAB_STOP: usize = 8;

/// One or more words of a line that belong together.
#[derive(Debug, Clone)]
pub(super) struct Piece {
    /// Where it is in the line, in bytes.
    pub bytes: Range<usize>,
    /// Where it appears on a screen, in characters from the left.
    pub span: Range<usize>,
}

impl Piece {
    /// Gives the piece's text.
    pub fn text<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        &line[self.bytes.clone()]
    }

    /// Tells whether the piece seems to be a number or a time.
    pub fn is_numeric(&self, line: &[u8]) -> bool {
        is_numeric(self.text(line))
    }

    /// Extends the piece to the end of a later one.
    pub fn extend_to(&mut self, later: &Self) {
        self.bytes.end = later.bytes.end;
        self.span.end = later.span.end;
    }
}

/// Tells quickly whether a word seems to be a number or a time: it ends in a digit, and does not
/// begin with a letter.
#[inline]
pub(super) fn is_numeric(word: &[u8]) -> bool {
    word.last().is_some_and(u8::is_ascii_digit) && !word[0].is_ascii_alphabetic()
}

/// Splits a line at the blanks outside quotes. `AM` and `PM` stay with their time of day.
pub(super) fn pieces_of(line: &[u8]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::with_capacity(line.len() / 4);
    let mut position = 0;
    let mut is_in_piece = false;
    let mut is_in_quotes = false;
    for (index, &byte) in line.iter().enumerate() {
        let next_position = match byte {
            b'\t' => (position / TAB_STOP + 1) * TAB_STOP,
            // These bytes continue a character of UTF-8.
            0x80..0xc0 => position,
            _ => position + 1,
        };
        if byte == b'"' {
            is_in_quotes = !is_in_piece;
        }
        let is_blank = byte.is_ascii_whitespace() && !is_in_quotes;
        let here = Piece {
            bytes: index..index + 1,
            span: position..next_position,
        };
        match pieces.last_mut() {
            _ if is_blank => {}
            Some(last) if is_in_piece => last.extend_to(&here),
            _ => pieces.push(here),
        }
        is_in_piece = !is_blank;
        position = next_position;
    }
    join_where(&mut pieces, |before, piece| {
        let is_half_of_day = matches!(piece.text(line), b"AM" | b"PM" | b"am" | b"pm");
        is_half_of_day && before.text(line).contains(&b':')
    });
    pieces
}

/// Joins each piece to the one before it, where a test of the two says so.
pub(super) fn join_where(pieces: &mut Vec<Piece>, test: impl Fn(&Piece, &Piece) -> bool) {
    pieces.dedup_by(|piece, before| {
        let belongs = test(before, piece);
        if belongs {
            before.extend_to(piece);
        }
        belongs
    });
}

/// Joins the parts of a date such as `31 Jan 2001`, and each time of day to the date before it.
pub(super) fn join_stamps(line: &[u8], pieces: &mut Vec<Piece>) {
    join_where(pieces, |before, piece| {
        let is_day = before.bytes.len() <= 2 && before.is_numeric(line);
        let is_day_and_month = before.text(line)[0].is_ascii_digit()
            && before.text(line).contains(&b' ')
            && !before.text(line).contains(&b':')
            && !before.is_numeric(line);
        let is_month = || month_number(&String::from_utf8_lossy(piece.text(line))).is_some();
        (is_day && !piece.is_numeric(line) && is_month())
            || (is_day_and_month && piece.is_numeric(line))
    });
    join_where(pieces, |before, piece| {
        let clock = piece.text(line);
        let date = before.text(line);
        let is_clock = clock[0].is_ascii_digit() && clock.contains(&b':');
        is_clock && date.len() >= "1/2/99".len() && before.is_numeric(line) && !date.contains(&b':')
    });
}

/// Groups the pieces of a header as names: the mark of a comment goes with the word after it, and
/// words in brackets go with the name before them.
pub(super) fn as_names(line: &[u8], pieces: &[Piece]) -> Vec<Piece> {
    let count = |piece: &Piece, marks: &[u8]| {
        let text = piece.text(line).iter();
        text.filter(|byte| marks.contains(byte)).count()
    };
    let mut names = pieces.to_vec();
    join_where(&mut names, |before, piece| {
        let is_open = count(before, b"([") > count(before, b")]");
        let is_unit = b"([".contains(&piece.text(line)[0]) && count(before, b"([") == 0;
        is_open || is_unit || matches!(before.text(line), b"#" | b"%" | b"!" | b"//")
    });
    names
}

/// Groups the pieces that only one blank parts.
pub(super) fn as_phrases(line: &[u8], pieces: &[Piece]) -> Vec<Piece> {
    let mut phrases = as_names(line, pieces);
    join_where(&mut phrases, |before, piece| {
        &line[before.bytes.end..piece.bytes.start] == b" "
    });
    phrases
}

/// Splits a line above the header into cells. A sentence stays whole, while a name and its values,
/// as in `lat 45.1 45.3` or `Station Oasis`, are parted.
pub(crate) fn title_cells(line: &str) -> Vec<String> {
    let bytes = line.as_bytes();
    let texts = |pieces: &[Piece]| -> Vec<String> {
        let text_of = |piece: &Piece| line[piece.bytes.clone()].trim_matches('"').to_owned();
        pieces.iter().map(text_of).collect()
    };
    let pieces = pieces_of(bytes);
    let words = texts(&pieces);
    let has_several_fields = words.iter().filter(|word| word.ends_with(':')).count() > 1;
    let is_name_and_values = words.len() <= 2 || words[1..].iter().all(|word| is_value(word));
    if has_several_fields || is_name_and_values {
        words
    } else {
        let mut phrases = as_phrases(bytes, &pieces);
        join_where(&mut phrases, |_, phrase| {
            phrase.text(bytes).starts_with(b":")
        });
        texts(&phrases)
    }
}
