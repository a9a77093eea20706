//! What the special numbers and marks of a table stand for.
//!
//! A "code" is a number such as -999 that is no measurement. A "mark" is a letter or a sign that is
//! attached to a value, as in `3.2E` or `>50`.

/// Numbers that agencies use for "missing". No measurement is likely to be exactly one of them.
pub const USUAL_CODES: [f64; 18] = [
    -9.99, -99.0, -99.9, -99.99, -999.0, -999.9, -999.99, -9999.0, -9999.9, -99999.0, 999.0, 999.9,
    999.99, 8888.0, 9999.0, 9999.9, 9999.99, 99999.0,
];
/// The smallest positive number among the usual codes. A number from zero up to this is no usual
/// code, so most values need not be compared with the list.
const LEAST_POSITIVE_CODE: f64 = 999.0;
/// The signs that may be part of a mark.
const MARK_SIGNS: &str = "*#+!?<>≥≤=~()[]†";
/// A mark has at most this many characters. Anything longer is a word.
const LONGEST_MARK: usize = 3;

/// What a cell of values holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    /// A value.
    Number(f64),
    /// Nothing, or a word or mark for "missing".
    Missing,
    /// The error of a spreadsheet's formula, such as `#DIV/0!`. The value is missing.
    SheetError,
    /// A dash, which some write for zero and others for "missing".
    Dash,
    /// A number that stands for "missing".
    Code(f64),
    /// A mark for an amount that was too small to measure.
    Trace,
    /// Something that the table's [`Codes`] say is not to be used.
    Rejected,
}

/// What the special numbers and marks of one table stand for.
#[derive(Debug, Clone, PartialEq)]
pub struct Codes {
    /// Those of the [`USUAL_CODES`] that mean "missing" here.
    pub usual: Vec<f64>,
    /// Further numbers that mean "missing".
    pub missing: Vec<f64>,
    /// Numbers that stand for an amount too small to measure.
    pub traces: Vec<f64>,
    /// A negative number above this is zero but for noise or an error of rounding.
    pub rounding_floor: f64,
    /// Whether any other negative number is rejected. Otherwise it is a value.
    pub rejects_negatives: bool,
    /// The marks whose values are used.
    pub kept_marks: Vec<String>,
    /// Whether any other cell that is not a number is rejected. Otherwise it is an error.
    pub rejects_text: bool,
}

impl Codes {
    /// Takes these numbers and the usual ones for "missing", and nothing else as special.
    pub fn with_missing(missing: &[f64]) -> Self {
        Self {
            usual: USUAL_CODES.to_vec(),
            missing: missing.to_vec(),
            traces: Vec::new(),
            rounding_floor: 0.0,
            rejects_negatives: false,
            kept_marks: Vec::new(),
            rejects_text: false,
        }
    }

    /// Tells whether a number is a value or a code.
    #[inline(always)]
    pub(crate) fn classify(&self, number: f64) -> Cell {
        if self.missing.contains(&number) {
            Cell::Code(number)
        } else if self.traces.contains(&number) {
            Cell::Trace
        } else if (0.0..LEAST_POSITIVE_CODE).contains(&number) {
            Cell::Number(number)
        } else if self.usual.contains(&number) {
            Cell::Code(number)
        } else if number > 0.0 {
            Cell::Number(number)
        } else if number > self.rounding_floor {
            Cell::Number(0.0)
        } else if self.rejects_negatives {
            Cell::Rejected
        } else {
            Cell::Number(number)
        }
    }
}

/// A cell that holds a number with a mark.
#[derive(Debug, Clone, PartialEq)]
pub struct MarkedValue<'a> {
    /// The number as it is written.
    pub number: &'a str,
    /// What stands before and after the number, without blanks.
    pub mark: String,
}

impl<'a> MarkedValue<'a> {
    /// Divides a cell such as `12.5*`. None if it is not one number with a mark.
    pub fn split(text: &'a str) -> Option<Self> {
        let is_sign = |c: char| MARK_SIGNS.contains(c) || c == ' ';
        let from_number = text.trim_start_matches(is_sign);
        let number = from_number.trim_end_matches(|c: char| is_sign(c) || c.is_alphabetic());
        let before = &text[..text.len() - from_number.len()];
        let after = &from_number[number.len()..];
        let mark = [before, after].concat().replace(' ', "");
        let is_number = number.replacen(',', ".", 1).parse::<f64>().is_ok();
        let is_mark = (1..=LONGEST_MARK).contains(&mark.chars().count());
        (is_number && is_mark).then_some(Self { number, mark })
    }
}
