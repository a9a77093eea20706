//! A flag or a count of days beside a value is honoured or asked about, in any table.

use super::roles::{days, rain, rain_total};
use super::*;

/// The day that has a flag in the made tables.
const FLAGGED_DAY: usize = 50;

/// Writes a record in which one day has this depth and these cells after it, and the rest have the
/// `usual` cells.
fn flagged(header: &str, depth: f64, cells: &str, usual: &str) -> String {
    let rows = days(|day| match day {
        FLAGGED_DAY => format!("{depth},{cells}"),
        _ => format!("{},{usual}", rain(day, 0)),
    });
    format!("date,{header}\n{rows}")
}

/// Gives the depth of the flagged day at the first station.
fn flagged_depth(gauges: &[Gauge]) -> Option<f64> {
    depths(&gauges[0])[FLAGGED_DAY]
}

#[test]
fn plain_words_and_counts_of_days_are_honoured() {
    for (header, cells, usual) in [
        ("rain,quality", "Suspect", "good"),
        ("rain,x", "accumulated", ""),
        ("rain,Calidad", "dato dudoso", "bueno"),
        ("rain,No. of days", "3", "1"),
        ("rain,Accumulation period (days)", "3", ""),
        ("rain,Period(Hrs)", "72", "24"),
        ("rain,ob_day_cnt", "5", "1"),
        ("rain,missing", "1", "0"),
    ] {
        let gauges = read(flagged(header, 150.0, cells, usual));
        assert_eq!(flagged_depth(&gauges), None, "{header}");
        let rest = rain_total(0) - rain(FLAGGED_DAY, 0);
        assert!((total(&gauges[0]) - rest).abs() < 1e-3, "{header}");
    }
}

#[test]
fn an_unknown_flag_on_a_large_value_is_asked_about() {
    for (header, depth, flag, usual) in [
        ("rain,flag", 150.0, "A", ""),
        ("rain,x", 150.0, "A", "V"),
        ("RR,QRR", 150.0, "2", "1"),
        ("rain,x", 150.0, "7", "1"),
        ("rain,rain_j", 150.0, "7", "0"),
    ] {
        let text = flagged(header, depth, flag, usual);
        assert_refused(&text, &[flag, "reject-flags", "accept-flags"]);
        let rejecting = read_with(&text, |options| options.reject_flags = vec![flag.into()]);
        assert_eq!(flagged_depth(&rejecting.unwrap()), None);
        let accepting = read_with(&text, |options| options.accept_flags = vec!["all".into()]);
        assert_eq!(flagged_depth(&accepting.unwrap()), Some(depth));
    }
}

#[test]
fn an_unknown_flag_on_a_small_value_gets_a_note() {
    let text = flagged("rain,flag", 0.1, "E", "");
    let (gauges, notices) = read_all(&[("rain.csv", text.as_bytes())], |_| ()).unwrap();
    assert_eq!(flagged_depth(&gauges), Some(0.1));
    assert_mentions(&notices, &["\"E\" on 1 value"]);
}

#[test]
fn a_flag_of_something_else_leaves_the_rain_alone() {
    for (header, cells, usual) in [
        ("rain,tmax,tmax flag", "20,bad", "20,"),
        ("rain,flag,tmax,flag", ",20,bad", ",20,"),
        ("RR,QRR,TX,QTX", "1,20,2", "1,20,1"),
        ("rain,tmax,tz_cd", "20,EDT", "20,EST"),
        ("A,A_qc,B,B_qc", "ok,0,bad", "ok,0,ok"),
        ("rain,thunder", "1", "0"),
        ("rain,rain_source", "25", "0"),
        ("rain,remarks", "a great storm", ""),
    ] {
        assert_eq!(
            flagged_depth(&read(flagged(header, 150.0, cells, usual))),
            Some(150.0),
            "{header}"
        );
    }
}

#[test]
fn flags_may_stand_before_their_values() {
    let table = |flagged: &'static str| {
        let rows = days(|day| match day {
            FLAGGED_DAY => flagged.to_owned(),
            _ => format!("0,20,0,{},0,5", rain(day, 0)),
        });
        format!("date,ind,tmax,ind,rain,ind,tmin\n{rows}")
    };
    assert_refused(table("0,20,3,150,0,5"), &["reject-flags"]);
    assert_eq!(flagged_depth(&read(table("3,20,0,150,3,5"))), Some(150.0));
}

