//! The parts of one sweep, which may lie in several files, and the reading of them.
//!
//! A "sweep" is one turn of the antenna. Some services put each of its "moments", the measured
//! quantities such as reflectivity, in a file of its own.

use std::sync::{Arc, Mutex, PoisonError};

use hyeto_base::{Error, Source, message};
use hyeto_radar::{Header, Ray, Sweep};
use rayon::prelude::*;

use crate::outline::{ChosenField, Outline};
use crate::radar_file::RadarFile;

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

/// What one file gives to a sweep.
#[derive(Debug, Clone)]
pub(super) struct Contribution {
    /// The file and the sweep in it.
    pub sweep: FileSweep,
    /// The fields that are taken from it.
    pub fields: Vec<ChosenField>,
}

/// Where the moments of one sweep are.
#[derive(Debug, Clone)]
pub(super) struct Parts {
    /// The radar, the time and the gates.
    pub header: Header,
    /// One or more files, of which the first has the reflectivity.
    pub files: Vec<Contribution>,
    /// The same sweep in other files, which are read if these cannot be.
    pub spare: Option<Box<Parts>>,
}

impl Parts {
    /// Gives the file that has the reflectivity.
    pub fn source(&self) -> &Source {
        &self.files[0].sweep.source
    }

    /// Reads the sweep, with the moments of all its files. If that fails, any files that repeat
    /// the sweep are tried, and if they fail too, the first error is given.
    pub fn read(&self, open_files: &OpenFiles) -> Result<Sweep, Error> {
        match (self.read_own_files(open_files), &self.spare) {
            (Err(error), Some(spare)) => spare.read(open_files).or(Err(error)),
            (own, _) => own,
        }
    }

    /// Reads the files in parallel, and adds the others' moments to the sweep of the first.
    fn read_own_files(&self, open_files: &OpenFiles) -> Result<Sweep, Error> {
        let read = |file: &Contribution| {
            let opened = open_files.open(&file.sweep.source)?;
            opened.read_chosen(file.sweep.index, &self.header, &file.fields)
        };
        let mut sweeps: Vec<Result<Sweep, Error>> = self.files.par_iter().map(read).collect();
        let mut joined = sweeps.remove(0)?;
        for (other, file) in sweeps.into_iter().zip(&self.files[1..]) {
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

/// The files that have been opened for one volume. They stay open while its sweeps are read, so
/// that none is unpacked twice.
#[derive(Default)]
pub(super) struct OpenFiles {
    /// Each file that is open.
    files: Mutex<Vec<Arc<RadarFile>>>,
}

impl OpenFiles {
    /// Gives a file, and opens it first if that has not been done.
    pub fn open(&self, source: &Source) -> Result<Arc<RadarFile>, Error> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = files().iter().find(|file| file.source() == source) {
            return Ok(file.clone());
        }
        let file = Arc::new(RadarFile::open(source)?);
        files().push(file.clone());
        Ok(file)
    }
}
