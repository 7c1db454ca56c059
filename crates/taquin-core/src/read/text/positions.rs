//! Files that list where each tile is, and not which tile is in each cell. Such a list is also a valid board, though
//! another one, so only the words round it can tell.

use crate::read::error::{Cause, ReadError};

/// Only so many lines are searched, since a description of the format comes at the top.
const MOST_LINES: usize = 30;

/// Refuses a text that begins on this line, if it says that it lists positions.
pub(crate) fn refuse(text: &str, first_line: usize) -> Result<(), ReadError> {
    match text.lines().take(MOST_LINES).position(says_positions) {
        Some(lines_down) => Err(Cause::Positions.at(first_line + lines_down)),
        None => Ok(()),
    }
}

/// `The position of each tile`, `tile_3_pos` and `where each tile is` do. `The tile at each position` does not.
fn says_positions(line: &str) -> bool {
    if !line.bytes().any(|byte| byte.eq_ignore_ascii_case(&b't')) {
        return false;
    }
    let line = line.to_lowercase();
    let is_wanted = |word: &&str| !["", "s", "the", "each", "every", "all"].contains(word);
    let words: Vec<&str> = line.split(|c: char| !c.is_alphabetic()).filter(is_wanted).collect();
    let is_tile = |word: &str| ["tile", "tiles", "piece", "pieces"].contains(&word);
    let is_position = |word: &str| ["pos", "position", "positions", "location", "locations"].contains(&word);
    let is_cell = |word: &str| is_position(word) || ["cell", "cells", "index", "place", "square"].contains(&word);
    (0..words.len()).any(|at| match words[at..] {
        // `Blank tile position: 4` speaks of one cell.
        [tile, position, ..] if is_tile(tile) && is_position(position) => {
            at == 0 || !["blank", "empty", "zero", "missing"].contains(&words[at - 1])
        }
        [position, "of" | "for", tile, ..] if is_cell(position) && is_tile(tile) => true,
        ["where", tile, ..] if is_tile(tile) => line.contains("where each") || line.contains("where every"),
        ["inverse", "permutation" | "permutations", ..] | ["tilepositions" | "tilepos", ..] => true,
        _ => false,
    })
}
