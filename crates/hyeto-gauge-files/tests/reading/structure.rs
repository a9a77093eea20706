//! Headers, notes, merged cells and blanks: finding a table's structure from its content.

use super::*;

/// Three days of 7.5 mm in all, without a header.
const DAYS: &str = "2001-01-13,0\n2001-01-14,2.5\n2001-01-15,5\n";
/// Three annual maxima under their header.
const YEARS: &str = "year,depth\n2001,43.5\n2002,71.1\n2003,53.5\n";

/// Reads a file, and gives its gauges and its notices.
#[track_caller]
fn read_and_notices(text: &str) -> (Vec<Gauge>, String) {
    read_all(&[("rain.csv", text.as_bytes())], |_| ()).unwrap()
}

/// Checks that a file gives the same stations and values as a plain one, and gives its notices.
#[track_caller]
fn assert_read_as(text: &str, plain: &str) -> String {
    let (gauges, notices) = read_and_notices(text);
    let contents = |gauges: Vec<Gauge>| -> Vec<(String, Measurements)> {
        let content_of = |gauge: Gauge| (gauge.station.id, gauge.measurements);
        gauges.into_iter().map(content_of).collect()
    };
    assert_eq!(contents(gauges), contents(read(plain)), "{text}");
    notices
}

#[test]
fn the_header_is_the_row_that_explains_the_data() {
    let long_preamble = "line 1; of many, with commas, and more\n".repeat(450);
    for top in [
        "VV = sight (0=near, 1=100m, 2=200m, 3=far)\n\n# date,rain\n",
        "LOG5,Ridge,1001,Std.1,4242\ndate,rain\nTS,mm\n,Tot\n",
        "date,rain\n20d,14n\n",
        "latitude,longitude,elevation\n52.5,13.4,38\n\ndate,rain\n",
        "Start,2001-01-13\nEnd,2001-01-15\nHeight,44.8\ndate,rain\n",
        "[Logger]\nSerial=12\n[Data]\ndate,rain\n",
        &format!("{long_preamble}date,rain\n"),
    ] {
        let text = format!("{top}{DAYS}");
        assert_read_as(&text, &format!("date,rain\n{DAYS}"));
    }
}

#[test]
fn a_unit_may_stand_in_any_row_of_the_header() {
    let text = three_days("date,rain,wind\n,Tot,Avg\nTS,inch,knots", "1,3.5");
    assert_eq!(total(&read(text)[0]), 76.2);
    assert_eq!(
        total(&read(three_days("date,rain\n,8 inch gauge", "1"))[0]),
        3.0
    );
}

#[test]
fn two_tiers_name_the_columns_together() {
    let rows = "2001,10,40,12,44\n2002,11,50,13,55\n";
    for tiers in [
        ",A,,B,\nyear,1h,24h,1h,24h",
        "Year,A,,B,\n,1h,24h,1h,24h",
        "station,A,A,B,B\nduration,1h,24h,1h,24h\nyear,,,,",
    ] {
        let plain = format!("year,A_1h,A_24h,B_1h,B_24h\n{rows}");
        assert_read_as(&format!("{tiers}\n{rows}"), &plain);
    }
    let plain = three_days("date,Alder (in),Birch (in)", "1,2");
    assert_read_as(&three_days("Date,Rain (in),\n,Alder,Birch", "1,2"), &plain);
    let with_caption = three_days("Date,Alder,Birch\n,rain (in),rain (in)", "1,2");
    assert_read_as(&with_caption, &plain);
}

#[test]
fn a_table_without_a_header_is_read_if_its_content_settles_it() {
    let notices = assert_read_as(&format!("A record\n{DAYS}"), &format!("date,rain\n{DAYS}"));
    assert_mentions(&notices, &["no header"]);
    assert_read_as(&YEARS.replace("year,depth\n", ""), YEARS);
    assert_refused(three_days("", "1,2"), &["no header"]);
    assert_refused(format!("2OO1-01-12,9\n{DAYS}"), &["row 1", "not a date"]);
    assert_refused(format!(",9.5\n{DAYS}"), &["row 1", "not a date"]);
}

#[test]
fn notes_and_summaries_below_are_passed_over_and_mentioned() {
    for below in [
        "* Gauge moved in 2012\n",
        "-----,-----\n(1) Estimated\n2005: gauge moved\n",
        "Mittelwert,56.0\nSD,14.0\nSkew,0.8\n",
        "\nWettest year,71.1\n",
        "\nReturn period,Depth\n2,55\n100,130\n",
    ] {
        let notices = assert_read_as(&format!("{YEARS}{below}"), YEARS);
        assert_mentions(&notices, &["passed over"]);
    }
}

#[test]
fn a_mistyped_row_is_never_a_note() {
    for row in ["2OO4,155", "\n2OO4,155", "last,155", "#REF!,155"] {
        assert_refused(format!("{YEARS}{row}\n"), &["not a year"]);
    }
    let rows = (1991..2000).map(|year| format!("Max Meadows,{year},40\n"));
    let stations = format!("station,year,depth\n{}", rows.collect::<String>());
    for row in ["Max Meadows,2OO3,155", "Max Meadows;2003;155"] {
        assert_refused(format!("{stations}{row}\n"), &["row 11"]);
    }
}

