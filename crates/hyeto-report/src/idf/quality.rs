//! The section on what the quality checks and the tests of steadiness found.
//!
//! A flag is a value or a period that a check found doubtful. The tests of steadiness ask whether a
//! station's annual maxima are stationary: without a trend, a sudden change, or dependence from
//! year to year. A q-value is a p-value that has been adjusted for testing many stations.

use hyeto_base::{message, setting};
use hyeto_gauge::quality::{Action, Effect, FALSE_DISCOVERY_RATE, Flag, Significance};
use hyeto_idf::IdfStudy;
use hyeto_idf::summaries::trend_mm_a_decade;

use super::station_parts::station_cell;
use crate::format::{depth, fixed, signed_depth, signed_percent};
use crate::page::{Cell, Page, Table};

/// Adds the section: any flags, and then each station's tests.
pub(super) fn write(page: &mut Page, study: &IdfStudy) {
    page.section("quality", "Quality");
    if study.flags.is_empty() {
        page.paragraph("The checks found nothing impossible or suspect.");
    } else {
        page.paragraph_with_settings(&message!(
            "What was set aside counts as missing; what was flagged was kept. Either can be \
             overruled with {confirm_setting} and {exclude_setting}. The table shows how \
             that would change the 100-year depth, at the duration most affected. About \
             one sound record in five has a Grubbs-Beck outlier by chance.",
            confirm_setting = setting("confirm"),
            exclude_setting = setting("exclude")
        ));
        page.table(&flag_table(study));
    }
    page.table(&steadiness_table(study));
}

/// Makes the table of flags. Those that matter most come first, and actions taken are in bold.
fn flag_table(study: &IdfStudy) -> Table {
    let unit = study.options.unit();
    let mut flags: Vec<&Flag> = study.flags.iter().collect();
    let size = |flag: &Flag| flag.change_100yr_pct().map_or(-1.0, f64::abs);
    flags.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let header = [
        "Station",
        "When",
        "Check",
        "Action",
        "Depth",
        "100-year change",
        "Evidence",
    ];
    let mut table = Table::new("", header);
    for flag in flags {
        let rain = flag.rain().map(|rain| {
            let amount = depth(unit, rain.depth_mm, 1);
            format!("{amount} {unit} over {}", rain.duration)
        });
        table.row([
            Cell::text(&flag.station),
            Cell::number(&flag.when),
            Cell::number(flag.check),
            Cell::number(flag.action).bold_if(flag.action != Action::Flagged),
            Cell::optional(rain),
            Cell::optional(flag.largest_effect().map(written_change)),
            Cell::text(&flag.detail),
        ]);
    }
    table
}

/// Writes how the 100-year depth would change, and at which duration.
fn written_change(effect: Effect) -> String {
    let change_pct = effect.change_pct();
    if (10.0 * change_pct).round() == 0.0 {
        return "none".to_owned();
    }
    format!("{} at {}", signed_percent(change_pct, 1), effect.duration)
}

/// Makes the table of each station's tests for a trend, a change and dependence between years.
fn steadiness_table(study: &IdfStudy) -> Table {
    let unit = study.options.unit();
    let caption = format!(
        "Tests of steadiness. The p-values are adjusted for the number of stations, and bold \
         below {FALSE_DISCOVERY_RATE}"
    );
    let header = [
        "Station",
        "Duration",
        &format!("Sen's slope ({unit} a decade)"),
        "Trend (Mann-Kendall)",
        "Likeliest change",
        "Change (Pettitt)",
        "Dependence (Wald-Wolfowitz)",
    ];
    let mut table = Table::new(caption, header);
    for (station_index, tests) in study.trends.iter().enumerate() {
        table.row([
            station_cell(study, station_index),
            Cell::number(tests.duration),
            Cell::number(signed_depth(unit, trend_mm_a_decade(tests), 1)),
            significance_cell(tests.mann_kendall),
            Cell::number(tests.change_year),
            significance_cell(tests.pettitt),
            significance_cell(tests.wald_wolfowitz),
        ]);
    }
    table
}

/// Makes the cell of a test's adjusted p-value, in bold if it is significant.
fn significance_cell(test: Significance) -> Cell {
    Cell::number(fixed(test.q_value, 3)).bold_if(test.q_value < FALSE_DISCOVERY_RATE)
}
