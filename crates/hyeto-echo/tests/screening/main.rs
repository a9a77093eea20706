//! Simulated rain and other echo, and what the screening makes of them.

mod other_echo;
mod radar;
mod rain;
mod series;
