//! The score on one shape, and its change over one move.

use taquin_core::Move;

use super::features::{self, BLANK, CLASSES, HEADING_TERMS, HEADINGS, NEAR, NEIGHBOURS, Role, SQUARES};
use super::geometry::{Cells, Geometry, Node, class, home};
use super::model::{Model, Pairs, Squares};

#[derive(Clone, Copy)]
struct CellScores {
    /// By the tile's distance.
    as_home: [i32; NEAR + 1],
    as_cell: [i32; NEAR + 1],
    as_blank: i32,
    as_anchor: i32,
}

/// A pull on the blank, which adds to the score for each step that it is from a cell, past the first few.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct BlankBias {
    pub strength: i32,
    pub cell: usize,
    pub slack: u16,
}

/// The score on one shape, at one stage.
pub(super) struct Scorer<'a> {
    pub geometry: &'a Geometry,
    pub stage: usize,
    pub bias: BlankBias,
    weights: &'a [i16],
    gains: &'a [Pairs; CLASSES],
    square_gains: &'a [Squares; HEADINGS],
    cells: Vec<CellScores>,
    by_displacement: Vec<i32>,
    by_anchor_distance: Vec<i32>,
}

impl<'a> Scorer<'a> {
    pub fn new(geometry: &'a Geometry, model: &'a Model, stage: usize) -> Self {
        let (shape, size) = (geometry.shape, geometry.shape.size);
        let sum = |features: &mut dyn Iterator<Item = usize>| -> i32 {
            features.map(|feature| i32::from(model.weights[stage][feature])).sum()
        };
        let cell = |cell: usize| CellScores {
            as_home: std::array::from_fn(|distance| sum(&mut features::place(shape, cell, Role::Home, distance))),
            as_cell: std::array::from_fn(|distance| sum(&mut features::place(shape, cell, Role::Cell, distance))),
            as_blank: sum(&mut features::place(shape, cell, Role::Blank, 1)),
            as_anchor: sum(&mut features::from_anchor(size.taxicab(cell, shape.home))),
        };
        Self {
            geometry,
            stage,
            bias: BlankBias::default(),
            weights: &model.weights[stage],
            gains: &model.gains[stage],
            square_gains: &model.square_gains[stage],
            cells: (0..size.cells()).map(cell).collect(),
            by_displacement: Geometry::all_displacements(shape)
                .map(|both| sum(&mut features::displacement(both)))
                .collect(),
            by_anchor_distance: (0..size.width() + size.height())
                .map(|far| sum(&mut features::to_anchor(far)))
                .collect(),
        }
    }

    /// A tile's class, distance and score, apart from its pairs.
    #[inline(always)]
    fn alone(&self, cell: usize, home: usize) -> (usize, u16, i32) {
        let displacement = self.geometry.displacement(&self.geometry.cells[cell], &self.geometry.cells[home]);
        let (class, distance) = self.geometry.displacements[displacement];
        let near = usize::from(distance).min(NEAR);
        (
            class.into(),
            distance,
            self.by_displacement[displacement] + self.cells[home].as_home[near] + self.cells[cell].as_cell[near],
        )
    }

    #[inline(always)]
    fn around(&self, cells: &Cells, cell: usize) -> [u8; NEIGHBOURS.len()] {
        let mut classes = [0; NEIGHBOURS.len()];
        for (seen, &neighbour) in classes.iter_mut().zip(&self.geometry.cells[cell].neighbours) {
            *seen = class(cells[usize::from(neighbour) % cells.len()]) as u8;
        }
        classes
    }

    /// What a cell's pairs and squares gain when it holds a tile of this class and not the blank.
    #[inline(always)]
    fn paired(&self, class: usize, around: &[u8; NEIGHBOURS.len()]) -> i32 {
        let mut sum = 0;
        for (pairs, &other) in self.gains[class].iter().zip(around) {
            sum += i32::from(pairs[usize::from(other % 64)]);
        }
        for (squares, others) in self.square_gains[usize::from(HEADING_TERMS[0][class % 64])].iter().zip(SQUARES) {
            let term = |place: usize| usize::from(HEADING_TERMS[place][usize::from(around[others[place]] % 64)]);
            sum += i32::from(squares[term(0) + term(1) + term(2)]);
        }
        sum
    }

    #[inline(always)]
    fn of_blank(&self, blank: usize, anchor: usize) -> i32 {
        let geometry = self.geometry;
        let anchor = usize::from(geometry.finishing_order[anchor]);
        let distance =
            |to: usize| geometry.displacements[geometry.displacement(&geometry.cells[blank], &geometry.cells[to])].1;
        let urged = self.bias.strength * i32::from(distance(self.bias.cell).saturating_sub(self.bias.slack));
        self.cells[blank].as_blank
            + self.cells[anchor].as_anchor
            + self.by_anchor_distance[usize::from(distance(anchor))]
            + urged
    }

