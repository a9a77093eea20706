//! Matching each gauge's rain with the radar's scans.
//!
//! A gauge's record is cut into windows of equal length, such as five minutes, each of which holds
//! whole steps (readings) of the gauge. A window is paired with the mean of its scans. The
//! rules by which radar and gauge are said to disagree follow MeteoSwiss's `rainforest` library, as
//! do the limits of 0.5 mm/h and 5 dBZ. The limit for a strong echo is hyeto's own.

use std::ops::RangeInclusive;

use hyeto_base::{Error, NoticeKind, Notices};
use hyeto_echo::{ScanFindings, ZdrUse, report_findings};
use hyeto_sweep::{Observation, median};

use super::averaging::{Sighting, mean_moments};
use super::omissions::{Omission, Omissions};
use super::overhead::{GateAbove, Overhead};
use crate::ground::GroundGauge;

/// A gauge with more rain than this is clearly wet.
const WET_GAUGE_MM_H: f64 = 0.5;
/// An echo weaker than this is too faint to come from the rain of a clearly wet gauge.
const FAINT_DBZ: f64 = 5.0;
/// Rain with at least this echo would tip the bucket of any gauge within five minutes.
const STRONG_DBZ: f64 = 35.0;
/// A scan stands for the rain up to this many usual intervals between scans before and after it. So
/// a window may lack one scan in its middle, but none at its end. This limit and the next are
/// hyeto's own.
const REACH_IN_INTERVALS: f64 = 1.2;
/// The usual interval counts as no less and no more than these seconds.
const USUAL_INTERVALS: RangeInclusive<i64> = 150..=900;

/// How the times of scans are matched with a gauge's record. All three values are in seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Timing {
    /// The length of a window. A gauge's rate is its mean over one window.
    pub window: i64,
    /// The most by which the scan nearest to the middle of a window may miss it.
    pub tolerance: i64,
    /// How long the rain takes from the beam to the ground.
    pub lag: i64,
}

/// One gate over one gauge, with the rain that the gauge measured.
#[derive(Debug, Clone, PartialEq)]
pub struct MatchedPair {
    /// The gauge's id.
    pub station: String,
    /// When the scan nearest to the middle of the window began.
    pub seconds: i64,
    /// When the gauge's window ends.
    pub window_end: i64,
    /// The gate's corrected moments, averaged over the window.
    pub radar: Observation,
    /// The gauge's mean rate over the window.
    pub rain_mm_h: f64,
    /// The gate's distance along the beam.
    pub range_km: f64,
    /// The gate's height above sea level.
    pub beam_height_m: f64,
    /// The number of scans that were averaged.
    pub scans: usize,
}

/// Pairs each window of each gauge with the mean moments of its scans, if they cover it.
///
/// The scans must be in order of time, and so are the pairs. It fails if there is no pair at all.
pub fn pair(
    scans: &[Overhead],
    gauges: &[GroundGauge],
    timing: Timing,
    notices: &mut Notices,
) -> Result<Vec<MatchedPair>, Error> {
    let mut pairs = Vec::new();
    let mut omissions = Omissions::default();
    let reach = reach_of(scans);
    for (gauge_index, gauge) in gauges.iter().enumerate() {
        let candidates: Vec<Candidate<'_>> = scans
            .iter()
            .filter_map(|scan| scan.gates[gauge_index].as_ref())
            .map(|gate| Candidate::new(gate, gauge, timing))
            .collect();
        if candidates
            .iter()
            .all(|candidate| candidate.gate.echo.is_hidden())
        {
            let message = "The radar does not see the rain above some gauges: \
                           they are too far, or blocked";
            notices.warn(NoticeKind::LeftOut, message).about(&gauge.id);
            continue;
        }
        for window in candidates.chunk_by(|a, b| a.window_end == b.window_end) {
            match pair_window(window, gauge, timing, reach) {
                Ok(pair) => pairs.push(pair),
                Err(cause) => omissions.add(cause),
            }
        }
    }
    if pairs.is_empty() {
        return Err(omissions.into_error());
    }
    let wet_pairs = pairs.iter().filter(|pair| pair.rain_mm_h > 0.0).count();
    omissions.report(wet_pairs, notices);
    let findings: Vec<ScanFindings> = scans.iter().map(|scan| scan.findings.clone()).collect();
    report_findings(&findings, ZdrUse::Used, notices);
    pairs.sort_by_key(|pair| pair.seconds);
    Ok(pairs)
}

