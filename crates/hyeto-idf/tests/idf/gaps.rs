//! Records with gaps, beside the same records without them.

use std::f64::consts::TAU;

use hyeto_base::random;
use hyeto_gauge::{Duration, Gauge, Measurements, Reading, Record, Station};
use hyeto_idf::{IdfOptions, IdfStudy, Method};
use rand::RngExt;

use crate::networks::{at_km, study};

/// The years of a record, which begins in 1970.
const YEARS: usize = 32;
/// Its days.
const DAYS: usize = 11_688;

/// A simulated climate. Wet days come in spells, and their depths follow a generalised Pareto.
#[derive(Debug, Clone, Copy)]
struct Climate {
    /// Its name.
    name: &'static str,
    /// The share of wet days at the height of the wet season, in July.
    wettest: f64,
    /// The share of wet days in January.
    driest: f64,
    /// The scale of the depths in July. In January it is two thirds of that.
    scale_mm: f64,
    /// The shape of the depths.
    shape: f64,
}

const TEMPERATE: Climate = Climate {
    name: "temperate",
    wettest: 0.4,
    driest: 0.4,
    scale_mm: 6.0,
    shape: 0.08,
};
const MONSOON: Climate = Climate {
    name: "monsoon",
    wettest: 0.7,
    driest: 0.01,
    scale_mm: 16.0,
    shape: 0.1,
};
const ARID: Climate = Climate {
    name: "arid",
    wettest: 0.05,
    driest: 0.01,
    scale_mm: 7.0,
    shape: 0.15,
};

/// Gives the year of a day, from 0.
fn year_of(day: usize) -> usize {
    (day as f64 / 365.25) as usize
}

/// Gives the twelfth of the year in which a day lies, from 0.
fn month_of(day: usize) -> usize {
    (day as f64 / 365.25 * 12.0) as usize % 12
}

/// Simulates a record's days.
fn rain(climate: Climate, stream: usize) -> Vec<Reading> {
    let mut generator = random::stream(1, "rain", stream as u64);
    let mut was_wet = false;
    let mut readings = Vec::with_capacity(DAYS);
    for day in 0..DAYS {
        let summer = (0.5 - 0.5 * (TAU * day as f64 / 365.25).cos()).powi(2);
        let usual = climate.driest + summer * (climate.wettest - climate.driest);
        was_wet = generator.random_bool(0.7 * usual + 0.3 * f64::from(was_wet));
        let mut depth_mm = 0.0;
        if was_wet {
            let chance: f64 = generator.random_range(1e-6..1.0);
            let scale_mm = climate.scale_mm * (2.0 + summer) / 3.0;
            depth_mm = scale_mm * (chance.powf(-climate.shape) - 1.0) / climate.shape;
        }
        readings.push(Reading::from_mm(depth_mm).unwrap());
    }
    readings
}

/// Gaps that do not depend on the rain.
#[derive(Debug, Clone, Copy)]
enum Gaps {
    /// Each day is missing with this chance.
    Days(f64),
    /// Each month is missing with this chance.
    Months(f64),
    /// July to September are missing in this share of the years.
    WetSeason(f64),
    /// November to April are missing in this share of the years.
    DrySeason(f64),
}

impl Gaps {
    /// Makes the gaps in a record.
    fn cut(self, mut readings: Vec<Reading>, stream: usize) -> Vec<Reading> {
        let mut generator = random::stream(1, "gaps", stream as u64);
        let draws: Vec<f64> = (0..DAYS).map(|_| generator.random()).collect();
        for (day, reading) in readings.iter_mut().enumerate() {
            let year = year_of(day);
            let month = month_of(day);
            let is_missing = match self {
                Self::Days(chance) => draws[day] < chance,
                Self::Months(chance) => draws[12 * year + month] < chance,
                Self::WetSeason(chance) => draws[year] < chance && (6..9).contains(&month),
                Self::DrySeason(chance) => draws[year] < chance && !(4..10).contains(&month),
            };
            if is_missing {
                *reading = Reading::MISSING;
            }
        }
        readings
    }
}

/// Makes a gauge without a position.
fn gauge_of(id: usize, readings: Vec<Reading>) -> Gauge {
    let record = Record {
        start: 0,
        utc_offset: None,
        step: Duration::DAY,
        readings,
    };
    Gauge::new(Station::new(id.to_string()), Measurements::Record(record))
}

/// Chooses the default method, for 1 and 5 days and for 2 and 100 years.
fn two_by_two(options: &mut IdfOptions) {
    options.method = Method::default();
    options.durations = Some(vec![Duration::DAY, "5d".parse().unwrap()]);
    options.return_periods = vec![2.0, 100.0];
    options.ml_check = false;
}

/// Analyses each record alone.
fn analysed(records: impl IntoIterator<Item = Vec<Reading>>) -> IdfStudy {
    let numbered = records.into_iter().enumerate();
    study(
        numbered
            .map(|(id, readings)| gauge_of(id, readings))
            .collect(),
        two_by_two,
    )
}

/// Gives the stations' mean depths, by duration and then by return period.
fn mean_depths_mm(study: &IdfStudy) -> [f64; 4] {
    let mut means = [0.0; 4];
    for idf in &study.stations {
        let depths = idf.rows.iter().flat_map(|row| &row.depths);
        for (mean, design) in means.iter_mut().zip(depths) {
            *mean += design.depth_mm / study.stations.len() as f64;
        }
    }
    means
}

