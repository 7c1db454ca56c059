//! Brings the tiles of a board too large for one beam near their homes, by a beam on the region round the blank.
//!
//! The beam runs until the sweep has gone a few cells, its best moves are made, and a new region is cut out.

use taquin_core::{Budget, Metric, Moves, Size};

use super::layer::Beam;
use super::model::Weights;
use super::region::{Region, region_size};
use super::sweep::Sweep;
use crate::position::{Position, Shape, runs};

/// On a thinner board, the blank cannot get past the tiles that it has sorted.
const MIN_SIDE: usize = 6;

/// A new region is cut once the sweep has gone more than so many columns, or the beam is so deep.
const MAX_DRIFT: usize = 4;
const MAX_DEPTH: usize = 200;

/// The last moves of a beam are chosen with little to go by, so they are chosen again in the next region.
const UNCOMMITTED_MOVES: usize = 6;

/// The tiles are near enough at this mean distance, in tenths. Below it, blocks do better than the sweep.
const NEAR_TENTHS: usize = 22;

/// The beam also stops when it takes more than so many moves to gain a step of taxicab distance.
const MAX_MOVES_PER_STEP: usize = 6;

/// That is judged once in so many moves for each cell of the board.
const MOVES_PER_CELL_PER_CHECK: usize = 4;

pub(crate) fn has_room_for_regions(size: Size) -> bool {
    size.width().min(size.height()) >= MIN_SIDE
}

/// Makes moves while they bring the tiles nearer fast enough, and returns them. `width` is asked for the beam's in each
/// region, given the moves so far and the taxicab distance left.
pub(crate) fn search_by_regions(
    position: &mut Position,
    metric: Metric,
    mut width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Moves {
    let size = position.shape.size;
    let model = Weights::for_regions(metric).fitted();
    let geometry = model.geometry(Shape { size: region_size(size), home: 0 });
    let mut beam: Option<Beam<'_>> = None;
    let mut sweep = Sweep::new(size, position.blank, metric);
    let mut moves = Moves::new();
    let mut layers = 0;
    let mut taxicab = position.taxicab();
    let mut layers_at_check = 0;
    let mut taxicab_at_check = taxicab;
    while has_room_for_regions(size) && 10 * taxicab > NEAR_TENTHS * size.cells() && budget.halt().is_none() {
        // 1. Cut out the region round the sweep's point.
        let (centre_row, centre_column) = sweep.point();
        let region = Region::around(size, (centre_row, centre_column), position.blank);
        let mean_distance = taxicab / size.cells();
        let start = region.cut(position, geometry.shape.home, 1 + mean_distance / 6);

        // 2. Run the beam, which follows the sweep.
        let beam = beam.get_or_insert_with(|| Beam::new(&geometry, model, &start, None));
        beam.restart(&start);
        let mut best = beam.leaders().expect("the start has children").best;
        // The last steps take longer, in the blocks that follow.
        let width = width(layers, taxicab + 3 * taxicab.min(size.cells()));
        loop {
            let (row, column) = sweep.point();
            let has_enough_moves = beam.depth() > 2 * UNCOMMITTED_MOVES;
            let needs_new_region = beam.depth() >= MAX_DEPTH || column.abs_diff(centre_column) > MAX_DRIFT;
            if has_enough_moves && needs_new_region {
                break;
            }
            beam.advance(width, sweep.bias(region.nearest_cell((row, column))), budget);
            let Some(leaders) = beam.leaders() else { return moves };
            best = leaders.best;
            sweep.advance(best.node.taxicab);
        }

        // 3. Make its moves on the whole board, but for the last few.
        let path = beam.path(&best);
        layers += beam.depth() - UNCOMMITTED_MOVES;
        for &step in runs(&path, metric).take(beam.depth() - UNCOMMITTED_MOVES).flatten() {
            taxicab = position.slide_with_taxicab(step, taxicab);
            moves.push_or_cancel(step);
        }

        // 4. Stop if it has ceased to gain.
        let moves_made = layers - layers_at_check;
        if moves_made >= MOVES_PER_CELL_PER_CHECK * size.cells() {
            let steps_gained = taxicab_at_check.saturating_sub(taxicab);
            if moves_made > MAX_MOVES_PER_STEP * steps_gained {
                break;
            }
            layers_at_check = layers;
            taxicab_at_check = taxicab;
        }
    }
    moves
}
