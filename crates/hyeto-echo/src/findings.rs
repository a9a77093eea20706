//! What the processing of scans found, and what the user is told of it.
//!
//! The findings of a scan are what the processing learned about the radar and the file: the offsets
//! of the phase and of Zdr, the largest attenuation, and which quantities are lacking.

use hyeto_base::{NoticeKind, Notices, counted, message, setting};
use hyeto_sweep::checks::MomentFault;
use hyeto_sweep::{Band, median};

use crate::attenuation::{AttenuationMethod, MOST_LOSS_FROM_ZH_DB, UNBOUNDED_FROM_DB};
use crate::blockage::{BlockedSector, report_blockage};
use crate::profile::{MeltingLayer, ProfileFinding, report_profiles};
use crate::screen::{ScreenFindings, report_screening};
use crate::zdr::ZdrCheck;
use crate::zh_check::{ZhOffset, report_zh_offset};

/// A larger offset of Zdr than this deserves a warning, and not only a note. The limit is hyeto's
/// own.
const LARGE_OFFSET_DB: f32 = 0.5;
/// A smaller correction than this changes the rain by under 8%, and is not worth a note.
const NOTABLE_LOSS_DB: f64 = 0.5;

/// What the processing of one scan found.
#[derive(Debug, Clone, PartialEq)]
pub struct ScanFindings {
    /// The radar's band. None if it is not known, which only a sweep without a phase may be.
    pub band: Option<Band>,
    /// Whether the rain has a phase, measured or added up from the file's Kdp.
    pub has_phase: bool,
    /// The system phase: the constant that the radar itself adds to the differential phase. None if
    /// no rain has a phase.
    pub system_phase_deg: Option<f64>,
    /// The outcome of checking the calibration of Zdr. None if the sweep has no Zdr.
    pub zdr: Option<ZdrCheck>,
    /// How much too high Zh reads. None if the phase rises too little to tell.
    pub zh_offset: Option<ZhOffset>,
    /// How attenuation was corrected.
    pub attenuation_method: AttenuationMethod,
    /// The most that was added to Zh for attenuation.
    pub attenuation_db: f64,
    /// What was wrong with the moments.
    pub faults: Vec<MomentFault>,
    /// The melting layer, if one was found.
    pub melting_layer: Option<MeltingLayer>,
    /// The vertical profile, if some of the scan's rain was corrected for one.
    pub profile: Option<ProfileFinding>,
    /// The sectors that were found to be blocked.
    pub blocked: Vec<BlockedSector>,
    /// Whether the phase falls through rain, so that its sign was turned.
    pub(crate) is_phase_reversed: bool,
    /// Whether Zdr behind heavy rain is unlike that of rain, and was left unused there.
    pub(crate) is_zdr_miscorrected: bool,
    /// The range up to which the phase drifts by itself, and was not used. None if it does not.
    pub(crate) phase_settles_km: Option<f64>,
    /// How many gates of a ray lie below the melting layer and the height limit.
    pub(crate) liquid_gates: usize,
    /// Whether there is strong echo, but neither phase nor correlation with which to screen it.
    pub(crate) is_unscreened: bool,
    /// The spokes and the standing echoes that the screening found.
    pub(crate) screening: ScreenFindings,
    /// Whether some gate without rain lies behind so much loss that it is not known to be dry.
    pub(crate) has_extinction: bool,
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
    report_faults(scans, notices);
    report_zdr_offset(scans, zdr_use, notices);
    if zdr_use == ZdrUse::Used {
        report_doubtful_zdr(scans, notices);
    }
    let zh_offsets: Vec<ZhOffset> = scans.iter().filter_map(|scan| scan.zh_offset).collect();
    report_zh_offset(&zh_offsets, notices);
    report_attenuation(scans, notices);
    report_lacking_quantities(scans, notices);
    let screenings: Vec<&ScreenFindings> = scans.iter().map(|scan| &scan.screening).collect();
    report_screening(&screenings, notices);
    let blocked: Vec<&[BlockedSector]> = scans.iter().map(|scan| &scan.blocked[..]).collect();
    report_blockage(&blocked, notices);
    report_assumptions(scans, notices);
    let profiles: Vec<ProfileFinding> = scans.iter().filter_map(|scan| scan.profile).collect();
    report_profiles(&profiles, |count| describe_count(count, scans), notices);
}

