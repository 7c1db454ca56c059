//! Follows the trail that a short scramble has left on a board too large for one beam.
//!
//! The blank's walk has moved each tile on its way by a step or so. A beam on the region round the blank undoes that as
//! far as it can see, its first moves are made, and a new region is cut out round the blank.

use taquin_core::{Budget, Move};

use super::layer::{Beam, Leaders};
use super::model::Weights;
use super::region::{Region, region_size};
use super::score::BlankBias;
use crate::position::{Position, Shape};

/// A beam ends when it is so deep, or when its best blank is within so many cells of a side that cuts the board.
const MAX_DEPTH: usize = 80;
const MARGIN: usize = 2;

/// Its last moves are chosen with little to go by, so they are chosen again in the next region.
const UNCOMMITTED_MOVES: usize = 16;

/// The trail has ended once so many moves have brought the tiles no nearer than before.
const PATIENCE: usize = 50;

/// Setting a beam up costs about as much as expanding so many boards, and cutting out a region as so many.
const BOARDS_TO_SET_UP: usize = 6000;
const BOARDS_TO_CUT: usize = 400;

/// The moves to the nearest board that beams of this width meet. Their work is added to `boards`.
pub(crate) fn retrace(start: &Position, width: usize, boards: &mut usize, budget: &Budget) -> Vec<Move> {
    let size = start.shape.size;
    let region_of = |position: &Position| Region::around(size, size.row_and_column(position.blank), position.blank);
    // In a region, the blank's home is the cell that is nearest to the true one.
    let home_in = |region: Region| region.nearest_cell(size.row_and_column(start.shape.home));
    let model = Weights::Large.fitted();
    let mut trail = Trail::new(start);
    while !trail.has_ended() && budget.halt().is_none() {
        // One beam serves for as long as that home stays the same.
        let home = home_in(region_of(&trail.position));
        let geometry = model.geometry(Shape { size: region_size(size), home });
        let mut beam: Option<Beam<'_>> = None;
        *boards += BOARDS_TO_SET_UP;
        while !trail.has_ended()
            && let region = region_of(&trail.position)
            && home_in(region) == home
        {
            let puzzle = region.cut(&trail.position, home, 1);
            let beam = beam.get_or_insert_with(|| Beam::new(&geometry, model, &puzzle, None));
            beam.restart(&puzzle);
            let moves = first_moves(beam, width, |blank| region.is_near_cut(blank, MARGIN, size), budget);
            *boards += BOARDS_TO_CUT + beam.depth() * width;
            if moves.is_empty() {
                return trail.into_best();
            }
            moves.into_iter().for_each(|step| trail.slide(step));
        }
    }
    trail.into_best()
}

/// Runs a beam until it ends, and gives the moves that can be trusted. There are none if the budget halts it.
fn first_moves(beam: &mut Beam<'_>, width: usize, is_near_cut: impl Fn(usize) -> bool, budget: &Budget) -> Vec<Move> {
    while let Some(Leaders { best, nearest }) = beam.leaders()
        && budget.halt().is_none()
    {
        if nearest.node.taxicab == 0 {
            return beam.path(&nearest);
        }
        if beam.depth() == MAX_DEPTH || is_near_cut(best.node.blank.into()) {
            let mut path = beam.path(&best);
            path.truncate(path.len() - UNCOMMITTED_MOVES.min(path.len() / 2));
            return path;
        }
        beam.advance(width, BlankBias::NONE, budget);
    }
    Vec::new()
}

/// The moves made on the whole board.
struct Trail {
    position: Position,
    moves: Vec<Move>,
    taxicab: usize,
    /// The least that has been, and the number of moves after which it was.
    least_taxicab: usize,
    moves_to_least: usize,
}

impl Trail {
    fn new(start: &Position) -> Self {
        let taxicab = start.taxicab();
        Self { position: start.clone(), moves: Vec::new(), taxicab, least_taxicab: taxicab, moves_to_least: 0 }
    }

    fn slide(&mut self, step: Move) {
        self.taxicab = self.position.slide_with_taxicab(step, self.taxicab);
        self.moves.push(step);
        if self.taxicab < self.least_taxicab {
            self.least_taxicab = self.taxicab;
            self.moves_to_least = self.moves.len();
        }
    }

    fn has_ended(&self) -> bool {
        self.least_taxicab == 0 || self.moves.len() >= self.moves_to_least + PATIENCE
    }

    fn into_best(mut self) -> Vec<Move> {
        self.moves.truncate(self.moves_to_least);
        self.moves
    }
}
