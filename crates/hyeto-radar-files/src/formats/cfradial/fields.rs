//! Reading the fields of one sweep of a CfRadial file.

use std::iter::repeat;

use hyeto_base::Error;
use hyeto_netcdf::netcdf::Variable;
use hyeto_radar::{Field, Gate, Label, Packing};

use super::sweep::{SweepReader, degrees_per_unit};
use crate::formats::reader::StoredField;

impl SweepReader<'_> {
    /// Reads the field of this name, with this many gates in each ray. `is_kept` tells for each
    /// ray whether it is wanted.
    pub fn field(&self, name: &str, gates: usize, is_kept: &[bool]) -> Result<StoredField, Error> {
        let variable = self.required(name)?;
        let coding = Coding::of(variable);
        let mut values: Field = if variable.shape().len() == 2 {
            let codes = variable.packed(&[self.place.rays.clone(), 0..gates])?;
            codes.into_iter().map(|code| coding.gate(code)).collect()
        } else {
            self.ragged_field(variable, coding, gates)?
        };
        if is_kept.contains(&false) {
            let rays = values.values().chunks(gates).zip(is_kept);
            let kept = rays
                .filter(|(_, is_kept)| **is_kept)
                .flat_map(|(ray, _)| ray);
            values = Field::from_values(kept.copied().collect());
        }
        values.label = Label {
            unit: variable.attribute("units"),
            history: variable.attribute("long_name"),
            packing: Some(Packing {
                gain: coding.gain,
                offset: coding.offset,
            }),
            ..Label::default()
        };
        Ok(StoredField {
            values,
            has_one_code: coding.no_echo.is_none(),
        })
    }

    /// Reads a field whose rays differ in length and are stored end to end. The gates that a ray
    /// lacks have no data.
    fn ragged_field(
        &self,
        variable: Variable<'_>,
        coding: Coding,
        gates: usize,
    ) -> Result<Field, Error> {
        let starts = self.read_ray_values("ray_start_index")?;
        let counts = self.read_ray_values("ray_n_gates")?;
        let Some(last_ray) = starts.len().checked_sub(1) else {
            return Err(Error::invalid("a sweep has no rays"));
        };
        let points = starts[0] as usize..(starts[last_ray] + counts[last_ray]) as usize;
        let codes = variable.packed(std::slice::from_ref(&points))?;
        let codes_of_ray = |ray_index: usize| {
            let start = (starts[ray_index] as usize).checked_sub(points.start)?;
            codes.get(start..)?.get(..counts[ray_index] as usize)
        };
        let gates_of_ray = |ray_index: usize| {
            let own_codes = codes_of_ray(ray_index).unwrap_or_default();
            let measured = own_codes.iter().map(|&code| coding.gate(code));
            measured.chain(repeat(Gate::NoData)).take(gates)
        };
        Ok((0..=last_ray).flat_map(gates_of_ray).collect())
    }
}

/// How a field's stored codes stand for values: `value = unit_factor * (offset + gain * code)`.
#[derive(Clone, Copy)]
struct Coding {
    /// The variable's `scale_factor`.
    gain: f64,
    /// The variable's `add_offset`.
    offset: f64,
    /// The factor that converts a phase in radians to degrees. It is 1 for any other field.
    unit_factor: f64,
    /// The code for no echo, if that differs from the fill value.
    no_echo: Option<f64>,
}

impl Coding {
    /// Reads the coding from a field's attributes.
    fn of(variable: Variable<'_>) -> Self {
        let fill = variable.number("_FillValue");
        Self {
            gain: variable.number("scale_factor").unwrap_or(1.0),
            offset: variable.number("add_offset").unwrap_or(0.0),
            unit_factor: degrees_per_unit(variable),
            no_echo: variable
                .number("_Undetect")
                .filter(|&code| Some(code) != fill),
        }
    }

    /// Decodes one gate. The file's fill value arrives here as NaN.
    ///
    /// If the file has no separate code for "no echo", the fill value is read as no echo. Otherwise
    /// the fill value stays NaN, which a field stores as no data.
    #[inline(always)]
    fn gate(self, code: f64) -> Gate {
        match self.no_echo {
            None if code.is_nan() => Gate::NoEcho,
            Some(no_echo) if code as f32 == no_echo as f32 => Gate::NoEcho,
            _ => Gate::Value((self.unit_factor * (self.offset + self.gain * code)) as f32),
        }
    }
}
