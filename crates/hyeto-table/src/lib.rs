//! Delimited tables and workbooks, from files or from memory. Nothing here knows of rain.
//!
//! A table is read in four steps:
//!
//! 1. [`Text::all_in`] unpacks and decodes a source, and gives a [`Text`] for each table in it.
//! 2. [`Head::find`] tells from the first lines how cells are separated and where the header is.
//! 3. The table's [`Body`] hands out its rows in [`Chunk`]s, in order or in parallel.
//! 4. Each [`Record`] gives its cells as text, as [`Numbers`], or through a [`TimeParser`].
//!
//! Columns in memory take the same steps, and give what the CSV file of them would give.
//! [`writing`] makes the CSV of results.

mod blanks;
mod body;
mod codes;
mod columns;
mod decoding;
mod dialect;
mod head;
mod kind;
mod lines;
mod listing;
mod number;
mod origin;
mod record;
mod stored;
mod structure;
mod text;
mod time;
mod words;
mod workbook;
pub mod writing;

pub use body::{Body, Chunk, Records};
pub use codes::{Cell, Codes, MarkedValue, USUAL_CODES};
pub use decoding::read_text;
pub use dialect::{TextRow, split_rows};
pub use head::{Head, title_field};
pub use kind::{Kind, long_words, resembles_value};
pub use listing::list_files;
pub use number::Numbers;
pub use number::is_spreadsheet_error;
pub use origin::{Origin, stem_of};
pub use record::Record;
pub use stored::{checksum, is_packed, open_stored, open_unpacked, read_bytes, signature};
pub use structure::header::{HeaderHints, says_units};
pub use structure::naming::NamedBy;
pub use structure::profile::Key;
pub use text::Text;
pub use time::{
    ClockForm, DateOrder, Instant, PackedDate, ShortDates, StampStyle, TimeCount, TimeError,
    TimeOfDay, TimeParser, century_start_for, looks_like_time, month_number, offset_named_in,
    unclear_abbreviation,
};
pub use words::{key_of, word_spans, words};
