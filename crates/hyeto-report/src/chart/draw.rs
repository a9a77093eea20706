//! Drawing a chart: its title, axes, marks and legend. All lengths are in pixels.
//!
//! Pixels are counted from the top left corner, so a larger y is lower on the page. A text is
//! placed by its baseline, the line on which its letters stand. The small numbers that are added to
//! coordinates here are gaps, or shifts that centre a text on its tick or symbol.

use super::canvas::{Canvas, SMALL_TEXT_SIZE, TEXT_SIZE, TextStyle, text_width};
use super::colour::Colour;
use super::content::Chart;
use super::layout::Plot;
use super::marks::{Mark, Point, Stroke, Symbol};
use crate::format::shortened;
use crate::output::Figure;

/// The mean width of a character of the title, by which a long title is cut.
const TITLE_CHARACTER_WIDTH: f64 = 8.2;
/// A label at a point is cut to this many characters.
const LONGEST_LABEL: usize = 16;
/// Two labels whose baselines are further apart than this do not touch.
const LABEL_HEIGHT: f64 = 10.0;
/// The rows of a legend are this far apart, or closer if they would not fit.
const LEGEND_ROW_HEIGHT: f64 = 19.0;

impl Chart {
    /// Draws the chart as SVG and as PNG.
    pub fn render(&self) -> Figure {
        let mut drawing = Drawing {
            chart: self,
            plot: Plot::fitted_to(self),
            canvas: Canvas::new(self.width, self.height),
            labels: Vec::new(),
        };
        drawing.draw_title();
        drawing.draw_axes();
        drawing.draw_marks();
        drawing.draw_legend();
        drawing.canvas.finish()
    }
}

/// The room that a label takes.
struct LabelPlace {
    /// Where its text begins.
    left: f64,
    /// Where its text ends.
    right: f64,
    /// The line on which its text stands.
    baseline: f64,
}

impl LabelPlace {
    /// Tells whether this label lies wholly to one side of another, or above or below it.
    fn is_clear_of(&self, other: &Self) -> bool {
        self.left > other.right
            || self.right < other.left
            || (other.baseline - self.baseline).abs() > LABEL_HEIGHT
    }
}

/// A chart while it is being drawn.
struct Drawing<'a> {
    /// What is to be drawn.
    chart: &'a Chart,
    /// Where its marks go.
    plot: Plot,
    /// What has been drawn so far.
    canvas: Canvas,
    /// The places of the labels so far.
    labels: Vec<LabelPlace>,
}

