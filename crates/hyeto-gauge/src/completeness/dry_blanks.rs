//! Blanks that depend on the rain, because the observer writes nothing on a dry day.
//!
//! Such blanks hide no storm. They show in months with gaps, whose days with a reading are wet far
//! more often than the days of complete months. The readings are left as they are: only the years'
//! storm shares change. The limits are hyeto's own choices.

use super::day_after_blank;
use crate::calendar::{COMPLETE_COVERAGE, Calendar, Day, coverage, months_of};

/// Days with a reading are too wet if they are wet this many times as often as is usual.
const TOO_WET_RATIO: f64 = 1.5;
/// Their count of wet days must also exceed the usual one by this many standard deviations.
const TOO_WET_DEVIATIONS: f64 = 4.0;
/// They are mostly wet from this share on.
const MOSTLY_WET_SHARE: f64 = 0.5;
/// A lack of wet days within this many standard deviations is put down to chance.
const CHANCE_DEVIATIONS: f64 = 3.0;
/// If this share of the days with a reading are wet, dry days are not written at all.
const ONLY_WET_SHARE: f64 = 0.9;
/// It takes this many months with gaps to show a habit. One may fall in a wet spell by chance.
const FEWEST_MONTHS_OF_HABIT: usize = 3;
/// It takes this many days of complete months to tell how often a calendar month is wet.
const FEWEST_USUAL_DAYS: f64 = 56.0;
/// A record with less than a year of complete months says little of its blanks. They are
/// judged only if at least this share of the days of its other months have a reading.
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

    /// Adds up several counts.
    fn total<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut total = Self::default();
        for counts in all {
            total.read += counts.read;
            total.wet += counts.wet;
            total.blank += counts.blank;
            total.months += counts.months;
        }
        total
    }

    /// Gives the share of the days that have a reading, which is 1 if there are no days.
    fn read_share(self) -> f64 {
        1.0 - self.blank / (self.read + self.blank).max(1.0)
    }

    /// Tells whether most days with a reading are wet.
    fn is_mostly_wet(self) -> bool {
        self.wet >= MOSTLY_WET_SHARE * self.read
    }

    /// Tells whether nearly all days with a reading are wet.
    fn is_only_wet(self) -> bool {
        self.wet > 0.0 && self.wet >= ONLY_WET_SHARE * self.read
    }
}

/// What a record's blanks are.
pub(crate) enum Blanks {
    /// They can be told apart.
    Known {
        /// For each year of the calendar and each month from January, the share of the blanks that
        /// were only left blank for being dry. It is 0 where they are true gaps, or there are none.
        dry_shares: Vec<[f64; 12]>,
    },
    /// The record has too few dry days or complete months to tell.
    Unknown,
}

impl Blanks {
    /// Compares a record's months with gaps with its complete ones. A habit of leaving dry days
    /// blank may be that of one calendar month over the years, or that of one year.
    pub fn of(calendar: &Calendar) -> Self {
        let mut complete = [DayCounts::default(); 12];
        let mut with_gaps = vec![[DayCounts::default(); 12]; calendar.years.len()];
        for (year, own_gaps) in calendar.years.iter().zip(&mut with_gaps) {
            let days = &calendar.days[year.days.clone()];
            if !is_read_through(days) {
                continue;
            }
            for month in months_of(days) {
                let index = month[0].month_index();
                if coverage(month) >= COMPLETE_COVERAGE {
                    complete[index].add(month);
                } else {
                    own_gaps[index].add(month);
                }
            }
        }
        let all_gaps = DayCounts::total(with_gaps.iter().flatten());
        let mut of_record = 0.0;
        if !shows_usual_year(DayCounts::total(&complete), all_gaps) {
            let lists_only_rain = all_gaps.is_only_wet() && all_gaps.read_share() < ONLY_WET_SHARE;
            if lists_only_rain || all_gaps.read_share() < LEAST_READ_SHARE {
                return Self::Unknown;
            }
            of_record = day_after_blank::dry_share(&calendar.days);
        }
        let of_months: [f64; 12] = std::array::from_fn(|month| {
            let over_the_years = DayCounts::total(with_gaps.iter().map(|year| &year[month]));
            dry_share(&[complete[month]], &[over_the_years]).max(of_record)
        });
        let mut dry_shares = Vec::with_capacity(with_gaps.len());
        for own_gaps in &with_gaps {
            // A wet year alone must not look like a habit.
            let is_mostly_wet = DayCounts::total(own_gaps).is_mostly_wet();
            let of_year = if is_mostly_wet {
                dry_share(&complete, own_gaps)
            } else {
                0.0
            };
            dry_shares.push(std::array::from_fn(|month| {
                let has_gaps = own_gaps[month].read + own_gaps[month].blank > 0.0;
                if has_gaps {
                    of_year.max(of_months[month])
                } else {
                    0.0
                }
            }));
        }
        Self::Known { dry_shares }
    }

