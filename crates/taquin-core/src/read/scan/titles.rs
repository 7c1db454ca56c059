//! Comments, titles and other prose: whether they call the next board a start or a goal, or state a goal themselves.

use super::classify::holds_board;
use super::scanned::{LineKind, StatedGoal};
use super::scanner::Scanner;
use crate::Goal;
use crate::read::options::GoalReader;
use crate::read::text::role::{Role, role_of, role_of_title};
use crate::read::text::tokens::{Token, sides};
use crate::read::text::{lookalike, report};

impl<'a> Scanner<'a> {
    /// Takes in a line that is only a comment.
    pub(super) fn push_comment(&mut self, comment: &'a str) {
        let read_goal = self.read_goal;
        self.note_title(comment, |value| is_surely_goal(value, read_goal));
    }

    /// Takes in a comment such as `# goal: first` after a whole board.
    pub(super) fn note_goal_in_comment(&mut self, line: &'a str, tokens: &[Token]) {
        if let Some((name, value)) = line.split_once('#').map(|(_, comment)| name_and_value(comment))
            && role_of(name) == Some(Role::Goal)
            && holds_board(tokens)
            && is_surely_goal(value, self.read_goal)
        {
            self.note_goal(value, true);
        }
    }

    /// Takes in a line of prose. It leaves a gap, unless it could be a board or stands where one would.
    pub(super) fn push_prose(&mut self, line: &'a str) {
        let line = line.trim();
        if lookalike::could_be_board(line) {
            return self.push_unreadable(line);
        }
        self.scanned.first_prose.get_or_insert((self.number, line));
        self.note_skipped(line, false);
        let is_title = self.note_title(line, could_name_goal);
        let is_remark = is_title || line.contains([':', '=']) || line.ends_with('.') || line.starts_with("```");
        if is_remark || self.scanned.in_gap || self.scanned.lines.is_empty() {
            self.scanned.in_gap = true;
        } else {
            self.scanned.push_text(line);
            self.scanned.end_line(self.number, LineKind::Prose, None);
        }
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
        // New prose cancels the title above it, unless it is only a code fence or an aside in brackets.
        let is_aside = line.starts_with('(') && line.ends_with(')');
        if !line.starts_with("```") && !is_aside {
            self.scanned.role = None;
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

    /// Gives the next line a role, if there is one to give.
    pub(super) fn note_label(&mut self, role: Option<Role>) {
        self.scanned.role = role.or(self.scanned.role);
    }

    /// Takes in any goal that Taquin's own verdict names for the board above.
    pub(super) fn note_verdict(&mut self, verdict: &'a str) {
        if let Some(goal) = report::goal_in(verdict) {
            self.note_goal(goal, true);
        }
    }

    pub(super) fn note_goal(&mut self, text: &'a str, is_for_one_board: bool) {
        self.scanned.stated_goals.push(StatedGoal { line: self.number, text, is_for_one_board });
        self.scanned.in_gap = true;
    }
}

/// Whether a line only names the board below it. Its brackets, as in `(b) Goal (0 = blank)`, then hold no cells.
pub(super) fn is_role_title(line: &str) -> bool {
    let has_three_digits = line.bytes().filter(u8::is_ascii_digit).nth(2).is_some();
    if has_three_digits {
        return false;
    }
    let (name, value) = name_and_value(line);
    value.trim().is_empty()
        && !name.contains(['[', '{'])
        && !name.trim_end().ends_with('(')
        && role_of_title(name).is_some()
}

/// A comment may say anything, so only a goal that can be read counts in one.
fn is_surely_goal(text: &str, read_goal: GoalReader) -> bool {
    read_goal(text, None).is_ok_and(|goal| goal.size().is_none_or(|size| !size.is_line()))
}

/// The words among some tokens, but for a size.
pub(super) fn words_of(tokens: &[Token]) -> String {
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
pub(super) fn could_name_goal(value: &str) -> bool {
    let is_name = |word: &str| Goal::named(word).is_some_and(|goal| goal != Goal::Last) || word == "spiral";
    value.chars().all(char::is_alphabetic) || value.split_whitespace().any(is_name)
}
