//! Tables whose titles hold for blocks of rows, and other habits of printed reports.

use super::*;

/// Writes a report of the first three days of a month, under a title.
fn report(title: &str) -> String {
    format!("{title}\nDay,Rain\n1,0\n2,2.5\n3,5\nTotal,7.5\n\n")
}

#[test]
fn reports_take_their_month_from_their_titles() {
    for titles in [
        ["Summary for Jan. 2001", "Summary for Feb. 2001"],
        ["Month: 01/2001", "Month: 02/2001"],
        ["Year: 2001\nMonth: January", "Year: 2001\nMonth: February"],
    ] {
        let gauges = read(titles.map(report).concat());
        assert_eq!(total(&gauges[0]), 15.0);
        assert_eq!(wet_steps(&gauges[0]).0[3].0, "2001-02-03 00:00");
    }
}

#[test]
fn a_report_of_another_unit_or_station_is_refused() {
    let units = ["January 2001\nUnit: mm", "February 2001\nUnit: in"];
    assert_refused(units.map(report).concat(), &["another unit"]);
    let stations = ["January 2001\nStation: A", "February 2001\nStation: B"];
    assert_refused(stations.map(report).concat(), &["another table"]);
}

#[test]
fn a_name_above_its_rows_is_a_station_only_if_the_time_starts_again() {
    let years = "2001,40\n2002,50\n2003,45\n";
    let gauges = read(format!("year,depth\nAlder\n{years}Birch Creek\n{years}"));
    assert_eq!(gauges[1].station.id, "Birch Creek");
    let moved = format!("year,depth\nOld site\n{years}New site\n2004,60\n2005,30\n");
    assert_eq!(read(moved).len(), 1);
}

#[test]
fn bare_values_are_timed_by_the_titles() {
    let top = "Station: Oasis\nStart: 2001-01-01 00:00\nStep: 10 min\nUnit: mm\n";
    let gauges = read(format!("{top}0\n2.5\n0\n0\n"));
    assert_wet(&gauges[0], &[("2001-01-01 00:10", 2.5)], 0);
    assert_refused(format!("{top}0\n2.5\n\n0\n"), &["empty line"]);
    assert_refused(
        format!("End: 2001-01-01 05:00\n{top}0\n2.5\n0\n"),
        &["not to the end"],
    );
}

#[test]
fn pages_quantiles_and_mixed_blanks_make_no_difference() {
    for text in [
        "date rain\n2001-01-13 1\n2001-01-14 2\n Page 2\n\x0c2001-01-15 3\n",
        "date rain\ttemp\n2001-01-13 1\t5\n2001-01-14 2\t6\n2001-01-15 3\t7\n",
        "date,rain\n2001-01-13,1\n2001-01-14,2\n2001-01-15,3\nQ100,155\n",
    ] {
        assert_eq!(total(&read(text)[0]), 6.0, "{text}");
    }
}

#[test]
fn reports_with_other_columns_or_of_water_years_are_refused() {
    let first = "January 2001\nDay,Rain,Evap\n1,0,3\n2,2.5,3\n3,5,3\n";
    let swapped = format!("{first}February 2001\nDay,Evap,Rain\n1,3,0\n2,3,1\n");
    assert_refused(swapped, &["another table"]);
    let water_year = "Water year 2002\nMonth,Day,Rain\n12,30,0\n12,31,2\n1,1,5\n1,2,0\n";
    assert_refused(water_year, &["January follows December"]);
}
