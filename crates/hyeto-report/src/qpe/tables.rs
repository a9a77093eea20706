//! The section with the tables: scores, tests, alarm thresholds and coefficients.
//!
//! Each table has a row for each of several estimators, with its results on the test rows. A law is
//! a power-law formula, whose coefficients are either published or refitted to the user's data.
//!
//! NRMSE is the normalised root mean square error. AUC is the area under the ROC curve, which plots
//! the detection of heavy rain against false alarms. DM is the Diebold-Mariano statistic, which
//! tests whether two estimators differ in their errors.

use hyeto_radar::learn::RocPoint;
use hyeto_radar::study::{Kind, RAIN_CLASSES, Study, TestedEstimator};

use super::names::{class_name, leading_estimators};
use crate::format::{fixed, p_value, rounded, signed_percent};
use crate::page::{Cell, Page, Table};

/// A test whose p-value is under this is shown in bold.
const SIGNIFICANCE: f64 = 0.05;

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, study: &Study) {
    page.section("scores", "Scores");
    page.paragraph(&format!(
        "All scores and errors are of {}. The saved estimator is in bold. DM compares a network \
         with the row's estimator, and is negative where the network is closer. It is in bold \
         where p is under {SIGNIFICANCE}.",
        study.describe_test_rows()
    ));
    let is_published =
        |tested: &&TestedEstimator| matches!(tested.kind, Kind::Published(_) | Kind::Blend);
    let (published, fitted): (Vec<_>, Vec<_>) = study.estimators.iter().partition(is_published);
    page.table(&score_table(study, "Networks and refitted laws", &fitted));
    page.table(&score_table(
        study,
        "Laws with fixed coefficients",
        &published,
    ));
    page.table(&rain_class_table(study));
    page.table(&alarm_table(study));
    page.table(&coefficient_table(study));
}

/// Makes the cell of an estimator's name, in bold if it is the one that was saved.
fn name_cell(study: &Study, tested: &TestedEstimator) -> Cell {
    // `ptr::eq` asks whether the two references point to the very same estimator of the study.
    Cell::text(&tested.name).bold_if(std::ptr::eq(tested, study.chosen()))
}

/// Makes the cell of a score with `decimals` decimals, or a dash if it is not defined.
fn score_cell(score: Option<f64>, decimals: usize) -> Cell {
    Cell::optional(score.map(|score| fixed(score, decimals)))
}

/// Makes a table of some estimators' scores, and of each network's test against them.
fn score_table(study: &Study, caption: &str, estimators: &[&TestedEstimator]) -> Table {
    let mut table = Table::new(caption, ["Estimator"])
        .with_columns(["RMSE (mm/h)", "NRMSE", "MAE (mm/h)", "Bias (%)"])
        .with_columns(["r", "R²", "AUC", "DM, mlp", "DM, hybrid"]);
    for tested in estimators {
        let scores = study.scores(tested);
        let without_noise = tested
            .rmse_without_noise
            .map(|rmse| format!("{} without noise", fixed(rmse, 2)));
        let mut cells = vec![
            name_cell(study, tested),
            Cell::number(fixed(scores.rmse, 2)).with_second_line(without_noise),
            score_cell(scores.nrmse, 3),
            Cell::number(fixed(scores.mae, 2)),
            score_cell(scores.bias_pct, 1),
            score_cell(scores.r, 3),
            score_cell(scores.r2, 3),
            score_cell(study.roc(tested).map(|roc| roc.area()), 3),
        ];
        for network in study.networks() {
            cells.push(comparison_cell(study, network, tested));
        }
        table.row(cells);
    }
    table
}

/// Makes the cell of the Diebold-Mariano test of a network against another estimator.
fn comparison_cell(study: &Study, network: &TestedEstimator, other: &TestedEstimator) -> Cell {
    let Some(test) = study.compare(network, other) else {
        return Cell::missing();
    };
    Cell::number(fixed(test.statistic, 2))
        .with_second_line(Some(format!("p {}", p_value(test.p_value))))
        .bold_if(test.p_value < SIGNIFICANCE)
}

