//! Cancelling is an error, at whichever step it comes, and leaves no results.

use std::sync::atomic::{AtomicUsize, Ordering};

use hyeto::{Cancelled, Error, ErrorKind, MemoryFiles, Progress};

use super::settings_in_memory;

/// Lets this many calls pass, and cancels all later ones.
struct Patience {
    calls: AtomicUsize,
    allowed: usize,
}

impl Progress for Patience {
    fn begin(&self, _stage: &'static str, _total: u64) -> Result<(), Cancelled> {
        self.advance(0)
    }

    fn advance(&self, _steps: u64) -> Result<(), Cancelled> {
        let earlier_calls = self.calls.fetch_add(1, Ordering::Relaxed);
        if earlier_calls < self.allowed {
            Ok(())
        } else {
            Err(Cancelled)
        }
    }
}

/// Cancels the work at about ten moments from its first call to its last.
pub fn assert_stops_anywhere(work: impl Fn(&MemoryFiles, &dyn Progress) -> Result<(), Error>) {
    let patience = |allowed| Patience {
        calls: AtomicUsize::new(0),
        allowed,
    };
    let endless = patience(usize::MAX);
    work(&MemoryFiles::default(), &endless).unwrap();
    let calls = endless.calls.into_inner();
    for allowed in (0..calls).step_by(calls.div_ceil(10)).chain([calls - 1]) {
        let files = MemoryFiles::default();
        let outcome = work(&files, &patience(allowed));
        assert_eq!(
            outcome.map_err(|error| error.kind()),
            Err(ErrorKind::Cancelled),
            "after {allowed} of {calls}"
        );
        assert!(files.names().is_empty());
    }
}

#[test]
fn design_rainfall_stops() {
    for method in ["pooled", "best-fit"] {
        let mut settings = settings_in_memory();
        settings.analysis.method = method.parse().unwrap();
        settings.report = hyeto::ReportKind::Html;
        assert_stops_anywhere(|files, progress| {
            hyeto::idf(&settings, progress)?
                .write(files, progress)
                .map(drop)
        });
    }
}

#[test]
fn validation_stops() {
    let mut settings = hyeto::ValidateSettings::default();
    settings.network = settings_in_memory();
    settings.size.splits = 5;
    assert_stops_anywhere(|_, progress| hyeto::validate(&settings, progress).map(drop));
}

#[cfg(feature = "radar")]
#[test]
fn radar_rainfall_stops() {
    use hyeto::qpe::{self, ApplySettings, MatchSettings, TrainSettings};

    let folder = tempfile::tempdir().unwrap();
    hyeto::demo::write_inputs(folder.path(), 1).unwrap();
    let storm = folder.path().join("storm");
    let mut matching = MatchSettings::default();
    matching.files = vec![storm.join("scans").into()];
    matching.gauges = vec![storm.join("gauges.csv").into()];
    matching.stations = Some(storm.join("stations.csv").into());
    assert_stops_anywhere(|_, progress| qpe::match_gauges(&matching, progress).map(drop));

    let pairs = qpe::match_gauges(&matching, &()).unwrap().to_csv();
    let mut training = TrainSettings::new(hyeto::Source::bytes("pairs.csv", pairs));
    training.analysis.mlp.epochs = 2;
    training.report = hyeto::ReportKind::None;
    assert_stops_anywhere(|files, progress| {
        qpe::train(&training, progress)?
            .write(files, progress)
            .map(drop)
    });

    let mut applying = ApplySettings::new([storm.join("scans")]);
    applying.sweeps = false;
    applying.report = hyeto::ReportKind::None;
    assert_stops_anywhere(|files, progress| qpe::apply(&applying, files, progress).map(drop));
}
