//! Asking a sample of a grid's values whether they are what the attributes say.
//!
//! The sampled cells go through the same checks as gauges. An *input* is an index along the grid's
//! dimension of time. The limits here are hyeto's own choices.

use hyeto_base::time::clock_time;
use hyeto_base::{Duration, Error, message};
use hyeto_cf::{
    Extent, Validity, YearPart, check_magnitude, check_magnitude_of_years, recurring_codes,
};
use hyeto_gauge::quality::{Fault, find_fault};
use hyeto_gauge::{
    AnnualMaximum, Gauge, MaximaSeries, Measurements, Reading, Record, Station, YearStatus,
};
use hyeto_idf::grid::Covering;
use hyeto_rain_table::ReadOptions;
use rayon::prelude::*;

use crate::description::{ALL_CELLS, Described};
use crate::dimensions::Slab;
use crate::sample::{Sample, stretches_of_time};

/// At most this many of the sampled cells are checked as gauges.
const MOST_GAUGES: usize = 24;
/// A cell is made into a record only if that has at most this many steps, absent ones included.
const MOST_STEPS: i64 = 20_000_000;

impl Described {
    /// Reads a sample of a grid with so many rows and columns, and corrects the conversion of its
    /// values by what the sample shows. Fails if the values do not behave like rain.
    ///
    /// `read` gives the values of a slab in the order of time, row and column. They are unpacked,
    /// with NaN for fill values.
    pub fn examine(
        &mut self,
        rows: usize,
        columns: usize,
        mut read: impl FnMut(&Slab) -> Result<Vec<f64>, Error>,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let all_times = Vec::from_iter(std::iter::once(0..self.input.axis.input_count()));
        let some_years = stretches_of_time(&self.input.axis, rows * columns);
        if some_years != all_times {
            let mut first_look = self.clone();
            let sample = Sample::read(some_years, rows, columns, &mut read)?;
            if first_look.follow_sample(sample, options).is_ok() {
                *self = first_look;
                return Ok(());
            }
        }
        // A refusal rests on all the years, so that its figures and dates are right.
        self.follow_sample(Sample::read(all_times, rows, columns, read)?, options)
    }

    /// Does the work of [`examine`](Self::examine) on one sample.
    fn follow_sample(&mut self, mut sample: Sample, options: &ReadOptions) -> Result<(), Error> {
        self.find_missing_values(&sample)?;
        keep_cells_with_rain(&mut sample);
        if self.starts.is_empty() {
            return Ok(());
        }
        if let Covering::Step(step) = self.input.covering {
            self.follow_running_totals(&sample, step, options)?;
        }
        self.refuse_faults(&sample)
    }

    /// Finds the codes that no attribute declares, judges the valid range, and refuses values of an
    /// impossible sign or size.
    fn find_missing_values(&mut self, sample: &Sample) -> Result<(), Error> {
        let conversion = &mut self.input.conversion;
        let is_trusted = self.provenance.is_trusted;
        if !is_trusted {
            let known = &conversion.missing_codes;
            let found = recurring_codes(&sample.cells, known, conversion.to_mm, &mut self.notices);
            conversion.missing_codes.extend(found);
        }
        let mut cells = Vec::new();
        for cell in &sample.cells {
            let at_inputs = sample.inputs.iter().zip(cell);
            cells.push(Vec::from_iter(
                at_inputs.map(|(&input, &value)| conversion.scaled(value, input)),
            ));
        }
        let mut values = cells.concat();
        values.retain(|value| !value.is_nan());
        let to_mm = conversion.to_mm;
        let validity = Validity::judge(
            self.limits,
            values.iter().copied(),
            Extent::Sample,
            to_mm,
            &mut self.notices,
        );
        conversion.lowest_dry_mm = validity.lowest_dry * to_mm;
        conversion.highest_mm = validity.highest * to_mm;
        validity.check_negatives(&values, Extent::Sample, is_trusted, &mut self.notices)?;
        let read_as = self.meaning.read_as(self.input.covering.duration());
        if is_trusted {
            return Ok(());
        }
        check_magnitude_of_years(&cells, &self.years_among(&sample.inputs), read_as)?;
        check_magnitude(&cells, read_as)
    }

    /// Lists the calendar years that have some of these inputs, each with the positions of its own.
    fn years_among(&self, inputs: &[usize]) -> Vec<YearPart> {
        let mut years: Vec<YearPart> = Vec::new();
        let starts = inputs.iter().filter_map(|&input| self.starts.get(input));
        for (position, &start) in starts.enumerate() {
            let number = clock_time(start).year();
            match years.last_mut() {
                Some(year) if year.number == number => year.positions.end += 1,
                _ => years.push(YearPart {
                    number,
                    positions: position..position + 1,
                }),
            }
        }
        years
    }

