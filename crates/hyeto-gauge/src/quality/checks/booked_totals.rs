//! The total of a month or a year in the cell of one day of a daily record.
//!
//! That happens when a gauge is read once a month, or when a sheet's row of sums slips among its
//! days. Either way, the day on which the period closes has at least as much as all its other days
//! together, month after month. The limits are hyeto's own choices.

use std::ops::Range;

use hyeto_base::{Duration, counted};

use crate::quality::evidence::{Dating, Rain, RecordEvidence, RecordFinding};
use crate::quality::stretch::best_run;
use crate::reading::{total_units, units_to_mm};
use crate::record::Record;

/// A total may fall short of the sum of its days by this share, because of rounding.
const ROUNDING_SHARE: f64 = 0.005;
/// The logarithm of how much more likely a month is to look like a total if totals are booked. By
/// chance, about one wet month in thirty does.
const SCORE_OF_A_TOTAL: f64 = 3.4;
/// The same for a month with rain that does not look like one.
const SCORE_OF_ANOTHER_MONTH: f64 = -3.0;
/// Totals are taken as shown if the scores of successive months add up to this.
const LEAST_EVIDENCE: f64 = 17.0;
/// If this many years end in a day that looks like their total, they all do hold it.
const FEWEST_YEARS_OF_A_HABIT: usize = 3;
/// Otherwise a year needs this many other wet days. In a desert, one storm can have as much as the
/// rest of its year.
const FEWEST_OTHER_WET_DAYS: usize = 15;

/// A month of a record.
struct Month {
    /// The indices of its steps. The last is the day on which a total would be booked.
    steps: Range<usize>,
    /// The rain of that day.
    closing_mm: f64,
    /// The rain of the other days.
    others_mm: f64,
}

impl Month {
    /// Tells whether the closing day has at least the rain of all the others.
    fn looks_like_a_total(&self) -> bool {
        self.closing_mm > 0.0 && self.closing_mm >= (1.0 - ROUNDING_SHARE) * self.others_mm
    }

    /// Scores the month as a sign that totals are booked. A dry month is no sign either way.
    fn score(&self) -> f64 {
        if self.looks_like_a_total() {
            SCORE_OF_A_TOTAL
        } else if self.others_mm > 0.0 {
            SCORE_OF_ANOTHER_MONTH
        } else {
            0.0
        }
    }
}

/// Finds the totals of months and of years in a daily record.
pub(super) fn check_record(evidence: &RecordEvidence<'_>) -> Vec<RecordFinding> {
    find(evidence.record)
}

/// Finds them in any record. One of other steps than days has none.
pub(super) fn find(record: &Record) -> Vec<RecordFinding> {
    let mut findings = find_monthly(record);
    let monthly: Vec<Range<usize>> = findings.iter().flat_map(RecordFinding::parts).collect();
    for yearly in find_yearly(record) {
        if !monthly
            .iter()
            .any(|part| part.contains(&yearly.steps.start))
        {
            findings.push(yearly);
        }
    }
    findings
}

/// Finds the stretches in which each month's total is booked on its last day, or on the first day
/// of the next month.
pub(super) fn find_monthly(record: &Record) -> Vec<RecordFinding> {
    let mut findings = Vec::new();
    if record.step == Duration::DAY {
        for days_late in [0, 1] {
            add_stretches(record, &months_of(record, days_late), &mut findings);
        }
    }
    findings
}

/// Divides a daily record into months that close this many days after those of the calendar.
fn months_of(record: &Record, days_late: usize) -> Vec<Month> {
    let mut months = Vec::new();
    let mut start = 0;
    let mut first_of_month = 0;
    loop {
        let day = record.time_at(first_of_month);
        first_of_month += (day.days_in_month() - day.day() + 1) as usize;
        let end = first_of_month + days_late;
        let Some([others @ .., closing]) = record.readings.get(start..end) else {
            return months;
        };
        months.push(Month {
            steps: start..end,
            closing_mm: units_to_mm(closing.known_units()),
            others_mm: units_to_mm(total_units(others)),
        });
        start = end;
    }
}

/// Adds a finding for each stretch of these months in which totals are booked.
fn add_stretches(record: &Record, months: &[Month], findings: &mut Vec<RecordFinding>) {
    let run = best_run(months.iter().map(Month::score), |_| 0.0);
    let stretch = &months[run.clone()];
    if stretch.iter().map(Month::score).sum::<f64>() < LEAST_EVIDENCE {
        return;
    }
    add_stretches(record, &months[..run.start], findings);
    findings.extend(finding_of(record, stretch));
    add_stretches(record, &months[run.end..], findings);
}

/// Makes the finding of a stretch of months. If the other days of its months have no rain, they were
/// not read and go too. Otherwise only the totals do.
fn finding_of(record: &Record, stretch: &[Month]) -> Option<RecordFinding> {
    let totals: Vec<&Month> = stretch
        .iter()
        .filter(|month| month.looks_like_a_total())
        .collect();
    let unread = totals.iter().filter(|month| month.others_mm == 0.0).count();
    let steps = totals.first()?.steps.start..totals.last()?.steps.end;
    let detail = format!(
        "until {}, one day of the month holds the month's total in {}",
        record.time_at(steps.end - 1).date(),
        counted(totals.len(), "month")
    );
    let parts = if 2 * unread > totals.len() {
        vec![steps]
    } else {
        totals
            .iter()
            .map(|month| month.steps.end - 1..month.steps.end)
            .collect()
    };
    RecordFinding::of_parts(parts, Dating::Day, detail)
}

/// Finds the years whose last day holds their total.
fn find_yearly(record: &Record) -> Vec<RecordFinding> {
    let mut years = years_that_look_like_totals(record);
    if years.len() < FEWEST_YEARS_OF_A_HABIT {
        years.retain(|year| {
            let readings = record.readings[year.clone()].iter();
            readings.filter(|day| day.known_units() > 0).count() > FEWEST_OTHER_WET_DAYS
        });
    }
    let mut findings = Vec::new();
    for year in years {
        let last_mm = units_to_mm(record.readings[year.end - 1].known_units());
        findings.push(RecordFinding {
            steps: year.end - 1..year.end,
            later_steps: Vec::new(),
            dating: Dating::Day,
            rain: Some(Rain::new(last_mm, Duration::DAY)),
            detail: "the year's total: it is at least that of all its other days".to_owned(),
        });
    }
    findings
}

/// Lists the steps of each year whose last day has at least the rain of all its other days.
fn years_that_look_like_totals(record: &Record) -> Vec<Range<usize>> {
    let mut years = Vec::new();
    if record.step != Duration::DAY {
        return years;
    }
    let mut start = 0;
    loop {
        let day = record.time_at(start);
        let end = start + (day.days_in_year() - day.day_of_year() + 1) as usize;
        let Some([others @ .., last]) = record.readings.get(start..end) else {
            return years;
        };
        let last_units = last.known_units() as f64;
        if last_units > 0.0 && last_units >= (1.0 - ROUNDING_SHARE) * total_units(others) as f64 {
            years.push(start..end);
        }
        start = end;
    }
}
