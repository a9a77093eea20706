//! Reports of a month or a year each, whose titles give what the dates of their rows lack.

use hyeto_base::time::midnight_of;
use hyeto_base::{Error, message, quoted};
use hyeto_table::{Kind, Record, month_number, resembles_value, words};

use super::copy::{RowsCopy, each_record, named_cells};
use crate::labelled::Table;
use crate::options::Role;
use crate::remarks::cells_of;
use crate::roles::is_name_of;
use crate::unit::mentions;

/// What the user is told.
const NOTE: &str = "The rows have no full date, and took the rest of it from the title above them";

/// A title that names a year, and perhaps a month beside it.
#[derive(PartialEq)]
struct Title {
    /// The year.
    year: i64,
    /// The month, from 1 to 12.
    month: Option<i64>,
    /// The other words, which are the same in the title of each report.
    wording: Vec<String>,
}

impl Title {
    /// Reads a row such as `Summary for Jan. 2020`, `Month: 01/2020` or `Year 2020`. None if it has
    /// several years, or a full date as the day of printing is.
    fn of(cells: &[String]) -> Option<Self> {
        let mut wording = words(&cells.join(" "));
        let is_year = |word: &String| word.len() == 4 && Kind::of(word) == Kind::Year;
        let at = wording.iter().position(is_year)?;
        let year = wording.remove(at).parse().ok()?;
        let month_at = |index: usize| {
            let word = wording.get(index)?;
            let number = word.parse().ok().filter(|month| (1..=12).contains(month));
            Some((index, number.or(month_number(word))?))
        };
        let found = at.checked_sub(1).and_then(month_at).or(month_at(at));
        if let Some((index, _)) = found {
            wording.remove(index);
        }
        let has_other_number = wording.iter().any(|word| word.parse::<u8>().is_ok());
        (!has_other_number && !wording.iter().any(is_year)).then_some(Self {
            year,
            month: found.map(|(_, month)| month.into()),
            wording,
        })
    }
}

/// The reports that have been read so far.
struct Reports<'a> {
    /// The table.
    table: &'a Table,
    /// The column of days.
    day: usize,
    /// The column of months, if the reports are of years.
    month: Option<usize>,
    /// The title of the present report.
    title: Title,
    /// Its month, where that has a title of its own.
    month_apart: Option<i64>,
    /// Whether the present report has had a row of December.
    has_had_december: bool,
    /// The rows of data.
    copy: RowsCopy,
}

/// Copies the rows with their year, and their month if they lack it. None unless the rows have days
/// but no years, and exactly one title above the header gives the rest.
pub(super) fn with_periods(table: &Table) -> Result<Option<RowsCopy>, Error> {
    let is_day = |cell: &str| day_in(cell).is_some();
    let holds_days = |&column: &usize| table.sampled(column).take(2).all(is_day);
    let day = table.column(Role::Day).or(table.column(Role::Time));
    let has_dates = || (0..table.labels.len()).any(|column| table.holds_dates(column));
    let Some(day) = day.filter(holds_days) else {
        return Ok(None);
    };
    // After the day, "mm" is the rain.
    let is_unit = |column: usize| column > day && table.labels[column].key == "mm";
    let month = table.column(Role::Month).filter(|&column| !is_unit(column));
    let month_apart = table.preamble.iter().find_map(|cells| month_alone(cells));
    let gives_month = month.is_some() || month_apart.is_some();
    let titles = table.preamble.iter().filter_map(|cells| Title::of(cells));
    let mut titles = Vec::from_iter(titles.filter(|one| gives_month || one.month.is_some()));
    titles.dedup_by_key(|title| (title.year, title.month));
    if titles.len() != 1 || table.column(Role::Year).is_some() || has_dates() {
        return Ok(None);
    }
    let added = if month.is_some() {
        &["year"][..]
    } else {
        &["year", "month"]
    };
    let mut reports = Reports {
        table,
        day,
        month,
        title: titles.remove(0),
        month_apart,
        has_had_december: false,
        copy: RowsCopy::new(table, added, NOTE),
    };
    each_record(table, |record| reports.add(record))?;
    Ok(Some(reports.copy))
}

