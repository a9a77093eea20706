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

/// Tells whether a number looks like a code, wherever its decimal point is: 99, 88, 777, 9.99,
/// 9998, 327.67.
pub(super) fn looks_like_a_code(number: f64) -> bool {
    let all_digits = written(number).replace('.', "");
    let digits = all_digits.trim_start_matches('0');
    let Some(first) = digits.chars().next() else {
        return false;
    };
    let is_one_digit_repeated = digits.chars().all(|digit| digit == first);
    let fewest_repeats = if first >= '7' { 2 } else { 3 };
    let is_nines_and_another = digits.len() >= 4 && digits.starts_with("999");
    (is_one_digit_repeated && digits.len() >= fewest_repeats)
        || is_nines_and_another
        || LIMITS_OF_BITS.contains(&digits)
}
