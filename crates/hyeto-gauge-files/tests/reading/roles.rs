//! A column's role shows in its values, whatever its heading.

use hyeto_rain_table::{Role, Units};

use super::*;

/// The number of days in a made table.
pub const DAYS: usize = 200;

/// Gives the rain of a day at one of several stations: dry on most days, and skewed on the rest.
pub fn rain(day: usize, station: usize) -> f64 {
    let draw = (day * day * 7 + day * (31 + 12 * station) + 17 * station) % 101;
    let wetness = draw.saturating_sub(65);
    (wetness * wetness * wetness / 100) as f64 / 10.0
}

/// Sums the rain of a station, as [`total`] does.
pub fn rain_total(station: usize) -> f64 {
    let sum: f64 = (0..DAYS).map(|day| rain(day, station)).sum();
    (sum * 1e4).round() / 1e4
}

/// Writes a row for each day: its date, and then these cells.
pub fn days(cells: impl Fn(usize) -> String) -> String {
    let dates = jiff::civil::date(2001, 1, 1).series(jiff::Span::new().days(1));
    let row = |(day, date)| format!("{date},{}\n", cells(day));
    dates.take(DAYS).enumerate().map(row).collect()
}

/// Gives a temperature that is never zero.
fn temperature(day: usize) -> usize {
    15 + day * 7 % 11
}

#[test]
fn a_station_may_have_the_name_of_a_role() {
    let rows = days(|day| format!("{},{},{}", rain(day, 0), rain(day, 1), rain(day, 2)));
    for name in [
        "Long",
        "Lat",
        "Alt",
        "Rain",
        "Gauge",
        "Site",
        "Ora",
        "Grado",
        "Cd. Juarez",
    ] {
        let gauges = read(format!("date,A,{name},B\n{rows}"));
        let expected = [
            ("A", rain_total(0)),
            (name, rain_total(1)),
            ("B", rain_total(2)),
        ];
        assert_eq!(totals(&gauges), expected);
    }
}

#[test]
fn the_sum_of_the_stations_is_no_station() {
    let rows = days(|day| {
        format!(
            "{},{},{:.2}",
            rain(day, 0),
            rain(day, 1),
            (rain(day, 0) + rain(day, 1)) / 2.0
        )
    });
    let text = format!("date,A,B,Rainfall\n{rows}");
    let (gauges, notices) = read_all(&[("rain.csv", text.as_bytes())], |_| ()).unwrap();
    assert_eq!(gauges.len(), 1);
    assert_mentions(&notices, &["\"A\", \"B\" may be rain too"]);
    assert_eq!(read(format!("date,A,B,Promedio\n{rows}")).len(), 2);
}

#[test]
fn a_general_heading_names_no_station() {
    let rows = days(|day| rain(day, 0).to_string());
    for name in [
        "gauge",
        "Rain gauge",
        "RF",
        "Valor",
        "Niederschlagshöhe",
        "Осадки",
        "日降水量",
    ] {
        assert_eq!(
            totals(&read(format!("date,{name}\n{rows}"))),
            [("rain", rain_total(0))],
            "{name}"
        );
    }
}

#[test]
fn other_quantities_are_no_stations() {
    let rows = days(|day| {
        let stations = format!("{},{},{}", rain(day, 0), rain(day, 1), rain(day, 2));
        format!("{stations},{},{},3", temperature(day), 500 + day)
    });
    let text = format!("date,A,B,C,Joto,Lfd,Niv\n{rows}");
    let (gauges, notices) = read_all(&[("rain.csv", text.as_bytes())], |_| ()).unwrap();
    assert_eq!(gauges.len(), 3);
    assert_mentions(&notices, &["Joto", "Lfd", "Niv", "`trust`"]);
    let trusting = read_with(text, |options| options.trust = vec!["Niv".into()]);
    assert_eq!(trusting.unwrap().len(), 4);
}

#[test]
fn the_station_shows_where_the_time_starts_again() {
    let block =
        |id: &str, station| days(|day| format!("{id},{},{}", temperature(day), rain(day, station)));
    let text = format!("date,Mahali,Joto,Mvua\n{}{}", block("X", 0), block("Y", 1));
    assert_eq!(
        totals(&read(&text)),
        [("X", rain_total(0)), ("Y", rain_total(1))]
    );

    let mut by_date: Vec<&str> = text.lines().collect();
    by_date[1..].sort_unstable();
    assert_eq!(totals(&read(by_date.join("\n"))), totals(&read(&text)));

    let numbered = format!("date,Mahali,Joto,Mvua\n{}{}", block("1", 0), block("2", 1));
    assert_refused(&numbered, &["column.station = \"Mahali\""]);
    let told = read_with(numbered, |options| {
        drop(options.column.insert(Role::Station, "Mahali".into()))
    });
    assert_eq!(told.unwrap().len(), 2);
}

