//! Why work stops: a kind, a place, a cause and a remedy.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::message;
use crate::message::{Message, NamedSetting, Spelling};
use crate::wording::quoted;

/// What sort of fault an [`Error`] is. Code decides by this, and never by an error's words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The settings are wrong, whatever the input.
    Settings,
    /// There is no such file.
    NotFound,
    /// The bytes of an input cannot be fetched or unpacked.
    Unreadable,
    /// An input is of another sort altogether, such as a picture among files of rain.
    Foreign,
    /// An input breaks the rules of its format, or contradicts itself or a setting.
    Invalid,
    /// An input can be read in more than one way. The remedy names the setting that settles it.
    Ambiguous,
    /// An input is beyond a stated limit of size.
    TooLarge,
    /// The input was read, but it cannot give what was asked for.
    Insufficient,
    /// A result cannot be written.
    Unwritable,
    /// The user stopped the work.
    Cancelled,
}

/// Where a fault lies, as far as that is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The path of the file, or the name of the input in memory.
    pub source: Option<PathBuf>,
    /// Whether the fault is of several inputs together, of which `source` is the first.
    pub has_other_sources: bool,
    /// The line, counted from 1 as an editor does.
    pub row: Option<u64>,
    /// The column's heading.
    pub column: Option<String>,
    /// The setting whose value is wrong.
    pub setting: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    place: Place,
    cause: Message,
    remedy: Option<Message>,
}

/// Why work stops.
///
/// The code that finds a fault gives its kind, cause and remedy. Its callers add the place as they
/// pass it on. The parts are written out as `rain.csv, row 2: cause (column "Oasis"). Remedy.`
///
/// ```
/// use hyeto_base::{Error, message, setting};
///
/// let error = Error::ambiguous("the file does not say its unit")
///     .with_remedy(message!("Give {units}", units = setting("units").to("mm")))
///     .in_source("rain.csv");
/// let written = r#"rain.csv: the file does not say its unit. Give `units = "mm"`."#;
/// assert_eq!(error.to_string(), written);
/// ```
// The details are boxed so that a `Result` stays small in the loops that read each cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

impl Error {
    /// Makes an error without a place or a remedy. The cause begins in lower case.
    #[cold]
    pub fn new(kind: ErrorKind, cause: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            place: Place::default(),
            cause: cause.into(),
            remedy: None,
        }))
    }

    /// Makes an error of the kind [`ErrorKind::Settings`].
    pub fn settings(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Settings, cause)
    }

    /// Makes an error of the kind [`ErrorKind::Foreign`].
    pub fn foreign(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Foreign, cause)
    }

    /// Makes an error of the kind [`ErrorKind::Invalid`].
    pub fn invalid(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Makes an error of the kind [`ErrorKind::Ambiguous`].
    pub fn ambiguous(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Ambiguous, cause)
    }

    /// Makes an error of the kind [`ErrorKind::TooLarge`].
    pub fn too_large(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    /// Makes an error of the kind [`ErrorKind::Insufficient`].
    pub fn insufficient(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Insufficient, cause)
    }

    /// Reports what the system or a library says of an input that it cannot read.
    pub fn unreadable(source: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self::new(
            ErrorKind::Unreadable,
            message!("cannot be read: {cause}", cause),
        )
        .with_remedy("Check the path, and that the file is whole")
        .in_source(source)
    }

    /// Reports an input that cannot be opened, and tells a missing file from other failures.
    pub fn unopened(source: impl AsRef<Path>, cause: io::Error) -> Self {
        let is_absent = cause.kind() == io::ErrorKind::NotFound;
        let error = Self::unreadable(source, cause);
        if is_absent {
            error.with_kind(ErrorKind::NotFound)
        } else {
            error
        }
    }

    /// Reports what the system or a library says of a file that it cannot write.
    pub fn unwritable(path: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self::new(
            ErrorKind::Unwritable,
            message!("cannot be written: {cause}", cause),
        )
        .with_remedy("Check the path, its permissions and the free space")
        .in_source(path)
    }

    /// Says what the user can do about it. The remedy begins with a capital.
    pub fn with_remedy(mut self, remedy: impl Into<Message>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Changes the kind, for a caller that knows better what the fault means.
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Puts words before the cause, as in `at Oasis, ` before `the depths fall`.
    pub fn after(mut self, context: impl Into<Message>) -> Self {
        self.0.cause = Message::joined([context.into(), self.0.cause], "");
        self
    }

    /// Names the input or file concerned, unless one is named already or the work was cancelled.
    pub fn in_source(mut self, source: impl AsRef<Path>) -> Self {
        if self.0.place.source.is_none() && self.0.kind != ErrorKind::Cancelled {
            self.0.place.source = Some(source.as_ref().to_owned());
        }
        self
    }

    /// Lays a fault of the data as a whole on all the inputs. An error of the settings, or one
    /// that has its own place, stays as it is.
    pub fn in_sources(mut self, sources: &[impl AsRef<Path>]) -> Self {
        let needs_place = self.0.place.source.is_none() && self.0.kind != ErrorKind::Settings;
        match sources.first() {
            Some(first) if needs_place => {
                self.0.place.has_other_sources = sources.len() > 1;
                self.in_source(first)
            }
            _ => self,
        }
    }

    /// Names the line concerned, counted from 1.
    pub fn at_row(mut self, row: u64) -> Self {
        self.0.place.row = Some(row);
        self
    }

    /// Names the column concerned by its heading.
    pub fn in_column(mut self, heading: &str) -> Self {
        self.0.place.column = Some(heading.to_owned());
        self
    }

    /// Makes this an error in the value of a setting, unless an inner setting is named already.
    pub fn in_setting(mut self, name: &'static str) -> Self {
        self.0.place.setting.get_or_insert(name);
        self.with_kind(ErrorKind::Settings)
    }

    /// Tells what sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Tells where the fault lies.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// Tells what is wrong, with the values concerned.
    pub fn cause(&self) -> &Message {
        &self.0.cause
    }

    /// Tells what the user can do about it, with the settings concerned.
    pub fn remedy(&self) -> Option<&Message> {
        self.0.remedy.as_ref()
    }

    /// Gives the row, the cause, the column and the remedy as one message, for a notice about an
    /// input that was left out because of this error.
    pub fn without_source(&self) -> Message {
        let mut told = self.cause().clone();
        if let Some(row) = self.place().row {
            told = message!("row {row}: {told}", row, told);
        }
        if let Some(heading) = &self.place().column {
            told = message!("{told} (column {name})", told, name = quoted(heading));
        }
        Message::joined([told].into_iter().chain(self.remedy().cloned()), ". ")
    }

    /// Writes the whole error out, with settings as one face spells them.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let place = self.place();
        let mut text = String::new();
        if let Some(source) = &place.source {
            text += &source.to_string_lossy();
            if place.has_other_sources {
                text += " and others";
            }
            if let Some(row) = place.row {
                text += &format!(", row {row}");
            }
            text += ": ";
        }
        if let Some(name) = place.setting {
            // A wrong value in a settings file is called by its key there, in every face.
            let is_in_file = place.source.is_some();
            let spelling = if is_in_file {
                NamedSetting::plain
            } else {
                spelling
            };
            text += &spelling(&message::setting(name));
            text += ": ";
        }
        text += &self.cause().spelled(spelling);
        if let Some(heading) = &place.column {
            text += &format!(" (column {})", quoted(heading));
        }
        if let Some(remedy) = self.remedy() {
            text += ". ";
            text += &remedy.spelled(spelling);
        }
        text + "."
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(NamedSetting::plain))
    }
}

impl std::error::Error for Error {}
