//! The report of rain from a sequence of radar scans.
//!
//! A `RainField` is the whole result: the rain on a map, a summary of each scan, and the wettest
//! scan in full. Its `chain` holds the settings of each step from a scan to a map. A `site` is the
//! place of the radar.

mod changes;
mod findings;
mod laws;
mod maps;
mod methods;
mod result;
mod scan_maps;
mod scans;
mod stages;
mod words;

use hyeto_base::{Cancelled, Progress, counted};
use hyeto_radar::field::RainField;

use crate::output::{Cover, Report};
use crate::page::Page;
use scan_maps::ScanMaps;
use words::timestamp;

/// Writes the report of the rain and of how it was found, and draws its figures. It fails only if
/// `progress` cancels it.
pub fn rain_report(
    field: &RainField,
    cover: &Cover,
    progress: &dyn Progress,
) -> Result<Report, Cancelled> {
    let mut page = Page::new(cover);
    result::write(&mut page, field);
    let maps = ScanMaps::of(field);
    changes::write(&mut page, &maps);
    stages::write(&mut page, &maps);
    scans::write(&mut page, field);
    findings::write(&mut page, field);
    methods::write(&mut page, field, cover);
    let title = cover.title.as_deref().unwrap_or("Rain from radar");
    page.into_report(title, &summary_line(field), progress)
}

/// Writes the line below the title: the radar, its place, and the times of its scans.
fn summary_line(field: &RainField) -> String {
    let header = &field.wettest.measured.header;
    let site = &header.site;
    let mut radar = match field.scans[0].findings.band {
        Some(band) => format!("{band} band"),
        None => "Unknown band".to_owned(),
    };
    if !site.name.is_empty() {
        radar = format!("{}, {radar}", site.name.trim_start());
    }
    let times = &field.timeline.times;
    let mut span = timestamp(times[0]);
    // This pattern matches only if there are two scans or more.
    if let [_, .., last] = times[..] {
        span += &format!(" to {}", timestamp(last));
    }
    format!(
        "{radar}, latitude {:.4}, longitude {:.4}. {} at {:.1} degrees, {span} UTC.",
        site.lat,
        site.lon,
        counted(times.len(), "scan"),
        header.elevation_deg
    )
}
