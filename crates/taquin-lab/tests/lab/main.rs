//! The laboratory's instruments, against exact values and other libraries.

mod analysis;
mod curves;
mod statistics;