/// Asserts that every kind of gap leaves the mean design depths of `count` records within 3%, and prints by
/// how much they move.
fn assert_unbiased(climate: Climate, count: usize) {
    use Gaps::*;
    let whole: Vec<_> = (0..count).map(|stream| rain(climate, stream)).collect();
    let true_mm = mean_depths_mm(&analysed(whole.clone()));
    let mut worst_pct: f64 = 0.0;
    for gaps in [
        Days(0.05),
        Days(0.3),
        Months(0.1),
        Months(0.4),
        WetSeason(0.5),
        DrySeason(0.7),
    ] {
        let records = whole.iter().cloned().enumerate();
        let found = analysed(records.map(|(stream, readings)| gaps.cut(readings, stream)));
        assert_eq!(found.stations.len(), count);
        let found_mm = mean_depths_mm(&found);
        let bias_pct: [f64; 4] = std::array::from_fn(|i| 100.0 * (found_mm[i] / true_mm[i] - 1.0));
        println!("{} {gaps:?}: {bias_pct:+.1?}", climate.name);
        worst_pct = bias_pct
            .iter()
            .fold(worst_pct, |worst, pct| worst.max(pct.abs()));
    }
    assert!(worst_pct < 3.0, "{worst_pct}");
}

#[test]
fn gaps_leave_a_temperate_climate_unbiased() {
    assert_unbiased(TEMPERATE, 100);
}

#[test]
fn gaps_leave_a_monsoon_unbiased() {
    assert_unbiased(MONSOON, 100);
}

#[test]
fn gaps_leave_an_arid_climate_unbiased() {
    // Its maxima vary more, so that it takes more records to see a bias.
    assert_unbiased(ARID, 250);
}

#[test]
fn a_record_storm_in_a_partly_measured_year_raises_the_design_depth() {
    let with_storm = |measured_days: usize, storm_mm: f64| {
        let mut readings = rain(TEMPERATE, 0);
        readings[3652 + measured_days..3652 + 365].fill(Reading::MISSING);
        readings[3654] = Reading::from_mm(storm_mm).unwrap();
        mean_depths_mm(&analysed([readings]))[1]
    };
    let whole_year_mm = with_storm(365, 160.0);
    for measured_days in [45, 180, 280] {
        let found_mm = with_storm(measured_days, 160.0);
        assert!(found_mm > 1.1 * with_storm(measured_days, 5.0));
        assert!(
            (found_mm / whole_year_mm - 1.0).abs() < 0.05,
            "{found_mm} {whole_year_mm}"
        );
    }
    assert_eq!(with_storm(5, 160.0), with_storm(5, 5.0));
}

#[test]
fn dry_days_that_are_left_blank_are_no_gaps() {
    for climate in [TEMPERATE, MONSOON, ARID] {
        let whole: Vec<_> = (0..10).map(|stream| rain(climate, stream)).collect();
        let mut blanked = whole.clone();
        for (day, reading) in blanked
            .iter_mut()
            .flat_map(|all| all.iter_mut().enumerate())
        {
            if year_of(day) > YEARS / 4
                && !(5..9).contains(&month_of(day))
                && *reading == Reading::DRY
            {
                *reading = Reading::MISSING;
            }
        }
        let found_mm = mean_depths_mm(&analysed(blanked));
        let true_mm = mean_depths_mm(&analysed(whole));
        for (found_mm, true_mm) in found_mm.into_iter().zip(true_mm) {
            assert!(
                (found_mm / true_mm - 1.0).abs() < 0.02,
                "{climate:?} {found_mm} {true_mm}"
            );
        }
    }
}

#[test]
fn blanks_on_half_of_all_dry_days_are_no_gaps() {
    let whole = rain(TEMPERATE, 0);
    let mut blanked = Gaps::Days(0.5).cut(whole.clone(), 0);
    for (reading, &true_reading) in blanked.iter_mut().zip(&whole) {
        if true_reading != Reading::DRY {
            *reading = true_reading;
        }
    }
    let ratio = mean_depths_mm(&analysed([blanked]))[0] / mean_depths_mm(&analysed([whole]))[0];
    assert!((ratio - 1.0).abs() < 0.02, "{ratio}");
}

#[test]
fn a_seasonal_gauge_is_labelled_and_feeds_no_gauge_or_site_of_the_whole_year() {
    let placed = |id: usize, readings| {
        let mut gauge = gauge_of(id, readings);
        gauge.station.position = Some(at_km(50.0 * id as f64));
        gauge
    };
    let all_year: Vec<_> = (0..3).map(|id| placed(id, rain(TEMPERATE, id))).collect();
    let mut summers = Gaps::DrySeason(1.0).cut(rain(TEMPERATE, 3), 0);
    // One stray reading does not make a winter known.
    summers[400] = Reading::DRY;
    let mixed = [all_year.clone(), vec![placed(3, summers)]].concat();
    for method in ["pooled", "regional", "best-fit"] {
        let change = |options: &mut IdfOptions| {
            two_by_two(options);
            options.method = method.parse().unwrap();
            options.at = vec!["140,0".parse().unwrap()];
        };
        let without = study(all_year.clone(), change);
        let with = study(mixed.clone(), change);
        assert_eq!(
            with.stations[3].season().unwrap().to_string(),
            "May-October"
        );
        assert_eq!(with.sites, without.sites, "{method}");
        assert_eq!(with.stations[..3], without.stations, "{method}");
    }
}