impl Reports<'_> {
    /// Takes in the next row: a day, the title of the next report, or a remark.
    fn add(&mut self, record: &Record<'_>) -> Result<(), Error> {
        let cells = cells_of(record);
        let is_alike = |title: &Title| {
            title.wording == self.title.wording
                && title.month.is_some() == self.title.month.is_some()
        };
        if let Some(title) = Title::of(&cells).filter(is_alike) {
            self.title = title;
            self.has_had_december = false;
        } else if let Some(month) = month_alone(&cells) {
            self.month_apart = Some(month);
        } else if self.is_data(record) {
            return self.add_day(record);
        } else {
            self.refuse_other_unit(&cells)?;
            self.refuse_other_names(&cells)?;
            self.table.remarks.keep(record.line(), cells);
        }
        Ok(())
    }

    /// Tells whether a row has a day, or what may be a mistyped one. A number with decimals there is
    /// the first of a row of sums.
    fn is_data(&self, record: &Record<'_>) -> bool {
        let cell = record.text(self.day);
        let is_sum = Kind::of(&cell) == Kind::Number && cell.contains(['.', ',']);
        let is_mistyped = cell.len() <= 3 && resembles_value(&cell) && !is_sum;
        (day_in(&cell).is_some() || is_mistyped) && !self.table.is_page_break(&cells_of(record))
    }

    /// Copies the row of a day. A form may have a row without values for a day that its month lacks.
    fn add_day(&mut self, record: &Record<'_>) -> Result<(), Error> {
        let mut cells = named_cells(self.table, record)?;
        let has_values = cells.iter().filter(|c| Kind::of(c).is_value()).count() > 1;
        if let Some(column) = self.month {
            self.refuse_turn_of_year(&cells[column])?;
        }
        cells.push(self.title.year.to_string());
        let titled_month = self.title.month.or(self.month_apart);
        if let Some(month) = titled_month.filter(|_| self.month.is_none()) {
            let day = day_in(&cells[self.day]);
            let is_no_day = day.is_some_and(|d| midnight_of(self.title.year, month, d).is_none());
            if is_no_day && !has_values {
                return Ok(());
            }
            cells.push(month.to_string());
        }
        self.copy.add(record.line(), &cells);
        Ok(())
    }

    /// Refuses a report whose January follows its December, as in a water year. Its title does not
    /// say which of the two is in its year.
    fn refuse_turn_of_year(&mut self, month_cell: &str) -> Result<(), Error> {
        let month = month_cell.parse().ok().or(month_number(month_cell));
        self.has_had_december |= month == Some(12);
        if self.has_had_december && month == Some(1) {
            return Err(
                Error::ambiguous("January follows December under a title of one year")
                    .with_remedy("Add a column with the calendar year of each row"),
            );
        }
        Ok(())
    }

    /// Lists the titles and header rows of the first report that begin with the same word as a text.
    fn first_lines_like(&self, text: &str) -> Vec<String> {
        let header = self.table.header_rows().iter().map(|row| &row.cells);
        let top = self.table.preamble.iter().chain(header);
        let is_alike = |line: &String| words(line).first() == words(text).first();
        top.map(|row| row.join(" ")).filter(is_alike).collect()
    }

    /// Refuses a header, or a title that names the station, unless the first report has the same.
    fn refuse_other_names(&self, cells: &[String]) -> Result<(), Error> {
        let text = cells.join(" ");
        let own = words(&text);
        let Some(first_word) = own.first() else {
            return Ok(());
        };
        let alike = self.first_lines_like(&text);
        let is_header = cells.contains(&self.table.labels[self.day].text);
        let names_station =
            is_name_of(first_word, Role::Station) || is_name_of(first_word, Role::Name);
        let must_be_same = is_header || (names_station && !alike.is_empty());
        if !must_be_same || alike.iter().any(|first| words(first) == own) {
            return Ok(());
        }
        let cause = message!("{text} begins another table", text = quoted(&text));
        Err(Error::invalid(cause).with_remedy("Give each table its own file or sheet"))
    }

    /// Refuses a title that is worded as one of the first report, but has other units.
    fn refuse_other_unit(&self, cells: &[String]) -> Result<(), Error> {
        let text = cells.join(" ");
        let units_in = |text: &str| {
            let stated = mentions(text).into_iter().filter(|one| !one.is_amount);
            Vec::from_iter(stated.filter_map(|mention| mention.units))
        };
        let alike = self.first_lines_like(&text);
        if alike.is_empty() || alike.iter().any(|first| units_in(first) == units_in(&text)) {
            return Ok(());
        }
        let cause = message!(
            "{text} has another unit than the first report",
            text = quoted(&text)
        );
        Err(Error::invalid(cause)
            .with_remedy("Put the reports of each unit in a file of their own"))
    }
}

/// Reads a title such as `Month: January` or `Month,1`.
fn month_alone(cells: &[String]) -> Option<i64> {
    let [name, month] = &words(&cells.join(" "))[..] else {
        return None;
    };
    let number = month.parse().ok().filter(|month| (1..=12).contains(month));
    let is_named = name != "mm" && is_name_of(name, Role::Month);
    number
        .or(month_number(month))
        .filter(|_| is_named)
        .map(i64::from)
}

/// Reads a cell as a day of the month.
fn day_in(cell: &str) -> Option<i64> {
    cell.parse().ok().filter(|day| (1..=31).contains(day))
}
