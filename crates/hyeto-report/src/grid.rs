//! The report of design rainfall on a grid.
//!
//! A cell is one square of the grid, except in the type [`Cell`], which is a cell of a table. A
//! layer is the design depths of all cells for one duration and one return period. A scaled
//! duration is shorter than any that was measured, and its depths follow from an assumed relation.

use hyeto_base::{Cancelled, Progress};
use hyeto_idf::Basis;
use hyeto_idf::grid::{CellStatus, GridLayer, GridSummary, LayerHeading, MapUnits};

use crate::chart::{Axis, Chart, Colour};
use crate::format::{gaps_sentence, rounded};
use crate::map::{Classes, blank_map};
use crate::output::{Cover, Report};
use crate::page::{Cell, Page, Table};

/// The height of a map that takes the whole width of the page.
const WIDE_MAP_HEIGHT: f64 = 560.0;
/// The height of a map that stands beside another.
const MAP_HEIGHT: f64 = 440.0;
/// The legend of the map of usable years runs from 0 to at least this many years.
const SHORTEST_SCALE_YEARS: f64 = 10.0;

/// Writes the report of a grid, and draws its maps. It fails only if `progress` cancels it.
pub fn grid_report(
    summary: &GridSummary,
    cover: &Cover,
    progress: &dyn Progress,
) -> Result<Report, Cancelled> {
    let mut page = Page::new(cover);
    add_design_section(&mut page, summary);
    add_cells_section(&mut page, summary);
    add_methods_section(&mut page, summary);
    page.settings_and_inputs(cover);

    let title = cover.title.as_deref();
    let title = title.unwrap_or("Design rainfall on a grid");
    page.into_report(title, &summary_line(summary), progress)
}

/// Says how many cells were analysed, over which years and by which method.
fn summary_line(summary: &GridSummary) -> String {
    let counts = summary.cells.counts();
    format!(
        "{} of {} cells, {} to {}. Method: {}.",
        counts.analysed(),
        counts.total(),
        summary.years.start(),
        summary.years.end(),
        summary.options.method
    )
}

/// Adds the notices, the table of depths, and the maps of depth. The summary holds every cell's
/// depth for only a few layers, and those are the ones that are mapped.
fn add_design_section(page: &mut Page, summary: &GridSummary) {
    page.section("design", "Design rainfall");
    page.paragraph(
        "A T-year depth has a chance of 1 in T of being exceeded in any one year, in one cell. \
         design.nc has every depth.",
    );
    page.notices(&summary.notices);
    page.table(&depth_table(summary));
    page.side_by_side(|page| {
        for layer in &summary.layers {
            if let Some(depths_mm) = &layer.depths_mm {
                add_depth_map(page, summary, layer, depths_mm);
            }
        }
    });
}

/// Makes the table of the median depth over the cells. Under each median is the range that holds
/// the middle 96% of the cells.
fn depth_table(summary: &GridSummary) -> Table {
    let periods = &summary.options.return_periods;
    let caption = "The median cell's depth in mm, and the range of 96% of the cells";
    let mut table = Table::new(caption, ["Duration"])
        .with_columns(periods.iter().map(|period| format!("{period}\u{a0}yr")));
    // The layers are in order of duration, and each duration has a layer for each return period.
    for duration_layers in summary.layers.chunks(periods.len()) {
        let mut row = vec![Cell::text(duration_name(&duration_layers[0].heading))];
        for layer in duration_layers {
            let low = rounded(layer.percentiles.low_mm, 1);
            let median = rounded(layer.percentiles.median_mm, 1);
            let high = rounded(layer.percentiles.high_mm, 1);
            row.push(Cell::number(median).with_second_line(Some(format!("{low}–{high}"))));
        }
        table.row(row);
    }
    table
}

/// Writes a layer's duration, and says so if it was scaled from another.
fn duration_name(heading: &LayerHeading) -> String {
    match heading.basis {
        Basis::Scaled => format!("{} (scaled)", heading.duration),
        _ => heading.duration.to_string(),
    }
}

