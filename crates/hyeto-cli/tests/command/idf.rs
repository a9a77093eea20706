use std::path::Path;

use super::*;

#[test]
fn the_demo_writes_the_promised_files_and_says_that_it_is_simulated() {
    let place = Workplace::new();
    assert!(
        place
            .run("demo", &[])
            .stdout
            .starts_with("hyeto idf hyeto-demo")
    );
    for (name, columns) in [
        (
            "idf",
            "station,duration_min,return_period_yr,depth_mm,intensity_mm_h,lower_mm,upper_mm,method,basis,interval_factor",
        ),
        (
            "maxima",
            "station,year,duration_min,depth_mm,step_min,coverage,status,donor,storm_share,season",
        ),
        (
            "fits",
            "station,duration_min,family,estimator,location,scale,shape,log_likelihood,ks,ad,chi2,rmse,r2,aic,bic,score,rank",
        ),
        ("infill", "method,abs_r,rmse_mm,mae_mm,mean_rank"),
    ] {
        assert!(
            place
                .read(&format!("hyeto-demo/idf/{name}.csv"))
                .starts_with(columns),
            "{name}"
        );
    }
    let table = place.table("hyeto-demo/idf/idf.csv");
    assert_eq!(table.len(), 700);
    for row in &table {
        assert!(
            row.number("lower_mm") < row.number("depth_mm")
                && row.number("depth_mm") < row.number("upper_mm")
        );
        assert_near(
            row.number("intensity_mm_h"),
            60.0 * row.number("depth_mm") / row.number("duration_min"),
            1e-8,
        );
        assert_eq!(
            row.text("basis"),
            if row.text("duration_min") == "1440" {
                "measured"
            } else {
                "scaled"
            }
        );
    }
    let report = place.read("hyeto-demo/idf/report.html");
    assert!(
        report.contains("Simulated data") && !report.contains("src=") && !report.contains("NaN")
    );
    let figures = std::fs::read_dir(place.path("hyeto-demo/idf/figures"))
        .unwrap()
        .count();
    assert_eq!(figures, 2 * report.matches("<figure").count());
}

#[test]
fn a_run_repeats_from_its_record_on_any_number_of_threads() {
    let place = Workplace::with_demo();
    place.run("idf --config idf/run.toml --threads 1 --out again", &[]);
    place.run("idf --config idf/run.toml --seed 2 --out other", &[]);
    for name in ["idf.csv", "infill.csv", "run.toml"] {
        assert_eq!(
            place.read(&format!("idf/{name}")),
            place.read(&format!("again/{name}"))
        );
    }
    // Pooled depths and their intervals draw nothing at random, but the test of infill does.
    assert_eq!(place.read("idf/idf.csv"), place.read("other/idf.csv"));
    assert_ne!(place.read("idf/infill.csv"), place.read("other/infill.csv"));
    for method in ["best-fit", "regional", "dgev", "pot"] {
        let [one, two, other] = ["--threads 1", "--threads 2", "--seed 2"].map(|option| {
            place.run(&format!("idf --config idf/run.toml --method {method} --bootstrap 40 --report none {option} --out other"), &[]);
            place.read("other/idf.csv")
        });
        assert!(one == two && one != other, "{method}");
    }
    place.write(
        "input/stations.csv",
        &(place.read("input/stations.csv") + "\n"),
    );
    assert!(
        place
            .run("idf --config idf/run.toml --bootstrap 0 --out again", &[])
            .stderr
            .contains("have changed")
    );
}

#[test]
fn a_run_file_of_format_1_still_opens() {
    let place = Workplace::with_maxima("A,B");
    place.write("run.toml", include_str!("run-format-1.toml"));
    place.run("idf --config run.toml --out out", &[]);
    let (stored, written) = (place.read("run.toml"), place.read("out/run.toml"));
    let is_setting = |line: &&str| !line.starts_with("files") && !line.contains("version");
    assert!(
        stored
            .lines()
            .filter(is_setting)
            .all(|line| written.contains(line)),
        "{written}"
    );
    place.write("run.toml", "format-version = 99");
    place.refuses(
        "idf --config run.toml --out out",
        2,
        &["format-version 99", "Upgrade"],
    );
}

