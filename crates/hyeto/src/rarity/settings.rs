//! The settings of `rarity`.

use hyeto_base::Source;
use hyeto_gauge::quality::QualityOptions;
use hyeto_rain_table::ReadOptions;

use crate::design::{Design, DesignChoice};

hyeto_base::settings! {
    /// Everything that [`rarity`](crate::rarity) needs.
    pub struct RaritySettings {
        /// The design table.
        design: DesignChoice = DesignChoice::default();
        /// Records: files, or folders of them. Or a design storm, or the rain.nc or basin.csv of
        /// qpe apply.
        files: Vec<Source> = Vec::new() => positional();
        /// For a rain.nc, where the table's stations are. Without it, the station_summary.csv
        /// beside the table is read.
        stations: Option<Source> = None;
        /// How many storms of each record to give.
        storms: usize = 5;
        /// Write inches.
        inches: bool = false;
        /// Say on the figure that the data are simulated.
        simulated: bool = false;
        /// The quality checks, and your verdicts on values.
        quality: QualityOptions = QualityOptions::default();
        /// Where a file does not say.
        input: ReadOptions = ReadOptions::default();
    }
}

impl RaritySettings {
    /// Gives the default settings for comparing this rain with a design table.
    pub fn new(
        table: impl Into<Design>,
        rain: impl IntoIterator<Item = impl Into<Source>>,
    ) -> Self {
        let design = DesignChoice {
            table: Some(table.into()),
            ..DesignChoice::default()
        };
        Self {
            design,
            files: rain.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Gives the input, if there is only one.
    pub(super) fn lone_file(&self) -> Option<&Source> {
        match self.files.as_slice() {
            [file] => Some(file),
            _ => None,
        }
    }
}
