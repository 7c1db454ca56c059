//! A finite automaton that prunes move sequences which another sequence makes needless (Taylor and Korf, 1993).
//!
//! Sequences are ordered by length, then by their moves. One is *forbidden* if an earlier one, from the same cell, has
//! the same effect. The first shortest solution contains no forbidden sequence, or exchanging it would give an earlier
//! solution. Sequences are found on the real board, from each cell, so no substitute can cross a wall.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use taquin_core::{Budget, Move, Size};
use xxhash_rust::xxh3::xxh3_64;

use crate::limits::MAX_PATTERN_CELLS;
use crate::memory::{Pages, Scratch};

/// All that an automaton depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pruning {
    pub size: Size,
    /// The longest sequences examined, from 2 to 16.
    pub depth: u32,
    /// Whether to forbid only sequences with a strictly shorter substitute, which keeps every shortest solution.
    pub strict: bool,
}

/// For each state and move, a word: the next state in the upper three bytes, and that state's allowed moves in the
/// lowest. The word of a move that is not allowed is [`FORBIDDEN`]. The first states are the starts, by the blank's
/// cell.
pub(crate) struct Automaton(pub Pages);

const FORBIDDEN: u32 = u32::MAX;

impl Automaton {
    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }

    /// The word for the state after some allowed moves, from the start with the blank in this cell.
    pub fn after(&self, blank: usize, moves: &[Move]) -> u32 {
        let words = self.words();
        let allowed: u32 = (0..4).map(|step| u32::from(words[blank * 4 + step] != FORBIDDEN) << step).sum();
        let mut word = (blank as u32) << 8 | allowed;
        for &step in moves {
            let state = (word >> 8) as usize;
            word = words[state * 4 + step as usize];
        }
        word
    }
}

/// A node of the trie of sequences that have nothing forbidden in them.
#[derive(Clone, Copy)]
struct Node {
    /// Two bits a move, the first lowest.
    moves: u32,
    /// The node of the same sequence without its first move: the failure link of Aho and Corasick.
    suffix: u32,
    first_child: u32,
    /// The moves that lead to children.
    allowed: u8,
    /// Whether it begins a forbidden sequence that has no shorter one in it. Any other node behaves as its suffix does.
    needs_state: bool,
    blank: u8,
}

impl Node {
    /// The empty sequence, with the blank in this cell.
    fn root(blank: usize) -> Self {
        Self { moves: 0, suffix: 0, first_child: 0, allowed: 0, needs_state: false, blank: blank as u8 }
    }

    fn child(&self, step: usize) -> Option<u32> {
        if self.allowed >> step & 1 == 0 {
            return None;
        }
        let earlier_children = (self.allowed & ((1 << step) - 1)).count_ones();
        Some(self.first_child + earlier_children)
    }
}

/// Some moves, packed as in [`Node::moves`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sequence {
    moves: u32,
    length: u32,
}

/// The nodes of the last two lengths that begin in one cell.
struct Frontier {
    previous: Range<usize>,
    last: Range<usize>,
}

/// The first sequence that has each effect, by the effect's hash.
type FirstByEffect = HashMap<u64, Sequence, BuildHasherDefault<IdentityHasher>>;

/// For keys that are hashes already.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map_or(0, u64::from_ne_bytes);
    }
}

/// What a sequence does to the board: for each cell, the cell that its content started in.
fn effect(size: Size, mut blank: usize, moves: u32, length: u32) -> [u8; MAX_PATTERN_CELLS] {
    let mut origins = std::array::from_fn(|cell| cell as u8);
    for index in 0..length {
        let step = Move::from_bits((moves >> (2 * index)) as u8);
        let target = blank.wrapping_add_signed(size.blank_offset(step));
        origins.swap(blank, target);
        blank = target;
    }
    origins
}

impl Pruning {
    /// About how many sequences building it examines.
    pub fn sequences(self) -> f64 {
        let width = self.size.width() as f64;
        let height = self.size.height() as f64;
        // Walks on a grid multiply by the largest eigenvalue of its graph at each step. Pruning takes off a little
        // more than the one move that undoes the last.
        let eigenvalue =
            2.0 * ((std::f64::consts::PI / (width + 1.0)).cos() + (std::f64::consts::PI / (height + 1.0)).cos());
        let growth = (eigenvalue - 1.1).max(1.0);
        3.0 * width * height * growth.powi(self.depth as i32)
    }

    /// The words of the [`Automaton`]. `None` if the budget halts the work, or the system refuses the memory.
    pub fn build(self, budget: &Budget) -> Option<Pages> {
        // 1. Find the allowed sequences, with those marked that one more move makes forbidden.
        let mut nodes = self.allowed_sequences(budget)?;

        // 2. The prefixes of marked nodes need states too, and so do the starts. Children come after their parents.
        for index in (0..nodes.len()).rev() {
            let node = nodes[index];
            let mut children = (0..4).filter_map(|step| node.child(step));
            let child_needs_state = children.any(|child| nodes[child as usize].needs_state);
            let is_start = index < self.size.cells();
            nodes[index].needs_state |= child_needs_state || is_start;
        }
        let states: Vec<usize> = (0..nodes.len()).filter(|&index| nodes[index].needs_state).collect();

        // 3. A move leads to the state of the longest suffix that has one.
        let word = |node: usize, step: usize| {
            let Some(mut next) = nodes[node].child(step) else { return FORBIDDEN };
            while !nodes[next as usize].needs_state {
                next = nodes[next as usize].suffix;
            }
            let next_state = states.partition_point(|&node| node < next as usize) as u32;
            next_state << 8 | u32::from(nodes[next as usize].allowed)
        };
        let words: Vec<u32> = states.iter().flat_map(|&node| (0..4).map(move |step| word(node, step))).collect();
        let mut pages = Scratch::zeroed(size_of_val(&words[..])).ok()?;
        pages.bytes().copy_from_slice(bytemuck::cast_slice(&words));
        pages.finish().ok()
    }

