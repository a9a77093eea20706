//! Telling the user what the checks found.

use hyeto_base::{Notice, NoticeKind, Notices, counted, message, setting};

use super::check::Check;
use super::flag::{Action, Effect, Flag};
use super::options::{Period, QualityOptions};

/// A kept value gets a warning if leaving it out changes a 100-year depth by this many percent.
const NOTABLE_CHANGE_PCT: f64 = 2.0;
/// One sound record in five has an outlier, so an outlier must change it by this many. Both limits
/// are hyeto's own choices.
const NOTABLE_CHANGE_OF_OUTLIER_PCT: f64 = 10.0;

impl QualityOptions {
    /// Adds notices of what was set aside, of how many values are suspect, and of the entries under
    /// `exclude` and `confirm` that matched nothing.
    pub fn report(&self, flags: &[Flag], notices: &mut Notices) {
        warn_of_set_aside(flags, notices);
        warn_of_kept_extremes(flags, notices);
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
    // A flag without values is of a station that is left out, which has a warning of its own.
    for flag in with_action(flags, Action::SetAside).filter(|flag| !flag.parts.is_empty()) {
        let warning = match flag.check {
            Check::Code => "Some numbers are codes and not rain, and were set aside as missing",
            _ => "Impossible values and gross errors were set aside as missing",
        };
        let confirm = setting("confirm").to(as_period(flag));
        let notice = notices.warn(NoticeKind::LeftOut, warning);
        if notice.remedy.is_none() {
            notice.with_remedy(message!("To keep one, name it as in {confirm}", confirm));
        }
        add_subject(notice, flag);
    }
}

/// Warns of each doubtful value that was kept, if the design depths rest on it. Where there are no
/// design depths, it warns of spikes and of days with dry neighbours.
fn warn_of_kept_extremes(flags: &[Flag], notices: &mut Notices) {
    for flag in with_action(flags, Action::Flagged) {
        let is_notable = match (flag.change_100yr_pct(), flag.check) {
            (Some(change), Check::Outlier) => change.abs() >= NOTABLE_CHANGE_OF_OUTLIER_PCT,
            (Some(change), _) => change.abs() >= NOTABLE_CHANGE_PCT,
            (None, check) => matches!(check, Check::Spike | Check::DryNeighbours),
        };
        let is_same_storm = |other: &Flag| {
            other.station == flag.station
                && other.year == flag.year
                && other.is_kept()
                && matches!(other.check, Check::Spike | Check::DryNeighbours)
        };
        if !is_notable || (flag.check == Check::Outlier && flags.iter().any(is_same_storm)) {
            continue;
        }
        let warning = "Some doubtful values may be true, and were kept";
        let exclude = setting("exclude").to(as_period(flag));
        let notice = notices.warn(NoticeKind::Doubtful, warning);
        if notice.remedy.is_none() {
            notice.with_remedy(message!(
                "If one is false, name it as in {exclude}",
                exclude
            ));
        }
        add_subject(notice, flag);
    }
}

/// Writes a flag's station and time as the settings `confirm` and `exclude` take them.
fn as_period(flag: &Flag) -> String {
    format!("{}@{}", flag.station, flag.when.replace(' ', "T"))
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
            let remedy = message!(
                "Enter the storm's depth if it is known, or leave the year out with {exclude}",
                exclude = setting("exclude").to("STATION@YEAR")
            );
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

/// Names a flag's station and time in a notice, with its rain, its evidence and its effect.
fn add_subject(notice: &mut Notice, flag: &Flag) {
    let detail = &flag.detail;
    let mut described = match flag.rain {
        Some(rain) => message!(
            "{depth:.1} mm in {duration}, {detail}",
            depth = rain.depth_mm,
            duration = rain.duration,
            detail
        ),
        None => message!("{detail}", detail),
    };
    for effect in effects_to_tell(flag) {
        let (with_mm, without_mm) = if flag.is_kept() {
            (effect.depth_mm, effect.other_way_mm)
        } else {
            (effect.other_way_mm, effect.depth_mm)
        };
        described = message!(
            "{described}; the 100-year depth in {duration} is {with_mm:.1} mm with it and \
             {without_mm:.1} mm without",
            described,
            duration = effect.duration,
            with_mm,
            without_mm
        );
    }
    notice.about_with(format!("{} {}", flag.station, flag.when), described);
}

/// Lists a flag's effect at the duration of its own rain, and at that most affected.
fn effects_to_tell(flag: &Flag) -> Vec<Effect> {
    let own_duration = flag.rain.map(|rain| rain.duration);
    let largest = flag.largest_effect();
    let mut effects = flag.effects.clone();
    effects.retain(|effect| Some(effect.duration) == own_duration || Some(*effect) == largest);
    effects.retain(|effect| effect.other_way_mm != effect.depth_mm);
    effects
}
