//! Boards in bulk, as NumPy arrays.

use std::ops::ControlFlow;

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::{Board, Budget, DistanceScrambler, Distances, Error, Scrambler, Size, Task, defaults, values};

use crate::board::PyBoard;
use crate::convert::{Keywords, invalid, raise};
use crate::runtime;

type Flat<'py, T> = Bound<'py, PyArray1<T>>;

/// The shape and the tiles of an array of this type.
fn tiles_as<T: Element + Copy + TryInto<i64>>(array: &Bound<'_, PyAny>) -> Option<(Vec<usize>, Vec<u32>)> {
    let array = array.extract::<PyReadonlyArrayDyn<'_, T>>().ok()?;
    let cells: usize = array.shape().iter().skip(1).product();
    let view = array.as_array();
    let in_order = view.as_standard_layout();
    let (mut tiles, mut numbers) = (Vec::with_capacity(in_order.len()), Vec::new());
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
    let (metric, time_limit, (tables, budget)) = (keywords.metric()?, keywords.time_limit()?, keywords.means()?);
    Ok((Distances { goal: goal.board(size).map_err(raise)?, metric, time_limit, tables }, tiles, budget))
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
    let (py, (distances, tiles, budget)) = (array.py(), prepare(array, keywords)?);
    let work = || match with_moves {
        true => distances.with_optimal_moves(&tiles, &budget).map(|rows| rows.into_iter().unzip()),
        false => distances.of(&tiles, &budget).map(|lengths| (lengths, Vec::new())),
    };
    let (lengths, moves): (Vec<i32>, Vec<[bool; 4]>) = runtime::run(py, &budget, work)?.map_err(raise)?;
    Ok((PyArray1::from_vec(py, lengths), PyArray1::from_vec(py, moves.into_flattened())))
}

/// So many scrambles, as an array of shape (count, height, width) or as a list of boards.
#[pyfunction]
pub fn scramble(as_array: bool, keywords: &Bound<'_, PyDict>) -> PyResult<Py<PyAny>> {
    let (py, mut keywords) = (keywords.py(), Keywords::new(keywords)?);
    let size = keywords.size()?;
    let given_goal = keywords.goal(size)?;
    let goal = given_goal.clone().unwrap_or_default();
    let goal = goal.board(size.or(goal.size()).unwrap_or_else(defaults::scramble_size)).map_err(raise)?;
    let (size, count) = (goal.size(), keywords.read("count", values::count)?.unwrap_or(1) as usize);
    let (seed, distance) = (
        keywords.read("seed", values::count)?.unwrap_or_else(taquin::fresh_seed),
        keywords.read("distance", values::count)?,
    );
    let (time_limit, (tables, budget)) = (keywords.time_limit()?, keywords.means()?);
    let mut tiles = Vec::new();
    tiles
        .try_reserve_exact(count.saturating_mul(size.cells()))
        .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    let mut failure = None;
    match distance
        .map(|distance| DistanceScrambler::new(goal.clone(), distance, seed, tables))
        .transpose()
        .map_err(invalid)?
    {
        Some(scrambler) => runtime::run(py, &budget, || {
            scrambler.boards(count, time_limit, &budget, |_, board| {
                failure = board.map(|board| tiles.extend(board.tiles())).err();
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }),
        None => runtime::run(py, &budget, || {
            let (scrambler, numbers) =
                (Scrambler::new(goal, seed), (0..count as u64).take_while(|_| !budget.cancel().is_cancelled()));
            numbers.for_each(|number| tiles.extend(scrambler.board(number).tiles()));
        }),
    }?;
    failure.map_or(Ok(()), |error| Err(raise(Error::Limit(error.to_string()))))?;
    if as_array {
        let signed: Vec<i32> = tiles.into_iter().map(u32::cast_signed).collect();
        return Ok(PyArray1::from_vec(py, signed).reshape([count, size.height(), size.width()])?.into_any().unbind());
    }
    let with_goal = |board: Board| PyBoard(Task { board, goal: given_goal.clone() });
    let boards =
        tiles.chunks(size.cells()).map(|tiles| Board::new(size, tiles.to_vec()).map(with_goal).map_err(invalid));
    Ok(boards.collect::<PyResult<Vec<_>>>()?.into_pyobject(py)?.unbind())
}
