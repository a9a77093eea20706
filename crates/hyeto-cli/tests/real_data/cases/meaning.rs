//! Wrong units, and values that are not what they were taken for.

crate::tests![];
