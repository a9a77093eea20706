//! The settings of the processing: what the user knows of the radar and of the day's weather.

use std::ops::RangeInclusive;

use hyeto_base::{Error, message, setting};
use hyeto_sweep::{Band, Header, Site};

use crate::attenuation::AttenuationRates;
use crate::sector::Sector;

/// Unless the user gives the freezing level, rain is taken only from gates up to this height above
/// the antenna. Higher echo says little of the rain at the ground, even after the correction for
/// the profile. The height is hyeto's own choice.
const USUAL_HEIGHT_KM: f64 = 3.0;

hyeto_base::settings! {
    /// How sweeps are chosen, screened and corrected.
    pub struct ProcessOptions {
        /// The radar's band, where the files do not say. Files without a phase can do without it.
        band: Option<Band> = None;
        /// The antenna's place, which overrules the files: degrees north, degrees east, and metres
        /// above sea level.
        position: Option<[f64; 3]> = None => placeholder("LAT,LON,ELEV");
        /// Take the sweep at this angle in degrees, in place of the lowest.
        elevation: Option<f64> = None => placeholder("DEGREES");
        /// The freezing level in km above sea level. Higher gates are no data.
        freezing_level: Option<f64> = None => placeholder("KM");
        /// Gates more than so many km above the antenna are no data. Without it the limit is 3 km,
        /// unless there is a freezing level.
        max_height: Option<f64> = None => placeholder("KM");
        /// Sectors that are no data, clockwise: such as 150-170, or 350-10:25 from 25 km on.
        blocked: Vec<Sector> = Vec::new();
        /// The decibels by which Zh reads too high.
        zh_offset: f64 = 0.0 => placeholder("DB");
        /// The decibels by which Zdr reads too high.
        /// Without it, this is estimated from each scan's light rain.
        zdr_offset: Option<f64> = None => placeholder("DB");
        /// The decibels that Zh and Zdr lose for a degree of phase. Give 0,0 for files that are
        /// corrected. Without it they are those of the band.
        attenuation: Option<[f64; 2]> = None => placeholder("DB,DB");
        /// Echo with a lower correlation is not rain. Without it, the correlation is weighed with
        /// other evidence.
        min_rhohv: Option<f64> = None => placeholder("RATIO");
        /// Echo whose phase scatters by more degrees than this is not rain. Without it, the scatter
        /// is weighed with other evidence.
        max_texture: Option<f64> = None => placeholder("DEGREES");
    }
}

impl ProcessOptions {
    /// Refuses a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_position()?;
        if let Some(elevation) = self.elevation {
            require_within("elevation", elevation, -5.0..=90.0, "degrees")?;
        }
        if let Some(level) = self.freezing_level {
            require_within("freezing-level", level, 0.0..=8.0, "km")?;
        }
        if let Some(height) = self.max_height {
            require_within("max-height", height, 0.05..=20.0, "km")?;
        }
        require_within("zh-offset", self.zh_offset, -40.0..=40.0, "dB")?;
        if let Some(offset) = self.zdr_offset {
            require_within("zdr-offset", offset, -15.0..=15.0, "dB")?;
        }
        if let Some([zh_rate, zdr_rate]) = self.attenuation {
            require_within("attenuation", zh_rate, 0.0..=0.6, "dB a degree for Zh")?;
            require_within("attenuation", zdr_rate, 0.0..=0.15, "dB a degree for Zdr")?;
        }
        if let Some(rhohv) = self.min_rhohv {
            require_within("min-rhohv", rhohv, 0.0..=0.99, "as a ratio")?;
        }
        if let Some(texture) = self.max_texture {
            require_within("max-texture", texture, 1.0..=360.0, "degrees")?;
        }
        Ok(())
    }

    /// Refuses a position where no radar stands.
    fn check_position(&self) -> Result<(), Error> {
        if self.position.is_none() || self.site_for(&Site::default()).is_ok() {
            return Ok(());
        }
        let cause = message!("no radar stands at that {name}", name = setting("position"));
        let remedy = "Give the latitude, then the longitude, and then the height in metres";
        Err(Error::settings(cause).with_remedy(remedy))
    }

    /// Gives the user's position of the radar, or else the file's. It fails if that is unknown or
    /// impossible.
    pub fn site_for(&self, in_file: &Site) -> Result<Site, Error> {
        let mut site = in_file.clone();
        if let Some([lat, lon, altitude_m]) = self.position {
            site.lat = lat;
            site.lon = lon;
            site.altitude_m = altitude_m;
        }
        site.check()?;
        Ok(site)
    }

    /// Gives the file's band, or else the user's, or None if neither says.
    ///
    /// It fails if they disagree, or if the file's frequency is of no band that is used for rain.
    pub fn band_of(&self, header: &Header) -> Result<Option<Band>, Error> {
        match (header.band, self.band) {
            (Some(in_file), Some(given)) if in_file != given => {
                let cause = message!(
                    "the radar is of the {in_file} band, and {band} says {given}",
                    in_file,
                    band = setting("band"),
                    given,
                );
                Err(Error::invalid(cause).with_remedy("Leave the option out"))
            }
            (Some(band), _) | (None, Some(band)) => Ok(Some(band)),
            (None, None) => match header.frequency_ghz {
                Some(frequency_ghz) => Err(unknown_frequency(frequency_ghz)),
                None => Ok(None),
            },
        }
    }

    /// Gives the user's rates of attenuation, if there are any.
    pub(crate) fn given_rates(&self) -> Option<AttenuationRates> {
        let [zh_db_per_deg, zdr_db_per_deg] = self.attenuation?;
        Some(AttenuationRates {
            zh_db_per_deg,
            zdr_db_per_deg,
        })
    }

    /// Gives the greatest height above the antenna from which rain is taken.
    pub fn height_limit_km(&self, header: &Header) -> f64 {
        let Some(level_km) = self.freezing_level else {
            return self.max_height.unwrap_or(USUAL_HEIGHT_KM);
        };
        let above_antenna_km = level_km - header.site.altitude_km();
        match self.max_height {
            Some(max_height_km) => above_antenna_km.min(max_height_km),
            None => above_antenna_km,
        }
    }

    /// Counts the gates of a ray up to the last one that lies under the height limit.
    pub fn gates_under_limit(&self, header: &Header) -> usize {
        let limit_km = self.height_limit_km(header);
        let last = (0..header.gates).rfind(|&gate| header.height_km(gate) <= limit_km);
        last.map_or(0, |last| last + 1)
    }

    /// Counts the gates of the ray at this azimuth that come before any obstacle.
    pub(crate) fn unblocked_gates(&self, header: &Header, azimuth_deg: f64) -> usize {
        let mut gates = header.gates;
        for sector in &self.blocked {
            if sector.covers(azimuth_deg) {
                gates = gates.min(sector.gates_before(header));
            }
        }
        gates
    }
}

/// Refuses a value of the named setting that is outside its range.
fn require_within(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
    unit: &str,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let cause = message!("{name} cannot be {value}", name = setting(name), value);
    let remedy = message!(
        "Give {low} to {high} {unit}",
        low = range.start(),
        high = range.end(),
        unit
    );
    Err(Error::settings(cause).with_remedy(remedy))
}

/// Makes the error for a sweep whose frequency is of no band that is used for rain.
fn unknown_frequency(frequency_ghz: f64) -> Error {
    let cause = message!(
        "the frequency of {frequency_ghz:.3} GHz is not of the S, C or X band",
        frequency_ghz,
    );
    let remedy = message!("If the file is wrong, give {band}", band = setting("band"));
    Error::invalid(cause).with_remedy(remedy)
}
