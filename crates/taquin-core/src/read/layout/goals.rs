//! Gives boards the goals that stand among them, as lines of a plain text or rows of a table.
//!
//! If the text begins with a goal, each is for the boards below it. Otherwise each is for those above it.

use std::ops::Range;

use crate::Goal;
use crate::read::boards::Boards;
use crate::read::error::{Cause, ReadError};
use crate::read::options::Context;
use crate::read::scan::scanned::StatedGoal;
use crate::read::text::role::Role;
use crate::sort::sort_by_key;

/// Where a block of lines begins: in the text, and among the boards read.
pub(crate) struct BlockStart {
    pub line: usize,
    pub entry: usize,
    pub role: Option<Role>,
}

/// A goal, and where it stands among the boards that are not goals.
struct PlacedGoal {
    line: usize,
    boards_above: usize,
    goal: Result<Goal, ReadError>,
}

/// Takes the boards that are titled as goals out of the list, and gives every goal to its boards.
pub(crate) fn assign(
    blocks: &[BlockStart],
    stated_goals: &[StatedGoal],
    mut boards: Boards,
    context: &Context,
) -> Boards {
    // 1. Take out the boards that are titled as goals.
    let has_start = blocks.iter().any(|block| block.role == Some(Role::Start));
    let is_goal =
        |block: &&BlockStart| block.role == Some(Role::Goal) || (block.role == Some(Role::LikelyGoal) && has_start);
    let mut titled: Vec<&BlockStart> = blocks.iter().filter(is_goal).collect();
    // If every board is titled as a goal, they stay: the whole text may be the goal of boards in another.
    if titled.len() == boards.len() {
        titled.clear();
    }
    let mut goals = Vec::new();
    for (goals_above, block) in titled.iter().enumerate() {
        let goal = boards.get(block.entry).or_else(ReadError::into_board).map(Goal::Board);
        goals.push(PlacedGoal { line: block.line, boards_above: block.entry - goals_above, goal });
    }
    let entries = boards.len();
    boards.remove(titled.iter().map(|block| block.entry));

    // 2. Read the goals that are stated on one line. Those in a board's own comment or verdict go to it at once.
    for &StatedGoal { line, text, is_for_one_board } in stated_goals {
        let block_below = blocks.get(blocks.partition_point(|block| block.line <= line));
        let goals_above = titled.partition_point(|goal| goal.line <= line);
        let boards_above = block_below.map_or(entries, |block| block.entry) - goals_above;
        let nearest = boards_above.saturating_sub(1);
        let goal = (context.read_goal)(text, boards.size_of(nearest)).map_err(|error| error.moved_to(line));
        if is_for_one_board {
            boards.give_goal(nearest..boards_above, goal);
        } else {
            goals.push(PlacedGoal { line, boards_above, goal });
        }
    }
    sort_by_key(&mut goals, |goal| goal.line);

    // 3. Give each other goal to the run of boards between it and the next goal, or the one before.
    let is_goal_first = goals.first().is_some_and(|goal| goal.boards_above == 0);
    let between = goals.iter().map(|goal| goal.boards_above);
    let edges: Vec<usize> =
        if is_goal_first { between.chain([boards.len()]).collect() } else { [0].into_iter().chain(between).collect() };
    let runs: Vec<Range<usize>> = edges.windows(2).map(|edges| edges[0]..edges[1]).collect();
    if let Some((unused, _)) = goals.iter().zip(&runs).find(|(_, run)| run.is_empty()) {
        // The goals are in no one order, so none can be trusted.
        boards.give_goal(0..boards.len(), Err(Cause::UnclearGoal.at(unused.line)));
    }
    let is_shared = goals.len() == 1 && !has_start;
    for (PlacedGoal { line, goal, .. }, run) in goals.into_iter().zip(runs) {
        // Below several problems, a goal may be that of the last alone.
        if !is_goal_first && !is_shared && run.len() > 1 {
            boards.give_goal(run.start..run.end - 1, Err(Cause::UnclearGoal.at(line)));
        }
        boards.give_goal(run, goal);
    }
    boards
}
