use super::*;

tests![
    the_hybrid_beats_the_best_law_on_darwin,
    noisy_hourly_pairs_support_little,
    the_four_boxpol_files_give_the_same_rain,
    what_cannot_give_rain_is_named
];

fn the_hybrid_beats_the_best_law_on_darwin(data: &Path, place: &Workplace) {
    place.run(
        "qpe train --band X --folds 5 --report none --out out",
        &[&data.join("radar/dsd-computed/darwin_xband_computed.csv.gz")],
    );
    let scores = place.table("out/scores.csv");
    let rmse = |name| {
        scores
            .iter()
            .find(|row| row.text("estimator") == name)
            .unwrap()
            .number("rmse")
    };
    // From SciPy, on other folds.
    assert_near(rmse("fit-kdp"), 2.80, 0.1);
    assert!(rmse("hybrid") < 0.75 * rmse("fit-z-zdr-kdp"));
}

fn noisy_hourly_pairs_support_little(data: &Path, place: &Workplace) {
    let table = data.join("radar/pairs-nexrad-gauge-2014/train_1w.csv.gz");
    for seed in 1..=4 {
        place.run(
            &format!(
                "qpe train --column rain=Expected --group Id --band S --seed {seed} --out out"
            ),
            &[&table],
        );
        let report = place.read("out/report.html");
        for words in [
            "support no estimator",
            "Kdp is mostly noise",
            "total over the group",
        ] {
            assert!(report.contains(words), "{seed}: {words}");
        }
    }
}

fn the_four_boxpol_files_give_the_same_rain(data: &Path, place: &Workplace) {
    let mean = |file: std::io::Result<std::fs::DirEntry>| {
        place.run(
            "qpe apply --band X --report none --sweeps off --out out",
            &[&file.unwrap().path()],
        );
        place.table("out/scans.csv")[0].number("mean_mm_h")
    };
    let means = Vec::from_iter(
        data.join("radar/sweep-x-boxpol")
            .read_dir()
            .unwrap()
            .map(mean),
    );
    assert_eq!(means.len(), 4);
    means
        .iter()
        .for_each(|mean| assert_near(mean / means[0], 1.0, 1e-4));
}

fn what_cannot_give_rain_is_named(data: &Path, place: &Workplace) {
    for (name, cause) in [
        ("sweep-s-terrey-hills", "too steep"),
        (
            "sweep-x-boxpol/boxpol_20140810_1823.converted.cfradial2.nc",
            "--band",
        ),
    ] {
        let outcome = place.attempt("qpe apply --out out", &[&data.join("radar").join(name)]);
        assert!(
            outcome.status == 1 && outcome.stderr.contains(cause),
            "{}",
            outcome.stderr
        );
    }
}
