//! Codes, and single extreme values.

crate::tests![];
