//! Spreadsheets, turned sheet by sheet into tab-separated text with the same row numbers.

use std::io::Cursor;
use std::iter::repeat_n;
use std::ops::Range;

use calamine::{Data, ExcelDateTime, Reader, SheetType, Sheets};
use hyeto_base::{Error, Source};

use crate::origin::{Origin, stem_of};
use crate::stored::read_bytes;

/// The most text that a sheet may make. A full million rows of fifty columns is well within it.
const MOST_BYTES: usize = 512 << 20;
/// The seconds in a day.
const DAY_SECONDS: i64 = 86_400;
/// The numbers that may be dates. A spreadsheet stores a date as a count of days from about 1900,
/// and the year 9999 ends just before day 3,000,000.
const DATE_SERIALS: Range<f64> = 0.0..3e6;
/// A sheet whose name is a number in this range is taken to hold the data of that year.
const YEARS: Range<u16> = 1800..2200;

/// An open workbook of any format.
type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// Why a sheet cannot be read. It is usually an error of the spreadsheet library, calamine.
type SheetFault = Box<dyn std::error::Error>;

/// One sheet of a workbook, as text.
pub(crate) struct Sheet {
    /// The workbook, and the sheet's name if messages need it.
    pub origin: Origin,
    /// A short name for the table.
    pub stem: String,
    /// The cells, in quotes and separated by tabs.
    pub text: String,
}

/// Tells whether a file begins as a zip archive (xlsx and ods) or as a compound file (xls) does.
pub(crate) fn recognises(signature: &[u8]) -> bool {
    signature.starts_with(b"PK\x03\x04") || signature.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
}

/// Reads the sheets that are not empty. There is at least one.
pub(crate) fn sheets(source: &Source) -> Result<Vec<Sheet>, Error> {
    let bytes = read_bytes(source)?;
    let Ok(mut workbook) = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])) else {
        return Err(Error::foreign("is an archive or a damaged workbook")
            .with_remedy("Unpack it, or save it as xlsx or CSV")
            .in_source(source));
    };
    let mut sheets = Vec::new();
    for name in worksheet_names(&workbook) {
        let text =
            sheet_text(&mut workbook, &name).map_err(|cause| Error::unreadable(source, cause))?;
        if !text.is_empty() {
            let origin = Origin::sheet_of(source, &name);
            let stem = if is_year(&name) {
                stem_of(source)
            } else {
                name
            };
            sheets.push(Sheet { origin, stem, text });
        }
    }
    if sheets.is_empty() {
        return Err(Error::foreign("is empty")
            .with_remedy("Give a sheet with a header row and a row for each value")
            .in_source(source));
    }
    // If there is only one sheet, it takes the workbook's name, unless its own name is a year.
    if let [only] = &mut sheets[..]
        && !only.origin.sheet().is_some_and(is_year)
    {
        only.origin = Origin::whole(source);
        only.stem = stem_of(source);
    }
    Ok(sheets)
}

/// Tells whether a sheet's name is a year.
fn is_year(name: &str) -> bool {
    name.trim().parse().is_ok_and(|year| YEARS.contains(&year))
}

/// Lists the sheets that hold cells, as opposed to charts or macros.
fn worksheet_names(workbook: &Workbook<'_>) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter();
    sheets
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect()
}

/// Writes the cells of one sheet as text.
fn sheet_text(workbook: &mut Workbook<'_>, name: &str) -> Result<String, SheetFault> {
    let mut writer = SheetWriter::default();
    if let Sheets::Xlsx(workbook) = workbook {
        // The cells are read one by one. Reading the whole rectangle would take enormous memory if
        // one stray cell lay far from the others.
        let mut cells = workbook.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            writer.add(row, column, &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, cell) in range.used_cells() {
            writer.add(top + row as u32, left + column as u32, cell)?;
        }
    }
    Ok(writer.text)
}

/// The text of a sheet, to which cells are added in the order of reading.
#[derive(Default)]
struct SheetWriter {
    /// The text so far.
    text: String,
    /// The row of the last cell, counted from 0.
    row: u32,
    /// The column of the last cell, counted from 0.
    column: u32,
}

