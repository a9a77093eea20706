//! The report of the radar estimator study: the verdict, the scores, the errors and the data.
//!
//! QPE is quantitative precipitation estimation. An estimator turns the radar's moments (Zh, Zdr
//! and Kdp) into a rain rate. It is either a neural network or a law, which is a power-law formula.
//! A row, or pair, is one radar observation with the rain that a gauge measured for it.
//!
//! The estimators learn from the training rows, and one is chosen on the validation rows. All are
//! scored on the test rows, which are also called held-out rows because they took no part in
//! either.

mod data;
mod errors;
mod learning;
mod methods;
mod names;
mod tables;
mod thinning;

use hyeto_base::{Cancelled, Progress};
use hyeto_radar::study::Study;

use crate::output::{Cover, Report};
use crate::page::Page;

/// Writes the report of a study, and draws its figures. It fails only if `progress` cancels it.
pub fn qpe_report(
    study: &Study,
    cover: &Cover,
    progress: &dyn Progress,
) -> Result<Report, Cancelled> {
    let mut page = Page::new(cover);
    write_verdict(&mut page, study);
    tables::write(&mut page, study);
    errors::write(&mut page, study);
    data::write(&mut page, study);
    methods::write(&mut page, study, cover);
    let title = cover.title.as_deref().unwrap_or("Radar rain estimators");
    page.into_report(title, &summary_line(study), progress)
}

/// Adds the first section: whether a network beats the laws, what was saved, and the notices.
fn write_verdict(page: &mut Page, study: &Study) {
    page.section("verdict", "Verdict");
    page.caution(&study.verdict());
    let chosen = study.chosen();
    page.paragraph(&format!(
        "model.json holds {}, which did best on the validation rows. It gave way to a law on {} \
         of the {} test rows.",
        chosen.name,
        chosen.fallen_back,
        study.test.len()
    ));
    page.notices(&study.notices);
}

/// Writes the line below the title: how many pairs there are, and how many were held out.
fn summary_line(study: &Study) -> String {
    let mut pairs = format!("{} usable pairs", study.rows.len());
    if let Some(band) = study.options.band {
        pairs += &format!(", {band} band");
    }
    format!("{pairs}. Scores are of {}.", study.describe_test_rows())
}
