//! `taquin.Board`, and reading boards from Python's values.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};
use taquin::picture::Painter;
use taquin::read::{self, ReadOptions, WrittenMoves};
use taquin::{Board, Goal, Size};

use crate::convert::{Keywords, invalid, raise, text};

/// An arrangement of the tiles, with 0 for the blank. It cannot be changed.
///
/// `source` is text in any form that the command line reads, a path to a file of it, a flat or nested list, or an
/// array. `size`, as in "3x2", shapes a flat list that is not square.
#[pyclass(name = "Board", module = "taquin", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);

/// Every board in a value. In a list of boards, each may have any form.
pub fn all(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Vec<Board>> {
    if let Ok(board) = source.cast::<PyBoard>() {
        return Ok(vec![board.get().0.clone()]);
    }
    let is_whole = |item: Bound<'_, PyAny>| {
        item.is_instance_of::<PyBoard>() || item.extract::<String>().is_ok_and(|text| text.contains('/'))
    };
    if (source.is_instance_of::<PyList>() || source.is_instance_of::<PyTuple>())
        && source.try_iter()?.flatten().any(is_whole)
    {
        return source.try_iter()?.map(|item| one(&item?, size)).collect();
    }
    let boards = read::read_boards(&text(source)?, &ReadOptions { size, extra: None }).map_err(raise)?;
    boards.iter().collect::<Result<_, _>>().map_err(raise)
}

pub fn one(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Board> {
    let boards = <[Board; 1]>::try_from(all(source, size)?);
    boards
        .map(|[board]| board)
        .map_err(|boards| invalid(format_args!("expected one board, but there are {}", boards.len())))
}

pub fn moves(source: &Bound<'_, PyAny>, board: &Board) -> PyResult<WrittenMoves> {
    read::read_moves(&text(source)?, board).map_err(raise)
}

fn size_of(py: Python<'_>, size: Option<Bound<'_, PyAny>>) -> PyResult<Option<Size>> {
    let keywords = PyDict::new(py);
    keywords.set_item("size", size).and_then(|()| Keywords::new(&keywords)?.size())
}

/// Every board in some text, a file, a list or an array, as the command line reads them.
#[pyfunction]
#[pyo3(signature = (source, size=None))]
pub fn read_boards(source: &Bound<'_, PyAny>, size: Option<Bound<'_, PyAny>>) -> PyResult<Vec<PyBoard>> {
    Ok(all(source, size_of(source.py(), size)?)?.into_iter().map(PyBoard).collect())
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source, size=None))]
    fn new(source: &Bound<'_, PyAny>, size: Option<Bound<'_, PyAny>>) -> PyResult<Self> {
        one(source, size_of(source.py(), size)?).map(Self)
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    /// The tiles, row by row.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.tiles())
    }

    /// The rows, as lists.
    fn tolist(&self) -> Vec<&[u32]> {
        self.0.tiles().chunks(self.width()).collect()
    }

    /// The board after some moves. A letter is the way that the tile slides.
    fn after(&self, moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        taquin::play(&self.0, &self::moves(moves, &self.0)?).map(Self).map_err(invalid)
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
        self.0.drawn().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        let size = if self.height() == 1 { format!(", size='{}'", self.0.size()) } else { String::new() };
        format!("Board('{}'{size})", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.0.size().to_string()))
    }

    fn _repr_svg_(&self) -> Option<String> {
        Some(Painter::new(self.0.size(), &Goal::Last).ok()?.svg(&self.0))
    }
}
