//! Sorts the lines of a text into cells, sizes, gaps and prose, and takes off their labels.

mod labels;

use std::cell::OnceCell;

use super::{
    compact,
    contest::ContestLine,
    lists::{self, Part},
    lookalike, report,
    role::role_of_title,
    separators::{inside_bars, push_cells, push_plain_cells},
    sheet::{Cell, Kind, Sheet},
    skipped::SkippedRow,
    tokens::{Class, OPENERS, Token, sides, starts_comment, tokens},
};
use crate::Size;

/// This many cells in a row are a board, whatever words surround them.
const SMALLEST_BOARD: usize = 4;

/// The cells of a text whose first line has the number `first_line`.
pub(super) fn scan(text: &str, first_line: usize) -> Sheet<'_> {
    let mut scanner =
        Scanner { sheet: Sheet::of(text), number: first_line, text, neighbours: ["", ""], is_column: OnceCell::new() };
    let (mut rest, mut previous) = (text, "");
    let mut line_tokens = Vec::new();
    let is_contest = ContestLine::are_in(text);
    while !rest.is_empty() {
        let (line, mut after) = rest.split_once('\n').unwrap_or((rest, ""));
        let mut next_number = scanner.number + 1;
        scanner.sheet.offset = text.len() - rest.len();
        if is_contest && let Some(contest) = ContestLine::parse(line) {
            scanner.push_contest(&contest);
        } else if let Some(kind) = push_plain_cells(&mut scanner.sheet.cells, line) {
            scanner.sheet.end_line(scanner.number, kind, None);
        } else if let Some(mark) = lookalike::mark_inside_board(line) {
            scanner.push_unread(mark);
        } else if lookalike::is_board_with_hash(line) {
            scanner.push_unread(line.trim());
        } else {
            let below = after.lines().next().unwrap_or("");
            scanner.neighbours = [previous, below];
            scanner.note_comment(line);
            if let Some(entry) = report::entry(line, below) {
                scanner.push_entry(entry.board);
                scanner.note_verdict(entry.verdict);
            } else if report::is_verdict(previous, line) {
                scanner.note_verdict(line);
                scanner.sheet.in_gap = true;
            } else if is_comment(line) {
                scanner.push_comment(line.trim());
            } else if labels::is_role_title(line) {
                scanner.push_prose(line);
            } else if !is_rule(line) {
                let start = lists::declaration_length(line);
                if start > 0 {
                    scanner.note_label(role_of_title(&line[..start]));
                }
                let line = &line[start..];
                let is_list = lists::is_plain(line) || {
                    line_tokens.clear();
                    line_tokens.extend(tokens(line));
                    opens_list(line, &line_tokens)
                };
                if is_list {
                    after = scanner.push_lists(&rest[start..], &mut line_tokens);
                    next_number = scanner.number + rest[..rest.len() - after.len()].matches('\n').count();
                } else {
                    scanner.push_line(line, &line_tokens);
                    scanner.note_goal_in_comment(line, &line_tokens);
                }
            }
        }
        (rest, previous, scanner.number) = (after, line, next_number);
    }
    scanner.sheet
}

fn is_comment(line: &str) -> bool {
    starts_comment(line.trim_start()) || line.trim_start().starts_with("//")
}

/// A rule of a drawn grid, which neither holds cells nor parts them.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let is_stroke = |c: char| "-=+~".contains(c) || (('─'..='╿').contains(&c) && !"│┃║".contains(c));
    line.chars().all(|c| is_stroke(c) || "|:_* \t│┃║".contains(c)) && line.matches(is_stroke).count() > 1
}

fn opens_list(line: &str, tokens: &[Token]) -> bool {
    let unlabelled = tokens.rsplit(|token| token.is(':')).next().unwrap_or(tokens);
    let is_list = || {
        let is_opening = line.trim_end().ends_with(OPENERS) || line.contains("([");
        is_opening || holds_board(tokens) || !unlabelled.iter().any(Token::is_word)
    };
    lists::cells_are_bracketed(line) && is_list() && !names_moves(tokens)
}

/// Whether there are enough cells together to make a board.
fn holds_board(tokens: &[Token]) -> bool {
    let is_long = |run: &[Token]| {
        run.iter().filter(|token| !token.is_separator()).count() >= SMALLEST_BOARD && run.iter().any(Token::is_numeral)
    };
    tokens.split(|token| token.is_word() || token.is(':')).any(is_long)
        || tokens.iter().any(compact::is_long_board)
        || tokens
            .split(|token| token.is(':'))
            .any(|part| part.len() > 2 && compact::are_rows(&values(part)) && part[1].is('/'))
}

fn is_prose(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter(|token| token.is_word()).count();
    let numerals = tokens.iter().filter(|token| token.is_numeral()).count();
    let has_date = tokens.iter().filter(|token| token.is('/')).count() == 2;
    words > 0 && (numerals <= words || has_date) && !holds_board(tokens)
}