#[test]
fn maxima_followed_by_idf_equals_idf() {
    let place = Workplace::with_demo();
    place.write(
        "maxima.csv",
        &place.run("maxima input/rain.csv", &[]).stdout,
    );
    for options in ["", "--subdaily imd"] {
        let common =
            format!("--stations input/stations.csv --bootstrap 20 --report none {options}");
        place.run(&format!("idf input/rain.csv {common} --out direct"), &[]);
        place.run(&format!("idf maxima.csv {common} --out indirect"), &[]);
        assert_eq!(place.read("direct/idf.csv"), place.read("indirect/idf.csv"));
    }
}

#[test]
fn the_example_follows_the_published_procedure() {
    let place = Workplace::with_demo();
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/wadi-al-rummah.toml");
    place.run(
        "idf input/rain.csv --stations input/stations.csv --bootstrap 0 --report none --out study --config",
        &[&example],
    );
    let table = place.table("study/idf.csv");
    assert!(
        table.len() == 700
            && table
                .iter()
                .all(|row| row.text("interval_factor") == "1" && row.text("method") == "best-fit")
    );
    assert_near(
        table[0].number("depth_mm") / table[63].number("depth_mm"),
        (5.0f64 / 1440.0).powf(0.4),
        1e-9,
    );
    assert!(
        place
            .table("study/maxima.csv")
            .iter()
            .all(|row| row.text("status") != "incomplete")
    );
}

#[test]
fn the_interval_factor_follows_how_the_duration_is_written() {
    let place = Workplace::with_maxima("A");
    let depth = |options: &str| {
        place.run(
            &format!("idf maxima.csv --bootstrap 0 --report none --out out {options}"),
            &[],
        );
        place.table("out/idf.csv")[0].number("depth_mm")
    };
    let raw = depth("--interval-factor none");
    assert_near(depth("") / raw, 1.13, 1e-9);
    assert_near(depth("--input-duration 2d") / raw, 1.04, 1e-9);
    assert_near(depth("--input-duration 24h") / raw, 1.0, 1e-9);
    assert_near(depth("--interval-factor 1.16") / raw, 1.16, 1e-9);
}

#[test]
fn daily_data_gives_short_durations_only_on_request() {
    let place = Workplace::with_maxima("A");
    place.refuses(
        "idf maxima.csv --durations 5min,1d --out out",
        1,
        &["maxima.csv", "5min", "--subdaily"],
    );
    assert!(!place.path("out").exists());
    let outcome = place.run("idf maxima.csv --out out", &[]);
    assert!(
        outcome.stderr.contains("--subdaily")
            && place
                .read("out/report.html")
                .contains("need neighbours were skipped")
    );

    place.write("ratios.csv", "duration_min,ratio\n60,0.4\n240,0.9\n");
    place.run(
        "idf maxima.csv --subdaily ratios:ratios.csv --durations 1h,2h,24h --return-periods 10 --out out",
        &[],
    );
    let depths: Vec<f64> = place
        .table("out/idf.csv")
        .iter()
        .map(|row| row.number("depth_mm"))
        .collect();
    assert_near(depths[0] / depths[2], 0.4, 1e-9);
    assert_near(depths[1] / depths[2], 0.6, 1e-9);
    place.refuses(
        "idf maxima.csv --subdaily ratios:ratios.csv --durations 5min,1h --out out",
        1,
        &["5min", "ratios"],
    );
    place.write("ratios.csv", "duration_min,ratio\n60,40\n");
    place.refuses(
        "idf maxima.csv --subdaily ratios:ratios.csv --out out",
        1,
        &["ratios.csv, row 2"],
    );
}

#[test]
fn wrong_calls_and_unusable_input_have_their_own_status() {
    let place = Workplace::with_maxima("A");
    for options in [
        "--return-periods 1",
        "--method gamma:moments",
        "--subdaily power:4",
        "--durations 5",
        "--year-start 13",
    ] {
        place.refuses(
            &format!("idf maxima.csv --out out {options}"),
            2,
            &["error"],
        );
    }
    place.write("typo.toml", "[analysis]\nbotstrap = 5\n");
    place.refuses(
        "idf maxima.csv --config typo.toml --out out",
        2,
        &["typo.toml", "botstrap"],
    );
    place.refuses("idf absent.csv --out out", 1, &["absent.csv"]);
    place.refuses(
        "idf maxima.csv --min-years 30 --out out",
        1,
        &["maxima.csv", "20 observed years"],
    );
    place.refuses(
        "maxima maxima.csv --durations 1h",
        1,
        &["no station measures 1h"],
    );
}

