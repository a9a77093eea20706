//! A radar file of any format, whose sweeps are checked as they are read.
//!
//! A "sweep" is one turn of the antenna, and a "volume" is all the sweeps in a file. An "outline"
//! describes a sweep without its values. A "moment" is a measured quantity, such as reflectivity,
//! and a "field" is the array that holds one.

use hyeto_base::{Error, Source};
use hyeto_radar::{Header, Quantity, Sweep};
use hyeto_rain_table::ReadOptions;

use crate::formats::{self, Extent, ListedSweep, Reader, unusable};
use crate::outline::{ChosenField, Outline};

/// An open radar file.
pub struct RadarFile {
    /// The input, which errors name.
    source: Source,
    /// The reader for its format.
    reader: Box<dyn Reader>,
}

impl RadarFile {
    /// Opens a radar file, packed or not, and tells its format from its content. Gives None for a
    /// file that is not a radar's.
    pub fn recognise(source: &Source) -> Result<Option<Self>, Error> {
        let Some(reader) = formats::open(source)? else {
            return Ok(None);
        };
        let source = source.clone();
        Ok(Some(Self { source, reader }))
    }

    /// Opens a radar file as [`recognise`](Self::recognise) does, and refuses any other file.
    pub fn open(source: &Source) -> Result<Self, Error> {
        Self::recognise(source)?.ok_or_else(|| formats::foreign(source))
    }

    /// Gives the input that was opened.
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// Names the file's format.
    pub fn format(&self) -> &'static str {
        self.reader.format()
    }

    /// Tells whether hyeto wrote this file, and has thus corrected its moments already.
    pub(crate) fn is_corrected(&self) -> bool {
        self.reader.is_corrected()
    }

    /// Describes the sweeps, in the file's order, without reading their values. There is at least
    /// one.
    pub fn read_outlines(&self, extent: Extent) -> Result<Vec<Outline>, Error> {
        checked_outlines(&*self.reader, extent).map_err(|error| unusable(&self.source, error))
    }

    /// Lists the sweeps that turn in azimuth and may serve for rain, at little cost. In a file that
    /// was cut short, a listed sweep may prove to be absent.
    pub fn elevations(&self) -> Result<Vec<ListedSweep>, Error> {
        let listed = self.reader.elevations();
        listed.map_err(|error| unusable(&self.source, error))
    }

    /// Describes the sweep at an index, and reads as little of the others as its format allows.
    pub fn outline(&self, index: usize) -> Result<Outline, Error> {
        checked_outline(&*self.reader, index).map_err(|error| unusable(&self.source, error))
    }

    /// Says, in a sentence each, what was assumed where the file is silent or contradicts itself
    /// about the sweep at an index.
    pub(crate) fn assumptions(&self, index: usize) -> Vec<&'static str> {
        // A sweep that cannot be read is refused when it is.
        self.reader.assumptions(index).unwrap_or_default()
    }

    /// Reads the sweep that has this index and this outline, with all the moments that it holds.
    pub fn read_sweep(
        &self,
        index: usize,
        outline: &Outline,
        options: &ReadOptions,
    ) -> Result<Sweep, Error> {
        self.read_chosen(index, &outline.header, &outline.chosen_fields(options))
    }

    /// Reads the sweep at an index of the outlines, with only the chosen fields.
    pub(crate) fn read_chosen(
        &self,
        index: usize,
        header: &Header,
        chosen: &[ChosenField],
    ) -> Result<Sweep, Error> {
        checked_sweep(&*self.reader, index, header, chosen)
            .map_err(|error| unusable(&self.source, error))
    }
}

/// Describes a file's sweeps, and refuses a file without any, or with one that no radar could make.
fn checked_outlines(reader: &dyn Reader, extent: Extent) -> Result<Vec<Outline>, Error> {
    let outlines = reader.outlines(extent)?;
    if outlines.is_empty() {
        return Err(Error::invalid("it has no sweep"));
    }
    for outline in &outlines {
        outline.header.validate()?;
    }
    Ok(outlines)
}

/// Describes one sweep, and refuses it if no radar could make it.
fn checked_outline(reader: &dyn Reader, index: usize) -> Result<Outline, Error> {
    let outline = reader.outline(index)?;
    outline.header.validate()?;
    Ok(outline)
}

/// Reads a sweep with the chosen fields, and refuses one whose parts do not fit together.
fn checked_sweep(
    reader: &dyn Reader,
    index: usize,
    header: &Header,
    chosen: &[ChosenField],
) -> Result<Sweep, Error> {
    let names: Vec<&str> = chosen.iter().map(|field| field.name.as_str()).collect();
    let contents = reader.contents(index, header, &names)?;
    // An outline may give only the planned number of rays.
    let true_header = Header {
        rays: contents.rays.len(),
        ..header.clone()
    };
    let mut sweep = Sweep::new(true_header, contents.rays);
    sweep.beam_width_deg = reader.beam_width_deg(index);
    for (field, stored) in chosen.iter().zip(contents.fields) {
        if field.quantity == Quantity::Zh {
            sweep.has_one_code = stored.has_one_code;
        }
        let mut values = stored.values;
        values.label.siblings.clone_from(&field.siblings);
        values.label.name.clone_from(&field.name);
        sweep.set_field(field.quantity, values);
    }
    sweep.validate()?;
    Ok(sweep)
}
