//! A scan, which is read only when its turn comes, so that a long sequence fits in memory.
//!
//! A "scan" is the sweep (one turn of the antenna) that is used for one time. Its "moments", the
//! measured quantities such as reflectivity, may come from several files.

use std::sync::Arc;

use hyeto_base::{Error, Source, message};
use hyeto_radar::{Header, OtherSweep, Ray, Sweep, Volume};
use hyeto_rain_table::ReadOptions;
use rayon::prelude::*;

use crate::formats::Extent;
use crate::outline::{ChosenField, Outline};
use crate::radar_file::RadarFile;

/// Sweeps measured within this distance of each other are of the same radar.
const SAME_PLACE_KM: f64 = 1.0;
/// Rays this close in azimuth are the same ray.
const SAME_AZIMUTH_DEG: f64 = 0.1;

/// A sweep in a file.
#[derive(Debug, Clone)]
pub(super) struct FileSweep {
    /// The file.
    pub source: Source,
    /// The sweep's index in the file's order.
    pub index: usize,
    /// What the file says of the sweep.
    pub outline: Outline,
}

/// What one file gives to a scan.
#[derive(Debug, Clone)]
pub(super) struct Contribution {
    /// The file and the sweep in it.
    pub sweep: FileSweep,
    /// The fields that are taken from it.
    pub fields: Vec<ChosenField>,
}

/// Where the values of a scan are.
#[derive(Debug, Clone)]
enum Storage {
    /// In one or more files, of which the first has the reflectivity.
    Files(Vec<Contribution>),
    /// In a sweep that has been read already.
    Memory(Arc<Sweep>),
}

/// One sweep that can be read when its turn comes.
#[derive(Debug, Clone)]
pub struct Scan {
    /// The radar, the time and the gates.
    pub header: Header,
    /// What messages call it: the file that has its reflectivity.
    source: Source,
    /// Where its values are.
    storage: Storage,
    /// The same scan from other files, which is read if this one cannot be.
    spare: Option<Box<Scan>>,
}

impl Scan {
    /// Makes a scan of a sweep that is already in memory. Messages call it by `name`.
    pub fn of_sweep(name: &str, sweep: Arc<Sweep>) -> Self {
        Self {
            header: sweep.header.clone(),
            source: name.into(),
            storage: Storage::Memory(sweep),
            spare: None,
        }
    }

    /// Makes a scan from files, of which the first must have the reflectivity.
    pub(super) fn of_files(header: Header, files: Vec<Contribution>, spare: Option<Self>) -> Self {
        Self {
            header,
            source: files[0].sweep.source.clone(),
            storage: Storage::Files(files),
            spare: spare.map(Box::new),
        }
    }

    /// Gives what messages call the scan: the file that has its reflectivity.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Reads the sweep, with the moments of all its files. If that fails, any files that repeat
    /// the scan are tried, and if they fail too, the first error is given.
    pub fn read(&self) -> Result<Sweep, Error> {
        let own = match &self.storage {
            Storage::Files(files) => self.read_files(files),
            Storage::Memory(sweep) => Ok(Sweep::clone(sweep)),
        };
        match (own, &self.spare) {
            (Err(error), Some(spare)) => spare.read().or(Err(error)),
            (own, _) => own,
        }
    }

    /// Reads the sweep as [`read`](Self::read) does, as the main sweep of its volume.
    pub fn read_volume(&self, options: &ReadOptions) -> Result<Volume, Error> {
        let main = self.read()?;
        let Storage::Files(_) = &self.storage else {
            return Ok(main.into());
        };
        let file = Arc::new(RadarFile::open(&self.source)?);
        let mut others: Vec<OtherSweep> = Vec::new();
        for (index, outline) in file
            .read_outlines(Extent::All)
            .unwrap_or_default()
            .into_iter()
            .enumerate()
        {
            let elevation_deg = outline.header.elevation_deg;
            let is_near = |other_deg: f64| (other_deg - elevation_deg).abs() <= 0.15;
            if !outline.header.is_ppi
                || is_near(main.header.elevation_deg)
                || others.iter().any(|other| is_near(other.elevation_deg))
            {
                continue;
            }
            let file = file.clone();
            let options = options.clone();
            others.push(OtherSweep::later(elevation_deg, move || {
                file.read_sweep(index, &outline, &options).ok()
            }));
        }
        Ok(Volume::new(main, others))
    }

    /// Reads the files in parallel, and adds the others' moments to the sweep of the first.
    fn read_files(&self, files: &[Contribution]) -> Result<Sweep, Error> {
        let read = |file: &Contribution| {
            let opened = RadarFile::open(&file.sweep.source)?;
            opened.read_chosen(file.sweep.index, &self.header, &file.fields)
        };
        let mut sweeps: Vec<Result<Sweep, Error>> = files.par_iter().map(read).collect();
        let mut joined = sweeps.remove(0)?;
        for (other, file) in sweeps.into_iter().zip(&files[1..]) {
            let other = other?;
            if !are_same_rays(&other.rays, &joined.rays) {
                let cause = message!(
                    "has other rays than {main_file}, of the same time",
                    main_file = self.source()
                );
                return Err(Error::invalid(cause)
                    .with_remedy("Leave one out")
                    .in_source(&file.sweep.source));
            }
            joined.add_missing_fields(other);
        }
        Ok(joined)
    }
}

/// Tells whether two sweeps have the same number of rays, which point the same way in the same
/// order.
fn are_same_rays(these: &[Ray], those: &[Ray]) -> bool {
    let is_same = |(a, b): (&Ray, &Ray)| (a.azimuth_deg - b.azimuth_deg).abs() <= SAME_AZIMUTH_DEG;
    these.len() == those.len() && these.iter().zip(those).all(is_same)
}

/// Refuses scans that were measured in different places.
pub fn require_one_radar(scans: &[Scan]) -> Result<(), Error> {
    require_one_place(scans.iter().map(|scan| (&scan.header, scan.source())))
}

/// Refuses sweeps, each given by its header and its file, that were measured in different places.
pub(super) fn require_one_place<'a>(
    mut sweeps: impl Iterator<Item = (&'a Header, &'a Source)>,
) -> Result<(), Error> {
    let Some((first_header, first_file)) = sweeps.next() else {
        return Ok(());
    };
    for (header, source) in sweeps {
        let bearing = first_header.site.bearing(header.site.lat, header.site.lon);
        if bearing.ground_km > SAME_PLACE_KM {
            let cause = message!("is of another radar than {first_file}", first_file);
            return Err(Error::invalid(cause)
                .with_remedy("Give the files of one radar at a time")
                .in_source(source));
        }
    }
    Ok(())
}
