//! Rain gauges on the radar's clock, which is UTC.

use std::collections::BTreeSet;
use std::ops::Range;

use hyeto_base::{Error, NoticeKind, Notices, Source, message, setting};
use hyeto_gauge::quality::{Action, Check, QualityOptions, Screened, find_fault, screen};
use hyeto_gauge::{Gauge, Measurements, Position, Reading, Record, YearStart};
use hyeto_gauge_files::read_gauges;
use hyeto_radar::GroundGauge;
use hyeto_radar::gauge_checks::{ClockSettings, LONGEST_CLOCK_OFFSET};
use hyeto_rain_table::{ReadOptions, Stamp, Zone};

/// A shorter record than this does not show how much rain is usual. The limit is hyeto's own.
const HOURS_OF_A_CLIMATE: f64 = 30.0 * 24.0;

/// The gauges that are to be compared with a radar, and how they are read and checked.
#[derive(Debug, Clone, Copy)]
pub struct GaugeInput<'a> {
    /// The records.
    pub sources: &'a [Source],
    /// The station table.
    pub stations: Option<&'a Source>,
    /// What the files do not say.
    pub options: &'a ReadOptions,
    /// The user's verdicts on values.
    pub quality: &'a QualityOptions,
}

impl GaugeInput<'_> {
    /// Reads the gauges that have a record and a latitude and longitude, and that pass the quality
    /// checks. There is at least one.
    ///
    /// Each is moved to UTC, and cut to the steps around `times`, which are seconds from 1970. Enough
    /// is kept on either side to find an offset of its clock.
    pub fn read(self, times: Range<i64>, notices: &mut Notices) -> Result<Vec<GroundGauge>, Error> {
        let mut as_read = read_gauges(self.sources, self.stations, self.options, notices)?;
        let mut trusted_ids = BTreeSet::new();
        for gauge in &mut as_read {
            if gauge.provenance.is_trusted {
                trusted_ids.insert(gauge.station.id.clone());
            }
            gauge.provenance.is_trusted |= is_too_short_for_its_size(gauge);
        }
        let all_screened = screen(&as_read, self.quality, YearStart::default())
            .map_err(|error| error.in_sources(self.sources))?;
        let mut ground = Vec::new();
        let mut flags = Vec::new();
        for (gauge, screened) in as_read.iter().zip(all_screened) {
            let Some(mut checked) = self.screened_on_ground(&screened, &times, notices)? else {
                continue;
            };
            checked.is_trusted = trusted_ids.contains(&checked.id);
            // What the checks found at other times, in a long record, does not concern this run.
            let unchecked = self.on_ground(gauge, &times)?;
            let has_changed = unchecked.is_some_and(|all| missing(&all) != missing(&checked));
            flags.extend(screened.flags.into_iter().filter(|flag| match flag.action {
                Action::SetAside => has_changed,
                Action::Flagged => false,
                Action::Confirmed | Action::Excluded => true,
            }));
            ground.push(checked);
        }
        self.quality.report(&flags, notices);
        if ground.is_empty() {
            return Err(name_first_source(no_usable_gauge(), self.sources));
        }
        Ok(ground)
    }

    /// Gives what the user has said of the gauges' clock, at a time of the scans.
    pub fn clock(self, seconds: i64, fall_seconds: i64) -> ClockSettings {
        let zone = self.options.timezone.as_ref();
        ClockSettings {
            zone_offset: zone.map(|zone| offset_at(zone, seconds)),
            stamps_are_starts: self.options.stamp == Stamp::Start,
            fall_seconds,
        }
    }

    /// Puts a screened gauge on the radar's clock, or warns that it cannot be used.
    fn screened_on_ground(
        self,
        screened: &Screened<'_>,
        times: &Range<i64>,
        notices: &mut Notices,
    ) -> Result<Option<GroundGauge>, Error> {
        let station = &screened.gauge.station;
        if let Some(fault) = &screened.fault {
            notices
                .warn(
                    NoticeKind::LeftOut,
                    "Some gauges failed the quality checks, and were left out",
                )
                .about_with(&station.id, fault.explained(station));
            return Ok(None);
        }
        let ground = self.on_ground(&screened.gauge, times)?;
        if ground.is_none() {
            let warning =
                "Some gauges were left out, for lack of a record or of a latitude and longitude";
            notices
                .warn(NoticeKind::LeftOut, warning)
                .about(&station.id);
        }
        Ok(ground)
    }

    /// Moves a gauge to UTC and cuts it. None if it lacks a record, or a latitude and longitude.
    fn on_ground(self, gauge: &Gauge, times: &Range<i64>) -> Result<Option<GroundGauge>, Error> {
        let id = gauge.station.id.clone();
        let (Measurements::Record(record), Some(Position::Geographic { lat, lon })) =
            (&gauge.measurements, gauge.station.position)
        else {
            return Ok(None);
        };
        let Some(offset) = utc_offset(record, self.options) else {
            return Err(name_first_source(
                unknown_zone(&id, self.options),
                self.sources,
            ));
        };
        let step = record.step.seconds();
        // One step more includes the step that is under way at the first time. Adding the offset
        // moves `times` to the record's clock.
        let margin = LONGEST_CLOCK_OFFSET + step;
        let kept = record.steps_during(times.start + offset - margin..times.end + offset + margin);
        // A record that follows the user's zone is kept on the clock of its start. By the time of
        // the scans, summer time may have begun or ended in its stamps.
        let offset_of_stamps = match &self.options.timezone {
            Some(zone) if offset_at(zone, record.start - offset) == offset => {
                offset_at(zone, times.start)
            }
            _ => offset,
        };
        Ok(Some(GroundGauge {
            id,
            lat,
            lon,
            start: record.start - offset + kept.start as i64 * step,
            step,
            depths_mm: record.readings[kept].iter().map(depth_or_nan).collect(),
            utc_offset: offset_of_stamps,
            is_trusted: false,
        }))
    }
}

