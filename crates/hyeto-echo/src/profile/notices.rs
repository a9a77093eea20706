//! What the user is told of the vertical profile.

use hyeto_base::{NoticeKind, Notices, message};

use super::shape::Profile;

/// A profile from which less than this depth of rain lies above the antenna begins at the antenna.
const AT_ANTENNA_KM: f64 = 0.15;

/// The profile for which a scan was corrected.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ProfileFinding {
    /// The profile.
    pub profile: Profile,
    /// The height of the antenna above sea level.
    pub antenna_km: f64,
    /// Whether the layer's height follows from the freezing level that the user gave.
    pub is_given: bool,
}

impl ProfileFinding {
    /// Tells whether the radar sees no rain below the profile's band or fall.
    fn begins_at_antenna(&self) -> bool {
        self.profile.bottom_km() < self.antenna_km + AT_ANTENNA_KM
    }
}

/// Tells of the profiles of a series. `describe_count` writes a number of scans, as in "3 of 25
/// scans".
pub(crate) fn report_profiles(
    found: &[ProfileFinding],
    describe_count: impl Fn(usize) -> String,
    notices: &mut Notices,
) {
    let mut band_heights_km = Vec::new();
    let mut fall_heights_km = Vec::new();
    for ProfileFinding { profile, .. } in found {
        if profile.is_bright() {
            band_heights_km.push(profile.height_km);
        } else {
            fall_heights_km.push(profile.top_km());
        }
    }
    if !band_heights_km.is_empty() {
        let message = message!(
            "In {scans}, melting snow {makes} a bright band at {heights} km above sea level. \
             Zh was corrected for it and for the snow above it, except in the cores of storms",
            scans = describe_count(band_heights_km.len()),
            makes = if found.iter().any(|scan| scan.is_given) {
                "under the freezing level was taken to make"
            } else {
                "makes"
            },
            heights = describe_span(&band_heights_km),
        );
        notices.note(NoticeKind::Adjusted, message);
    }
    if !fall_heights_km.is_empty() {
        let message = message!(
            "In {scans}, Zh falls with height from {heights} km above sea level on. \
             It was corrected for that, except in the cores of storms",
            scans = describe_count(fall_heights_km.len()),
            heights = describe_span(&fall_heights_km),
        );
        notices.note(NoticeKind::Adjusted, message);
    }
    let low_count = found.iter().filter(|scan| scan.begins_at_antenna()).count();
    if low_count > 0 {
        warn_of_snow(&describe_count(low_count), notices);
    }
}

/// Warns that the radar sees snow from its own height up.
fn warn_of_snow(scans: &str, notices: &mut Notices) {
    let message = message!(
        "In {scans}, the profile is that of snow or melting snow from the antenna's height up. \
         The rates are its water by a law for rain, and may be wrong by a factor of two. \
         On high ground it may lie and not run off",
        scans,
    );
    notices.warn(NoticeKind::Uncertain, message);
}

/// Writes the least and the greatest of some heights, as in "2.4 to 2.8", or one if they are alike.
fn describe_span(heights_km: &[f64]) -> String {
    let least = heights_km.iter().copied().fold(f64::INFINITY, f64::min);
    let greatest = heights_km.iter().copied().fold(least, f64::max);
    let least = format!("{least:.1}");
    let greatest = format!("{greatest:.1}");
    if least == greatest {
        least
    } else {
        format!("{least} to {greatest}")
    }
}
