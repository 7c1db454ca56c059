//! What a beam leaves behind, from which its paths are read.

use taquin_core::{Move, Moves};

use super::visited::Visited;
use crate::position::reversed;

/// How a board was reached: from the lowest bit, the last move in two, its tiles in eight, and the parent's number in
/// its layer.
#[derive(Clone, Copy)]
pub(super) struct Link(pub u32);

impl Link {
    pub fn new(parent: usize, step: u8, tiles: u32) -> Self {
        Self((parent as u32) << 10 | tiles << 2 | u32::from(step))
    }

    pub fn step(self) -> u8 {
        self.0 as u8 & 3
    }

    pub fn tiles(self) -> usize {
        (self.0 >> 2) as u8 as usize
    }

    pub fn parent(self) -> usize {
        (self.0 >> 10) as usize
    }
}

/// All that a beam has seen.
pub(in crate::variant) struct Trail {
    /// The links of each layer in turn, and where each layer begins.
    pub(super) links: Vec<Link>,
    pub(super) layers: Vec<u32>,
    pub(super) visited: Visited,
    /// The number of the board that solves the variant, if any does, and of the one that scored best.
    pub(super) arrival: Option<u32>,
    pub(super) nearest: u32,
    /// Whether no board was dropped for want of width, so that a wider beam would find nothing more.
    pub is_exhaustive: bool,
}

impl Trail {
    /// The boards that it kept.
    pub fn boards(&self) -> usize {
        self.links.len()
    }

    pub fn solution(&self) -> Option<Moves> {
        Some(self.path_to(self.arrival?).into_iter().collect())
    }

    /// The way to the best board that it saw.
    pub fn nearest(&self) -> Moves {
        self.path_to(self.nearest).into_iter().collect()
    }

    /// The shortest way through a board that it shares with a beam that ran `backward`. A board is known only by a
    /// hash, so the moves must be checked.
    pub fn joined(&self, backward: &Self) -> Option<Moves> {
        let shared = self.visited.shared_with(&backward.visited);
        let (ours, theirs) = shared.min_by_key(|&(ours, theirs)| self.depth(ours) + backward.depth(theirs))?;
        let mut moves = Moves::new();
        self.path_to(ours)
            .into_iter()
            .chain(reversed(&backward.path_to(theirs)))
            .for_each(|step| moves.push_or_cancel(step));
        Some(moves)
    }

    fn depth(&self, number: u32) -> usize {
        self.layers.partition_point(|&first| first <= number) - 1
    }

    fn path_to(&self, mut number: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        for &first in self.layers[..self.depth(number)].iter().rev() {
            let link = self.links[number as usize];
            moves.extend(std::iter::repeat_n(Move::from_bits(link.step()), link.tiles()));
            number = first + link.parent() as u32;
        }
        moves.reverse();
        moves
    }
}
