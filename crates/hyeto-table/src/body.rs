//! Handing out a table's rows of data, in chunks that can be parsed in parallel.
//!
//! The "body" of a table is everything below its header, units and captions. A "chunk" is a group
//! of consecutive rows, which one thread parses.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use csv::{ByteRecord, Reader};
use hyeto_base::{Columns, Error};
use rayon::prelude::*;

use crate::columns::{Block, Ranges, has_line_breaks};
use crate::dialect::Dialect;
use crate::lines::{LineReader, Lines};
use crate::record::Record;
use crate::structure::groups::Groups;
use crate::text::Text;

/// This many chunks are parsed in parallel, while the same number of further chunks is read.
const CHUNKS_AT_ONCE: usize = 16;
/// The line number of the first row of columns in memory. Their names count as line 1.
const FIRST_LINE_OF_COLUMNS: u64 = 2;

/// The rows of data of a table, which can be read any number of times.
pub struct Body {
    /// The table's text.
    text: Text,
    /// How the text separates cells and rows.
    dialect: Dialect,
    /// How many lines of titles, header and captions come before the data.
    lines_above: u64,
    /// The columns in memory, if they can be read directly. Otherwise the text is read.
    columns: Option<Arc<Columns>>,
    /// The columns whose empty cells take the cell above them, if there are any.
    groups: Option<Groups>,
}

impl Body {
    /// Takes the rows that follow the first `lines_above` lines of a text.
    pub(crate) fn new(text: &Text, dialect: Dialect, lines_above: u64) -> Self {
        let can_be_read_directly = |columns: &&Arc<Columns>| {
            let names_are_not_data = lines_above > 0;
            names_are_not_data && csv_keeps_shape(columns, &dialect)
        };
        Self {
            columns: text.columns().filter(can_be_read_directly).cloned(),
            text: text.clone(),
            dialect,
            lines_above,
            groups: None,
        }
    }

    /// Has the empty cells of some columns filled from above, whenever the rows are read.
    pub(crate) fn fill_groups(&mut self, groups: Groups) {
        self.groups = Some(groups);
        self.columns = None;
    }

    /// Gives what separates the cells of the text. A space stands for any run of blanks.
    pub fn delimiter(&self) -> char {
        self.dialect.delimiter.into()
    }

    /// Visits the chunks in order, until told to stop.
    pub fn each_chunk(
        &self,
        mut visit: impl FnMut(&Chunk<'_>) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let mut chunks = Chunks::open(self)?;
        while let Some(chunk) = chunks.next_chunk()? {
            if visit(&chunk)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Parses chunks in parallel while the next are read, and merges the results in order. If
    /// several chunks fail, the error of the earliest is returned, whatever the number of threads.
    pub fn in_parallel<T: Send>(
        &self,
        parse: impl Fn(&Chunk<'_>) -> Result<T, Error> + Sync,
        mut merge: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut chunks = Chunks::open(self)?;
        let mut batch = chunks.next_batch()?;
        while !batch.is_empty() {
            let parse_batch = || Vec::from_par_iter(batch.par_iter().with_max_len(1).map(&parse));
            let (next_batch, results) = rayon::join(|| chunks.next_batch(), parse_batch);
            for result in results {
                merge(result?)?;
            }
            batch = next_batch?;
        }
        Ok(())
    }
}

/// Tells whether the CSV of the columns, read in this dialect, has one line for each row and one
/// cell for each column. If it does not, reading the columns directly would give another result
/// than reading their CSV file, so the text must be read.
fn csv_keeps_shape(columns: &Columns, dialect: &Dialect) -> bool {
    let keeps_cells = match columns.all().len() {
        1 => dialect.delimiter != b' ',
        _ => dialect.delimiter == b',',
    };
    keeps_cells && dialect.line_end == b'\n' && !has_line_breaks(columns)
}

/// One pass through the chunks of a body.
struct Chunks<'a> {
    /// The body.
    body: &'a Body,
    /// What is left of it.
    rest: Unread<'a>,
    /// The groups that the last row belongs to, in a table that has groups.
    groups: Option<Groups>,
}

/// The part of a body that has not been handed out.
enum Unread<'a> {
    /// The rest of a text.
    Text(LineReader<'a>),
    /// The remaining rows of columns in memory.
    Columns(&'a Columns, Ranges),
}

impl<'a> Chunks<'a> {
    /// Begins a pass at the first line.
    fn open(body: &'a Body) -> Result<Self, Error> {
        let rest = match &body.columns {
            Some(columns) => {
                let rows_above = body.lines_above + 1 - FIRST_LINE_OF_COLUMNS;
                Unread::Columns(columns, Ranges::from_row(columns, rows_above as usize))
            }
            None => {
                let stream = body.text.open()?;
                Unread::Text(LineReader::new(stream, &body.dialect, &body.text.origin))
            }
        };
        let groups = body.groups.clone();
        Ok(Self { body, rest, groups })
    }

    /// Takes the next chunk. None at the end of the table.
    fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>, Error> {
        let mut content = match &mut self.rest {
            Unread::Text(reader) => reader.next_lines()?.map(ChunkContent::Lines),
            Unread::Columns(columns, ranges) => {
                let block = ranges.next().map(|rows| Block::new(columns, rows));
                block.map(ChunkContent::Block)
            }
        };
        let body = self.body;
        if let (Some(groups), Some(ChunkContent::Lines(lines))) = (&mut self.groups, &mut content) {
            let mut rows = body.dialect.split_prepared(&lines.text, usize::MAX);
            rows.retain(|row| lines.lines_before + row.line > body.lines_above);
            rows.iter_mut().for_each(|row| groups.fill(row));
            lines.text = body.dialect.join_rows(&rows);
        }
        Ok(content.map(|content| Chunk { body, content }))
    }

    /// Takes the next [`CHUNKS_AT_ONCE`] chunks, or as many as are left.
    fn next_batch(&mut self) -> Result<Vec<Chunk<'a>>, Error> {
        let mut batch = Vec::new();
        while batch.len() < CHUNKS_AT_ONCE
            && let Some(chunk) = self.next_chunk()?
        {
            batch.push(chunk);
        }
        Ok(batch)
    }
}

/// Some rows of a table that follow one another.
pub struct Chunk<'a> {
    /// The body that they belong to.
    body: &'a Body,
    /// The rows.
    content: ChunkContent<'a>,
}

/// The form in which a chunk holds its rows.
enum ChunkContent<'a> {
    /// Lines of text, which are still to be split into cells.
    Lines(Lines),
    /// A range of the rows of columns in memory.
    Block(Block<'a>),
}

impl Chunk<'_> {
    /// Begins a pass through the rows. There may be any number of passes.
    #[inline]
    pub fn records(&self) -> Records<'_> {
        let cursor = match &self.content {
            ChunkContent::Lines(lines) => Cursor::InLines {
                reader: self.body.dialect.reader(&lines.text),
                cells: ByteRecord::new(),
                lines_before: lines.lines_before,
                lines_above_data: self.body.lines_above,
            },
            ChunkContent::Block(block) => Cursor::InBlock {
                block,
                rows: block.rows(),
            },
        };
        Records { cursor }
    }
}

