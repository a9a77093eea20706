//! The "data types" of IRIS: which quantity each holds, and how its codes stand for values.
//!
//! Most quantities have one data type with codes of one byte, and another with codes of two. In
//! all, code 0 is a gate whose signal did not pass the radar's thresholds, and the highest code is
//! a gate that was not scanned. The equations are those of the IRIS Programmer's Manual, as
//! Py-ART has them.

use hyeto_base::{Error, message};
use hyeto_radar::Gate;

/// How a code N stands for a value.
#[derive(Clone, Copy)]
enum Coding {
    /// (N - `zero`) / `per_unit`.
    Linear {
        /// The code of the value 0.
        zero: f64,
        /// The codes to one unit of the value.
        per_unit: f64,
    },
    /// A correlation of one byte: the square root of (N - 1) / 253.
    SquareRoot,
    /// Kdp of one byte: 0 at N = 128, and otherwise 0.25 x 600^((|N - 128| - 1) / 126) with the
    /// sign of N - 128, divided by the wavelength in centimetres.
    Exponential,
    /// A quantity from which no rain is found.
    Unused,
}

/// Reflectivity of one byte, in dBZ.
const REFLECTIVITY: Coding = linear(64.0, 2.0);
/// Zdr of one byte, in dB.
const ZDR: Coding = linear(128.0, 16.0);
/// Differential phase of one byte, which spans 180 degrees.
const HALF_TURN: Coding = linear(1.0, 254.0 / 180.0);
/// Differential phase of two bytes, which spans 360 degrees.
const WHOLE_TURN: Coding = linear(1.0, 65_534.0 / 360.0);
/// Reflectivity, Zdr and Kdp of two bytes, in hundredths of their units.
const HUNDREDTHS: Coding = linear(32_768.0, 100.0);
/// A correlation of two bytes.
const FRACTION: Coding = linear(1.0, 65_533.0);

/// Makes a linear coding.
const fn linear(zero: f64, per_unit: f64) -> Coding {
    Coding::Linear { zero, per_unit }
}

/// A data type that hyeto knows.
pub(super) struct DataType {
    /// What IRIS calls its quantity. `DBT` is the reflectivity before clutter is filtered out.
    pub name: &'static str,
    /// The bytes in each code, 1 or 2.
    pub code_bytes: usize,
    /// How its codes stand for values.
    coding: Coding,
}

impl DataType {
    /// Gives the data type that has a number, if hyeto knows it.
    pub fn numbered(number: u8) -> Option<Self> {
        let of = |name, code_bytes, coding| {
            Some(Self {
                name,
                code_bytes,
                coding,
            })
        };
        match number {
            1 => of("DBT", 1, REFLECTIVITY),
            2 => of("DBZ", 1, REFLECTIVITY),
            3 => of("VEL", 1, Coding::Unused),
            4 => of("WIDTH", 1, Coding::Unused),
            5 => of("ZDR", 1, ZDR),
            7 => of("DBZC", 1, REFLECTIVITY),
            8 => of("DBT", 2, HUNDREDTHS),
            9 => of("DBZ", 2, HUNDREDTHS),
            10 => of("VEL", 2, Coding::Unused),
            11 => of("WIDTH", 2, Coding::Unused),
            12 => of("ZDR", 2, HUNDREDTHS),
            14 => of("KDP", 1, Coding::Exponential),
            15 => of("KDP", 2, HUNDREDTHS),
            16 => of("PHIDP", 1, HALF_TURN),
            19 => of("RHOHV", 1, Coding::SquareRoot),
            20 => of("RHOHV", 2, FRACTION),
            21 => of("DBZC", 2, HUNDREDTHS),
            24 => of("PHIDP", 2, WHOLE_TURN),
            57 => of("ZDRC", 1, ZDR),
            58 => of("ZDRC", 2, HUNDREDTHS),
            63 => of("DBZV", 1, REFLECTIVITY),
            64 => of("DBZV", 2, HUNDREDTHS),
            73 => of("DBZE", 1, REFLECTIVITY),
            74 => of("DBZE", 2, HUNDREDTHS),
            _ => None,
        }
    }

    /// Decodes every possible code, from 0 upwards.
    pub fn gate_of_each_code(&self, wavelength_cm: f64) -> Result<Vec<Gate>, Error> {
        let highest_code = if self.code_bytes == 1 { 255 } else { u16::MAX };
        let mut gates = vec![Gate::NoEcho];
        for code in (1..highest_code).map(f64::from) {
            let value = match self.coding {
                Coding::Linear { zero, per_unit } => (code - zero) / per_unit,
                Coding::SquareRoot => ((code - 1.0) / 253.0).sqrt(),
                Coding::Exponential => kdp_times_wavelength(code) / wavelength_cm,
                Coding::Unused => return Err(self.gives_no_rain()),
            };
            gates.push(Gate::Value(value as f32));
        }
        gates.push(Gate::NoData);
        Ok(gates)
    }

    /// Makes the error for a field that the user has chosen, and that is no moment of rain.
    fn gives_no_rain(&self) -> Error {
        let cause = message!("its field {name} says nothing of rain", name = self.name);
        Error::invalid(cause).with_remedy("Choose another field")
    }
}

/// Decodes Kdp of one byte, in degrees a kilometre times centimetres of wavelength.
fn kdp_times_wavelength(code: f64) -> f64 {
    let steps = code - 128.0;
    if steps == 0.0 {
        return 0.0;
    }
    0.25 * 600_f64.powf((steps.abs() - 1.0) / 126.0) * steps.signum()
}
