//! The class itself.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use taquin::Task;

/// An arrangement of the tiles, with 0 for the blank. It cannot be changed.
///
/// `source` is text in any form that the command line reads, a path to a file of it, a flat or nested list, or an
/// array. `size`, as in "3x2", shapes a flat list that is not square.
///
/// A board carries `goal`, or else any goal that its source has, to every call that is not given another. Boards with
/// the same tiles are equal whatever their goals.
#[pyclass(name = "Board", module = "taquin", frozen, eq, hash)]
pub struct PyBoard(pub Task);

impl PartialEq for PyBoard {
    fn eq(&self, other: &Self) -> bool {
        self.0.board == other.0.board
    }
}

impl Hash for PyBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.board.hash(state);
    }
}
