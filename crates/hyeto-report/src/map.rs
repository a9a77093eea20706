//! What all maps share: their axes, outlines, and rasters coloured by class.
//!
//! A raster is a grid of cells with one value each. A class is a range of values that share one
//! colour, and an edge is the value between two classes.

use hyeto_gauge::spatial::{Grid, MultiPolygon};

use crate::chart::{Axis, Chart, Colour, Point, Stroke, Symbol, round_step, tick_text};

/// A raster is drawn with at most this many cells along a side. Of a larger raster, only every
/// second, third or further row and column is drawn.
const MOST_CELLS_A_SIDE: usize = 280;
/// The same for a map that takes a whole row of the page, and is drawn in detail.
const MOST_DETAILED_CELLS_A_SIDE: usize = 560;
/// A map that is hatched all over has about this many slanting lines along a side.
const HATCHES_A_SIDE: usize = 50;
/// The range of a map's values is cut into at most this many even steps.
const MOST_EVEN_STEPS: f64 = 10.0;
/// Even classes together span at least this share of the highest value.
const LEAST_RELATIVE_SPAN: f64 = 0.01;
/// Even classes together span at least this much, in the map's unit, even if all values are 0.
const LEAST_SPAN: f64 = 1e-3;

/// Starts an empty map for a raster whose cells are in degrees.
pub(crate) fn blank_map_in_degrees(title: impl Into<String>, grid: Grid) -> Chart {
    Chart::new(
        title,
        Axis::linear("Longitude (°E)"),
        Axis::linear("Latitude (°N)"),
    )
    .with_aspect(grid.cell_height / grid.cell_width)
}

/// Starts an empty map for a raster: in degrees if it is geographic, and otherwise in kilometres.
pub(crate) fn blank_map(title: impl Into<String>, grid: Grid, is_geographic: bool) -> Chart {
    if is_geographic {
        return blank_map_in_degrees(title, grid);
    }
    Chart::new(title, Axis::linear("x (km)"), Axis::linear("y (km)"))
        .with_aspect(grid.cell_height / grid.cell_width)
}

/// Lists the closed lines of a shape: each polygon's outline, and then its holes.
pub(crate) fn rings(shape: &MultiPolygon) -> Vec<Vec<Point>> {
    let mut rings = Vec::new();
    for polygon in shape {
        for ring in std::iter::once(polygon.exterior()).chain(polygon.interiors()) {
            rings.push(ring.coords().map(|corner| corner.x_y()).collect());
        }
    }
    rings
}

/// One class of values on a map.
struct Class {
    /// The colour of its cells.
    colour: Colour,
    /// What the legend calls it.
    name: String,
}

/// The value at which one class ends and the next begins. It belongs to the upper class.
struct Edge {
    /// The value.
    value: f64,
    /// How the legend writes it.
    text: String,
}

impl Edge {
    /// Makes an edge that is written with all of its digits.
    fn at(value: f64) -> Self {
        let text = value.to_string().replace('-', "−");
        Self { value, text }
    }
}

/// The classes by which a raster's values are coloured.
pub(crate) struct Classes {
    /// The classes, from the lowest.
    classes: Vec<Class>,
    /// The edges between the classes, from the lowest. There is one edge fewer than classes.
    edges: Vec<Edge>,
    /// What the legend calls the cells whose value is NaN, if they are hatched and not left white.
    unknown: Option<&'static str>,
    /// At most this many cells are drawn along a side.
    most_cells_a_side: usize,
}

impl Classes {
    /// Puts classes and the edges between them together.
    fn new(classes: Vec<Class>, edges: Vec<Edge>) -> Self {
        Self {
            classes,
            edges,
            unknown: None,
            most_cells_a_side: MOST_CELLS_A_SIDE,
        }
    }

    /// Makes a class from each colour and name, for values that are the codes 0, 1, 2 and so on.
    pub fn named(colours_and_names: impl IntoIterator<Item = (Colour, impl Into<String>)>) -> Self {
        let mut classes = Vec::new();
        for (colour, name) in colours_and_names {
            let name = name.into();
            classes.push(Class { colour, name });
        }
        let edges = (1..classes.len())
            .map(|code| Edge::at(code as f64))
            .collect();
        Self::new(classes, edges)
    }

