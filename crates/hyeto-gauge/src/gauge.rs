//! A station with its measurements, and the durations that they can give.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use hyeto_base::{Duration, NoticeKind, Notices, message};

use crate::calendar::Calendar;
use crate::climate::Climate;
use crate::completeness::dry_blanks::Blanks;
use crate::maxima::MaximaSeries;
use crate::provenance::Provenance;
use crate::record::Record;
use crate::season::Season;
use crate::sliding::sliding_maxima;
use crate::station::Station;
use crate::year_start::YearStart;

/// A record of days, or of longer steps, is by default analysed for windows of this many steps.
const STEPS_OF_DAILY_WINDOWS: [i64; 5] = [1, 2, 3, 5, 7];

/// What one pass over a gauge's measurements finds.
#[derive(Debug, Clone, PartialEq)]
pub struct GaugeMaxima {
    /// The annual maxima of each duration.
    pub series: Vec<MaximaSeries>,
    /// The totals of months and years, for a gauge with a record.
    pub climate: Option<Climate>,
}

/// What is known of a station's rain.
#[derive(Debug, Clone, PartialEq)]
pub enum Measurements {
    /// The rain of every step.
    Record(Record),
    /// Only the annual maxima, in rising order of duration.
    Maxima(Vec<MaximaSeries>),
}

/// A station and its rain.
#[derive(Debug, Clone)]
pub struct Gauge {
    /// The station's name and place.
    pub station: Station,
    /// The rain that it measured.
    pub measurements: Measurements,
    /// How its values were read.
    pub provenance: Provenance,
}

/// Two gauges are equal if they are the same station with the same rain, however that was written.
impl PartialEq for Gauge {
    fn eq(&self, other: &Self) -> bool {
        self.station == other.station && self.measurements == other.measurements
    }
}

impl Gauge {
    /// Makes a gauge whose values are known to be in millimetres.
    pub fn new(station: Station, measurements: Measurements) -> Self {
        Self {
            station,
            measurements,
            provenance: Provenance::default(),
        }
    }

    /// Gives the shortest duration that the gauge measures, or None if it has no series of maxima.
    pub fn shortest_duration(&self) -> Option<Duration> {
        match &self.measurements {
            Measurements::Record(record) => Some(record.step),
            Measurements::Maxima(all) => all.first().map(|series| series.duration),
        }
    }

    /// Gives the natural durations: those that are analysed when the user names none.
    pub fn natural_durations(&self) -> BTreeSet<Duration> {
        match &self.measurements {
            Measurements::Record(record) if record.step < Duration::DAY => {
                standard_durations_from(record.step)
            }
            Measurements::Record(record) => STEPS_OF_DAILY_WINDOWS
                .into_iter()
                .filter_map(|steps| Duration::from_seconds(steps * record.step.seconds()))
                .collect(),
            Measurements::Maxima(all) => durations_spanned_by(all),
        }
    }

    /// Finds the annual maxima that are needed for the wanted durations, and a record's climate.
    ///
    /// A table of maxima gives every series that it has. A record gives a series for its own step,
    /// and for each wanted or [natural](Self::natural_durations) duration that is a multiple of the
    /// step. For a duration between two multiples, it gives a shorter and a longer series, between
    /// which the caller can interpolate.
    pub fn find_maxima(
        &self,
        wanted: &BTreeSet<Duration>,
        year_start: YearStart,
        notices: &mut Notices,
    ) -> GaugeMaxima {
        let record = match &self.measurements {
            Measurements::Record(record) => record,
            Measurements::Maxima(all) => {
                self.warn_of_season(all.iter().find_map(|series| series.season), notices);
                return GaugeMaxima {
                    series: all.clone(),
                    climate: None,
                };
            }
        };
        let mut needed = self.natural_durations();
        needed.extend(wanted);
        let durations = multiples_for(&needed, record.step);
        let calendar = Calendar::new(record, year_start);
        let blanks = Blanks::of(&calendar);
        self.warn_of_season(calendar.season, notices);
        self.note_dry_blanks(&blanks, notices);
        GaugeMaxima {
            series: sliding_maxima(record, &calendar, &blanks, &durations),
            climate: Climate::new(&calendar),
        }
    }

    /// Warns that the gauge's results are those of a season, if it has one.
    fn warn_of_season(&self, season: Option<Season>, notices: &mut Notices) {
        let Some(season) = season else {
            return;
        };
        let warning = message!(
            "Some gauges are read only in the season {season}. Their maxima and design depths are \
             that season's, and understate the year's if heavy rain falls outside it",
            season
        );
        notices
            .warn(NoticeKind::Uncertain, warning)
            .about(&self.station.id);
    }

    /// Notes the months in which the record leaves dry days blank, if there are any.
    fn note_dry_blanks(&self, blanks: &Blanks, notices: &mut Notices) {
        let has_dry_blanks = blanks.months_with_dry_blanks();
        let months = match Season::of_months(has_dry_blanks) {
            Some(season) => message!("{season}", season),
            None if has_dry_blanks[0] => message!("all year"),
            None => return,
        };
        let note = "Some records leave dry days blank: their months with gaps have far too few dry \
                    days. Such blanks hide no storm, and do not make a year incomplete";
        notices
            .note(NoticeKind::Assumed, note)
            .about_with(&self.station.id, months);
    }
}

/// Lists a sub-daily step and the standard durations that are longer. Durations under five minutes
/// are left out, even the step itself.
fn standard_durations_from(step: Duration) -> BTreeSet<Duration> {
    let [five_minutes, ..] = Duration::STANDARD;
    let mut durations = BTreeSet::from(Duration::STANDARD);
    durations.insert(step);
    durations.retain(|&duration| duration >= step.max(five_minutes));
    durations
}

/// Gives the durations of a table of maxima, and the standard ones that lie between them.
fn durations_spanned_by(all: &[MaximaSeries]) -> BTreeSet<Duration> {
    let mut durations: BTreeSet<_> = all.iter().map(|series| series.duration).collect();
    for standard in Duration::STANDARD {
        let has_shorter = all.iter().any(|series| series.duration < standard);
        let has_longer = all.iter().any(|series| series.duration > standard);
        if has_shorter && has_longer {
            durations.insert(standard);
        }
    }
    durations
}

/// Chooses the multiples of a record's step whose maxima are needed, in rising order.
///
/// A duration that is not a multiple of the step is interpolated later, between a shorter and a
/// longer multiple. If no chosen multiple lies between half the duration and the duration, the
/// nearest shorter multiple is added. The same is done on the longer side, up to twice the
/// duration.
fn multiples_for(needed: &BTreeSet<Duration>, step: Duration) -> Vec<Duration> {
    let mut multiples = needed.clone();
    multiples.retain(|duration| duration.is_multiple_of(step));
    multiples.insert(step);
    for &duration in needed {
        if duration < step || duration.is_multiple_of(step) {
            continue;
        }
        let seconds = duration.seconds();
        let multiple_below = seconds / step.seconds() * step.seconds();
        if !has_any_within(&multiples, seconds / 2..=seconds) {
            multiples.extend(Duration::from_seconds(multiple_below));
        }
        if !has_any_within(&multiples, seconds..=2 * seconds) {
            multiples.extend(Duration::from_seconds(multiple_below + step.seconds()));
        }
    }
    multiples.into_iter().collect()
}

/// Tells whether any of the durations lies within a range of seconds.
fn has_any_within(durations: &BTreeSet<Duration>, seconds: RangeInclusive<i64>) -> bool {
    durations
        .iter()
        .any(|duration| seconds.contains(&duration.seconds()))
}
