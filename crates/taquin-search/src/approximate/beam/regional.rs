//! Brings the tiles of a board too large for one beam near their homes, by a beam on the region round the blank.
//!
//! That region is made a board of its own. Tiles that belong beyond it are given homes inside that lie the same way, so
//! several may share one. The beam runs until the sweep has gone a few cells, its best moves are made, and a new region
//! is cut out.

use taquin_core::{Budget, Moves, Size};

use super::geometry::Geometry;
use super::layer::Beam;
use super::model::FITTED;
use super::sweep::Sweep;
use crate::position::{Position, Shape};

/// The longest side of a region.
const REGION_SIDE: usize = 28;

/// A new region is cut once the sweep has gone more than so many columns, or the beam is so deep.
const MAX_DRIFT: usize = 4;
const MAX_DEPTH: usize = 200;

/// The last moves of a beam are chosen with little to go by, so they are chosen again in the next region.
const UNCOMMITTED_MOVES: usize = 6;

/// Displacements up to this are kept as they are. Longer ones are scaled down, keeping their order.
const EXACT_DISPLACEMENT: usize = 5;

/// Placing tiles singly gains a step of taxicab distance in about so many moves. The beam stops when it does worse.
const MOVES_PER_STEP: usize = 4;

/// That is judged once in so many moves for each cell of the board.
const MOVES_PER_CELL_PER_CHECK: usize = 4;

/// The rows, or the columns, that a region covers.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    len: usize,
}

impl Span {
    /// So many of a board's lines, as nearly centred on `centre` as they can be while they hold the blank's.
    fn around(centre: usize, blank: usize, len: usize, lines: usize) -> Self {
        let centred = centre.saturating_sub(len / 2);
        let holding_blank = centred.clamp((blank + 1).saturating_sub(len), blank);
        Self { first: holding_blank.min(lines - len), len }
    }

    /// The nearest of its lines to one of the board's, counted from its first.
    fn nearest(self, line: usize) -> usize {
        line.saturating_sub(self.first).min(self.len - 1)
    }

    /// The line that stands for the home of a tile in `line`. What is far off is divided by `scale`.
    fn home_line(self, line: usize, home: usize, scale: usize) -> usize {
        let distance = line.abs_diff(home);
        let scaled = distance.min(EXACT_DISPLACEMENT + distance.saturating_sub(EXACT_DISPLACEMENT) / scale);
        self.nearest(if home < line { line.saturating_sub(scaled) } else { line + scaled })
    }
}

/// Makes moves while they bring the tiles nearer fast enough, and returns them. `width` is asked for the beam's in each
/// region, given the moves so far and the taxicab distance left.
pub(crate) fn search_by_regions(
    position: &mut Position,
    mut width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Moves {
    let size = position.shape.size;
    let region_size = Size::new(size.width().min(REGION_SIDE), size.height().min(REGION_SIDE));
    let region_size = region_size.expect("a region is no larger than the board");
    let geometry = Geometry::new(Shape { size: region_size, home: 0 });
    let mut beam: Option<Beam<'_>> = None;
    let mut sweep = Sweep::new(size, position.blank);
    let mut moves = Moves::new();
    let mut taxicab = position.taxicab();
    let mut moves_at_check = 0;
    let mut taxicab_at_check = taxicab;
    while Sweep::is_useful(size, taxicab) && budget.halt().is_none() {
        // 1. Cut out the region round the sweep's point.
        let (centre_row, centre_column) = sweep.point();
        let (blank_row, blank_column) = size.row_and_column(position.blank);
        let rows = Span::around(centre_row, blank_row, region_size.height(), size.height());
        let columns = Span::around(centre_column, blank_column, region_size.width(), size.width());
        let start = cut(position, geometry.shape, rows, columns, taxicab / size.cells());

        // 2. Run the beam, which follows the sweep.
        let beam = beam.get_or_insert_with(|| Beam::new(&geometry, &FITTED, &start, None));
        beam.restart(&start);
        let mut best = beam.leaders().expect("the start has children").best;
        let width = width(moves.len(), taxicab);
        loop {
            let (row, column) = sweep.point();
            let has_enough_moves = beam.depth() > 2 * UNCOMMITTED_MOVES;
            let needs_new_region = beam.depth() >= MAX_DEPTH || column.abs_diff(centre_column) > MAX_DRIFT;
            if has_enough_moves && needs_new_region {
                break;
            }
            beam.advance(width, Sweep::bias(rows.nearest(row) * columns.len + columns.nearest(column)), budget);
            let Some(leaders) = beam.leaders() else { return moves };
            best = leaders.best;
            sweep.advance(best.node.taxicab);
        }

        // 3. Make its moves on the whole board, but for the last few.
        for &step in &beam.path(&best)[..beam.depth() - UNCOMMITTED_MOVES] {
            let old_blank = position.blank;
            position.slide(step);
            let home = position.homes[old_blank] as usize;
            taxicab = taxicab + size.taxicab(old_blank, home) - size.taxicab(position.blank, home);
            moves.push(step);
        }

        // 4. Stop once placing the tiles singly would gain faster.
        let moves_made = moves.len() - moves_at_check;
        if moves_made >= MOVES_PER_CELL_PER_CHECK * size.cells() {
            let steps_gained = taxicab_at_check.saturating_sub(taxicab);
            if moves_made > MOVES_PER_STEP * steps_gained {
                break;
            }
            moves_at_check = moves.len();
            taxicab_at_check = taxicab;
        }
    }
    moves
}

/// A region as a position of its own, with this shape. Only its blank has the first cell as its home.
fn cut(position: &Position, shape: Shape, rows: Span, columns: Span, mean_distance: usize) -> Position {
    let size = position.shape.size;
    let scale = 1 + mean_distance / 6;
    let mut homes = Vec::with_capacity(shape.size.cells());
    let mut blank = 0;
    for row in rows.first..rows.first + rows.len {
        for column in columns.first..columns.first + columns.len {
            let cell = row * size.width() + column;
            if cell == position.blank {
                blank = homes.len();
                homes.push(0);
                continue;
            }
            let (home_row, home_column) = size.row_and_column(position.homes[cell] as usize);
            let home =
                rows.home_line(row, home_row, scale) * columns.len + columns.home_line(column, home_column, scale);
            homes.push(home.max(1) as u32);
        }
    }
    Position { shape, homes, blank }
}
