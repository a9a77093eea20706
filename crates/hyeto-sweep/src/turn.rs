//! A whole sweep: its header, its rays and its fields.
//!
//! A field is the values of one quantity, such as Zh, at every gate.

use hyeto_base::{Error, message};

use crate::gates::Field;
use crate::header::Header;
use crate::quantity::Quantity;

/// Some files give azimuths above 360 or below 0, but none beyond two turns in either direction.
const LARGEST_AZIMUTH_DEG: f64 = 720.0;

/// Where the antenna pointed for one ray, and when.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    /// The direction of the ray's centre, clockwise from north.
    pub azimuth_deg: f64,
    /// The angle above the horizon.
    pub elevation_deg: f64,
    /// The time since 1970.
    pub seconds: f64,
}

/// One turn of the antenna.
#[derive(Debug, Clone)]
pub struct Sweep {
    /// The radar, the time and the gates.
    pub header: Header,
    /// The rays in the order of the file.
    pub rays: Vec<Ray>,
    /// The field of each of [`Quantity::ALL`] that was measured.
    fields: [Option<Field>; Quantity::ALL.len()],
    /// Whether its file uses the same code for "no echo" and for "no data".
    pub has_one_code: bool,
    /// The width of the beam at half power, if its file gives one.
    pub beam_width_deg: Option<f64>,
    /// Whether its Zh is corrected for attenuation already. The checks find this out.
    pub is_corrected: bool,
}

impl Sweep {
    /// Makes a sweep that has no fields yet. Add them with [`set_field`](Self::set_field).
    pub fn new(header: Header, rays: Vec<Ray>) -> Self {
        Self {
            header,
            rays,
            fields: Default::default(),
            has_one_code: false,
            beam_width_deg: None,
            is_corrected: false,
        }
    }

    /// Gives the values of one quantity, or None if it was not measured.
    pub fn field(&self, quantity: Quantity) -> Option<&Field> {
        self.fields[quantity as usize].as_ref()
    }

    /// Gives one quantity at every gate, as [`Field::values`] does. The list is empty if the quantity
    /// was not measured.
    pub fn values(&self, quantity: Quantity) -> &[f32] {
        self.field(quantity).map_or(&[], Field::values)
    }

    /// Gives the values of one quantity to be changed, or None if it was not measured.
    pub fn field_mut(&mut self, quantity: Quantity) -> Option<&mut Field> {
        self.fields[quantity as usize].as_mut()
    }

    /// Adds or replaces the values of one quantity.
    pub fn set_field(&mut self, quantity: Quantity, field: Field) {
        self.fields[quantity as usize] = Some(field);
    }

    /// Takes away the values of one quantity.
    pub fn remove_field(&mut self, quantity: Quantity) {
        self.fields[quantity as usize] = None;
    }

    /// Marks one quantity as no data along the rays with these indices.
    pub(crate) fn clear_rays(&mut self, quantity: Quantity, rays: &[usize]) {
        let gates = self.header.gates;
        if let Some(field) = self.field_mut(quantity) {
            for ray in rays {
                field.values_mut()[ray * gates..][..gates].fill(f32::NAN);
            }
        }
    }

    /// Tells whether it has a differential phase that is neither empty nor constant.
    pub fn has_phase(&self) -> bool {
        self.field(Quantity::PhiDp).is_some_and(Field::varies)
    }

    /// Tells whether its Zh is one from which the radar has not taken the clutter, such as TH.
    pub fn is_zh_unfiltered(&self) -> bool {
        let zh = self.field(Quantity::Zh);
        zh.is_some_and(|zh| Quantity::is_name_of_unfiltered_zh(&zh.label.name))
    }

    /// Takes the fields that this sweep lacks from another with the same rays and gates.
    pub fn add_missing_fields(&mut self, other: Self) {
        for (own, theirs) in self.fields.iter_mut().zip(other.fields) {
            if own.is_none() {
                *own = theirs;
            }
        }
    }

    /// Refuses a sweep whose header is impossible, or whose parts do not fit together.
    pub fn validate(&self) -> Result<(), Error> {
        self.header.validate()?;
        let Header { rays, gates, .. } = self.header;
        let mut fields = self.fields.iter().flatten();
        if self.rays.len() != rays || fields.any(|field| field.values().len() != rays * gates) {
            return Err(Error::invalid(message!(
                "a moment or the azimuths do not have {rays} rays of {gates} gates",
                rays,
                gates,
            )));
        }
        let has_azimuth = |ray: &Ray| ray.azimuth_deg.abs() <= LARGEST_AZIMUTH_DEG;
        if !self.rays.iter().all(has_azimuth) {
            return Err(Error::invalid("a ray has no azimuth"));
        }
        Ok(())
    }
}
