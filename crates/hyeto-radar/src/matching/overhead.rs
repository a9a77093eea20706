//! What one scan shows above each gauge.

use hyeto_echo::{Echo, Processed, ScanFindings};
use hyeto_sweep::{Compass, Observation};

use crate::ground::GroundGauge;

/// The gates of one scan that lie above gauges. It is all that pairing needs to keep of the scan.
#[derive(Debug, Clone)]
pub struct Overhead {
    /// The offsets, the attenuation and the faults that the processing of the scan found.
    pub(super) findings: ScanFindings,
    /// The gate above each gauge, or None if the sweep has none there.
    pub(super) gates: Vec<Option<GateAbove>>,
}

/// The gate above one gauge in one scan.
#[derive(Debug, Clone, Copy)]
pub(super) struct GateAbove {
    /// When the scan began.
    pub seconds: i64,
    /// What the gate shows.
    pub echo: Echo,
    /// Its corrected moments.
    pub radar: Observation,
    /// Its distance along the beam.
    pub range_km: f64,
    /// Its height above sea level.
    pub beam_height_m: f64,
}

impl Overhead {
    /// Looks up the gate above each gauge.
    pub fn new(processed: &Processed, gauges: &[GroundGauge]) -> Self {
        let compass = Compass::new(&processed.sweep.rays);
        Self {
            findings: processed.findings.clone(),
            gates: gauges
                .iter()
                .map(|gauge| gate_above(gauge, processed, &compass))
                .collect(),
        }
    }
}

/// Looks up the gate above one gauge. None if the sweep has none there.
fn gate_above(gauge: &GroundGauge, processed: &Processed, compass: &Compass) -> Option<GateAbove> {
    let header = &processed.sweep.header;
    let index = compass.gate(header, header.site.bearing(gauge.lat, gauge.lon))?;
    let gate_in_ray = index % header.gates;
    Some(GateAbove {
        seconds: header.seconds,
        echo: processed.echoes[index],
        radar: processed.observation(index),
        range_km: header.range_km(gate_in_ray),
        beam_height_m: header.site.altitude_m + 1000.0 * header.height_km(gate_in_ray),
    })
}
