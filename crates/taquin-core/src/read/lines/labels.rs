//! Labels and titles: which board they belong to, and whether they call it a start or a goal.

use super::{Scanner, holds_board, values};
use crate::read::{
    compact,
    goals::StatedGoal,
    read_goal, report,
    role::{Role, role_of, role_of_title},
    sheet::{Cell, Kind},
    tokens::{Class, Token, sides},
};
use crate::{Goal, Size};

impl<'a> Scanner<'a> {
    pub(super) fn push_comment(&mut self, comment: &'a str) {
        self.note_title(comment, is_surely_goal);
    }

    /// Takes in a comment such as `# goal: first` after a whole board.
    pub(super) fn note_goal_in_comment(&mut self, line: &'a str, tokens: &[Token]) {
        if let Some((name, value)) = line.split_once('#').map(|(_, comment)| name_and_value(comment))
            && role_of(name) == Some(Role::Goal)
            && holds_board(tokens)
            && is_surely_goal(value)
        {
            self.note_goal(value, true);
        }
    }

    /// Takes in a line of prose, and says whether it is about a start or a goal.
    pub(super) fn note_prose(&mut self, line: &'a str) -> bool {
        self.note_title(line, could_name_goal)
    }

    /// Takes in the words on a line of cells that has no colon. After the cells, `goal` may be only a board's name.
    pub(super) fn note_words(&mut self, tokens: &[Token]) {
        let role = role_of(&words_of(tokens));
        let is_after_cells = tokens.first().is_some_and(Token::is_numeral);
        self.note_label(if is_after_cells && role == Some(Role::Goal) { Some(Role::LikelyGoal) } else { role });
    }

    /// Takes in a title such as `Goal state:`, or a line such as `Goal: snail` whose value `is_goal`. Says whether the
    /// line was either.
    fn note_title(&mut self, line: &'a str, is_goal: impl Fn(&str) -> bool) -> bool {
        // A title holds until another, past a fence or an aside.
        let is_aside = line.starts_with('(') && line.ends_with(')');
        if !line.starts_with("```") && !is_aside {
            self.sheet.role = None;
        }
        let (name, value) = name_and_value(line);
        let value = value.trim_matches(|c: char| c.is_whitespace() || "\"'*=,;.".contains(c));
        match role_of_title(name) {
            Some(role) if value.is_empty() => self.note_label(Some(role)),
            Some(Role::Goal) if is_goal(value) => self.note_goal(value, false),
            _ => return false,
        }
        true
    }

    pub(super) fn note_label(&mut self, role: Option<Role>) {
        self.sheet.role = role.or(self.sheet.role);
    }

    pub(super) fn note_verdict(&mut self, verdict: &'a str) {
        if let Some(goal) = report::goal_in(verdict) {
            self.note_goal(goal, true);
        }
    }

    fn note_goal(&mut self, text: &'a str, is_for_one_board: bool) {
        self.sheet.stated_goals.push(StatedGoal { line: self.number, text, is_for_one_board });
        self.sheet.in_gap = true;
    }

    /// A line with colons: one or more labelled boards, a labelled row, or a remark such as `Length: 22`.
    pub(super) fn push_labelled(&mut self, line: &'a str, tokens: &[Token<'a>]) {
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
                let has_number = labels_start_with_number && role_of_title(&words_of(part)).is_none();
                end = label.saturating_sub(usize::from(has_number));
            }
            self.push_after_label(at.checked_sub(1).map_or(&[], |before| parts[before]), &part[..end]);
            if let Some(&&[name]) = parts.get(at + 1).as_ref()
                && role_of(&words_of(part)) == Some(Role::Goal)
                && could_name_goal(name.text)
            {
                self.note_goal(name.text, false);
            }
        }
    }

    fn push_after_label(&mut self, label: &[Token], cells: &[Token<'a>]) {
        let cells = &cells[cells.iter().take_while(|token| token.is('\t')).count()..];
        self.note_label(role_of_title(&words_of(label)));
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
}

/// Whether a line only names the board below it. Its brackets, as in `(b) Goal (0 = blank)`, then hold no cells.
pub(super) fn is_role_title(line: &str) -> bool {
    if line.bytes().filter(u8::is_ascii_digit).nth(2).is_some() {
        return false;
    }
    let (name, value) = name_and_value(line);
    value.trim().is_empty()
        && !name.contains(['[', '{'])
        && !name.trim_end().ends_with('(')
        && role_of_title(name).is_some()
}

/// A comment may say anything, so only a goal that can be read counts in one.
fn is_surely_goal(text: &str) -> bool {
    read_goal(text, None).is_ok_and(|goal| goal.size().is_none_or(|size| !size.is_line()))
}

/// The words among some tokens, but for a size.
fn words_of(tokens: &[Token]) -> String {
    let words = tokens.iter().filter(|token| token.is_word() && sides(token.text).is_none());
    words.flat_map(|token| [token.text, " "]).collect()
}

/// A line as what stands before its first `:` or `=` outside brackets, and what follows.
fn name_and_value(line: &str) -> (&str, &str) {
    let mut depth = 0;
    let is_mark = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && [':', '='].contains(&c)
    };
    line.split_once(is_mark).unwrap_or((line, ""))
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
