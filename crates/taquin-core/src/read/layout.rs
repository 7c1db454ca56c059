//! Decides which lines of a sheet belong to one board.

use super::{
    ReadOptions,
    assemble::Assembler,
    boards::Boards,
    error::{Cause, ReadError},
    goals::{self, BlockStart},
    grid,
    role::Role,
    sheet::{Cell, Kind, Line, Sheet},
    skipped,
    spare::Spare,
};
use crate::Size;

/// Lines that go together.
struct Block<'l> {
    lines: &'l [Line],
    /// Whether they are the rows of a board, or else a board each.
    is_grid: bool,
}

pub(super) fn read(mut sheet: Sheet, options: &ReadOptions) -> Result<Boards, ReadError> {
    drop_titles(&mut sheet, options);
    drop_numbering(&mut sheet);
    let Some(first) = sheet.lines.first() else {
        let prose = sheet.first_prose.map(|(line, text)| Cause::NotABoard(text.into()).at(line));
        return Err(prose.unwrap_or(Cause::NoBoard.into()));
    };
    let boards = read_lines(&sheet, &sheet.lines, options)?;
    match sheet.lone_number(first).filter(|_| boards.size_of(0).is_none() && sheet.lines.len() > 1) {
        // A first number that is not the size may be the count of boards, as in programming contests.
        Some(count) => match read_lines(&sheet, &sheet.lines[1..], options) {
            Ok(counted) if counted.len() == count as usize && (count > 1 || counted.size_of(0).is_some()) => {
                Ok(counted)
            }
            // So large a number is a damaged compact board sooner than a size.
            _ if count >= 1_000_000 => Ok(boards),
            _ => grid::below_size_line(&sheet, &sheet.lines, None).map(|_| boards),
        },
        None => Ok(boards),
    }
}

fn read_lines(sheet: &Sheet, lines: &[Line], options: &ReadOptions) -> Result<Boards, ReadError> {
    let mut assembler = Assembler::new(sheet);
    let mut boards = Boards::default();
    // Lines that together hold each tile once are one board, whatever gaps lie between them.
    let could_be_one = (2..=Size::MAX_SIDE + 2).contains(&lines.len())
        && lines.iter().all(|line| matches!(line.kind, Kind::Row | Kind::Framed | Kind::Size))
        && lines.iter().all(|line| line.role != Some(Role::Goal));
    if could_be_one && let Ok(size) = grid::read(&mut assembler, lines, options.size) {
        boards.push(Ok((size, &assembler.tiles)));
        return Ok(goals::assign(
            &[BlockStart { line: lines[0].number, entry: 0, role: None }],
            &sheet.stated_goals,
            boards,
        ));
    }
    let blocks = blocks(sheet, lines, options);
    let one_line_boards =
        blocks.iter().filter(|block| !block.is_grid).flat_map(|block| sized(sheet, block.lines, options));
    let spare = Spare::choose(&mut assembler, one_line_boards, options)?;
    let has_goals = !sheet.stated_goals.is_empty() || lines.iter().any(|line| line.role.is_some());
    let mut starts = Vec::new();
    for block in &blocks {
        if has_goals {
            // A title may stand below a size line.
            let role = block.lines.iter().take(2).find_map(|line| line.role);
            starts.push(BlockStart { line: block.lines[0].number, entry: boards.len(), role });
        }
        if block.is_grid {
            grid::push_grids(&mut assembler, block.lines, options.size, &mut boards);
            continue;
        }
        for (line, given) in sized(sheet, block.lines, options) {
            let size = one_line_board(&mut assembler, line, spare, given, options);
            boards.push(match size {
                Ok(size) => skipped::check(sheet, std::slice::from_ref(line), size, given)
                    .map(|()| (size, &assembler.tiles[..])),
                Err(cause) => Err(cause.at(line.number)),
            });
        }
    }
    Ok(if has_goals { goals::assign(&starts, &sheet.stated_goals, boards) } else { boards })
}

fn one_line_board(
    assembler: &mut Assembler,
    line: &Line,
    spare: Spare,
    given: Option<Size>,
    options: &ReadOptions,
) -> Result<Size, Cause> {
    let sheet = assembler.sheet;
    match (line.kind, given, options.size) {
        (Kind::Stray | Kind::Unread, ..) => Err(match sheet.text(sheet.cells_of(line)[0]).unwrap_or("") {
            mark @ ("=" | ":" | "#") => Cause::NotATile(mark.into()),
            text if text.contains('#') && line.kind == Kind::Unread => Cause::CommentOrRow,
            text => Cause::NotABoard(text.into()),
        }),
        (Kind::Unclosed, ..) => Err(Cause::Unclosed),
        (Kind::Absent, ..) => Err(Cause::MissingBoard),
        (Kind::Size, ..) => Err(sheet.written_size(line).map_or_else(Cause::from, |_| Cause::MissingBoard)),
        (_, Some(found), Some(given)) if found != given => Err(Cause::WrongSize { found, given }),
        _ => spare.board(assembler, line, given).map_err(|fault| fault.cause),
    }
}

