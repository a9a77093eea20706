//! Formats that hyeto knows but does not read, so that it can say how to convert them.

use hyeto_base::{Error, message};

use super::reader::UnidentifiedFile;

/// A format that the Python package xradar reads.
struct UnreadFormat {
    /// What messages call it.
    name: &'static str,
    /// What xradar's functions call it.
    xradar_name: &'static str,
}

/// Refuses a file in one of these formats, and accepts any other.
pub(super) fn refuse(input: &UnidentifiedFile<'_>) -> Result<(), Error> {
    let format = match input.signature[..] {
        // An IRIS file begins with the number of its first structure, in two bytes with the low one
        // first: 23 for an ingest header, or 27 for a product header.
        [23 | 27, 0, _, 0, ..] => UnreadFormat {
            name: "Vaisala IRIS (Sigmet)",
            xradar_name: "iris",
        },
        _ if input.signature == b"<volume " => UnreadFormat {
            name: "Leonardo Rainbow 5",
            xradar_name: "rainbow",
        },
        _ => return Ok(()),
    };
    let cause = message!("is {name}, which hyeto does not read", name = format.name);
    let remedy = message!(
        "Open it in Python with xradar.io.open_{reader}_datatree, and save it with \
         xradar.io.to_cfradial2 or give its sweep to hyeto.qpe.apply",
        reader = format.xradar_name
    );
    Err(Error::invalid(cause)
        .with_remedy(remedy)
        .in_source(input.source))
}
