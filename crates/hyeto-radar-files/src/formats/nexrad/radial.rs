//! A NEXRAD "radial", which is one ray with all its fields.
//!
//! Until 2008 a radial was message 1, which has no polarimetry and does not say where the radar is.
//! Since then it is message 31.

use hyeto_radar::{Gate, Header, Ray, Site};
use nexrad_decode::messages::digital_radar_data::{self, GenericDataBlock, RadialStatus};
use nexrad_decode::messages::digital_radar_data_legacy;

/// The name of the field of reflectivity.
pub(super) const REFLECTIVITY: &str = "REF";
/// No sweep has its rays closer together than this.
const FINEST_RAY_SPACING_DEG: f32 = 0.5;

/// One ray with all its fields.
pub(super) struct Radial {
    /// Where the antenna pointed, and when.
    pub ray: Ray,
    /// The sweep that it belongs to, counted from 0.
    pub sweep_index: usize,
    /// Whether it is the first of its sweep.
    pub begins_sweep: bool,
    /// Whether it is the last of its sweep.
    pub ends_sweep: bool,
    /// The number of such rays that make a full turn.
    pub rays_in_turn: usize,
    /// The radar, if the message gives it.
    pub site: Option<Site>,
    /// Its fields, with the reflectivity first if it has that.
    pub fields: Vec<CodedField>,
}

/// One field of one radial, as stored: `value = (code - offset) / scale`.
pub(super) struct CodedField {
    /// What the format calls it.
    pub name: &'static str,
    /// The range of the first gate's centre.
    pub first_gate_km: f64,
    /// The distance from one gate to the next.
    pub gate_km: f64,
    /// The code of each gate, with its high byte first.
    bytes: Vec<u8>,
    /// The bytes in each code, 1 or 2.
    bytes_per_code: usize,
    /// The code that stands for a value of 0.
    offset: f32,
    /// The number of codes to one unit of the value.
    scale: f32,
}

/// A field in which no gate has data.
static ABSENT_FIELD: CodedField = CodedField {
    name: "",
    first_gate_km: 0.0,
    gate_km: 0.0,
    bytes: Vec::new(),
    bytes_per_code: 1,
    offset: 0.0,
    scale: 1.0,
};

impl Radial {
    /// Takes the radial from a message 31.
    pub fn of_message_31(message: &digital_radar_data::Message<'_>) -> Self {
        let header = message.header();
        let blocks = [
            (REFLECTIVITY, message.reflectivity_data_block()),
            ("VEL", message.velocity_data_block()),
            ("SW", message.spectrum_width_data_block()),
            ("ZDR", message.differential_reflectivity_data_block()),
            ("PHI", message.differential_phase_data_block()),
            ("RHO", message.correlation_coefficient_data_block()),
        ];
        let mut fields = Vec::new();
        for (name, block) in blocks {
            fields.extend(block.map(|block| CodedField::of_block(name, block.inner())));
        }
        // The format has the day, of which 1 January 1970 is the first, and the milliseconds.
        let days = f64::from(header.date_raw()) - 1.0;
        let spacing_deg = header.azimuth_resolution_spacing_degrees();
        Self {
            ray: Ray {
                azimuth_deg: header.azimuth_angle_degrees().into(),
                elevation_deg: above_horizon_deg(header.elevation_angle_degrees()),
                seconds: days * 86_400.0 + f64::from(header.time_raw()) / 1000.0,
            },
            sweep_index: usize::from(header.elevation_number()).saturating_sub(1),
            begins_sweep: header.azimuth_number() == 1,
            ends_sweep: ends_sweep(header.radial_status()),
            rays_in_turn: (360.0 / spacing_deg.max(FINEST_RAY_SPACING_DEG)) as usize,
            site: site_of(message),
            fields,
        }
    }

