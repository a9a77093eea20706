//! Running the commands of radar rainfall.

use std::io::IsTerminal;

use clap::ArgMatches;
use hyeto::{Error, commands, qpe};
use hyeto_base::counted;

use super::outputs::{out_folder, say_where, show_notices};
use crate::flags;
use crate::terminal::{self, Bar};

/// Prints radar-gauge pairs.
pub fn match_gauges(matches: &ArgMatches) -> Result<(), Error> {
    terminal::print(&find_pairs(matches)?)
}

/// Finds radar-gauge pairs, shows the notices, and returns the pairs as CSV.
pub fn find_pairs(matches: &ArgMatches) -> Result<Vec<u8>, Error> {
    let settings = flags::settings(&commands::match_gauges(), matches)?;
    let run = qpe::match_gauges(&settings, &Bar::default())?;
    terminal::show(&run.notices);
    Ok(run.to_csv())
}

/// Trains the estimators, and writes the folder of results.
pub fn train(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::train(), matches)?;
    let folder = out_folder(matches);
    let bar = Bar::default();
    let run = qpe::train(&settings, &bar)?;
    let of_folder = run.write(folder, &bar)?;
    drop(bar);
    terminal::show(&of_folder);

    show_notices(&run.study.notices, settings.report);
    terminal::say(run.study.verdict());
    let done = format!("Saved {} as model.json", run.study.chosen().name);
    say_where(&done, folder, settings.report, "scores.csv");
    Ok(())
}

/// Prints a table with a model's estimates added.
pub fn predict(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::predict(), matches)?;
    let print_rows = || qpe::predict(&settings, terminal::print);
    // On a terminal, the rows themselves show the progress.
    let notices = if std::io::stdout().is_terminal() {
        print_rows()?
    } else {
        Bar::during("Estimating", print_rows)?
    };
    terminal::show(&notices);
    Ok(())
}

/// Maps the rain of radar files, and writes the folder of results.
pub fn apply(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::apply(), matches)?;
    let folder = out_folder(matches);
    let field = qpe::apply(&settings, folder, &Bar::default())?.field;

    show_notices(&field.notices, settings.report);
    let scans = counted(field.scans.len(), "scan");
    let done = format!(
        "Found the rain of {scans} with {}",
        field.chain.method.name()
    );
    say_where(&done, folder, settings.report, "rain.nc");
    Ok(())
}
