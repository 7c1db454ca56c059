//! Tables for the multi-tile metric, on boards of up to 16 cells.
//!
//! A move here may slide several tiles, so tables of disjoint tiles do not add up. Instead every tile is kept, but only
//! by one of up to four *labels*.
//!
//! Shortest solutions alternate between rows and columns, and a move along a row keeps the order in which the tiles are
//! read. So an entry stands for all the boards with one order of labels and the blank in one row, and holds the fewest
//! moves left *after* the best move along that row. That makes a table as many times smaller as the board is wide. A
//! board that is to move along a column is looked up transposed: the two ways of seeing it are its *views*.

mod build;
mod labelling;
mod packed;
mod ranking;
mod table;

pub(super) use self::build::build;
pub(super) use self::labelling::Labelling;
pub(crate) use self::labelling::{LABELLINGS, cell_in_view, views};
pub use self::packed::MAX_MULTI_CELLS;
pub(crate) use self::packed::Slide;
pub(super) use self::ranking::Ranking;
pub(crate) use self::table::LineTable;
