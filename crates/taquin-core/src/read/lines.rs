//! Sorts the lines of a text into cells, sizes, gaps and prose, and takes off their labels.

use std::cell::OnceCell;

use super::{
    compact,
    contest::ContestLine,
    goals::StatedGoal,
    lists::{self, Part},
    lookalike, read_goal, report,
    role::{Role, role_of, role_of_words},
    separators::{inside_bars, push_cells, push_plain_cells},
    sheet::{Cell, Kind, Sheet},
    skipped::SkippedRow,
    tokens::{Class, OPENERS, Token, sides, starts_comment, tokens},
};
use crate::{Goal, Size};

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
            } else if !is_rule(line) {
                let start = lists::declaration_length(line);
                scanner.note_label(role_of(&line[..start]));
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

/// The role that the words among some tokens name.
fn role_in(tokens: &[Token]) -> Option<Role> {
    role_of_words(tokens.iter().filter(|token| token.is_word() && sides(token.text).is_none()).map(|token| token.text))
}

/// Whether what follows `Goal:` is meant as a goal's name, known or not, and is no remark such as `solve it quickly`.
fn could_name_goal(value: &str) -> bool {
    let is_name = |word: &str| Goal::named(word).is_some_and(|goal| goal != Goal::Last) || word == "spiral";
    value.chars().all(char::is_alphabetic) || value.split_whitespace().any(is_name)
}

/// Whether a part of a line with colons is cells that a `:` or `=` has cut from the board beside them.
fn is_cut_off(parts: &[&[Token]], at: usize) -> bool {
    let part = parts[at];
    let is_tile = |token: &&Token| matches!(token.class, Class::Number(..1000) | Class::Blank);
    let is_cells = part.iter().all(|token| token.is_separator() || is_tile(&token));
    let has_row_break = |part: &[Token]| part.iter().any(|token| token.is('/'));
    let tiles = |part: &[Token]| part.iter().filter(is_tile).count();
    let ends_in_cell =
        |part: &[Token]| tiles(part) > 0 && part.last().is_some_and(|token| token.is('/') || token.is(','));
    let is_beside_short_board = || {
        let all: usize = parts.iter().map(|part| tiles(part)).sum();
        tiles(part) > 0 && (all + 1).isqrt().pow(2) == all + 1 && !parts.iter().any(|part| has_row_break(part))
    };
    let is_before_row = parts.get(at + 1).and_then(|next| next.first()).is_some_and(|token| token.is('/'));
    (at > 0 && ends_in_cell(parts[at - 1]))
        || is_before_row
        || is_cells && (tiles(part) > 2 || has_row_break(part) || ends_in_cell(part) || is_beside_short_board())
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

    fn push_comment(&mut self, comment: &'a str) {
        self.note_title(comment, |text| {
            read_goal(text, None).is_ok_and(|goal| goal.size().is_none_or(|size| !size.is_line()))
        });
    }

    /// Takes in a title such as `Goal state:`, or a line such as `Goal: snail` whose value `is_goal`. Says whether the
    /// line was either.
    fn note_title(&mut self, line: &'a str, is_goal: impl Fn(&str) -> bool) -> bool {
        let (name, value) = line.split_once([':', '=']).unwrap_or((line, ""));
        let value = value.trim_matches(|c: char| c.is_whitespace() || "\"'*=,;.".contains(c));
        match role_of(name) {
            Some(role) if value.is_empty() => self.note_label(Some(role)),
            Some(Role::Goal) if is_goal(value) => self.note_goal(value, false),
            _ => return false,
        }
        true
    }

    fn note_label(&mut self, role: Option<Role>) {
        self.sheet.role = role.or(self.sheet.role);
    }

    fn note_verdict(&mut self, verdict: &'a str) {
        if let Some(goal) = report::goal_in(verdict) {
            self.note_goal(goal, true);
        }
    }

    fn note_goal(&mut self, text: &'a str, is_in_verdict: bool) {
        self.sheet.stated_goals.push(StatedGoal { line: self.number, text, is_in_verdict });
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
            Part::Label(label) => self.note_label(role_of(label)),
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
        } else {
            self.note_label(role_in(tokens.split(|token| token.is_numeral()).next().unwrap_or_default()));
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
        self.sheet.role = None;
        let is_title = self.note_title(line, could_name_goal);
        let is_remark = is_title || line.contains([':', '=']) || line.ends_with('.') || line.starts_with("```");
        if is_remark || self.sheet.in_gap || self.sheet.lines.is_empty() {
            self.sheet.in_gap = true;
        } else {
            self.sheet.push_text(line);
            self.sheet.end_line(self.number, Kind::Stray, None);
        }
    }

    /// A line with colons: one or more labelled boards, a labelled row, or a remark such as `Length: 22`.
    fn push_labelled(&mut self, line: &'a str, tokens: &[Token<'a>]) {
        let parts: Vec<_> = tokens.split(|token| token.is(':')).collect();
        let is_board: Vec<_> = parts.iter().map(|part| holds_board(part)).collect();
        if !is_board[1..].contains(&true) && (!is_board[0] || tokens[0].is_word()) {
            let cells = values(parts[1]);
            let is_one_cell = parts[0].iter().any(|token| sides(token.text) == Some([1, 1])) && !cells.is_empty();
            let is_short_board = cells.len() > 1
                || is_one_cell
                || cells.iter().any(|cell| compact::is_long(cell) || compact::is_board(cell));
            let is_date = parts[1].iter().filter(|token| token.is('/')).count() == 2 && cells.len() == 3;
            if parts.len() == 2 && is_short_board && !is_date && !cells.iter().any(Token::is_word) {
                self.push_after_label(parts[0], parts[1]);
            } else {
                self.push_prose(line);
            }
            return;
        }
        // Between two boards there would be a label.
        let is_cut = |at: usize| match is_board[at] {
            true => is_board.get(at + 1) == Some(&true) && !parts[at].iter().any(Token::is_word),
            false => is_cut_off(&parts, at),
        };
        if let Some(at) = (0..parts.len()).find(|&at| is_cut(at)) {
            let marks = tokens.iter().filter(|token| token.is(':'));
            return self.push_unread(marks.take(at + 1).last().map_or(line, |mark| mark.text));
        }
        let labels_start_with_number = !is_board[0] && tokens[0].is_numeral();
        for (at, &part) in parts.iter().enumerate().filter(|&(at, _)| is_board[at]) {
            let mut end = part.len();
            if is_board.get(at + 1) == Some(&true) {
                // The next board's label, `8 Puzzle` or `Board 2`, is at the end of this part.
                let label = part.iter().position(Token::is_word).unwrap_or(end);
                end = label.saturating_sub(usize::from(labels_start_with_number));
            }
            self.push_after_label(at.checked_sub(1).map_or(&[], |before| parts[before]), &part[..end]);
            if let Some(&&[name]) = parts.get(at + 1).as_ref()
                && role_in(part) == Some(Role::Goal)
                && could_name_goal(name.text)
            {
                self.note_goal(name.text, false);
            }
        }
    }

    fn push_after_label(&mut self, label: &[Token], cells: &[Token<'a>]) {
        let cells = &cells[cells.iter().take_while(|token| token.is('\t')).count()..];
        self.note_label(role_in(label));
        let Some([width, height]) = label.iter().find_map(|token| sides(token.text)) else {
            return self.push_row_or_board(cells, None);
        };
        match Size::new(width as usize, height as usize) {
            Ok(size) => self.push_row_or_board(cells, Some(size)),
            Err(_) => {
                self.sheet.cells.extend([Cell(width), Cell(height)]);
                self.sheet.end_line(self.number, Kind::Size, None);
            }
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
