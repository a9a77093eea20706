//! Placing a chart's plotting area among its title, labels and legend. All lengths are in pixels.

use super::canvas::{SMALL_TEXT_SIZE, TEXT_SIZE, text_width};
use super::content::Chart;
use super::marks::Point;
use super::scale::Scale;
use super::ticks::Tick;

/// The room above the plot, for the title.
const TOP_MARGIN: f64 = 34.0;
/// The room below the plot, for a row of ticks and the axis's label.
const BOTTOM_MARGIN: f64 = 46.0;
/// The room on the left for the axis's label, in addition to the room for its ticks.
const Y_LABEL_ROOM: f64 = 32.0;
/// The ticks on the left get at least this room, so that most plots line up.
const LEAST_Y_TICK_ROOM: f64 = 26.0;
/// The room on the right of a plot without a legend.
const RIGHT_MARGIN: f64 = 18.0;
/// The room beside an axis along which nothing is written.
const BARE_MARGIN: f64 = 12.0;
/// The room that a legend takes for its symbols and margins, in addition to that for its texts.
const LEGEND_SYMBOL_ROOM: f64 = 46.0;
/// The y axis is cut into at most this many even intervals.
const MOST_Y_INTERVALS: f64 = 7.0;
/// Even ticks on the x axis are at least this far apart.
const LEAST_X_INTERVAL: f64 = 60.0;
/// The room below vertical names on an x axis that has no label.
const ROOM_BELOW_NAMES: f64 = 16.0;
/// The room below vertical names on an x axis that has a label.
const ROOM_BELOW_NAMES_WITH_LABEL: f64 = 34.0;
/// Horizontal names on the x axis need this gap between them.
const GAP_BETWEEN_NAMES: f64 = 4.0;

/// The plotting area, with the scales of its axes.
pub(super) struct Plot {
    /// The scale from left to right.
    x_scale: Scale,
    /// The scale from bottom to top.
    y_scale: Scale,
    /// The left edge, from the left of the figure.
    pub left: f64,
    /// The right edge, from the left of the figure.
    pub right: f64,
    /// The top edge, from the top of the figure.
    pub top: f64,
    /// The bottom edge, from the top of the figure.
    pub bottom: f64,
}

impl Plot {
    /// Fits the axes to a chart's marks, and gives the plot the room that the texts leave.
    pub fn fitted_to(chart: &Chart) -> Self {
        let x_scale = chart.x.fit(chart.points().map(|(x, _)| x));
        let y_scale = chart.y.fit(chart.points().map(|(_, y)| y));
        let y_ticks = chart.y.ticks(&y_scale, MOST_Y_INTERVALS);
        let mut plot = Self {
            x_scale,
            y_scale,
            left: Y_LABEL_ROOM + widest_tick(&y_ticks, TEXT_SIZE).max(LEAST_Y_TICK_ROOM),
            right: chart.width - legend_width(chart),
            top: TOP_MARGIN,
            bottom: chart.height - BOTTOM_MARGIN,
        };
        if plot.has_vertical_names(chart) {
            let names_height = widest_tick(&plot.x_ticks(chart), SMALL_TEXT_SIZE);
            let room_below = if chart.x.label.is_empty() {
                ROOM_BELOW_NAMES
            } else {
                ROOM_BELOW_NAMES_WITH_LABEL
            };
            plot.bottom = chart.height - names_height - room_below;
        }
        if chart.y.is_bare() {
            plot.left = BARE_MARGIN;
        }
        if chart.x.is_bare() {
            plot.bottom = chart.height - BARE_MARGIN;
        }
        match chart.aspect {
            Some(aspect) if chart.x.is_exact() => plot.shrink_to_shape(aspect),
            Some(aspect) => plot.keep_shapes_true(aspect),
            None => {}
        }
        plot
    }

    /// Narrows or lowers the plot of a map whose scales are given, so that a kilometre has the same
    /// length on paper in both directions.
    fn shrink_to_shape(&mut self, aspect: f64) {
        let shape_on_ground = aspect * self.x_scale.span() / self.y_scale.span();
        let width = self.width().min(self.height() * shape_on_ground);
        self.right = self.left + width;
        self.bottom = self.top + width / shape_on_ground;
    }

    /// Widens one of a map's two scales, so that a kilometre has the same length on paper in both
    /// directions.
    fn keep_shapes_true(&mut self, aspect: f64) {
        let shape_on_ground = aspect * self.x_scale.span() / self.y_scale.span();
        let shape_on_paper = self.width() / self.height();
        // At most one of these two factors is above 1, and the other changes nothing.
        self.x_scale.stretch(shape_on_paper / shape_on_ground);
        self.y_scale.stretch(shape_on_ground / shape_on_paper);
    }

    /// Gives the width of the plotting area.
    fn width(&self) -> f64 {
        self.right - self.left
    }

    /// Gives the height of the plotting area.
    fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// Lists the ticks of the chart's x axis.
    pub fn x_ticks(&self, chart: &Chart) -> Vec<Tick> {
        chart
            .x
            .ticks(&self.x_scale, self.width() / LEAST_X_INTERVAL)
    }

    /// Lists the ticks of the chart's y axis.
    pub fn y_ticks(&self, chart: &Chart) -> Vec<Tick> {
        chart.y.ticks(&self.y_scale, MOST_Y_INTERVALS)
    }

    /// Tells whether the x axis has names of categories that fit only if they are written
    /// vertically.
    pub fn has_vertical_names(&self, chart: &Chart) -> bool {
        if !chart.x.is_categorical() {
            return false;
        }
        let ticks = self.x_ticks(chart);
        let room_for_each = widest_tick(&ticks, TEXT_SIZE) + GAP_BETWEEN_NAMES;
        room_for_each * ticks.len() as f64 > self.width()
    }

    /// Converts a value of x to pixels from the left of the figure.
    pub fn x_pixel(&self, x: f64) -> f64 {
        self.left + self.x_scale.share(x) * self.width()
    }

    /// Converts a value of y to pixels from the top of the figure.
    pub fn y_pixel(&self, y: f64) -> f64 {
        self.bottom - self.y_scale.share(y) * self.height()
    }

    /// Converts points to pixels, and leaves out those that the axes cannot show.
    pub fn pixels(&self, points: &[Point]) -> Vec<Point> {
        points
            .iter()
            .map(|&(x, y)| (self.x_pixel(x), self.y_pixel(y)))
            .filter(|(x, y)| x.is_finite() && y.is_finite())
            .collect()
    }
}

/// Estimates the width of the longest of the ticks' texts.
fn widest_tick(ticks: &[Tick], size: u32) -> f64 {
    let widths = ticks.iter().map(|tick| text_width(&tick.text, size));
    widths.fold(0.0, f64::max)
}

/// Gives the room that a chart needs on the right of its plot.
fn legend_width(chart: &Chart) -> f64 {
    if chart.legend.is_empty() {
        return RIGHT_MARGIN;
    }
    let entries = chart.legend.iter();
    let widths = entries.map(|entry| text_width(&entry.text, TEXT_SIZE));
    LEGEND_SYMBOL_ROOM + widths.fold(0.0, f64::max)
}
