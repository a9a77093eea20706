//! Long stretches without rain in a file that lists only rain, where an outage looks like a drought.

use std::ops::Range;

use hyeto_base::time::{clock_time, midnight};

use crate::reading::Reading;
use crate::record::Record;

/// A silence is an outage if a drought of those months has less than this chance, by the rest of
/// the record. A century has 1200 months in which one could begin. It is hyeto's own choice.
const LEAST_CHANCE_OF_DROUGHT: f64 = 1e-5;
/// A silence of fewer whole months is never taken for an outage. It is hyeto's own choice.
const LEAST_MONTHS: usize = 3;

/// A calendar month that lies wholly within a record.
struct Month {
    /// Its place in the year, from 0.
    of_year: usize,
    /// The indices of its steps.
    steps: Range<usize>,
    /// Whether any of them has rain.
    has_rain: bool,
    /// Whether most of them are measured.
    is_measured: bool,
}

impl Record {
    /// Makes each stretch without rain missing, if it is too long for this gauge's climate. It
    /// gives the indices of their steps.
    ///
    /// The chance of a stretch is the product of those of its whole months. A month's chance is the
    /// share of other years in which that month had no rain, with half a year added to both kinds.
    pub fn set_aside_silences(&mut self) -> Vec<Range<usize>> {
        let months = self.whole_months();
        let mut years = [0.0; 12];
        let mut rainless_years = [0.0; 12];
        for month in months.iter().filter(|month| month.is_measured) {
            years[month.of_year] += 1.0;
            rainless_years[month.of_year] += f64::from(!month.has_rain);
        }
        let mut outages = Vec::new();
        for silence in months.split(|month| month.has_rain) {
            let measured = || silence.iter().filter(|month| month.is_measured);
            let chance_of = |month: &Month| {
                let own = measured()
                    .filter(|other| other.of_year == month.of_year)
                    .count() as f64;
                (rainless_years[month.of_year] - own + 0.5) / (years[month.of_year] - own + 1.0)
            };
            let chance: f64 = measured().map(chance_of).product();
            if measured().count() >= LEAST_MONTHS && chance < LEAST_CHANCE_OF_DROUGHT {
                outages.push(self.rainless_around(silence[0].steps.start));
            }
        }
        for steps in &outages {
            self.readings[steps.clone()].fill(Reading::MISSING);
        }
        outages
    }

    /// Gives the steps from the last rain before a step to the first rain after it.
    fn rainless_around(&self, index: usize) -> Range<usize> {
        let is_wet = |reading: &Reading| reading.known_units() > 0;
        let last_wet = self.readings[..index].iter().rposition(is_wet);
        let to_next_wet = self.readings[index..].iter().position(is_wet);
        last_wet.map_or(0, |last| last + 1)
            ..to_next_wet.map_or(self.readings.len(), |steps| index + steps)
    }

    /// Lists the calendar months that lie wholly within the record.
    fn whole_months(&self) -> Vec<Month> {
        let end = self.seconds_at(self.readings.len());
        let first_day = clock_time(self.start).date().first_of_month();
        let mut months = Vec::new();
        for day in first_day.series(jiff::Span::new().months(1)) {
            let times =
                midnight(day)..midnight(day.last_of_month()) + hyeto_base::time::SECONDS_IN_A_DAY;
            if times.end > end {
                break;
            }
            if times.start >= self.start {
                let steps = self.steps_during(times);
                let readings = &self.readings[steps.clone()];
                let measured = readings
                    .iter()
                    .filter(|reading| reading.is_measured())
                    .count();
                months.push(Month {
                    of_year: day.month() as usize - 1,
                    has_rain: readings.iter().any(|reading| reading.known_units() > 0),
                    is_measured: 2 * measured > readings.len(),
                    steps,
                });
            }
        }
        months
    }
}
