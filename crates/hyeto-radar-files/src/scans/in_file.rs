//! The sweeps of one file: those that rain is estimated from, and where the others lie.
//!
//! A "sweep" is one turn of the antenna, and a "volume" is one round of sweeps at different
//! elevations. A "moment" is a measured quantity, such as reflectivity.

use hyeto_base::{Error, Source, listed, message, setting};
use hyeto_radar::{Quantity, SAME_ELEVATION_DEG, Sweep};
use hyeto_rain_table::ReadOptions;

use super::join::SAME_TIME_SECONDS;
use super::levels::SweepPlace;
use super::parts::FileSweep;
use crate::formats::{Extent, ListedSweep};
use crate::outline::Outline;
use crate::radar_file::RadarFile;

/// An antenna that is set to the same elevation twice may report angles this far apart. It is
/// hyeto's own choice.
pub(super) const JITTER_DEG: f64 = 0.06;

/// What one file holds.
pub(super) struct FileContents {
    /// The sweeps that rain is estimated from, or why the file has none.
    pub wanted: Result<Vec<FileSweep>, Error>,
    /// Every sweep in which the antenna turns in azimuth.
    pub places: Vec<SweepPlace>,
    /// What was assumed of the first sweep that is wanted, in a sentence each.
    pub assumptions: Vec<&'static str>,
}

impl FileContents {
    /// Looks in a file for the sweeps at the elevation that is asked for, or else at the lowest. It
    /// fails if the file cannot be read.
    pub fn of(
        source: &Source,
        input: &ReadOptions,
        elevation_deg: Option<f64>,
    ) -> Result<Self, Error> {
        let file = RadarFile::open(source)?;
        if file.is_corrected() {
            let error = Error::invalid("is output of hyeto, and would be corrected twice")
                .with_remedy("Give the radar's own file");
            return Err(error.in_source(source));
        }
        let outlines = match elevation_deg {
            Some(_) => file.read_outlines(Extent::All)?,
            None => file.read_outlines(Extent::Lowest)?,
        };
        let sweep_at = |index: usize| FileSweep {
            source: source.clone(),
            index,
            outline: outlines[index].clone(),
        };
        let read = |index: usize| file.read_sweep(index, &outlines[index], input);
        let wanted: Result<Vec<FileSweep>, Error> =
            match wanted_indices(&outlines, input, elevation_deg, read) {
                Ok(indices) => Ok(indices.into_iter().map(sweep_at).collect()),
                Err(error) => Err(error.in_source(source)),
            };
        let first = wanted.iter().flatten().next();
        Ok(Self {
            assumptions: first.map_or(Vec::new(), |sweep| file.assumptions(sweep.index)),
            wanted,
            places: places_in(&file, &outlines),
        })
    }
}

/// Lists the sweeps of a file in which the antenna turns in azimuth. `outlines` describes its first
/// sweeps, or all of them.
fn places_in(file: &RadarFile, outlines: &[Outline]) -> Vec<SweepPlace> {
    let place_of = |listed: ListedSweep| SweepPlace {
        source: file.source().clone(),
        index: listed.index,
        elevation_deg: listed.elevation_deg,
        seconds: outlines
            .get(listed.index)
            .unwrap_or(&outlines[0])
            .header
            .seconds,
    };
    file.elevations()
        .into_iter()
        .flatten()
        .map(place_of)
        .collect()
}

/// Gives the indices of the sweeps at the elevation that is asked for, or else at the lowest. Of
/// several, those with the most moments are taken. `read` reads the sweep at an index, which is
/// seldom needed.
pub(super) fn wanted_indices(
    outlines: &[Outline],
    input: &ReadOptions,
    elevation_deg: Option<f64>,
    read: impl Fn(usize) -> Result<Sweep, Error>,
) -> Result<Vec<usize>, Error> {
    let nearest = Outline::nearest(outlines, elevation_deg, input);
    let first = &outlines[nearest[0]].header;
    if let Some(wanted_deg) = elevation_deg
        && (wanted_deg - first.elevation_deg).abs() > SAME_ELEVATION_DEG
    {
        return Err(no_such_elevation(wanted_deg, outlines));
    }
    first.check_for_rain()?;
    let has_echo = |index: usize| {
        let sweep = read(index).ok();
        let zh = sweep.as_ref().and_then(|sweep| sweep.field(Quantity::Zh));
        zh.is_some_and(|zh| zh.values().iter().any(|dbz| dbz.is_finite()))
    };
    Ok(one_for_each_round(
        nearest,
        outlines,
        elevation_deg,
        has_echo,
    ))
}

/// Keeps one sweep for each time that the antenna came to the wanted elevation.
///
/// Many radars make two sweeps in a row at nearly the same angle: one for the rain and one for the
/// wind. They are one scan. The antenna has come to the elevation anew only if it was at another
/// in between. A file with no other elevation is a series, and all its sweeps are kept.
///
/// The first is used, unless a later one is nearer to the elevation and has echo. Py-ART gives the
/// sweep for the wind an empty field of reflectivity if it has none.
fn one_for_each_round(
    mut nearest: Vec<usize>,
    outlines: &[Outline],
    elevation_deg: Option<f64>,
    has_echo: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let seconds_at = |index: usize| outlines[index].header.seconds;
    let near_deg = outlines[nearest[0]].header.elevation_deg;
    let is_elsewhere = |outline: &&Outline| {
        (outline.header.elevation_deg - near_deg).abs() > 2.0 * SAME_ELEVATION_DEG
    };
    let mut times_elsewhere: Vec<i64> = outlines
        .iter()
        .filter(is_elsewhere)
        .map(|outline| outline.header.seconds)
        .collect();
    if times_elsewhere.is_empty() {
        return nearest;
    }
    times_elsewhere.sort_unstable();
    let round_of = |index: usize| times_elsewhere.partition_point(|&time| time < seconds_at(index));

    nearest.sort_by_key(|&index| seconds_at(index));
    let mut kept = Vec::new();
    for round in nearest.chunk_by(|&a, &b| round_of(a) == round_of(b)) {
        let distance_deg = |index: usize| outlines[index].distance_deg(elevation_deg);
        let mut best = round[0];
        for &index in round {
            if distance_deg(index) < distance_deg(best) - JITTER_DEG && has_echo(index) {
                best = index;
            }
        }
        // Sweeps of the same time and elevation may each hold some of the moments.
        kept.extend(round.iter().filter(|&&index| {
            (seconds_at(index) - seconds_at(best)).abs() <= SAME_TIME_SECONDS
                && distance_deg(index) <= distance_deg(best) + JITTER_DEG
        }));
    }
    kept
}

/// Makes the error for a file that has these sweeps, and none at the elevation that is wanted.
fn no_such_elevation(wanted_deg: f64, outlines: &[Outline]) -> Error {
    let elevation_of = |outline: &Outline| format!("{:.1}", outline.header.elevation_deg);
    let remedy = message!(
        "Give one of its own to {elevation}: {elevations_in_file}",
        elevation = setting("elevation"),
        elevations_in_file = listed(outlines.iter().map(elevation_of))
    );
    Error::insufficient(message!("has no sweep at {wanted_deg} degrees", wanted_deg))
        .with_remedy(remedy)
}
