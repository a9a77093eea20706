//! What is said of a variable, and the errors for when that cannot be used.
//!
//! The *gap* is the usual time from one value to the next.

use hyeto_base::{Error, Message, message, quoted, setting};
use hyeto_netcdf::netcdf::Header;
use hyeto_rain_table::ReadOptions;

use crate::cell_methods::OverTime;
use crate::unit::Unit;

/// All that is said of a variable.
pub(crate) struct Labels<'a> {
    /// Its name and attributes.
    pub rain: &'a Header,
    /// Its unit.
    pub unit: Unit,
    /// What `cell_methods` says of time.
    pub over_time: OverTime,
    /// The gap in seconds.
    pub gap: i64,
    /// What the user says.
    pub options: &'a ReadOptions,
}

impl Labels<'_> {
    /// Makes the error for values that `cell_methods` says are something unusable.
    pub fn refusal(&self, what: impl Into<Message>, remedy: impl Into<Message>) -> Error {
        let cause = message!(
            "the cell_methods of {name} are {methods}, so each value is {what}",
            name = quoted(&self.rain.name),
            methods = quoted(self.rain.text("cell_methods")),
            what = what.into()
        );
        Error::ambiguous(cause).with_remedy(or_trust(remedy.into(), "that attribute is"))
    }

    /// Makes the error for values that have the unit of a rate, but may be depths.
    pub fn rate_or_depth(&self, what: Message) -> Error {
        let cause = message!(
            "each value of {name} is {what}, but its unit {written} is a rate",
            name = quoted(&self.rain.name),
            what,
            written = quoted(self.rain.text("units"))
        );
        Error::ambiguous(cause).with_remedy(message!(
            "If the values are depths, add {depth}. If they are mean rates, add {rate}",
            depth = setting("true-units").to(self.unit.depth()),
            rate = setting("true-units").to(self.unit.units)
        ))
    }
}

/// Adds to a remedy how to overrule a label. `label_is` names it, as in `the bounds are`.
pub(crate) fn or_trust(remedy: Message, label_is: &str) -> Message {
    message!(
        "{remedy}. If {label_is} wrong, and each value is the rain of its whole step, add {trust}",
        remedy,
        label_is,
        trust = setting("trust").to("all")
    )
}
