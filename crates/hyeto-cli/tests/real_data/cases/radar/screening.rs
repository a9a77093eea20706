//! Telling rain from clutter and clear air.

crate::tests![];
