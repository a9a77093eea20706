//! Recognising columns of "codes": a few whole numbers that say something of the rain beside them.
//!
//! The limits in this file are hyeto's own choices.

use std::collections::BTreeMap;

use hyeto_table::words;

use super::profile::{Profile, number_in};
use crate::header::is_group_name;
use crate::labelled::Table;
use crate::vocabulary::{Terms, Topic};

/// At most this many columns of codes follow one column of rain.
const MOST_COLUMNS_OF_CODES: usize = 4;
/// A larger number than this is rather a year or an identifier than a code.
const LARGEST_CODE: f64 = 999.0;
/// A column marks the dry steps only if it marks at least this many.
const LEAST_MARKED_STEPS: usize = 20;
/// In a column of quality flags, one code stands on at least this share of the wet values.
pub(super) const LEAST_USUAL_SHARE: f64 = 0.8;

/// Finds the column of rain whose heading a column of codes repeats, perhaps with more words, as
/// `rain_source` repeats `rain`, or whose dry steps it marks. None if this is no such column.
pub(super) fn rain_coded_by(table: &Table, column: usize) -> Option<usize> {
    let name = words(&table.labels[column].name);
    let is_repeated = |before: &usize| {
        let label = &table.labels[*before];
        label.speaks_of_rain() && name.starts_with(&words(&label.name))
    };
    let repeated = (column.saturating_sub(MOST_COLUMNS_OF_CODES)..column).find(is_repeated);
    let before = column.checked_sub(1);
    let rain = repeated.or_else(|| before.filter(|&rain| marks_dry_steps(table, column, rain)))?;
    are_codes_beside(table, column, rain).then_some(rain)
}

/// Tells whether a column has only zeros and ones, with many ones, all where a column of rain is dry.
fn marks_dry_steps(table: &Table, column: usize, rain: usize) -> bool {
    let mut marked = table.sample.iter().filter(|cells| cells[column] == "1");
    table.labels[rain].speaks_of_rain()
        && table.sampled(column).all(|cell| matches!(cell, "0" | "1"))
        && marked.clone().count() >= LEAST_MARKED_STEPS
        && marked.all(|cells| number_in(table, &cells[rain]).is_none_or(|depth| depth == 0.0))
}

/// Tells whether a column of numbers behaves as quality flags do, though its heading does not say so:
/// it follows the rain, and has the same code on most wet values.
pub(super) fn behaves_as_flags(table: &Table, column: usize, rain: &[usize]) -> bool {
    let label = &table.labels[column];
    let follows_rain = || {
        let before = column
            .checked_sub(1)
            .filter(|before| rain.contains(before))?;
        let is_plain = label.units.is_none() && !label.is_generic() && !is_group_name(&label.name);
        (is_plain && are_codes_beside(table, column, before)).then_some(before)
    };
    let Some(owner) = rain_coded_by(table, column).or_else(follows_rain) else {
        return false;
    };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for cells in &table.sample {
        if number_in(table, &cells[owner]).is_some_and(|depth| depth > 0.0) {
            *counts.entry(&cells[column]).or_default() += 1;
        }
    }
    let usual = counts.values().copied().max().unwrap_or(0);
    let terms = Terms::of(&label.name);
    usual as f64 >= LEAST_USUAL_SHARE * counts.values().sum::<usize>() as f64
        && !terms.mention(Topic::Circumstance)
        && !terms.mention(Topic::Weather)
        && !terms.mention(Topic::Summary)
        && !label.is_weather()
}

/// Tells whether a column has a few whole numbers, where a column of rain has many values.
fn are_codes_beside(table: &Table, column: usize, rain: usize) -> bool {
    if !table.is_numeric(column) {
        return false;
    }
    let codes = Profile::of(table, column);
    let depths = Profile::of(table, rain);
    codes.has_few_whole_numbers()
        && codes.numbers.iter().all(|&code| code <= LARGEST_CODE)
        && depths.different() > 2 * codes.different().max(2)
}
