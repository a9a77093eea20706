//! The library as a program uses it. All data here are simulated.

mod cancelling;
#[cfg(feature = "grids")]
mod cf_grids;
#[cfg(feature = "grids")]
mod grids;
mod in_memory;
#[cfg(feature = "radar")]
mod radar_series;
mod settings;

use hyeto::{IdfSettings, ReportKind, Source};

/// Thirty years of one station's maxima, at the quantiles of a Gumbel distribution for each
/// duration.
fn maxima_csv() -> String {
    let mut text = "station,year,duration_min,depth_mm\n".to_owned();
    for (minutes, location) in [(10, 12.0), (60, 25.0), (360, 40.0)] {
        for index in 0..30 {
            // Multiplying by 7 shuffles the ranks, so that the series has no trend.
            let probability = (f64::from(index * 7 % 30) + 0.5) / 30.0;
            let depth = location * (1.0 - 0.3 * (-probability.ln()).ln());
            text += &format!("Oasis,{},{minutes},{depth:.1}\n", 1991 + index);
        }
    }
    text
}

/// Quick settings for those maxima, as bytes in memory.
fn settings_in_memory() -> IdfSettings {
    let mut settings = IdfSettings::new([Source::bytes("upload.csv", maxima_csv().into_bytes())]);
    settings.analysis.bootstrap = 20;
    settings.report = ReportKind::None;
    settings
}
