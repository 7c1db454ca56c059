//! This crate has no code. Its manifest turns on the features that only the Python wheel would otherwise ask for.
//!
//! Cargo builds a crate anew for each set of features. One more feature of `syn` thus means building every macro again,
//! and all that uses one. To find such a difference, compare the output of `cargo tree --prefix none -f '{p} {f}'` with
//! and without `-p taquin-py`.
