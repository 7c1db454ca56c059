//! Reads boards and moves as people write them. `docs/boards.md` lists the forms.
//!
//! `format` decides what kind of text it has been given. Plain text then becomes boards in three stages:
//!
//! 1. `text` recognises pieces of a line: tokens, compact digits, bracketed lists, names such as `goal`.
//! 2. `scan` sorts the lines into cells, sizes, gaps and prose.
//! 3. `layout` decides which lines belong to one board, and shapes and checks each board.
//!
//! For JSON and tables, `structured` finds the fields that hold boards and sends each through the same stages.
//! `solutions` reads moves, and finds those of a given board in a file of many.
//!
//! Two rules hold throughout. Text that could be a board is never skipped: it is read, or it is an error. And a board
//! that is named as a goal is not listed among the boards, but becomes the goal of others.
//!
//! Nothing else in this crate depends on the reader.

mod boards;
mod error;
mod format;
mod layout;
mod options;
mod scan;
mod solutions;
mod structured;
mod text;

pub use boards::Boards;
pub use error::{Ambiguity, ReadError};
pub use format::{read_boards, read_goal};
pub use options::{Extra, ReadOptions};
pub use solutions::{Claim, Solutions, WrittenMoves, read_claim, read_moves};
pub use text::encoding::{MAX_INPUT_BYTES, decode};
