//! A module for each command: its options, and what it shows.

pub mod demo;
pub mod design;
pub mod fit;
pub mod grid;
pub mod idf;
pub mod inspect;
pub mod maxima;
pub mod qpe;
pub mod radar;
pub mod validate;
