//! Joining the sweeps of one time, from one or more files, into a scan.
//!
//! A "sweep" is one turn of the antenna. A "moment" is a measured quantity, such as reflectivity,
//! and a "field" is the named array that holds one. Some services put each moment in a file of its
//! own, and a "scan" brings them together again.

use hyeto_base::{Error, NoticeKind, Notices, listed, message, setting};
use hyeto_radar::{Header, Quantity};
use hyeto_rain_table::ReadOptions;

use super::parts::{Contribution, FileSweep, Parts};
use crate::outline::{ChosenField, role_of};

/// Sweeps that begin within this many seconds of each other hold parts of the same scan.
pub(super) const SAME_TIME_SECONDS: i64 = 2;
/// Gates whose lengths differ by less than this are of the same length.
const SAME_GATE_KM: f64 = 1e-4;

/// The sweep, and the field in it, from which a moment can be read.
#[derive(Clone, Copy)]
struct FieldLocation<'a> {
    /// The moment.
    quantity: Quantity,
    /// The index of the sweep among those that are being joined.
    sweep_index: usize,
    /// The name of the field.
    name: &'a str,
}

/// Joins one or more sweeps of one time into a scan.
///
/// The main sweep is the one whose field of reflectivity has the most usual name. It gives the
/// header and every moment that it has, and the others give what it lacks.
pub(super) fn join(
    sweeps: &[FileSweep],
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Parts, Error> {
    let any_header = |_: &Header| true;
    let Some(reflectivity) = best_location(sweeps, Quantity::Zh, options, any_header) else {
        return Err(no_reflectivity(&sweeps[0]));
    };
    let main_index = reflectivity.sweep_index;
    let locations = choose_locations(sweeps, main_index, options)?;

    let mut files = vec![contribution(sweeps, main_index, &locations)];
    let mut repeats = Vec::new();
    for index in (0..sweeps.len()).filter(|&index| index != main_index) {
        let other = contribution(sweeps, index, &locations);
        if !other.fields.is_empty() {
            files.push(other);
        } else if other.sweep.outline.field(Quantity::Zh, options).is_some() {
            repeats.push(other.sweep);
        }
    }

    let mut header = sweeps[main_index].outline.header.clone();
    if header.band.is_none() {
        header.band = sweeps.iter().find_map(|sweep| sweep.outline.header.band);
    }
    let spare = spare_scan(&repeats, options, notices);
    Ok(Parts {
        header,
        files,
        spare: spare.map(Box::new),
    })
}

/// Chooses where each moment is read: in the main sweep, or else in one with the same gates. It is
/// an error if the user has named a field that none of these sweeps has.
fn choose_locations<'a>(
    sweeps: &'a [FileSweep],
    main_index: usize,
    options: &ReadOptions,
) -> Result<Vec<FieldLocation<'a>>, Error> {
    let fits = |header: &Header| have_same_gates(header, &sweeps[main_index].outline.header);
    let mut locations = Vec::new();
    for quantity in Quantity::ALL {
        let found = location_in(sweeps, main_index, quantity, options)
            .or_else(|| best_location(sweeps, quantity, options, fits));
        let found = match (found, quantity) {
            (None, Quantity::UnfilteredZh) => lone_unfiltered_zh(sweeps, main_index, options),
            _ => found,
        };
        if let Some(location) = found {
            locations.push(location);
        } else if Quantity::MOMENTS.contains(&quantity)
            && let Some(name) = options.column.get(&role_of(quantity))
        {
            return Err(no_such_field(&sweeps[main_index], quantity, name));
        }
    }
    Ok(locations)
}

/// Finds the field for a moment in the sweep at this index.
fn location_in<'a>(
    sweeps: &'a [FileSweep],
    index: usize,
    quantity: Quantity,
    options: &ReadOptions,
) -> Option<FieldLocation<'a>> {
    Some(FieldLocation {
        quantity,
        sweep_index: index,
        name: sweeps[index].outline.field(quantity, options)?,
    })
}

