//! Keeping long silences from counting as dry in a file that lists only rain.

use hyeto_base::{NoticeKind, Notices, listed, message, setting};
use hyeto_gauge::{Gauge, Measurements, Record};

use super::seconds::{DAY, YEAR};

/// Makes the silences missing that are too long to be droughts, unless the user trusts the gauge.
/// It warns of those, and of a dry year that remains.
pub(crate) fn review_silences(gauge: &mut Gauge, notices: &mut Notices) {
    let Measurements::Record(record) = &mut gauge.measurements else {
        return;
    };
    if gauge.provenance.is_trusted {
        return;
    }
    let outages = record.set_aside_silences();
    if !outages.is_empty() {
        let date = |index: usize| record.time_at(index).date();
        let periods = outages
            .iter()
            .map(|steps| format!("{} to {}", date(steps.start), date(steps.end - 1)));
        let statement = "Stretches that list no rain for far longer than the gauge's dry spells count as missing";
        let trust = setting("trust").to("STATION");
        notices
            .warn(NoticeKind::LeftOut, statement)
            .with_remedy(message!("If they were dry, add {trust}", trust))
            .about_with(
                &gauge.station.id,
                message!("{periods}", periods = listed(periods)),
            );
    }
    let longest = longest_dry_seconds(record);
    if longest > YEAR {
        let wet_only = setting("wet-only");
        let warning = message!(
            "With {wet_only}, a year and more without a row counts as dry",
            wet_only
        );
        notices
            .warn(NoticeKind::Assumed, warning)
            .with_remedy("If the gauge was out, add rows with NA for that time")
            .about_with(
                &gauge.station.id,
                message!("{days} days", days = longest / DAY),
            );
    }
}

/// Gives the length of a record's longest run of dry steps.
fn longest_dry_seconds(record: &Record) -> i64 {
    let runs = record
        .readings
        .split(|&reading| reading != hyeto_gauge::Reading::DRY);
    runs.map(<[_]>::len).max().unwrap_or(0) as i64 * record.step.seconds()
}