    /// Takes the radial from a message 1. Its codes are always of one byte, in steps of a half,
    /// but for a velocity in coarse steps.
    pub fn of_message_1(message: &digital_radar_data_legacy::Message<'_>) -> Self {
        let mut fields = Vec::new();
        if let Some(codes) = message.reflectivity_gates() {
            fields.push(CodedField {
                name: REFLECTIVITY,
                first_gate_km: f64::from(message.surveillance_first_gate_range_meters()) / 1000.0,
                gate_km: f64::from(message.surveillance_gate_interval_meters()) / 1000.0,
                bytes: codes.to_vec(),
                bytes_per_code: 1,
                offset: 66.0,
                scale: 2.0,
            });
        }
        if let Some(codes) = message.velocity_gates() {
            fields.push(CodedField {
                name: "VEL",
                first_gate_km: f64::from(message.doppler_first_gate_range_meters()) / 1000.0,
                gate_km: f64::from(message.doppler_gate_interval_meters()) / 1000.0,
                bytes: codes.to_vec(),
                bytes_per_code: 1,
                offset: 129.0,
                scale: 1.0 / message.doppler_velocity_resolution_mps(),
            });
        }
        let milliseconds = message.date_time().map(|time| time.timestamp_millis());
        Self {
            ray: Ray {
                azimuth_deg: message.azimuth_angle_degrees().into(),
                elevation_deg: above_horizon_deg(message.elevation_angle_degrees()),
                seconds: milliseconds.unwrap_or_default() as f64 / 1000.0,
            },
            sweep_index: usize::from(message.elevation_number()).saturating_sub(1),
            begins_sweep: message.azimuth_number() == 1,
            ends_sweep: ends_sweep(message.radial_status()),
            rays_in_turn: 360,
            site: None,
            fields,
        }
    }

    /// Finds the field of this name. One that is absent, or whose gates are not the sweep's, has
    /// no data.
    pub fn field(&self, name: &str, sweep: &Header) -> &CodedField {
        let fits = |field: &&CodedField| {
            field.name == name
                && field.first_gate_km == sweep.first_gate_km
                && field.gate_km == sweep.gate_km
        };
        self.fields.iter().find(fits).unwrap_or(&ABSENT_FIELD)
    }
}

impl CodedField {
    /// Takes a field from a block of a message 31.
    fn of_block(name: &'static str, block: &GenericDataBlock<'_>) -> Self {
        let coding = block.header();
        let has_wide_codes = coding.data_word_size_raw() == 16;
        Self {
            name,
            first_gate_km: coding.data_moment_range_km(),
            gate_km: coding.data_moment_range_sample_interval_km(),
            bytes: block.encoded_values().to_vec(),
            bytes_per_code: if has_wide_codes { 2 } else { 1 },
            offset: coding.offset(),
            scale: coding.scale(),
        }
    }

    /// Counts the gates.
    pub fn count(&self) -> usize {
        self.bytes.len() / self.bytes_per_code
    }

    /// Decodes one gate. Code 0 is a signal below the threshold, and code 1 is one that is folded
    /// in range, so that its place is not known.
    #[inline(always)]
    pub fn gate(&self, index: usize) -> Gate {
        let place = self.bytes_per_code * index..self.bytes_per_code * (index + 1);
        let code = match self.bytes.get(place) {
            Some(&[only]) => u16::from(only),
            Some(&[high, low]) => u16::from_be_bytes([high, low]),
            _ => return Gate::NoData,
        };
        match code {
            0 => Gate::NoEcho,
            1 => Gate::NoData,
            _ => Gate::Value((f32::from(code) - self.offset) / self.scale),
        }
    }
}

/// Reads the radar's name and place from a message 31.
fn site_of(message: &digital_radar_data::Message<'_>) -> Option<Site> {
    let volume = message.volume_data_block()?.inner();
    // Terminal Doppler radars give their place in thousandths of a degree.
    let is_in_thousandths = volume.latitude_degrees().abs() > 90.0;
    let per_degree = if is_in_thousandths { 1000.0 } else { 1.0 };
    let name = message.header().radar_identifier().unwrap_or_default();
    Some(Site {
        name: name.to_owned(),
        lat: f64::from(volume.latitude_degrees()) / per_degree,
        lon: f64::from(volume.longitude_degrees()) / per_degree,
        altitude_m: f64::from(volume.site_height_meters())
            + f64::from(volume.tower_height_meters()),
    })
}

/// Tells whether a radial of this status is the last of its sweep.
fn ends_sweep(status: RadialStatus) -> bool {
    matches!(status, RadialStatus::ElevationEnd | RadialStatus::ScanEnd)
}

/// Gives an elevation that is negative below the horizon. The format counts those back from 360
/// degrees.
pub(super) fn above_horizon_deg(stored_deg: f32) -> f64 {
    let angle = f64::from(stored_deg);
    if angle > 180.0 { angle - 360.0 } else { angle }
}
