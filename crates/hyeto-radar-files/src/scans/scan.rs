//! A scan, which is read only when its turn comes, so that a long sequence fits in memory.
//!
//! A "scan" is the sweep (one turn of the antenna) that is used for one time. With the radar's
//! sweeps at other elevations, it makes a "volume".

use std::sync::Arc;

use hyeto_base::{Error, Source, message};
use hyeto_radar::process::ProcessOptions;
use hyeto_radar::{Header, Sweep, Volume};

use super::levels::Level;
use super::parts::{OpenFiles, Parts};

/// Sweeps measured within this distance of each other are of the same radar.
const SAME_PLACE_KM: f64 = 1.0;

/// Where the values of a scan are.
#[derive(Debug, Clone)]
enum Storage {
    /// In one or more files.
    Files {
        /// The sweep that is used.
        main: Box<Parts>,
        /// The sweeps at other elevations.
        others: Vec<Level>,
    },
    /// In a volume that has been read already.
    Memory(Arc<Volume>),
}

/// One sweep, with the rest of its volume, that can be read when its turn comes.
#[derive(Debug, Clone)]
pub struct Scan {
    /// The radar, the time and the gates.
    pub header: Header,
    /// What messages call it: the file that has its reflectivity.
    source: Source,
    /// Where its values are.
    storage: Storage,
}

impl Scan {
    /// Makes a scan of a sweep that is already in memory. Messages call it by `name`.
    pub fn of_sweep(name: &str, sweep: Arc<Sweep>) -> Self {
        Self::of_volume(name, Arc::new(Arc::unwrap_or_clone(sweep).into()))
    }

    /// Makes a scan of a volume that is already in memory. Messages call it by `name`.
    pub fn of_volume(name: &str, volume: Arc<Volume>) -> Self {
        Self {
            header: volume.main.header.clone(),
            source: name.into(),
            storage: Storage::Memory(volume),
        }
    }

    /// Makes a scan of sweeps in files.
    pub(super) fn of_files(main: Parts, others: Vec<Level>) -> Self {
        Self {
            header: main.header.clone(),
            source: main.source().clone(),
            storage: Storage::Files {
                main: Box::new(main),
                others,
            },
        }
    }

    /// Moves the scan to the user's position, if one is given. It fails if the scan's place is then
    /// unknown or impossible.
    pub fn place(&mut self, options: &ProcessOptions) -> Result<(), Error> {
        let site = options.site_for(&self.header.site);
        self.header.site = site.map_err(|error| error.in_source(&self.source))?;
        Ok(())
    }

    /// Gives what messages call the scan: the file that has its reflectivity.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Reads the sweep that is used, with the moments of all its files.
    pub fn read(&self) -> Result<Sweep, Error> {
        Ok(self.read_volume()?.main)
    }

    /// Reads the sweep that is used, as the main sweep of its volume. The other sweeps are read
    /// later, if they are needed.
    pub fn read_volume(&self) -> Result<Volume, Error> {
        let mut volume = match &self.storage {
            Storage::Memory(volume) => Volume::clone(volume),
            Storage::Files { main, others } => {
                let open_files = Arc::new(OpenFiles::default());
                let sweep = main.read(&open_files)?;
                let others = others.iter().map(|level| level.to_read_later(&open_files));
                Volume::new(sweep, others.collect())
            }
        };
        volume.move_to(&self.header.site);
        Ok(volume)
    }
}

/// Refuses scans that were measured in different places.
pub fn require_one_radar(scans: &[Scan]) -> Result<(), Error> {
    require_one_place(scans.iter().map(|scan| (&scan.header, scan.source())))
}

/// Refuses sweeps, each given by its header and its file, that were measured in different places.
pub(super) fn require_one_place<'a>(
    sweeps: impl Iterator<Item = (&'a Header, &'a Source)>,
) -> Result<(), Error> {
    let mut sweeps = sweeps.filter(|(header, _)| header.site.is_possible());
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
