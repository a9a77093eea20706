//! Telling when several columns show one gauge: its depth, its rate and its running total, or its
//! depth in two units. Only the depth is then used. A last column that sums up the stations
//! before it is left out too.
//!
//! The limits in this file are hyeto's own choices.

use std::collections::HashMap;

use hyeto_base::{Error, message, setting};

use super::profile::{Profile, mean, number_in};
use crate::duration::find_durations;
use crate::label::Label;
use crate::labelled::Table;
use crate::vocabulary::{Terms, Topic, is_about, is_rate_word};

/// The values of each pair of columns are compared only in a table with at most this many.
const MOST_COMPARED: usize = 12;
/// Two columns are compared only if both are wet in at least this many sampled rows.
const LEAST_WET_ROWS: usize = 10;
/// The ratios of a rate to the depth of a usual step, and of millimetres to inches. Small ratios are
/// left out, since one station may be made from another by such a factor.
const CONVERSIONS: [f64; 6] = [4.0, 6.0, 12.0, 24.0, 25.4, 60.0];
/// Two amounts agree if they differ by no more than this share, which allows for rounding.
const TOLERANCE: f64 = 0.03;

/// Tells whether a heading speaks of no rate, running total, maximum or duration of the rain.
pub(super) fn names_plain_depth(label: &Label) -> bool {
    let terms = Terms::of(&label.name);
    !names_rate(label) && !terms.mention(Topic::Total) && !terms.mention(Topic::Summary)
}

/// Tells whether a heading is that of a rate, by its unit or by its words.
pub(super) fn names_rate(label: &Label) -> bool {
    let has_rate_unit = label.units.is_some_and(|units| units.per_hours().is_some());
    has_rate_unit
        || Terms::of(&label.name)
            .0
            .iter()
            .any(|term| is_rate_word(term))
}

/// Leaves out each column that only shows the rain of another in a second way. It is an error if
/// two columns are the same rain, and nothing tells which is the depth.
pub(super) fn without_repeats(table: &Table, columns: &[usize]) -> Result<Vec<usize>, Error> {
    let mut by_gauge: HashMap<Vec<String>, Vec<usize>> = HashMap::new();
    for &column in columns {
        by_gauge
            .entry(gauge_in(&table.labels[column]))
            .or_default()
            .push(column);
    }
    let mut kept = Vec::new();
    for group in by_gauge.into_values() {
        match only_depth_among(table, &group) {
            Some(depth) => kept.push(depth),
            None => kept.extend(group),
        }
    }
    kept.sort_unstable();
    while let [others @ .., last] = &kept[..]
        && sums_up(table, *last, others)
    {
        kept.pop();
    }
    if kept.len() > MOST_COMPARED {
        return Ok(kept);
    }
    for column in kept.clone() {
        for other in kept.clone() {
            if other != column && kept.contains(&column) && is_repeat(table, other, column)? {
                kept.retain(|&known| known != other);
            }
        }
    }
    Ok(kept)
}

/// Gives the terms of a heading that name its gauge: all but those for rain, rates and totals.
fn gauge_in(label: &Label) -> Vec<String> {
    use Topic::{Companion, Rain, Total, Vague};
    let mut terms = Terms::of(&label.name).0;
    let is_alone = terms.len() == 1 && !label.speaks_of_rain();
    if !is_alone {
        terms.retain(|term| {
            !is_about(term, &[Rain, Vague, Companion, Total]) && !is_rate_word(term)
        });
    }
    terms
}

/// Finds the one column of depths among several of one gauge. Its heading and its values must both
/// show it to be so.
fn only_depth_among(table: &Table, group: &[usize]) -> Option<usize> {
    if group.len() == 1 {
        return None;
    }
    let is_depth = |column: &usize| {
        names_plain_depth(&table.labels[*column]) && !Profile::of(table, *column).is_running_total()
    };
    let depths: Vec<usize> = group.iter().copied().filter(is_depth).collect();
    let [depth] = depths[..] else {
        return None;
    };
    // "Rain 24h" beside a rate is a sum over many rows.
    let is_window = !find_durations(&table.labels[depth].name).is_empty();
    (!is_window && Profile::reading_on(table, depth).zero_share() > 0.5).then_some(depth)
}

