//! Joining what several files hold of one station.

use std::collections::{BTreeMap, HashMap};

use hyeto_base::{Duration, Error, NoticeKind, Notices, message, quoted};
use hyeto_gauge::{Gauge, MaximaSeries, Measurements, Reading, Record, Station};
use hyeto_table::{Origin, stem_of};

use super::file::GaugeFile;
use super::time::unclear_zone_error;

/// The longest gap allowed between two files of one station, in steps. The gap is filled with
/// missing readings, so this limits the memory that is used.
const LONGEST_GAP_STEPS: usize = 100_000_000;
/// Two stations with the same identifier are taken as one station, perhaps moved, if they are
/// within this distance. The limit is hyeto's own choice.
const FARTHEST_MOVE_KM: f64 = 10.0;

/// Joins the gauges of many files into one gauge for each station, in the order in which the
/// stations first appear.
///
/// A station whose files contradict each other is left out with a warning. It is an error if half
/// of the stations or more are such.
pub(super) fn merge(mut files: Vec<GaugeFile>, notices: &mut Notices) -> Result<Vec<Gauge>, Error> {
    require_clear_zones(&files)?;
    let mut merger = Merger::default();
    for GaugeFile { source, gauges, .. } in &mut files {
        for gauge in gauges.drain(..) {
            merger.add(gauge, source, notices);
        }
    }
    let Merger {
        mut gauges,
        conflicts,
        ..
    } = merger;
    if let Some(first) = conflicts.values().next()
        && 2 * conflicts.len() >= gauges.len()
    {
        return Err(first.clone());
    }
    for (&index, conflict) in conflicts.iter().rev() {
        let file = conflict.place().source.clone().unwrap_or_default();
        let fault = conflict.without_source();
        let detail = message!("{file}: {fault}", file = file.display(), fault);
        let statement = "Some stations were left out, since their files contradict each other";
        notices
            .warn(NoticeKind::LeftOut, statement)
            .about_with(gauges.remove(index).station.id, detail);
    }
    Ok(gauges)
}

/// Refuses stamps in a zone such as CST, which has several meanings, if they are to be joined with
/// stamps of the same station in another zone. Its own summer time, an hour ahead, is no other zone.
fn require_clear_zones(files: &[GaugeFile]) -> Result<(), Error> {
    for file in files {
        let Some(letters) = file.layout.unclear_zone else {
            continue;
        };
        let own = offsets_of_stations(file);
        for other in files
            .iter()
            .filter(|other| other.layout.unclear_zone.is_none())
        {
            let is_elsewhere = |(id, offset): (&String, i32)| {
                own.get(id)
                    .is_some_and(|own| ![0, 3600].contains(&(offset - own)))
            };
            if offsets_of_stations(other).into_iter().any(is_elsewhere) {
                return Err(unclear_zone_error(letters).in_source(&file.source));
            }
        }
    }
    Ok(())
}

/// Gives the offset from UTC of each station in a file that has a sub-daily record with one.
fn offsets_of_stations(file: &GaugeFile) -> HashMap<&String, i32> {
    let mut offsets = HashMap::new();
    for gauge in &file.gauges {
        if let Measurements::Record(record) = &gauge.measurements
            && let Some(offset) = record.utc_offset
            && record.step < Duration::DAY
        {
            offsets.insert(&gauge.station.id, offset);
        }
    }
    offsets
}

/// Where a station first appeared.
#[derive(Clone, Copy)]
struct FirstSeen<'a> {
    /// Its index among the joined gauges.
    index: usize,
    /// The file.
    origin: &'a Origin,
}

/// The gauges that have been joined so far.
#[derive(Default)]
struct Merger<'a> {
    /// One gauge for each station.
    gauges: Vec<Gauge>,
    /// Where each identifier first appeared.
    seen: HashMap<String, FirstSeen<'a>>,
    /// The first conflict of each gauge that has one, by the gauge's index.
    conflicts: BTreeMap<usize, Error>,
}

impl<'a> Merger<'a> {
    /// Adds a gauge as a new station, or joins it to the earlier one of the same identifier.
    fn add(&mut self, mut gauge: Gauge, origin: &'a Origin, notices: &mut Notices) {
        if self.has_distant_namesake(&gauge.station) {
            gauge.station.id = format!("{} ({})", gauge.station.id, stem_of(origin));
            notices
                .note(
                    NoticeKind::Assumed,
                    "Stations of one name stand far apart, so the later has its file's name added",
                )
                .about(&gauge.station.id);
        }
        let Some(&first) = self.seen.get(&gauge.station.id) else {
            let index = self.gauges.len();
            let id = gauge.station.id.clone();
            self.seen.insert(id, FirstSeen { index, origin });
            self.gauges.push(gauge);
            return;
        };
        let kept = &mut self.gauges[first.index];
        if let Err(conflict) = join_gauges(kept, gauge) {
            let id = quoted(&kept.station.id);
            let file = first.origin;
            let error = conflict
                .after(message!("{id} is also in {file}, and ", id, file))
                .with_remedy("Leave one out, or rename the station in one")
                .in_source(origin);
            self.conflicts.entry(first.index).or_insert(error);
        }
    }

