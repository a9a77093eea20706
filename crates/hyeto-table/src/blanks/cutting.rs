//! Cutting the lines of a table of blanks into cells.

use std::ops::Range;

use super::pieces::{Piece, as_names, as_phrases, is_numeric, join_stamps, pieces_of};

/// How the cells stand in the lines of a table of blanks.
#[derive(Debug, Clone, Default)]
pub(crate) struct Spacing {
    /// How many columns the table has.
    pub(super) width: usize,
    /// Where each column stands, in characters from the left. Empty if they are not aligned.
    pub(super) spans: Vec<Range<usize>>,
    /// Whether a date and the time of day after it are one cell.
    pub(super) joins_stamps: bool,
}

/// How well the pieces of a line must fit the columns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    /// Each piece stands under a column, and each number has a column to itself.
    Exact,
    /// Each number stands under a column or beyond the last. Words go to the nearest column.
    Loose,
}

impl Spacing {
    /// Rewrites whole lines with a tab between their cells.
    pub fn with_tabs(&self, text: &[u8]) -> Vec<u8> {
        let mut rewritten = Vec::with_capacity(text.len());
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let start = rewritten.len();
            if self.copy_if_plain(line, &mut rewritten) {
                continue;
            }
            rewritten.truncate(start);
            for (column, cell) in self.cut(line).iter().enumerate() {
                if column > 0 {
                    rewritten.push(b'\t');
                }
                let text = cell.as_ref().map_or(&[][..], |piece| piece.text(line));
                let plain = text.iter().filter(|byte| !b"\"\n".contains(byte));
                rewritten.extend(plain.map(|&byte| if byte == b'\t' { b' ' } else { byte }));
            }
            rewritten.push(b'\n');
        }
        rewritten
    }

    /// Copies the words of a line with tabs between them, and tells whether that was right: it is
    /// if each column has one word, and all but the first are numbers. Nearly all lines are so, and
    /// this is much quicker than cutting them.
    fn copy_if_plain(&self, line: &[u8], rewritten: &mut Vec<u8>) -> bool {
        let mut count = 0;
        for word in line
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty())
        {
            if count > 0 {
                rewritten.push(b'\t');
            }
            if word[0] == b'"' || (count > 0 && !is_numeric(word)) {
                return false;
            }
            rewritten.extend_from_slice(word);
            count += 1;
        }
        rewritten.push(b'\n');
        count == self.width && !self.joins_stamps
    }

    /// Cuts a line into cells. A line that does not fit the columns is cut at each blank.
    fn cut(&self, line: &[u8]) -> Vec<Option<Piece>> {
        let mut pieces = pieces_of(line);
        if self.joins_stamps {
            join_stamps(line, &mut pieces);
        }
        let in_order = |pieces: Vec<Piece>| pieces.into_iter().map(Some).collect();
        let numbers = pieces.iter().filter(|piece| piece.is_numeric(line)).count();
        if pieces.is_empty() || (numbers == self.width && pieces.len() == self.width) {
            return in_order(pieces);
        }
        if numbers > 0
            && let Some(cells) = self.by_position(line, &pieces, Fit::Exact)
        {
            return cells;
        }
        let names = as_names(line, &pieces);
        let phrases = as_phrases(line, &pieces);
        // A phrase may be the name of a column, but two numbers are never one cell.
        let joins_numbers = pieces.first().is_some_and(|first| first.is_numeric(line));
        if names.len() == self.width {
            in_order(names)
        } else if phrases.len() == self.width && !joins_numbers {
            in_order(phrases)
        } else if pieces.len() == self.width {
            in_order(pieces)
        } else {
            let cells = self.by_position(line, &names, Fit::Loose);
            cells.unwrap_or_else(|| in_order(names))
        }
    }

    /// Puts each piece into the column under which it stands. None if they do not fit.
    fn by_position(&self, line: &[u8], pieces: &[Piece], fit: Fit) -> Option<Vec<Option<Piece>>> {
        let right_edge = self.spans.last()?.end;
        let mut cells: Vec<Option<Piece>> = vec![None; self.width];
        let mut follows_number = false;
        for piece in pieces {
            let is_number = piece.is_numeric(line);
            if fit == Fit::Loose && piece.span.start > right_edge && cells[self.width - 1].is_some()
            {
                cells.push(Some(piece.clone()));
                continue;
            }
            let distance_to = |column: &usize| distance(&self.spans[*column], &piece.span);
            let column = (0..self.width).min_by_key(distance_to)?;
            let is_astray = distance_to(&column) >= 0;
            let is_crowded = cells[column].is_some()
                && match fit {
                    Fit::Exact => is_number || follows_number,
                    Fit::Loose => is_number && follows_number,
                };
            if is_crowded || (is_astray && (is_number || fit == Fit::Exact)) {
                return None;
            }
            cells[column].get_or_insert(piece.clone()).extend_to(piece);
            follows_number = is_number;
        }
        Some(cells)
    }
}

/// Counts the characters between two spans. If they overlap, it gives minus the overlap.
pub(super) fn distance(one: &Range<usize>, other: &Range<usize>) -> isize {
    one.start.max(other.start) as isize - one.end.min(other.end) as isize
}