/// The one-line boards of a block, each with the size that its label, the block's size line or the caller gives it.
fn sized<'l>(
    sheet: &Sheet,
    block: &'l [Line],
    options: &ReadOptions,
) -> impl Iterator<Item = (&'l Line, Option<Size>)> {
    let has_size_line = block.len() > 1 && is_size_line(sheet, &block[0], &block[1]);
    let (lines, size) = match grid::below_size_line(sheet, block, None) {
        Ok(below) if has_size_line => below,
        _ => (block, options.size),
    };
    lines.iter().map(move |line| (line, line.size.or(size)))
}

/// Whether a line is a size, or a lone number that agrees with the line below.
fn is_size_line(sheet: &Sheet, line: &Line, below: &Line) -> bool {
    let agrees = |side: u32| {
        let (side, filled) = (side as usize, sheet.filled(below).count());
        side > 1
            && filled > 1
            && [side, side.saturating_mul(side)].iter().any(|count| (filled..=filled + 1).contains(count))
    };
    line.kind == Kind::Size || sheet.lone_number(line).is_some_and(agrees)
}

fn blocks<'l>(sheet: &Sheet, lines: &'l [Line], options: &ReadOptions) -> Vec<Block<'l>> {
    // Where a gap follows every line, the text is double-spaced and its gaps mean nothing.
    let is_double_spaced =
        lines[1..].iter().all(|line| line.after_gap && line.kind == Kind::Row) && sheet.stated_goals.len() < 2;
    let starts_with_size = |at: usize| lines.get(at + 1).is_some_and(|below| is_size_line(sheet, &lines[at], below));
    let mut blocks = Vec::new();
    let mut start = 0;
    for at in 1..=lines.len() {
        let is_gap =
            || lines[at].after_gap && (!is_double_spaced || lines[at].role.is_some()) && !starts_with_size(at - 1);
        if at == lines.len() || is_gap() || starts_with_size(at) {
            blocks.push(Block { lines: &lines[start..at], is_grid: is_grid(sheet, &lines[start..at], options) });
            start = at;
        }
    }
    blocks
}

/// Whether lines are rows rather than boards. The answer must not depend on their being right, or a grid with one
/// mistake would pass for several boards. So it goes by the numbers: a row has tiles above its own length.
fn is_grid(sheet: &Sheet, block: &[Line], options: &ReadOptions) -> bool {
    if let [line] = block {
        return line.kind == Kind::Framed && options.extra.is_none();
    }
    if block.iter().any(|line| matches!(line.kind, Kind::Rows | Kind::Stray | Kind::Unread | Kind::Absent)) {
        return false;
    }
    let (mut cells, mut above_length, mut longest) = (0, 0, 0);
    for line in block.iter().filter(|line| line.kind != Kind::Size && sheet.lone_number(line).is_none()).take(1000) {
        let length = sheet.filled(line).count();
        above_length += sheet.filled(line).filter_map(Cell::number).filter(|&tile| tile as usize > length).count();
        (cells, longest) = (cells + length, longest.max(line.cells.len()));
    }
    if cells == 0 {
        return block.iter().any(|line| sheet.lone_number(line).is_some_and(|number| number > 0));
    }
    let shortest_board = options.size.map_or(4, |size| size.cells().min(4));
    longest < shortest_board || above_length * 4 >= cells
}

/// Prose right below cells is a bad board in a batch of one-line boards. Among grids, or where every board has such a
/// line above it, it is a title.
fn drop_titles(sheet: &mut Sheet, options: &ReadOptions) {
    let is_stray = |line: &Line| line.kind == Kind::Stray;
    if !sheet.lines.iter().any(is_stray) {
        return;
    }
    let has_first_title = sheet.first_prose.is_some_and(|(line, _)| line < sheet.lines[0].number);
    let runs = || sheet.lines.split(is_stray).filter(|run| !run.is_empty());
    let all_have_titles = has_first_title && runs().all(|run| run.len() == 1);
    if all_have_titles || runs().any(|run| is_grid(sheet, run, options)) {
        sheet.replace_by_gaps(|_, line| is_stray(line));
    }
}

/// Drops the numbers that pandas puts above a table of flat boards, and the numbers 1, 2, 3 above a series of boards.
fn drop_numbering(sheet: &mut Sheet) {
    if let [header, first, ..] = &sheet.lines[..]
        && grid::counts_up(sheet.filled(header), 0)
        && sheet.filled(header).count() > 1
        && sheet.filled(first).next() == Some(Cell(0))
        && (sheet.filled(first).count() == sheet.filled(header).count() + 1 || sheet.cells_of(header)[0] == Cell::EMPTY)
    {
        sheet.lines.remove(0);
    }
    if sheet.lines.first().and_then(|line| sheet.lone_number(line)) != Some(1) {
        return;
    }
    let is_number: Vec<_> = sheet.lines.iter().map(|line| sheet.lone_number(line).is_some()).collect();
    let numbers = || sheet.lines.iter().filter_map(|line| sheet.lone_number(line)).map(Cell);
    let each_has_a_board = !is_number.windows(2).any(|pair| pair == [true; 2]) && is_number.last() == Some(&false);
    if each_has_a_board && numbers().count() > 1 && grid::counts_up(numbers(), 1) {
        sheet.replace_by_gaps(|sheet, line| sheet.lone_number(line).is_some());
    }
}
