use std::path::PathBuf;

use clap::Args;
use hyeto::extremes::{Estimator, Family};
use hyeto::{Error, FitSettings};

use crate::arguments::{TableArguments, overlay};
use crate::terminal::{self, Bar};

#[derive(Args)]
pub struct Arguments {
    /// A table with a sample in each numeric column but the year
    file: PathBuf,
    /// weibull, gumbel, gamma, lognormal, gev, gp, glo, gno, pe3 or lp3 [default: the first six]
    #[arg(long = "family", value_name = "LIST", value_delimiter = ',')]
    families: Option<Vec<Family>>,
    /// Fit the excesses over this value, by default with gp
    #[arg(long, allow_hyphen_values = true)]
    threshold: Option<f64>,
    /// mle, lmom, moments or gmle [default: mle]
    #[arg(long)]
    estimator: Option<Estimator>,
    #[command(flatten)]
    table: TableArguments,
}

impl Arguments {
    pub fn run(self) -> Result<(), Error> {
        let mut settings = FitSettings::default();
        settings.file = self.file;
        overlay!(settings, self, families, estimator, threshold);
        self.table.apply(&mut settings.input);
        let run = Bar::during("Fitting", || hyeto::fit(&settings))?;
        terminal::show(&run.notices, false);
        terminal::print(&run.to_csv())
    }
}
