//! One grid in one file, or in many that follow one another in time.
//!
//! A [`Part`] is one of those files, and a [`Slab`] is the block of its values that is read at
//! once. A tally is all that is kept of the values: for each cell and year, the count of measured
//! steps and the largest depth of each duration.

use std::ops::Range;

use hyeto_base::{Error, Progress, Source, message};
use hyeto_idf::grid::GridPlan;
use hyeto_netcdf::netcdf::recognises;
use hyeto_rain_table::ReadOptions;
use hyeto_table::{list_files, signature};

use crate::description::Description;
use crate::dimensions::Slab;
use crate::part::Part;
use crate::space::Space;

/// This many values are read at a time, unless long windows need more.
const VALUES_AT_ONCE: usize = 4_000_000;

/// An open grid.
pub struct GridFiles {
    /// Its cells.
    pub space: Space,
    /// Its files, from the earliest on.
    parts: Vec<Part>,
}

impl GridFiles {
    /// Opens files, or folders of them, that are given in any order. They may differ only in time.
    pub fn open(sources: &[Source], options: &ReadOptions) -> Result<Self, Error> {
        let files = netcdf_files(sources)?;
        let Some((first_file, other_files)) = files.split_first() else {
            let error = Error::invalid("holds no NetCDF file");
            let error = error.with_remedy("Name a grid, or a folder of them");
            return Err(error.in_sources(sources));
        };
        let open = |file: &Source| Part::open(file, options).map_err(|error| error.in_source(file));
        let (first, space) = open(first_file)?;
        let name = first.description.rain.name.clone();
        let mut parts = vec![first];
        for file in other_files {
            let (mut part, own_space) = open(file)?;
            if part.description.rain.name != name || !own_space.is_like(&space) {
                return Err(differs_from(first_file).in_source(file));
            }
            // One file stays open, because a gzipped one would have to be unpacked again. The
            // others are closed, because the system limits how many files may be open.
            part.dataset = None;
            parts.push(part);
        }
        let parts = in_order_of_time(parts)?;
        Ok(Self { space, parts })
    }

    /// Lists what each file says of its rain, from the earliest on.
    pub fn descriptions(&self) -> Vec<&Description> {
        self.parts.iter().map(|part| &part.description).collect()
    }

    /// Reads a slab, whose times are counted through all files. The values are in the order of
    /// time, row and column.
    pub fn read(&self, slab: &Slab) -> Result<Vec<f64>, Error> {
        let mut values = Vec::new();
        let mut earlier_times = 0;
        for part in &self.parts {
            let within_part =
                |time: usize| time.saturating_sub(earlier_times).min(part.time_count());
            let own = Slab {
                times: within_part(slab.times.start)..within_part(slab.times.end),
                ..slab.clone()
            };
            if !own.times.is_empty() {
                part.with_rain(|rain| part.order.append(rain, &own, &mut values))?;
            }
            earlier_times += part.time_count();
        }
        Ok(values)
    }

    /// Reads some rows at all times, and gives their tally. Progress advances by one step for each
    /// value.
    pub fn tally(
        &self,
        plan: &GridPlan,
        rows: Range<usize>,
        progress: &dyn Progress,
    ) -> Result<Vec<f32>, Error> {
        let columns = 0..self.space.columns.size;
        let cells = rows.len() * columns.len();
        // The lead is how many earlier times the longest window needs. Reading at least twice as
        // many makes sure that most of the values in memory are new.
        let times_at_once = (VALUES_AT_ONCE / cells).max(2 * plan.lead()).max(1);
        let mut running = RunningTally::new(plan, cells);
        for part in &self.parts {
            part.with_rain(|rain| {
                for start in (0..part.time_count()).step_by(times_at_once) {
                    let slab = Slab {
                        times: start..part.time_count().min(start + times_at_once),
                        rows: rows.clone().into(),
                        columns: columns.clone().into(),
                    };
                    part.order.append(rain, &slab, &mut running.values)?;
                    running.add_appended(slab.times.len());
                    progress.advance((slab.times.len() * cells) as u64)?;
                }
                Ok(())
            })?;
        }
        Ok(running.tally)
    }
}

/// Lists the files that are named, and those in the named folders that are NetCDF.
fn netcdf_files(sources: &[Source]) -> Result<Vec<Source>, Error> {
    let is_netcdf = |file: &Source| signature(file).is_ok_and(|bytes| recognises(&bytes));
    let mut files = list_files(sources)?;
    files.retain(|file| sources.contains(file) || is_netcdf(file));
    Ok(files)
}

/// Sorts the files of a grid by their first times.
fn in_order_of_time(parts: Vec<Part>) -> Result<Vec<Part>, Error> {
    let mut dated = Vec::new();
    for part in parts {
        let first = part.description.times.first();
        let first = first.map_err(|error| error.in_source(&part.source))?;
        dated.push((first.seconds, part));
    }
    dated.sort_by(|(start, _), (other, _)| start.cmp(other));
    Ok(dated.into_iter().map(|(_, part)| part).collect())
}

/// Makes the error for a file that does not continue the grid of the first one.
fn differs_from(first_file: &Source) -> Error {
    let cause = message!(
        "has other cells or another variable than {first_file}",
        first_file
    );
    Error::invalid(cause).with_remedy("Give files that differ only in time")
}

/// A tally that grows as values are read, time after time.
struct RunningTally<'a> {
    /// The times, durations and options, which are the same for all cells.
    plan: &'a GridPlan,
    /// The count of cells.
    cells: usize,
    /// The tally of all years so far.
    tally: Vec<f32>,
    /// The count of times that it has taken in.
    times_added: usize,
    /// The values of the latest times: all cells of one time, then all cells of the next. They are
    /// kept while a later window can still reach back to them.
    values: Vec<f64>,
}

impl<'a> RunningTally<'a> {
    /// Begins the tally of this many cells.
    fn new(plan: &'a GridPlan, cells: usize) -> Self {
        Self {
            plan,
            cells,
            tally: vec![0.0; cells * plan.cell_tally_width()],
            times_added: 0,
            values: Vec::new(),
        }
    }

    /// Adds the last `time_count` times of `values` to the tally, and then drops the values that no
    /// later window needs.
    fn add_appended(&mut self, time_count: usize) {
        let cells = self.cells;
        let values = &self.values[..];
        let new_times = self.times_added..self.times_added + time_count;
        let first_time_held = new_times.end - values.len() / cells;
        let value = |cell_index: usize, time_index: usize| {
            values[(time_index - first_time_held) * cells + cell_index]
        };
        let all_years = 0..self.plan.year_count();
        self.plan
            .tally(value, new_times, all_years, &mut self.tally);

        self.times_added += time_count;
        let out_of_reach = values.len().saturating_sub(self.plan.lead() * cells);
        self.values.drain(..out_of_reach);
    }
}
