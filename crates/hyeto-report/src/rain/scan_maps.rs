//! Maps of the gates of the wettest scan.
//!
//! A gate is one range bin along the radar's beam. Each cell of these maps shows the gate above its
//! centre, since values in decibels and kinds of echo cannot be averaged.

use hyeto_radar::RainSweep;
use hyeto_radar::field::RainField;

use super::maps::{MapSize, radar_map};
use super::words::clock_minute;
use crate::chart::Chart;
use crate::map::Classes;

/// The value of a gate with nothing in it, which is drawn white.
pub(super) const NOTHING: f64 = f64::NEG_INFINITY;

/// What is needed to map the gates of the wettest scan.
pub(super) struct ScanMaps<'a> {
    /// The result that holds the scan.
    pub field: &'a RainField,
    /// The scan's rain.
    pub rain: &'a RainSweep,
    /// For each cell of the raster, the index of the gate above it, if there is one.
    gates: Vec<Option<usize>>,
}

impl<'a> ScanMaps<'a> {
    /// Finds the gate above each cell.
    pub fn of(field: &'a RainField) -> Self {
        Self {
            field,
            rain: &field.wettest.rain,
            gates: field.chain.gridder.gates(&field.wettest.measured),
        }
    }

    /// Gives the time of the scan, as in "2020-06-01 14:30 UTC".
    fn time(&self) -> String {
        let seconds = self.field.wettest.measured.header.seconds;
        format!("{} UTC", clock_minute(seconds))
    }

    /// Says which scan the maps show.
    pub fn introduction(&self) -> String {
        match self.field.scans.len() {
            1 => format!("The maps show the scan of {}.", self.time()),
            _ => format!(
                "The maps show the scan of {}, which has the most rain.",
                self.time()
            ),
        }
    }

    /// Maps a value for each gate, under a title to which the scan's time is added. A cell that has
    /// no gate above it has the value NaN.
    pub fn map(
        &self,
        title: &str,
        unit: &str,
        classes: Classes,
        value: impl Fn(usize) -> f64,
    ) -> Chart {
        let title = format!("{title}, {}", self.time());
        let value_of_cell = |cell_index: usize| self.gates[cell_index].map_or(f64::NAN, &value);
        radar_map(
            self.field,
            MapSize::Small,
            &title,
            unit,
            classes,
            value_of_cell,
        )
    }

    /// Gives a gate's entry in a list of values that mean something only in rain. It is
    /// [`NOTHING`] at a dry gate, and NaN where the rain or the value is not known.
    pub fn in_rain(&self, values: &[f32], gate_index: usize) -> f64 {
        let rate_mm_h = self.rain.rates_mm_h[gate_index];
        if rate_mm_h == 0.0 {
            NOTHING
        } else if rate_mm_h > 0.0 && values[gate_index].is_finite() {
            values[gate_index].into()
        } else {
            f64::NAN
        }
    }
}
