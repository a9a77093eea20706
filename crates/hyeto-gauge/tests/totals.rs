//! Running totals, moving totals and spread totals, made from simulated rain.

use hyeto_base::random;
use hyeto_gauge::quality::{Check, find_fault};
use hyeto_gauge::totals::*;
use hyeto_gauge::*;
use rand::RngExt;

/// The seconds in an hour.
const HOUR: i64 = 3600;

/// Draws rain in spells, in tenths of a millimetre. `onset` is the chance that a dry step ends.
fn rain(steps: usize, onset: f64, seed: u64) -> Vec<f64> {
    let mut generator = random::stream(seed, "rain", 0);
    let mut is_wet = false;
    let mut depths = vec![0.0];
    for _ in 1..steps {
        is_wet = generator.random_bool(if is_wet { 0.6 } else { onset });
        let size = (-generator.random_range(1e-9..1.0_f64).ln()).powf(1.3);
        depths.push(if is_wet {
            (size * 40.0).ceil() / 10.0
        } else {
            0.0
        });
    }
    depths
}

/// Draws a year of hourly rain.
fn hourly_rain() -> Vec<f64> {
    rain(8760, 0.03, 1)
}

/// Adds up rain, and starts again before each step for which `is_reset` holds.
fn added_up(depths: &[f64], is_reset: impl Fn(usize) -> bool) -> Vec<f64> {
    let mut so_far = 0.0;
    let mut totals = Vec::new();
    for (index, mm) in depths.iter().enumerate() {
        so_far = if is_reset(index) { *mm } else { so_far + mm };
        totals.push((so_far * 10.0).round() / 10.0);
    }
    totals
}

/// Makes a record that begins in 1970. NaN is a missing step.
fn record(step_seconds: i64, values: &[f64]) -> Record {
    let reading = |&mm: &f64| Reading::from_mm(mm).unwrap_or(Reading::MISSING);
    Record {
        start: 0,
        utc_offset: None,
        step: Duration::from_seconds(step_seconds).unwrap(),
        readings: values.iter().map(reading).collect(),
    }
}

/// Checks that totals give back their rain, with at most so many steps missing.
#[track_caller]
fn assert_undone(totals: &Record, depths: &[f64], most_missing: usize) {
    let found = record_of_depths(totals, Zeros::AreTotals).readings;
    let mut missing = 0;
    for (index, (reading, mm)) in found.iter().zip(depths).enumerate() {
        match reading.mm() {
            Some(found) => assert!((found - mm).abs() < 0.011, "{index}: {found} for {mm}"),
            None => missing += 1,
        }
    }
    assert!(missing <= most_missing, "{missing} missing");
}

/// Checks that a record is a total beyond doubt, and says how often it is reset.
#[track_caller]
fn resets_of(totals: &Record) -> Option<&'static str> {
    let found = examine_record(totals, Zeros::AreTotals).expect("a total");
    assert_eq!(found.certainty, Certainty::Sure);
    found.schedule.map(|schedule| schedule.in_words())
}

/// Finds the fault of a record.
fn fault_of(record: Record) -> Option<quality::Fault> {
    find_fault(&Gauge::new(Station::new("A"), Measurements::Record(record)))
}

#[test]
fn resets_at_set_times_lose_no_rain() {
    let depths = hourly_rain();
    for (hours, first, words) in [
        (6, 0, "every 6 hours"),
        (24, 0, "each day"),
        (24, 9, "each day"),
        (168, 33, "each week"),
    ] {
        let totals = record(HOUR, &added_up(&depths, |hour| hour % hours == first));
        assert_eq!(resets_of(&totals), Some(words));
        assert_undone(&totals, &depths, 1);
    }
}

#[test]
fn resets_each_month_and_each_year_lose_no_rain() {
    let depths = rain(3650, 0.25, 2);
    let days = record(24 * HOUR, &depths);
    let monthly = added_up(&depths, |day| days.time_at(day).day() == 1);
    let yearly = added_up(&depths, |day| days.time_at(day).day_of_year() == 1);
    for (values, words) in [(monthly, "each month"), (yearly, "each year")] {
        let totals = record(24 * HOUR, &values);
        assert_eq!(resets_of(&totals), Some(words));
        assert_undone(&totals, &depths, 1);
    }
}

