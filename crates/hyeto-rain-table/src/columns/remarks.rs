//! Recognising the columns that describe the values or number the rows, and so are not rain.

use hyeto_table::words;

use super::codes::rain_coded_by;
use super::flag_words::{Meaning, meaning_of};
use super::profile::{LEAST_NUMBERS, Profile};
use crate::duration::find_durations;
use crate::label::Label;
use crate::labelled::Table;
use crate::vocabulary::{Terms, Topic};

/// Words in the heading of a column that describes the values, whatever its cells are.
const SURE_REMARKS: [&str; 10] = [
    "flag",
    "flags",
    "quality",
    "qc",
    "qa",
    "qflag",
    "rank",
    "duration",
    "coverage",
    "completeness",
];
/// Words in the heading of a column of periods that say nothing more, separated by spaces.
const PERIOD_FILLERS: &str = "n nb anzahl cnt ob over which was in h hr hrs hours min mins minutes";
/// How the keys end of columns that give the error of a measurement.
const ERROR_ENDINGS: [&str; 4] = ["uncert", "uncertainty", "stddev", "stderr"];
/// Keys of columns that number or rank the rows.
const NUMBERINGS: [&str; 8] = [
    "sno",
    "slno",
    "srno",
    "serial",
    "returnperiod",
    "record",
    "recno",
    "recnbr",
];

/// Tells whether a column numbers the rows, or holds flags, ranks or counts of days.
pub(super) fn is_bookkeeping(table: &Table, column: usize) -> bool {
    let label = &table.labels[column];
    let is_row_number = column == 0 && !label.is_generic() && counts_rows(table, column);
    is_row_number
        || surely_describes_values(label)
        || ERROR_ENDINGS
            .iter()
            .any(|ending| label.key.ends_with(ending))
        || NUMBERINGS.contains(&label.key.as_str())
        || holds_flags(table, column)
        || holds_periods(table, column)
        || rain_coded_by(table, column).is_some()
}

/// Tells whether a heading belongs to a column that describes the values, such as `Quality code`.
fn surely_describes_values(label: &Label) -> bool {
    // "Days Creek" is a station, and "3 days" a duration.
    let is_remark = |word: &String| {
        SURE_REMARKS.contains(&word.as_str()) || (word == "days" && label.speaks_of_rain())
    };
    let names_duration = !find_durations(&label.name).is_empty() && !label.key.ends_with("flag");
    label.units.is_none() && !names_duration && words(&label.name).iter().any(is_remark)
}

/// Tells whether a column is named for quality flags, and its cells could be such.
pub(super) fn holds_flags(table: &Table, column: usize) -> bool {
    let label = &table.labels[column];
    let terms = Terms::of(&label.name);
    let is_named = terms.mention(Topic::Flag)
        || matches!(label.key.as_str(), "code" | "codigo")
        || (terms.mention(Topic::Rain) && terms.0.last().is_some_and(|term| term == "code"))
        || label.key.ends_with("qf")
        || marks_bad_values(table, column)
        || flagged_by_initial(table, column).is_some();
    if !is_named {
        return false;
    }
    // A column of flags may have the unit of its rain, from a heading that spans both.
    if label.units.is_some() {
        let profile = Profile::reading_on(table, column);
        let follows_values = column > 0 && table.labels[column - 1].units == label.units;
        let is_never_dry = profile.has_few_whole_numbers() && profile.zero_share() == 0.0;
        let is_long = table.sample.len() >= LEAST_NUMBERS;
        return follows_values && is_long && is_never_dry;
    }
    let is_about_a_column = terms.0.len() > 1 && repeats_name_before(table, column);
    if surely_describes_values(label) || is_about_a_column {
        return !Profile::of(table, column).has_fractions();
    }
    // Grado and Cd. Juárez are stations, and their sample may be dry.
    let profile = Profile::reading_on(table, column);
    !(profile.has_fractions() || profile.is_surely_rain() || profile.seldom_repeats())
}

/// Tells whether a heading holds the whole name of the column before it, as `Alder status` does.
fn repeats_name_before(table: &Table, column: usize) -> bool {
    let Some(before) = column.checked_sub(1) else {
        return false;
    };
    let name = &table.labels[before].key;
    !name.is_empty() && table.labels[column].key.contains(name.as_str())
}

/// Finds the column of which this one gives the quality by adding a Q to its name, as `QRR` and
/// `RR_Q` do for `RR`. It must be the column just before.
pub(super) fn flagged_by_initial(table: &Table, column: usize) -> Option<usize> {
    let before = column.checked_sub(1)?;
    let key = &table.labels[column].key;
    let without_q = [key.strip_prefix('q'), key.strip_suffix('q')];
    let name = table.labels[before].key.as_str();
    (name.len() > 1 && without_q.contains(&Some(name))).then_some(before)
}

/// Tells whether a column is named for the days or the period over which each value was gathered,
/// and has whole numbers.
pub(super) fn holds_periods(table: &Table, column: usize) -> bool {
    use Topic::{Companion, Days, Identifier, Period, Rain, Total, Vague};
    let label = &table.labels[column];
    let mut terms = Terms::of(&label.name);
    terms
        .0
        .retain(|term| !PERIOD_FILLERS.split(' ').any(|filler| filler == term));
    // "Rain in period" is a depth.
    let is_named = names_days(label) || (terms.mention(Period) && !terms.mention(Rain));
    is_named
        && label.units.is_none()
        && terms.are_all_about(&[Days, Period, Identifier, Rain, Total, Vague, Companion])
        && table.is_numeric(column)
        && !Profile::of(table, column).has_fractions()
}

/// Tells whether a heading speaks of a number of days, as `days` and `ob_day_cnt` do.
pub(super) fn names_days(label: &Label) -> bool {
    let is_count_of_days = ["daycount", "daycnt"]
        .iter()
        .any(|ending| label.key.ends_with(ending));
    is_count_of_days || Terms::of(&label.name).mention(Topic::Days)
}

/// Tells whether a column after one of values is called "missing" or the like, and says yes or no.
fn marks_bad_values(table: &Table, column: usize) -> bool {
    let is_yes_or_no = |cell: &str| matches!(cell, "0" | "1") || cell.parse::<f64>().is_err();
    meaning_of(table.labels[column].name.trim_start_matches("is_")) == Meaning::Bad
        && table.labels[..column].iter().any(Label::is_generic)
        && table.sampled(column).all(is_yes_or_no)
}

/// Tells whether a column numbers the rows, as 1, 2, 3 or 0, 1, 2. More than half of the sampled
/// rows, and at least three, must have a number.
pub(super) fn counts_rows(table: &Table, column: usize) -> bool {
    let numbers: Vec<usize> = table
        .sampled(column)
        .filter_map(|cell| cell.parse().ok())
        .collect();
    numbers.len() > 2
        && 2 * numbers.len() > table.sample.len()
        && numbers[0] <= 1
        && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
}
