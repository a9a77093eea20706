//! The outcome of checking the calibration of Zh, and what the user is told of it.

use hyeto_base::{NoticeKind, Notices, message, setting};
use hyeto_sweep::median;

/// A smaller offset than this changes the rain by under a third, and is not worth a warning.
const LARGE_OFFSET_DB: f32 = 2.0;
/// An offset is sure if it is at least this many times its standard uncertainty.
const SURE_UNCERTAINTIES: f32 = 2.0;

/// How much too high a scan's Zh reads, by its self-consistency with the phase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ZhOffset {
    /// The decibels by which the measured Zh reads too high.
    pub offset_db: f32,
    /// The standard uncertainty of that offset.
    pub uncertainty_db: f32,
    /// The offset that the user gave, and that was taken off Zh.
    pub given_db: f32,
}

/// Warns if the median offset of the scans that have one is large and sure, and was not taken off.
pub(crate) fn report_zh_offset(offsets: &[ZhOffset], notices: &mut Notices) {
    let median_of = |value: fn(&ZhOffset) -> f32| {
        let mut values: Vec<f32> = offsets.iter().map(value).collect();
        median(&mut values)
    };
    let Some(offset_db) = median_of(|scan| scan.offset_db) else {
        return;
    };
    // The scans share most of their error, so many are no surer than one.
    let uncertainty_db = median_of(|scan| scan.uncertainty_db).unwrap_or(f32::INFINITY);
    let left_db = offset_db - offsets[0].given_db;
    if left_db.abs() < LARGE_OFFSET_DB.max(SURE_UNCERTAINTIES * uncertainty_db) {
        return;
    }
    let message = message!(
        "By the rise of the phase through rain, Zh reads {size:.1} dB too {direction}, give or \
         take {uncertainty_db:.1} dB{cause}. {taken}, so rain from Z is too {result}",
        size = offset_db.abs(),
        direction = if offset_db > 0.0 { "high" } else { "low" },
        uncertainty_db,
        cause = if offset_db > 0.0 {
            ""
        } else {
            ", which a wet radome can also cause"
        },
        taken = if offsets[0].given_db == 0.0 {
            "This was not corrected"
        } else {
            "Another offset was given"
        },
        result = if left_db > 0.0 { "high" } else { "low" },
    );
    let remedy = message!(
        "To correct it, give {offset}",
        offset = setting("zh-offset").to(format!("{offset_db:.1}")),
    );
    notices
        .warn(NoticeKind::Uncertain, message)
        .with_remedy(remedy);
}
