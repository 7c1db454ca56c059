//! Gives the boards of a plain text the goals that stand among them.
//!
//! If the text begins with a goal, each is for the boards below it. Otherwise each is for those above it.

use super::{
    boards::Boards,
    error::{Cause, ReadError},
    read_goal,
    role::Role,
    sheet::Sheet,
};
use crate::Goal;

/// A goal on one line, such as `Goal: snail`, that is not among the sheet's cells.
pub(super) struct StatedGoal<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Whether it is in a verdict of our own output, and so is for that board alone.
    pub is_in_verdict: bool,
}

/// Where a block of lines begins: in the text, and among the boards read.
pub(super) struct BlockStart {
    pub line: usize,
    pub entry: usize,
    pub role: Option<Role>,
}

/// Takes the boards that are titled as goals out of the list, and gives every goal to its boards.
pub(super) fn assign(sheet: &Sheet, blocks: &[BlockStart], mut boards: Boards) -> Boards {
    let has_start = blocks.iter().any(|block| block.role == Some(Role::Start));
    let is_goal = |block: &&BlockStart| block.role == Some(Role::Goal) || block.role == Some(Role::Ending) && has_start;
    let mut titled: Vec<&BlockStart> = blocks.iter().filter(is_goal).collect();
    // With nothing to be the goal of, a board is only that: the file may be meant for `--goal`.
    if titled.len() == boards.len() {
        titled.clear();
    }

    // Each goal, with its line and the number of other boards above it.
    let mut goals: Vec<(usize, usize, Result<Goal, ReadError>)> = Vec::new();
    for (goals_above, block) in titled.iter().enumerate() {
        goals.push((block.line, block.entry - goals_above, boards.get(block.entry).map(Goal::Board)));
    }
    let count = boards.len();
    boards.remove(titled.iter().map(|block| block.entry));
    for stated in &sheet.stated_goals {
        let block_below = blocks.get(blocks.partition_point(|block| block.line <= stated.line));
        let above =
            block_below.map_or(count, |block| block.entry) - titled.partition_point(|goal| goal.line <= stated.line);
        let nearest = above.saturating_sub(1);
        let goal = read_goal(stated.text, boards.size_of(nearest)).map_err(|error| error.moved_to(stated.line));
        if stated.is_in_verdict {
            boards.give_goal(nearest..above, goal);
        } else {
            goals.push((stated.line, above, goal));
        }
    }
    goals.sort_by_key(|&(line, ..)| line);

    let is_goal_first = goals.first().is_some_and(|&(_, above, _)| above == 0);
    let mut edges: Vec<usize> = goals.iter().map(|&(_, above, _)| above).collect();
    edges.insert(if is_goal_first { edges.len() } else { 0 }, if is_goal_first { boards.len() } else { 0 });
    let mut unused = Vec::new();
    for ((line, _, goal), edges) in goals.into_iter().zip(edges.windows(2)) {
        if edges[0] == edges[1] {
            unused.push((edges[0], Cause::GoalWithoutBoard.at(line)));
        }
        boards.give_goal(edges[0]..edges[1], goal);
    }
    boards.insert_errors(unused);
    boards
}
