//! Numbers as people write them.
//!
//! Besides a value, a cell may hold a "code": a number such as -999 that stands for a missing
//! value.

use hyeto_base::{Error, message, quoted};

use crate::codes::{Cell, Codes, MarkedValue};

/// Words for "missing", in lower case.
const MISSING_WORDS: [&str; 33] = [
    "na",
    "n/a",
    "n.a.",
    "nan",
    "<na>",
    "null",
    "none",
    "m",
    "missing",
    "nodata",
    "no data",
    "nd",
    "n/d",
    "s/d",
    "\\n",
    "—",
    "gap",
    "lücke",
    "luecke",
    "fehlt",
    "fehlwert",
    "ausfall",
    "lacune",
    "manquant",
    "mancante",
    "faltante",
    "falha",
    "sin dato",
    "sin datos",
    "sem dados",
    "ontbreekt",
    "欠測",
    "缺测",
];
/// A cell that holds only these, such as `***`, is missing.
const MISSING_MARKS: [char; 6] = ['-', '–', '?', '*', '.', '/'];
/// Words for "too little to measure", in lower case.
const TRACE_WORDS: [&str; 5] = ["t", "tr", "trace", "tr.", "ip"];
/// What may stand between thousands, in the order in which they are tried.
const THOUSANDS_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\'', '.', ','];
/// At most this many cells are examined to find the decimal mark.
const SAMPLED_CELLS: usize = 20_000;

/// How one table writes its numbers.
#[derive(Debug, Clone)]
pub struct Numbers {
    /// The decimal mark, where the table shows it.
    decimal_mark: Option<char>,
    /// What its special numbers and marks stand for.
    pub codes: Codes,
}

