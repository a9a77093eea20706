//! Grids of running totals, such as ERA5-Land, which counts the rain since midnight.
//!
//! All cells are reset at the same times, so the sampled cell that shows them best speaks for all.
//! An *input* is an index along the grid's dimension of time.

use hyeto_base::{Duration, Error, NoticeKind, message, setting};
use hyeto_cf::NOISE_MM;
use hyeto_gauge::totals::{Certainty, Reset, RunningTotal, Total, examine};
use hyeto_idf::grid::CountedFrom;
use hyeto_rain_table::{ReadOptions, Values};
use rayon::prelude::*;

use crate::description::Described;
use crate::sample::Sample;

impl Described {
    /// Has the values read as running totals, if the user, the bounds or the values say so.
    pub(crate) fn follow_running_totals(
        &mut self,
        sample: &Sample,
        step: Duration,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let is_said = match options.values {
            Some(Values::Depths) => return Ok(()),
            Some(Values::Tips) => {
                return Err(Error::settings("a grid holds no tips").in_setting("values"));
            }
            Some(Values::RunningTotal) => true,
            None => self.has_bounds_of_totals,
        };
        let examine_cell = |cell: &Vec<f64>| examine(&self.totals_of(cell, &sample.inputs, step));
        let found: Vec<RunningTotal> = sample.cells.par_iter().filter_map(examine_cell).collect();
        let sure = found
            .iter()
            .filter(|total| total.certainty == Certainty::Sure);
        if !is_said && 2 * sure.count() <= sample.cells.len() {
            return Ok(());
        }
        let clearest = found
            .iter()
            .max_by_key(|total| (total.schedule.is_some(), total.certainty));
        let schedule = clearest.and_then(|total| total.schedule.as_ref());
        let counted_from = |input: usize| {
            let start = self.starts[input];
            let resets = schedule.map_or(Reset::DoesNotHappen, |own| {
                own.resets_between(start, start + step.seconds())
            });
            match resets {
                Reset::Happens => CountedFrom::Zero,
                Reset::DoesNotHappen if self.input.axis.follows_without_gap(input) => {
                    CountedFrom::ValueBefore
                }
                _ => CountedFrom::Unknown,
            }
        };
        let totals = (0..self.starts.len()).map(counted_from).collect();
        let conversion = &mut self.input.conversion;
        conversion.totals = totals;
        // The difference of two values has the noise of both.
        conversion.lowest_dry_mm = (2.0 * conversion.lowest_dry_mm).min(-NOISE_MM);
        let message = message!(
            "The values are running totals, which {behaviour}. They were turned into the rain of \
             each step",
            behaviour = clearest.map_or("rise and stay".into(), RunningTotal::behaviour)
        );
        let notice = self.notices.note(NoticeKind::Adjusted, message);
        if options.values.is_none() {
            let values = setting("values").to("depths");
            notice.with_remedy(message!("If they are not, add {values}", values));
        }
        Ok(())
    }

    /// Gives a cell's values in millimetres, each with the end of its step.
    fn totals_of(&self, cell: &[f64], inputs: &[usize], step: Duration) -> Vec<Total> {
        let mut totals = Vec::new();
        for (&input, &value) in inputs.iter().zip(cell) {
            let mm = self.input.conversion.in_mm(value, input);
            if !mm.is_nan() {
                let time = self.starts[input] + step.seconds();
                totals.push(Total { time, mm });
            }
        }
        totals
    }
}
