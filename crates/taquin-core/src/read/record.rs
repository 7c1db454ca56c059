//! Named fields, which JSON objects and the rows of a table have in common.

use std::ops::Range;

use super::{
    ReadOptions,
    assemble::Assembler,
    boards::Boards,
    error::{Cause, ReadError},
    layout, lines, lookalike, read_goal,
    role::is_same_name,
    separators::push_plain_cells,
    sheet::Sheet,
    tokens::{sides, whole_number},
};
use crate::{Board, Goal, Size};

/// The names of a field that holds a board, the likeliest first.
pub(super) const BOARD_NAMES: [&str; 7] = ["board", "tiles", "puzzle", "state", "grid", "start", "scramble"];
/// The same for its solution.
pub(super) const MOVES_NAMES: [&str; 3] = ["moves", "solution", "answer"];
/// The names of the fields that can give its size, in the order that [`options_for`] takes them.
pub(super) const SIZE_NAMES: [&[&str]; 3] = [&["size"], &["width", "cols", "columns"], &["height", "rows"]];

/// The options for a record, whose own size shapes a flat list. A `size` of one number is left aside: it may be the
/// side, the tiles or the cells, and a square needs no help.
pub(super) fn options_for(fields: [Option<&str>; 3], options: &ReadOptions) -> Result<ReadOptions, Cause> {
    let [size, width, height] = fields.map(|field| field.map(|text| text.trim().trim_matches('"')));
    let side = |text: Option<&str>| text?.parse().ok().or_else(|| usize::try_from(whole_number(text?)?).ok());
    let sides = size.and_then(sides).map(|sides| sides.map(|side| side as usize));
    let written = sides.or(side(width).zip(side(height)).map(<[usize; 2]>::from));
    match (written.map(|[width, height]| Size::new(width, height)).transpose()?, options.size) {
        (Some(found), Some(given)) if found != given => Err(Cause::WrongSize { found, given }),
        (written, given) => Ok(ReadOptions { size: written.or(given), extra: None }),
    }
}

/// Whether a field has enough digits to be a board, and not a name or a number.
pub(super) fn has_cells(field: &str) -> bool {
    field.bytes().filter(u8::is_ascii_digit).nth(2).is_some()
}

/// The boards in a field that starts on the given line.
pub(super) fn boards_in(field: &str, line: usize, options: &ReadOptions) -> Result<Boards, ReadError> {
    if field.trim().is_empty() {
        return Err(Cause::MissingBoard.at(line));
    }
    layout::read(lines::scan(field, line), options).map_err(|error| error.or_at(line))
}

/// The one board in a field that starts on the given line.
pub(super) fn board_in(field: &str, line: usize, options: &ReadOptions) -> Result<Board, ReadError> {
    // The short cut for large batches. What is not a good board takes the long way, which says why.
    let (sheet, mut cells) = (Sheet::default(), Vec::with_capacity(field.len().min(1 << 10)));
    if push_plain_cells(&mut cells, field).is_some() {
        let mut assembler = Assembler::new(&sheet);
        if let Some(size) = assembler.line(&cells, options.size).ok().filter(|size| !size.is_line()) {
            return Ok(Board::from_permutation(size, assembler.tiles));
        }
    }
    boards_in(field, line, options)?.only().map_err(|error| error.or_at(line))
}

/// The goal in a field whose name may mean one, for a board of this size. `None` if it holds something else, as a
/// `target` that is a length or an `end` that is a time does.
fn goal_in(name: &str, field: &str, line: usize, size: Size) -> Option<Result<Goal, ReadError>> {
    let field = field.trim();
    if ["", "null", "none", "nan", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(field)) {
        return None;
    }
    let goal = read_goal(field, Some(size)).map_err(|error| error.moved_to(line));
    let is_meant = match &goal {
        Ok(goal) => goal
            .size()
            .is_none_or(|own| own == size || own.cells() > 1 && lookalike::has_most_tiles(field, own.cells())),
        Err(_) if lookalike::has_most_tiles(field, size.cells()) => true,
        // A level's `goal` may be a number of moves.
        Err(_) => is_same_name(name, "goal") && field.parse::<f64>().is_err(),
    };
    is_meant.then_some(goal)
}

/// Gives some boards the goal that the first of these named fields holds, if any does.
pub(super) fn give_goal<'a, Field: AsRef<str>>(
    boards: &mut Boards,
    indices: Range<usize>,
    mut fields: impl Iterator<Item = (&'a str, Field)>,
    line: usize,
) {
    if let Some(size) = indices.clone().find_map(|index| boards.size_of(index))
        && let Some(goal) = fields.find_map(|(name, field)| goal_in(name, field.as_ref(), line, size))
    {
        boards.give_goal(indices, goal);
    }
}

/// The fields of a record that describe a solution.
#[derive(Debug, Default)]
pub(super) struct Solution {
    pub line: usize,
    pub board: Option<String>,
    pub goal: Option<String>,
    /// The length that it gives, or `None` if it has no such field.
    pub length: Option<String>,
    pub moves: Option<String>,
    pub moves_of: Option<String>,
}
