//! Markov chains on sliding-tile puzzles: a random walk with a history, Metropolis-Hastings, and parallel tempering.
//!
//! A *try* is one run from the start board, and is a function of the seed, the chain, the trial's number and its own.
//! A *trial* is a sequence of tries. [`Trials`] runs many trials side by side; [`solve()`] runs the tries of one
//! trial side by side, and replays the winner for its path. A [`Sample`] runs first tries on through the goal.
//!
//! The plain engine defines what a try does. The vector and GPU kernels only fast-forward tries through stretches in
//! which nothing happens, and hand every other stretch to the plain engine, so they cannot disagree about an ending.

mod acceptance;
mod aim;
mod device;
mod directions;
mod energy;
mod engines;
mod error;
#[cfg(feature = "gpu")]
mod gpu;
mod gpu_info;
mod history;
mod job;
mod ladder;
mod lockstep;
mod memory;
mod outcome;
mod plain;
mod position;
mod recorder;
mod replicas;
mod rules;
mod sample;
mod settings;
mod solve;
mod stream;
mod tempering;
mod trials;
mod vector;
mod walker;
mod worker;

pub use energy::{Energy, Formula, Landscape, OwnEnergy, fitted};
pub use error::{Cause, ChainError, EnergyFailure, GpuError};
pub use gpu_info::GpuInfo;
pub use memory::MemoryState;
pub use outcome::{End, Outcome};
pub use sample::{Draws, Sample};
pub use settings::{Chain, Cooling, CoolingShape, HistoryOf, Metropolis, Tries, Walk, WhenStuck};
pub use solve::{MAX_PATH_STEPS, solve, solve_variant};
pub use tempering::Tempering;
pub use trials::{Delivery, Trials};
pub use walker::Walker;
