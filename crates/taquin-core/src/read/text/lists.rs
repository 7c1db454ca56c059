//! Bracketed lists, as JSON, Python, NumPy and C print them. Each innermost list is like a line of text, however it is
//! wrapped, and each list of lists is like a block of lines.

use super::tokens::{CLOSERS, OPENERS, Token, tokens};

#[derive(Debug)]
pub(crate) enum Part<'a> {
    /// What an innermost list holds, and how many lines below the start it begins.
    List { text: &'a str, lines_down: usize, nested: bool },
    /// Words before a list, such as `goal =`.
    Label(&'a str),
    /// The edge of a list of lists.
    Gap,
    /// The list breaks off.
    Unclosed,
}

/// Whether a line's cells are inside its brackets, and not before them as in `1 2 3 0 (1 move)`.
pub(crate) fn cells_are_bracketed(line: &str) -> bool {
    let Some(opener) = line.find(OPENERS) else { return false };
    let before = &line[..opener];
    let closer = line.rfind(CLOSERS).unwrap_or(line.len());
    let inside = &line[opener..closer.max(opener)];
    let after = &line[closer..];
    let is_commented = before.rsplit_once('#').is_some_and(|(_, tail)| !tail.starts_with(|c: char| c.is_ascii_digit()));
    // As in `[7] 1 2 3 0`.
    let is_index = count_numerals(inside) == 1 && count_numerals(after) > 1;
    count_numerals(before) <= 2 && !is_commented && !is_index
}

/// The short cut for large batches: whether a line is nothing but lists of digits.
pub(crate) fn is_plain(line: &str) -> bool {
    let line = line.trim_ascii();
    let is_plain = |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'[' | b']');
    line.starts_with('[') && line.trim_end_matches(',').ends_with(']') && line.bytes().all(is_plain)
}

/// The length of a start such as `int b[3][3] =`, whose brackets hold no cells, or else 0.
pub(crate) fn declaration_length(line: &str) -> usize {
    if !line.trim_ascii_start().starts_with(char::is_alphabetic) {
        return 0;
    }
    let Some(end) = line.find('{').or_else(|| Some(line.find('=')? + 1)) else { return 0 };
    let declaration = &line[..end];
    let value = line[end..].trim();
    let is_declaration = declaration.contains(']')
        && !declaration.contains(['(', '#'])
        && declaration.split(['[', ']']).all(|piece| count_numerals(piece) <= 1);
    if is_declaration && (value.is_empty() || value.starts_with(OPENERS)) { end } else { 0 }
}

/// How many numerals a text has, counting no further than three.
fn count_numerals(text: &str) -> usize {
    if text.bytes().all(|byte| b", ".contains(&byte)) {
        return 0;
    }
    tokens(text).filter(Token::is_numeral).take(3).count()
}

/// Visits the lists that open on the first line of `text`, and returns the text after the line where they close.
pub(crate) fn split<'a>(text: &'a str, mut visit: impl FnMut(Part<'a>)) -> &'a str {
    let mut depth = 0usize;
    let mut lines_down = 0;
    // Where the text since the last bracket begins, its line, and whether that bracket opened a list.
    let mut start = 0;
    let mut start_line = 0;
    let mut just_opened = false;
    let mut in_comment = false;
    let mut in_scalar = false;
    for (at, c) in text.char_indices() {
        let opens = OPENERS.contains(&c);
        match c {
            '\n' if depth == 0 => return visit_tail(text, start, at, start_line, &mut visit),
            '\n' if starts_next_board(text, at) => {
                visit(Part::Unclosed);
                return &text[at + 1..];
            }
            '\n' => {
                lines_down += 1;
                in_comment = false;
            }
            // A `#` that stands for a cell, as in `[1, #, 3, 2]`, starts no comment.
            '#' if !in_comment
                && just_opened
                && text[at..].trim_start_matches(could_be_beside_hash).starts_with(CLOSERS)
                && has_hash_cell(&text[start..=at]) => {}
            '#' if depth > 0 || start > 0 => in_comment = true,
            _ if in_comment => {}
            // The brackets of `np.int64(7)` and `shape=(3, 3)` hold no row.
            '(' if is_scalar_call(&text[start..at]) => in_scalar = true,
            ')' if in_scalar => in_scalar = false,
            _ if opens || CLOSERS.contains(&c) => {
                let between = &text[start..at];
                let most_spare_numbers = if depth > 0 { 1 } else { 2 };
                if just_opened && !opens {
                    visit(Part::List { text: between, lines_down: start_line, nested: depth > 1 });
                } else if depth > 0 && opens && start_line < lines_down && count_numerals(between) > 1 {
                    // A line was cut short. What follows is another list, so the batch can go on.
                    let cut = between.rfind('\n').map_or(at, |newline| start + newline + 1);
                    visit(Part::List { text: &text[start..cut], lines_down: start_line, nested: false });
                    visit(Part::Unclosed);
                    return &text[cut..];
                } else if start > 0 && count_numerals(between) > most_spare_numbers {
                    // Beside a list, a number is an index or a length. More are cells, which must not be lost.
                    visit(Part::List { text: between, lines_down: start_line, nested: false });
                } else if just_opened == opens && depth > 0 {
                    // Two openers or two closers in a row are the edge of a list of lists.
                    visit(Part::Gap);
                }
                if opens && between.contains(char::is_alphabetic) {
                    visit(Part::Label(between));
                }
                depth = if opens { depth + 1 } else { depth.saturating_sub(1) };
                start = at + 1;
                start_line = lines_down;
                just_opened = opens;
            }
            _ => {}
        }
    }
    if depth > 0 {
        visit(Part::List { text: &text[start..], lines_down: start_line, nested: false });
        visit(Part::Unclosed);
        return "";
    }
    visit_tail(text, start, text.len(), start_line, &mut visit)
}

/// Visits what follows the last bracket, up to `end`, and returns the text below. A number or two there are a length or
/// a note. More are cells, which must not be lost.
fn visit_tail<'a>(
    text: &'a str,
    start: usize,
    end: usize,
    lines_down: usize,
    visit: &mut impl FnMut(Part<'a>),
) -> &'a str {
    if count_numerals(&text[start..end]) > 2 {
        visit(Part::List { text: &text[start..end], lines_down, nested: false });
    }
    text.get(end + 1..).unwrap_or("")
}

/// Whether the line after a newline is the next `[[` of a batch, although the last one lacks a bracket.
fn starts_next_board(text: &str, newline: usize) -> bool {
    let is_nested_list = |line: &str| line.starts_with("[[") && !line.starts_with("[[[");
    is_nested_list(text) && is_nested_list(&text[newline + 1..]) && text[..newline].trim_end().ends_with(']')
}

/// Whether a `#` stands for a cell in what a list holds, as in `[1, #, 3, 2]`, and so starts no comment.
pub(crate) fn has_hash_cell(list: &str) -> bool {
    list.contains('#') && list.chars().all(could_be_beside_hash)
}

fn could_be_beside_hash(c: char) -> bool {
    c.is_ascii_digit() || "#, ".contains(c)
}

fn is_scalar_call(before: &str) -> bool {
    ["int8", "int16", "int32", "int64", "float32", "float64", "shape="].iter().any(|name| before.ends_with(name))
}
