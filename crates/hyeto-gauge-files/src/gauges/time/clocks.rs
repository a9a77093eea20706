//! Telling the user what was assumed of a file's dates and clock, and asking where it matters.

use hyeto_base::{Duration, Error, NoticeKind, Notices, message, setting};
use hyeto_gauge::{Gauge, Measurements};
use hyeto_rain_table::{Origin, ReadOptions, TimeCount};

use crate::gauges::layout::{Clock, Layout, WithEvidence};

/// Tells the user how dates were read that do not show their whole meaning.
pub(crate) fn report_dates(
    layout: &Layout,
    options: &ReadOptions,
    origin: &Origin,
    notices: &mut Notices,
) {
    if let (Some(first), None) = (layout.stamp_style.century_start, options.century_start) {
        let note = message!(
            "Two-digit years were taken as {first} to {last}",
            first,
            last = first + 99
        );
        let start = setting("century-start");
        notices
            .note(NoticeKind::Assumed, note)
            .with_remedy(message!(
                "For other years, give the first with {start}",
                start
            ))
            .about(origin);
    }
    if let Some(count) = layout.stamp_style.count.map(TimeCount::words) {
        let note = message!("Times that are numbers were read as {count}", count);
        notices.note(NoticeKind::Assumed, note).about(origin);
    }
    if let Some(letters) = layout.unclear_zone {
        let note = message!(
            "{letters} names several zones, and was taken as the most usual",
            letters = letters.to_uppercase()
        );
        let timezone = setting("timezone");
        notices
            .note(NoticeKind::Assumed, note)
            .with_remedy(message!(
                "To place the rain in UTC, give {timezone}",
                timezone
            ))
            .about(origin);
    }
}

/// Puts records on the standard time of the user's zone, in a file whose arrangement has the same
/// steps on every day and so cannot follow summer time.
pub(crate) fn apply_standard_time(
    layout: &mut Layout,
    gauges: &mut [Gauge],
    options: &ReadOptions,
    origin: &Origin,
    notices: &mut Notices,
) {
    let (None, Some(zone)) = (&layout.zone, &options.timezone) else {
        return;
    };
    let mut has_summer_time = false;
    for gauge in gauges {
        if let Measurements::Record(record) = &mut gauge.measurements
            && record.step < Duration::DAY
            && record.utc_offset.is_none()
        {
            let [january, july] = zone.seasonal_offsets(record.start);
            has_summer_time |= january != july;
            record.utc_offset = Some(january.min(july));
            let clock = Clock::Zone(zone.clone());
            layout.zone = Some(WithEvidence::given_by_setting(clock, "timezone"));
        }
    }
    if has_summer_time {
        let note = message!(
            "A file with the same steps on every day was taken to keep the standard time of {zone}",
            zone
        );
        notices.note(NoticeKind::Assumed, note).about(origin);
    }
}

/// Makes the error for a zone's abbreviation whose meaning changes the result.
pub(crate) fn unclear_zone_error(letters: &str) -> Error {
    let letters = letters.to_uppercase();
    let timezone = setting("timezone");
    Error::ambiguous(message!(
        "{letters} names several zones, and other stamps of the station are in another zone",
        letters
    ))
    .with_remedy(message!(
        "Say where the gauge is with {timezone}, such as America/Chicago, Asia/Shanghai or \
         Europe/Dublin",
        timezone
    ))
}
