//! Adding up a sequence of scans, one at a time.
//!
//! Each scan comes as a raster of rain rates, and a cell is one square of that raster. A gap is an
//! interval between scans that is too long for its rain to be known.

use hyeto_base::{Error, Notices, message, setting};

use super::chain::{Chain, Stages};
use super::doubts::report_doubts;
use super::rain_field::{RainField, ScanSummary, WetGates};
use super::raster::MeanAndHighest;
use super::timeline::Timeline;
use super::total::Total;
use crate::account::Account;

/// A sequence of scans that is being added up.
///
/// Only the wettest scan is kept whole, so a long sequence needs hardly more memory than a short
/// one.
#[derive(Debug, Clone)]
pub struct Accumulator {
    /// A longer interval between scans than this many seconds is a gap.
    max_gap: i64,
    /// Each scan so far, in brief.
    scans: Vec<ScanSummary>,
    /// Each cell's rain so far.
    total: Total,
    /// The wet gates so far, counted by the law or model that gave their rain.
    wet_gates: WetGates,
    /// What was removed, corrected and filled in so far.
    account: Account,
    /// The scan with the highest mean rate, or the earliest of several equal ones. None until a
    /// scan has a cell with data.
    wettest: Option<Wettest>,
}

/// The scan with the most rain so far.
#[derive(Debug, Clone)]
struct Wettest {
    /// Its mean rate.
    mean_mm_h: f32,
    /// The scan as it was measured, as rain at each gate, and as a raster.
    stages: Stages,
}

impl Accumulator {
    /// Begins a sequence. Intervals of over `max_gap` seconds will be left out of the total.
    pub fn new(max_gap: i64) -> Self {
        Self {
            max_gap,
            scans: Vec::new(),
            total: Total::default(),
            wet_gates: WetGates::default(),
            account: Account::default(),
            wettest: None,
        }
    }

    /// Adds a scan that is later than all before it, under the name of its file.
    pub fn add(&mut self, chain: &Chain, name: String, stages: Stages) {
        let header = &stages.measured.header;
        let MeanAndHighest { mean, highest } = MeanAndHighest::of(&stages.cells);
        let hours = self.hours_since_last_scan(header.seconds);
        self.total.add(stages.cells.clone(), mean, hours);
        self.wet_gates.add(&stages.rain);
        self.account.add(&stages.account);
        let parts = chain.basin.iter().flat_map(|basin| &basin.parts);
        self.scans.push(ScanSummary {
            name,
            seconds: header.seconds,
            elevation_deg: header.elevation_deg,
            findings: stages.rain.processed.findings.clone(),
            mean_mm_h: mean,
            highest_mm_h: highest,
            basin_mean: chain.basin.as_ref().map(|basin| basin.mean(&stages.cells)),
            part_means: parts.map(|part| part.cells.mean(&stages.cells)).collect(),
        });
        let is_wettest = match &self.wettest {
            Some(wettest) => mean > wettest.mean_mm_h,
            None => !mean.is_nan(),
        };
        if is_wettest {
            self.wettest = Some(Wettest {
                mean_mm_h: mean,
                stages,
            });
        }
    }

    /// Gives the hours from the last scan to this time. It is 0 for the first scan and over a gap.
    fn hours_since_last_scan(&self, seconds: i64) -> f64 {
        match self.scans.last() {
            Some(last) if seconds - last.seconds <= self.max_gap => {
                (seconds - last.seconds) as f64 / 3600.0
            }
            _ => 0.0,
        }
    }

    /// Ends the sequence, and adds its warnings to `notices`. It fails if no scan saw anything.
    pub fn finish(self, chain: Chain, mut notices: Notices) -> Result<RainField, Error> {
        let Some(wettest) = self.wettest else {
            let cause = "no gate has a usable reflectivity: \
                         all are blocked, marked as no data, or impossible";
            let remedy = message!(
                "Check the file's packing, and {blocked}",
                blocked = setting("blocked")
            );
            return Err(Error::insufficient(cause).with_remedy(remedy));
        };
        let times = self.scans.iter().map(|scan| scan.seconds).collect();
        let mut field = RainField {
            chain,
            scans: self.scans,
            timeline: Timeline::new(times, Some(self.max_gap)),
            total_mm: self.total.depths_mm(),
            wettest: wettest.stages,
            account: self.account,
            notices: Notices::default(),
            wet_gates: self.wet_gates,
        };
        report_doubts(&field, self.total.lost_share(), &mut notices);
        field.notices = notices;
        Ok(field)
    }
}
