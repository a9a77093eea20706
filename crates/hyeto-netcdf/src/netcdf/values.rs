//! Reading the values of a NetCDF variable.
//!
//! A fill value marks what is missing, and is read as NaN.

use std::ops::Range;

use hyeto_base::{Error, message};
use netcdf_reader::{NcFile, NcSliceInfo, NcSliceInfoElem, NcType};

use super::dataset::{ROOT, Variable};
use crate::filters::unknown_filter;

/// The most values that are read from one variable at once. They take 4 GB.
const MOST_VALUES: usize = 500_000_000;

/// Evenly spaced positions along a dimension.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Every {
    /// The range in which they lie. The first is its start.
    pub within: Range<usize>,
    /// The distance from one to the next. It is at least 1.
    pub step: usize,
}

impl Every {
    /// Counts the positions.
    pub fn count(&self) -> usize {
        self.within.len().div_ceil(self.step)
    }
}

/// All the positions in a range.
impl From<Range<usize>> for Every {
    fn from(within: Range<usize>) -> Self {
        Self { within, step: 1 }
    }
}

impl Variable<'_> {
    /// Reads all the values, unpacked, in the order of the dimensions, with NaN for fill values.
    pub fn values(self) -> Result<Vec<f64>, Error> {
        let array = self.read(self.sizes(), NcFile::read_variable_masked)?;
        let (stored, _) = array.into_raw_vec_and_offset();
        Ok(self.unpacked(self.without_default_fill(stored)))
    }

    /// Reads a box of the [`values`](Self::values), given by a range along each dimension.
    pub fn slice(self, ranges: &[Range<usize>]) -> Result<Vec<f64>, Error> {
        Ok(self.unpacked(self.packed(ranges)?))
    }

    /// Reads a box of the values as they are stored: with NaN for fill values, but not unpacked.
    pub fn packed(self, ranges: &[Range<usize>]) -> Result<Vec<f64>, Error> {
        let positions: Vec<Every> = ranges.iter().cloned().map(Every::from).collect();
        let selection = self.selection_of(&positions)?;
        let array = self.read(ranges.iter().map(Range::len), |file, name| {
            file.read_variable_slice_masked(name, &selection)
        })?;
        let (stored, _) = array.into_raw_vec_and_offset();
        Ok(self.without_default_fill(stored))
    }

    /// Reads the values at some positions along each dimension, unpacked, with NaN for fill values.
    /// Values outside the valid range are kept, so that the caller can judge that range.
    pub fn values_at(self, positions: &[Every]) -> Result<Vec<f64>, Error> {
        let selection = self.selection_of(positions)?;
        let array = self.read(positions.iter().map(Every::count), |file, name| {
            file.read_variable_slice_as_f64(name, &selection)
        })?;
        let (mut stored, _) = array.into_raw_vec_and_offset();
        self.apply_sign(&mut stored);
        for fill in self.fill_values() {
            replace_by_nan(&mut stored, fill);
        }
        Ok(self.unpacked(self.without_default_fill(stored)))
    }

    /// Lists the stored numbers that `_FillValue` and `missing_value` declare missing, each once.
    fn fill_values(self) -> Vec<f64> {
        let header = self.header();
        let mut fills = header.numbers("_FillValue");
        fills.extend(header.numbers("missing_value"));
        if *self.inner.dtype() == NcType::Float {
            // An attribute may have more digits than the stored numbers that it stands for.
            fills = fills.iter().map(|&fill| f64::from(fill as f32)).collect();
        }
        fills.retain(|fill| !fill.is_nan());
        fills.dedup();
        fills
    }

    /// Puts the positions along each dimension in the library's terms, if the variable has them.
    fn selection_of(self, positions: &[Every]) -> Result<NcSliceInfo, Error> {
        let mut selections = Vec::new();
        for (Every { within, step }, size) in positions.iter().zip(self.sizes()) {
            if within.start > within.end || within.end > size {
                let error = Error::invalid("is shorter than its file says")
                    .with_remedy("Check that the file is whole");
                return Err(self.locate(error));
            }
            selections.push(NcSliceInfoElem::Slice {
                start: within.start as u64,
                end: within.end as u64,
                step: *step as u64,
            });
        }
        Ok(NcSliceInfo { selections })
    }

    /// Reads strings, rows of characters or numbers, each as text.
    pub fn texts(self) -> Result<Vec<String>, Error> {
        match self.inner.dtype() {
            NcType::Char | NcType::String => {
                self.read(self.sizes(), NcFile::read_variable_as_strings)
            }
            _ => Ok(self.values()?.iter().map(f64::to_string).collect()),
        }
    }

    /// Calls the library's function `read` with this variable's full name. It first refuses a read
    /// of more than [`MOST_VALUES`], where `sizes` are the lengths to be read along each dimension.
    fn read<T>(
        self,
        mut sizes: impl Iterator<Item = usize>,
        read: impl FnOnce(&NcFile, &str) -> netcdf_reader::Result<T>,
    ) -> Result<T, Error> {
        // This is the product of the sizes, or None if that overflows.
        let count = sizes.try_fold(1, usize::checked_mul);
        if count.is_none_or(|count| count > MOST_VALUES) {
            let error = Error::too_large(message!("has over {most} values", most = MOST_VALUES))
                .with_remedy("Split the file");
            return Err(self.locate(error));
        }
        let full_name = if self.group == ROOT {
            self.inner.name().to_owned()
        } else {
            format!("{}/{}", self.group, self.inner.name())
        };
        read(&self.dataset.file, &full_name).map_err(|cause| self.unreadable(cause))
    }

    /// Makes an error of what the library says of values that it cannot read.
    fn unreadable(self, cause: netcdf_reader::Error) -> Error {
        let source = &self.dataset.source;
        if let netcdf_reader::Error::Hdf5(inner) = &cause
            && let Some(error) = unknown_filter(inner)
        {
            return error.in_source(source);
        }
        Error::unreadable(source, cause)
    }

    /// Replaces NetCDF's default fill value, which marks what was never written, by NaN. A variable
    /// with a fill value of its own is left alone.
    fn without_default_fill(self, mut stored: Vec<f64>) -> Vec<f64> {
        if self.inner.attribute("_FillValue").is_some() {
            return stored;
        }
        replace_by_nan(&mut stored, default_fill(self.inner.dtype()));
        stored
    }

    /// Applies the variable's scale factor and offset, if it has either.
    fn unpacked(self, mut stored: Vec<f64>) -> Vec<f64> {
        let packing = self.header().packing();
        if packing.scale != 1.0 || packing.offset != 0.0 {
            for value in &mut stored {
                *value = packing.unpack(*value);
            }
        }
        stored
    }
}

/// Replaces each number that equals `fill` by NaN.
fn replace_by_nan(stored: &mut [f64], fill: f64) {
    for number in stored {
        *number = if *number == fill { f64::NAN } else { *number };
    }
}

/// Gives the number that NetCDF leaves where nothing of this type was written (`NC_FILL_SHORT`
/// and the like, in `netcdf.h`).
fn default_fill(stored_type: &NcType) -> f64 {
    match stored_type {
        NcType::Short => -32_767.0,
        NcType::UShort => 65_535.0,
        NcType::Int => -2_147_483_647.0,
        _ => 9.969_209_968_386_869e36,
    }
}
