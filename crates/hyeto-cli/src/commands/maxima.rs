use std::path::PathBuf;

use clap::Args;
use hyeto::gauge::{Duration, YearStart};
use hyeto::{Error, MaximaSettings};

use crate::arguments::{GaugeArguments, overlay};
use crate::terminal::{self, Bar};

#[derive(Args)]
pub struct Arguments {
    /// Records or annual maxima: files, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Option<Vec<PathBuf>>,
    /// The station table, with which a record day is checked against the neighbours
    #[arg(long, value_name = "FILE")]
    stations: Option<PathBuf>,
    /// Multiples of the record's step, such as 1h,1d [default: 5min to 24h as far as measured; 1d to 7d for
    /// daily records]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    durations: Option<Vec<Duration>>,
    /// The first month of the hydrological year, by number or name [default: January]
    #[arg(long, value_name = "MONTH")]
    year_start: Option<YearStart>,
    /// Write inches
    #[arg(long)]
    inches: bool,
    #[command(flatten)]
    input: GaugeArguments,
}

impl Arguments {
    pub fn run(self) -> Result<(), Error> {
        let mut settings = MaximaSettings::default();
        overlay!(settings, self, files, stations, durations, year_start);
        settings.inches = self.inches;
        self.input.apply(&mut settings.input);
        let run = Bar::during("Reading", || hyeto::maxima(&settings))?;
        terminal::show(&run.notices, false);
        terminal::print(&run.to_csv())
    }
}
