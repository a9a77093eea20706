//! Moments and headers that are not what they seem.

crate::tests![];
