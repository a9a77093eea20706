//! GHCN-Daily's `.dly` files, with a line for each station, month and element.
//!
//! A total of several days is another element, MDPR, so PRCP is missing on those days.
//!
//! An "element" is a measured quantity. PRCP is precipitation.

use std::ops::Range;

use hyeto_base::Error;
use hyeto_table::Text;

use super::interface::TextFormat;
use super::rewriting::{first_line, rewrite_lines, table_of};
use crate::gauges::arrangements::{self, TableReader};
use crate::gauges::flags::FlagRule;
use crate::gauges::layout::{Absent, WithEvidence};
use crate::gauges::presets::Presets;
use crate::gauges::reader::Reader;
use hyeto_rain_table::Units;

/// The format's name.
const NAME: &str = "GHCN-Daily";

/// The format.
pub(super) const FORMAT: TextFormat = TextFormat {
    name: NAME,
    recognises,
    open,
};

/// Where a line has the letters of the country, with which the station's identifier begins.
const COUNTRY: Range<usize> = 0..2;
/// Where a line has the station's identifier.
const STATION: Range<usize> = 0..11;
/// Where a line has the year.
const YEAR: Range<usize> = 11..15;
/// Where a line has the month.
const MONTH: Range<usize> = 15..17;
/// Where a line has the element.
const ELEMENT: Range<usize> = 17..21;
/// The characters of a day: its value, and then the measurement, quality and source flags.
const DAY_WIDTH: usize = 8;
/// The characters of a day's value.
const VALUE_WIDTH: usize = 5;
/// The length of a line whose last three flags are blank and have been trimmed.
const SHORTEST_LINE: usize = 266;
/// The length of a full line with a blank after it.
const LONGEST_LINE: usize = 270;

/// Tells whether a text's first line has the length and the first fields of this format.
fn recognises(head: &str) -> bool {
    let line = first_line(head).as_bytes();
    (SHORTEST_LINE..=LONGEST_LINE).contains(&line.len())
        && line[COUNTRY].iter().all(u8::is_ascii_uppercase)
        && line[YEAR.start..MONTH.end].iter().all(u8::is_ascii_digit)
        && line[ELEMENT].iter().all(u8::is_ascii_alphanumeric)
}

/// Rewrites the lines of rain as a table with a row for each month.
fn open(text: &Text, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    presets.units = Some(WithEvidence::fixed_by_format(
        Units::TenthsOfMillimetres,
        NAME,
    ));
    presets.absent = WithEvidence::fixed_by_format(Absent::Missing, NAME);
    presets.use_codes_of_format(&[-9999.0], NAME);
    // Any quality flag is a failed check.
    presets.flags = &[FlagRule {
        column: "{}flag",
        rejects: |_| true,
    }];
    let mut headings = Vec::from(["station", "year", "month"].map(String::from));
    for day in 1..=31 {
        headings.push(format!("day{day}"));
        headings.push(format!("day{day} flag"));
    }
    let table = table_of(rewrite_lines(text, cells_of)?, &headings, presets);
    if table.sample.is_empty() {
        let error = Error::foreign("has no precipitation (PRCP)")
            .with_remedy("Choose a station that measures it");
        return Err(table.locate(error));
    }
    Ok(TableReader::boxed(table, arrangements::USUAL))
}

/// Cuts a line of rain into its station, year and month, and each day's value and quality flag.
/// A line of another element gives no cells.
fn cells_of(line: &str) -> Result<Vec<String>, Error> {
    if line.get(ELEMENT) != Some("PRCP") {
        return Ok(Vec::new());
    }
    if !line.is_ascii() || line.len() < SHORTEST_LINE {
        let error = Error::invalid("the line is cut short or damaged");
        return Err(error.with_remedy("Download the file again"));
    }
    let field = |range: Range<usize>| line.get(range).unwrap_or_default().trim().to_owned();
    let mut cells = vec![field(STATION), field(YEAR), field(MONTH)];
    for day in 0..31 {
        let value_start = ELEMENT.end + day * DAY_WIDTH;
        // The measurement flag stands between the value and the quality flag.
        let quality_flag = value_start + VALUE_WIDTH + 1;
        // -9999 is the code for "missing", and becomes an empty cell.
        cells.push(field(value_start..value_start + VALUE_WIDTH).replace("-9999", ""));
        cells.push(field(quality_flag..quality_flag + 1));
    }
    Ok(cells)
}
