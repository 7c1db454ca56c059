//! Decides which scanned lines belong to one board.

use super::assemble::Assembler;
use super::extra_numbers::ExtraNumbers;
use super::goals::BlockStart;
use super::{goals, grid, missing_row};
use crate::Size;
use crate::read::boards::Boards;
use crate::read::error::{Cause, ReadError};
use crate::read::options::Context;
use crate::read::scan::scanned::{Line, LineKind, ScannedText};
use crate::read::text::cell::Cell;
use crate::read::text::role::Role;

/// Lines that go together.
struct Block<'l> {
    lines: &'l [Line],
    /// Whether they are the rows of a board, or else a board each.
    is_grid: bool,
}

/// The boards of a scanned text, each with any goal that the text gives it.
pub(crate) fn read(mut scanned: ScannedText, context: &Context) -> Result<Boards, ReadError> {
    drop_titles(&mut scanned, context);
    drop_numbering(&mut scanned);
    let Some(first) = scanned.lines.first() else {
        let prose = scanned.first_prose.map(|(line, text)| Cause::NotABoard(text.into()).at(line));
        return Err(prose.unwrap_or(Cause::NoBoard.into()));
    };
    let boards = read_lines(&scanned, &scanned.lines, context)?;
    let is_first_bad = boards.size_of(0).is_none();
    if !is_first_bad || scanned.lines.len() == 1 {
        return Ok(boards);
    }

    // A first number that is not the size may be the count of boards, as in programming contests.
    let Some(count) = scanned.lone_number(first) else { return Ok(boards) };
    if let Ok(counted) = read_lines(&scanned, &scanned.lines[1..], context)
        && counted.len() == count as usize
        && (count > 1 || counted.size_of(0).is_some())
    {
        return Ok(counted);
    }
    // If it is an impossible size, that is the error. A million or more is more likely a damaged compact board.
    if count < 1_000_000 {
        grid::below_size_line(&scanned, &scanned.lines, None)?;
    }
    Ok(boards)
}

fn read_lines(scanned: &ScannedText, lines: &[Line], context: &Context) -> Result<Boards, ReadError> {
    let mut assembler = Assembler::new(scanned);
    let mut boards = Boards::default();
    // Lines that together hold each tile once are one board, whatever gaps lie between them.
    let could_be_one = (2..=Size::MAX_SIDE + 2).contains(&lines.len())
        && lines.iter().all(|line| matches!(line.kind, LineKind::Row | LineKind::Framed | LineKind::Size))
        && lines.iter().all(|line| line.role != Some(Role::Goal));
    if could_be_one && let Ok(size) = grid::read(&mut assembler, lines, context.size) {
        boards.push(Ok((size, &assembler.tiles)));
        let start = BlockStart { line: lines[0].number, entry: 0, role: None };
        return Ok(goals::assign(&[start], &scanned.stated_goals, boards, context));
    }

    // Otherwise each block is a grid, or has a board on each line.
    let blocks = blocks(scanned, lines, context);
    let one_line_boards =
        blocks.iter().filter(|block| !block.is_grid).flat_map(|block| lines_with_sizes(scanned, block.lines, context));
    let extras = ExtraNumbers::choose(&mut assembler, one_line_boards, context)?;
    let has_goals = !scanned.stated_goals.is_empty() || lines.iter().any(|line| line.role.is_some());
    let mut starts = Vec::new();
    for block in &blocks {
        if has_goals {
            // A title may stand below a size line.
            let role = block.lines.iter().take(2).find_map(|line| line.role);
            starts.push(BlockStart { line: block.lines[0].number, entry: boards.len(), role });
        }
        if block.is_grid {
            grid::push_grids(&mut assembler, block.lines, context.size, &mut boards);
            continue;
        }
        for (line, given) in lines_with_sizes(scanned, block.lines, context) {
            let size = one_line_board(&mut assembler, line, extras, given, context);
            boards.push(match size {
                Ok(size) => missing_row::check(scanned, std::slice::from_ref(line), size, given)
                    .map(|()| (size, &assembler.tiles[..])),
                Err(cause) => Err(cause.at(line.number)),
            });
        }
    }
    Ok(if has_goals { goals::assign(&starts, &scanned.stated_goals, boards, context) } else { boards })
}

/// Reads a line as a whole board, and leaves its tiles in the assembler.
fn one_line_board(
    assembler: &mut Assembler,
    line: &Line,
    extras: ExtraNumbers,
    given: Option<Size>,
    context: &Context,
) -> Result<Size, Cause> {
    let scanned = assembler.scanned;
    match (line.kind, given, context.size) {
        (LineKind::Prose | LineKind::Unreadable, ..) => {
            Err(match scanned.text(scanned.cells_of(line)[0]).unwrap_or("") {
                mark @ ("=" | ":" | "#") => Cause::NotATile(mark.into()),
                text if text.contains('#') && line.kind == LineKind::Unreadable => Cause::CommentOrRow,
                text => Cause::NotABoard(text.into()),
            })
        }
        (LineKind::Unclosed, ..) => Err(Cause::Unclosed),
        (LineKind::Absent, ..) => Err(Cause::MissingBoard),
        (LineKind::Size, ..) => Err(scanned.written_size(line).map_or_else(Cause::from, |_| Cause::MissingBoard)),
        (_, Some(found), Some(given)) if found != given => Err(Cause::WrongSize { found, given }),
        _ => extras.board(assembler, line, given).map_err(|error| error.cause),
    }
}

/// The one-line boards of a block, each with the size that its label, the block's size line or the caller gives it.
fn lines_with_sizes<'l>(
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
fn blocks<'l>(scanned: &ScannedText, lines: &'l [Line], context: &Context) -> Vec<Block<'l>> {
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
fn is_grid(scanned: &ScannedText, block: &[Line], context: &Context) -> bool {
    if let [line] = block {
        return line.kind == LineKind::Framed && context.extra.is_none();
    }
    if block
        .iter()
        .any(|line| matches!(line.kind, LineKind::Rows | LineKind::Prose | LineKind::Unreadable | LineKind::Absent))
    {
        return false;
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
    longest < shortest_board || above_length * 4 >= cells
}

/// Prose right below cells is a bad board in a batch of one-line boards. Among grids, or where every board has such a
/// line above it, it is a title.
fn drop_titles(scanned: &mut ScannedText, context: &Context) {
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
fn drop_numbering(scanned: &mut ScannedText) {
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
