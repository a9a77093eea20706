//! Medians. They are used in place of means, so that a few wild gates do not change a result.

/// Gives the median, or the upper of the two middle values. None if there are no values.
///
/// The values may be left in another order.
pub fn median(values: &mut [f32]) -> Option<f32> {
    if let Ok(five) = <[f32; 5]>::try_from(&*values) {
        return Some(median_of_five(five));
    }
    if values.is_empty() {
        return None;
    }
    let (_, middle, _) = values.select_nth_unstable_by(values.len() / 2, f32::total_cmp);
    Some(*middle)
}

/// Gives the median of five values without sorting them, since this runs at every gate.
///
/// Neither the least nor the greatest of the first four values can be the median. So the answer is
/// the median of the other two, which are called inner here, and the fifth.
#[inline]
pub fn median_of_five([a, b, c, d, fifth]: [f32; 5]) -> f32 {
    let one_inner = a.min(b).max(c.min(d));
    let other_inner = a.max(b).min(c.max(d));
    let lower = one_inner.min(other_inner);
    let upper = one_inner.max(other_inner);
    lower.max(upper.min(fifth))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_five_is_the_middle_of_the_sorted_values() {
        // Each code, read as five digits in base 5, is one list of five values from 0 to 4.
        for code in 0..5_u32.pow(5) {
            let values = [0, 1, 2, 3, 4].map(|digit| (code / 5_u32.pow(digit) % 5) as f32);
            let mut sorted = values;
            sorted.sort_by(f32::total_cmp);
            assert_eq!(median_of_five(values), sorted[2], "{values:?}");
        }
    }
}
