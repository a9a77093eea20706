//! Where a table comes from: a source, and perhaps one sheet of it.

use std::fmt;
use std::path::{Path, PathBuf};

use hyeto_base::Source;

/// Where a table comes from. It is displayed, and placed in errors, as `rain.csv` or as
/// `rain.xlsx, sheet 1990`.
#[derive(Debug, Clone, PartialEq)]
pub struct Origin {
    /// The file, bytes or columns.
    source: Source,
    /// The sheet's name, where messages give it.
    sheet: Option<String>,
    /// What messages call the table.
    name: PathBuf,
}

impl Origin {
    /// Makes the origin of a table that is the whole of a source.
    pub fn whole(source: &Source) -> Self {
        Self {
            source: source.clone(),
            sheet: None,
            name: source.name().to_owned(),
        }
    }

    /// Makes the origin of a table that is one sheet of a workbook.
    pub(crate) fn sheet_of(workbook: &Source, sheet: &str) -> Self {
        Self {
            source: workbook.clone(),
            sheet: Some(sheet.to_owned()),
            name: format!("{workbook}, sheet {sheet}").into(),
        }
    }

    /// Adds to the name how the table was rearranged, since rows are then counted in the new one.
    pub fn rearranged(mut self, how: &str) -> Self {
        self.name = format!("{self} ({how})").into();
        self
    }

    /// Gives the input that holds the table. For a sheet, that is the whole workbook.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Gives the sheet's name. None if the table is not a sheet, or if it is a workbook's only
    /// sheet and its name is not a year.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref()
    }

    /// Gives what messages call the table. It is only a name, so never open it.
    pub fn name(&self) -> &Path {
        &self.name
    }
}

/// Gives the name, so that an error can say which table it is about.
impl AsRef<Path> for Origin {
    fn as_ref(&self) -> &Path {
        &self.name
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.display().fmt(f)
    }
}

/// Gives a file's name without its folder and its endings, as `rain` for `data/rain.csv.gz`.
pub fn stem_of(path: impl AsRef<Path>) -> String {
    let file_name = path.as_ref().file_name().unwrap_or_default();
    let file_name = file_name.to_string_lossy();
    let unpacked = Path::new(file_name.trim_end_matches(".gz").trim_end_matches(".bz2"));
    let stem = unpacked.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
