//! The other half of the property: no real sweep is said to have a fault that it lacks.

use std::path::Path;

use hyeto_radar::Sweep;
use hyeto_radar::checks::MomentFault;
use hyeto_radar::process::{BlockedSector, Cause, ProcessOptions, ScanFindings, Survey, process};

use super::{SWEEPS, read_volumes};
use crate::Workplace;

/// The real inputs that are not among those that are spoiled.
const OTHER_INPUTS: [&str; 14] = [
    "sweep-x-boxpol/2014-08-10--182000.ppi.mvol",
    "sweep-x-campinas/117BRX-20171115215006.HDF5",
    "sweep-c-angelholm",
    "series-feldberg-tuerkheim/feldberg",
    "series-feldberg-tuerkheim/tuerkheim",
    "clutter/T_PAGZ54_C_LYBM_20240904070004.hdf",
    KUBINSKA_HOLA,
    "formats/2013051000000600dBZ.vol",
    "formats/sample_rainbow_5_59.vol",
    WUESTEBACH,
    "formats/KLIX20050828_180149.gz",
    "formats/KABR20050101_000745.gz",
    "formats/KTLX20100501_000444.bin",
    "formats/knmi_polar_volume.h5",
];

/// The two files that hold only an unfiltered Zh.
const KUBINSKA_HOLA: &str = "clutter/T_PAJZ60_C_LZIB_20241008052500.hdf";
const WUESTEBACH: &str = "formats/2013070308340000dBuZ.azi";

/// A sector that is blocked in the inputs whose names begin in some way.
struct TrueSector {
    inputs: &'static str,
    from_deg: f64,
    to_deg: f64,
}

/// The sectors that maps of the measured Zh show to be blocked.
const TRUE_SECTORS: [TrueSector; 4] = [
    TrueSector {
        inputs: "sweep-x-boxpol",
        from_deg: 49.0,
        to_deg: 51.0,
    },
    TrueSector {
        inputs: "sweep-x-boxpol",
        from_deg: 153.0,
        to_deg: 168.0,
    },
    TrueSector {
        inputs: "series-feldberg-tuerkheim/feldberg",
        from_deg: 130.0,
        to_deg: 138.0,
    },
    TrueSector {
        inputs: "sweep-c-monte-lema",
        from_deg: 297.0,
        to_deg: 305.0,
    },
];

/// The edge of an obstacle is as blurred as the beam is wide.
const EDGE_LEEWAY_DEG: f64 = 1.5;

fn is_true_sector(name: &str, found: &BlockedSector) -> bool {
    TRUE_SECTORS.iter().any(|sector| {
        name.starts_with(sector.inputs)
            && found.from_deg >= sector.from_deg - EDGE_LEEWAY_DEG
            && found.from_deg + found.width_deg <= sector.to_deg + EDGE_LEEWAY_DEG
    })
}

fn is_true_fault(name: &str, fault: &MomentFault) -> bool {
    match fault {
        MomentFault::Unfiltered { .. } => [KUBINSKA_HOLA, WUESTEBACH].contains(&name),
        // This says that the rays are sound.
        MomentFault::DryRays { .. } => true,
        _ => false,
    }
}

/// Processes each scan of an input, with what its series shows.
fn findings_of(data: &Path, name: &str) -> Vec<ScanFindings> {
    let options = ProcessOptions::default();
    let volumes = read_volumes(data, name);
    let mut survey = Survey::default();
    if volumes.len() >= Survey::FEWEST_SCANS {
        let sampled = volumes
            .iter()
            .step_by(volumes.len().div_ceil(Survey::MOST_SCANS));
        let sweeps: Vec<Sweep> = sampled.map(|volume| volume.main.clone()).collect();
        survey = Survey::of(&sweeps);
    }
    let findings = |volume| process(volume, &survey, &options).unwrap().findings;
    volumes.iter().map(findings).collect()
}

pub fn unspoiled_sweeps_are_given_only_their_true_faults(data: &Path, _: &Workplace) {
    let mut false_alarms = Vec::new();
    for name in SWEEPS.into_iter().chain(OTHER_INPUTS) {
        for findings in findings_of(data, name) {
            for fault in &findings.faults {
                if !is_true_fault(name, fault) {
                    false_alarms.push(format!("{name}: {fault:?}"));
                }
            }
            for sector in &findings.blocked {
                if sector.cause != Cause::Storm && !is_true_sector(name, sector) {
                    false_alarms.push(format!("{name}: {sector:.0?}"));
                }
            }
        }
    }
    assert!(false_alarms.is_empty(), "{false_alarms:#?}");
}
