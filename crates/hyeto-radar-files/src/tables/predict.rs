//! Adding a model's estimates of rain to a table of radar moments, chunk by chunk.
//!
//! The "moments" are the quantities that a radar measures: Zh, Zdr and Kdp. A "chunk" is a group of
//! consecutive rows. Where the model cannot be used, a "law" gives the estimate: a power law such
//! as R = a Z^b.

use std::ops::ControlFlow;

use hyeto_base::{Error, NoticeKind, Notices, Source, message, setting};
use hyeto_radar::{Estimate, EstimateCounts, Model, Moment};
use hyeto_rain_table::{ReadOptions, Row, Rows, Table};
use hyeto_table::writing::Csv;

use super::columns::{MomentColumns, open_table};

/// The headings of the columns that are added. Any that the table already has are replaced.
const ADDED_HEADINGS: [&str; 2] = ["rain_estimate_mm_h", "rain_estimate_source"];

/// What is needed to estimate any chunk of a table.
struct Predictor<'a> {
    /// The user's table.
    table: &'a Table,
    /// Where its moments are.
    moments: MomentColumns,
    /// The index of each column that is copied to the result.
    copied_columns: Vec<usize>,
    /// The estimator.
    model: &'a Model,
}

/// A chunk of rows with their estimates.
struct EstimatedChunk {
    /// The rows as CSV.
    text: Vec<u8>,
    /// The estimate of each row, or None if the row lacks Zh.
    estimates: Vec<Option<Estimate>>,
}

/// Passes the table to `emit` as pieces of CSV, with two columns added: each row's estimate, and
/// whether the model or a law gave it. Memory does not grow with the table.
pub fn predict_table(
    source: &Source,
    options: &ReadOptions,
    model: &Model,
    mut emit: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Notices, Error> {
    let mut notices = Notices::default();
    model.check_test(&mut notices)?;
    let table = open_table(source, options)?;
    let predictor = Predictor::new(&table, model)?;
    // The header is held back until the first chunk has been estimated. So if that chunk has an
    // error, nothing at all is emitted.
    let mut waiting_header = Some(predictor.header());
    let mut counts = EstimateCounts::default();
    let emit_chunk = |chunk: EstimatedChunk| {
        for estimate in chunk.estimates {
            counts.add(estimate);
        }
        if let Some(header) = waiting_header.take() {
            emit(&header)?;
        }
        emit(&chunk.text)
    };
    table.in_parallel(|rows| predictor.estimate_chunk(rows), emit_chunk)?;
    if let Some(header) = waiting_header {
        emit(&header)?;
    }
    report_absent_columns(predictor.moments, &mut notices);
    report_counts(counts, &mut notices);
    Ok(notices)
}

impl<'a> Predictor<'a> {
    /// Finds the columns of a table, which must have Zh.
    fn new(table: &'a Table, model: &'a Model) -> Result<Self, Error> {
        let copied_columns = (0..table.labels.len())
            .filter(|&column| !ADDED_HEADINGS.contains(&table.labels[column].text.as_str()))
            .collect();
        Ok(Self {
            table,
            moments: MomentColumns::find(table, &[Moment::Zh])?,
            copied_columns,
            model,
        })
    }

    /// Gives the result's line of headings.
    fn header(&self) -> Vec<u8> {
        let heading_of = |&column: &usize| self.table.labels[column].text.as_str();
        let copied_headings = self.copied_columns.iter().map(heading_of);
        Csv::with_columns(copied_headings.chain(ADDED_HEADINGS)).finish()
    }

    /// Estimates a chunk's rows all at once, and then writes each with its estimate.
    fn estimate_chunk(&self, rows: &Rows<'_>) -> Result<EstimatedChunk, Error> {
        let mut observations = Vec::new();
        let _ = rows.visit(|row| {
            observations.push(self.moments.read(row)?);
            Ok(ControlFlow::Continue(()))
        })?;
        self.moments
            .require_usual_units(self.table, observations.iter().copied())?;
        let estimates = self.model.estimate(&observations)?;

        let mut csv = Csv::without_header();
        let mut index = 0;
        let _ = rows.visit(|row| {
            self.write_row(row, estimates[index], &mut csv);
            index += 1;
            Ok(ControlFlow::Continue(()))
        })?;
        let text = csv.finish();
        Ok(EstimatedChunk { text, estimates })
    }

    /// Writes a row's own cells, and then its estimate and where that comes from.
    #[inline]
    fn write_row(&self, row: &Row<'_>, estimate: Option<Estimate>, csv: &mut Csv) {
        for &column in &self.copied_columns {
            let as_number = || {
                self.table
                    .numbers
                    .read_plain(&row.text(column))
                    .unwrap_or(None)
            };
            csv.copied_cell(row.cell(column), as_number);
        }
        let added_cells = match estimate {
            Some(estimate) => [
                (estimate.rain_mm_h as f32).to_string(),
                estimate.source.to_string(),
            ],
            None => [String::new(), String::new()],
        };
        csv.write(added_cells.into_iter());
    }
}

/// Warns of each moment that has no column.
fn report_absent_columns(columns: MomentColumns, notices: &mut Notices) {
    for moment in Moment::ALL {
        if columns.of(moment).is_some() {
            continue;
        }
        let name = moment.name();
        let column = setting("column").to(format!("{}=NAME", name.to_lowercase()));
        let warning = message!("No column is recognised as {name}", name);
        notices
            .warn(NoticeKind::Uncertain, warning)
            .with_remedy(message!("If there is one, name it with {column}", column));
    }
}

/// Notes how many rows the model itself did not estimate, and why.
fn report_counts(counts: EstimateCounts, notices: &mut Notices) {
    let total_rows = counts.total();
    let mut note = |kind, count: usize, explanation: &str| {
        if count > 0 {
            notices.note(
                kind,
                message!(
                    "{count} of {total_rows} rows {explanation}",
                    count,
                    total_rows,
                    explanation
                ),
            );
        }
    };
    note(
        NoticeKind::Uncertain,
        counts.outside_region,
        "are unlike those that the model was trained on, and a law stood in",
    );
    note(
        NoticeKind::Uncertain,
        counts.missing_input,
        "lack Zdr or Kdp, and a law stood in",
    );
    note(
        NoticeKind::Skipped,
        counts.without_estimate,
        "lack Zh, and have no estimate",
    );
}
