//! What the report of a rain map shows.

crate::tests![];
