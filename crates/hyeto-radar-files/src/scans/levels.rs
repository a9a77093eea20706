//! The sweeps that make up a scan's volume, beside the one that is used.
//!
//! A "sweep" is one turn of the antenna, and a "volume" is one round of sweeps at different
//! elevations. A "level" is the sweep of a volume at one elevation. A volume may lie in one file,
//! or have a file for each elevation, or for each measured quantity, or for both.

use std::sync::Arc;

use hyeto_base::{Notices, Source};
use hyeto_radar::{OtherSweep, SAME_ELEVATION_DEG, Sweep};
use hyeto_rain_table::ReadOptions;

use super::join::{SAME_TIME_SECONDS, join};
use super::parts::{FileSweep, OpenFiles, Parts};

/// A sweep in another file belongs to a scan's volume if it began within this many seconds of the
/// scan. After longer, the rain has moved too far for the two to be compared. It is hyeto's own
/// choice.
const NEAR_IN_TIME_SECONDS: i64 = 600;

/// Where a sweep lies, and its elevation. Nothing more has been read of it.
#[derive(Debug, Clone)]
pub(super) struct SweepPlace {
    /// The file.
    pub source: Source,
    /// The sweep's index in the file's order.
    pub index: usize,
    /// The angle above the horizon that the antenna was set to.
    pub elevation_deg: f64,
    /// When the sweep began, or else when its file did.
    pub seconds: i64,
}

/// The sweep of a volume at one elevation.
#[derive(Debug, Clone)]
pub(super) struct Level {
    /// The sweep in each file that may hold some of its quantities. There is at least one.
    places: Vec<SweepPlace>,
    /// Which fields to read.
    options: Arc<ReadOptions>,
}

impl Level {
    /// Finds the other levels of the volume whose main sweep has these parts. `places` lists the
    /// sweeps of all files, in order of time.
    ///
    /// Of several sweeps at one elevation, one in the main sweep's own file is taken, and otherwise
    /// the nearest in time.
    pub fn all_of(main: &Parts, places: &[SweepPlace], options: &Arc<ReadOptions>) -> Vec<Self> {
        let seconds = main.header.seconds;
        let first = places.partition_point(|place| place.seconds < seconds - NEAR_IN_TIME_SECONDS);
        let end = places.partition_point(|place| place.seconds <= seconds + NEAR_IN_TIME_SECONDS);
        let mut candidates: Vec<&SweepPlace> = places[first..end].iter().collect();
        candidates.retain(|place| !place.is_at(main.header.elevation_deg));
        candidates.sort_by_key(|place| {
            let is_in_other_file = place.source != *main.source();
            (is_in_other_file, (place.seconds - seconds).abs())
        });

        let mut levels: Vec<Self> = Vec::new();
        for place in candidates {
            let is_its_level = |level: &&mut Self| level.places[0].is_at(place.elevation_deg);
            match levels.iter_mut().find(is_its_level) {
                Some(level) => level.add_if_simultaneous(place),
                None => levels.push(Self {
                    places: vec![place.clone()],
                    options: options.clone(),
                }),
            }
        }
        levels
    }

    /// Adds a sweep of another file that began at the same time, and so may hold more quantities.
    fn add_if_simultaneous(&mut self, place: &SweepPlace) {
        let first = &self.places[0];
        let is_simultaneous = (place.seconds - first.seconds).abs() <= SAME_TIME_SECONDS;
        if is_simultaneous && place.source != first.source {
            self.places.push(place.clone());
        }
    }

    /// Makes a sweep that will be read from the files of this level if it is needed.
    pub fn to_read_later(&self, open_files: &Arc<OpenFiles>) -> OtherSweep {
        let level = self.clone();
        let open_files = open_files.clone();
        OtherSweep::later(self.places[0].elevation_deg, move || {
            level.read(&open_files)
        })
    }

    /// Reads the sweep. None if it is damaged or has no reflectivity: the rain can do without it.
    fn read(&self, open_files: &OpenFiles) -> Option<Sweep> {
        let describe = |place: &SweepPlace| {
            let file = open_files.open(&place.source).ok()?;
            Some(FileSweep {
                source: place.source.clone(),
                index: place.index,
                outline: file.outline(place.index).ok()?,
            })
        };
        let sweeps: Vec<FileSweep> = self.places.iter().filter_map(describe).collect();
        if sweeps.is_empty() {
            return None;
        }
        let parts = join(&sweeps, &self.options, &mut Notices::default()).ok()?;
        parts.read(open_files).ok()
    }
}

impl SweepPlace {
    /// Tells whether the sweep is at about this elevation.
    fn is_at(&self, elevation_deg: f64) -> bool {
        (self.elevation_deg - elevation_deg).abs() <= SAME_ELEVATION_DEG
    }
}
