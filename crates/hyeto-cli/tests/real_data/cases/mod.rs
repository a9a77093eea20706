//! The small, simulated inputs that each have one fault. A test is named for its case.

mod agencies;
mod cf;
mod columns;
mod completeness;
mod extremes;
mod headers;
mod meaning;
mod radar;
mod times;
mod totals;

use std::fs::File;
use std::io::read_to_string;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use crate::{Outcome, Test, Workplace, rows};

/// Lists the tests of all cases.
pub fn all() -> impl Iterator<Item = &'static Test> {
    let groups = [
        agencies::TESTS,
        cf::TESTS,
        columns::TESTS,
        completeness::TESTS,
        extremes::TESTS,
        headers::TESTS,
        meaning::TESTS,
        times::TESTS,
        totals::TESTS,
    ];
    groups.into_iter().flatten().chain(radar::all())
}

/// Gives the path of a case, such as `gauges/stray-negatives.csv`. The cases lie beside the data.
fn case(data: &Path, name: &str) -> PathBuf {
    data.join("../cases").join(name)
}

/// Gives the text of a file, unpacked if it is gzipped, so that a test can undo its fault.
fn text_of(path: &Path) -> String {
    let file = File::open(path).unwrap();
    if path.extension().is_some_and(|ending| ending == "gz") {
        read_to_string(GzDecoder::new(file)).unwrap()
    } else {
        read_to_string(file).unwrap()
    }
}

impl Workplace {
    /// Runs a line that must be refused for its input, and gives the message.
    #[track_caller]
    fn refusal(&self, line: &str, paths: &[&Path]) -> String {
        let outcome = self.attempt(line, paths);
        assert_eq!(outcome.status, 1, "{line}: {}", outcome.stderr);
        outcome.stderr
    }

    /// Runs a line whose refusal must give this advice, and then runs it again with the advice.
    #[track_caller]
    fn follow(&self, advice: &str, line: &str, paths: &[&Path]) -> Outcome {
        let message = self.refusal(line, paths);
        assert!(message.contains(advice), "{message}");
        self.run(&format!("{line} {advice}"), paths)
    }
}

/// Gives the depths of the observed years in the table that `hyeto maxima` printed.
fn observed_mm(outcome: &Outcome) -> Vec<f64> {
    let mut years = rows(&outcome.stdout);
    years.retain(|row| row.text("status") == "observed");
    years.iter().map(|row| row.number("depth_mm")).collect()
}
