//! Tests of what a line is, by its own text and tokens: a comment, a rule, a list, prose, a size or a board.

use crate::read::text::tokens::{OPENERS, Token, TokenKind, sides, starts_comment, tokens};
use crate::read::text::{compact, lists};

/// This many cells in a row are a board, whatever words surround them.
const SMALLEST_BOARD: usize = 4;

pub(super) fn is_comment(line: &str) -> bool {
    starts_comment(line.trim_start()) || line.trim_start().starts_with("//")
}

/// A rule of a drawn grid, which neither holds cells nor parts them.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let is_stroke = |c: char| "-=+~".contains(c) || (('─'..='╿').contains(&c) && !"│┃║".contains(c));
    line.chars().all(|c| is_stroke(c) || "|:_* \t│┃║".contains(c)) && line.matches(is_stroke).count() > 1
}

/// Whether a line begins a bracketed list of cells, and is not prose with brackets in it.
pub(super) fn opens_list(line: &str, tokens: &[Token]) -> bool {
    let unlabelled = tokens.rsplit(|token| token.is(':')).next().unwrap_or(tokens);
    let is_list = || {
        let is_opening = line.trim_end().ends_with(OPENERS) || line.contains("([");
        is_opening || holds_board(tokens) || !unlabelled.iter().any(Token::is_word)
    };
    lists::cells_are_bracketed(line) && is_list() && !names_moves(tokens)
}

/// Whether there are enough cells together to make a board.
pub(super) fn holds_board(tokens: &[Token]) -> bool {
    let is_long = |run: &[Token]| {
        run.iter().filter(|token| !token.is_separator()).count() >= SMALLEST_BOARD && run.iter().any(Token::is_numeral)
    };
    let is_compact_rows = |part: &[Token]| part.len() > 2 && compact::are_rows(&first_values(part)) && part[1].is('/');
    tokens.split(|token| token.is_word() || token.is(':')).any(is_long)
        || tokens.iter().any(compact::is_long_board)
        || tokens.split(|token| token.is(':')).any(is_compact_rows)
}

/// Whether a line is mostly words, and holds no board.
pub(super) fn is_prose(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter(|token| token.is_word()).count();
    let numerals = tokens.iter().filter(|token| token.is_numeral()).count();
    let has_date = tokens.iter().filter(|token| token.is('/')).count() == 2;
    words > 0 && (numerals <= words || has_date) && !holds_board(tokens)
}

/// Whether a line is labelled as moves. A solution written as tile numbers would otherwise look like a board.
pub(super) fn names_moves(tokens: &[Token]) -> bool {
    let is_name = |token: &Token| ["moves", "solution"].iter().any(|name| name.eq_ignore_ascii_case(token.text));
    tokens.first().is_some_and(is_name) && tokens.iter().any(|token| token.is(':'))
}

/// The first tokens that are not separators. Ten is one more than the most rows that a compact board has, which is
/// enough for every test that uses them, and keeps a long line cheap.
pub(super) fn first_values<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    tokens.iter().filter(|token| !token.is_separator()).take(10).copied().collect()
}

/// The sides in `3x2`, `3 x 2`, `size 3x2` or `size: 3`.
pub(super) fn size_line(values: &[Token], below: &str) -> Option<[u32; 2]> {
    let is_named = values.first()?.text.eq_ignore_ascii_case("size");
    match values[usize::from(is_named)..] {
        [Token { kind: TokenKind::Number(side), .. }] if is_named => Some([side; 2]),
        // A compact board such as `12x3` has the same look, but no row of twelve below it.
        [size] => sides(size.text).filter(|&sides| is_named || !compact::is_board(&size) || begins_board(below, sides)),
        [Token { kind: TokenKind::Number(width), .. }, by, Token { kind: TokenKind::Number(height), .. }]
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
    let [width, height] = [width, height].map(u64::from);
    match cells {
        0 => false,
        1 => width == 1 && line.trim().len() <= 3,
        _ => [width.saturating_sub(1), width, width * height].contains(&cells),
    }
}
