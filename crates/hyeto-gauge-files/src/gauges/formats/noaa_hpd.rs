//! Version 2 of NOAA's Hourly Precipitation Data (HPD), and its sibling for quarters of an hour.
//!
//! A row holds one day. Each step has a value in hundredths of an inch, a measurement flag, a
//! quality flag and two flags of its source. A heading names the start of its step: `HR00Val` and
//! `0000Val` begin at midnight. The files come as CSV, or with fixed widths and no header.

use std::ops::Range;

use hyeto_base::Error;
use hyeto_rain_table::{Label, Role, Stamp, Table, Units};
use hyeto_table::Text;

use super::interface::{FormatUnits, KnownColumn, TableFormat, TextFormat};
use super::noaa_daily::is_ghcn_id;
use super::rewriting::{first_line, rewrite_lines, table_of};
use crate::gauges::arrangements::TableReader;
use crate::gauges::flags::FlagRule;
use crate::gauges::layout::{Absent, WithEvidence};
use crate::gauges::presets::Presets;
use crate::gauges::reader::Reader;

/// The format's name.
const NAME: &str = "NOAA Hourly Precipitation Data, version 2";

/// The CSV files. A measurement flag `A` ends a total of several steps, and any quality flag is a
/// failed check or a doubt.
pub(super) const CSV: TableFormat = TableFormat {
    name: NAME,
    recognises: |table| table.named(&["hr00val", "0000val"]).is_some(),
    adjust: name_columns_by_time,
    columns: &[KnownColumn {
        role: Role::Time,
        keys: &["date", "yearmonthday", "yearmoda"],
    }],
    units: FormatUnits::Fixed(Units::HundredthsOfInches),
    missing: &[-9999.0],
    flags: &[
        FlagRule {
            column: "mf{}",
            rejects: |flag| ["a", ".", "A"].contains(&flag),
        },
        FlagRule {
            column: "qf{}",
            rejects: |_| true,
        },
    ],
    ..TableFormat::PLAIN
};

/// The `.hly` and `.15m` files.
pub(super) const FIXED_WIDTH: TextFormat = TextFormat {
    name: NAME,
    recognises: |head| minutes_of_step(first_line(head)).is_some(),
    open: open_fixed_width,
};

/// Where a line of fixed widths has the station's identifier.
const STATION: Range<usize> = 0..11;
/// Where it has the date.
const DATE: Range<usize> = 11..19;
/// Where it says whether the steps are hours (HPCP) or quarters (QPCP).
const ELEMENT: Range<usize> = 19..23;
/// The characters of a step's value. Its four flags follow.
const VALUE_WIDTH: usize = 5;
/// The characters of a step.
const STEP_WIDTH: usize = 9;
/// The minutes in a day.
const DAY_MINUTES: usize = 1440;

/// Replaces headings such as `HR13Val` and `HR13QF` by `13:00` and `QF 13:00`, so that the table is
/// one with a row for each day.
fn name_columns_by_time(table: &mut Table, presets: &mut Presets) -> Result<(), Error> {
    for label in &mut table.labels {
        let key = label.key.trim_start_matches("hr");
        let kind = key.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = format!("{}00", &key[..key.len() - kind.len()]);
        let Some(minute) = digits.get(2..4) else {
            continue;
        };
        let time = format!("{}:{minute}", &digits[..2]);
        *label = match kind {
            "val" => Label::new(&time),
            _ => Label::new(&format!("{} {time}", kind.to_uppercase())),
        };
    }
    presets.stamp = WithEvidence::fixed_by_format(Stamp::Start, NAME);
    presets.absent = WithEvidence::fixed_by_format(Absent::Missing, NAME);
    Ok(())
}

/// Gives the step of a line of fixed widths. None if it is no such line.
fn minutes_of_step(line: &str) -> Option<usize> {
    if !is_ghcn_id(line.get(STATION)?) || line.get(DATE)?.parse::<u32>().is_err() {
        return None;
    }
    match line.get(ELEMENT)? {
        "HPCP" => Some(60),
        "QPCP" => Some(15),
        _ => None,
    }
}

/// Rewrites lines of fixed widths as the CSV files have them.
fn open_fixed_width(text: &Text, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    let step = minutes_of_step(first_line(&text.head)).unwrap_or(60);
    let mut headings = Vec::from(["station", "date"].map(String::from));
    for start in (0..DAY_MINUTES).step_by(step) {
        let time = format!("{:02}{:02}", start / 60, start % 60);
        headings.extend(["Val", "MF", "QF"].map(|kind| format!("{time}{kind}")));
    }
    let rewritten = rewrite_lines(text, |line| cells_of(line, DAY_MINUTES / step))?;
    let mut table = table_of(rewritten, &headings, presets);
    CSV.apply(&mut table, presets)?;
    Ok(TableReader::boxed(table, CSV.arrangements))
}

/// Cuts a line into its station and date, and the value and first two flags of each step.
fn cells_of(line: &str, steps: usize) -> Result<Vec<String>, Error> {
    if line.trim().is_empty() {
        return Ok(Vec::new());
    }
    let shortest = ELEMENT.end + (steps - 1) * STEP_WIDTH + VALUE_WIDTH;
    if !line.is_ascii() || line.len() < shortest {
        let error = Error::invalid("the line is cut short or damaged");
        return Err(error.with_remedy("Download the file again"));
    }
    let field = |range: Range<usize>| line.get(range).unwrap_or_default().trim().to_owned();
    let mut cells = vec![field(STATION), field(DATE)];
    for step in 0..steps {
        let start = ELEMENT.end + step * STEP_WIDTH;
        let flags = start + VALUE_WIDTH;
        cells.extend([start..flags, flags..flags + 1, flags + 1..flags + 2].map(field));
    }
    Ok(cells)
}
