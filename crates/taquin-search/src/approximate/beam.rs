//! Beam search: breadth-first, keeping only the boards with the best score in each layer.

mod features;
mod fit;
mod geometry;
mod layer;
mod model;
mod regional;
mod score;
mod sweep;
mod trail;

use taquin_core::{Budget, Move};

pub use self::fit::{Fitting, fit};
use self::geometry::Geometry;
pub(crate) use self::geometry::MAX_CELLS;
use self::layer::Beam;
use self::model::{FITTED, Model};
pub(crate) use self::regional::herd;
use self::score::BlankBias;
use self::sweep::Sweep;
use crate::approximate::construct::construct;
use crate::approximate::repair::repair;
use crate::position::Position;

/// A beam that goes a while without coming nearer to the goal has *paused*. It gives up after so many pauses in a row.
const MOST_PAUSES: usize = 10;

/// The pull towards the anchor after the first pause. It grows with each later one.
const ANCHOR_PULL: i32 = 48;

const REPAIR_WIDTH: usize = 1000;

/// How a beam ended.
pub(crate) enum Reached {
    Goal(Vec<Move>),
    /// It stopped making progress. These moves lead to a board near the goal.
    Stall(Vec<Move>),
    /// It could not beat the length given, or the budget halted it.
    Nothing,
}

pub(crate) fn load_weights() {
    std::sync::LazyLock::force(&FITTED);
}

/// The most boards a layer can hold in so much memory.
pub(crate) fn max_width(cells: usize, memory: usize) -> usize {
    (memory / Beam::bytes_per_board(cells) / 9 * 8).clamp(1, 1 << 24)
}

/// Seeks a solution shorter than `shorter_than`, from a start of at most [`MAX_CELLS`] that is not the goal. `width`
/// is asked for each layer's, given the depth so far and the taxicab distance left.
pub(crate) fn search(
    start: &Position,
    shorter_than: usize,
    width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Reached {
    search_with(&FITTED, start, shorter_than, width, budget)
}

fn search_with(
    model: &Model,
    start: &Position,
    shorter_than: usize,
    mut width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Reached {
    let (geometry, size) = (Geometry::new(start.shape), start.shape.size);
    let mut beam = Beam::new(&geometry, model, start, shorter_than);
    let pause = 12 + (size.width() + size.height()) / 2;
    let (mut record, mut since, mut way_to_record) = (start.taxicab(), 0, Vec::new());
    let (mut sweep, mut bias, mut urged_until) = (None::<Sweep>, BlankBias::default(), 0);
    while let Some((best, nearest)) = beam.leaders().filter(|_| budget.halt().is_none()) {
        let (taxicab, depth) = (nearest.node.taxicab as usize, beam.depth());
        if taxicab == 0 {
            return Reached::Goal(beam.path(&nearest));
        }
        if taxicab < record {
            (record, since) = (taxicab, depth);
        }
        let pauses = (depth - since) / pause;
        if pauses > 0 && (depth - since).is_multiple_of(pause) {
            if pauses == 1 {
                way_to_record = beam.path(&nearest);
            }
            if pauses == MOST_PAUSES {
                return Reached::Stall(way_to_record);
            }
            // Far from the goal, the blank has dug itself in. Near it, the blank has left some tiles behind: it is
            // pulled back to them, with rests in which it can make its way home.
            sweep = sweep.or(Some(Sweep::new(size, best.node.blank.into())));
            let strength = if pauses % 2 == 1 { ANCHOR_PULL * pauses.div_ceil(2) as i32 } else { 0 };
            (bias, urged_until) =
                (BlankBias { strength, slack: 2, cell: geometry.anchor_of(&best.node) }, depth + pause);
        }
        let pull = match sweep.as_mut().filter(|_| Sweep::is_useful(size, record)) {
            Some(sweep) => {
                sweep.advance(best.node.taxicab);
                Sweep::bias(sweep.point().0 * size.width() + sweep.point().1)
            }
            None if depth < urged_until => bias,
            None => BlankBias::default(),
        };
        beam.advance(width(depth, taxicab), pull, budget);
    }
    Reached::Nothing
}

/// As [`search`], finishing by [`repair`] if the beam stalls. The moves may then be longer than asked for.
pub(crate) fn solve(
    start: &Position,
    shorter_than: usize,
    width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Option<Vec<Move>> {
    let undo_knot = |knot: &Position| match search(knot, usize::MAX, |_, _| REPAIR_WIDTH, budget) {
        Reached::Goal(moves) => Some(moves),
        _ => Some(construct(knot, usize::MAX, budget).ok()?.iter().collect()),
    };
    match search(start, shorter_than, width, budget) {
        Reached::Goal(moves) => Some(moves),
        Reached::Stall(moves) => Some([&moves[..], &repair(&start.after(&moves), undo_knot)?].concat()),
        Reached::Nothing => None,
    }
}
