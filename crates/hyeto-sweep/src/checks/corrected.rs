//! Finding a Zh that is corrected for attenuation already, so that it is not corrected twice.
//!
//! The file may say so in the field's name or history. Otherwise the unfiltered Zh shows it: a
//! radar's filter only takes power away, so a Zh that rises above the unfiltered one through rain
//! has had something added. A field of the attenuation along the path (PIA) suggests it too, unless
//! the corrected Zh is another field or the unfiltered Zh shows that nothing was added.

use super::fault::{CorrectionSign, MomentFault};
use super::inspection::Inspection;
use crate::label::Label;
use crate::median::median;
use crate::quantity::Quantity;

/// Rain of this strength attenuates the beam.
const HEAVY_DBZ: f32 = 35.0;
/// A ray is compared only if it has this length of such rain.
const LEAST_HEAVY_KM: f64 = 2.0;
/// The two fields are compared where both are at least this strong, and so well above the noise.
const LEAST_DBZ: f32 = 10.0;
/// They are compared on this many rays, which are those with the most heavy rain.
const RAYS_COMPARED: usize = 9;
/// Their difference before and after the heavy rain is the median of this many gates.
const GATES_COMPARED: usize = 9;
/// A difference that grows by less than this may be rounding.
const LEAST_GROWTH_DB: f32 = 0.9;
/// A correction for gases alone makes the difference grow by less than this.
const GASES_DB_PER_KM: f64 = 0.025;

/// Marks the sweep if its Zh is corrected already.
pub(super) fn check(inspection: &mut Inspection<'_>) {
    if let Some(sign) = find_sign(inspection) {
        inspection.sweep_mut().is_corrected = true;
        inspection.faults.push(MomentFault::Corrected(sign));
    }
}

/// Finds the best evidence that Zh is corrected, if there is any.
fn find_sign(inspection: &Inspection<'_>) -> Option<CorrectionSign> {
    let label = inspection.label(Quantity::Zh);
    if is_corrected_name(&label.name) {
        return Some(CorrectionSign::Stated(label.name));
    }
    if tells_of_correction(&label.history) {
        return Some(CorrectionSign::Stated(label.history));
    }
    let growths = rays_with_growth(inspection);
    if growths.is_empty() {
        return attenuation_field(&label).map(CorrectionSign::Beside);
    }
    let growing = growths.iter().filter(|&&grows| grows).count();
    (2 * growing > growths.len()).then_some(CorrectionSign::GrowingDifference)
}

/// Splits a name or a text into its words, in lower case.
fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.map(str::to_lowercase).collect()
}

/// Tells whether a field's name is like `corrected_reflectivity`, `DBZH_CORR` or `DBZH_AC`.
fn is_corrected_name(name: &str) -> bool {
    let is_mark = |word: &String| ["corrected", "corr", "attcorr", "ac"].contains(&word.as_str());
    let is_of_other_correction =
        |word: &String| ["clutter", "noise", "bias", "range"].contains(&word.as_str());
    let words = words_of(name);
    words.iter().any(is_mark) && !words.iter().any(is_of_other_correction)
}

/// Tells whether a field's history names a correction for the attenuation by rain.
fn tells_of_correction(history: &str) -> bool {
    let words = words_of(history);
    let names_it = |word: &String| {
        ["att", "attcorr", "zphi"].contains(&word.as_str()) || word.starts_with("attenuation")
    };
    let denials = [
        "no",
        "not",
        "without",
        "before",
        "uncorrected",
        "gas",
        "gaseous",
        "atmospheric",
    ];
    words.iter().any(names_it) && !words.iter().any(|word| denials.contains(&word.as_str()))
}

/// Gives the name of the file's field of PIA, unless it belongs to another, corrected Zh.
fn attenuation_field(label: &Label) -> Option<String> {
    let is_corrected_zh = |name: &String| {
        let is_zh =
            |word: &String| word.starts_with("dbz") || word == "reflectivity" || word == "zh";
        is_corrected_name(name) && words_of(name).iter().any(is_zh)
    };
    if Quantity::is_name_of_unfiltered_zh(&label.name) || label.siblings.iter().any(is_corrected_zh)
    {
        return None;
    }
    let is_pia = |name: &&String| {
        ["pia", "path_integrated_attenuation"].contains(&name.to_lowercase().as_str())
    };
    label.siblings.iter().find(is_pia).cloned()
}

/// Tells for each of the rays with the most heavy rain whether Zh rises above the unfiltered Zh
/// through it. There are none without heavy rain or an unfiltered Zh.
fn rays_with_growth(inspection: &Inspection<'_>) -> Vec<bool> {
    let header = &inspection.sweep().header;
    let zh_rays = inspection.values(Quantity::Zh).chunks_exact(header.gates);
    let unfiltered_rays = inspection
        .values(Quantity::UnfilteredZh)
        .chunks_exact(header.gates);
    let mut rays = Vec::new();
    for (zh, unfiltered) in zh_rays.zip(unfiltered_rays) {
        let heavy_gates = zh.iter().filter(|&&dbz| dbz >= HEAVY_DBZ).count();
        if heavy_gates as f64 * header.gate_km >= LEAST_HEAVY_KM {
            rays.push(RayPair {
                zh,
                unfiltered,
                heavy_gates,
            });
        }
    }
    rays.sort_by_key(|ray| std::cmp::Reverse(ray.heavy_gates));
    let heaviest = rays.iter().take(RAYS_COMPARED);
    heaviest
        .filter_map(|ray| ray.excess_growth_db(header.gate_km))
        .map(|excess_db| excess_db > 0.0)
        .collect()
}

/// Zh and the unfiltered Zh along one ray.
struct RayPair<'a> {
    /// Zh.
    zh: &'a [f32],
    /// The unfiltered Zh.
    unfiltered: &'a [f32],
    /// How many gates have heavy rain.
    heavy_gates: usize,
}

impl RayPair<'_> {
    /// Gives how much more Zh gains on the unfiltered Zh, from the start of the heavy rain to its
    /// end, than rounding or gases explain. None if the two cannot be compared.
    fn excess_growth_db(&self, gate_km: f64) -> Option<f32> {
        let first = self.zh.iter().position(|&dbz| dbz >= HEAVY_DBZ)?;
        let last = self.zh.iter().rposition(|&dbz| dbz >= HEAVY_DBZ)?;
        // Clutter that the filter took out makes the difference negative, which is no gain.
        let before_db = self.difference_db(first..=last)?.max(0.0);
        let after_db = self.difference_db((first..=last).rev())?;
        let by_gases_db = (GASES_DB_PER_KM * gate_km * (last - first) as f64) as f32;
        Some(after_db - before_db - LEAST_GROWTH_DB.max(by_gases_db))
    }

    /// Gives the median by which Zh is higher, at the first few of these gates that can be compared.
    fn difference_db(&self, gates: impl Iterator<Item = usize>) -> Option<f32> {
        let strong =
            gates.filter(|&gate| self.zh[gate] >= LEAST_DBZ && self.unfiltered[gate] >= LEAST_DBZ);
        let differences = strong.map(|gate| self.zh[gate] - self.unfiltered[gate]);
        median(&mut differences.take(GATES_COMPARED).collect::<Vec<_>>())
    }
}
