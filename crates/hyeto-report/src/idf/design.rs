//! The first section: the design tables of each ungauged site and each station.
//!
//! A site is a place without a gauge, whose depths are interpolated from the stations. A place is
//! either a site or a station. A scaled duration is shorter than any that was measured. Best-fit is
//! the method that fits each station on its own, with the distribution that ranks first there; it
//! may be run beside the chosen method for comparison.

use hyeto_gauge::{DepthUnit, Position};
use hyeto_idf::summaries::{YearCounts, largest_site_error_pct};
use hyeto_idf::{
    Basis, DesignDepth, DesignRow, IdfStudy, PlaceTable, SiteIdf, StationIdf, Subdaily,
};

use super::curves::idf_curves;
use super::equations;
use super::names::{design_family, duration_name, full_name, period_names};
use super::periods::{comparison_period_index, duration_nearest_24h, has_scaled_durations};
use super::station_parts::{has_station_figures, is_large_network, station_part, station_slug};
use crate::format::{depth, depth_range, rounded, rounded_depth, signed_percent};
use crate::page::{Cell, Page, Table};

/// Adds the section: the sites, then an overview of the stations, then each station.
pub(super) fn write(page: &mut Page, study: &IdfStudy) {
    page.section("design", "Design rainfall");
    page.paragraph(
        "A T-year depth has a chance of 1 in T of being exceeded in any one year, at a point, \
         within a sliding window of its duration.",
    );
    if has_scaled_durations(study) {
        page.caution(scaling_caution(study));
    }
    for site in &study.sites {
        write_site(page, study, site);
    }
    if !study.sites.is_empty() {
        page.heading("At the gauges");
    }
    if is_large_network(study) {
        page.station_filter();
    }
    if study.stations.len() > 1 {
        page.table(&overview_table(study));
        page.heading("Tables and curves by station");
    }
    if is_large_network(study) {
        page.paragraph("Click a station in the table above to see its own.");
    }
    for station_index in 0..study.stations.len() {
        station_part(page, "design", study, station_index, |page| {
            write_station(page, study, station_index)
        });
    }
}

/// Warns that the scaled durations were not measured, and says how they were found.
fn scaling_caution(study: &IdfStudy) -> &'static str {
    if study.options.subdaily == Some(Subdaily::Learn) {
        "Durations marked as scaled were not measured at that station. They follow from ratios at \
         the nearest recording gauges."
    } else {
        "Durations marked as scaled were not measured. They follow from an assumed relation to \
         the shortest measured duration, and their intervals do not include the error of that \
         relation."
    }
}

/// Adds an ungauged site: where it is, how it was estimated, and its tables.
fn write_site(page: &mut Page, study: &IdfStudy, site: &SiteIdf) {
    let id = &site.station.id;
    let position = match site.station.position {
        Some(Position::Projected { x_km, y_km }) => format!("x {x_km} km, y {y_km} km"),
        Some(Position::Geographic { lat, lon }) => format!("latitude {lat}, longitude {lon}"),
        None => String::new(),
    };
    page.heading(&format!("Ungauged {id}: {position}"));

    let elevation_clause = match site.station.elevation_m {
        Some(metres) if site.uses_elevation => {
            format!(", and adjusted to an elevation of {metres} m")
        }
        Some(_) => "; elevation shows no clear effect among them, and was not used".to_owned(),
        None => String::new(),
    };
    let nearest_id = &site.nearest_station.id;
    let distance_km = rounded(site.nearest_station.distance_km, 1);
    let error_pct = largest_site_error_pct(site);
    page.paragraph(&format!(
        "Interpolated from the stations, of which {nearest_id} is nearest at {distance_km} \
         km{elevation_clause}. When each station in turn is left out and estimated in this way, \
         the typical error is at most {error_pct:.0}%. Any intervals include it."
    ));
    let place = PlaceTable {
        station: &site.station,
        season: site.season,
        rows: &site.rows,
        equations: &site.equations,
    };
    write_tables(page, study, place, Some(format!("idf-{id}")));
}

/// Adds a station's tables, and then those of best-fit if it was run for comparison.
fn write_station(page: &mut Page, study: &IdfStudy, station_index: usize) {
    let idf = &study.stations[station_index];
    let place = PlaceTable {
        station: &idf.station,
        season: idf.season(),
        rows: &idf.rows,
        equations: &idf.equations,
    };
    let figure_name = has_station_figures(study).then(|| station_slug("idf", study, station_index));
    write_tables(page, study, place, figure_name);

    if has_best_fit(idf)
        && let Some(ranking) = idf.ranking()
    {
        let unit = study.options.unit();
        let caption = format!(
            "Best-fit ({}) on the same years in {}, and how far the design depth lies above it",
            ranking.best().family.title(),
            unit.in_words()
        );
        let make_cell = |design: &DesignDepth| {
            Cell::optional(best_fit_depth(unit, design))
                .with_second_line(excess_over_best_fit(design))
        };
        page.table(&duration_by_period_table(
            study, &idf.rows, caption, make_cell,
        ));
    }
}

