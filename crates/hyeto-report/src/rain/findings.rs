//! The tables of what was found in the scans: faults of the moments, blocked sectors, and the
//! melting layer. They end the section on the scans, and each is left out if it would be empty.

use hyeto_base::NamedSetting;
use hyeto_radar::field::{RainField, ScanSummary};
use hyeto_radar::process::{BlockedSector, Cause};

use super::words::{clock_minute, timestamp};
use crate::format::fixed;
use crate::page::{Cell, Page, Table};

/// Adds the tables to the page.
pub(super) fn write(page: &mut Page, field: &RainField) {
    let tables = [
        fault_table(field),
        blockage_table(field),
        melting_table(field),
    ];
    for table in tables.iter().flatten() {
        page.table(table);
    }
}

/// Makes the table of what was wrong with the moments of each scan.
fn fault_table(field: &RainField) -> Option<Table> {
    let has_faults = |scan: &&ScanSummary| !scan.findings.faults.is_empty();
    field.scans.iter().find(has_faults)?;
    let mut table = Table::new("Faults of the moments", ["Time (UTC)", "Fault"]);
    for scan in &field.scans {
        for fault in &scan.findings.faults {
            let words = fault.describe().spelled(NamedSetting::plain);
            table.row([Cell::text(timestamp(scan.seconds)), Cell::text(words)]);
        }
    }
    Some(table)
}

/// Makes the table of the sectors that were found to be blocked in the wettest scan.
fn blockage_table(field: &RainField) -> Option<Table> {
    let processed = &field.wettest.rain.processed;
    let sectors = &processed.findings.blocked;
    if sectors.is_empty() {
        return None;
    }
    let time = clock_minute(processed.sweep.header.seconds);
    let caption = format!("Blocked sectors at {time} UTC");
    let header = [
        "Cause",
        "Outcome",
        "Azimuths (°)",
        "From (km)",
        "Greatest loss (dB)",
    ];
    let mut table = Table::new(&caption, header);
    for sector in sectors {
        table.row(sector_row(sector));
    }
    Some(table)
}

/// Makes the row of one blocked sector.
fn sector_row(sector: &BlockedSector) -> [Cell; 5] {
    let cause = match sector.cause {
        Cause::Obstacle => "An obstacle, found from the echo",
        Cause::Storm => "The core of a storm",
        Cause::Terrain => "The terrain",
    };
    let outcome = if sector.is_hidden() {
        "Hidden"
    } else {
        "Corrected"
    };
    [
        Cell::text(cause),
        Cell::text(outcome),
        Cell::number(format!("{:.1} to {:.1}", sector.from_deg, sector.to_deg())),
        Cell::number(fixed(sector.beyond_km, 1)),
        Cell::number(fixed(sector.loss_db.into(), 1)),
    ]
}

/// Makes the table of the melting layer in each scan that has one.
fn melting_table(field: &RainField) -> Option<Table> {
    field
        .scans
        .iter()
        .find_map(|scan| scan.findings.melting_layer.as_ref())?;
    let header = ["Time (UTC)", "Bottom (km)", "Top (km)", "Bright band (dB)"];
    let mut table = Table::new("The melting layer, above sea level", header);
    for scan in &field.scans {
        let Some(layer) = &scan.findings.melting_layer else {
            continue;
        };
        let peak_db = scan.findings.profile.map(|found| found.profile.peak_db);
        table.row([
            Cell::text(timestamp(scan.seconds)),
            Cell::number(fixed(layer.bottom_km, 2)),
            Cell::number(fixed(layer.top_km, 2)),
            Cell::optional(peak_db.map(|peak_db| fixed(peak_db, 1))),
        ]);
    }
    Some(table)
}
