//! Annual maxima, and which of them count.

use hyeto_base::Duration;

use crate::completeness::{COMPLETE_SHARE, PartOfYear, whole_year_depths};
use crate::season::Season;

/// Where a year's maximum comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum YearStatus {
    /// It was measured, and is usable.
    Observed,
    /// Too much of the year is missing for its largest measured depth to be its maximum. That
    /// depth is a lower limit, and counts as far as the year's storm share says.
    Incomplete,
    /// It was estimated from other stations.
    Infilled {
        /// Their identifiers, nearest first.
        donors: Vec<String>,
    },
}

impl YearStatus {
    /// Gives the word for it in tables.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Observed => "observed",
            Self::Incomplete => "incomplete",
            Self::Infilled { .. } => "infilled",
        }
    }
}

/// The largest depth of one year.
#[derive(Debug, Clone, PartialEq)]
pub struct AnnualMaximum {
    /// The hydrological year.
    pub year: i16,
    /// The depth, without any fixed-interval factor. It is None if nothing was measured.
    pub depth_mm: Option<f64>,
    /// The share of the year's steps that were measured, if known.
    pub coverage: Option<f64>,
    /// The chance that the year's maximum fell in the part that was measured, if known.
    pub storm_share: Option<f64>,
    /// Where the depth comes from.
    pub status: YearStatus,
}

impl AnnualMaximum {
    /// Gives what the station itself measured of the year, if that counts.
    ///
    /// An incomplete year counts only with a storm share. If that share is a complete year's, the
    /// user has marked the year as incomplete to leave it out.
    pub fn counted_part(&self) -> Option<PartOfYear> {
        let storm_share = match self.status {
            YearStatus::Observed => {
                // A year that the user has marked as observed is taken as whole.
                let share = self.storm_share.filter(|&share| share >= COMPLETE_SHARE);
                share.unwrap_or(1.0)
            }
            YearStatus::Incomplete => self
                .storm_share
                .filter(|&share| share > 0.0 && share < COMPLETE_SHARE)?,
            YearStatus::Infilled { .. } => return None,
        };
        Some(PartOfYear {
            largest_mm: self.depth_mm?,
            storm_share,
        })
    }

    /// Tells whether the year is incomplete, and yet counts.
    pub fn is_partial(&self) -> bool {
        self.status == YearStatus::Incomplete && self.counted_part().is_some()
    }
}

/// A year whose largest depth is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct YearDepth {
    /// The hydrological year.
    pub year: i16,
    /// The depth, without any fixed-interval factor.
    pub depth_mm: f64,
}

/// One station's annual maxima for one duration.
#[derive(Debug, Clone, PartialEq)]
pub struct MaximaSeries {
    /// The length of the window.
    pub duration: Duration,
    /// The step by which the window moved, or None if it slid freely.
    pub step: Option<Duration>,
    /// The months that the maxima are of, if the gauge is not read all year.
    pub season: Option<Season>,
    /// The maxima in rising order of year, each year at most once.
    pub years: Vec<AnnualMaximum>,
}

impl MaximaSeries {
    /// Lists each observed year with its depth.
    pub fn observed_maxima(&self) -> impl Iterator<Item = YearDepth> {
        self.with_status(YearStatus::Observed)
    }

    /// Lists the years that have this status and a depth.
    pub(crate) fn with_status(&self, status: YearStatus) -> impl Iterator<Item = YearDepth> {
        self.years
            .iter()
            .filter(move |maximum| maximum.status == status)
            .filter_map(|maximum| {
                Some(YearDepth {
                    year: maximum.year,
                    depth_mm: maximum.depth_mm?,
                })
            })
    }

    /// Lists the maxima that the station's own measurements give for a fit, in order of year. They
    /// are those of the observed and the partial years, corrected to whole years.
    pub fn counted_maxima(&self) -> Vec<YearDepth> {
        let parts: Vec<_> = self.years.iter().map(AnnualMaximum::counted_part).collect();
        let mut counted = Vec::with_capacity(parts.len());
        for (maximum, depth_mm) in self.years.iter().zip(whole_year_depths(&parts)) {
            if let Some(depth_mm) = depth_mm {
                let year = maximum.year;
                counted.push(YearDepth { year, depth_mm });
            }
        }
        counted
    }

    /// Lists the depths of [`counted_maxima`](Self::counted_maxima).
    pub fn counted_mm(&self) -> impl Iterator<Item = f64> + use<> {
        let counted = self.counted_maxima().into_iter();
        counted.map(|maximum| maximum.depth_mm)
    }

    /// Lists the years that were filled from other stations.
    pub fn infilled_maxima(&self) -> impl Iterator<Item = YearDepth> {
        let years = self.years.iter();
        years.filter_map(|maximum| match maximum.status {
            YearStatus::Infilled { .. } => Some(YearDepth {
                year: maximum.year,
                depth_mm: maximum.depth_mm?,
            }),
            _ => None,
        })
    }

    /// Lists the depths that are fitted: the counted, and then the infilled.
    pub fn usable_mm(&self) -> impl Iterator<Item = f64> {
        let infilled_mm = self.infilled_maxima().map(|maximum| maximum.depth_mm);
        self.counted_mm().chain(infilled_mm)
    }

    /// Forgets the storm shares, so that only observed years count, and those as measured.
    pub fn drop_storm_shares(&mut self) {
        for maximum in &mut self.years {
            maximum.storm_share = None;
        }
    }

    /// Lists the observed depths, in order of year.
    pub fn observed_mm(&self) -> impl Iterator<Item = f64> {
        self.observed_maxima().map(|maximum| maximum.depth_mm)
    }

    /// Lists the observed depths of the years with rain, in order of year.
    pub(crate) fn wet_mm(&self) -> impl Iterator<Item = f64> {
        self.observed_mm().filter(|&depth_mm| depth_mm > 0.0)
    }
}
