//! Refusing settings that concern only gauges, in a run that has none.

use hyeto_base::settings::Settings;
use hyeto_base::{Error, message, setting};
use hyeto_gauge::quality::QualityOptions;
use hyeto_rain_table::{ReadOptions, Role};
use serde::Serialize;

/// Refuses any of these settings that is not at its default, but for the names of a radar's moments.
pub(super) fn refuse_gauge_settings(
    input: &ReadOptions,
    quality: &QualityOptions,
) -> Result<(), Error> {
    let mut of_gauges = input.clone();
    let columns = &mut of_gauges.column;
    columns.retain(|role, _| !Role::OF_MOMENTS.contains(role));
    let Some(name) = first_changed(&of_gauges).or_else(|| first_changed(quality)) else {
        return Ok(());
    };
    let cause = message!(
        "{name} concerns only the records of {gauges}, and there are none",
        name = setting(name),
        gauges = setting("gauges")
    );
    Err(Error::settings(cause).with_remedy("Add those, or leave it out"))
}

/// Names the first setting that differs from its default.
fn first_changed<S: Settings + Serialize>(settings: &S) -> Option<&'static str> {
    let given = toml::Table::try_from(settings).ok()?;
    let defaults = toml::Table::try_from(S::default()).ok()?;
    let mut names = S::declared().into_iter().map(|declared| declared.name);
    names.find(|&name| given.get(name) != defaults.get(name))
}
