//! Boards and moves, and reading them.

mod boards;
mod read_boards;
mod read_damage;
mod read_moves;
mod sort;
