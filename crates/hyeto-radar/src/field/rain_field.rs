//! The result of adding up a sequence of scans: the map of total rain, and a summary of each scan.
//!
//! A cell is one square of the map. A wet gate is a gate with an estimate of rain, and its basis is
//! the law or model that gave the estimate.

use hyeto_base::Notices;
use hyeto_echo::ScanFindings;

use super::basin::{BasinMean, WHOLE_BASIN};
use super::chain::{Chain, Stages};
use super::timeline::Timeline;
use crate::account::Account;
use crate::laws::{Citation, PowerLaw};
use crate::rate::{Basis, RainMethod, RainSweep};

/// A sum of rates is raised to this before dividing by it. If no rain fell at all, each share is
/// then 0 and not NaN.
const LEAST_SUM_MM_H: f64 = 1e-9;

/// One scan in brief.
#[derive(Debug, Clone, PartialEq)]
pub struct ScanSummary {
    /// The name of its file.
    pub name: String,
    /// When it began.
    pub seconds: i64,
    /// The elevation of its sweep.
    pub elevation_deg: f64,
    /// The offsets and the attenuation that were found.
    pub findings: ScanFindings,
    /// The mean rate of the cells that are seen, or NaN if none is.
    pub mean_mm_h: f32,
    /// The highest rate of those cells.
    pub highest_mm_h: f32,
    /// The rain over the basin, if there is one.
    pub basin_mean: Option<BasinMean>,
    /// The rain over each of the basin's named parts.
    pub part_means: Vec<BasinMean>,
}

/// The rain over a basin, or over a part of it, through time.
#[derive(Debug, Clone, PartialEq)]
pub struct BasinSeries<'a> {
    /// The part's name, or [`WHOLE_BASIN`].
    pub name: &'a str,
    /// The mean at each scan.
    pub means: Vec<BasinMean>,
}

impl BasinSeries<'_> {
    /// Lists the mean rate in mm/h at each scan.
    pub fn rates_mm_h(&self) -> Vec<f32> {
        self.means.iter().map(|mean| mean.rate_mm_h).collect()
    }
}

/// The rain of a sequence of scans.
#[derive(Debug, Clone)]
pub struct RainField {
    /// How it was made.
    pub chain: Chain,
    /// The scans in order of time. There is at least one.
    pub scans: Vec<ScanSummary>,
    /// Their times and gaps.
    pub timeline: Timeline,
    /// Each cell's rain from the first scan to the last, without the gaps. None for a lone scan.
    pub total_mm: Option<Vec<f32>>,
    /// The scan with the most rain.
    pub wettest: Stages,
    /// What was removed, corrected and filled in, over all the scans.
    pub account: Account,
    /// Warnings and notes.
    pub notices: Notices,
    /// Where the rain of the wet gates came from.
    pub(super) wet_gates: WetGates,
}

/// How much of a sequence's rain has one [`Basis`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BasisShare {
    /// The percentage of the wet gates.
    pub gates_pct: f64,
    /// The percentage of their rain.
    pub rain_pct: f64,
}

impl RainField {
    /// Cites each law that gave the rain of some gate, in the order in which they are tried.
    pub fn laws_used(&self) -> Vec<Citation> {
        let is_used = |law: &PowerLaw| self.wet_gates(Basis::from_law_form(law.form())) > 0;
        let mut citations = Vec::new();
        match &self.chain.method {
            RainMethod::Laws(blend) => {
                if self.wet_gates(Basis::Attenuation) > 0 {
                    citations.extend(blend.attenuation_law.map(|law| law.citation()));
                }
                citations.extend(blend.laws().filter(is_used).map(|law| blend.cite(law)));
            }
            RainMethod::Model(model) => {
                for law in model.fallback.laws().filter(is_used) {
                    citations.push(Citation::of(law, model.band, "Fitted to the model's pairs"));
                }
            }
        }
        citations
    }

    /// Lists the basin's mean rate in mm/h at each scan. None if there is no basin.
    pub fn basin_rates(&self) -> Option<Vec<f32>> {
        // Collecting into an `Option` gives None if any scan has no mean for a basin.
        self.scans
            .iter()
            .map(|scan| Some(scan.basin_mean?.rate_mm_h))
            .collect()
    }

    /// Lists the series of each named part of the basin, and last that of the whole. The list is
    /// empty if there is no basin.
    pub fn basin_series(&self) -> Vec<BasinSeries<'_>> {
        let Some(basin) = &self.chain.basin else {
            return Vec::new();
        };
        let mut series = Vec::new();
        for (index, part) in basin.parts.iter().enumerate() {
            let means = self.scans.iter().map(|scan| scan.part_means[index]);
            series.push(BasinSeries {
                name: &part.name,
                means: means.collect(),
            });
        }
        let means = self.scans.iter().filter_map(|scan| scan.basin_mean);
        series.push(BasinSeries {
            name: WHOLE_BASIN,
            means: means.collect(),
        });
        series
    }

    /// Counts the wet gates of all scans whose rain has this basis.
    pub fn wet_gates(&self, basis: Basis) -> u64 {
        self.wet_gates.with_basis(basis).gates
    }

    /// Tells what share of the wet gates, and of their rain, has this basis.
    pub fn share_of(&self, basis: Basis) -> BasisShare {
        let own = self.wet_gates.with_basis(basis);
        let all = self.wet_gates.all();
        BasisShare {
            gates_pct: 100.0 * own.gates as f64 / all.gates.max(1) as f64,
            rain_pct: 100.0 * own.sum_mm_h / all.sum_mm_h.max(LEAST_SUM_MM_H),
        }
    }
}

/// A number of gates, and their rain.
#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    /// The number.
    gates: u64,
    /// The sum of their rates.
    sum_mm_h: f64,
}

/// The wet gates of a sequence of scans, counted by where their rain comes from.
#[derive(Debug, Clone, Default)]
pub(super) struct WetGates {
    /// A tally for each basis, by its code.
    tallies: [Tally; Basis::ALL.len()],
}

impl WetGates {
    /// Counts the wet gates of one more scan.
    pub fn add(&mut self, rain: &RainSweep) {
        for (&basis, &rate) in rain.bases.iter().zip(&rain.rates_mm_h) {
            if basis.is_wet() {
                let tally = &mut self.tallies[basis as usize];
                tally.gates += 1;
                tally.sum_mm_h += f64::from(rate);
            }
        }
    }

    /// Gives the tally of one basis.
    fn with_basis(&self, basis: Basis) -> Tally {
        self.tallies[basis as usize]
    }

    /// Gives the tally of all the wet gates.
    fn all(&self) -> Tally {
        let mut all = Tally::default();
        for tally in self.tallies {
            all.gates += tally.gates;
            all.sum_mm_h += tally.sum_mm_h;
        }
        all
    }
}
