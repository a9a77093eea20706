//! A station's return-level plot: its fitted depths and its maxima, against return period.
//!
//! A return level is the depth that has a given return period. The band is the shaded area between
//! the lower and the upper bounds of the 95% intervals.

use hyeto_idf::summaries::{YearCounts, design_depths_mm, largest_maximum_mm, sliding_depth_mm};
use hyeto_idf::{FittedSeries, IdfStudy, StationIdf};

use super::names::design_family;
use super::periods::curve_periods;
use crate::chart::{Axis, Chart, Colour, Dot, Point, Stroke, Symbol};

/// If an interval's upper bound is over this many times the largest maximum, the depth axis is
/// logarithmic. On a linear axis, the maxima would be squeezed together at the bottom.
const MOST_REACH_ON_LINEAR_AXIS: f64 = 4.0;

/// Charts the fitted curves and the maxima of a few durations. The duration nearest to 24 hours
/// also gets its band.
pub(super) fn return_levels(study: &IdfStudy, idf: &StationIdf) -> Chart {
    let title = format!("Return levels, {} ({})", idf.station.id, design_family(idf));
    let mut chart = Chart::new(title, Axis::return_period(), depth_axis(idf));
    let nearest_24h = idf.reference();
    let duration_count = idf.fitted().count();

    let band = band_outline(idf);
    // The intervals of a single return period give two points, which enclose nothing.
    let has_band = band.len() > 2;
    let band_colour = Colour::ordered(nearest_24h.index, duration_count).lighter(0.85);
    chart.area(band, band_colour);

    // The largest of n maxima is plotted at a return period of n + 1.
    let periods = curve_periods(study, nearest_24h.maxima.years.len() as f64 + 1.0);
    for series in shown_durations(idf).iter().rev() {
        let colour = Colour::ordered(series.index, duration_count);
        let curve = periods
            .iter()
            .copied()
            .zip(design_depths_mm(series, &periods));
        chart.named_line(
            series.maxima.duration.to_string(),
            curve,
            Stroke::new(colour, 1.7),
        );
        draw_maxima(&mut chart, series, colour);
    }

    chart.add_to_legend(Symbol::Dot(observed_dot(Colour::GREY)), "observed");
    if YearCounts::of(nearest_24h.maxima).filled > 0 {
        chart.add_to_legend(Symbol::Dot(filled_dot(Colour::GREY)), "infilled");
    }
    if has_band {
        chart.add_to_legend(
            Symbol::Patch(band_colour),
            format!("95%, {}", nearest_24h.maxima.duration),
        );
    }
    chart
}

/// Chooses a linear axis of depth, or a logarithmic one if some interval is very wide.
fn depth_axis(idf: &StationIdf) -> Axis {
    let limit_mm = MOST_REACH_ON_LINEAR_AXIS * largest_maximum_mm(idf);
    let depths = idf.rows.iter().flat_map(|row| &row.depths);
    let mut intervals = depths.filter_map(|design| design.interval());
    if intervals.any(|interval| interval.upper_mm > limit_mm) {
        Axis::log_depth()
    } else {
        Axis::depth()
    }
}

/// Chooses the shortest duration, the middle one, the longest, and that nearest to 24 hours. More
/// would hide each other.
fn shown_durations(idf: &StationIdf) -> Vec<FittedSeries<'_>> {
    let count = idf.fitted().count();
    let shown_indices = [0, count / 2, count - 1, idf.reference().index];
    idf.fitted()
        .filter(|series| shown_indices.contains(&series.index))
        .collect()
}

/// Traces the intervals at the duration nearest to 24 hours: out along their lower bounds, and
/// back along their upper ones.
fn band_outline(idf: &StationIdf) -> Vec<Point> {
    let Some(row) = idf.row(idf.reference().maxima.duration) else {
        return Vec::new();
    };
    let mut outline = Vec::new();
    let mut upper_bounds = Vec::new();
    for design in &row.depths {
        if let Some(interval) = design.interval() {
            outline.push((design.return_period_yr, interval.lower_mm));
            upper_bounds.push((design.return_period_yr, interval.upper_mm));
        }
    }
    outline.extend(upper_bounds.into_iter().rev());
    outline
}

/// Adds a dot for each fitted maximum, at its empirical return period.
fn draw_maxima(chart: &mut Chart, series: &FittedSeries<'_>, colour: Colour) {
    let mut observed = Vec::new();
    let mut filled = Vec::new();
    for plotted in series.plotted_maxima() {
        let depth_mm = sliding_depth_mm(series, &plotted);
        let point = (plotted.return_period_yr, depth_mm);
        if plotted.is_filled {
            filled.push(point);
        } else {
            observed.push(point);
        }
    }
    chart.dots(filled, filled_dot(colour));
    chart.dots(observed, observed_dot(colour));
}

/// Gives the dot of a year that was observed.
fn observed_dot(colour: Colour) -> Dot {
    Dot::new(colour, 2.4)
}

/// Gives the dot of a year that was filled from neighbours.
fn filled_dot(colour: Colour) -> Dot {
    Dot::new(colour, 2.2).hollow()
}
