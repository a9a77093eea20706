//! Training and using radar estimators.

use super::*;

/// Pairs in which rain is exactly 0.02 Z^0.7 and 20 Kdp^0.8.
fn exact_pairs(count: usize, line: impl Fn(usize, [f64; 4]) -> String) -> String {
    let row = |row| {
        let zh = 10.0 + (row * 37 % 101) as f64 * 0.42;
        let rain = 0.02 * 10_f64.powf(0.07 * zh);
        line(
            row,
            [
                zh,
                zh / 40.0 + (row % 7) as f64 * 0.05 - 0.2,
                (rain / 20.0).powf(1.25),
                rain,
            ],
        ) + "\n"
    };
    (0..count).map(row).collect()
}

fn with_pairs() -> Workplace {
    let place = Workplace::new();
    place.write(
        "pairs.csv",
        &format!(
            "zh_dbz,zdr_db,kdp_deg_km,rain_mm_h\n{}",
            exact_pairs(600, |_, [a, b, c, d]| format!("{a},{b},{c},{d}"))
        ),
    );
    place
}

const TRAIN: &str = "qpe train pairs.csv --report none --out out";

#[test]
fn known_laws_are_recovered_and_a_law_is_chosen() {
    let place = with_pairs();
    place.write(
        "own.toml",
        "[[analysis.laws]]\nname = 'mine'\nrain = { a = 0.04, z = 0.7 }\n",
    );
    let said = place
        .run(&format!("{TRAIN} --config own.toml --folds 3"), &[])
        .stderr;
    assert!(said.contains("Saved fit-"), "{said}");
    let laws = place.table("out/laws.csv");
    for (law, column, truth) in [
        (0, "a", 0.02),
        (0, "z", 0.7),
        (1, "a", 20.0),
        (1, "kdp", 0.8),
    ] {
        assert_near(laws[law].number(column), truth, 1e-8);
    }
    let mine = place.table("out/scores.csv").pop().unwrap();
    assert_eq!((mine.text("estimator"), mine.text("n")), ("mine", "600"));
    assert_near(mine.number("nbias_pct"), 100.0, 1e-8);
}

#[test]
fn saved_networks_give_what_was_scored_on_any_number_of_threads() {
    let place = with_pairs();
    place.run(TRAIN, &[]);
    place.run(
        "qpe train --config out/run.toml --threads 1 --out again",
        &[],
    );
    assert_eq!(
        place.read("out/models/hybrid.json"),
        place.read("again/models/hybrid.json")
    );
    for name in ["mlp", "hybrid"] {
        let predicted = rows(
            &place
                .run(
                    &format!("qpe predict --model out/models/{name}.json pairs.csv"),
                    &[],
                )
                .stdout,
        );
        for scored in place.table("out/predictions.csv") {
            assert_eq!(
                predicted[scored.number("row") as usize].text("rain_estimate_mm_h"),
                scored.text(name)
            );
        }
    }
}

#[test]
fn odd_rows_fall_back_to_a_law_and_missing_is_not_dry() {
    let place = with_pairs();
    place.run(TRAIN, &[]);
    place.write(
        "odd.csv",
        "Site;DBZH;ZDR;KDP\n=A;15;0,3;1\nB;45;;2\nC;-999;1;1\nD;75;0;0\n",
    );
    for name in ["mlp", "hybrid", "fit-kdp"] {
        let found = rows(
            &place
                .run(
                    &format!("qpe predict --model out/models/{name}.json odd.csv"),
                    &[],
                )
                .stdout,
        );
        assert_eq!(
            [
                found[0].text("Site"),
                found[0].text("ZDR"),
                found[0].text("rain_estimate_source")
            ],
            ["'=A", "0.3", "outside-region"]
        );
        assert_near(
            found[0].number("rain_estimate_mm_h"),
            0.02 * 10_f64.powf(0.07 * 15.0),
            1e-3,
        );
        assert_near(
            found[1].number("rain_estimate_mm_h"),
            20.0 * 2_f64.powf(0.8),
            1e-3,
        );
        assert_eq!(found[2].text("rain_estimate_mm_h"), "");
        assert_near(
            found[3].number("rain_estimate_mm_h"),
            0.02 * 10_f64.powf(0.07 * 53.0),
            0.1,
        );
    }
}

#[test]
fn events_are_held_out_whole_and_bad_rows_are_counted() {
    let place = Workplace::new();
    let line = |row, [a, b, c, d]: [f64; 4]| {
        format!(
            "2020-07-{:02} 10:{:02},{a},{b},{c},{}",
            1 + row / 30,
            row % 30,
            if row == 7 { -3.0 } else { d }
        )
    };
    place.write(
        "pairs.csv",
        &format!(
            "time,DBZH,ZDR,KDP,R\n{}2020-08-01 10:00,30,,0.1,2\n",
            exact_pairs(600, line)
        ),
    );
    let said = place.run(TRAIN, &[]).stderr;
    assert!(
        said.contains("Zdr missing: 1") && said.contains("rain impossible: 1"),
        "{said}"
    );
    let days: Vec<usize> = place
        .table("out/predictions.csv")
        .iter()
        .map(|row| row.number("row") as usize / 30)
        .collect();
    assert!(days.chunk_by(|a, b| a == b).all(|day| day.len() >= 29) && days.len() > 80);
}