/// Gives the seconds before and after a scan for which it may stand. A lone scan stands for as long
/// as any.
fn reach_of(scans: &[Overhead]) -> i64 {
    let interval = |two: &[Overhead]| (two[1].seconds - two[0].seconds) as f32;
    let mut intervals: Vec<f32> = scans.windows(2).map(interval).collect();
    let usual = median(&mut intervals).map_or(i64::MAX, |seconds| seconds as i64);
    let kept = usual.clamp(*USUAL_INTERVALS.start(), *USUAL_INTERVALS.end());
    (REACH_IN_INTERVALS * kept as f64) as i64
}

/// Pairs the scans of one window, of which there is at least one, with the gauge's rain. Or it tells
/// why they make no pair.
fn pair_window(
    candidates: &[Candidate<'_>],
    gauge: &GroundGauge,
    timing: Timing,
    reach: i64,
) -> Result<MatchedPair, Omission> {
    let window_end = candidates[0].window_end;
    let window = window_end - timing.window..window_end;
    let seen = candidates.iter().filter(|one| !one.gate.echo.is_hidden());
    let nearest = seen.clone().min_by_key(|one| one.seconds_from_middle);
    let nearest = nearest.ok_or(Omission::RainNotSeen)?;
    if nearest.seconds_from_middle > timing.tolerance {
        return Err(Omission::BeyondTolerance);
    }
    let sightings: Vec<Sighting> = seen
        .map(|one| Sighting {
            seconds: one.gate.seconds + timing.lag,
            radar: one.gate.radar,
        })
        .collect();
    let radar = mean_moments(&sightings, &window, reach).ok_or(Omission::NotCovered)?;
    let depth_mm = gauge.depth_mm(window).ok_or(Omission::NoReading)?;
    let rain_mm_h = depth_mm * 3600.0 / timing.window as f64;
    check_agreement(radar, rain_mm_h)?;
    Ok(MatchedPair {
        station: gauge.id.clone(),
        seconds: nearest.gate.seconds,
        window_end,
        radar,
        rain_mm_h,
        range_km: nearest.gate.range_km,
        beam_height_m: nearest.gate.beam_height_m,
        scans: sightings.len(),
    })
}

/// A scan above a gauge, with the window of the gauge's clock in which its rain lands.
struct Candidate<'a> {
    /// The gate above the gauge.
    gate: &'a GateAbove,
    /// When the window ends.
    window_end: i64,
    /// How far from the middle of the window the rain lands.
    seconds_from_middle: i64,
}

impl<'a> Candidate<'a> {
    /// Finds the window in which the scan's rain reaches the ground.
    ///
    /// Windows begin at whole multiples of their length, such as 12:00 and 12:05. If the gauge's
    /// steps do not begin on whole multiples of theirs, the windows are shifted by as much.
    fn new(gate: &'a GateAbove, gauge: &GroundGauge, timing: Timing) -> Self {
        let landing_seconds = gate.seconds + timing.lag;
        let shift = gauge.start.rem_euclid(gauge.step);
        let into_window = (landing_seconds - shift).rem_euclid(timing.window);
        Self {
            gate,
            window_end: landing_seconds - into_window + timing.window,
            // This is |into_window - window / 2|, doubled and halved to stay in whole numbers.
            seconds_from_middle: (2 * into_window - timing.window).abs() / 2,
        }
    }
}

/// Refuses moments that do not show rain, or that cannot be of what the gauge sees.
fn check_agreement(radar: Observation, rain_mm_h: f64) -> Result<(), Omission> {
    // A gate without a Zh counts as weaker than any echo.
    let zh_dbz = radar.zh_dbz.unwrap_or(f64::NEG_INFINITY);
    if rain_mm_h > WET_GAUGE_MM_H && zh_dbz < FAINT_DBZ {
        Err(Omission::WetUnderNoEcho)
    } else if rain_mm_h == 0.0 && zh_dbz >= STRONG_DBZ {
        Err(Omission::DryUnderStrongEcho)
    } else if radar.zh_dbz.is_none() {
        Err(Omission::NoEcho)
    } else {
        Ok(())
    }
}
