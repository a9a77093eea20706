//! A sweep as a CfRadial 1 file, which other radar programs can open.
//!
//! A sweep is one turn of the antenna. It is made of rays, and each ray of gates, which are short
//! stretches along the beam. A moment is a quantity that the radar measures, such as reflectivity,
//! and a field is its value at every gate. A moment is stored as a whole number, its code: value =
//! code * step.

use hyeto_base::Error;
use hyeto_netcdf::NcAttrValue;
use hyeto_netcdf::writing::{DimensionId, NetCdf, TextVariable};
use hyeto_radar::process::Echo;
use hyeto_radar::{Basis, Field, Gate, Header, Quantity, RainSweep, Sweep};
use hyeto_radar_files::CORRECTED;

use super::utc::utc;
use crate::folder::ResultFiles;

/// The code of a gate without a value.
const FILL: i16 = i16::MIN;
/// The code of a gate that was measured but had no echo, in a file that tells such gates from those
/// without data.
const UNDETECT: i16 = FILL + 1;
/// The lowest code that stands for a value.
const LOWEST_VALUE_CODE: i16 = UNDETECT + 1;
/// What is stored for a rain rate that is not known.
const MISSING_RATE: f32 = -9999.0;
/// The quality that one step of its code stands for.
const QUALITY_STEP: f32 = 0.01;
/// A ray's time is written as at most this many seconds after the start of its sweep.
const LONGEST_SWEEP_SECONDS: f64 = 3600.0;
/// The attribute that names the coordinates of a variable with a value for each gate.
const GATE_COORDINATES: (&str, &str) = ("coordinates", "elevation azimuth range");
/// The attribute of a variable in degrees.
const IN_DEGREES: (&str, &str) = ("units", "degrees");

/// Writes one scan's corrected moments and its rain to the folder `sweeps/`.
pub fn write_sweep(rain: &RainSweep, files: &ResultFiles) -> Result<(), Error> {
    let sweep = &rain.processed.sweep;
    let mut file = SweepFile::new(sweep, CORRECTED);
    file.add_moments(sweep, NoEcho::AsFill);
    file.add_rain(rain);
    file.add_quality(rain);
    let name = format!("sweeps/{}", file_name(sweep.header.seconds));
    files.add(&name, &file.netcdf.finish())
}

/// Gives the file of a simulated sweep, as a radar would have written it.
pub(super) fn simulated_sweep(sweep: &Sweep) -> Vec<u8> {
    let mut file = SweepFile::new(sweep, "Simulated: these are not measurements");
    file.add_moments(sweep, NoEcho::WithOwnCode);
    file.netcdf.finish()
}

/// Names the file of the scan at this time, such as `20240131T133000Z.nc`.
pub(super) fn file_name(seconds: i64) -> String {
    format!("{}.nc", utc(seconds).replace(['-', ':'], ""))
}

/// How a gate without an echo is stored.
#[derive(Clone, Copy, PartialEq)]
enum NoEcho {
    /// Like a gate without data, which every program masks.
    AsFill,
    /// With a code of its own, which keeps the two apart, but which not every program masks.
    WithOwnCode,
}

/// How one moment is stored, as whole numbers of 16 bits.
struct Storage {
    /// The value that one step of the code stands for.
    step: f32,
    /// The unit of the values.
    unit: &'static str,
    /// What the CfRadial convention calls the moment.
    standard_name: &'static str,
}

impl Storage {
    /// Tells how a moment is stored. Each step is finer than a radar can measure.
    fn of(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Zh | Quantity::UnfilteredZh => Self {
                step: 0.01,
                unit: "dBZ",
                standard_name: "equivalent_reflectivity_factor",
            },
            Quantity::Zdr => Self {
                step: 0.001,
                unit: "dB",
                standard_name: "log_differential_reflectivity_hv",
            },
            Quantity::PhiDp => Self {
                step: 0.02,
                unit: "degrees",
                standard_name: "differential_phase_hv",
            },
            Quantity::RhoHv => Self {
                step: 0.0001,
                unit: "1",
                standard_name: "cross_correlation_ratio_hv",
            },
            Quantity::Kdp => Self {
                step: 0.002,
                unit: "degrees/km",
                standard_name: "specific_differential_phase_hv",
            },
        }
    }

    /// Gives the code of each gate of a field.
    fn codes(&self, field: &Field, no_echo: NoEcho) -> Vec<i16> {
        let step = self.step;
        let code_of = |gate| match gate {
            Gate::Value(value) => {
                // Adding a half and cutting off the fraction rounds to the nearest step.
                let nearest = (value / step + 0.5_f32.copysign(value)) as i16;
                nearest.max(LOWEST_VALUE_CODE)
            }
            Gate::NoEcho if no_echo == NoEcho::WithOwnCode => UNDETECT,
            Gate::NoEcho | Gate::NoData => FILL,
        };
        field.gates().map(code_of).collect()
    }
}