#[test]
fn a_gauge_that_is_emptied_at_any_time_or_never_loses_no_rain() {
    let depths = hourly_rain();
    for emptied in [&[][..], &[700, 2345, 2900, 5111, 8000]] {
        let totals = record(HOUR, &added_up(&depths, |hour| emptied.contains(&hour)));
        assert_eq!(resets_of(&totals), None);
        assert_undone(&totals, &depths, 1);
    }
}

#[test]
fn a_counter_that_rolls_over_loses_no_rain() {
    let depths = hourly_rain();
    let mut values = added_up(&depths, |_| false);
    values.iter_mut().for_each(|mm| *mm %= 1000.0);
    assert_undone(&record(HOUR, &values), &depths, 1);
}

#[test]
fn a_total_of_each_wet_spell_loses_no_rain() {
    let depths = rain(7300, 0.25, 3);
    let totals = record(24 * HOUR, &added_up(&depths, |day| depths[day] == 0.0));
    assert_eq!(resets_of(&totals), None);
    assert_undone(&totals, &depths, 1);
}

#[test]
fn jitter_adds_no_rain() {
    let depths = hourly_rain();
    let mut values = added_up(&depths, |_| false);
    for (hour, mm) in values.iter_mut().enumerate() {
        *mm += 50.0 + [0.0, 0.1, -0.1, 0.05, -0.05][hour % 5];
    }
    let totals = record(HOUR, &values);
    assert_eq!(resets_of(&totals), None);
    let found = record_of_depths(&totals, Zeros::AreTotals).readings;
    let found_mm: f64 = found.iter().filter_map(|reading| reading.mm()).sum();
    assert!((found_mm - depths.iter().sum::<f64>()).abs() < 0.3);
}

#[test]
fn a_gap_is_dry_only_if_the_total_stays() {
    let gap = f64::NAN;
    let totals = record(HOUR, &[1.0, 2.0, gap, 2.0, gap, 9.0, 9.5]);
    let found = record_of_depths(&totals, Zeros::AreTotals).readings;
    let expected = record(HOUR, &[gap, 1.0, 0.0, 0.0, gap, gap, 0.5]);
    assert_eq!(found, expected.readings);
}

#[test]
fn a_total_may_rest_on_a_number_like_a_code() {
    let mut depths = hourly_rain();
    depths[..100].fill(0.0);
    depths[0] = 990.0;
    depths[10] = 9.9;
    let values = added_up(&depths, |_| false);
    assert_eq!(values[99], 999.9);
    assert_undone(&record(HOUR, &values), &depths, 1);
}

#[test]
fn a_part_that_is_a_total_is_named_and_undone() {
    let depths = rain(3 * 8760, 0.03, 4);
    let is_depth = |hour: usize| !(8761..2 * 8760).contains(&hour);
    let mixed = record(HOUR, &added_up(&depths, is_depth));
    assert_undone(&mixed, &depths, 100);
    let fault = fault_of(mixed).expect("a fault");
    assert_eq!(fault.check, Check::RunningTotal);
    assert!(fault.cause.plain().contains("from about 1970-12"));
}

#[test]
fn plain_rain_is_no_total_of_any_kind() {
    let year = record(HOUR, &hourly_rain());
    assert!(are_plainly_depths(&values_of(&year, Zeros::AreTotals)));
    for seed in 0..20 {
        for (step, onset) in [(HOUR, 0.03), (24 * HOUR, 0.02), (24 * HOUR, 0.6)] {
            let depths = record(step, &rain(4000, onset, seed));
            assert_eq!(examine_record(&depths, Zeros::AreTotals), None);
            assert_eq!(kind_of_total(depths), None);
        }
    }
}

/// Gives the check that takes a record for moving or spread totals, if one does.
fn kind_of_total(record: Record) -> Option<Check> {
    let check = fault_of(record)?.check;
    matches!(check, Check::MovingTotal | Check::SpreadTotal).then_some(check)
}

