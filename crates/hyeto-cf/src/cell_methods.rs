//! The attribute `cell_methods`, which says how a value sums up its time (CF section 7.3).
//!
//! It is a list of entries such as `area: mean time: sum within days time: maximum over days`. The
//! entries are in the order in which they were applied, and several names may share one method.

use hyeto_base::WrittenDuration;

/// How a value sums up the rain of its time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Method {
    /// Nothing is said.
    Unstated,
    /// It is the value at an instant.
    Point,
    /// It is the sum.
    Sum,
    /// It is the mean.
    Mean,
    /// It is the largest of some shorter periods.
    Maximum,
    /// It is a statistic that no design can use, such as a variance or a mean over years.
    Unusable,
}

/// The methods of CF's appendix E that give [`Method::Unusable`].
const OTHER_STATISTICS: [&str; 13] = [
    "minimum",
    "median",
    "mode",
    "mid_range",
    "range",
    "standard_deviation",
    "variance",
    "root_mean_square",
    "sum_of_squares",
    "mean_of_upper_decile",
    "minimum_absolute_value",
    "mean_absolute_value",
    "maximum_absolute_value",
];

/// What `cell_methods` says of time.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OverTime {
    /// The method that was applied last, and so made the values.
    pub method: Method,
    /// The spacing of the values that this method was applied to, if that is said.
    pub interval: Option<WrittenDuration>,
}

impl OverTime {
    /// Reads the attribute, for a variable whose dimension of time has this name.
    pub fn read(cell_methods: &str, time_name: &str) -> Self {
        let spaced = cell_methods.to_lowercase().replace(':', ": ");
        let time_name = time_name.to_lowercase();
        let mut over_time = Self {
            method: Method::Unstated,
            interval: None,
        };
        let mut earlier_method = Method::Unstated;
        for entry in entries(&spaced) {
            let is_time = |name: &&str| *name == "time" || *name == time_name;
            if entry.names.iter().any(is_time) {
                earlier_method = over_time.method;
                over_time = Self {
                    method: entry.method(),
                    interval: entry.interval(),
                };
                if over_time.method == Method::Maximum && earlier_method != Method::Unstated {
                    over_time.interval = over_time.interval.or(entry.period_compared());
                }
            }
        }
        if earlier_method == Method::Unusable {
            over_time.method = Method::Unusable;
        }
        over_time
    }
}

/// One entry of the attribute.
#[derive(Default)]
struct Entry<'a> {
    /// The dimensions that it is about, without their colons.
    names: Vec<&'a str>,
    /// The method, and the words that qualify it, such as `over days`.
    words: Vec<&'a str>,
    /// The words in brackets, such as `interval: 1 hour`.
    remarks: Vec<&'a str>,
}

/// Splits the attribute into its entries. A blank must follow each colon.
fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    let mut entry = Entry::default();
    for part in text.split(')') {
        let (outside, in_brackets) = part.split_once('(').unwrap_or((part, ""));
        for word in outside
            .split([' ', ',', ';'])
            .filter(|word| !word.is_empty())
        {
            let Some(name) = word.strip_suffix(':') else {
                entry.words.push(word);
                continue;
            };
            if !entry.words.is_empty() {
                entries.push(std::mem::take(&mut entry));
            }
            entry.names.push(name);
        }
        entry.remarks.extend(in_brackets.split_whitespace());
    }
    entries.push(entry);
    entries
}

impl Entry<'_> {
    /// Gives the entry's method. A word that CF does not have says nothing.
    fn method(&self) -> Method {
        match self.words[..] {
            [.., "over", "years"] => Method::Unusable,
            ["point", ..] => Method::Point,
            ["sum", ..] => Method::Sum,
            ["mean", ..] => Method::Mean,
            ["maximum" | "max", ..] => Method::Maximum,
            [other, ..] if OTHER_STATISTICS.contains(&other) => Method::Unusable,
            _ => Method::Unstated,
        }
    }

    /// Reads the remark `interval: NUMBER UNIT`.
    fn interval(&self) -> Option<WrittenDuration> {
        match self.remarks[..] {
            ["interval:", number, unit, ..] => format!("{number} {unit}").parse().ok(),
            ["interval:", joined] => joined.parse().ok(),
            _ => None,
        }
    }

    /// Reads `over hours` as the periods whose values were compared. `over days` is left alone,
    /// since it is also written for windows of several days.
    fn period_compared(&self) -> Option<WrittenDuration> {
        match self.words[..] {
            [.., "over", "hours"] => "1h".parse().ok(),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_method_over_time_counts() {
        for (text, method) in [
            ("", Method::Unstated),
            ("area: maximum", Method::Unstated),
            ("area: time: mean", Method::Mean),
            ("time: lat: MEAN lon: maximum", Method::Mean),
            ("valid_time:sum", Method::Sum),
            ("leadtime: maximum", Method::Unstated),
            (
                "time: mean (comment: time: maximum is elsewhere)",
                Method::Mean,
            ),
            (
                "time: sum within days time: maximum over days",
                Method::Maximum,
            ),
            (
                "time: maximum within years time: mean over years",
                Method::Unusable,
            ),
            ("time: variance", Method::Unusable),
        ] {
            assert_eq!(OverTime::read(text, "valid_time").method, method, "{text}");
        }
    }

    #[test]
    fn an_interval_is_read() {
        let over_time = OverTime::read("time: maximum (interval: 15 min comment: x)", "time");
        assert_eq!(over_time.interval, "15min".parse().ok());
    }
}
