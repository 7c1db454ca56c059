//! What a `Board` can do.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use taquin::picture::Painter;
use taquin::read::read_moves;
use taquin::{Goal, Label, Task};

use super::class::PyBoard;
use super::read::{self, refuse_characters};
use crate::errors::{invalid, raise};
use crate::values::{self, text};

#[derive(IntoPyObject)]
enum Cell {
    Number(u32),
    Character(char),
}

impl From<Label> for Cell {
    fn from(label: Label) -> Self {
        label.as_char().map_or(Self::Number(label.0), Self::Character)
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source, size=None, goal=None))]
    fn new<'py>(
        source: &Bound<'py, PyAny>,
        size: Option<Bound<'py, PyAny>>,
        goal: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let size = size.as_ref().map(values::size).transpose()?;
        let mut task = read::one(source, read::Reading { size, has_goal: goal.is_some() })?;
        if let Some(goal) = goal {
            let goal = read::goal(&goal, Some(task.board.size()))?;
            read::give_goal(&mut task, goal)?;
        }
        Ok(Self(task))
    }

    /// Its own goal: a name, an ordinary board, the text of any other, or None if it has none.
    #[getter]
    fn goal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0.goal {
            Some(Goal::Board(board)) if board.is_ordinary() => Self(board.clone().into()).into_bound_py_any(py),
            named => named.as_ref().map(Goal::to_string).into_bound_py_any(py),
        }
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.board.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.board.size().height()
    }

    /// The tiles, row by row. A letter or a wall is a string.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.board.labels().map(Cell::from))
    }

    /// The rows, as lists.
    fn tolist(&self) -> Vec<Vec<Cell>> {
        let row = |tiles: &[u32]| tiles.iter().map(|&tile| Label(tile).into()).collect();
        self.0.board.tiles().chunks(self.width()).map(row).collect()
    }

    /// The board after some moves. A letter is the way that the tile slides.
    fn after(&self, moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        let moves = read_moves(&text(moves)?, &self.0.board).map_err(raise)?;
        Ok(Self(Task { board: taquin::play(&self.0.board, &moves).map_err(raise)?, goal: self.0.goal.clone() }))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(invalid("a board becomes an array only by a copy"));
        }
        refuse_characters(&self.0.board)?;
        py.import("numpy")?.call_method1("array", (self.tolist(), dtype))
    }

    fn __str__(&self) -> String {
        self.0.board.drawn().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        let size = if self.height() == 1 { format!(", size='{}'", self.0.board.size()) } else { String::new() };
        let goal = self.0.goal.as_ref().map(|goal| format!(", goal='{goal}'")).unwrap_or_default();
        format!("Board('{}'{size}{goal})", self.0.board)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String, Option<String>)) {
        let Task { board, goal } = &self.0;
        (py.get_type::<Self>(), (board.to_string(), board.size().to_string(), goal.as_ref().map(Goal::to_string)))
    }

    fn _repr_svg_(&self) -> Option<String> {
        Some(Painter::of(&self.0.board, self.0.goal_or_default()).ok()?.svg(&self.0.board))
    }
}
