//! Shapes the cells of one board and checks them.

use super::{
    error::Cause,
    sheet::{Cell, Sheet},
    tokens::is_word,
};
use crate::{Board, BoardError, Size};

/// What is wrong with a board, and in which of its written rows.
pub(super) struct Fault {
    pub cause: Cause,
    pub row: usize,
}

impl<C: Into<Cause>> From<C> for Fault {
    fn from(cause: C) -> Self {
        Self { cause: cause.into(), row: 0 }
    }
}

/// Holds the tiles of the last board assembled, so that a batch needs no allocation for each.
pub(super) struct Assembler<'s> {
    pub sheet: &'s Sheet<'s>,
    pub tiles: Vec<u32>,
    seen: Vec<bool>,
}

impl<'s> Assembler<'s> {
    pub fn new(sheet: &'s Sheet<'s>) -> Self {
        Self { sheet, tiles: Vec::with_capacity(32), seen: Vec::new() }
    }

    /// A board from one line, which may have several rows.
    pub fn line(&mut self, cells: &[Cell], given: Option<Size>) -> Result<Size, Fault> {
        if cells.contains(&Cell::ROW_BREAK) { self.rows(cells, given) } else { self.flat(cells, given) }
    }

    /// A board from rows with [`Cell::ROW_BREAK`] between them.
    pub fn rows(&mut self, cells: &[Cell], given: Option<Size>) -> Result<Size, Fault> {
        let rows = || cells.split(|&cell| cell == Cell::ROW_BREAK);
        // An empty cell is the blank unless the blank is written, or its whole column is empty.
        let keep_empty = cells.contains(&Cell::EMPTY) && !cells.iter().any(|cell| cell.is_blank());
        let is_margin = if keep_empty && rows().count() > 1 { empty_columns(rows()) } else { Vec::new() };
        let kept = |row| kept_cells(row, keep_empty, &is_margin);
        self.tiles.clear();
        let (mut width, mut height, mut is_ragged) = (0, 0, false);
        for row in rows() {
            let before = self.tiles.len();
            self.push_tiles(kept(row)).map_err(|cause| Fault { cause, row: height })?;
            let found = self.tiles.len() - before;
            is_ragged |= height > 0 && found != width;
            (width, height) = (found, height + 1);
        }
        if is_ragged {
            return Err(ragged(&rows().map(|row| kept(row).count()).collect::<Vec<_>>(), given));
        }
        self.count_from_one(cells);
        let found = Size::new(width, height)?;
        match given {
            Some(given) if given != found => Err(Cause::WrongSize { found, given }.into()),
            _ => self.check(found).map_err(|error| Fault { row: faulty_cell(&error) / width, cause: error.into() }),
        }
    }

    /// A board from a list that shows no rows: a square, unless its size is given.
    pub fn flat(&mut self, cells: &[Cell], given: Option<Size>) -> Result<Size, Fault> {
        self.tiles.clear();
        let inner = trim(cells, |cell| !cell.is_filled());
        let has_blank = inner.iter().any(|cell| cell.is_blank());
        self.push_tiles(kept_cells(inner, !has_blank, &[]))?;
        if !has_blank && !inner.contains(&Cell::EMPTY) && !fits(self.tiles.len(), given) {
            // One cell is wanting, so the separator at one end marks the blank. With one at each end, nobody can tell.
            match [cells.first(), cells.last()].map(|end| end == Some(&Cell::EMPTY)) {
                [true, false] => self.tiles.insert(0, 0),
                [false, true] => self.tiles.push(0),
                _ => {}
            }
        }
        self.count_from_one(cells);
        let count = self.tiles.len();
        let size = match (given, &self.tiles[..]) {
            (_, &[number]) if number > 0 => return Err(Cause::LoneNumber(number).into()),
            (Some(size), _) => size,
            _ if count.isqrt().pow(2) == count => Size::new(count.isqrt(), count.isqrt())?,
            _ => self.only_shape()?,
        };
        Ok(self.check(size)?)
    }

    /// Whether the cells hold each tile once, whatever their shape.
    pub fn is_permutation(&mut self, cells: &[Cell]) -> bool {
        self.tiles.clear();
        self.push_tiles(cells.iter().copied().filter(|cell| cell.is_filled())).is_ok() && self.holds_each_tile()
    }

    pub fn is_word(&self, cell: Cell) -> bool {
        self.sheet.text(cell).is_some_and(is_word)
    }

    fn push_tiles(&mut self, cells: impl Iterator<Item = Cell>) -> Result<(), Cause> {
        for cell in cells {
            self.tiles.push(match cell.number() {
                Some(number) => number,
                None => self.sheet.text(cell).map_or(Ok(0), |text| Err(Cause::NotATile(text.into())))?,
            });
        }
        Ok(())
    }

