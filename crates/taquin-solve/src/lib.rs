//! The layer between Taquin's engines and its front ends. Programs use it through the `taquin` crate.
//!
//! A front end turns its own values into [`Options`], which resolve to a [`Request`]. A [`Solver`] picks an engine for
//! each board and gives an [`Answer`]. What goes wrong is an [`Error`], which the front end words for its own users.

mod answer;
mod batch;
mod check;
pub mod defaults;
mod difficulty;
mod distances;
mod energy_file;
pub mod error;
pub mod files;
pub mod heuristics;
mod operation;
mod record;
mod request;
mod scramble;
pub mod settings;
mod solver;
mod stages;
mod tables;
pub mod toml_file;
mod value;
mod watch;
pub mod words;

pub use answer::{AllShortest, Answer, ChainRun, NextMove, Solution, Status};
pub use check::{
    CheckRecord, CheckStatus, Checked, Checker, Claims, Estimates, Fault, check, check_solution, play, verify,
};
pub use defaults::{budget, fresh_seed};
pub use difficulty::Difficulty;
pub use distances::{Distance, Distances};
pub use energy_file::{EnergyFile, FitRecord};
pub use error::Error;
pub use record::AnswerRecord;
pub use request::{Arm, Limit, Method, Request};
pub use scramble::{DistanceScrambler, Scrambles};
pub use settings::Options;
pub use solver::{Solver, solve};
pub use stages::{Stage, Stages};
pub use tables::Tables;
pub use watch::{Watch, WatchStatus, Watched};
