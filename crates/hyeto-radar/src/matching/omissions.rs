//! Why some windows of a gauge give no pair, and what the user is told of that.
//!
//! A pair is the moments of the gate above a gauge, with the gauge's rain in one window of time,
//! such as five minutes. An omission is a window with scans that gave no pair.

use std::collections::BTreeMap;

use hyeto_base::{Error, Message, NoticeKind, Notices, message, setting};

/// The user is warned if there is more than one disagreement for every this many pairs with rain. A
/// disagreement is a wet gauge under no echo, or a dry one under strong echo. The limit is hyeto's
/// own.
const WET_PAIRS_PER_DISAGREEMENT: usize = 5;

/// Why a window gives no pair. The causes are reported in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Omission {
    /// The gauge has no rain, though the echo is strong.
    DryUnderStrongEcho,
    /// The gauge has rain, though there is no echo or hardly any.
    WetUnderNoEcho,
    /// The scans leave too much of the window unseen.
    NotCovered,
    /// The gate is clutter or has no data.
    RainNotSeen,
    /// The gate is dry, so it has no moments.
    NoEcho,
    /// The gauge has no reading for some of the window.
    NoReading,
    /// Every scan is too far from the middle of the window.
    BeyondTolerance,
}

impl Omission {
    /// Gives the cause in words.
    fn words(self) -> &'static str {
        match self {
            Self::DryUnderStrongEcho => "a dry gauge under strong echo",
            Self::WetUnderNoEcho => "a wet gauge under no echo",
            Self::NotCovered => "the scans do not cover the window",
            Self::RainNotSeen => "clutter or no data above the gauge",
            Self::NoEcho => "no echo",
            Self::NoReading => "the gauge has no usable reading",
            Self::BeyondTolerance => "the scan is too far off in time",
        }
    }

    /// Names the setting that would give these windows a pair, if there is one.
    fn advice(self) -> Option<Message> {
        match self {
            Self::BeyondTolerance => Some(message!(
                "beyond {tolerance}",
                tolerance = setting("tolerance")
            )),
            _ => None,
        }
    }
}

/// The windows that gave no pair, counted by cause.
#[derive(Default)]
pub(super) struct Omissions {
    /// The count of each cause that has occurred.
    counts: BTreeMap<Omission, usize>,
}

impl Omissions {
    /// Counts one more window under a cause.
    pub fn add(&mut self, cause: Omission) {
        *self.counts.entry(cause).or_default() += 1;
    }

    /// Gives the count of one cause.
    fn count(&self, cause: Omission) -> usize {
        self.counts.get(&cause).copied().unwrap_or(0)
    }

    /// Makes the error for when there is no pair at all, with the count of each cause.
    pub fn into_error(self) -> Error {
        let remedy = if self.counts.keys().eq([&Omission::NotCovered]) {
            message!(
                "Give more scans, or a shorter {window}",
                window = setting("window")
            )
        } else {
            message!(
                "Check the gauges' coordinates, dates and {timezone}",
                timezone = setting("timezone"),
            )
        };
        let mut parts = vec![Message::from("no gate pairs with a gauge")];
        for (cause, count) in self.counts {
            let words = cause.words();
            parts.push(match cause.advice() {
                Some(advice) => message!("{words}: {count} ({advice})", words, count, advice),
                None => message!("{words}: {count}", words, count),
            });
        }
        Error::insufficient(Message::joined(parts, "; ")).with_remedy(remedy)
    }

    /// Notes the count of each cause, and warns if radar and gauges often disagree on whether it
    /// rains.
    pub fn report(&self, wet_pairs: usize, notices: &mut Notices) {
        let disagreements =
            self.count(Omission::WetUnderNoEcho) + self.count(Omission::DryUnderStrongEcho);
        if WET_PAIRS_PER_DISAGREEMENT * disagreements > wet_pairs {
            let message = "Radar and gauges often disagree on whether it rains";
            let remedy = message!(
                "Check the gauges' {timezone}, {stamp} and coordinates",
                timezone = setting("timezone"),
                stamp = setting("stamp"),
            );
            notices
                .warn(NoticeKind::Doubtful, message)
                .with_remedy(remedy);
        }
        for (cause, count) in &self.counts {
            let notice = notices.note(NoticeKind::LeftOut, "Some readings gave no pair");
            let subject = format!("{}: {count}", cause.words());
            match cause.advice() {
                Some(advice) => notice.about_with(subject, advice),
                None => notice.about(subject),
            }
        }
    }
}
