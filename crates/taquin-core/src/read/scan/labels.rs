//! Lines with a `:` or `=`: labelled boards such as `Start: 1 2 3 0`, labelled rows, and remarks such as `Length: 22`.

use super::classify::{first_values, holds_board};
use super::scanned::LineKind;
use super::scanner::Scanner;
use super::titles::{could_name_goal, words_of};
use crate::Size;
use crate::read::text::cell::Cell;
use crate::read::text::compact;
use crate::read::text::role::{Role, role_of, role_of_title};
use crate::read::text::tokens::{Token, TokenKind, sides};

impl<'a> Scanner<'a> {
    /// Adds a line that has at least one colon among its tokens.
    pub(super) fn push_labelled(&mut self, line: &'a str, tokens: &[Token<'a>]) {
        let parts: Vec<_> = tokens.split(|token| token.is(':')).collect();
        let is_board: Vec<_> = parts.iter().map(|part| holds_board(part)).collect();

        // 1. With no whole board in it, the line is a labelled row or small board, or else a remark.
        if !is_board[1..].contains(&true) && (!is_board[0] || tokens[0].is_word()) {
            match parts[..] {
                [label, value] if is_row_or_small_board(label, value) => self.push_after_label(label, value),
                _ => self.push_prose(line),
            }
            return;
        }

        // 2. A colon that was typed in place of a cell or a separator spoils the line.
        let is_cut = |at: usize| {
            if is_board[at] {
                // Two real boards would have a label between them.
                is_board.get(at + 1) == Some(&true) && !parts[at].iter().any(Token::is_word)
            } else {
                is_cut_off(&parts, at)
            }
        };
        if let Some(at) = (0..parts.len()).find(|&at| is_cut(at)) {
            let nearest_mark = tokens.iter().filter(|token| token.is(':')).take(at + 1).last();
            return self.push_unreadable(nearest_mark.map_or(line, |mark| mark.text));
        }

        // 3. Add each board, with the part before it as its label.
        let labels_start_with_number = !is_board[0] && tokens[0].is_numeral();
        for (at, &part) in parts.iter().enumerate().filter(|&(at, _)| is_board[at]) {
            let mut end = part.len();
            if is_board.get(at + 1) == Some(&true) {
                // The next board's label, `8 Puzzle` or `Board 2`, is at the end of this part.
                let first_word = part.iter().position(Token::is_word).unwrap_or(end);
                let has_number = labels_start_with_number && role_of_title(&words_of(part)).is_none();
                end = first_word.saturating_sub(usize::from(has_number));
            }
            let label = if at == 0 { &[] } else { parts[at - 1] };
            self.push_after_label(label, &part[..end]);
            // The board may be followed by a goal's name, as in `1 2 3 0 goal: first`.
            if let Some([name]) = parts.get(at + 1)
                && role_of(&words_of(part)) == Some(Role::Goal)
                && could_name_goal(name.text)
            {
                self.note_goal(name.text, false);
            }
        }
    }

    /// Adds cells, with any role and size that their label gives them.
    fn push_after_label(&mut self, label: &[Token], cells: &[Token<'a>]) {
        let leading_tabs = cells.iter().take_while(|token| token.is('\t')).count();
        let cells = &cells[leading_tabs..];
        self.note_label(role_of_title(&words_of(label)));
        let Some([width, height]) = label.iter().find_map(|token| sides(token.text)) else {
            return self.push_row_or_board(cells, None);
        };
        match Size::new(width as usize, height as usize) {
            Ok(size) => self.push_row_or_board(cells, Some(size)),
            // As a size line, the impossible size is reported in this board's place.
            Err(_) => {
                self.scanned.cells.extend([Cell(width), Cell(height)]);
                self.scanned.end_line(self.number, LineKind::Size, None);
            }
        }
    }
}

/// Whether what follows a label is cells, although too few to be known as a board by their number.
fn is_row_or_small_board(label: &[Token], value: &[Token]) -> bool {
    let cells = first_values(value);
    let is_one_cell = label.iter().any(|token| sides(token.text) == Some([1, 1])) && !cells.is_empty();
    let is_compact = |cell: &Token| compact::is_long(cell) || compact::is_board(cell);
    let has_enough = cells.len() > 1 || is_one_cell || cells.iter().any(is_compact);
    let is_date = value.iter().filter(|token| token.is('/')).count() == 2 && cells.len() == 3;
    has_enough && !is_date && !cells.iter().any(Token::is_word)
}

/// Whether a part of a line with colons is cells that a `:` or `=` has cut from the board beside them.
fn is_cut_off(parts: &[&[Token]], at: usize) -> bool {
    let part = parts[at];
    let is_tile = |token: &&Token| matches!(token.kind, TokenKind::Number(..1000) | TokenKind::Blank);
    let is_cells = part.iter().all(|token| token.is_separator() || is_tile(&token));
    let has_row_break = |part: &[Token]| part.iter().any(|token| token.is('/'));
    let tiles = |part: &[Token]| part.iter().filter(is_tile).count();
    let ends_in_cell =
        |part: &[Token]| tiles(part) > 0 && part.last().is_some_and(|token| token.is('/') || token.is(','));
    // The line's tiles are one short of a square, so the colon may stand in place of the last.
    let is_beside_short_board = || {
        let all: usize = parts.iter().map(|part| tiles(part)).sum();
        tiles(part) > 0 && (all + 1).isqrt().pow(2) == all + 1 && !parts.iter().any(|part| has_row_break(part))
    };
    let is_before_row = parts.get(at + 1).and_then(|next| next.first()).is_some_and(|token| token.is('/'));
    let follows_cells = at > 0 && ends_in_cell(parts[at - 1]);
    let is_part_of_board = || tiles(part) > 2 || has_row_break(part) || ends_in_cell(part) || is_beside_short_board();
    follows_cells || is_before_row || (is_cells && is_part_of_board())
}
