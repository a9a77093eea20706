//! Tables without a header, whose columns are told by their values or given by number.

use hyeto_rain_table::Role;
use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::*;

/// The depths of rain, which repeat through a year.
const RAIN: [f64; 11] = [0.0, 0.0, 0.4, 0.0, 0.2, 0.0, 0.0, 16.5, 0.8, 0.0, 1.1];
/// The sum of 33 such rounds.
const TOTAL: f64 = 627.0;

/// Writes a row for each of 363 days, from its date, its rain and a temperature.
fn rows(row: impl Fn(Date, f64, f64) -> String) -> String {
    let days = date(2001, 1, 1).series(1.day()).take(363).enumerate();
    days.map(|(n, day)| row(day, RAIN[n % 11], (n % 23) as f64 - 6.5) + "\n")
        .collect()
}

/// Reads a file with some columns given.
fn read_columns(text: &str, columns: &[(Role, &str)]) -> Vec<Gauge> {
    let given = columns.iter().map(|&(role, name)| (role, name.to_owned()));
    read_with(text, |options| options.column.extend(given)).unwrap()
}

#[test]
fn the_time_and_the_only_rain_are_found_by_their_values() {
    for form in ["%F", "%Y%m%d", "%Y,%m,%d", "%d,%m,%Y", "%m,%d,%Y", "%Y,%j"] {
        let text = rows(|day, mm, heat| format!("4711,{},{heat},{mm:.1}", day.strftime(form)));
        let (gauges, notices) = read_all(&[("rain.csv", text.as_bytes())], |_| ()).unwrap();
        assert_eq!(totals(&gauges), [("4711", TOTAL)], "{form}");
        assert_mentions(&notices, &["no header", "55% zeros", "largest 16.5"]);
    }
}

#[test]
fn several_candidates_are_listed_and_one_is_given_by_number() {
    let text = rows(|day, mm, heat| format!("{day},{heat},{},{mm}", 2.0 * mm));
    assert_refused(
        &text,
        &["column 3 (55% zeros", "column 4 (", "column.value"],
    );
    assert_eq!(total(&read_columns(&text, &[(Role::Value, "4")])[0]), TOTAL);
    let beside_dry = rows(|day, mm, _| format!("{day},0.0,{mm}"));
    assert_refused(beside_dry, &["column 2 (100% zeros"]);
}

#[test]
fn numbers_choose_among_repeated_headings_and_give_short_years() {
    let repeated = three_days("date,rain,rain", "1,2");
    assert_eq!(
        total(&read_columns(&repeated, &[(Role::Value, "3")])[0]),
        6.0
    );
    let text = rows(|day, mm, _| format!("{} {mm}", day.strftime("%y %m %d")));
    let parts = [(Role::Year, "1"), (Role::Month, "2"), (Role::Day, "3")];
    assert_eq!(total(&read_columns(&text, &parts)[0]), TOTAL);
}

#[test]
fn a_legend_names_the_columns_by_number() {
    let legend = "* 1 year\n* 2 day\n* 3 temperature (C)\n* 4 precipitation (cm)\n";
    let data = rows(|day, mm, heat| format!("{} {heat} {mm}", day.strftime("%Y %j")));
    assert_eq!(total(&read(format!("{legend}{data}"))[0]), 10.0 * TOTAL);
}

#[test]
fn a_first_row_without_a_date_is_no_header_and_neither_is_a_title() {
    let data = rows(|day, mm, _| format!("{day},{mm}"));
    for first in [",200", "first Jan,200"] {
        assert_refused(format!("{first}\n{data}"), &["row 1", "not a date"]);
    }
    for top in [",0", "Oasis, Rift Valley, Kenya"] {
        assert_eq!(total(&read(format!("{top}\n{data}"))[0]), TOTAL);
    }
    assert_refused(
        format!("Rain in inches, Oasis\n{data}"),
        &["speaks of a unit"],
    );
}

#[test]
fn a_logger_with_a_heartbeat_is_dry_between_its_rows_but_not_in_an_outage() {
    let mut text = String::new();
    for day in 1..=28 {
        for hour in (0..24).filter(|&hour| day != 9 || hour != 20) {
            text += &format!("2001-01-{day:02} {hour:02}:00,0\n");
            if hour == 5 {
                text += &format!("2001-01-{day:02} 05:20,1\n2001-01-{day:02} 05:30,2\n");
            }
        }
    }
    assert_refused(&text, &["10min apart in rain", "wet-only"]);
    let gauges = read_with(&text, |options| options.wet_only = true).unwrap();
    assert_eq!(total(&gauges[0]), 84.0);
    assert_eq!(wet_steps(&gauges[0]).1, 11);
}