impl Numbers {
    /// Learns the decimal mark from some cells of a table. `codes` mean "missing".
    ///
    /// A cell such as `1,234` is not counted, since its comma may separate thousands.
    pub fn shown_by<'c>(cells: impl Iterator<Item = &'c String>, codes: &[f64]) -> Self {
        let mut commas = 0;
        let mut points = 0;
        for cell in cells.take(SAMPLED_CELLS) {
            if parse_with_either_mark(cell).is_some() {
                commas += usize::from(cell.contains(',') && !may_separate_thousands(cell, ','));
                points += usize::from(cell.contains('.') && !may_separate_thousands(cell, '.'));
            }
        }
        let decimal_mark = if commas > points {
            Some(',')
        } else if points > 0 {
            Some('.')
        } else {
            None
        };
        let codes = Codes::with_missing(codes);
        Self {
            decimal_mark,
            codes,
        }
    }

    /// Takes the point for the decimal mark, unless the cells have shown one.
    pub(crate) fn assume_point(&mut self) {
        self.decimal_mark.get_or_insert('.');
    }

    /// Gives the decimal mark, where the table shows it.
    pub fn decimal_mark(&self) -> Option<char> {
        self.decimal_mark
    }

    /// Reads a cell as a number, a code or a mark. The caller adds the file and row to any error.
    #[inline(always)]
    pub fn read(&self, cell: &[u8]) -> Result<Cell, Error> {
        // Zero is by far the most common value, and is quicker to match than to parse.
        let number = if matches!(cell, b"0" | b"0.0" | b"0.00" | b"0,0") {
            Ok(0.0)
        } else {
            fast_float2::parse::<f64, _>(cell)
        };
        match number {
            Ok(number) if number.is_finite() => Ok(self.number_or_code(number)),
            _ if cell.is_empty() => Ok(Cell::Missing),
            _ => self.read_unusual(&String::from_utf8_lossy(cell)),
        }
    }

    /// Classifies a number as a code for "missing" or as a true value.
    #[inline(always)]
    pub(crate) fn number_or_code(&self, number: f64) -> Cell {
        self.codes.classify(number)
    }

    /// Reads a cell that is neither empty nor a simple number with a decimal point.
    #[cold]
    fn read_unusual(&self, text: &str) -> Result<Cell, Error> {
        match self.read_text(text) {
            Err(_) if self.codes.rejects_text => Ok(Cell::Rejected),
            outcome => outcome,
        }
    }

    /// Reads a number in any spelling, a word, or a value with a mark.
    fn read_text(&self, text: &str) -> Result<Cell, Error> {
        if let Some(number) = self.read_plain(text)? {
            return Ok(self.number_or_code(number));
        }
        if matches!(text, "-" | "–") {
            return Ok(Cell::Dash);
        }
        if is_spreadsheet_error(text) {
            return Ok(Cell::SheetError);
        }
        let lower = text.to_lowercase();
        let is_only_marks = text.chars().all(|mark| MISSING_MARKS.contains(&mark));
        if MISSING_WORDS.contains(&lower.as_str()) || is_only_marks {
            return Ok(Cell::Missing);
        }
        if TRACE_WORDS.contains(&lower.as_str()) || lower.replace(' ', "").starts_with("<0") {
            return Ok(Cell::Trace);
        }
        if let Some(MarkedValue { number, mark }) = MarkedValue::split(text) {
            let cell = self.read(number.as_bytes())?;
            if cell == Cell::Number(0.0) && mark.eq_ignore_ascii_case("t") {
                return Ok(Cell::Trace);
            }
            if matches!(cell, Cell::Code(_)) || self.codes.kept_marks.contains(&mark) {
                return Ok(cell);
            }
        }
        let cause = message!("{text} is not a number", text = quoted(text));
        Err(Error::invalid(cause).with_remedy("Leave the cell empty if it is missing"))
    }

    /// Reads a number with either decimal mark, and perhaps marks between thousands. Codes for
    /// "missing" are read as ordinary numbers.
    ///
    /// Text that is not a number gives None. In a table with decimal points, `1,234` gives an
    /// error, because it could mean 1.234 or 1234.
    pub fn read_plain(&self, text: &str) -> Result<Option<f64>, Error> {
        let text = without_thousands_marks(text.replace('−', "-"));
        if may_separate_thousands(&text, ',') && self.decimal_mark == Some('.') {
            let cause = message!(
                "{text} could have a decimal comma or a mark for thousands",
                text = quoted(&text)
            );
            return Err(
                Error::invalid(cause).with_remedy("Write it with a point and no other mark")
            );
        }
        Ok(parse_with_either_mark(&text).filter(|number| number.is_finite()))
    }

    /// Reads a quantity that is often over 1000, such as a height.
    ///
    /// If the table has decimal points, a comma separates thousands, and the other way round. A
    /// code from 0 up to 1000, such as 999, is taken as a true value, because a height may well be
    /// 999 m. Only 999.9, and a code that was declared, still mean "missing".
    pub fn read_large(&self, text: &str) -> Result<Cell, Error> {
        let thousands_mark = if self.decimal_mark == Some(',') {
            '.'
        } else {
            ','
        };
        let cell = if self.decimal_mark.is_some() && may_separate_thousands(text, thousands_mark) {
            self.read(text.replace(thousands_mark, "").as_bytes())?
        } else {
            self.read(text.as_bytes())?
        };
        let is_declared = |code: f64| self.codes.missing.contains(&code);
        Ok(match cell {
            Cell::Code(code)
                if (0.0..1000.0).contains(&code) && code != 999.9 && !is_declared(code) =>
            {
                Cell::Number(code)
            }
            other => other,
        })
    }

    /// Tells whether at least as many of the cells look like numbers as like other things.
    /// Missing cells count for neither.
    pub fn are_mostly_numbers<'c>(&self, cells: impl Iterator<Item = &'c str>) -> bool {
        let mut numbers = 0;
        let mut others = 0;
        for cell in cells {
            match self.read(cell.as_bytes()) {
                Ok(Cell::Missing | Cell::SheetError | Cell::Dash) => {}
                Ok(_) => numbers += 1,
                Err(_) if looks_numeric(cell) => numbers += 1,
                Err(_) => others += 1,
            }
        }
        numbers >= others
    }
}

/// Tells whether a cell is the error of a spreadsheet's formula, in any language: `#` and a word in
/// capitals such as `#DIV/0!`, `#WERT!`, `#¡VALOR!` or `#NV`, or LibreOffice's `Err:502`. A row of
/// `#` stands for a number that was too wide for its column, and counts too.
pub fn is_spreadsheet_error(text: &str) -> bool {
    if let Some(word) = text.strip_prefix('#') {
        let is_one_word = !word.contains(char::is_whitespace);
        let is_in_capitals = word.contains(char::is_alphabetic) && word == word.to_uppercase();
        let is_too_wide = word.starts_with("##") && word.bytes().all(|byte| byte == b'#');
        return is_too_wide || (is_one_word && is_in_capitals) || word == "n/a";
    }
    text.split_once(':').is_some_and(|(word, number)| {
        let is_error_number = number
            .trim()
            .parse()
            .is_ok_and(|n: u16| (500..600).contains(&n));
        is_error_number && word.trim().chars().all(char::is_alphabetic) && !word.is_empty()
    })
}