    /// Makes a class between each two edges, a pale one below the first edge, and a dark one above
    /// the last. The edges must be in rising order, and there must be at least one.
    pub fn between(edges: &[f64]) -> Self {
        let edges: Vec<Edge> = edges.iter().copied().map(Edge::at).collect();
        let mut classes = vec![Class {
            colour: Colour::PALE,
            name: format!("under {}", edges[0].text),
        }];
        // The colours run along the ramp. The `max` avoids 0 / 0 if there is only one edge.
        let last_index = (edges.len() as f64 - 1.0).max(1.0);
        for (index, lower) in edges.iter().enumerate() {
            let colour = Colour::radar(index as f64 / last_index);
            let name = match edges.get(index + 1) {
                Some(upper) => format!("{} to {}", lower.text, upper.text),
                None => format!("{} or more", lower.text),
            };
            classes.push(Class { colour, name });
        }
        Self::new(classes, edges)
    }

    /// Makes up to about ten classes for values from `low` to `high`. All have the same width,
    /// which is a round number.
    pub fn even(low: f64, high: f64) -> Self {
        // Values that hardly differ share a class, so that the map shows no false pattern.
        let span = (high - low).max(LEAST_RELATIVE_SPAN * high).max(LEAST_SPAN);
        let step = round_step(span, MOST_EVEN_STEPS);
        let multiples = (low / step).floor() as i64..=(high / step).floor() as i64;
        let starts: Vec<f64> = multiples.map(|multiple| multiple as f64 * step).collect();

        let mut classes = Vec::new();
        let mut edges = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let text = tick_text(start, step);
            classes.push(Class {
                colour: Colour::rain((index as f64 + 0.5) / starts.len() as f64),
                name: format!("{text}–{}", tick_text(start + step, step)),
            });
            if index > 0 {
                edges.push(Edge { value: start, text });
            }
        }
        Self::new(classes, edges)
    }

    /// Renames the first class to "under ..." and the last to "... or more". Use it if some values
    /// lie outside the range that was given to [`Self::even`].
    pub fn with_open_ends(mut self) -> Self {
        if let [first, .., last] = &mut self.classes[..] {
            first.name = format!("under {}", self.edges[0].text);
            last.name = format!("{} or more", self.edges[self.edges.len() - 1].text);
        }
        self
    }

    /// Makes the lowest class white, under a name of its own.
    pub fn with_white_lowest(mut self, name: &str) -> Self {
        self.classes[0] = Class {
            colour: Colour::WHITE,
            name: name.to_owned(),
        };
        self
    }

    /// Adds a white class for minus infinity, which stands for a place with nothing in it.
    pub fn with_white_for_nothing(mut self, name: &str) -> Self {
        let name = name.to_owned();
        self.classes.insert(
            0,
            Class {
                colour: Colour::WHITE,
                name,
            },
        );
        self.edges.insert(
            0,
            Edge {
                value: f64::MIN,
                text: String::new(),
            },
        );
        self
    }

    /// Gives the classes other colours, each by its place from the lowest (0) to the highest (1).
    pub fn coloured(mut self, colour: impl Fn(f64) -> Colour) -> Self {
        let last_index = (self.classes.len() as f64 - 1.0).max(1.0);
        for (index, class) in self.classes.iter_mut().enumerate() {
            class.colour = colour(index as f64 / last_index);
        }
        self
    }

    /// Hatches the cells whose value is NaN, and gives them a row of this name in the legend.
    pub fn hatching_unknown(self, name: &'static str) -> Self {
        Self {
            unknown: Some(name),
            ..self
        }
    }

    /// Draws more of a large raster's cells, for a map that takes a whole row of the page.
    pub fn in_detail(self) -> Self {
        Self {
            most_cells_a_side: MOST_DETAILED_CELLS_A_SIDE,
            ..self
        }
    }

    /// Finds the index of a value's class. Returns `None` for NaN.
    fn class_index(&self, value: f64) -> Option<usize> {
        if value.is_nan() {
            return None;
        }
        Some(self.edges.partition_point(|edge| edge.value <= value))
    }

    /// Colours each cell of a raster by its class, and adds a legend headed by `unit`.
    ///
    /// `value` is given a cell's index, counted row by row from the north-west. A cell whose value
    /// is NaN stays white, unless it is to be hatched.
    pub fn draw(self, chart: &mut Chart, grid: Grid, unit: &str, value: impl Fn(usize) -> f64) {
        // A line of one point is not drawn, but the axes still reach it. These two make the axes
        // cover the whole raster, even where its cells are empty.
        let extent = [
            [corner(grid, 0, 0)],
            [corner(grid, grid.columns, grid.rows)],
        ];
        chart.lines(extent, Stroke::new(Colour::GRID_LINE, 1.0));
        if self.unknown.is_some() {
            hatch(chart, grid);
        }
        for (class, boxes) in self.classes.iter().zip(self.boxes_by_class(grid, value)) {
            chart.boxes(boxes, class.colour);
        }
        if !unit.is_empty() {
            chart.add_to_legend(Symbol::Heading, unit);
        }
        for class in self.classes.into_iter().rev() {
            chart.add_to_legend(Symbol::Patch(class.colour), class.name);
        }
        if let Some(name) = self.unknown {
            chart.add_to_legend(Symbol::Hatching, name);
        }
    }

    /// Lists for each class the boxes that cover its cells. Neighbouring cells of a row share one
    /// box if they are of the same class, which keeps the SVG short.
    fn boxes_by_class(&self, grid: Grid, value: impl Fn(usize) -> f64) -> Vec<Vec<[Point; 2]>> {
        // One cell is drawn for each square of `stride` by `stride` cells.
        let stride = grid.rows.max(grid.columns).div_ceil(self.most_cells_a_side);
        let mut boxes = vec![Vec::new(); self.classes.len()];
        for row in (0..grid.rows).step_by(stride) {
            let classes_in_row: Vec<Option<usize>> = (0..grid.columns)
                .step_by(stride)
                .map(|column| self.class_index(value(row * grid.columns + column)))
                .collect();
            let mut start_column = 0;
            for run in classes_in_row.chunk_by(|a, b| a == b) {
                let end_column = start_column + stride * run.len();
                if let Some(class_index) = run[0] {
                    boxes[class_index].push([
                        corner(grid, start_column, row),
                        corner(grid, end_column, row + stride),
                    ]);
                }
                start_column = end_column;
            }
        }
        boxes
    }
}

