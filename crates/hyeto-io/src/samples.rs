//! Columns of numbers, each a sample to fit.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;

use hyeto_feedback::{Notices, counted};
use hyeto_gauge::Duration;

use crate::table::{Cell, Marks, Table};
use crate::write::unguarded;
use crate::{FileError, ReadOptions, Role};

/// A column of stations or durations whose values have fewer rows than this, on average, only labels them.
const FEWEST_ROWS_A_GROUP: usize = 3;

/// The values of one column, or of one station and duration in it.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedSample {
    /// The column's or, in a table of several stations, the station's.
    pub name: String,
    /// In a table with a column of durations.
    pub duration: Option<Duration>,
    /// As they stand, in any unit.
    pub values: Vec<f64>,
}

/// The column, if it divides the rows into groups, and how many those are.
fn dividing(table: &Table, role: Role) -> Result<Option<(usize, usize)>, FileError> {
    let Some(column) = table.column(role).filter(|&column| Some(column) != table.chosen(Role::Value)) else {
        return Ok(None);
    };
    let (mut labels, mut rows) = (std::collections::HashSet::new(), 0);
    table.each_row(|row| {
        labels.insert(row.cell(column).to_vec());
        rows += 1;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok((rows >= FEWEST_ROWS_A_GROUP * labels.len()).then_some((column, labels.len())))
}

/// Each numeric column but the year, or the one chosen as the value. Stations and durations are kept
/// apart, and years that are marked as incomplete or infilled are left out.
pub fn read_samples(
    path: &Path,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<NamedSample>, FileError> {
    let table = Table::open(path, options, |_| true)?;
    table.require_chosen(&[Role::Value, Role::Year, Role::Station, Role::Duration])?;
    let (key, status) = (table.column(Role::Year).or(table.column(Role::Time)), table.named(&["status"]));
    let (stations, durations) = (dividing(&table, Role::Station)?, dividing(&table, Role::Duration)?);
    let [station, duration] = [stations, durations].map(|found| found.map(|(column, _)| column));
    let describing = [key, station, duration, status, table.named(&["stepmin"]), table.named(&["coverage"])];
    let is_sample = |&column: &usize| table.is_numeric(column) && !table.labels[column].text.is_empty();
    let (columns, others): (Vec<usize>, Vec<usize>) = match table.chosen(Role::Value) {
        Some(chosen) => (vec![chosen], Vec::new()),
        None => {
            (0..table.labels.len()).filter(|&column| !describing.contains(&Some(column))).partition(is_sample)
        }
    };
    if columns.is_empty() {
        return Err(table.header_error("no column holds numbers to fit. Name one with --column value=NAME."));
    }
    if !others.is_empty() {
        notices.note(format!("Columns that were not fitted: {}.", table.names(others)));
    }
    let station = station.filter(|_| stations.is_some_and(|(_, count)| count > 1));
    let (mut groups, mut places, mut unobserved) = (Vec::new(), HashMap::new(), 0);
    table.each_row(|row| {
        if key.is_some_and(|key| row.number(key).ok().flatten().is_none() && row.is_remark(key)) {
            return Ok(ControlFlow::Continue(()));
        }
        if status.is_some_and(|status| matches!(&*row.text(status).to_lowercase(), "incomplete" | "infilled"))
        {
            unobserved += 1;
            return Ok(ControlFlow::Continue(()));
        }
        let group = (
            station.map(|column| unguarded(&row.text(column)).to_owned()),
            duration.map(|column| row.duration(column)).transpose()?.map(|written| written.0),
        );
        let place = *places.entry(group.clone()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((group, vec![Vec::new(); columns.len()]));
        }
        for (&column, cells) in columns.iter().zip(&mut groups[place].1) {
            cells.push(row.value(column)?);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if unobserved > 0 {
        notices.note(format!("Left out as incomplete or infilled: {}.", counted(unobserved, "row")));
    }
    let (mut samples, mut codes) = (Vec::new(), Marks::default());
    for ((station, duration), all) in groups {
        for (&column, cells) in columns.iter().zip(all) {
            let label = &table.labels[column].text;
            let name = match &station {
                Some(station) if columns.len() == 1 => station.clone(),
                Some(station) => format!("{station} {label}"),
                None => label.clone(),
            };
            samples.push(NamedSample { name, duration, values: values_of(cells, options, &mut codes) });
        }
    }
    codes.report(path, notices);
    Ok(samples)
}

/// Among flows or other large values, 999 is a value like any other.
fn values_of(cells: Vec<Cell>, options: &ReadOptions, codes: &mut Marks) -> Vec<f64> {
    let largest = cells
        .iter()
        .fold(0.0, |largest, cell| if let Cell::Number(n) = cell { n.max(largest) } else { largest });
    let value = |cell| match cell {
        Cell::Code(code) if code > 0.0 && code < 2.0 * largest && !options.missing.contains(&code) => {
            Some(code)
        }
        other => codes.value(other, false),
    };
    cells.into_iter().filter_map(value).collect()
}
