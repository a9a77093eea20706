//! A narrow wrapper around the NetCDF and HDF5 libraries, which are young and so are pinned.
//!
//! - [`netcdf`] reads classic NetCDF and NetCDF-4, by the CF conventions.
//! - [`hdf5`] reads plain HDF5, in which some radar formats are stored.
//! - [`writing`] puts a NetCDF file together in memory.

mod filters;
pub mod hdf5;
pub mod netcdf;
mod storage;
pub mod writing;

/// The type of an attribute's value, as the NetCDF library reads it.
pub use netcdf_reader::NcAttrValue;
