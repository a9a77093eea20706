//! NOAA's formats of hours, reports and elements.

use super::*;

#[test]
fn hpd_has_hours_that_start_at_their_heading_and_flags() {
    let mut header = "StnID,Lat,Lon,Elev,Year-Month-Day,Element".to_owned();
    let mut row = "USC00011234,33,-87,100,2001-01-01,HPCP".to_owned();
    let mut fixed = "USC0001123420010101HPCP".to_owned();
    for hour in 0..24 {
        let (value, measurement, quality) = match hour {
            0 => (100, ' ', ' '),
            5 => (-9999, 'a', ' '),
            6 => (250, 'A', ' '),
            9 => (700, ' ', 'X'),
            _ => (0, 'Z', ' '),
        };
        for kind in ["Val", "MF", "QF", "S1", "S2"] {
            header += &format!(",HR{hour:02}{kind}");
        }
        row += &format!(",{value},{measurement},{quality},4, ");
        fixed += &format!("{value:5}{measurement}{quality}4 ");
    }
    for text in [format!("{header},DlySum\n{row},100\n"), fixed] {
        assert_wet(&read(text)[0], &[("2001-01-01 00:00", 25.4)], 3);
    }
}

#[test]
fn hpd_has_quarters_of_an_hour_too() {
    let mut header = "StnID,Lat,Lon,Elev,YEAR-MO-DA,Element".to_owned();
    let mut row = "USC00011234,33,-87,100,2014-01-01,QPCP".to_owned();
    for step in 0..96 {
        for kind in ["Val", "MF", "QF", "S1", "S2"] {
            header += &format!(",{:02}{:02}{kind}", step / 4, step % 4 * 15);
        }
        row += if step == 95 { ",10,,,H," } else { ",0,,,H," };
    }
    let gauges = read(format!("{header}\n{row}\n"));
    assert_wet(&gauges[0], &[("2014-01-01 23:45", 2.54)], 0);
}

/// Writes a table of reports of one day, from each report's time, type and rain.
fn reports(station: &str, rain_heading: &str, rows: &[[&str; 3]]) -> String {
    let mut text = format!("STATION,DATE,REPORT_TYPE,{rain_heading}\n");
    for [time, kind, rain] in rows {
        text += &format!("{station},2020-06-01T{time}:00,{kind},\"{rain}\"\n");
    }
    text
}

#[test]
fn lcd_counts_only_the_last_routine_report_of_each_hour() {
    let rows = [
        ["00:15", "FM-15", "0.02"],
        ["00:35", "FM-16", "0.30"],
        ["00:55", "FM-15", "0.50"],
        ["00:58", "FM-16", "0.01"],
        ["01:55", "FM-15", "T"],
        ["02:55", "FM-15", "2.12s"],
        ["03:55", "FM-15", ""],
        ["04:15", "FM-15", "0.01"],
        ["23:59", "SOD  ", ""],
    ];
    let gauges = read(reports("72219013874", "HourlyPrecipitation", &rows));
    assert_wet(&gauges[0], &[("2020-06-01 00:00", 12.7)], 3);
}

#[test]
fn lcd_of_version_2_is_in_millimetres() {
    let rows = [["00:51", "FM-15", "0.3"], ["01:51", "FM-15", "12.7"]];
    let gauges = read(reports("USW00094728", "HourlyPrecipitation", &rows));
    assert_eq!(total(&gauges[0]), 13.0);
    assert_refused(
        reports("72219013874", "HourlyPrecipitation", &rows),
        &["units"],
    );
}

#[test]
fn isd_counts_only_sound_amounts_of_one_hour() {
    let rows = [
        ["00:53", "FM-15", "01,0025,9,5"],
        ["01:00", "FM-12", "06,0300,9,1"],
        ["01:53", "FM-15", "01,0900,9,6"],
        ["02:53", "FM-15", "01,9999,9,9"],
        ["03:53", "FM-15", "01,0000,2,5"],
    ];
    let gauges = read(reports("72219013874", "AA1", &rows));
    assert_wet(&gauges[0], &[("2020-06-01 00:00", 2.5)], 2);
}

#[test]
fn gsod_is_in_inches_and_an_unreported_day_is_not_dry() {
    let text = "STATION,DATE,PRCP,PRCP_ATTRIBUTES,FRSHTT\n\
                01001099999,2020-01-01, 0.50,A,010000\n\
                01001099999,2020-01-02,99.99, ,010000\n\
                01001099999,2020-01-03, 0.00,I,000000\n";
    assert_wet(&read(text)[0], &[("2020-01-01 00:00", 12.7)], 2);
}

#[test]
fn rows_of_other_elements_are_passed_over_and_errors_keep_their_row() {
    let text = "USC00011234,20010101,TMIN,-50,,,7,0700\n\
                USC00011234,20010101,PRCP,999,,,7,0700\n\
                USC00011234,20010102,PRCP,5000,,X,7,1800\n\
                USC00011234,20010103,PRCP,0,T,,7,\n";
    assert_wet(&read(text)[0], &[("2001-01-01 00:00", 99.9)], 1);
    assert_refused(text.replace("20010103", "20011303"), &["row 4"]);
}
