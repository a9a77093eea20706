//! Measuring a table of blanks from its first lines. The limits are hyeto's own choice.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cutting::{Spacing, distance};
use super::pieces::{Piece, as_names, as_phrases, join_stamps, pieces_of};

/// At most this many lines are measured.
const MEASURED_LINES: usize = 1000;
/// The header is looked for in this many lines of words above the data.
const HEADER_LINES: usize = 4;

/// A line that is not blank, with its pieces.
struct Line<'a> {
    /// The line.
    text: &'a [u8],
    /// Its pieces. There is at least one.
    pieces: Vec<Piece>,
}

impl Line<'_> {
    /// Tells whether the line begins with a number or a date.
    fn begins_with_number(&self) -> bool {
        self.pieces[0].is_numeric(self.text)
    }

    /// Counts the numbers and dates in a line that is no comment.
    fn count_numbers(&self) -> usize {
        let is_comment = self.pieces[0].text(self.text).starts_with(b"#");
        let numbers = self.pieces.iter().filter(|one| one.is_numeric(self.text));
        if is_comment { 0 } else { numbers.count() }
    }

    /// Tells whether the line, as a header, names exactly so many columns.
    fn names(&self, width: usize) -> bool {
        as_names(self.text, &self.pieces).len() == width
            || as_phrases(self.text, &self.pieces).len() == width
    }
}

/// Works out how the cells stand in a table of blanks.
pub(crate) fn measure(head: &str, line_end: u8) -> Spacing {
    let mut lines = Vec::new();
    for text in head.as_bytes().split(|&byte| byte == line_end) {
        let pieces = pieces_of(text);
        if text.iter().any(u8::is_ascii_alphanumeric) {
            lines.push(Line { text, pieces });
        }
        if lines.len() == MEASURED_LINES {
            break;
        }
    }
    let is_data = which_are_data(&lines);
    let run = longest_run(&is_data);
    let (above, rest) = lines.split_at_mut(run.start);
    let data = &mut rest[..run.len()];
    let not_data = above.iter().zip(&is_data).filter(|(_, is_data)| !**is_data);
    let headers: Vec<&Line<'_>> = not_data
        .map(|(line, _)| line)
        .rev()
        .take(HEADER_LINES)
        .collect();

    let apart = spacing_of(data, &headers);
    let mut has_stamps = false;
    for line in data.iter_mut() {
        let count = line.pieces.len();
        join_stamps(line.text, &mut line.pieces);
        has_stamps |= line.pieces.len() < count;
    }
    if !has_stamps {
        return apart;
    }
    let joined = Spacing {
        joins_stamps: true,
        ..spacing_of(data, &headers)
    };
    // A time of day is a column of its own only if the header has a name for it.
    let fits_either = |line: &&&Line<'_>| line.names(apart.width) || line.names(joined.width);
    match headers.iter().find(fits_either) {
        Some(header) if header.names(apart.width) => apart,
        _ => joined,
    }
}