#[test]
fn a_flag_beside_a_maximum_counts() {
    assert_refused(
        "year,depth,flag\n2001,40,\n2002,30,A\n2003,50,\n",
        &["reject-flags"],
    );
    let gauges = read("year,depth,flag\n2001,40,\n2002,300,bad\n2003,50,\n");
    let Measurements::Maxima(series) = &gauges[0].measurements else {
        panic!("not maxima")
    };
    assert_eq!(series[0].years[1].depth_mm, None);
}

/// Writes a record whose flag depends on the day and its rain.
fn flagged_where(flag_of: impl Fn(usize, f64) -> &'static str) -> String {
    let rows = days(|day| format!("{},{}", rain(day, 0), flag_of(day, rain(day, 0))));
    format!("date,rain,flag\n{rows}")
}

#[test]
fn provisional_values_are_kept_with_a_note() {
    for flag in [
        "Unchecked",
        "provisional data",
        "not yet validated",
        "ungeprüft",
    ] {
        let text = flagged("rain,quality", 150.0, flag, "Good");
        let (gauges, notices) = read_all(&[("rain.csv", text.as_bytes())], |_| ()).unwrap();
        assert_eq!(flagged_depth(&gauges), Some(150.0));
        assert_mentions(&notices, &["provisional"]);
    }
}

#[test]
fn a_legend_above_beside_or_below_the_table_is_followed() {
    for (meaning, depth) in [("not yet checked", Some(150.0)), ("valeur douteuse", None)] {
        let table = flagged("rain,flag", 150.0, "Y", "G");
        let beside = table.replacen(",G\n", &format!(",G,,Yellow (Y) = {meaning}\n"), 1);
        for text in [
            format!("Y: {meaning}\n{table}"),
            beside,
            format!("{table}\nY {meaning}\n"),
        ] {
            assert_eq!(flagged_depth(&read(&text)), depth, "{text}");
        }
    }
}

#[test]
fn unknown_flags_stop_the_run_only_where_they_matter() {
    let on_ordinary_values =
        flagged_where(|day, mm| if day % 9 == 0 && mm < 9.0 { "K" } else { "" });
    let on_dry_days = flagged_where(|day, mm| if day % 3 > 0 && mm == 0.0 { "2" } else { "0" });
    for text in [on_ordinary_values, on_dry_days] {
        assert_eq!(total(&read(text)[0]), rain_total(0));
    }
    let on_much_of_the_year =
        flagged_where(|day, mm| if day % 2 == 0 && mm < 9.0 { "K" } else { "" });
    assert_refused(on_much_of_the_year, &["reject-flags"]);
    let outage = days(|day| match day {
        60..70 => "0,2".to_owned(),
        _ => format!("{},0", rain(day, 0)),
    });
    assert_refused(format!("date,rain,flag\n{outage}"), &["\"2\" on 10 zeros"]);
}

#[test]
fn zeros_within_a_total_of_several_days_are_missing() {
    for (heading, usual, long) in [("days", 1, 3), ("Period(Hrs)", 24, 72)] {
        let rows = days(|day| match day {
            47..50 | 51 => format!("0,{usual}"),
            50 => format!("30,{long}"),
            _ => format!("{},{usual}", rain(day, 0)),
        });
        let gauges = read(format!("date,rain,{heading}\n{rows}"));
        assert_eq!(
            depths(&gauges[0])[47..52],
            [Some(0.0), None, None, None, Some(0.0)]
        );
    }
}

#[test]
fn a_number_that_is_steady_only_in_the_first_rows_is_no_flag() {
    let start = jiff::civil::date(2001, 12, 1).at(0, 0, 0, 0);
    for (heading, pattern) in [("Kk", "%m"), ("Aasta", "%Y")] {
        let mut text = format!("time,rain,{heading}\n");
        for (step, time) in start
            .series(jiff::Span::new().minutes(5))
            .take(14_000)
            .enumerate()
        {
            text += &format!("{time},{},{}\n", rain(step, 0), time.strftime(pattern));
        }
        assert!(read_with(text, |_| ()).is_ok(), "{heading}");
    }
}
