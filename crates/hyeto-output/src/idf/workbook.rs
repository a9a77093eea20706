//! A study as the workbook `results.xlsx`.

use hyeto_base::{Error, ErrorKind, message};
use hyeto_idf::{DesignDepth, IdfStudy, PlaceTable};
use hyeto_table::writing::unguarded;
use rust_xlsxwriter::{Format, FormatBorder, Workbook, Worksheet, XlsxError};

use super::{design, fits, maxima};
use crate::folder::ResultFiles;

/// The name of the workbook's file.
const FILE_NAME: &str = "results.xlsx";
/// A table with more lines than this is left to its CSV file.
const MOST_LINES: usize = 200_000;
/// The columns that hold ids, which stay text even if they look like numbers.
const ID_COLUMNS: [&str; 2] = ["station", "donor"];
/// The width of each column of a plain table, in characters.
const PLAIN_COLUMN_WIDTH: u8 = 15;

/// The column of a design table that says how each duration's depths were obtained.
const BASIS_COLUMN: u16 = 1;
/// The width of that column, in characters.
const BASIS_COLUMN_WIDTH: u8 = 13;
/// The column of a design table's first return period.
const FIRST_PERIOD_COLUMN: u16 = 2;

/// Writes the workbook: the design tables as engineers print them, then the equations, the maxima
/// and the fits, and last the text of the run's `settings`. The titles mark simulated data.
pub fn write_workbook(
    study: &IdfStudy,
    settings: &str,
    is_simulated: bool,
    files: &ResultFiles,
) -> Result<(), Error> {
    let title_prefix = if is_simulated { "Simulated: " } else { "" };
    match workbook_bytes(study, settings, title_prefix) {
        Ok(bytes) => files.add(FILE_NAME, &bytes),
        Err(cause) => {
            let cause = message!("cannot be written: {cause}", cause);
            Err(Error::new(ErrorKind::Unwritable, cause).in_source(FILE_NAME))
        }
    }
}

/// Puts the sheets together, and gives the bytes of the file.
fn workbook_bytes(
    study: &IdfStudy,
    settings: &str,
    title_prefix: &str,
) -> Result<Vec<u8>, XlsxError> {
    let unit = study.options.unit();
    let depths = DesignSheet {
        study,
        name: "Depth",
        title: format!("{title_prefix}Depth in {}", unit.in_words()),
        metric_value: |design| design.depth_mm,
    };
    let intensities = DesignSheet {
        study,
        name: "Intensity",
        title: format!("{title_prefix}Intensity in {unit}/h"),
        metric_value: |design| design.intensity_mm_h,
    };
    let mut book = Workbook::new();
    depths.add_to(&mut book)?;
    intensities.add_to(&mut book)?;
    add_plain_sheet(&mut book, "Equations", design::equations(study))?;
    add_plain_sheet(&mut book, "Maxima", maxima::study_table(study))?;
    add_plain_sheet(&mut book, "Fits", fits::study_table(study))?;
    let settings_sheet = book.add_worksheet().set_name("Settings")?;
    settings_sheet.write_column(0, 0, settings.lines())?;
    book.save_to_buffer()
}

/// A sheet with the design table of every place, one under the other.
struct DesignSheet<'a> {
    /// The study.
    study: &'a IdfStudy,
    /// The name on the sheet's tab.
    name: &'static str,
    /// What stands above each table, before the name of the place.
    title: String,
    /// Picks the number to show from a design depth, in mm or in mm/h.
    metric_value: fn(&DesignDepth) -> f64,
}

/// How the parts of a design table look.
struct Styles {
    /// The title.
    title: Format,
    /// A heading in words.
    heading: Format,
    /// A heading that is a return period, shown as `100 yr`.
    period: Format,
    /// A value, shown with fewer decimals the larger it is.
    value: Format,
}

