//! Shapes the cells of one board and checks them.

use crate::read::error::Cause;
use crate::read::scan::scanned::ScannedText;
use crate::read::text::cell::Cell;
use crate::read::text::tokens::is_word;
use crate::{Board, BoardError, Label, Size};

/// What is wrong with a board, and in which of its written rows.
pub(crate) struct RowError {
    pub cause: Cause,
    pub row: usize,
}

impl<C: Into<Cause>> From<C> for RowError {
    fn from(cause: C) -> Self {
        Self { cause: cause.into(), row: 0 }
    }
}

/// Holds the tiles of the last board assembled, so that a batch needs no allocation for each.
pub(crate) struct Assembler<'s> {
    pub scanned: &'s ScannedText<'s>,
    pub tiles: Vec<u32>,
    seen: Vec<bool>,
}

impl<'s> Assembler<'s> {
    pub fn new(scanned: &'s ScannedText<'s>) -> Self {
        Self { scanned, tiles: Vec::with_capacity(32), seen: Vec::new() }
    }

    /// A board from one line, which may have several rows.
    pub fn line(&mut self, cells: &[Cell], given: Option<Size>) -> Result<Size, RowError> {
        if cells.contains(&Cell::ROW_BREAK) { self.rows(cells, given) } else { self.flat(cells, given) }
    }

    /// A board from rows with [`Cell::ROW_BREAK`] between them.
    pub fn rows(&mut self, cells: &[Cell], given: Option<Size>) -> Result<Size, RowError> {
        let rows = || cells.split(|&cell| cell == Cell::ROW_BREAK);
        // An empty cell is the blank unless the blank is written, or its whole column is empty.
        let keep_empty = cells.contains(&Cell::EMPTY) && !cells.iter().any(|cell| cell.is_blank());
        let is_margin = if keep_empty && rows().count() > 1 { empty_columns(rows()) } else { Vec::new() };
        let kept = |row| kept_cells(row, keep_empty, &is_margin);
        self.tiles.clear();
        let mut width = 0;
        let mut height = 0;
        let mut is_ragged = false;
        for row in rows() {
            let before = self.tiles.len();
            self.push_tiles(kept(row)).map_err(|cause| RowError { cause, row: height })?;
            let found = self.tiles.len() - before;
            is_ragged |= height > 0 && found != width;
            width = found;
            height += 1;
        }
        if is_ragged {
            let widths: Vec<usize> = rows().map(|row| kept(row).count()).collect();
            return Err(ragged(&widths, given));
        }
        self.count_from_one(cells);
        let found = Size::new(width, height)?;
        match given {
            Some(given) if given != found => Err(Cause::WrongSize { found, given }.into()),
            _ => self.check(found).map_err(|cause| RowError { row: faulty_cell(&cause) / width, cause }),
        }
    }

