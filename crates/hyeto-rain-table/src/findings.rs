//! What the values of a table have shown, beyond what its headings say.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use hyeto_base::Notices;

use crate::options::Role;

/// What the values of a table have shown of its columns and rows.
#[derive(Default)]
pub(crate) struct Findings {
    /// The columns that have a role by their values, whatever their headings.
    pub roles: BTreeMap<Role, usize>,
    /// The columns whose values contradict the role that their heading suggests.
    pub misnamed: Vec<usize>,
    /// Which rows are rain, in a table of several variables.
    pub rain_rows: Option<RainRows>,
    /// The numbers of each column that has been read beyond the sample.
    pub numbers_read_on: OnceLock<Vec<OnceLock<Vec<f64>>>>,
    /// What the user should be told of all this.
    pub notices: Notices,
}

/// The rows of rain in a table of several variables.
pub(crate) struct RainRows {
    /// The column that names each row's variable.
    pub column: usize,
    /// What it says in the rows of rain.
    pub variable: Vec<u8>,
}
