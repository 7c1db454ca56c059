//! Boards that have a line for each row, with perhaps a size line, a header row or an index column.

use super::aligned::{self, AlignedBlank};
use super::assemble::{Assembler, RowError, trim};
use super::missing_row;
use crate::Size;
use crate::read::boards::Boards;
use crate::read::error::{Cause, ReadError};
use crate::read::scan::scanned::{Line, LineKind, ScannedText};
use crate::read::scan::skipped::lack_one_tile;
use crate::read::text::cell::Cell;
use crate::read::text::tokens::is_word;

/// Adds the board in a block of rows, or the boards if several stand one on another.
pub(super) fn push_grids(assembler: &mut Assembler, block: &[Line], given: Option<Size>, boards: &mut Boards) {
    let error = match read(assembler, block, given) {
        Ok(size) => return boards.push(Ok((size, &assembler.tiles))),
        Err(error) if error.board().is_some() => return boards.push(Err(error)),
        Err(error) => error,
    };
    let Ok((rows, given)) = below_size_line(assembler.scanned, block, given) else { return boards.push(Err(error)) };
    let Some(height) = stacked_height(assembler.scanned, rows, given) else { return boards.push(Err(error)) };
    for grid in rows.chunks(height) {
        let size = read(assembler, grid, given);
        boards.push(size.map(|size| (size, &assembler.tiles[..])));
    }
}

/// Reads lines as one board, and leaves its tiles in the assembler.
pub(super) fn read(assembler: &mut Assembler, block: &[Line], given: Option<Size>) -> Result<Size, ReadError> {
    let scanned = assembler.scanned;
    if let Some(unclosed) = block.iter().find(|line| line.kind == LineKind::Unclosed) {
        return Err(Cause::Unclosed.at(unclosed.number));
    }
    let (rows, size) = below_size_line(scanned, block, given)?;
    let error = match assemble(assembler, rows, size, |row| row) {
        Ok(found) => return missing_row::check(scanned, rows, found, size).map(|()| found),
        Err(error) => error.cause.at(rows[error.row].number),
    };
    if let Some(found) = without_headings(assembler, rows, size) {
        return Ok(found);
    }
    // The second attempt is on the whole block: in a grid two wide, the row with the blank looks like a size line.
    with_spaces_for_blank(assembler, rows, size)
        .or_else(|| with_spaces_for_blank(assembler, block, given))
        .unwrap_or(Err(error))
}

/// Reads rows whose blank is only spaces. `None` if they are not of that kind.
fn with_spaces_for_blank(
    assembler: &mut Assembler,
    rows: &[Line],
    given: Option<Size>,
) -> Option<Result<Size, ReadError>> {
    match aligned::find_blank(assembler.scanned, rows)? {
        AlignedBlank::Filled(cells) => assembler.rows(&cells, given).ok().map(Ok),
        AlignedBlank::Unwritten { row } => {
            let tiles = rows.iter().flat_map(|row| assembler.scanned.filled(row));
            if lack_one_tile(tiles) { Some(Err(Cause::UnwrittenBlank.at(rows[row].number))) } else { None }
        }
    }
}

/// Assembles one board from the `part` of each row that holds its cells.
fn assemble(
    assembler: &mut Assembler,
    rows: &[Line],
    given: Option<Size>,
    part: impl Fn(&[Cell]) -> &[Cell],
) -> Result<Size, RowError> {
    let scanned = assembler.scanned;
    if rows.iter().all(|row| scanned.lone_number(row).is_some()) {
        return column(assembler, rows, given);
    }
    if let [line] = rows
        && (line.kind != LineKind::Framed || given.is_some())
    {
        return assembler.line(part(scanned.cells_of(line)), given).map_err(|error| error.cause.into());
    }
    let cells = rows.iter().map(|row| part(scanned.cells_of(row))).collect::<Vec<_>>().join(&Cell::ROW_BREAK);
    assembler.rows(&cells, given).map_err(|error| RowError { row: error.row.min(rows.len() - 1), ..error })
}

/// Bare numbers, one a line, are a flat list as often as a board one cell wide.
fn column(assembler: &mut Assembler, rows: &[Line], given: Option<Size>) -> Result<Size, RowError> {
    let cells: Vec<_> = rows.iter().flat_map(|row| assembler.scanned.filled(row)).collect();
    let size = assembler.flat(&cells, given)?;
    match Size::new(1, cells.len()) {
        Ok(column) if given.is_none() && size.is_line() => Ok(column),
        Ok(other) if given.is_none() => Err(Cause::AmbiguousShape { one: size, other }.into()),
        _ => Ok(size),
    }
}

