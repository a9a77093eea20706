//! Asking the user about the odd cells whose meaning is not settled, all in one error.

use std::collections::BTreeSet;

use hyeto_base::{Error, Message, listed, message, quoted, setting};

use super::survey::{OddValue, Oddity};

/// A message describes at most this many odd values of a kind, and counts the rest.
const MOST_DESCRIBED: usize = 10;

/// The odd cells of a table whose meaning is not settled.
#[derive(Debug)]
pub struct Doubts {
    /// The error that lists them. None if there are none.
    pub error: Option<Error>,
    /// Their stations, if the table has several.
    pub stations: BTreeSet<String>,
}

impl Doubts {
    /// Gathers these values, which are in the order of the file.
    pub(super) fn new(values: &[&OddValue]) -> Self {
        let stations = values.iter().flat_map(|value| &value.stations);
        Self {
            error: error_listing(values),
            stations: stations.cloned().collect(),
        }
    }
}

/// Lists values as the file writes them, each with its first row and how often it stands.
pub(super) fn described(values: &[&OddValue]) -> Message {
    let describe = |value: &&OddValue| {
        let text = match value.oddity {
            Oddity::Negative(_) => value.text.clone(),
            _ => quoted(&value.text),
        };
        match value.count - 1 {
            0 => format!("{text} in row {}", value.row),
            more => format!("{text} in row {} and {more} more like it", value.row),
        }
    };
    let list = listed(values.iter().take(MOST_DESCRIBED).map(describe));
    match values.len().saturating_sub(MOST_DESCRIBED) {
        0 => message!("{list}", list),
        others => message!("{list}, and {others} others", list, others),
    }
}

/// Makes the error that names the first value with its place, and then lists all the others.
fn error_listing(values: &[&OddValue]) -> Option<Error> {
    let (first, others) = values.split_first()?;
    let mut cause = match &first.oddity {
        Oddity::Negative(_) => message!("{text} is a negative depth", text = first.text),
        Oddity::Marked(mark) => message!(
            "{text} is not a number: the file does not say what its mark {mark} means",
            text = quoted(&first.text),
            mark = quoted(mark)
        ),
        Oddity::Text(error) => error.cause().clone(),
    };
    if first.count > 1 {
        let more = first.count - 1;
        cause = message!("{cause}, with {more} more like it", cause, more);
    }
    if !others.is_empty() {
        let others = described(others);
        cause = message!(
            "{cause}; other cells that are no depth: {others}",
            cause,
            others
        );
    }
    let error = Error::invalid(cause).with_remedy(remedy_for(values));
    Some(match &first.heading {
        Some(heading) => error.at_row(first.row).in_column(heading),
        None => error.at_row(first.row),
    })
}

/// Says what to do about each kind of odd value among these.
fn remedy_for(values: &[&OddValue]) -> Message {
    let mut negatives = Vec::new();
    let mut has_marks = false;
    let mut remedies: Vec<Message> = Vec::new();
    for value in values {
        match &value.oddity {
            Oddity::Negative(number) => negatives.push(number.to_string()),
            Oddity::Marked(_) => has_marks = true,
            Oddity::Text(error) => {
                let new = error.remedy().filter(|remedy| !remedies.contains(remedy));
                remedies.extend(new.cloned());
            }
        }
    }
    if negatives.len() > 2 * MOST_DESCRIBED {
        remedies.push(message!(
            "So many negative values are not rain: correct them, or name the right column with \
             {column}",
            column = setting("column").to("value=NAME")
        ));
    } else if !negatives.is_empty() {
        let codes = negatives.join(",");
        remedies.push(message!(
            "Correct a slip; declare a code for missing with {missing}, and one for a trace or a \
             dry step with {trace}",
            missing = setting("missing").to(&codes),
            trace = setting("trace").to(&codes)
        ));
    }
    if has_marks {
        remedies.push(message!(
            "Use values with a mark as they stand with {accept}, or leave them out with {reject}; \
             each also takes single marks",
            accept = setting("accept-flags").to("all"),
            reject = setting("reject-flags").to("all")
        ));
    }
    Message::joined(remedies, ". ")
}
