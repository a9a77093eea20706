//! The summaries of a small simulated study.

use std::sync::LazyLock;

use hyeto_gauge::simulate::SimulatedNetwork;
use hyeto_gauge::{Climate, Duration};

use super::*;
use crate::ml_check::Surrogate;
use crate::{IdfInput, IdfOptions, IdfStudy, analyse};

/// The random seed of the simulation and of the analysis.
const SEED: u64 = 1;
/// The index of January among the months.
const JANUARY: usize = 0;
/// The index of June among the months.
const JUNE: usize = 5;

/// The analysis of five simulated stations as one region, without intervals.
static STUDY: LazyLock<IdfStudy> = LazyLock::new(|| {
    let input = IdfInput {
        gauges: SimulatedNetwork::new(SEED).gauges[..5].to_vec(),
        ..IdfInput::default()
    };
    let options = IdfOptions {
        method: "regional".parse().unwrap(),
        bootstrap: 0,
        ..IdfOptions::default()
    };
    let no_progress = ();
    analyse(&input, &options, SEED, &no_progress).unwrap()
});

#[test]
fn a_month_that_a_station_lacks_is_not_taken_as_dry() {
    // Two stations have a total for January, but only one has a total for June. June's figures must
    // then be those of that station alone.
    let mut with_june = STUDY.stations[0].climate.clone().unwrap();
    with_june.monthly_mm = [None; 12];
    let mut without_june: Climate = with_june.clone();
    with_june.monthly_mm[JANUARY] = Some(30.0);
    without_june.monthly_mm[JANUARY] = Some(10.0);
    with_june.monthly_mm[JUNE] = Some(8.0);
    let january = MonthlyRain {
        month: JANUARY,
        mean_mm: 20.0,
        lowest_mm: 10.0,
        highest_mm: 30.0,
    };
    let june = MonthlyRain {
        month: JUNE,
        mean_mm: 8.0,
        lowest_mm: 8.0,
        highest_mm: 8.0,
    };
    assert_eq!(monthly_rain(&[&with_june, &without_june]), [january, june]);
}

#[test]
fn a_fit_read_at_the_tables_return_periods_gives_the_tables_depths() {
    let idf = &STUDY.stations[0];
    // The reference duration is the measured one nearest to 24 hours. Here it is a calendar day, so
    // its fixed-interval factor is above 1.
    let series = idf.reference();
    assert!(series.interval_factor > 1.0);
    let depths = design_depths_mm(&series, &STUDY.options.return_periods);
    for (depth_mm, design) in depths.iter().zip(&idf.row(Duration::DAY).unwrap().depths) {
        assert!((depth_mm - design.depth_mm).abs() < 1e-9);
        assert!((intensity_mm_h(*depth_mm, Duration::DAY) - design.intensity_mm_h).abs() < 1e-9);
    }
}

#[test]
fn the_years_of_a_study_take_in_those_of_each_station() {
    let all = YearSpan::of_study(&STUDY).unwrap();
    for idf in &STUDY.stations {
        let own = YearSpan::of_series(idf.reference().maxima).unwrap();
        assert!(all.first <= own.first && own.first < own.last && own.last <= all.last);
    }
}

#[test]
fn the_filled_percentage_is_of_observed_and_filled_years_together() {
    let counts = YearCounts {
        observed: 26,
        partial: 4,
        filled: 10,
    };
    assert_eq!(counts.filled_pct(), 25.0);
}

#[test]
fn a_growth_factor_is_near_one_at_2_years_and_above_two_at_100_years() {
    let region = &STUDY.regions[0];
    // A growth factor is a depth divided by the mean annual maximum. The 2-year depth is the
    // median, which lies a little under the mean. The limits are loose checks of plausibility, not
    // published values.
    assert!((0.7..1.1).contains(&growth_factor(region, 2.0)));
    assert!(growth_factor(region, 100.0) > 2.0);
}

#[test]
fn the_trend_of_correlation_has_the_fitted_slope() {
    let trend = CorrelationTrend::of(&STUDY.similarity).unwrap();
    let rise = trend.farthest.correlation - trend.nearest.correlation;
    let run = (trend.farthest.distance_km / trend.nearest.distance_km).log10();
    assert!(run > 0.0);
    assert!((rise / run - STUDY.similarity.line.unwrap().slope).abs() < 1e-12);
}

/// A cell is one station at one return period.
#[test]
fn each_cell_of_the_model_check_has_one_winner() {
    let cells = STUDY.ml_check.as_ref().unwrap().cells();
    for score in [Score::Rmse, Score::Bias] {
        let wins = Surrogate::ALL.map(|model| score.wins(model, &cells));
        assert_eq!(wins.iter().sum::<usize>(), cells.len());
    }
}

#[test]
fn a_models_mean_error_is_at_most_the_largest_error_of_any_model() {
    let cells = STUDY.ml_check.as_ref().unwrap().cells();
    let all_cells: Vec<_> = cells.iter().collect();
    let linear_regression = Surrogate::Mlr;
    assert!(mean_errors(linear_regression, &all_cells).rmse <= largest_rmse_mm_h(&cells));
}
