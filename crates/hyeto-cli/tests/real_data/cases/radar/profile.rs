//! The bright band, and the snow above it.

crate::tests![];
