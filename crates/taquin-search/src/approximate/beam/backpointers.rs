//! How each board of a beam was reached. Most paths die out within a few layers, so they are pruned as the beam goes.

use taquin_core::Move;

const LAYERS_BETWEEN_PRUNINGS: usize = 16;

const RUN_BITS: u32 = 5;
const PARENT_SHIFT: u32 = 2 + RUN_BITS;

/// The most tiles that a beam slides in one move.
pub(super) const MAX_RUN: usize = 1 << RUN_BITS;

/// A board's parent, by its place in the layer before, and the move from it: a way to slide, and a number of tiles.
#[derive(Clone, Copy, Default)]
pub(super) struct Link(u32);

impl Link {
    #[inline(always)]
    pub fn new(parent: usize, step: Move, tiles: usize) -> Self {
        Self((parent as u32) << PARENT_SHIFT | (tiles as u32 - 1) << 2 | step as u32)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 >> PARENT_SHIFT) as usize
    }

    #[inline(always)]
    pub fn step(self) -> Move {
        Move::from_bits(self.0 as u8)
    }

    #[inline(always)]
    pub fn tiles(self) -> usize {
        (self.0 >> 2) as usize % MAX_RUN + 1
    }
}

/// The links of each layer, in the order of their parents.
#[derive(Default)]
pub(super) struct Backpointers(Vec<Vec<Link>>);

impl Backpointers {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, links: Vec<Link>) {
        self.0.push(links);
        if self.0.len().is_multiple_of(LAYERS_BETWEEN_PRUNINGS) {
            self.prune();
        }
    }

    /// Removes the boards that have no descendant in the last layer.
    fn prune(&mut self) {
        for depth in (1..self.0.len()).rev() {
            // Move each parent that has a child to the front of its layer, and point its children there.
            let [parents, children] = &mut self.0[depth - 1..=depth] else { unreachable!("the range has two layers") };
            let mut kept = 0;
            let mut last_parent = None;
            for child in children {
                if last_parent != Some(child.parent()) {
                    last_parent = Some(child.parent());
                    parents[kept] = parents[child.parent()];
                    kept += 1;
                }
                *child = Link::new(kept - 1, child.step(), child.tiles());
            }
            // If a layer that was pruned before loses nothing, nor will any above it.
            if kept == parents.len() && depth + LAYERS_BETWEEN_PRUNINGS < self.0.len() {
                return;
            }
            // A fresh vector, as shrinking in place would leave a hole just too small for the next layer.
            self.0[depth - 1] = self.0[depth - 1][..kept].to_vec();
        }
    }

    /// The moves that end in a link from the last layer.
    pub fn path(&self, last: Link) -> Vec<Move> {
        let mut moves = vec![last.step(); last.tiles()];
        let mut link = last;
        for layer in self.0.iter().rev() {
            link = layer[link.parent()];
            moves.extend(std::iter::repeat_n(link.step(), link.tiles()));
        }
        moves.reverse();
        moves
    }
}
