//! The layout of a file of rain: all that must be known to read its values.

use hyeto_base::Duration;
use hyeto_gauge::{Reading, Station};

use super::arrangement::Arrangement;
use super::columns::{ColumnRole, ColumnUse, RainColumn};
use super::evidence::{Evidence, WithEvidence};
use hyeto_rain_table::{Dashes, DateOrder, Stamp, StampStyle, TimeParser, Units, Zone};

/// The clock that a file's timestamps are on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clock {
    /// The timestamps are taken as they stand, in no known zone and without summer time.
    AsWritten,
    /// The timestamps follow this zone, with its summer time.
    Zone(Zone),
    /// Each timestamp is written with its offset from UTC, as in `10:00+02:00`.
    OwnOffsets,
}

/// Whether a step is dry or missing when the file has no row for it, or only a dash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Absent {
    /// Its rain is not known.
    Missing,
    /// It had no rain: the file lists only wet steps.
    Dry,
}

/// One year of one station, in a sheet of days by months.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// The line of its header, counted from 1.
    pub header_row: u64,
    /// Its station.
    pub station: WithEvidence<Station>,
    /// The year of its first month, unless only its rows give that.
    pub year: Option<WithEvidence<i64>>,
    /// The unit of its values.
    pub units: WithEvidence<Units>,
}

/// How a file of rain is read, with the evidence for each part.
///
/// The layout is worked out before the values are read, from the file's first rows and from the
/// settings. The reader then follows it. A part that does not apply is None or empty: annual maxima
/// have no time step, for example. To correct a part, give the setting that [`lines`](Self::lines)
/// names for it, and read again.
///
/// ```
/// use hyeto_base::{Notices, Source};
/// use hyeto_rain_table::{ReadOptions, Units};
/// use hyeto_gauge_files::{Evidence, read_gauge_files};
///
/// let text = "date,rain (in)\n2001-01-01,0.5\n2001-01-02,0\n";
/// let sources = [Source::bytes("oasis.csv", text.as_bytes())];
/// let files = read_gauge_files(&sources, &ReadOptions::default(), &mut Notices::default())?;
/// let units = &files[0].layout.units;
/// assert_eq!(units.value, Units::Inches);
/// assert!(matches!(units.evidence, Evidence::Stated { .. }));
/// # Ok::<(), hyeto_base::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The agency or the format, unless this is a plain table.
    pub format: Option<WithEvidence<&'static str>>,
    /// How the values are set out.
    pub arrangement: WithEvidence<Arrangement>,
    /// The line of the header, counted from 1.
    pub header_row: Option<WithEvidence<u64>>,
    /// What separates the cells. A blank stands for any run of blanks.
    pub delimiter: Option<WithEvidence<char>>,
    /// The decimal mark, where the table shows one.
    pub decimal_mark: Option<WithEvidence<char>>,
    /// The heading of each column, or the name of each variable of a NetCDF file.
    pub headings: Vec<String>,
    /// The columns that say where and when the rain fell, and how to take it.
    pub roles: Vec<ColumnUse>,
    /// The columns of rain. Where they are days or hours, they are in order of time.
    pub rain: Vec<RainColumn>,
    /// The blocks of a sheet of days by months.
    pub blocks: Vec<Block>,
    /// The station, if the whole file holds one station and no column names it.
    pub station: Option<WithEvidence<String>>,
    /// The unit of the values. Each column and block has its own too, and where those differ this
    /// is that of the first column or the last block.
    pub units: WithEvidence<Units>,
    /// The millimetres in one tip of the bucket, where tips are counted.
    pub tip_mm: Option<WithEvidence<f64>>,
    /// The order of day and month in dates such as 01/02/2024.
    pub date_order: Option<WithEvidence<DateOrder>>,
    /// All that is needed to parse the timestamps, including that order.
    pub(crate) stamp_style: StampStyle,
    /// The abbreviation in which timestamps end, if it names several zones and none is chosen.
    pub(crate) unclear_zone: Option<&'static str>,
    /// The clock that the timestamps are on.
    pub zone: Option<WithEvidence<Clock>>,
    /// Which end of its step a timestamp marks.
    pub stamp: Option<WithEvidence<Stamp>>,
    /// The step of the record. Where stations differ, it is that of the first.
    pub step: Option<WithEvidence<Duration>>,
    /// Whether a step is dry or missing when the file has no row for it, or only a dash.
    pub absent: Option<WithEvidence<Absent>>,
    /// The numbers that stand for "missing", in groups that have the same evidence.
    pub missing: Vec<WithEvidence<Vec<f64>>>,
    /// The numbers that stand for a trace, in groups that have the same evidence.
    pub traces: Vec<WithEvidence<Vec<f64>>>,
}