/// Tells for each line whether it is data. Most tables begin each such line with a number, and the
/// others begin it with a name and have at least two numbers after that.
fn which_are_data(lines: &[Line<'_>]) -> Vec<bool> {
    let with_numbers = lines.iter().filter(|line| line.count_numbers() > 1);
    let after_names = with_numbers.filter(|line| !line.begins_with_number());
    let at_start = lines.iter().filter(|line| line.begins_with_number());
    let has_names = after_names.count() > at_start.count();
    let is_data =
        |line: &Line<'_>| line.begins_with_number() || (has_names && line.count_numbers() > 1);
    lines.iter().map(is_data).collect()
}

/// Finds the longest run of lines that are data.
fn longest_run(is_data: &[bool]) -> Range<usize> {
    let mut longest = 0..0;
    let mut start = 0;
    for (index, &is_data) in is_data.iter().enumerate() {
        if !is_data {
            start = index + 1;
        } else if index + 1 - start > longest.len() {
            longest = start..index + 1;
        }
    }
    longest
}

/// Counts the columns of some lines of data and, if they are aligned, finds where each stands.
fn spacing_of(data: &[Line<'_>], headers: &[&Line<'_>]) -> Spacing {
    let mut spans = filled_spans(data);
    let is_named = |width: usize| headers.iter().any(|header| header.names(width));
    if !parts_the_cells(&spans, data) {
        spans.clear();
    } else if !is_named(spans.len()) {
        join_spans_of_words(&mut spans, data);
        if !is_named(spans.len()) {
            fit_to_header(&mut spans, data, headers);
        }
    }
    let mut counts: Vec<usize> = data.iter().map(|line| line.pieces.len()).collect();
    counts.sort_unstable();
    let usual_count = counts.get(counts.len() / 2).copied().unwrap_or(0);
    Spacing {
        width: if spans.is_empty() {
            usual_count
        } else {
            spans.len()
        },
        spans,
        joins_stamps: false,
    }
}

/// Finds the spans of characters that any line fills, between the gaps that all lines leave.
fn filled_spans(data: &[Line<'_>]) -> Vec<Range<usize>> {
    let pieces = data.iter().flat_map(|line| &line.pieces);
    let mut spans: Vec<Range<usize>> = pieces.map(|piece| piece.span.clone()).collect();
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|span, before| {
        let overlaps = span.start <= before.end;
        if overlaps {
            before.end = before.end.max(span.end);
        }
        overlaps
    });
    spans
}

/// Tells whether the spans part the cells. They do not if a number shares its span with the next
/// piece of its line, unless that is a word in a span of words, as in `3 Mile Creek`.
fn parts_the_cells(spans: &[Range<usize>], data: &[Line<'_>]) -> bool {
    let span_of = |piece: &Piece| spans.partition_point(|span| span.end <= piece.span.start);
    let mut shared_with_words = BTreeSet::new();
    for line in data {
        for pair in line.pieces.windows(2) {
            if !pair[0].is_numeric(line.text) || span_of(&pair[0]) != span_of(&pair[1]) {
                continue;
            }
            if pair[1].is_numeric(line.text) {
                return false;
            }
            shared_with_words.insert(span_of(&pair[0]));
        }
    }
    shared_with_words
        .iter()
        .all(|&index| holds_words(&spans[index], data))
}

/// Tells whether the pieces in a span are mostly words.
fn holds_words(span: &Range<usize>, data: &[Line<'_>]) -> bool {
    let mut balance = 0;
    for line in data {
        for piece in line
            .pieces
            .iter()
            .filter(|one| span.contains(&one.span.start))
        {
            balance += if piece.is_numeric(line.text) { -1 } else { 1 };
        }
    }
    balance > 0
}

/// Joins spans of words that only one blank parts, as it parts those of `Fort Collins`.
fn join_spans_of_words(spans: &mut Vec<Range<usize>>, data: &[Line<'_>]) {
    spans.dedup_by(|span, before| {
        let is_one_name =
            span.start == before.end + 1 && holds_words(span, data) && holds_words(before, data);
        if is_one_name {
            before.end = span.end;
        }
        is_one_name
    });
}

/// Makes the spans agree with a header that names more or fewer columns.
///
/// A name over no span is that of a column which is empty so far. Spans beyond the names, from the
/// first of words on, are notes. If neither explains the difference, the spans stay as they are.
fn fit_to_header(spans: &mut Vec<Range<usize>>, data: &[Line<'_>], headers: &[&Line<'_>]) {
    for header in headers {
        let phrases = as_phrases(header.text, &header.pieces);
        let names = as_names(header.text, &header.pieces);
        for cells in [phrases, names] {
            let is_over_nothing = |cell: &&Piece| {
                let mut distances = spans.iter().map(|span| distance(span, &cell.span));
                distances.all(|characters| characters >= 0)
            };
            let unused = cells.iter().filter(is_over_nothing);
            let unused: Vec<Range<usize>> = unused.map(|cell| cell.span.clone()).collect();
            if spans.len() + unused.len() == cells.len() {
                spans.extend(unused);
                spans.sort_unstable_by_key(|span| span.start);
                return;
            }
            let next_span = spans.get(cells.len());
            if cells.len() > 1 && next_span.is_some_and(|span| holds_words(span, data)) {
                spans.truncate(cells.len());
                return;
            }
        }
    }
}
