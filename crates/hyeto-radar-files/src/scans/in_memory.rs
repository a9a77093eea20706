//! The scans among sweeps that another program holds in memory.
//!
//! They are chosen as a file's are, so that the sweeps of a file give the same rain whoever has read
//! them. A "volume" is one round of sweeps at different elevations, and a "scan" is the sweep that
//! is used for one time, with the rest of its volume.

use std::sync::Arc;

use hyeto_base::{Error, Notices, Source};
use hyeto_radar::process::ProcessOptions;
use hyeto_radar::{Header, OtherSweep, SAME_ELEVATION_DEG, Sweep, Volume};
use hyeto_rain_table::ReadOptions;

use super::in_file::wanted_indices;
use super::join::{SAME_TIME_SECONDS, join};
use super::parts::FileSweep;
use super::scan::Scan;
use crate::outline::Outline;

/// A sweep that another program holds. Its values are fetched only if they are needed.
#[derive(Clone)]
pub struct HeldSweep {
    /// The sweep without its values.
    pub outline: Outline,
    /// Fetches the sweep with its values.
    pub fetch: Arc<dyn Fn() -> Result<Sweep, Error> + Send + Sync>,
}

/// Finds the scans among the sweeps of one volume or more, in order of time. There is at least
/// one. Messages call them by `name`.
pub fn scans_among(
    name: &str,
    sweeps: &[HeldSweep],
    input: &ReadOptions,
    options: &ProcessOptions,
) -> Result<Vec<Scan>, Error> {
    let source = Source::from(name);
    let in_source = |error: Error| error.in_source(&source);
    if sweeps.is_empty() {
        return Err(in_source(Error::invalid("has no sweep")));
    }
    let outlines: Vec<Outline> = sweeps.iter().map(|own| own.outline.clone()).collect();
    let seconds_at = |index: usize| outlines[index].header.seconds;
    let fetch = |index: usize| (sweeps[index].fetch)();
    let mut wanted =
        wanted_indices(&outlines, input, options.elevation, fetch).map_err(in_source)?;
    wanted.sort_by_key(|&index| seconds_at(index));
    wanted
        .dedup_by(|later, earlier| seconds_at(*later) - seconds_at(*earlier) <= SAME_TIME_SECONDS);

    let mut scans = Vec::new();
    for index in wanted {
        require_fields(&source, index, &outlines[index], input)?;
        let main = fetch(index).map_err(in_source)?;
        let others = other_sweeps(&main.header, sweeps, input);
        let mut scan = Scan::of_volume(name, Arc::new(Volume::new(main, others)));
        scan.place(options)?;
        scans.push(scan);
    }
    Ok(scans)
}

/// Refuses a sweep that lacks Zh or a field that the user has named, as that of a file is refused.
fn require_fields(
    source: &Source,
    index: usize,
    outline: &Outline,
    input: &ReadOptions,
) -> Result<(), Error> {
    let sweep = FileSweep {
        source: source.clone(),
        index,
        outline: outline.clone(),
    };
    join(&[sweep], input, &mut Notices::default())?;
    Ok(())
}

/// Chooses one sweep at each elevation other than the main sweep's: of those with the most moments,
/// the nearest in time.
fn other_sweeps(main: &Header, sweeps: &[HeldSweep], input: &ReadOptions) -> Vec<OtherSweep> {
    let mut candidates: Vec<&HeldSweep> = sweeps
        .iter()
        .filter(|own| own.outline.header.is_ppi())
        .collect();
    candidates.sort_by_key(|own| {
        let seconds_apart = (own.outline.header.seconds - main.seconds).abs();
        (
            std::cmp::Reverse(own.outline.count_moments(input)),
            seconds_apart,
        )
    });
    let mut elevations_deg = vec![main.elevation_deg];
    let mut others = Vec::new();
    for candidate in candidates {
        let elevation_deg = candidate.outline.header.elevation_deg;
        let is_same = |taken_deg: &f64| (taken_deg - elevation_deg).abs() <= SAME_ELEVATION_DEG;
        if !elevations_deg.iter().any(is_same) {
            elevations_deg.push(elevation_deg);
            let fetch = candidate.fetch.clone();
            others.push(OtherSweep::later(elevation_deg, move || fetch().ok()));
        }
    }
    others
}