/// The rows of a block, and their size if a first line such as `3` or `3x2` gives it.
pub(super) fn below_size_line<'l>(
    scanned: &ScannedText,
    block: &'l [Line],
    given: Option<Size>,
) -> Result<(&'l [Line], Option<Size>), ReadError> {
    let first = &block[0];
    let rows = &block[1..];
    let is_size = |&side: &u32| match rows {
        // `1` above `0` is the smallest board in the Princeton form, unless a column is asked for.
        [only] if side == 1 && scanned.lone_number(only) == Some(0) => given.is_none_or(|size| size.cells() == 1),
        [next, ..] if scanned.lone_number(next).is_some() => is_tile_a_line(scanned, rows, side),
        _ => side > 0 && !rows.is_empty(),
    };
    let written = match scanned.lone_number(first).filter(is_size) {
        Some(side) => Size::new(side as usize, side as usize),
        None if first.kind == LineKind::Size => scanned.written_size(first),
        None => return Ok((block, first.size.or(given))),
    };
    let found = written.map_err(|error| Cause::from(error).at(first.number))?;
    match given {
        Some(given) if given != found => Err(Cause::WrongSize { found, given }.at(first.number)),
        _ if rows.is_empty() => Err(Cause::MissingBoard.at(first.number)),
        _ => Ok((rows, Some(found))),
    }
}

/// Whether the rows are the tiles of a square with this side, one on each.
fn is_tile_a_line(scanned: &ScannedText, rows: &[Line], side: u32) -> bool {
    side > 1 && rows.len() as u64 == u64::from(side).pow(2) && rows.iter().all(|row| scanned.lone_number(row).is_some())
}

/// Tries the rows without what tables put around them. Only a reading that gives a valid board counts.
fn without_headings(assembler: &mut Assembler, rows: &[Line], given: Option<Size>) -> Option<Size> {
    let scanned = assembler.scanned;
    let (first, below) = rows.split_first()?;
    if let Some(size) = below_sides(assembler, first, below, given) {
        return Some(size);
    }
    let first_cells = |rows: &[Line]| rows.iter().filter_map(|row| scanned.filled(row).next()).collect::<Vec<_>>();
    let has_header = |from| scanned.filled(first).count() > 1 && counts_up(scanned.filled(first), from);
    let has_index = |rows| (0..=1).any(|from| counts_up(first_cells(rows).into_iter(), from));
    let mut attempt = |applies: bool, rows: &[Line], part: &dyn Fn(&[Cell]) -> &[Cell]| {
        if !applies || rows.len() < 2 {
            return None;
        }
        assemble(assembler, rows, given, part).ok().filter(|size| !size.is_line())
    };
    let has_text = rows.iter().any(|row| scanned.filled(row).any(|cell| scanned.text(cell).is_some()));
    // In turn: without words beside the rows, a header row, an index column, or both of the last two. A word beside a
    // row is a name or a note. Were it a mistyped tile, the row would be ragged without it.
    attempt(has_text, rows, &|row| trim(row, |cell| scanned.text(cell).is_some_and(is_word)))
        .or_else(|| attempt(has_header(0), below, &|row| row))
        .or_else(|| attempt(has_index(rows), rows, &without_index))
        .or_else(|| attempt((has_header(0) || has_header(1)) && has_index(below), below, &without_index))
}

/// A board below a size that looks like a row: `3 2`, or `3,,` from a spreadsheet. The rows show which is the width.
fn below_sides(assembler: &mut Assembler, first: &Line, below: &[Line], given: Option<Size>) -> Option<Size> {
    if below.is_empty() {
        return None;
    }
    let numbers: Vec<Cell> = assembler.scanned.filled(first).take(3).collect();
    let sides = match numbers[..] {
        [side] => Size::new(side.0 as usize, side.0 as usize).ok()?,
        [one, other] => Size::new(one.0 as usize, other.0 as usize).ok()?,
        _ => return None,
    };
    assemble(assembler, below, given, |row| row).ok().filter(|&size| size == sides || size == sides.transposed())
}

fn without_index(row: &[Cell]) -> &[Cell] {
    row.iter().position(|cell| cell.is_filled()).map_or(row, |index| &row[index + 1..])
}

pub(super) fn counts_up(cells: impl Iterator<Item = Cell>, from: u32) -> bool {
    cells.zip(from..).all(|(cell, number)| cell == Cell(number))
}

/// The height of each grid, when several of one size follow each other with no gap.
fn stacked_height(scanned: &ScannedText, rows: &[Line], given: Option<Size>) -> Option<usize> {
    let width = rows.iter().map(|row| scanned.filled(row).count()).max().filter(|&width| width > 0)?;
    let numbers = || rows.iter().flat_map(|row| scanned.filled(row)).filter_map(Cell::number);
    let by_largest_tile = (numbers().max()? as usize).div_ceil(width);
    // One tall grid with a mistake has many tiles that are too large for a part of it.
    let is_stack = |&height: &usize| {
        let too_large = || numbers().filter(|&tile| tile as usize > width * height).count();
        height > 1 && height < rows.len() && rows.len().is_multiple_of(height) && too_large() * 8 < width * rows.len()
    };
    match given {
        Some(size) => Some(size.height()).filter(is_stack),
        None => [by_largest_tile, width].into_iter().find(is_stack),
    }
}
