//! What the maps around the radar share: the scale of rain, range rings, a scale bar and north.
//!
//! A class is a range of values that share one colour, and an edge is the value between two
//! classes. On every map, white means that there is nothing, and hatching that nothing is known.

use hyeto_gauge::spatial::Grid;
use hyeto_radar::field::RainField;
use hyeto_radar::{Bearing, Site};

use crate::chart::{Axis, Chart, Colour, Dot, Point, Stroke, round_step, tick_text};
use crate::map::{Classes, rings};

/// The edges between the classes of rain, in mm or in mm/h. They are the same in every report, so
/// that maps can be compared by their colours.
const RAIN_EDGES: [f64; 10] = [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];
/// What the legend calls the places whose rain is not known.
pub(super) const NOT_SEEN: &str = "not seen";
/// A map has at most this many range rings.
const MOST_RINGS: f64 = 5.0;
/// A ring is drawn through a point at every so many degrees.
const RING_STEP_DEG: usize = 3;
/// The rings are labelled in this direction from the radar, where a map has most room.
const RING_LABEL_AZIMUTH_DEG: f64 = 135.0;
/// The scale bar is at most this share of the map's width, so that it fits in a corner.
const LONGEST_BAR_SHARE: f64 = 0.2;
/// The height in pixels of a map that takes a whole row.
const LARGE_HEIGHT: f64 = 780.0;
/// The height in pixels of a map that takes half of a row.
const SMALL_HEIGHT: f64 = 410.0;

/// How much of the page a map takes.
#[derive(Clone, Copy)]
pub(super) enum MapSize {
    /// A whole row. The map has axes of longitude and latitude.
    Large,
    /// Half of a row, which leaves no room for axes.
    Small,
}

/// Makes the classes of rain, in mm or in mm/h.
pub(super) fn rain_classes() -> Classes {
    Classes::between(&RAIN_EDGES)
        .with_white_lowest(&format!("dry, or under {}", RAIN_EDGES[0]))
        .hatching_unknown(NOT_SEEN)
}

/// Maps a value for each cell of the raster, with the radar, its range rings, a scale bar, north,
/// and the outline of any basin.
pub(super) fn radar_map(
    field: &RainField,
    size: MapSize,
    title: &str,
    unit: &str,
    classes: Classes,
    value: impl Fn(usize) -> f64,
) -> Chart {
    let gridder = &field.chain.gridder;
    let site = &field.wettest.measured.header.site;
    let frame = Frame::of(gridder.grid);
    let mut chart = frame.blank_map(title, size);
    let classes = match size {
        MapSize::Large => classes.in_detail(),
        MapSize::Small => classes,
    };
    classes.draw(&mut chart, gridder.grid, unit, value);
    draw_range_rings(&mut chart, site, gridder.reach_km);
    if let Some(basin) = &field.chain.basin {
        draw_on_any_colour(&mut chart, rings(&basin.outline), 1.4);
    }
    chart.dots([(site.lon, site.lat)], Dot::new(Colour::WHITE, 3.8));
    chart.dots([(site.lon, site.lat)], Dot::new(Colour::INK, 2.6));
    let width_km = gridder.grid.columns as f64 * gridder.cell_km;
    draw_scale_bar(&mut chart, frame, width_km);
    draw_north(&mut chart, frame);
    chart
}

/// The borders of a map, in degrees.
#[derive(Clone, Copy)]
struct Frame {
    /// The longitude on the left.
    west: f64,
    /// The longitude on the right.
    east: f64,
    /// The latitude at the bottom.
    south: f64,
    /// The latitude at the top.
    north: f64,
    /// The length of a degree of longitude divided by that of a degree of latitude.
    aspect: f64,
}

impl Frame {
    /// Finds the borders of a raster whose cells are square on the ground.
    fn of(grid: Grid) -> Self {
        Self {
            west: grid.west,
            east: grid.west + grid.columns as f64 * grid.cell_width,
            south: grid.north - grid.rows as f64 * grid.cell_height,
            north: grid.north,
            aspect: grid.cell_height / grid.cell_width,
        }
    }

    /// Starts an empty map with these borders.
    fn blank_map(self, title: &str, size: MapSize) -> Chart {
        let with_labels = |x_label, y_label| {
            let x = Axis::exact(x_label, self.west, self.east);
            let y = Axis::exact(y_label, self.south, self.north);
            Chart::new(title, x, y).with_aspect(self.aspect)
        };
        match size {
            MapSize::Large => with_labels("Longitude (°E)", "Latitude (°N)").wide(LARGE_HEIGHT),
            MapSize::Small => with_labels("", "").with_height(SMALL_HEIGHT),
        }
    }

    /// Gives the point that lies these shares of the way across and up the map.
    fn at(self, across: f64, up: f64) -> Point {
        let lon = self.west + across * (self.east - self.west);
        let lat = self.south + up * (self.north - self.south);
        (lon, lat)
    }
}

/// Draws dark lines with a white border, so that they show on light and on dark cells.
fn draw_on_any_colour(chart: &mut Chart, lines: Vec<Vec<Point>>, width: f64) {
    chart.lines(lines.clone(), Stroke::new(Colour::WHITE, 2.2 * width));
    chart.lines(lines, Stroke::new(Colour::INK, width));
}

/// Draws circles at round distances along the ground from the radar, each with its distance.
fn draw_range_rings(chart: &mut Chart, site: &Site, reach_km: f64) {
    let step_km = round_step(reach_km, MOST_RINGS);
    let point = |azimuth_deg: f64, ground_km: f64| -> Point {
        let place = site.place(Bearing {
            azimuth_deg,
            ground_km,
        });
        (place.lon, place.lat)
    };
    for ring in 1..=(reach_km / step_km) as usize {
        let radius_km = ring as f64 * step_km;
        let azimuths = (0..=360).step_by(RING_STEP_DEG);
        let circle = azimuths.map(|azimuth| point(f64::from(azimuth), radius_km));
        draw_on_any_colour(chart, vec![circle.collect()], 0.6);
        let label = format!("{} km", tick_text(radius_km, step_km));
        chart.tag(point(RING_LABEL_AZIMUTH_DEG, radius_km), label);
    }
}

/// Draws a bar of a round length in the lower left corner. It is true at the radar's latitude.
fn draw_scale_bar(chart: &mut Chart, frame: Frame, width_km: f64) {
    // Round numbers are at most 2.5 times apart, so this one is no longer than the longest bar.
    let bar_km = round_step(LONGEST_BAR_SHARE * width_km, 2.5);
    let left = 0.025;
    let right = left + bar_km / width_km;
    let bar = vec![
        frame.at(left, 0.035),
        frame.at(left, 0.02),
        frame.at(right, 0.02),
        frame.at(right, 0.035),
    ];
    draw_on_any_colour(chart, vec![bar], 1.6);
    let label = format!("{} km", tick_text(bar_km, bar_km));
    chart.tag(frame.at((left + right) / 2.0, 0.06), label);
}

/// Draws an arrow to the north in the upper left corner.
fn draw_north(chart: &mut Chart, frame: Frame) {
    let arrow = [(0.045, 0.935), (0.03, 0.885), (0.045, 0.897), (0.06, 0.885)];
    chart.area(arrow.map(|(across, up)| frame.at(across, up)), Colour::INK);
    chart.tag(frame.at(0.045, 0.96), "N");
}
