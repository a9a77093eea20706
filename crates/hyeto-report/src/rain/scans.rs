//! The section with the tables of the scans, and of where their rates come from.
//!
//! A gate is one range bin along the radar's beam, and its `Basis` says which law or model gave its
//! rain. A scan's `findings` are the offsets and the attenuation that its processing found. The
//! system phase is the part of the differential phase that comes from the radar itself.

use hyeto_radar::Basis;
use hyeto_radar::field::RainField;
use hyeto_radar::process::{ZdrCheck, ZhOffset};

use super::words::{known_rain, timestamp};
use crate::format::{fixed, signed};
use crate::page::{Cell, Page, Table};

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, field: &RainField) {
    page.section("scans", "Scans");
    page.table(&source_table(field));
    page.table(&scan_table(field));
}

/// Makes the table of the share of the wet gates, and of their rain, that each law or model gave.
fn source_table(field: &RainField) -> Table {
    let mut table = Table::new(
        "Where the rates come from, over all scans",
        ["Source", "Wet gates (%)", "Their rain (%)"],
    );
    for basis in Basis::ALL {
        if field.wet_gates(basis) == 0 {
            continue;
        }
        let share = field.share_of(basis);
        table.row([
            Cell::text(basis.name()),
            Cell::number(fixed(share.gates_pct, 1)),
            Cell::number(fixed(share.rain_pct, 1)),
        ]);
    }
    table
}

/// Writes an estimated offset with its uncertainty, as in "-2.4 ± 1.1".
fn describe_offset(found: ZhOffset) -> String {
    let offset = signed(f64::from(found.offset_db), 1);
    format!("{offset} ± {}", fixed(f64::from(found.uncertainty_db), 1))
}

/// Makes the table of each scan's rain, and of the corrections that were made to it.
fn scan_table(field: &RainField) -> Table {
    let header = [
        "Time (UTC)",
        "File",
        "Mean (mm/h)",
        "Highest (mm/h)",
        "System phase (°)",
        "Taken off Zdr (dB)",
        "Most added to Zh (dB)",
        "Zh reads too high by (dB)",
    ];
    let mut table = Table::new("", header);
    for scan in &field.scans {
        let findings = &scan.findings;
        let zdr_removed_db = findings.zdr.and_then(ZdrCheck::removed_db);
        table.row([
            Cell::text(timestamp(scan.seconds)),
            Cell::text(&scan.name),
            Cell::optional(known_rain(scan.mean_mm_h)),
            Cell::optional(known_rain(scan.highest_mm_h)),
            Cell::optional(findings.system_phase_deg.map(|phase| fixed(phase, 0))),
            Cell::optional(zdr_removed_db.map(|db| signed(db, 2))),
            Cell::number(fixed(findings.attenuation_db, 1)),
            Cell::optional(findings.zh_offset.map(describe_offset)),
        ]);
    }
    table
}
