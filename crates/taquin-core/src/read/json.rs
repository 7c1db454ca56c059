//! JSON objects, alone, one a line or in arrays. Plain lists of numbers need nothing from here: `lists` reads them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{
    ReadOptions,
    boards::Boards,
    error::{Cause, ReadError},
    positions,
    record::{self, BOARD_NAMES, MOVES_NAMES, SIZE_NAMES, Solution},
    role::{Role, is_same_name, names_goal, role_of},
};
use crate::{Board, Size};

/// Each level is parsed once more, so the depth searched for boards is bounded.
const DEEPEST: usize = 6;

/// An object's fields. Values stay as written, which tells their line.
#[derive(Default)]
struct Object<'a>(Vec<(Text<'a>, &'a RawValue)>);

/// A string, borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Object<'a> {
    /// The last field of this name, however it is spelt.
    fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().rfind(|(key, _)| is_same_name(&key.0, name)).map(|&(_, value)| value)
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut fields: M) -> Result<Self, M::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}

/// The boards of a JSON text, or `None` if the text is something else.
pub(super) fn read(text: &str, options: &ReadOptions) -> Option<Result<Boards, ReadError>> {
    let values = values(text)?;
    if let Err(error) = positions::refuse(&text[..text.len() - skip_comments(text).len()], 1) {
        return Some(Err(error));
    }
    let mut reader = Reader { lines: Lines::new(text), boards: Boards::default(), refusal: Ok(()), keys: Vec::new() };
    for value in values {
        match value {
            Ok(value) => reader.push_value(value, options, 0),
            Err(error) if reader.boards.is_empty() && !is_one_a_line(text) => return Some(Err(error)),
            Err(error) => reader.boards.push(Err(error)),
        }
    }
    Some(reader.refusal.map(|()| reader.boards))
}

/// The solutions in a JSON text, or `None` unless it has objects.
pub(super) fn solutions(text: &str) -> Option<Result<Vec<Solution>, ReadError>> {
    let values = values(text).filter(|_| text.contains('{'))?;
    let mut lines = Lines::new(text);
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
            solutions.push(Solution { line: lines.of(value), board, goal, length, moves, moves_of });
        }
    }
    Some(Ok(solutions))
}

/// The top-level values of a text that starts with an object or an array of strings, after any `#` comments.
fn values(text: &str) -> Option<impl Iterator<Item = Result<&RawValue, ReadError>>> {
    let mut rest = skip_comments(text);
    let inside = rest.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let is_object = inside.strip_prefix('{').is_some_and(|fields| fields.trim_start().starts_with(['"', '}']));
    let is_strings = rest.strip_prefix('[').is_some_and(|elements| elements.trim_start().starts_with('"'));
    if !is_object && !is_strings {
        return None;
    }
    let (mut lines, one_a_line) = (Lines::new(text), is_one_a_line(text));
    let mut below = if one_a_line { rest } else { "" };
    Some(std::iter::from_fn(move || {
        rest = skip_comments(rest.trim_start_matches(','));
        // A line at a time where possible, so that a broken line spoils no other.
        if one_a_line && rest.len() <= below.len() {
            below = rest.split_once('\n').map_or("", |(_, below)| below);
        }
        let piece = rest[..rest.len() - below.len()].trim_end();
        let mut stream = serde_json::Deserializer::from_str(piece).into_iter();
        Some(match stream.next()? {
            Ok(value) => {
                rest = &rest[stream.byte_offset()..];
                Ok(value)
            }
            Err(error) => {
                let line = lines.at(rest) + error.line().saturating_sub(1);
                let message = error.to_string();
                let reason = message.split(" at line ").next().unwrap_or_default().to_owned();
                rest = below;
                Err(Cause::Syntax { format: "JSON", reason }.at(line))
            }
        })
    }))
}

fn skip_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with('#') || rest.starts_with("//") {
        rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
    }
    rest
}

/// Whether the text is JSON Lines: several lines, of which the first or the second is a whole value.
fn is_one_a_line(text: &str) -> bool {
    let text = skip_comments(text).trim_end();
    let is_whole = |line: &str| line.starts_with(['{', '[']) && serde_json::from_str::<&RawValue>(line).is_ok();
    let is_open_array = |line: &str| line.starts_with('[') && !is_whole(line);
    text.contains('\n') && !text.lines().next().is_some_and(is_open_array) && text.lines().take(2).any(is_whole)
}

fn object(value: &RawValue) -> Option<Object<'_>> {
    serde_json::Deserializer::from_str(value.get()).deserialize_map(Object::default()).ok()
}

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

/// What a string says, or any other value as it is written.
fn unquoted(value: &RawValue) -> Cow<'_, str> {
    serde_json::from_str(value.get()).map_or(value.get().into(), |Text(text)| text)
}

struct Reader<'a> {
    lines: Lines<'a>,
    boards: Boards,
    /// Why the whole text must not be read, if it must not.
    refusal: Result<(), ReadError>,
    /// The last object's keys, and whether each may name a goal. A large batch repeats them.
    keys: Vec<(String, bool)>,
}

