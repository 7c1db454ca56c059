//! Reads all the boards of a scanned text, a block of lines at a time.

use super::assemble::Assembler;
use super::blocks::{lines_with_sizes, split_into_blocks};
use super::extra_numbers::ExtraNumbers;
use super::goals::{self, BlockStart};
use super::headings::{drop_numbering, drop_titles};
use super::{grid, missing_row};
use crate::Size;
use crate::read::boards::Boards;
use crate::read::error::{Cause, ReadError};
use crate::read::options::Context;
use crate::read::scan::scanned::{Line, LineKind, ScannedText};
use crate::read::text::role::Role;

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
    // Otherwise it is a size, and an impossible one is an error. But a million or more is more likely a damaged compact
    // board, which has its error already.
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
    let blocks = split_into_blocks(scanned, lines, context);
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
