//! JSON's syntax: cuts a text into values that stay as written, and so can tell their lines.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::error::{Cause, ReadError};
use crate::read::text::role::is_same_name;

/// An object's fields. Values stay as written, which tells their line.
#[derive(Default)]
pub(super) struct Object<'a>(Vec<(Text<'a>, &'a RawValue)>);

/// A string, borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Object<'a> {
    /// Each key with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.0.iter().map(|(key, value)| (&*key.0, *value))
    }

    /// The last field of this name, however it is spelt.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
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

/// The top-level values of a text that starts with an object or an array of strings, after any `#` comments.
pub(super) fn top_level_values(text: &str) -> Option<impl Iterator<Item = Result<&RawValue, ReadError>>> {
    let mut rest = skip_comments(text);
    let inside = rest.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let is_object = inside.strip_prefix('{').is_some_and(|fields| fields.trim_start().starts_with(['"', '}']));
    let is_strings = rest.strip_prefix('[').is_some_and(|elements| elements.trim_start().starts_with('"'));
    if !is_object && !is_strings {
        return None;
    }
    let mut lines = LineCounter::new(text);
    let one_a_line = is_one_a_line(text);
    // The end of the text that the parser is not shown: with a value a line, all below the line in hand.
    let mut below = if one_a_line { rest } else { "" };
    Some(std::iter::from_fn(move || {
        rest = skip_comments(rest.trim_start_matches(','));
        // A line at a time where possible, so that a broken line spoils no other.
        if one_a_line && rest.len() <= below.len() {
            below = rest.split_once('\n').map_or("", |(_, below)| below);
        }
        let piece = rest[..rest.len() - below.len()].trim_end();
        let mut stream = serde_json::Deserializer::from_str(piece).into_iter();
        // A plain board would be taken for so many numbers, and shift every later board's place.
        let is_plain = one_a_line && piece.starts_with(|first: char| first.is_ascii_digit());
        let parsed = if is_plain { serde_json::from_str(piece) } else { stream.next()? };
        Some(match parsed {
            Ok(value) => {
                rest = if is_plain { below } else { &rest[stream.byte_offset()..] };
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

pub(super) fn skip_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with('#') || rest.starts_with("//") {
        rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
    }
    rest
}

/// Whether the text is JSON Lines: several lines, of which the first or the second is a whole value.
pub(super) fn is_one_a_line(text: &str) -> bool {
    let text = skip_comments(text).trim_end();
    let is_whole = |line: &str| line.starts_with(['{', '[']) && serde_json::from_str::<&RawValue>(line).is_ok();
    let is_open_array = |line: &str| line.starts_with('[') && !is_whole(line);
    text.contains('\n') && !text.lines().next().is_some_and(is_open_array) && text.lines().take(2).any(is_whole)
}

pub(super) fn object(value: &RawValue) -> Option<Object<'_>> {
    serde_json::Deserializer::from_str(value.get()).deserialize_map(Object::default()).ok()
}

pub(super) fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    if value.get().starts_with('[') { serde_json::from_str(value.get()).ok() } else { None }
}

/// What a string says, or any other value as it is written.
pub(super) fn unquoted(value: &RawValue) -> Cow<'_, str> {
    serde_json::from_str(value.get()).map_or(value.get().into(), |Text(text)| text)
}

/// Finds the line of each piece of a text. Pieces come in order, so every newline is counted once.
pub(super) struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn of(&mut self, value: &RawValue) -> usize {
        self.at(value.get())
    }

    /// The line on which a slice of the text begins.
    fn at(&mut self, piece: &str) -> usize {
        let offset = piece.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        if let Some(passed) = self.text.get(self.offset..offset) {
            self.offset = offset;
            self.line += passed.matches('\n').count();
        }
        self.line
    }
}