/// Adds a place's tables of depths, intensities and equations. `figure_name` is the name for the
/// files of its IDF curves. If it is `None`, the curves are not drawn.
fn write_tables(
    page: &mut Page,
    study: &IdfStudy,
    place: PlaceTable<'_>,
    figure_name: Option<String>,
) {
    let unit = study.options.unit();
    let mut caption = format!("Depth in {}", unit.in_words());
    if let Some(season) = place.season {
        page.caution(&format!(
            "These depths are for the season {season} only, since the rest of the year was not \
             measured. They understate the year's if heavy rain falls outside it."
        ));
        caption += &format!(" for {season}");
    }
    if study.options.bootstrap > 0 {
        caption += ", with 95% interval";
    }
    page.table(&duration_by_period_table(
        study,
        place.rows,
        caption,
        |design| depth_cell(unit, design),
    ));
    page.side_by_side(|page| {
        let caption = format!("Intensity in {unit}/h");
        let make_cell =
            |design: &DesignDepth| Cell::number(rounded_depth(unit, design.intensity_mm_h, 2));
        page.table(&duration_by_period_table(
            study, place.rows, caption, make_cell,
        ));
        if let Some(name) = figure_name {
            page.figure(name, idf_curves(study, place), "");
        }
    });
    equations::write(page, study, place.equations);
}

/// Makes a table with a row for each duration and a column for each return period. A measured
/// duration is bold, and any other is marked as interpolated or scaled.
fn duration_by_period_table(
    study: &IdfStudy,
    rows: &[DesignRow],
    caption: String,
    make_cell: impl Fn(&DesignDepth) -> Cell,
) -> Table {
    let mut table = Table::new(caption, ["Duration"]).with_columns(period_names(study));
    for row in rows {
        let duration = match row.basis {
            Basis::Measured => Cell::text(row.duration).bold(),
            basis => Cell::text(format!("{}\u{a0}({})", row.duration, basis.name())),
        };
        let mut cells = vec![duration];
        cells.extend(row.depths.iter().map(&make_cell));
        table.row(cells);
    }
    table
}

/// Makes the cell of a design depth, with any interval below it.
fn depth_cell(unit: DepthUnit, design: &DesignDepth) -> Cell {
    let interval = design.interval();
    let range = interval.map(|interval| depth_range(unit, interval.lower_mm, interval.upper_mm, 1));
    Cell::number(depth(unit, design.depth_mm, 1)).with_second_line(range)
}

/// Tells whether a station's table has best-fit's depths beside its own.
fn has_best_fit(idf: &StationIdf) -> bool {
    // Only the first depth of the table is looked at.
    idf.rows[0].depths[0].best_fit_mm.is_some()
}

/// Writes the depth that best-fit gives, if it was run.
fn best_fit_depth(unit: DepthUnit, design: &DesignDepth) -> Option<String> {
    Some(depth(unit, design.best_fit_mm?, 1))
}

/// Writes by how many percent the design depth is above best-fit's, if that was run.
fn excess_over_best_fit(design: &DesignDepth) -> Option<String> {
    Some(signed_percent(design.difference_pct()?, 0))
}

/// Makes the table of all stations' depths at the duration nearest to 24 hours.
fn overview_table(study: &IdfStudy) -> Table {
    let caption = format!(
        "Depth in {} over {}, by return period",
        study.options.unit().in_words(),
        duration_name(study, duration_nearest_24h(study))
    );
    let names = period_names(study);
    let mut table =
        Table::new(caption, ["Station", "Distribution", "Years observed"]).with_columns(&names);
    let compares_best_fit = study.stations.iter().any(has_best_fit);
    if compares_best_fit {
        let best_fit = format!("Best-fit, {}", names[comparison_period_index(study)]);
        table = table.with_columns([&best_fit, "Design over best-fit"]);
    }
    for (station_index, idf) in study.stations.iter().enumerate() {
        let mut cells = overview_cells(study, station_index);
        if compares_best_fit {
            cells.extend(best_fit_cells(study, idf));
        }
        table.row(cells);
    }
    table
}

/// Makes a station's cells in the overview: its name, family, years and depths.
fn overview_cells(study: &IdfStudy, station_index: usize) -> Vec<Cell> {
    let idf = &study.stations[station_index];
    let name = match idf.season() {
        Some(season) => format!("{}, {season} only", full_name(idf)),
        None => full_name(idf),
    };
    let mut cells = vec![
        Cell::text(name).linked(station_slug("design", study, station_index)),
        Cell::text(design_family(idf)),
        Cell::number(YearCounts::of(idf.reference().maxima).observed),
    ];
    let unit = study.options.unit();
    let row = idf.row(duration_nearest_24h(study));
    for period_index in 0..study.options.return_periods.len() {
        let text = row.map(|row| depth(unit, row.depths[period_index].depth_mm, 1));
        cells.push(Cell::optional(text));
    }
    cells
}

/// Makes the two cells in the overview that compare a station's design depth with best-fit's.
fn best_fit_cells(study: &IdfStudy, idf: &StationIdf) -> [Cell; 2] {
    let Some(row) = idf.row(duration_nearest_24h(study)) else {
        return [Cell::missing(), Cell::missing()];
    };
    let design = &row.depths[comparison_period_index(study)];
    [
        Cell::optional(best_fit_depth(study.options.unit(), design)),
        Cell::optional(excess_over_best_fit(design)),
    ]
}
