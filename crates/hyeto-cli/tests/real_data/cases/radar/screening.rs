//! Telling rain from clutter and clear air.

use std::path::{Path, PathBuf};

use hyeto::radar::process::ProcessOptions;
use hyeto::radar::{Field, Quantity, Sweep};

use crate::Workplace;
use crate::cases::case;
use crate::rain_gates::{RainGate, measured};

crate::tests![
    cores_feldberg,
    cores_tuerkheim,
    light_rain,
    clutter_jastrebac,
    clutter_kubinska_hola,
    clear_air_stays_dry,
    a_spoke_goes_without_polarimetry,
    cores_stay_when_sweeps_are_stripped_and_coarsened,
];

/// A gate over this Zh belongs to a core.
const CORE_DBZ: f32 = 40.0;
/// No more than this share of the cores may be lost.
const MOST_LOST: f64 = 0.03;

/// Gives the values of one quantity of a sweep.
fn values(sweep: &Sweep, quantity: Quantity) -> &[f32] {
    sweep.field(quantity).unwrap().values()
}

/// Lists the files of a folder in the order of their names.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// Gives the share of the cores in some files that got under half of Marshall and Palmer's rain.
fn share_of_cores_lost(files: &[PathBuf], scans: &[Vec<f64>]) -> f64 {
    assert_eq!(files.len(), scans.len());
    let mut cores = 0.0;
    let mut kept = 0.0;
    for (file, rates_mm_h) in files.iter().zip(scans) {
        for (&dbz, &rate_mm_h) in values(&measured(file), Quantity::Zh).iter().zip(rates_mm_h) {
            if dbz > CORE_DBZ {
                let z = 10.0_f64.powf(f64::from(dbz.min(53.0)) / 10.0);
                cores += 1.0;
                kept += f64::from(rate_mm_h >= 0.5 * (z / 200.0).powf(1.0 / 1.6));
            }
        }
    }
    1.0 - kept / cores
}

/// Checks that a series keeps its cores, and that its scans do so when each is given alone.
fn assert_cores_stay(place: &Workplace, folder: &Path) {
    let files = files_in(folder);
    let rates_of = |gates: &Vec<RainGate>| gates.iter().map(|gate| gate.rate_mm_h).collect();
    let series = place.rain(folder, "");
    assert!(!series.messages.contains("Spokes"), "{}", series.messages);
    let in_series: Vec<Vec<f64>> = series.scans.iter().map(rates_of).collect();
    let lost = share_of_cores_lost(&files, &in_series);
    assert!(lost <= MOST_LOST, "{lost} as a series");

    let rates_alone = |file: &PathBuf| {
        let (rain, _) = hyeto::qpe::rain(measured(file), &Default::default(), None, None).unwrap();
        rain.rates_mm_h.into_iter().map(f64::from).collect()
    };
    let alone: Vec<Vec<f64>> = files.iter().map(rates_alone).collect();
    let lost = share_of_cores_lost(&files, &alone);
    assert!(lost <= MOST_LOST, "{lost} as single scans");
}

fn cores_feldberg(data: &Path, place: &Workplace) {
    assert_cores_stay(
        place,
        &data.join("radar/series-feldberg-tuerkheim/feldberg"),
    );
}

fn cores_tuerkheim(data: &Path, place: &Workplace) {
    assert_cores_stay(
        place,
        &data.join("radar/series-feldberg-tuerkheim/tuerkheim"),
    );
}

/// Counts the gates of a file's first scan that have more rain than this.
fn gates_over(place: &Workplace, rate_mm_h: f64, file: &Path) -> usize {
    let rain = place.rain(file, "");
    let is_over = |gate: &&RainGate| gate.rate_mm_h > rate_mm_h;
    rain.scans[0].iter().filter(is_over).count()
}

fn light_rain(data: &Path, place: &Workplace) {
    let rain = place.rain(&case(data, "radar/light-rain-weak-signal.h5"), "");
    let gates = &rain.scans[0];
    let wet = gates.iter().filter(|gate| gate.rate_mm_h > 0.0).count();
    assert!(wet as f64 >= 0.95 * gates.len() as f64, "{wet}");
    assert!((rain.mean_mm_h - 0.32).abs() < 0.015, "{}", rain.mean_mm_h);

    let king = case(data, "radar/king.cropped.h5");
    let rain = Workplace::new().rain(&king, "");
    assert!((rain.mean_mm_h - 0.065).abs() < 0.005, "{}", rain.mean_mm_h);
    // Birds fill the south-east of that sweep, where there is no rain.
    let is_south_east = |gate: &&RainGate| (100.0..180.0).contains(&gate.azimuth_deg);
    let birds: Vec<&RainGate> = rain.scans[0].iter().filter(is_south_east).collect();
    let dry = birds.iter().filter(|gate| gate.rate_mm_h == 0.0).count();
    assert!(dry as f64 > 0.98 * birds.len() as f64, "{dry}");
}

fn clutter_jastrebac(data: &Path, place: &Workplace) {
    let file = data.join("radar/clutter/T_PAGZ54_C_LYBM_20240904070004.hdf");
    assert!(gates_over(place, 30.0, &file) <= 3);
}

fn clutter_kubinska_hola(data: &Path, place: &Workplace) {
    let file = data.join("radar/clutter/T_PAJZ60_C_LZIB_20241008052500.hdf");
    assert!(gates_over(place, 30.0, &file) < 90);
}

fn clear_air_stays_dry(data: &Path, _: &Workplace) {
    for name in ["sweep-c-angelholm", "formats/KTLX20100501_000444.bin"] {
        let rain = Workplace::new().rain(&data.join("radar").join(name), "");
        let near: Vec<&RainGate> = rain.scans[0]
            .iter()
            .filter(|gate| gate.range_km < 100.0)
            .collect();
        let wet = near.iter().filter(|gate| gate.rate_mm_h > 0.2).count();
        assert!(wet < near.len() / 500, "{name}: {wet}");
    }
}

