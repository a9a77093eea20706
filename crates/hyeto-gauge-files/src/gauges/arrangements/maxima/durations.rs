//! The duration of a table's maxima, from its headings or its titles.
//!
//! The sampled rows are those that the table keeps in memory to work out its layout.

use hyeto_base::{Duration, Error, WrittenDuration, message, quoted, setting};

use crate::gauges::layout::WithEvidence;
use crate::gauges::layout_finder::LayoutFinder;
use crate::gauges::word_list::is_in_word_list;
use hyeto_rain_table::{DurationMention, Table, find_durations, is_generic_word, words};

/// A title with one of these words, such as "From hourly data", gives the time step of the record
/// from which the maxima were taken. It may not be their duration.
const RECORD_WORDS: &str = "from data record records readings read step interval resolution";
/// Headings that are bare numbers can be durations only if the first is at most this: the minutes
/// in a day.
const LONGEST_FIRST_DURATION: f64 = 1440.0;

/// Reads the one duration in a column's heading.
pub(super) fn duration_in_heading(
    finder: LayoutFinder<'_>,
    column: usize,
) -> Result<DurationMention, Error> {
    let label = &finder.table.labels[column];
    let Ok([mut mention]) = <[DurationMention; 1]>::try_from(find_durations(&label.name)) else {
        let heading = quoted(&label.text);
        let error = Error::invalid(message!("{heading} names several durations", heading))
            .with_remedy("Name it like 90min or 1d");
        return Err(finder.table.locate_in_header(error));
    };
    // "Daily" may mean a calendar day or any 24 hours. The user's setting decides which.
    let given = finder.presets.options.input_duration;
    if label.key.contains("daily")
        && mention.duration.duration == Duration::DAY
        && given.duration == Duration::DAY
    {
        mention.duration = given;
    }
    Ok(mention)
}

/// Gives the duration of maxima whose headings name none: the user's, or else that of a title such
/// as "Annual maximum 1-hour rainfall", or else one calendar day.
pub(super) fn duration_of_table(
    finder: LayoutFinder<'_>,
) -> Result<WithEvidence<WrittenDuration>, Error> {
    let given = finder.presets.options.input_duration;
    if given != WrittenDuration::CALENDAR_DAY {
        return Ok(WithEvidence::given_by_setting(given, "input-duration"));
    }
    let mut found: Option<WithEvidence<WrittenDuration>> = None;
    for cells in &finder.table.preamble {
        let title = cells.join(" ");
        for DurationMention { duration, rest } in find_durations(&title) {
            let rest = words(&rest);
            let is_of_record = rest.iter().any(|word| is_in_word_list(word, RECORD_WORDS));
            // "dura" begins the word for duration in several languages.
            let is_rain_word = |word: &String| is_generic_word(word) || word.starts_with("dura");
            let is_of_rain = rest.is_empty() || rest.iter().any(is_rain_word);
            // "From daily data" agrees with the default, and so raises no doubt.
            let names_daily_record = is_of_record && duration == WrittenDuration::CALENDAR_DAY;
            if !is_of_rain || names_daily_record {
                continue;
            }
            let first =
                found.get_or_insert(WithEvidence::stated(duration, "the title", title.trim()));
            if is_of_record || first.value != duration {
                return Err(finder.table.locate_in_header(unclear_title(&title)));
            }
        }
    }
    Ok(found.unwrap_or(WithEvidence::assumed(given)))
}

/// Makes the error for a title whose duration may not be that of the maxima.
fn unclear_title(title: &str) -> Error {
    let title = quoted(title.trim());
    let cause = message!("the title {title} leaves the duration in doubt", title);
    Error::ambiguous(cause).with_remedy(message!(
        "Give it with {duration}, or in each column's name, as in A_1d",
        duration = setting("input-duration")
    ))
}

/// Tells whether columns are durations without a unit, such as `5,10,30`.
///
/// Their headings must be three or more rising numbers. In more than nine sampled rows of ten, the
/// values must also rise or fall across the columns, which those of numbered stations would not do.
pub(super) fn are_bare_durations(table: &Table, columns: &[usize]) -> bool {
    let headings = numbers_in(columns.iter().map(|&column| &table.labels[column].name));
    let are_rising_numbers = headings.is_some_and(|numbers| {
        numbers.len() > 2 && numbers.is_sorted() && numbers[0] <= LONGEST_FIRST_DURATION
    });
    if !are_rising_numbers {
        return false;
    }
    let mut full_rows = 0;
    let mut ordered_rows = 0;
    for cells in &table.sample {
        if let Some(values) = numbers_in(columns.iter().map(|&column| &cells[column])) {
            full_rows += 1;
            ordered_rows += usize::from(values.is_sorted() || values.iter().rev().is_sorted());
        }
    }
    10 * ordered_rows > 9 * full_rows
}

/// Reads texts as numbers with either decimal mark. None unless all are numbers.
fn numbers_in<'a>(texts: impl Iterator<Item = &'a String>) -> Option<Vec<f64>> {
    let number = |text: &String| text.replace(',', ".").parse().ok();
    texts.map(number).collect()
}
