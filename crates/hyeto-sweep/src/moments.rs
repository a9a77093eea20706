//! The three variables from which rain is estimated: Zh, Zdr and Kdp.
//!
//! Radar meteorologists call these variables moments. A row is one line of a table of them. The
//! limits in this file are hyeto's own.

use std::ops::RangeInclusive;

/// Names one of the three variables from which an estimator takes the rain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// Horizontal reflectivity.
    Zh,
    /// Differential reflectivity.
    Zdr,
    /// Specific differential phase.
    Kdp,
}

impl Moment {
    /// The three, in the order in which tables and networks have them.
    pub const ALL: [Self; 3] = [Self::Zh, Self::Zdr, Self::Kdp];

    /// Gives the short name that messages and figures use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zh => "Zh",
            Self::Zdr => "Zdr",
            Self::Kdp => "Kdp",
        }
    }

    /// Gives the unit.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Zh => "dBZ",
            Self::Zdr => "dB",
            Self::Kdp => "deg/km",
        }
    }

    /// Gives the values that a weather radar can measure. Others are fill values or faults.
    #[inline]
    pub fn possible(self) -> RangeInclusive<f64> {
        match self {
            Self::Zh => -40.0..=85.0,
            Self::Zdr => -8.0..=8.0,
            Self::Kdp => -10.0..=40.0,
        }
    }
}

/// The three polarimetric variables of one gate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moments {
    /// Horizontal reflectivity.
    pub zh_dbz: f64,
    /// Differential reflectivity.
    pub zdr_db: f64,
    /// Specific differential phase.
    pub kdp_deg_km: f64,
}

impl Moments {
    /// Gives the value of one moment.
    #[inline]
    pub fn get(self, moment: Moment) -> f64 {
        match moment {
            Moment::Zh => self.zh_dbz,
            Moment::Zdr => self.zdr_db,
            Moment::Kdp => self.kdp_deg_km,
        }
    }
}

/// The moments of one gate as a file has them, so that any may be missing.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Observation {
    /// Horizontal reflectivity.
    pub zh_dbz: Option<f64>,
    /// Differential reflectivity.
    pub zdr_db: Option<f64>,
    /// Specific differential phase.
    pub kdp_deg_km: Option<f64>,
}

impl Observation {
    /// Gives the value of one moment, unless it is missing.
    #[inline]
    pub fn get(self, moment: Moment) -> Option<f64> {
        match moment {
            Moment::Zh => self.zh_dbz,
            Moment::Zdr => self.zdr_db,
            Moment::Kdp => self.kdp_deg_km,
        }
    }

    /// Marks as missing any value that no radar can measure.
    #[inline]
    pub fn without_impossible(self) -> Self {
        Self {
            zh_dbz: self.get_if_possible(Moment::Zh),
            zdr_db: self.get_if_possible(Moment::Zdr),
            kdp_deg_km: self.get_if_possible(Moment::Kdp),
        }
    }

    /// Gives the value of one moment, unless it is missing or no radar can measure it.
    #[inline]
    fn get_if_possible(self, moment: Moment) -> Option<f64> {
        self.get(moment)
            .filter(|value| moment.possible().contains(value))
    }

    /// Gives all three moments, or None if one is missing.
    pub fn complete(self) -> Option<Moments> {
        Some(Moments {
            zh_dbz: self.zh_dbz?,
            zdr_db: self.zdr_db?,
            kdp_deg_km: self.kdp_deg_km?,
        })
    }
}

impl From<Moments> for Observation {
    fn from(moments: Moments) -> Self {
        Self {
            zh_dbz: Some(moments.zh_dbz),
            zdr_db: Some(moments.zdr_db),
            kdp_deg_km: Some(moments.kdp_deg_km),
        }
    }
}

/// The moments of a gate with the rain that fell under it. Estimators learn from these.
#[derive(Debug, Clone, Copy)]
pub struct Pair {
    /// What the radar measured.
    pub moments: Moments,
    /// What the gauge measured.
    pub rain_mm_h: f64,
}
