//! Blanks that depend on the rain, because the observer writes nothing on a dry day.
//!
//! Such blanks hide no storm. They show in months with gaps, whose days with a reading are wet far
//! more often than the days of complete months. The readings are left as they are: only the years'
//! storm shares change. The limits are hyeto's own choices.

use crate::calendar::{COMPLETE_COVERAGE, Calendar, Day, coverage, months_of};

/// Days with a reading are too wet if they are wet this many times as often as is usual.
const TOO_WET_RATIO: f64 = 1.5;
/// Their count of wet days must also exceed the usual one by this many standard deviations.
const TOO_WET_DEVIATIONS: f64 = 4.0;
/// The standard deviation is taken as at least this, so that two wet days prove nothing.
const LEAST_DEVIATION: f64 = 0.6;
/// A lack of wet days within this many standard deviations is put down to chance.
const CHANCE_DEVIATIONS: f64 = 3.0;
/// If this share of the days with a reading are wet, dry days are not written at all.
const ONLY_WET_SHARE: f64 = 0.9;
/// A calendar month must have gaps in this many years to show a habit. One gap may fall in a wet
/// spell by chance.
const FEWEST_YEARS_OF_HABIT: usize = 3;
/// It takes this many days of complete months to tell how often a calendar month is wet.
const FEWEST_USUAL_DAYS: f64 = 56.0;
/// A record with less than a year of complete months cannot show what its blanks are. They are
/// taken as gaps only if at least this share of the days of its other months have a reading.
const LEAST_READ_SHARE: f64 = 0.45;
/// A year's blank months can be dry ones only if it has readings in at least this many months.
const FEWEST_MONTHS_READ: usize = 3;

/// Counts of the days in season, over several months.
#[derive(Clone, Copy, Default)]
struct DayCounts {
    /// The days with a reading.
    read: f64,
    /// Those of them that had rain.
    wet: f64,
    /// The days without a reading.
    blank: f64,
    /// The months with a reading.
    months: usize,
}

impl DayCounts {
    /// Counts one more month's days.
    fn add(&mut self, days: &[Day]) {
        for day in days.iter().filter(|day| day.expected > 0) {
            self.read += f64::from(day.measured > 0);
            self.wet += f64::from(day.depth_mm > 0.0);
            self.blank += f64::from(day.measured == 0);
        }
        self.months += usize::from(coverage(days) > 0.0);
    }

    /// Adds up the counts of the twelve months.
    fn total(months: &[Self; 12]) -> Self {
        Self {
            read: months.iter().map(|month| month.read).sum(),
            wet: months.iter().map(|month| month.wet).sum(),
            blank: months.iter().map(|month| month.blank).sum(),
            months: months.iter().map(|month| month.months).sum(),
        }
    }

    /// Tells whether nearly all days with a reading are wet.
    fn is_only_wet(self) -> bool {
        self.wet > 0.0 && self.wet >= ONLY_WET_SHARE * self.read
    }
}

/// What a record's blanks are.
pub(crate) enum Blanks {
    /// In each month from January, this share of them were only left blank for being dry. It is 0
    /// where they are true gaps.
    Known {
        /// The share of each month.
        dry_shares: [f64; 12],
    },
    /// The record has too few dry days or complete months to tell.
    Unknown,
}

impl Blanks {
    /// Compares a record's months with gaps with its complete ones.
    pub fn of(calendar: &Calendar) -> Self {
        let mut complete = [DayCounts::default(); 12];
        let mut with_gaps = [DayCounts::default(); 12];
        for year in &calendar.years {
            let days = &calendar.days[year.days.clone()];
            if !is_read_through(days) {
                continue;
            }
            for month in months_of(days) {
                let index = month[0].month_index();
                if coverage(month) >= COMPLETE_COVERAGE {
                    complete[index].add(month);
                } else {
                    with_gaps[index].add(month);
                }
            }
        }
        if cannot_be_told(DayCounts::total(&complete), DayCounts::total(&with_gaps)) {
            return Self::Unknown;
        }
        let dry_shares = std::array::from_fn(|month| dry_share(complete[month], with_gaps[month]));
        Self::Known { dry_shares }
    }

    /// Gives the share of the blanks that are dry, for each month from January of one year's days.
    pub fn dry_shares_in(&self, days: &[Day]) -> [f64; 12] {
        match self {
            Self::Known { dry_shares } if is_read_through(days) => *dry_shares,
            _ => [0.0; 12],
        }
    }
}

/// Tells whether a year has readings in enough months to show that the gauge was in use.
fn is_read_through(days: &[Day]) -> bool {
    let has_reading = |month: &&[Day]| month.iter().any(|day| day.measured > 0);
    months_of(days).filter(has_reading).count() >= FEWEST_MONTHS_READ
}

/// Tells whether a record gives no way to tell gaps from dry days that were left blank.
fn cannot_be_told(complete: DayCounts, with_gaps: DayCounts) -> bool {
    let has_usual_year = complete.read >= 365.0 && !complete.is_only_wet();
    let is_mostly_blank = with_gaps.read < LEAST_READ_SHARE * (with_gaps.read + with_gaps.blank);
    !has_usual_year && (with_gaps.is_only_wet() || is_mostly_blank)
}

/// Gives the share of one calendar month's blanks that hide no rain. It is the wet days beyond the
/// usual among the days with a reading, over the wet days that the blanks would usually have.
fn dry_share(complete: DayCounts, with_gaps: DayCounts) -> f64 {
    if with_gaps.months < FEWEST_YEARS_OF_HABIT {
        return 0.0;
    }
    if complete.read < FEWEST_USUAL_DAYS {
        return if with_gaps.is_only_wet() { 1.0 } else { 0.0 };
    }
    // One wet day is added, so that a month that has always been dry has some chance of rain.
    let wet_chance = (complete.wet + 1.0) / (complete.read + 1.0);
    let usual = wet_chance * with_gaps.read;
    let excess = with_gaps.wet - usual;
    // Each count varies by chance, and so does the chance of a wet day that it is compared with.
    let deviation = |days: f64| (wet_chance * days * (1.0 + days / complete.read)).sqrt();
    let is_too_wet = with_gaps.wet > TOO_WET_RATIO * usual
        && excess > TOO_WET_DEVIATIONS * deviation(with_gaps.read).max(LEAST_DEVIATION);
    if !is_too_wet {
        return 0.0;
    }
    let usual_in_blanks = wet_chance * with_gaps.blank;
    let lacks_no_rain = usual_in_blanks - excess < CHANCE_DEVIATIONS * deviation(with_gaps.blank);
    if lacks_no_rain && with_gaps.is_only_wet() {
        return 1.0;
    }
    (excess / usual_in_blanks).min(1.0)
}