    /// Gives the share of the blanks that are dry, for each month from January of the year with this
    /// index.
    pub fn dry_shares_in(&self, year_index: usize) -> [f64; 12] {
        match self {
            Self::Known { dry_shares } => dry_shares[year_index],
            Self::Unknown => [0.0; 12],
        }
    }

    /// Tells of each month from January whether some year leaves its dry days blank.
    pub fn months_with_dry_blanks(&self) -> [bool; 12] {
        let Self::Known { dry_shares } = self else {
            return [false; 12];
        };
        std::array::from_fn(|month| dry_shares.iter().any(|year| year[month] > 0.0))
    }
}

/// Tells whether a year has readings in enough months to show that the gauge was in use.
fn is_read_through(days: &[Day]) -> bool {
    let has_reading = |month: &&[Day]| month.iter().any(|day| day.measured > 0);
    months_of(days).filter(has_reading).count() >= FEWEST_MONTHS_READ
}

/// Tells whether a record's complete months are enough to show how often it usually rains. They are
/// not if they are the few that happened to have rain on nearly every day.
fn shows_usual_year(complete: DayCounts, with_gaps: DayCounts) -> bool {
    let are_few = complete.read < with_gaps.read + with_gaps.blank;
    let are_only_the_wettest = are_few && complete.is_only_wet();
    complete.read >= 365.0 && !are_only_the_wettest
}

/// Gives the share of some months' blanks that hide no rain. It is the wet days beyond the usual
/// among the days with a reading, over the wet days that the blanks would usually have. The two
/// lists are of the same calendar months.
fn dry_share(complete: &[DayCounts], with_gaps: &[DayCounts]) -> f64 {
    let gaps = DayCounts::total(with_gaps);
    let usual_days = DayCounts::total(complete).read;
    if gaps.months < FEWEST_MONTHS_OF_HABIT {
        return 0.0;
    }
    if usual_days < FEWEST_USUAL_DAYS {
        return if gaps.is_only_wet() { 1.0 } else { 0.0 };
    }
    let mut usual_in_read = 0.0;
    let mut usual_in_blanks = 0.0;
    for (complete, with_gaps) in complete.iter().zip(with_gaps) {
        // Half a wet day is added, so that a month that has always been dry has some chance of rain.
        let wet_chance = (complete.wet + 0.5) / (complete.read + 1.0);
        usual_in_read += wet_chance * with_gaps.read;
        usual_in_blanks += wet_chance * with_gaps.blank;
    }
    // Each count varies by chance, and so does the usual count that it is compared with.
    let deviation = |usual: f64, days: f64| (usual * (1.0 + days / usual_days)).sqrt();
    let excess = gaps.wet - usual_in_read;
    let is_too_wet = gaps.wet > TOO_WET_RATIO * usual_in_read
        && excess > TOO_WET_DEVIATIONS * deviation(usual_in_read, gaps.read);
    if !is_too_wet {
        return 0.0;
    }
    let lacking = usual_in_blanks - excess;
    let is_chance = lacking <= CHANCE_DEVIATIONS * deviation(usual_in_blanks, gaps.blank);
    if is_chance && gaps.is_mostly_wet() {
        return 1.0;
    }
    (excess / usual_in_blanks).min(1.0)
}
