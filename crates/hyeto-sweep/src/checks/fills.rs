//! Taking out the fill values that a file does not declare.

use super::fading::settle_fill;
use super::fault::{FillMeaning, MomentFault};
use super::fill_search::{LEAST_HUGE_VALUE, Search, Verdict, WEATHER_DBZ};
use super::inspection::Inspection;
use super::sample::Stretches;
use crate::quantity::Quantity;

/// A top of Zh from here up takes nothing from the rain, which is capped for hail.
const HARMLESS_TOP_DBZ: f32 = 53.0;
/// The other moments matter only from this Zh up.
const LEAST_ECHO_DBZ: f32 = 10.0;

/// Replaces the fills of Zh by no echo or no data. Tells whether any was taken as no echo.
pub(super) fn check_zh(inspection: &mut Inspection<'_>) -> bool {
    let mut has_no_echo_fill = false;
    for quantity in [Quantity::Zh, Quantity::UnfilteredZh] {
        let stretches = inspection.stretches_of(quantity);
        let search = Search::new(inspection, quantity, &stretches, |_| true);
        let mut fills = Vec::new();
        let mut clipped_top = None;
        for value in search.suspect_dbz() {
            // Clutter can be level, and the unfiltered Zh is there to show it.
            let may_be_fill = quantity == Quantity::Zh
                || !WEATHER_DBZ.contains(&value)
                || inspection.has_fill_in_zh(value);
            if !may_be_fill {
                continue;
            }
            match search.judge_zh(value) {
                Verdict::Measurement => {}
                Verdict::ClippedTop => clipped_top = Some(value),
                Verdict::Fill { tolerance } => fills.push((value, search.mark(value, tolerance))),
            }
        }
        if let Some(top_dbz) = clipped_top
            && top_dbz < HARMLESS_TOP_DBZ
            && quantity == Quantity::Zh
        {
            inspection.faults.push(MomentFault::Clipped { top_dbz });
        }
        // All are cleared first, so that none is taken for an echo beside another.
        for (_, is_fill) in &fills {
            clear(inspection.values_mut(quantity), is_fill);
        }
        clear_huge_values(inspection, quantity);
        for (value, is_fill) in fills {
            let meaning = settle_fill(inspection.sweep_mut(), quantity, value, &is_fill);
            if quantity == Quantity::Zh {
                has_no_echo_fill |= meaning == FillMeaning::NoEcho;
                inspection.faults.push(MomentFault::Fill {
                    quantity,
                    value,
                    meaning,
                });
            }
        }
    }
    has_no_echo_fill
}

/// Replaces the fills of the other moments by no data, if they occur within echo.
pub(super) fn check_other_moments(inspection: &mut Inspection<'_>) {
    let gates = inspection.sweep().header.gates;
    let has_echo = |stretch: &[f32]| stretch[stretch.len() / 2] >= LEAST_ECHO_DBZ;
    let stretches = Stretches::pick(inspection.values(Quantity::Zh), gates, has_echo);
    for quantity in [
        Quantity::Zdr,
        Quantity::PhiDp,
        Quantity::RhoHv,
        Quantity::Kdp,
    ] {
        if !inspection.has(quantity)
            || (quantity == Quantity::Kdp && inspection.sweep().has_phase())
        {
            continue;
        }
        let zh = inspection.values(Quantity::Zh);
        let search = Search::new(inspection, quantity, &stretches, |index| {
            zh[index] >= LEAST_ECHO_DBZ
        });
        let mut fills = Vec::new();
        for value in search.outstanding_values() {
            if let Verdict::Fill { tolerance } = search.judge(quantity, value) {
                fills.push((value, search.mark(value, tolerance)));
            }
        }
        for (value, is_fill) in fills {
            clear(inspection.values_mut(quantity), &is_fill);
            let meaning = FillMeaning::NoData;
            inspection.faults.push(MomentFault::Fill {
                quantity,
                value,
                meaning,
            });
        }
    }
}

/// Marks as no data any value that is far too large for a quantity in its proper unit. This catches
/// the fills that are too rare to stand out.
pub(super) fn clear_huge_values(inspection: &mut Inspection<'_>, quantity: Quantity) {
    let is_huge = |value: f32| (value.abs() >= LEAST_HUGE_VALUE) & (value.abs() < f32::INFINITY);
    // A fold, unlike `any`, compiles to a loop that tests many gates at once.
    if inspection
        .values(quantity)
        .iter()
        .fold(false, |found, &value| found | is_huge(value))
    {
        for value in inspection.values_mut(quantity) {
            if is_huge(*value) {
                *value = f32::NAN;
            }
        }
    }
}

/// Marks as no data the gates that hold a fill.
fn clear(field: &mut [f32], is_fill: &[bool]) {
    for (value, &is_fill) in field.iter_mut().zip(is_fill) {
        if is_fill {
            *value = f32::NAN;
        }
    }
}
