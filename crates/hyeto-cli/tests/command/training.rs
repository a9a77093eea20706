//! What training and its models refuse: wrong units, failed tests and damaged files.

use super::*;

const TRAIN: &str = "qpe train pairs.csv --band X --report none --out out";

/// Writes pairs of X-band rain that follows Z = 200 R^1.6, after a change to each row's Zh, Zdr, Kdp
/// and rain.
fn write_pairs(place: &Workplace, rain_heading: &str, change: impl Fn(&mut [f64; 4])) {
    let mut text = format!("zh,zdr,kdp,{rain_heading}\n");
    for row in 0..300 {
        let zh = 15.0 + (row * 37 % 101) as f64 * 0.35;
        let rain = (10_f64.powf(zh / 10.0) / 200.0).powf(1.0 / 1.6);
        let zdr = zh / 40.0 + (row % 7) as f64 * 0.05 - 0.4;
        let mut values = [zh, zdr, (rain / 16.0).powf(1.25), rain];
        change(&mut values);
        text += &values.map(|value| value.to_string()).join(",");
        text += "\n";
    }
    place.write("pairs.csv", &text);
}

#[test]
fn rain_in_another_unit_is_refused_with_that_unit() {
    let place = Workplace::new();
    let units = [
        ("mm/1min", 1.0 / 60.0),
        ("mm/10min", 1.0 / 6.0),
        ("mm/15min", 0.25),
        ("in/h", 1.0 / 25.4),
        ("0.1mm/1h", 10.0),
        ("mm/day", 24.0),
        ("m/1s", 1.0 / 3.6e6),
    ];
    for (unit, factor) in units {
        write_pairs(&place, "rain", |row| row[3] *= factor);
        place.refuses(TRAIN, 1, &[&format!("give --units {unit}.")]);
    }
    place.run(&format!("{TRAIN} --units m/1s"), &[]);
    assert_near(place.table("out/laws.csv")[0].number("a"), 0.03646, 1e-4);

    write_pairs(&place, "rain_mm_h", |row| row[3] /= 12.0);
    place.refuses(TRAIN, 1, &["give --true-units mm/5min"]);
    place.run(&format!("{TRAIN} --true-units mm/5min"), &[]);
    assert_near(place.table("out/laws.csv")[0].number("a"), 0.03646, 1e-4);
}

#[test]
fn kdp_clears_the_rain_of_a_badly_calibrated_radar() {
    let place = Workplace::new();
    write_pairs(&place, "rain", |row| row[0] += 9.0);
    let said = place.run(TRAIN, &[]).stderr;
    assert!(said.contains("Zh may be badly calibrated"), "{said}");
}

#[test]
fn scaled_moments_are_refused_by_train_and_predict() {
    let place = Workplace::new();
    let model = include_str!("models-format-1.jsonl").lines().next();
    place.write("model.json", model.unwrap());
    let faults = [
        (0, 10.0, "\"zh\" is far too large"),
        (1, 100.0, "\"zdr\" is far too large"),
        (2, 100.0, "\"kdp\" is far too large"),
        (2, 1.0 / 57.3, "\"kdp\" is far too small"),
    ];
    for (column, factor, cause) in faults {
        write_pairs(&place, "rain", |row| row[column] *= factor);
        place.refuses(TRAIN, 1, &[cause]);
        place.refuses("qpe predict --model model.json pairs.csv", 1, &[cause]);
    }
}

#[test]
fn only_a_failed_model_has_format_2_and_needs_insisting() {
    let place = Workplace::new();
    write_pairs(&place, "rain", |_| ());
    place.run(TRAIN, &[]);
    assert!(
        place
            .read("out/model.json")
            .starts_with(r#"{"format_version":1,"#)
    );

    write_pairs(&place, "rain", |row| {
        row[3] = 1.0 + 20.0 * (1e4 * row[0] * row[1]).sin().abs()
    });
    place.run(TRAIN, &[]);
    assert!(
        place
            .read("out/model.json")
            .starts_with(r#"{"format_version":2,"#)
    );
    let predict = "qpe predict --model out pairs.csv";
    place.refuses(
        predict,
        1,
        &["Do not use the saved model", "--allow-failed-model"],
    );
    place.run(&format!("{predict} --allow-failed-model"), &[]);

    let mut model = hyeto::qpe::read_model(&place.path("out").into()).unwrap();
    assert!(model.estimate(&[]).is_err());
    model.is_allowed_if_failed = true;
    assert!(model.estimate(&[]).is_ok());
}

#[test]
fn a_hybrid_with_a_damaged_law_or_region_is_refused() {
    let place = Workplace::new();
    place.write("gate.csv", "zh,zdr,kdp\n40,1,1\n");
    let hybrid = include_str!("models-format-1.jsonl")
        .lines()
        .last()
        .unwrap();
    let damages = [
        (r#""law":{"a":20"#, r#""law":{"a":-20"#),
        (r#""kdp_floor":0.01"#, r#""kdp_floor":0"#),
        (r#""deviation":10"#, r#""deviation":0"#),
        (r#""reference":{"a":0.02"#, r#""reference":{"a":0"#),
        ("[39,42]", "[42,39]"),
    ];
    for (sound, damaged) in damages {
        place.write("model.json", &hybrid.replace(sound, damaged));
        let predict = "qpe predict --model model.json gate.csv";
        place.refuses(predict, 1, &["do not fit together"]);
    }
}
