//! Puts each cluster's solution into the middle of some moves, where it costs least.
//!
//! Suppose that the moves end with tile `b` in the cell where `a` belongs. If at any earlier moment `a` takes the place
//! that `b` then has, the remaining moves carry `a` home. So a cluster can be solved at any moment, by a closed path of
//! the blank that permutes its tiles and no others. That leaves the other clusters as they were, so each can choose its
//! own moment. The best is one at which the blank is beside it, and its tiles are closest to their places.

use hashbrown::{HashMap, HashSet};
use taquin_core::sort::sort_by_key;
use taquin_core::{Move, Size};

use super::clusters::Cluster;
use crate::position::{Position, reversed, straight_path, without_reversals};
use crate::rectangle::Rectangle;

/// A solution of `start`, from some moves that lead to `end`, in which the blank is home and only the clusters are
/// wrong. `solve` is given each cluster's puzzle.
pub(super) fn insert_solutions(
    start: &Position,
    moves: &[Move],
    end: &Position,
    clusters: &[Cluster],
    mut solve: impl FnMut(&Position) -> Option<Vec<Move>>,
) -> Option<Vec<Move>> {
    let size = start.shape.size;
    let moves = with_detours(size, start.blank, moves, clusters);
    let mut schedule: Vec<(usize, &Cluster)> =
        best_moments(start, &moves, end, clusters).into_iter().zip(clusters).collect();
    sort_by_key(&mut schedule, |&(moment, _)| moment);

    let mut replay = Replay::new(start);
    let mut solution = Vec::new();
    let mut made = 0;
    for (moment, cluster) in schedule {
        for &step in &moves[made..moment] {
            replay.slide(step);
            solution.push(step);
        }
        made = moment;
        // A tile is named by its home, and must take the place of the one that the moves would bring there.
        let journey = |&tile: &usize| [replay.cell_of(tile), replay.cell_of(end.homes[tile] as usize)];
        let journeys: Vec<[usize; 2]> = cluster.cells.iter().map(journey).collect();
        solution.extend(solve(&Position::of_journeys(size, replay.position.blank, &journeys))?);
    }
    solution.extend(&moves[made..]);
    Some(without_reversals(solution))
}

/// A position that also knows where each tile is.
struct Replay {
    position: Position,
    cells: Vec<u32>,
}

impl Replay {
    fn new(start: &Position) -> Self {
        Self { position: start.clone(), cells: start.inverse().homes }
    }

    fn cell_of(&self, tile: usize) -> usize {
        self.cells[tile] as usize
    }

    /// Returns the tile that slides.
    fn slide(&mut self, step: Move) -> usize {
        let old_blank = self.position.blank;
        self.position.slide(step);
        let tile = self.position.homes[old_blank] as usize;
        self.cells[tile] = old_blank as u32;
        tile
    }
}

/// The moves with a way out to each cluster and straight back, which changes nothing. As in Prim's algorithm, the
/// nearest cluster goes first, and later ways may branch off earlier ones.
fn with_detours(size: Size, blank: usize, moves: &[Move], clusters: &[Cluster]) -> Vec<Move> {
    /// A cluster, with the nearest cell that the blank visits and the distance from there to its bounds.
    struct Unvisited<'a> {
        cluster: &'a Cluster,
        nearest: usize,
        gap: usize,
    }
    let cells_along = |from: usize, moves: &[Move]| -> Vec<usize> {
        let after = moves.iter().scan(from, |cell, &step| {
            *cell = cell.wrapping_add_signed(size.blank_offset(step));
            Some(*cell)
        });
        std::iter::once(from).chain(after).collect()
    };

    let mut route = cells_along(blank, moves);
    let mut new_cells = route.clone();
    let visited: HashSet<usize> = route.iter().copied().collect();
    let mut unvisited: Vec<Unvisited<'_>> = (clusters.iter())
        .filter(|cluster| !cluster.cells.iter().any(|cell| visited.contains(cell)))
        .map(|cluster| Unvisited { cluster, nearest: blank, gap: usize::MAX })
        .collect();
    loop {
        for &cell in &new_cells {
            let here = Rectangle::of_cell(size, cell);
            for entry in &mut unvisited {
                let gap = here.gap(entry.cluster.bounds);
                if gap < entry.gap {
                    entry.gap = gap;
                    entry.nearest = cell;
                }
            }
        }
        let Some(next) = (0..unvisited.len()).min_by_key(|&index| unvisited[index].gap) else { break };
        let Unvisited { cluster, nearest, .. } = unvisited.swap_remove(next);
        let entrance = cluster.cells.iter().min_by_key(|&&cell| size.taxicab(cell, nearest));
        let way_out = straight_path(size, nearest, *entrance.expect("a cluster has cells"));
        new_cells = cells_along(nearest, &way_out);
        let moment = route.iter().position(|&cell| cell == nearest).expect("the blank visits it");
        route.splice(moment..=moment, cells_along(nearest, &[&way_out[..], &reversed(&way_out)].concat()));
    }
    route.array_windows().map(|&[from, to]| Move::of_blank(from, to, size.width())).collect()
}

/// For each cluster, the number of moves after which its tiles are closest to the places that they must take, among the
/// moments when one of them has just moved.
fn best_moments(start: &Position, moves: &[Move], end: &Position, clusters: &[Cluster]) -> Vec<usize> {
    let size = start.shape.size;
    let mut replay = Replay::new(start);
    // For each wrong tile: its cluster, the tile whose place it must take, and the tile that must take its own.
    let mut members: HashMap<usize, (usize, [usize; 2])> = HashMap::new();
    let ends_of_tiles = end.inverse().homes;
    for (number, cluster) in clusters.iter().enumerate() {
        let partners = |tile: usize| [end.homes[tile] as usize, ends_of_tiles[tile] as usize];
        members.extend(cluster.cells.iter().map(|&tile| (tile, (number, partners(tile)))));
    }

    // Only the changes in a cluster's total distance matter, so each is counted from zero.
    let mut distances = vec![0; clusters.len()];
    let mut best = vec![(isize::MAX, moves.len()); clusters.len()];
    for (made, &step) in (1..).zip(moves) {
        let tile = replay.slide(step);
        let Some(&(number, partners)) = members.get(&tile) else { continue };
        for partner in partners.map(|partner| replay.cell_of(partner)) {
            distances[number] += size.taxicab(replay.cell_of(tile), partner) as isize;
            distances[number] -= size.taxicab(replay.position.blank, partner) as isize;
        }
        best[number] = best[number].min((distances[number], made));
    }
    best.into_iter().map(|(_, moment)| moment).collect()
}
