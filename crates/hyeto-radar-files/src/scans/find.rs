//! Looking through radar files for the sweeps that rain is estimated from.
//!
//! A "sweep" is one turn of the antenna, and a "volume" is one round of sweeps at different
//! elevations. A "scan" is the sweep that is used for one time, with all its "moments" (the
//! measured quantities), which may come from several files. The thresholds here are hyeto's own
//! choices.

use std::sync::Arc;

use hyeto_base::{
    Cancelled, Error, ErrorKind, Message, NoticeKind, Notices, Progress, Source, message,
};
use hyeto_radar::SAME_ELEVATION_DEG;
use hyeto_radar::process::ProcessOptions;
use hyeto_rain_table::ReadOptions;
use hyeto_table::list_files;
use rayon::prelude::*;

use super::in_file::{FileContents, JITTER_DEG};
use super::join::{SAME_TIME_SECONDS, join};
use super::levels::{Level, SweepPlace};
use super::parts::FileSweep;
use super::scan::{Scan, require_one_place};

/// Two sweeps that begin within this many seconds of each other are taken to be of the same volume.
const VOLUME_SECONDS: i64 = 900;
/// A sweep is higher than another if it is more than this above it.
const HIGHER_BY_DEG: f64 = 2.0 * SAME_ELEVATION_DEG;
/// Sweeps that begin within this many seconds follow each other in one volume, so that the least
/// difference in elevation makes one the higher.
const IN_A_ROW_SECONDS: i64 = 90;

/// Finds the scans in files, or in folders of them, in order of time. There is at least one.
///
/// Files that cannot be used are reported and skipped. If none can, the first error is given.
pub fn find_scans(
    sources: &[Source],
    input: &ReadOptions,
    options: &ProcessOptions,
    progress: &dyn Progress,
    notices: &mut Notices,
) -> Result<Vec<Scan>, Error> {
    let files = list_files(sources)?;
    require_present(&files)?;
    let contents = contents_of_each(&files, input, options.elevation, progress)?;
    for assumption in contents.iter().flatten().flat_map(|file| &file.assumptions) {
        notices.note(NoticeKind::Assumed, *assumption);
    }
    let Gathered {
        mut sweeps,
        places,
        mut failures,
    } = Gathered::from_files(contents);
    require_one_place(sweeps.iter().map(|own| (&own.outline.header, &own.source)))?;
    sweeps.sort_by_key(seconds_of);
    let sweeps = keep_lowest_sweeps(sweeps, notices);

    let shared_input = Arc::new(input.clone());
    let mut scans = Vec::new();
    for simultaneous_sweeps in
        sweeps.chunk_by(|a, b| seconds_of(b) - seconds_of(a) <= SAME_TIME_SECONDS)
    {
        match join(simultaneous_sweeps, input, notices) {
            Ok(main) => {
                let others = Level::all_of(&main, &places, &shared_input);
                let mut scan = Scan::of_files(main, others);
                match scan.place(options) {
                    Ok(()) => scans.push(scan),
                    Err(error) => failures.push(error),
                }
            }
            Err(error) => failures.push(error),
        }
    }
    if scans.is_empty() {
        return Err(why_no_scans(&failures, sources));
    }
    for error in &failures {
        report_skipped(error, notices);
    }
    Ok(scans)
}

/// What all the files hold.
#[derive(Default)]
struct Gathered {
    /// The sweeps that rain may be estimated from.
    sweeps: Vec<FileSweep>,
    /// Every sweep that can be part of a volume, in order of time.
    places: Vec<SweepPlace>,
    /// Why some files are of no use.
    failures: Vec<Error>,
}

impl Gathered {
    /// Puts together what each file holds. A file that has no sweep for rain is still of use if it
    /// is part of the volume of one, as where each elevation has a file of its own.
    fn from_files(files: Vec<Result<FileContents, Error>>) -> Self {
        let mut times_of_wanted = Vec::new();
        for contents in files.iter().flatten() {
            times_of_wanted.extend(contents.wanted.iter().flatten().map(seconds_of));
        }
        times_of_wanted.sort_unstable();
        let is_in_a_volume = |place: &SweepPlace| {
            let next =
                times_of_wanted.partition_point(|&time| time < place.seconds - VOLUME_SECONDS);
            times_of_wanted
                .get(next)
                .is_some_and(|&time| time <= place.seconds + VOLUME_SECONDS)
        };

        let mut gathered = Self::default();
        for file in files {
            let contents = match file {
                Ok(contents) => contents,
                Err(error) => {
                    gathered.failures.push(error);
                    continue;
                }
            };
            let is_one_level = matches!(&contents.places[..], [only] if is_in_a_volume(only));
            match contents.wanted {
                Ok(sweeps) => gathered.sweeps.extend(sweeps),
                Err(_) if is_one_level => {}
                Err(error) => {
                    gathered.failures.push(error);
                    continue;
                }
            }
            gathered.places.extend(contents.places);
        }
        gathered.places.sort_by_key(|place| place.seconds);
        gathered
    }
}

