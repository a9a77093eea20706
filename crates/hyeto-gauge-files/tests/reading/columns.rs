//! Which columns are rain, and which are stations.

use super::*;

#[test]
fn other_quantities_are_neither_rain_nor_stations() {
    for (header, cells) in [
        ("date,tmax,tmin,RR", "20,-3,1"),
        ("date,Temp (C),P (mm)", "20,1"),
        ("date,PRECTOTCORR,T2M", "1,20"),
        ("date,Value,Quality Code", "1,10"),
        ("date,Snow depth (cm),Rain 24h", "20,1"),
    ] {
        assert_eq!(
            totals(&read(three_days(header, cells))),
            [("rain", 3.0)],
            "{header}"
        );
    }
    assert_refused(
        three_days("date,tmax,tmin", "20,3"),
        &["no column holds rain"],
    );
    assert_eq!(
        read(three_days("date,12D,3H,Coverage (%)", "1,2,90")).len(),
        2
    );
    let stations = read(three_days("date,Snow Hill,Days Creek,P", "1,2,3"));
    assert_eq!(
        totals(&stations),
        [("Snow Hill", 3.0), ("Days Creek", 6.0), ("P", 9.0)]
    );
}

#[test]
fn of_two_likely_columns_neither_is_guessed() {
    for names in [
        "Precip. 6h (mm),Max intensity (mm/h)",
        "Rainfall 24h (mm),Max",
        "Precip_gauge (mm),depth",
        "T,RH",
    ] {
        assert_refused(
            three_days(&format!("date,{names}"), "1,2"),
            &["`column.value = \"NAME\"`"],
        );
    }
}

#[test]
fn row_numbers_are_not_stations() {
    for (name, first) in [("X", 1), ("S.No", 1), ("id", 0), ("id", 1)] {
        let rows: String = (0..4)
            .map(|row| format!("{},2001-01-0{},1,2\n", first + row, row + 1))
            .collect();
        assert_eq!(
            totals(&read(format!("{name},date,A,B\n{rows}"))),
            [("A", 4.0), ("B", 8.0)],
            "{name}"
        );
    }
}

#[test]
fn a_row_above_the_header_may_name_the_stations() {
    let gauges = read(three_days("Station,A,B\nDate,Rain (mm),Rain (in)", "1,1"));
    assert_eq!(totals(&gauges), [("A", 3.0), ("B", 76.2)]);
}

#[test]
fn a_column_an_hour_is_one_station() {
    let table = |name: fn(u8) -> String| {
        let names: Vec<String> = (1..=24).map(name).collect();
        format!(
            "date,{}\n2001-01-01,0,5{zeros}\n2001-01-03,0,0{zeros}\n",
            names.join(","),
            zeros = ",0".repeat(22)
        )
    };
    let wet = [("2001-01-01 01:00", 5.0)];
    let bare = table(|hour| hour.to_string());
    assert_wet(&read(table(|hour| format!("{hour:02}:00")))[0], &wet, 24);
    assert_wet(&read(table(|hour| format!("H{hour}")))[0], &wet, 24);
    assert_refused(&bare, &["hours or stations", "`step = \"1h\"`"]);
    assert_wet(
        &read_with(bare, |options| options.step = "1h".parse().ok()).unwrap()[0],
        &wet,
        24,
    );
}
