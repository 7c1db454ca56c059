//! The scanner's main loop, which decides for each line how it is to be taken.

use super::classify::{first_values, is_comment, is_prose, is_rule, names_moves, opens_list, size_line};
use super::scanned::{Line, LineKind, ScannedText};
use super::scanner::Scanner;
use super::separators::{inside_bars, push_plain_cells};
use super::titles::is_role_title;
use crate::read::options::Context;
use crate::read::text::cell::Cell;
use crate::read::text::contest::ContestLine;
use crate::read::text::lists::{self, Part};
use crate::read::text::role::role_of_title;
use crate::read::text::tokens::{Token, tokens};
use crate::read::text::{compact, lookalike, report};

/// The cells of a text whose first line has the number `first_line`.
pub(crate) fn scan<'a>(text: &'a str, first_line: usize, context: &Context) -> ScannedText<'a> {
    let mut scanner = Scanner::new(text, first_line, context.read_goal);
    let mut rest = text;
    let mut previous = "";
    // One buffer for the tokens of every line.
    let mut line_tokens = Vec::new();
    let is_contest = ContestLine::are_in(text);
    for _ in 0..if is_contest { ContestLine::header_lines(text) } else { 0 } {
        rest = rest.split_once('\n').map_or("", |(_, below)| below);
        scanner.number += 1;
    }
    while !rest.is_empty() {
        let (line, mut after) = rest.split_once('\n').unwrap_or((rest, ""));
        let mut next_number = scanner.number + 1;
        scanner.scanned.offset = text.len() - rest.len();

        // 1. Take the forms that need no tokens: those of large batches, and boards that a stray mark would cut.
        if is_contest && let Some(contest) = ContestLine::parse(line) {
            scanner.push_contest(&contest);
        } else if let Some(kind) = push_plain_cells(&mut scanner.scanned.cells, line) {
            scanner.scanned.end_line(scanner.number, kind, None);
        } else if let Some(marked) = scanner.marked_line(line, [previous, after.lines().next().unwrap_or("")]) {
            scanner.push_marked(&marked, None);
        } else if let Some(mark) = lookalike::mark_inside_board(line) {
            scanner.push_unreadable(mark);
        } else if lookalike::is_board_with_hash(line) {
            scanner.push_unreadable(line.trim());
        } else {
            // 2. Take Taquin's own output, comments and titles, and pass over the rules of a drawn grid.
            let below = after.lines().next().unwrap_or("");
            scanner.neighbours = [previous, below];
            scanner.note_comment(line);
            if let Some(entry) = report::entry(line, below) {
                scanner.push_entry(entry.board);
                scanner.note_verdict(entry.verdict);
            } else if report::is_verdict(previous, line) {
                scanner.note_verdict(line);
                scanner.scanned.in_gap = true;
            } else if is_comment(line) {
                scanner.push_comment(line.trim());
            } else if is_role_title(line) {
                scanner.push_prose(line);
            } else if !is_rule(line) {
                // 3. What is left is a bracketed list, which may run over several lines, or a line of tokens.
                let start = lists::declaration_length(line);
                if start > 0 {
                    scanner.note_label(role_of_title(&line[..start]));
                }
                let line = &line[start..];
                let mut is_list = lists::is_plain(line);
                if !is_list {
                    line_tokens.clear();
                    line_tokens.extend(tokens(line));
                    is_list = opens_list(line, &line_tokens);
                }
                if is_list {
                    after = scanner.push_lists(&rest[start..], &mut line_tokens);
                    let consumed = &rest[..rest.len() - after.len()];
                    next_number = scanner.number + consumed.matches('\n').count();
                } else {
                    scanner.push_line(line, &line_tokens);
                    scanner.note_goal_in_comment(line, &line_tokens);
                }
            }
        }
        rest = after;
        previous = line;
        scanner.number = next_number;
    }
    scanner.scanned
}

