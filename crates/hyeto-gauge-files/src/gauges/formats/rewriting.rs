//! Rewriting a text as a table. Each line becomes one row, so that messages keep their row numbers.

use hyeto_base::Error;
use hyeto_table::Text;

use crate::gauges::presets::Presets;
use hyeto_rain_table::Table;

/// Gives the first line of a text that is not blank.
pub(super) fn first_line(head: &str) -> &str {
    let mut lines = head.split(['\n', '\r']);
    lines.find(|line| !line.trim().is_empty()).unwrap_or("")
}

/// Replaces each line of a text by the cells that `cells_of` gives for it, which may be none.
pub(super) fn rewrite_lines(
    text: &Text,
    mut cells_of: impl FnMut(&str) -> Result<Vec<String>, Error>,
) -> Result<Text, Error> {
    let mut rewritten = String::new();
    for (row, line) in (1..).zip(text.whole()?.lines()) {
        let cells = cells_of(line).map_err(|error| error.in_source(&text.origin).at_row(row))?;
        for cell in cells {
            rewritten += &cell.replace(['\t', '"'], " ");
            rewritten.push('\t');
        }
        rewritten.push('\n');
    }
    Ok(text.rewritten(rewritten))
}

/// Makes a table of a rewritten text, with these headings. The user's choice of columns does not
/// apply, since the file has no headings of its own.
pub(super) fn table_of(text: Text, headings: &[impl AsRef<str>], presets: &Presets) -> Table {
    let mut options = presets.options.clone();
    options.column.clear();
    Table::headless(text, &options, headings)
}
