//! What the name of a NEXRAD radar tells: its band, and its place.
//!
//! Files from before 2008 do not say where the radar is. The places are those of NOAA's list of
//! stations. It gives the height of the ground, which stands in for that of the antenna.

use std::path::Path;

use hyeto_radar::{Band, Site};
use nexrad_model::meta::registry::site_by_id;

/// The letters in a radar's name.
const NAME_LENGTH: usize = 4;

/// Finds the radar that a file's header names, or else the one in the file's own name, as in
/// `KTLX19990503_235621.gz`. The place of any other radar is unknown.
pub(super) fn named(name_in_header: &str, file: &Path) -> Site {
    let has_name = name_in_header.len() == NAME_LENGTH
        && name_in_header.chars().all(|own| own.is_ascii_uppercase());
    let file_name = file.file_name().unwrap_or_default().to_string_lossy();
    let found = if has_name {
        known_site(name_in_header)
    } else {
        let mut words = file_name.split(|own: char| !own.is_ascii_alphabetic());
        words.find_map(|word| known_site(&word.to_ascii_uppercase()))
    };
    let name = if has_name { name_in_header } else { "" };
    found.unwrap_or_else(|| site(name, f64::NAN, f64::NAN, f64::NAN))
}

/// Looks a radar up by its name. The library lists those that now work in the United States. The
/// others are as NOAA listed them in 2014, by Py-ART's copy.
fn known_site(name: &str) -> Option<Site> {
    match name {
        "KCRI" => Some(site(name, 35.2383, -97.4602, 366.0)),
        "KLIX" => Some(site(name, 30.33667, -89.82528, 7.0)),
        "LPLA" => Some(site(name, 38.73028, -27.32167, 1016.0)),
        "RKJK" => Some(site(name, 35.92417, 126.62222, 24.0)),
        "RKSG" => Some(site(name, 36.95972, 127.01833, 16.0)),
        "RODN" => Some(site(name, 26.30194, 127.90972, 66.0)),
        _ => {
            let listed = site_by_id(name)?;
            let ground_m = listed.site_elevation_meters.into();
            Some(site(name, listed.latitude, listed.longitude, ground_m))
        }
    }
}

/// Makes a site.
fn site(name: &str, lat: f64, lon: f64, altitude_m: f64) -> Site {
    Site {
        name: name.to_owned(),
        lat,
        lon,
        altitude_m,
    }
}

/// Finds a radar's band from its name. The Terminal Doppler radars at airports share the format,
/// work in C band, and have names that begin with T. The NEXRAD of Puerto Rico, TJUA, also begins
/// with T, but works in S band like every other NEXRAD.
pub(super) fn band_of(radar_name: &str) -> Band {
    if radar_name.starts_with('T') && radar_name != "TJUA" {
        Band::C
    } else {
        Band::S
    }
}
