//! Finishes a board on which only a few scattered tiles are wrong.
//!
//! Placing tiles line by line would disturb the whole board. Here the blank walks from its home to each cluster of
//! wrong tiles, the cluster is solved as a small puzzle of its own, and the blank walks back the same way, which puts
//! right all that it moved on the way out.

use taquin_core::{Move, Size};

use crate::position::{Position, Shape, reversed, straight_path};

/// A rectangle. Each bound is its first or last row or column, and rectangles sort by their rows first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bounds {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl Bounds {
    fn of_cell(size: Size, cell: usize) -> Self {
        let (row, column) = size.row_and_column(cell);
        Self { top: row, bottom: row, left: column, right: column }
    }

    fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            left: self.left.min(other.left),
            right: self.right.max(other.right),
        }
    }

    /// The taxicab distance between the nearest cells of the two.
    fn gap(self, other: Self) -> usize {
        let rows = self.top.max(other.top).saturating_sub(self.bottom.min(other.bottom));
        let columns = self.left.max(other.left).saturating_sub(self.right.min(other.right));
        rows + columns
    }

    /// Its cell that is nearest to another.
    fn nearest_cell(self, size: Size, cell: usize) -> usize {
        let (row, column) = size.row_and_column(cell);
        row.clamp(self.top, self.bottom) * size.width() + column.clamp(self.left, self.right)
    }
}

/// Some whole cycles of the board's permutation.
struct Cluster {
    cells: Vec<usize>,
    /// Whether together they are an odd permutation.
    is_odd: bool,
    bounds: Bounds,
}

/// A cluster for each cycle of two or more tiles.
fn cycles(position: &Position) -> Vec<Cluster> {
    let size = position.shape.size;
    let mut homes = position.homes.clone();
    let mut cycles = Vec::new();
    for first in 0..homes.len() {
        let mut cells = vec![first];
        let mut bounds = Bounds::of_cell(size, first);
        while homes[first] as usize != first {
            let home = homes[first] as usize;
            homes.swap(first, home);
            cells.push(home);
            bounds = bounds.union(Bounds::of_cell(size, home));
        }
        if cells.len() > 1 {
            cycles.push(Cluster { is_odd: cells.len().is_multiple_of(2), cells, bounds });
        }
    }
    cycles
}

/// The clusters of a position whose blank is home. Cycles that touch are merged, and so are odd ones in pairs, since
/// only an even permutation can be solved alone.
fn clusters(position: &Position) -> Vec<Cluster> {
    let mut open = cycles(position);
    let mut closed = Vec::new();
    while let Some(mut cluster) = open.pop() {
        let gap_to = |other: usize| cluster.bounds.gap(open[other].bounds);
        let partners = (0..open.len()).filter(|&other| gap_to(other) <= 1 || (cluster.is_odd && open[other].is_odd));
        let Some(nearest) = partners.min_by_key(|&other| gap_to(other)) else {
            closed.push(cluster);
            continue;
        };
        let partner = open.remove(nearest);
        cluster.cells.extend(partner.cells);
        cluster.is_odd ^= partner.is_odd;
        cluster.bounds = cluster.bounds.union(partner.bounds);
        open.push(cluster);
    }
    closed
}

/// Solves a position that has at least two rows and two columns, given a way to solve the small puzzles.
pub(super) fn repair(start: &Position, mut solve: impl FnMut(&Position) -> Option<Vec<Move>>) -> Option<Vec<Move>> {
    let Shape { size, home } = start.shape;
    let mut moves = straight_path(size, start.blank, home);
    let mut position = start.after(&moves);
    let mut clusters = clusters(&position);
    // The ways out all begin along the blank's column, so neighbours in this order share most of theirs.
    clusters.sort_by_key(|cluster| cluster.bounds);
    for cluster in clusters {
        // 1. Find the board after the way out, as it is and as it would be with this cluster solved.
        let way_out = straight_path(size, home, cluster.bounds.nearest_cell(size, home));
        let actual = position.after(&way_out);
        for &cell in &cluster.cells {
            position.homes[cell] = cell as u32;
        }
        let wanted_cells = position.after(&way_out).inverse().homes;

        // 2. Solve the small puzzle of going from the one to the other.
        let homes = actual.homes.iter().map(|&home| wanted_cells[home as usize]).collect();
        let puzzle = Position { shape: Shape { size, home: actual.blank }, homes, blank: actual.blank };
        let solution = solve(&puzzle.cropped())?;

        // 3. Go out, solve it, and come back. A move that undoes the one before cancels it.
        for step in [&way_out[..], &solution, &reversed(&way_out)].concat() {
            if moves.last() == Some(&step.opposite()) {
                moves.pop();
            } else {
                moves.push(step);
            }
        }
    }
    Some(moves)
}
