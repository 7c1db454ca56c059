//! Comments and titles that may be a row with one odd cell, such as `# 7 8` or `? 5`. The rows that remain without one
//! can be a valid smaller board, so only the numbers tell.

use crate::Size;
use crate::read::text::cell::Cell;
use crate::read::text::compact;
use crate::read::text::tokens::{TokenKind, starts_comment, tokens};

/// Skipped text that is all tiles but for one token.
pub(crate) struct SkippedRow<'a> {
    pub line: usize,
    pub odd_token: &'a str,
    tiles: Vec<Cell>,
    /// Whether it stands where a row would, after a row separator on the line of a board.
    pub follows_break: bool,
}

impl<'a> SkippedRow<'a> {
    /// The row in a comment or a line of prose, if it looks like one.
    pub fn spaced(text: &'a str, line: usize) -> Option<Self> {
        let after_label = text.rsplit(':').next()?;
        let row = after_label.split('(').next()?;
        // After a word, `#` does start a comment.
        let has_hash_cell = row
            .find('#')
            .is_some_and(|at| starts_comment(&row[at..]) && !tokens(&row[..at]).any(|token| token.is_word()));
        let has_dashes = !row.trim().contains([' ', ',', ';', '|', '\t']);
        let pieces = row.split(|c| (has_dashes && c == '-') || (has_hash_cell && c == '#'));
        let cells = pieces.flat_map(tokens).filter_map(|token| match token.kind {
            TokenKind::Number(tile) => Some((token.text, Some(Cell(tile)))),
            TokenKind::Blank => Some((token.text, Some(Cell::BLANK))),
            TokenKind::Word | TokenKind::Other => Some((token.text, None)),
            TokenKind::Separator(_) => None,
        });
        let hash_cell = if has_hash_cell { Some(("#", None)) } else { None };
        Self::new(hash_cell.into_iter().chain(cells), line)
    }

    /// The same, with one character a cell.
    pub fn compact(text: &'a str, line: usize) -> Option<Self> {
        let hex = text.len() == 4;
        let cells = text.matches(|c| c != '/').map(|sign| (sign, compact::cell(sign, hex)));
        Self::new(cells, line)
    }

    /// `None` unless exactly one of the tokens is no tile.
    fn new(cells: impl Iterator<Item = (&'a str, Option<Cell>)>, line: usize) -> Option<Self> {
        let mut odd_token = None;
        let mut tiles = Vec::new();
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
    pub fn completes(&self, cells: impl Iterator<Item = Cell> + Clone, size: Size) -> bool {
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
pub(crate) fn lack_one_tile(cells: impl Iterator<Item = Cell>) -> bool {
    let mut tiles: Vec<_> = cells.filter_map(Cell::number).collect();
    tiles.sort_unstable();
    // Where no blank is written, the cell count may stand for it.
    let largest = tiles.len() + usize::from(tiles.first() != Some(&0));
    tiles.is_sorted_by(|one, next| one < next) && tiles.last().is_some_and(|&tile| tile as usize <= largest)
}
