//! Sweeps that Python holds, such as those of xradar and Py-ART, as the scans of a radar.

use std::sync::Arc;

use hyeto::qpe::{HeldSweep, Outline, Scan, scans_among};
use hyeto::{Error, ReadOptions};
use hyeto_base::message;
use hyeto_radar::process::ProcessOptions;
use hyeto_radar::{Field, Gate, Label, Quantity, Ray, Sweep};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::geometry::Geometry;

/// The sweeps of one object, such as a `Radar`, as `hyeto.qpe._held` describes them.
#[derive(FromPyObject)]
pub struct PythonVolume {
    /// What messages call the object.
    pub name: String,
    /// Its sweeps.
    sweeps: Vec<PythonSweep>,
}

/// One sweep without its values.
#[derive(FromPyObject)]
struct PythonSweep {
    /// The radar, the rays and the gates.
    geometry: Geometry,
    /// The band's letter, which serves where the frequency does not settle the band.
    band: Option<String>,
    /// The names of its fields.
    fields: Vec<String>,
    /// A function that gives the [`PythonField`] of a name.
    read: Py<PyAny>,
}

/// The values of one field.
#[derive(FromPyObject)]
struct PythonField<'py> {
    /// The values, ray after ray: minus infinity for no echo, and NaN for no data.
    values: PyReadonlyArray1<'py, f32>,
    /// Whether NaN stands for no echo as well.
    has_one_code: bool,
    /// The unit that the field states.
    unit: String,
    /// What the field says was done to it.
    history: String,
}

impl PythonVolume {
    /// Finds the object's scans. Call it without the GIL, which is taken whenever a field is read.
    pub fn into_scans(
        self,
        input: &ReadOptions,
        options: &ProcessOptions,
    ) -> Result<Vec<Scan>, Error> {
        let mut sweeps = Vec::new();
        for sweep in self.sweeps {
            let held = sweep.into_held(input);
            sweeps.push(held.map_err(|error| error.in_source(self.name.as_str()))?);
        }
        scans_among(&self.name, &sweeps, input, options)
    }
}

impl PythonSweep {
    /// Checks the sweep's header, and prepares to read its fields.
    fn into_held(self, input: &ReadOptions) -> Result<HeldSweep, Error> {
        let band = self.band.and_then(|name| name.parse().ok());
        let header = self.geometry.header(band)?;
        header.validate()?;
        let outline = Outline {
            header,
            fields: self.fields,
        };
        let reader = FieldReader {
            outline: outline.clone(),
            rays: self.geometry.rays(),
            input: input.clone(),
            read: self.read,
        };
        let fetch = Arc::new(move || reader.sweep());
        Ok(HeldSweep { outline, fetch })
    }
}

/// What is needed to read a sweep's fields from Python.
struct FieldReader {
    /// The sweep without its values.
    outline: Outline,
    /// Its rays.
    rays: Vec<Ray>,
    /// Which fields the user has named.
    input: ReadOptions,
    /// A function that gives the [`PythonField`] of a name.
    read: Py<PyAny>,
}

impl FieldReader {
    /// Reads the sweep with every quantity that it has.
    fn sweep(&self) -> Result<Sweep, Error> {
        let mut sweep = Sweep::new(self.outline.header.clone(), self.rays.clone());
        for quantity in Quantity::ALL {
            if let Some(name) = self.outline.field(quantity, &self.input) {
                let outcome = Python::attach(|py| self.add_field(py, quantity, name, &mut sweep));
                outcome.map_err(|cause| {
                    Error::invalid(message!(
                        "its field {name} cannot be read: {cause}",
                        name,
                        cause
                    ))
                })?;
            }
        }
        sweep.validate()?;
        Ok(sweep)
    }

    /// Reads the field of this name into the sweep.
    fn add_field(
        &self,
        py: Python<'_>,
        quantity: Quantity,
        name: &str,
        sweep: &mut Sweep,
    ) -> PyResult<()> {
        let given: PythonField<'_> = self.read.bind(py).call1((name,))?.extract()?;
        let has_one_code = given.has_one_code;
        let gate_of = |&value: &f32| {
            if value == Field::NO_ECHO || (has_one_code && value.is_nan()) {
                Gate::NoEcho
            } else {
                Gate::Value(value)
            }
        };
        let mut field: Field = given.values.as_slice()?.iter().map(gate_of).collect();
        field.label = Label {
            name: name.to_owned(),
            unit: given.unit,
            history: given.history,
            siblings: self.outline.fields.clone(),
            ..Label::default()
        };
        if quantity == Quantity::Zh {
            sweep.has_one_code = has_one_code;
        }
        sweep.set_field(quantity, field);
        Ok(())
    }
}
