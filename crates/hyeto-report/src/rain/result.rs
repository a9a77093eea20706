//! The first sections: how much rain fell, where and when, and how it compares with the gauges.
//!
//! The `Adjustment` compares the radar's totals with those of gauges, and holds the factor by which
//! the radar's rain was multiplied. A gap is a time between two scans that is too long to be
//! counted in the total.

use hyeto_radar::field::{Adjustment, BasinPart, MeanAndHighest, RainField, Timeline};
use hyeto_radar::summaries::{
    adjusted_radar_mm, basin_rain, covered_hours, mapped_rain, rain_of_rates,
};

use super::maps::{MapSize, radar_map, rain_classes};
use super::words::{clock_span, known_rain};
use crate::chart::{Axis, Chart, Colour, Dot, Point, Stroke, Symbol};
use crate::format::rounded;
use crate::map::rings;
use crate::page::{Cell, Page, Table};

/// A series of more scans than this is drawn with small dots.
const MOST_LARGE_DOTS: usize = 200;

/// Adds the section on the rain, and that on the gauges if any had enough rain to compare.
pub(super) fn write(page: &mut Page, field: &RainField) {
    page.section("rain", "Rain");
    page.paragraph(&headline(field));
    page.notices(&field.notices);
    page.figure(
        "rain",
        rain_map(field),
        "White is dry. Hatched areas are not seen, and are not known to be dry. The black dot is \
         the radar, and the rings around it give the distance along the ground.",
    );
    if field.basin_series().len() > 1 {
        page.table(&parts_table(field));
    }
    if field.timeline.times.len() > 1 {
        page.figure(
            "series",
            rate_through_time_chart(field),
            "A line is broken at a gap.",
        );
    }
    if let Some(adjustment) = &field.chain.adjustment
        && !adjustment.gauges.is_empty()
    {
        page.section("gauges", "Gauges");
        let caption = "Totals over the steps that both a gauge and the radar have.";
        page.figure("gauges", radar_against_gauges_chart(adjustment), caption);
    }
}

/// Gives the unit of the mapped rain: mm for a total, or mm/h for the rate of a single scan.
fn unit_of(field: &RainField) -> &'static str {
    if field.total_mm.is_some() {
        "mm"
    } else {
        "mm/h"
    }
}

/// Says in a few sentences how much rain there was.
fn headline(field: &RainField) -> String {
    let unit = unit_of(field);
    let rain = MeanAndHighest::of(mapped_rain(field));
    let (Some(mean), Some(highest)) = (known_rain(rain.mean), known_rain(rain.highest)) else {
        return "The radar sees nothing of the rain.".to_owned();
    };
    let mut text = format!(
        "The mean where the radar sees is {mean} {unit}, and the wettest cell has {highest} {unit}."
    );
    if field.total_mm.is_some() {
        text += &format!(" That is in {} hours.", rounded(covered_hours(field), 2));
    }
    if let Some(basin_mean) = basin_rain(field) {
        text += &format!(" The basin's mean is {} {unit}.", rounded(basin_mean, 2));
    }
    text
}

/// Makes the table of the rain on each named part of the basin, and on the whole.
fn parts_table(field: &RainField) -> Table {
    let rain_heading = format!("Mean ({})", unit_of(field));
    let mut table = Table::new("The parts of the basin", ["Part", &rain_heading]);
    for series in field.basin_series() {
        let rain = rain_of_rates(field, &series.rates_mm_h());
        table.row([
            Cell::text(series.name),
            Cell::optional(rain.map(|rain| rounded(rain, 2))),
        ]);
    }
    table
}

/// Maps the total, or for a lone scan its rate, with a ring at each gauge.
fn rain_map(field: &RainField) -> Chart {
    let times = &field.timeline.times;
    let title = if field.total_mm.is_some() {
        format!("Total rain, {}", clock_span(times))
    } else {
        let wettest = field.wettest.measured.header.seconds;
        format!("Rain rate, {}", clock_span(&[wettest]))
    };
    let cells = mapped_rain(field);
    let rain_of = |cell_index: usize| cells[cell_index].into();
    let mut chart = radar_map(
        field,
        MapSize::Large,
        &title,
        unit_of(field),
        rain_classes(),
        rain_of,
    );
    if let Some(basin) = &field.chain.basin {
        for part in &basin.parts {
            draw_part(&mut chart, part);
        }
        chart.add_to_legend(Symbol::Line(Stroke::new(Colour::INK, 1.4)), "basin");
    }
    if let Some(adjustment) = &field.chain.adjustment
        && !adjustment.gauges.is_empty()
    {
        let places = adjustment.gauges.iter().map(|gauge| (gauge.lon, gauge.lat));
        chart.named_dots("gauge", places, Dot::new(Colour::INK, 3.0).hollow());
    }
    chart
}