#[test]
fn notes_beside_the_table_are_passed_over_and_mentioned() {
    for text in [
        YEARS.replace("71.1", "71.1,,Mean,56"),
        YEARS.replace("71.1", "71.1,gauge cleaned"),
        YEARS.replace("depth", "depth,,Data from the water board"),
    ] {
        assert_mentions(&assert_read_as(&text, YEARS), &["to the right"]);
    }
    assert_eq!(read(three_days("date,A,,B", "1,,2")).len(), 2);
}

#[test]
fn a_decimal_comma_is_never_a_note() {
    for text in [
        "year,depth,,\n2001,43.5,,\n2002,71,1,,\n2003,53.5,,\n",
        "year,depth,remark\n2001,43.5,\n2002,71,1,estimated\n2003,53.5,\n",
        "year,A,B\n2001,43.5,40.1\n2002,71,1,\n2003,53.5,50.2\n",
    ] {
        assert_refused(text, &["row 3", "decimal comma"]);
    }
}

#[test]
fn a_second_table_is_refused_but_the_header_may_repeat() {
    let first = three_days("Station: A\ndate,rain (mm)", "1");
    let again = format!("{first}Station: A\ndate,rain (mm)\n2001-01-04,1\n");
    assert_eq!(total(&read(again)[0]), 4.0);
    for top in ["Station: B\ndate,rain (mm)", "date,rain (in)"] {
        let text = format!("{first}{top}\n2001-01-04,1\n");
        assert_refused(text, &["row 6", "another table"]);
    }
    let beside = "year,A,,year,B\n2001,40,,1991,50\n2002,41,,1992,51\n";
    assert_refused(beside, &["side by side"]);
}

#[test]
fn a_footnote_about_the_unit_is_asked_about() {
    let text = format!("date,rain\n{DAYS}\nAll values in inches\n");
    assert_refused(&text, &["row 6", "speaks of a unit"]);
    let inches = Some(hyeto_rain_table::Units::Inches);
    let gauges = read_with(&text, |options| options.units = inches).unwrap();
    assert_eq!(total(&gauges[0]), 190.5);
}

#[test]
fn a_station_on_its_first_row_holds_for_the_rows_below() {
    let plain = "station,year,depth\nA,2001,40\nA,2002,50\nB,2001,45\nB,2002,55\n";
    let merged = "station,year,depth\nA,2001,40\n,2002,50\n,Mean,45\nB,2001,45\n,2002,55\n";
    assert_mentions(&assert_read_as(merged, plain), &["\"station\"", "above it"]);
    let years = (2001..2011).map(|year| format!("{year},A,40\n,B,45\n"));
    let by_year = format!("year,station,depth\n{}", years.collect::<String>());
    assert_eq!(read(by_year).len(), 2);
    assert_refused(plain.replace("B,2001", ",2001"), &["row 4", "not named"]);
}

#[test]
fn a_spreadsheets_errors_are_missing() {
    for error in ["#DIV/0!", "#WERT!", "#¡VALOR!", "#ЗНАЧ!", "#NV", "Err:502"] {
        let text = format!("date,rain\n{}", DAYS.replace("2.5", error));
        let (gauges, notices) = read_and_notices(&text);
        assert_eq!(depths(&gauges[0]), [Some(0.0), None, Some(5.0)]);
        assert_mentions(&notices, &["spreadsheet's errors"]);
    }
}

#[test]
fn aligned_columns_keep_their_empty_cells_and_their_names() {
    let aligned = "\
Date        Alder Creek   Birch
2001-01-13          1.5     2.0
2001-01-14                 12.5
2001-01-15         10.5
";
    let plain = "date,Alder Creek,Birch\n2001-01-13,1.5,2\n2001-01-14,,12.5\n2001-01-15,10.5,\n";
    assert_read_as(aligned, plain);
    let unaligned = "date A B\n2001-01-13 10.5 2\n2001-01-14 12.5\n2001-01-15 0 22.5\n";
    assert_refused(unaligned, &["row 3", "which is missing"]);
}

#[test]
fn a_stamp_with_a_blank_is_one_cell_unless_the_header_names_both_parts() {
    let rows = "2001-01-13 10:00 1,5\n2001-01-13 11:00 2,0\n";
    let plain = "time,rain\n2001-01-13 10:00,1.5\n2001-01-13 11:00,2\n";
    for header in ["timestamp rain", "Date Time Rain (mm)", "# timestamp rain"] {
        assert_read_as(&format!("{header}\n{rows}"), plain);
    }
    let tips = "timestamp\n2001-01-13 10:00:05\n2001-01-13 10:02:45\n2001-01-13 10:07:00\n";
    let gauges = read_with(tips, |options| {
        options.values = Some(hyeto_rain_table::Values::Tips);
        options.tip = Some(0.2);
    });
    assert_eq!(total(&gauges.unwrap()[0]), 0.6);
}
