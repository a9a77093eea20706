//! Dates, clocks, the order of rows and their step.

use hyeto_base::time::{clock_time, midnight_of};
use hyeto_rain_table::Values;

use super::*;

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;

/// A row's time in seconds from 1970, and its rain.
type Row = (i64, f64);

/// Makes rows from the start of a year, of which two in seven are wet.
fn rows_from(year: i64, step: i64, count: i64) -> Vec<Row> {
    let start = midnight_of(year, 1, 1).unwrap();
    let rain = |index: i64| {
        if index * index % 7 == 2 {
            (1 + index % 13) as f64
        } else {
            0.0
        }
    };
    (0..count)
        .map(|index| (start + index * step, rain(index)))
        .collect()
}

/// Writes a time in a format of `strftime`.
fn written(time: i64, format: &str) -> String {
    clock_time(time).strftime(format).to_string()
}

/// Writes a table whose cells before the rain are made from each row's time.
fn table(header: &str, rows: &[Row], cells: impl Fn(i64) -> String) -> String {
    let lines = rows
        .iter()
        .map(|&(time, mm)| format!("{},{mm}\n", cells(time)));
    format!("{header},rain\n{}", lines.collect::<String>())
}

/// Writes rows in the plainest way.
fn plain(rows: &[Row]) -> String {
    table("time", rows, |time| written(time, "%F %T"))
}

/// Keeps the rows that have rain.
fn wet_rows(rows: &[Row]) -> Vec<Row> {
    rows.iter().copied().filter(|row| row.1 > 0.0).collect()
}

/// Checks that a text gives the rain of these rows, at their times.
#[track_caller]
fn assert_reads_as(text: &str, rows: &[Row]) {
    assert_eq!(
        wet_steps(&read(text)[0]),
        wet_steps(&read(plain(rows))[0]),
        "{}",
        &text[..80]
    );
}

/// Reads a file that lists only rain.
fn read_wet_only(text: &str) -> Gauge {
    read_with(text, |options| options.wet_only = true)
        .unwrap()
        .remove(0)
}

#[test]
fn times_may_be_numbers() {
    let rows = rows_from(2011, 600, 300);
    let days = |time: i64| time as f64 / DAY as f64 + 25_569.0;
    for decimals in [3, 4, 5, 9] {
        assert_reads_as(
            &table("Date", &rows, |time| format!("{:.decimals$}", days(time))),
            &rows,
        );
    }
    let apart = |time| format!("{},{:.5}", days(time).floor(), days(time).fract());
    assert_reads_as(&table("Date,Time", &rows, apart), &rows);
    assert_reads_as(&table("timestamp", &rows, |time| time.to_string()), &rows);
    assert_reads_as(
        &table("epoch_ms", &rows, |time| format!("{time}000")),
        &rows,
    );
    assert_reads_as(
        &table("time", &rows, |time| written(time, "%Y%m%d%H%M")),
        &rows,
    );
}

#[test]
fn two_digit_years_stay_consecutive_wherever_they_stand() {
    let rows = rows_from(1934, DAY, 1500);
    for format in [
        "%d/%m/%y",
        "mardi %d/%m/%y",
        "%d%m%Y",
        "%Y%m%d.0",
        "%y-%m-%d",
        "%d-%b-%y",
    ] {
        assert_reads_as(&table("date", &rows, |time| written(time, format)), &rows);
    }
    assert_reads_as(
        &table("year,month,day", &rows, |time| written(time, "%y,%m,%d")),
        &rows,
    );
    let january = rows_from(2024, DAY, 31);
    assert_reads_as(
        &table("date", &january, |time| written(time, "%y-%m-%d")),
        &january,
    );
    assert_refused(
        "date,rain\n24-01-25,0\n25-01-24,1\n",
        &["year first or last"],
    );
}

#[test]
fn a_row_may_give_both_ends_of_its_period() {
    let rows = rows_from(2020, HOUR, 100);
    let forms = [
        ("start,end", "%F %R,", "%F %R"),
        ("date,from,to", "%F,%R,", "%R"),
        ("date,hour", "%F,%H-", "%H"),
        ("time", "%F %R-", "%R"),
        ("period", "%F %R to ", "%F %R"),
    ];
    for (header, start, end) in forms {
        assert_reads_as(
            &table(header, &rows, |time| {
                written(time - HOUR, start) + &written(time, end)
            }),
            &rows,
        );
    }
    let days = "date,rain\n2020-01-01,1\n2020-01-02,0\n2020-01-03 - 2020-01-05,40\n2020-01-06,2\n2020-01-07,0\n";
    assert_wet(
        &read(days)[0],
        &[("2020-01-01 00:00", 1.0), ("2020-01-06 00:00", 2.0)],
        3,
    );
}

