//! Why a text was not read as a time.

use hyeto_base::{Error, message, quoted, setting};

/// Why a text was not read as a time. It is cheap to make, since many cells are only tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeError {
    /// It is not a date, or it is impossible in the given order of day and month.
    Invalid,
    /// The day or the month may come first, and no order was given.
    Ambiguous,
    /// A two-digit year may come first or last, and no order was given.
    YearFirstOrLast,
}

impl TimeError {
    /// Makes the error that tells the user why this text was not read. The caller adds the file and
    /// row.
    #[cold]
    pub fn explained(self, text: &str) -> Error {
        let text = quoted(text);
        match self {
            Self::Invalid => Error::invalid(message!("{text} is not a date", text))
                .with_remedy("Write it like 2024-01-31 or 2024-01-31 13:30"),
            Self::Ambiguous => {
                let order = setting("date-order").to("dmy");
                Error::ambiguous(message!("{text} may have the day or the month first", text))
                    .with_remedy(message!("Say which with {order} or mdy", order))
            }
            Self::YearFirstOrLast => {
                let order = setting("date-order").to("ymd");
                Error::ambiguous(message!("{text} may have the year first or last", text))
                    .with_remedy(message!("Say which with {order}, dmy or mdy", order))
            }
        }
    }
}
