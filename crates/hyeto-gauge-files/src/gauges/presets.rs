//! The presets of a file: what is already decided before its layout is worked out.

use super::flags::FlagRule;
use super::layout::{Absent, Arrangement, Clock, Evidence, Layout, WithEvidence};
use hyeto_rain_table::{DateOrder, ReadOptions, Stamp, USUAL_CODES, Units, Values};

/// What is already decided before a file's layout is worked out, each with its evidence.
///
/// The presets begin as the user's settings. If the file is in an agency's format, the rules of
/// that format are then added, such as its unit. Later, a check of the values may change one preset
/// and have the file read again.
#[derive(Clone)]
pub(super) struct Presets {
    /// The user's settings as given. For anything that has a field below, use that field.
    pub options: ReadOptions,
    /// The agency or the format, unless this is a plain table.
    pub format: Option<WithEvidence<&'static str>>,
    /// The unit of a column whose heading gives none.
    pub units: Option<WithEvidence<Units>>,
    /// The evidence for a unit that the format has added to a heading.
    pub added_heading_units: Option<Evidence>,
    /// What each row of a record holds.
    pub values: Option<WithEvidence<Values>>,
    /// The order of day and month in dates such as 01/02/2024.
    pub date_order: Option<WithEvidence<DateOrder>>,
    /// Which end of its step a timestamp marks.
    pub stamp: WithEvidence<Stamp>,
    /// Whether a step is dry or missing when the file has no row for it, or only a dash.
    pub absent: WithEvidence<Absent>,
    /// The numbers that stand for "missing".
    pub missing: Vec<WithEvidence<Vec<f64>>>,
    /// The agency's rules for columns of flags.
    pub flags: &'static [FlagRule],
}

impl Presets {
    /// Takes the user's settings, and the defaults where there are none.
    pub fn from_options(options: &ReadOptions) -> Self {
        let stamp = match options.stamp {
            Stamp::End => WithEvidence::assumed(Stamp::End),
            Stamp::Start => WithEvidence::given_by_setting(Stamp::Start, "stamp"),
        };
        let absent = if options.wet_only {
            WithEvidence::given_by_setting(Absent::Dry, "wet-only")
        } else {
            WithEvidence::assumed(Absent::Missing)
        };
        let mut missing = vec![WithEvidence::assumed(USUAL_CODES.to_vec())];
        if !options.missing.is_empty() {
            missing.push(WithEvidence::given_by_setting(
                options.missing.clone(),
                "missing",
            ));
        }
        let units = match (options.true_units_of_everything(), options.units) {
            (Some(units), _) => Some(WithEvidence::given_by_setting(units, "true-units")),
            (None, Some(units)) => Some(WithEvidence::given_by_setting(units, "units")),
            (None, None) => None,
        };
        let date_order = options.date_order;
        Self {
            options: options.clone(),
            format: None,
            units,
            added_heading_units: None,
            values: options
                .values
                .map(|values| WithEvidence::given_by_setting(values, "values")),
            date_order: date_order.map(|order| WithEvidence::given_by_setting(order, "date-order")),
            stamp,
            absent,
            missing,
            flags: &[],
        }
    }

    /// Begins a layout with the parts that apply to every file: the format and the missing codes.
    pub fn begin_layout(&self, arrangement: WithEvidence<Arrangement>) -> Layout {
        let traces = &self.options.trace;
        let given = WithEvidence::given_by_setting(traces.clone(), "trace");
        Layout {
            traces: Vec::from_iter((!traces.is_empty()).then_some(given)),
            format: self.format.clone(),
            missing: self.missing.clone(),
            ..Layout::new(arrangement)
        }
    }

    /// Takes the codes for "missing" that a format defines, in place of the usual ones.
    pub fn use_codes_of_format(&mut self, codes: &[f64], format: &'static str) {
        self.missing
            .retain(|group| group.evidence != Evidence::Assumed);
        self.missing
            .push(WithEvidence::fixed_by_format(codes.to_vec(), format));
    }

    /// Gives the clock that the timestamps follow: the user's time zone if there is one. Otherwise
    /// the timestamps are used as they are written.
    pub fn clock(&self) -> WithEvidence<Clock> {
        match &self.options.timezone {
            Some(zone) => WithEvidence::given_by_setting(Clock::Zone(zone.clone()), "timezone"),
            None => WithEvidence::assumed(Clock::AsWritten),
        }
    }

    /// Gives the step that the user has set, if any.
    pub fn step(&self) -> Option<WithEvidence<hyeto_base::Duration>> {
        self.options
            .step
            .map(|step| WithEvidence::given_by_setting(step, "step"))
    }
}
