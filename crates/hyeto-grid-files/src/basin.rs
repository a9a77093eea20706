//! Which cells of a grid lie in a basin.

use geo::indexed::IntervalTreeMultiPolygon;
use geo::{Contains, Coord};
use hyeto_base::{Error, Source, message, setting};
use hyeto_basin_files::read_basin;
use rayon::prelude::*;

use crate::space::Space;

/// Each longitude is tried as it is, and with a whole turn taken off or added. It then does not
/// matter whether the grid and the basin count longitude from 0 to 360 or from -180 to 180.
const TURNS: [f64; 3] = [0.0, -360.0, 360.0];

/// Reads a basin's outline, and tells of each cell whether its centre lies inside. Fails if none
/// does.
pub fn cells_in_basin(basin: &Source, space: &Space) -> Result<Vec<bool>, Error> {
    let Some(places) = space.places() else {
        let remedy = message!("Leave out {basin}", basin = setting("basin"));
        return Err(Error::insufficient("gives no longitude and latitude").with_remedy(remedy));
    };
    let outline = IntervalTreeMultiPolygon::new(&read_basin(basin)?.united());
    let is_inside = |&Coord { x, y }: &Coord| {
        let mut turned = TURNS.iter().map(|turn| Coord { x: x + turn, y });
        turned.any(|place| outline.contains(&place))
    };
    let are_inside: Vec<bool> = places.par_iter().map(is_inside).collect();
    if !are_inside.contains(&true) {
        let remedy = message!(
            "Give it in longitude and latitude, or leave out {basin}",
            basin = setting("basin"),
        );
        let error = Error::invalid("holds the centre of no cell");
        return Err(error.with_remedy(remedy).in_source(basin));
    }
    Ok(are_inside)
}
