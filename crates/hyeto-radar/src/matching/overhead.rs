//! What one scan shows above each gauge.

use hyeto_echo::{Echo, Processed, ScanFindings};
use hyeto_sweep::{Compass, Observation};

use crate::field::Timeline;
use crate::gauge_checks::RadarDepths;
use crate::ground::GroundGauge;
use crate::laws::{HAIL_DBZ, marshall_palmer};

/// The gates of one scan that lie above gauges. It is all that pairing needs to keep of the scan.
#[derive(Debug, Clone)]
pub struct Overhead {
    /// When the scan began.
    pub(super) seconds: i64,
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
            seconds: processed.sweep.header.seconds,
            findings: processed.findings.clone(),
            gates: gauges
                .iter()
                .map(|gauge| gate_above(gauge, processed, &compass))
                .collect(),
        }
    }
}

/// Gives the rain above the gauge of this index, by Marshall and Palmer's law, for
/// [checking](crate::gauge_checks) that gauge. The scans must be in order of time.
pub fn radar_depths(scans: &[Overhead], gauge_index: usize) -> RadarDepths {
    let law = marshall_palmer();
    let rate_mm_h = |scan: &Overhead| match scan.gates[gauge_index] {
        Some(gate) if gate.echo.is_dry() => 0.0,
        Some(gate) => match gate.radar.zh_dbz {
            Some(zh_dbz) => law.rain_from_zh(zh_dbz.min(HAIL_DBZ)) as f32,
            None => f32::NAN,
        },
        None => f32::NAN,
    };
    let rates: Vec<f32> = scans.iter().map(rate_mm_h).collect();
    let timeline = Timeline::new(scans.iter().map(|scan| scan.seconds).collect(), None);
    RadarDepths::from_rates(&timeline, &rates)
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
