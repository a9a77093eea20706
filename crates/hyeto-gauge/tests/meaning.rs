//! The checks of meaning, on simulated rain of several climates.

use hyeto_base::random;
use hyeto_gauge::quality::{Check, Fault, QualityOptions, find_fault, screen};
use hyeto_gauge::simulate::SimulatedNetwork;
use hyeto_gauge::*;
use jiff::civil::date;
use rand::RngExt;

/// The days in the simulated records, which begin in 1991.
const DAYS: usize = 20 * 365;

/// A climate with a wet season from June to September.
#[derive(Debug, Clone, Copy)]
struct Weather {
    wet_share_in_season: f64,
    wet_share_otherwise: f64,
    wet_day_mm: f64,
}

const TEMPERATE: Weather = Weather {
    wet_share_in_season: 0.4,
    wet_share_otherwise: 0.4,
    wet_day_mm: 6.0,
};
const DESERT: Weather = Weather {
    wet_share_in_season: 0.001,
    wet_share_otherwise: 0.015,
    wet_day_mm: 3.0,
};
const WETTEST_MONSOON: Weather = Weather {
    wet_share_in_season: 0.92,
    wet_share_otherwise: 0.2,
    wet_day_mm: 65.0,
};
const RAINFOREST: Weather = Weather {
    wet_share_in_season: 0.8,
    wet_share_otherwise: 0.8,
    wet_day_mm: 40.0,
};

/// Draws daily depths in tenths of a millimetre, from a Weibull distribution of shape 0.75.
fn rain(weather: Weather, seed: u64) -> Vec<f64> {
    let mut generator = random::stream(seed, "rain", 0);
    let mut depths_mm = Vec::new();
    for day in 0..DAYS {
        let is_in_season = (151..273).contains(&(day % 365));
        let wet_share = if is_in_season {
            weather.wet_share_in_season
        } else {
            weather.wet_share_otherwise
        };
        let size = (-generator.random_range(1e-9..1.0_f64).ln()).powf(1.0 / 0.75) / 1.19;
        let is_wet = generator.random_bool(wet_share);
        depths_mm.push(if is_wet {
            rounded(size * weather.wet_day_mm, 0.1)
        } else {
            0.0
        });
    }
    depths_mm
}

fn rounded(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}

fn in_inches(mm: &f64) -> f64 {
    rounded(mm / 25.4, 0.01)
}

/// Makes a daily gauge whose numbers were read as millimetres, for this reason.
fn daily(numbers: impl IntoIterator<Item = f64>, unit: Grounds) -> Gauge {
    let record = Record {
        start: midnight(date(1991, 1, 1)),
        utc_offset: None,
        step: Duration::DAY,
        readings: numbers
            .into_iter()
            .map(|mm| Reading::from_mm(mm).unwrap_or(Reading::MISSING))
            .collect(),
    };
    let mut gauge = Gauge::new(Station::new("A"), Measurements::Record(record));
    gauge.provenance.unit = unit;
    gauge
}

fn series(duration: Duration, numbers: impl IntoIterator<Item = f64>) -> MaximaSeries {
    let observed = |(year, depth_mm)| AnnualMaximum {
        year,
        depth_mm: Some(depth_mm),
        coverage: None,
        storm_share: None,
        status: YearStatus::Observed,
    };
    MaximaSeries {
        duration,
        step: None,
        season: None,
        years: (1991..).zip(numbers).map(observed).collect(),
    }
}

/// Makes a table of daily maxima that states no unit.
fn yearly(numbers: impl IntoIterator<Item = f64>) -> Gauge {
    let maxima = Measurements::Maxima(vec![series(Duration::DAY, numbers)]);
    let mut gauge = Gauge::new(Station::new("A"), maxima);
    gauge.provenance.unit = Grounds::Assumed;
    gauge
}

fn maxima_of(depths_mm: &[f64]) -> Vec<f64> {
    let largest = |year: &[f64]| year.iter().copied().fold(0.0, f64::max);
    depths_mm.chunks(365).map(largest).collect()
}

#[track_caller]
fn assert_fault(gauge: &Gauge, check: Check, advice: &str) -> Fault {
    let fault = find_fault(gauge).expect("a fault");
    let remedy = fault.remedy.plain();
    assert!(
        fault.check == check && remedy.contains(advice),
        "{}. {remedy}",
        fault.cause.plain()
    );
    fault
}

#[track_caller]
fn assert_sound(gauge: &Gauge) {
    assert_eq!(find_fault(gauge).map(|fault| fault.cause.plain()), None);
}