/// Draws the outline of a part of the basin, with its name above its northernmost corner.
fn draw_part(chart: &mut Chart, part: &BasinPart) {
    let outline = rings(&part.cells.outline);
    let corners = outline.iter().flatten().copied();
    if let Some(northernmost) = corners.max_by(|(_, a), (_, b)| a.total_cmp(b)) {
        chart.label(northernmost, &part.name);
    }
    chart.lines(outline, Stroke::new(Colour::INK, 0.8));
}

/// Charts the mean rate through time, over all that the radar sees and over any basin.
fn rate_through_time_chart(field: &RainField) -> Chart {
    let timeline = &field.timeline;
    let title = format!("Mean rain rate, {}", clock_span(&timeline.times));
    let mut chart =
        Chart::new(title, Axis::clock("Time (UTC)"), Axis::from_zero("mm/h")).wide(320.0);
    let mean_rates: Vec<f32> = field.scans.iter().map(|scan| scan.mean_mm_h).collect();
    draw_rates(
        &mut chart,
        "All that is seen",
        timeline,
        &mean_rates,
        Colour::GREY,
    );
    if let Some(basin) = field.basin_rates() {
        draw_rates(&mut chart, "Basin", timeline, &basin, Colour::BLUE);
    }
    chart
}

/// Adds a dot for each scan's rate, and a line that is broken at gaps and at unknown rates.
fn draw_rates(chart: &mut Chart, name: &str, timeline: &Timeline, rates: &[f32], colour: Colour) {
    let times = &timeline.times;
    let point =
        |&scan_index: &usize| -> Point { (times[scan_index] as f64, f64::from(rates[scan_index])) };
    let are_joined = |&scan_index: &usize, &next_index: &usize| {
        let are_known = !rates[scan_index].is_nan() && !rates[next_index].is_nan();
        are_known && !timeline.is_after_gap(next_index)
    };
    let scan_indices: Vec<usize> = (0..rates.len()).collect();
    let runs = scan_indices
        .chunk_by(are_joined)
        .map(|run| run.iter().map(point));
    let stroke = Stroke::new(colour, 1.7);
    let radius = if scan_indices.len() > MOST_LARGE_DOTS {
        0.8
    } else {
        2.2
    };
    chart.lines(runs, stroke);
    chart.dots(scan_indices.iter().map(point), Dot::new(colour, radius));
    chart.add_to_legend(Symbol::Line(stroke), name);
}

/// Charts the radar's total against each gauge's, before and after any adjustment, with the line
/// on which they would agree.
fn radar_against_gauges_chart(adjustment: &Adjustment) -> Chart {
    let gauges = &adjustment.gauges;
    let title = "Radar against gauges";
    let mut chart = Chart::new(
        title,
        Axis::from_zero("Gauge (mm)"),
        Axis::from_zero("Radar (mm)"),
    );
    let highest = gauges
        .iter()
        .map(|gauge| gauge.gauge_mm)
        .fold(0.0, f64::max);
    chart.line(
        [(0.0, 0.0), (highest, highest)],
        Stroke::new(Colour::GREY, 1.0),
    );
    let unadjusted = gauges.iter().map(|gauge| (gauge.gauge_mm, gauge.radar_mm));
    chart.named_dots(
        "unadjusted",
        unadjusted,
        Dot::new(Colour::ORANGE, 3.0).hollow(),
    );
    if adjustment.factor != 1.0 {
        let name = format!("times {:.2}", adjustment.factor);
        let adjusted = gauges
            .iter()
            .map(|gauge| (gauge.gauge_mm, adjusted_radar_mm(adjustment, gauge)));
        chart.named_dots(name, adjusted, Dot::new(Colour::BLUE, 3.0));
    }
    chart.wide(440.0)
}
