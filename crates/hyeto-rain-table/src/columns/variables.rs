//! Tables with a row for each variable, in which one column says whether a row is rain,
//! temperature or something else.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use hyeto_base::{Error, NoticeKind, listed, message, quoted, setting};

use super::one_gauge::names_plain_depth;
use crate::findings::RainRows;
use crate::label::Label;
use crate::labelled::Table;
use crate::options::Role;
use crate::vocabulary::{Terms, Topic};

/// A column with more different cells than this does not name variables. It is hyeto's own limit,
/// above the number that any agency measures at one station.
const MOST_VARIABLES: usize = 200;
/// A message lists at most this many variables.
const MOST_LISTED: usize = 20;

impl Table {
    /// Makes a table with a column of variables show only its rows of rain. It is an error if none
    /// or several of the variables could be the rain, and the user has not named one.
    pub fn keep_rain_rows(&mut self) -> Result<(), Error> {
        // Cells such as "Rain" name variables only beside a heading such as "value". Elsewhere they
        // may be the weather of the day.
        let is_vague = |label: &Label| label.is_generic() && !label.is_rain();
        let has_vague_values =
            self.labels.iter().any(is_vague) && !self.labels.iter().any(Label::speaks_of_rain);
        for column in 0..self.labels.len() {
            if !self.may_name_variables(column, has_vague_values) {
                continue;
            }
            let variables = self.different_cells(column)?;
            if variables.len() <= MOST_VARIABLES
                && let Some(rain) = self.rain_among(column, &variables)?
            {
                return self.keep_rows(column, rain, variables.len());
            }
        }
        Ok(())
    }

    /// Makes a table show only the rows in which a column has this name, for a format that says
    /// what it calls the rain.
    pub fn keep_rows_named(&mut self, column: usize, name: &str) -> Result<(), Error> {
        let rain = Variable {
            cell: name.into(),
            label: Label::new(name),
        };
        self.keep_rows(column, &rain, MOST_VARIABLES)
    }

    /// Tells whether a column of variables lacks this name, and has another for the rain.
    pub fn calls_rain_other_than(&self, column: usize, name: &str) -> bool {
        let variables = self.different_cells(column).unwrap_or_default();
        let mut labels = variables.iter().map(|variable| &variable.label);
        labels.clone().all(|label| label.text != name) && labels.any(Label::speaks_of_rain)
    }

    /// Tells whether a column is called "parameter" or the like. In a table whose values have a
    /// vague heading, it is enough that some of its cells name rain or other weather.
    fn may_name_variables(&self, column: usize, has_vague_values: bool) -> bool {
        let mut chosen_roles = self.options.column.keys();
        let is_chosen = chosen_roles.any(|&role| self.chosen(role) == Some(column));
        if is_chosen || self.sampled(column).count() * 2 <= self.sample.len() {
            return false;
        }
        if names_variables(&self.labels[column]) {
            return !self
                .sampled(column)
                .any(|cell| cell.contains('.') && cell.parse::<f64>().is_ok());
        }
        // A station may be called Rain.
        if !has_vague_values || self.is_numeric(column) || self.station_column() == Some(column) {
            return false;
        }
        let cells: BTreeSet<&str> = self.sampled(column).collect();
        let is_variable = |cell: &&str| {
            let label = Label::new(cell);
            label.is_rain() || label.is_weather()
        };
        cells.len() <= MOST_VARIABLES && cells.iter().any(is_variable)
    }