fn a_spoke_goes_without_polarimetry(data: &Path, _: &Workplace) {
    let sweep = stripped(&measured(
        &files_in(&data.join("radar/sweep-c-kingcity"))[0],
    ));
    let (rain, _) = hyeto::qpe::rain(&sweep, &Default::default(), None, None).unwrap();
    let mut wet = 0;
    for (ray, rates_mm_h) in sweep
        .rays
        .iter()
        .zip(rain.rates_mm_h.chunks(sweep.header.gates))
    {
        if (300.0..310.0).contains(&ray.azimuth_deg) {
            let beyond_birds = &rates_mm_h[sweep.header.gates_in(105.0)..];
            wet += beyond_birds.iter().filter(|&&rate| rate > 0.0).count();
        }
    }
    assert!(wet < 10, "{wet}");
}

/// Gives a sweep with its Zh alone.
fn stripped(sweep: &Sweep) -> Sweep {
    let mut bare = Sweep::new(sweep.header.clone(), sweep.rays.clone());
    bare.set_field(Quantity::Zh, sweep.field(Quantity::Zh).unwrap().clone());
    bare
}

/// Gives a sweep of Zh alone, each of whose gates has the mean Z of `joined` gates.
fn coarsened(sweep: &Sweep, joined: usize) -> Sweep {
    let mut header = sweep.header.clone();
    header.first_gate_km += header.gate_km * (joined - 1) as f64 / 2.0;
    header.gate_km *= joined as f64;
    header.gates /= joined;
    let mean_dbz = |gates: &[f32]| {
        let sum: f32 = gates.iter().map(|dbz| 10.0_f32.powf(dbz / 10.0)).sum();
        10.0 * (sum / joined as f32).log10()
    };
    let rays = values(sweep, Quantity::Zh).chunks(sweep.header.gates);
    let zh = rays.flat_map(|ray| ray.chunks_exact(joined).map(mean_dbz));
    let mut coarse = Sweep::new(header, sweep.rays.clone());
    coarse.set_field(Quantity::Zh, Field::from_values(zh.collect()));
    coarse
}

/// Tells for each gate whether the polarimetry shows rain: a correlation over 0.95 in five gates in
/// a row, which clutter seldom has by chance.
fn shows_rain(sweep: &Sweep) -> Vec<bool> {
    let rhohv = values(sweep, Quantity::RhoHv);
    let is_pure = |gate: usize| {
        let around = &rhohv[gate.saturating_sub(2)..rhohv.len().min(gate + 3)];
        around.iter().all(|&rhohv| rhohv > 0.95)
    };
    (0..rhohv.len()).map(is_pure).collect()
}

/// Gives the share of a sweep's cores within 3 km of the antenna's height that keep half of their
/// rain. By Marshall and Palmer's law, that is all but 4.8 dB of their Zh.
fn share_of_cores_kept(sweep: &Sweep, is_rain: &[bool]) -> f64 {
    let mut options = ProcessOptions::default();
    options.band = sweep.header.band.or(Some(hyeto::radar::Band::C));
    let (rain, _) = hyeto::qpe::rain(sweep, &options, None, None).unwrap();
    let mut cores = 0.0;
    let mut kept = 0.0;
    for (index, &dbz) in values(sweep, Quantity::Zh).iter().enumerate() {
        let gate = index % sweep.header.gates;
        if dbz > CORE_DBZ && is_rain[index] && sweep.header.height_km(gate) <= 3.0 {
            cores += 1.0;
            kept += f64::from(rain.processed.zh()[index] >= dbz - 4.8);
        }
    }
    kept / cores
}

fn cores_stay_when_sweeps_are_stripped_and_coarsened(data: &Path, _: &Workplace) {
    let sweep_of = |name: &str| measured(&data.join("radar").join(name));
    let mut okinawa = files_in(&data.join("radar/sweep-c-okinawa"))
        .into_iter()
        .map(|file| measured(&file));
    let mut joined_okinawa = okinawa.next().unwrap();
    okinawa.for_each(|part| joined_okinawa.add_missing_fields(part));
    let sweeps = [
        sweep_of("sweep-x-boxpol/2014-08-10--182000.ppi.mvol"),
        sweep_of("sweep-x-campinas/117BRX-20171115215006.HDF5"),
        sweep_of("sweep-c-kingcity/WKR_201209090100_POLPPI.h5"),
        sweep_of("sweep-c-monte-lema/MLL2217907250U.003.nc"),
        sweep_of("sweep-c-corozal/cor-main131125105503.RAW2049"),
        sweep_of("sweep-s-lubbock/KLBB20160601_150025_V06"),
        joined_okinawa,
    ];
    for sweep in sweeps {
        let is_rain = shows_rain(&sweep);
        let joined = sweep.header.gates_in(1.0);
        let is_mostly_rain = |gates: &[bool]| 2 * gates.iter().filter(|&&is| is).count() > joined;
        let is_coarse_rain: Vec<bool> = is_rain
            .chunks(sweep.header.gates)
            .flat_map(|ray| ray.chunks_exact(joined).map(is_mostly_rain))
            .collect();
        let shares = [
            share_of_cores_kept(&sweep, &is_rain),
            share_of_cores_kept(&stripped(&sweep), &is_rain),
            share_of_cores_kept(&coarsened(&sweep, joined), &is_coarse_rain),
        ];
        let is_kept = |share: &f64| *share >= 1.0 - MOST_LOST;
        assert!(
            shares.iter().all(is_kept),
            "{:?}: {shares:?}",
            sweep.header.site
        );
    }
}
