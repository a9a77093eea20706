//! Turning the largest depths of partly measured years into maxima of whole years.
//!
//! 1. Years with a small storm share are joined until they have enough together. Joined years have
//!    the sum of their shares, and the largest of their depths.
//! 2. A depth m with the share s becomes the depth x that is as rare in a whole year, so that
//!    F(x) = F(m)^s. For a generalised extreme value distribution (GEV) with location u, scale a
//!    and shape k, that is
//!
//! ```text
//! x = m + (a + k (m - u)) (s^-k - 1) / k
//! ```
//!
//! The GEV is fitted to the values x by L-moments, and the two steps are repeated in turn. It only
//! sets the size of the correction: the design method still chooses its own distribution. The
//! constants are hyeto's own choices.

use hyeto_extremes::{Distribution, Family, LMoments, Sample};

/// A year with a smaller storm share is joined to others. Below it the correction would be large,
/// and would depend too much on the GEV.
const LEAST_SHARE_ALONE: f64 = 0.6;
/// A depth whose share is within this of 1 is taken as measured. The correction would be under 1%
/// in most climates.
const NEGLIGIBLE_SHARE: f64 = 0.02;
/// The GEV is fitted this many times. Each round cuts the remaining error by more than half.
const ROUNDS: usize = 6;
/// The L-skewness of a GEV with the shape 0.114, which is usual for rain. The sample's own is
/// noisy, so it is averaged with this.
const USUAL_L_SKEWNESS: f64 = 0.245;
/// The weight of the sample's own L-skewness in that average.
const OWN_WEIGHT: f64 = 0.8;
/// The average is held above this, which is a shape of -0.1.
const LEAST_L_SKEWNESS: f64 = 0.107;
/// It is also held below this, which is a shape of 0.35.
const GREATEST_L_SKEWNESS: f64 = 0.415;

/// The largest depth of the measured part of a year.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PartOfYear {
    /// The depth.
    pub largest_mm: f64,
    /// The chance that the year's maximum fell in that part.
    pub storm_share: f64,
}

/// One year, or several that are joined.
#[derive(Clone, Copy)]
struct Joined {
    /// The index of the year with the largest depth.
    year: usize,
    /// That depth.
    largest_mm: f64,
    /// The sum of the years' shares.
    storm_share: f64,
}

impl Joined {
    /// Joins more years to these.
    fn with(self, other: Self) -> Self {
        let wetter = if other.largest_mm > self.largest_mm {
            other
        } else {
            self
        };
        Self {
            storm_share: self.storm_share + other.storm_share,
            ..wetter
        }
    }

    /// Tells whether the years amount to one whole year, and so need no correction.
    fn is_whole(&self) -> bool {
        (self.storm_share - 1.0).abs() <= NEGLIGIBLE_SHARE
    }

    /// Gives the depth that is as rare in a whole year as the measured one is in these years.
    fn whole_year_mm(&self, gev: &Distribution) -> f64 {
        if self.is_whole() {
            return self.largest_mm;
        }
        let shape = gev.shape().unwrap_or(0.0);
        let scale_mm = gev.scale() + shape * (self.largest_mm - gev.location());
        let scales = if shape == 0.0 {
            -self.storm_share.ln()
        } else {
            (self.storm_share.powf(-shape) - 1.0) / shape
        };
        (self.largest_mm + scale_mm.max(0.0) * scales).max(0.0)
    }
}

/// Gives the maximum that is fitted for each year. A year is given as None if it does not count.
///
/// Joined years have one maximum, which stands at the wettest of them. The others get None.
pub fn whole_year_depths(years: &[Option<PartOfYear>]) -> Vec<Option<f64>> {
    let all_joined = join(years);
    let mut by_year = vec![None; years.len()];
    for (joined, depth_mm) in all_joined.iter().zip(corrected_mm(&all_joined)) {
        by_year[joined.year] = Some(depth_mm);
    }
    by_year
}

/// Joins the years with a small share, in order of time, until they have enough together. Any that
/// are left over join the year with the least share.
fn join(years: &[Option<PartOfYear>]) -> Vec<Joined> {
    let mut all_joined = Vec::with_capacity(years.len());
    let mut waiting: Option<Joined> = None;
    for (year, part) in years.iter().enumerate() {
        let Some(part) = part else {
            continue;
        };
        let mut joined = Joined {
            year,
            largest_mm: part.largest_mm,
            storm_share: part.storm_share,
        };
        if joined.storm_share < LEAST_SHARE_ALONE
            && let Some(earlier) = waiting.take()
        {
            joined = earlier.with(joined);
        }
        if joined.storm_share < LEAST_SHARE_ALONE {
            waiting = Some(joined);
        } else {
            all_joined.push(joined);
        }
    }
    let by_share = |a: &&mut Joined, b: &&mut Joined| a.storm_share.total_cmp(&b.storm_share);
    if let Some(left_over) = waiting
        && let Some(least) = all_joined.iter_mut().min_by(by_share)
    {
        *least = least.with(left_over);
    }
    all_joined
}

/// Corrects each depth to a whole year. Depths that are too few for a GEV stay as they are.
fn corrected_mm(all_joined: &[Joined]) -> Vec<f64> {
    let mut depths_mm: Vec<f64> = all_joined.iter().map(|one| one.largest_mm).collect();
    if all_joined.iter().all(Joined::is_whole) {
        return depths_mm;
    }
    for _ in 0..ROUNDS {
        let Some(gev) = steady_gev(&depths_mm) else {
            break;
        };
        for (depth_mm, joined) in depths_mm.iter_mut().zip(all_joined) {
            *depth_mm = joined.whole_year_mm(&gev);
        }
    }
    depths_mm
}

/// Fits a GEV by L-moments, with a shape that leans toward the usual one.
fn steady_gev(depths_mm: &[f64]) -> Option<Distribution> {
    let mut moments = LMoments::of(&Sample::new(depths_mm).ok()?);
    let l_skewness = USUAL_L_SKEWNESS + OWN_WEIGHT * (moments.l_skewness - USUAL_L_SKEWNESS);
    moments.l_skewness = l_skewness.clamp(LEAST_L_SKEWNESS, GREATEST_L_SKEWNESS);
    Distribution::from_l_moments(Family::Gev, moments).ok()
}
