//! What each format of radar files must provide, and what the formats share.
//!
//! A "sweep" is one turn of the antenna, and a "volume" is all the sweeps in a file. A sweep
//! consists of rays, and each ray of "gates" at increasing range. An "outline" describes a sweep
//! without its values. A "moment" is a measured quantity, such as reflectivity, and a "field" is
//! the array that holds one.

use std::fmt::Display;

use hyeto_base::{Error, ErrorKind, Source, message};
use hyeto_netcdf::hdf5::{self, Node};
use hyeto_radar::{Band, Field, Header, Ray, signed_angle_deg};
use hyeto_table::signature;
use rayon::prelude::*;

use crate::outline::Outline;

/// The speed of light in metres a nanosecond. Divided by a wavelength in metres, it gives GHz.
const LIGHT_M_PER_NS: f64 = 0.29979;

/// An open file, or None if the file is not in the format that was tried.
pub(super) type Opened = Option<Box<dyn Reader>>;

/// A format of radar files.
pub(super) struct Format {
    /// What messages call it.
    pub name: &'static str,
    /// Opens a file if it is in this format.
    pub open: fn(&UnidentifiedFile<'_>) -> Result<Opened, Error>,
}

/// A file whose format is not known yet, with what each format needs to recognise its own files.
pub(super) struct UnidentifiedFile<'a> {
    /// The file, or its bytes.
    pub source: &'a Source,
    /// Its first eight bytes, after any gzip or bzip2 is undone.
    pub signature: Vec<u8>,
    /// Its root group, if it is HDF5. Several formats use HDF5, so the file is opened only once for
    /// all.
    hdf5_root: Option<Node>,
}

impl<'a> UnidentifiedFile<'a> {
    /// Looks at the start of a file.
    pub fn new(source: &'a Source) -> Result<Self, Error> {
        let signature = signature(source)?;
        let hdf5_root = if hdf5::recognises(&signature) {
            Some(Node::open(source)?)
        } else {
            None
        };
        Ok(Self {
            source,
            signature,
            hdf5_root,
        })
    }

    /// Gives the root group, if the file is HDF5 and its root has a child of this name.
    pub fn hdf5_root_with(&self, child: &str) -> Option<&Node> {
        let root = self.hdf5_root.as_ref()?;
        root.child(child).is_some().then_some(root)
    }
}

/// Which of a file's sweeps are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Every sweep.
    All,
    /// Only the lowest sweep is needed. A format may then list just the first sweeps of the file,
    /// up to the lowest, where that saves work.
    Lowest,
}

/// A sweep of a file, known only by its place in the file and its elevation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ListedSweep {
    /// Its index among the file's outlines.
    pub index: usize,
    /// The angle above the horizon that the antenna was set to.
    pub elevation_deg: f64,
}

/// An open radar file, which holds one or more sweeps.
///
/// An error needs only a cause, such as `a sweep has no rays`. The caller adds the file and the
/// remedy, and checks that the headers and sweeps are possible.
pub(crate) trait Reader: Send + Sync {
    /// Names the format, with its version where that matters.
    fn format(&self) -> &'static str;

    /// Tells whether hyeto wrote this file, and has thus corrected its moments already.
    fn is_corrected(&self) -> bool {
        false
    }

    /// Describes the sweeps, in the file's order, without reading their values.
    fn outlines(&self, extent: Extent) -> Result<Vec<Outline>, Error>;

    /// Lists the sweeps that turn in azimuth and may serve for rain, in the file's order. A format
    /// whose outlines are costly lists them from the radar's plan, so one may prove to be absent.
    fn elevations(&self) -> Result<Vec<ListedSweep>, Error> {
        let mut listed = Vec::new();
        for (index, outline) in self.outlines(Extent::All)?.iter().enumerate() {
            if outline.header.is_ppi() {
                listed.push(ListedSweep {
                    index,
                    elevation_deg: outline.header.elevation_deg,
                });
            }
        }
        Ok(listed)
    }

    /// Describes the sweep at an index of the outlines.
    fn outline(&self, index: usize) -> Result<Outline, Error> {
        let mut outlines = self.outlines(Extent::All)?.into_iter();
        outlines.nth(index).ok_or_else(sweep_has_gone)
    }