impl Reader<'_> {
    fn note_keys(&mut self, fields: &Object) {
        let keys = || fields.0.iter().map(|(key, _)| &*key.0);
        if !keys().eq(self.keys.iter().map(|(key, _)| key)) {
            self.keys = keys().map(|key| (key.to_owned(), names_goal(key))).collect();
        }
    }

    /// Adds at least one entry, so that nothing in a batch loses its place.
    fn push_value(&mut self, value: &RawValue, options: &ReadOptions, depth: usize) {
        let (line, before) = (self.lines.of(value), self.boards.len());
        match value.get().as_bytes()[0] {
            _ if depth > DEEPEST => {}
            b'{' => self.push_object(&object(value).unwrap_or_default(), line, options, depth),
            b'[' => self.push_array(value, line, options, depth),
            b'n' => {}
            _ => self.boards.push_board(record::board_in(&unquoted(value), line, options)),
        }
        if self.boards.len() == before {
            self.boards.push(Err(Cause::MissingBoard.at(line)));
        }
    }

    fn push_array(&mut self, array: &RawValue, line: usize, options: &ReadOptions, depth: usize) {
        let text = array.get();
        let is_cell = |string: &str| string.len() <= 6 && !string.trim().contains([' ', ',', '/']);
        if !text.contains('{') && text.split('"').skip(1).step_by(2).all(is_cell) {
            return match record::boards_in(text, line, options) {
                Ok(boards) => boards.iter().for_each(|board| self.boards.push_board(board)),
                Err(error) => self.boards.push(Err(error)),
            };
        }
        let elements = elements(array).unwrap_or_default();
        if let Some(board) = from_rows(&elements, options) {
            return self.boards.push_board(Ok(board));
        }
        for element in elements {
            self.push_value(element, options, depth + 1);
        }
    }

    fn push_object(&mut self, fields: &Object, line: usize, options: &ReadOptions, depth: usize) {
        let sizes = SIZE_NAMES.map(|names| names.iter().find_map(|&name| Some(fields.get(name)?.get())));
        let options = match record::options_for(sizes, options) {
            Ok(options) => options,
            Err(cause) => return self.boards.push(Err(cause.at(line))),
        };
        // Only the first object is searched for words about the format, which keeps a large batch quick.
        let mut remarks = fields.0.iter().map(|(_, value)| value.get()).filter(|value| value.starts_with('"'));
        if self.boards.is_empty() && self.refusal.is_ok() {
            self.refusal = remarks.try_for_each(|remark| positions::refuse(remark, line));
        }
        let all = || fields.0.iter().map(|(key, value)| (&*key.0, *value));
        let starts = || all().filter(|(key, _)| role_of(key) == Some(Role::Start)).map(|(_, value)| value);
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
            self.push_value(value, &options, depth + 1);
        } else {
            // Failing a known name, the boards may be wrapped, as in `{"data": [{"board": ...}]}`.
            for (_, value) in all().filter(|(key, value)| !names_goal(key) && names_board(value) && has_cells(value)) {
                self.push_value(value, &options, depth + 1);
            }
        }
        self.note_keys(fields);
        let goals = all().zip(&self.keys).filter(|(_, (_, is_goal))| *is_goal);
        let goals = goals.map(|((key, value), _)| (key, unquoted(value)));
        let added = first..self.boards.len();
        record::give_goal(&mut self.boards, added.clone(), goals, line);
        // A list of goals goes with a list of boards, item by item.
        if let Some(goals) = fields.get("goals").and_then(elements) {
            if goals.len() != added.len() {
                return self.boards.give_goal(added, Err(Cause::UnclearGoal.at(line)));
            }
            for (index, goal) in added.zip(goals) {
                record::give_goal(&mut self.boards, index..index + 1, [("goal", unquoted(goal))].into_iter(), line);
            }
        }
    }
}

/// The board whose rows are these strings, if they are not rather a board each.
fn from_rows(rows: &[&RawValue], options: &ReadOptions) -> Option<Board> {
    if rows.len() > Size::MAX_SIDE || !rows.iter().all(|row| row.get().starts_with('"')) {
        return None;
    }
    let text = rows.iter().map(|row| unquoted(row)).collect::<Vec<_>>().join("\n");
    record::board_in(&text, 0, options).ok().filter(|board| board.size().height() == rows.len())
}

fn names_board(value: &RawValue) -> bool {
    let is_named = |name: &&str| value.get().contains(&format!("\"{name}"));
    value.get().starts_with(['{', '[']) && BOARD_NAMES.iter().chain(&["initial"]).any(is_named)
}

/// Finds the line of each piece of a text. Pieces come in order, so every newline is counted once.
struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    fn of(&mut self, value: &RawValue) -> usize {
        self.at(value.get())
    }

    fn at(&mut self, piece: &str) -> usize {
        let offset = piece.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        if let Some(passed) = self.text.get(self.offset..offset) {
            (self.offset, self.line) = (offset, self.line + passed.matches('\n').count());
        }
        self.line
    }
}
