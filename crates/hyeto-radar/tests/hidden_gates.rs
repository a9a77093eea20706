//! Simulated rain with gates that the sweep does not show, and what they are filled with.

use hyeto_radar::process::{Echo, ProcessOptions, Survey, process};
use hyeto_radar::{
    Band, Basis, Blend, Field, Gate, Header, Operation, Quantity, RainMethod, RainSweep, Ray, Site,
    Sweep, Volume,
};

const RAYS: usize = 360;
const GATES: usize = 160;
const GATE_KM: f64 = 0.25;

/// Builds an S-band sweep of Zh alone from its gate at each azimuth and range. The first ray is not
/// the one to the north.
fn sweep(elevation_deg: f64, measure: impl Fn(f64, f64) -> Gate) -> Sweep {
    let header = Header {
        site: Site {
            lat: 10.0,
            lon: 20.0,
            ..Site::default()
        },
        band: Some(Band::S),
        frequency_ghz: None,
        seconds: 0,
        elevation_deg,
        operation: Operation::Ppi,
        rays: RAYS,
        gates: GATES,
        first_gate_km: GATE_KM / 2.0,
        gate_km: GATE_KM,
    };
    let rays = (0..RAYS).map(|ray| Ray {
        azimuth_deg: azimuth_deg(ray),
        elevation_deg,
        seconds: 0.0,
    });
    let gate_at = |index| measure(azimuth_deg(index / GATES), header.range_km(index % GATES));
    let zh: Field = (0..RAYS * GATES).map(gate_at).collect();
    let mut sweep = Sweep::new(header, rays.collect());
    sweep.set_field(Quantity::Zh, zh);
    sweep
}

fn azimuth_deg(ray: usize) -> f64 {
    ((ray + 200) % RAYS) as f64 + 0.5
}

fn index_at(azimuth_deg: usize, range_km: f64) -> usize {
    (azimuth_deg + RAYS - 200) % RAYS * GATES + (range_km / GATE_KM) as usize
}

/// Gives the Zh of smooth rain of 26 to 34 dBZ.
fn true_dbz(azimuth_deg: f64, range_km: f64) -> f32 {
    let (sin, cos) = azimuth_deg.to_radians().sin_cos();
    (30.0 + 2.0 * (range_km * sin / 9.0).sin() + 2.0 * (range_km * cos / 7.0).cos()) as f32
}

fn whole_rain(azimuth_deg: f64, range_km: f64) -> Gate {
    Gate::Value(true_dbz(azimuth_deg, range_km))
}

/// Gives that rain with `gate` in a block of 30 degrees across north, from 15 to 22 km.
fn rain_with_block(gate: Gate) -> Sweep {
    sweep(0.5, |azimuth_deg, range_km| {
        let is_in_block = !(15.0..345.0).contains(&azimuth_deg) && (15.0..22.0).contains(&range_km);
        if is_in_block {
            gate
        } else {
            whole_rain(azimuth_deg, range_km)
        }
    })
}

fn rain_with(options: &ProcessOptions, main: Sweep, higher: Vec<Sweep>) -> RainSweep {
    let volume = Volume::new(main, higher.into_iter().map(Into::into).collect());
    let processed = process(&volume, &Survey::default(), options).unwrap();
    RainMethod::Laws(Blend::named(Blend::USUAL, Band::S).unwrap()).apply(processed, 1.0)
}

fn rain(main: Sweep, higher: Vec<Sweep>) -> RainSweep {
    rain_with(&ProcessOptions::default(), main, higher)
}

#[track_caller]
fn assert_true_rain(found: &RainSweep, index: usize) {
    let ratio = found.rates_mm_h[index] / rain(sweep(0.5, whole_rain), vec![]).rates_mm_h[index];
    assert!((0.9..1.1).contains(&ratio), "{ratio}");
}

#[test]
fn a_small_hole_takes_the_rain_around_it() {
    let holed = sweep(0.5, |azimuth_deg, range_km| {
        let is_hole = (90.0..93.0).contains(&azimuth_deg) && (20.0..21.0).contains(&range_km);
        if is_hole {
            Gate::NoEcho
        } else {
            whole_rain(azimuth_deg, range_km)
        }
    });
    let found = rain(holed, vec![]);
    let hole = index_at(91, 20.5);
    assert_eq!(found.processed.echoes[hole], Echo::Filtered);
    assert_eq!(found.bases[hole], Basis::Bridged);
    assert_true_rain(&found, hole);
    assert!(found.qualities[hole] < 0.5 * found.qualities[index_at(80, 20.5)]);
}

#[test]
fn a_large_hole_is_missing_or_takes_the_rain_above() {
    let hole = index_at(0, 18.0);
    let alone = rain(rain_with_block(Gate::NoEcho), vec![]);
    assert!(alone.rates_mm_h[hole].is_nan());
    assert_eq!(alone.qualities[hole], 0.0);

    // The higher sweep reads 2 dB lower everywhere, and is shifted to match.
    let weaker = sweep(1.5, |azimuth, range| {
        Gate::Value(true_dbz(azimuth, range) - 2.0)
    });
    assert_true_rain(&rain(rain_with_block(Gate::NoEcho), vec![weaker]), hole);
}

