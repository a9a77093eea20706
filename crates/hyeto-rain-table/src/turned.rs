//! "Turned" tables, which have a row for each station and a column for each date or year.
//!
//! Such a table is rewritten with a row for each station and time, and then read as any other.

use hyeto_base::{Error, NoticeKind, listed, message, quoted};
use hyeto_table::{Kind, TextRow, month_number, resembles_value, split_rows};

use crate::labelled::Table;
use crate::options::Role;
use crate::roles::is_name_of;

/// Fewer headings than this may look like dates or years by chance. It is hyeto's own choice.
const LEAST_TIMES: usize = 5;
/// The header is sought among this many rows.
const ROWS_SEARCHED: usize = 30;
/// The rewritten table may have this many bytes, as a sheet may.
const MOST_BYTES: usize = 512 << 20;

/// The header of a turned table.
struct Header {
    /// Its index among the rows.
    index: usize,
    /// The columns that are headed by times. Those before the first describe the station.
    times: Vec<usize>,
    /// Whether the times are years, and not dates.
    has_years: bool,
    /// Whether a heading shows that the rows are stations.
    has_stations: bool,
}

impl Header {
    /// Takes the row at an index as the header, if it is that of a turned table.
    fn at(rows: &[TextRow], index: usize) -> Option<Self> {
        let cells = &rows[index].cells;
        let first = cells.iter().position(|cell| Kind::of(cell).is_value())?;
        let kind = Some(Kind::of(&cells[first])).filter(|kind| kind.is_date_or_year())?;
        let first_times = cells.get(first..first + LEAST_TIMES)?;
        let names = |role| cells[..first].iter().any(|cell| is_name_of(cell, role));
        let is_unnamed_index = first == 1 && cells[0].is_empty() && kind == Kind::Date;
        let has_stations = names(Role::Station) || names(Role::Name) || is_unnamed_index;
        // Stations may be numbered like years or dates, and the rows are then the times.
        let may_be_numbers = kind == Kind::Year || cells[first].parse::<u64>().is_ok();
        let time_roles = [Role::Time, Role::Year, Role::Month, Role::Day, Role::Hour];
        let is_turned = first > 0
            && first_times.iter().all(|cell| Kind::of(cell) == kind)
            && (has_stations || (index == 0 && !may_be_numbers))
            && !time_roles.into_iter().any(names)
            && !begin_with_times(&rows[index + 1..], may_be_numbers);
        // A mistyped time is kept, for the reader of the times to refuse.
        let is_time = |&at: &usize| Kind::of(&cells[at]) == kind || resembles_value(&cells[at]);
        is_turned.then(|| Self {
            index,
            times: (first..cells.len()).filter(is_time).collect(),
            has_years: kind == Kind::Year,
            has_stations,
        })
    }

    /// Tells the user how the table was read, and which of its `headings` were passed over.
    fn report(&self, headings: &[String], table: &mut Table) {
        let origin = table.origin().clone();
        let notices = &mut table.findings.notices;
        let statement = "Each row was read as a station, and each column as a date or a year";
        notices.note(NoticeKind::Assumed, statement).about(&origin);
        let is_unused =
            |at: &usize| self.times.binary_search(at).is_err() && !headings[*at].is_empty();
        let unused = Vec::from_iter((self.times[0]..headings.len()).filter(is_unused));
        if !unused.is_empty() {
            let columns = listed(unused.iter().map(|&at| quoted(&headings[at])));
            let note = message!("Columns that were not used: {columns}", columns);
            notices.note(NoticeKind::LeftOut, note).about(origin);
        }
    }

    /// Writes the titles, and then a row for each station and time.
    fn straighten(&self, rows: &[TextRow], table: &Table) -> Result<String, Error> {
        let header = &rows[self.index];
        let before_times = |row: &TextRow| joined((0..self.times[0]).map(|at| row.cell(at)));
        let mut text = String::new();
        for title in &rows[..self.index] {
            text += joined(title.cells.iter().map(String::as_str)).trim_end();
            text.push('\n');
        }
        let names = Some(before_times(header)).filter(|names| !names.is_empty());
        let time = if self.has_years { "year" } else { "date" };
        text += &format!("{}\t{time}\tvalue\n", names.as_deref().unwrap_or("station"));
        for row in &rows[self.index + 1..] {
            let has_extra_cells = row
                .cells
                .iter()
                .skip(header.cells.len())
                .any(|c| !c.is_empty());
            let lacks_cells = table.body.delimiter() == ' ' && row.cells.len() < header.cells.len();
            if has_extra_cells || lacks_cells {
                let error =
                    Error::invalid("has more or fewer cells than the header of dates or years")
                        .with_remedy(
                            "Give each heading one cell, and write NA where a value is missing",
                        );
                return Err(table.locate(error).at_row(row.line));
            }
            let station = before_times(row);
            for &column in &self.times {
                text += &format!(
                    "{station}\t{}\n",
                    joined([header.cell(column), row.cell(column)].into_iter())
                );
                if text.len() > MOST_BYTES {
                    let error =
                        Error::invalid("has a column for each time, and is too large to turn")
                            .with_remedy(
                                "Give each time a row, or divide the stations among several files",
                            );
                    return Err(table.locate(error));
                }
            }
        }
        Ok(text)
    }
}

/// Tells whether some rows begin with times, and not with stations. Eight digits count as a date
/// only if `digits_are_dates`.
fn begin_with_times(rows: &[TextRow], digits_are_dates: bool) -> bool {
    let is_time = |cell: &&str| match Kind::of(cell) {
        Kind::Date => digits_are_dates || cell.parse::<u64>().is_err(),
        kind => matches!(kind, Kind::Year | Kind::Clock),
    };
    let cells = rows.iter().map(|row| row.cell(0));
    let months = cells.clone().filter_map(month_number).count();
    2 * cells.filter(is_time).count() >= rows.len() || months >= LEAST_TIMES.max(rows.len() / 2)
}

/// Joins cells with tabs.
fn joined<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(cells.map(|cell| cell.replace(['\t', '\n', '"'], " "))).join("\t")
}

/// Finds the header of a turned table among the first rows of a text.
fn find_header(rows: &[TextRow]) -> Option<Header> {
    let first_rows = &rows[..rows.len().min(ROWS_SEARCHED)];
    (0..first_rows.len()).find_map(|index| Header::at(first_rows, index))
}

impl Table {
    /// Rewrites the table with a row for each station and time, if it is turned.
    pub fn straighten_if_turned(&mut self) -> Result<(), Error> {
        let key = self.key.column;
        let has_dated_rows =
            self.key.kind == Kind::Date && self.sample.len() > ROWS_SEARCHED && key == 0;
        if self.labels.len() <= LEAST_TIMES || has_dated_rows {
            return Ok(());
        }
        if find_header(&split_rows(&self.source.head, ROWS_SEARCHED)).is_none() {
            return Ok(());
        }
        let rows = split_rows(&self.source.whole()?, usize::MAX);
        let Some(header) = find_header(&rows) else {
            return Ok(());
        };
        if !header.has_stations {
            let error = Error::ambiguous("is turned: it has a column for each date").with_remedy(
                "If each row is a station, head the column of their names with station. \
                 Otherwise transpose the table, so that each date has a row",
            );
            return Err(self.locate(error).at_row(rows[header.index].line));
        }
        let mut text = self.source.rewritten(header.straighten(&rows, self)?);
        text.origin = text
            .origin
            .rearranged("turned to a row for each station and time");
        *self = Self::new(text, &self.options)?;
        header.report(&rows[header.index].cells, self);
        Ok(())
    }
}
