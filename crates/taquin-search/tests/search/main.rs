//! The searches, against exhaustive search and published counts.

mod common;
mod improve;
mod light;
mod multi;
mod optimal;
mod signature;
mod textbook;
