//! What the processing of scans found, and what the user is told of it.
//!
//! The findings of a scan are what the processing learned about the radar and the file: the offsets
//! of the phase and of Zdr, the largest attenuation, and which quantities are lacking.

use hyeto_base::{NoticeKind, Notices, counted, message, setting};
use hyeto_sweep::checks::MomentFault;
use hyeto_sweep::{Band, median};

use crate::profile::MeltingLayer;
use crate::zdr::ZdrCheck;

/// A larger offset of Zdr than this deserves a warning, and not only a note. The limit is hyeto's
/// own.
const LARGE_OFFSET_DB: f32 = 0.5;

/// What the processing of one scan found.
#[derive(Debug, Clone, PartialEq)]
pub struct ScanFindings {
    /// The radar's band.
    pub band: Band,
    /// The system phase: the constant that the radar itself adds to the differential phase. None if
    /// no rain has a phase.
    pub system_phase_deg: Option<f64>,
    /// The outcome of checking the calibration of Zdr. None if the sweep has no Zdr.
    pub zdr: Option<ZdrCheck>,
    /// The most that was added to Zh for attenuation.
    pub attenuation_db: f64,
    /// What was wrong with the moments.
    pub faults: Vec<MomentFault>,
    /// The melting layer, if one was found.
    pub melting_layer: Option<MeltingLayer>,
    /// Whether the phase falls through rain, so that its sign was turned.
    pub(crate) is_phase_reversed: bool,
    /// Whether there is strong rain, but neither phase nor Kdp with which to correct it.
    pub(crate) lacks_phase: bool,
    /// Whether there is strong echo, but neither phase nor correlation with which to screen it.
    pub(crate) is_unscreened: bool,
    /// Whether the file uses the same code for "no echo" and for "no data".
    pub(crate) has_one_code: bool,
}

/// Whether the rain depends on Zdr. Doubts about Zdr matter less where it does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ZdrUse {
    /// A law or the model takes Zdr.
    Used,
    /// Neither a law nor the model takes Zdr.
    Unused,
}

/// Tells the user what the processing of these scans found.
pub fn report_findings(scans: &[ScanFindings], zdr_use: ZdrUse, notices: &mut Notices) {
    report_zdr_offset(scans, zdr_use, notices);
    if zdr_use == ZdrUse::Used {
        report_doubtful_zdr(scans, notices);
    }
    report_lacking_quantities(scans, notices);
    report_assumptions(scans, notices);
}

/// Tells of the median offset of Zdr over the scans in which one was found and removed.
fn report_zdr_offset(scans: &[ScanFindings], zdr_use: ZdrUse, notices: &mut Notices) {
    let mut offsets = Vec::new();
    for scan in scans {
        if let Some(ZdrCheck::Measured { offset, removed }) = scan.zdr
            && removed != 0.0
        {
            offsets.push(offset as f32);
        }
    }
    let Some(offset) = median(&mut offsets) else {
        return;
    };
    let message = message!(
        "Zdr reads {size:.1} dB too {direction} in the light rain of {scans}, \
         and was corrected{relevance}",
        size = offset.abs(),
        direction = if offset > 0.0 { "high" } else { "low" },
        scans = describe_count(offsets.len(), scans),
        relevance = match zdr_use {
            ZdrUse::Used => "",
            ZdrUse::Unused => "; the rain does not depend on it",
        },
    );
    let notice = if offset.abs() > LARGE_OFFSET_DB {
        notices.warn(NoticeKind::Adjusted, message)
    } else {
        notices.note(NoticeKind::Adjusted, message)
    };
    notice.with_remedy(message!(
        "Give {offset} if you know better",
        offset = setting("zdr-offset")
    ));
}

/// Warns of the scans whose Zdr was left unused.
fn report_doubtful_zdr(scans: &[ScanFindings], notices: &mut Notices) {
    if let Some(some_scans) =
        describe_count_where(scans, |scan| scan.zdr == Some(ZdrCheck::Doubtful))
    {
        let message = message!(
            "In {scans}, Zdr was left unused, since it is unlike that of rain \
             and there is too little light rain to calibrate it",
            scans = some_scans,
        );
        let remedy = message!(
            "Give {offset} if it is known",
            offset = setting("zdr-offset")
        );
        notices
            .warn(NoticeKind::LeftOut, message)
            .with_remedy(remedy);
    }
}

/// Warns of the scans that lack what the correction for attenuation, or the screening, needs.
fn report_lacking_quantities(scans: &[ScanFindings], notices: &mut Notices) {
    // Rain hardly weakens a beam of the S band.
    if let Some(some_scans) =
        describe_count_where(scans, |scan| scan.lacks_phase && scan.band != Band::S)
    {
        let message = message!(
            "In {scans}, the differential phase is absent or constant, \
             so attenuation is not corrected and rain behind storms is too low",
            scans = some_scans,
        );
        notices.warn(NoticeKind::Skipped, message);
    }
    if let Some(some_scans) = describe_count_where(scans, |scan| scan.is_unscreened) {
        let message = message!(
            "In {scans}, there is neither correlation nor phase, \
             so smooth clutter and insects may pass for rain",
            scans = some_scans,
        );
        notices.warn(NoticeKind::Uncertain, message);
    }
}

/// Notes where the sign of the phase was turned, and how a code with two meanings was read.
fn report_assumptions(scans: &[ScanFindings], notices: &mut Notices) {
    if let Some(some_scans) = describe_count_where(scans, |scan| scan.is_phase_reversed) {
        let message = message!(
            "In {scans}, the phase falls through rain, so its sign was turned",
            scans = some_scans,
        );
        notices.note(NoticeKind::Adjusted, message);
    }
    if scans.iter().any(|scan| scan.has_one_code) {
        notices.note(
            NoticeKind::Assumed,
            "The radar files have one code for no echo and for no data. \
             It was read as no echo, unless it fills a whole ray",
        );
    }
}

/// Says how many scans meet a condition, as in "3 of 25 scans". None if no scan does.
fn describe_count_where(
    scans: &[ScanFindings],
    condition: impl Fn(&ScanFindings) -> bool,
) -> Option<String> {
    match scans.iter().filter(|scan| condition(scan)).count() {
        0 => None,
        count => Some(describe_count(count, scans)),
    }
}

/// Writes a count of scans as in "3 of 25 scans", or as "the scan" if there is only one in all.
fn describe_count(count: usize, scans: &[ScanFindings]) -> String {
    if scans.len() == 1 {
        "the scan".to_owned()
    } else {
        format!("{count} of {}", counted(scans.len(), "scan"))
    }
}
