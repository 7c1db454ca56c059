//! JSON objects, alone, one a line or in arrays. Plain lists of numbers need nothing from here: `lists` reads them.

use serde_json::value::RawValue;

use super::json_syntax::{
    LineCounter, Object, elements, is_one_a_line, object, skip_comments, top_level_values, unquoted,
};
use super::record::{self, BOARD_NAMES, MOVES_NAMES, SIZE_NAMES, SolutionRecord};
use crate::read::boards::Boards;
use crate::read::error::{Cause, ReadError};
use crate::read::options::Context;
use crate::read::text::positions;
use crate::read::text::role::{Role, names_goal, role_of};
use crate::{Board, Size};

/// Each level is parsed once more, so the depth searched for boards is bounded.
const DEEPEST: usize = 6;

/// The boards of a JSON text, or `None` if the text is something else.
pub(crate) fn read(text: &str, context: &Context) -> Option<Result<Boards, ReadError>> {
    let values = top_level_values(text)?;
    let comments = &text[..text.len() - skip_comments(text).len()];
    if let Err(error) = positions::refuse(comments, 1) {
        return Some(Err(error));
    }
    let mut reader =
        Reader { lines: LineCounter::new(text), boards: Boards::default(), refusal: Ok(()), keys: Vec::new() };
    for value in values {
        match value {
            Ok(value) => reader.push_value(value, context, 0),
            Err(error) if reader.boards.is_empty() && !is_one_a_line(text) => return Some(Err(error)),
            Err(error) => reader.boards.push(Err(error)),
        }
    }
    Some(reader.refusal.map(|()| reader.boards))
}

/// In a text that is not JSON, an object's board is read as any labelled one is. That would lose a goal beside it.
pub(crate) fn refuse_stray_goal(text: &str) -> Result<(), ReadError> {
    let mut lines = LineCounter::new(text);
    let mut rest = text;
    while let Some(start) = rest.find('{') {
        rest = &rest[start..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        if let Some(Ok(value)) = values.next() {
            let fields = object(value).unwrap_or_default();
            if fields.iter().any(|(key, _)| names_goal(key)) {
                return Err(Cause::GoalInStrayJson.at(lines.of(value)));
            }
            rest = &rest[values.byte_offset()..];
        } else {
            // One try for each line keeps the time linear on a line of braces.
            rest = rest.split_once('\n').map_or("", |(_, below)| below);
        }
    }
    Ok(())
}

/// The solutions in a JSON text, or `None` unless it has objects.
pub(crate) fn solutions(text: &str) -> Option<Result<Vec<SolutionRecord>, ReadError>> {
    let values = top_level_values(text)?;
    if !text.contains('{') {
        return None;
    }
    let mut lines = LineCounter::new(text);
    let mut solutions = Vec::new();
    for value in values {
        let value = match value {
            Ok(value) => value,
            Err(error) => return Some(Err(error)),
        };
        for value in elements(value).unwrap_or(vec![value]) {
            let fields = object(value).unwrap_or_default();
            let text = |name: &str| {
                fields.get(name).filter(|value| value.get() != "null").map(|value| unquoted(value).into_owned())
            };
            let moves = MOVES_NAMES.into_iter().find_map(text);
            let [board, goal, length, moves_of] = ["board", "goal", "length", "moves_of"].map(text);
            solutions.push(SolutionRecord { line: lines.of(value), board, goal, length, moves, moves_of });
        }
    }
    Some(Ok(solutions))
}

/// Walks JSON values and gathers the boards in them.
struct Reader<'a> {
    lines: LineCounter<'a>,
    boards: Boards,
    /// Why the whole text must not be read, if it must not.
    refusal: Result<(), ReadError>,
    /// The last object's keys, and whether each may name a goal. A large batch repeats them.
    keys: Vec<(String, bool)>,
}