/// Tells the user of a file or a scan that is left out because of this error.
pub fn report_skipped(error: &Error, notices: &mut Notices) {
    let mut sentences = vec![error.cause().clone()];
    sentences.extend(error.remedy().cloned());
    let name = match &error.place().source {
        Some(source) => source.to_string_lossy(),
        None => "a scan".into(),
    };
    notices
        .warn(NoticeKind::LeftOut, "Some radar files were skipped")
        .about_with(name, Message::joined(sentences, ". "));
}

/// Refuses a path that leads to no file. That is the user's mistake, so it stops the run and is not
/// skipped like a damaged file.
fn require_present(files: &[Source]) -> Result<(), Error> {
    for path in files.iter().filter_map(Source::path) {
        if let Err(cause) = path.metadata() {
            return Err(Error::unopened(path, cause));
        }
    }
    Ok(())
}

/// Gives what each file holds, or why it cannot be read. The files are opened in parallel.
fn contents_of_each(
    files: &[Source],
    input: &ReadOptions,
    elevation_deg: Option<f64>,
    progress: &dyn Progress,
) -> Result<Vec<Result<FileContents, Error>>, Cancelled> {
    progress.begin("Finding scans", files.len() as u64)?;
    let search_file = |file| {
        let found = FileContents::of(file, input, elevation_deg);
        progress.advance(1)?;
        Ok(found)
    };
    files.par_iter().map(search_file).collect()
}

/// Tells when a sweep began, in seconds from 1970.
fn seconds_of(sweep: &FileSweep) -> i64 {
    sweep.outline.header.seconds
}

/// Removes each sweep that has a lower one in the same volume, and says how many. This matters
/// where each elevation is in a file of its own. The sweeps must be in order of time.
fn keep_lowest_sweeps(sweeps: Vec<FileSweep>, notices: &mut Notices) -> Vec<FileSweep> {
    let sweep_count = sweeps.len();
    let verdicts: Vec<bool> = sweeps
        .iter()
        .map(|sweep| is_lowest_of_its_volume(sweep, &sweeps))
        .collect();
    let mut lowest = Vec::new();
    for (sweep, is_lowest) in sweeps.into_iter().zip(verdicts) {
        if is_lowest {
            lowest.push(sweep);
        }
    }
    if lowest.len() < sweep_count {
        let note = message!(
            "{higher_count} of {sweep_count} sweeps have a lower one within {minutes} minutes, \
             and serve only as the upper part of its volume",
            higher_count = sweep_count - lowest.len(),
            sweep_count,
            minutes = VOLUME_SECONDS / 60
        );
        notices.note(NoticeKind::LeftOut, note);
    }
    lowest
}

/// Tells whether no other sweep within [`VOLUME_SECONDS`] of this one is lower. `all` must be in
/// order of time.
fn is_lowest_of_its_volume(sweep: &FileSweep, all: &[FileSweep]) -> bool {
    let own = &sweep.outline.header;
    let first = all.partition_point(|other| seconds_of(other) < own.seconds - VOLUME_SECONDS);
    let end = all.partition_point(|other| seconds_of(other) <= own.seconds + VOLUME_SECONDS);
    let is_lower = |other: &FileSweep| {
        let is_in_a_row = (seconds_of(other) - own.seconds).abs() <= IN_A_ROW_SECONDS;
        let margin_deg = if is_in_a_row {
            JITTER_DEG
        } else {
            HIGHER_BY_DEG
        };
        other.outline.header.elevation_deg < own.elevation_deg - margin_deg
    };
    !all[first..end].iter().any(is_lower)
}

/// Chooses the error that best explains why there is no scan: the first that is about a radar
/// file, rather than about a file of another sort that lay among them.
fn why_no_scans(failures: &[Error], sources: &[Source]) -> Error {
    let first_radar_error = failures
        .iter()
        .find(|error| error.kind() != ErrorKind::Foreign);
    if let Some(error) = first_radar_error.or(failures.first()) {
        return error.clone();
    }
    let remedy = "Name a radar file, or a folder of them";
    match sources.first() {
        Some(folder) => Error::insufficient("holds no files")
            .with_remedy(remedy)
            .in_source(folder),
        None => Error::settings("no radar file is given").with_remedy(remedy),
    }
}
