//! A cell as a station: its annual maxima go to the method, and its curves come back as a design.
//!
//! A *tally* holds, for each cell and year, the count of measured steps and the largest depth of
//! each duration. A `Site` is a station as the methods see it: its annual maxima of each duration,
//! and its neighbours.

use hyeto_base::Cancelled;
use hyeto_extremes::FitStatus;
use hyeto_gauge::network::{Network, Series, Site};

use super::cell_design::CellDesignMut;
use super::plan::GridPlan;
use super::status::CellStatus;
use crate::learned::LearnedRatios;
use crate::methods::{Curves, Task};
use crate::selection::{Shortfall, shortfall};

/// What a cell's tally gives a method to work on.
pub(super) struct CellMaxima {
    /// The cell as a station without neighbours, or why it cannot be fitted.
    pub site: Result<Site, CellStatus>,
    /// The count of usable years, at the duration that has the fewest.
    pub usable_years: usize,
}

impl GridPlan {
    /// Takes the annual maxima from one cell's tally, and checks that they are enough for a fit.
    pub(super) fn maxima_of(&self, cell_tally: &[f32]) -> CellMaxima {
        if self
            .parts_in(cell_tally)
            .all(|part| part.measured_steps() == 0.0)
        {
            return CellMaxima {
                site: Err(CellStatus::NoData),
                usable_years: 0,
            };
        }
        let series: Vec<Series> = (0..self.table.measured.len())
            .map(|duration_index| self.series_of(cell_tally, duration_index))
            .collect();
        let count_years = |series: &Series| series.observed.iter().flatten().count();
        CellMaxima {
            usable_years: series.iter().map(count_years).min().unwrap_or(0),
            site: self.site_of(series),
        }
    }

    /// Makes the series of the measured duration with this index. It has the usable years' maxima.
    fn series_of(&self, cell_tally: &[f32], duration_index: usize) -> Series {
        Series {
            duration: self.table.measured[duration_index],
            observed: self.counted_maxima(cell_tally, duration_index),
            is_missing: Vec::new(),
            at_least: Vec::new(),
            factor: self.factors[duration_index],
            peaks: None,
        }
    }

    /// Makes a station of a cell's series, or tells what one of them lacks for a fit.
    fn site_of(&self, series: Vec<Series>) -> Result<Site, CellStatus> {
        for one in &series {
            let depths = one.observed.iter().flatten().copied();
            match shortfall(depths, self.options.years_needed()) {
                Some(Shortfall::Years) => return Err(CellStatus::TooFewYears),
                Some(_) => return Err(CellStatus::TooLittleRain),
                None => {}
            }
        }
        Ok(Site {
            series,
            ..Site::default()
        })
    }

    /// Runs the method on a network of cells whose series have this many years. Gives the curves of
    /// each cell, or None where no distribution was found.
    pub(super) fn estimate(
        &self,
        network: &Network,
        year_count: usize,
    ) -> Result<Vec<Option<Curves>>, Cancelled> {
        let year_indices: Vec<usize> = (0..year_count).collect();
        let task = Task {
            network,
            years: &year_indices,
            infill: None,
            choices: self.options.method_choices(self.seed),
            draws: &self.draws[year_count],
        };
        // A grid counts its progress in cells, so the method gets `&()`, which ignores progress.
        let estimates = self.options.method.estimate(task, &())?;
        Ok(estimates.stations.into_iter().map(Result::ok).collect())
    }

    /// Writes a cell's status and depths, from the curves that the method found for it, if any.
    pub(super) fn write_curves(&self, curves: Option<Curves>, cell: &mut CellDesignMut<'_>) {
        let Some(Curves { fits, table, .. }) = curves else {
            cell.set_status(CellStatus::NoFit);
            return;
        };
        let crossings = self.options.method.rules().crossings();
        cell.set_depths(&table.expanded_to_plan(&self.table, &LearnedRatios::default(), crossings));
        if fits.iter().any(|fit| fit.status == FitStatus::OnBound) {
            cell.set_status(CellStatus::ShapeOnBound);
        } else {
            cell.set_status(CellStatus::Fitted);
        }
    }
}
