//! Tables with a row for each step.

use std::io::Write;

use hyeto_gauge::midnight;
use hyeto_rain_table::{DateOrder, Role, Stamp, Units};
use jiff::civil::date;

use super::*;

const WIDE: &str = "date,Oasis,Café\n2001-01-12,0,1.5\n2001-01-13,12.5,\n2001-01-15,3,0.2\n";

#[test]
fn absent_rows_and_empty_cells_are_missing() {
    let gauges = read(WIDE);
    assert_eq!(
        (gauges[0].station.id.as_str(), gauges[1].station.id.as_str()),
        ("Oasis", "Café")
    );
    assert_eq!(
        (record(&gauges[0]).start, record(&gauges[0]).step.hours()),
        (midnight(date(2001, 1, 12)), 24.0)
    );
    assert_eq!(depths(&gauges[0]), [Some(0.0), Some(12.5), None, Some(3.0)]);
    assert_eq!(depths(&gauges[1]), [Some(1.5), None, None, Some(0.2)]);
    let wet_only = read_with(WIDE, |options| options.wet_only = true).unwrap();
    assert_eq!(
        depths(&wet_only[1]),
        [Some(1.5), None, Some(0.0), Some(0.2)]
    );
}

#[test]
fn ordinary_variations_read_like_the_clean_file() {
    let dates = |spell: &dyn Fn(u8) -> String| {
        [12, 13, 15].iter().fold(WIDE.to_owned(), |text, &day| {
            text.replace(&format!("2001-01-{day}"), &spell(day))
        })
    };
    let texts = [
        WIDE.replace('\n', "\r\n"),
        WIDE.replace('\n', "\r"),
        WIDE.replace('\n', "\n\n,,\n"),
        WIDE.replace('\n', ",,\n"),
        WIDE.replace(',', "\t"),
        WIDE.replace(',', " , "),
        WIDE.replace(',', ";").replace('.', ","),
        WIDE.replace(",\n", ",NA\n").replace(',', "   "),
        WIDE.replace(",\n", ",-9999\n").replace(",0,", ",T,"),
        WIDE.replace("date,Oasis", "DATE,Oasis (mm)"),
        WIDE.replace("date", ""),
        WIDE.replace('é', "e\u{301}"),
        WIDE.replacen('\n', "\n,mm,mm\n", 1),
        WIDE.trim_end().to_owned(),
        format!("\u{feff}{WIDE}"),
        format!("Daily rain, 2001\nExported:,2024-05-01\n\n{WIDE}"),
        format!("{WIDE}Total,15.5,1.7\nSource: the water office\n"),
        "date,Oasis,Café\n2001-01-15,3,0.2\n2001-01-13,12.5,\n2001-01-12,0,1.5\n".to_owned(),
        "year,month,day,Oasis,Café\n2001,1,12,0,1.5\n2001,Jan,13,12.5,\n\
            2001,1,15,3,0.2\n"
            .to_owned(),
        "rain,station,date\n0,Oasis,2001-01-12\n1.5,Café,2001-01-12\n12.5,Oasis,2001-01-13\n\
            ,Café,2001-01-13\n3,Oasis,2001-01-15\n0.2,Café,2001-01-15\n"
            .to_owned(),
        dates(&|day| format!("{day}/01/2001")),
        dates(&|day| format!("1/{day}/2001")),
        dates(&|day| format!("{day}.1.2001")),
        dates(&|day| format!("200101{day}")),
        dates(&|day| format!("{day}-Jan-2001")),
        dates(&|day| format!("\"January {day}, 2001\"")),
        dates(&|day| format!("2001/1/{day} {}:00", day - 5)),
    ];
    for text in &texts {
        assert_eq!(read_with(text, |_| ()), Ok(read(WIDE)), "{text:?}");
    }
    let mut in_utc = read(WIDE);
    for gauge in &mut in_utc {
        let hyeto_gauge::Measurements::Record(record) = &mut gauge.measurements else {
            unreachable!()
        };
        record.utc_offset = Some(0);
    }
    assert_eq!(
        read(dates(&|day| format!("2001-01-{day}T00:00:00Z"))),
        in_utc
    );
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(WIDE.as_bytes()).unwrap();
    let latin_1 = WIDE.chars().map(|c| c as u8).collect();
    let utf_16 = "\u{feff}"
        .encode_utf16()
        .chain(WIDE.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [gzip.finish().unwrap(), latin_1, utf_16] {
        assert_eq!(read(bytes), read(WIDE));
    }
}

#[test]
fn a_sub_daily_stamp_marks_the_end_of_its_step() {
    let text = "time,rain\n2001-12-31 23:50,1\n2001-12-31 24:00,2\n2002-01-01 12:10 AM,3\n";
    let new_year = midnight(date(2002, 1, 1));
    assert_eq!(record(&read(text)[0]).start, new_year - 1200);
    assert_eq!(
        record(&read_with(text, |options| options.stamp = Stamp::Start).unwrap()[0]).start,
        new_year - 600
    );
    assert_eq!(
        read("date,time,rain\n2001-12-31,23:50,1\n2002-01-01,0000,2\n2002-01-01,0:10:00,3\n"),
        read(text)
    );
}

#[test]
fn stamps_with_offsets_pass_through_summer_time() {
    let autumn = "time,rain\n2021-10-31T01:00+02:00,1\n2021-10-31T02:00+02:00,2\n\
        2021-10-31T02:00+01:00,3\n2021-10-31T03:00+01:00,4\n";
    assert_eq!(depths(&read(autumn)[0]), [1.0, 2.0, 3.0, 4.0].map(Some));
}

#[test]
fn units_come_from_the_header_or_the_user() {
    let with = |header: &str| format!("time,{header}\n2001-01-01 00:30,2\n2001-01-01 01:00,0\n");
    for (header, depth) in [
        ("precip_in", 50.8),
        ("Rain (inches)", 50.8),
        ("rain in mm", 2.0),
        ("intensity [mm/h]", 1.0),
        ("Gary IN", 2.0),
    ] {
        assert_eq!(depths(&read(with(header))[0])[0], Some(depth), "{header}");
    }
    assert_eq!(
        depths(
            &read_with(with("rain"), |options| options.units =
                Some(Units::InchesPerHour))
            .unwrap()[0]
        )[0],
        Some(25.4)
    );
    assert_refused(with("intensity"), &["row 1", "`units`"]);
    assert_refused(format!("Snow in inches\n{}", with("rain")), &["`units`"]);
}

#[test]
fn other_quantities_are_not_taken_for_stations() {
    let (gauges, notes) = read_all(
        &[(
            "Oasis.csv",
            b"date,tmax,rain_mm\n2001-01-01,-4,1\n2001-01-02,3,2\n",
        )],
        |_| (),
    )
    .unwrap();
    assert_eq!(
        (
            gauges.len(),
            gauges[0].station.id.as_str(),
            depths(&gauges[0])
        ),
        (1, "Oasis", vec![Some(1.0), Some(2.0)])
    );
    assert_mentions(&notes, &["not used", "tmax"]);
    let two = "id,date,a,b\nX,2001-01-01,1,2\nX,2001-01-02,3,4\n";
    assert_refused(two, &["`column.value = \"NAME\"`"]);
    assert_eq!(
        depths(
            &read_with(two, |options| drop(
                options.column.insert(Role::Value, "b".into())
            ))
            .unwrap()[0]
        )[1],
        Some(4.0)
    );
}

#[test]
fn day_and_month_are_never_guessed() {
    let text = "date,rain\n01/02/2001,1\n02/02/2001,2\n03/02/2001,2\n";
    assert_refused(text, &["row 2", "`date-order = \"dmy\"`"]);
    let gauges = read_with(text, |options| options.date_order = Some(DateOrder::Dmy)).unwrap();
    assert_eq!(record(&gauges[0]).start, midnight(date(2001, 2, 1)));
    assert_eq!(
        record(&read(format!("{text}13/02/2001,0\n"))[0]).start,
        midnight(date(2001, 2, 1))
    );
    assert_refused(
        format!("{text}13/02/2001,0\n02/14/2001,0\n"),
        &["row 6", "another order"],
    );
}

#[test]
fn faults_are_named_with_their_row_and_remedy() {
    let with = |row: &str| {
        format!(
            "date,Oasis\r\n2001-01-01,0\r\n\r\n2001-01-02,0\r\n2001-01-03,0\r\n{row}\r\n\
                2001-01-09,0\r\n2001-01-10,0\r\n"
        )
    };
    assert_refused(
        with("2001-01-04,-3"),
        &[
            "row 6",
            "-3 is a negative depth (column \"Oasis\")",
            "`missing = -3`",
        ],
    );
    assert_refused(
        with("2001-01-04,\"3,4,5\""),
        &["row 6", "\"3,4,5\" is not a number", "Leave the cell empty"],
    );
    assert_refused(with("2001-01-04,3,4"), &["row 6", "3 cells"]);
    assert_refused(with("2001-01-04,inf"), &["row 6", "not a number"]);

    assert_refused(with("2001-01-03,1"), &["row 6", "repeats"]);
    assert_refused(with("2000-01-04,1"), &["row 6", "out of order"]);
    assert_refused(with("2001-02-30,1"), &["row 6", "not a date"]);
    assert_refused(
        with("2001-01-04 12:00,1"),
        &["row 6", "does not fit the step"],
    );
    assert_refused(with(",1"), &["row 6", "not a date"]);
    assert_refused("", &["is empty"]);
    assert_refused("date,rain\n", &["no rows"]);
    assert_refused("2001-01-01,0,1\n2001-01-02,4,1\n", &["no header"]);
    assert_refused(
        "date,A,A\n2001-01-01,0,0\n2001-01-02,0,0\n",
        &["two columns"],
    );
    assert_refused(
        "date,rain\n2001-01-01,50\n2001-02-01,40\n2001-03-01,9\n",
        &["a month or more apart"],
    );
    assert_refused(
        "time,rain\n2001-01-01 00:01,0\n2001-01-01 00:02,0\n2001-01-01 00:03,0\n\
            9999-01-01 00:04,0\n",
        &["row 5", "Check the year"],
    );
}

#[test]
fn a_change_of_step_is_not_taken_for_gaps() {
    let minutes = (0..30)
        .map(|hour| hour * 60)
        .chain((0..200).map(|step| 1800 + step * 10));
    let rows: String = minutes
        .map(|m| {
            format!(
                "2001-01-{:02} {}:{:02},1\n",
                1 + m / 1440,
                m / 60 % 24,
                m % 60
            )
        })
        .collect();
    assert_refused(
        format!("time,rain\n{rows}"),
        &["row 3", "the step changes from 10min to 1h"],
    );
}

#[test]
fn rows_and_values_keep_their_place_in_a_file_of_many_chunks() {
    let days = || {
        date(1900, 1, 1)
            .series(jiff::Span::new().days(1))
            .take(40_000)
            .zip(0..)
    };
    let rows: String = days()
        .flat_map(|(day, i)| ["A", "B"].map(|id| format!("{id},{day},{},\"a\nnote\"\n", i % 97)))
        .collect();
    let text = format!("station,date,rain,note\n{rows}");
    for gauge in read(&text) {
        assert!(
            depths(&gauge)
                .into_iter()
                .eq(days().map(|(_, i)| Some(f64::from(i % 97))))
        );
    }
    assert_refused(text + "A,2020-01-01,-15,\n", &["row 160002"]);
}

#[test]
fn files_of_one_station_are_joined_unless_they_disagree() {
    let first = b"date,A\n2001-01-01,1\n2001-01-02,2\n";
    let second = b"date,A\n2001-01-04,4\n2001-01-05,5\n";
    let (gauges, _) = read_all(&[("a.csv", second), ("b.csv", first)], |_| ()).unwrap();
    assert_eq!(
        depths(&gauges[0]),
        [Some(1.0), Some(2.0), None, Some(4.0), Some(5.0)]
    );
    let message = read_all(
        &[
            ("a.csv", first),
            ("b.csv", b"date,A\n2001-01-02,7\n2001-01-03,0\n"),
        ],
        |_| (),
    )
    .unwrap_err();
    assert_mentions(&message, &["a.csv", "b.csv", "2 and 7 mm"]);
}

#[test]
fn days_of_the_year_bare_clock_numbers_and_zone_names() {
    assert_wet(
        &read("YEAR,DOY,P\n2000,366,2\n2001,1,0\n")[0],
        &[("2000-12-31 00:00", 2.0)],
        0,
    );
    assert_refused("YEAR,DOY,P\n2001,365,2\n2001,366,0\n", &["row 3", "no day"]);
    let numbers =
        "date,time,rain\n2001-01-01,0,0\n2001-01-01,20,2\n2001-01-01,40,0\n2001-01-01,100,0\n";
    assert_wet(&read(numbers)[0], &[("2001-01-01 00:00", 2.0)], 0);
    let zones =
        "time,rain\n2021-10-31 01:00 CEST,1\n2021-10-31 02:00 CEST,2\n2021-10-31 02:00 CET,3\n";
    assert_eq!(depths(&read(zones)[0]), [1.0, 2.0, 3.0].map(Some));
}

#[test]
fn files_that_begin_in_winter_and_in_summer_join_on_one_clock() {
    let files: [(&str, &[u8]); 2] = [
        (
            "winter.csv",
            b"time,A\n2021-03-28T00:00+01:00,1\n2021-03-28T01:00+01:00,2\n",
        ),
        (
            "summer.csv",
            b"time,A\n2021-03-28T03:00+02:00,3\n2021-03-28T04:00+02:00,4\n",
        ),
    ];
    let gauges = read_all(&files, |_| ()).unwrap().0;
    assert_eq!(depths(&gauges[0]), [1.0, 2.0, 3.0, 4.0].map(Some));
}
