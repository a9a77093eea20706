//! Environment and Climate Change Canada's IDF text files. Only the station and Table 1, the
//! annual maxima, are read.

use std::collections::HashSet;

use hyeto_base::{Error, Message, Notices, WrittenDuration, message, quoted};
use hyeto_gauge::{AnnualMaximum, Gauge, MaximaSeries, Measurements, Station, YearStatus};
use hyeto_table::Text;

use super::interface::TextFormat;
use crate::gauges::depth::reading_of;
use crate::gauges::layout::{Arrangement, ColumnRole, Evidence, Layout, RainColumn, WithEvidence};
use crate::gauges::presets::Presets;
use crate::gauges::reader::{Contents, Reader};
use crate::gauges::stations::geographic;
use hyeto_rain_table::Units;

/// The format's name.
const NAME: &str = "Environment Canada IDF file";

/// The format.
pub(super) const FORMAT: TextFormat = TextFormat {
    name: NAME,
    recognises,
    open,
};

/// The code for a missing maximum.
const MISSING: f64 = -99.9;
/// The title stands within this many lines.
const TITLE_LINES: usize = 30;

/// Tells whether a text's first lines have the title of this format.
fn recognises(head: &str) -> bool {
    let title = "Short Duration Rainfall Intensity-Duration-Frequency";
    head.lines()
        .take(TITLE_LINES)
        .any(|line| line.contains(title))
}

/// A line that is not blank.
struct Line {
    /// Its number, from 1.
    row: u64,
    /// Its text, without blanks around it.
    text: String,
}

/// The parts of a file that are read.
struct IdfFile {
    /// The line that names the station.
    title: Line,
    /// The line of the station's coordinates.
    place: Line,
    /// The header of Table 1.
    header: Line,
    /// The rows of Table 1.
    rows: Vec<Line>,
}

/// Finds the parts of a file.
fn open(text: &Text, _: &mut Presets) -> Result<Box<dyn Reader>, Error> {
    let whole = text.whole()?;
    let mut lines = (1..).zip(whole.lines().map(str::trim));
    // Moves on to the next line that is not blank and starts with `beginning`. If there is none,
    // the file is cut short, and the error names the `part` that is lacking.
    let mut next_line = |part: &str, beginning: &str| {
        let found = lines.find(|(_, line)| !line.is_empty() && line.starts_with(beginning));
        let Some((row, line)) = found else {
            let error = Error::invalid(message!("ends before its {part}", part));
            return Err(error
                .with_remedy("Download it again")
                .in_source(&text.origin));
        };
        let text = line.to_owned();
        Ok(Line { row, text })
    };
    next_line("station", "=====")?;
    let title = next_line("station", "")?;
    let place = next_line("coordinates", "Latitude")?;
    next_line("Table 1", "Table 1")?;
    let header = next_line("Table 1", "Year")?;
    let mut rows = Vec::new();
    loop {
        let line = next_line("Table 1 is complete", "")?;
        if line.text.starts_with("-----") {
            break;
        }
        // The header is repeated in French, where it begins with "Année".
        if !line.text.starts_with("Ann") {
            rows.push(line);
        }
    }
    Ok(Box::new(IdfFile {
        title,
        place,
        header,
        rows,
    }))
}

impl Reader for IdfFile {
    fn find_layout(&self, presets: &Presets, _: &mut Notices) -> Result<Layout, Error> {
        let mut layout =
            presets.begin_layout(WithEvidence::fixed_by_format(Arrangement::MAXIMA, NAME));
        let id = self.station()?.id;
        layout.station = Some(WithEvidence::stated(id, "the title", &self.title.text));
        layout.header_row = Some(WithEvidence::fixed_by_format(self.header.row, NAME));
        layout.missing = vec![WithEvidence::fixed_by_format(vec![MISSING], NAME)];
        layout.headings = vec!["Year".to_owned()];
        layout.assign(0, ColumnRole::Year, Evidence::Format(NAME));

        let unreadable = || damaged(&self.header, "the durations cannot be read");
        let units = WithEvidence::fixed_by_format(Units::Millimetres, NAME);
        let mut rain = Vec::new();
        let mut previous = None;
        // Each heading is two words, as in "5 min".
        let words: Vec<&str> = self.header.text.split_whitespace().skip(1).collect();
        for (column, words) in (1..).zip(words.chunks(2)) {
            let written: WrittenDuration = words.concat().parse().map_err(|_| unreadable())?;
            if previous.is_some_and(|shorter| shorter >= written.duration) {
                return Err(unreadable());
            }
            previous = Some(written.duration);
            let heading = words.join(" ");
            rain.push(RainColumn {
                duration: Some(WithEvidence::stated(written, "the heading", &heading)),
                ..RainColumn::new(column, Evidence::Format(NAME), units.clone())
            });
            layout.headings.push(heading);
        }
        if rain.is_empty() {
            return Err(unreadable());
        }
        layout.set_rain(rain);
        Ok(layout)
    }