/// Tells whether the values of `other` are the running total of those of `depth`, or the same rain
/// as a rate or in another unit.
fn is_repeat(table: &Table, other: usize, depth: usize) -> Result<bool, Error> {
    let mut rows = Vec::new();
    for cells in &table.sample {
        if let Some(depth) = number_in(table, &cells[depth])
            && let Some(other) = number_in(table, &cells[other])
        {
            rows.push(Pair { depth, other });
        }
    }
    let rise = |two: &[Pair]| Pair {
        depth: two[1].depth,
        other: two[1].other - two[0].other,
    };
    let rises: Vec<Pair> = rows.windows(2).map(rise).collect();
    let zero_share = |column| Profile::of(table, column).zero_share();
    if agree(&rises, 1.0) && zero_share(other) < zero_share(depth) {
        return Ok(true);
    }
    let is_converted = |&ratio: &f64| agree(&rows, ratio) || agree(&rows, 1.0 / ratio);
    if !CONVERSIONS.iter().any(is_converted) {
        return Ok(false);
    }
    let has_depth_unit = |column: usize| {
        let label = &table.labels[column];
        label.units.is_some() && !names_rate(label)
    };
    if has_depth_unit(depth)
        || (names_rate(&table.labels[other]) && !names_rate(&table.labels[depth]))
    {
        return Ok(true);
    }
    if has_depth_unit(other) || names_rate(&table.labels[depth]) {
        return Ok(false);
    }
    let columns = table.names([depth, other]);
    let cause = message!(
        "{columns} are the same rain, as a depth and a rate or in two units",
        columns
    );
    let remedy = message!(
        "Name the depth with {column}",
        column = setting("column").to("value=NAME")
    );
    Err(table.locate_in_header(Error::ambiguous(cause).with_remedy(remedy)))
}

/// Tells whether a column that is not named as rain is the sum or the mean of several others.
fn sums_up(table: &Table, column: usize, others: &[usize]) -> bool {
    let mut sums = Vec::new();
    let mut means = Vec::new();
    let mut others_differ = false;
    for cells in &table.sample {
        let Some(other) = number_in(table, &cells[column]) else {
            continue;
        };
        let depths = Vec::from_iter(others.iter().filter_map(|&c| number_in(table, &cells[c])));
        sums.push(Pair {
            depth: depths.iter().sum(),
            other,
        });
        means.push(Pair {
            depth: mean(&depths),
            other,
        });
        others_differ |= other > 0.0 && depths.contains(&0.0);
    }
    let is_rain = table.labels[column].speaks_of_rain();
    others.len() > 1 && others_differ && !is_rain && (agree(&sums, 1.0) || agree(&means, 1.0))
}

/// The numbers of two columns in one row.
struct Pair {
    /// That of the column that may be the depth.
    depth: f64,
    /// That of the other column.
    other: f64,
}

/// Tells whether the other number is the depth times a ratio, in nine of ten wet rows.
fn agree(rows: &[Pair], ratio: f64) -> bool {
    let wet: Vec<&Pair> = rows
        .iter()
        .filter(|row| row.depth > 0.0 && row.other != 0.0)
        .collect();
    // A depth in inches has two decimals, and so may be off by half a hundredth. Smaller numbers,
    // such as rates by the second, are not rounded so.
    let rounding = |row: &Pair| {
        if row.depth >= 0.01 {
            0.005 * ratio.max(1.0)
        } else {
            0.0
        }
    };
    let agrees = |row: &&&Pair| {
        (row.depth * ratio - row.other).abs() <= TOLERANCE * row.other + rounding(row)
    };
    let wet_depths = rows.iter().filter(|row| row.depth > 0.0).count();
    wet.len() >= LEAST_WET_ROWS
        && 2 * wet.len() > wet_depths
        && 10 * wet.iter().filter(agrees).count() >= 9 * wet.len()
}
