//! One file of a grid. A grid may be split in time over several files, each of which is a [`Part`].

use hyeto_base::{Error, Source};
use hyeto_cf::{Times, find_rain};
use hyeto_netcdf::netcdf::{Dataset, Header, Variable, headers_of, recognises};
use hyeto_rain_table::ReadOptions;
use hyeto_table::signature;

use crate::description::Description;
use crate::dimensions::DimensionOrder;
use crate::space::Space;

/// A grid's rain has at least this many dimensions: one of time, and two of space.
pub const GRID_DIMENSIONS: usize = 3;

/// One file of a grid, which holds all the cells for a stretch of time.
pub(crate) struct Part {
    /// The file.
    pub source: Source,
    /// The open file, if it is kept open.
    pub dataset: Option<Dataset>,
    /// Which of the rain's dimensions is which.
    pub order: DimensionOrder,
    /// What it says of its rain and its times.
    pub description: Description,
}

impl Part {
    /// Opens a file, finds its variable of rain, and reads the coordinates of that.
    pub fn open(source: &Source, options: &ReadOptions) -> Result<(Self, Space), Error> {
        if !recognises(&signature(source)?) {
            let remedy = "Convert it, or open it with xarray and give it to hyeto.grid in Python";
            return Err(Error::invalid("is not NetCDF").with_remedy(remedy));
        }
        let dataset = Dataset::open(source)?;
        let all = dataset.all_variables()?;
        let rain = all[find_rain(&headers_of(&all), GRID_DIMENSIONS, options)?];
        let header = rain.header();
        let others = rain.within_reach()?;
        let headers = headers_of(&others);
        let order = DimensionOrder::find(&header, &headers)?;
        let space = Space::new(&header, order, &headers, |index| others[index].values())?;

        let time = header.dimensions[order.time].clone();
        let is_coordinate =
            |other: &Header| other.name == time.name && other.dimensions == [time.clone()];
        let Some(time_index) = headers.iter().position(is_coordinate) else {
            return Err(Error::invalid("has not one time for each of its fields"));
        };
        let description = Description {
            rain: header,
            time_name: time.name,
            times: Times::read(others[time_index])?,
        };
        let part = Self {
            source: source.clone(),
            dataset: Some(dataset),
            order,
            description,
        };
        Ok((part, space))
    }

    /// Counts the file's times.
    pub fn time_count(&self) -> usize {
        self.description.times.values.len()
    }

    /// Calls `read` with the file's variable of rain. A file that was closed is opened for that.
    pub fn with_rain(
        &self,
        read: impl FnOnce(Variable<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let reopened;
        let dataset = match &self.dataset {
            Some(kept) => kept,
            None => {
                reopened = Dataset::open(&self.source)?;
                &reopened
            }
        };
        let wanted = self.description.rain.path();
        let mut variables = dataset.all_variables()?.into_iter();
        match variables.find(|variable| variable.header().path() == wanted) {
            Some(rain) => read(rain),
            None => Err(Error::unreadable(&self.source, "it changed during the run")),
        }
    }
}
