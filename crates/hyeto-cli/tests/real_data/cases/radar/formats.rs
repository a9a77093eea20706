//! The formats of radar files.

crate::tests![];
