//! What a method of design rainfall must say about itself, and do.
//!
//! A *family* is a kind of distribution, such as Gumbel. A *filled* year is a missing one that was
//! estimated from neighbours. Curves *cross* when the depths of two durations contradict each
//! other, as when the longer has less rain.

use hyeto_base::{Cancelled, Notices, Progress};
use hyeto_extremes::{Estimator, Family, Fit, Ranking};
use hyeto_gauge::infill::Infill;
use hyeto_gauge::network::Network;

use super::curves::Estimates;
use super::task::Task;
use crate::crossing::Crossings;
use crate::depths::Depths;

/// A method of design rainfall.
///
/// Only the first three functions must be written. The defaults of the others suit a method that
/// fits each station's observed annual maxima alone, and takes its intervals from the bootstrap.
pub(crate) trait DesignMethod: Sync {
    /// Gives the name by which users choose the method, in lower case.
    fn name(&self) -> String;

    /// Describes how the distribution is found, in full sentences for the report.
    fn describe(&self) -> String;

    /// Finds the curves of every station in the task's network, from the task's years.
    ///
    /// A station that cannot be fitted is no error: its outcome holds the reason.
    fn estimate(&self, task: Task<'_>, progress: &dyn Progress) -> Result<Estimates, Cancelled>;

    /// Lists the other stations on whose maxima a station's depths mainly rest, by their indices.
    fn lenders(&self, _network: &Network, _station: usize) -> Vec<usize> {
        Vec::new()
    }

    /// Estimates the depths of the task's first station again, after a small change to its maxima.
    /// `fits` are those that it had before. None if it cannot be fitted.
    fn refit_first(&self, task: Task<'_>, _fits: &[Fit]) -> Option<Depths> {
        let first = self.estimate(task, &()).ok()?.stations.into_iter().next()?;
        Some(first.ok()?.table.depths)
    }

    /// Describes how the intervals are found, in full sentences for the report.
    fn describe_intervals(&self, replicates: usize) -> String {
        format!(
            "The 2.5th and 97.5th percentiles of {replicates} bootstrap replicates. Each draws \
             whole years across all stations and durations, and repeats any infill and choice of \
             family. They show the error of sampling, not that of the gauges, of scaling or of a \
             changing climate."
        )
    }

    /// Tells what the method needs of each gauge.
    fn input(&self) -> RequiredInput {
        RequiredInput::AnnualMaxima
    }

    /// Gives the observed years that a station needs, unless the user sets another number.
    fn default_min_years(&self) -> usize {
        10
    }

    /// Tells how missing years are filled, unless the user chooses another way.
    fn default_infill(&self) -> Infill {
        Infill::None
    }

    /// Tells whether the depths rest on filled years too. If not, the method is given none.
    fn uses_filled_years(&self) -> bool {
        false
    }

    /// Gives the reason why this method does not repair curves that cross, or None if it does
    /// repair them. The text follows the word "because" in a warning.
    fn leaves_crossings_because(&self) -> Option<&'static str> {
        None
    }

    /// Tells what becomes of curves that cross. Do not override this: it follows from
    /// [`leaves_crossings_because`](Self::leaves_crossings_because).
    fn crossings(&self) -> Crossings {
        match self.leaves_crossings_because() {
            Some(_) => Crossings::Left,
            None => Crossings::Repaired,
        }
    }

    /// Tells how each station's ranking of families relates to the design.
    fn ranking_role(&self) -> RankingRole {
        RankingRole::Comparison
    }

    /// Tells whether a validation scores the method, given the input that it needs.
    fn is_validated(&self) -> bool {
        true
    }

    /// Tells whether and how the method works on a grid.
    fn on_grid(&self) -> OnGrid {
        OnGrid::EachCellAlone
    }

    /// Adds what every user of the method should know, whatever the data.
    fn caution(&self, _notices: &mut Notices) {}

    /// Adds what the user should know of one station's ranking of families.
    fn comment_on_ranking(&self, _station: &str, _ranking: &Ranking, _notices: &mut Notices) {}
}

/// What a method needs of a gauge. A later variant includes the earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RequiredInput {
    /// The annual maxima, from a record or from a table.
    AnnualMaxima,
    /// The peaks over a threshold as well, which only a record can give.
    Peaks,
}

/// How a station's ranking of families relates to its design depths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RankingRole {
    /// Six families are ranked only to show what the best-fit method would give.
    Comparison,
    /// Six families are ranked, and the first of them gives the design.
    Choice,
    /// One family gives the design, and it alone is scored.
    SoleFamily(Family, Estimator),
}

/// Whether and how a method works on a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnGrid {
    /// The method is for gauges only.
    Unsuited,
    /// Each cell is estimated as a network of one station.
    EachCellAlone,
    /// The cells are estimated together, with the cells around each as its neighbours.
    WithNeighbours {
        /// A cell's neighbours lie within this many cells each way.
        reach: usize,
        /// A cell's depths depend on nothing that is more than this many cells away.
        halo: usize,
        /// What the method does with the neighbours, as a sentence for the report.
        description: &'static str,
    },
}
