//! Choosing among one gauge's several columns that are named as rain, such as its depth, its largest
//! hour, its sum over three hours and the part that was not snow.

use hyeto_base::Duration;
use hyeto_table::{DateOrder, StampStyle, TimeParser};

use super::one_gauge::{names_plain_depth, names_rate};
use super::profile::{Profile, number_in};
use crate::duration::find_durations;
use crate::labelled::Table;
use crate::options::Role;
use crate::vocabulary::{Terms, Topic};

/// The step is judged from this many rows. It is hyeto's own choice.
const ROWS_JUDGED: usize = 200;

/// Lists the columns that only say more about the rain of another, among those `named` as rain.
pub(super) fn secondary_among(table: &Table, named: &[usize]) -> Vec<usize> {
    let is_depth = |&column: &usize| {
        names_plain_depth(&table.labels[column]) && !names_a_window(table, column)
    };
    let has_depth = named.len() > 1 && named.iter().any(is_depth);
    let is_summary = |column: &usize| {
        let says_so = Terms::of(&table.labels[*column].name).mention(Topic::Summary);
        (has_depth && says_so) || names_hours_of_a_day(table, *column, named)
    };
    let (mut secondary, rest): (Vec<usize>, Vec<usize>) =
        named.iter().copied().partition(is_summary);
    if rest.len() > 1
        && let Some(main) =
            all_precipitation_among(table, &rest).or_else(|| one_step_among(table, &rest))
    {
        secondary.extend(rest.into_iter().filter(|&column| column != main));
    }
    secondary
}

/// Tells whether a heading in daily rows is one of the `named` and then "hour". Such a column has
/// the hours of rain or the wettest hour.
fn names_hours_of_a_day(table: &Table, column: usize, named: &[usize]) -> bool {
    let Some(stem) = table.labels[column].key.strip_suffix("hour") else {
        return false;
    };
    named.iter().any(|&other| table.labels[other].key == stem)
        && sampled_step(table) == Some(Duration::DAY)
}

/// Tells whether a column is named for another duration than the table's step, as a moving sum is.
fn names_a_window(table: &Table, column: usize) -> bool {
    let Some(mention) = find_durations(&table.labels[column].name).pop() else {
        return false;
    };
    sampled_step(table).is_some_and(|step| step != mention.duration.duration)
}

/// Finds the one column that is named for the table's step, as `rain_1h` is in hourly rows, where each
/// of the others is a rate or is named for another duration.
fn one_step_among(table: &Table, columns: &[usize]) -> Option<usize> {
    let step = sampled_step(table)?;
    let mut found = Vec::new();
    for &column in columns {
        let label = &table.labels[column];
        if !label.is_rain() {
            return None;
        }
        if !names_rate(label) && find_durations(&label.name).pop()?.duration.duration == step {
            found.push(column);
        }
    }
    found.pop().filter(|_| found.is_empty())
}

/// Finds the usual time between the first rows, if one column gives their times.
fn sampled_step(table: &Table) -> Option<Duration> {
    let mut columns = table
        .column(Role::Time)
        .into_iter()
        .chain(0..table.labels.len());
    let column = columns.find(|&c| table.holds_dates(c) || table.time_count(c).is_some())?;
    // In the wrong order of day and month, the dates lie further apart.
    let step_in = |order| {
        let mut parser = TimeParser::with_style(StampStyle {
            order: Some(order),
            count: table.time_count(column),
            ..StampStyle::default()
        });
        let cells = table.sampled(column).take(ROWS_JUDGED);
        let times = Vec::from_iter(cells.filter_map(|cell| parser.parse(cell.as_bytes()).ok()));
        let mut gaps = Vec::from_iter(
            times
                .windows(2)
                .map(|two| (two[1].seconds - two[0].seconds).abs()),
        );
        gaps.sort_unstable();
        gaps.get(gaps.len() / 2).copied()
    };
    let seconds = [DateOrder::Dmy, DateOrder::Mdy]
        .into_iter()
        .filter_map(step_in)
        .min()?;
    Duration::from_seconds(seconds)
}

/// Finds the column of all precipitation, where the others are the part of it that fell as rain. Their
/// headings and their values must both show that.
fn all_precipitation_among(table: &Table, columns: &[usize]) -> Option<usize> {
    let is_liquid = |column: &usize| table.labels[*column].key.contains("rain");
    let (parts, wholes): (Vec<usize>, Vec<usize>) = columns.iter().copied().partition(is_liquid);
    let [whole] = wholes[..] else {
        return None;
    };
    let label = &table.labels[whole];
    let is_part = |&part: &usize| {
        let is_larger = |cells: &Vec<String>| {
            let all = number_in(table, &cells[whole]);
            all.is_some() && number_in(table, &cells[part]) > all
        };
        table.labels[part].is_rain()
            && table.labels[part].units == label.units
            && !table.sample.iter().any(is_larger)
    };
    let is_whole = label.key.contains("precip")
        && label.is_rain()
        && names_plain_depth(label)
        && Profile::of(table, whole).is_surely_rain();
    (is_whole && parts.iter().all(is_part)).then_some(whole)
}
