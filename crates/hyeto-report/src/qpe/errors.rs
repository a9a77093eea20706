//! The section with figures of the leading estimators' errors on the held-out rows.
//!
//! The leading estimators are the two networks and the best law. A held-out row is a radar
//! observation with its gauge's rain, which no estimator was trained on. A residual is the observed
//! rain minus the estimated rain. An ROC (receiver operating characteristic) curve shows the share
//! of heavy rain that an alarm detects against its rate of false alarms.

use hyeto_radar::Moment;
use hyeto_radar::study::{RAIN_CLASSES, Study, TestedEstimator};
use hyeto_radar::summaries::{AbsoluteErrors, Variable, highest_observed_mm_h, residuals_mm_h};

use super::learning;
use super::names::{class_name, file_name, label, leading_estimators};
use super::thinning::{MOST_DOTS, thinned};
use crate::chart::{Axis, Chart, Colour, Dot, Point, Stroke, Symbol};
use crate::page::Page;

/// This many classes at the start of `RAIN_CLASSES` cover all rates without overlap. The one after
/// them is a part of the last of these, and is not drawn.
const SEPARATE_CLASSES: usize = 4;
/// The three estimators' boxes stand this far from their class's place, where classes are 1 apart.
const BOX_SHIFTS: [f64; 3] = [-0.26, 0.0, 0.26];
/// Each box reaches this far to each side.
const HALF_BOX_WIDTH: f64 = 0.1;
/// The cumulative curve of errors has a point for each of this many equal shares of the rows.
const CUMULATIVE_STEPS: u32 = 200;
/// The cumulative curve begins at this step. The errors before it are so small that they would
/// stretch its logarithmic axis.
const FIRST_CUMULATIVE_STEP: u32 = 5;
/// A point of an ROC curve is drawn only if the sum of its two rates is at least this much above
/// that of the last point drawn. This keeps the SVG short.
const LEAST_ROC_STEP: f64 = 2e-3;

/// An estimator, with the colour that it has in every figure.
struct ShownEstimator<'a> {
    /// The estimator and its estimates.
    tested: &'a TestedEstimator,
    /// What the figures call it.
    name: &'a str,
    /// Its colour.
    colour: Colour,
}

impl ShownEstimator<'_> {
    /// Adds a curve of this estimator to a chart, and names it in the legend.
    fn draw_curve(&self, chart: &mut Chart, points: impl IntoIterator<Item = Point>) {
        chart.named_line(self.name, points, Stroke::new(self.colour, 1.6));
    }
}

/// Adds this section to the page.
pub(super) fn write(page: &mut Page, study: &Study) {
    let mut estimators = Vec::new();
    for (index, tested) in leading_estimators(study).into_iter().enumerate() {
        estimators.push(ShownEstimator {
            tested,
            name: &tested.name,
            colour: Colour::category(index),
        });
    }
    page.section("errors", "Errors");
    page.paragraph(
        "The two networks and the best law, on the held-out rows. Dense clouds are thinned, and \
         keep their farthest points.",
    );
    page.side_by_side(|page| {
        write_figures(page, study, &estimators);
        learning::write(page, study);
    });
}

