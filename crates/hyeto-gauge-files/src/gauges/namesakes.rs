//! Joining stations whose names are spelled differently, such as `São Luís` and `SAO LUIS`.

use std::collections::HashMap;

use hyeto_base::{NoticeKind, Notices, message, quoted};
use hyeto_gauge::{Gauge, Station};

use super::merge::{distance_km, join_gauges, stand_far_apart};
use super::stations::{loose_spelling, spelling_of};

/// Two stations within this distance stand in one place. The limit is hyeto's own choice.
const SAME_PLACE_KM: f64 = 0.5;

/// Joins each gauge to an earlier one whose name differs only by case, blanks or accents, unless
/// their measurements conflict. Names that differ by leading zeros need further proof.
pub(super) fn join_namesakes(gauges: Vec<Gauge>, notices: &mut Notices) -> Vec<Gauge> {
    let mut kept: Vec<Gauge> = Vec::new();
    let mut indices: HashMap<String, usize> = HashMap::new();
    for gauge in gauges {
        let index = *indices
            .entry(loose_spelling(&gauge.station.id))
            .or_insert(kept.len());
        let Some(earlier) = kept.get_mut(index) else {
            kept.push(gauge);
            continue;
        };
        let first = quoted(&earlier.station.id);
        let second = quoted(&gauge.station.id);
        if let Some(joined) = joined(earlier, &gauge) {
            *earlier = joined;
            let statement = "Names that are spelled differently were taken as one station";
            notices
                .note(NoticeKind::Assumed, statement)
                .about_with(first, message!("also {second}", second));
            continue;
        }
        if !stand_far_apart(&earlier.station, &gauge.station) {
            let statement = "Stations with nearly the same name were kept apart, since nothing \
                             shows that they are one";
            notices
                .warn(NoticeKind::Doubtful, statement)
                .with_remedy("If they are, give them one name")
                .about_with(first, message!("and {second}", second));
        }
        kept.push(gauge);
    }
    kept
}

/// Makes one gauge of two namesakes. None if they may be two stations.
fn joined(earlier: &Gauge, later: &Gauge) -> Option<Gauge> {
    if !may_be_one(&earlier.station, &later.station) {
        return None;
    }
    let mut joined = earlier.clone();
    join_gauges(&mut joined, later.clone()).ok()?;
    Some(joined)
}

/// Tells whether two namesakes may be one station. 007 and 7 may come from two lists of stations,
/// so they must also have the same full name or stand in one place.
fn may_be_one(one: &Station, other: &Station) -> bool {
    if stand_far_apart(one, other) {
        return false;
    }
    let full_name = |station: &Station| station.name.as_deref().map(spelling_of);
    spelling_of(&one.id) == spelling_of(&other.id)
        || (one.name.is_some() && full_name(one) == full_name(other))
        || distance_km(one, other).is_some_and(|km| km <= SAME_PLACE_KM)
}