#[test]
fn a_minute_is_under_60() {
    assert_refused(
        "date,hour,minute,rain\n2020-01-01,1,50,0\n2020-01-01,1,60,0\n",
        &["row 3", "not a minute"],
    );
}

#[test]
fn a_heading_or_a_title_gives_the_offset() {
    let rows = rows_from(2020, HOUR, 5);
    let offset_with = |header: &str| {
        record(&read(table(header, &rows, |time| written(time, "%F %R")))[0]).utc_offset
    };
    assert_eq!(offset_with("time (UTC+10)"), Some(36_000));
    assert_eq!(offset_with("Time zone: GMT-03:00\ntime"), Some(-10_800));
    assert_eq!(offset_with("Export time: 2024-05-01 10:00 UTC\ntime"), None);
}

#[test]
fn a_row_for_each_day_keeps_the_standard_time_of_its_zone() {
    let text = "date,06:00,12:00,18:00,24:00\n2020-07-01,0,1,0,0\n2020-07-02,0,0,2,0\n";
    let gauges = read_with(text, |options| {
        options.timezone = "Europe/Berlin".parse().ok()
    });
    assert_eq!(record(&gauges.unwrap()[0]).utc_offset, Some(3600));
}

#[test]
fn swapped_days_and_months_are_put_right() {
    let swapped = |time: i64| {
        let is_swapped = clock_time(time).day() <= 12;
        written(
            time,
            if is_swapped {
                "%Y-%d-%m %R"
            } else {
                "%d/%m/%Y %R"
            },
        )
    };
    let rows = rows_from(2011, 6 * HOUR, 400);
    assert_reads_as(&table("time", &rows, swapped), &rows);
    let tips = |text: String| read_with(text, |options| options.values = Some(Values::Tips));
    assert_eq!(tips(table("time", &rows, swapped)), tips(plain(&rows)));
}

#[test]
fn copies_are_read_once_and_rows_are_sorted() {
    let rows = rows_from(2011, DAY, 800);
    assert_reads_as(&plain(&[&rows[..500], &rows[400..]].concat()), &rows);
    assert_reads_as(&plain(&[&rows[365..], &rows[..365]].concat()), &rows);
    let mut as_text = rows[..365].to_vec();
    as_text.sort_by_key(|row| written(row.0, "%d/%m/%Y"));
    assert_reads_as(&plain(&as_text), &rows[..365]);
}

#[test]
fn disorder_is_refused_for_its_own_cause() {
    let rows = rows_from(2021, HOUR, 7500);
    let doubled: Vec<Row> = rows.iter().map(|&(time, mm)| (time, 2.0 * mm)).collect();
    assert_refused(
        plain(&[&rows[..], &doubled[..]].concat()),
        &["several stations"],
    );
    assert_refused(
        table("time", &rows, |time| written(time, "%F %I:%M")),
        &["AM and PM"],
    );

    let autumn = midnight_of(2021, 10, 31).unwrap() + 3 * HOUR;
    let set_back = |time: i64| written(time - if time >= autumn { HOUR } else { 0 }, "%F %R");
    assert_refused(
        table("time", &rows, set_back),
        &["summer time", "`timezone`"],
    );

    let mut mistyped = rows.clone();
    mistyped[100].0 += 3650 * DAY;
    assert_refused(plain(&mistyped), &["row 102", "mistyped"]);
    let tips = "time,rain\n2020-01-01 10:00,0.2\n2020-01-01 10:00,0.2\n2020-01-01 10:07,0.2\n";
    assert_refused(tips, &["row 3", "tips"]);
}

#[test]
fn times_a_little_off_their_step_are_moved_onto_it() {
    let rows = rows_from(2020, 600, 200);
    let jitter = |time: i64| written(time + time / 600 % 7 - 3, "%F %T");
    assert_reads_as(&table("time", &rows, jitter), &rows);
    let slow_clock = |time: i64| written(time + (time - rows[0].0) / 600, "%F %T");
    assert_reads_as(&table("time", &rows, slow_clock), &rows);

    let days = rows_from(2020, DAY, 200);
    let mornings = |time: i64| written(time + (6 + time / DAY % 5) * HOUR, "%F %R");
    assert_reads_as(&table("time", &days, mornings), &days);
    let any_hour = |time: i64| written(time + (5 + time / DAY % 13) * HOUR, "%F %R");
    assert_refused(table("time", &days, any_hour), &["`step = \"1d\"`"]);
    let wet_days = read_wet_only(&table("time", &wet_rows(&days), any_hour));
    assert_eq!(wet_steps(&wet_days).0, wet_steps(&read(plain(&days))[0]).0);
}

