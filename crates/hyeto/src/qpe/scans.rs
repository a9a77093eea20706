//! Going through a radar's scans, a few at a time.

use hyeto_base::{Error, ErrorKind, Notices, Progress, message};
use hyeto_radar::checks::check_moments;
use hyeto_radar::process::{ProcessOptions, Survey};
use hyeto_radar::{Band, Sweep, Volume};
use hyeto_radar_files::{Scan, report_skipped};
use rayon::prelude::*;

use crate::inputs::no_input;

/// Finds the band of the scans, and refuses scans of different bands.
pub(super) fn common_band(scans: &[Scan], options: &ProcessOptions) -> Result<Band, Error> {
    let band_of = |scan: &Scan| {
        let band = options.band_of(&scan.header);
        band.map_err(|error| error.in_source(scan.source()))
    };
    let Some(first) = scans.first() else {
        return Err(no_input("Give a radar file"));
    };
    let band = band_of(first)?;
    for scan in scans {
        if band_of(scan)? != band {
            let cause = message!(
                "is not of the {band} band, as {first} is",
                band,
                first = first.source()
            );
            let error = Error::invalid(cause).with_remedy("Give the files of one radar at a time");
            return Err(error.in_source(scan.source()));
        }
    }
    Ok(band)
}

/// Finds what holds for all the scans, from some that are spread evenly over the series. A scan
/// that cannot be used is passed over here, and reported when its turn comes.
pub(super) fn survey(scans: &[Scan], options: &ProcessOptions) -> Result<Survey, Error> {
    let checked_sweep = |scan: &Scan| -> Option<Sweep> {
        let measured = scan.read().ok()?;
        Some(check_moments(&measured).ok()?.repaired.unwrap_or(measured))
    };
    let mut sweeps = Vec::new();
    if scans.len() >= Survey::FEWEST_SCANS {
        let stride = scans.len().div_ceil(Survey::MOST_SCANS);
        sweeps = scans
            .par_iter()
            .step_by(stride)
            .filter_map(checked_sweep)
            .collect();
    }
    Ok(Survey::of(&sweeps, options))
}

/// Runs `work` on each scan's volume in parallel, and hands the results to `take` in order of time.
///
/// A scan that cannot be read or worked on is reported and skipped, unless all are. A result that
/// cannot be written stops the run.
pub(super) fn for_each_scan<T: Send>(
    scans: &[Scan],
    progress: &dyn Progress,
    notices: &mut Notices,
    work: impl Fn(Volume) -> Result<T, Error> + Sync,
    mut take: impl FnMut(&Scan, T) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut skipped = Vec::new();
    // Small batches keep the threads busy, and only a few sweeps in memory.
    for batch in scans.chunks(2 * rayon::current_num_threads()) {
        let outcomes: Vec<Result<T, Error>> = batch
            .par_iter()
            .map(|scan| work(scan.read_volume()?))
            .collect();
        for (scan, outcome) in batch.iter().zip(outcomes) {
            match outcome {
                Ok(result) => take(scan, result)?,
                Err(error) if error.kind() == ErrorKind::Unwritable => return Err(error),
                Err(error) => skipped.push(error.in_source(scan.source())),
            }
        }
        progress.advance(batch.len() as u64)?;
    }
    if skipped.len() == scans.len() {
        return Err(skipped.remove(0));
    }
    for error in &skipped {
        report_skipped(error, notices);
    }
    Ok(())
}
