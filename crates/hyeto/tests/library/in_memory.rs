//! Sources and sinks that are not files.

use hyeto::{Content, IdfSettings, MemoryFiles, RaritySettings, Source, StormSettings};

use super::{maxima_csv, settings_in_memory};

fn one_hour_storm(table: impl Into<hyeto::Design>) -> hyeto::StormRun {
    let mut settings = StormSettings::new(table);
    settings.options.duration = vec!["1h".parse().unwrap()];
    settings.options.return_period = vec![10.0];
    settings.options.step = Some("10min".parse().unwrap());
    hyeto::storm(&settings).unwrap()
}

#[test]
fn bytes_become_a_design_storm_without_any_file() {
    let run = hyeto::idf(&settings_in_memory(), &()).unwrap();
    let storm = one_hour_storm(&run);

    let total: f64 = storm.storms[0].depths_mm.iter().sum();
    let hour = run.study.stations[0].row("1h".parse().unwrap()).unwrap();
    let tabled = hour
        .depths
        .iter()
        .find(|depth| depth.return_period_yr == 10.0);
    assert!((total - tabled.unwrap().depth_mm).abs() < 1e-9);
    // The 10-year depth of the parent distribution is 25 (1 + 0.3 x 2.25) = 41.9 mm.
    assert!((total / 41.9 - 1.0).abs() < 0.05, "{total}");
    assert_eq!(
        String::from_utf8(storm.to_file().unwrap())
            .unwrap()
            .lines()
            .count(),
        7
    );
}

#[test]
fn files_in_memory_are_those_of_a_folder_and_serve_as_input() {
    let run = hyeto::idf(&settings_in_memory(), &()).unwrap();
    let files = MemoryFiles::default();
    let folder = tempfile::tempdir().unwrap();
    run.write(&files, &()).unwrap();
    run.write(folder.path(), &()).unwrap();

    let listed = std::fs::read_to_string(folder.path().join(".hyeto-files")).unwrap();
    let names = listed.lines().filter_map(|line| line.split('\t').next());
    assert_eq!(files.names(), Vec::from_iter(names));
    for name in files.names() {
        let on_disk = std::fs::read(folder.path().join(&name)).unwrap();
        assert!(
            *files.get(&name).unwrap().content() == Content::Bytes(on_disk.into()),
            "{name}"
        );
    }
    let from_file = one_hour_storm(files.get("idf.csv").unwrap());
    let direct = one_hour_storm(&run);
    for (a, b) in from_file.storms[0]
        .depths_mm
        .iter()
        .zip(&direct.storms[0].depths_mm)
    {
        assert!((a - b).abs() < 1e-9);
    }
}

#[test]
fn saved_inputs_repeat_the_run_whatever_their_names() {
    let names = [
        "../../outside.csv",
        "a/rain.csv",
        "b/RAIN.csv",
        "c/rain.csv",
        "",
        "two\nlines",
    ];
    let mut settings = settings_in_memory();
    settings.files.clear();
    for (index, name) in names.into_iter().enumerate() {
        let text = maxima_csv().replace("Oasis", &format!("S{index}"));
        settings.files.push(Source::bytes(name, text.into_bytes()));
    }
    let run = hyeto::idf(&settings, &()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let results = folder.path().join("deep/results");
    run.write(&results, &()).unwrap();
    run.write(&results, &()).unwrap();
    assert_eq!(
        std::fs::read_dir(folder.path().join("deep"))
            .unwrap()
            .count(),
        1
    );

    let again = hyeto::idf(&IdfSettings::load(&results.join("run.toml")).unwrap(), &()).unwrap();
    assert_eq!(again.study.stations.len(), names.len());
    assert_eq!(again.table("idf.csv"), run.table("idf.csv"));
    assert_eq!(again.study.notices, run.study.notices);
}

#[test]
fn a_name_in_memory_never_opens_the_file_of_that_name() {
    let mut settings = settings_in_memory();
    let real_file = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let real_folder = env!("CARGO_MANIFEST_DIR");
    for name in [real_file, real_folder] {
        settings.files = vec![Source::bytes(name, maxima_csv().into_bytes())];
        assert_eq!(hyeto::idf(&settings, &()).unwrap().study.stations.len(), 1);
    }
}

#[test]
fn a_result_is_the_design_table_that_its_file_is() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = hyeto::demo::write_inputs(folder.path(), 1).unwrap();
    settings.analysis.at = vec!["25.3,45.2".parse().unwrap()];
    settings.analysis.bootstrap = 0;
    settings.analysis.ml_check = false;
    let run = hyeto::idf(&settings, &()).unwrap();
    let file = Source::bytes("idf.csv", run.table("idf.csv").unwrap());

    let direct = hyeto::rarity(&RaritySettings::new(&run, settings.files.clone()), &()).unwrap();
    let from_file = hyeto::rarity(&RaritySettings::new(file, settings.files), &()).unwrap();
    assert_eq!(direct.tables.len(), 11);
    assert_eq!(direct, from_file);
}
