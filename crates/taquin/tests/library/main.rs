//! The library, as a Rust program meets it.

mod batch;
mod errors;
mod hints;
mod solving;
