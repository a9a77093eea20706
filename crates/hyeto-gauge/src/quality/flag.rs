//! What the checks found, and what became of it.

use std::fmt;

use hyeto_base::Duration;
use serde::Serialize;

use super::check::Check;
use super::checks::Severity;
use super::evidence::Rain;
use super::part::Part;

/// What became of flagged values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// A check made them missing.
    SetAside,
    /// They were kept.
    Flagged,
    /// They were kept, because the user listed them under `confirm`.
    Confirmed,
    /// They were made missing, because the user listed them under `exclude`.
    Excluded,
}

impl Action {
    /// Gives what is done with a check's findings, unless the user says otherwise.
    pub(super) fn usual_for(severity: Severity) -> Self {
        match severity {
            Severity::Gross => Self::SetAside,
            Severity::Suspect => Self::Flagged,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One finding of a check at a station.
#[derive(Debug, Clone, PartialEq)]
pub struct Flag {
    /// The station's identifier.
    pub station: String,
    /// A hydrological year (`1966`), a day (`1966-11-04`) or the start of a step
    /// (`1966-11-04 02:45`). It is `every-888` for the code 888, and empty for a whole series.
    pub when: String,
    /// What it is raised for.
    pub check: Check,
    /// What became of the values.
    pub action: Action,
    /// The rain concerned, if the flag is about one depth.
    pub(super) rain: Option<Rain>,
    /// The evidence, in words.
    pub detail: String,
    /// What the decision does at each fitted duration, in rising order. It is empty where there are
    /// no design depths, or the flag is about no particular values.
    pub effects: Vec<Effect>,
    /// The hydrological year in which it begins, if it has a time.
    pub(super) year: Option<i16>,
    /// The values concerned. A flag about a whole series has none.
    pub(super) parts: Vec<Part>,
}

/// A station's 100-year depth of one duration, with a flag's decision and with the opposite one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effect {
    /// The duration.
    pub duration: Duration,
    /// The depth as it is.
    pub depth_mm: f64,
    /// The depth if kept values were left out, or those left out were kept.
    pub other_way_mm: f64,
}

impl Effect {
    /// Gives the percentage by which the depth would change if the decision went the other way.
    pub fn change_pct(self) -> f64 {
        100.0 * (self.other_way_mm / self.depth_mm - 1.0)
    }
}

impl Flag {
    /// Makes a flag about a station's whole series.
    pub(super) fn new(station: &str, check: Check, action: Action, detail: String) -> Self {
        Self {
            station: station.to_owned(),
            when: String::new(),
            check,
            action,
            rain: None,
            detail,
            effects: Vec::new(),
            year: None,
            parts: Vec::new(),
        }
    }

    /// Tells whether the values were kept.
    pub fn is_kept(&self) -> bool {
        matches!(self.action, Action::Flagged | Action::Confirmed)
    }

    /// Gives the effect at the duration most affected. Of equal ones, it gives the shortest.
    pub fn largest_effect(&self) -> Option<Effect> {
        let size = |effect: &Effect| effect.change_pct().abs();
        let effects = self.effects.iter().copied();
        effects.min_by(|a, b| size(b).total_cmp(&size(a)))
    }

    /// Gives [`Effect::change_pct`] at the duration most affected.
    pub fn change_100yr_pct(&self) -> Option<f64> {
        self.largest_effect().map(Effect::change_pct)
    }

    /// Gives the rain concerned, if the flag is about one depth.
    pub fn rain(&self) -> Option<Rain> {
        self.rain
    }
}
