//! Cuts text into numbers, words and separators.

use super::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Number(u32),
    /// A sign for the blank, such as `_`.
    Blank,
    Word,
    /// Neither a number nor a word: a mistyped tile such as `1O`, or compact digits.
    Other,
    /// `/`, `;`, `|`, `,`, a tab, or `:` for the end of a label.
    Separator(char),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn is_separator(&self) -> bool {
        matches!(self.kind, TokenKind::Separator(_))
    }

    pub fn is(&self, separator: char) -> bool {
        self.kind == TokenKind::Separator(separator)
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn is_numeral(&self) -> bool {
        matches!(self.kind, TokenKind::Number(_) | TokenKind::Other)
    }
}

pub(crate) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSERS: [char; 3] = [']', ')', '}'];

fn separator(c: char) -> Option<char> {
    match c {
        '/' | ';' | '|' | ',' | '\t' | ':' => Some(c),
        '│' | '┃' | '║' | '¦' => Some('|'),
        '=' => Some(':'),
        _ => None,
    }
}

/// Spaces, quotes, brackets and invisible marks, which end a token and mean nothing more.
pub(crate) fn is_filler(c: char) -> bool {
    c.is_whitespace()
        || OPENERS.contains(&c)
        || CLOSERS.contains(&c)
        || matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}')
}

/// The tokens of a text, without its `#` comments.
pub(crate) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let mut after_word = false;
    let mut has_words = false;
    // While a run such as `1-2-3-0` is being cut into cells: the dashes that are yet to be passed.
    let mut dashes_left = 0;
    std::iter::from_fn(move || {
        loop {
            // 1. Skip fillers and comments.
            rest = rest.trim_start_matches(|c| c != '\t' && is_filler(c));
            let first = rest.chars().next()?;
            // In `Board #2:` the sign starts no comment.
            let is_number_sign = || after_word && rest[1..].starts_with(|c: char| c.is_ascii_digit());
            if starts_comment(rest) && !is_number_sign() {
                rest = &rest[rest.find('\n')?..];
                continue;
            }

            // 2. Find the token's end. The slash of `n/a` or `#DIV/0!` separates no rows.
            let skip = spreadsheet_error(rest).map_or(first.len_utf8(), str::len);
            let ends_token = |c| is_filler(c) || c == '#' || separator(c).is_some();
            let length = match separator(first) {
                Some(_) => skip,
                None => rest[skip..].find(ends_token).map_or(rest.len(), |end| skip + end),
            };
            let mut text = &rest[..length];

            // 3. If dashes separate cells in it, take only the first.
            if dashes_left == 0 && length >= "1-2-0".len() {
                dashes_left = separating_dashes(text, has_words);
            }
            if dashes_left > 0 {
                (text, rest) = rest.split_once('-')?;
                dashes_left -= 1;
            } else {
                rest = &rest[length..];
            }

            // 4. Classify it.
            let kind = separator(first).map_or_else(|| classify(text), TokenKind::Separator);
            after_word = kind == TokenKind::Word;
            has_words |= after_word;
            // The name of a call, as in `array([` or `np.int64(7)`, says nothing about the board.
            if !(after_word && rest.starts_with('(')) {
                return Some(Token { kind, text });
            }
        }
    })
}

/// The number of dashes in cells such as `1-2-3-0`, or else 0. It takes two, since a single dash is the blank of
/// compact digits. After words it takes three, since two are then more likely to be a date.
fn separating_dashes(text: &str, after_words: bool) -> usize {
    let dashes = text.bytes().filter(|&byte| byte == b'-').count();
    let is_tile = |part: &&str| part.len() <= 3 && part.parse::<u32>().is_ok();
    let fewest = if after_words { 3 } else { 2 };
    let are_cells = dashes >= fewest
        && text.split('-').all(|part| is_tile(&part) || (1..=2).contains(&part.len()))
        && text.split('-').filter(is_tile).count() >= 2;
    if are_cells { dashes } else { 0 }
}

/// Whether a text starts with `#`, and not because a spreadsheet wrote an error in place of a tile.
pub(crate) fn starts_comment(text: &str) -> bool {
    text.starts_with('#') && spreadsheet_error(text).is_none()
}

fn spreadsheet_error(text: &str) -> Option<&'static str> {
    const ERRORS: [&str; 8] = ["n/a", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    let starts_text = |error: &&str| text.get(..error.len()).is_some_and(|start| start.eq_ignore_ascii_case(error));
    if text.starts_with(['#', 'n', 'N']) { ERRORS.into_iter().find(starts_text) } else { None }
}

fn classify(text: &str) -> TokenKind {
    if let Some(number) = whole_number(text) {
        return if number < 0 { TokenKind::Blank } else { TokenKind::Number(number as u32) };
    }
    if is_blank_sign(text) {
        TokenKind::Blank
    } else if is_word(text) {
        TokenKind::Word
    } else {
        TokenKind::Other
    }
}

/// A number from -1 up, which NumPy and spreadsheets may write as `7.`, `7.0` or `7.0e+00`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let number = text.parse().ok().or_else(|| whole_float(text))?;
    if (-1..=i64::from(Cell::MAX_NUMBER)).contains(&number) { Some(number) } else { None }
}

fn whole_float(text: &str) -> Option<i64> {
    // Without a point or a sign, `1E5` is more likely hex digits than a float.
    if !text.contains(['.', '+']) {
        return None;
    }
    let float: f64 = text.parse().ok()?;
    if float.fract() == 0.0 { Some(float as i64) } else { None }
}

pub(crate) fn is_blank_sign(text: &str) -> bool {
    const SIGNS: [&str; 17] =
        ["x", "xx", ".", "..", "-", "--", "*", "**", "b", "none", "null", "nan", "blank", "−1", "–", "—", "□"];
    text.bytes().all(|byte| byte == b'_') || SIGNS.iter().any(|sign| sign.eq_ignore_ascii_case(text))
}

/// Whether a token that is no tile belongs to prose (`Puzzle`, `c12`, `8-puzzle`, `3x3`, `2024-03-01`), and is not a
/// mistyped tile or board (`1O`, `FE169B4C0A73D85Z`).
pub(crate) fn is_word(text: &str) -> bool {
    let digits = text.chars().filter(|c| c.is_numeric()).count();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let is_name = digits <= 4 && text.starts_with(|c: char| c.is_alphabetic() || c == '#');
    let is_date = digits == 8 && ['-', '.'].iter().any(|&mark| text.matches(mark).count() == 2);
    digits == 0 || digits < letters || is_name || is_date || sides(text).is_some()
}

/// The width and height in `3x2`.
pub(crate) fn sides(text: &str) -> Option<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |digits: &str| digits.parse::<u64>().ok().map(|side| side.min(Cell::MAX_NUMBER.into()) as u32);
    Some([side(width)?, side(height)?])
}