/// Gives the total of the last `width` steps at each step.
fn moving(depths: &[f64], width: usize) -> Vec<f64> {
    let total = |last: usize| depths[(last + 1).saturating_sub(width)..=last].iter().sum();
    (0..depths.len()).map(total).collect()
}

/// Gives each step a share of the total of its `width` steps, in hundredths of a millimetre.
fn held(depths: &[f64], width: usize, share: f64) -> Vec<f64> {
    let mut values = Vec::new();
    for steps in depths.chunks(width) {
        let value = (steps.iter().sum::<f64>() * share * 100.0).round() / 100.0;
        values.extend(steps.iter().map(|_| value));
    }
    values
}

#[test]
fn moving_totals_are_refused_and_one_row_of_each_width_is_not() {
    for (step, width, onset) in [
        (HOUR, 24, 0.02),
        (300, 12, 0.005),
        (600, 6, 0.01),
        (24 * HOUR, 3, 0.2),
    ] {
        let mut values = moving(&rain(12_000, onset, 5), width);
        values[5000..5040].fill(f64::NAN);
        let whole_mm: Vec<f64> = values.iter().map(|mm| mm.round()).collect();
        for values in [&values, &whole_mm] {
            let fault = fault_of(record(step, values)).expect("a fault");
            let cause = fault.cause.plain();
            assert_eq!(fault.check, Check::MovingTotal, "{width}: {cause}");
            assert!(cause.contains(&format!("{width} steps")), "{cause}");
        }
        let kept: Vec<f64> = values.into_iter().step_by(width).collect();
        assert_eq!(kind_of_total(record(step * width as i64, &kept)), None);
    }
}

#[test]
fn totals_that_are_repeated_or_spread_are_refused() {
    for width in [2, 3, 6, 24] {
        for share in [1.0, 1.0 / width as f64] {
            let values = held(&hourly_rain(), width, share);
            assert_eq!(
                kind_of_total(record(HOUR, &values[1..])),
                Some(Check::SpreadTotal)
            );
        }
    }
}

#[test]
fn a_year_of_spread_totals_is_named() {
    let mut values = rain(3 * 8760, 0.03, 6);
    let spread = held(&values[8760..2 * 8760], 24, 1.0 / 24.0);
    values[8760..2 * 8760].copy_from_slice(&spread);
    let fault = fault_of(record(HOUR, &values)).expect("a fault");
    assert!(fault.remedy.plain().contains("A@1971"));
}

#[test]
fn the_smooth_rain_of_a_model_passes() {
    for (seed, resolution) in (0..12).zip([1e-6, 0.01, 0.1].into_iter().cycle()) {
        let mut generator = random::stream(seed, "smooth", 0);
        let mut values = Vec::new();
        while values.len() < 5 * 8760 {
            let hours = generator.random_range(2..[30, 12][seed as usize % 2]);
            let peak_mm = 6.0 * generator.random_range(0.1..1.0_f64).powi(3);
            for hour in 0..hours {
                let angle = std::f64::consts::PI * (f64::from(hour) + 0.5) / f64::from(hours);
                values.push((peak_mm * angle.sin().powi(2) / resolution).round() * resolution);
            }
            values.resize(values.len() + generator.random_range(5..150), 0.0);
        }
        assert_eq!(kind_of_total(record(HOUR, &values)), None, "{seed}");
        let wet = record(HOUR, &values).wet_steps();
        assert_eq!(periodic_totals(&wet.steps, HOUR), [], "{seed}");
    }
}

#[test]
fn two_months_of_moving_totals_are_enough() {
    let values = moving(&rain(1500, 0.015, 7), 24);
    assert_eq!(
        kind_of_total(record(HOUR, &values)),
        Some(Check::MovingTotal)
    );
}

#[test]
fn a_few_months_of_a_running_total_are_named_and_undone() {
    for (days, onset) in [(45, 0.25), (90, 0.15), (120, 0.06)] {
        let depths = rain(7300, onset, 8);
        let values = added_up(&depths, |day| !(3001..3000 + days).contains(&day));
        let mixed = record(24 * HOUR, &values);
        assert_undone(&mixed, &depths, 100);
        assert_eq!(fault_of(mixed).expect("a fault").check, Check::RunningTotal);
    }
}