/// A solution written as tile numbers looks like a board, but its label gives it away.
fn names_moves(tokens: &[Token]) -> bool {
    let is_name = |token: &Token| ["moves", "solution"].iter().any(|name| name.eq_ignore_ascii_case(token.text));
    tokens.first().is_some_and(is_name) && tokens.iter().any(|token| token.is(':'))
}

fn values<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    // One more than the most rows that a compact board has, so that a long line costs nothing.
    tokens.iter().filter(|token| !token.is_separator()).take(10).copied().collect()
}

struct Scanner<'a> {
    sheet: Sheet<'a>,
    /// The number of the line in hand.
    number: usize,
    text: &'a str,
    /// The lines above and below it.
    neighbours: [&'a str; 2],
    /// Whether the text has one tile a line, so that `12` is not a compact row.
    is_column: OnceCell<bool>,
}

impl<'a> Scanner<'a> {
    /// A board as Taquin prints it, where every row break is written: `1 2 3 0` is one row.
    fn push_entry(&mut self, board: Option<&'a str>) {
        let Some(board) = board else { return self.sheet.end_line(self.number, Kind::Absent, None) };
        let tokens: Vec<_> = tokens(board).collect();
        let one_row = Size::new(tokens.len(), 1).ok().filter(|_| !board.contains('/'));
        push_cells(&mut self.sheet, &tokens);
        self.sheet.end_line(self.number, Kind::Rows, one_row);
    }

    fn push_contest(&mut self, line: &ContestLine) {
        let Some(cells) = line.cells() else { return self.push_unread("=") };
        self.sheet.cells.extend(cells);
        self.sheet.end_line(self.number, Kind::Rows, Some(line.size));
    }

    /// Adds a bad board, apart from the lines round it.
    fn push_unread(&mut self, text: &'a str) {
        self.sheet.in_gap = true;
        self.sheet.push_text(text);
        self.sheet.end_line(self.number, Kind::Unread, None);
        self.sheet.in_gap = true;
    }

    fn note_comment(&mut self, line: &'a str) {
        let Some(start) = line.find('#') else { return };
        let (before, comment) = line.split_at(start);
        self.note_skipped(comment, before.trim_end().ends_with(['/', ';', '|']));
    }

    fn note_skipped(&mut self, text: &'a str, follows_break: bool) {
        let text = text.trim();
        let could_be_compact = follows_break || self.is_beside_compact_row(text.chars().count());
        let compact = could_be_compact.then(|| SkippedRow::compact(text, self.number)).flatten();
        for mut row in SkippedRow::spaced(text, self.number).into_iter().chain(compact) {
            row.follows_break = follows_break;
            self.sheet.skipped.push(row);
        }
    }