    /// Lists the different cells of a column in the whole file, until there are too many.
    fn different_cells(&self, column: usize) -> Result<Vec<Variable>, Error> {
        let mut found: Vec<Variable> = Vec::new();
        self.each_row(|row| {
            let cell = row.cell(column);
            if !cell.is_empty()
                && found.iter().all(|known| known.cell != cell)
                && row.text(column) != self.labels[column].text
            {
                found.push(Variable {
                    cell: cell.to_vec(),
                    label: Label::new(&row.text(column)),
                });
            }
            Ok(if found.len() > MOST_VARIABLES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(found)
    }

    /// Chooses the rain among a column's variables. None if there is only one, which says nothing.
    fn rain_among<'v>(
        &self,
        column: usize,
        variables: &'v [Variable],
    ) -> Result<Option<&'v Variable>, Error> {
        let given = self.options.column.get(&Role::Value);
        let is_given = |variable: &&Variable| {
            given.is_some_and(|name| name.eq_ignore_ascii_case(&variable.label.text))
        };
        if let Some(variable) = variables.iter().find(is_given) {
            return Ok(Some(variable));
        }
        let is_rain = |label: &Label| label.speaks_of_rain() && !label.is_weather();
        let mut rain: Vec<&Variable> = variables.iter().filter(|v| is_rain(&v.label)).collect();
        if rain.len() > 1 {
            rain.retain(|variable| names_plain_depth(&variable.label));
        }
        let is_all_weather = variables.iter().all(|variable| variable.label.is_weather());
        match rain[..] {
            [only] => Ok(Some(only)),
            _ if variables.len() <= 1 && !is_all_weather => Ok(None),
            _ => Err(self.which_variable(column, variables, is_all_weather)),
        }
    }

    /// Makes the error that asks which variable is the rain.
    fn which_variable(&self, column: usize, variables: &[Variable], is_all_weather: bool) -> Error {
        let heading = &self.labels[column].text;
        let names = variables
            .iter()
            .take(MOST_LISTED)
            .map(|v| quoted(&v.label.text));
        let cause = message!(
            "{heading} names the variables {names}, and does not show which is the rain",
            heading = quoted(heading),
            names = listed(names)
        );
        let remedy = message!(
            "Name that variable with {value}; or if these are stations, give {station}",
            value = setting("column").to("value=NAME"),
            station = setting("column").to(format!("station={heading}"))
        );
        let error = if is_all_weather {
            Error::foreign(cause)
        } else {
            Error::ambiguous(cause)
        };
        self.locate_in_header(error.with_remedy(remedy))
    }

    /// Shows only the rows of one variable from now on, also in the sample.
    fn keep_rows(
        &mut self,
        column: usize,
        rain: &Variable,
        variable_count: usize,
    ) -> Result<(), Error> {
        if self.chosen_by_heading(Role::Value).is_none() {
            let given = self.options.column.get(&Role::Value);
            if given.is_some_and(|name| name.eq_ignore_ascii_case(&rain.label.text)) {
                self.options.column.remove(&Role::Value);
            }
        }
        // A variable such as `Precipitation (in)` gives the unit of the column of values.
        for label in self.labels.iter_mut().filter(|label| label.is_generic()) {
            label.units = label.units.or(rain.label.units);
            label.has_unclear_unit |= rain.label.has_unclear_unit;
        }
        if variable_count == 1 {
            return Ok(());
        }
        self.findings.rain_rows = Some(RainRows {
            column,
            variable: rain.cell.clone(),
        });
        self.findings.numbers_read_on.take();
        self.sample = self.first_rows(self.sample.len())?;
        let note = message!(
            "Only the rows in which {heading} is {variable} were used",
            heading = quoted(&self.labels[column].text),
            variable = quoted(&rain.label.text)
        );
        let origin = self.origin().clone();
        self.findings
            .notices
            .note(NoticeKind::LeftOut, note)
            .about(origin);
        Ok(())
    }

    /// Gives the cells of the first rows.
    fn first_rows(&self, count: usize) -> Result<Vec<Vec<String>>, Error> {
        let mut rows = Vec::new();
        self.each_row(|row| {
            rows.push(
                (0..self.labels.len())
                    .map(|c| row.text(c).into_owned())
                    .collect(),
            );
            Ok(if rows.len() < count {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        Ok(rows)
    }
}

/// One of the things that a column of variables names.
struct Variable {
    /// Its name as the file writes it.
    cell: Vec<u8>,
    /// What that name says.
    label: Label,
}

/// Tells whether a heading is that of a column of variables, such as `Element` or `parameter_id`.
fn names_variables(label: &Label) -> bool {
    let terms = Terms::of(&label.name);
    terms.mention(Topic::Variable)
        && terms.are_all_about(&[Topic::Variable, Topic::Identifier, Topic::Name])
}
