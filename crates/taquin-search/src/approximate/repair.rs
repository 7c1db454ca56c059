//! Finishes a board on which only a few scattered tiles are wrong.
//!
//! Placing tiles line by line would disturb the whole board. Here the blank walks from its home to each knot of wrong
//! tiles, the knot is undone as a small puzzle of its own, and the blank walks back the same way, which puts right all
//! that it moved on the way out.

use taquin_core::{Move, Size};

use crate::approximate::construct::straight;
use crate::position::{Position, Shape, reversed};

/// A rectangle, as the first and last of its rows and of its columns.
type Spans = [(usize, usize); 2];

/// Some whole cycles of the permutation.
struct Knot {
    cells: Vec<usize>,
    is_odd: bool,
    spans: Spans,
}

fn spans_of(size: Size, cell: usize) -> Spans {
    <[usize; 2]>::from(size.row_and_column(cell)).map(|part| (part, part))
}

fn joined(a: Spans, b: Spans) -> Spans {
    [0, 1].map(|axis| (a[axis].0.min(b[axis].0), a[axis].1.max(b[axis].1)))
}

fn gap(a: Spans, b: Spans) -> usize {
    (0..2).map(|axis| a[axis].0.max(b[axis].0).saturating_sub(a[axis].1.min(b[axis].1))).sum()
}

/// The knots of a position whose blank is home. Each is even, and so can be undone alone.
fn knots(position: &Position) -> Vec<Knot> {
    let (size, mut homes) = (position.shape.size, position.homes.clone());
    let mut open = Vec::new();
    for first in 0..homes.len() {
        let mut cells = vec![first];
        while homes[first] as usize != first {
            let home = homes[first] as usize;
            homes.swap(first, home);
            cells.push(home);
        }
        let spans = cells.iter().fold(spans_of(size, first), |spans, &cell| joined(spans, spans_of(size, cell)));
        open.extend((cells.len() > 1).then(|| Knot { is_odd: cells.len().is_multiple_of(2), cells, spans }));
    }
    let mut closed = Vec::new();
    while let Some(mut knot) = open.pop() {
        let partners = (0..open.len())
            .filter(|&other| gap(knot.spans, open[other].spans) <= 1 || (knot.is_odd && open[other].is_odd));
        match partners.min_by_key(|&other| gap(knot.spans, open[other].spans)) {
            Some(other) => {
                let other = open.remove(other);
                knot.cells.extend(other.cells);
                open.push(Knot {
                    is_odd: knot.is_odd != other.is_odd,
                    spans: joined(knot.spans, other.spans),
                    cells: knot.cells,
                });
            }
            None => closed.push(knot),
        }
    }
    closed
}

/// Solves a position that has at least two rows and two columns, given a way to solve the small puzzles.
pub(crate) fn repair(start: &Position, mut solve: impl FnMut(&Position) -> Option<Vec<Move>>) -> Option<Vec<Move>> {
    let (size, home) = (start.shape.size, start.shape.home);
    let mut moves = straight(start, start.blank, home);
    let mut position = start.after(&moves);
    let mut knots = knots(&position);
    // The ways out all begin along the blank's column, so neighbours in this order share most of theirs.
    knots.sort_by_key(|knot| knot.spans);
    for knot in knots {
        let entrance = [0, 1].map(|axis| spans_of(size, home)[axis].0.clamp(knot.spans[axis].0, knot.spans[axis].1));
        let way_out = straight(start, home, entrance[0] * size.width() + entrance[1]);
        let before = position.after(&way_out);
        knot.cells.iter().for_each(|&cell| position.homes[cell] = cell as u32);
        let wanted = position.after(&way_out).inverse();
        let homes = before.homes.iter().map(|&home| wanted.homes[home as usize]).collect();
        let undoing =
            solve(&Position { shape: Shape { size, home: before.blank }, homes, blank: before.blank }.cropped())?;
        for step in [&way_out[..], &undoing, &reversed(&way_out)].concat() {
            if moves.pop_if(|last| last.opposite() == step).is_none() {
                moves.push(step);
            }
        }
    }
    Some(moves)
}
