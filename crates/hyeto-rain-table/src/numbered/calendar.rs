//! Naming numbered columns that are the 24 hours of a day or the 31 days of a month.
//!
//! The limits are hyeto's own choices.

use std::ops::Range;

use hyeto_base::time::midnight_of;
use hyeto_base::{Error, NoticeKind, message, setting};
use hyeto_table::NamedBy;

use super::numbers::NumberColumns;
use super::rain::ask_for_header;
use super::time::{self, Roles};
use crate::label::Label;
use crate::labelled::Table;
use crate::options::Role;
use crate::roles::synonyms;

/// The hours of a day.
const HOURS: usize = 24;
/// The days of the longest month.
const DAYS: usize = 31;
/// Fewer wet rows than this do not show what the columns are.
const LEAST_WET_ROWS: usize = 5;
/// A total may differ from the sum of its parts by this share, which allows for rounding.
const TOLERANCE: f64 = 0.05;

impl Table {
    /// Names the columns of a table without a header that has a row for each day or each month.
    /// Hours are known by their total beside them, and days by the ends of the short months.
    pub fn name_hours_or_days(&mut self) -> Result<(), Error> {
        let width = self.labels.len();
        if self.named_by != NamedBy::Number || width <= HOURS || !self.options.column.is_empty() {
            return Ok(());
        }
        let numbers = NumberColumns::of(self);
        let roles = time::find(self, &numbers, &Roles::new());
        let Some(mut names) = names_up_to_time(&roles) else {
            return Ok(());
        };
        let rest = names.len()..width;
        let has_days = roles.contains_key(&Role::Time) || roles.contains_key(&Role::Day);
        let parts;
        if has_days {
            let has_clock = |&column: &usize| self.sampled(column).any(|cell| cell.contains(':'));
            let is_daily = !roles.contains_key(&Role::Hour) && !roles.values().any(has_clock);
            match parts_beside_total(&numbers, &rest, HOURS).filter(|_| is_daily) {
                Some(hours) => parts = hours,
                None => return Ok(()),
            }
        } else if roles.contains_key(&Role::Month) && rest.len() >= DAYS {
            let alone = Some(rest.clone()).filter(|all| all.len() == DAYS);
            let days = alone.or_else(|| parts_beside_total(&numbers, &rest, DAYS));
            let days = days.filter(|days| end_with_their_months(&numbers, &roles, days));
            parts = days.ok_or_else(|| self.locate(ask_for_header(rest.len())))?;
        } else {
            return Ok(());
        }
        let meaning = if has_days {
            "the hours of each day"
        } else {
            "the days of each month"
        };
        self.accept_parts(&parts, meaning)?;
        names.extend(
            rest.map(|column| match (column + 1).saturating_sub(parts.start) {
                _ if !parts.contains(&column) => "total".to_owned(),
                hour if has_days => format!("{hour:02}:00"),
                day => day.to_string(),
            }),
        );
        self.labels = names.iter().map(|name| Label::new(name)).collect();
        self.named_by = NamedBy::Content;
        Ok(())
    }

    /// Tells the user what some columns were read as. It is an error if they hold only whole
    /// numbers in no given unit, since those may be tenths of a millimetre or tips.
    fn accept_parts(&mut self, parts: &Range<usize>, meaning: &'static str) -> Result<(), Error> {
        let finding = message!(
            "has no header row, and its columns {first} to {last} are {meaning}",
            first = parts.start + 1,
            last = parts.end,
            meaning
        );
        let has_decimals = |column| self.sampled(column).any(|cell| cell.contains(['.', ',']));
        if self.options.units.is_none() && !parts.clone().any(has_decimals) {
            let remedy = message!(
                "Whole numbers do not show their unit, so give {units}, 0.1mm or 0.01in",
                units = setting("units").to("mm")
            );
            return Err(self.locate(Error::ambiguous(finding).with_remedy(remedy)));
        }
        let origin = self.origin().clone();
        let statement = "The columns were named by their values";
        let notices = &mut self.findings.notices;
        notices
            .note(NoticeKind::Assumed, statement)
            .about_with(origin, finding);
        Ok(())
    }
}

/// Names the columns of the time, and a station before them. None if there is any other among them.
fn names_up_to_time(roles: &Roles) -> Option<Vec<String>> {
    let name_of = |column: usize| match roles.iter().find(|&(_, &at)| at == column) {
        Some((Role::Day, _)) if !roles.contains_key(&Role::Month) => Some("doy"),
        Some((&role, _)) => synonyms(role).first().copied(),
        None => (column == 0).then_some("station"),
    };
    let last = *roles.values().max()?;
    (0..=last).map(|at| name_of(at).map(String::from)).collect()
}

/// Finds `count` columns that add up to the first or the last of `all`, and are all the others.
fn parts_beside_total(
    numbers: &NumberColumns,
    all: &Range<usize>,
    count: usize,
) -> Option<Range<usize>> {
    if all.len() != count + 1 {
        return None;
    }
    let after_first = all.start + 1..all.end;
    let before_last = all.start..all.end - 1;
    if add_up(numbers, &after_first, all.start) {
        Some(after_first)
    } else {
        add_up(numbers, &before_last, all.end - 1).then_some(before_last)
    }
}

/// Tells whether some columns add up to that of a `total`, in nine of ten wet rows.
fn add_up(numbers: &NumberColumns, parts: &Range<usize>, total: usize) -> bool {
    let mut wet = 0;
    let mut agreeing = 0;
    for row in 0..numbers.rows() {
        let depths = parts.clone().filter_map(|column| numbers.0[column][row]);
        let sum: f64 = depths.filter(|&depth| depth > 0.0).sum();
        if let Some(total) = numbers.0[total][row].filter(|_| sum > 0.0) {
            wet += 1;
            agreeing += usize::from((sum - total).abs() <= TOLERANCE * total);
        }
    }
    wet >= LEAST_WET_ROWS && 10 * agreeing >= 9 * wet
}

/// Tells whether the last three of 31 columns have rain, but never on a day that its month lacks.
fn end_with_their_months(numbers: &NumberColumns, roles: &Roles, days: &Range<usize>) -> bool {
    let mut wet_days = 0;
    let mut lacking_days = 0;
    for row in 0..numbers.rows() {
        let part = |role: Role| numbers.0[roles[&role]][row].unwrap_or(0.0) as i64;
        for (day, column) in (1..).zip(days.clone()).skip(DAYS - 3) {
            let exists = midnight_of(part(Role::Year), part(Role::Month), day).is_some();
            let is_wet = numbers.0[column][row] > Some(0.0);
            if is_wet && !exists {
                return false;
            }
            wet_days += usize::from(is_wet);
            lacking_days += usize::from(!exists);
        }
    }
    wet_days.min(lacking_days) >= LEAST_WET_ROWS
}
