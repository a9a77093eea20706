//! Gaps, outages and seasons.

crate::tests![];