    /// A board from a list that shows no rows: a square, unless its size is given.
    pub fn flat(&mut self, cells: &[Cell], given: Option<Size>) -> Result<Size, RowError> {
        self.tiles.clear();
        let inner = trim(cells, |cell| !cell.is_filled());
        let has_blank = inner.iter().any(|cell| cell.is_blank());
        self.push_tiles(kept_cells(inner, !has_blank, &[]))?;
        if !has_blank && !inner.contains(&Cell::EMPTY) && !fits(self.tiles.len(), given) {
            // One cell is missing, so an empty field at one end is the blank. With one at each end, it could be either.
            let starts_empty = cells.first() == Some(&Cell::EMPTY);
            let ends_empty = cells.last() == Some(&Cell::EMPTY);
            if starts_empty && !ends_empty {
                self.tiles.insert(0, 0);
            } else if ends_empty && !starts_empty {
                self.tiles.push(0);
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
        self.scanned.text(cell).is_some_and(is_word)
    }

    fn push_tiles(&mut self, cells: impl Iterator<Item = Cell>) -> Result<(), Cause> {
        for cell in cells {
            self.tiles.push(match cell.number() {
                Some(number) => number,
                None => match self.scanned.text(cell) {
                    Some(text) => return Err(Cause::NotATile(text.into())),
                    // An empty cell that has been kept is the blank.
                    None => 0,
                },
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
        // The cell count may stand for the blank, but `1 2 3` is more likely a board that has lost its 0.
        let has_lost_blank = !has_blank && (height == 1 || (count + 1).isqrt().pow(2) == count + 1);
        if !self.has_characters() && (has_lost_blank || !self.holds_each_tile()) {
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

    fn has_characters(&self) -> bool {
        self.tiles.iter().any(|&tile| Cell(tile).is_character())
    }

    fn check(&mut self, size: Size) -> Result<Size, Cause> {
        if self.tiles.len() == size.cells() && self.holds_each_tile() {
            return Ok(size);
        }
        // The slow way, which says what is wrong.
        let labelled = Board::labelled(size, self.tiles.clone());
        if self.has_characters() {
            let board = labelled?;
            // Among numbers, a letter is a slip, such as O for 0.
            if let Some(letter) = board.labels().find(|label| label.is_letter())
                && board.labels().any(|label| label.is_tile() && !label.is_letter())
            {
                return Err(Cause::NotATile(letter.to_string().as_str().into()));
            }
            let is_goal = board.labels().any(|label| label == Label::ANY);
            return if is_goal { Err(Cause::AnyInStart(Box::new(board))) } else { Ok(size) };
        }
        match (Board::new(size, self.tiles.clone()), labelled) {
            (Ok(_), _) => Ok(size),
            (Err(error), Ok(board)) => Err(Cause::NotOrdinary(error, Box::new(board))),
            (Err(error), Err(_)) => Err(error.into()),
        }
    }

    /// Whether the tiles are a permutation. Where no blank is written, the cell count stands for it, and becomes 0
    /// here.
    fn holds_each_tile(&mut self) -> bool {
        let count = self.tiles.len();
        if !self.tiles.contains(&0) {
            self.tiles.iter_mut().filter(|tile| **tile as usize == count).for_each(|tile| *tile = 0);
        }
        self.seen.clear();
        self.seen.resize(count, false);
        let mut is_new =
            |tile: u32| self.seen.get_mut(tile as usize).is_some_and(|seen| !std::mem::replace(seen, true));
        self.tiles.iter().all(|&tile| is_new(tile))
    }
}

/// Whether a flat list of this many cells has a shape.
pub(crate) fn fits(count: usize, given: Option<Size>) -> bool {
    given.map_or(count > 1 && count.isqrt().pow(2) == count, |size| size.cells() == count)
}

/// The cells without those at either end that are `unwanted`.
pub(crate) fn trim(cells: &[Cell], unwanted: impl Fn(Cell) -> bool) -> &[Cell] {
    let leading = cells.iter().take_while(|&&cell| unwanted(cell)).count();
    let cells = &cells[leading..];
    let trailing = cells.iter().rev().take_while(|&&cell| unwanted(cell)).count();
    &cells[..cells.len() - trailing]
}

fn empty_columns<'c>(rows: impl Iterator<Item = &'c [Cell]>) -> Vec<bool> {
    let mut is_empty = Vec::new();
    for row in rows {
        is_empty.resize(is_empty.len().max(row.len()), true);
        for (is_empty, cell) in is_empty.iter_mut().zip(row) {
            *is_empty &= !cell.is_filled();
        }
    }
    is_empty
}

/// The cells of a row, with the empty ones only if they are to be kept and are not in a margin column.
fn kept_cells(row: &[Cell], keep_empty: bool, is_margin: &[bool]) -> impl Iterator<Item = Cell> {
    let is_kept = move |column, cell| cell != Cell::EMPTY || (keep_empty && is_margin.get(column) != Some(&true));
    row.iter().enumerate().filter(move |&(column, &cell)| is_kept(column, cell)).map(|(_, &cell)| cell)
}

/// Blames the first row that differs from the given width, or else from the median of the widths found.
fn ragged(widths: &[usize], given: Option<Size>) -> RowError {
    let middle = *widths.to_vec().select_nth_unstable(widths.len() / 2).1;
    let width = given.map_or(middle, Size::width);
    let row = widths.iter().position(|&found| found != width).unwrap_or(0);
    RowError { cause: Cause::Ragged { row: row + 1, found: widths[row], width }, row }
}

fn faulty_cell(cause: &Cause) -> usize {
    use BoardError::{Repeated, SeveralBlanks, TooLarge};
    let (Cause::Board(error) | Cause::NotOrdinary(error, _)) = cause else { return 0 };
    match *error {
        TooLarge { cell, .. } | Repeated { cell, .. } | SeveralBlanks { cell, .. } => cell,
        BoardError::WrongCount { .. } | BoardError::NoBlank => 0,
    }
}
