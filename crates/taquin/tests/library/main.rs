//! The library, as a Rust program meets it.

mod api;
mod batch;
mod errors;
mod hints;
mod solving;
mod variants;
