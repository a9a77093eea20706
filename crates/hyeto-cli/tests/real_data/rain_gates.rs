//! Running `qpe apply`, and reading back the rain at each gate.

use std::path::{Path, PathBuf};

use hyeto::radar::Sweep;
use hyeto_base::Source;
use hyeto_netcdf::netcdf::{Dataset, ROOT};

use crate::Workplace;

/// One gate of a file in `sweeps/`.
#[derive(Debug, Clone, Copy)]
pub struct RainGate {
    pub azimuth_deg: f64,
    pub range_km: f64,
    /// It is NaN where the rain is missing.
    pub rate_mm_h: f64,
    /// The corrected Zh, which is NaN unless it rains.
    pub zh_dbz: f64,
    pub quality: f64,
}

/// What a run of `qpe apply` gave.
pub struct Rain {
    /// What it told the user.
    pub messages: String,
    /// The mean of the first scan's map.
    pub mean_mm_h: f64,
    /// The gates of each scan, in the order of the input's fields.
    pub scans: Vec<Vec<RainGate>>,
}

impl Workplace {
    /// Runs `qpe apply` on a radar file or folder, with these options and no report.
    #[track_caller]
    pub fn rain(&self, radar: &Path, options: &str) -> Rain {
        let outcome = self.run(
            &format!("qpe apply --report none --out out {options}"),
            &[radar],
        );
        let folder = self.path("out/sweeps").read_dir().unwrap();
        let mut files: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        Rain {
            messages: outcome.stderr,
            mean_mm_h: self.table("out/scans.csv")[0].number("mean_mm_h"),
            scans: files.iter().map(|file| read_gates(file)).collect(),
        }
    }
}

/// Reads the lowest sweep of a radar file as it was measured.
pub fn measured(file: &Path) -> Sweep {
    hyeto::qpe::read_sweep(&file.into(), None, &Default::default()).unwrap()
}

fn read_gates(file: &Path) -> Vec<RainGate> {
    let source = Source::from(file);
    let dataset = Dataset::open(&source).unwrap();
    let values = |name| dataset.variable(ROOT, name).unwrap().values().unwrap();
    let azimuths = values("azimuth");
    let ranges = values("range");
    let rates = values("RATE");
    let zh = values("DBZH");
    let qualities = values("QUALITY");
    let gate_at = |index: usize| RainGate {
        azimuth_deg: azimuths[index / ranges.len()],
        range_km: ranges[index % ranges.len()] / 1000.0,
        rate_mm_h: rates[index],
        zh_dbz: zh[index],
        quality: qualities[index],
    };
    (0..rates.len()).map(gate_at).collect()
}