    /// A board's node, from nothing.
    pub fn node(&self, cells: &Cells) -> Node {
        let (geometry, mut node) = (self.geometry, Node::default());
        for (cell, (&content, here)) in cells.iter().zip(&geometry.cells).enumerate() {
            geometry.joint_features(cells, cell, |feature| node.running_score += i32::from(self.weights[feature]));
            if class(content) == BLANK {
                node.blank = cell as u16;
                continue;
            }
            let (_, distance, alone) = self.alone(cell, home(content));
            node.taxicab += u32::from(distance);
            node.running_score += alone;
            node.hash =
                node.hash.wrapping_add(here.hash_as_cell.wrapping_mul(geometry.cells[home(content)].hash_as_home));
        }
        let anchor = geometry.anchor(0, |cell| home(cells[cell]));
        Node { score: node.running_score + self.of_blank(node.blank.into(), anchor), anchor: anchor as u16, ..node }
    }

    /// Shows the node after each of some moves, given as a bit for each.
    #[inline(always)]
    pub fn children(&self, cells: &Cells, node: &Node, moves: u8, mut show: impl FnMut(Move, Node)) {
        let (geometry, blank) = (self.geometry, usize::from(node.blank));
        let (here, around_blank) = (&geometry.cells[blank], self.around(cells, blank));
        for step in crate::tables::pattern::members(moves.into()).map(|step| Move::from_bits(step as u8)) {
            let target = usize::from(here.neighbours[step as usize]);
            let (there, tile) = (&geometry.cells[target], home(cells[target % cells.len()]));
            let (before, after) = (self.alone(target, tile), self.alone(blank, tile));
            // The tile is lifted, which leaves two blanks, and then set down.
            let lifted = self.paired(before.0, &self.around(cells, target));
            let mut around = around_blank;
            around[step as usize] = BLANK as u8;
            let set_down = self.paired(after.0, &around);
            let running_score = node.running_score + after.2 + set_down - before.2 - lifted;
            let anchor = match usize::from(node.anchor.min(there.rank)) {
                anchor if tile == blank && anchor == usize::from(here.rank) => geometry
                    .anchor(anchor + 1, |cell| if cell == target { geometry.shape.home } else { home(cells[cell]) }),
                anchor => anchor,
            };
            let moved =
                here.hash_as_cell.wrapping_sub(there.hash_as_cell).wrapping_mul(geometry.cells[tile].hash_as_home);
            let child = Node {
                hash: node.hash.wrapping_add(moved),
                score: running_score + self.of_blank(target, anchor),
                running_score,
                blank: target as u16,
                taxicab: node.taxicab + u32::from(after.1) - u32::from(before.1),
                anchor: anchor as u16,
            };
            show(step, child);
        }
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::random::{Purpose, Stream};
    use taquin_core::{Goal, Puzzle, Scrambler};

    use super::*;
    use crate::approximate::beam::features::STAGES;
    use crate::position::Position;

    #[test]
    fn scores_from_nothing_and_move_by_move_are_the_sum_of_the_features() {
        let mut stream = Stream::new(1, Purpose::Scramble, [0; 3]);
        let weights =
            (0..STAGES).map(|_| (0..*features::COUNT).map(|_| stream.below(200) as i16 - 100).collect()).collect();
        let model = Model::new(weights);
        for size in ["2x2", "3x2", "5x4", "3x11", "32x32"] {
            let goal = Scrambler::new(Goal::Last.board(size.parse().unwrap()).unwrap(), 1).board(0);
            let mut position = Position::of(&Puzzle::new(&goal, &goal).unwrap()).0;
            let geometry = Geometry::new(position.shape);
            let scorer = Scorer::new(&geometry, &model, 1);
            let mut cells = [0; _];
            cells[..=position.homes.len()].copy_from_slice(&geometry.pack(&position));
            let mut node = scorer.node(&cells);
            for _ in 0..500 {
                scorer.children(
                    &cells.clone(),
                    &node.clone(),
                    geometry.legal_moves(node.blank) & 1 << stream.below(4),
                    |step, child| {
                        position.slide(step);
                        geometry.slide(&mut cells, child.blank, step);
                        node = child;
                    },
                );
                let (fresh, mut sum) = (scorer.node(&cells), 0);
                geometry.features(&geometry.pack(&position), |feature| sum += i32::from(model.weights[1][feature]));
                assert_eq!((node.score, fresh.score), (sum, sum));
                assert_eq!((node.hash, node.taxicab, node.anchor), (fresh.hash, fresh.taxicab, fresh.anchor));
            }
        }
    }
}