    /// Says, in a sentence each, what was assumed where the file is silent or contradicts itself
    /// about the sweep at an index of the outlines.
    fn assumptions(&self, _index: usize) -> Result<Vec<&'static str>, Error> {
        Ok(Vec::new())
    }

    /// Reads the vertical width of the beam at half power, if the file gives it for the sweep at an
    /// index of the outlines.
    fn beam_width_deg(&self, _index: usize) -> Option<f64> {
        None
    }

    /// Reads the rays, and the fields of these names, of the sweep at an index of the outlines.
    fn contents(&self, index: usize, header: &Header, names: &[&str]) -> Result<Contents, Error>;
}

/// The values of a sweep.
pub(crate) struct Contents {
    /// The rays, in the file's order.
    pub rays: Vec<Ray>,
    /// The fields, in the order in which they were asked for.
    pub fields: Vec<StoredField>,
}

/// One moment of a sweep, as its file holds it.
pub(crate) struct StoredField {
    /// Its gates, ray after ray.
    pub values: Field,
    /// Whether the file has one code for both no echo and no data, which was read as no echo.
    pub has_one_code: bool,
}

/// Reads the field of each name, in parallel. Of several errors, that of the first name is given.
pub(super) fn read_fields(
    names: &[&str],
    read_field: impl Fn(&str) -> Result<StoredField, Error> + Sync,
) -> Result<Vec<StoredField>, Error> {
    // Collecting straight into a `Result` would give whichever error a thread met first.
    let results: Vec<_> = names.par_iter().map(|name| read_field(name)).collect();
    results.into_iter().collect()
}

/// The frequency on which a radar works, and its band.
pub(super) struct RadarFrequency {
    /// The band, unless the frequency is unknown or in none that is used for rain.
    pub band: Option<Band>,
    /// The frequency, if it is known.
    pub frequency_ghz: Option<f64>,
}

impl RadarFrequency {
    /// Takes the frequency that a file gives. One that is not a positive number counts as unknown.
    pub fn new(stated_ghz: Option<f64>) -> Self {
        let frequency_ghz = stated_ghz.filter(|stated| stated.is_normal() && *stated > 0.0);
        Self {
            band: frequency_ghz.and_then(Band::of_frequency),
            frequency_ghz,
        }
    }

    /// Takes the wavelength that a file gives.
    pub fn of_wavelength(stated_m: Option<f64>) -> Self {
        Self::new(stated_m.map(|metres| LIGHT_M_PER_NS / metres))
    }
}

/// Gives the azimuth halfway between a ray's edges, whichever way the antenna turns, from 0 to
/// 360 degrees.
pub(super) fn mean_azimuth(start_deg: f64, stop_deg: f64) -> f64 {
    let shortest_turn = signed_angle_deg(stop_deg - start_deg);
    (start_deg + shortest_turn / 2.0).rem_euclid(360.0)
}

/// Makes the error for a sweep that the outlines listed, and that the file no longer has.
pub(super) fn sweep_has_gone() -> Error {
    Error::invalid("the sweep has gone")
}

/// Makes the error for a field that the outlines listed, and that the file no longer has.
pub(super) fn moment_has_gone() -> Error {
    Error::invalid("a moment has gone")
}

/// Makes the error for a file that was cut off before the end of the sweep that is read.
pub(super) fn ends_within_sweep() -> Error {
    Error::invalid("it ends in the middle of a sweep")
}

/// Makes an error of what a library says of a part of a file that it cannot read.
pub(super) fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Unreadable, message!("{cause}", cause))
}

/// Completes the error of a [`Reader`] with the file, and with a remedy if it has none. Its kind is
/// kept.
pub(crate) fn unusable(source: &Source, error: Error) -> Error {
    let remedy = error.remedy().cloned();
    error
        .after("cannot be used as a radar file: ")
        .with_remedy(remedy.unwrap_or_else(|| "Check that it is whole".into()))
        .in_source(source)
}

#[cfg(test)]
mod tests {
    use super::mean_azimuth;

    #[test]
    fn a_ray_across_north_points_north_whichever_way_the_antenna_turns() {
        assert_eq!(mean_azimuth(359.5, 0.5), 0.0);
        assert_eq!(mean_azimuth(0.5, 359.5), 0.0);
        assert_eq!(mean_azimuth(11.0, 10.0), 10.5);
    }
}