#[test]
fn rain_of_every_climate_passes() {
    for seed in 0..10 {
        for weather in [TEMPERATE, DESERT, WETTEST_MONSOON, RAINFOREST] {
            let depths_mm = rain(weather, seed);
            assert_sound(&daily(depths_mm.clone(), Grounds::Assumed));
            let converted = depths_mm.iter().map(|mm| 25.4 * in_inches(mm));
            assert_sound(&daily(converted, Grounds::Assumed));
            let mut table = yearly(maxima_of(&depths_mm));
            table.provenance.values = Grounds::Stated;
            table.provenance.unit = Grounds::Stated;
            assert_sound(&table);
        }
        let whole_mm = rain(WETTEST_MONSOON, seed).into_iter().map(f64::round);
        assert_sound(&daily(whole_mm, Grounds::Assumed));
    }
}

#[test]
fn the_simulated_desert_network_passes() {
    for seed in 0..20 {
        SimulatedNetwork::new(seed)
            .gauges
            .iter()
            .for_each(assert_sound);
    }
}

#[test]
fn a_whole_record_in_another_unit_is_found_unless_the_user_gives_the_unit() {
    let depths_mm = rain(TEMPERATE, 1);
    for unit in [Grounds::Assumed, Grounds::Stated] {
        assert_fault(
            &daily(depths_mm.iter().map(in_inches), unit),
            Check::WrongUnit,
            "A:in",
        );
        let tenths = depths_mm.iter().map(|mm| 10.0 * mm);
        assert_fault(&daily(tenths, unit), Check::WrongUnit, "A:0.1mm");
        let metres = depths_mm.iter().map(|mm| mm / 1000.0);
        assert_fault(&daily(metres, unit), Check::WrongUnit, "A:m\"");
    }
    assert_sound(&daily(depths_mm.iter().map(in_inches), Grounds::Given));
    let by_the_hour = depths_mm.iter().map(|mm| mm / 24.0);
    assert!(find_fault(&daily(by_the_hour, Grounds::Stated)).is_some());
    let desert = rain(DESERT, 1);
    assert_sound(&daily(desert.iter().map(|mm| mm / 3.7), Grounds::Stated));
    assert_fault(
        &daily(desert.iter().map(in_inches), Grounds::Assumed),
        Check::WrongUnit,
        "A:in",
    );
    assert_fault(
        &yearly(maxima_of(&depths_mm).iter().map(in_inches)),
        Check::WrongUnit,
        "A:in",
    );
}

#[test]
fn a_change_of_unit_is_dated() {
    let mut tenths_later = rain(TEMPERATE, 2);
    // Day 3653 is 1 January 2001.
    tenths_later[3653..].iter_mut().for_each(|mm| *mm *= 10.0);
    let advice = "A:0.1mm:2001-01-01..end";
    assert_fault(
        &daily(tenths_later.clone(), Grounds::Stated),
        Check::UnitChange,
        advice,
    );
    assert_fault(&yearly(maxima_of(&tenths_later)), Check::UnitChange, advice);

    let mut nearly_all_tenths = rain(TEMPERATE, 20);
    nearly_all_tenths[365..]
        .iter_mut()
        .for_each(|mm| *mm *= 10.0);
    assert_fault(
        &daily(nearly_all_tenths, Grounds::Stated),
        Check::UnitChange,
        "A:0.1mm:1992-01-01..end",
    );

    let mut inches_first = rain(TEMPERATE, 3);
    inches_first[..3653]
        .iter_mut()
        .for_each(|mm| *mm = in_inches(mm));
    assert_fault(
        &daily(inches_first, Grounds::Given),
        Check::UnitChange,
        "A:in:start..2000-12-31",
    );

    let mut one_season = rain(TEMPERATE, 4);
    one_season[3653..3773].iter_mut().for_each(|mm| *mm *= 10.0);
    assert_fault(
        &daily(one_season, Grounds::Stated),
        Check::UnitChange,
        "A:0.1mm:2001-01-01..2001-04-30",
    );
}

#[test]
fn river_flow_and_temperature_are_not_rain() {
    let mut stored = 0.0;
    let mut flow = Vec::new();
    for depth_mm in rain(TEMPERATE, 5) {
        stored = 0.85 * stored + depth_mm;
        flow.push(rounded(1.0 + stored, 0.1));
    }
    assert_fault(&daily(flow, Grounds::Assumed), Check::NotRain, "column");
    let hottest_days = (0..30).map(|year| 33.0 + f64::from(year * 7 % 11) / 2.0);
    assert_fault(&yearly(hottest_days), Check::NotRain, "column");
}

#[test]
fn totals_and_records_are_not_maxima() {
    let depths_mm = rain(TEMPERATE, 6);
    let totals = depths_mm.chunks(365).map(|year| year.iter().sum());
    assert_fault(&yearly(totals), Check::AnnualTotals, "the record");
    assert_fault(&yearly(depths_mm), Check::NotRain, "date");
}

