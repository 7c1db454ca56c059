//! Boards written with one character a cell: `123456708`, `123/456/708`, `FE169B4C0A73D852`.

use super::cell::Cell;
use super::tokens::{Token, is_blank_sign};

/// No tile has this many digits, so a run of them is a board whatever is around it.
const SURELY_COMPACT: usize = 7;
/// Hex digits reach 16 cells. A token up to two longer is taken for a mistyped board.
const LONGEST: usize = 18;

/// On a larger board, `b` is tile 11 and not the blank.
pub(crate) const MOST_CELLS_WITHOUT_TILE_11: usize = 11;

/// Whether a token is at least two characters that could each be a cell.
pub(crate) fn could_be(text: &str) -> bool {
    let is_hex_row = text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    (2..=LONGEST).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"_xX.*-=?".contains(&byte))
        && (text.bytes().any(|byte| byte.is_ascii_digit()) || is_hex_row)
}

/// Whether a token is a board on its own. Its digits differ, which those of a date or a count seldom do.
pub(crate) fn is_board(token: &Token) -> bool {
    let text = token.text;
    let is_small = |byte: u8| !byte.is_ascii_digit() || usize::from(byte - b'0') <= text.len();
    could_be(text) && matches!(text.len(), 4 | 6 | 8..) && all_differ(text) && text.bytes().all(is_small)
}

/// Whether a token is a board even among other numbers or words.
pub(crate) fn is_long_board(token: &Token) -> bool {
    token.text.len() >= SURELY_COMPACT && is_board(token)
}

/// Whether a token alone on its line is a board, though perhaps a bad one.
pub(crate) fn is_long(token: &Token) -> bool {
    token.text.len() >= SURELY_COMPACT && token.is_numeral() && could_be(token.text) && !is_float(token.text)
}

fn is_float(text: &str) -> bool {
    text.split_once('.').is_some_and(|(_, decimals)| decimals.len() > 1 && decimals.bytes().all(|digit| digit == b'0'))
}

/// Whether each token is one row. A list of whole tiles has a short one, tile 1, or else pads it as `01` and `00`.
pub(crate) fn are_rows(values: &[Token]) -> bool {
    let is_row = |token: &Token| could_be(token.text) && !token.text.starts_with("00");
    let cell_count = || values.iter().map(|row| row.text.len()).sum::<usize>();
    values.len() >= 2 && values.iter().all(is_row) && cell_count() <= LONGEST
}

/// Whether rows with only spaces between them, `123 456 708`, are not rather the tiles `12 13 14 15`.
pub(crate) fn are_spaced_rows(values: &[Token]) -> bool {
    let is_square = values.iter().all(|row| row.text.len() == 3) && values.len() == 3;
    is_square && are_rows(values) && all_differ(&values.iter().map(|row| row.text).collect::<String>())
}

fn all_differ(text: &str) -> bool {
    text.bytes().enumerate().all(|(at, byte)| !text.as_bytes()[..at].contains(&byte))
}

/// The cells of a token for which [`could_be`] holds.
pub(crate) fn cells(text: &str, hex: bool) -> impl Iterator<Item = Cell> {
    (0..text.len()).filter_map(move |at| cell(&text[at..=at], hex))
}

/// The cell that one character stands for. `b` is tile 11 in a hex board, and otherwise the blank.
pub(crate) fn cell(sign: &str, hex: bool) -> Option<Cell> {
    match u32::from_str_radix(sign, 16) {
        Ok(digit) if hex || !is_blank_sign(sign) => Some(Cell(digit)),
        _ if is_blank_sign(sign) => Some(Cell::BLANK),
        _ => None,
    }
}