impl Reader<'_> {
    fn note_keys(&mut self, fields: &Object) {
        let keys = || fields.iter().map(|(key, _)| key);
        if !keys().eq(self.keys.iter().map(|(key, _)| key)) {
            self.keys = keys().map(|key| (key.to_owned(), names_goal(key))).collect();
        }
    }

    /// Adds at least one entry, so that nothing in a batch loses its place.
    fn push_value(&mut self, value: &RawValue, context: &Context, depth: usize) {
        let line = self.lines.of(value);
        let before = self.boards.len();
        match value.get().as_bytes()[0] {
            _ if depth > DEEPEST => {}
            b'{' => self.push_object(&object(value).unwrap_or_default(), line, context, depth),
            b'[' => self.push_array(value, line, context, depth),
            // `null`.
            b'n' => {}
            _ => self.boards.push_board(record::board_in(&unquoted(value), line, context)),
        }
        if self.boards.len() == before {
            self.boards.push(Err(Cause::MissingBoard.at(line)));
        }
    }

    fn push_array(&mut self, array: &RawValue, line: usize, context: &Context, depth: usize) {
        let text = array.get();
        let is_cell = |string: &str| string.len() <= 6 && !string.trim().contains([' ', ',', '/']);
        let mut strings = text.split('"').skip(1).step_by(2);
        // An array of nothing but cells, at any depth, is read as bracketed lists in plain text are.
        if !text.contains('{') && strings.all(is_cell) {
            return match record::boards_in(text, line, context) {
                Ok(boards) => boards.iter().for_each(|board| self.boards.push_board(board)),
                Err(error) => self.boards.push(Err(error)),
            };
        }
        let elements = elements(array).unwrap_or_default();
        if let Some(board) = from_rows(&elements, line, context) {
            return self.boards.push_board(board);
        }
        for element in elements {
            self.push_value(element, context, depth + 1);
        }
    }

    fn push_object(&mut self, fields: &Object, line: usize, context: &Context, depth: usize) {
        // 1. Take the object's own size, and any remark that its numbers are positions.
        let sizes = SIZE_NAMES.map(|names| names.iter().find_map(|&name| Some(fields.get(name)?.get())));
        let context = match record::context_for(sizes, context) {
            Ok(context) => context,
            Err(cause) => return self.boards.push(Err(cause.at(line))),
        };
        // Only the first object is searched for words about the format, which keeps a large batch quick.
        let mut remarks = fields.iter().map(|(_, value)| value.get()).filter(|value| value.starts_with('"'));
        if self.boards.is_empty() && self.refusal.is_ok() {
            self.refusal = remarks.try_for_each(|remark| positions::refuse(remark, line));
        }

        // 2. Read the boards in the likeliest field.
        let starts = || fields.iter().filter(|(key, _)| role_of(key) == Some(Role::Start)).map(|(_, value)| value);
        let named = || {
            BOARD_NAMES
                .iter()
                .chain(&["boards", "puzzles", "starts"])
                .filter_map(|&name| fields.get(name))
                .chain(starts())
        };
        // `"puzzle": 15` or `"puzzle": "easy"` may stand beside the field that has the tiles.
        let has_cells = |value: &&RawValue| record::has_cells(value.get());
        let first = self.boards.len();
        if let Some(value) = named().find(has_cells).or_else(|| named().next()) {
            self.push_value(value, &context, depth + 1);
        } else {
            // Failing a known name, the boards may be wrapped, as in `{"data": [{"board": ...}]}`.
            let wraps_boards =
                |(key, value): &(&str, &RawValue)| !names_goal(key) && names_board(value) && has_cells(value);
            for (_, value) in fields.iter().filter(wraps_boards) {
                self.push_value(value, &context, depth + 1);
            }
        }

        // 3. Give them the object's goal.
        self.note_keys(fields);
        let goals = fields.iter().zip(&self.keys).filter(|(_, (_, is_goal))| *is_goal);
        let goals = goals.map(|((key, value), _)| (key, unquoted(value)));
        let added = first..self.boards.len();
        record::give_goal(&mut self.boards, added.clone(), goals, line, &context);
        // A list of goals goes with a list of boards, item by item.
        if let Some(goals) = fields.get("goals").and_then(elements) {
            if goals.len() != added.len() {
                return self.boards.give_goal(added, Err(Cause::UnclearGoal.at(line)));
            }
            for (index, goal) in added.zip(goals) {
                let field = std::iter::once(("goal", unquoted(goal)));
                record::give_goal(&mut self.boards, index..index + 1, field, line, &context);
            }
        }
    }
}

/// The board whose rows are these strings, if they are not rather a board each.
fn from_rows(rows: &[&RawValue], line: usize, context: &Context) -> Option<Result<Board, ReadError>> {
    if rows.len() > Size::MAX_SIDE || !rows.iter().all(|row| row.get().starts_with('"')) {
        return None;
    }
    let text = rows.iter().map(|row| unquoted(row)).collect::<Vec<_>>().join("\n");
    let board = record::board_in(&text, line, context);
    let height = board.as_ref().map_or_else(ReadError::board, Some)?.size().height();
    (height == rows.len()).then_some(board)
}

/// Whether an object or an array has, somewhere inside it, a key that begins with a board's name.
fn names_board(value: &RawValue) -> bool {
    let is_named = |name: &&str| value.get().contains(&format!("\"{name}"));
    value.get().starts_with(['{', '[']) && BOARD_NAMES.iter().chain(&["initial"]).any(is_named)
}