impl Styles {
    /// Makes the styles.
    fn new() -> Self {
        let title = Format::new().set_bold();
        let heading = title.clone().set_border_bottom(FormatBorder::Thin);
        let period = heading.clone().set_num_format("General\" yr\"");
        let value = Format::new().set_num_format("[<1]0.000;[<10]0.00;0.0");
        Self {
            title,
            heading,
            period,
            value,
        }
    }
}

impl DesignSheet<'_> {
    /// Adds the sheet to a workbook, set to print one page wide.
    fn add_to(&self, book: &mut Workbook) -> Result<(), XlsxError> {
        let sheet = book.add_worksheet().set_name(self.name)?;
        sheet.set_column_width(BASIS_COLUMN, BASIS_COLUMN_WIDTH)?;
        // One page wide, and (by the 0) as many pages long as it takes.
        sheet.set_print_fit_to_pages(1, 0);
        let styles = Styles::new();
        let mut line = 0;
        for place in self.study.design_tables() {
            let next_free_line = self.write_table(sheet, line, place, &styles)?;
            line = next_free_line + 1;
        }
        Ok(())
    }

    /// Writes one place's title, headings and rows from `first_line` down, and gives the number of
    /// the line under them.
    fn write_table(
        &self,
        sheet: &mut Worksheet,
        first_line: u32,
        place: PlaceTable<'_>,
        styles: &Styles,
    ) -> Result<u32, XlsxError> {
        let name = place.station.name.as_deref().unwrap_or_default();
        let mut title = format!("{} at {} {name}", self.title, place.station.id);
        if let Some(season) = place.season {
            title += &format!(", for {season} only");
        }
        sheet.write_string_with_format(first_line, 0, title, &styles.title)?;

        let mut line = first_line + 1;
        let periods = self.study.options.return_periods.iter().copied();
        sheet.write_row_with_format(line, 0, ["Duration", "Basis"], &styles.heading)?;
        sheet.write_row_with_format(line, FIRST_PERIOD_COLUMN, periods, &styles.period)?;
        line += 1;

        let unit = self.study.options.unit();
        for row in place.rows {
            let metric_values = row.depths.iter().map(self.metric_value);
            let values = metric_values.map(|metric| unit.of(metric));
            sheet.write_row(line, 0, [&row.duration.to_string(), row.basis.name()])?;
            sheet.write_row_with_format(line, FIRST_PERIOD_COLUMN, values, &styles.value)?;
            line += 1;
        }
        Ok(line)
    }
}

/// Adds a sheet that copies one of hyeto's own CSV tables, unless that is absent or too long.
fn add_plain_sheet(book: &mut Workbook, name: &str, csv: Option<Vec<u8>>) -> Result<(), XlsxError> {
    let Some(csv) = csv else {
        return Ok(());
    };
    if memchr::memchr_iter(b'\n', &csv).count() > MOST_LINES {
        return Ok(());
    }
    let mut reader = csv::Reader::from_reader(csv.as_slice());
    let headings = reader.headers().cloned().unwrap_or_default();
    let sheet = book.add_worksheet().set_name(name)?;
    sheet.write_row_with_format(0, 0, &headings, &Format::new().set_bold())?;
    sheet.set_freeze_panes(1, 0)?;
    sheet.set_column_range_width(0, headings.len() as u16, PLAIN_COLUMN_WIDTH)?;
    for (line, record) in (1..).zip(reader.records().flatten()) {
        for (column, (text, heading)) in (0..).zip(record.iter().zip(&headings)) {
            if let Some(number) = number_in(text, heading) {
                sheet.write_number(line, column, number)?;
            } else if !text.is_empty() {
                sheet.write_string(line, column, unguarded(text))?;
            }
        }
    }
    Ok(())
}

/// Reads a cell as a number, unless it is not a finite one or stands in a column of ids.
fn number_in(text: &str, heading: &str) -> Option<f64> {
    if ID_COLUMNS.contains(&heading) {
        return None;
    }
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}
