//! Picking out the few largest values of a record, among which gross errors are sought.
//!
//! A gross error is a value so surely wrong that it is set aside as missing.

/// At most this many spikes, or days with dry neighbours, are looked for in one record.
pub(super) const MOST_GROSS_ERRORS: usize = 3;

/// Gives the wettest items, the wettest first. It gives [`MOST_GROSS_ERRORS`] of them and one more,
/// with which the others can be compared. The function `units` gives an item's rain.
pub(super) fn wettest_few<T: Copy>(items: &[T], units: impl Fn(&T) -> u64) -> Vec<T> {
    let mut wettest: Vec<T> = Vec::new();
    let mut least_units = 0;
    for item in items {
        if units(item) > least_units {
            let rank = wettest.partition_point(|other| units(other) >= units(item));
            wettest.insert(rank, *item);
            wettest.truncate(MOST_GROSS_ERRORS + 1);
            least_units = wettest.get(MOST_GROSS_ERRORS).map_or(0, &units);
        }
    }
    wettest
}
