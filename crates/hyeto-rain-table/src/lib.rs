//! Tables of rain: the reader of `hyeto_table`, with what is known of rain's names and units.
//!
//! A [`Table`] has a [`Label`] for each column, finds columns by their [`Role`], and
//! hands out each [`Row`] with the place for its errors. [`ReadOptions`] say what a table does not.

mod cf_units;
mod columns;
mod duration;
mod findings;
mod header;
mod label;
mod labelled;
mod legend_codes;
mod legend_marks;
mod marks;
mod notes;
mod numbered;
mod odd_cells;
mod options;
mod passed_over;
mod remarks;
mod roles;
mod rows;
mod sections;
mod stamp_style;
mod turned;
mod unit;
mod vocabulary;

pub use columns::{RejectedFlags, RowsAre, StationFinder};
pub use duration::{DurationMention, find_durations, is_plain};
pub use hyeto_table::{
    Cell, ClockForm, Instant, NamedBy, Numbers, Origin, StampStyle, TextRow, TimeCount, TimeError,
    TimeOfDay, TimeParser, USUAL_CODES, month_number, split_rows, title_field,
    unclear_abbreviation, words,
};
pub use label::Label;
pub use labelled::{Caption, Table};
pub use legend_codes::{CodeMeaning, codes_explained_in};
pub use marks::{Dashes, Marks};
pub use odd_cells::{Doubts, OddCell, Survey};
pub use options::{DateOrder, ReadOptions, Role, Stamp, TrueUnits, Units, Values, Zone};
pub use roles::synonyms;
pub use rows::{Row, Rows};
pub use stamp_style::StatedOffset;
pub use unit::{Mention, mentions, units_in_cell};
pub use vocabulary::{is_generic_word, is_rate_word};
