//! A finite automaton that prunes move sequences which another sequence makes needless (Taylor and Korf, 1993).
//!
//! Sequences are ordered by length, then by their moves. One is *forbidden* if an earlier one, from the same cell, has
//! the same effect. The first shortest solution contains no forbidden sequence, or exchanging it would give an earlier
//! solution. Sequences are found on the real board, from each cell, so no substitute can cross a wall.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use taquin_core::{Budget, Move, Size};
use xxhash_rust::xxh3::xxh3_64;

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
/// lowest. The word of a move that is not allowed is [`FORBIDDEN`]. The first states are the starts, by the blank's cell.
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
        moves.iter().fold((blank as u32) << 8 | allowed, |word, &step| words[(word >> 8) as usize * 4 + step as usize])
    }
}

/// A sequence with nothing forbidden in it.
#[derive(Clone, Copy)]
struct Node {
    /// Two bits a move, the first lowest.
    moves: u32,
    /// The same sequence without its first move.
    suffix: u32,
    first_child: u32,
    /// The moves that lead to children.
    allowed: u8,
    /// Whether it begins a forbidden sequence that has no shorter one in it. Only such nodes need a state.
    matters: bool,
    blank: u8,
}

impl Node {
    fn child(&self, step: usize) -> Option<u32> {
        (self.allowed >> step & 1 == 1).then(|| self.first_child + (self.allowed & ((1 << step) - 1)).count_ones())
    }
}

/// The keys are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map_or(0, u64::from_ne_bytes);
    }
}

/// For each cell, the cell that its content started in.
fn effect(size: Size, mut blank: usize, moves: u32, length: u32) -> [u8; 64] {
    let mut origins = std::array::from_fn(|cell| cell as u8);
    for index in 0..length {
        let target = blank.wrapping_add_signed(size.blank_offset(Move::from_bits((moves >> (2 * index)) as u8)));
        origins.swap(blank, target);
        blank = target;
    }
    origins
}

impl Pruning {
    /// About how many sequences building it examines.
    pub fn sequences(self) -> f64 {
        let [width, height] = [self.size.width(), self.size.height()].map(|side| side as f64);
        let growth =
            2.0 * ((std::f64::consts::PI / (width + 1.0)).cos() + (std::f64::consts::PI / (height + 1.0)).cos());
        3.0 * width * height * (growth - 1.1).max(1.0).powi(self.depth as i32)
    }

    /// `None` if the budget halts the work, or the system refuses the memory.
    pub fn build(self, budget: &Budget) -> Option<Pages> {
        let mut nodes = self.sequences_allowed(budget)?;
        for index in (0..nodes.len()).rev() {
            let node = nodes[index];
            let child_matters = (0..4).filter_map(|step| node.child(step)).any(|child| nodes[child as usize].matters);
            nodes[index].matters |= child_matters || index < self.size.cells();
        }
        let states: Vec<usize> = (0..nodes.len()).filter(|&index| nodes[index].matters).collect();
        let word = |state: usize, step: usize| {
            let Some(mut next) = nodes[state].child(step) else { return FORBIDDEN };
            while !nodes[next as usize].matters {
                next = nodes[next as usize].suffix;
            }
            (states.partition_point(|&state| state < next as usize) as u32) << 8
                | u32::from(nodes[next as usize].allowed)
        };
        let words: Vec<u32> = states.iter().flat_map(|&state| (0..4).map(move |step| word(state, step))).collect();
        let mut pages = Scratch::zeroed(size_of_val(&words[..])).ok()?;
        pages.bytes().copy_from_slice(bytemuck::cast_slice(&words));
        pages.finish().ok()
    }

    /// Every sequence with nothing forbidden in it: by length, then by starting cell, then in order.
    fn sequences_allowed(self, budget: &Budget) -> Option<Vec<Node>> {
        let size = self.size;
        let start = |cell| Node { moves: 0, suffix: 0, first_child: 0, allowed: 0, matters: false, blank: cell as u8 };
        let mut nodes: Vec<Node> = (0..size.cells()).map(start).collect();
        // For each starting cell, its nodes of the last two lengths.
        let mut layers: Vec<_> = (0..size.cells()).map(|cell| (0..0, cell..cell + 1)).collect();
        let mut seen: HashMap<u64, (u32, u32), BuildHasherDefault<Unchanged>> = HashMap::default();
        for length in 1..=self.depth {
            for (cell, (older, last)) in layers.iter_mut().enumerate() {
                if budget.halt().is_some() {
                    return None;
                }
                // The graph is bipartite, so an effect met before was met at this length or two before.
                seen.clear();
                for node in &nodes[older.clone()] {
                    seen.insert(xxh3_64(&effect(size, cell, node.moves, length - 2)), (node.moves, length - 2));
                }
                let first_new = nodes.len();
                for index in last.clone() {
                    let node = nodes[index];
                    let before = effect(size, cell, node.moves, length - 1);
                    nodes[index].first_child = nodes.len() as u32;
                    for (step, target) in size.moves_from(node.blank.into()) {
                        let suffix = if length == 1 {
                            Some(target as u32)
                        } else {
                            nodes[node.suffix as usize].child(step as usize)
                        };
                        let Some(suffix) = suffix else { continue };
                        let (moves, mut after) = (node.moves | (step as u32) << (2 * (length - 1)), before);
                        after.swap(node.blank.into(), target);
                        let earlier = *seen.entry(xxh3_64(&after)).or_insert((moves, length));
                        let counts = if self.strict { earlier.1 < length } else { earlier != (moves, length) };
                        if counts && effect(size, cell, earlier.0, earlier.1) == after {
                            nodes[index].matters = true;
                        } else {
                            nodes[index].allowed |= 1 << step as u8;
                            nodes.push(Node { moves, suffix, ..start(target) });
                        }
                    }
                }
                (*older, *last) = (last.clone(), first_new..nodes.len());
            }
        }
        Some(nodes)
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
        let (mut found, mut layer) = (HashMap::<_, Vec<Vec<Move>>>::new(), vec![(vec![], blank)]);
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
            for (strict, blank) in
                [false, true].into_iter().flat_map(|strict| (0..size.cells()).map(move |blank| (strict, blank)))
            {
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