/// Hatches the whole of a raster. The cells that are known are then drawn over that.
fn hatch(chart: &mut Chart, grid: Grid) {
    let (west, north) = corner(grid, 0, 0);
    let (east, south) = corner(grid, grid.columns, grid.rows);
    chart.boxes([[(west, north), (east, south)]], Colour::UNKNOWN);
    // These shares run from 0 at the north-west corner to 1 at the south-east corner.
    let at = |across: f64, down: f64| {
        (
            west + across * (east - west),
            north + down * (south - north),
        )
    };
    let mut lines = Vec::new();
    for index in 0..HATCHES_A_SIDE {
        let start = index as f64 / HATCHES_A_SIDE as f64;
        lines.push([at(start, 0.0), at(1.0, 1.0 - start)]);
        if index > 0 {
            lines.push([at(0.0, start), at(1.0 - start, 1.0)]);
        }
    }
    chart.lines(lines, Stroke::HATCHING);
}

/// Finds the north-west corner of a cell. If the column or the row is beyond the raster, the
/// raster's east or south border is used in its place.
fn corner(grid: Grid, column: usize, row: usize) -> Point {
    let x = grid.west + column.min(grid.columns) as f64 * grid.cell_width;
    let y = grid.north - row.min(grid.rows) as f64 * grid.cell_height;
    (x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lists the names of the classes, from the lowest.
    fn names(classes: &Classes) -> Vec<&str> {
        classes
            .classes
            .iter()
            .map(|class| class.name.as_str())
            .collect()
    }

    #[test]
    fn a_value_on_an_edge_belongs_to_the_class_above() {
        let classes = Classes::between(&[-0.5, 2.0]);
        assert_eq!(names(&classes), ["under −0.5", "−0.5 to 2", "2 or more"]);
        assert_eq!(classes.class_index(f64::NEG_INFINITY), Some(0));
        assert_eq!(classes.class_index(2.0), Some(2));
        assert_eq!(classes.class_index(f64::NAN), None);
    }

    #[test]
    fn even_classes_cover_the_range_and_may_be_open_at_their_ends() {
        let classes = Classes::even(41.0, 62.0);
        assert_eq!(
            names(&classes),
            ["40–45", "45–50", "50–55", "55–60", "60–65"]
        );
        let open = classes.with_open_ends();
        assert_eq!(
            names(&open),
            ["under 45", "45–50", "50–55", "55–60", "60 or more"]
        );
    }

    #[test]
    fn a_map_of_one_value_has_one_class() {
        assert_eq!(
            names(&Classes::even(50.02, 50.02).with_open_ends()),
            ["50.0–50.1"]
        );
    }
}
