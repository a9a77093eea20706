//! Tables whose shape is easily mistaken: turned ones, hours or days without a header, and others.

use hyeto_rain_table::Units;
use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::*;

/// The depths of rain, which repeat through a year.
const RAIN: [f64; 11] = [0.0, 0.0, 0.4, 0.0, 0.2, 0.0, 0.0, 16.5, 0.8, 0.0, 1.1];

/// Writes a row for each of some days from the start of 1990, from its date and its rain.
fn rows(count: usize, row: impl Fn(Date, f64) -> String) -> String {
    let days = date(1990, 1, 1).series(1.day()).take(count).enumerate();
    days.map(|(n, day)| row(day, RAIN[n % 11]) + "\n").collect()
}

#[test]
fn a_day_of_the_year_keeps_its_year_and_a_code_is_no_station() {
    for count in [365, 730] {
        let text = rows(count, |day, mm| {
            let code = if day.day() == 9 { 200020 } else { 200120 };
            format!("{} {} {mm} {code}", day.year(), day.day_of_year())
        });
        let accept = |options: &mut ReadOptions| options.accept_flags = vec!["all".into()];
        let gauges = read_with(format!("year day rain code\n{text}"), accept).unwrap();
        assert_eq!(gauges.len(), 1);
        assert_eq!(wet_steps(&gauges[0]).0[0].0, "1990-01-03 00:00");
    }
}

#[test]
fn the_hours_of_rain_are_not_its_depth() {
    let text = rows(110, |day, mm| {
        format!("{day},{},{mm},{}", day.day(), mm.sqrt())
    });
    let gauges = read(format!("date,Temp,Precp,PrecpHour\n{text}"));
    assert_eq!(totals(&gauges), [("rain", 190.0)]);
}

#[test]
fn only_columns_that_behave_as_rain_are_offered() {
    let text = rows(110, |day, mm| {
        format!("{day},{},,{mm},{}", day.day(), mm * mm)
    });
    assert_refused(format!("date,Temp,Xa,Xb,Xc\n{text}"), &["any of \"Xb\""]);
}

#[test]
fn a_dated_history_above_the_values_is_passed_over() {
    let history = rows(7, |day, _| format!("{day};1097"));
    let values = rows(33, |day, mm| format!("{day} 07:00;{mm}"));
    let text = format!("seit:;Höhe:\n{history}Werte:\n{values}1990-02-03 07:00;Lücke\n");
    assert_eq!(totals(&read(text)), [("rain", 57.0)]);
}

#[test]
fn a_turned_table_is_read() {
    let dates = rows(6, |day, _| day.to_string()).trim().replace('\n', ",");
    let values = "Alder,0,1.5,0,,2,0\nBirch,0,0,4,0,0,0.5\n";
    for first in ["station", ""] {
        let gauges = read(format!("{first},{dates}\n{values}"));
        assert_eq!(totals(&gauges), [("Alder", 3.5), ("Birch", 4.5)]);
    }
    let with_sum = format!("id,{dates},Sum,1990-01-07\n83781001,0,1.5,0,0,2,0,3.5,4\n");
    assert_eq!(totals(&read(with_sum)), [("83781001", 7.5)]);
    assert_refused(
        format!("Where,{dates}\n{values}"),
        &["is turned", "with station"],
    );
    let years = "2001,2002,2003,2004,2005";
    let gauges = read(format!(
        "station,{years}\nAlder,41,52.5,38,77,60\nBirch,45,50,31,70,66\n"
    ));
    assert_eq!(gauges.len(), 2);
    assert!(!matches!(gauges[0].measurements, Measurements::Record(_)));
    // Under these headings the rows are the times.
    assert_eq!(
        read(three_days(&format!("date,{years}"), "0,1,0,2,0")).len(),
        5
    );
}

#[test]
fn hours_without_a_header_are_known_by_their_total() {
    let hours = |day: Date| format!("{},{}3", day.day(), "0,".repeat(22));
    let text = rows(10, |day, _| {
        format!("{day},{},{}", day.day() + 3, hours(day))
    });
    assert_refused(&text, &["columns 3 to 26 are the hours", "0.01in"]);
    let gauges = read_with(&text, |options| options.units = Some(Units::Millimetres)).unwrap();
    assert_eq!(total(&gauges[0]), 85.0);
    assert_eq!(wet_steps(&gauges[0]).0[1], ("1990-01-01 23:00".into(), 3.0));
}

#[test]
fn many_columns_of_rain_need_a_header() {
    let hours =
        |day: Date| (0..24).map(move |hour| RAIN[(hour + day.day() as usize) % 11].to_string());
    let text = rows(90, |day, _| {
        format!("{day},{}", Vec::from_iter(hours(day)).join(","))
    });
    assert_refused(&text, &["24 columns", "date,01:00,02:00"]);
    let header: String = (1..=24).map(|hour| format!(",{hour:02}:00")).collect();
    assert_eq!(
        depths(&read(format!("date{header}\n{text}"))[0]).len(),
        90 * 24
    );
}

#[test]
fn days_without_a_header_are_known_by_the_short_months() {
    let mut text = String::new();
    for month in date(1990, 1, 1).series(1.month()).take(24) {
        text += &format!("{},{}", month.year(), month.month());
        for day in 1..=31 {
            text += match day {
                _ if day > month.days_in_month() => ",-99",
                2 | 31 => ",1.5",
                _ => ",0",
            };
        }
        text.push('\n');
    }
    assert_eq!(total(&read(&text)[0]), 1.5 * (24.0 + 14.0));
    assert_refused(text.replace("-99", "7"), &["year,month,1,2"]);
}

#[test]
fn json_is_named() {
    assert_refused("[ {\n\"rain\": 1 } ]", &["is JSON"]);
}

#[test]
fn a_heading_over_each_of_its_columns_spans_no_further() {
    let text = rows(110, |day, mm| {
        format!("{day},{0},{0},{0},{0},{0},{mm},{0},{0}", day.day())
    });
    let header = ",MEAN,,,DEG,DEG,,WIND,\nDATE,TEMP,HIGH,LOW,DAYS,DAYS,RAIN,SPEED,HIGH";
    assert_eq!(
        totals(&read(format!("{header}\n{text}"))),
        [("rain", 190.0)]
    );
}
