//! Python's inputs as sources: a path, bytes, or the columns of a table.

use std::path::PathBuf;

use hyeto::{Cells, Column, Columns};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::spelling::raised;

/// A named input, which stands for a path among the keywords.
#[pyclass(frozen, module = "hyeto._core")]
pub struct Source(pub hyeto::Source);

/// The values of one column, as `hyeto._sources` prepares them.
#[derive(FromPyObject)]
enum Values<'py> {
    Doubles(PyReadonlyArray1<'py, f64>),
    Singles(PyReadonlyArray1<'py, f32>),
    Times {
        clock_seconds: PyReadonlyArray1<'py, i64>,
        utc_offsets: Option<PyReadonlyArray1<'py, i64>>,
    },
    Texts {
        indices: PyReadonlyArray1<'py, i64>,
        texts: Vec<String>,
    },
}

impl Values<'_> {
    /// Copies the values, so that a result still has them if the user's table changes.
    fn into_cells(self) -> Cells {
        match self {
            Self::Doubles(numbers) => Cells::Doubles(numbers.as_array().to_vec()),
            Self::Singles(numbers) => Cells::Singles(numbers.as_array().to_vec()),
            Self::Times {
                clock_seconds,
                utc_offsets,
            } => Cells::Times {
                clock_seconds: clock_seconds.as_array().to_vec(),
                utc_offsets: utc_offsets.map(|offsets| offsets.as_array().to_vec()),
            },
            Self::Texts { indices, texts } => Cells::Texts {
                indices: indices.as_array().to_vec(),
                texts,
            },
        }
    }
}

#[pymethods]
impl Source {
    /// Takes a file or a folder.
    #[staticmethod]
    fn of_path(path: PathBuf) -> Self {
        Self(path.into())
    }

    /// Takes the content of a file.
    #[staticmethod]
    fn of_bytes(name: &str, bytes: &[u8]) -> Self {
        Self(hyeto::Source::bytes(name, bytes))
    }

    /// Takes a table, as the heading and the values of each column.
    #[staticmethod]
    fn of_columns(name: &str, headings: Vec<String>, values: Vec<Values<'_>>) -> PyResult<Self> {
        let mut columns = Vec::new();
        for (heading, values) in headings.into_iter().zip(values) {
            columns.push(Column::new(heading, values.into_cells()));
        }
        let table = Columns::new(columns).map_err(raised)?;
        Ok(Self(hyeto::Source::columns(name, table)))
    }
}
