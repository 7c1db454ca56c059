//! The bounds of exact analysis.

/// The most cells on which answers are exact. A board of one line may have any number.
pub const MAX_EXACT_CELLS: usize = 10;

/// The most states that the automaton of a chain's memory may have before it is minimised.
pub(super) const MAX_MEMORY_STATES: usize = 200_000;

/// The bytes that a state takes at the peak.
pub(super) const BYTES_PER_STATE: u64 = 240;

/// An answer whose equations hold less well than this is not given.
pub(super) const MAX_RESIDUAL: f64 = 1e-6;
