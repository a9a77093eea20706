//! The roles and units of columns.

crate::tests![];
