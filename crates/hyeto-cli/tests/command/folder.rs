use super::*;

#[test]
fn a_new_run_removes_stale_results_and_keeps_the_users_files() {
    let place = Workplace::with_maxima("A,B");
    place.run("idf maxima.csv --bootstrap 0 --out out", &[]);
    place.write("out/notes.txt", "mine");
    place.write("out/figures/sketch.png", "mine");
    place.run("idf maxima.csv --bootstrap 0 --report none --out out", &[]);
    assert!(!place.path("out/report.html").exists());
    assert_eq!(std::fs::read_dir(place.path("out/figures")).unwrap().count(), 1);
    assert_eq!(place.read("out/notes.txt"), "mine");
}

#[test]
fn a_failed_run_leaves_everything_as_it_was() {
    let place = Workplace::with_maxima("A");
    let input = place.read("maxima.csv");
    place.refuses("idf maxima.csv --bootstrap 0 --out .", 1, &["maxima.csv", "is an input"]);
    assert_eq!((place.read("maxima.csv"), std::fs::read_dir(place.path(".")).unwrap().count()), (input, 1));

    place.run("idf maxima.csv --bootstrap 0 --report none --out out", &[]);
    let before = place.read("out/idf.csv");
    place.write("out/report.html", "mine");
    place.refuses("idf maxima.csv --method gumbel --out out", 1, &["report.html", "not from an earlier run"]);
    assert_eq!((place.read("out/idf.csv"), place.read("out/report.html")), (before, "mine".to_owned()));
}

#[test]
fn a_file_that_cannot_be_replaced_brings_the_earlier_run_back() {
    let place = Workplace::with_maxima("A");
    place.run("idf maxima.csv --bootstrap 0 --out out", &[]);
    let files = || {
        ["idf.csv", "results.xlsx", "run.toml"]
            .map(|name| std::fs::read(place.path("out").join(name)).unwrap())
    };
    let before = files();
    std::fs::remove_file(place.path("out/report.html")).unwrap();
    std::fs::create_dir(place.path("out/report.html")).unwrap();
    place.write("out/report.html/notes.txt", "mine");
    place.refuses("idf maxima.csv --method gumbel --out out", 1, &["report.html", "cannot be replaced"]);
    assert!(files() == before);
    assert_eq!(place.read("out/report.html/notes.txt"), "mine");
}

#[test]
fn the_folder_stands_for_its_design_table() {
    let place = Workplace::with_maxima("A");
    place.run("idf maxima.csv --bootstrap 0 --report none --out out", &[]);
    let storm =
        |table| place.run(&format!("storm {table} --duration 1d --return-period 10 --step 1d"), &[]).stdout;
    assert_eq!(storm("out"), storm("out/idf.csv"));
}