#[test]
fn a_changed_step_is_summed_to_the_longer_or_left_out() {
    let fine = rows_from(2020, 600, 601).split_off(1);
    let sum = |rows: &[Row]| (rows[5].0, rows.iter().map(|row| row.1).sum());
    let hours: Vec<Row> = fine.chunks(6).map(sum).collect();
    let text = plain(&[&hours[..50], &fine[300..]].concat());
    assert_reads_as(&text, &hours);
    assert_reads_as(&plain(&[&fine[..300], &hours[50..]].concat()), &hours);
    let only_fine = read_with(&text, |options| options.step = "10min".parse().ok()).unwrap();
    assert_eq!(
        wet_steps(&only_fine[0]).0,
        wet_steps(&read(plain(&fine[300..]))[0]).0
    );

    let samples: Vec<Row> = fine[..300].chunks(6).map(|rows| rows[5]).collect();
    assert_refused(
        plain(&[&samples[..], &fine[300..]].concat()),
        &["the step changes", "`step = \"10min\"`"],
    );
}

#[test]
fn totals_of_long_periods_are_never_days() {
    let rows = rows_from(2001, DAY, 1000);
    for (days, cause) in [(&[1][..], "a month or more"), (&[1, 11, 21], "ten")] {
        let is_dated = |row: &&Row| days.contains(&clock_time(row.0).day());
        let totals: Vec<Row> = rows
            .iter()
            .filter(is_dated)
            .map(|row| (row.0, row.1 + 20.0))
            .collect();
        let message = read_with(plain(&totals), |options| options.wet_only = true);
        assert_mentions(&message.unwrap_err(), &[cause]);
    }
}

#[test]
fn a_list_of_rain_is_known_by_its_lack_of_zeros() {
    let rows = rows_from(2001, DAY, 400);
    let expected = wet_steps(&read(plain(&rows))[0]);
    for text in [plain(&wet_rows(&rows)), plain(&rows).replace(",0\n", ",\n")] {
        assert_refused(&text, &["only rain", "`wet-only`"]);
        assert_eq!(wet_steps(&read_wet_only(&text)), expected);
    }
    let with_code = plain(&rows)
        .replacen(",0\n", ",-999\n", 1)
        .replace(",0\n", ",\n");
    assert_eq!(wet_steps(&read_wet_only(&with_code)).1, 1);
}

#[test]
fn a_long_silence_is_missing_but_a_dry_season_is_dry() {
    let rows = wet_rows(&rows_from(2001, DAY, 3650));
    let missing_without = |is_silent: fn(jiff::civil::DateTime) -> bool| {
        let mut listed = rows.clone();
        listed.retain(|row| !is_silent(clock_time(row.0)));
        wet_steps(&read_wet_only(&plain(&listed))).1
    };
    assert!((365..380).contains(&missing_without(|time| time.year() == 2005)));
    assert_eq!(missing_without(|time| time.month() < 9), 0);
}

#[test]
fn dates_alone_give_no_part_of_a_day() {
    let text = plain(&wet_rows(&rows_from(2001, DAY, 100)));
    let as_tips = read_with(&text, |options| options.values = Some(Values::Tips)).unwrap();
    assert_eq!(record(&as_tips[0]), record(&read_wet_only(&text)));
    let with_step = read_with(&text, |options| {
        options.wet_only = true;
        options.step = "1h".parse().ok();
    });
    assert_eq!(record(&with_step.unwrap()[0]).step.hours(), 24.0);
}

#[test]
fn a_list_of_rain_whose_step_changes_is_summed_when_asked() {
    let fine = rows_from(2020, 600, 3601).split_off(1);
    let sum = |rows: &[Row]| (rows[5].0, rows.iter().map(|row| row.1).sum());
    let hours: Vec<Row> = fine.chunks(6).map(sum).collect();
    let text = plain(&wet_rows(&[&hours[..300], &fine[1800..]].concat()));
    let message = read_with(&text, |options| options.wet_only = true).unwrap_err();
    assert_mentions(&message, &["`step = \"1h\"`"]);
    let summed = read_with(&text, |options| {
        options.wet_only = true;
        options.step = "1h".parse().ok();
    });
    assert_eq!(
        wet_steps(&summed.unwrap()[0]),
        wet_steps(&read(plain(&hours))[0])
    );
}

#[test]
fn a_zone_with_several_meanings_is_asked_about_only_beside_another_zone() {
    let join = |other_zone: &str| {
        let other =
            format!("time,A\n2021-03-14 03:00 {other_zone},3\n2021-03-14 04:00 {other_zone},4\n");
        let winter = "time,A\n2021-03-14 00:00 EST,1\n2021-03-14 01:00 EST,2\n";
        read_all(
            &[("a.csv", winter.as_bytes()), ("b.csv", other.as_bytes())],
            |_| (),
        )
    };
    assert_eq!(
        depths(&join("EDT").unwrap().0[0]),
        [1.0, 2.0, 3.0, 4.0].map(Some)
    );
    assert_mentions(&join("UTC").unwrap_err(), &["EST", "`timezone`"]);
}
