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
    ] {
        let gauges = read(flagged(header, 150.0, cells, usual));
        assert_eq!(flagged_depth(&gauges), None, "{header}");
        let rest = rain_total(0) - rain(FLAGGED_DAY, 0);
        assert!((total(&gauges[0]) - rest).abs() < 1e-3, "{header}");
    }
}

#[test]
fn an_unknown_flag_on_a_large_value_or_a_zero_is_asked_about() {
    for (header, depth, flag, usual) in [
        ("rain,flag", 150.0, "A", ""),
        ("rain,x", 150.0, "A", "V"),
        ("RR,QRR", 150.0, "2", "1"),
        ("rain,missing", 0.0, "1", "0"),
        ("rain,status", 0.0, "M", ""),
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
