//! CF-NetCDF station series: rain over time, or over time and station.
//!
//! Reading them takes the cargo feature `netcdf`. Without it they are recognised, and refused.

#[cfg(feature = "netcdf")]
mod series;
#[cfg(feature = "netcdf")]
mod stations;

use hyeto_base::Source;

#[cfg(feature = "netcdf")]
pub(crate) use series::open;

/// Tells whether a source begins as a classic NetCDF file does, or as HDF5, which holds NetCDF-4.
pub(crate) fn recognises(source: &Source) -> bool {
    hyeto_table::signature(source).is_ok_and(|first| {
        // The byte after "CDF" is the version of the classic format.
        matches!(
            first[..],
            [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..]
        )
    })
}

/// Refuses a NetCDF file, in a build that cannot read it.
#[cfg(not(feature = "netcdf"))]
pub(crate) fn open(
    source: &Source,
    _: &mut crate::gauges::presets::Presets,
) -> Result<Box<dyn crate::gauges::reader::Reader>, hyeto_base::Error> {
    use hyeto_base::{Error, ErrorKind};

    let cause = "is NetCDF or HDF5, which this build cannot read";
    Err(Error::new(ErrorKind::Unreadable, cause)
        .with_remedy("Build with the cargo feature `netcdf`, or save the series as CSV")
        .in_source(source))
}
