//! Headers, legends, notes and the cells of workbooks.

crate::tests![];
