//! Grids whose blank is only spaces, which the columns of the text must then place.

use std::ops::Range;

use crate::read::scan::scanned::{Line, LineKind, ScannedText};
use crate::read::text::cell::Cell;

/// Where the columns put the blank.
pub(super) enum AlignedBlank {
    /// The cells of all rows, with the blank among them.
    Filled(Vec<Cell>),
    /// It would end a row that has no spaces for it. The row may as well have lost a 0 elsewhere.
    Unwritten { row: usize },
}

/// `None` unless the rows are nothing but tiles in columns, and one lacks a cell.
pub(super) fn find_blank(scanned: &ScannedText, rows: &[Line]) -> Option<AlignedBlank> {
    let is_bare = |row: &Line| row.kind == LineKind::Row && !scanned.filled(row).any(Cell::is_blank);
    let spans = |row: &Line| if is_bare(row) { spans_of_numbers(scanned.source(row)) } else { None };
    let mut spans: Vec<Vec<Range<usize>>> = rows.iter().map(spans).collect::<Option<_>>()?;
    let short_row = (0..spans.len()).min_by_key(|&row| spans[row].len())?;
    let short = spans.remove(short_row);
    let width = short.len() + 1;
    if spans.is_empty() || spans.iter().any(|row| row.len() != width) {
        return None;
    }
    // Columns are aligned on the left or on the right.
    let gap_by = |edge: fn(&Range<usize>) -> usize| {
        let edges = |row: &[Range<usize>]| row.iter().map(edge).collect::<Vec<_>>();
        let mut columns = edges(&spans[0]);
        let short = edges(&short);
        let are_columns = spans.iter().all(|row| edges(row) == columns);
        let gap = columns.iter().position(|column| !short.contains(column))?;
        columns.remove(gap);
        if are_columns && columns == short { Some(gap) } else { None }
    };
    let gap = gap_by(|span| span.start).or_else(|| gap_by(|span| span.end))?;
    if scanned.source(&rows[short_row]).chars().count() <= spans[0][gap].start {
        return Some(AlignedBlank::Unwritten { row: short_row });
    }
    let mut cells: Vec<Vec<Cell>> = rows.iter().map(|row| scanned.filled(row).collect()).collect();
    if cells[short_row].len() != short.len() {
        return None;
    }
    cells[short_row].insert(gap, Cell::BLANK);
    Some(AlignedBlank::Filled(cells.join(&Cell::ROW_BREAK)))
}

/// The characters that each number takes up, if the line has nothing but numbers and spaces.
fn spans_of_numbers(line: &str) -> Option<Vec<Range<usize>>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, c) in line.chars().enumerate().filter(|&(_, c)| c != ' ' && c != '\u{a0}') {
        match spans.last_mut() {
            _ if !c.is_ascii_digit() => return None,
            Some(span) if span.end == at => span.end += 1,
            _ => spans.push(at..at + 1),
        }
    }
    Some(spans)
}
