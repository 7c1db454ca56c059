//! IDA*, on a stack of boards that wait to be expanded. Iterative deepening is IDA* in which every board but the goal
//! counts as one move from it, so that those at the limit are tested and not expanded.
//!
//! Whether a successor is within the bound cannot be predicted. So where it is cheap, each is written to the stack
//! regardless, and the top moves past it or not, with no branch.

use taquin_core::{Move, Moves};

use super::context::Context;
use super::evaluator::Evaluator;
use super::grid::{Grid, NO_MOVE};
use super::terms::{Algorithm, Failure};
use super::tiles::Tiles;

/// For each set of moves, its members from last to first, so that the first is on top of the stack. Then padding.
const STACKING_ORDER: [[u8; 4]; 16] = {
    let mut table = [[NO_MOVE; 4]; 16];
    let mut index = 0;
    while index < 64 {
        let moves: usize = index / 4;
        let step = index % 4;
        if moves >> step & 1 == 1 {
            let later_moves = (moves >> (step + 1)).count_ones();
            table[moves][later_moves as usize] = step as u8;
        }
        index += 1;
    }
    table
};

#[derive(Clone)]
struct Node<T, Memo> {
    tiles: T,
    memo: Memo,
    depth: u32,
    blank: u32,
    last: u8,
}

struct Iteration<T, Memo> {
    bound: f64,
    /// The least `f` past the bound.
    next_bound: f64,
    /// Entries from `top` on mean nothing.
    stack: Vec<Node<T, Memo>>,
    top: usize,
    /// For each depth, the last move of the node most recently taken there.
    path: Vec<u8>,
}

/// The outer loop does all that is rare: it begins iterations, checks limits and grows the stack. [`expand`] does the
/// rest.
pub(super) fn ida_star<T: Tiles, E: Evaluator>(
    context: &mut Context<'_>,
    grid: &Grid,
    evaluator: &E,
    start: T,
    goal: &T,
) -> Result<Moves, Failure> {
    let weight = context.settings.weight;
    let blank = context.blank;
    let memo = evaluator.start(grid, &start, blank);
    let root = Node { tiles: start, memo, depth: 0, blank: blank as u32, last: NO_MOVE };
    let next_bound = match context.settings.algorithm {
        Algorithm::Ids => 1.0,
        _ => weight * context.estimate(evaluator, root.memo, &root.tiles)?,
    };
    let mut iteration = Iteration { bound: 0.0, next_bound, stack: vec![root.clone()], top: 0, path: Vec::new() };
    let node_bytes = size_of::<Node<T, E::Memo>>() + T::heap_bytes(grid.size.cells());
    context.cost.largest_frontier = 1;
    loop {
        // 1. When the stack is empty, begin the next iteration.
        if iteration.top == 0 {
            iteration.bound = iteration.next_bound;
            iteration.next_bound = f64::INFINITY;
            iteration.stack[0] = root.clone();
            iteration.top = 1;
        }

        // 2. Stop if the goal is on top. The path begins with the root's entry, which is no move.
        let node = &iteration.stack[iteration.top - 1];
        let depth = node.depth as usize;
        if evaluator.is_goal(&node.tiles, goal) {
            let steps = iteration.path.iter().take(depth).chain([&node.last]).skip(1);
            return Ok(steps.map(|&step| Move::from_bits(step)).collect());
        }

        // 3. Check the limits, and make room.
        let h = evaluator.value(node.memo);
        let g = evaluator.g(node.memo, node.depth);
        let until_poll = context.poll(evaluator, &node.tiles, g as u32, h, g + weight * h)?;
        let room = iteration.stack.len().max(iteration.top + 8);
        if room * node_bytes + depth > context.memory {
            return Err(Failure::OutOfMemory);
        }
        iteration.stack.resize_with(room, || root.clone());
        iteration.path.resize(iteration.path.len().max(depth + until_poll as usize), NO_MOVE);

        // 4. Expand nodes. Only the start can have four successors.
        if depth == 0 {
            expand::<T, E, 4>(context, grid, evaluator, goal, &mut iteration, 1)?;
        } else {
            expand::<T, E, 3>(context, grid, evaluator, goal, &mut iteration, until_poll)?;
        }
    }
}

/// Expands up to `limit` nodes. It stops early with the goal on top of the stack, or with the stack empty or full.
#[inline(never)]
fn expand<T: Tiles, E: Evaluator, const SUCCESSORS: usize>(
    context: &mut Context<'_>,
    grid: &Grid,
    evaluator: &E,
    goal: &T,
    iteration: &mut Iteration<T, E::Memo>,
    limit: u64,
) -> Result<(), Failure> {
    // The loop works on locals, which stay in registers, and writes them back at the end.
    let Iteration { bound, mut next_bound, mut top, .. } = *iteration;
    let weight = context.settings.weight;
    let is_ids = E::MAY_BE_BLIND && context.settings.algorithm == Algorithm::Ids;
    let stack = &mut iteration.stack[..];
    let path = &mut iteration.path[..];
    let mut generated = 0;
    let mut expanded = 0;
    let mut highest_top = 0;
    // The range is out of bounds both if the stack is empty and if it has no room for the successors.
    while expanded < limit
        && let Some([node, ..]) = stack.get_mut(top.wrapping_sub(1)..top + SUCCESSORS)
        && !evaluator.is_goal(&node.tiles, goal)
    {
        // 1. Pop a node.
        let Node { tiles, memo, depth, blank, last } = node.clone();
        let blank = blank as usize;
        path[depth as usize] = last;
        top -= 1;
        expanded += 1;

        let moves = grid.onward_moves(blank, last) & 15;
        for &step in &STACKING_ORDER[usize::from(moves)][..SUCCESSORS] {
            // 2. Evaluate a successor. A cheap heuristic goes through the padding too, and its result is ignored.
            let from = grid.target(blank, step);
            let is_move = step != NO_MOVE;
            if !E::IS_CHEAP && !is_move {
                break;
            }
            let memo = evaluator.after(grid, memo, &tiles, from, blank);
            let child =
                || Node { tiles: tiles.swapped(blank, from), memo, depth: depth + 1, blank: from as u32, last: step };
            let h = if is_ids {
                f64::from(!evaluator.is_goal(&child().tiles, goal))
            } else if evaluator.is_built_in() {
                evaluator.value(memo)
            } else {
                context.estimate(evaluator, memo, &child().tiles)?
            };
            let f = evaluator.g(memo, depth + 1) + weight * h;

            // 3. Push it if it is within the bound.
            let is_within = is_move & (f <= bound);
            if T::IS_SMALL || is_within {
                stack[top] = child();
            }
            top += usize::from(is_within);
            generated += u64::from(is_move);

            // 4. If it is not, it may set the next bound. Floats that are not negative sort as their bits do, and
            //    integers are chosen between without a branch.
            let past_bound = std::hint::select_unpredictable(is_move & !is_within, f.to_bits(), u64::MAX);
            next_bound = f64::from_bits(next_bound.to_bits().min(past_bound));
        }
        highest_top = highest_top.max(top);
    }
    iteration.top = top;
    iteration.next_bound = next_bound;
    context.cost.generated += generated;
    context.cost.expanded += expanded;
    context.cost.largest_frontier = context.cost.largest_frontier.max(highest_top as u64);
    Ok(())
}
