//! Telling the rows that hold no data from rows of data with a mistake in them.
//!
//! A "remark" is a comment, a sentence, a row of sums or the header again. Among the data only a
//! plain remark is passed over. More is allowed in the "footer", which is what follows the last row
//! of data after an empty line or a plain remark.

use std::ops::ControlFlow;

use hyeto_table::{
    Cell, Kind, Record, is_spreadsheet_error, key_of, long_words, resembles_value, words,
};

use super::labelled::Table;
use super::passed_over::Footer;

/// Words that name a row of sums or statistics, without accents and separated by spaces.
const SUMMARY_WORDS: &str = "total totals subtotal sum mean average avg median max maximum min \
    minimum sd std stdev stddev standard variance cv skew skewness kurtosis n count \
    summe gesamt mittel mittelwert somme moyenne suma soma somma totale totales totaal promedio \
    media maximo maxima massimo minimo minima gemiddelde jumlah";
/// Words for a page, without accents.
const PAGE_WORDS: [&str; 6] = ["page", "pagina", "pag", "seite", "sida", "strona"];
/// The return periods and percentiles that follow a letter or two in names such as `Q100`.
const QUANTILES: [&str; 15] = [
    "2", "5", "10", "20", "25", "30", "50", "75", "90", "95", "99", "100", "200", "500", "1000",
];
/// A table in a footer may have this many rows, or a quarter as many as the data if that is more.
/// A longer one may be more data in another form. The limit is hyeto's own choice.
const MOST_FOOTER_ROWS: usize = 40;

impl Table {
    /// Tells whether a row holds no data. `key_column` is where a row of data has its date or year.
    pub(super) fn is_remark(&self, record: &Record<'_>, key_column: usize) -> bool {
        self.is_plain_remark(record, key_column) || self.is_footnote(record, key_column)
    }

    /// Tells whether a line lies in the footer. The first call reads the whole table.
    pub fn is_in_footer(&self, line: u64) -> bool {
        self.footer().first_line.is_some_and(|first| line >= first)
    }

    /// Tells whether a row is a comment, a line from the top of the table again, a row of sums, or
    /// nothing but words.
    pub(super) fn is_plain_remark(&self, record: &Record<'_>, key_column: usize) -> bool {
        let cells = cells_of(record);
        let first_cell = first_filled(record);
        let is_comment = first_cell.starts_with('#') && !is_spreadsheet_error(&first_cell);
        let is_sentence = self.body.delimiter() == ' '
            && !resembles_value(&first_cell)
            && key_column == 0
            && cells
                .last()
                .is_some_and(|last| Kind::of(last) != Kind::Number)
            && long_words(&cells.join(" ")).len() > 1;
        is_comment
            || self.has_heading_in(record, key_column)
            || is_sentence
            || self.is_page_break(&cells)
            || self.repeats_the_top(&cells, key_column)
            || names_a_summary(&cells, key_column)
            || cells.iter().all(|cell| self.holds_no_data(cell))
    }

    /// Tells whether a row only numbers a page, as `Page 2 of 5` and `- 2 -` do.
    pub(super) fn is_page_break(&self, cells: &[String]) -> bool {
        let text = cells.join(" ");
        let words = words(&text);
        let is_page = |word: &String| PAGE_WORDS.contains(&word.as_str());
        let is_between_dashes = text.starts_with("- ") && text.ends_with(" -") && words.len() == 1;
        let has_key = cells
            .get(self.key.column)
            .is_some_and(|cell| self.key.fits(cell));
        let begins_with_page = words.first().is_some_and(is_page) && words.len() <= 4;
        (is_between_dashes || begins_with_page) && !(has_key && self.key.kind.is_date_or_year())
    }

    /// Tells whether a row has a column's own heading in that column.
    fn has_heading_in(&self, record: &Record<'_>, column: usize) -> bool {
        let cell = record.text(column);
        let label = self.labels.get(column).filter(|_| !cell.is_empty());
        label.is_some_and(|label| cell.eq_ignore_ascii_case(&label.text))
    }

    /// Tells whether a row repeats a title or a row of the header, as happens where files have been
    /// joined. A title that begins in the key column may have other values the second time.
    fn repeats_the_top(&self, cells: &[String], key_column: usize) -> bool {
        let header_rows = self.header_rows().iter().map(|row| &row.cells);
        let begins_with_name = key_column == 0 && cells.first().is_some_and(|c| is_prose(c));
        let mut top = self.preamble.iter().chain(header_rows);
        top.any(|row| {
            without_empty_end(row) == cells || (begins_with_name && row.first() == cells.first())
        })
    }

    /// Tells whether a cell has nothing that could be data: it is empty, a mark or some words.
    fn holds_no_data(&self, cell: &str) -> bool {
        match self.numbers.read(cell.as_bytes()) {
            Ok(Cell::Number(_) | Cell::Code(_) | Cell::Trace) => false,
            _ if cell.contains(|letter: char| letter.is_ascii_digit()) => is_prose(cell),
            _ => true,
        }
    }

    /// Tells whether a row lies in the footer, and is a note or a row of a small table there.
    fn is_footnote(&self, record: &Record<'_>, key_column: usize) -> bool {
        let footer = self.footer();
        if !self.is_in_footer(record.line()) {
            return false;
        }
        let label = first_filled(record);
        let key_cell = record.text(key_column);
        let is_under_header = footer.header_line.is_some_and(|line| record.line() > line);
        let is_mistyped = resembles_value(&key_cell) && Kind::of(&key_cell) == Kind::Text;
        if is_under_header {
            !is_mistyped
        } else {
            is_prose(&label) && label != footer.last_label && !resembles_value(&key_cell)
        }
    }

