//! Decides which scanned lines belong to one board.

use super::assemble::fits;
use super::grid;
use crate::Size;
use crate::read::options::Context;
use crate::read::scan::scanned::{Line, LineKind, ScannedText};
use crate::read::text::cell::Cell;

/// Lines that go together.
pub(super) struct Block<'l> {
    pub lines: &'l [Line],
    /// Whether they are the rows of a board, or else a board each.
    pub is_grid: bool,
}

/// The one-line boards of a block, each with the size that its label, the block's size line or the caller gives it.
pub(super) fn lines_with_sizes<'l>(
    scanned: &ScannedText,
    block: &'l [Line],
    context: &Context,
) -> impl Iterator<Item = (&'l Line, Option<Size>)> {
    let has_size_line = block.len() > 1 && is_size_line(scanned, &block[0], &block[1]);
    let (lines, size) = match grid::below_size_line(scanned, block, None) {
        Ok(below) if has_size_line => below,
        _ => (block, context.size),
    };
    lines.iter().map(move |line| (line, line.size.or(size)))
}

/// Whether a line is a size, or a lone number that agrees with the line below.
fn is_size_line(scanned: &ScannedText, line: &Line, below: &Line) -> bool {
    let agrees = |side: u32| {
        let side = side as usize;
        let filled = scanned.filled(below).count();
        // The line below is a row or the whole board, perhaps with its blank left empty.
        let fits = |count: usize| count == filled || count == filled + 1;
        side > 1 && filled > 1 && (fits(side) || fits(side.saturating_mul(side)))
    };
    line.kind == LineKind::Size || scanned.lone_number(line).is_some_and(agrees)
}

/// Cuts the lines into blocks at each gap and before each size line.
pub(super) fn split_into_blocks<'l>(scanned: &ScannedText, lines: &'l [Line], context: &Context) -> Vec<Block<'l>> {
    // Where a gap follows every line, the text is double-spaced and its gaps mean nothing.
    let is_double_spaced =
        lines[1..].iter().all(|line| line.after_gap && line.kind == LineKind::Row) && scanned.stated_goals.len() < 2;
    let starts_with_size = |at: usize| lines.get(at + 1).is_some_and(|below| is_size_line(scanned, &lines[at], below));
    let mut blocks = Vec::new();
    let mut start = 0;
    for at in 1..=lines.len() {
        let is_gap =
            || lines[at].after_gap && (!is_double_spaced || lines[at].role.is_some()) && !starts_with_size(at - 1);
        if at == lines.len() || is_gap() || starts_with_size(at) {
            blocks.push(Block { lines: &lines[start..at], is_grid: is_grid(scanned, &lines[start..at], context) });
            start = at;
        }
    }
    blocks
}

/// Whether lines are rows rather than boards. The answer must not depend on their being right, or a grid with one
/// mistake would pass for several boards. So it goes by the numbers: a row has tiles above its own length.
pub(super) fn is_grid(scanned: &ScannedText, block: &[Line], context: &Context) -> bool {
    if let [line] = block {
        return line.kind == LineKind::Framed && context.extra.is_none();
    }
    let is_no_row =
        |line: &Line| matches!(line.kind, LineKind::Rows | LineKind::Prose | LineKind::Unreadable | LineKind::Absent);
    if block.iter().any(is_no_row) {
        return false;
    }
    if let Some(is_grid) = is_grid_of_variant(scanned, block, context) {
        return is_grid;
    }
    let mut cells = 0;
    let mut above_length = 0;
    let mut longest = 0;
    let could_be_row = |line: &&Line| line.kind != LineKind::Size && scanned.lone_number(line).is_none();
    for line in block.iter().filter(could_be_row).take(1000) {
        let length = scanned.filled(line).count();
        above_length += scanned.filled(line).filter_map(Cell::number).filter(|&tile| tile as usize > length).count();
        cells += length;
        longest = longest.max(line.cells.len());
    }
    if cells == 0 {
        return block.iter().any(|line| scanned.lone_number(line).is_some_and(|number| number > 0));
    }
    let shortest_board = context.size.map_or(4, |size| size.cells().min(4));
    // They are rows if they are too short to be boards, or if a quarter of the tiles are too large for their line.
    longest < shortest_board || above_length * 4 >= cells
}

/// The same for lines with letters, walls, `?` or identical tiles, whose numbers say nothing. They go by their blanks,
/// of which a grid has one and a batch one on each line. `None` for other lines.
fn is_grid_of_variant(scanned: &ScannedText, block: &[Line], context: &Context) -> Option<bool> {
    let is_row = |line: &&Line| line.kind != LineKind::Size && scanned.lone_number(line).is_none();
    let rows = || block.iter().filter(is_row).take(Size::MAX_SIDE).map(|line| scanned.filled(line));
    let width = rows().next()?.count();
    let blanks = rows().filter(|row| row.clone().any(Cell::is_blank)).count();
    if rows().flatten().any(Cell::is_character) {
        return Some(blanks <= 1 || 2 * blanks <= rows().count() || !fits(width, context.size));
    }
    let has_repeats = || {
        let mut tiles: Vec<u32> = rows().next().into_iter().flatten().map(|cell| cell.0).collect();
        tiles.sort_unstable();
        tiles.array_windows().any(|[one, next]| one == next)
    };
    // Two lines could as well be two boards, one of which has its count of cells for the blank.
    let is_grid = blanks == 1 && rows().all(|row| row.count() == width) && (rows().count() > 2 || has_repeats());
    is_grid.then_some(true)
}