    fn read(&self, layout: &Layout, _: &mut Notices) -> Result<Contents, Error> {
        let durations = layout.rain.iter().filter_map(|rain| rain.duration.as_ref());
        let empty_series = |written: &WithEvidence<WrittenDuration>| MaximaSeries {
            duration: written.value.duration,
            step: None,
            season: None,
            years: Vec::new(),
        };
        let mut all: Vec<MaximaSeries> = durations.map(empty_series).collect();
        let mut years = HashSet::new();
        for line in &self.rows {
            add_year(line, &mut all, &mut years)?;
        }
        for series in &mut all {
            series.years.sort_by_key(|maximum| maximum.year);
        }
        Ok(Contents::from_gauges(vec![Gauge::new(
            self.station()?,
            Measurements::Maxima(all),
        )]))
    }
}

impl IdfFile {
    /// Describes the station.
    fn station(&self) -> Result<Station, Error> {
        station_in(&self.title.text, &self.place.text)
            .ok_or_else(|| damaged(&self.place, "the station or its coordinates cannot be read"))
    }
}

/// Makes the error for a line that is not as the agency writes it.
fn damaged(line: &Line, cause: impl Into<Message>) -> Error {
    let error = Error::invalid(cause).with_remedy("Download the file again");
    error.at_row(line.row)
}

/// Adds a row of Table 1 to the series of each duration. `years` holds the years of the rows
/// before, and this row's year is added to it.
fn add_year(line: &Line, all: &mut [MaximaSeries], years: &mut HashSet<i16>) -> Result<(), Error> {
    let mut fields = line.text.split_whitespace();
    let year: Option<i16> = fields.next().and_then(|field| field.parse().ok());
    let depths: Option<Vec<f64>> = fields.map(|field| field.parse().ok()).collect();
    let new_year = year.filter(|&year| years.insert(year));
    let full_row = depths.filter(|depths| depths.len() == all.len());
    let (Some(year), Some(depths)) = (new_year, full_row) else {
        let text = quoted(&line.text);
        let cause = message!(
            "{text} is not a new year with a depth for each duration",
            text
        );
        return Err(damaged(line, cause));
    };
    for (series, depth) in all.iter_mut().zip(depths) {
        if depth == MISSING {
            continue;
        }
        // This only checks that the depth is not negative.
        reading_of(Some(depth)).map_err(|error| error.at_row(line.row))?;
        series.years.push(AnnualMaximum {
            year,
            depth_mm: Some(depth),
            coverage: None,
            storm_share: None,
            status: YearStatus::Observed,
        });
    }
    Ok(())
}

/// Reads a station from lines like `NAME  PROVINCE  ID` and
/// `Latitude: 53 3'N  Longitude: 112 49'W  Elevation/Altitude: 739 m`.
fn station_in(title: &str, place: &str) -> Option<Station> {
    let words: Vec<&str> = title.split_whitespace().collect();
    let [name @ .., _province, id] = &words[..] else {
        return None;
    };
    let (lat, rest) = place.strip_prefix("Latitude:")?.split_once("Longitude:")?;
    let (lon, rest) = rest.split_once("Elevation")?;
    let height = rest.split_whitespace().find_map(|word| word.parse().ok());
    Some(Station {
        name: Some(name.join(" ")),
        position: Some(geographic(lat, lon)?),
        elevation_m: height.filter(|height: &f64| height.is_finite()),
        ..Station::new(*id)
    })
}