#[test]
fn one_duration_in_another_unit_is_found() {
    let daily_mm = maxima_of(&rain(TEMPERATE, 7));
    let table = vec![
        series(Duration::HOUR, daily_mm.iter().map(|mm| 0.4 * mm)),
        series(Duration::DAY, daily_mm.iter().map(in_inches)),
    ];
    let gauge = Gauge::new(Station::new("A"), Measurements::Maxima(table));
    assert_fault(&gauge, Check::Rates, "heading");
}

#[test]
fn only_the_station_that_is_unlike_its_neighbours_has_a_fault() {
    for (count, factor) in [(3, 10.0), (6, 1.0 / 0.254)] {
        let mut gauges = Vec::new();
        for index in 0..count {
            let scale = if index == 1 { factor } else { 1.0 };
            // The unit is given, so that only the neighbours can contradict it.
            let unit = if count == 3 {
                Grounds::Given
            } else {
                Grounds::Stated
            };
            let mut gauge = daily(
                rain(TEMPERATE, index).iter().map(|mm| (scale * mm).round()),
                unit,
            );
            gauge.station.id = format!("S{index}");
            gauge.station.position = Some(Position::Projected {
                x_km: 5.0 * index as f64,
                y_km: 0.0,
            });
            gauges.push(gauge);
        }
        let screened = screen(&gauges, &QualityOptions::default(), YearStart::default()).unwrap();
        for (index, station) in screened.iter().enumerate() {
            assert_eq!(station.fault.is_some(), index == 1, "{index} of {count}");
        }
    }
}

/// Screens a daily gauge, and gives its depths afterwards with the number of flags that set any aside.
fn screened_days(depths_mm: &[f64]) -> (Vec<Option<f64>>, usize) {
    let gauges = [daily(depths_mm.iter().copied(), Grounds::Stated)];
    let screened = screen(&gauges, &QualityOptions::default(), YearStart::default()).unwrap();
    let Measurements::Record(record) = &screened[0].gauge.measurements else {
        panic!("a record");
    };
    let set_aside = screened[0].flags.iter().filter(|flag| !flag.is_kept());
    (
        record.readings.iter().map(|day| day.mm()).collect(),
        set_aside.count(),
    )
}

#[test]
fn weekends_that_were_not_read_are_set_aside_with_their_mondays() {
    let mut depths_mm = rain(TEMPERATE, 8);
    assert_eq!(screened_days(&depths_mm).1, 0);
    // Day 704 is a Saturday.
    for saturday in (704..1800).step_by(7) {
        depths_mm[saturday + 2] += depths_mm[saturday] + depths_mm[saturday + 1];
        depths_mm[saturday..saturday + 2].fill(0.0);
    }
    let (days, flags) = screened_days(&depths_mm);
    assert_eq!(flags, 1);
    for (index, day) in days.iter().enumerate() {
        if (730..1770).contains(&index) {
            assert_eq!(day.is_none(), (index - 704) % 7 < 3, "{index}");
        } else if !(650..1850).contains(&index) {
            assert!(day.is_some(), "{index}");
        }
    }
}

#[test]
fn the_total_of_a_month_or_a_year_in_its_last_day_is_set_aside() {
    let mut depths_mm = rain(TEMPERATE, 9);
    let mut totals = Vec::new();
    let mut start = 0;
    for month in 1..=12 {
        let end = start + date(1991, month, 1).days_in_month() as usize;
        depths_mm[end - 1] = depths_mm[start..end].iter().sum();
        totals.push(end - 1);
        start = end;
    }
    // Day 3652 is 31 December 2000.
    depths_mm[3652] = depths_mm[3652 - 365..3652].iter().sum();
    totals.push(3652);
    let (days, flags) = screened_days(&depths_mm);
    let missing: Vec<usize> = (0..DAYS).filter(|&index| days[index].is_none()).collect();
    assert_eq!((missing, flags), (totals, 2));
}

#[test]
fn a_gauge_that_is_read_once_a_week_has_a_fault() {
    let mut depths_mm = rain(TEMPERATE, 10);
    for week in depths_mm.chunks_exact_mut(7) {
        week[6] = week.iter().sum();
        week[..6].fill(0.0);
    }
    assert_fault(
        &daily(depths_mm, Grounds::Stated),
        Check::Accumulated,
        "each day",
    );
}

