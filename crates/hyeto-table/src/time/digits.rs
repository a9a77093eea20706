//! The numbers within a date or a time.

/// Reads a few digits as a number. None if there are none, or if there is anything else.
#[inline]
pub(super) fn whole_number(digits: &[u8]) -> Option<i64> {
    if digits.is_empty() {
        return None;
    }
    let mut number = 0;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        number = 10 * number + i64::from(digit - b'0');
    }
    Some(number)
}

/// Gives the year that ends in these digits, among the hundred years from `century_start`.
pub(super) fn full_year(two_digits: i64, century_start: i64) -> i64 {
    century_start + (two_digits - century_start).rem_euclid(100)
}
