//! Brings the tiles of a board too large for one beam near their homes, by a beam on the part round the blank.
//!
//! That part is made a board of its own. Tiles that belong beyond it are given homes inside that lie the same way, so
//! several may share one. The beam runs until the sweep has gone a few cells, its best moves are made, and a new part
//! is cut out.

use taquin_core::{Budget, Moves, Size};

use super::geometry::Geometry;
use super::layer::Beam;
use super::model::FITTED;
use super::sweep::Sweep;
use crate::position::{Position, Shape};

/// The longest side of the part.
const SIDE: usize = 28;

/// The sweep may go so far before a new part is cut, and the beam so deep.
const DRIFT: usize = 4;
const DEEPEST: usize = 200;

/// The last moves of a beam are chosen with little to go by, so they are chosen again in the next.
const UNDECIDED: usize = 6;

/// Displacements up to this are kept as they are. Longer ones are squeezed in, keeping their order.
const EXACT: usize = 5;

/// Placing tiles singly gains a step in about so many moves.
const MOVES_PER_STEP: usize = 4;

/// Makes moves while they bring the tiles nearer fast enough. `width` is as for [`super::search`].
pub(crate) fn herd(position: &mut Position, mut width: impl FnMut(usize, usize) -> usize, budget: &Budget) -> Moves {
    let size = position.shape.size;
    let part = Size::new(size.width().min(SIDE), size.height().min(SIDE)).expect("a part is no larger than the board");
    let geometry = Geometry::new(Shape { size: part, home: 0 });
    let (mut moves, mut sweep, mut taxicab) = (Moves::new(), Sweep::new(size, position.blank), position.taxicab());
    let (mut beam, mut mark) = (None::<Beam<'_>>, (0, taxicab));
    while Sweep::is_useful(size, taxicab) && budget.halt().is_none() {
        let (centre, blank) = (sweep.point(), size.row_and_column(position.blank));
        let corner = |centre: usize, blank: usize, part: usize, side: usize| {
            centre.saturating_sub(part / 2).clamp((blank + 1).saturating_sub(part), blank).min(side - part)
        };
        let corner = (
            corner(centre.0, blank.0, part.height(), size.height()),
            corner(centre.1, blank.1, part.width(), size.width()),
        );
        let start = cut(position, part, corner, taxicab / size.cells());
        let beam = beam.get_or_insert_with(|| Beam::new(&geometry, &FITTED, &start, usize::MAX));
        beam.restart(&start);
        let (mut best, width) = (beam.leaders().expect("the start has children").0, width(moves.len(), taxicab));
        while beam.depth() <= 2 * UNDECIDED || (beam.depth() < DEEPEST && sweep.point().1.abs_diff(centre.1) <= DRIFT) {
            let (row, column) = sweep.point();
            let row = row.saturating_sub(corner.0).min(part.height() - 1);
            beam.advance(
                width,
                Sweep::bias(row * part.width() + column.saturating_sub(corner.1).min(part.width() - 1)),
                budget,
            );
            let Some((next, _)) = beam.leaders() else { return moves };
            sweep.advance(next.node.taxicab);
            best = next;
        }
        for &step in &beam.path(&best)[..beam.depth() - UNDECIDED] {
            let left = position.blank;
            position.slide(step);
            let home = position.homes[left] as usize;
            taxicab = taxicab + size.taxicab(left, home) - size.taxicab(position.blank, home);
            moves.push(step);
        }
        if moves.len() >= mark.0 + 4 * size.cells() {
            if moves.len() - mark.0 > MOVES_PER_STEP * mark.1.saturating_sub(taxicab) {
                break;
            }
            mark = (moves.len(), taxicab);
        }
    }
    moves
}

/// The part of a board from a corner, as a position whose blank belongs in its first cell.
fn cut(position: &Position, part: Size, corner: (usize, usize), mean_distance: usize) -> Position {
    let (size, squeeze) = (position.shape.size, 1 + mean_distance / 6);
    let inside = |here: usize, there: usize, corner: usize, side: usize| {
        let distance = here.abs_diff(there);
        let distance = distance.min(EXACT + distance.saturating_sub(EXACT) / squeeze);
        if there < here { (here - corner).saturating_sub(distance) } else { (here - corner + distance).min(side - 1) }
    };
    let (mut homes, mut blank) = (Vec::with_capacity(part.cells()), 0);
    for row in corner.0..corner.0 + part.height() {
        for column in corner.1..corner.1 + part.width() {
            let cell = row * size.width() + column;
            let home = size.row_and_column(position.homes[cell] as usize);
            let home = inside(row, home.0, corner.0, part.height()) * part.width()
                + inside(column, home.1, corner.1, part.width());
            blank = if cell == position.blank { homes.len() } else { blank };
            homes.push(if cell == position.blank { 0 } else { home.max(1) as u32 });
        }
    }
    Position { shape: Shape { size: part, home: 0 }, homes, blank }
}
