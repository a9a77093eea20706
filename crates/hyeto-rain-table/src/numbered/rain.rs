//! Choosing the rain among numbered columns.
//!
//! A "candidate" is a column that could be the rain. Rain rates, snow, sunshine and calm winds are
//! candidates too, since they are often zero. The rain is taken only if it is the only candidate.

use hyeto_base::{Error, NoticeKind, message, setting};

use super::numbers::NumberColumns;
use crate::columns::Profile;
use crate::labelled::Table;

/// A column that is zero less often than this is not taken unasked. It is hyeto's own choice.
const LEAST_DRY_SHARE: f64 = 0.4;
/// The largest rain is at least this many times the mean of the wet steps. Sunshine, which cannot
/// last longer than its step, stays below that. It is hyeto's own choice.
const LEAST_STORM: f64 = 4.0;
/// The yearly sums that are taken for rain unasked. Others may be of another quantity, or in
/// another unit than millimetres. They are hyeto's own choice.
const USUAL_YEARLY_SUMS: std::ops::RangeInclusive<f64> = 100.0..=4000.0;
/// The wettest year on record had less than this, even in hundredths of a millimetre.
const LARGEST_YEARLY_SUM: f64 = 3e6;
/// Whole numbers of at most this many different values may be flags.
const MOST_FLAGS: usize = 4;
/// So many columns that could all be rain are stations, hours or days, and not kinds of weather.
const LEAST_COLUMNS_OF_A_SET: usize = 20;

/// A column of numbers without a role.
struct Candidate {
    /// The column's index.
    column: usize,
    /// How its numbers behave.
    profile: Profile,
    /// Whether any of its cells is written with decimals, as `0.0` is.
    has_decimals: bool,
    /// What its numbers add up to in a year. None if the rows have no dates.
    yearly_sum: Option<f64>,
}

impl Candidate {
    /// Tells whether the column has every sign of rain.
    fn behaves_as_rain(&self) -> bool {
        let is_usual = |sum: f64| USUAL_YEARLY_SUMS.contains(&sum);
        let wet = self.profile.wet();
        let mean = wet.iter().sum::<f64>() / wet.len().max(1) as f64;
        let has_storm = wet.last().is_some_and(|&most| most >= LEAST_STORM * mean);
        // Whole numbers may be tenths of a millimetre, or tips.
        self.has_decimals
            && has_storm
            && self.profile.is_surely_rain()
            && self.profile.zero_share() >= LEAST_DRY_SHARE
            && self.yearly_sum.is_some_and(is_usual)
    }

    /// Tells whether the column has only a few whole numbers, as flags do.
    fn may_be_flags(&self) -> bool {
        !self.has_decimals && self.profile.different() <= MOST_FLAGS
    }

    /// Tells whether the column could be rain, or annual maxima if the rows have no dates.
    fn could_be_rain(&self) -> bool {
        let is_record = self.yearly_sum.is_some();
        let is_negative = self.profile.wet().is_empty() && self.profile.zero_share() == 0.0;
        let is_too_large =
            self.yearly_sum > Some(LARGEST_YEARLY_SUM) && !self.profile.is_running_total();
        let is_other = is_record && self.profile.why_not_rain().is_some();
        !(self.profile.is_constant() || is_negative || is_too_large || is_other)
    }

    /// Writes the column's number with its share of zeros, its yearly sum and its largest value.
    fn in_words(&self) -> String {
        let number = self.column + 1;
        let zeros = 100.0 * self.profile.zero_share();
        let largest = self.profile.wet().last().unwrap_or(&0.0);
        let sum = self.yearly_sum.map(|sum| format!(" {sum:.0} a year,"));
        let sum = sum.unwrap_or_default();
        format!("column {number} ({zeros:.0}% zeros,{sum} largest {largest})")
    }
}

impl Table {
    /// Finds the one column that can be the rain. None if no column is left for it, as in a log of
    /// tips. `years` is how long a row lasts on average, if the rows have dates.
    pub(super) fn rain_by_values(&mut self, years: Option<f64>) -> Result<Option<usize>, Error> {
        let mut candidates = self.columns_of_numbers(years);
        if candidates.len() <= 1 {
            return Ok(candidates.first().map(|only| only.column));
        }
        candidates.retain(Candidate::could_be_rain);
        // Beside whole numbers, a few whole numbers may as well be the tips of a gauge.
        let has_depths = |one: &Candidate| one.has_decimals && !one.profile.wet().is_empty();
        if candidates.iter().any(has_depths) {
            candidates.retain(|candidate| !candidate.may_be_flags());
        }
        match &candidates[..] {
            [only] if only.behaves_as_rain() => {
                let origin = self.origin().clone();
                let statement = "The rain was taken from the only column that behaves as rain";
                let column = setting("column").to("value=NUMBER");
                self.findings
                    .notices
                    .note(NoticeKind::Assumed, statement)
                    .with_remedy(message!("If it is another, give {column}", column))
                    .about_with(origin, message!("{evidence}", evidence = only.in_words()));
                Ok(Some(only.column))
            }
            _ => Err(self.locate(ask_for_rain(&candidates))),
        }
    }

    /// Describes the columns that hold numbers and have no role.
    fn columns_of_numbers(&self, years: Option<f64>) -> Vec<Candidate> {
        let all = NumberColumns::of(self);
        let mut candidates = Vec::new();
        for column in 0..self.labels.len() {
            let numbers: Vec<f64> = all.in_column(column).collect();
            let is_mostly_words = !self.is_numeric(column) && 2 * numbers.len() < all.rows();
            let has_role = self.has_role_by_values(column) || self.holds_dates(column);
            if has_role || numbers.is_empty() || is_mostly_words {
                continue;
            }
            let profile = Profile::new(numbers, all.rows());
            let sum = profile.wet().iter().fold(0.0, |sum, depth| sum + depth);
            let is_written_so = self.sampled(column).any(|cell| cell.contains(['.', ',']));
            candidates.push(Candidate {
                column,
                has_decimals: is_written_so || profile.has_fractions(),
                yearly_sum: years.map(|years| sum / (years * all.rows() as f64)),
                profile,
            });
        }
        candidates
    }
}

/// Makes the error that lists the candidates, and asks which is the rain.
fn ask_for_rain(candidates: &[Candidate]) -> Error {
    let column = setting("column").to("value=NUMBER");
    if candidates.is_empty() {
        return Error::foreign("has no header row, and no column behaves as rain").with_remedy(
            message!("If one is the rain, give {column}, counted from 1", column),
        );
    }
    if candidates.len() >= LEAST_COLUMNS_OF_A_SET {
        return ask_for_header(candidates.len());
    }
    let columns = Vec::from_iter(candidates.iter().map(Candidate::in_words)).join("; ");
    let cause = message!(
        "has no header row, and the values do not settle which column is the rain: {columns}",
        columns
    );
    Error::ambiguous(cause).with_remedy(message!(
        "Give {column} for the depth of rain in each row. If several columns are stations, days \
         or hours, add a first row that names them. If two are one number with a decimal \
         comma, save the file with another separator",
        column
    ))
}

/// Makes the error for many columns of rain, of which no single one is the whole record.
pub(super) fn ask_for_header(count: usize) -> Error {
    let cause = message!(
        "has no header row, and {count} columns that may be hours, days or stations",
        count
    );
    Error::ambiguous(cause).with_remedy(message!(
        "Add a first row that names every column: date,01:00,02:00 and so on to 24:00 for hours, \
         year,month,1,2 and so on to 31 for days, or the stations' names. Call a column of sums \
         total. Unless the values are millimetres, give {units}",
        units = setting("units")
    ))
}