/// Puts the total of each `width` steps on the last of them. `between` gives what the others hold.
fn booked(depths: &[f64], width: usize, between: fn(f64) -> f64) -> Vec<f64> {
    let mut values = Vec::new();
    for steps in depths.chunks_exact(width) {
        values.extend(steps[..width - 1].iter().map(|&mm| between(mm)));
        values.push(steps.iter().sum());
    }
    values
}

/// Lists the steps of a record that the checks leave missing.
fn missing_after_checks(record: Record) -> Vec<usize> {
    let gauges = [Gauge::new(Station::new("A"), Measurements::Record(record))];
    let screened = quality::screen(&gauges, &Default::default(), YearStart::default()).unwrap();
    let Measurements::Record(record) = &screened[0].gauge.measurements else {
        panic!("no record");
    };
    let indices = 0..record.readings.len();
    indices
        .filter(|&index| record.readings[index] == Reading::MISSING)
        .collect()
}

/// Checks that totals of this width are refused, and that the record of only their rows is not.
#[track_caller]
fn assert_refused_until_thinned(step: i64, values: &[f64], width: usize, first: usize) {
    let fault = fault_of(record(step, values)).expect("a fault");
    let cause = fault.cause.plain();
    assert!(cause.contains(&format!("every {width} ")), "{cause}");
    let kept: Vec<f64> = values[first..].iter().copied().step_by(width).collect();
    let check = fault_of(record(step * width as i64, &kept)).map(|fault| fault.check);
    assert_ne!(check, Some(Check::Accumulated));
}

#[test]
fn rain_on_only_one_step_of_every_few_is_refused() {
    for (step, width) in [(HOUR, 2), (HOUR, 6), (HOUR, 24), (300, 3), (24 * HOUR, 3)] {
        for between in [|_| 0.0, |_| f64::NAN] {
            let values = booked(&rain(12_000, 0.03, 9), width, between);
            assert_refused_until_thinned(step, &values, width, width - 1);
        }
    }
}

#[test]
fn sums_beside_their_depths_are_refused() {
    for (step, width) in [(HOUR, 3), (HOUR, 6), (HOUR, 24), (600, 6)] {
        let mut values = booked(&rain(12_000, 0.02, 10), width, |mm| mm);
        assert_refused_until_thinned(step, &values, width, width - 1);
        values.reverse();
        assert_refused_until_thinned(step, &values, width, 0);
    }
}

#[test]
fn a_stretch_of_longer_totals_is_set_aside() {
    for between in [|_| 0.0, |mm| mm] {
        let mut values = rain(4 * 8760, 0.01, 11);
        let totals = booked(&values[8760..2 * 8760], 24, between);
        values[8760..2 * 8760].copy_from_slice(&totals);
        let missing = missing_after_checks(record(HOUR, &values));
        let mut wet = (8760..2 * 8760).filter(|&hour| values[hour] > 0.0);
        assert!(wet.all(|hour| missing.binary_search(&hour).is_ok()));
        assert!(missing.len() < 9200, "{}", missing.len());
    }
}

#[test]
fn afternoon_showers_are_no_longer_totals() {
    for (seed, second_hour_chance) in [(0, 0.0), (1, 0.3), (2, 0.8)] {
        let mut generator = random::stream(seed, "showers", 0);
        let mut values = vec![0.0; 20 * 8760];
        for (day, mm) in rain(20 * 365, 0.5, seed).into_iter().enumerate() {
            let hour = 24 * day + [14, 15, 15, 16][generator.random_range(0..4)];
            values[hour] = mm;
            if mm > 0.0 && generator.random_bool(second_hour_chance) {
                values[hour + 1] = f64::from(generator.random_range(1..20)) / 10.0;
            }
        }
        let wet = record(HOUR, &values).wet_steps();
        assert_eq!(periodic_totals(&wet.steps, HOUR), []);
    }
}