    fn push_lists(&mut self, text: &'a str, list_tokens: &mut Vec<Token<'a>>) -> &'a str {
        let (first_line, lines_before) = (self.number, self.sheet.lines.len());
        self.neighbours = ["", ""];
        let after = lists::split(text, |part| match part {
            Part::Label(label) => self.note_label(role_of_title(label)),
            Part::Gap => self.sheet.in_gap = true,
            Part::Unclosed => {
                match self.sheet.lines[lines_before..].last_mut() {
                    Some(last) => last.kind = Kind::Unclosed,
                    None => self.sheet.end_line(first_line, Kind::Unclosed, None),
                }
                self.sheet.in_gap = true;
            }
            Part::List { text, lines_down, nested } => {
                self.number = first_line + lines_down;
                if let Some(kind) = push_plain_cells(&mut self.sheet.cells, text) {
                    return self.sheet.end_line(self.number, kind, None);
                }
                if lists::has_hash_cell(text) {
                    self.sheet.push_text("#");
                    return self.sheet.end_line(self.number, Kind::Row, None);
                }
                list_tokens.clear();
                list_tokens.extend(tokens(text).filter(|token| !token.is('\t')));
                // A trailing comma in a list is style, never the blank.
                list_tokens.pop_if(|token| token.is(','));
                if list_tokens.is_empty() || (!nested && is_prose(list_tokens)) {
                    return;
                }
                self.push_row_or_board(list_tokens, None);
                if let Some(line) = self.sheet.lines.last_mut().filter(|_| nested && list_tokens.len() == 1) {
                    line.kind = Kind::Framed;
                }
            }
        });
        self.number = first_line;
        after
    }

    fn push_line(&mut self, line: &'a str, tokens: &[Token<'a>]) {
        let values = values(tokens);
        let is_drawn_blank = inside_bars(tokens).is_some_and(<[Token]>::is_empty);
        if values.is_empty() && !is_drawn_blank {
            self.sheet.in_gap = true;
        } else if let Some(sides) =
            size_line(&values, self.neighbours[1]).filter(|_| !self.has_like_neighbour(values[0].text))
        {
            self.sheet.cells.extend(sides.map(Cell));
            self.sheet.end_line(self.number, Kind::Size, None);
        } else if names_moves(tokens) {
            self.sheet.in_gap = true;
        } else if tokens.iter().any(|token| token.is(':')) {
            self.push_labelled(line, tokens);
        } else if is_prose(tokens) && !self.continues_grid(&values) && !self.is_compact_word(&values) {
            self.push_prose(line);
        } else if values.iter().filter(|token| compact::is_long_board(token)).count() > 1 {
            self.push_unread(line.trim());
        } else {
            self.note_words(tokens);
            self.push_row_or_board(tokens, None);
        }
    }

    /// Whether a line such as `4 five` is a mistyped last row. To skip it would leave a smaller board.
    fn continues_grid(&self, values: &[Token]) -> bool {
        let above = self.sheet.lines.last().filter(|line| !self.sheet.in_gap && line.kind != Kind::Rows);
        values[0].is_numeral() && above.is_some_and(|line| self.sheet.filled(line).count() == values.len())
    }

    /// Whether a word alone on its line is compact cells, as `DEF0` and `7x8` can be.
    fn is_compact_word(&self, values: &[Token]) -> bool {
        matches!(values, [only] if self.is_short_compact(only))
    }

    fn push_prose(&mut self, line: &'a str) {
        let line = line.trim();
        if lookalike::could_be_board(line) {
            return self.push_unread(line);
        }
        self.sheet.first_prose.get_or_insert((self.number, line));
        self.note_skipped(line, false);
        let is_title = self.note_prose(line);
        let is_remark = is_title || line.contains([':', '=']) || line.ends_with('.') || line.starts_with("```");
        if is_remark || self.sheet.in_gap || self.sheet.lines.is_empty() {
            self.sheet.in_gap = true;
        } else {
            self.sheet.push_text(line);
            self.sheet.end_line(self.number, Kind::Stray, None);
        }
    }

    fn push_row_or_board(&mut self, tokens: &[Token<'a>], size: Option<Size>) {
        let kind = self.push_compact(tokens).unwrap_or_else(|| push_cells(&mut self.sheet, tokens));
        self.sheet.end_line(self.number, kind, size);
    }

    /// Adds the line's cells if it has one character for each.
    fn push_compact(&mut self, tokens: &[Token]) -> Option<Kind> {
        let values = values(tokens);
        let slashes = tokens.iter().filter(|token| token.is('/')).count();
        if (slashes + 1 == values.len() && compact::are_rows(&values)) || compact::are_spaced_rows(&values) {
            let hex = values.iter().map(|row| row.text.len()).sum::<usize>() > 11;
            for row in &values {
                self.sheet.cells.extend(compact::cells(row.text, hex).chain([Cell::ROW_BREAK]));
            }
            self.sheet.cells.pop();
            return Some(Kind::Rows);
        }
        let board = match values[..] {
            [only] if compact::is_long(&only) || self.is_short_compact(&only) => only,
            // Beside an index, a length or a name, which the compact form cannot be confused with.
            [_, _] | [_, _, _] => *values.iter().find(|token| compact::is_long_board(token))?,
            _ => return None,
        };
        if values.iter().filter(|token| compact::is_long_board(token) || lookalike::could_be_board(token.text)).count()
            > 1
        {
            return None;
        }
        let hex = board.text.len() > 11 || (board.text.len() == 4 && self.has_like_neighbour(board.text));
        self.sheet.cells.extend(compact::cells(board.text, hex));
        Some(Kind::Row)
    }

    /// Whether a short token alone on its line is a compact row or board, and not a size or one tile.
    fn is_short_compact(&self, token: &Token) -> bool {
        let is_column = || self.text.lines().any(|line| line.trim().trim_start_matches('0') == "1");
        (compact::is_board(token) || self.has_like_neighbour(token.text)) && !self.is_column.get_or_init(is_column)
    }

    fn has_like_neighbour(&self, text: &str) -> bool {
        compact::could_be(text) && self.is_beside_compact_row(text.len())
    }

    fn is_beside_compact_row(&self, width: usize) -> bool {
        self.neighbours.iter().any(|line| line.trim().len() == width && compact::could_be(line.trim()))
    }
}

/// The sides in `3x2`, `3 x 2`, `size 3x2` or `size: 3`.
fn size_line(values: &[Token], below: &str) -> Option<[u32; 2]> {
    let is_named = values.first()?.text.eq_ignore_ascii_case("size");
    match values[usize::from(is_named)..] {
        [Token { class: Class::Number(side), .. }] if is_named => Some([side; 2]),
        // A compact board such as `12x3` has the same look, but no row of twelve below it.
        [size] => sides(size.text).filter(|&sides| is_named || !compact::is_board(&size) || begins_board(below, sides)),
        [Token { class: Class::Number(width), .. }, by, Token { class: Class::Number(height), .. }]
            if by.text == "×" || (by.text == "x" && (is_named || width == height)) =>
        {
            Some([width, height])
        }
        _ => None,
    }
}

/// Whether a line is the first row of a board with these sides, perhaps with an empty cell, or is the whole board.
fn begins_board(line: &str, [width, height]: [u32; 2]) -> bool {
    let cells = tokens(line).filter(|token| !token.is_separator()).count() as u64;
    let (width, height) = (u64::from(width), u64::from(height));
    match cells {
        0 => false,
        1 => width == 1 && line.trim().len() <= 3,
        _ => [width.saturating_sub(1), width, width * height].contains(&cells),
    }
}
