//! The command from end to end, on simulated input.

mod design;
mod folder;
mod idf;
mod methods;
mod qpe;
mod radar;
#[path = "../support/mod.rs"]
mod support;
mod training;

use support::*;

impl Workplace {
    /// With the demo's input in `input` and its tables in `idf`.
    fn with_demo() -> Self {
        let place = Self::new();
        place.run("demo --report none --out .", &[]);
        place
    }

    /// With 20 years of maxima for each of the stations in `maxima.csv`.
    fn with_maxima(header: &str) -> Self {
        let place = Self::new();
        let row = |year: usize| {
            (0..header.split(',').count())
                .map(|i| format!(",{}", 20 + (year * (7 + i)) % 23 + year % 3 * 9))
                .collect::<String>()
        };
        place.write(
            "maxima.csv",
            &format!(
                "year,{header}\n{}",
                (2000..2020)
                    .map(|year| format!("{year}{}\n", row(year)))
                    .collect::<String>()
            ),
        );
        place
    }

    #[track_caller]
    fn refuses(&self, line: &str, status: i32, parts: &[&str]) {
        let outcome = self.attempt(line, &[]);
        assert_eq!(outcome.status, status, "{line}: {}", outcome.stderr);
        assert!(
            parts.iter().all(|part| outcome.stderr.contains(part)),
            "{line}: {}",
            outcome.stderr
        );
    }
}
