//! The table of radar moments paired with gauges' rain, on which estimators can be trained.

use hyeto_radar::matching::MatchedPair;

use super::utc::utc;
use crate::columns::Columns;

/// Makes a CSV table with a row for each pair. Values are in single precision, as a radar's are.
pub fn pairs_table(pairs: &[MatchedPair]) -> Vec<u8> {
    Columns::<&MatchedPair>::new()
        .add("time", |pair| utc(pair.seconds))
        .add("station", |pair| &pair.station)
        .add("zh_dbz", |pair| Some(pair.radar.zh_dbz? as f32))
        .add("zdr_db", |pair| Some(pair.radar.zdr_db? as f32))
        .add("kdp_deg_km", |pair| Some(pair.radar.kdp_deg_km? as f32))
        .add("rain_mm_h", |pair| pair.rain_mm_h as f32)
        .add("range_km", |pair| pair.range_km as f32)
        .add("beam_height_m", |pair| pair.beam_height_m as f32)
        .add("window_end", |pair| utc(pair.window_end))
        .add("scans", |pair| pair.scans)
        .table(pairs)
}
