//! The mean moments of one gate over the scans of a window of time.
//!
//! Each scan stands for the part of the window that is nearer to it than to any other scan. With w
//! that part's share of the window, Z the linear reflectivity and zdr the linear Zdr:
//!
//! ```text
//! Zh  = 10 log10(Σ w Z)
//! Zdr = 10 log10(Σ w Z / Σ w Z / zdr)
//! Kdp = Σ w Kdp
//! ```
//!
//! These are the moments that all the window's drops together would give. A dry scan has a Z and a
//! Kdp of 0.

use std::ops::Range;

use hyeto_sweep::Observation;

/// A window has a Zdr or a Kdp only if the scans that have one hold this share of its Z. The limit
/// is hyeto's own.
const LEAST_SHARE_OF_Z: f64 = 0.8;

/// What one scan saw in a window.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sighting {
    /// When its rain reaches the ground.
    pub seconds: i64,
    /// Its moments. A dry gate has none.
    pub radar: Observation,
}

/// The part of a window for which one scan stands.
struct Part {
    /// Its share of the window.
    share: f64,
    /// Its linear Z times that share.
    weighted_z: f64,
    /// The scan's moments.
    radar: Observation,
}

/// Averages the sightings of a window, which are in order of time. None unless each moment of the
/// window is within `reach` seconds of one. The result has no Zh if all are dry.
pub(super) fn mean_moments(
    sightings: &[Sighting],
    window: &Range<i64>,
    reach: i64,
) -> Option<Observation> {
    let parts = divide(sightings, window, reach)?;
    let mean_z: f64 = parts.iter().map(|part| part.weighted_z).sum();
    if mean_z == 0.0 {
        return Some(Observation::default());
    }
    Some(Observation {
        zh_dbz: Some(decibels(mean_z)),
        zdr_db: mean_zdr(&parts, mean_z),
        kdp_deg_km: mean_kdp(&parts, mean_z),
    })
}

/// Divides a window among its sightings. None if there is none, or one would reach too far.
fn divide(sightings: &[Sighting], window: &Range<i64>, reach: i64) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    let mut start = window.start;
    for (index, sighting) in sightings.iter().enumerate() {
        let end = match sightings.get(index + 1) {
            Some(next) => sighting.seconds.midpoint(next.seconds),
            None => window.end,
        };
        if sighting.seconds - start > reach || end - sighting.seconds > reach {
            return None;
        }
        let share = (end - start) as f64 / (window.end - window.start) as f64;
        parts.push(Part {
            share,
            weighted_z: share * sighting.radar.zh_dbz.map_or(0.0, linear),
            radar: sighting.radar,
        });
        start = end;
    }
    (!parts.is_empty()).then_some(parts)
}

/// Gives the ratio of the mean horizontal to the mean vertical reflectivity, in decibels.
fn mean_zdr(parts: &[Part], mean_z: f64) -> Option<f64> {
    let mut horizontal = 0.0;
    let mut vertical = 0.0;
    for part in parts {
        if let Some(zdr_db) = part.radar.zdr_db {
            horizontal += part.weighted_z;
            vertical += part.weighted_z / linear(zdr_db);
        }
    }
    (horizontal >= LEAST_SHARE_OF_Z * mean_z).then(|| decibels(horizontal / vertical))
}

/// Gives the mean Kdp. A wet scan that lacks it is taken to have as much for its Z as the others.
fn mean_kdp(parts: &[Part], mean_z: f64) -> Option<f64> {
    let mut known_z = 0.0;
    let mut known_kdp = 0.0;
    for part in parts {
        if let Some(kdp_deg_km) = part.radar.kdp_deg_km {
            known_z += part.weighted_z;
            known_kdp += part.share * kdp_deg_km;
        }
    }
    (known_z >= LEAST_SHARE_OF_Z * mean_z).then(|| known_kdp * mean_z / known_z)
}

/// Converts decibels to a linear value.
fn linear(decibels: f64) -> f64 {
    10_f64.powf(decibels / 10.0)
}

/// Converts a linear value to decibels.
fn decibels(linear: f64) -> f64 {
    10.0 * linear.log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRY: Observation = Observation {
        zh_dbz: None,
        zdr_db: None,
        kdp_deg_km: None,
    };

    fn rain(zh_dbz: f64, zdr_db: f64, kdp_deg_km: f64) -> Observation {
        Observation {
            zh_dbz: Some(zh_dbz),
            zdr_db: Some(zdr_db),
            kdp_deg_km: Some(kdp_deg_km),
        }
    }

    /// Averages scans that come every five minutes from 2.5 minutes into a window of 20.
    fn mean_of(scans: &[Option<Observation>]) -> Option<Observation> {
        let times = (150..).step_by(300);
        let sighting = |(seconds, radar): (i64, &Option<Observation>)| {
            radar.map(|radar| Sighting { seconds, radar })
        };
        let sightings: Vec<Sighting> = times.zip(scans).filter_map(sighting).collect();
        mean_moments(&sightings, &(0..1200), 360)
    }

    #[test]
    fn linear_values_are_averaged_and_dry_scans_count() {
        let scans = [rain(40.0, 3.0, 1.0), rain(30.0, 0.0, 0.2), DRY, DRY];
        let mean = mean_of(&scans.map(Some)).unwrap().complete().unwrap();
        // Z is 11000 / 4, and the vertical Z is (5012 + 1000) / 4.
        assert!((mean.zh_dbz - 34.393).abs() < 1e-3, "{mean:?}");
        assert!((mean.zdr_db - 2.624).abs() < 1e-3, "{mean:?}");
        assert!((mean.kdp_deg_km - 0.3).abs() < 1e-9, "{mean:?}");
        assert_eq!(mean_of(&[Some(DRY); 4]), Some(DRY));
    }

    #[test]
    fn a_moment_that_the_strong_scans_lack_is_missing() {
        let strong = Observation {
            zh_dbz: Some(45.0),
            ..DRY
        };
        let mean = mean_of(&[strong, rain(20.0, 0.3, 0.0), DRY, DRY].map(Some)).unwrap();
        assert_eq!([mean.zdr_db, mean.kdp_deg_km], [None, None]);
    }

    #[test]
    fn a_window_may_lack_one_scan_in_its_middle_only() {
        let wet = Some(rain(30.0, 1.0, 0.1));
        assert!(mean_of(&[wet, None, wet, wet]).is_some());
        assert_eq!(mean_of(&[wet, None, None, wet]), None);
        assert_eq!(mean_of(&[wet, wet, wet, None]), None);
        assert_eq!(mean_of(&[]), None);
    }
}
