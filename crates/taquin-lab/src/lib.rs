//! The instruments of the laboratory: exact answers about chains, fitting an energy, statistics, and documents with
//! tables and plots. Experiments themselves are in the `taquin` crate, since any solver can be an arm.

pub mod analysis;
pub mod document;
pub mod statistics;
pub mod tuning;
