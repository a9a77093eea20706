//! Telling the user what the checks found.

use hyeto_base::{Notice, NoticeKind, Notices, counted, message};

use super::check::Check;
use super::flag::{Action, Flag};
use super::options::{Period, QualityOptions};

impl QualityOptions {
    /// Adds notices of what was set aside, of how many values are suspect, and of the entries under
    /// `exclude` and `confirm` that matched nothing.
    pub fn report(&self, flags: &[Flag], notices: &mut Notices) {
        warn_of_set_aside(flags, notices);
        warn_of_wrong_units(flags, notices);
        warn_of_missed_storms(flags, notices);
        note_suspect_values(flags, notices);
        warn_of_unmatched(&self.exclude, Action::Excluded, flags, notices);
        warn_of_unmatched(&self.confirm, Action::Confirmed, flags, notices);
    }
}

/// Lists the flags that have this action.
fn with_action(flags: &[Flag], action: Action) -> impl Iterator<Item = &Flag> {
    flags.iter().filter(move |flag| flag.action == action)
}

/// Warns of each value that a check made missing.
fn warn_of_set_aside(flags: &[Flag], notices: &mut Notices) {
    for flag in with_action(flags, Action::SetAside) {
        let warning = "Impossible values and gross errors were set aside as missing";
        let notice = notices
            .warn(NoticeKind::LeftOut, warning)
            .with_remedy("To keep one, list it under confirm in the settings file");
        add_subject(notice, flag);
    }
}

/// Warns of each value that was kept although it points to a wrong unit.
fn warn_of_wrong_units(flags: &[Flag], notices: &mut Notices) {
    for flag in with_action(flags, Action::Flagged) {
        if flag.check == Check::Impossible {
            let warning = "Some stations may be in the wrong unit for all or part of their record";
            let notice = notices
                .warn(NoticeKind::Doubtful, warning)
                .with_remedy("Check them before using their depths");
            add_subject(notice, flag);
        }
    }
}

/// Warns of each gap during a storm that the neighbours saw.
fn warn_of_missed_storms(flags: &[Flag], notices: &mut Notices) {
    for flag in with_action(flags, Action::Flagged) {
        if flag.check == Check::MissedStorm {
            let warning = "Some gauges have a gap during a storm that their neighbours saw, so \
                           that year's maximum may be too low";
            let remedy = "Enter the storm's depth if it is known, or list the year under exclude \
                          in the settings file";
            let notice = notices.warn(NoticeKind::Doubtful, warning);
            add_subject(notice.with_remedy(remedy), flag);
        }
    }
}

/// Notes how many flags were raised on values that were kept.
fn note_suspect_values(flags: &[Flag], notices: &mut Notices) {
    let suspect = with_action(flags, Action::Flagged).count();
    if suspect > 0 {
        let note = message!(
            "The quality checks raised {flags} on values that were kept",
            flags = counted(suspect, "flag")
        );
        notices
            .note(NoticeKind::Doubtful, note)
            .with_remedy("`hyeto idf` lists them in flags.csv");
    }
}

/// Warns of each of the user's periods that led to no flag with the action that it asks for.
fn warn_of_unmatched(periods: &[Period], action: Action, flags: &[Flag], notices: &mut Notices) {
    for period in periods {
        if !with_action(flags, action).any(|flag| period.covers(flag)) {
            let warning = "Some entries under exclude or confirm match nothing";
            notices
                .warn(NoticeKind::Skipped, warning)
                .with_remedy("Write the station and time as flags.csv does")
                .about(format!("{} {}", period.station, period.when));
        }
    }
}

/// Names a flag's station and time in a notice, with its rain and its evidence.
fn add_subject(notice: &mut Notice, flag: &Flag) {
    let detail = &flag.detail;
    let described = match flag.rain {
        Some(rain) => message!(
            "{depth:.1} mm in {duration}, {detail}",
            depth = rain.depth_mm,
            duration = rain.duration,
            detail
        ),
        None => message!("{detail}", detail),
    };
    notice.about_with(format!("{} {}", flag.station, flag.when), described);
}
