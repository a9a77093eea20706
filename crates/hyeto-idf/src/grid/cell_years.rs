//! Which years of a cell count, by the rule for gauges.
//!
//! A *tally* holds less than a gauge's record. It knows which months have gaps but not how long
//! each is, and it knows only one storm a year. Missing steps are therefore spread evenly over the
//! months that are partly measured, and the seasons come from the months of the annual maxima.

use hyeto_gauge::completeness::{
    COMPLETE_SHARE, MeasuredMonth, MeasuredYear, PartOfYear, shares_by_coverage, storm_shares,
    whole_year_depths,
};

use super::axis::GridYear;
use super::cell_tally::YearTally;
use super::plan::GridPlan;

/// A month must have values in this many years to show what its rain is like. The value is hyeto's
/// own choice, as for gauges.
const FEWEST_YEARS_OF_A_MONTH: usize = 3;

impl GridPlan {
    /// Gives the maximum that is fitted for each year of a cell, at the measured duration with this
    /// index. A year that gives none has None.
    pub(super) fn counted_maxima<'a>(
        &self,
        tallies: impl Iterator<Item = YearTally<'a>> + Clone,
        duration_index: usize,
    ) -> Vec<Option<f64>> {
        let years = tallies.zip(&self.input.axis.years);
        let is_partly_measured = |(tally, year): (YearTally<'_>, &GridYear)| {
            tally.measured_steps() > 0.0 && tally.measured_steps() < year.steps as f64
        };
        // Maxima of months tell nothing of the storms that were missed, so all must be there.
        if self.input.axis.step.is_none() || !years.clone().any(is_partly_measured) {
            let maximum = |(tally, year): (YearTally<'_>, &GridYear)| {
                (tally.measured_steps() >= year.steps as f64)
                    .then(|| tally.largest_mm(duration_index))
            };
            return years.map(maximum).collect();
        }
        let measured: Vec<MeasuredYear> = years
            .map(|(tally, year)| measured_year(tally, year, duration_index))
            .collect();
        let shares = if shows_every_month(&measured) {
            // A value that is a window of its own counts as one step.
            let steps = self.window_steps().get(duration_index).copied();
            storm_shares(&measured, steps.unwrap_or(1) as usize)
        } else {
            shares_by_coverage(&measured)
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
fn measured_year(tally: YearTally<'_>, year: &GridYear, duration_index: usize) -> MeasuredYear {
    let mut months = [MeasuredMonth::default(); 12];
    let mut inputs_beside_gaps = 0.0;
    let mut measured_beside_gaps = tally.measured_steps();
    for (index, month) in year.months.iter().enumerate() {
        months[index].expected_steps = month.steps as f64;
        months[index].gaps = month.absences as f64;
        if !tally.is_measured_in(index) {
            continue;
        }
        let inputs = month.inputs.len() as f64;
        months[index].measured_steps = inputs;
        if tally.has_gap_in(index) {
            inputs_beside_gaps += inputs;
        } else {
            measured_beside_gaps -= inputs;
        }
    }
    for (index, month) in months.iter_mut().enumerate() {
        if tally.is_measured_in(index) && tally.has_gap_in(index) {
            let portion = month.measured_steps / inputs_beside_gaps;
            month.measured_steps = portion * measured_beside_gaps;
            month.gaps += portion * tally.gaps();
        }
    }
    let largest_mm = tally.largest_mm(duration_index);
    months[tally.wettest_month()].largest_mm = largest_mm;
    MeasuredYear {
        months,
        largest_mm,
        largest_step_mm: tally.largest_mm(0),
    }
}
