//! Tests of a run that is killed after each step of its final move, and of edited files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use hyeto_base::Notices;

use super::moves::AfterStep;
use super::staged::StagedFolder;

/// The text of each file, by its name.
type Files = BTreeMap<String, String>;

/// Makes the files of a run. Each holds the run's name, and one is the run's alone.
fn results_of(run: &str) -> Files {
    let own = format!("figures/{run}.svg");
    let names = ["idf.csv", "maxima.csv", "run.toml", &own];
    Files::from(names.map(|name| (name.to_owned(), run.to_owned())))
}

/// Writes a run to a folder.
fn write(run: &str, folder: &Path, after_step: AfterStep<'_>) -> Notices {
    let staged = StagedFolder::create(folder).unwrap();
    for (name, text) in results_of(run) {
        let mut stream = staged.stream(&name).unwrap();
        stream.append(text.as_bytes()).unwrap();
    }
    staged.commit(&[], after_step).unwrap()
}

/// Reads all that a user sees in a folder.
fn seen_in(folder: &Path) -> Files {
    let mut files = Files::new();
    for source in hyeto_table::list_files(&[folder.into()]).unwrap() {
        let name = source.name().strip_prefix(folder).unwrap().display();
        files.insert(name.to_string(), fs::read_to_string(source.name()).unwrap());
    }
    files
}

/// Gives a run's files together with the user's notes, and the user's edit under this name.
fn with_users_files(run: &str, edited: &str) -> Files {
    let mut files = results_of(run);
    files.insert("figures/notes.txt".into(), "mine".into());
    files.insert(edited.into(), "edited".into());
    files
}

/// Replaces an edited run by a new one, and copies everything after each step, as a kill would
/// leave it. Each copy is a numbered folder that holds `out`.
fn copies_after_each_step(prepare: impl FnOnce(&Path) -> Option<fs::File>) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let copies = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    write("old", &out, &mut || ());
    fs::write(out.join("figures/notes.txt"), "mine").unwrap();
    fs::write(out.join("maxima.csv"), "edited").unwrap();
    let _held = prepare(&out);
    let mut steps = 0;
    let notices = write("new", &out, &mut || {
        steps += 1;
        // Unlike cp, tar keeps hard links on every system.
        let script = r#"mkdir "$2" && tar -C "$1" -cf - . | tar -C "$2" -xf -"#;
        let mut copy = Command::new("sh");
        copy.args(["-c", script, "sh"]).arg(home.path());
        let status = copy.arg(copies.path().join(steps.to_string())).status();
        assert!(status.unwrap().success());
    });
    assert!(steps >= 10);
    assert_eq!(seen_in(&out), with_users_files("new", "kept-1/maxima.csv"));
    assert!(
        notices
            .iter()
            .any(|notice| notice.to_string().contains("kept-1/maxima.csv"))
    );
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    copies
}

/// Checks that the next run finishes a killed one's moves, and leaves nothing hidden behind.
fn assert_recovered(home: &Path) {
    let out = home.join("out");
    drop(StagedFolder::create(&out).unwrap());
    assert_eq!(seen_in(&out), with_users_files("new", "kept-1/maxima.csv"));
    write("next", &out, &mut || ());
    assert_eq!(seen_in(&out), with_users_files("next", "kept-1/maxima.csv"));
    assert_eq!(fs::read_dir(home).unwrap().count(), 1);
    // Three files, two folders and the manifest.
    assert_eq!(fs::read_dir(out).unwrap().count(), 6);
}

#[test]
fn a_run_killed_after_any_step_leaves_the_old_results_or_the_new() {
    let old = with_users_files("old", "maxima.csv");
    let new = with_users_files("new", "kept-1/maxima.csv");
    let copies = copies_after_each_step(|_| None);
    for copy in fs::read_dir(&copies).unwrap().flatten() {
        let seen = seen_in(&copy.path().join("out"));
        assert!(seen == old || seen == new, "{copy:?}: {seen:?}");
        assert_recovered(&copy.path());
    }
}

#[test]
fn without_a_stand_in_runs_are_never_mixed_and_the_next_one_recovers() {
    // A folder that someone else has locked gets no stand-in.
    let copies = copies_after_each_step(|out| {
        let held = fs::File::open(out).unwrap();
        held.lock().unwrap();
        Some(held)
    });
    for copy in fs::read_dir(&copies).unwrap().flatten() {
        let seen = seen_in(&copy.path().join("out"));
        let has = |text: &str| seen.values().any(|other| other == text);
        assert!(has("mine") && has("edited") && !(has("old") && has("new")));
        assert!(!seen.contains_key("run.toml") || seen.len() >= 5);
        assert_recovered(&copy.path());
    }
}

#[test]
fn files_without_a_checksum_are_kept_unless_the_new_ones_equal_them() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join(".hyeto-files"), "idf.csv\nmaxima.csv\n").unwrap();
    fs::write(out.path().join("idf.csv"), "new").unwrap();
    fs::write(out.path().join("maxima.csv"), "edited").unwrap();
    write("new", out.path(), &mut || ());
    let mut expected = results_of("new");
    expected.insert("kept-1/maxima.csv".into(), "edited".into());
    assert_eq!(seen_in(out.path()), expected);
}

#[test]
fn a_file_that_is_saved_during_the_move_is_not_lost() {
    let home = tempfile::tempdir().unwrap();
    let out = home.path().join("out");
    let mut saved = 0;
    write("new", &out, &mut || {
        saved += 1;
        fs::write(out.join(format!("{saved}.txt")), "mine").unwrap();
    });
    assert_eq!(seen_in(&out).len(), results_of("new").len() + saved);
}