    /// Gives the footer, which is looked for only when a row needs it.
    fn footer(&self) -> &Footer {
        self.footer.get_or_init(|| self.find_footer())
    }

    /// Reads the whole table to find its footer.
    fn find_footer(&self) -> Footer {
        let mut footer = Footer::default();
        let mut data_rows = 0;
        let mut footer_rows = 0;
        let mut previous_line = 0;
        let outcome = self.body.each_chunk(|chunk| {
            let mut records = chunk.records();
            while let Some(record) = records.next_record() {
                let label = first_filled(&record);
                if self.key.fits(&record.text(self.key.column)) {
                    footer = Footer {
                        last_label: label,
                        ..Footer::default()
                    };
                    data_rows += 1;
                    footer_rows = 0;
                } else if label.is_empty() {
                    continue;
                } else {
                    let follows_empty_line = record.line() > previous_line + 1;
                    self.extend_footer(&mut footer, &record, follows_empty_line);
                    footer_rows += 1;
                }
                previous_line = record.line();
            }
            Ok(ControlFlow::Continue(()))
        });
        if footer_rows > MOST_FOOTER_ROWS.max(data_rows / 4) {
            footer.header_line = None;
        }
        // A file that cannot be read to its end has no footer. The reader of the data says why.
        outcome.map(|()| footer).unwrap_or_default()
    }

    /// Takes account of one more row after the last row of data.
    fn extend_footer(&self, footer: &mut Footer, record: &Record<'_>, follows_empty_line: bool) {
        let cells = cells_of(record);
        if follows_empty_line || self.is_plain_remark(record, self.key.column) {
            footer.first_line.get_or_insert(record.line());
        }
        let names = cells.iter().filter(|cell| !cell.is_empty());
        let is_header = names.clone().count() > 1
            && names.clone().all(|cell| Kind::of(cell) == Kind::Text)
            && !self.has_heading_in(record, self.key.column)
            && !self.repeats_the_top(&cells, self.key.column);
        if is_header && footer.first_line.is_some() {
            footer.header_line.get_or_insert(record.line());
        }
    }
}

/// Gives the cells of a row, up to the last that is filled.
pub(super) fn cells_of(record: &Record<'_>) -> Vec<String> {
    let texts = (0..record.width()).map(|column| record.text(column).into_owned());
    without_empty_end(&texts.collect::<Vec<_>>()).to_vec()
}

/// Gives some cells without the empty ones at their end.
fn without_empty_end(cells: &[String]) -> &[String] {
    let last = cells.iter().rposition(|cell| !cell.is_empty());
    &cells[..last.map_or(0, |column| column + 1)]
}

/// Gives the first filled cell of a row. It is empty if the row is blank.
fn first_filled(record: &Record<'_>) -> String {
    let column = (0..record.width()).find(|&column| record.is_filled(column));
    record.text(column.unwrap_or(0)).into_owned()
}

/// Tells whether a cell is words. A mistyped date is not, and neither is a whole row of data that
/// was written with another separator, such as `Oasis;2001;55`.
fn is_prose(cell: &str) -> bool {
    let parts = cell.split([';', '\t', '|', ',']);
    let values = parts.filter(|part| Kind::of(part).is_value()).count();
    let is_joined_row = values > 1 && !cell.contains(", ");
    let begins_with_date =
        cell.split([' ', ';', '\t', ',']).next().map(Kind::of) == Some(Kind::Date);
    !long_words(cell).is_empty() && !resembles_value(cell) && !is_joined_row && !begins_with_date
}

/// Tells whether a cell names a return period or a percentile, as `Q100`, `T = 50` and `100-yr` do.
fn names_a_quantile(cell: &str) -> bool {
    let key = key_of(cell);
    let after_letters = ["q", "hq", "p", "t", "tr", "rp", "x"].map(|name| key.strip_prefix(name));
    let before_years = ["yr", "year", "years"].map(|name| key.strip_suffix(name));
    let mut numbers = after_letters.iter().chain(&before_years).flatten();
    numbers.any(|number| QUANTILES.contains(number))
}

/// Tells whether a row is named as a sum or a statistic: in its key cell, after a year there and any
/// month, or in its first filled cell.
pub(super) fn names_a_summary(cells: &[String], key_column: usize) -> bool {
    let cell = |column: usize| cells.get(column).map_or("", String::as_str);
    let is_summary_word = |word: &str| SUMMARY_WORDS.split(' ').any(|known| known == word);
    let has_summary_word = |cell: &str| long_words(cell).iter().any(|word| is_summary_word(word));
    let first_word = |cell: &str| words(cell).into_iter().next().unwrap_or_default();

    let key_cell = cell(key_column);
    if is_summary_word(&first_word(key_cell))
        || has_summary_word(key_cell)
        || names_a_quantile(key_cell)
    {
        return true;
    }
    if Kind::of(key_cell) == Kind::Year {
        let has_month = Kind::of(cell(key_column + 1)) == Kind::Number;
        return has_summary_word(cell(key_column + 1 + usize::from(has_month)));
    }
    // Beside a mistyped date, "Max Meadows" is a station. So may "SD" be, which is no long word.
    let first_cell = cells.iter().find(|cell| !cell.is_empty());
    let begins_as_summary =
        first_cell.is_some_and(|cell| is_prose(cell) && has_summary_word(&first_word(cell)));
    begins_as_summary && !resembles_value(key_cell)
}
