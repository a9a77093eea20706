//! Finding the unit of the values in the titles, which are the lines of text above a table's
//! header.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, Message, message, quoted, setting};

use crate::gauges::layout::WithEvidence;
use crate::gauges::presets::Presets;
use crate::gauges::word_list::is_in_word_list;
use hyeto_rain_table::{
    Label, Units, find_durations, is_generic_word, is_rate_word, mentions, words,
};

/// A title with one of these words gives the gauge's resolution, and not the unit of the values.
const RESOLUTION_WORDS: &str =
    "resolution precision accuracy nearest tip tipping bucket trace threshold";
/// Words that a title such as "All data are in inches" has besides its unit.
const FILLERS: &str = "unit units in are all data for year";
/// The keys of titles whose value is the unit, besides "unit" itself.
const UNIT_FIELDS: &str = "unitofmeasure unitofmeasurement unitsofmeasure measurementunit uom \
    einheit unidad unidades unidade unite unita eenheid enhet";

/// Makes the error that asks the user for the unit, because of some doubt.
pub(super) fn ask_for_units(doubt: Message) -> Error {
    Error::ambiguous(doubt).with_remedy(message!(
        "Say what the values are with {units}, such as mm, in, 0.1mm or mm/h",
        units = setting("units")
    ))
}

/// Finds the unit of the values under a heading: the heading's own, or else that of the presets, or
/// else that of the titles. None if nothing speaks of one. The caller adds the file and the row to
/// the error.
pub(crate) fn units_under_titles(
    label: &Label,
    titles: &[Vec<String>],
    presets: &Presets,
) -> Result<Option<WithEvidence<Units>>, Error> {
    if let Some(units) = label.units {
        return Ok(Some(WithEvidence::stated(
            units,
            "the heading",
            &label.text,
        )));
    }
    if let Some(units) = &presets.units {
        return Ok(Some(units.clone()));
    }
    if label.has_unclear_unit {
        let heading = quoted(&label.text);
        let doubt = message!("the unit in {heading} is unclear", heading);
        return Err(ask_for_units(doubt));
    }
    let lines: Vec<String> = titles
        .iter()
        .map(|cells| cells.join(", ").trim_end_matches([',', ' ']).to_owned())
        .map(with_plain_unit_field)
        .collect();
    let found = units_in_titles(label, &lines)?;
    refuse_rate_without_unit(label, &lines, found.as_ref().map(|units| units.value))?;
    Ok(found)
}

/// Rewrites a title such as `Einheit: cm` as `Unit: cm`, and leaves any other as it is.
fn with_plain_unit_field(line: String) -> String {
    match line.split_once([':', '=']) {
        Some((name, unit)) if is_in_word_list(&words(name).concat(), UNIT_FIELDS) => {
            format!("Unit:{unit}")
        }
        _ => line,
    }
}

/// Finds the unit that the titles surely give the values. It is an error if they speak of another
/// unit too, or of one that may or may not be that of the values.
fn units_in_titles(label: &Label, lines: &[String]) -> Result<Option<WithEvidence<Units>>, Error> {
    let has_legend = lines.iter().any(|line| is_legend_of(label, line));
    let mut found: Option<WithEvidence<Units>> = None;
    for line in lines {
        if has_legend && !is_legend_of(label, line) {
            continue;
        }
        let is_about_resolution = is_about_resolution(line);
        for mention in mentions(line).iter().filter(|mention| !mention.is_amount) {
            let before = &line[..mention.span.start];
            let after = &line[mention.span.end..];
            let is_in_legend = has_legend && !is_about_resolution;
            let is_sure = is_in_legend || is_about_the_values(&format!("{before} {after}"));
            let is_height = ["m", "metres", "meters"].contains(&&line[mention.span.clone()]);
            match (mention.units, &found) {
                (Some(units), None) if is_sure => {
                    found = Some(WithEvidence::stated(units, "the title", line));
                }
                (Some(units), Some(earlier)) if is_sure && earlier.value == units => {}
                // These three are harmless: millimetres, which are the default anyway; a resolution
                // of 0.1 mm; and a height in metres.
                (Some(Units::Millimetres), _) if !is_sure => {}
                (Some(Units::TenthsOfMillimetres), _) if is_about_resolution => {}
                (None, _) if is_height => {}
                _ => {
                    return Err(ask_for_units(message!(
                        "the title {title} speaks of a unit, and the header gives none",
                        title = quoted(line)
                    )));
                }
            }
        }
    }
    Ok(found)
}

/// Tells whether a title is a legend: a line that explains this column and gives its unit, such as
/// `RR : precipitation in 0.1 mm`.
fn is_legend_of(label: &Label, line: &str) -> bool {
    let Some((term, _)) = line.split_once([':', '=']) else {
        return false;
    };
    words(term).last() == Some(&label.key) && !mentions(line).is_empty()
}

/// Tells whether a line speaks of the gauge's resolution.
pub(crate) fn is_about_resolution(line: &str) -> bool {
    let is_sign = |word: &String| is_in_word_list(word, RESOLUTION_WORDS);
    words(line).iter().any(is_sign)
}

/// Tells whether a title, without its unit, says no more than that these are the values.
fn is_about_the_values(title: &str) -> bool {
    let rest = match find_durations(title).pop() {
        Some(mention) => words(&mention.rest),
        None => words(title),
    };
    rest.iter().all(|word| {
        is_generic_word(word) || word.parse::<u16>().is_ok() || is_in_word_list(word, FILLERS)
    })
}

/// Refuses values that may be rates but have no unit of a rate. That is so if the heading speaks of
/// a rate, or if a title does and no unit was found at all.
fn refuse_rate_without_unit(
    label: &Label,
    lines: &[String],
    units: Option<Units>,
) -> Result<(), Error> {
    let speaks_of_rate = |text: &&String| words(text).iter().any(|word| is_rate_word(word));
    let heading = Some(&label.name).filter(speaks_of_rate);
    let in_doubt = match units {
        None => heading.or_else(|| lines.iter().find(speaks_of_rate)),
        Some(units) if units.per_hours().is_none() => heading,
        Some(_) => None,
    };
    match in_doubt {
        Some(text) => Err(ask_for_units(message!(
            "{text} sounds like a rate, and has no unit",
            text = quoted(text)
        ))),
        None => Ok(()),
    }
}
