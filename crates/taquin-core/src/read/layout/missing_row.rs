//! Refuses a board that is valid only because one of its rows was skipped as a comment or a title.

use crate::Size;
use crate::read::error::{Cause, ReadError};
use crate::read::scan::scanned::{Line, ScannedText};

/// Refuses the board on these lines if text that was skipped on them, or next to them, is the rest of it.
/// A given size shows that no row is missing.
#[inline]
pub(super) fn check(scanned: &ScannedText, lines: &[Line], size: Size, given: Option<Size>) -> Result<(), ReadError> {
    if scanned.skipped.is_empty() || given.is_some() {
        return Ok(());
    }
    let first = lines[0].number;
    let last = lines[lines.len() - 1].number;
    let far_above = scanned.skipped.partition_point(|row| row.line + 1 < first);
    let mut adjacent = scanned.skipped[far_above..].iter().take_while(|row| row.line <= last + 1);
    let cells = || lines.iter().flat_map(|line| scanned.filled(line));
    match adjacent.find(|row| row.completes(cells(), size)) {
        Some(row) if row.odd_token == "#" => Err(Cause::CommentOrRow.at(row.line)),
        Some(row) => Err(Cause::NotATile(row.odd_token.into()).at(row.line)),
        None => Ok(()),
    }
}
