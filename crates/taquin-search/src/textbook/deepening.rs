//! IDA*, on a stack of boards that wait to be expanded.
//!
//! Whether a successor is within the bound cannot be predicted. So where it is cheap, each is written to the stack
//! regardless, and the top moves past it or not, with no branch.

use taquin_core::{Move, Moves};

use super::evaluator::Evaluator;
use super::tiles::Tiles;
use super::{Failure, Grid, NO_MOVE, Search};

/// For each set of moves, its members from last to first, so that the first is on top of the stack. Then padding.
const STACKING_ORDER: [[u8; 4]; 16] = {
    let mut table = [[NO_MOVE; 4]; 16];
    let mut index = 0;
    while index < 64 {
        let (moves, step) = (index / 4, index % 4);
        if moves >> step & 1 == 1 {
            table[moves][(moves >> (step + 1)).count_ones() as usize] = step as u8;
        }
        index += 1;
    }
    table
};

#[derive(Clone)]
struct Node<T, Memo> {
    tiles: T,
    memo: Memo,
    g: u32,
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
    /// By `g`: the last move of the node most recently taken at that depth.
    path: Vec<u8>,
}

impl Search<'_> {
    pub(super) fn deepen<T: Tiles, G: Evaluator>(
        &mut self,
        grid: &Grid,
        guide: &G,
        start: T,
        end: &T,
    ) -> Result<Moves, Failure> {
        let (blank, weight) = (self.puzzle.blank(), self.settings.weight);
        let root =
            Node { memo: guide.start(grid, &start, blank), tiles: start, g: 0, blank: blank as u32, last: NO_MOVE };
        let next_bound = weight * self.estimate(guide, root.memo, &root.tiles)?;
        let mut iteration = Iteration { bound: 0.0, next_bound, stack: vec![root.clone()], top: 0, path: Vec::new() };
        self.cost.largest_frontier = 1;
        loop {
            if iteration.top == 0 {
                iteration.bound = std::mem::replace(&mut iteration.next_bound, f64::INFINITY);
                (iteration.stack[0], iteration.top) = (root.clone(), 1);
            }
            let node = &iteration.stack[iteration.top - 1];
            let (g, h) = (node.g as usize, guide.value(node.memo));
            if node.tiles == *end {
                let moves = iteration.path.iter().take(g).chain([&node.last]).skip(1);
                return Ok(moves.map(|&step| Move::from_bits(step)).collect());
            }
            let due = self.attend::<T, G>(&node.tiles, node.g, h, f64::from(node.g) + weight * h)?;
            let room = iteration.stack.len().max(iteration.top + 8);
            if room * (size_of::<Node<T, G::Memo>>() + T::outside_bytes(grid.size.cells())) + g > self.memory {
                return Err(Failure::OutOfMemory);
            }
            iteration.stack.resize_with(room, || root.clone());
            iteration.path.resize(iteration.path.len().max(g + due as usize), NO_MOVE);
            // Only the start can have four successors.
            if g == 0 {
                self.expand::<T, G, 4>(grid, guide, end, &mut iteration, 1)
            } else {
                self.expand::<T, G, 3>(grid, guide, end, &mut iteration, due)
            }?;
        }
    }

    /// Expands up to `due` nodes. It stops early with the goal on top of the stack, or with the stack empty or full.
    #[inline(never)]
    fn expand<T: Tiles, G: Evaluator, const SUCCESSORS: usize>(
        &mut self,
        grid: &Grid,
        guide: &G,
        end: &T,
        iteration: &mut Iteration<T, G::Memo>,
        due: u64,
    ) -> Result<(), Failure> {
        let Iteration { bound, mut next_bound, mut top, .. } = *iteration;
        let weight = self.settings.weight;
        let (stack, path) = (&mut iteration.stack[..], &mut iteration.path[..]);
        let (mut generated, mut expanded, mut highest) = (0, 0, 0);
        while expanded < due
            && let Some([node, ..]) = stack.get_mut(top.wrapping_sub(1)..top + SUCCESSORS)
            && node.tiles != *end
        {
            let Node { tiles, memo, g, blank, last } = node.clone();
            (path[g as usize], top, expanded) = (last, top - 1, expanded + 1);
            for &step in &STACKING_ORDER[usize::from(grid.onward(blank as usize, last) & 15)][..SUCCESSORS] {
                let (from, is_move) = (grid.target(blank as usize, step), step != NO_MOVE);
                if !G::IS_CHEAP && !is_move {
                    break;
                }
                let memo = guide.after(grid, memo, &tiles, from, blank as usize);
                let child = || Node {
                    tiles: tiles.swapped(blank as usize, from),
                    memo,
                    g: g + 1,
                    blank: from as u32,
                    last: step,
                };
                let h = if G::IS_TRUSTED { guide.value(memo) } else { self.estimate(guide, memo, &child().tiles)? };
                let f = f64::from(g + 1) + weight * h;
                let is_within = is_move & (f <= bound);
                if T::IS_SMALL || is_within {
                    stack[top] = child();
                }
                // Floats that are not negative sort as their bits do, and integers are chosen between without a branch.
                let past = std::hint::select_unpredictable(is_move & !is_within, f.to_bits(), u64::MAX);
                next_bound = f64::from_bits(next_bound.to_bits().min(past));
                (top, generated) = (top + usize::from(is_within), generated + u64::from(is_move));
            }
            highest = highest.max(top);
        }
        (iteration.top, iteration.next_bound) = (top, next_bound);
        (self.cost.generated, self.cost.expanded) = (self.cost.generated + generated, self.cost.expanded + expanded);
        self.cost.largest_frontier = self.cost.largest_frontier.max(highest as u64);
        Ok(())
    }
}
