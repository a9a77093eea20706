//! The CSV tables that go with a radar's maps of rain. Values are in single precision, as a
//! radar's are.

use hyeto_radar::field::{BasinMean, BasinSeries, GaugeTotal, RainField, ScanSummary};
use hyeto_radar::summaries::adjusted_radar_mm;

use super::utc::utc;
use crate::columns::Columns;

/// One scan.
#[derive(Clone, Copy)]
struct ScanRow<'a> {
    /// What was found in it.
    scan: &'a ScanSummary,
    /// How many scans came before it.
    index: usize,
}

/// Makes `scans.csv`, with a row for each scan.
pub(super) fn scans_table(field: &RainField) -> Vec<u8> {
    let timeline = &field.timeline;
    let scans = field.scans.iter().enumerate();
    let rows = scans.map(|(index, scan)| ScanRow { scan, index });
    Columns::<ScanRow<'_>>::new()
        .add("time", |row| utc(row.scan.seconds))
        .add("file", |row| &row.scan.name)
        .add("elevation_deg", |row| row.scan.elevation_deg as f32)
        .add("mean_mm_h", |row| row.scan.mean_mm_h)
        .add("highest_mm_h", |row| row.scan.highest_mm_h)
        .add("system_phase_deg", |row| {
            Some(row.scan.findings.system_phase_deg? as f32)
        })
        .add("zdr_offset_db", |row| {
            Some(row.scan.findings.zdr?.removed_db()? as f32)
        })
        .add("attenuation_db", |row| {
            row.scan.findings.attenuation_db as f32
        })
        .add("interval_min", |row| timeline.minutes_before(row.index))
        .add("after_gap", |row| timeline.is_after_gap(row.index))
        .add("zh_offset_db", |row| {
            Some(row.scan.findings.zh_offset?.offset_db)
        })
        .add("zh_offset_uncertainty_db", |row| {
            Some(row.scan.findings.zh_offset?.uncertainty_db)
        })
        .table(rows)
}

/// The rain over the basin at one scan.
#[derive(Clone, Copy)]
struct BasinRow<'a> {
    /// The name of the basin's part, or that of the whole.
    name: &'a str,
    /// The time of the scan before, if there is one.
    previous_seconds: Option<i64>,
    /// The time of the scan, in seconds from 1970.
    seconds: i64,
    /// The mean rate, and how much of the basin was seen.
    mean: BasinMean,
    /// The depth since the scan before, or NaN if that is not known.
    depth_mm: f64,
}

/// Lists the rain over a basin, or over one of its parts, at each scan.
fn basin_rows<'a>(field: &RainField, series: &BasinSeries<'a>) -> Vec<BasinRow<'a>> {
    let depths_mm = field.timeline.depths_mm(&series.rates_mm_h());
    let row_at = |index: usize| BasinRow {
        name: series.name,
        previous_seconds: index
            .checked_sub(1)
            .map(|before| field.scans[before].seconds),
        seconds: field.scans[index].seconds,
        mean: series.means[index],
        depth_mm: depths_mm[index],
    };
    (0..field.scans.len()).map(row_at).collect()
}

/// Makes `basin.csv`, with a row for each scan, if there is a basin.
pub(super) fn basin_table(field: &RainField) -> Option<Vec<u8>> {
    let whole = field.basin_series().pop()?;
    let columns = Columns::<BasinRow<'_>>::new()
        .add("time", |row| utc(row.seconds))
        .add("rain_mm_h", |row| row.mean.rate_mm_h)
        .add("depth_mm", |row| row.depth_mm as f32)
        .add("coverage", |row| row.mean.coverage as f32);
    Some(columns.table(basin_rows(field, &whole)))
}

/// Makes `basins.csv`, with a row for each named part of the basin and each scan, if it has parts.
pub(super) fn basin_parts_table(field: &RainField) -> Option<Vec<u8>> {
    let mut parts = field.basin_series();
    // The last series is that of the whole basin.
    parts.pop();
    if parts.is_empty() {
        return None;
    }
    let columns = Columns::<BasinRow<'_>>::new()
        .add("basin", |row| row.name)
        .add("start", |row| {
            row.previous_seconds.map(utc).unwrap_or_default()
        })
        .add("end", |row| utc(row.seconds))
        .add("depth_mm", |row| row.depth_mm as f32)
        .add("coverage", |row| row.mean.coverage as f32)
        .add("rain_mm_h", |row| row.mean.rate_mm_h);
    let rows: Vec<_> = parts
        .iter()
        .flat_map(|part| basin_rows(field, part))
        .collect();
    Some(columns.table(rows))
}

/// Makes `gauges.csv`, with each gauge's total beside the radar's, if the rain was adjusted to
/// gauges. `left_out_mm` is the radar's total at a gauge when only the other gauges are used to
/// adjust it.
pub(super) fn gauges_table(field: &RainField) -> Option<Vec<u8>> {
    let adjustment = field.chain.adjustment.as_ref()?;
    let columns = Columns::<&GaugeTotal>::new()
        .add("station", |gauge| &gauge.id)
        .add("gauge_mm", |gauge| gauge.gauge_mm as f32)
        .add("radar_mm", |gauge| gauge.radar_mm as f32)
        .add("adjusted_mm", |gauge| {
            adjusted_radar_mm(adjustment, gauge) as f32
        })
        .add("left_out_mm", |gauge| gauge.left_out_mm as f32);
    Some(columns.table(&adjustment.gauges))
}
