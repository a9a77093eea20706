//! Whether a series of annual maxima is enough to fit a distribution to.

use hyeto_base::{Message, counted, message};
use hyeto_extremes::Sample;
use hyeto_gauge::MaximaSeries;

/// A fit needs this many years with rain, however many dry years there are. The value is hyeto's
/// own choice.
const MIN_WET_YEARS: usize = 5;

/// What annual maxima lack for a fit.
pub(crate) enum Shortfall {
    /// There are too few years.
    Years,
    /// Too few of the years had rain.
    Rain {
        /// How many did.
        wet_years: usize,
    },
    /// The years with rain have too few different depths.
    DistinctDepths,
}

/// Finds what the observed depths lack for a fit, if anything.
pub(crate) fn shortfall(
    depths: impl Iterator<Item = f64> + Clone,
    min_years: usize,
) -> Option<Shortfall> {
    if depths.clone().count() < min_years {
        return Some(Shortfall::Years);
    }
    let wet_depths = depths.filter(|&depth| depth > 0.0);
    let wet_years = wet_depths.clone().count();
    if wet_years < MIN_WET_YEARS {
        return Some(Shortfall::Rain { wet_years });
    }
    let mut distinct = Vec::new();
    for depth in wet_depths {
        if !distinct.contains(&depth) {
            distinct.push(depth);
        }
        if distinct.len() == Sample::MIN_DISTINCT {
            return None;
        }
    }
    Some(Shortfall::DistinctDepths)
}

/// Says why a series cannot be fitted, if it cannot.
pub(super) fn why_unfit(series: &MaximaSeries, min_years: usize) -> Option<Message> {
    let depths: Vec<f64> = series.counted_mm().collect();
    let cause = match shortfall(depths.iter().copied(), min_years)? {
        Shortfall::Years => {
            let mut years = message!(
                "{observed}",
                observed = counted(depths.len(), "observed year")
            );
            let incomplete = series.years.len() - depths.len();
            if incomplete > 0 {
                years = message!("{years} and {incomplete} incomplete", years, incomplete);
            }
            message!("{years}, where {min_years} are needed", years, min_years)
        }
        Shortfall::Rain { wet_years } => message!(
            "{years} with rain, where {needed} are needed",
            years = counted(wet_years, "year"),
            needed = MIN_WET_YEARS,
        ),
        Shortfall::DistinctDepths => message!("its maxima are all equal, or take only two values"),
    };
    Some(cause)
}
