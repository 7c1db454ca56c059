//! Boards that have a line each, and what may share that line: a name, a note, an index or a length.

use super::assemble::{Assembler, RowError, fits, trim};
use crate::Size;
use crate::read::error::{Cause, ReadError};
use crate::read::options::{Context, Extra};
use crate::read::scan::scanned::{Line, LineKind};
use crate::read::scan::skipped::lack_one_tile;
use crate::read::text::cell::Cell;

/// Which ends of every line hold a number that is no tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ExtraNumbers {
    index: bool,
    length: bool,
}

impl ExtraNumbers {
    const NONE: Self = Self { index: false, length: false };
    const INDEX: Self = Self { index: true, length: false };
    const LENGTH: Self = Self { index: false, length: true };
    const BOTH: Self = Self { index: true, length: true };

    /// The reading under which the most lines are boards, unless the caller has said which it is.
    pub fn choose<'l>(
        assembler: &mut Assembler,
        lines: impl Iterator<Item = (&'l Line, Option<Size>)>,
        context: &Context,
    ) -> Result<Self, ReadError> {
        match context.extra {
            Some(Extra::Index) => return Ok(Self::INDEX),
            Some(Extra::Length) => return Ok(Self::LENGTH),
            None => {}
        }
        // On boards of n cells a wrong reading fits about one line in n, so a sample decides as well as all would.
        let sample: Vec<_> = lines.take(1000).collect();
        let plain = Self::NONE.score(assembler, &sample);
        if plain == sample.len() {
            return Ok(Self::NONE);
        }
        let [index, length, both] =
            [Self::INDEX, Self::LENGTH, Self::BOTH].map(|extras| extras.score(assembler, &sample));
        let best = index.max(length);
        // Dropping both ends must give at least two boards. One could be chance: a mistyped list may have a smaller
        // board between its ends.
        if both > plain.max(best).max(1) {
            return Ok(Self::BOTH);
        }
        if plain >= best {
            return Ok(Self::NONE);
        }
        // Lines such as `1 2 3 4 5 6 7 8 0 9` are also whole boards of a shape that only a given size could show.
        let scanned = assembler.scanned;
        let whole = sample.iter().filter(|(_, given)| given.is_none()).map(|(line, _)| scanned.cells_of(line));
        let is_whole = whole.filter(|cells| assembler.is_permutation(cells)).count() >= best;
        let extras = if index > length { Self::INDEX } else { Self::LENGTH };
        let could_be_tile = |&(line, _): &(&Line, _)| extras.could_be_tile(assembler, scanned.cells_of(line));
        match sample[0].0 {
            // Only one line supports the reading, and the number dropped may be a tile: report a damaged board.
            _ if best == 1 && sample.iter().any(could_be_tile) => Ok(Self::NONE),
            // Written rows show the shape, so one tile too many is a ragged row.
            line if is_whole && line.kind == LineKind::Rows => Ok(Self::NONE),
            line if is_whole || index == length => Err(Cause::AmbiguousSpare.at(line.number)),
            _ => Ok(extras),
        }
    }

    /// Whether the spare number may be a tile of a damaged board: all that is left of a row, as in `1 2/3 0/5`, or the
    /// end of one of two rows when the other has lost a tile, as in `5 1 2/3 0`.
    fn could_be_tile(self, assembler: &Assembler, cells: &[Cell]) -> bool {
        let numbers = between_words(assembler, cells).unwrap_or(cells);
        let has_two_rows = self.strip(numbers).iter().filter(|&&cell| cell == Cell::ROW_BREAK).count() == 1;
        loses_row(assembler, cells, self.strip(cells)) || (has_two_rows && lack_one_tile(numbers.iter().copied()))
    }

    /// How many lines are boards of a shape that is written, square or given.
    fn score(self, assembler: &mut Assembler, sample: &[(&Line, Option<Size>)]) -> usize {
        let is_board = |&&(line, given): &&(&Line, Option<Size>)| {
            let is_shaped =
                |size: Size| !size.is_line() || given.is_some() || (self == Self::NONE && line.kind == LineKind::Rows);
            self.board(assembler, line, given).is_ok_and(is_shaped)
        };
        sample.iter().filter(is_board).count()
    }

    /// The board on a line.
    pub fn board(self, assembler: &mut Assembler, line: &Line, given: Option<Size>) -> Result<Size, RowError> {
        let cells = assembler.scanned.cells_of(line);
        // A line with a name or a note is first tried without it.
        let between = between_words(assembler, cells).map(|cells| self.strip(cells));
        if let Some(between) = between
            && !loses_row(assembler, cells, between)
        {
            let count = between.iter().filter(|cell| cell.is_filled()).count();
            let board = assembler.line(between, given);
            // Where the rest has no shape, the word is more likely a mistyped tile, and the error should name it.
            let is_ragged = matches!(board, Err(RowError { cause: Cause::Ragged { .. }, .. }));
            if board.as_ref().is_ok_and(|size| !size.is_line()) || (fits(count, given) && !is_ragged) {
                return board;
            }
        }
        assembler.line(self.strip(cells), given)
    }

    /// The cells without the index and the length.
    fn strip(self, mut cells: &[Cell]) -> &[Cell] {
        if self == Self::NONE {
            return cells;
        }
        if self.index
            && let Some(index) = cells.iter().position(|cell| cell.is_filled())
        {
            cells = &cells[index + 1..];
        }
        if self.length
            && let Some(length) = cells.iter().rposition(|cell| cell.is_filled())
        {
            cells = &cells[..length];
        }
        trim(cells, |cell| cell == Cell::ROW_BREAK)
    }
}

/// The cells of `easy 1 2 3 0` or `1 2 3 0 takes 0 moves` without the name or the note, if the line has words.
fn between_words<'c>(assembler: &Assembler, cells: &'c [Cell]) -> Option<&'c [Cell]> {
    if !cells.iter().any(|cell| cell.is_filled() && cell.number().is_none()) {
        return None;
    }
    let numbers = |cells: &[Cell]| cells.iter().filter(|cell| cell.number().is_some()).count();
    let longest = cells.split(|&cell| assembler.is_word(cell)).max_by_key(|run| numbers(run))?;
    // A name or a note has few numbers in it. More would be cells, which must not be lost.
    let dropped = numbers(cells) - numbers(longest);
    if dropped <= 2 { Some(trim(longest, |cell| cell == Cell::ROW_BREAK)) } else { None }
}

/// Whether to keep only a part of a line leaves out a row of its board, as in `1 2 3/4 5 6/7 O 8`, and not just a short
/// field beside it, as in `easy;1 2 3 0;31`.
fn loses_row(assembler: &Assembler, line: &[Cell], kept: &[Cell]) -> bool {
    let is_break = |cell: &Cell| *cell == Cell::ROW_BREAK;
    let filled = |row: &[Cell]| row.iter().filter(|cell| cell.is_filled()).count();
    let width = kept.split(is_break).map(filled).max().unwrap_or(0);
    let height = kept.split(is_break).count();
    let has_number = |row: &[Cell]| row.iter().any(|&cell| cell.is_filled() && !assembler.is_word(cell));
    let is_row = |row: &&[Cell]| filled(row) >= width || (height > 1 && has_number(row));
    line.split(is_break).filter(is_row).count() > height
}
