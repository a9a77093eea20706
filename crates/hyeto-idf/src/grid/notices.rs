//! What the user of a grid should know, whatever its values.

use hyeto_base::{NoticeKind, Notices, listed, message};

use super::plan::GridPlan;
use crate::row::Basis;

impl GridPlan {
    /// Gives the warnings and notes that follow from the plan alone.
    pub fn notices(&self) -> Notices {
        let mut notices = Notices::default();
        self.warn_of_scaling(&mut notices);
        self.note_interval_factors(&mut notices);
        self.warn_of_crossings(&mut notices);
        notices.note(
            NoticeKind::Guidance,
            "A grid's rain is a mean over its cells. Design depths at a point are higher, the \
             more so for large cells and short durations",
        );
        notices
    }

    /// Warns of the durations that are scaled from a longer one.
    fn warn_of_scaling(&self, notices: &mut Notices) {
        let mut scaled = self.durations();
        scaled.retain(|row| row.basis == Basis::Scaled);
        if let Some(rule) = &self.options.subdaily
            && !scaled.is_empty()
        {
            let message = message!(
                "The depths of {durations} were not measured: they follow from the assumed \
                 relation {rule}, which can be 40% off",
                durations = listed(scaled.iter().map(|row| row.duration)),
                rule,
            );
            notices.warn(NoticeKind::Uncertain, message);
        }
    }

    /// Notes each fixed-interval factor that is not 1.
    fn note_interval_factors(&self, notices: &mut Notices) {
        let mut corrections = Vec::new();
        for (duration, &factor) in self.table.measured.iter().zip(&self.factors) {
            if factor != 1.0 {
                corrections.push(format!("{factor} at {duration}"));
            }
        }
        if !corrections.is_empty() {
            let message = message!(
                "Maxima over fixed steps were corrected to a sliding window: {corrections}",
                corrections = listed(corrections),
            );
            notices.note(NoticeKind::Adjusted, message);
        }
    }

    /// Warns if the method leaves the curves of several durations to cross.
    fn warn_of_crossings(&self, notices: &mut Notices) {
        if let Some(reason) = self.options.method.rules().leaves_crossings_because()
            && self.table.measured.len() > 1
        {
            let message = message!(
                "Each duration is fitted on its own because {reason}, so a cell's curves may cross",
                reason,
            );
            notices
                .warn(NoticeKind::Uncertain, message)
                .with_remedy("The other methods repair that");
        }
    }
}
