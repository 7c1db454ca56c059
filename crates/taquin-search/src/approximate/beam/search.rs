//! Runs a beam from a start to the goal, and gets it moving again when it stops making progress.
//!
//! A beam that comes no nearer to the goal is on a *plateau*, whose length is counted in *periods* of some layers.
//! There are two causes. Far from the goal, the blank has sorted the tiles round it and stays there, so a [`Sweep`]
//! leads it on. Near the goal, it has left some wrong tiles behind, so it is pulled back to the farthest of them.

use taquin_core::{Budget, Metric, Move};

use super::layer::{Beam, Leaders};
use super::model::{Model, Weights};
use super::score::BlankBias;
use super::sweep::Sweep;
use crate::position::Position;

/// A beam gives up after a plateau of so many periods.
const MAX_PERIODS: usize = 10;

/// The pull towards the anchor after the first period. It grows with each later pull.
const ANCHOR_PULL: i32 = 48;

/// How a beam ended.
pub(crate) enum Outcome {
    Solved(Vec<Move>),
    /// It stopped making progress. These moves lead to a board near the goal.
    Stalled(Vec<Move>),
    /// It could not beat the length given, or the budget halted it.
    Failed,
}

/// Seeks a solution, shorter than `shorter_than` if that is given. The start has at most [`MAX_CELLS`] and is not the
/// goal. `width` is asked for each layer's, given the depth so far and the taxicab distance left.
///
/// [`MAX_CELLS`]: super::geometry::MAX_CELLS
pub(crate) fn search(
    start: &Position,
    metric: Metric,
    shorter_than: Option<usize>,
    width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Outcome {
    search_with(Weights::of(metric, start.shape.size).fitted(), start, shorter_than, width, budget)
}

/// As [`search`], with other weights.
pub(super) fn search_with(
    model: &Model,
    start: &Position,
    shorter_than: Option<usize>,
    mut width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Outcome {
    let size = start.shape.size;
    let geometry = model.geometry(start.shape);
    let mut beam = Beam::new(&geometry, model, start, shorter_than);
    let period = 12 + (size.width() + size.height()) / 2;
    let mut least_taxicab = start.taxicab();
    let mut plateau_start = 0;
    let mut path_to_plateau = Vec::new();
    let mut sweep: Option<Sweep> = None;
    let mut anchor_bias = BlankBias::NONE;
    let mut anchor_bias_ends = 0;
    while let Some(Leaders { best, nearest }) = beam.leaders()
        && budget.halt().is_none()
    {
        // 1. See whether the beam has reached the goal, or come nearer than before.
        let taxicab = nearest.node.taxicab as usize;
        let depth = beam.depth();
        if taxicab == 0 {
            return Outcome::Solved(beam.path(&nearest));
        }
        if taxicab < least_taxicab {
            least_taxicab = taxicab;
            plateau_start = depth;
        }

        // 2. At the end of each period of a plateau, give up or prepare both remedies.
        let plateau = depth - plateau_start;
        if plateau > 0 && plateau.is_multiple_of(period) {
            let periods = plateau / period;
            if periods == 1 {
                path_to_plateau = beam.path(&nearest);
            }
            if periods == MAX_PERIODS {
                return Outcome::Stalled(path_to_plateau);
            }
            if sweep.is_none() {
                sweep = Some(Sweep::new(size, best.node.blank.into(), model.kind.metric()));
            }
            // Every other period has no pull, so that the blank can make its way home.
            let strength = if periods % 2 == 1 { ANCHOR_PULL * periods.div_ceil(2) as i32 } else { 0 };
            anchor_bias = BlankBias { strength, slack: 2, cell: geometry.anchor_cell(&best.node) };
            anchor_bias_ends = depth + period;
        }

        // 3. Make the next layer, under the remedy that suits the distance left.
        let bias = match &mut sweep {
            Some(sweep) if Sweep::is_useful(size, least_taxicab) => {
                sweep.advance(best.node.taxicab);
                let (row, column) = sweep.point();
                sweep.bias(row * size.width() + column)
            }
            _ if depth < anchor_bias_ends => anchor_bias,
            _ => BlankBias::NONE,
        };
        beam.advance(width(depth, taxicab), bias, budget);
    }
    Outcome::Failed
}