impl Layout {
    /// Begins a layout of which only the arrangement is known. The unit is millimetres until set.
    pub(crate) fn new(arrangement: WithEvidence<Arrangement>) -> Self {
        Self {
            format: None,
            arrangement,
            header_row: None,
            delimiter: None,
            decimal_mark: None,
            headings: Vec::new(),
            roles: Vec::new(),
            rain: Vec::new(),
            blocks: Vec::new(),
            station: None,
            units: WithEvidence::assumed(Units::Millimetres),
            tip_mm: None,
            date_order: None,
            stamp_style: StampStyle::default(),
            unclear_zone: None,
            zone: None,
            stamp: None,
            step: None,
            absent: None,
            missing: Vec::new(),
            traces: Vec::new(),
        }
    }

    /// Names the format and the arrangement, as in "GHCN-Daily: a row for each month".
    pub fn title(&self) -> String {
        let arrangement = self.arrangement.value;
        match &self.format {
            // A format with one arrangement may have given it the same name.
            Some(format) if format.value != arrangement.to_string() => {
                format!("{}: {arrangement}", format.value)
            }
            _ => arrangement.to_string(),
        }
    }

    /// Finds the column that has a role.
    pub fn column(&self, role: ColumnRole) -> Option<usize> {
        let found = self.roles.iter().find(|used| used.role.value == role)?;
        Some(found.column)
    }

    /// Lists the columns that are not rain and have no other role.
    pub fn unused_columns(&self) -> Vec<usize> {
        let mut is_used = vec![false; self.headings.len()];
        let with_roles = self.roles.iter().map(|used| used.column);
        for column in with_roles.chain(self.rain.iter().map(|rain| rain.column)) {
            if let Some(is_used) = is_used.get_mut(column) {
                *is_used = true;
            }
        }
        (0..is_used.len()).filter(|&c| !is_used[c]).collect()
    }

    /// Gives a column a role.
    pub(crate) fn assign(&mut self, column: usize, role: ColumnRole, evidence: Evidence) {
        let role = WithEvidence::new(role, evidence);
        self.roles.push(ColumnUse { column, role });
    }

    /// Sets the columns of rain, and what follows from them: the unit, and the columns of flags.
    pub(crate) fn set_rain(&mut self, rain: Vec<RainColumn>) {
        if let Some(first) = rain.first() {
            self.units = first.units.clone();
            if first.station.is_some() {
                self.station = None;
            }
        }
        if let Some(format) = self.format.as_ref().map(|format| format.value) {
            for column in rain.iter().flat_map(|rain| rain.flags.columns()) {
                self.assign(column, ColumnRole::QualityFlag, Evidence::Format(format));
            }
        }
        self.rain = rain;
    }

    /// Tells whether the file lists only wet steps.
    pub(crate) fn is_wet_only(&self) -> bool {
        matches!(&self.absent, Some(absent) if absent.value == Absent::Dry)
    }

    /// Gives the reading of a step that has no row.
    pub(crate) fn absent_reading(&self) -> Reading {
        if self.is_wet_only() {
            Reading::DRY
        } else {
            Reading::MISSING
        }
    }

    /// Tells what a dash in a cell of rain means.
    pub(crate) fn dashes(&self) -> Dashes {
        if self.is_wet_only() {
            Dashes::Dry
        } else {
            Dashes::Missing
        }
    }

    /// Makes a parser for the file's timestamps.
    pub(crate) fn time_parser(&self) -> TimeParser {
        TimeParser::with_style(self.stamp_style)
    }

    /// Gives the zone whose summer time the timestamps follow, if there is one.
    pub(crate) fn named_zone(&self) -> Option<&Zone> {
        match &self.zone.as_ref()?.value {
            Clock::Zone(zone) => Some(zone),
            Clock::AsWritten | Clock::OwnOffsets => None,
        }
    }

    /// Tells whether a timestamp marks the start of its step.
    pub(crate) fn stamps_mark_starts(&self) -> bool {
        matches!(&self.stamp, Some(stamp) if stamp.value == Stamp::Start)
    }

    /// Gives the step, if it is known.
    pub(crate) fn known_step(&self) -> Option<Duration> {
        self.step.as_ref().map(|step| step.value)
    }
}
