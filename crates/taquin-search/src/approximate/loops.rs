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
struct Path {
    /// Each board's hash, and the length that the path had with the board before it in its chain, or 0.
    boards: Vec<(u128, u32)>,
    heads: Vec<u32>,
}

impl Path {
    fn bucket(&self, hash: u128) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    /// Goes on to a board. If the path has met it, the path is cut back to there, and this gives the boards cut.
    fn visit(&mut self, hash: u128) -> Option<usize> {
        let (bucket, before) = (self.bucket(hash), self.boards.len());
        let mut length = self.heads[bucket] as usize;
        while let Some(&(other, earlier)) = self.boards.get(length.wrapping_sub(1)) {
            if other == hash {
                self.truncate(length);
                return Some(before - length);
            }
            length = earlier as usize;
        }
        self.boards.push((hash, std::mem::replace(&mut self.heads[bucket], before as u32 + 1)));
        None
    }

    fn truncate(&mut self, length: usize) {
        while self.boards.len() > length
            && let Some((hash, earlier)) = self.boards.pop()
        {
            let bucket = self.bucket(hash);
            self.heads[bucket] = earlier;
        }
    }
}

pub(crate) fn without_loops(start: &Position, moves: &Moves, memory: usize, budget: &Budget) -> Moves {
    let longest = LONGEST_LOOP.min(memory / BYTES_PER_BOARD).min(moves.len()) + 1;
    let mut path = Path { boards: Vec::with_capacity(longest + 1), heads: vec![0; (4 * longest).next_power_of_two()] };
    let (mut position, mut hash, mut kept) = (start.clone(), 0, Moves::new());
    let (mut rest, mut block) = (moves.iter(), Vec::<(Move, u128)>::with_capacity(BLOCK));
    path.visit(hash);
    while rest.len() > 0 && budget.halt().is_none() {
        for step in rest.by_ref().take(BLOCK) {
            let left = position.blank;
            position.slide(step);
            hash ^= slide_hash(position.homes[left], [left, position.blank]);
            prefetch(&path.heads, path.bucket(hash));
            block.push((step, hash));
        }
        for &(_, hash) in &block {
            prefetch(&path.boards, (path.heads[path.bucket(hash)] as usize).saturating_sub(1));
        }
        for (step, hash) in block.drain(..) {
            if path.boards.len() > longest {
                let (last, _) = path.boards[path.boards.len() - 1];
                path.boards.clear();
                path.heads.fill(0);
                path.visit(last);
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
            let (mut stream, mut boards) = (Stream::new(1, Purpose::Scramble, [0; 3]), vec![goal.clone()]);
            let (mut walk, mut erased) = (Moves::new(), Moves::new());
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