impl Drawing<'_> {
    /// Writes the title at the top left, cut to the chart's width.
    fn draw_title(&mut self) {
        let most_characters = (self.chart.width / TITLE_CHARACTER_WIDTH) as usize;
        let title = shortened(&self.chart.title, most_characters);
        self.canvas.text((12.0, 20.0), &title, TextStyle::TITLE);
    }

    /// Draws both axes, with their ticks, grid lines and labels.
    fn draw_axes(&mut self) {
        let Plot {
            left,
            right,
            top,
            bottom,
            ..
        } = self.plot;
        let mut frame = vec![vec![(left, top), (left, bottom), (right, bottom)]];
        self.write_y_ticks();
        frame.extend(self.write_x_ticks());
        let grid = self.grid_lines();
        self.canvas
            .lines(&grid, Stroke::new(Colour::GRID_LINE, 1.0));
        self.canvas.lines(&frame, Stroke::new(Colour::GREY, 1.0));

        let chart = self.chart;
        let x_label_at = ((left + right) / 2.0, chart.height - 9.0);
        let y_label_at = (18.0, (top + bottom) / 2.0);
        self.canvas
            .text(x_label_at, &chart.x.label, TextStyle::CENTRED);
        self.canvas
            .text(y_label_at, &chart.y.label, TextStyle::CENTRED.vertical());
    }

    /// Lists the grid lines: one across the plot at each tick. An axis of categories has none.
    fn grid_lines(&self) -> Vec<Vec<Point>> {
        let plot = &self.plot;
        let mut lines = Vec::new();
        for tick in plot.y_ticks(self.chart) {
            let y = plot.y_pixel(tick.value);
            lines.push(vec![(plot.left, y), (plot.right, y)]);
        }
        if !self.chart.x.is_categorical() {
            for tick in plot.x_ticks(self.chart) {
                let x = plot.x_pixel(tick.value);
                lines.push(vec![(x, plot.top), (x, plot.bottom)]);
            }
        }
        lines
    }

    /// Writes the texts of the ticks on the left of the plot.
    fn write_y_ticks(&mut self) {
        for tick in self.plot.y_ticks(self.chart) {
            let at = (self.plot.left - 6.0, self.plot.y_pixel(tick.value) + 4.0);
            self.canvas.text(at, &tick.text, TextStyle::ENDING);
        }
    }

    /// Writes the texts of the ticks below the plot. A text that would touch the one before is left
    /// out. Returns a short vertical line for each tick that was written, which the caller draws
    /// with the axes.
    fn write_x_ticks(&mut self) -> Vec<Vec<Point>> {
        let bottom = self.plot.bottom;
        let is_vertical = self.plot.has_vertical_names(self.chart);
        let mut first_free_x = f64::NEG_INFINITY;
        let mut tick_lines = Vec::new();
        for tick in self.plot.x_ticks(self.chart) {
            let x = self.plot.x_pixel(tick.value);
            // A vertical text takes only the height of its letters along the axis.
            let half_width = if is_vertical {
                4.0
            } else {
                text_width(&tick.text, TEXT_SIZE) / 2.0
            };
            if x - half_width < first_free_x {
                continue;
            }
            first_free_x = x + half_width + 2.0;
            tick_lines.push(vec![(x, bottom), (x, bottom + 4.0)]);
            if is_vertical {
                let style = TextStyle::ENDING.small().vertical();
                self.canvas.text((x + 3.5, bottom + 8.0), &tick.text, style);
            } else {
                self.canvas
                    .text((x, bottom + 18.0), &tick.text, TextStyle::CENTRED);
            }
        }
        tick_lines
    }

    /// Draws the marks. Where the axes have given ends, the marks are cut off at a frame.
    fn draw_marks(&mut self) {
        let Plot {
            left,
            right,
            top,
            bottom,
            ..
        } = self.plot;
        let is_framed = self.chart.x.is_exact();
        if is_framed {
            self.canvas.clip_to((left, top), (right, bottom));
        }
        for mark in &self.chart.marks {
            self.draw_mark(mark);
        }
        if is_framed {
            self.canvas.end_clip();
            let frame = vec![
                (left, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
            ];
            self.canvas.lines(&[frame], Stroke::new(Colour::GREY, 1.0));
        }
    }

    /// Draws one mark, without the points that the axes cannot show.
    fn draw_mark(&mut self, mark: &Mark) {
        let plot = &self.plot;
        match mark {
            Mark::Lines(lines, stroke) => {
                let lines: Vec<_> = lines.iter().map(|line| plot.pixels(line)).collect();
                self.canvas.lines(&lines, *stroke);
            }
            Mark::Dots(points, dot) => self.canvas.dots(&plot.pixels(points), *dot),
            Mark::Area(outline, colour) => self.canvas.polygons(&[plot.pixels(outline)], *colour),
            Mark::Boxes(boxes, colour) => {
                let mut shown = Vec::new();
                for corners in boxes {
                    // A box is left out if the axes cannot show one of its corners.
                    if let [corner, opposite] = plot.pixels(corners)[..] {
                        shown.push([corner, opposite]);
                    }
                }
                self.canvas.boxes(&shown, *colour);
            }
            Mark::Label(point, text) => self.draw_label(*point, text),
            Mark::Tag(point, text) => self.draw_tag(*point, text),
        }
    }

    /// Writes a small text on a white ground, centred on a point.
    fn draw_tag(&mut self, (x, y): Point, text: &str) {
        let x = self.plot.x_pixel(x);
        let y = self.plot.y_pixel(y);
        let half_width = text_width(text, SMALL_TEXT_SIZE) / 2.0 + 2.0;
        let corners = [(x - half_width, y - 6.0), (x + half_width, y + 6.0)];
        self.canvas.boxes(&[corners], Colour::WHITE);
        self.canvas
            .text((x, y + 3.5), text, TextStyle::CENTRED.small());
    }

    /// Draws the small box of a row in the legend, which begins at `x` and is centred on `y`. A
    /// white one gets an outline, without which it could not be seen.
    fn draw_patch(&mut self, (x, y): Point, colour: Colour) {
        let corners = |inset: f64| {
            [
                (x + 2.0 + inset, y - 6.0 + inset),
                (x + 18.0 - inset, y + 6.0 - inset),
            ]
        };
        if colour == Colour::WHITE {
            self.canvas.boxes(&[corners(0.0)], Colour::GREY);
            self.canvas.boxes(&[corners(1.0)], colour);
        } else {
            self.canvas.boxes(&[corners(0.0)], colour);
        }
    }

    /// Writes a small text above a point and inside the plot, unless it would cover an earlier one.
    fn draw_label(&mut self, (x, y): Point, text: &str) {
        let text = shortened(text, LONGEST_LABEL);
        let width = text_width(&text, SMALL_TEXT_SIZE);
        let centred = self.plot.x_pixel(x) - width / 2.0;
        let left = centred
            .min(self.plot.right - width)
            .max(self.plot.left + 2.0);
        let place = LabelPlace {
            left,
            right: left + width,
            baseline: self.plot.y_pixel(y) - 6.0,
        };
        if self.labels.iter().all(|earlier| place.is_clear_of(earlier)) {
            let style = TextStyle::STARTING.small();
            self.canvas.text((left, place.baseline), &text, style);
            self.labels.push(place);
        }
    }

    /// Draws the legend on the right of the plot.
    fn draw_legend(&mut self) {
        let legend = &self.chart.legend;
        let room = self.chart.height - self.plot.top - 12.0;
        let row_height = (room / legend.len() as f64).min(LEGEND_ROW_HEIGHT);
        let x = self.plot.right + 12.0;
        for (row_index, entry) in legend.iter().enumerate() {
            let y = self.plot.top + 8.0 + row_height * row_index as f64;
            let mut indent = 26.0;
            match entry.symbol {
                Symbol::Line(stroke) => self.canvas.lines(&[vec![(x, y), (x + 20.0, y)]], stroke),
                Symbol::Dot(dot) => self.canvas.dots(&[(x + 10.0, y)], dot),
                Symbol::Patch(colour) => self.draw_patch((x, y), colour),
                Symbol::Hatching => {
                    self.draw_patch((x, y), Colour::UNKNOWN);
                    let slant = |left: f64| vec![(x + left, y - 6.0), (x + left + 12.0, y + 6.0)];
                    self.canvas
                        .lines(&[slant(2.0), slant(6.0)], Stroke::HATCHING);
                }
                Symbol::Heading => indent = 0.0,
            }
            self.canvas
                .text((x + indent, y + 4.0), &entry.text, TextStyle::STARTING);
        }
    }
}
