//! Rain from radar: pairing scans with gauges, training an estimator, and using it.

mod apply;
mod matching;
mod train;

use std::path::Path;

pub use apply::{ApplyRun, ApplySettings, apply, apply_to};
use hyeto_feedback::{Notices, Progress};
pub use hyeto_io::radar::{Outline, Scan, model_json, parse_model, read_model};
use hyeto_io::radar::{RadarFile, predict_table, report_skipped};
use hyeto_io::{FileError, ReadOptions};
use hyeto_radar::process::ProcessOptions;
use hyeto_radar::{Band, Model, Quantity, Sweep};
pub use matching::{MatchRun, MatchSettings, match_gauges};
use rayon::prelude::*;
pub use train::{TrainRun, TrainSettings, train};

use crate::Error;

/// Streams a table to `emit` as CSV, with `rain_estimate_mm_h` and its source added.
pub fn predict(
    model: &Model,
    table: &Path,
    input: &ReadOptions,
    emit: impl FnMut(&[u8]) -> Result<(), FileError>,
) -> Result<Notices, Error> {
    Ok(predict_table(table, input, model, emit)?)
}

/// One sweep of a radar file as measured, counted from 0 in the file's order.
pub fn read_sweep(path: &Path, index: usize, input: &ReadOptions) -> Result<Sweep, Error> {
    let file = RadarFile::open(path)?;
    let outlines = file.outlines(index == 0)?;
    let outline = outlines.get(index).ok_or_else(|| {
        FileError::new(path, format!("has no sweep {index}. Give 0 to {}.", outlines.len() - 1))
    })?;
    Ok(file.sweep(index, &outline.header, Quantity::ALL.map(|quantity| outline.field(quantity, input)))?)
}

fn about(scan: &Scan, cause: String) -> FileError {
    FileError::new(&scan.path, cause + ".")
}

/// The band of the first scan, provided that each has one.
fn band_of(scans: &[Scan], options: &ProcessOptions) -> Result<Band, Error> {
    let bands = scans.iter().map(|scan| options.band_of(&scan.header).map_err(|cause| about(scan, cause)));
    bands
        .collect::<Result<Vec<_>, _>>()?
        .first()
        .copied()
        .ok_or_else(|| Error::Settings("no input was named. Give a radar file".to_owned()))
}

/// Works on a few scans at a time, in parallel, and hands on the results in order. A scan that
/// cannot be read or worked on is reported and skipped, unless all are.
fn stream<T: Send>(
    scans: &[Scan],
    progress: &dyn Progress,
    notices: &mut Notices,
    work: impl Fn(Sweep) -> Result<Result<T, FileError>, String> + Sync,
    mut take: impl FnMut(&Scan, T) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut skipped = Vec::new();
    for batch in scans.chunks(2 * rayon::current_num_threads()) {
        let results: Vec<_> =
            batch.par_iter().map(|scan| work(scan.read()?).map_err(|cause| about(scan, cause))).collect();
        for (scan, result) in batch.iter().zip(results) {
            match result {
                Ok(written) => take(scan, written?)?,
                Err(error) => skipped.push(error),
            }
        }
        progress.advance(batch.len() as u64);
    }
    if skipped.len() == scans.len() {
        return Err(skipped.remove(0));
    }
    skipped.iter().for_each(|error| report_skipped(error, notices));
    Ok(())
}
