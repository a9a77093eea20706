//! Writing tidy CSV, which a spreadsheet can open safely.
//!
//! A spreadsheet runs a cell that looks like a formula. Such text is therefore "guarded": it is
//! written with an apostrophe before it.

use std::ops::Range;

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// A number whose absolute value is in this range is written without an exponent.
const RANGE_WITHOUT_EXPONENT: Range<f64> = 1e-5..1e15;

/// Gives a cell's text without the apostrophe that keeps a spreadsheet from running it.
pub fn unguarded(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if rest.starts_with(FORMULA_STARTS) => rest,
        _ => cell,
    }
}

/// A value that can stand in a cell.
pub trait Field {
    /// Writes the value as its cell has it.
    fn text(&self) -> String;
}

impl Field for f64 {
    /// Writes twelve significant digits. That is more than any result needs, and it hides the
    /// rounding errors of binary fractions, as in 0.30000000000000004.
    fn text(&self) -> String {
        // Most numbers are short as they stand, and rounding them takes far longer.
        if RANGE_WITHOUT_EXPONENT.contains(&self.abs()) {
            let shortest = self.to_string();
            if shortest.len() <= 12 {
                return shortest;
            }
        }
        let rounded: f64 = format!("{self:.11e}").parse().unwrap_or(*self);
        if rounded != 0.0 && !RANGE_WITHOUT_EXPONENT.contains(&rounded.abs()) {
            format!("{rounded:e}")
        } else {
            // Adding zero turns -0 into 0.
            (rounded + 0.0).to_string()
        }
    }
}

impl Field for f32 {
    /// Writes the shortest decimal, or nothing for a value that is not known.
    fn text(&self) -> String {
        if self.is_finite() {
            // Adding zero turns -0 into 0.
            (self + 0.0).to_string()
        } else {
            String::new()
        }
    }
}

impl Field for str {
    /// Writes the text, after an apostrophe if a spreadsheet would run it.
    fn text(&self) -> String {
        if self.starts_with(FORMULA_STARTS) {
            format!("'{self}")
        } else {
            self.to_owned()
        }
    }
}

impl Field for String {
    fn text(&self) -> String {
        self.as_str().text()
    }
}

impl<T: Field + ?Sized> Field for &T {
    fn text(&self) -> String {
        (**self).text()
    }
}

impl<T: Field> Field for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map(Field::text).unwrap_or_default()
    }
}

/// Makes fields of types that are written as they are displayed.
macro_rules! plain_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
plain_fields!(usize, i16, bool);

/// A table being written to memory. All its rows must be of one length.
pub struct Csv {
    /// The writer, which puts quotes where they are needed.
    writer: csv::Writer<Vec<u8>>,
}

impl Csv {
    /// Begins a table with a header, in which commas separate the names.
    pub fn new(header: &str) -> Self {
        Self::with_columns(header.split(','))
    }

    /// Begins a table with a header of these names.
    pub fn with_columns<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut table = Self::without_header();
        table.write(names.map(Field::text));
        table
    }

    /// Begins some rows that will be put under a header from elsewhere.
    pub fn without_header() -> Self {
        let writer = csv::Writer::from_writer(Vec::new());
        Self { writer }
    }

    /// Begins or continues a row with a cell that is copied from the user's table.
    ///
    /// Most cells are copied as they stand, and so is a plain number such as `-1.5`. Any other cell
    /// that has a comma, or that a spreadsheet would run, is written as the number that
    /// `read_number` gives, or else as guarded text.
    pub fn copied_cell(&mut self, cell: &[u8], read_number: impl FnOnce() -> Option<f64>) {
        let starts_formula = |&first: &u8| FORMULA_STARTS.contains(&first.into());
        let needs_care = cell.contains(&b',') || cell.first().is_some_and(starts_formula);
        let written = if needs_care && fast_float2::parse::<f64, _>(cell).is_err() {
            let text = match read_number() {
                Some(number) => number.text(),
                None => String::from_utf8_lossy(cell).as_ref().text(),
            };
            self.writer.write_field(text)
        } else {
            self.writer.write_field(cell)
        };
        written.expect("writing to memory cannot fail");
    }

    /// Writes a row of values.
    pub fn row(&mut self, fields: &[&dyn Field]) {
        self.write(fields.iter().map(|field| field.text()));
    }

    /// Writes cells that are already text, and ends the row.
    pub fn write(&mut self, cells: impl Iterator<Item = String>) {
        let written = self.writer.write_record(cells);
        written.expect("a row is as long as the header");
    }

    /// Ends the table, and gives its bytes.
    pub fn finish(self) -> Vec<u8> {
        let flushed = self.writer.into_inner();
        flushed.expect("writing to memory cannot fail")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_their_binary_noise() {
        assert_eq!((0.1_f64 + 0.2).text(), "0.3");
        assert_eq!((-0.0_f64).text(), "0");
        assert_eq!(1.5e-7_f64.text(), "1.5e-7");
        assert_eq!(f32::NAN.text(), "");
    }

    #[test]
    fn no_cell_is_a_formula() {
        let mut table = Csv::new("a,b,c,d");
        table.copied_cell(b"-1.5", || None);
        table.copied_cell(b"1,5", || Some(1.5));
        table.copied_cell(b"=A1", || None);
        table.row(&[&"@x"]);
        assert_eq!(table.finish(), b"a,b,c,d\n-1.5,1.5,'=A1,'@x\n");
        assert_eq!(unguarded("'=A1"), "=A1");
        assert_eq!(unguarded("'s-Hertogenbosch"), "'s-Hertogenbosch");
    }
}