/// Tells whether a record is too short for the size of its values to show their unit, and has no
/// other fault. It may be of one great storm, or of drizzle. The radar will judge its size instead.
fn is_too_short_for_its_size(gauge: &Gauge) -> bool {
    let Measurements::Record(record) = &gauge.measurements else {
        return false;
    };
    let hours = record.readings.len() as f64 * record.step.hours();
    let is_of_size = |check| matches!(check, Check::Rates | Check::WrongUnit);
    hours < HOURS_OF_A_CLIMATE && find_fault(gauge).is_none_or(|fault| is_of_size(fault.check))
}

/// Counts a gauge's missing steps.
fn missing(gauge: &GroundGauge) -> usize {
    gauge
        .depths_mm
        .iter()
        .filter(|depth| depth.is_nan())
        .count()
}

/// Gives the seconds by which a zone is ahead of UTC at a time.
fn offset_at(zone: &Zone, seconds: i64) -> i64 {
    let time = jiff::Timestamp::from_second(seconds).unwrap_or_default();
    zone.rules.to_offset(time).seconds().into()
}

/// Gives the seconds by which a record's clock is ahead of UTC: what the record says, or else the
/// user's time zone if that has no summer time.
fn utc_offset(record: &Record, options: &ReadOptions) -> Option<i64> {
    if let Some(own) = record.utc_offset {
        return Some(own.into());
    }
    let fixed = options.timezone.as_ref()?.rules.to_fixed_offset().ok()?;
    Some(fixed.seconds().into())
}

/// Gives the depth of a reading in millimetres, or NaN if it is missing.
fn depth_or_nan(reading: &Reading) -> f32 {
    reading.mm().map_or(f32::NAN, |mm| mm as f32)
}

/// Makes the error for a station whose times cannot be moved to UTC.
fn unknown_zone(station: &str, options: &ReadOptions) -> Error {
    let timezone = setting("timezone");
    let remedy = if options.timezone.is_some() {
        message!("Give a fixed {timezone}, such as +01:00", timezone)
    } else {
        message!(
            "Give it with {timezone}, such as UTC, +01:00 or Europe/Berlin",
            timezone
        )
    };
    let cause = message!(
        "the time zone of {station} is not known, and the radar's is UTC",
        station
    );
    Error::ambiguous(cause).with_remedy(remedy)
}

/// Makes the error for input in which every gauge was left out.
fn no_usable_gauge() -> Error {
    let stations = setting("stations");
    Error::insufficient("no gauge has both a record and a latitude and longitude")
        .with_remedy(message!("Give {stations}, with id,lat,lon", stations))
}

/// Adds the name of the first of the sources to an error, if there is any source.
fn name_first_source(error: Error, sources: &[Source]) -> Error {
    match sources.first() {
        Some(first) => error.in_source(first),
        None => error,
    }
}
