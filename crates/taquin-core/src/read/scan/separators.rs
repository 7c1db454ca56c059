//! Turns the tokens of one line into cells, deciding what each separator separates.

use super::scanned::{LineKind, ScannedText};
use crate::read::text::cell::Cell;
use crate::read::text::tokens::{Token, TokenKind};

/// Adds the cells of a line, and says whether they are one row or several.
pub(crate) fn push_cells<'a>(scanned: &mut ScannedText<'a>, mut tokens: &[Token<'a>]) -> LineKind {
    let mut kind = LineKind::Row;
    if let Some(inner) = inside_bars(tokens) {
        tokens = inner;
        kind = LineKind::Framed;
    }
    let between_rows = row_separator(tokens);
    let is_break = |token: &Token| token.kind == TokenKind::Separator(between_rows);
    let rows = tokens.split(is_break).filter(|row| kind == LineKind::Framed || !row.iter().all(Token::is_separator));
    let mut count = 0;
    for row in rows {
        if count > 0 {
            scanned.cells.push(Cell::ROW_BREAK);
        }
        push_row(scanned, row);
        count += 1;
    }
    if count > 1 { LineKind::Rows } else { kind }
}

/// What lies between the outer bars of a drawn row.
pub(crate) fn inside_bars<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let first = tokens.iter().position(|token| !token.is('\t'))?;
    let last = tokens.iter().rposition(|token| !token.is('\t'))?;
    let has_bars = first < last && tokens[first].is('|') && tokens[last].is('|');
    if has_bars { Some(&tokens[first + 1..last]) } else { None }
}

/// `;` and `|` separate rows when several cells lie between two of them, and otherwise cells.
fn row_separator(tokens: &[Token]) -> char {
    let separates_rows = |separator: char| {
        let is_cell = |token: &&Token| !token.is_separator() && !token.is_word();
        tokens.iter().any(|token| token.is(separator))
            && tokens.split(|token| token.is(separator)).any(|field| field.iter().filter(is_cell).count() > 1)
    };
    if tokens.iter().any(|token| token.is('/')) {
        return '/';
    }
    [';', '|'].into_iter().find(|&separator| separates_rows(separator)).unwrap_or('/')
}

fn push_row<'a>(scanned: &mut ScannedText<'a>, row: &[Token<'a>]) {
    // Beside a visible separator, a tab is only alignment.
    let tabs_separate = row.iter().all(|token| !token.is_separator() || token.is('\t'));
    let mut field_is_empty = true;
    for token in row.iter().filter(|token| tabs_separate || !token.is('\t')) {
        match token.kind {
            TokenKind::Number(number) => scanned.cells.push(Cell(number)),
            TokenKind::Blank if token.text.contains('1') => scanned.cells.push(Cell::MINUS_ONE),
            TokenKind::Blank => scanned.cells.push(Cell::BLANK),
            TokenKind::Word | TokenKind::Other => scanned.push_text(token.text),
            TokenKind::Separator(_) if field_is_empty => scanned.cells.push(Cell::EMPTY),
            TokenKind::Separator(_) => {}
        }
        field_is_empty = token.is_separator();
    }
    if field_is_empty {
        scanned.cells.push(Cell::EMPTY);
    }
}

/// The short cut for large batches: adds a line of nothing but small numbers, spaces, commas and slashes. For any
/// other line, and one that might be a size or compact rows, it adds nothing and returns `None`.
pub(crate) fn push_plain_cells(cells: &mut Vec<Cell>, line: &str) -> Option<LineKind> {
    let start = cells.len();
    let line = line.trim_ascii();
    // With few numbers, each might be a compact row, as in `123/456/708` or `123 456 708`.
    let kind = push_plain_numbers(cells, line.as_bytes()).filter(|&kind| match cells.len() - start {
        8.. => true,
        4.. => kind == LineKind::Row,
        2.. => kind == LineKind::Row && line.len() < "123 456 708".len(),
        _ => false,
    });
    if kind.is_none() {
        cells.truncate(start);
    }
    kind
}

fn push_plain_numbers(cells: &mut Vec<Cell>, mut rest: &[u8]) -> Option<LineKind> {
    let mut kind = LineKind::Row;
    loop {
        // 1. Read a number.
        let before = rest.len();
        let mut number = 0;
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            number = number * 10 + u32::from(digit - b'0');
            rest = tail;
            if number > 1_000_000 {
                return None;
            }
        }
        if rest.len() == before {
            return None;
        }
        cells.push(Cell(number));

        // 2. Pass one separator, and any spaces after it.
        match rest {
            [] => return Some(kind),
            [b' ' | b',', tail @ ..] => rest = tail,
            [b'/', tail @ ..] => {
                cells.push(Cell::ROW_BREAK);
                kind = LineKind::Rows;
                rest = tail;
            }
            _ => return None,
        }
        while let [b' ', tail @ ..] = rest {
            rest = tail;
        }
    }
}
