//! Turns the tokens of one line into cells, deciding what each separator separates.

use super::{
    sheet::{Cell, Kind, Sheet},
    tokens::{Class, Token},
};

/// Adds the cells of a line, and says whether they are one row or several.
pub(super) fn push_cells<'a>(sheet: &mut Sheet<'a>, mut tokens: &[Token<'a>]) -> Kind {
    let mut kind = Kind::Row;
    if let Some(inner) = inside_bars(tokens) {
        (tokens, kind) = (inner, Kind::Framed);
    }
    let between_rows = row_separator(tokens);
    let is_break = |token: &Token| token.class == Class::Separator(between_rows);
    let rows = tokens.split(is_break).filter(|row| kind == Kind::Framed || !row.iter().all(Token::is_separator));
    let mut count = 0;
    for row in rows {
        if count > 0 {
            sheet.cells.push(Cell::ROW_BREAK);
        }
        push_row(sheet, row);
        count += 1;
    }
    if count > 1 { Kind::Rows } else { kind }
}

/// What lies between the outer bars of a drawn row.
pub(super) fn inside_bars<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let first = tokens.iter().position(|token| !token.is('\t'))?;
    let last = tokens.iter().rposition(|token| !token.is('\t'))?;
    (first < last && tokens[first].is('|') && tokens[last].is('|')).then(|| &tokens[first + 1..last])
}

/// `;` and `|` separate rows when several cells lie between two of them, and otherwise cells.
fn row_separator(tokens: &[Token]) -> char {
    let separates_rows = |separator: char| {
        let is_cell = |token: &&Token| !token.is_separator() && !token.is_word();
        tokens.iter().any(|token| token.is(separator))
            && tokens.split(|token| token.is(separator)).any(|field| field.iter().filter(is_cell).count() > 1)
    };
    let has_slash = tokens.iter().any(|token| token.is('/'));
    [';', '|'].into_iter().find(|&separator| !has_slash && separates_rows(separator)).unwrap_or('/')
}

fn push_row<'a>(sheet: &mut Sheet<'a>, row: &[Token<'a>]) {
    // Beside a visible separator, a tab is only alignment.
    let tabs_separate = row.iter().all(|token| !token.is_separator() || token.is('\t'));
    let mut field_is_empty = true;
    for token in row.iter().filter(|token| tabs_separate || !token.is('\t')) {
        match token.class {
            Class::Number(number) => sheet.cells.push(Cell(number)),
            Class::Blank if token.text.contains('1') => sheet.cells.push(Cell::MINUS_ONE),
            Class::Blank => sheet.cells.push(Cell::BLANK),
            Class::Word | Class::Other => sheet.push_text(token.text),
            Class::Separator(_) if field_is_empty => sheet.cells.push(Cell::EMPTY),
            Class::Separator(_) => {}
        }
        field_is_empty = token.is_separator();
    }
    if field_is_empty {
        sheet.cells.push(Cell::EMPTY);
    }
}

/// The short cut for large batches: adds a line of nothing but small numbers, spaces, commas and slashes. For any
/// other line, and one that might be a size or compact rows, it adds nothing and returns `None`.
pub(super) fn push_plain_cells(cells: &mut Vec<Cell>, line: &str) -> Option<Kind> {
    let (start, line) = (cells.len(), line.trim_ascii());
    let kind = push_plain_numbers(cells, line.as_bytes()).filter(|&kind| match cells.len() - start {
        8.. => true,
        4.. => kind == Kind::Row,
        2.. => kind == Kind::Row && line.len() < "123 456 708".len(),
        _ => false,
    });
    if kind.is_none() {
        cells.truncate(start);
    }
    kind
}

fn push_plain_numbers(cells: &mut Vec<Cell>, mut rest: &[u8]) -> Option<Kind> {
    let mut kind = Kind::Row;
    loop {
        let (mut number, before) = (0, rest.len());
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            (number, rest) = (number * 10 + u32::from(digit - b'0'), tail);
            if number > 1_000_000 {
                return None;
            }
        }
        if rest.len() == before {
            return None;
        }
        cells.push(Cell(number));
        match rest {
            [] => return Some(kind),
            [b' ' | b',', tail @ ..] => rest = tail,
            [b'/', tail @ ..] => {
                cells.push(Cell::ROW_BREAK);
                (kind, rest) = (Kind::Rows, tail);
            }
            _ => return None,
        }
        while let [b' ', tail @ ..] = rest {
            rest = tail;
        }
    }
}
