//! Design storms from a design table.

use std::path::Path;

use hyeto_base::{Error, Notices};
use hyeto_design_files::read_mass_curve;
use hyeto_gauge::DepthUnit;
use hyeto_output::{StormFormat, write_file};
use hyeto_storms::{Storm, StormInput, StormOptions, design_storms};

use crate::design::{Design, DesignChoice};
use crate::inputs::ratios_for;
use crate::plot::PlotFormat;

hyeto_base::settings! {
    /// Everything that [`storm`] needs.
    pub struct StormSettings {
        /// The design table.
        design: DesignChoice = DesignChoice::default();
        /// The storm.
        options: StormOptions = StormOptions::default();
        /// Write the storm for a spreadsheet, for EPA SWMM or for HEC-HMS.
        format: StormFormat = StormFormat::Csv;
        /// Write inches.
        inches: bool = false;
    }
}

impl StormSettings {
    /// Gives the default settings for a design table. The options still need a duration, a return
    /// period and a step.
    pub fn new(table: impl Into<Design>) -> Self {
        let mut settings = Self::default();
        settings.design.table = Some(table.into());
        settings
    }
}

/// The result of [`storm`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct StormRun {
    /// The storms in millimetres, by duration and then by return period. There is at least one.
    pub storms: Vec<Storm>,
    /// Warnings and notes.
    pub notices: Notices,
    /// The format of the file.
    format: StormFormat,
    /// The unit of the file and the figure.
    unit: DepthUnit,
}

/// Builds a design storm for each duration and return period.
pub fn storm(settings: &StormSettings) -> Result<StormRun, Error> {
    let options = &settings.options;
    let mut notices = Notices::default();
    let read_pattern = |source| read_mass_curve(source, &mut notices);
    let input = StormInput {
        own_pattern: options.pattern.source().map(read_pattern).transpose()?,
        ratios: ratios_for(options.subdaily.as_ref())?,
    };
    options.check(&input)?;
    let table = settings.design.single_table(&mut notices)?;
    let storms = design_storms(&table, options, &input, &mut notices)
        .map_err(|error| settings.design.locate(error))?;
    Ok(StormRun {
        storms,
        notices,
        format: settings.format,
        unit: DepthUnit::inches_if(settings.inches),
    })
}

impl StormRun {
    /// Gives the storms as the content of a file, in the format and the unit of the settings.
    pub fn to_file(&self) -> Result<Vec<u8>, Error> {
        hyeto_output::formatted_storms(&self.storms, self.format, self.unit)
    }

    /// Gives the lines of SWMM's `[RAINGAGES]` section that read the storms from `storm.dat`.
    pub fn swmm_gauges(&self) -> Vec<String> {
        hyeto_output::swmm_gauge_lines(&self.storms, self.unit)
    }

    /// Draws the intensity of each storm through time.
    pub fn figure(&self, format: PlotFormat) -> Result<Vec<u8>, Error> {
        format.bytes_of(hyeto_report::draw_design_storms(&self.storms, self.unit))
    }

    /// Writes the figure to a `.png` or `.svg` file.
    pub fn plot(&self, path: &Path) -> Result<(), Error> {
        write_file(path, &self.figure(PlotFormat::of_path(path)?)?)
    }
}
