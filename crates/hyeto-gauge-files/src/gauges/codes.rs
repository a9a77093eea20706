//! Reading a file's values with the right codes: the numbers and marks that are no measurement.
//!
//! Codes come from the user, the format and the legend, and otherwise are the usual ones. Only if
//! reading then stops at a cell are all the cells surveyed, so a clean file is read once.

use hyeto_base::{Error, NoticeKind, Notices, listed, message};
use hyeto_rain_table::{
    CodeMeaning, Doubts, Label, ReadOptions, Survey, codes_explained_in, words,
};
use hyeto_table::{Codes, Origin};

use super::layout::{Evidence, Layout, WithEvidence};
use super::reader::{Contents, RainCells, Reader};

/// A usual code that comes to fewer millimetres than this, such as 999 tenths, may be a true depth.
/// It is read as one, and the quality checks see whether it recurs as a code does. The limit is
/// hyeto's own choice.
const LARGEST_LIKELY_DEPTH_MM: f64 = 500.0;

/// Completes a layout's codes, and reads the values by it.
pub(super) fn read_with_codes(
    reader: &mut dyn Reader,
    layout: &mut Layout,
    options: &ReadOptions,
    origin: &Origin,
    notices: &mut Notices,
) -> Result<Contents, Error> {
    let Some(cells) = reader.cells() else {
        return reader.read(layout, notices);
    };
    add_codes_of_legend(layout, &notes_on_rain(cells.notes(), layout));
    drop_usual_codes_that_may_be_rain(layout, options);
    let codes = codes_of(layout);
    *cells.codes() = codes.clone();

    let mut raised = Notices::default();
    let outcome = reader.read(layout, &mut raised);
    let Some(cells) = reader.cells() else {
        return outcome;
    };
    let survey = survey_after(&outcome, cells, layout);
    // Notes under a table are known only once all its rows have been seen.
    let notes = notes_on_rain(cells.notes(), layout);
    add_codes_of_legend(layout, &notes);
    if codes_of(layout) != codes {
        drop(outcome);
        return read_with_codes(reader, layout, options, origin, notices);
    }
    let Some(survey) = survey else {
        notices.append(raised);
        return outcome;
    };
    let doubts = survey.settle(cells.codes(), &notes, options, origin, notices);
    let outcome = reader.read(layout, notices);
    without_doubted_stations(outcome, doubts, origin, notices)
}

/// Surveys all cells of rain, if reading stopped in a row with a cell that is no depth.
fn survey_after(
    outcome: &Result<Contents, Error>,
    cells: &dyn RainCells,
    layout: &Layout,
) -> Option<Survey> {
    let row = outcome.as_ref().err()?.place().row?;
    let mut survey = Survey::default();
    // A fault of another kind ends the survey early, and is met again when the values are read.
    drop(cells.survey(layout, row, &mut survey));
    survey.has_odd_cell_in(row).then_some(survey)
}

/// Keeps the lines of notes that may be about the rain. A line that begins with the name of a
/// column that is not rain is about that column.
fn notes_on_rain(mut notes: Vec<String>, layout: &Layout) -> Vec<String> {
    let unused = layout.unused_columns();
    let name_of = |&column: &usize| words(&Label::new(&layout.headings[column]).name);
    let other_names: Vec<Vec<String>> = unused.iter().map(name_of).collect();
    notes.retain(|line| {
        let line = words(line);
        let is_its_subject = |name: &Vec<String>| !name.is_empty() && line.starts_with(name);
        !other_names.iter().any(is_its_subject)
    });
    notes
}

/// Adds the codes that the notes explain, unless the user or the format has declared them.
fn add_codes_of_legend(layout: &mut Layout, notes: &[String]) {
    for line in notes {
        for (code, meaning) in codes_explained_in(line) {
            let declared = codes_of(layout);
            if declared.missing.contains(&code) || declared.traces.contains(&code) {
                continue;
            }
            let stated = WithEvidence::stated(vec![code], "the legend", line);
            match meaning {
                CodeMeaning::Missing => layout.missing.push(stated),
                CodeMeaning::Trace => layout.traces.push(stated),
            }
        }
    }
}

/// Takes out of the usual codes those that are likely depths in the file's unit. A number with
/// decimals stays a code, since such units are written whole.
fn drop_usual_codes_that_may_be_rain(layout: &mut Layout, options: &ReadOptions) {
    let units = options
        .true_units_of_everything()
        .unwrap_or(layout.units.value);
    let may_be_rain = |code: f64| {
        code > 0.0 && code.fract() == 0.0 && code * units.millimetres() < LARGEST_LIKELY_DEPTH_MM
    };
    for codes in &mut layout.missing {
        if codes.evidence == Evidence::Assumed {
            codes.value.retain(|&code| !may_be_rain(code));
        }
    }
}

/// Gives the codes that a layout lists.
pub(super) fn codes_of(layout: &Layout) -> Codes {
    let mut codes = Codes::with_missing(&[]);
    codes.usual.clear();
    for group in &layout.missing {
        match group.evidence {
            Evidence::Assumed => codes.usual.extend(&group.value),
            _ => codes.missing.extend(&group.value),
        }
    }
    for group in &layout.traces {
        codes.traces.extend(&group.value);
    }
    codes
}

/// Leaves out the stations whose cells are in doubt, with a warning. If they are half of the file's
/// stations or more, the doubts are an error.
fn without_doubted_stations(
    outcome: Result<Contents, Error>,
    doubts: Doubts,
    origin: &Origin,
    notices: &mut Notices,
) -> Result<Contents, Error> {
    let Some(error) = doubts.error else {
        return outcome;
    };
    let Ok(mut contents) = outcome else {
        return Err(error);
    };
    let all = contents.gauges.len();
    let gauges = &mut contents.gauges;
    gauges.retain(|gauge| !doubts.stations.contains(&gauge.station.id));
    let left_out = all - gauges.len();
    if left_out == 0 || left_out < doubts.stations.len() || 2 * left_out >= all {
        return Err(error);
    }
    let statement =
        "Some stations were left out of their file, since not all their cells can be read";
    let detail = message!("{origin}, {fault}", origin, fault = error.without_source());
    notices
        .warn(NoticeKind::LeftOut, statement)
        .about_with(listed(&doubts.stations), detail);
    Ok(contents)
}