/// The file of one sweep, while it is put together.
struct SweepFile {
    /// The file so far.
    netcdf: NetCdf,
    /// The dimensions of a field: its rays, which CfRadial calls `time`, and its gates.
    dimensions: [DimensionId; 2],
    /// The numbers of rays and of gates.
    shape: [usize; 2],
}

impl SweepFile {
    /// Begins a file with the places and times of the gates. The fields are added afterwards.
    fn new(sweep: &Sweep, history: &str) -> Self {
        let header = &sweep.header;
        let mut netcdf = NetCdf::new(&[
            ("Conventions", "CF/Radial instrument_parameters"),
            ("version", "1.4"),
            ("history", history),
            ("instrument_name", &header.site.name),
        ]);
        let ray_seconds = seconds_after_start(sweep);
        let time_units = format!("seconds since {}", utc(header.seconds));
        let time_attributes = [("standard_name", "time"), ("units", &time_units)];
        let rays = netcdf.axis("time", &ray_seconds, &time_attributes);
        let gates = add_ranges(&mut netcdf, header);
        let sweeps = netcdf.fixed_dimension("sweep", 1);
        add_ray_angles(&mut netcdf, sweep, rays);
        add_header(&mut netcdf, header, sweeps);
        add_mode_and_times(&mut netcdf, header, &ray_seconds, sweeps);
        Self {
            netcdf,
            dimensions: [rays, gates],
            shape: [header.rays, header.gates],
        }
    }

    /// Adds each moment that the sweep has.
    fn add_moments(&mut self, sweep: &Sweep, no_echo: NoEcho) {
        for quantity in Quantity::MOMENTS {
            let Some(field) = sweep.field(quantity) else {
                continue;
            };
            let storage = Storage::of(quantity);
            let codes = storage.codes(field, no_echo);
            let variable = self
                .netcdf
                .variable(quantity.name(), &self.dimensions, &codes)
                .fill(FILL)
                .attribute("scale_factor", NcAttrValue::Floats(vec![storage.step]))
                .texts(&[
                    ("units", storage.unit),
                    ("standard_name", storage.standard_name),
                    GATE_COORDINATES,
                ])
                .compressed(&self.shape);
            if no_echo == NoEcho::WithOwnCode {
                variable.attribute("_Undetect", NcAttrValue::Shorts(vec![UNDETECT]));
            }
        }
    }

    /// Adds each gate's rain rate as `RATE`, and where that rate comes from as `RATE_SOURCE`.
    fn add_rain(&mut self, rain: &RainSweep) {
        let stored_rate = |&rate: &f32| if rate.is_nan() { MISSING_RATE } else { rate };
        let rates: Vec<f32> = rain.rates_mm_h.iter().map(stored_rate).collect();
        self.netcdf
            .variable("RATE", &self.dimensions, &rates)
            .fill(MISSING_RATE)
            .texts(&[
                ("units", "mm/h"),
                ("standard_name", "rainfall_rate"),
                GATE_COORDINATES,
            ])
            .compressed(&self.shape);
        let sources: Vec<i8> = rain.bases.iter().map(|&basis| basis as i8).collect();
        self.netcdf
            .variable("RATE_SOURCE", &self.dimensions, &sources)
            .texts(&[
                ("long_name", "where the rain rate comes from"),
                GATE_COORDINATES,
            ])
            .flags(Basis::ALL.into_iter().map(Basis::name))
            .compressed(&self.shape);
    }

    /// Adds how far each gate's rain can be trusted as `QUALITY`, and what the gate shows as `ECHO`.
    fn add_quality(&mut self, rain: &RainSweep) {
        let code_of = |quality: &f32| (quality / QUALITY_STEP + 0.5) as i8;
        let qualities: Vec<i8> = rain.qualities.iter().map(code_of).collect();
        self.netcdf
            .variable("QUALITY", &self.dimensions, &qualities)
            .attribute("scale_factor", NcAttrValue::Floats(vec![QUALITY_STEP]))
            .texts(&[
                ("long_name", "how far the rain rate can be trusted"),
                ("units", "1"),
                GATE_COORDINATES,
            ])
            .compressed(&self.shape);
        let echoes: Vec<i8> = rain
            .processed
            .echoes
            .iter()
            .map(|&echo| echo as i8)
            .collect();
        self.netcdf
            .variable("ECHO", &self.dimensions, &echoes)
            .texts(&[("long_name", "what the sweep shows"), GATE_COORDINATES])
            .flags(Echo::ALL.into_iter().map(Echo::name))
            .compressed(&self.shape);
    }
}

