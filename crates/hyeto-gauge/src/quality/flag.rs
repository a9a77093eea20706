//! What the checks found, and what became of it.

use std::fmt;

use serde::Serialize;

use super::check::Check;
use super::checks::Severity;
use super::evidence::Rain;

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
    /// (`1966-11-04 02:45`). It is empty for a whole series.
    pub when: String,
    /// What it is raised for.
    pub check: Check,
    /// What became of the values.
    pub action: Action,
    /// The rain concerned, if the flag is about one depth.
    pub(super) rain: Option<Rain>,
    /// The evidence, in words.
    pub detail: String,
}

impl Flag {
    /// Gives the rain concerned, if the flag is about one depth.
    pub fn rain(&self) -> Option<Rain> {
        self.rain
    }
}