/// Tells once of each kind of fault that the moments have, with how many scans have it.
fn report_faults(scans: &[ScanFindings], notices: &mut Notices) {
    let mut remaining: Vec<&MomentFault> = scans.iter().flat_map(|scan| &scan.faults).collect();
    while let Some(&first) = remaining.first() {
        let (alike, others): (Vec<_>, _) = remaining.iter().partition(|fault| fault.is_like(first));
        let worst: &MomentFault = alike
            .iter()
            .copied()
            .max_by_key(|fault: &&MomentFault| fault.rays())
            .unwrap_or(first);
        worst.report(&describe_count(alike.len(), scans), notices);
        remaining = others;
    }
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
    if let Some(some_scans) = describe_count_where(scans, |scan| scan.is_zdr_miscorrected) {
        let message = message!(
            "In {scans}, Zdr behind heavy rain was left unused, \
             since its correction for attenuation leaves it unlike that of rain",
            scans = some_scans,
        );
        let remedy = message!(
            "Give {rates} if the right rates are known",
            rates = setting("attenuation")
        );
        notices
            .warn(NoticeKind::LeftOut, message)
            .with_remedy(remedy);
    }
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

/// Tells of the scans that were corrected from Zh alone.
fn report_attenuation(scans: &[ScanFindings], notices: &mut Notices) {
    let loss_from_zh_db = |scan: &ScanFindings| match scan.attenuation_method {
        AttenuationMethod::FromZh { .. } => scan.attenuation_db,
        _ => 0.0,
    };
    let is_notable = |scan: &ScanFindings| loss_from_zh_db(scan) >= NOTABLE_LOSS_DB;
    if let Some(some_scans) = describe_count_where(scans, is_notable) {
        let message = message!(
            "In {scans}, there is no usable differential phase, so attenuation was estimated \
             from Zh alone. Up to {most:.1} dB was added",
            scans = some_scans,
            most = scans.iter().map(loss_from_zh_db).fold(0.0, f64::max),
        );
        let remedy = message!(
            "If the files are corrected already, give {off}",
            off = setting("attenuation").to("0,0")
        );
        notices
            .note(NoticeKind::Adjusted, message)
            .with_remedy(remedy);
    }
    let is_unbounded = |scan: &ScanFindings| {
        let loss_db = loss_from_zh_db(scan);
        loss_db > f64::from(UNBOUNDED_FROM_DB) || (loss_db > 0.0 && scan.has_extinction)
    };
    if let Some(some_scans) = describe_count_where(scans, is_unbounded) {
        let message = message!(
            "In {scans}, storms took more of the signal than Zh alone can tell. Behind them, \
             at most {most} dB was added to the rain, and the lack of an echo is no data",
            scans = some_scans,
            most = MOST_LOSS_FROM_ZH_DB,
        );
        notices.warn(NoticeKind::Uncertain, message);
    }
}

/// Tells of the scans that lack what the correction for attenuation, or the screening, needs.
fn report_lacking_quantities(scans: &[ScanFindings], notices: &mut Notices) {
    let lacks_band =
        |scan: &ScanFindings| scan.attenuation_method == AttenuationMethod::UnknownBand;
    if scans.iter().any(lacks_band) {
        let message = "The files do not say the radar's band, so attenuation is not corrected";
        let remedy = message!("Give {band} S, C or X", band = setting("band"));
        notices
            .note(NoticeKind::Skipped, message)
            .with_remedy(remedy);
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

/// Notes where the phase was turned or set aside, and how a code with two meanings was read.
fn report_assumptions(scans: &[ScanFindings], notices: &mut Notices) {
    if let Some(some_scans) = describe_count_where(scans, |scan| scan.is_phase_reversed) {
        let message = message!(
            "In {scans}, the phase falls through rain, so its sign was turned",
            scans = some_scans,
        );
        notices.note(NoticeKind::Adjusted, message);
    }
    if let Some(some_scans) = describe_count_where(scans, |scan| scan.phase_settles_km.is_some()) {
        let ranges_km = scans.iter().filter_map(|scan| scan.phase_settles_km);
        let message = message!(
            "In {scans}, the phase drifts near the radar even in weak rain, \
             so it was not used within up to {range:.0} km",
            scans = some_scans,
            range = ranges_km.fold(0.0, f64::max).ceil(),
        );
        notices.note(NoticeKind::LeftOut, message);
    }
    if scans.iter().any(|scan| scan.has_one_code) {
        notices.note(
            NoticeKind::Assumed,
            "The radar files have one code for no echo and for no data. \
             It was read as no echo, except in whole rays that seem not to have been scanned",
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
