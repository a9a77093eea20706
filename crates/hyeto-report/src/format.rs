//! Numbers and names as a report writes them.
//!
//! A report writes numbers with a fixed count of decimals ([`fixed`]), or to three significant
//! digits ([`rounded`]). The functions for depths do the same after they convert from millimetres.

use hyeto_gauge::DepthUnit;

/// A p-value below this is written as "< 0.001", because it would round to zero or nearly so.
const SMALLEST_P_VALUE: f64 = 0.001;

/// Writes a number with `decimals` decimals and a typographic minus sign. A value that rounds to
/// zero has no sign.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.parse() == Ok(0.0) {
        text.replace('-', "")
    } else {
        text.replace('-', "−")
    }
}

/// Writes a number to three significant digits, but with no more than `most_decimals` decimals.
/// Digits before the decimal point are never dropped: 1234.56 becomes "1235".
pub(crate) fn rounded(value: f64, most_decimals: usize) -> String {
    let power_of_ten = value.abs().log10().floor();
    // A number from 1 to 10 has a power of 0, and needs 2 decimals to show three digits.
    let decimals = (2.0 - power_of_ten).clamp(0.0, most_decimals as f64);
    fixed(value, decimals as usize)
}

/// Writes a number as [`fixed`] does, with a plus sign if it shows as more than zero.
pub(crate) fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if text.parse().is_ok_and(|shown: f64| shown > 0.0) {
        format!("+{text}")
    } else {
        text
    }
}

/// Writes a change in percent with its sign, as in "+12%".
pub(crate) fn signed_percent(change_pct: f64, decimals: usize) -> String {
    format!("{}%", signed(change_pct, decimals))
}

/// Writes a p-value with its sign of comparison: "< 0.001", or for example "= 0.042".
pub(crate) fn p_value(p: f64) -> String {
    if p < SMALLEST_P_VALUE {
        format!("< {SMALLEST_P_VALUE}")
    } else {
        format!("= {p:.3}")
    }
}

/// Cuts a text to at most `most_characters` characters. A text that was cut ends in an ellipsis.
pub(crate) fn shortened(text: &str, most_characters: usize) -> String {
    if text.chars().count() <= most_characters {
        return text.to_owned();
    }
    let start: String = text.chars().take(most_characters - 1).collect();
    format!("{start}…")
}

/// Gives the count of decimals to show in `unit`. Inches get one more than millimetres.
fn decimals_in(unit: DepthUnit, decimals_in_mm: usize) -> usize {
    decimals_in_mm + unit.extra_decimals()
}

/// Converts millimetres (or mm/h) to a unit, and writes them as [`fixed`] does.
pub(crate) fn depth(unit: DepthUnit, millimetres: f64, decimals_in_mm: usize) -> String {
    fixed(unit.of(millimetres), decimals_in(unit, decimals_in_mm))
}

/// Converts millimetres (or mm/h) to a unit, and writes them as [`rounded`] does.
pub(crate) fn rounded_depth(unit: DepthUnit, millimetres: f64, most_decimals: usize) -> String {
    rounded(unit.of(millimetres), decimals_in(unit, most_decimals))
}

/// Converts millimetres (or mm/h) to a unit, and writes them as [`signed`] does.
pub(crate) fn signed_depth(unit: DepthUnit, millimetres: f64, decimals_in_mm: usize) -> String {
    signed(unit.of(millimetres), decimals_in(unit, decimals_in_mm))
}

/// Writes a range of millimetres (or mm/h) in a unit, as in "41.2–118".
pub(crate) fn depth_range(unit: DepthUnit, low: f64, high: f64, most_decimals: usize) -> String {
    let low = rounded_depth(unit, low, most_decimals);
    let high = rounded_depth(unit, high, most_decimals);
    format!("{low}–{high}")
}

/// Says how years with gaps count, with or without the partial ones.
pub(crate) fn gaps_sentence(partial_years: bool) -> &'static str {
    if partial_years {
        "Missing steps are never taken as dry. A year with gaps is judged by the chance that its \
         maximum was measured, which follows from the seasons of heavy rain. Its largest depth is \
         corrected to a whole year's, and years with a chance under 60% are joined."
    } else {
        "Missing steps are never taken as dry. A year counts if the chance that its maximum was \
         measured, which follows from the seasons of heavy rain, is at least 90%."
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_rounds_to_zero_has_no_sign() {
        assert_eq!(fixed(-0.04, 1), "0.0");
        assert_eq!(signed(0.04, 1), "0.0");
        assert_eq!(signed(-0.06, 1), "−0.1");
        assert_eq!(signed_percent(12.4, 0), "+12%");
    }

    #[test]
    fn rounding_keeps_three_digits_within_the_allowed_decimals() {
        assert_eq!(rounded(1234.56, 2), "1235");
        assert_eq!(rounded(12.345, 2), "12.3");
        assert_eq!(rounded(-1.234, 2), "−1.23");
        assert_eq!(rounded(0.01234, 2), "0.01");
        assert_eq!(rounded(0.0, 2), "0.00");
    }

    #[test]
    fn inches_have_one_more_decimal() {
        let inches = DepthUnit::Inches;
        assert_eq!(depth(DepthUnit::Millimetres, 63.5, 1), "63.5");
        assert_eq!(depth(inches, 63.5, 1), "2.50");
        assert_eq!(signed_depth(inches, 25.4, 1), "+1.00");
        assert_eq!(depth_range(inches, 12.7, 254.0, 1), "0.50–10.0");
    }

    #[test]
    fn a_tiny_p_value_is_not_written_as_zero() {
        assert_eq!(p_value(0.0004), "< 0.001");
        assert_eq!(p_value(0.001), "= 0.001");
    }

    #[test]
    fn a_name_is_cut_by_characters_and_not_by_bytes() {
        assert_eq!(shortened("Ærøskøbing", 10), "Ærøskøbing");
        assert_eq!(shortened("Ærøskøbing", 4), "Ærø…");
    }
}
