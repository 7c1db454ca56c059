//! One module for each command: its arguments, and how its results are printed.

pub mod analyze;
pub mod check;
pub mod experiment;
pub mod render;
pub mod sample;
pub mod scramble;
pub mod serve;
pub mod shorten;
pub mod solve;
pub mod tables;
pub mod tune;