#[test]
fn holes_of_any_shape_are_not_dry_in_light_rain_either() {
    for (azimuths_deg, ranges_km) in [
        (90.0..93.0, 20.0..21.0),
        (80.0..110.0, 18.0..33.0),
        (0.0..360.0, 20.0..23.0),
        (0.0..360.0, 0.0..9.0),
    ] {
        for weakening_db in [0.0, 12.0] {
            let holed = sweep(0.5, |azimuth_deg, range_km| {
                if azimuths_deg.contains(&azimuth_deg) && ranges_km.contains(&range_km) {
                    Gate::NoEcho
                } else {
                    let noise_db = (azimuth_deg * 37.0 + range_km * 1e3).sin() as f32;
                    Gate::Value(true_dbz(azimuth_deg, range_km) - weakening_db + noise_db)
                }
            });
            let rates_mm_h = rain(holed, vec![]).rates_mm_h;
            assert!(!rates_mm_h.contains(&0.0), "{ranges_km:?}, {weakening_db}");
        }
    }
}

#[test]
fn a_beam_that_passes_over_the_rain_fills_nothing() {
    let much_weaker = sweep(1.5, |azimuth, range| {
        Gate::Value(true_dbz(azimuth, range) - 9.0)
    });
    let found = rain(rain_with_block(Gate::NoEcho), vec![much_weaker]);
    assert!(found.rates_mm_h[index_at(0, 18.0)].is_nan());
}

#[test]
fn no_data_and_sectors_that_the_user_blocks_stay_missing() {
    let hole = index_at(0, 18.0);
    let found = rain(rain_with_block(Gate::NoData), vec![sweep(1.5, whole_rain)]);
    assert!(found.rates_mm_h[hole].is_nan());

    let mut options = ProcessOptions::default();
    options.blocked.push("0-1".parse().unwrap());
    let found = rain_with(
        &options,
        sweep(0.5, whole_rain),
        vec![sweep(1.5, whole_rain)],
    );
    assert!(found.rates_mm_h[hole].is_nan());
}

#[test]
fn a_gap_into_which_the_rain_fades_is_dry() {
    let faded = sweep(0.5, |azimuth_deg, range_km| {
        let (sin, cos) = azimuth_deg.to_radians().sin_cos();
        let distance_km = (range_km * sin - 20.0).hypot(range_km * cos) as f32;
        let dbz = true_dbz(azimuth_deg, range_km).min(6.0 * (distance_km - 3.0));
        if dbz < 0.0 {
            Gate::NoEcho
        } else {
            Gate::Value(dbz)
        }
    });
    assert_eq!(rain(faded, vec![]).rates_mm_h[index_at(90, 20.0)], 0.0);
}

#[test]
fn the_blind_zone_around_the_radar_is_not_dry_under_rain() {
    let blind = sweep(0.5, |azimuth_deg, range_km| {
        if range_km < 3.0 {
            Gate::NoEcho
        } else {
            whole_rain(azimuth_deg, range_km)
        }
    });
    assert!(rain(blind, vec![]).rates_mm_h[index_at(45, 1.0)].is_nan());
}

#[test]
fn quality_falls_as_the_beam_rises() {
    let low = rain(sweep(0.5, whole_rain), vec![]).qualities;
    let high = rain(sweep(3.0, whole_rain), vec![]).qualities;
    assert!(low[index_at(10, 1.0)] > 0.99);
    assert!(low[index_at(10, 35.0)] < low[index_at(10, 10.0)]);
    assert!(high[index_at(10, 35.0)] < 0.7 * low[index_at(10, 35.0)]);
}

#[test]
fn shallow_rain_is_not_filled_because_the_rain_elsewhere_is_deep() {
    let higher = sweep(1.5, |azimuth_deg, range_km| {
        let is_shallow = !(60.0..300.0).contains(&azimuth_deg);
        let fall_db = if is_shallow { 12.0 } else { 0.0 };
        Gate::Value(true_dbz(azimuth_deg, range_km) - fall_db)
    });
    let found = rain(rain_with_block(Gate::NoEcho), vec![higher]);
    assert!(found.rates_mm_h[index_at(0, 18.0)].is_nan());
}

#[test]
fn a_few_gates_of_an_impossibly_low_fill_are_not_dry() {
    let filled = sweep(0.5, |azimuth_deg, range_km| {
        if azimuth_deg < 10.0 && range_km > 38.5 {
            Gate::Value(-64.0)
        } else {
            whole_rain(azimuth_deg, range_km)
        }
    });
    assert!(rain(filled, vec![]).rates_mm_h[index_at(5, 39.5)].is_nan());
}