#[test]
fn rates_are_told_from_depths_by_their_amounts() {
    let mut generator = random::stream(11, "tips", 0);
    let mut tips = vec![0.0; 288 * 100];
    for shower in tips.chunks_mut(12).step_by(50) {
        let strength = generator.random_range(1..8);
        shower.fill_with(|| f64::from(generator.random_range(0..=strength)));
    }
    let of_five_minutes = |per_tip: f64| {
        let mut gauge = daily(tips.iter().map(|count| count * per_tip), Grounds::Assumed);
        if let Measurements::Record(record) = &mut gauge.measurements {
            record.step = "5min".parse().unwrap();
        }
        gauge
    };
    assert_sound(&of_five_minutes(0.2));
    assert_fault(&of_five_minutes(2.4), Check::Rates, "A:mm/h");
}

#[test]
fn the_days_after_gaps_are_set_aside_only_if_they_hold_the_gaps_rain() {
    for period in [7, 11] {
        for holds_totals in [false, true] {
            let mut depths_mm = rain(TEMPERATE, 12);
            for days in depths_mm.chunks_exact_mut(period) {
                if holds_totals {
                    days[4] = days[1..5].iter().sum();
                }
                days[1..4].fill(f64::NAN);
            }
            let (days, _) = screened_days(&depths_mm);
            assert_eq!(days[100 * period + 4].is_none(), holds_totals, "{period}");
            assert!(days[100 * period + 5].is_some());
        }
    }
}

#[test]
fn a_code_next_to_a_round_depth_is_found_among_real_storms_of_its_size() {
    let stormy = Weather {
        wet_day_mm: 14.0,
        ..TEMPERATE
    };
    let mut depths_mm = rain(stormy, 13);
    depths_mm.iter_mut().step_by(700).for_each(|mm| *mm = 99.99);
    assert!(!screened_days(&depths_mm).0.contains(&Some(99.99)));
}

#[test]
fn a_code_that_is_too_large_for_a_reading_is_no_wrong_unit() {
    let mut depths_mm = rain(TEMPERATE, 14);
    depths_mm.iter_mut().step_by(25).for_each(|mm| *mm = 6553.5);
    let (days, flags) = screened_days(&depths_mm);
    assert_eq!((days[25], flags), (None, 1));
}

#[test]
fn tenths_are_found_at_a_gauge_that_is_read_only_in_summer() {
    let mut tenths: Vec<f64> = rain(TEMPERATE, 15).iter().map(|mm| 10.0 * mm).collect();
    for year in tenths.chunks_mut(365) {
        year[..170].fill(f64::NAN);
    }
    assert_fault(&daily(tenths, Grounds::Stated), Check::WrongUnit, "A:0.1mm");
}

#[test]
fn a_few_annual_totals_among_maxima_are_named() {
    let mut maxima_mm = maxima_of(&rain(TEMPERATE, 16));
    maxima_mm[3] = 812.5;
    assert_sound(&yearly(maxima_mm.clone()));
    maxima_mm[11] = 954.1;
    assert_fault(&yearly(maxima_mm), Check::AnnualTotals, "A@1994,A@2002");
}

#[test]
fn brief_showers_on_every_day_are_rain() {
    let mut generator = random::stream(17, "showers", 0);
    let steps = (0..144 * 400).map(|_| if generator.random_bool(0.1) { 0.1 } else { 0.0 });
    let mut gauge = daily(steps, Grounds::Assumed);
    if let Measurements::Record(record) = &mut gauge.measurements {
        record.step = "10min".parse().unwrap();
    }
    assert_sound(&gauge);
}

#[test]
fn three_years_of_drought_are_no_change_of_unit() {
    let mut depths_mm = rain(TEMPERATE, 18);
    for depth_mm in &mut depths_mm[2000..3100] {
        *depth_mm = rounded(*depth_mm / 3.0, 0.1);
    }
    assert_sound(&daily(depths_mm, Grounds::Assumed));
}

#[test]
fn a_dry_season_in_tenths_among_whole_millimetres_is_no_change_of_unit() {
    let stormy = Weather {
        wet_day_mm: 15.0,
        ..TEMPERATE
    };
    let mut depths_mm: Vec<f64> = rain(stormy, 19).into_iter().map(f64::round).collect();
    for depth_mm in &mut depths_mm[2000..2180] {
        *depth_mm = rounded(*depth_mm / 8.0, 0.1);
    }
    assert_sound(&daily(depths_mm, Grounds::Assumed));
}

#[test]
fn the_rounded_tips_of_a_coarse_gauge_in_tenths_are_no_codes() {
    let tips = rain(TEMPERATE, 21)
        .into_iter()
        .map(|mm| rounded(mm / 2.0, 2.54));
    let tenths = daily(tips.map(|mm| (10.0 * mm).round()), Grounds::Stated);
    assert_eq!(quality::find_codes(&tenths), []);
}
