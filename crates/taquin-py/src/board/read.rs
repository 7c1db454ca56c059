//! Boards, goals and solutions from Python's values.

use pyo3::prelude::*;
use taquin::error::Error;
use taquin::read::{self, Claim, ReadError, ReadOptions};
use taquin::{Board, Goal, Label, Size, Task};

use super::class::PyBoard;
use crate::errors::{Pythonic, invalid, raise};
use crate::values::{items, text};

/// What the caller has said of its boards.
#[derive(Clone, Copy)]
pub struct Reading {
    pub size: Option<Size>,
    /// Whether a goal is to come, which may call for identical tiles. [`give_goal`] then finds out if it does.
    pub has_goal: bool,
}

impl From<Option<Size>> for Reading {
    fn from(size: Option<Size>) -> Self {
        Self { size, has_goal: false }
    }
}

/// A board that came as a list of integers, or as a list of such lists.
struct Rows {
    is_flat: bool,
    rows: Vec<Vec<i64>>,
}

/// The tiles in a flat list of integers, in which `None` is the blank.
fn numbers(items: &[Bound<'_, PyAny>]) -> Option<Vec<i64>> {
    items.iter().map(|item| if item.is_none() { Some(0) } else { item.extract().ok() }).collect()
}

/// The rows of a list of integers or of a list of such lists. Any other value is left to the reader of text.
fn rows(source: &Bound<'_, PyAny>) -> PyResult<Option<Rows>> {
    let Some(outer) = items(source)?.filter(|outer| !outer.is_empty()) else { return Ok(None) };
    let inner: Vec<_> = outer.iter().map(items).collect::<PyResult<_>>()?;
    if inner.iter().all(Option::is_none) {
        return Ok(numbers(&outer).map(|row| Rows { is_flat: true, rows: vec![row] }));
    }
    let rows = inner.iter().map(|row| numbers(row.as_ref()?)).collect::<Option<_>>();
    Ok(rows.map(|rows| Rows { is_flat: false, rows }))
}

/// Numbers in lists have their own shape, and none is a label or a size, as one in text may be.
fn of_rows(Rows { is_flat, rows }: Rows, Reading { size, has_goal }: Reading) -> Result<Board, String> {
    let width = rows[0].len();
    let cells = rows[0].len() * rows.len();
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
    let tiles: Vec<u32> = Board::tiles_of(&rows.concat()).collect();
    let labelled = if has_goal { Board::labelled(size, tiles.clone()).ok() } else { None };
    labelled.map_or_else(|| Board::new(size, tiles), Ok).map_err(|error| error.to_string())
}

fn of_text(source: &Bound<'_, PyAny>, Reading { size, has_goal }: Reading) -> PyResult<Vec<Task>> {
    let text = text(source)?;
    let excused = |error: ReadError| if has_goal { error.into_board().map(Task::from) } else { Err(error) };
    let boards = read::read_boards(&text, &ReadOptions { size, extra: None })
        .and_then(|boards| boards.tasks().map(|task| task.or_else(excused)).collect());
    let hint = if text.len() < 4096 && std::path::Path::new(&text).is_file() {
        "; to read that file, give a pathlib.Path"
    } else {
        ""
    };
    boards.map_err(|error| invalid(format_args!("{}{hint}", Error::from(error).explain(&Pythonic))))
}

/// Every board in a value. In a list of boards, each may have any form.
pub fn all(source: &Bound<'_, PyAny>, reading: impl Into<Reading>) -> PyResult<Vec<Task>> {
    let reading = reading.into();
    if source.is_instance_of::<PyBoard>() {
        return Ok(vec![one(source, reading)?]);
    }
    let Some(each) = items(source)? else { return of_text(source, reading) };
    // A list of lists of rows is a batch, and the reader of text would lose their shape.
    let is_grid = |item: &Bound<'_, PyAny>| matches!(rows(item), Ok(Some(Rows { is_flat: false, .. })));
    // Rows that could each be a board are a batch, unless all together are one.
    let is_board = |item: &Bound<'_, PyAny>| one(item, reading).is_ok_and(|task| task.board.size().cells() > 1);
    if each.len() > 1
        && !each.iter().any(is_grid)
        && let Ok(board) = one(source, reading)
    {
        return Ok(vec![board]);
    } else if !each.is_empty() && !each.iter().any(|item| is_grid(item) || is_board(item)) {
        return Ok(vec![one(source, reading)?]);
    }
    let numbered = |(index, item): (usize, &Bound<'_, PyAny>)| {
        one(item, reading).map_err(|error| invalid(format_args!("board {index}: {}", error.value(source.py()))))
    };
    each.iter().enumerate().map(numbered).collect()
}

pub fn one(source: &Bound<'_, PyAny>, reading: impl Into<Reading>) -> PyResult<Task> {
    let reading = reading.into();
    if let Ok(board) = source.cast::<PyBoard>() {
        return Ok(board.get().0.clone());
    } else if let Some(rows) = rows(source)? {
        return of_rows(rows, reading).map(Task::from).map_err(invalid);
    }
    let [board] = <[Task; 1]>::try_from(of_text(source, reading)?)
        .map_err(|boards| invalid(format_args!("expected one board, but there are {}", boards.len())))?;
    // The reader of text would take the other items of a list that holds a whole board for notes, and drop them.
    let parts = items(source)?.unwrap_or_default();
    let is_whole = |part: &Bound<'_, PyAny>| of_text(part, reading).is_ok_and(|boards| boards.contains(&board));
    if parts.len() > 1 && parts.iter().any(is_whole) {
        return Err(invalid(format_args!("expected one board, but the list has {} items", parts.len())));
    }
    Ok(board)
}

/// Gives a board its goal. Repeated or high numbers are a mistake unless that goal is no ordinary one either.
pub fn give_goal(task: &mut Task, goal: Goal) -> PyResult<()> {
    let board = &task.board;
    let is_only_numbers = || board.labels().all(|label| label.as_char().is_none());
    if !board.is_ordinary() && is_only_numbers() && goal.board(board.size()).is_ok() {
        Board::new(board.size(), board.tiles().to_vec()).map_err(invalid)?;
    }
    task.goal = Some(goal);
    Ok(())
}

pub fn claim(source: &Bound<'_, PyAny>, task: &Task) -> PyResult<Claim> {
    read::read_claim(&text(source)?, task).map_err(raise)
}

/// `size` shapes a goal that is given as a flat list.
pub fn goal(source: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Goal> {
    if items(source)?.is_some() {
        let read = |size| one(source, Reading { size, has_goal: true });
        return Ok(Goal::Board(read(size).or_else(|_| read(None))?.board));
    }
    read::read_goal(&text(source)?, size).map_err(|error| raise(Error::from(error).at("goal")))
}

/// Refuses a board that is to become an array, unless all its cells are numbers.
pub fn refuse_characters(board: &Board) -> PyResult<()> {
    if board.labels().any(|label| label.as_char().is_some() && label != Label::ANY) {
        return Err(invalid("an array holds only numbers, and no letters or walls; use a list of boards, or tolist()"));
    }
    Ok(())
}
