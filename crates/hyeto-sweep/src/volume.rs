//! A volume: the sweep whose rain is wanted, and the radar's other sweeps of that time.
//!
//! The other sweeps show what lies above the main one. They tell clutter from rain, show the
//! melting layer, and see over obstacles. Each is read only when it is first needed.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::checks::check_moments;
use crate::quantity::Quantity;
use crate::site::Site;
use crate::turn::Sweep;

/// One round of a radar's sweeps. It may have only the main one.
#[derive(Debug, Clone)]
pub struct Volume {
    /// The sweep on whose rays and gates the rain is given. It is usually the lowest.
    pub main: Sweep,
    /// The sweeps at other elevations, from the lowest to the highest.
    others: Vec<OtherSweep>,
}

impl Volume {
    /// Makes a volume of its main sweep and of others, which may be in any order.
    pub fn new(main: Sweep, mut others: Vec<OtherSweep>) -> Self {
        others.sort_by(|a, b| a.elevation_deg.total_cmp(&b.elevation_deg));
        Self { main, others }
    }

    /// Puts all the sweeps at a place, such as one that the user gives.
    pub fn move_to(&mut self, site: &Site) {
        self.main.header.site = site.clone();
        for other in &mut self.others {
            other.site = Some(site.clone());
            if let Some(Some(sweep)) = other.checked.get_mut() {
                sweep.header.site = site.clone();
            }
        }
    }

    /// Gives the volume with `offset_db` taken off the Zh of every sweep. `checked_main` takes the
    /// place of the main sweep, since an offset in decibels holds only once Zh is known to be in dBZ.
    pub fn calibrated(&self, checked_main: Sweep, offset_db: f64) -> Self {
        let calibrate = |other: &OtherSweep| {
            let measured = other.clone();
            OtherSweep::later(other.elevation_deg, move || {
                Some(lowered(measured.sweep()?.clone(), offset_db))
            })
        };
        Self {
            main: lowered(checked_main, offset_db),
            others: self.others.iter().map(calibrate).collect(),
        }
    }

    /// Gives the sweeps at other elevations, from the lowest to the highest.
    pub fn others(&self) -> &[OtherSweep] {
        &self.others
    }

    /// Gives the sweeps that are higher than an elevation, from the lowest to the highest.
    pub fn above(&self, elevation_deg: f64) -> &[OtherSweep] {
        let is_not_higher = |other: &OtherSweep| other.elevation_deg <= elevation_deg;
        &self.others[self.others.partition_point(is_not_higher)..]
    }
}

/// Takes some decibels off a sweep's Zh, filtered or not.
fn lowered(mut sweep: Sweep, offset_db: f64) -> Sweep {
    for quantity in [Quantity::Zh, Quantity::UnfilteredZh] {
        if let Some(field) = sweep.field_mut(quantity) {
            for dbz in field.values_mut() {
                *dbz -= offset_db as f32;
            }
        }
    }
    sweep
}

impl From<Sweep> for Volume {
    fn from(main: Sweep) -> Self {
        Self::new(main, Vec::new())
    }
}

impl From<&Sweep> for Volume {
    fn from(main: &Sweep) -> Self {
        main.clone().into()
    }
}

/// A sweep of a volume other than the main one.
#[derive(Clone)]
pub struct OtherSweep {
    /// The angle above the horizon that the antenna was set to.
    pub elevation_deg: f64,
    /// Reads the sweep. It gives None for one that is damaged.
    reader: Arc<dyn Fn() -> Option<Sweep> + Send + Sync>,
    /// The place that overrules its file's, if there is one.
    site: Option<Site>,
    /// The checked sweep, from the time when it is first needed.
    checked: OnceLock<Option<Sweep>>,
}

impl OtherSweep {
    /// Makes a sweep that `reader` will read if it is needed.
    pub fn later(
        elevation_deg: f64,
        reader: impl Fn() -> Option<Sweep> + Send + Sync + 'static,
    ) -> Self {
        Self {
            elevation_deg,
            reader: Arc::new(reader),
            site: None,
            checked: OnceLock::new(),
        }
    }

    /// Gives the sweep with its moments checked and repaired, or None if it cannot be used.
    ///
    /// The first call reads it, and other calls wait for that. Reading may itself use all threads,
    /// so call this before a parallel loop and not inside one.
    pub fn sweep(&self) -> Option<&Sweep> {
        let read_and_check = || {
            let mut measured = (self.reader)()?;
            if let Some(site) = &self.site {
                measured.header.site = site.clone();
            }
            let checked = check_moments(&measured).ok()?;
            Some(checked.repaired.unwrap_or(measured))
        };
        self.checked.get_or_init(read_and_check).as_ref()
    }
}

impl From<Sweep> for OtherSweep {
    fn from(sweep: Sweep) -> Self {
        Self::later(sweep.header.elevation_deg, move || Some(sweep.clone()))
    }
}

impl fmt::Debug for OtherSweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sweep at {} degrees", self.elevation_deg)
    }
}
