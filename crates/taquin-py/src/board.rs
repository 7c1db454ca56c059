//! `taquin.Board`, and reading boards from Python's values.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use taquin::picture::Painter;
use taquin::read::{self, ReadOptions, WrittenMoves};
use taquin::{Board, Goal, Size};

use crate::convert::{Keywords, invalid, items, raise, text};

/// An arrangement of the tiles, with 0 for the blank. It cannot be changed.
///
/// `source` is text in any form that the command line reads, a path to a file of it, a flat or nested list, or an
/// array. `size`, as in "3x2", shapes a flat list that is not square.
#[pyclass(name = "Board", module = "taquin", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);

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
    Board::new(size, rows.iter().flatten().map(|&number| Board::tile_of(number, cells)).collect())
        .map_err(|error| error.to_string())
}

fn of_text(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Vec<Board>> {
    let text = text(source)?;
    let boards =
        read::read_boards(&text, &ReadOptions { size, extra: None }).and_then(|boards| boards.iter().collect());
    let hint = if text.len() < 4096 && std::path::Path::new(&text).is_file() {
        "; to read that file, give a pathlib.Path"
    } else {
        ""
    };
    boards.map_err(|error| invalid(format_args!("{error}{hint}")))
}

/// Every board in a value. In a list of boards, each may have any form.
pub fn all(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Vec<Board>> {
    let Some(each) = items(source)?.filter(|_| !source.is_instance_of::<PyBoard>()) else {
        return if source.is_instance_of::<PyBoard>() { Ok(vec![one(source, size)?]) } else { of_text(source, size) };
    };
    // A list of lists of rows is a batch, and the reader of text would lose their shape.
    let is_grid = |item: &Bound<'_, PyAny>| matches!(rows(item), Ok(Some((false, _))));
    let alone = one(source, size).ok().filter(|_| each.len() > 1 && !each.iter().any(is_grid));
    // Rows that could each be a board are a batch, unless all together are one.
    let is_board = |item: &Bound<'_, PyAny>| one(item, size).is_ok_and(|board| board.size().cells() > 1);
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

pub fn one(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Board> {
    if let Ok(board) = source.cast::<PyBoard>() {
        return Ok(board.get().0.clone());
    } else if let Some((is_flat, rows)) = rows(source)? {
        return of_rows(is_flat, &rows, size).map_err(invalid);
    }
    let [board] = <[Board; 1]>::try_from(of_text(source, size)?)
        .map_err(|boards| invalid(format_args!("expected one board, but there are {}", boards.len())))?;
    // The reader of text would take the other items of a list that holds a whole board for notes, and drop them.
    let parts = items(source)?.unwrap_or_default();
    let is_whole = |part: &Bound<'_, PyAny>| of_text(part, size).is_ok_and(|boards| boards.contains(&board));
    if parts.len() > 1 && parts.iter().any(is_whole) {
        return Err(invalid(format_args!("expected one board, but the list has {} items", parts.len())));
    }
    Ok(board)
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
