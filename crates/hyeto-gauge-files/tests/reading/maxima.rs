//! Tables of annual maxima.

use hyeto_gauge::Duration;
use hyeto_rain_table::Units;

use super::*;

/// Station, minutes, step in minutes, year and depth of each observed maximum.
fn observed(gauges: &[Gauge]) -> Vec<(&str, f64, Option<f64>, i16, f64)> {
    let mut found = Vec::new();
    for Gauge {
        station,
        measurements,
        ..
    } in gauges
    {
        let Measurements::Maxima(all) = measurements else {
            panic!("not maxima")
        };
        for series in all {
            let minutes = series.duration.minutes();
            let step = series.step.map(Duration::minutes);
            found.extend(series.observed_maxima().map(|maximum| {
                (
                    station.id.as_str(),
                    minutes,
                    step,
                    maximum.year,
                    maximum.depth_mm,
                )
            }));
        }
    }
    found
}

#[test]
fn the_three_layouts_agree() {
    let expected = [
        ("rain", 1440.0, Some(1440.0), 2001, 30.0),
        ("rain", 1440.0, Some(1440.0), 2002, 45.5),
    ];
    for text in [
        "station,year,depth_mm\nrain,2001,30\nrain,2002,45.5\nrain,2003,\n",
        "Year;1d\n2002;45,5\n2001;30\n",
        "year,max_1day_mm\n2001/02,30\n2002/03,45.5\n",
        "station,year,duration_min,depth_mm,step_min,coverage,status\n\
            rain,2001,1440,30,1440,1,observed\n\
         rain,2002,1440,45.5,1440,0.95,observed\nrain,2003,1440,9,1440,0.2,incomplete\n\
             rain,2004,1440,50,1440,,infilled\n",
        "station,year,date,rain\nrain,2001,2001-06-11,30\nrain,2002,2002-09-02,45.5\n\
            rain,2003,2003-01-01,-99.9\n",
    ] {
        assert_eq!(observed(&read(text)), expected, "{text}");
    }
    let by_station = read("year,A,B\n2001,30,\n2002,45.5,20\n");
    assert_eq!(
        observed(&by_station)
            .iter()
            .map(|&(station, .., depth_mm)| (station, depth_mm))
            .collect::<Vec<_>>(),
        [("A", 30.0), ("A", 45.5), ("B", 20.0)]
    );
}

#[test]
fn days_are_calendar_days_and_hours_slide() {
    let steps: Vec<_> = observed(&read("year,24h,2d\n2001,30,40\n"))
        .iter()
        .map(|&(_, _, step_minutes, ..)| step_minutes)
        .collect();
    assert_eq!(steps, [None, Some(1440.0)]);
    let hourly = read_with("year,A\n2001,30\n", |options| {
        options.input_duration = "1h".parse().unwrap()
    })
    .unwrap();
    assert_eq!(observed(&hourly), [("A", 60.0, None, 2001, 30.0)]);
}

#[test]
fn intensities_are_not_taken_for_depths() {
    let intensities = "year,5min,1h\n2001,240,30\n2002,96,20\n";
    assert_refused(intensities, &["`units = \"mm/h\"`"]);
    let as_rates = |text| {
        read_with(text, |options| {
            options.units = Some(Units::MillimetresPerHour)
        })
    };
    // 240 mm/h for 5 minutes are 20 mm.
    let (.., depth_mm) = observed(&as_rates(intensities).unwrap())[0];
    assert_eq!(depth_mm, 20.0);
    assert_mentions(
        &as_rates("year,5min,1h\n2001,20,30\n2002,8,20\n").unwrap_err(),
        &["`units = \"mm\"`"],
    );
}

#[test]
fn faults_are_named() {
    assert_refused("year,A\n2001,30\n2002,5\n2001,31\n", &["row 4", "in row 2"]);
    assert_refused("year,A\n2001,30\n2002,-5\n", &["row 3", "negative"]);
    assert_refused(
        "year,A\n2001,30\n20x2,5\n2003,9\n",
        &["row 3", "not a year"],
    );
    assert_refused(
        "year,5,10,15\n2001,5,8,9\n2002,6,7,11\n",
        &["without a unit"],
    );
    assert_refused("year,1h,1d,other\n2001,5,8,2\n", &["other"]);
    assert_refused("year,month,rain\n2001,1,5\n2001,2,8\n", &["no days"]);
}