#[test]
fn other_units_are_refused_by_name() {
    let place = Workplace::new();
    let linear = |db: f64| 10_f64.powf(db / 10.0);
    place.write(
        "pairs.csv",
        &format!(
            "Z,zdr,kdp,R\n{}",
            exact_pairs(300, |_, [a, b, c, d]| format!("{},{b},{c},{d}", linear(a)))
        ),
    );
    place.refuses(TRAIN, 1, &["\"Z\" is linear"]);
    place.write(
        "pairs.csv",
        &format!(
            "Z,zdr,kdp,R\n{}",
            exact_pairs(300, |_, [a, b, c, d]| format!("{a},{},{c},{d}", linear(b)))
        ),
    );
    place.refuses(TRAIN, 1, &["\"zdr\" is linear"]);
    place.write("pairs.csv", "zh,zdr,kdp,rain_mm\n30,1,0.1,2\n");
    place.refuses(TRAIN, 1, &["rain_mm", "depths"]);
}

#[test]
fn files_of_format_1_still_open() {
    let place = with_pairs();
    place.write("run.toml", include_str!("train-format-1.toml"));
    place.run("qpe train --config run.toml --out out", &[]);
    let written = place.read("out/run.toml");
    assert!(
        include_str!("train-format-1.toml")
            .lines()
            .filter(|line| !line.starts_with("pairs"))
            .all(|line| written.contains(line)),
        "{written}"
    );

    // At 40 dBZ, 1 dB and 1 deg/km, worked by hand. The hybrid's law gives 20, and its correction
    // is 0.25.
    place.write("gate.csv", "zh,zdr,kdp\n40,1,1\n");
    for (model, expected) in include_str!("models-format-1.jsonl")
        .lines()
        .zip([20.0, 17.0, 25.25])
    {
        place.write("model.json", model);
        assert_near(
            rows(
                &place
                    .run("qpe predict --model model.json gate.csv", &[])
                    .stdout,
            )[0]
            .number("rain_estimate_mm_h"),
            expected,
            1e-5,
        );
    }
    place.write("model.json", include_str!("model-format-2.json"));
    let predict = "qpe predict --model model.json gate.csv";
    place.refuses(predict, 1, &["--allow-failed-model"]);
    let insisted = place.run(&format!("{predict} --allow-failed-model"), &[]);
    assert_near(
        rows(&insisted.stdout)[0].number("rain_estimate_mm_h"),
        20.0,
        1e-5,
    );

    place.write("model.json", "{\"format_version\": 99}");
    place.refuses("qpe predict --model model.json gate.csv", 1, &["Upgrade"]);
}

#[test]
fn a_kdp_that_does_not_belong_gives_no_absurd_rain() {
    let place = with_pairs();
    place.run(TRAIN, &[]);
    place.write(
        "odd.csv",
        "Zh,Zdr,Kdp\ndBZ,dB,deg/km\n45,1.1,0.001\n,,\n50,1.2,0.05\n",
    );
    for name in ["mlp", "hybrid", "fit-kdp"] {
        let found = rows(
            &place
                .run(
                    &format!("qpe predict --model out/models/{name}.json odd.csv"),
                    &[],
                )
                .stdout,
        );
        assert_eq!(found[1].text("rain_estimate_mm_h"), "");
        for row in [&found[0], &found[2]] {
            assert_near(
                row.number("rain_estimate_mm_h") / (0.02 * 10_f64.powf(0.07 * row.number("Zh"))),
                1.0,
                0.3,
            );
        }
    }
}

#[test]
fn pairs_without_kdp_or_heavy_rain_fall_back_to_published_laws() {
    let place = Workplace::new();
    place.write(
        "pairs.csv",
        &format!(
            "zh,zdr,kdp,R_obs\n{}",
            exact_pairs(400, |_, [a, b, _, d]| format!(
                "{},{b},0,{}",
                a - 20.0,
                d / 25.0
            ))
        ),
    );
    place.run(&format!("{TRAIN} --band X"), &[]);
    place.write("heavy.csv", "zh,zdr,kdp\n50,2,4\n");
    let found = rows(&place.run("qpe predict --model out heavy.csv", &[]).stdout);
    assert_near(
        found[0].number("rain_estimate_mm_h"),
        15.81 * 4_f64.powf(0.7992),
        1e-4,
    );
}

#[test]
fn the_rain_column_and_its_unit_are_not_guessed() {
    let place = Workplace::new();
    let rows = exact_pairs(300, |_, [a, b, c, d]| format!("{a},{b},{c},1,{}", d / 60.0));
    place.write(
        "pairs.csv",
        &format!("zh,zdr,kdp,RATE,gauge_mm_min\n{rows}"),
    );
    place.refuses(TRAIN, 1, &["\"RATE\", \"gauge_mm_min\""]);
    place.run(&format!("{TRAIN} --column rain=gauge_mm_min"), &[]);
    assert_near(place.table("out/laws.csv")[0].number("a"), 0.02, 1e-8);
}
