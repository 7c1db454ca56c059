//! The goal, the costs and the heuristics of a variant.

use taquin_core::Variant;
use taquin_core::variant::HomeDistances;

use super::basic::Custom;
use super::evaluator::Evaluator;
use super::grid::Grid;
use super::terms::{Failure, Heuristic};
use super::tiles::Tiles;

pub(super) enum Guide<'a> {
    None,
    /// The cost of a slide for each cell that lacks the tile that the goal has there.
    Misplaced,
    /// Each tile's cost times its taxicab distance from its nearest home, unless its kind has tiles to spare.
    Manhattan(HomeDistances),
    Own(Custom<'a>),
}

impl Guide<'_> {
    pub fn new(heuristic: Heuristic, variant: &Variant) -> Result<Self, Failure> {
        match heuristic {
            Heuristic::Misplaced => Ok(Self::Misplaced),
            Heuristic::Manhattan => Ok(Self::Manhattan(HomeDistances::taxicab(variant))),
            _ => Err(Failure::NeedsOrdinary),
        }
    }
}

/// One evaluator serves every guide, as a copy of the loops for each would add much to a download.
pub(super) struct General<'a> {
    pub variant: &'a Variant,
    pub guide: Guide<'a>,
    pub heeds_costs: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Memo {
    h: f64,
    g: f64,
}

impl General<'_> {
    fn cost_of(&self, kind: u32) -> u32 {
        if self.heeds_costs { self.variant.cost(kind) } else { 1 }
    }
}

impl Evaluator for General<'_> {
    type Memo = Memo;

    const MAY_BE_BLIND: bool = true;

    fn is_built_in(&self) -> bool {
        !matches!(self.guide, Guide::Own(_))
    }

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> Memo {
        let open_cells = (0..).zip(self.variant.wanted()).filter(|&(_, &wanted)| wanted != Variant::WALL);
        let h = match &self.guide {
            Guide::None => 0.0,
            Guide::Misplaced => {
                let unfilled = open_cells.filter(|&(cell, &wanted)| {
                    wanted != Variant::BLANK && !self.variant.accepts(cell, tiles.home(cell) as u32)
                });
                unfilled.map(|(_, &wanted)| f64::from(self.cost_of(wanted))).sum()
            }
            Guide::Manhattan(distances) => {
                let kinds =
                    open_cells.filter(|&(cell, _)| cell != blank).map(|(cell, _)| (cell, tiles.home(cell) as u32));
                kinds.map(|(cell, kind)| f64::from(self.cost_of(kind)) * f64::from(distances.least(kind, cell))).sum()
            }
            Guide::Own(own) => own.start(grid, tiles, blank),
        };
        Memo { h, g: 0.0 }
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, memo: Memo, tiles: &T, from: usize, to: usize) -> Memo {
        let kind = tiles.home(from) as u32;
        let cost = f64::from(self.cost_of(kind));
        let is_home = |cell: usize| f64::from(self.variant.wanted()[cell] == kind);
        let h = match &self.guide {
            Guide::None => 0.0,
            Guide::Misplaced => memo.h + cost * (is_home(from) - is_home(to)),
            Guide::Manhattan(distances) => {
                memo.h + cost * (f64::from(distances.least(kind, to)) - f64::from(distances.least(kind, from)))
            }
            Guide::Own(own) => own.after(grid, memo.h, tiles, from, to),
        };
        Memo { h, g: memo.g + cost }
    }

    fn value(&self, memo: Memo) -> f64 {
        memo.h
    }

    #[inline(always)]
    fn is_goal<T: Tiles>(&self, tiles: &T, _: &T) -> bool {
        (0..)
            .zip(self.variant.wanted())
            .all(|(cell, &wanted)| wanted >= Variant::ANY || tiles.home(cell) == wanted as usize)
    }

    fn cost<T: Tiles>(&self, tiles: &T, from: usize) -> u32 {
        self.cost_of(tiles.home(from) as u32)
    }

    fn g(&self, memo: Memo, _: u32) -> f64 {
        memo.g
    }
}