/// Parses a number whose decimal mark is a point or a comma.
pub(crate) fn parse_with_either_mark(text: &str) -> Option<f64> {
    text.replacen(',', ".", 1).parse().ok()
}

/// Tells whether a text has only digits and the punctuation of numbers, even if it is not a valid
/// number. Degrees such as `45°30'N` count too.
pub(crate) fn looks_numeric(text: &str) -> bool {
    let belongs_in_number = |letter: char| {
        letter.is_ascii_digit() || matches!(letter, '.' | ',' | '°' | '\'' | '"' | ' ' | '\u{a0}')
    };
    let unsigned = text
        .trim_start_matches(['-', '+', '−'])
        .trim_end_matches(['N', 'S', 'E', 'W']);
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    has_digit && (unsigned.chars().all(belongs_in_number) || text.parse::<f64>().is_ok())
}

/// Tells whether a mark could separate thousands, as in `1,234` but not in `0,234` or `1,23`.
fn may_separate_thousands(text: &str, mark: char) -> bool {
    let Some((lead, rest)) = text.trim_start_matches('-').split_once(mark) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_full_group = |group: &str| group.len() == 3 && is_digits(group);
    let is_leading_group = (1..=3).contains(&lead.len()) && !lead.starts_with('0');
    is_leading_group && is_digits(lead) && rest.split(mark).all(is_full_group)
}

/// Drops marks that surely separate thousands, as in `1 234` or `1.234,5`. The last point or comma
/// may be the decimal mark, so it stays.
fn without_thousands_marks(text: String) -> String {
    let whole_end = text.rfind(['.', ',']).unwrap_or(text.len());
    let (whole, decimals) = text.split_at(whole_end);
    for mark in THOUSANDS_MARKS {
        if may_separate_thousands(whole, mark) && !decimals.starts_with(mark) {
            return text.replace(mark, "");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes the numbers of a table that has this cell, and the code 77.
    fn table_with(cell: &str) -> Numbers {
        Numbers::shown_by([cell.to_owned()].iter(), &[77.0])
    }

    #[test]
    fn each_way_of_writing_a_cell_is_read() {
        let cases = [
            ("1.5", Cell::Number(1.5)),
            ("−1,5", Cell::Number(-1.5)),
            ("1.234,5", Cell::Number(1234.5)),
            ("1 234", Cell::Number(1234.0)),
            ("-99,9", Cell::Code(-99.9)),
            ("77", Cell::Code(77.0)),
            ("", Cell::Missing),
            ("N/A", Cell::Missing),
            ("***", Cell::Missing),
            ("-", Cell::Dash),
            ("< 0.1", Cell::Trace),
        ];
        for (text, cell) in cases {
            assert_eq!(table_with("1").read(text.as_bytes()), Ok(cell), "{text}");
        }
        let error = table_with("1").read(b"inf").unwrap_err();
        assert_eq!(error.cause().value("text"), Some("\"inf\""));
    }

    #[test]
    fn the_tables_mark_decides_what_a_comma_before_three_digits_means() {
        assert_eq!(table_with("1,234").decimal_mark(), None);
        assert_eq!(table_with("0,5").read(b"1,234"), Ok(Cell::Number(1.234)));
        assert!(table_with("0.5").read(b"1,234").is_err());
        assert_eq!(
            table_with("0.5").read_large("1,234"),
            Ok(Cell::Number(1234.0))
        );
        assert_eq!(
            table_with("0,5").read_large("1.234"),
            Ok(Cell::Number(1234.0))
        );
    }

    #[test]
    fn a_large_quantity_may_be_999() {
        assert_eq!(table_with("1").read_large("999"), Ok(Cell::Number(999.0)));
        assert_eq!(table_with("1").read_large("999.9"), Ok(Cell::Code(999.9)));
    }
}
