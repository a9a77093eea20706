//! A chart as it is put together: a title, two axes, marks and a legend.

use hyeto_gauge::DepthUnit;

use super::axis::Axis;
use super::colour::Colour;
use super::marks::{Dot, Mark, Point, Stroke, Symbol};
use crate::format::shortened;

/// The width in pixels of a chart that shares its row with another.
const HALF_WIDTH: f64 = 540.0;
/// The height in pixels of a chart that asks for no other.
const USUAL_HEIGHT: f64 = 370.0;
/// A legend's texts are cut to this many characters, to leave room for the plot.
const LONGEST_LEGEND_TEXT: usize = 22;

/// One row of a legend.
pub(super) struct LegendEntry {
    /// A small example of the mark, drawn before the text.
    pub symbol: Symbol,
    /// What the mark stands for.
    pub text: String,
}

/// A chart that has not been drawn yet. Later marks cover earlier ones.
pub(crate) struct Chart {
    /// The text above the plot.
    pub(super) title: String,
    /// The horizontal axis.
    pub(super) x: Axis,
    /// The vertical axis.
    pub(super) y: Axis,
    /// The width of the whole figure in pixels.
    pub(super) width: f64,
    /// The height of the whole figure in pixels.
    pub(super) height: f64,
    /// For a map, the ground length of one unit of x divided by that of one unit of y. It is `None`
    /// for any other chart.
    pub(super) aspect: Option<f64>,
    /// What is drawn, from the back to the front.
    pub(super) marks: Vec<Mark>,
    /// The rows of the legend, from the top.
    pub(super) legend: Vec<LegendEntry>,
}

impl Chart {
    /// Starts an empty chart that takes half of a row.
    pub fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self {
            title: title.into(),
            x,
            y,
            width: HALF_WIDTH,
            height: USUAL_HEIGHT,
            aspect: None,
            marks: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// Makes the chart take a whole row, with a height in pixels.
    pub fn wide(self, height: f64) -> Self {
        Self {
            width: 2.0 * HALF_WIDTH,
            height,
            ..self
        }
    }

    /// Sets the height in pixels.
    pub fn with_height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Makes the chart a map that does not distort shapes. `aspect` is the ground length of one
    /// unit of x divided by that of one unit of y. It is 1 if both are kilometres.
    pub fn with_aspect(self, aspect: f64) -> Self {
        Self {
            aspect: Some(aspect),
            ..self
        }
    }

    /// Tells whether the chart takes a whole row.
    pub fn is_wide(&self) -> bool {
        self.width > HALF_WIDTH
    }

    /// Says in the title that the data are simulated, because a figure may be copied out of its
    /// report.
    pub fn mark_as_simulated(&mut self) {
        self.title.insert_str(0, "Simulated: ");
    }

    /// Converts the chart from millimetres to `unit`, if its y axis shows depth or intensity. Call
    /// it once, after the last mark has been added.
    pub fn show_in(&mut self, unit: DepthUnit) {
        let Some(rain) = self.y.rain else {
            return;
        };
        self.y.label = rain.label(unit);
        for (_, y) in self.marks.iter_mut().flat_map(Mark::points_mut) {
            *y = unit.of(*y);
        }
    }

    /// Adds a line through the points.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke) {
        self.lines([points], stroke);
    }

    /// Adds separate lines in one style.
    pub fn lines(
        &mut self,
        lines: impl IntoIterator<Item = impl IntoIterator<Item = Point>>,
        stroke: Stroke,
    ) {
        let lines = lines.into_iter().map(|line| line.into_iter().collect());
        self.marks.push(Mark::Lines(lines.collect(), stroke));
    }

    /// Adds a dot at each point.
    pub fn dots(&mut self, points: impl IntoIterator<Item = Point>, dot: Dot) {
        self.marks
            .push(Mark::Dots(points.into_iter().collect(), dot));
    }

    /// Adds a filled polygon.
    pub fn area(&mut self, outline: impl IntoIterator<Item = Point>, colour: Colour) {
        self.marks
            .push(Mark::Area(outline.into_iter().collect(), colour));
    }

    /// Adds filled boxes, each given by two opposite corners.
    pub fn boxes(&mut self, corners: impl IntoIterator<Item = [Point; 2]>, colour: Colour) {
        let corners = corners.into_iter().collect();
        self.marks.push(Mark::Boxes(corners, colour));
    }

    /// Adds bars that rise from zero to the points, each centred on its x. `width` is in
    /// the unit of the x axis.
    pub fn bars(&mut self, tops: impl IntoIterator<Item = Point>, width: f64, colour: Colour) {
        let corners = |(x, y): Point| [(x - width / 2.0, 0.0), (x + width / 2.0, y)];
        self.boxes(tops.into_iter().map(corners), colour);
    }

    /// Adds a text above a point. It is left out if it would cover an earlier one.
    pub fn label(&mut self, at: Point, text: impl Into<String>) {
        self.marks.push(Mark::Label(at, text.into()));
    }

    /// Adds a small text on a white ground, centred on a point.
    pub fn tag(&mut self, at: Point, text: impl Into<String>) {
        self.marks.push(Mark::Tag(at, text.into()));
    }

    /// Adds a row at the bottom of the legend.
    pub fn add_to_legend(&mut self, symbol: Symbol, text: impl Into<String>) {
        let text = shortened(&text.into(), LONGEST_LEGEND_TEXT);
        self.legend.push(LegendEntry { symbol, text });
    }

    /// Adds a line through the points, and a row of the legend that names it.
    pub fn named_line(
        &mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = Point>,
        stroke: Stroke,
    ) {
        self.line(points, stroke);
        self.add_to_legend(Symbol::Line(stroke), name);
    }

    /// Adds a dot at each point, and a row of the legend that names them.
    pub fn named_dots(
        &mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = Point>,
        dot: Dot,
    ) {
        self.dots(points, dot);
        self.add_to_legend(Symbol::Dot(dot), name);
    }

    /// Lists the points of all the marks.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.marks.iter().flat_map(Mark::points).copied()
    }
}
