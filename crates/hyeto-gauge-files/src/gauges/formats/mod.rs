//! Recognising the format of a file by its content, and choosing the reader for it.
//!
//! Each agency's format is a module with a [`Format`]. To add one, write its module and list it in
//! [`FORMATS`]. Most are tables, and need only describe their conventions. A few are first
//! rewritten as tables, line for line, and the rest have a reader of their own.
//!
//! Four kinds of file are handled outside that list:
//!
//! - `netcdf` is binary, so it is recognised before the file is read as text.
//! - `fixed_width` is a table whose columns are marked by a line of dashes under the header. It is
//!   rewritten with delimiters, and may then prove to be in an agency's format.
//! - `days_by_months` is a sheet with a calendar for each year. It belongs to no agency, and is
//!   among the `arrangements`.
//! - `uccle` is one textbook table, which only needs other headings.
//!
//! The presets are the user's settings together with the rules of the file's format.

mod atlas_14;
mod australia;
mod canada_daily;
mod canada_idf;
mod dwd;
mod dwd_spans;
mod ecad;
mod fixed_width;
mod funceme;
mod ghcn;
mod gsdr;
mod hidroweb;
mod hobo;
mod interface;
pub(super) mod netcdf;
mod noaa_daily;
mod noaa_elements;
mod noaa_hourly;
mod noaa_hpd;
mod noaa_reports;
mod rewriting;
mod swmm;
mod uccle;

use hyeto_base::Error;
use hyeto_table::Text;

use super::arrangements::{self, TableReader, days_by_months};
use super::layout::WithEvidence;
use super::layout_finder::settle_roles;
use super::presets::Presets;
use super::reader::Reader;
use hyeto_rain_table::{NamedBy, Table};
use interface::Format;

pub(super) use noaa_daily::is_ghcn_id;

/// The agencies' formats. Those of text are tried in this order, and then those of tables.
///
/// The first that recognises a file is used, so the order matters where a file could match two. Put
/// the more specific format first.
const FORMATS: &[Format] = &[
    Format::Text(atlas_14::DESIGN_DEPTHS),
    Format::Text(canada_idf::FORMAT),
    Format::Text(ghcn::FORMAT),
    Format::Text(noaa_hpd::FIXED_WIDTH),
    Format::Text(noaa_elements::WITHOUT_HEADER),
    Format::Text(atlas_14::MAXIMA),
    Format::Text(gsdr::FORMAT),
    Format::Text(swmm::FORMAT),
    Format::Table(dwd::STATION_HISTORY),
    Format::Table(noaa_hourly::FORMAT),
    Format::Table(dwd_spans::FORMAT),
    Format::Table(noaa_hpd::CSV),
    Format::Table(noaa_reports::FORMAT),
    Format::Table(noaa_elements::WITH_HEADER),
    Format::Table(noaa_daily::SUMMARY_OF_THE_DAY),
    Format::Table(noaa_daily::CLIMATE_DATA_ONLINE),
    Format::Table(canada_daily::BULK_DOWNLOAD),
    Format::Table(canada_daily::WEB_SERVICE),
    Format::Table(australia::FORMAT),
    Format::Table(dwd::RECORD),
    Format::Table(ecad::FORMAT),
    Format::Table(hidroweb::FORMAT),
    Format::Table(funceme::FORMAT),
    Format::Table(hobo::FORMAT),
];

/// Opens a text file or a sheet with the reader that suits it.
///
/// If the file is in an agency's format, `presets` is changed: it gets the name of the format and
/// its rules, such as the unit and the codes for "missing".
pub(super) fn open(text: &Text, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    for format in FORMATS {
        if let Format::Text(format) = format
            && (format.recognises)(&text.head)
        {
            let reason = "the first lines are written as in that format";
            presets.format = Some(WithEvidence::inferred(format.name, reason));
            return (format.open)(text, presets);
        }
    }
    if fixed_width::recognises(&text.head) {
        open_table(fixed_width::rewrite(text)?, presets)
    } else if days_by_months::recognises(&text.head) {
        days_by_months::open(text, presets)
    } else {
        open_table(text.clone(), presets)
    }
}

/// Opens a table. If it is in an agency's format, the rules of that format are added to `presets`.
fn open_table(text: Text, presets: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    let mut table = Table::new(text, &presets.options)?;
    // This recognises the Uccle table by its exact headings, and leaves any other unchanged.
    uccle::rename_headings_if_uccle(&mut table);
    for format in FORMATS {
        if let Format::Table(format) = format
            && (format.recognises)(&table)
        {
            let reason = "the table has the columns of that format";
            presets.format = Some(WithEvidence::inferred(format.name, reason));
            format.apply(&mut table, presets)?;
            return Ok(TableReader::boxed(table, format.arrangements));
        }
    }
    settle_roles(&mut table)?;
    let arrangements = match table.named_by() {
        NamedBy::Number => arrangements::NUMBERED,
        _ => arrangements::USUAL,
    };
    Ok(TableReader::boxed(table, arrangements))
}