impl SheetWriter {
    /// Adds a cell that is not blank, after the line ends and tabs that lead to its place.
    fn add(&mut self, row: u32, column: u32, cell: &Data) -> Result<(), SheetFault> {
        let text = match cell {
            Data::DateTime(time) => time_text(time),
            Data::DurationIso(written) => duration_text(written),
            other => other.to_string(),
        };
        if text.trim().is_empty() {
            return Ok(());
        }
        let new_rows = row.saturating_sub(self.row) as usize;
        let from_column = if new_rows > 0 { 0 } else { self.column };
        let new_columns = column.saturating_sub(from_column) as usize;
        if self.text.len() + text.len() + new_rows + new_columns > MOST_BYTES {
            return Err(format!("a sheet holds over {} MB", MOST_BYTES >> 20).into());
        }
        // Each line ends in a tab, so that the tab is recognised as the separator even in a sheet
        // with only one column.
        self.text.extend(repeat_n("\t\n", new_rows));
        self.text.extend(repeat_n("\t", new_columns));
        let escaped = text.replace('"', "\"\"").replace(['\n', '\r'], " ");
        self.text.extend(["\"", &escaped, "\""]);
        self.row = row;
        self.column = column;
        Ok(())
    }
}

/// Writes a spreadsheet's count of days as a date and time, or as a time alone, to the second.
fn time_text(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    let seconds = (days * DAY_SECONDS as f64).round() as i64;
    let is_time_of_day = (0..=DAY_SECONDS).contains(&seconds);
    if time.is_duration() || is_time_of_day || !DATE_SERIALS.contains(&days) {
        return clock_text(seconds);
    }
    let (year, month, day, hour, minute, second, millisecond) = time.to_ymd_hms_milli();
    let rounded_second = i64::from(second) + i64::from(millisecond >= 500);
    let clock = clock_text(3600 * i64::from(hour) + 60 * i64::from(minute) + rounded_second);
    format!("{year:04}-{month:02}-{day:02} {clock}")
}

/// Writes a time of day that ODS stores as a duration, such as `PT13H30M00S`, to the second. Text
/// that is no such duration stays as it is.
fn duration_text(written: &str) -> String {
    match written.parse::<jiff::SignedDuration>() {
        Ok(duration) => clock_text(duration.as_secs_f64().round() as i64),
        Err(_) => written.to_owned(),
    }
}

/// Writes a count of seconds as `13:30:00`.
fn clock_text(seconds: i64) -> String {
    let hour = seconds / 3600;
    let minute = seconds / 60 % 60;
    let second = seconds % 60;
    format!("{hour:02}:{minute:02}:{second:02}")
}

#[cfg(test)]
mod tests {
    use hyeto_base::ErrorKind;

    use super::*;

    /// Makes a workbook whose sheets each have the number 1.5 in B3.
    fn workbook_with(names: &[&str]) -> Source {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for name in names {
            let sheet = workbook.add_worksheet().set_name(*name).unwrap();
            sheet.write(2, 1, 1.5).unwrap();
        }
        Source::bytes("book.xlsx", workbook.save_to_buffer().unwrap())
    }

    #[test]
    fn an_only_sheet_keeps_its_rows_and_takes_the_workbooks_name() {
        let found = sheets(&workbook_with(&["Sheet1"])).unwrap();
        assert_eq!(found[0].text, "\t\n\t\n\t\"1.5\"");
        assert_eq!(found[0].origin.to_string(), "book.xlsx");
        assert_eq!(found[0].stem, "book");
    }

    #[test]
    fn several_sheets_are_named_and_keep_their_source() {
        let source = workbook_with(&["North", "1990"]);
        let found = sheets(&source).unwrap();
        assert_eq!(found[0].origin.to_string(), "book.xlsx, sheet North");
        assert_eq!(found[0].origin.source(), &source);
        assert_eq!(found[0].stem, "North");
        assert_eq!(found[1].origin.sheet(), Some("1990"));
        assert_eq!(found[1].stem, "book");
    }

    #[test]
    fn another_archive_is_foreign() {
        let error = sheets(&Source::bytes("a.zip", *b"PK\x03\x04"))
            .err()
            .unwrap();
        assert_eq!(error.kind(), ErrorKind::Foreign);
    }
}
