//! Removes the scanned lines that only head a board: titles and numbering.

use super::blocks::is_grid;
use super::grid;
use crate::read::options::Context;
use crate::read::scan::scanned::{Line, LineKind, ScannedText};
use crate::read::text::cell::Cell;

/// Drops the prose that is a title: among grids, or where every board has such a line above it. In any other batch of
/// one-line boards, prose right below cells stays, as a bad board.
pub(super) fn drop_titles(scanned: &mut ScannedText, context: &Context) {
    let is_prose = |line: &Line| line.kind == LineKind::Prose;
    if !scanned.lines.iter().any(is_prose) {
        return;
    }
    let has_first_title = scanned.first_prose.is_some_and(|(line, _)| line < scanned.lines[0].number);
    let runs = || scanned.lines.split(is_prose).filter(|run| !run.is_empty());
    let all_have_titles = has_first_title && runs().all(|run| run.len() == 1);
    if all_have_titles || runs().any(|run| is_grid(scanned, run, context)) {
        scanned.replace_by_gaps(|_, line| is_prose(line));
    }
}

/// Drops the numbers that pandas puts above a table of flat boards, and the numbers 1, 2, 3 above a series of boards.
pub(super) fn drop_numbering(scanned: &mut ScannedText) {
    if let [header, first, ..] = &scanned.lines[..]
        && grid::counts_up(scanned.filled(header), 0)
        && scanned.filled(header).count() > 1
        && scanned.filled(first).next() == Some(Cell(0))
        && (scanned.filled(first).count() == scanned.filled(header).count() + 1
            || scanned.cells_of(header)[0] == Cell::EMPTY)
    {
        scanned.lines.remove(0);
    }
    if scanned.lines.first().and_then(|line| scanned.lone_number(line)) != Some(1) {
        return;
    }
    let is_number: Vec<_> = scanned.lines.iter().map(|line| scanned.lone_number(line).is_some()).collect();
    let numbers = || scanned.lines.iter().filter_map(|line| scanned.lone_number(line)).map(Cell);
    let each_has_a_board = !is_number.windows(2).any(|pair| pair == [true; 2]) && is_number.last() == Some(&false);
    if each_has_a_board && numbers().count() > 1 && grid::counts_up(numbers(), 1) {
        scanned.replace_by_gaps(|scanned, line| scanned.lone_number(line).is_some());
    }
}