    /// Tells whether an earlier station has the same identifier, but stands far away.
    fn has_distant_namesake(&self, station: &Station) -> bool {
        let first = self.seen.get(&station.id);
        first.is_some_and(|first| stand_far_apart(&self.gauges[first.index].station, station))
    }
}

/// Gives the distance between two stations, if both are placed.
pub(super) fn distance_km(one: &Station, other: &Station) -> Option<f64> {
    one.position?.distance_km(other.position?)
}

/// Tells whether two stations are too far apart to be one.
pub(super) fn stand_far_apart(one: &Station, other: &Station) -> bool {
    distance_km(one, other).is_some_and(|km| km > FARTHEST_MOVE_KM)
}

/// Adds to a gauge what another file holds of the same station.
pub(super) fn join_gauges(kept: &mut Gauge, added: Gauge) -> Result<(), Error> {
    let station = &mut kept.station;
    station.position = station.position.or(added.station.position);
    station.elevation_m = station.elevation_m.or(added.station.elevation_m);
    station.name = station.name.take().or(added.station.name);
    match (&mut kept.measurements, added.measurements) {
        (Measurements::Record(kept), Measurements::Record(added)) => join_records(kept, added),
        (Measurements::Maxima(kept), Measurements::Maxima(added)) => added
            .into_iter()
            .try_for_each(|series| join_maxima(kept, series)),
        _ => Err(Error::invalid("one is a record and one holds maxima")),
    }
}

/// Shifts the times of `added` to the UTC offset of `kept`. The two differ when, for example, one
/// file begins in summer time and the other in winter. Daily records are not shifted.
///
/// If the offset of either record is unknown, that of both is set to unknown.
fn share_clock(kept: &mut Record, added: &mut Record) {
    if let (Some(kept_offset), Some(added_offset)) = (kept.utc_offset, added.utc_offset)
        && kept.step < Duration::DAY
    {
        added.start += i64::from(kept_offset - added_offset);
    }
    if added.utc_offset.is_none() {
        kept.utc_offset = None;
    }
    added.utc_offset = kept.utc_offset;
}

/// Adds the readings of `added` to `kept`. Where both have a depth, they must agree.
fn join_records(kept: &mut Record, mut added: Record) -> Result<(), Error> {
    share_clock(kept, &mut added);
    let step = kept.step.seconds();
    if kept.step != added.step || (kept.start - added.start) % step != 0 {
        return Err(Error::invalid(message!(
            "their steps of {one} and {other} do not line up",
            one = kept.step,
            other = added.step
        )));
    }
    if added.start < kept.start {
        std::mem::swap(kept, &mut added);
    }
    let offset = ((added.start - kept.start) / step) as usize;
    if offset > kept.readings.len() + LONGEST_GAP_STEPS {
        return Err(Error::too_large("they are too far apart in time"));
    }
    let length = kept.readings.len().max(offset + added.readings.len());
    kept.readings.resize(length, Reading::MISSING);
    for (slot, reading) in kept.readings[offset..].iter_mut().zip(added.readings) {
        match (slot.mm(), reading.mm()) {
            (Some(one), Some(other)) if one != other => {
                let cause = message!(
                    "they give {one} and {other} mm for the same step",
                    one,
                    other
                );
                return Err(Error::invalid(cause));
            }
            (None, _) => *slot = reading,
            _ => {}
        }
    }
    Ok(())
}

/// Adds one duration's maxima to those of a station, which are in order of duration and of year.
/// Where both have a depth, they must agree.
fn join_maxima(all: &mut Vec<MaximaSeries>, added: MaximaSeries) -> Result<(), Error> {
    let duration = added.duration;
    let kept = match all.binary_search_by_key(&duration, |series| series.duration) {
        Ok(index) => &mut all[index],
        Err(index) => {
            all.insert(index, added);
            return Ok(());
        }
    };
    if kept.step != added.step {
        let cause = message!("their maxima for {duration} have different steps", duration);
        return Err(Error::invalid(cause));
    }
    if kept.season != added.season {
        let cause = message!(
            "their maxima for {duration} are of different seasons",
            duration
        );
        return Err(Error::invalid(cause));
    }
    for maximum in added.years {
        let year = maximum.year;
        match kept.years.binary_search_by_key(&year, |other| other.year) {
            Err(index) => kept.years.insert(index, maximum),
            Ok(index) => match (kept.years[index].depth_mm, maximum.depth_mm) {
                (None, _) => kept.years[index] = maximum,
                (Some(one), Some(other)) if one != other => {
                    let cause = message!("they differ for {duration} in {year}", duration, year);
                    return Err(Error::invalid(cause));
                }
                _ => {}
            },
        }
    }
    Ok(())
}
