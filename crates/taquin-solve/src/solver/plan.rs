//! Carries an earlier hint's plan over to the board that a player has now.
//!
//! A plan is a solution, and so shows its own start: the goal, with the plan undone. The player may since have followed
//! it, left it, or both. So the way back onto it is sought twice: to its start, which costs no more than undoing what
//! was played, and to its board that is most like the player's, which costs nothing if the plan was followed.

use taquin_core::{Board, Metric, Move, Moves, Puzzle};
use taquin_search::TableStore;

use super::improve::in_a_moment;
use crate::error::{Error, RequestError};

/// A solution of a solvable board that joins the plan.
pub(super) fn rejoin(
    board: &Board,
    goal: &Board,
    plan: &Moves,
    metric: Metric,
    store: &TableStore,
) -> Result<Option<Moves>, Error> {
    let start = goal.after(plan.iter().rev().map(Move::opposite)).map_err(|_| RequestError::PlanOfAnotherGoal)?;
    let joining_after = |made: usize| {
        let junction = start.after(plan.iter().take(made)).ok()?;
        let way = in_a_moment(&Puzzle::new(board, &junction).ok()?, metric, None, store);
        let mut moves = way.moves.ok()?;
        plan.iter().skip(made).for_each(|step| moves.push_or_cancel(step));
        Some(moves)
    };
    let mut junctions = vec![moves_to_nearest(board, &start, plan), 0];
    junctions.dedup();
    Ok(junctions.into_iter().filter_map(joining_after).min_by_key(|moves| moves.length(metric)))
}

/// The number of the plan's moves after which the fewest cells differ from `board`. Of several, it is the last.
fn moves_to_nearest(board: &Board, start: &Board, plan: &Moves) -> usize {
    let differs = |planned: &Board, cell: usize| usize::from(planned.tiles()[cell] != board.tiles()[cell]);
    let mut planned = start.clone();
    let mut differing: usize = (0..board.size().cells()).map(|cell| differs(&planned, cell)).sum();
    let mut fewest = differing;
    let mut nearest = 0;
    for (made, step) in (1..).zip(plan) {
        let from = planned.blank();
        let to = from.wrapping_add_signed(board.size().blank_offset(step));
        differing -= differs(&planned, from) + differs(&planned, to);
        planned.slide(step);
        differing += differs(&planned, from) + differs(&planned, to);
        if differing <= fewest {
            fewest = differing;
            nearest = made;
        }
    }
    nearest
}

/// The same where a plan does not show its start, as the goal is many boards or has walls. It is what is left of the
/// plan after its first few moves, or else the whole plan after one move back.
pub(super) fn resume(board: &Board, goal: &Board, plan: &Moves) -> Option<Moves> {
    let longest_move = Metric::Multi.longest_move(board.size());
    let followed = (0..=plan.len().min(longest_move.max(16))).rev().map(|made| plan.iter().skip(made).collect());
    let back = |tiles| Move::ALL.map(|step| std::iter::repeat_n(step, tiles).chain(plan).collect::<Moves>());
    let solves = |moves: &Moves| board.after(moves).is_ok_and(|end| end.matches(goal));
    followed.chain((1..=longest_move).flat_map(back)).find(solves)
}