/// Adds the map of one layer. Its colours span the depths of most cells, and not the outliers.
fn add_depth_map(page: &mut Page, summary: &GridSummary, layer: &GridLayer, depths_mm: &[f32]) {
    let heading = &layer.heading;
    let years = heading.return_period_yr;
    let mut chart = blank_grid_map(
        summary,
        format!("{}, {years} years", duration_name(heading)),
    );
    Classes::even(layer.percentiles.low_mm, layer.percentiles.high_mm)
        .with_open_ends()
        .draw(&mut chart, summary.grid, "mm", |cell_index| {
            depths_mm[cell_index].into()
        });
    page.figure(format!("depth-{}-{years}yr", heading.duration), chart, "");
}

/// Adds the count of cells of each status, and the maps of status and of usable years.
fn add_cells_section(page: &mut Page, summary: &GridSummary) {
    page.section("cells", "Cells");
    let counts = summary.cells.counts();
    let mut table = Table::new("", ["Status", "Cells"]);
    for status in CellStatus::ALL {
        if counts.of(status) > 0 {
            table.row([Cell::text(status.name()), Cell::number(counts.of(status))]);
        }
    }
    page.table(&table);
    page.side_by_side(|page| {
        page.figure("status", status_map(summary), "");
        page.figure("years", usable_years_map(summary), "");
    });
}

/// Maps each cell's status, which says whether it was analysed and, if not, why.
fn status_map(summary: &GridSummary) -> Chart {
    let colour_of = |status: CellStatus| match status {
        CellStatus::NoData => Colour::PALE,
        CellStatus::OutsideBasin => Colour::GREY,
        _ => Colour::category(status.code().into()),
    };
    let classes = Classes::named(CellStatus::ALL.map(|status| (colour_of(status), status.name())));
    let code_of = |cell_index: usize| summary.cells.statuses[cell_index].code().into();
    let mut chart = blank_grid_map(summary, "Status");
    classes.draw(&mut chart, summary.grid, "", code_of);
    chart
}

/// Draws each cell's count of usable years. A cell without any stays white.
fn usable_years_map(summary: &GridSummary) -> Chart {
    let usable_years = &summary.cells.usable_years;
    let most_years = usable_years.iter().copied().max().unwrap_or(0);
    let classes = Classes::even(0.0, f64::from(most_years).max(SHORTEST_SCALE_YEARS));
    let years_of = |cell_index: usize| match usable_years[cell_index] {
        0 => f64::NAN,
        years => years.into(),
    };
    let mut chart = blank_grid_map(summary, "Usable years");
    classes.draw(&mut chart, summary.grid, "years", years_of);
    chart
}

/// Starts a map with the grid's axes. If the grid has over 1.5 times as many columns as rows, the
/// map takes the whole width of the page.
fn blank_grid_map(summary: &GridSummary, title: impl Into<String>) -> Chart {
    let grid = summary.grid;
    let chart = match summary.units {
        units if units.are_cells() => {
            Chart::new(title, Axis::linear("Column"), Axis::linear("Row")).with_aspect(1.0)
        }
        units => blank_map(title, grid, units == MapUnits::Degrees),
    };
    if grid.columns > 3 * grid.rows / 2 {
        chart.wide(WIDE_MAP_HEIGHT)
    } else {
        chart.with_height(MAP_HEIGHT)
    }
}

/// Adds how the maxima and the depths were found.
fn add_methods_section(page: &mut Page, summary: &GridSummary) {
    let maxima = &format!(
        "{} A value that is negative or above the world record is missing.",
        gaps_sentence(summary.options.partial_years)
    );
    page.section("methods", "Methods");
    page.definitions(&[
        ("Maxima", maxima.to_owned()),
        ("Method", summary.options.method.describe_on_grid()),
    ]);
}
