//! `taquin.Board`, and reading boards from Python's values.

use std::hash::{Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use taquin::picture::Painter;
use taquin::read::{self, Claim, ReadOptions};
use taquin::{Board, Goal, Size, Task};

use crate::convert::{Keywords, invalid, items, raise, text};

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

/// The tiles in a flat list of integers, in which `None` is the blank.
fn numbers(items: &[Bound<'_, PyAny>]) -> Option<Vec<i64>> {
    items.iter().map(|item| if item.is_none() { Some(0) } else { item.extract().ok() }).collect()
}

/// The rows of a list of integers or of a list of such lists. Any other value is left to the reader of text.
fn rows(source: &Bound<'_, PyAny>) -> PyResult<Option<(bool, Vec<Vec<i64>>)>> {
    let Some(outer) = items(source)?.filter(|outer| !outer.is_empty()) else { return Ok(None) };
    let inner: Vec<_> = outer.iter().map(items).collect::<PyResult<_>>()?;
    Ok(match inner.iter().all(Option::is_none) {
        true => numbers(&outer).map(|row| (true, vec![row])),
        false => inner.iter().map(|row| numbers(row.as_ref()?)).collect::<Option<_>>().map(|rows| (false, rows)),
    })
}

/// Numbers in lists have their own shape, and none is a label or a size, as one in text may be.
fn of_rows(is_flat: bool, rows: &[Vec<i64>], size: Option<Size>) -> Result<Board, String> {
    let (width, cells) = (rows[0].len(), rows[0].len() * rows.len());
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        return Err(format!("row {row} has {} numbers, but the first has {width}", rows[row].len()));
    }
    let own = if is_flat { Size::new(cells.isqrt(), cells.isqrt()) } else { Size::new(width, rows.len()) };
    let size = match (size, own.map_err(|error| error.to_string())?) {
        (Some(size), own) if rows.len() == 1 || size == own => size,
        (Some(size), own) => return Err(format!("the size is given as {size}, but the rows make {own}")),
        (None, own) if own.cells() == cells => own,
        (None, _) => return Err(format!("{cells} numbers do not make a square; give size=\"WIDTHxHEIGHT\"")),
    };
    Board::new(size, Board::tiles_of(&rows.concat()).collect()).map_err(|error| error.to_string())
}

fn of_text(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Vec<Task>> {
    let text = text(source)?;
    let boards =
        read::read_boards(&text, &ReadOptions { size, extra: None }).and_then(|boards| boards.tasks().collect());
    let hint = if text.len() < 4096 && std::path::Path::new(&text).is_file() {
        "; to read that file, give a pathlib.Path"
    } else {
        ""
    };
    boards.map_err(|error| invalid(format_args!("{error}{hint}")))
}

/// Every board in a value. In a list of boards, each may have any form.
pub fn all(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Vec<Task>> {
    let Some(each) = items(source)?.filter(|_| !source.is_instance_of::<PyBoard>()) else {
        return if source.is_instance_of::<PyBoard>() { Ok(vec![one(source, size)?]) } else { of_text(source, size) };
    };
    // A list of lists of rows is a batch, and the reader of text would lose their shape.
    let is_grid = |item: &Bound<'_, PyAny>| matches!(rows(item), Ok(Some((false, _))));
    let alone = one(source, size).ok().filter(|_| each.len() > 1 && !each.iter().any(is_grid));
    // Rows that could each be a board are a batch, unless all together are one.
    let is_board = |item: &Bound<'_, PyAny>| one(item, size).is_ok_and(|task| task.board.size().cells() > 1);
    if let Some(board) = alone {
        return Ok(vec![board]);
    } else if !each.is_empty() && !each.iter().any(|item| is_grid(item) || is_board(item)) {
        return Ok(vec![one(source, size)?]);
    }
    let numbered = |(index, item): (usize, &Bound<'_, PyAny>)| {
        one(item, size).map_err(|error| invalid(format_args!("board {index}: {}", error.value(source.py()))))
    };
    each.iter().enumerate().map(numbered).collect()
}

pub fn one(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Task> {
    if let Ok(board) = source.cast::<PyBoard>() {
        return Ok(board.get().0.clone());
    } else if let Some((is_flat, rows)) = rows(source)? {
        return of_rows(is_flat, &rows, size).map(Task::from).map_err(invalid);
    }
    let [board] = <[Task; 1]>::try_from(of_text(source, size)?)
        .map_err(|boards| invalid(format_args!("expected one board, but there are {}", boards.len())))?;
    // The reader of text would take the other items of a list that holds a whole board for notes, and drop them.
    let parts = items(source)?.unwrap_or_default();
    let is_whole = |part: &Bound<'_, PyAny>| of_text(part, size).is_ok_and(|boards| boards.contains(&board));
    if parts.len() > 1 && parts.iter().any(is_whole) {
        return Err(invalid(format_args!("expected one board, but the list has {} items", parts.len())));
    }
    Ok(board)
}

pub fn claim(source: &Bound<'_, PyAny>, task: &Task) -> PyResult<Claim> {
    read::read_claim(&text(source)?, task).map_err(raise)
}

fn keywords<'py>(py: Python<'py>, name: &str, value: Option<Bound<'py, PyAny>>) -> PyResult<Keywords<'py>> {
    let keywords = PyDict::new(py);
    keywords.set_item(name, value)?;
    Keywords::new(&keywords)
}

/// Every board in some text, a file, a list or an array, as the command line reads them.
#[pyfunction]
#[pyo3(signature = (source, size=None))]
pub fn read_boards<'py>(source: &Bound<'py, PyAny>, size: Option<Bound<'py, PyAny>>) -> PyResult<Vec<PyBoard>> {
    Ok(all(source, keywords(source.py(), "size", size)?.size()?)?.into_iter().map(PyBoard).collect())
}

/// The same, given `size` and `goal` as a call that solves is.
#[pyfunction]
pub fn read_tasks(source: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<PyBoard>> {
    let mut keywords = Keywords::new(keywords)?;
    let mut tasks = all(source, keywords.size()?)?;
    keywords.apply_goal(source.py(), &mut tasks, None)?;
    Ok(tasks.into_iter().map(PyBoard).collect())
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
        let mut task = one(source, keywords(source.py(), "size", size)?.size()?)?;
        task.goal = keywords(source.py(), "goal", goal)?.goal(Some(task.board.size()))?.or(task.goal);
        Ok(Self(task))
    }

    /// Its own goal: a name, a board, or None if it has none.
    #[getter]
    fn goal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0.goal {
            Some(Goal::Board(board)) => Self(board.clone().into()).into_bound_py_any(py),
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

    /// The tiles, row by row.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.board.tiles())
    }

    /// The rows, as lists.
    fn tolist(&self) -> Vec<&[u32]> {
        self.0.board.tiles().chunks(self.width()).collect()
    }

    /// The board after some moves. A letter is the way that the tile slides.
    fn after(&self, moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        let moves = read::read_moves(&text(moves)?, &self.0.board).map_err(raise)?;
        Ok(Self(Task { board: taquin::play(&self.0.board, &moves).map_err(invalid)?, goal: self.0.goal.clone() }))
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
        Some(Painter::new(self.0.board.size(), self.0.goal_or_default()).ok()?.svg(&self.0.board))
    }
}
