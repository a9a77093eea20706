//! The Global Sub-Daily Rainfall format: lines of `Name: value`, and then one value a line.

use hyeto_base::{Duration, Error, Notices, message};
use hyeto_gauge::{Gauge, Measurements, Reading, Record, Station};
use hyeto_table::{Origin, Text};

use super::interface::TextFormat;
use crate::gauges::codes::codes_of;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{Arrangement, Layout, WithEvidence};
use crate::gauges::presets::Presets;
use crate::gauges::reader::{Contents, Reader};
use crate::gauges::stations::{geographic, identifier};
use hyeto_rain_table::{Dashes, Label, Marks, Numbers, TimeParser};

/// The format's name.
const NAME: &str = "GSDR";

/// The format.
pub(super) const FORMAT: TextFormat = TextFormat {
    name: NAME,
    recognises: |head| {
        head.trim_start().starts_with("Station ID:") && head.contains("Start datetime:")
    },
    open,
};

/// The arrangement of these files.
const LINE_FOR_EACH_STEP: Arrangement = Arrangement::new("a line for each step");
/// A field is looked for in this many lines.
const HEADER_LINES: usize = 40;

/// Reads a file into memory.
fn open(text: &Text, _: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    Ok(Box::new(GsdrFile {
        origin: text.origin.clone(),
        text: text.whole()?,
    }))
}

/// A file in this format.
struct GsdrFile {
    /// Where it comes from.
    origin: Origin,
    /// All of its text.
    text: String,
}

impl GsdrFile {
    /// Lists the lines that are not blank, each after its number.
    fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        let numbered = (1..).zip(self.text.lines().map(str::trim));
        numbered.filter(|(_, line)| !line.is_empty())
    }

    /// Gives the value of a field of the header. It is empty if there is no such field.
    fn field(&self, name: &str) -> &str {
        let mut header = self.lines().take(HEADER_LINES);
        let value = header.find_map(|(_, line)| line.strip_prefix(name)?.strip_prefix(':'));
        value.unwrap_or_default().trim()
    }

    /// Reads a field of the header with `parse`. It is an error if that gives nothing.
    fn required<T>(
        &self,
        name: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<WithEvidence<T>, Error> {
        let written = self.field(name);
        let Some(value) = parse(written) else {
            let cause = message!("\"{name}\" cannot be read in the header", name);
            return Err(Error::invalid(cause).with_remedy("Download the file again"));
        };
        Ok(WithEvidence::stated(
            value,
            "the line",
            &format!("{name}: {written}"),
        ))
    }

    /// Reads a field of the header as a time, in seconds.
    fn time(&self, name: &str) -> Result<i64, Error> {
        let parse = |text: &str| TimeParser::new(None).parse(text.as_bytes()).ok();
        Ok(self.required(name, parse)?.value.seconds)
    }

    /// Describes the station by the header.
    fn station(&self, id: &str) -> Station {
        let name = self.field("Original Station Name");
        let elevation = self.field("Elevation").trim_end_matches(['m', ' ']);
        Station {
            name: (!name.is_empty() && name != "NA").then(|| name.to_owned()),
            position: geographic(self.field("Latitude"), self.field("Longitude")),
            elevation_m: elevation.parse().ok().filter(|m: &f64| m.is_finite()),
            ..Station::new(id)
        }
    }

    /// Reads the lines after the header, each of which is one step.
    fn readings(
        &self,
        layout: &Layout,
        step: Duration,
        marks: &mut Marks,
    ) -> Result<Vec<Reading>, Error> {
        let mut numbers = Numbers::shown_by(std::iter::empty(), &[]);
        numbers.codes = codes_of(layout);
        let millimetres = layout.units.value.millimetres_in(step);
        let mut readings = Vec::new();
        for (row, line) in self.lines().skip_while(|(_, line)| line.contains(':')) {
            let in_row = |error: Error| error.at_row(row);
            let cell = numbers.read(line.as_bytes()).map_err(in_row)?;
            let value = marks.read(cell, Dashes::Missing);
            readings.push(reading_of(value.map(|value| value * millimetres)).map_err(in_row)?);
        }
        Ok(readings)
    }
}

impl Reader for GsdrFile {
    fn find_layout(&self, presets: &Presets, _: &mut Notices) -> Result<Layout, Error> {
        let mut layout =
            presets.begin_layout(WithEvidence::fixed_by_format(LINE_FOR_EACH_STEP, NAME));
        layout.step = Some(self.required("New Timestep", |text| text.parse().ok())?);
        layout.units = self.required("New Units", |text| {
            Label::new(&format!("rain ({text})")).units
        })?;
        layout.station = Some(self.required("Station ID", |text| identifier(text).ok())?);
        layout.stamp = Some(presets.stamp.clone());
        if let Ok(codes) = self.required("No data value", |text| Some(vec![text.parse().ok()?])) {
            layout.missing.push(codes);
        }
        Ok(layout)
    }

    fn read(&self, layout: &Layout, notices: &mut Notices) -> Result<Contents, Error> {
        let (Some(step), Some(id)) = (layout.known_step(), &layout.station) else {
            return Err(Error::invalid("has no step or no station"));
        };
        let first = self.time("Start datetime")?;
        let last = self.time("End datetime")?;
        let mut marks = Marks::default();
        let readings = self.readings(layout, step, &mut marks)?;
        let expected = (last - first) / step.seconds() + 1;
        if readings.len() as i64 != expected {
            let cause = message!(
                "has {count} values, and its dates call for {expected}",
                count = readings.len(),
                expected
            );
            return Err(Error::invalid(cause).with_remedy("Download the file again"));
        }
        marks.report(&self.origin, notices);
        let start = if layout.stamps_mark_starts() {
            first
        } else {
            first - step.seconds()
        };
        let record = Record {
            start,
            utc_offset: None,
            step,
            readings,
        };
        Ok(Contents::from_gauges(vec![Gauge::new(
            self.station(&id.value),
            Measurements::Record(record),
        )]))
    }
}
