//! The bright band, and the snow above it.

use std::ops::Range;
use std::path::Path;

use hyeto_base::Source;
use hyeto_netcdf::netcdf::{Dataset, ROOT};

use crate::Workplace;
use crate::cases::case;
use crate::rain_gates::Rain;

crate::tests![
    bright_band_invented,
    bright_band_helchteren,
    belgian_radars_agree_where_they_overlap,
    storms_and_clutter_have_no_bright_band
];

/// Gives the mean rate of the first scan between two ranges. Nearly all its gates must have one.
fn mean_rate(rain: &Rain, range_km: Range<f64>) -> f64 {
    let gates = rain.scans[0].iter();
    let in_ring = gates.filter(|gate| range_km.contains(&gate.range_km));
    let mut rates = Vec::from_iter(in_ring.map(|gate| gate.rate_mm_h));
    let all_gates = rates.len();
    rates.retain(|rate| rate.is_finite());
    assert!(10 * rates.len() > 9 * all_gates, "{range_km:?}");
    rates.iter().sum::<f64>() / rates.len() as f64
}

#[track_caller]
fn assert_within_30_percent(found: f64, right: f64) {
    assert!((found / right - 1.0).abs() <= 0.3, "{found} for {right}");
}

#[track_caller]
fn assert_names_band(rain: &Rain, heights_km: &[&str]) {
    let is_named = |km| rain.messages.contains(&format!("bright band at {km} km"));
    assert!(heights_km.iter().any(is_named), "{}", rain.messages);
}

fn bright_band_invented(data: &Path, place: &Workplace) {
    let rain = place.rain(&case(data, "radar/bright-band.h5"), "");
    // The beam passes the height limit at 94 km.
    for km in (0..93).map(f64::from) {
        assert_within_30_percent(mean_rate(&rain, km..km + 1.0), 2.7);
    }
    assert_names_band(&rain, &["1.6", "1.7"]);
}

fn bright_band_helchteren(data: &Path, place: &Workplace) {
    let file = data.join("radar/volumes-belgium/behel.pvol.hdf");
    let lowest = place.rain(&file, "");
    let higher = place.rain(&file, "--elevation 3");
    for ring in [15.0..32.0, 32.0..38.0, 38.0..42.0, 42.0..49.0] {
        assert_within_30_percent(mean_rate(&higher, ring.clone()), mean_rate(&lowest, ring));
    }
    // Without any correction, the lowest sweep has 2.4 mm/h there.
    assert_within_30_percent(mean_rate(&higher, 42.0..49.0), 2.4);
    assert_names_band(&lowest, &["2.6", "2.7", "2.8"]);
    assert_names_band(&higher, &["2.6", "2.7", "2.8"]);
}

fn storms_and_clutter_have_no_bright_band(data: &Path, place: &Workplace) {
    for name in [
        "sweep-x-boxpol/boxpol_20140810_1823.converted.odim.h5",
        "sweep-x-campinas/117BRX-20171115215006.HDF5",
        "sweep-c-monte-lema",
        "sweep-c-okinawa",
        "clutter/T_PAJZ60_C_LZIB_20241008052500.hdf",
    ] {
        let messages = place.rain(&data.join("radar").join(name), "").messages;
        let names_profile = messages.contains("bright band") || messages.contains("Zh falls");
        assert!(!names_profile, "{name}: {messages}");
    }
}

/// The map of one scan.
struct Map {
    lats: Vec<f64>,
    lons: Vec<f64>,
    rain_mm_h: Vec<f64>,
}

impl Map {
    fn of_belgian(radar: &str, data: &Path, place: &Workplace) -> Self {
        let file = data.join(format!("radar/volumes-belgium/{radar}.pvol.hdf"));
        let command = format!("qpe apply --report none --sweeps off --out {radar}");
        place.run(&command, &[&file]);
        let source = Source::from(place.path(radar).join("rain.nc").as_path());
        let dataset = Dataset::open(&source).unwrap();
        let values = |name| dataset.variable(ROOT, name).unwrap().values().unwrap();
        Self {
            lats: values("lat"),
            lons: values("lon"),
            rain_mm_h: values("rain_mm_h"),
        }
    }

    /// Gives the rain of the cell that holds a place, if the map has any there.
    fn at(&self, lat: f64, lon: f64) -> Option<f64> {
        let nearest = |axis: &[f64], value: f64| {
            let position = ((value - axis[0]) / (axis[1] - axis[0])).round();
            (0.0..axis.len() as f64)
                .contains(&position)
                .then_some(position as usize)
        };
        let cell = nearest(&self.lats, lat)? * self.lons.len() + nearest(&self.lons, lon)?;
        Some(self.rain_mm_h[cell]).filter(|rain| rain.is_finite())
    }
}

/// How two maps compare where both have a value.
#[derive(Debug)]
struct Agreement {
    ratio: f64,
    correlation: f64,
}

impl Agreement {
    fn of(first: &Map, second: &Map) -> Self {
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for &lat in &first.lats {
            for &lon in &first.lons {
                if let (Some(our), Some(their)) = (first.at(lat, lon), second.at(lat, lon)) {
                    ours.push(our);
                    theirs.push(their);
                }
            }
        }
        assert!(ours.len() > 28_000);
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let covariance = |a: &[f64], b: &[f64]| {
            let products = Vec::from_iter(a.iter().zip(b).map(|(a, b)| a * b));
            mean(&products) - mean(a) * mean(b)
        };
        let variances = covariance(&ours, &ours) * covariance(&theirs, &theirs);
        Self {
            ratio: mean(&ours) / mean(&theirs),
            correlation: covariance(&ours, &theirs) / variances.sqrt(),
        }
    }

    /// Gives how far the ratio is from 1, alike for a ratio and its inverse.
    fn disparity(&self) -> f64 {
        self.ratio.ln().abs()
    }
}

/// How Helchteren and Jabbeke, Helchteren and Wideumont, and Jabbeke and Wideumont agree when their
/// lowest sweeps are not corrected.
const UNCORRECTED: [Agreement; 3] = [
    Agreement {
        ratio: 0.754,
        correlation: 0.869,
    },
    Agreement {
        ratio: 0.826,
        correlation: 0.763,
    },
    Agreement {
        ratio: 1.232,
        correlation: 0.874,
    },
];

fn belgian_radars_agree_where_they_overlap(data: &Path, place: &Workplace) {
    let [helchteren, jabbeke, wideumont] =
        ["behel", "bejab", "bewid"].map(|radar| Map::of_belgian(radar, data, place));
    let pairs = [
        Agreement::of(&helchteren, &jabbeke),
        Agreement::of(&helchteren, &wideumont),
        Agreement::of(&jabbeke, &wideumont),
    ];
    let least_gains = [0.0, 0.02, 0.01];
    for (index, least_gain) in least_gains.into_iter().enumerate() {
        let gain = pairs[index].correlation - UNCORRECTED[index].correlation;
        assert!(gain > least_gain, "{pairs:?}");
        assert!(
            pairs[index].disparity() < UNCORRECTED[index].disparity(),
            "{pairs:?}"
        );
    }
    // If calibration alone set the radars apart, the ratios round the triangle would multiply to 1.
    let round_trip = pairs[0].ratio * pairs[2].ratio / pairs[1].ratio;
    assert!((0.94..1.06).contains(&round_trip), "{pairs:?}");
}