#[test]
fn a_canadian_file_gives_its_station_and_first_table() {
    let text = "  Short Duration Rainfall Intensity-Duration-Frequency Data\n\
        =========\n \n MADE UP LAKE    AB   301X999\n (composite)\n \
                Latitude:  53 30'N  Longitude: 112 45'W   Elevation/Altitude: 739   m\n\
                    Table 1 : Annual Maximum (mm)\n  Year  5 min    1 h\n \
                Année\n  1983  -99.9   20.4\n  1982    4.1   12.7\n -------\nTable 2a\n";
    let gauges = read(text);
    let expected = [
        ("301X999", 5.0, None, 1982, 4.1),
        ("301X999", 60.0, None, 1982, 12.7),
        ("301X999", 60.0, None, 1983, 20.4),
    ];
    assert_eq!(observed(&gauges), expected);
    assert_eq!(
        gauges[0].station.position,
        Some(hyeto_gauge::Position::Geographic {
            lat: 53.5,
            lon: -112.75
        })
    );
    assert_refused(&text[..text.find(" ----").unwrap()], &["ends before"]);
}

#[test]
fn a_duration_counts_wherever_it_is_stated() {
    for (text, station, minutes) in [
        (
            "station,year,duration (hrs),depth_mm\nA,2001,1,30\n",
            "A",
            60.0,
        ),
        (
            "station,year,duration_days,depth_mm\nA,2001,3,30\n",
            "A",
            4320.0,
        ),
        ("station,year,dur_min,depth_mm\nA,2001,10,30\n", "A", 10.0),
        ("Year,Peak 6h\n2001,30\n", "rain", 360.0),
        ("Year,5'\n2001,30\n", "rain", 5.0),
        ("Year,3 ore\n2001,30\n", "rain", 180.0),
        ("Year,1/2 h\n2001,30\n", "rain", 30.0),
        ("Year,A_1h\n2001,30\n", "A", 60.0),
        ("Year,Max hourly rainfall (mm)\n2001,30\n", "rain", 60.0),
        (
            "Annual maximum 1-hour rainfall (mm)\nYear,A\n2001,30\n",
            "A",
            60.0,
        ),
        ("Year,Alpha 1200 m\n2001,30\n", "Alpha 1200 m", 1440.0),
    ] {
        let gauges = read(text);
        let found: Vec<_> = observed(&gauges)
            .iter()
            .map(|&(station, minutes, .., depth_mm)| (station, minutes, depth_mm))
            .collect();
        assert_eq!(found, [(station, minutes, 30.0)], "{text}");
    }
    assert_refused(
        "Maxima from hourly data\nYear,A\n2001,30\n",
        &["`input-duration`"],
    );
    assert_refused(
        "Annual maximum intensities\nYear,1h\n2001,30\n",
        &["`units`"],
    );
    assert_refused(
        "Year,Annual rainfall (mm),Max daily (mm)\n2001,600,30\n",
        &["`column.value = \"NAME\"`"],
    );
    let textbook = read("year,day,hour,tmin,min\n2001,30,15,8,2\n");
    let found: Vec<_> = observed(&textbook)
        .iter()
        .map(|&(_, minutes, .., depth_mm)| (minutes, depth_mm))
        .collect();
    assert_eq!(
        found,
        [(1.0, 2.0), (10.0, 8.0), (60.0, 15.0), (1440.0, 30.0)]
    );
}

#[test]
fn ranks_dates_and_summaries_beside_maxima_change_nothing() {
    let table = |header: &str, row: fn(i32, i32) -> String| {
        format!(
            "{header}\n{}",
            (1..=6).map(|n| row(2000 + n, n) + "\n").collect::<String>()
        )
    };
    let plain = table("year,max", |year, n| format!("{year},{n}0"));
    for text in [
        table("Year,Max (mm),Rank", |year, n| {
            format!("{year},{n}0,{}", 7 - n)
        }),
        table("S.No,Year,Max", |year, n| format!("{n},{year},{n}0")),
        table("id,Year,Max", |year, n| format!("{n},{year},{n}0")),
        table("Year,Month,Rainfall", |year, n| format!("{year},July,{n}0")),
        table("date,depth_mm", |year, n| format!("{year}-07-1{n},{n}0")),
        format!("{plain}Mean,35\nSD,19\n"),
    ] {
        assert_eq!(read(&text), read(&plain), "{text}");
    }
}

#[test]
fn a_duration_may_have_a_mark_for_thousands() {
    let table = |header: &str, row: &str| {
        header.to_owned() + &String::from_iter((2001..2013).map(|year| format!("{year}{row}\n")))
    };
    let plain = read(table("year,duration_min,depth_mm\n", ",1440,40.5"));
    assert_eq!(
        read(table("year;duration_min;depth_mm\n", ";1.440;40,5")),
        plain
    );
    assert_eq!(
        read(table("year,duration_min,depth_mm\n", ",\"1,440\",40.5")),
        plain
    );
}
