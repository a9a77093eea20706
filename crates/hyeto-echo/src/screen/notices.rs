//! What the user is told of the screening.

use hyeto_base::{NoticeKind, Notices, counted, message};

/// A notice lists no more azimuths than this.
const MOST_LISTED: usize = 8;

/// What the screening of one sweep found, apart from ordinary clutter.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ScreenFindings {
    /// The azimuths of the rays that hold a spoke.
    pub spoke_azimuths_deg: Vec<f64>,
    /// The number of gates whose echo stands still through the series, and is not taken for rain.
    pub standing_gates: usize,
}

/// Tells of the spokes and the standing echoes of a series.
pub(crate) fn report_screening(scans: &[&ScreenFindings], notices: &mut Notices) {
    report_spokes(scans, notices);
    let standing_gates = scans.iter().map(|scan| scan.standing_gates).max();
    if let Some(gates @ 1..) = standing_gates {
        let message = message!(
            "At {gates}, a sharp echo stands still through the series. \
             It was taken for clutter, except when rain outshone it",
            gates = counted(gates, "gate"),
        );
        notices.note(NoticeKind::LeftOut, message);
    }
}

/// Tells where spokes were removed, in whole degrees.
fn report_spokes(scans: &[&ScreenFindings], notices: &mut Notices) {
    let azimuths_deg = scans.iter().flat_map(|scan| &scan.spoke_azimuths_deg);
    let mut degrees: Vec<u32> = azimuths_deg.map(|&azimuth| azimuth as u32).collect();
    degrees.sort_unstable();
    degrees.dedup();
    let mut spokes: Vec<String> = degrees
        .chunk_by(|degree, next| degree + 1 == *next)
        .map(|spoke| spoke[spoke.len() / 2].to_string())
        .collect();
    if spokes.is_empty() {
        return;
    }
    if spokes.len() > MOST_LISTED {
        spokes.truncate(MOST_LISTED);
        spokes.push("...".to_owned());
    }
    let message = message!(
        "Spokes from the sun or from another transmitter were removed, near {spokes} degrees",
        spokes = spokes.join(", "),
    );
    notices.note(NoticeKind::LeftOut, message);
}