/// Finds, among the sweeps whose header `fits`, the one whose name for a moment is the most usual.
/// If the user has named an unusual field, the first sweep that has it is taken.
fn best_location<'a>(
    sweeps: &'a [FileSweep],
    quantity: Quantity,
    options: &ReadOptions,
    fits: impl Fn(&Header) -> bool,
) -> Option<FieldLocation<'a>> {
    let locations: Vec<FieldLocation<'a>> = (0..sweeps.len())
        .filter(|&index| fits(&sweeps[index].outline.header))
        .filter_map(|index| location_in(sweeps, index, quantity, options))
        .collect();
    let most_usual = quantity.choose(&locations, |location| location.name);
    most_usual.or(locations.first()).copied()
}

/// Finds the unfiltered reflectivity in a sweep that has no other, and would thus use it as its Zh.
fn lone_unfiltered_zh<'a>(
    sweeps: &'a [FileSweep],
    main_index: usize,
    options: &ReadOptions,
) -> Option<FieldLocation<'a>> {
    let main = &sweeps[main_index].outline;
    let main_zh = main.field(Quantity::Zh, options)?;
    let mut locations = Vec::new();
    for (sweep_index, sweep) in sweeps.iter().enumerate() {
        let fits = have_same_gates(&sweep.outline.header, &main.header);
        for name in sweep
            .outline
            .fields
            .iter()
            .filter(|&name| fits && name != main_zh)
        {
            locations.push(FieldLocation {
                quantity: Quantity::UnfilteredZh,
                sweep_index,
                name,
            });
        }
    }
    Quantity::UnfilteredZh.choose(locations, |location| location.name)
}

/// Tells whether two sweeps have the same numbers of rays and gates, and gates of the same length.
fn have_same_gates(a: &Header, b: &Header) -> bool {
    a.rays == b.rays && a.gates == b.gates && (a.gate_km - b.gate_km).abs() < SAME_GATE_KM
}

/// Gathers the fields that the sweep at this index gives to the scan. There may be none.
fn contribution(
    sweeps: &[FileSweep],
    index: usize,
    locations: &[FieldLocation<'_>],
) -> Contribution {
    let own_locations = locations
        .iter()
        .filter(|location| location.sweep_index == index);
    let fields = own_locations.map(|location| ChosenField {
        quantity: location.quantity,
        name: location.name.to_owned(),
        siblings: sweeps[index].outline.fields.clone(),
    });
    Contribution {
        sweep: sweeps[index].clone(),
        fields: fields.collect(),
    }
}

/// Makes a scan to fall back on from the sweeps that repeat the reflectivity, and warns of them.
fn spare_scan(
    repeats: &[FileSweep],
    options: &ReadOptions,
    notices: &mut Notices,
) -> Option<Parts> {
    let first = repeats.first()?;
    notices
        .warn(
            NoticeKind::LeftOut,
            "Some files repeat a scan that another holds. They are read only if that cannot be",
        )
        .about(&first.source);
    join(repeats, options, notices).ok()
}

/// Makes the error for a sweep that lacks reflectivity, as all others of its time do.
fn no_reflectivity(sweep: &FileSweep) -> Error {
    let names = listed(&sweep.outline.fields);
    Error::insufficient(message!("has no reflectivity among {names}", names))
        .with_remedy(message!(
            "Add the file that holds it, or name it with {column}",
            column = setting("column").to("zh=NAME")
        ))
        .in_source(&sweep.source)
}

/// Makes the error for a sweep that lacks the field which the user has named for a moment.
fn no_such_field(sweep: &FileSweep, quantity: Quantity, name: &str) -> Error {
    Error::invalid(message!("has no field {name}", name))
        .with_remedy(message!(
            "Give {column} one of {names}",
            column = setting("column").to(format!("{}=", role_of(quantity))),
            names = listed(&sweep.outline.fields)
        ))
        .in_source(&sweep.source)
}
