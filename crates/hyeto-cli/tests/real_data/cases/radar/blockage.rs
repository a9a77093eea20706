//! Beams that an obstacle stops.

crate::tests![];