/// Gives the seconds from the start of the sweep to each ray. A ray without a time gets 0.
fn seconds_after_start(sweep: &Sweep) -> Vec<f64> {
    let mut seconds = Vec::new();
    for ray in &sweep.rays {
        let after_start = ray.seconds - sweep.header.seconds as f64;
        if after_start.is_nan() {
            seconds.push(0.0);
        } else {
            seconds.push(after_start.clamp(0.0, LONGEST_SWEEP_SECONDS));
        }
    }
    seconds
}

/// Adds the range of each gate's centre, and gives the dimension of gates.
fn add_ranges(netcdf: &mut NetCdf, header: &Header) -> DimensionId {
    let gates = netcdf.fixed_dimension("range", header.gates);
    let range_m = |gate| (1000.0 * header.range_km(gate)) as f32;
    let ranges_m: Vec<f32> = (0..header.gates).map(range_m).collect();
    let first_gate_m = 1000.0 * header.first_gate_km;
    netcdf
        .variable("range", &[gates], &ranges_m)
        .texts(&[
            ("standard_name", "projection_range_coordinate"),
            ("units", "meters"),
            ("spacing_is_constant", "true"),
        ])
        .number("meters_to_center_of_first_gate", first_gate_m)
        .number("meters_between_gates", 1000.0 * header.gate_km);
    gates
}

/// Adds the azimuth and the elevation of each ray.
fn add_ray_angles(netcdf: &mut NetCdf, sweep: &Sweep, rays: DimensionId) {
    let azimuths: Vec<f64> = sweep.rays.iter().map(|ray| ray.azimuth_deg).collect();
    let elevations: Vec<f64> = sweep.rays.iter().map(|ray| ray.elevation_deg).collect();
    netcdf
        .variable("azimuth", &[rays], &azimuths)
        .texts(&[IN_DEGREES]);
    netcdf
        .variable("elevation", &[rays], &elevations)
        .texts(&[IN_DEGREES]);
}

/// Adds the numbers that hold for the whole sweep, which is the only one of its volume.
fn add_header(netcdf: &mut NetCdf, header: &Header, sweeps: DimensionId) {
    let site = &header.site;
    netcdf
        .variable("fixed_angle", &[sweeps], &[header.elevation_deg])
        .texts(&[IN_DEGREES]);
    netcdf
        .variable("latitude", &[], &[site.lat])
        .texts(&[("units", "degrees_north")]);
    netcdf
        .variable("longitude", &[], &[site.lon])
        .texts(&[("units", "degrees_east")]);
    netcdf
        .variable("altitude", &[], &[site.altitude_m])
        .texts(&[("units", "meters")]);
    netcdf.variable("sweep_number", &[sweeps], &[0]);
    netcdf.variable("sweep_start_ray_index", &[sweeps], &[0]);
    netcdf.variable("sweep_end_ray_index", &[sweeps], &[header.rays as i32 - 1]);
    netcdf.variable("volume_number", &[], &[0]);
    if let Some(gigahertz) = header.frequency_ghz {
        let attributes = [("units", "s-1"), ("meta_group", "instrument_parameters")];
        netcdf.axis("frequency", &[gigahertz * 1e9], &attributes);
    }
}

/// Adds the texts that say that the antenna turned in azimuth, and from when until when.
fn add_mode_and_times(
    netcdf: &mut NetCdf,
    header: &Header,
    ray_seconds: &[f64],
    sweeps: DimensionId,
) {
    let length_seconds = ray_seconds.iter().copied().fold(0.0, f64::max).ceil() as i64;
    netcdf.text_variables(&[
        TextVariable {
            name: "sweep_mode",
            dimensions: &[sweeps],
            text: "azimuth_surveillance",
        },
        TextVariable {
            name: "time_coverage_start",
            dimensions: &[],
            text: &utc(header.seconds),
        },
        TextVariable {
            name: "time_coverage_end",
            dimensions: &[],
            text: &utc(header.seconds + length_seconds),
        },
    ]);
}
