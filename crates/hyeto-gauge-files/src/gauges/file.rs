//! Reading one file, or each sheet of one workbook.
//!
//! The presets are the user's settings together with the rules of the file's format.

use hyeto_base::{Error, Notices, Source};
use hyeto_gauge::Gauge;
use hyeto_table::{Origin, Text};

use super::codes::read_with_codes;
use super::layout::Layout;
use super::presets::Presets;
use super::provenance::provenance_of;
use super::reader::{Contents, Reader};
use super::{completion, formats, revision, stations, time, true_units};
use hyeto_rain_table::ReadOptions;

/// A file of rain, or a workbook's sheet, as it was read.
#[derive(Debug, Clone, PartialEq)]
pub struct GaugeFile {
    /// The file, and the sheet if it has several.
    pub source: Origin,
    /// How the file was read: its columns, its unit and so on, each with the evidence for it.
    pub layout: Layout,
    /// Its stations, with their rain in millimetres.
    pub gauges: Vec<Gauge>,
}

impl GaugeFile {
    /// Updates the stations of these files with the positions, names, regions and heights in a
    /// station table.
    pub fn locate(
        files: &mut [Self],
        station_table: &Source,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        let gauges = files.iter_mut().flat_map(|file| &mut file.gauges);
        let to_locate = gauges.map(|gauge| &mut gauge.station).collect();
        stations::locate(to_locate, station_table, options, notices)
    }
}

/// Reads a source. There is one result for each sheet of a workbook, and one for any other file.
pub(super) fn read_source(
    source: &Source,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Vec<Result<GaugeFile, Error>> {
    if formats::netcdf::recognises(source) {
        return vec![read_netcdf(source, options, notices)];
    }
    match Text::all_in(source) {
        Ok(texts) => texts
            .iter()
            .map(|text| read_text(text, options, notices))
            .collect(),
        Err(error) => vec![Err(error)],
    }
}

/// Reads a NetCDF file.
fn read_netcdf(
    source: &Source,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<GaugeFile, Error> {
    let mut presets = Presets::from_options(options);
    let mut reader = formats::netcdf::open(source, &mut presets)?;
    read_open_file(&mut *reader, presets, Origin::whole(source), notices)
}

/// Reads a text file or a sheet.
fn read_text(
    text: &Text,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<GaugeFile, Error> {
    let mut presets = Presets::from_options(options);
    let mut reader = formats::open(text, &mut presets)?;
    read_open_file(&mut *reader, presets, text.origin.clone(), notices)
}

/// Finds the layout of an open file, reads its values, and completes the layout.
fn read_open_file(
    reader: &mut dyn Reader,
    presets: Presets,
    origin: Origin,
    notices: &mut Notices,
) -> Result<GaugeFile, Error> {
    let options = presets.options.clone();
    let mut raised = Notices::default();
    let outcome = read_until_checked(reader, presets, &origin, &mut raised);
    notices.append(raised);
    let (mut layout, mut contents) = outcome.map_err(|error| error.in_source(&origin))?;
    completion::complete_layout(&mut layout, &contents);
    time::report_dates(&layout, &options, &origin, notices);
    time::apply_standard_time(
        &mut layout,
        &mut contents.gauges,
        &options,
        &origin,
        notices,
    );
    for gauge in &mut contents.gauges {
        gauge.provenance = provenance_of(gauge, &layout, &options);
        if options.wet_only && layout.is_wet_only() {
            time::review_silences(gauge, notices);
        }
    }
    true_units::correct_parts(&mut contents.gauges, reader, &layout, &options)
        .map_err(|error| error.in_source(&origin))?;
    Ok(GaugeFile {
        source: origin,
        layout,
        gauges: contents.gauges,
    })
}

/// Finds the layout and reads the values. Both are done again whenever a check of the values
/// changes the presets.
///
/// `raised` is emptied before each new attempt, so that it ends with the notices of the last one.
fn read_until_checked(
    reader: &mut dyn Reader,
    mut presets: Presets,
    origin: &Origin,
    raised: &mut Notices,
) -> Result<(Layout, Contents), Error> {
    let mut layout = find_layout(reader, &presets, raised)?;
    let mut contents = read_with_codes(reader, &mut layout, &presets.options, origin, raised)?;
    for check in revision::CHECKS {
        if let Some(revised) = check(&presets, &layout, &contents.gauges)? {
            // A record can be large, so two are never held at once.
            drop(contents);
            presets = revised;
            *raised = Notices::default();
            layout = find_layout(reader, &presets, raised)?;
            contents = read_with_codes(reader, &mut layout, &presets.options, origin, raised)?;
        }
    }
    revision::turn_totals_into_depths(&mut contents.gauges, &presets, &layout, raised);
    Ok((layout, contents))
}

/// Finds a file's layout, in the unit that the user says its values are really in.
fn find_layout(
    reader: &mut dyn Reader,
    presets: &Presets,
    raised: &mut Notices,
) -> Result<Layout, Error> {
    let mut layout = reader.find_layout(presets, raised)?;
    true_units::overrule(&mut layout, &presets.options);
    Ok(layout)
}