/// One pass through the rows of a chunk.
pub struct Records<'a> {
    /// Where the pass stands.
    cursor: Cursor<'a>,
}

/// A position among the rows of a chunk.
enum Cursor<'a> {
    /// A position in lines of text.
    InLines {
        /// The reader, which stands after the last row.
        reader: Reader<&'a [u8]>,
        /// The cells of the last row. The next row uses the same memory.
        cells: ByteRecord,
        /// How many lines of the file come before the chunk.
        lines_before: u64,
        /// How many lines of the file come before the data.
        lines_above_data: u64,
    },
    /// A position in columns in memory.
    InBlock {
        /// The chunk's part of the columns.
        block: &'a Block<'a>,
        /// The rows that are left.
        rows: Range<usize>,
    },
}

impl Records<'_> {
    /// Takes the next row, which may be blank. None at the end of the chunk.
    #[inline(always)]
    pub fn next_record(&mut self) -> Option<Record<'_>> {
        match &mut self.cursor {
            Cursor::InLines {
                reader,
                cells,
                lines_before,
                lines_above_data,
            } => {
                while reader.read_byte_record(cells).unwrap_or(false) {
                    // The reader now stands on the line after the row.
                    let line = *lines_before + reader.position().line() - 1;
                    if line > *lines_above_data {
                        return Some(Record::of_text(cells, line));
                    }
                }
                None
            }
            Cursor::InBlock { block, rows } => {
                let row = rows.next()?;
                let line = FIRST_LINE_OF_COLUMNS + row as u64;
                Some(Record::of_columns(block, row, line))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use hyeto_base::{Cells, Column, Source};

    use super::*;

    /// Tells whether columns of these texts, beside one of numbers, are read without their CSV.
    fn is_read_directly(texts: [&str; 2]) -> bool {
        let columns = vec![
            Column::new("a", Cells::Doubles(vec![1.0, 2.0])),
            Column::new("b", Cells::of_texts(texts)),
        ];
        let source = Source::columns("frame", Columns::new(columns).unwrap());
        let text = Text::all_in(&source).unwrap().remove(0);
        let header_lines = 1;
        let body = Body::new(&text, Dialect::of(&text.head), header_lines);
        body.columns.is_some()
    }

    #[test]
    fn columns_need_no_text_unless_a_cell_spans_lines() {
        assert!(is_read_directly(["x;y", "\"z\"\t"]));
        assert!(!is_read_directly(["x", "y\nz"]));
    }
}
