//! Settings as flags: declaring them to clap, reading them back, and naming them in messages.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use hyeto::commands::{Command, Declared, Form, Given, Offer, Offered};
use hyeto::{Error, NamedSetting};
use hyeto_base::listed;
use hyeto_base::settings::Settings;

/// The help shows a choice of words in place of the value if it has at most this many letters.
const LONGEST_CHOICE: usize = 26;

/// The characters of stations' and columns' names that a shell takes as they are only in quotes.
const SPECIAL_IN_SHELLS: [char; 10] = [' ', '(', ')', '\'', '&', ';', '|', '<', '>', '*'];

/// Writes a setting as the command line has it, such as `--units in`.
pub fn as_flag(setting: &NamedSetting) -> String {
    let name = setting.name;
    match &setting.value {
        None => format!("--{name}"),
        // A shell would split or expand such a value unless it is quoted.
        Some(value) if value.contains(SPECIAL_IN_SHELLS) => format!("--{name} \"{value}\""),
        Some(value) if value.starts_with('-') => format!("--{name}={value}"),
        Some(value) => format!("--{name} {value}"),
    }
}

/// Describes a command to clap, with a flag for each of its settings.
pub fn describe<S: Settings>(command: &Command<S>) -> clap::Command {
    let last_word = command.name.rsplit(' ').next().unwrap_or(command.name);
    let mut described = clap::Command::new(last_word).about(command.about);
    // The seed is a flag of the whole program.
    for offer in with_flags(command).filter(|offer| offer.setting.name != "seed") {
        let mut flag = flag_for(offer);
        if offer.setting.is_required && command.takes_settings_file() {
            flag = flag.required_unless_present("config");
        } else {
            flag = flag.required(offer.setting.is_required);
        }
        described = described.arg(flag);
    }
    if command.takes_settings_file() {
        let help = "A settings file, or the run.toml of a run to repeat. Options override it.";
        described = described.arg(path_flag("config", "FILE", help));
    }
    described
}

/// Describes a flag that takes one path.
pub fn path_flag(name: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    let flag = Arg::new(name).long(name).value_name(placeholder).help(help);
    flag.value_parser(value_parser!(PathBuf))
}

/// Builds a command's settings from any settings file and the flags that were given.
pub fn settings<S: Settings>(command: &Command<S>, matches: &ArgMatches) -> Result<S, Error> {
    let mut all_given = Vec::new();
    for offer in with_flags(command) {
        let setting = &offer.setting;
        let given = given_for(setting, matches).map_err(|error| error.in_setting(setting.name))?;
        all_given.extend(given.map(|value| (setting.name.to_owned(), value)));
    }
    let file: Option<&PathBuf> = if command.takes_settings_file() {
        matches.get_one("config")
    } else {
        None
    };
    command.settings(file.map(PathBuf::as_path), all_given)
}

/// Lists the settings that the command line has.
fn with_flags<S>(command: &Command<S>) -> impl Iterator<Item = &Offer> {
    let offers = command.offers.iter();
    offers.filter(|offer| offer.setting.offered != Offered::WithoutFlag)
}

/// Describes one setting's flag, or its place among the positional arguments.
fn flag_for(offer: &Offer) -> Arg {
    let setting = &offer.setting;
    let mut flag = Arg::new(setting.name)
        .help(help_for(setting))
        .hide(offer.is_hidden);
    if setting.offered != Offered::ByPosition {
        flag = flag.long(setting.name);
        if let Some(heading) = &offer.heading {
            flag = flag.help_heading(heading.clone());
        }
    }
    if is_bare_switch(setting) {
        return flag.action(ArgAction::SetTrue);
    }
    flag = flag.value_name(placeholder_for(setting));
    match &setting.form {
        Form::Source => flag.value_parser(value_parser!(PathBuf)),
        Form::List(item) if **item == Form::Source => {
            let paths = flag.value_parser(value_parser!(PathBuf));
            paths.num_args(1..).action(ArgAction::Append)
        }
        // A value may begin with a minus, as a latitude, a zone or a missing code does.
        Form::List(_) | Form::Names(_) => flag.allow_hyphen_values(true).action(ArgAction::Append),
        _ => flag.allow_hyphen_values(true),
    }
}

/// Tells whether a flag takes no value. A switch that is on by default takes `on` or `off`.
fn is_bare_switch(setting: &Declared) -> bool {
    setting.form == Form::Switch && setting.default.is_none()
}

/// Gives what stands for a setting's value in the help.
fn placeholder_for(setting: &Declared) -> String {
    let usual = match &setting.form {
        Form::Word(words) if fits_placeholder(words) => return words.join("|"),
        Form::Switch => "on|off",
        Form::Count => "N",
        Form::Duration => "DURATION",
        Form::Source => "FILE",
        Form::List(item) if **item == Form::Source => "FILE",
        Form::List(_) => "LIST",
        _ => &setting.name.to_uppercase().replace('-', "_"),
    };
    setting.placeholder.unwrap_or(usual).to_owned()
}

/// Tells whether a choice of words is short enough to stand in place of the value.
fn fits_placeholder(words: &[&str]) -> bool {
    words.join("|").len() <= LONGEST_CHOICE
}

/// Gives a setting's help, followed by its choices and its default.
fn help_for(setting: &Declared) -> String {
    let mut help = setting.help.clone();
    let form = match &setting.form {
        Form::List(item) => item,
        single => single,
    };
    match form {
        Form::Word(words) if !fits_placeholder(words) => {
            help += &format!(" [choices: {}]", listed(words))
        }
        Form::Text { spellings } if !spellings.is_empty() => {
            help += &format!(" [choices: {}]", listed(spellings))
        }
        Form::Names(roles) => help += &format!(" [roles: {}]", listed(roles)),
        _ => {}
    }
    if let Some(default) = &setting.default {
        help += &format!(" [default: {default}]");
    }
    help
}

/// Reads what the command line gave for a setting. None if it gave nothing.
fn given_for(setting: &Declared, matches: &ArgMatches) -> Result<Option<Given>, Error> {
    if is_bare_switch(setting) {
        return Ok(matches
            .get_flag(setting.name)
            .then_some(Given::Switch(true)));
    }
    let Some(words) = matches.get_raw(setting.name) else {
        return Ok(None);
    };
    let mut paths = words
        .clone()
        .map(|word| Given::Source(PathBuf::from(word).into()));
    let mut texts = words.map(|word| Given::Text(word.to_string_lossy().into_owned()));
    Ok(match &setting.form {
        Form::Source => paths.next(),
        Form::List(item) if **item == Form::Source => Some(Given::List(paths.collect())),
        Form::List(_) if setting.offered == Offered::AsRepeatedFlag => {
            Some(Given::List(texts.collect()))
        }
        Form::List(_) => Some(Given::List(texts.flat_map(Given::into_items).collect())),
        Form::Names(_) => Some(Given::Table(
            texts.map(role_and_name).collect::<Result<_, _>>()?,
        )),
        _ => texts.next(),
    })
}

/// Divides a value such as `time=Datum` at its equals sign.
fn role_and_name(given: Given) -> Result<(String, Given), Error> {
    let text = given.clone().into_text()?;
    match text.split_once('=') {
        Some((role, name)) => Ok((role.to_owned(), name.into())),
        None => Err(given
            .is_not("a role and a name")
            .with_remedy("Write it like time=Datum")),
    }
}
