//! Going through a radar's scans, a few at a time.

use hyeto_base::{Error, ErrorKind, Notices, Progress, Source, message, setting};
use hyeto_gis::HeightMap;
use hyeto_radar::checks::{check_moments, check_zh_level};
use hyeto_radar::process::{ProcessOptions, Sighting, Survey, Terrain};
use hyeto_radar::{Sweep, Volume};
use hyeto_radar_files::{Scan, report_skipped};
use rayon::prelude::*;

use super::breaks::Continuity;
use crate::inputs::no_input;

/// Gives the options with the band that any of the scans states, which then holds for them all.
/// It refuses scans of different bands.
pub(super) fn with_common_band(
    scans: &[Scan],
    options: &ProcessOptions,
) -> Result<ProcessOptions, Error> {
    let Some(mut first) = scans.first() else {
        return Err(no_input("Give a radar file"));
    };
    let mut common = options.clone();
    for scan in scans {
        let own = options.band_of(&scan.header);
        match (
            common.band,
            own.map_err(|error| error.in_source(scan.source()))?,
        ) {
            (None, own) => {
                common.band = own;
                first = scan;
            }
            (Some(band), Some(own)) if own != band => {
                let cause = message!(
                    "is not of the {band} band, as {first} is",
                    band,
                    first = first.source()
                );
                let error =
                    Error::invalid(cause).with_remedy("Give the files of one radar at a time");
                return Err(error.in_source(scan.source()));
            }
            (Some(_), _) => {}
        }
    }
    Ok(common)
}

/// Finds what holds for all the scans, from some that are spread evenly over the series. A scan
/// that cannot be used is passed over here, and reported when its turn comes.
pub(super) fn survey(
    scans: &[Scan],
    terrain: Option<&Source>,
    options: &ProcessOptions,
    notices: &mut Notices,
) -> Result<Survey, Error> {
    let look_at = |scan: &Scan| -> Option<(Sweep, Option<Sighting>)> {
        let mut volume = scan.read_volume().ok()?;
        if let Some(repaired) = check_moments(&volume.main).ok()?.repaired {
            volume.main = repaired;
        }
        check_zh_level(&volume.main, options.zh_offset).ok()?;
        if options.zh_offset != 0.0 {
            volume = volume.calibrated(volume.main.clone(), options.zh_offset);
        }
        let band = Sighting::in_volume(&volume.main, &volume, options);
        Some((volume.main, band))
    };
    let mut sweeps = Vec::new();
    let mut bands: Vec<Option<Sighting>> = Vec::new();
    if scans.len() >= Survey::FEWEST_SCANS {
        let stride = scans.len().div_ceil(Survey::MOST_SCANS);
        (sweeps, bands) = scans.par_iter().step_by(stride).filter_map(look_at).unzip();
    }
    let survey = Survey::of(&sweeps).with_bands(bands.into_iter().flatten().collect());
    let Some(source) = terrain else {
        return Ok(survey);
    };
    let terrain = read_terrain(source, scans).map_err(|error| error.in_source(source))?;
    terrain.report(notices);
    Ok(survey.with_terrain(terrain))
}

/// Finds the skyline around the radar, as far as any of its scans reaches.
fn read_terrain(source: &Source, scans: &[Scan]) -> Result<Terrain, Error> {
    let site = &scans[0].header.site;
    let reaches_km = scans
        .iter()
        .map(|scan| scan.header.range_km(scan.header.gates));
    let mut map = HeightMap::open(source)?;
    Terrain::around(
        site,
        reaches_km.fold(0.0, f64::max),
        map.cell_km(site),
        |places| map.heights_around(site, places),
    )
}

/// Tells whether the remedy of an error is to give the band.
fn asks_for_band(error: &Error) -> bool {
    let band = setting("band");
    error
        .remedy()
        .is_some_and(|remedy| remedy.settings().any(|named| *named == band))
}

/// Runs `work` on each scan's volume in parallel, and hands the results to `take` in order of time.
///
/// A scan that cannot be read or worked on, or that breaks with the series, is reported and skipped,
/// unless all are. A result that cannot be written stops the run, and so does a scan that needs the
/// band.
pub(super) fn for_each_scan<T: Send>(
    scans: &[Scan],
    progress: &dyn Progress,
    notices: &mut Notices,
    work: impl Fn(Volume) -> Result<T, Error> + Sync,
    mut take: impl FnMut(&Scan, T) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut skipped = Vec::new();
    let mut continuity = Continuity::of(scans);
    // Small batches keep the threads busy, and only a few sweeps in memory.
    for batch in scans.chunks(2 * rayon::current_num_threads()) {
        let volumes: Vec<_> = batch.par_iter().map(Scan::read_volume).collect();
        let admitted = Vec::from_iter(volumes.into_iter().map(|volume| continuity.admit(volume)));
        let outcomes: Vec<Result<T, Error>> = admitted
            .into_par_iter()
            .map(|volume| work(volume?))
            .collect();
        for (scan, outcome) in batch.iter().zip(outcomes) {
            match outcome {
                Ok(result) => take(scan, result)?,
                Err(error) if error.kind() == ErrorKind::Unwritable => return Err(error),
                Err(error) if asks_for_band(&error) => return Err(error.in_source(scan.source())),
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
