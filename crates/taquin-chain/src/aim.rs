//! What a chain needs to know of a variant: when it is solved, and the energy of its boards.
//!
//! A try knows each tile by the cell that it began in, which takes the place of its home.

use taquin_core::variant::HomeDistances;
use taquin_core::{Puzzle, Variant};

use crate::{ChainError, Energy, Formula};

pub(crate) struct Aim {
    variant: Variant,
    distances: HomeDistances,
}

/// The terms of an energy that have a meaning on any variant. Distances are to the nearest home, round the walls.
pub(crate) struct Weights {
    blank: f64,
    squared: f64,
    misplaced: f64,
}

impl Aim {
    pub fn new(variant: &Variant) -> Self {
        Self { variant: variant.clone(), distances: HomeDistances::round_walls(variant) }
    }

    /// The board that tries begin on.
    pub fn start(&self) -> Puzzle {
        let size = self.variant.size();
        Puzzle::of_homes(size, (0..size.cells() as u32).collect(), self.variant.blank())
    }

    #[inline(always)]
    pub fn kind(&self, tile: u32) -> u32 {
        self.variant.kinds()[tile as usize]
    }

    /// The cells that do not hold what the goal has there, the blank's included.
    pub fn count_wrong(&self, tiles: &[u32], blank: usize) -> usize {
        let kind_in = |cell: usize| if cell == blank { Variant::BLANK } else { self.kind(tiles[cell]) };
        (0..tiles.len()).filter(|&cell| !self.variant.accepts(cell, kind_in(cell))).count()
    }

    /// That count after a step in which the blank went between two cells, or stayed.
    #[inline]
    pub fn wrong_after(&self, wrong: usize, tiles: &[u32], [left, entered]: [usize; 2]) -> usize {
        let kind = self.kind(tiles[left]);
        let count = |tile_cell: usize, blank: usize| {
            usize::from(!self.variant.accepts(tile_cell, kind))
                + usize::from(!self.variant.accepts(blank, Variant::BLANK))
        };
        wrong + count(left, entered) - count(entered, left)
    }

    pub fn weights(&self, energy: &Energy) -> Result<Weights, ChainError> {
        let ordinary_terms = [energy.reversed, energy.reversed_on_edge, energy.squeezed, energy.sheared];
        let has_others = energy.blank_cells.is_some() || energy.goal.is_some() || ordinary_terms != [0.0; 4];
        if has_others || energy.tile_weights.is_some() || energy.formula != Formula::Terms {
            return Err(ChainError::EnergyNeedsOrdinary);
        }
        Ok(Weights {
            blank: energy.blank_weight_on(self.variant.size()),
            squared: energy.squared,
            misplaced: energy.misplaced,
        })
    }

    #[inline]
    fn term(&self, weights: &Weights, kind: u32, cell: usize) -> f64 {
        let distance = f64::from(self.distances.get(kind, cell));
        if kind == Variant::BLANK {
            return weights.blank * distance;
        }
        distance + weights.squared * distance * distance + weights.misplaced * distance.min(1.0)
    }

    /// What the energy rises by if the tile in `target` slides into the blank.
    #[inline]
    pub fn rise(&self, weights: &Weights, tiles: &[u32], blank: usize, target: usize) -> f64 {
        let change = |kind: u32, from: usize, to: usize| self.term(weights, kind, to) - self.term(weights, kind, from);
        change(self.kind(tiles[target]), target, blank) + change(Variant::BLANK, blank, target)
    }
}