    /// Checks the sampled cells as gauges, and fails if half of them or more have a fault.
    fn refuse_faults(&self, sample: &Sample) -> Result<(), Error> {
        let fault_of = |cell: &Vec<f64>| find_fault(&self.as_gauge(cell, &sample.inputs)?);
        let faults: Vec<Fault> = sample.cells.par_iter().filter_map(fault_of).collect();
        let count_alike = |fault: &&Fault| {
            let alike = faults.iter().filter(|other| other.remedy == fault.remedy);
            alike.count()
        };
        let commonest = faults.iter().max_by_key(count_alike);
        let Some(fault) = commonest.filter(|_| 2 * faults.len() >= sample.cells.len()) else {
            return Ok(());
        };
        let cause = message!(
            "in {count} of {sampled} sampled cells there is a fault. In one, {cause}",
            count = faults.len(),
            sampled = sample.cells.len(),
            cause = fault.cause
        );
        Err(Error::ambiguous(cause).with_remedy(fault.advice_for_all()))
    }

    /// Makes a gauge of a cell's values at some inputs. None if its record would be too long.
    fn as_gauge(&self, cell: &[f64], inputs: &[usize]) -> Option<Gauge> {
        let depth_at = |position: usize| {
            let input = inputs[position];
            let has_value_before = position > 0 && inputs[position - 1] + 1 == input;
            let before = || {
                if has_value_before {
                    cell[position - 1]
                } else {
                    f64::NAN
                }
            };
            self.input
                .conversion
                .depth_mm(input, cell[position], before)
        };
        let depths_mm: Vec<f64> = (0..inputs.len()).map(depth_at).collect();
        let measurements = match self.input.covering {
            Covering::Step(step) => Measurements::Record(self.record_of(&depths_mm, inputs, step)?),
            Covering::Window { duration, step } => Measurements::Maxima(vec![MaximaSeries {
                duration,
                step,
                season: None,
                years: self.annual_maxima_of(&depths_mm, inputs),
            }]),
        };
        Some(Gauge {
            provenance: self.provenance,
            ..Gauge::new(Station::new(ALL_CELLS), measurements)
        })
    }

    /// Makes the record of the depths at some inputs. None if it would be too long.
    fn record_of(&self, depths_mm: &[f64], inputs: &[usize], step: Duration) -> Option<Record> {
        let start = self.starts[0];
        let index_of = |time: i64| (time - start + step.seconds() / 2) / step.seconds();
        let length = index_of(*self.starts.iter().max()?) + 1;
        if length > MOST_STEPS {
            return None;
        }
        let mut readings = vec![Reading::MISSING; length as usize];
        for (&input, &depth_mm) in inputs.iter().zip(depths_mm) {
            let reading = readings.get_mut(index_of(self.starts[input]) as usize)?;
            *reading = Reading::from_mm(depth_mm).unwrap_or(Reading::MISSING);
        }
        Some(Record {
            start,
            utc_offset: None,
            step,
            readings,
        })
    }

    /// Finds the largest of the depths at some inputs, in each year that has any.
    fn annual_maxima_of(&self, depths_mm: &[f64], inputs: &[usize]) -> Vec<AnnualMaximum> {
        let mut maxima: Vec<AnnualMaximum> = Vec::new();
        for year in self.years_among(inputs) {
            let own = &depths_mm[year.positions];
            let largest_mm = own.iter().copied().fold(f64::NAN, f64::max);
            if !largest_mm.is_nan() {
                maxima.push(AnnualMaximum {
                    year: year.number,
                    depth_mm: Some(largest_mm),
                    coverage: None,
                    storm_share: None,
                    status: YearStatus::Observed,
                });
            }
        }
        maxima
    }
}

/// Keeps at most [`MOST_GAUGES`] of the cells whose values vary. The others are sea or desert, and
/// tell nothing.
fn keep_cells_with_rain(sample: &mut Sample) {
    sample.cells.retain(|cell| {
        let mut values = cell.iter().filter(|value| !value.is_nan());
        let first = values.next();
        values.any(|value| Some(value) != first)
    });
    let step = sample.cells.len().div_ceil(MOST_GAUGES).max(1);
    sample.cells = sample.cells.drain(..).step_by(step).collect();
}
