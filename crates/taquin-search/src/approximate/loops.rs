//! Cuts out of a solution every stretch that comes back to the same board.

use taquin_core::random::slide_hash;
use taquin_core::{Budget, Move, Moves};

use crate::memory::prefetch;
use crate::position::Position;

/// A loop is seen only if the path without loops since its start fits in so many moves, and in the memory allowed.
const LONGEST_LOOP: usize = 1 << 22;
const BYTES_PER_BOARD: usize = 64;

/// The moves whose boards are hashed, and their buckets prefetched, before any is looked up.
const BLOCK: usize = 64;

/// The boards along a path, as a hash table whose chains run through the path itself. Boards leave it newest first,
/// so each is at the head of its chain when it does.
///
/// A *link* to a board is the length of the path up to and including it. So 0, which new memory holds, is no board.
struct Path {
    /// Each board's hash, and the link to the next board in its chain.
    boards: Vec<(u128, u32)>,
    /// For each bucket, the link to its newest board.
    heads: Vec<u32>,
}

impl Path {
    fn bucket(&self, hash: u128) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    /// Goes on to a board. If the path has met it, the path is cut back to there, and this gives the boards cut.
    fn visit(&mut self, hash: u128) -> Option<usize> {
        let bucket = self.bucket(hash);
        let length = self.boards.len();
        let mut link = self.heads[bucket] as usize;
        while let Some(&(other_hash, next_link)) = self.boards.get(link.wrapping_sub(1)) {
            if other_hash == hash {
                self.truncate(link);
                return Some(length - link);
            }
            link = next_link as usize;
        }
        self.boards.push((hash, self.heads[bucket]));
        self.heads[bucket] = length as u32 + 1;
        None
    }

    fn truncate(&mut self, length: usize) {
        while self.boards.len() > length
            && let Some((hash, next_link)) = self.boards.pop()
        {
            let bucket = self.bucket(hash);
            self.heads[bucket] = next_link;
        }
    }

    fn forget_all_but_last(&mut self) {
        let (last, _) = self.boards[self.boards.len() - 1];
        self.boards.clear();
        self.heads.fill(0);
        self.visit(last);
    }
}

/// The moves with their loops erased. If the budget halts the work, the rest of the moves are kept as they are.
pub(crate) fn without_loops(start: &Position, moves: &Moves, memory: usize, budget: &Budget) -> Moves {
    let capacity = LONGEST_LOOP.min(memory / BYTES_PER_BOARD).min(moves.len()) + 1;
    let mut path =
        Path { boards: Vec::with_capacity(capacity + 1), heads: vec![0; (4 * capacity).next_power_of_two()] };
    let mut position = start.clone();
    let mut hash = 0;
    path.visit(hash);

    let mut kept = Moves::new();
    let mut rest = moves.iter();
    let mut block = Vec::<(Move, u128)>::with_capacity(BLOCK);
    while rest.len() > 0 && budget.halt().is_none() {
        // 1. Hash the boards of a block, and prefetch their buckets.
        for step in rest.by_ref().take(BLOCK) {
            let old_blank = position.blank;
            position.slide(step);
            hash ^= slide_hash(position.homes[old_blank], [old_blank, position.blank]);
            prefetch(&path.heads, path.bucket(hash));
            block.push((step, hash));
        }

        // 2. Prefetch the board at the head of each chain.
        for &(_, hash) in &block {
            let link = path.heads[path.bucket(hash)] as usize;
            prefetch(&path.boards, link.saturating_sub(1));
        }

        // 3. Follow the moves, cutting back at each board that was met before.
        for (step, hash) in block.drain(..) {
            if path.boards.len() > capacity {
                path.forget_all_but_last();
            }
            match path.visit(hash) {
                Some(cut) => kept.truncate(kept.len() - cut),
                None => kept.push(step),
            }
        }
    }
    kept.extend(rest);
    kept
}

#[cfg(test)]
mod tests {
    use taquin_core::random::{Purpose, Stream};
    use taquin_core::{Goal, Puzzle};

    use super::*;

    #[test]
    fn loops_are_erased_as_by_a_plain_list_of_boards_and_a_small_memory_keeps_the_end() {
        for size in ["2x2", "3x2", "3x3", "5x4"] {
            let goal = Goal::First.board(size.parse().unwrap()).unwrap();
            let mut stream = Stream::new(1, Purpose::Scramble, [0; 3]);
            let mut boards = vec![goal.clone()];
            let mut walk = Moves::new();
            let mut erased = Moves::new();
            for step in std::iter::repeat_with(|| Move::from_bits(stream.below(4) as u8)).take(5000) {
                let Ok(next) = boards[erased.len()].after([step]) else { continue };
                walk.push(step);
                erased.push(step);
                boards.push(next.clone());
                erased.truncate(boards.iter().position(|board| *board == next).unwrap());
                boards.truncate(erased.len() + 1);
            }
            let start = Position::of(&Puzzle::new(&goal, &goal).unwrap()).0;
            assert_eq!(without_loops(&start, &walk, usize::MAX, &Budget::default()), erased);
            let cramped = without_loops(&start, &walk, 10 * BYTES_PER_BOARD, &Budget::default());
            assert!(cramped.len() < walk.len() && goal.after(cramped.iter()) == goal.after(walk.iter()));
        }
    }
}
