//! Decides which scanned lines belong to one board.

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
    if let Some(is_grid) = is_grid_of_variant(scanned, block) {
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

/// The same for lines with letters, walls, `?` or many identical tiles, whose numbers say nothing. They are rows if no
/// two have a blank. `None` for other lines.
fn is_grid_of_variant(scanned: &ScannedText, block: &[Line]) -> Option<bool> {
    let rows = || block.iter().take(crate::Size::MAX_SIDE + 2).map(|line| scanned.filled(line));
    let blanks = rows().filter(|row| row.clone().any(Cell::is_blank)).count();
    if rows().flatten().any(Cell::is_character) {
        return Some(blanks <= 1);
    }
    let has_repeats = |row: &mut dyn Iterator<Item = Cell>| {
        let mut tiles: Vec<u32> = row.map(|cell| cell.0).collect();
        tiles.sort_unstable();
        tiles.array_windows().any(|[one, next]| one == next)
    };
    (blanks == 1 && rows().filter(|row| has_repeats(&mut row.clone())).count() > 1).then_some(true)
}
