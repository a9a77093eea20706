//! NetCDF files and grids.

crate::tests![];