    /// Every sequence with nothing forbidden in it: by length, then by starting cell, then in order.
    fn allowed_sequences(self, budget: &Budget) -> Option<Vec<Node>> {
        let cells = self.size.cells();
        let mut nodes: Vec<Node> = (0..cells).map(Node::root).collect();
        let mut frontiers: Vec<_> = (0..cells).map(|cell| Frontier { previous: 0..0, last: cell..cell + 1 }).collect();
        let mut seen = FirstByEffect::default();
        for length in 1..=self.depth {
            for (start, frontier) in frontiers.iter_mut().enumerate() {
                if budget.halt().is_some() {
                    return None;
                }
                // The graph is bipartite, so an effect met before was met at this length or two before.
                seen.clear();
                for node in &nodes[frontier.previous.clone()] {
                    let hash = xxh3_64(&effect(self.size, start, node.moves, length - 2));
                    seen.insert(hash, Sequence { moves: node.moves, length: length - 2 });
                }
                let first_new = nodes.len();
                for parent in frontier.last.clone() {
                    self.add_children(&mut nodes, parent, start, length, &mut seen);
                }
                frontier.previous = std::mem::replace(&mut frontier.last, first_new..nodes.len());
            }
        }
        Some(nodes)
    }

    /// Appends the allowed children of a node whose sequence begins in `start`. They have `length` moves.
    #[inline]
    fn add_children(self, nodes: &mut Vec<Node>, parent: usize, start: usize, length: u32, seen: &mut FirstByEffect) {
        let node = nodes[parent];
        let before = effect(self.size, start, node.moves, length - 1);
        nodes[parent].first_child = nodes.len() as u32;
        for (step, target) in self.size.moves_from(node.blank.into()) {
            let suffix =
                if length == 1 { Some(target as u32) } else { nodes[node.suffix as usize].child(step as usize) };
            // A sequence whose suffix is not in the trie contains a forbidden one.
            let Some(suffix) = suffix else { continue };
            let sequence = Sequence { moves: node.moves | (step as u32) << (2 * (length - 1)), length };
            let mut after = before;
            after.swap(node.blank.into(), target);
            let first = *seen.entry(xxh3_64(&after)).or_insert(sequence);
            let is_earlier = if self.strict { first.length < length } else { first != sequence };
            // Two effects may share a hash, so the effects themselves are compared.
            if is_earlier && effect(self.size, start, first.moves, first.length) == after {
                nodes[parent].needs_state = true;
            } else {
                nodes[parent].allowed |= 1 << step as u8;
                nodes.push(Node { moves: sequence.moves, suffix, ..Node::root(target) });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each effect, the shortest sequences that have it, in order, among those that `allows` lets through.
    fn shortest(
        size: Size,
        blank: usize,
        depth: u32,
        allows: impl Fn(&[Move]) -> bool,
    ) -> HashMap<[u8; 64], Vec<Vec<Move>>> {
        let mut found = HashMap::<_, Vec<Vec<Move>>>::new();
        let mut layer = vec![(vec![], blank)];
        for length in 0..=depth {
            let mut next = Vec::new();
            for (moves, at) in layer {
                let packed = moves.iter().rev().fold(0, |packed, &step| packed << 2 | step as u32);
                let known = found.entry(effect(size, blank, packed, length)).or_default();
                if known.first().is_none_or(|first| first.len() == moves.len()) {
                    known.push(moves.clone());
                    next.extend(size.moves_from(at).map(|(step, to)| ([&moves[..], &[step]].concat(), to)));
                }
            }
            layer = next.into_iter().filter(|(moves, _)| allows(moves)).collect();
        }
        found
    }

    #[test]
    fn the_first_shortest_path_to_every_board_is_kept_and_a_strict_automaton_keeps_them_all() {
        for (size, depth) in [("2x2", 12), ("4x2", 16), ("3x3", 15), ("4x3", 12)] {
            let size: Size = size.parse().unwrap();
            let cases =
                [false, true].into_iter().flat_map(|strict| (0..size.cells()).map(move |blank| (strict, blank)));
            for (strict, blank) in cases {
                let automaton = Automaton(Pruning { size, depth: 10, strict }.build(&Budget::default()).unwrap());
                let all = shortest(size, blank, depth, |_| true);
                let kept = shortest(size, blank, depth, |moves| automaton.after(blank, moves) != FORBIDDEN);
                for (effect, paths) in &all {
                    let expected = if strict { &paths[..] } else { &paths[..1] };
                    assert!(kept[effect].starts_with(expected));
                    assert!(strict || paths[0].len() > 10 || kept[effect].len() == 1, "a duplicate was not pruned");
                }
            }
        }
    }
}
