//! Stations whose names stand alone on a row, each above its own rows.
//!
//! A remark among the rows of one station looks the same. So a name counts only if the table has an
//! empty column for it, or if the time starts again after it.

use hyeto_base::Error;
use hyeto_table::{DateOrder, Kind, TimeParser, long_words, month_number, title_field};

use super::copy::{RowsCopy, each_record, named_cells};
use crate::duration::find_durations;
use crate::label::Label;
use crate::labelled::Table;
use crate::options::Role;
use crate::remarks::{cells_of, names_a_summary};
use crate::roles::synonyms;

/// What the user is told.
const NOTE: &str = "A name alone on a row was read as the station of the rows below it";
/// A row of more words than this is a sentence. The limit is hyeto's own choice.
const MOST_WORDS_OF_NAME: usize = 5;

/// The rows under one name.
struct Section {
    /// The name.
    name: String,
    /// The date or year of its first row.
    first: String,
    /// That of its last row.
    last: String,
}

/// Copies the rows with their stations. None unless each name is surely that of a station.
pub(super) fn with_stations(table: &Table) -> Result<Option<RowsCopy>, Error> {
    let Some(first_name) = first_name(table).filter(|_| table.key.kind.is_date_or_year()) else {
        return Ok(None);
    };
    let column = table.station_column();
    let is_data = |cells: &&Vec<String>| table.key.fits(&cells[table.key.column]);
    let mut data = table.sample.iter().filter(is_data);
    if column.is_some_and(|column| data.any(|cells| !cells[column].is_empty())) {
        return Ok(None);
    }
    let added = if column.is_some() {
        &[][..]
    } else {
        &["station"]
    };
    let mut copy = RowsCopy::new(table, added, NOTE);
    let mut sections: Vec<Section> = Vec::new();
    let mut name = first_name;
    each_record(table, |record| {
        let time = record.text(table.key.column).into_owned();
        let written = cells_of(record);
        if !table.key.fits(&time) {
            if let Some(next) = name_in(table, &written) {
                name = next;
                return Ok(());
            }
        } else if let Some(section) = sections.last_mut().filter(|last| last.name == name) {
            section.last = time;
        } else {
            sections.push(Section {
                name: name.clone(),
                first: time.clone(),
                last: time,
            });
        }
        let mut cells = named_cells(table, record)?;
        match column {
            Some(column) if cells[column].is_empty() => cells[column].clone_from(&name),
            Some(_) => {}
            None => cells.push(name.clone()),
        }
        let is_remark =
            !table.key.fits(&cells[table.key.column]) && table.is_remark(record, table.key.column);
        if is_remark {
            table.remarks.keep(record.line(), written);
        } else {
            copy.add(record.line(), &cells);
        }
        Ok(())
    })?;
    let all_start_again = sections.len() > 1 && sections.windows(2).all(starts_again);
    Ok((column.is_some() || all_start_again).then_some(copy))
}

/// Finds the name above the first rows: under the header, or else above it if the sample has
/// another.
fn first_name(table: &Table) -> Option<String> {
    let mut names = table.sample.iter().map(|cells| name_in(table, cells));
    names.next()?.or_else(|| {
        let above = name_in(table, table.preamble.last()?)?;
        names.any(|name| name.is_some()).then_some(above)
    })
}

/// Reads a row that has nothing but a name, perhaps after `Station:`. A sum, a month, a duration
/// and a kind of weather are no stations.
fn name_in(table: &Table, cells: &[String]) -> Option<String> {
    let has_time = cells
        .get(table.key.column)
        .is_some_and(|cell| table.key.fits(cell));
    if has_time {
        return None;
    }
    let filled = Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()).cloned());
    if filled.len() != 1 && table.body.delimiter() != ' ' {
        return None;
    }
    let row = [vec![filled.join(" ")]];
    let name = title_field(&row, synonyms(Role::Station)).unwrap_or(&row[0][0]);
    let label = Label::new(name);
    let is_other = label.is_generic() || label.is_weather() || label.units.is_some();
    let is_time = month_number(name).is_some() || !find_durations(name).is_empty();
    let is_heading = filled.first() == table.labels.first().map(|label| &label.text);
    let is_name = name.starts_with(char::is_alphabetic)
        && filled.iter().all(|cell| Kind::of(cell) == Kind::Text)
        && long_words(name).len() <= MOST_WORDS_OF_NAME
        && !name.contains([':', ';', '=']);
    let is_remark = is_heading || names_a_summary(&filled, 0) || table.is_page_break(&filled);
    (is_name && !is_other && !is_time && !is_remark).then(|| name.to_owned())
}

/// Tells whether the time runs forward in the first of two sections, and jumps back for the second.
fn starts_again(pair: &[Section]) -> bool {
    let is_so = |order: DateOrder| {
        let time_of = |cell: &str| match Kind::of(cell) {
            Kind::Year => cell.get(..4)?.parse().ok(),
            _ => Some(
                TimeParser::new(Some(order))
                    .parse(cell.as_bytes())
                    .ok()?
                    .seconds,
            ),
        };
        let last: i64 = time_of(&pair[0].last)?;
        Some(time_of(&pair[0].first)? < last && time_of(&pair[1].first)? < last)
    };
    let verdicts = [DateOrder::Dmy, DateOrder::Mdy].map(is_so);
    verdicts.contains(&Some(true)) && !verdicts.contains(&Some(false))
}
