//! Reasons why a whole gauge cannot be used as it was read.

use hyeto_base::{Error, Message, counted, message, quoted, setting};

use super::check::Check;
use crate::station::Station;

/// An error gives the faults of at most this many stations, and counts the rest.
const MOST_STATIONS_NAMED: usize = 10;
/// One remedy is advised for the whole input if more than this share of its gauges need it.
const NEARLY_ALL: f64 = 0.67;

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
    /// The remedy if every station has the fault, where `remedy` names this station alone.
    pub remedy_for_all: Option<Message>,
}

impl Fault {
    /// Makes a fault from its parts.
    pub(super) fn new(check: Check, cause: Message, remedy: impl Into<Message>) -> Self {
        Self {
            check,
            cause,
            remedy: remedy.into(),
            remedy_for_all: None,
        }
    }

    /// Adds the remedy for an input in which every station has this fault.
    pub(super) fn with_remedy_for_all(mut self, remedy: Message) -> Self {
        self.remedy_for_all = Some(remedy);
        self
    }

    /// Gives the remedy for an input that has this fault throughout, and how to overrule the check.
    pub fn advice_for_all(&self) -> Message {
        let remedy = self.remedy_for_all.as_ref().unwrap_or(&self.remedy);
        or_trust(remedy.clone(), "all")
    }

    /// Gives the cause and the remedy as one text, and adds how to overrule the check.
    pub fn explained(&self, station: &Station) -> Message {
        message!(
            "{cause}. {advice}",
            cause = self.cause,
            advice = or_trust(self.remedy.clone(), &station.id_in_settings())
        )
    }
}

/// A station with its fault.
pub(super) struct StationFault<'a> {
    /// The station.
    pub station: &'a Station,
    /// What is wrong with it.
    pub fault: &'a Fault,
}

/// Makes the error that stops a run because of these faults, which are among this many gauges. None
/// if there are no faults.
pub(super) fn refusal(faults: &[StationFault<'_>], gauges: usize) -> Option<Error> {
    let first = faults.first()?;
    let shared = shared_remedy(faults, gauges);
    let mut parts = Vec::new();
    for own in faults.iter().take(MOST_STATIONS_NAMED) {
        let station = quoted(&own.station.id);
        let cause = &own.fault.cause;
        parts.push(message!(
            "at {station}, {cause}",
            station,
            cause = cause.clone()
        ));
        if shared.is_some() {
            break;
        }
    }
    let unnamed = faults.len() - parts.len();
    let mut cause = Message::joined(parts, "; ");
    if unnamed > 0 {
        let more = counted(unnamed, "more station");
        cause = message!("{cause}. So it is at {more}", cause, more);
    }
    let remedy = match shared {
        Some(remedy) => remedy.clone(),
        None => distinct_remedies(faults),
    };
    let to_trust = match faults {
        [_] => first.station.id_in_settings(),
        _ => "all".to_owned(),
    };
    Some(Error::ambiguous(cause).with_remedy(or_trust(remedy, &to_trust)))
}

/// Finds a remedy for the whole input, if nearly all of its gauges need that one. The few others
/// are then likely to have the same fault, and too little rain to show it.
fn shared_remedy<'a>(faults: &[StationFault<'a>], gauges: usize) -> Option<&'a Message> {
    let remedy = faults.first()?.fault.remedy_for_all.as_ref()?;
    let needs_it = |own: &&StationFault<'_>| own.fault.remedy_for_all.as_ref() == Some(remedy);
    let share = faults.iter().filter(needs_it).count() as f64 / gauges as f64;
    (share > NEARLY_ALL).then_some(remedy)
}

/// Joins the remedies of the stations that an error names, each remedy once.
fn distinct_remedies(faults: &[StationFault<'_>]) -> Message {
    let mut remedies = Vec::new();
    for own in faults.iter().take(MOST_STATIONS_NAMED) {
        if !remedies.contains(&own.fault.remedy) {
            remedies.push(own.fault.remedy.clone());
        }
    }
    Message::joined(remedies, ". ")
}

/// Adds to a remedy how to overrule the check at a station.
fn or_trust(remedy: Message, station: &str) -> Message {
    message!(
        "{remedy}. If the values are right as they were read, add {trust}",
        remedy,
        trust = setting("trust").to(station)
    )
}
