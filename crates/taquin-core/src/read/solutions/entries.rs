//! Cuts a text into solution records, whether it is JSON, a table, labelled moves or Taquin's own output.

use crate::read::error::ReadError;
use crate::read::format::read_goal;
use crate::read::options::Context;
use crate::read::structured::record::{self, SolutionRecord};
use crate::read::structured::{fence, json, table};
use crate::read::text::report;

/// The records in a text, or `None` if it is only moves.
pub(super) fn entries(text: &str) -> Result<Option<Vec<SolutionRecord>>, ReadError> {
    let context = Context { size: None, extra: None, read_goal };
    let json = json::solutions(text).or_else(|| json::solutions(&fence::unwrap_json(text, &context)?));
    if let Some(solutions) = json {
        return solutions.map(Some);
    }
    if let Some(solutions) = table::solutions(text, &context) {
        return Ok(Some(solutions));
    }
    if let Some(solution) = labelled(text) {
        return Ok(Some(vec![solution]));
    }
    Ok(reported(text))
}

/// The record of text that is only moves. It gives its length as 0, so that empty text means no moves and is not
/// taken for a missing answer.
pub(super) fn bare(moves: &str, line: usize) -> SolutionRecord {
    SolutionRecord { line, moves: Some(moves.into()), length: Some("0".into()), ..SolutionRecord::default() }
}

/// The moves after the first label such as `Solution:` or `Moves (the way the blank goes):`, with the lines below it.
fn labelled(text: &str) -> Option<SolutionRecord> {
    let mut offset = 0;
    let mut labels = text.split_inclusive('\n').zip(1..).filter_map(|(content, line)| {
        offset += content.len();
        let (label, moves) = content.split_once(':')?;
        let label = label.trim().to_lowercase();
        let is_label = record::MOVES_NAMES.iter().any(|name| label.starts_with(name));
        if is_label { Some((label, offset - moves.len(), line)) } else { None }
    });
    let (label, start, line) = labels.next()?;
    let (above, mut moves) = text.split_at(start);
    if labels.next().is_some() {
        // Taquin's own text may list several solutions of one board, and the first will do.
        let is_for_one_board = label.starts_with("moves (") && report::entries(text).count() == 1;
        if !is_for_one_board {
            return None;
        }
        moves = moves.lines().next()?;
    }
    // Taquin's own text may go on to draw the board after each move.
    let is_drawing = |line: &&str| line.starts_with("Move 1 of ") || line.starts_with("Slide 1 of ");
    let length: usize = moves.split_inclusive('\n').take_while(|line| !is_drawing(line)).map(str::len).sum();
    let moves_of = ["blank", "tile"].into_iter().find(|name| label.contains(name)).map(str::to_owned);
    let goal = report::goal_in(above).map(str::to_owned);
    Some(SolutionRecord { goal, moves_of, ..bare(&moves[..length], line) })
}

/// The results in Taquin's own text, where moves share the line of their verdict or are not there.
fn reported(text: &str) -> Option<Vec<SolutionRecord>> {
    let solution = |(line, entry): (usize, report::Entry)| {
        let written = entry.verdict.rfind("Moves (").and_then(|at| labelled(&entry.verdict[at..]));
        let (moves, moves_of) = match written {
            Some(written) => (written.moves, written.moves_of),
            None if entry.verdict.starts_with("Solved in 0 ") => (Some(String::new()), None),
            None => (None, None),
        };
        let board = entry.board.map(str::to_owned);
        let goal = report::goal_in(entry.verdict).map(str::to_owned);
        SolutionRecord { board, goal, moves, moves_of, ..bare("", line) }
    };
    let solutions: Vec<_> = report::entries(text).map(solution).collect();
    if solutions.is_empty() { None } else { Some(solutions) }
}