/// Makes the table of the leading estimators' RMSE and bias in each class of observed rain.
fn rain_class_table(study: &Study) -> Table {
    let caption = "RMSE in mm/h and bias, by observed rain in mm/h";
    let mut table =
        Table::new(caption, ["Estimator"]).with_columns(RAIN_CLASSES.iter().map(class_name));
    for tested in leading_estimators(study) {
        let mut cells = vec![name_cell(study, tested)];
        for class in &RAIN_CLASSES {
            let Some(scores) = study.scores_in(tested, class) else {
                cells.push(Cell::missing());
                continue;
            };
            let bias = scores.bias_pct.map(|bias| signed_percent(bias, 1));
            cells.push(Cell::number(fixed(scores.rmse, 2)).with_second_line(bias));
        }
        table.row(cells);
    }
    // Every estimator is scored on the same rows, so any of them gives the counts.
    let mut counts = vec![Cell::text("Rows")];
    for class in &RAIN_CLASSES {
        let scores = study.scores_in(study.mlp(), class);
        counts.push(Cell::number(scores.map_or(0, |scores| scores.count)));
    }
    table.row(counts);
    table
}

/// Writes a share from 0 to 1 as a percentage.
fn percent(share: f64) -> String {
    format!("{}%", fixed(100.0 * share, 1))
}

/// Makes the table of the estimated rain rate at which to warn of heavy rain. It has a threshold
/// for each of the user's two aims: a share of heavy rain to detect, and a limit on false alarms.
fn alarm_table(study: &Study) -> Table {
    let options = &study.options;
    let heavy_rain = options.heavy_rain;
    let caption = format!("The estimate in mm/h at which to warn of {heavy_rain} mm/h or more");
    let header = [
        "Estimator",
        &format!("To detect {}", percent(options.detection)),
        &format!("For at most {} false alarms", percent(options.false_alarms)),
    ];
    let mut table = Table::new(caption, header);
    for tested in leading_estimators(study) {
        let name = name_cell(study, tested);
        match study.roc(tested) {
            Some(roc) => table.row([
                name,
                threshold_cell(roc.detecting(options.detection)),
                threshold_cell(roc.within_false_alarms(options.false_alarms)),
            ]),
            None => table.row([name, Cell::missing(), Cell::missing()]),
        }
    }
    table
}

/// Makes the cell of an alarm's threshold, with its rates below. An alarm that never sounds has an
/// infinite threshold, and gets a dash.
fn threshold_cell(alarm: RocPoint) -> Cell {
    if !alarm.threshold.is_finite() {
        return Cell::missing();
    }
    let detection = percent(alarm.detection);
    let false_alarms = percent(alarm.false_alarms);
    let rates = format!("detects {detection}, false alarms {false_alarms}");
    Cell::number(rounded(alarm.threshold, 2)).with_second_line(Some(rates))
}

/// Makes the table of each law's coefficients and their source. The caption's exponents b, c and d
/// are the law's fields `z`, `zdr` and `kdp`.
fn coefficient_table(study: &Study) -> Table {
    let mut table = Table::new(
        "R = a Z^b zdr^c Kdp^d, with R in mm/h, Z in mm⁶/m³, zdr as a ratio and Kdp in deg/km",
        ["Law", "a", "b", "c", "d", "Source"],
    );
    for tested in study.laws() {
        let Some(law) = tested.law() else {
            continue;
        };
        let source = match &tested.kind {
            Kind::Published(source) => source,
            Kind::Refitted | Kind::Network | Kind::Blend => "Refitted",
        };
        table.row([
            name_cell(study, tested),
            Cell::number(four_digits(law.main.a)),
            exponent_cell(law.main.z),
            exponent_cell(law.main.zdr),
            exponent_cell(law.main.kdp),
            Cell::text(source),
        ]);
    }
    table
}

/// Writes a positive number to four significant digits, and with all of its whole digits.
fn four_digits(value: f64) -> String {
    // A number from 1 to 10 has a logarithm under 1, and needs 3 decimals to show four digits.
    let decimals = (3.0 - value.log10().floor()).clamp(0.0, 12.0);
    fixed(value, decimals as usize)
}

/// Makes the cell of an exponent, with a dash if the law does not use that moment.
fn exponent_cell(exponent: f64) -> Cell {
    if exponent == 0.0 {
        return Cell::missing();
    }
    Cell::number(fixed(exponent, 4))
}
