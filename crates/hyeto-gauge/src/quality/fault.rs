//! Reasons why a whole gauge cannot be used as it was read.

use hyeto_base::{Error, Message, message, quoted, setting};

use super::check::Check;

/// An error gives the faults of at most this many stations, and counts the rest.
const MOST_STATIONS_NAMED: usize = 10;

/// Why a gauge cannot be used as it was read: its values do not behave like rain, the results
/// depend on it, and the evidence does not settle what the right values are.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// The check that found it.
    pub check: Check,
    /// The evidence and what it suggests. It begins in lower case, and does not name the station.
    pub cause: Message,
    /// The setting that corrects the values. It begins with a capital.
    pub remedy: Message,
}

impl Fault {
    /// Makes a fault from its parts.
    pub(super) fn new(check: Check, cause: Message, remedy: impl Into<Message>) -> Self {
        Self {
            check,
            cause,
            remedy: remedy.into(),
        }
    }

    /// Gives the cause and the remedy as one text, and adds how to overrule the check.
    pub fn explained(&self, station: &str) -> Message {
        message!(
            "{cause}. {advice}",
            cause = self.cause,
            advice = self.advice(station)
        )
    }

    /// Gives the remedy, and how to overrule the check.
    fn advice(&self, station: &str) -> Message {
        message!(
            "{remedy}. If the values are right as they were read, add {trust}",
            remedy = self.remedy,
            trust = setting("trust").to(station)
        )
    }
}

/// A station's identifier with its fault.
pub(super) struct StationFault<'a> {
    /// The station's identifier.
    pub station: &'a str,
    /// What is wrong with it.
    pub fault: &'a Fault,
}

/// Makes the error that stops a run because of these faults, or None if there are none.
pub(super) fn refusal(faults: &[StationFault<'_>]) -> Option<Error> {
    let (first, others) = faults.split_first()?;
    let mut cause = message!(
        "at {station}, {cause}",
        station = quoted(first.station),
        cause = first.fault.cause
    );
    for other in others.iter().take(MOST_STATIONS_NAMED - 1) {
        // A remedy that many stations share is given once, at the end.
        let own = if other.fault.remedy == first.fault.remedy {
            other.fault.cause.clone()
        } else {
            message!(
                "{cause} ({remedy})",
                cause = other.fault.cause,
                remedy = other.fault.remedy
            )
        };
        let station = quoted(other.station);
        cause = message!("{cause}; at {station}, {own}", cause, station, own);
    }
    if faults.len() > MOST_STATIONS_NAMED {
        let more = faults.len() - MOST_STATIONS_NAMED;
        cause = message!("{cause}; and {more} more stations have faults", cause, more);
    }
    let to_trust = if others.is_empty() {
        first.station
    } else {
        "all"
    };
    Some(Error::ambiguous(cause).with_remedy(first.fault.advice(to_trust)))
}
