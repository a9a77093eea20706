//! Running totals, logs, rates and totals of several steps.

crate::tests![];
