//! Pairs, gauges and the training of estimators.

crate::tests![];