#[test]
fn the_hour_shows_by_running_through_the_day() {
    let mut text = "date,Saa,rain\n".to_owned();
    for step in 0..72 {
        text += &format!(
            "2001-01-0{},{},{}\n",
            1 + step / 24,
            1 + step % 24,
            u8::from(step == 30)
        );
    }
    assert_wet(&read(text)[0], &[("2001-01-02 06:00", 1.0)], 0);
}

#[test]
fn the_day_shows_by_running_through_the_month() {
    let rows = days(|day| rain(day, 0).to_string()).replace('-', ",");
    assert_eq!(
        total(&read(format!("Rok,Měsíc,Den,Hodnota\n{rows}"))[0]),
        rain_total(0)
    );
}

#[test]
fn only_the_rows_of_rain_are_used() {
    let heat = days(|day| format!("air_temp,{},degC", temperature(day)));
    let wet = days(|day| format!("precipitation,{},cm", rain(day, 0) / 10.0));
    for heading in ["parameter", "what"] {
        let text = format!("date,{heading},value,unit\n{heat}{wet}");
        assert_eq!(totals(&read(text)), [("rain", rain_total(0))]);
    }
    let coded =
        format!("date,parameter_cd,value,unit\n{heat}{wet}").replace("precipitation", "00045");
    assert_refused(&coded, &["00045", "column.value"]);
    let told = read_with(coded, |options| {
        drop(options.column.insert(Role::Value, "00045".into()))
    });
    assert_eq!(total(&told.unwrap()[0]), rain_total(0));
}

#[test]
fn a_gauge_with_a_depth_a_rate_and_a_total_is_one_station() {
    let so_far = |day| (0..=day).map(|earlier| rain(earlier, 0)).sum::<f64>();
    let rows = days(|day| {
        format!(
            "{:.1},{},{:.4}",
            so_far(day),
            rain(day, 0),
            rain(day, 0) / 24.0
        )
    });
    for header in [
        "Rain total,Rain,Rain rate",
        "A cum,A,A intensity",
        "K1,K2 (mm),K3",
    ] {
        let gauges = read(format!("date,{header}\n{rows}"));
        assert_eq!(
            Vec::from_iter(gauges.iter().map(total)),
            [rain_total(0)],
            "{header}"
        );
    }
    assert_refused(
        format!("date,K1,K2,K3\n{rows}"),
        &["the same rain", "column.value"],
    );
}

#[test]
fn a_legend_gives_the_rain_and_its_unit_on_any_line() {
    let legend = "DR = rain duration in 0.1 hour\nRD = regen van een etmaal/\n     rain of one day in 0.1 mm\n";
    let rows = days(|day| format!("{},{:.0}", rain(day, 1), rain(day, 0) * 10.0));
    assert_eq!(
        totals(&read(format!("{legend}\ndate,DR,RD\n{rows}"))),
        [("rain", rain_total(0))]
    );
}

#[test]
fn a_unit_that_overrules_the_users_is_named() {
    let notices_of = |text: String, units| {
        let read = read_all(&[("rain.csv", text.as_bytes())], |options| {
            options.units = units
        });
        read.unwrap().1
    };
    let dwd =
        |name: &str| format!("STATIONS_ID;MESS_DATUM;{name}\n1;20010101;1.0\n1;20010102;0.0\n");
    assert_mentions(
        &notices_of(dwd("RS"), Some(Units::Inches)),
        &["format gives the unit mm", "in place of"],
    );
    assert!(!notices_of(dwd("RS (in)"), None).contains("in place of"));
}

#[test]
fn a_column_of_units_counts_beside_a_unit_and_a_tip() {
    let text = "time,value,unit\n2001-01-01 00:01:10,1,in\n2001-01-01 00:07:30,1,in\n";
    let gauges = read_with(text, |options| {
        options.units = Some(Units::Millimetres);
        options.tip = Some(0.2);
    });
    assert_eq!(total(&gauges.unwrap()[0]), 50.8);
}
