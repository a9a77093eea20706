//! Carrying a bright band over from one scan of a series to its neighbours.
//!
//! The melting layer moves slowly, but the evidence of it comes and goes with the rain. So a scan
//! that shows no band by itself is fitted again, starting from the nearest scan that does.

use super::shape::Profile;

/// A band is carried over for no longer than this. It is hyeto's own choice: outside fronts, the
/// freezing level moves less than the layer's depth in this time.
const LONGEST_CARRY_SECONDS: i64 = 3 * 3600;

/// A bright band that one scan of a series shows by itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sighting {
    /// When the scan began.
    pub seconds: i64,
    /// The profile, which has a band.
    pub profile: Profile,
}

/// Gives the band that was seen nearest to a time, unless that is too long before or after.
pub(super) fn nearest_band(sightings: &[Sighting], seconds: i64) -> Option<Profile> {
    let seconds_apart = |sighting: &&Sighting| (sighting.seconds - seconds).abs();
    let nearest = sightings.iter().min_by_key(seconds_apart)?;
    (seconds_apart(&nearest) <= LONGEST_CARRY_SECONDS).then_some(nearest.profile)
}
