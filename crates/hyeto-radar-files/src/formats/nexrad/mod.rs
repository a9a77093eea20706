//! NEXRAD Level II, the format of the weather radars of the United States.
//!
//! A file is a run of records, each of which holds messages. Most messages are "radials", one for
//! each ray. Unpacking is slow, so only the records of the sweep that is wanted are unpacked.
//!
//! A "sweep" is one turn of the antenna, and a "gate" is one step of range along a ray. The
//! "coverage pattern" is the radar's plan of its sweeps. At low elevations it has "split cuts": one
//! sweep for reflectivity, and then a second at the same elevation for the Doppler velocity.

mod messages;
mod radial;
mod records;
mod sites;

use std::sync::Arc;

use hyeto_base::Error;
use hyeto_radar::{Header, Operation, SAME_ELEVATION_DEG, Site, median};

use self::radial::Radial;
use self::records::{Amount, Records};
use super::reader::{
    Contents, Extent, Format, ListedSweep, Opened, Reader, StoredField, UnidentifiedFile,
    ends_within_sweep, read_fields, unusable,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "NEXRAD Level II",
    open,
};

/// An open Level II file.
struct Nexrad {
    /// The radar that the file's header or name gives. Radials from 2008 on give their own.
    named_site: Site,
    /// The file's records.
    records: Records,
}

/// Opens a file if it begins as Level II does.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    if !input.signature.starts_with(b"AR2V") && input.signature != b"ARCHIVE2" {
        return Ok(None);
    }
    let records = Records::open(input.source).map_err(|error| unusable(input.source, error))?;
    let named_site = sites::named(&records.radar_name, input.source.as_ref());
    Ok(Some(Box::new(Nexrad {
        named_site,
        records,
    })))
}

impl Reader for Nexrad {
    fn format(&self) -> &'static str {
        FORMAT.name
    }

    /// Describes the sweeps. If only the lowest is wanted, only the first is described, because
    /// every coverage pattern begins with its lowest sweep, and that has all the fields needed for
    /// rain.
    fn outlines(&self, extent: Extent) -> Result<Vec<Outline>, Error> {
        let mut outlines = Vec::new();
        while let Some(outline) = self.describe(outlines.len())? {
            outlines.push(outline);
            if extent == Extent::Lowest {
                break;
            }
        }
        Ok(outlines)
    }

    /// Lists the sweeps of the coverage pattern, without the second halves of split cuts. A file
    /// that lacks its pattern, as most from before 2008 do, must be read through instead.
    fn elevations(&self) -> Result<Vec<ListedSweep>, Error> {
        let plan = self.records.plan();
        if plan.is_empty() {
            return Ok(self.measured_elevations());
        }
        let mut listed: Vec<ListedSweep> = Vec::new();
        for (index, planned) in plan.iter().enumerate() {
            let elevation_deg = planned.elevation_deg;
            let repeats_last = listed.last().is_some_and(|last| {
                (last.elevation_deg - elevation_deg).abs() <= SAME_ELEVATION_DEG
            });
            if !(planned.is_for_velocity && repeats_last) {
                listed.push(ListedSweep {
                    index,
                    elevation_deg,
                });
            }
        }
        Ok(listed)
    }

    fn outline(&self, index: usize) -> Result<Outline, Error> {
        self.describe(index)?.ok_or_else(ends_within_sweep)
    }

    fn assumptions(&self, index: usize) -> Result<Vec<&'static str>, Error> {
        let radials = self.records.sweep(index, Amount::FirstRadial)?.radials;
        let lacks_site = radials.first().is_some_and(|first| first.site.is_none());
        if lacks_site && self.named_site.is_possible() {
            return Ok(vec![
                "The file does not say where the radar stands. Unless a position is given, it is \
                 that of the radar's name in NOAA's list, with the ground's height for the antenna's",
            ]);
        }
        Ok(Vec::new())
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        self.records.require_undamaged()?;
        let sweep = self.records.sweep(index, Amount::Whole)?;
        if !sweep.is_whole {
            return Err(ends_within_sweep());
        }
        let radials = sweep.radials;
        // The true number of rays is checked before any memory is allocated for the fields.
        let true_header = Header {
            rays: radials.len(),
            ..header.clone()
        };
        true_header.validate()?;
        Ok(Contents {
            rays: radials.iter().map(|radial| radial.ray).collect(),
            fields: read_fields(names, |name| Ok(read_field(&radials, name, header)))?,
        })
    }
}

impl Nexrad {
    /// Describes a sweep, or gives None if the file ends before it. With a coverage pattern, the
    /// first radial is enough for that, and the count of rays is that of a full turn.
    fn describe(&self, index: usize) -> Result<Option<Outline>, Error> {
        let planned = self.records.plan().get(index);
        let amount = match planned {
            Some(_) => Amount::FirstRadial,
            None => Amount::Whole,
        };
        let radials = self.records.sweep(index, amount)?.radials;
        let Some(first) = radials.first() else {
            return Ok(None);
        };
        let Some(gates) = first.fields.first() else {
            return Err(Error::invalid("a sweep has no moments"));
        };
        let site = first.site.as_ref().unwrap_or(&self.named_site);
        let header = Header {
            site: site.clone(),
            band: Some(sites::band_of(&site.name)),
            frequency_ghz: None,
            seconds: first.ray.seconds as i64,
            elevation_deg: planned
                .map_or_else(|| usual_elevation_deg(&radials), |own| own.elevation_deg),
            operation: Operation::Ppi,
            rays: planned.map_or(radials.len(), |_| first.rays_in_turn),
            gates: gates.count(),
            first_gate_km: gates.first_gate_km,
            gate_km: gates.gate_km,
        };
        let fields = first.fields.iter().map(|own| own.name.to_owned()).collect();
        Ok(Some(Outline { header, fields }))
    }

    /// Lists the sweeps that have reflectivity, up to the first that cannot be read.
    fn measured_elevations(&self) -> Vec<ListedSweep> {
        let mut listed = Vec::new();
        let mut index = 0;
        while let Ok(Some(outline)) = self.describe(index) {
            if outline
                .fields
                .iter()
                .any(|name| name == radial::REFLECTIVITY)
            {
                listed.push(ListedSweep {
                    index,
                    elevation_deg: outline.header.elevation_deg,
                });
            }
            index += 1;
        }
        listed
    }
}

/// Gives the median elevation of a sweep's radials. The first ones are a poor guide, since the
/// antenna is still settling.
fn usual_elevation_deg(radials: &[Arc<Radial>]) -> f64 {
    let elevation_of = |radial: &Arc<Radial>| radial.ray.elevation_deg as f32;
    let mut elevations: Vec<f32> = radials.iter().map(elevation_of).collect();
    median(&mut elevations).map_or(f64::NAN, f64::from)
}

/// Reads the field of this name from all the radials of a sweep.
fn read_field(radials: &[Arc<Radial>], name: &str, header: &Header) -> StoredField {
    let gates = radials.iter().flat_map(|radial| {
        let field = radial.field(name, header);
        (0..header.gates).map(move |index| field.gate(index))
    });
    StoredField {
        values: gates.collect(),
        has_one_code: false,
    }
}