#[test]
fn station_names_stay_text() {
    let names = [
        "<script>alert(1)</script>",
        "=1+1",
        "../../up",
        "وادي الرمة",
        "$x^2$",
    ];
    let place = Workplace::with_maxima(&names.join(","));
    let stations: String = names
        .iter()
        .zip(1..)
        .map(|(name, i)| format!("{name},{i},{}\n", i * i))
        .collect();
    place.write("stations.csv", &format!("id,lat,lon\n{stations}"));
    place.run(
        "idf maxima.csv --stations stations.csv --bootstrap 10 --out out",
        &[],
    );
    let report = place.read("out/report.html");
    assert!(
        !report.contains("<script>alert")
            && report.contains("&lt;script&gt;alert")
            && report.contains(names[3])
    );
    assert!(place.read("out/figures/idf-005-x-2.svg").contains("$x^2$"));
    assert!(place.path("out/figures/idf-003-up.png").exists());
    assert!(place.read("out/idf.csv").contains("\n'=1+1,"));
    // The apostrophe is not part of the name when the table is read back.
    assert!(
        !place
            .run(
                "idf out/maxima.csv --stations stations.csv --bootstrap 0 --report none --out back",
                &[]
            )
            .stderr
            .contains("no row")
    );
}

#[test]
fn fit_takes_each_numeric_column_but_the_year() {
    let place = Workplace::with_maxima("A,B");
    let all = rows(&place.run("fit maxima.csv", &[]).stdout);
    assert_eq!(all.len(), 12);
    assert_near(
        all[..6].iter().map(|row| row.number("score")).sum(),
        7.0 * 21.0,
        0.0,
    );
    let [one] = &rows(
        &place
            .run(
                "fit maxima.csv --column value=B --family gumbel --estimator moments",
                &[],
            )
            .stdout,
    )[..] else {
        panic!()
    };
    let values: Vec<f64> = place
        .table("maxima.csv")
        .iter()
        .map(|row| row.number("B"))
        .collect();
    assert_near(
        one.number("location") + 0.577_215_665 * one.number("scale"),
        values.iter().sum::<f64>() / 20.0,
        1e-6,
    );
}

#[test]
fn fit_keeps_stations_and_durations_apart() {
    let place = Workplace::with_demo();
    let maxima = place
        .run("maxima input/rain.csv --durations 1d,3d", &[])
        .stdout;
    place.write("maxima.csv", &maxima);
    let is_own = |row: &&Row| {
        [
            row.text("station"),
            row.text("duration_min"),
            row.text("status"),
        ] == ["SIM01", "4320", "observed"]
    };
    let all = rows(&maxima);
    place.write(
        "own.csv",
        &all.iter()
            .filter(is_own)
            .fold("depth\n".to_owned(), |text, row| {
                text + row.text("depth_mm") + "\n"
            }),
    );
    let [fits, own] = ["maxima", "own"].map(|name| {
        rows(
            &place
                .run(&format!("fit {name}.csv --family gev"), &[])
                .stdout,
        )
    });
    assert_eq!(
        (
            fits.len(),
            fits[1].text("station"),
            fits[1].text("duration_min")
        ),
        (20, "SIM01", "4320")
    );
    assert_eq!(fits[1].text("location"), own[0].text("location"));
}

#[test]
fn fit_divides_a_long_table_but_not_a_list_of_events() {
    let place = Workplace::new();
    let fits = |header: &str, row: &dyn Fn(usize) -> String| {
        let lines = (0..80).map(|at| format!("{},{}\n", row(at), 20 + at * 7 % 23));
        place.write(
            "table.csv",
            &format!("{header},depth\n{}", lines.collect::<String>()),
        );
        let found = rows(
            &place
                .run("fit table.csv --column value=depth --family gumbel", &[])
                .stdout,
        );
        Vec::from_iter(found.iter().map(|row| row.text("station").to_owned()))
    };
    let gauge = |at: usize| ["A", "B"][at / 40];
    assert_eq!(
        fits("name,year", &|at| format!(
            "{},{}",
            gauge(at),
            1950 + at % 40
        )),
        ["A", "B"]
    );
    assert_eq!(
        fits("level_1,year", &|at| format!(
            "{},{}",
            gauge(at),
            1950 + at % 40
        )),
        ["A", "B"]
    );
    let by_hours = |at: usize| format!("{},{},{}", gauge(at), [1, 24][at % 2], 1950 + at % 40 / 2);
    assert_eq!(
        fits("name,hours,year", &by_hours),
        ["A 1", "A 24", "B 1", "B 24"]
    );
    assert_eq!(
        fits("event,duration_h", &|at| format!("{at},{}", 1 + at % 5)),
        ["depth"]
    );
}
