//! Bringing the outline of a basin into degrees.

use geo::{CoordsIter, MapCoords};
use hyeto_base::places::{Basin, Subbasin};
use hyeto_base::{Error, NoticeKind, Notices, Source, message};
use hyeto_table::read_text;

use crate::projection::Projection;

/// Converts outlines, as they were read from `source`, to degrees of WGS 84.
///
/// A shapefile names its coordinates in the `.prj` file beside it, and GeoJSON may do so in its
/// member `crs`. An outline that names none is left as it is. So is one whose numbers are plainly
/// degrees, whatever it names.
pub fn outlines_in_degrees(
    mut subbasins: Vec<Subbasin>,
    source: &Source,
    notices: &mut Notices,
) -> Result<Vec<Subbasin>, Error> {
    if Basin::of_all(&subbasins)
        .0
        .coords_iter()
        .all(|point| point.x.abs() <= 360.0 && point.y.abs() <= 90.0)
    {
        return Ok(subbasins);
    }
    let named = named_projection(source).map_err(|error| error.in_source(source))?;
    let Some(projection) = named.filter(|projection| !projection.is_geographic()) else {
        return Ok(subbasins);
    };
    if !projection.has_known_datum() {
        let message = message!(
            "{source} does not say how its datum lies to WGS 84, \
             so the basin may be misplaced by some hundreds of metres",
            source,
        );
        let notice = notices.note(NoticeKind::Assumed, message);
        notice.with_remedy("If that matters, export it in WGS 84");
    }
    let off_the_earth = || {
        Error::invalid("has coordinates that its own projection cannot have")
            .with_remedy("Export the basin again, in WGS 84")
            .in_source(source)
    };
    let unproject = |point| projection.unproject(point).ok_or_else(off_the_earth);
    for subbasin in &mut subbasins {
        subbasin.outline.0 = subbasin.outline.0.try_map_coords(unproject)?;
    }
    Ok(subbasins)
}

/// Finds the system of coordinates that an outline's file names, if it names one.
fn named_projection(source: &Source) -> Result<Option<Projection>, Error> {
    let extension = source.name().extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("shp") {
        let beside =
            |ending| Some(source.path()?.with_extension(ending)).filter(|path| path.exists());
        let Some(path) = beside("prj").or_else(|| beside("PRJ")) else {
            return Ok(None);
        };
        return Projection::of_wkt(&read_text(&path.into())?).map(Some);
    }
    let document: serde_json::Value = serde_json::from_str(&read_text(source)?).unwrap_or_default();
    // The name is like `urn:ogc:def:crs:EPSG::25832`.
    let name = document["crs"]["properties"]["name"]
        .as_str()
        .unwrap_or_default();
    let code = name
        .rsplit(':')
        .next()
        .and_then(|digits| digits.parse().ok());
    code.map(Projection::of_epsg).transpose()
}
