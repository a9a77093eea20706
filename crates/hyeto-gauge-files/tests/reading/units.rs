//! A unit counts wherever the file states it.

use hyeto_rain_table::Units;

use super::*;

#[test]
fn the_unit_may_be_in_a_heading() {
    for (name, mm) in [
        ("Precipitation (inches/day)", 25.4),
        ("Rain (in.) daily", 25.4),
        ("Precip inches total", 25.4),
        ("PrecipitationIn", 25.4),
        ("precip_in_day", 25.4),
        ("\"Rain (\"\")\"", 25.4),
        ("Rainfall (0.01 in)", 0.254),
        ("Precip (hundredths of inch)", 0.254),
        ("Rain (tenths of a mm)", 0.1),
        ("Rain (0.1mm)", 0.1),
        ("Rain (mm/10)", 0.1),
        ("Rain (cm/h)", 240.0),
        ("Rain mm 24h", 1.0),
        ("Rain (in/24h)", 25.4),
        ("Rain (mm x 0.1)", 0.1),
        ("Rain\"", 25.4),
        ("Rain in mm", 1.0),
        ("Rain (mm/hr) avg", 24.0),
        ("precip (m)", 1000.0),
        ("pr (kg m-2)", 1.0),
    ] {
        assert_eq!(
            depths(&read(three_days(&format!("date,{name}"), "1"))[0])[0],
            Some(mm),
            "{name}"
        );
    }
    for (name, units, mm) in [
        ("Rain (mm/10 min)", "mm/10min", 144.0),
        ("Rain (mm/3h)", "mm/3h", 8.0),
        ("Rain (0.1 mm per 12 hours)", "0.1mm/12h", 0.2),
        ("Rain (mm (6h)-1)", "mm/6h", 4.0),
    ] {
        let text = three_days(&format!("date,{name}"), "1");
        assert_refused(&text, &[units]);
        let gauges = read_with(&text, |options| options.units = units.parse().ok());
        assert_eq!(depths(&gauges.unwrap()[0])[0], Some(mm), "{name}");
    }
    assert_eq!(
        depths(&read(three_days("date,pr (kg m-2 s-1)", "1e-4"))[0])[0],
        Some(8.64)
    );
    for name in [
        "Rain (mm/month)",
        "Rain (mm/0.5h)",
        "Rain (0.1 in)",
        "Rain (0.01 mm)",
        "Rain in day",
        "Rain (points)",
        "Precip gauge in",
    ] {
        assert_refused(three_days(&format!("date,{name}"), "1"), &[name, "`units`"]);
    }
    let stations = read(three_days("date,Gary IN,Inch Abbey,CM", "1,1,1"));
    assert_eq!(
        totals(&stations),
        [("Gary IN", 3.0), ("Inch Abbey", 3.0), ("CM", 3.0)]
    );
}

#[test]
fn the_unit_may_be_in_a_title_a_row_or_a_column() {
    for (header, cells, mm) in [
        ("Daily rainfall (in)\ndate,rain", "1", 25.4),
        ("Rainfall in in.\ndate,A,B", "1,1", 25.4),
        ("Units: in\ndate,rain", "1", 25.4),
        ("Units,0.1 mm\ndate,rain", "1", 0.1),
        (
            "# EV : evaporation (cm)\n# RH : neerslag (in 0.1 mm) (-1 voor <0.05 mm)\ndate,RH",
            "1",
            0.1,
        ),
        (
            "Rainfall in Paris in 2001\n8 inch gauge at 120 m\nResolution 0.1 mm\ndate,rain",
            "1",
            1.0,
        ),
        ("date,A,B\nunits,in,in", "1,1", 25.4),
        ("date,value,unit", "1,in", 25.4),
    ] {
        assert_eq!(
            depths(&read(three_days(header, cells))[0])[0],
            Some(mm),
            "{header}"
        );
    }
    let doubtful = three_days("Converted from inches\ndate,rain", "1");
    assert_refused(&doubtful, &["Converted from inches", "`units`"]);
    assert_eq!(
        total(&read_with(doubtful, |options| options.units = Some(Units::Millimetres)).unwrap()[0]),
        3.0
    );
    assert_refused(
        three_days("date,A,B\nunits,points,points", "1,1"),
        &["`units`"],
    );
    assert_refused(
        three_days("date,value,unit", "1,in") + "2001-01-04,1,mm\n",
        &["row 5", "unit changes"],
    );
}
