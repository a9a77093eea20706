//! Running the commands of design rainfall.

use clap::ArgMatches;
use hyeto::{Error, StormFormat, commands};

use super::outputs::{out_folder, plot_file, say_where, show_notices};
use crate::flags::{self, as_flag};
use crate::terminal::{self, Bar};

/// Prints what is understood of each file.
pub fn inspect(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::inspect(), matches)?;
    let inspection = Bar::during("Reading", || hyeto::inspect(&settings))?;
    terminal::print(inspection.describe(as_flag).as_bytes())?;
    terminal::show(&inspection.notices);
    Ok(())
}

/// Analyses gauges, and writes the folder of results.
pub fn idf(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::idf(), matches)?;
    let folder = out_folder(matches);
    let bar = Bar::default();
    let run = hyeto::idf(&settings, &bar)?;
    let of_folder = run.write(folder, &bar)?;
    drop(bar);
    terminal::show(&of_folder);

    show_notices(&run.study.notices, settings.report);
    let analysed = run.study.stations.len();
    let all = analysed + run.study.unusable.len();
    let done = format!("Analysed {analysed} of {all} stations");
    say_where(&done, folder, settings.report, "idf.csv");
    Ok(())
}

/// Analyses a grid, and writes the folder of results.
pub fn grid(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::grid(), matches)?;
    let folder = out_folder(matches);
    let summary = hyeto::grid(&settings, folder, &Bar::default())?.summary;

    terminal::show(&summary.notices);
    let cells = summary.cells.counts();
    let done = format!("Analysed {} of {} cells", cells.analysed(), cells.total());
    say_where(&done, folder, settings.report, "design.nc");
    Ok(())
}

/// Prints each method's skill.
pub fn validate(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::validate(), matches)?;
    let run = hyeto::validate(&settings, &Bar::default())?;
    terminal::show(&run.validation.notices);
    terminal::print(&run.to_csv())
}

/// Prints design storms, and draws them if asked.
pub fn storm(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::storm(), matches)?;
    let run = hyeto::storm(&settings)?;
    let text = run.to_file()?;
    if let Some(file) = plot_file(matches) {
        run.plot(file)?;
    }
    terminal::show(&run.notices);
    if settings.format == StormFormat::Swmm {
        terminal::say(
            "note: Save this as storm.dat, start SWMM on 01/01/2000, and add under [RAINGAGES]:",
        );
        terminal::say(run.swmm_gauges().join("\n"));
    }
    terminal::print(&text)
}

/// Prints the return periods of observed rain, and draws them if asked.
pub fn rarity(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::rarity(), matches)?;
    let run = hyeto::rarity(&settings, &Bar::default())?;
    if let Some(file) = plot_file(matches) {
        run.plot(file)?;
    }
    terminal::show(&run.notices);
    terminal::print(&run.to_csv())
}

/// Prints annual maxima.
pub fn maxima(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::maxima(), matches)?;
    let run = Bar::during("Reading", || hyeto::maxima(&settings))?;
    terminal::show(&run.notices);
    terminal::print(&run.to_csv())
}

/// Prints the fits of each sample.
pub fn fit(matches: &ArgMatches) -> Result<(), Error> {
    let settings = flags::settings(&commands::fit(), matches)?;
    let run = Bar::during("Fitting", || hyeto::fit(&settings))?;
    terminal::show(&run.notices);
    terminal::print(&run.to_csv())
}
