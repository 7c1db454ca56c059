//! Boards in bulk, as NumPy arrays.

use std::ops::ControlFlow;

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::settings::Operation;
use taquin::{Board, Budget, Distance, Distances, Scrambles, Size, Task, defaults};

use crate::board::PyBoard;
use crate::errors::{invalid, raise};
use crate::keywords::Keywords;
use crate::runtime;

type Flat<'py, T> = Bound<'py, PyArray1<T>>;

/// An array has only numbers, so these stand for the distances that are none.
pub const UNSOLVABLE: i32 = -1;
pub const UNPROVEN: i32 = -2;

fn as_number(distance: Distance) -> i32 {
    match distance {
        Distance::Exact(moves) => moves.cast_signed(),
        Distance::Unsolvable => UNSOLVABLE,
        Distance::Unproven => UNPROVEN,
    }
}

/// The shape and the tiles of an array of this type.
fn tiles_as<T: Element + Copy + TryInto<i64>>(array: &Bound<'_, PyAny>) -> Option<(Vec<usize>, Vec<u32>)> {
    let array = array.extract::<PyReadonlyArrayDyn<'_, T>>().ok()?;
    let cells: usize = array.shape().iter().skip(1).product();
    let view = array.as_array();
    let in_order = view.as_standard_layout();
    let mut tiles = Vec::with_capacity(in_order.len());
    let mut numbers = Vec::new();
    for board in in_order.as_slice()?.chunks(cells.max(1)) {
        numbers.clear();
        numbers.extend(board.iter().map(|&number| number.try_into().unwrap_or(i64::MAX)));
        tiles.extend(Board::tiles_of(&numbers));
    }
    Some((array.shape().to_vec(), tiles))
}

fn prepare(array: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<(Distances, Vec<u32>, Budget)> {
    let readers = [
        tiles_as::<i64>,
        tiles_as::<u8>,
        tiles_as::<i32>,
        tiles_as::<i8>,
        tiles_as::<i16>,
        tiles_as::<u16>,
        tiles_as::<u32>,
        tiles_as::<u64>,
    ];
    let (shape, tiles) = readers
        .iter()
        .find_map(|read| read(array))
        .ok_or_else(|| PyTypeError::new_err("expected an array of integers"))?;
    let mut keywords = Keywords::new(keywords)?;
    let given = keywords.size()?;
    let own = match shape[..] {
        [_, height, width] => Some(Size::new(width, height).map_err(invalid)?),
        [_, cells] => given.or(Size::new(cells.isqrt(), cells.isqrt()).ok()).filter(|size| size.cells() == cells),
        _ => {
            return Err(invalid(format_args!(
                "expected an array of shape (n, cells) or (n, height, width), not {shape:?}"
            )));
        }
    };
    let goal = keywords.goal(own)?.unwrap_or_default();
    let size = own.or(goal.size()).filter(|&size| {
        given.is_none_or(|given| given == size) && size.cells() == shape[1..].iter().product::<usize>()
    });
    let size = size
        .ok_or_else(|| invalid(format_args!("an array of shape {shape:?} needs a size=\"WIDTHxHEIGHT\" that fits each of its boards; one board alone goes in a list")))?;
    let settings = keywords.settings(Operation::Distances)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let goal = goal.board(size).map_err(raise)?;
    Ok((Distances { goal, metric: settings.request.metric, time_limit: settings.time_limit, tables }, tiles, budget))
}

/// Checks every row, before the array is cut into parts whose rows would have other numbers.
#[pyfunction]
pub fn checked_rows(array: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<()> {
    let (distances, tiles, _) = prepare(array, keywords)?;
    let mut rows = 0..tiles.len() / distances.goal.size().cells();
    array.py().detach(|| rows.try_for_each(|index| distances.board_at(&tiles, index).map(drop))).map_err(raise)
}

/// The distances and, if asked for, the flat mask of optimal moves.
#[pyfunction]
pub fn distances<'py>(
    array: &Bound<'py, PyAny>,
    with_moves: bool,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Flat<'py, i32>, Flat<'py, bool>)> {
    let py = array.py();
    let (distances, tiles, budget) = prepare(array, keywords)?;
    let work = || -> Result<(Vec<i32>, Vec<[bool; 4]>), taquin::Error> {
        if with_moves {
            let rows = distances.with_optimal_moves(&tiles, &budget)?;
            Ok(rows.into_iter().map(|(distance, moves)| (as_number(distance), moves)).unzip())
        } else {
            Ok((distances.of(&tiles, &budget)?.into_iter().map(as_number).collect(), Vec::new()))
        }
    };
    let (lengths, moves) = runtime::run(py, &budget, work)?.map_err(raise)?;
    Ok((PyArray1::from_vec(py, lengths), PyArray1::from_vec(py, moves.into_flattened())))
}

/// So many scrambles, as an array of shape (count, height, width) or as a list of boards.
#[pyfunction]
pub fn scramble(as_array: bool, keywords: &Bound<'_, PyDict>) -> PyResult<Py<PyAny>> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let size = keywords.size()?;
    let given_goal = keywords.goal(size)?;
    let goal = given_goal.clone().unwrap_or_default();
    let goal = goal.pattern(size.or(goal.size()).unwrap_or_else(defaults::scramble_size)).map_err(raise)?;
    if as_array {
        crate::board::refuse_characters(&goal)?;
    }
    let size = goal.size();
    let settings = keywords.settings(Operation::Scramble)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let scrambles = Scrambles::new(goal, &settings, tables).map_err(raise)?;
    let count = scrambles.count() as usize;

    let mut tiles = Vec::new();
    tiles
        .try_reserve_exact(count.saturating_mul(size.cells()))
        .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    let keep = |_, board: Board| {
        tiles.extend(board.tiles());
        ControlFlow::Continue(())
    };
    runtime::run(py, &budget, || scrambles.draw(&budget, keep))?.map_err(raise)?;

    if as_array {
        let signed: Vec<i32> = tiles.into_iter().map(u32::cast_signed).collect();
        return Ok(PyArray1::from_vec(py, signed).reshape([count, size.height(), size.width()])?.into_any().unbind());
    }
    let with_goal = |board: Board| PyBoard(Task { board, goal: given_goal.clone() });
    let boards =
        tiles.chunks(size.cells()).map(|tiles| Board::labelled(size, tiles.to_vec()).map(with_goal).map_err(invalid));
    Ok(boards.collect::<PyResult<Vec<_>>>()?.into_pyobject(py)?.unbind())
}