impl<'a> Scanner<'a> {
    /// Adds the lists that open on the first line of `text`, and returns the text below the line where they close.
    fn push_lists(&mut self, text: &'a str, list_tokens: &mut Vec<Token<'a>>) -> &'a str {
        let first_line = self.number;
        let lines_before = self.scanned.lines.len();
        self.neighbours = ["", ""];
        let after = lists::split(text, |part| match part {
            Part::Label(label) => self.note_label(role_of_title(label)),
            Part::Gap => self.scanned.in_gap = true,
            Part::Unclosed => {
                match self.scanned.lines[lines_before..].last_mut() {
                    Some(last) => last.kind = LineKind::Unclosed,
                    None => self.scanned.end_line(first_line, LineKind::Unclosed, None),
                }
                self.scanned.in_gap = true;
            }
            Part::List { text, lines_down, nested } => {
                self.number = first_line + lines_down;
                if let Some(kind) = push_plain_cells(&mut self.scanned.cells, text) {
                    return self.scanned.end_line(self.number, kind, None);
                }
                if let Some(marked) = self.marked_line(text, ["", ""]).filter(|_| !text.contains('#')) {
                    return self.push_marked(&marked, None);
                }
                if lists::has_hash_cell(text) {
                    self.scanned.push_text("#");
                    return self.scanned.end_line(self.number, LineKind::Row, None);
                }
                list_tokens.clear();
                list_tokens.extend(tokens(text).filter(|token| !token.is('\t')));
                // A trailing comma in a list is style, never the blank.
                list_tokens.pop_if(|token| token.is(','));
                if list_tokens.is_empty() || (!nested && is_prose(list_tokens)) {
                    return;
                }
                self.push_row_or_board(list_tokens, None);
                // The inner brackets of `[[1], [2], [3], [0]]` show that it is meant as a column.
                if nested
                    && list_tokens.len() == 1
                    && let Some(line) = self.scanned.lines.last_mut()
                {
                    line.kind = LineKind::Framed;
                }
            }
        });
        self.number = first_line;
        after
    }

    /// Adds a line that is no list: a gap, a size, labelled cells, prose or bare cells.
    fn push_line(&mut self, line: &'a str, tokens: &[Token<'a>]) {
        let values = first_values(tokens);
        let [_, below] = self.neighbours;
        let is_drawn_blank = inside_bars(tokens).is_some_and(<[Token]>::is_empty);
        if values.is_empty() && !is_drawn_blank {
            self.scanned.in_gap = true;
        } else if let Some(sides) = size_line(&values, below)
            && !self.has_like_neighbour(values[0].text)
        {
            self.scanned.cells.extend(sides.map(Cell));
            self.scanned.end_line(self.number, LineKind::Size, None);
        } else if names_moves(tokens) {
            self.scanned.in_gap = true;
        } else if tokens.iter().any(|token| token.is(':')) {
            self.push_labelled(line, tokens);
        } else if is_prose(tokens) && !self.continues_grid(&values) && !self.is_compact_word(&values) {
            self.push_prose(line);
        } else if values.iter().filter(|token| compact::is_long_board(token)).count() > 1 {
            self.push_unreadable(line.trim());
        } else {
            self.note_words(tokens);
            self.push_row_or_board(tokens, None);
        }
    }

    /// Whether a line such as `4 five` is a mistyped last row. To skip it would leave a smaller board.
    fn continues_grid(&self, values: &[Token]) -> bool {
        let is_like_row =
            |above: &Line| above.kind != LineKind::Rows && self.scanned.filled(above).count() == values.len();
        values[0].is_numeral() && !self.scanned.in_gap && self.scanned.lines.last().is_some_and(is_like_row)
    }

    /// Whether a word alone on its line is compact cells, as `DEF0` and `7x8` can be.
    fn is_compact_word(&self, values: &[Token]) -> bool {
        matches!(values, [only] if self.is_short_compact(only))
    }
}