/// Adds the figures of errors. `estimators` has the networks first.
fn write_figures(page: &mut Page, study: &Study, estimators: &[ShownEstimator<'_>]) {
    for estimator in estimators {
        page.figure(
            format!("scatter-{}", estimator.name),
            scatter_chart(study, estimator),
            "",
        );
    }
    page.figure(
        "error-classes",
        error_by_class_chart(study, estimators),
        "Boxes span the quartiles, and whiskers the 5th to the 95th percentile.",
    );
    page.figure("error-histogram", histogram_chart(study, estimators), "");
    page.figure("error-cdf", cumulative_chart(study, estimators), "");
    let networks = &estimators[..study.networks().len()];
    for variable in Moment::ALL.map(Variable::Radar) {
        let name = format!("residuals-{}", file_name(variable));
        page.figure(name, residual_chart(study, variable, networks), "");
    }
    if let Some(chart) = roc_chart(study, estimators) {
        page.figure("roc", chart, "");
    }
}

/// Charts an estimator's rain against the gauges', with the line on which they would agree.
fn scatter_chart(study: &Study, estimator: &ShownEstimator<'_>) -> Chart {
    let mut chart = Chart::new(
        format!("{} against the gauges", estimator.name),
        Axis::from_zero("Observed (mm/h)"),
        Axis::from_zero("Estimated (mm/h)"),
    );
    let pairs = study.pairs(estimator.tested);
    let points = pairs.map(|pair| (pair.observed_mm_h, pair.estimated_mm_h));
    chart.dots(thinned(points, MOST_DOTS), Dot::new(estimator.colour, 1.6));
    let highest = highest_observed_mm_h(study);
    chart.line(
        [(0.0, 0.0), (highest, highest)],
        Stroke::new(Colour::INK, 1.0).dashed(),
    );
    chart
}

/// Charts each estimator's absolute errors as a box for each class of observed rain.
fn error_by_class_chart(study: &Study, estimators: &[ShownEstimator<'_>]) -> Chart {
    let classes = &RAIN_CLASSES[..SEPARATE_CLASSES];
    let mut chart = Chart::new(
        "Absolute errors by class",
        Axis::categories("Observed rain (mm/h)", classes.iter().map(class_name)),
        Axis::from_zero("Absolute error (mm/h)"),
    );
    for (estimator, shift) in estimators.iter().zip(BOX_SHIFTS) {
        for (class_index, class) in classes.iter().enumerate() {
            if let Some(errors) = AbsoluteErrors::within(study, estimator.tested, class) {
                draw_box(
                    &mut chart,
                    &errors,
                    class_index as f64 + shift,
                    estimator.colour,
                );
            }
        }
        chart.add_to_legend(Symbol::Patch(estimator.colour.lighter(0.3)), estimator.name);
    }
    chart
}

/// Adds a box of the quartiles, with the median and with whiskers to the 5th and 95th percentile.
fn draw_box(chart: &mut Chart, errors: &AbsoluteErrors, x: f64, colour: Colour) {
    let left = x - HALF_BOX_WIDTH;
    let right = x + HALF_BOX_WIDTH;
    let whiskers = [
        (x, errors.quantile_mm_h(0.05)),
        (x, errors.quantile_mm_h(0.95)),
    ];
    let corners = [
        (left, errors.quantile_mm_h(0.25)),
        (right, errors.quantile_mm_h(0.75)),
    ];
    let median = errors.quantile_mm_h(0.5);
    chart.line(whiskers, Stroke::new(colour, 1.2));
    chart.boxes([corners], colour.lighter(0.3));
    chart.line(
        [(left, median), (right, median)],
        Stroke::new(Colour::INK, 1.2),
    );
}

/// Charts how many rows have an error of each size.
fn histogram_chart(study: &Study, estimators: &[ShownEstimator<'_>]) -> Chart {
    let sizes = Axis::from_zero("Absolute error (mm/h)");
    let mut chart = Chart::new("Absolute errors", sizes, Axis::log("Rows"));
    for estimator in estimators {
        if let Some(errors) = AbsoluteErrors::of(study, estimator.tested) {
            let classes = errors.histogram().classes;
            let points = classes
                .iter()
                .map(|class| (class.middle, class.count as f64));
            estimator.draw_curve(&mut chart, points);
        }
    }
    chart
}

/// Charts the share of the rows whose error is below each size.
fn cumulative_chart(study: &Study, estimators: &[ShownEstimator<'_>]) -> Chart {
    let mut chart = Chart::new(
        "Share of errors below a size",
        Axis::log("Absolute error (mm/h)"),
        Axis::from_zero("Share of rows"),
    );
    for estimator in estimators {
        if let Some(errors) = AbsoluteErrors::of(study, estimator.tested) {
            let points = (FIRST_CUMULATIVE_STEP..=CUMULATIVE_STEPS)
                .map(|step| f64::from(step) / f64::from(CUMULATIVE_STEPS))
                .map(|share| (errors.quantile_mm_h(share), share));
            estimator.draw_curve(&mut chart, points);
        }
    }
    chart
}

/// Charts the observed minus the estimated rain against one of the radar's moments.
fn residual_chart(study: &Study, variable: Variable, estimators: &[ShownEstimator<'_>]) -> Chart {
    let mut chart = Chart::new(
        "Residuals",
        Axis::linear(label(variable)),
        Axis::linear("Observed minus estimated (mm/h)"),
    );
    for estimator in estimators {
        let moments = study.test.iter().map(|row| variable.of(row));
        let points = moments.zip(residuals_mm_h(study, estimator.tested));
        chart.dots(
            thinned(points, MOST_DOTS / 2),
            Dot::new(estimator.colour, 1.5),
        );
        chart.add_to_legend(Symbol::Dot(Dot::new(estimator.colour, 3.0)), estimator.name);
    }
    chart
}

/// Charts how much heavy rain each estimator detects, against its false alarms, as the threshold
/// of alarm falls. Returns `None` unless the test rows have both heavy and other rain.
fn roc_chart(study: &Study, estimators: &[ShownEstimator<'_>]) -> Option<Chart> {
    let mut chart = Chart::new(
        format!("Detecting {} mm/h or more (ROC)", study.options.heavy_rain),
        Axis::from_zero("False-alarm rate"),
        Axis::from_zero("Detection rate"),
    );
    for estimator in estimators {
        let mut points = study.roc(estimator.tested)?.points().to_vec();
        // `dedup_by` drops `next` if the closure returns true. `kept` is the last point kept.
        points.dedup_by(|next, kept| {
            next.false_alarms - kept.false_alarms + next.detection - kept.detection < LEAST_ROC_STEP
        });
        let curve = points
            .iter()
            .map(|point| (point.false_alarms, point.detection));
        estimator.draw_curve(&mut chart, curve);
    }
    Some(chart)
}
