//! Dates, clocks and steps.

crate::tests![];
