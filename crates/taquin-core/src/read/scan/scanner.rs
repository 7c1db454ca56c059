//! The scanner's state, and its ways of adding a line of cells. `titles`, `labels` and `lines` build on these.

use std::cell::OnceCell;

use super::classify::{first_values, names_moves};
use super::scanned::{LineKind, ScannedText};
use super::separators::push_cells;
use super::skipped::SkippedRow;
use crate::Size;
use crate::read::options::GoalReader;
use crate::read::text::cell::Cell;
use crate::read::text::contest::ContestLine;
use crate::read::text::marked::MarkedLine;
use crate::read::text::role::role_of_title;
use crate::read::text::tokens::{Token, sides, tokens};
use crate::read::text::{compact, lookalike, report};

pub(super) struct Scanner<'a> {
    pub scanned: ScannedText<'a>,
    /// The number of the line in hand.
    pub number: usize,
    /// The lines above and below it.
    pub neighbours: [&'a str; 2],
    pub read_goal: GoalReader,
    text: &'a str,
    /// Whether the text has one tile a line, so that `12` is not a compact row.
    is_column: OnceCell<bool>,
    /// Whether its boards are of letters, so that a word is a row.
    is_lettered: OnceCell<bool>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, first_line: usize, read_goal: GoalReader) -> Self {
        Self {
            scanned: ScannedText::of(text),
            number: first_line,
            neighbours: ["", ""],
            read_goal,
            text,
            is_column: OnceCell::new(),
            is_lettered: OnceCell::new(),
        }
    }

    /// Adds a board as Taquin prints it, where every row break is written: `1 2 3 0` is one row.
    pub fn push_entry(&mut self, board: Option<&'a str>) {
        let Some(board) = board else { return self.scanned.end_line(self.number, LineKind::Absent, None) };
        if let Some(marked) = MarkedLine::parse(board) {
            let size = if board.contains('/') { None } else { Size::new(marked.cells.len(), 1).ok() };
            return self.push_marked(&marked, size);
        }
        let tokens: Vec<_> = tokens(board).collect();
        let size = if board.contains('/') { None } else { Size::new(tokens.len(), 1).ok() };
        push_cells(&mut self.scanned, &tokens);
        self.scanned.end_line(self.number, LineKind::Rows, size);
    }

    pub fn push_contest(&mut self, line: &ContestLine) {
        self.scanned.cells.extend(line.cells());
        self.scanned.end_line(self.number, LineKind::Rows, Some(line.size));
    }

    /// The line as cells with letters, walls or `?` among them, if it is that.
    pub fn marked_line(&self, line: &'a str, neighbours: [&str; 2]) -> Option<MarkedLine<'a>> {
        let is_lettered = *self.is_lettered.get_or_init(|| MarkedLine::is_lettered(self.text));
        // Nearly every other line is spared the work of being parsed twice.
        if !is_lettered && !MarkedLine::could_be(line) {
            return None;
        }
        let [above, below] = neighbours;
        let is_report = report::entry(line, below).is_some() || report::is_verdict(above, line);
        let marked = MarkedLine::parse(line).filter(|marked| marked.is_surely_cells(is_lettered, neighbours))?;
        (!is_report && !names_moves(&tokens(line).collect::<Vec<_>>())).then_some(marked)
    }

    /// Adds such a line. Its label may give its role and its size.
    pub fn push_marked(&mut self, line: &MarkedLine, size: Option<Size>) {
        self.note_label(role_of_title(line.label));
        let in_label = tokens(line.label).find_map(|token| sides(token.text));
        let size = size.or(in_label.and_then(|[width, height]| Size::new(width as usize, height as usize).ok()));
        let kind = match line.is_framed {
            _ if size.is_some() || line.cells.contains(&Cell::ROW_BREAK) => LineKind::Rows,
            true => LineKind::Framed,
            false => LineKind::Row,
        };
        self.scanned.cells.extend(&line.cells);
        self.scanned.end_line(self.number, kind, size);
    }

    /// Adds a bad board, with a gap on each side so that it joins no other line.
    pub fn push_unreadable(&mut self, text: &'a str) {
        self.scanned.in_gap = true;
        self.scanned.push_text(text);
        self.scanned.end_line(self.number, LineKind::Unreadable, None);
        self.scanned.in_gap = true;
    }

    /// Keeps the line's `#` comment if it could be a row of a board.
    pub fn note_comment(&mut self, line: &'a str) {
        let Some(start) = line.find('#') else { return };
        let (before, comment) = line.split_at(start);
        self.note_skipped(comment, before.trim_end().ends_with(['/', ';', '|']));
    }

    /// Keeps text that is being skipped if it could be a row of a board, with its cells spaced or compact.
    pub fn note_skipped(&mut self, text: &'a str, follows_break: bool) {
        let text = text.trim();
        let could_be_compact = follows_break || self.is_beside_compact_row(text.chars().count());
        let compact = if could_be_compact { SkippedRow::compact(text, self.number) } else { None };
        for mut row in SkippedRow::spaced(text, self.number).into_iter().chain(compact) {
            row.follows_break = follows_break;
            self.scanned.skipped.push(row);
        }
    }

    /// Adds a line of cells, whether they are separated or compact.
    pub fn push_row_or_board(&mut self, tokens: &[Token<'a>], size: Option<Size>) {
        let kind = self.push_compact(tokens).unwrap_or_else(|| push_cells(&mut self.scanned, tokens));
        self.scanned.end_line(self.number, kind, size);
    }

    /// Adds the line's cells if it has one character for each.
    fn push_compact(&mut self, tokens: &[Token]) -> Option<LineKind> {
        let values = first_values(tokens);
        let slashes = tokens.iter().filter(|token| token.is('/')).count();
        if (slashes + 1 == values.len() && compact::are_rows(&values)) || compact::are_spaced_rows(&values) {
            let hex = values.iter().map(|row| row.text.len()).sum::<usize>() > compact::MOST_CELLS_WITHOUT_TILE_11;
            for row in &values {
                self.scanned.cells.extend(compact::cells(row.text, hex).chain([Cell::ROW_BREAK]));
            }
            self.scanned.cells.pop();
            return Some(LineKind::Rows);
        }
        let board = match values[..] {
            [only] if compact::is_long(&only) || self.is_short_compact(&only) => only,
            // Beside an index, a length or a name, which the compact form cannot be confused with.
            [_, _] | [_, _, _] => *values.iter().find(|token| compact::is_long_board(token))?,
            _ => return None,
        };
        let could_be_board = |token: &&Token| compact::is_long_board(token) || lookalike::could_be_board(token.text);
        if values.iter().filter(could_be_board).count() > 1 {
            return None;
        }
        let is_row_of_4x4 = board.text.len() == 4 && self.has_like_neighbour(board.text);
        let hex = board.text.len() > compact::MOST_CELLS_WITHOUT_TILE_11 || is_row_of_4x4;
        self.scanned.cells.extend(compact::cells(board.text, hex));
        Some(LineKind::Row)
    }

    /// Whether a short token alone on its line is a compact row or board, and not a size or one tile.
    pub fn is_short_compact(&self, token: &Token) -> bool {
        // A board with one tile a line has a line for tile 1.
        let is_column = || self.text.lines().any(|line| line.trim().trim_start_matches('0') == "1");
        (compact::is_board(token) || self.has_like_neighbour(token.text)) && !self.is_column.get_or_init(is_column)
    }

    /// Whether this text and the line above or below could be compact rows of one board.
    pub fn has_like_neighbour(&self, text: &str) -> bool {
        compact::could_be(text) && self.is_beside_compact_row(text.len())
    }

    fn is_beside_compact_row(&self, width: usize) -> bool {
        self.neighbours.iter().any(|line| line.trim().len() == width && compact::could_be(line.trim()))
    }
}
