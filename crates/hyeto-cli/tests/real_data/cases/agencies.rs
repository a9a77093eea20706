//! Agencies' formats, folders of files, and the folder of results.

crate::tests![];
