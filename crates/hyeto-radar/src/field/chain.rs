//! The way from one sweep to a raster of rain.
//!
//! The chain is the series of steps: screening and correction, the rain at each gate, the
//! adjustment to gauges, and the mean in each cell of the raster.

use hyeto_base::Error;
use hyeto_echo::{ProcessOptions, Survey, process};
use hyeto_sweep::checks::check_moments;
use hyeto_sweep::{Sweep, Volume};

use super::adjustment::Adjustment;
use super::basin::BasinCells;
use super::gridding::Gridder;
use crate::account::{Account, take_account};
use crate::rate::{RainMethod, RainSweep};

/// Everything that is needed to turn a radar's sweeps into rasters of rain.
#[derive(Debug, Clone)]
pub struct Chain {
    /// How sweeps are screened and corrected.
    pub options: ProcessOptions,
    /// What is known of the radar's surroundings.
    pub survey: Survey,
    /// The laws or the model.
    pub method: RainMethod,
    /// The raster.
    pub gridder: Gridder,
    /// The user's basin on that raster, if there is one.
    pub basin: Option<BasinCells>,
    /// The adjustment to gauges, if there are any.
    pub adjustment: Option<Adjustment>,
}

/// One scan at each stage of the chain: as it was measured, as rain at each gate, and as a raster.
#[derive(Debug, Clone)]
pub struct Stages {
    /// The sweep as it was read, with any faults of its moments repaired.
    pub measured: Sweep,
    /// The corrected sweep, with its rain.
    pub rain: RainSweep,
    /// The rate in mm/h in each cell of the raster, or NaN where it is not known.
    pub cells: Vec<f32>,
    /// What was removed, corrected and filled in.
    pub account: Account,
}

impl Chain {
    /// Processes a volume, finds its rain, adjusts that to the gauges, and puts it on the raster.
    pub fn run(&self, volume: Volume) -> Result<Stages, Error> {
        let processed = process(&volume, &self.survey, &self.options)?;
        let mut measured = volume.main;
        if !processed.findings.faults.is_empty() {
            measured = check_moments(&measured)?.repaired.unwrap_or(measured);
        }
        self.method.check(processed.findings.band)?;
        let factor = match &self.adjustment {
            Some(adjustment) => adjustment.factor,
            None => 1.0,
        };
        let rain = self.method.apply(processed, factor);
        let cells = self.gridder.mean(&measured, &rain.rates_mm_h);
        let reach_km = self.gridder.reach_km;
        let account = take_account(&measured, &rain, &self.method, factor, reach_km);
        Ok(Stages {
            measured,
            rain,
            cells,
            account,
        })
    }
}
