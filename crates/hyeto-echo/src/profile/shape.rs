//! The vertical profile of Zh in widespread rain.
//!
//! It is in dB relative to the rain below the melting layer, and is straight between these heights:
//!
//! ```text
//! up to the layer's bottom    0
//! the middle of the layer     peak
//! the layer's top             snow
//! a height h above the top    snow - fall × (h - top)
//! ```
//!
//! All heights are in km above sea level. The typical values are hyeto's own choice.

/// A weaker peak than this is no bright band.
const LEAST_PEAK_DB: f64 = 3.0;

/// The layer in which falling snow melts. Wet snow reflects strongly, as the "bright band".
#[derive(Debug, Clone, PartialEq)]
pub struct MeltingLayer {
    /// The height of its bottom above sea level. Below it, all is rain.
    pub bottom_km: f64,
    /// The height of its top above sea level, which is about the freezing level.
    pub top_km: f64,
}

/// How Zh changes with height, and the width of the beam that sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Profile {
    /// The height of the bright band's peak above sea level. In a profile without a band, it is the
    /// height from which Zh falls.
    pub height_km: f64,
    /// The depth of the melting layer. It is 0 in a profile without a band.
    pub depth_km: f64,
    /// How much more the bright band reflects than the rain below it.
    pub peak_db: f64,
    /// How much more the snow at the layer's top reflects than the rain. It is usually negative.
    pub snow_db: f64,
    /// How fast Zh falls above the layer.
    pub fall_db_km: f64,
    /// The beam's width at half power. A layer whose height varies acts as a wider beam.
    pub beam_width_deg: f64,
}

impl Profile {
    /// The profile that is assumed where only the layer's height is known, here at sea level.
    pub(super) const TYPICAL: Self = Self {
        height_km: 0.0,
        depth_km: 0.8,
        peak_db: 8.0,
        snow_db: -2.0,
        fall_db_km: 4.0,
        beam_width_deg: 1.0,
    };

    /// A weak band under deep snow, which a search from the typical profile may miss.
    pub(super) const FAINT: Self = Self {
        peak_db: 5.0,
        snow_db: -1.0,
        fall_db_km: 2.0,
        ..Self::TYPICAL
    };

    /// The typical profile whose Zh falls from some height on, without a band.
    pub(super) const WITHOUT_BAND: Self = Self {
        depth_km: 0.0,
        peak_db: 0.0,
        snow_db: 0.0,
        ..Self::TYPICAL
    };

    /// Gives the same profile at another height.
    pub(super) fn moved_to(self, height_km: f64) -> Self {
        Self { height_km, ..self }
    }

    /// Gives the same profile as a beam of another width sees it.
    pub(super) fn seen_by(self, beam_width_deg: f64) -> Self {
        Self {
            beam_width_deg,
            ..self
        }
    }

    /// Gives the same melting layer with a Zh that does not change with height.
    pub(super) fn flattened(self) -> Self {
        Self {
            peak_db: 0.0,
            snow_db: 0.0,
            fall_db_km: 0.0,
            ..self
        }
    }

    /// Tells whether the melting layer reflects clearly more than the rain.
    pub fn is_bright(&self) -> bool {
        self.peak_db >= LEAST_PEAK_DB
    }

    /// Tells whether the profile has a melting layer, bright or not.
    pub fn has_layer(&self) -> bool {
        self.depth_km > 0.0
    }

    /// Gives the height up to which Zh is that of the rain at the ground.
    pub fn bottom_km(&self) -> f64 {
        self.height_km - self.depth_km / 2.0
    }

    /// Gives the height from which Zh falls steadily.
    pub fn top_km(&self) -> f64 {
        self.height_km + self.depth_km / 2.0
    }

    /// Gives the melting layer, if the profile has one.
    pub fn melting_layer(&self) -> Option<MeltingLayer> {
        self.has_layer().then(|| MeltingLayer {
            bottom_km: self.bottom_km(),
            top_km: self.top_km(),
        })
    }

    /// Gives Zh at a height above sea level, in dB relative to the rain at the ground.
    pub fn db_at(&self, height_km: f64) -> f64 {
        let half_depth_km = self.depth_km / 2.0;
        if height_km <= self.bottom_km() {
            0.0
        } else if height_km < self.height_km {
            self.peak_db * (height_km - self.bottom_km()) / half_depth_km
        } else if height_km < self.top_km() {
            let share = (height_km - self.height_km) / half_depth_km;
            self.peak_db + share * (self.snow_db - self.peak_db)
        } else {
            self.snow_db - self.fall_db_km * (height_km - self.top_km())
        }
    }
}
