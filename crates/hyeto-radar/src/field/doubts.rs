//! What the user should know of the rain of a sequence of scans.
//!
//! A doubt is a reason to trust the result less, which becomes a warning or a note. A cell is one
//! square of the map of rain, and it is unseen in a scan that has no data for it.

use hyeto_base::{NoticeKind, Notices, counted, message, setting};
use hyeto_echo::ScanFindings;

use super::basin::{LEAST_BASIN_COVERAGE, WHOLE_BASIN};
use super::rain_field::{RainField, ScanSummary};
use crate::rate::{Basis, RainMethod};

/// A smaller share of cells without a total is not worth a warning.
const NOTABLE_LOST_SHARE: f64 = 0.01;

/// Tells the user of each doubt that applies. `lost_share` is the share of cells without a total.
pub(super) fn report_doubts(field: &RainField, lost_share: f64, notices: &mut Notices) {
    report_blank_scans(&field.scans, notices);
    if lost_share >= NOTABLE_LOST_SHARE {
        let message = message!(
            "{percent:.0}% of the cells have no total, \
             since they went unseen during over a tenth of the rain",
            percent = 100.0 * lost_share,
        );
        notices.warn(NoticeKind::Skipped, message);
    }
    let findings: Vec<ScanFindings> = field
        .scans
        .iter()
        .map(|scan| scan.findings.clone())
        .collect();
    field.chain.method.report(&findings, notices);
    report_gaps(field, notices);
    report_unseen_basin(field, notices);
    report_model(field, notices);
}

/// Warns of each scan in which no cell is known.
fn report_blank_scans(scans: &[ScanSummary], notices: &mut Notices) {
    for scan in scans.iter().filter(|scan| scan.mean_mm_h.is_nan()) {
        let message = "Some scans have no data at all, and the rain of their time is in no total. \
                       A file with one code for no echo and no data may simply be dry";
        notices.warn(NoticeKind::LeftOut, message).about(&scan.name);
    }
}

/// Warns of the gaps between scans, and names the scan before each.
fn report_gaps(field: &RainField, notices: &mut Notices) {
    let timeline = &field.timeline;
    let count = timeline.gaps().count();
    if count == 0 {
        return;
    }
    let seconds: i64 = timeline.gaps().map(|gap| gap.end - gap.start).sum();
    let message = message!(
        "The scans have {gaps} of over {minutes} minutes, {hours:.2} hours in all. \
         The rain of that time is unknown, and in no total",
        gaps = counted(count, "gap"),
        minutes = timeline.max_gap / 60,
        hours = seconds as f64 / 3600.0,
    );
    let remedy = message!(
        "{max_gap} bridges longer intervals",
        max_gap = setting("max-gap")
    );
    let notice = notices
        .warn(NoticeKind::Uncertain, message)
        .with_remedy(remedy);
    for gap in timeline.gaps() {
        let index_before_gap = field.scans.partition_point(|scan| scan.seconds < gap.start);
        let minutes = (gap.end - gap.start) / 60;
        notice.about(format!(
            "{minutes} minutes after {}",
            field.scans[index_before_gap].name
        ));
    }
}

/// Warns if some scans see too little of the basin to give its mean.
fn report_unseen_basin(field: &RainField, notices: &mut Notices) {
    let Some(rates) = field.basin_rates() else {
        return;
    };
    let missing = rates.iter().filter(|rate| rate.is_nan()).count();
    if missing > 0 {
        let message = message!(
            "The basin's mean is missing in {scans}, \
             where the radar sees under {percent:.0}% of it",
            scans = counted(missing, "scan"),
            percent = 100.0 * LEAST_BASIN_COVERAGE,
        );
        notices.warn(NoticeKind::Skipped, message);
    }
    for part in field.basin_series() {
        if part.name != WHOLE_BASIN && part.rates_mm_h().iter().any(|rate| rate.is_nan()) {
            let message = message!(
                "The means of some parts of the basin are missing \
                 where the radar sees under {percent:.0}% of them",
                percent = 100.0 * LEAST_BASIN_COVERAGE,
            );
            notices.warn(NoticeKind::Skipped, message).about(part.name);
        }
    }
}

/// Tells how much of the rain a model gave itself, and warns of one that does not say its band.
fn report_model(field: &RainField, notices: &mut Notices) {
    let RainMethod::Model(model) = &field.chain.method else {
        return;
    };
    let share = field.share_of(Basis::Model);
    let message = message!(
        "The model gave {rain:.0}% of the rain, at {gates:.0}% of the wet gates. \
         The others are unlike its training or lack a moment, and a law stood in",
        rain = share.rain_pct,
        gates = share.gates_pct,
    );
    notices.note(NoticeKind::Guidance, message);
    if model.band.is_none() {
        let message = "The model does not say its band, and is wrong for any but that of its pairs";
        let remedy = message!("Train it with {band}", band = setting("band"));
        notices
            .warn(NoticeKind::Assumed, message)
            .with_remedy(remedy);
    }
}
