//! CfRadial, the NetCDF convention for radar sweeps.
//!
//! CfRadial 1 has the rays of all sweeps in one array, and says at which ray each sweep starts and
//! ends. CfRadial 2 has a group for each sweep.
//!
//! A "sweep" is one turn of the antenna. It consists of rays, and each ray of "gates" at increasing
//! range. A "field" holds one measured quantity, such as reflectivity, for every gate.

mod fields;
mod sweep;

use hyeto_base::Error;
use hyeto_netcdf::netcdf::{self, Dataset, ROOT};
use hyeto_radar::Header;

use self::sweep::{SweepPlace, SweepReader};
use super::reader::{
    Contents, Extent, Format, Opened, Reader, UnidentifiedFile, read_fields, sweep_has_gone,
};
use crate::outline::Outline;

/// This format's entry in the list of formats.
pub(super) const FORMAT: Format = Format {
    name: "CfRadial",
    open,
};

/// The `history` attribute that hyeto writes in a sweep that it has corrected. Such a file is
/// recognised by this text, so that it is not corrected twice.
pub const CORRECTED: &str = "Screened, and corrected for attenuation, by hyeto";

/// An open CfRadial file.
struct CfRadial {
    /// The NetCDF file.
    dataset: Dataset,
    /// Where each sweep is. There is at least one.
    places: Vec<SweepPlace>,
}

/// Opens a file if it is NetCDF with ranges and azimuths.
fn open(input: &UnidentifiedFile<'_>) -> Result<Opened, Error> {
    if !netcdf::recognises(&input.signature) {
        return Ok(None);
    }
    let dataset = Dataset::open(input.source)?;
    let places = if count_rays(&dataset, ROOT).is_some()
        && let Some(first_rays) = dataset.variable(ROOT, "sweep_start_ray_index")
        && let Some(last_rays) = dataset.variable(ROOT, "sweep_end_ray_index")
    {
        sweeps_in_root(&first_rays.values()?, &last_rays.values()?)
    } else {
        sweeps_in_groups(&dataset)?
    };
    if places.is_empty() {
        return Ok(None);
    }
    Ok(Some(Box::new(CfRadial { dataset, places })))
}

/// Counts the rays of a group. Gives None if the group lacks ranges or azimuths.
fn count_rays(dataset: &Dataset, group: &str) -> Option<usize> {
    dataset.variable(group, "range")?;
    let azimuth = dataset.variable(group, "azimuth")?;
    Some(azimuth.shape().first()?.size)
}

/// Lists the sweeps of CfRadial 1, from the index of the first and of the last ray of each.
fn sweeps_in_root(first_rays: &[f64], last_rays: &[f64]) -> Vec<SweepPlace> {
    let mut places = Vec::new();
    for (index, (&first, &last)) in first_rays.iter().zip(last_rays).enumerate() {
        places.push(SweepPlace {
            group: ROOT.to_owned(),
            rays: first as usize..(last + 1.0) as usize,
            index,
        });
    }
    places
}

/// Lists the sweeps of CfRadial 2: each group that has rays, and last the root if it has any.
fn sweeps_in_groups(dataset: &Dataset) -> Result<Vec<SweepPlace>, Error> {
    let mut groups = dataset.groups()?;
    // Shorter names come first, so that `sweep_2` precedes `sweep_10`.
    groups.sort_by_key(|name| (name.len(), name.clone()));
    groups.push(ROOT.to_owned());
    let mut places = Vec::new();
    for group in groups {
        if let Some(count) = count_rays(dataset, &group) {
            places.push(SweepPlace {
                group,
                rays: 0..count,
                index: 0,
            });
        }
    }
    Ok(places)
}

impl Reader for CfRadial {
    fn format(&self) -> &'static str {
        if self.places[0].group == ROOT {
            "CfRadial 1"
        } else {
            "CfRadial 2"
        }
    }

    fn is_corrected(&self) -> bool {
        self.dataset.attribute("history") == CORRECTED
    }

    fn outlines(&self, _extent: Extent) -> Result<Vec<Outline>, Error> {
        let dataset = &self.dataset;
        let outline = |place| SweepReader { dataset, place }.outline();
        self.places.iter().map(outline).collect()
    }

    fn assumptions(&self, index: usize) -> Result<Vec<&'static str>, Error> {
        let dataset = &self.dataset;
        let place = self.places.get(index).ok_or_else(sweep_has_gone)?;
        SweepReader { dataset, place }.assumptions()
    }

    fn beam_width_deg(&self, _index: usize) -> Option<f64> {
        let find = |group| self.dataset.variable(group, "radar_beam_width_v");
        let variable = find(ROOT).or_else(|| find("radar_parameters"))?;
        variable.values().ok()?.first().copied()
    }

    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error> {
        let sweep = SweepReader {
            dataset: &self.dataset,
            place: self.places.get(index).ok_or_else(sweep_has_gone)?,
        };
        let mut rays = sweep.rays()?;
        let is_kept = sweep.rays_in_position();
        let mut keeps = is_kept.iter();
        rays.retain(|_| keeps.next() == Some(&true));
        let fields = read_fields(names, |name| sweep.field(name, header.gates, &is_kept))?;
        Ok(Contents { rays, fields })
    }
}
