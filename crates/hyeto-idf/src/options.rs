//! The choices of an IDF analysis, with their defaults and limits.

use hyeto_base::{Error, message, setting};
use hyeto_extremes::GpParameters;
use hyeto_gauge::infill::{DonorRules, Infill};
use hyeto_gauge::quality::QualityOptions;
use hyeto_gauge::{DepthUnit, Duration, IntervalFactor, YearStart};

use crate::methods::{Choices, Method};
use crate::place::Place;
use crate::subdaily::Subdaily;

/// The longest return period that may be asked for. No record of rain can support a longer one.
const LONGEST_RETURN_PERIOD_YR: f64 = 1e6;
/// A table has at most this many return periods, which bounds the size of the results.
const MOST_RETURN_PERIODS: usize = 50;
/// A table has at most this many durations, which bounds the size of the results.
const MOST_DURATIONS: usize = 100;
/// More replicates than this take long, and change no interval by a digit that matters.
const MOST_REPLICATES: usize = 100_000;
/// Fewer years than this are too few to fit a distribution of three parameters.
const FEWEST_YEARS: usize = 5;

hyeto_base::settings! {
    /// The choices of an IDF analysis.
    pub struct IdfOptions {
        /// How a station's distribution is found. One family and its estimator are written like
        /// gev:lmom.
        method: Method = Method::default();
        /// The durations to give, such as 5min,1h,24h,3d. Without it they are 5min to 24h as far as
        /// measured or scaled, or 1d to 7d for daily records.
        durations: Option<Vec<Duration>> = None;
        /// The return periods to give, in years.
        return_periods: Vec<f64> = vec![2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 1000.0];
        /// The first month of the hydrological year, by number or name.
        year_start: YearStart = YearStart::default() => placeholder("MONTH");
        /// How missing years are filled. Without it they are filled by nearest-ratio for best-fit,
        /// and otherwise not at all.
        infill: Option<Infill> = None => placeholder("METHOD");
        /// How to scale to durations shorter than any measured. Without it they are not given.
        subdaily: Option<Subdaily> = None => placeholder("RULE");
        /// The factor from maxima over fixed steps to maxima over a sliding window.
        interval_factor: IntervalFactor = IntervalFactor::Auto => placeholder("FACTOR");
        /// The replicates for the 95% intervals. With 0, no method gives intervals.
        bootstrap: usize = 1000;
        /// The observed years that a station needs. Without it they are 10, or 5 for peaks over a
        /// threshold.
        min_years: Option<usize> = None;
        /// Let years with gaps count, by the chance that their maximum was measured. Without it an
        /// incomplete year is missing, and may be filled.
        partial_years: bool = true => without_flag();
        /// Add the design table at an ungauged site. There may be several.
        at: Vec<Place> = Vec::new() => repeated().placeholder("LAT,LON[,ELEV]");
        /// Check the table's consistency with four models, given five stations with coordinates.
        ml_check: bool = true;
        /// Show inches in the report and the workbook, and add them to idf.csv.
        inches: bool = false;
        /// What AIC and BIC charge the generalised Pareto for: the 2 parameters estimated, or 3.
        gp_parameters: u8 = 2 => without_flag();
        /// Which stations may fill another's gaps.
        donors: DonorRules = DonorRules::default();
        /// The quality checks, and your verdicts on values.
        quality: QualityOptions = QualityOptions::default();
    }
}

impl IdfOptions {
    /// Checks the choices. Gives them back with their lists in rising order, and with the method's
    /// defaults filled in.
    pub fn checked(&self) -> Result<Self, Error> {
        let mut options = self.clone();
        options.return_periods.sort_by(f64::total_cmp);
        options.return_periods.dedup();
        if let Some(durations) = &mut options.durations {
            durations.sort();
            durations.dedup();
        }
        let default_infill = self.method.rules().default_infill();
        options.infill.get_or_insert(default_infill);
        options.min_years = Some(self.years_needed());

        options.check_table()?;
        options.check_bootstrap()?;
        options.check_fitting()?;
        Ok(options)
    }

    /// Gives the observed years that a station needs.
    pub fn years_needed(&self) -> usize {
        let default = self.method.rules().default_min_years();
        self.min_years.unwrap_or(default)
    }

    /// Gives the unit in which the report shows depths.
    pub fn unit(&self) -> DepthUnit {
        DepthUnit::inches_if(self.inches)
    }

    /// Gives those of the choices that a method may read.
    pub(crate) fn method_choices(&self, seed: u64) -> Choices<'_> {
        Choices {
            return_periods: &self.return_periods,
            replicates: self.bootstrap,
            donors: self.donors,
            gp_parameters: match self.gp_parameters {
                3 => GpParameters::Three,
                _ => GpParameters::Two,
            },
            seed,
        }
    }

    /// Checks the return periods and the durations that are asked for.
    fn check_table(&self) -> Result<(), Error> {
        for &period in &self.return_periods {
            if !(period > 1.0 && period <= LONGEST_RETURN_PERIOD_YR) {
                return Err(Error::settings(message!(
                    "a return period must be above 1 year and at most a million, not {period}",
                    period,
                )));
            }
        }
        if !(1..=MOST_RETURN_PERIODS).contains(&self.return_periods.len()) {
            let cause = message!(
                "give 1 to {most} return periods",
                most = MOST_RETURN_PERIODS
            );
            return Err(Error::settings(cause));
        }
        if let Some(durations) = &self.durations
            && !(1..=MOST_DURATIONS).contains(&durations.len())
        {
            let cause = message!("give 1 to {most} durations", most = MOST_DURATIONS);
            return Err(Error::settings(cause));
        }
        Ok(())
    }

    /// Checks the number of replicates.
    fn check_bootstrap(&self) -> Result<(), Error> {
        if self.bootstrap > MOST_REPLICATES {
            return Err(Error::settings(message!(
                "the bootstrap takes at most {most} replicates",
                most = MOST_REPLICATES,
            )));
        }
        if self.bootstrap == 1 {
            let remedy = message!(
                "Use {none} for none, or 1000",
                none = setting("bootstrap").to(0)
            );
            let error = Error::settings("one bootstrap replicate gives no interval");
            return Err(error.with_remedy(remedy));
        }
        Ok(())
    }

    /// Checks the rules for which stations are fitted, and how.
    fn check_fitting(&self) -> Result<(), Error> {
        if self.years_needed() < FEWEST_YEARS {
            return Err(Error::settings(message!(
                "{min_years} must be {fewest} or more",
                min_years = setting("min-years"),
                fewest = FEWEST_YEARS,
            )));
        }
        // These two have no flag, so they are named by their keys in a settings file.
        if !matches!(self.gp_parameters, 2 | 3) {
            return Err(Error::settings("gp-parameters must be 2 or 3"));
        }
        if !(-1.0..=1.0).contains(&self.donors.min_correlation) {
            return Err(Error::settings(
                "donors.min-correlation must be from -1 to 1",
            ));
        }
        Ok(())
    }
}
