//! Comments and titles that may be a row with one odd cell, such as `# 7 8` or `? 5`. The rows that remain without one
//! can be a valid smaller board, so only the numbers tell.

use super::{
    compact,
    error::{Cause, ReadError},
    sheet::{Cell, Line, Sheet},
    tokens::{Class, starts_comment, tokens},
};
use crate::Size;

/// Skipped text that is all tiles but for one token.
pub(super) struct SkippedRow<'a> {
    line: usize,
    odd_token: &'a str,
    tiles: Vec<Cell>,
    /// Whether it stands where a row would, after a row separator on the line of a board.
    pub follows_break: bool,
}

impl<'a> SkippedRow<'a> {
    /// The row in a comment or a line of prose, if it looks like one.
    pub fn spaced(text: &'a str, line: usize) -> Option<Self> {
        let row = text.rsplit(':').next()?.split('(').next()?;
        // After a word, `#` does start a comment.
        let has_hash_cell = row
            .find('#')
            .is_some_and(|at| starts_comment(&row[at..]) && !tokens(&row[..at]).any(|token| token.is_word()));
        let has_dashes = !row.trim().contains([' ', ',', ';', '|', '\t']);
        let pieces = row.split(|c| (has_dashes && c == '-') || (has_hash_cell && c == '#'));
        let cells = pieces.flat_map(tokens).filter_map(|token| match token.class {
            Class::Number(tile) => Some((token.text, Some(Cell(tile)))),
            Class::Blank => Some((token.text, Some(Cell::BLANK))),
            Class::Word | Class::Other => Some((token.text, None)),
            Class::Separator(_) => None,
        });
        Self::new(has_hash_cell.then_some(("#", None)).into_iter().chain(cells), line)
    }

    /// The same, with one character a cell.
    pub fn compact(text: &'a str, line: usize) -> Option<Self> {
        Self::new(text.matches(|c| c != '/').map(|sign| (sign, compact::cell(sign, text.len() == 4))), line)
    }

    fn new(cells: impl Iterator<Item = (&'a str, Option<Cell>)>, line: usize) -> Option<Self> {
        let (mut odd_token, mut tiles) = (None, Vec::new());
        for (text, cell) in cells {
            match (cell, odd_token) {
                (Some(tile), _) => tiles.push(tile),
                (None, None) => odd_token = Some(text),
                (None, Some(_)) => return None,
            }
        }
        Some(Self { line, odd_token: odd_token?, tiles, follows_break: false })
    }

    /// Whether it makes a larger board with these cells, the odd token standing for the one tile that is wanting.
    fn completes(&self, cells: impl Iterator<Item = Cell> + Clone, size: Size) -> bool {
        let cuts_flat_list = size.height() == 1 && self.odd_token == "#";
        if self.tiles.len() < 2 && !cuts_flat_list && !self.follows_break {
            // `# 4` and `Puzzle 5` number the boards of a batch, and now and then complete a narrow one by chance.
            let is_heading = self.odd_token == "#" || self.odd_token.matches(char::is_alphabetic).count() > 1;
            let shows_blank = || cells.clone().all(|cell| cell.0 as usize != size.cells());
            if size.width() > 2 || (is_heading && shows_blank()) {
                return false;
            }
        }
        lack_one_tile(cells.chain(self.tiles.iter().copied()))
    }
}

/// Whether the numbers among these cells are those of a board, but for a tile or the blank.
pub(super) fn lack_one_tile(cells: impl Iterator<Item = Cell>) -> bool {
    let mut tiles: Vec<_> = cells.filter_map(Cell::number).collect();
    tiles.sort_unstable();
    // Where no blank is written, the cell count may stand for it.
    let largest = tiles.len() + usize::from(tiles.first() != Some(&0));
    tiles.is_sorted_by(|one, next| one < next) && tiles.last().is_some_and(|&tile| tile as usize <= largest)
}

/// Refuses the board on these lines if text that was skipped on them, or next to them, is the rest of it.
/// A given size shows that no row is missing.
#[inline]
pub(super) fn check(sheet: &Sheet, lines: &[Line], size: Size, given: Option<Size>) -> Result<(), ReadError> {
    if sheet.skipped.is_empty() || given.is_some() {
        return Ok(());
    }
    let (first, last) = (lines[0].number, lines[lines.len() - 1].number);
    let from_above = &sheet.skipped[sheet.skipped.partition_point(|row| row.line + 1 < first)..];
    let cells = || lines.iter().flat_map(|line| sheet.filled(line));
    match from_above.iter().take_while(|row| row.line <= last + 1).find(|row| row.completes(cells(), size)) {
        Some(row) if row.odd_token == "#" => Err(Cause::CommentOrRow.at(row.line)),
        Some(row) => Err(Cause::NotATile(row.odd_token.into()).at(row.line)),
        None => Ok(()),
    }
}
