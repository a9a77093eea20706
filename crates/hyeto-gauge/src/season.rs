//! A part of the year, as a set of months.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use hyeto_base::time::MONTH_NAMES;
use hyeto_base::{Error, message, quoted};

use crate::year_start::month_named;

/// Two gauges' seasons are alike if they differ by no more than this many months. The value is
/// hyeto's own choice.
const MOST_DIFFERING_MONTHS: usize = 1;

/// It takes this many gauges that are read all year to interpolate between them.
const FEWEST_ALL_YEAR_GAUGES: usize = 3;

/// Some months of the year, but neither all nor none. It is written like `April-October`, with `;`
/// between separate stretches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Season {
    /// Whether each month belongs to it, from January.
    has_month: [bool; 12],
}

impl Season {
    /// Makes the season of the marked months, from January. It is None if all or none are marked.
    pub fn of_months(has_month: [bool; 12]) -> Option<Self> {
        let is_a_part = has_month.contains(&true) && has_month.contains(&false);
        is_a_part.then_some(Self { has_month })
    }

    /// Tells whether the maxima of two gauges are of the same part of the year, so that they may
    /// inform each other. None is the whole year, which is like no season.
    pub fn are_alike(one: Option<Self>, other: Option<Self>) -> bool {
        let (Some(one), Some(other)) = (one, other) else {
            return one == other;
        };
        let differing = (0..12).filter(|&month| one.has_month[month] != other.has_month[month]);
        differing.count() <= MOST_DIFFERING_MONTHS
    }

    /// Chooses the part of the year that a network's maps and sites are for, given the season of
    /// each gauge. It is the whole year if enough gauges are read all year, and otherwise the
    /// season that most gauges are alike in.
    pub fn of_network(seasons: &[Option<Self>]) -> Option<Self> {
        let count_alike = |one: Option<Self>| {
            let others = seasons.iter();
            others.filter(|&&other| Self::are_alike(one, other)).count()
        };
        if count_alike(None) >= FEWEST_ALL_YEAR_GAUGES {
            return None;
        }
        let distinct: BTreeSet<Option<Self>> = seasons.iter().copied().collect();
        // Of seasons that are equally common, the last is taken. That is the whole year, if any.
        let candidates = distinct.into_iter().rev();
        candidates.max_by_key(|&season| count_alike(season))?
    }

    /// Tells whether the season has a month. January is 0, and also 12.
    fn has(self, month: usize) -> bool {
        self.has_month[month % 12]
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stretches = Vec::new();
        for (first, first_name) in MONTH_NAMES.into_iter().enumerate() {
            let begins_a_stretch = self.has(first) && !self.has(first + 11);
            if !begins_a_stretch {
                continue;
            }
            let mut last = first;
            while self.has(last + 1) {
                last += 1;
            }
            if last == first {
                stretches.push(first_name.to_owned());
            } else {
                stretches.push(format!("{first_name}-{}", MONTH_NAMES[last % 12]));
            }
        }
        f.write_str(&stretches.join(";"))
    }
}

impl FromStr for Season {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let error = || {
            Error::invalid(message!("{text} is not a season", text = quoted(text)))
                .with_remedy("Write it like April-October, or leave it empty for the whole year")
        };
        let mut has_month = [false; 12];
        for stretch in text.split(';') {
            let (first, last) = stretch.split_once('-').unwrap_or((stretch, stretch));
            let first = month_named(first.trim()).ok_or_else(error)? as usize - 1;
            let last = month_named(last.trim()).ok_or_else(error)? as usize - 1;
            let further_months = (last + 12 - first) % 12;
            for month in first..=first + further_months {
                has_month[month % 12] = true;
            }
        }
        Self::of_months(has_month).ok_or_else(error)
    }
}
