//! Which years of a cell count, by the rule for gauges.
//!
//! A *tally* holds, for each month of a series, the count of measured steps and the largest depths.

use hyeto_gauge::completeness::{
    COMPLETE_SHARE, MeasuredMonth, MeasuredYear, PartOfYear, shares_by_coverage, storm_shares,
    whole_year_depths,
};

use super::axis::GridYear;
use super::cell_tally::{PartTally, part_width};
use super::plan::GridPlan;

/// A month must have values in this many years to show what its rain is like. The value is hyeto's
/// own choice, as for gauges.
const FEWEST_YEARS_OF_A_MONTH: usize = 3;

impl GridPlan {
    /// Gives the maximum that is fitted for each year of a cell, at the measured duration with this
    /// index. A year that gives none has None.
    pub(super) fn counted_maxima(
        &self,
        cell_tally: &[f32],
        duration_index: usize,
    ) -> Vec<Option<f64>> {
        let years = cell_tally
            .chunks(self.tally_width())
            .zip(&self.input.axis.years);
        let mut complete_mm = Vec::with_capacity(years.len());
        let mut has_partial_year = false;
        for (numbers, year) in years.clone() {
            let steps: f64 = self.parts_in(numbers).map(PartTally::measured_steps).sum();
            let depths_mm = self
                .parts_in(numbers)
                .map(|part| part.largest_mm(duration_index));
            let is_complete = steps >= year.steps as f64;
            has_partial_year |= steps > 0.0 && !is_complete;
            complete_mm.push(is_complete.then(|| depths_mm.fold(0.0, f64::max)));
        }
        // Maxima of months tell nothing of the storms that were missed, so all must be there.
        if self.input.axis.step.is_none() || !has_partial_year {
            return complete_mm;
        }
        let measured: Vec<MeasuredYear> = years
            .map(|(numbers, year)| measured_year(self.parts_in(numbers), year, duration_index))
            .collect();
        self.with_partial_years(&measured, duration_index)
    }

    /// Divides the tally of one or more years into the tallies of their parts.
    pub(super) fn parts_in<'a>(
        &self,
        numbers: &'a [f32],
    ) -> impl Iterator<Item = PartTally<'a>> + use<'a> {
        let width = part_width(self.table.measured.len(), &self.input.axis);
        numbers.chunks(width).map(|numbers| PartTally { numbers })
    }

    /// Gives the maximum that is fitted for each year of a series with gaps.
    fn with_partial_years(
        &self,
        measured: &[MeasuredYear],
        duration_index: usize,
    ) -> Vec<Option<f64>> {
        let shares = if shows_every_month(measured) {
            // A value that is a window of its own counts as one step.
            let steps = self.window_steps().get(duration_index).copied();
            storm_shares(measured, steps.unwrap_or(1) as usize)
        } else {
            shares_by_coverage(measured)
        };
        let mut parts = Vec::with_capacity(measured.len());
        for (year, mut storm_share) in measured.iter().zip(shares) {
            if !self.options.partial_years {
                storm_share = f64::from(storm_share >= COMPLETE_SHARE);
            }
            parts.push((storm_share > 0.0).then_some(PartOfYear {
                largest_mm: year.largest_mm,
                storm_share,
            }));
        }
        whole_year_depths(&parts)
    }
}

/// Tells whether every month has values in enough years to show what its rain is like.
fn shows_every_month(years: &[MeasuredYear]) -> bool {
    (0..12).all(|month| {
        let with_values = years
            .iter()
            .filter(|year| year.months[month].measured_steps > 0.0);
        with_values.count() >= FEWEST_YEARS_OF_A_MONTH
    })
}

/// Describes what was measured of one year of a series, month by month.
fn measured_year<'a>(
    tallies: impl Iterator<Item = PartTally<'a>>,
    year: &GridYear,
    duration_index: usize,
) -> MeasuredYear {
    let mut measured = MeasuredYear {
        months: Default::default(),
        largest_mm: 0.0,
        largest_step_mm: 0.0,
    };
    for (index, tally) in tallies.enumerate() {
        measured.months[index] = MeasuredMonth {
            expected_steps: year.parts[index].steps as f64,
            measured_steps: tally.measured_steps(),
            gaps: tally.gaps(),
            largest_mm: tally.largest_mm(duration_index),
        };
        measured.largest_mm = measured.largest_mm.max(tally.largest_mm(duration_index));
        measured.largest_step_mm = measured.largest_step_mm.max(tally.largest_step_mm());
    }
    measured
}
