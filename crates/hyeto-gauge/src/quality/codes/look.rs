//! Whether a number, as a file wrote it, is of the sort that people and loggers choose as a code.

/// The digits of the largest numbers that 8, 10, 12, 15 and 16 bits can hold, and of their
/// neighbours that loggers use.
const LIMITS_OF_BITS: [&str; 8] = [
    "255", "1023", "4095", "32766", "32767", "32768", "65534", "65535",
];

/// Writes a number without the noise that a conversion of units leaves in its last digits.
pub(super) fn written(number: f64) -> String {
    let text = format!("{number:.4}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Counts the decimals that [`written`] gives a number.
pub(super) fn decimals(number: f64) -> usize {
    let ten_thousandths = (number * 1e4).round() as u64;
    let steps = [10_000, 1000, 100, 10].into_iter();
    steps
        .filter(|&step| !ten_thousandths.is_multiple_of(step))
        .count()
}

/// How much a number looks like a code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// Not at all.
    Plain,
    /// It repeats a digit that codes seldom use: 333, 55.5.
    Repeated,
    /// It is nines, eights, sevens or the limit of a counter: 99, 88, 777, 9.99, 9998, 327.67.
    Customary,
}

impl Look {
    /// Judges a number by its digits, wherever its decimal point is.
    pub fn of(number: f64) -> Self {
        let all_digits = written(number).replace('.', "");
        let digits = all_digits.trim_start_matches('0');
        let Some(first) = digits.chars().next() else {
            return Self::Plain;
        };
        let is_repeated = digits.len() >= 2 && digits.chars().all(|digit| digit == first);
        let is_nines_and_another = digits.len() >= 4 && digits.starts_with("999");
        if (is_repeated && first >= '7') || is_nines_and_another || LIMITS_OF_BITS.contains(&digits)
        {
            Self::Customary
        } else if is_repeated && digits.len() >= 3 {
            Self::Repeated
        } else {
            Self::Plain
        }
    }
}
