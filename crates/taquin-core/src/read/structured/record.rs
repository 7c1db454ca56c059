//! Named fields, which JSON objects and the rows of a table have in common.

use std::ops::Range;

use crate::read::boards::Boards;
use crate::read::error::{Cause, ReadError};
use crate::read::layout::{self, assemble::Assembler};
use crate::read::options::Context;
use crate::read::scan;
use crate::read::scan::scanned::ScannedText;
use crate::read::scan::separators::push_plain_cells;
use crate::read::text::lookalike;
use crate::read::text::marked::MarkedLine;
use crate::read::text::role::is_same_name;
use crate::read::text::tokens::{sides, whole_number};
use crate::{Board, Goal, Size};

/// The names of a field that holds a board, the likeliest first.
pub(crate) const BOARD_NAMES: [&str; 7] = ["board", "tiles", "puzzle", "state", "grid", "start", "scramble"];
/// The same for its solution.
pub(crate) const MOVES_NAMES: [&str; 3] = ["moves", "solution", "answer"];
/// The names of the fields that can give its size, in the order that [`context_for`] takes them.
pub(crate) const SIZE_NAMES: [&[&str]; 3] = [&["size"], &["width", "cols", "columns"], &["height", "rows"]];

/// The context for a record, whose own size shapes a flat list. A `size` of one number is left aside: it may be the
/// side, the tiles or the cells, and a square needs no help.
pub(crate) fn context_for(fields: [Option<&str>; 3], context: &Context) -> Result<Context, Cause> {
    let [size, width, height] = fields.map(|field| field.map(|text| text.trim().trim_matches('"')));
    let side = |text: Option<&str>| {
        let text = text?;
        text.parse().ok().or_else(|| usize::try_from(whole_number(text)?).ok())
    };
    let written = match (size.and_then(sides), side(width), side(height)) {
        (Some([width, height]), ..) => Some(Size::new(width as usize, height as usize)?),
        (None, Some(width), Some(height)) => Some(Size::new(width, height)?),
        _ => None,
    };
    match (written, context.size) {
        (Some(found), Some(given)) if found != given => Err(Cause::WrongSize { found, given }),
        (written, given) => Ok(context.for_field(written.or(given))),
    }
}

/// Whether a field has enough digits or letters to be a board, and is not a name or a number.
pub(crate) fn has_cells(field: &str) -> bool {
    field.bytes().filter(u8::is_ascii_digit).nth(2).is_some() || (field.contains('_') && MarkedLine::is_lettered(field))
}

/// The boards in a field that starts on the given line.
pub(crate) fn boards_in(field: &str, line: usize, context: &Context) -> Result<Boards, ReadError> {
    if field.trim().is_empty() {
        return Err(Cause::MissingBoard.at(line));
    }
    layout::read(scan::scan(field, line, context), context).map_err(|error| error.or_at(line))
}

/// The one board in a field that starts on the given line.
pub(crate) fn board_in(field: &str, line: usize, context: &Context) -> Result<Board, ReadError> {
    // The short cut for large batches. What is not a good board takes the long way, which says why.
    let scanned = ScannedText::default();
    let mut cells = Vec::with_capacity(field.len().min(1 << 10));
    if push_plain_cells(&mut cells, field).is_some() {
        let mut assembler = Assembler::new(&scanned);
        if let Ok(size) = assembler.line(&cells, context.size)
            && !size.is_line()
        {
            return Ok(Board::from_permutation(size, assembler.tiles));
        }
    }
    boards_in(field, line, context)?.single().map_err(|error| error.or_at(line))
}

/// The goal in a field whose name may mean one, for a board of this size. `None` if it holds something else, as a
/// `target` that is a length or an `end` that is a time does.
fn goal_in(name: &str, field: &str, line: usize, size: Size, context: &Context) -> Option<Result<Goal, ReadError>> {
    let field = field.trim();
    if ["", "null", "none", "nan", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(field)) {
        return None;
    }
    let goal = (context.read_goal)(field, Some(size)).map_err(|error| error.moved_to(line));
    let is_meant = match &goal {
        Ok(Goal::Board(board)) if board.size() != size => {
            let cells = board.size().cells();
            cells > 1 && lookalike::has_most_tiles(field, cells)
        }
        Ok(_) => true,
        Err(_) if lookalike::has_most_tiles(field, size.cells()) => true,
        // A level's `goal` may be a number of moves.
        Err(_) => is_same_name(name, "goal") && field.parse::<f64>().is_err(),
    };
    if is_meant { Some(goal) } else { None }
}

/// Gives some boards the goal that the first of these named fields holds, if any does.
pub(crate) fn give_goal<'a, Field: AsRef<str>>(
    boards: &mut Boards,
    indices: Range<usize>,
    mut fields: impl Iterator<Item = (&'a str, Field)>,
    line: usize,
    context: &Context,
) {
    if let Some(size) = indices.clone().find_map(|index| boards.size_of(index))
        && let Some(goal) = fields.find_map(|(name, field)| goal_in(name, field.as_ref(), line, size, context))
    {
        boards.give_goal(indices, goal);
    }
}

/// The fields of a record that describe a solution.
#[derive(Debug, Default)]
pub(crate) struct SolutionRecord {
    pub line: usize,
    pub board: Option<String>,
    pub goal: Option<String>,
    /// The length that it gives, or `None` if it has no such field.
    pub length: Option<String>,
    pub moves: Option<String>,
    pub moves_of: Option<String>,
}