    /// Renumbers the tiles of these cells if they count from 0, with -1 for the blank.
    fn count_from_one(&mut self, cells: &[Cell]) {
        if cells.contains(&Cell::MINUS_ONE) && cells.contains(&Cell::BLANK) {
            let number = |cell: &Cell| if *cell == Cell::MINUS_ONE { Some(-1) } else { cell.number().map(i64::from) };
            let numbers: Vec<i64> = cells.iter().filter_map(number).collect();
            self.tiles = Board::tiles_of(&numbers).collect();
        }
    }

    /// The shape of a list that is not square. Only a prime count has just one.
    fn only_shape(&mut self) -> Result<Size, Cause> {
        let count = self.tiles.len();
        if count > Size::MAX_SIDE.pow(2) {
            return Err(Cause::TooManyCells(count));
        }
        let has_blank = self.tiles.contains(&0);
        let height = (1..=count.isqrt()).rfind(|&height| count.is_multiple_of(height)).unwrap_or(1);
        // `1 2 3` is a board cut short sooner than a row whose blank is 3.
        if !has_blank && (height == 1 || (count + 1).isqrt().pow(2) == count + 1) || !self.holds_each_tile() {
            return Err(Cause::NotSquare { count, hint: self.hint(has_blank) });
        }
        match Size::new(count / height, height)? {
            row if height == 1 => Ok(row),
            one => Err(Cause::AmbiguousShape { one, other: one.transposed() }),
        }
    }

    /// The likeliest slip in a list of the wrong length.
    fn hint(&self, has_blank: bool) -> String {
        let mut sorted = self.tiles.clone();
        sorted.sort_unstable();
        let repeated = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let missing = (0..=sorted.len() as u32).find(|tile| sorted.binary_search(tile).is_err());
        match (repeated, missing) {
            (Some(0), _) => ", and the blank is repeated".to_owned(),
            (Some(tile), _) => format!(", and tile {tile} is repeated"),
            (None, Some(tile)) if has_blank => format!(", and tile {tile} is missing"),
            _ => ", and the blank is missing".to_owned(),
        }
    }

    fn check(&mut self, size: Size) -> Result<Size, BoardError> {
        if self.tiles.len() == size.cells() && self.holds_each_tile() {
            return Ok(size);
        }
        // The slow way, which says what is wrong.
        Board::new(size, self.tiles.clone()).map(|board| board.size())
    }

    /// Where no blank is written, the cell count stands for it, and is replaced here.
    fn holds_each_tile(&mut self) -> bool {
        let count = self.tiles.len();
        if !self.tiles.contains(&0) {
            self.tiles.iter_mut().filter(|tile| **tile as usize == count).for_each(|tile| *tile = 0);
        }
        self.seen.clear();
        self.seen.resize(count, false);
        self.tiles
            .iter()
            .all(|&tile| self.seen.get_mut(tile as usize).is_some_and(|seen| !std::mem::replace(seen, true)))
    }
}

/// Whether a flat list of this many cells has a shape.
pub(super) fn fits(count: usize, given: Option<Size>) -> bool {
    given.map_or(count > 1 && count.isqrt().pow(2) == count, |size| size.cells() == count)
}

/// The cells without those at either end that are `unwanted`.
pub(super) fn trim(cells: &[Cell], unwanted: impl Fn(Cell) -> bool) -> &[Cell] {
    let cells = &cells[cells.iter().take_while(|&&cell| unwanted(cell)).count()..];
    &cells[..cells.len() - cells.iter().rev().take_while(|&&cell| unwanted(cell)).count()]
}

fn empty_columns<'c>(rows: impl Iterator<Item = &'c [Cell]>) -> Vec<bool> {
    let mut is_empty = Vec::new();
    for row in rows {
        is_empty.resize(is_empty.len().max(row.len()), true);
        is_empty.iter_mut().zip(row).for_each(|(is_empty, cell)| *is_empty &= !cell.is_filled());
    }
    is_empty
}

fn kept_cells(row: &[Cell], keep_empty: bool, is_margin: &[bool]) -> impl Iterator<Item = Cell> {
    let is_kept = move |column, cell| cell != Cell::EMPTY || (keep_empty && is_margin.get(column) != Some(&true));
    row.iter().enumerate().filter(move |&(column, &cell)| is_kept(column, cell)).map(|(_, &cell)| cell)
}

/// Blames the first row that differs from the given width, or else from the middle one of the widths found.
fn ragged(widths: &[usize], given: Option<Size>) -> Fault {
    let middle = *widths.to_vec().select_nth_unstable(widths.len() / 2).1;
    let width = given.map_or(middle, Size::width);
    let row = widths.iter().position(|&found| found != width).unwrap_or(0);
    Fault { cause: Cause::Ragged { row: row + 1, found: widths[row], width }, row }
}

fn faulty_cell(error: &BoardError) -> usize {
    match *error {
        BoardError::TooLarge { cell, .. } | BoardError::Repeated { cell, .. } => cell,
        BoardError::WrongCount { .. } => 0,
    }
}
