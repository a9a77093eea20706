//! Tables that have no header, and whose columns are therefore only numbered.
//!
//! Each column keeps its number as its heading, for messages. Once its role is known, from the user
//! or from its values, its label also takes that role's usual name. From then on the table is read
//! as one with a header is.

mod calendar;
mod numbers;
mod rain;
mod roles;
mod time;
