//! A workflow as a face offers it, and the way from what a user gave to its settings.

use std::path::Path;

use hyeto_base::settings::{Declared, Form, Given, Settings};
use hyeto_base::{Error, message, quoted};

/// One setting as a command offers it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The setting.
    pub setting: Declared,
    /// The heading of the section that it is in, such as "The radar". None outside any section.
    pub heading: Option<String>,
    /// Whether it is left out of help and forms. It is still taken, so that the workflow can say
    /// why it does not apply.
    pub is_hidden: bool,
    /// The sections that hold it, from the outermost.
    sections: Vec<&'static str>,
}

/// Reads a settings file.
type Loader<S> = fn(&Path) -> Result<S, Error>;
/// Looks over what the user gave, and may change it or the settings before it is set.
type Preparation<S> = fn(&mut S, &mut [(String, Given)]);

/// A workflow whose settings have the type `S`, as a face offers it.
#[derive(Debug, Clone)]
pub struct Command<S> {
    /// Its name on the command line, such as `idf` or `qpe train`.
    pub name: &'static str,
    /// What it does, in one line.
    pub about: &'static str,
    /// The settings that it offers, with those of the sections taken out of them.
    pub offers: Vec<Offer>,
    loader: Option<Loader<S>>,
    preparation: Option<Preparation<S>>,
}

impl<S: Settings> Command<S> {
    /// Tells whether the command can start from a settings file.
    pub fn takes_settings_file(&self) -> bool {
        self.loader.is_some()
    }

    /// Finds the setting of this name, if the command offers it.
    pub fn offer(&self, name: &str) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.setting.name == name)
    }

    /// Builds the settings: the defaults, then those of any settings file, and then the values that
    /// the user gave by name.
    pub fn settings(
        &self,
        file: Option<&Path>,
        mut given: Vec<(String, Given)>,
    ) -> Result<S, Error> {
        let mut settings = match (file, self.loader) {
            (Some(file), Some(load)) => load(file)?,
            (Some(_), None) => return Err(self.lacks("config")),
            (None, _) => S::default(),
        };
        if let Some(prepare) = self.preparation {
            prepare(&mut settings, &mut given);
        }
        for (name, value) in given {
            let offer = self.offer(&name).ok_or_else(|| self.lacks(&name))?;
            // The value goes where a settings file would have it: in a table for each section.
            let mut table = Given::Table(vec![(name, value)]);
            for section in offer.sections.iter().rev() {
                table = Given::Table(vec![(section.to_string(), table)]);
            }
            settings.set_all(table)?;
        }
        Ok(settings)
    }

    /// Makes the error for a setting that this command does not have.
    fn lacks(&self, name: &str) -> Error {
        let command = self.name;
        Error::settings(message!(
            "{command} has no setting {name}",
            command,
            name = quoted(name)
        ))
    }

    /// Describes a command that offers every setting of `S`. The checksums belong to `run.toml`
    /// alone.
    pub(super) fn new(name: &'static str, about: &'static str) -> Self {
        let mut offers = flattened(S::declared());
        offers.retain(|offer| offer.setting.name != "checksums");
        Self {
            name,
            about,
            offers,
            loader: None,
            preparation: None,
        }
    }

    /// Lets the command start from a settings file.
    pub(super) fn loaded_by(mut self, loader: Loader<S>) -> Self {
        self.loader = Some(loader);
        self
    }

    /// Lets the command look over what the user gave before it is set.
    #[cfg(feature = "radar")]
    pub(super) fn prepared_by(mut self, preparation: Preparation<S>) -> Self {
        self.preparation = Some(preparation);
        self
    }

    /// Offers only these settings of a section, because the workflow uses no others of it.
    pub(super) fn keeping_of(mut self, section: &str, kept: &[&str]) -> Self {
        self.offers.retain(|offer| {
            offer.sections.last() != Some(&section) || kept.contains(&offer.setting.name)
        });
        self
    }

    /// Hides settings that do not apply, and that the workflow itself refuses with its reason.
    #[cfg(feature = "grids")]
    pub(super) fn hiding(mut self, hidden: &[&str]) -> Self {
        for offer in &mut self.offers {
            offer.is_hidden |= hidden.contains(&offer.setting.name);
        }
        self
    }

    /// Gives a shared setting the help that suits this command.
    pub(super) fn with_help(mut self, name: &str, help: &str) -> Self {
        for offer in &mut self.offers {
            if offer.setting.name == name {
                offer.setting.help = help.to_owned();
            }
        }
        self
    }

    /// Gives the name and the offers, which have the same types for every command.
    pub(super) fn into_offers(self) -> (&'static str, Vec<Offer>) {
        (self.name, self.offers)
    }
}

/// Replaces each section by its settings. The section's help is their heading.
fn flattened(declared: Vec<Declared>) -> Vec<Offer> {
    let mut offers = Vec::new();
    for setting in declared {
        let Form::Section(inner) = setting.form else {
            offers.push(Offer {
                setting,
                heading: None,
                is_hidden: false,
                sections: Vec::new(),
            });
            continue;
        };
        // Python also takes this section whole, as a dictionary.
        if setting.name == "quality" {
            let whole = Declared::new(setting.name, &[&setting.help], Form::Table, None);
            offers.extend(flattened(vec![whole]));
        }
        let heading = setting.help.trim_end_matches('.');
        for mut offer in flattened(inner) {
            offer.sections.insert(0, setting.name);
            offer.heading.get_or_insert_with(|| heading.to_owned());
            offers.push(offer);
        }
    }
    offers
}
