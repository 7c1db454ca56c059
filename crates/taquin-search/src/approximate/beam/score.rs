//! The score on one shape, and its change over one move.
//!
//! [`Geometry::for_each_feature`] defines the score, but for a constant. Here its weights are summed ahead of time into
//! small tables, so that a move costs a few dozen look-ups on a board of any size. The remainders in indices change
//! nothing, and spare bounds checks.

use taquin_core::Move;

use super::backpointers::MAX_RUN;
use super::features::{self, BLANK, HEADING_TERMS, NEAR, NEIGHBOURS, Role, SQUARES};
use super::geometry::{Cells, Geometry, MAX_CELLS, NO_TILE, Node, class, home};
use super::model::{Gains, Model, inverse_shift};
use crate::bits::members;

/// What a cell adds to the score in each of its roles.
#[derive(Clone, Copy)]
struct CellScores {
    /// By the tile's distance.
    as_home: [i32; NEAR + 1],
    as_cell: [i32; NEAR + 1],
    as_blank: i32,
    as_anchor: i32,
}

/// A pull on the blank. It adds `strength` to the score for each step that the blank is from `cell`, past `slack`.
#[derive(Clone, Copy)]
pub(super) struct BlankBias {
    pub strength: i32,
    pub cell: usize,
    pub slack: u16,
}

impl BlankBias {
    pub const NONE: Self = Self { strength: 0, cell: 0, slack: 0 };
}

/// A tile in a cell, apart from its neighbours.
struct TileTerms {
    class: usize,
    distance: u16,
    score: i32,
}

/// The joint weights of a board or of its inverse.
struct Side<'a> {
    geometry: &'a Geometry,
    /// Where it begins in a board.
    start: usize,
    gains: &'a Gains,
    /// For each adjacent cell, at the index `bond_keys[its tile] - key of the own tile`.
    bonds: Vec<[i16; 4]>,
    /// By home. Those of the blank and the walls lead to bonds of zero.
    bond_keys: Box<[u16; MAX_CELLS + 1]>,
}

impl<'a> Side<'a> {
    fn new(geometry: &'a Geometry, start: usize, gains: &'a Gains, weights: &[i16]) -> Self {
        let bonds_of = |way| std::array::from_fn(|neighbour| weights[features::bond(neighbour, way)]);
        let mut bonds: Vec<[i16; 4]> = Geometry::all_displacements(geometry.shape).map(bonds_of).collect();
        let mut bond_keys = Box::new([(bonds.len() + geometry.zero_index) as u16; _]);
        bonds.resize(bonds.len() + geometry.zero_index + 1, [0; 4]);
        for (home, cell) in geometry.cells.iter().enumerate() {
            if start > 0 || home != geometry.shape.home {
                bond_keys[home] = geometry.zero_index as u16 + cell.key;
            }
        }
        Self { geometry, start, gains, bonds, bond_keys }
    }

    #[inline(always)]
    fn content(&self, cells: &Cells, cell: u16) -> u16 {
        cells[(self.start + usize::from(cell)) % cells.len()]
    }

    /// The classes of a cell's [`NEIGHBOURS`].
    #[inline(always)]
    fn classes_around(&self, cells: &Cells, cell: usize) -> [u8; NEIGHBOURS.len()] {
        let mut classes = [0; NEIGHBOURS.len()];
        for (slot, &neighbour) in classes.iter_mut().zip(&self.geometry.cells[cell].neighbours) {
            *slot = class(self.content(cells, neighbour)) as u8;
        }
        classes
    }

    /// What a cell's pairs and squares gain when it holds a tile of this class and not the blank.
    #[inline(always)]
    fn gain(&self, class: usize, around: &[u8; NEIGHBOURS.len()]) -> i32 {
        let mut sum = 0;
        for (pairs, &other) in self.gains.pairs[class].iter().zip(around) {
            sum += i32::from(pairs[usize::from(other % 64)]);
        }
        let heading = usize::from(HEADING_TERMS[0][class % 64]);
        for (squares, others) in self.gains.squares[heading].iter().zip(SQUARES) {
            let term = |place: usize| usize::from(HEADING_TERMS[place][usize::from(around[others[place]] % 64)]);
            sum += i32::from(squares[term(0) + term(1) + term(2)]);
        }
        sum
    }

    /// The joint weights of a board, less those of one with no tiles: what is gained by setting its tiles down in turn.
    fn total(&self, cells: &Cells) -> i32 {
        let count = self.geometry.cells.len();
        let mut placed: Cells = [NO_TILE | BLANK as u16; _];
        placed[self.start + count] = cells[self.start + count];
        let mut sum = 0;
        for (cell, &content) in cells[self.start..][..count].iter().enumerate() {
            if class(content) != BLANK {
                sum += self.gain(class(content), &self.classes_around(&placed, cell));
                sum += self.bonds(&placed, cell, home(content), [0, 1, 2, 3]);
                placed[self.start + cell] = content;
            }
        }
        sum
    }

    /// The bonds that a tile in a cell has with some of the adjacent cells.
    #[inline(always)]
    fn bonds<const N: usize>(&self, cells: &Cells, cell: usize, tile: usize, neighbours: [usize; N]) -> i32 {
        let own_key = usize::from(self.geometry.cells[tile].key);
        let mut sum = 0;
        for neighbour in neighbours {
            let other = home(self.content(cells, self.geometry.cells[cell].neighbours[neighbour % 4]));
            sum += i32::from(self.bonds[usize::from(self.bond_keys[other]) - own_key][neighbour % 4]);
        }
        sum
    }
}

/// The adjacent cells but the one that a move of the blank leads to.
#[inline(always)]
fn all_but(step: Move) -> [usize; 3] {
    [step as usize ^ 1, step as usize ^ 2, step as usize ^ 3]
}

/// The score on one shape, at one stage.
pub(super) struct Scorer<'a> {
    pub geometry: &'a Geometry,
    pub stage: usize,
    pub bias: BlankBias,
    /// For the board, and then for any inverse.
    sides: Vec<Side<'a>>,
    cells: Vec<CellScores>,
    by_displacement: Vec<i32>,
    by_anchor_distance: Vec<i32>,
}

impl<'a> Scorer<'a> {
    pub fn new(geometry: &'a Geometry, model: &'a Model, stage: usize) -> Self {
        let shape = geometry.shape;
        let size = shape.size;
        let weights = &model.weights[stage];
        let sum = |features: &mut dyn Iterator<Item = usize>| -> i32 {
            features.map(|feature| i32::from(weights[feature])).sum()
        };
        let cell_scores = |cell: usize| CellScores {
            as_home: std::array::from_fn(|distance| sum(&mut features::place(shape, cell, Role::Home, distance))),
            as_cell: std::array::from_fn(|distance| sum(&mut features::place(shape, cell, Role::Cell, distance))),
            as_blank: sum(&mut features::place(shape, cell, Role::Blank, 1)),
            as_anchor: sum(&mut features::from_anchor(size.taxicab(cell, shape.home))),
        };
        let displacements = Geometry::all_displacements(shape);
        let distances = 0..size.width() + size.height();
        let starts = [Some((0, 0)), geometry.inverse.map(|start| (start, inverse_shift()))].into_iter().flatten();
        let sides = (starts.zip(&model.gains[stage]))
            .map(|((start, skipped), gains)| Side::new(geometry, start, gains, &weights[skipped..]));
        Self {
            geometry,
            stage,
            bias: BlankBias::NONE,
            sides: sides.collect(),
            cells: (0..size.cells()).map(cell_scores).collect(),
            by_displacement: displacements.map(|displacement| sum(&mut features::displacement(displacement))).collect(),
            by_anchor_distance: distances.map(|distance| sum(&mut features::to_anchor(distance))).collect(),
        }
    }

    #[inline(always)]
    fn tile_terms(&self, cell: usize, home: usize) -> TileTerms {
        let index = self.geometry.displacement_index(&self.geometry.cells[cell], &self.geometry.cells[home]);
        let displacement = self.geometry.displacements[index];
        let near = usize::from(displacement.length).min(NEAR);
        let score = self.by_displacement[index] + self.cells[home].as_home[near] + self.cells[cell].as_cell[near];
        TileTerms { class: displacement.class.into(), distance: displacement.length, score }
    }

    /// The part of the score that is not kept up move by move, given the anchor's place in the finishing order.
    #[inline(always)]
    fn blank_score(&self, blank: usize, anchor: usize) -> i32 {
        let geometry = self.geometry;
        let anchor = usize::from(geometry.finishing_order[anchor]);
        let distance_to = |cell: usize| {
            let index = geometry.displacement_index(&geometry.cells[blank], &geometry.cells[cell]);
            geometry.displacements[index].length
        };
        let bias = self.bias.strength * i32::from(distance_to(self.bias.cell).saturating_sub(self.bias.slack));
        self.cells[blank].as_blank
            + self.cells[anchor].as_anchor
            + self.by_anchor_distance[usize::from(distance_to(anchor))]
            + bias
    }

    /// A board's node, from its cells alone.
    pub fn node(&self, cells: &Cells) -> Node {
        let geometry = self.geometry;
        let running_score = self.sides.iter().map(|side| side.total(cells)).sum();
        let mut node = Node { running_score, ..Node::default() };
        for (cell, (&content, here)) in cells.iter().zip(&geometry.cells).enumerate() {
            if class(content) == BLANK {
                node.blank = cell as u16;
                continue;
            }
            let tile = self.tile_terms(cell, home(content));
            node.taxicab += u32::from(tile.distance);
            node.running_score += tile.score;
            let tile_hash = here.hash_as_cell.wrapping_mul(geometry.cells[home(content)].hash_as_home);
            node.hash = node.hash.wrapping_add(tile_hash);
        }
        let anchor = geometry.find_anchor(0, |cell| home(cells[cell]));
        node.anchor = anchor as u16;
        node.score = node.running_score + self.blank_score(node.blank.into(), anchor);
        node
    }

    /// Visits the node after each of some moves, given as a bit for each.
    #[inline(always)]
    pub fn for_each_child(&self, cells: &Cells, node: &Node, moves: u8, mut visit: impl FnMut(Move, Node)) {
        let geometry = self.geometry;
        let blank = usize::from(node.blank);
        let here = &geometry.cells[blank];
        let board = &self.sides[0];
        let around_blank = board.classes_around(cells, blank);
        for step in members(moves.into()).map(|step| Move::from_bits(step as u8)) {
            // 1. Find the tile that slides, by its home, and its own terms in both cells.
            let target = usize::from(here.neighbours[step as usize]);
            let there = &geometry.cells[target];
            let tile = home(cells[target % cells.len()]);
            let before = self.tile_terms(target, tile);
            let after = self.tile_terms(blank, tile);

            // 2. Update its joint features, as if it were lifted, which leaves two blanks, and then set down.
            let lifted = board.gain(before.class, &board.classes_around(cells, target))
                + board.bonds(cells, target, tile, all_but(step.opposite()));
            let mut around = around_blank;
            around[step as usize] = BLANK as u8;
            let set_down = board.gain(after.class, &around) + board.bonds(cells, blank, tile, all_but(step));
            let mut running_score = node.running_score + after.score + set_down - before.score - lifted;
            if let Some(inverse) = self.sides.get(1) {
                // There the tile's home is the cell, whose content changes in place.
                let around = inverse.classes_around(cells, tile);
                running_score += inverse.gain(features::opposite_class(after.class), &around)
                    - inverse.gain(features::opposite_class(before.class), &around)
                    + inverse.bonds(cells, tile, blank, [0, 1, 2, 3])
                    - inverse.bonds(cells, tile, target, [0, 1, 2, 3]);
            }

            // 3. The anchor goes back if an earlier cell is emptied, and on if its own cell gets the right tile.
            let mut anchor = usize::from(node.anchor.min(there.rank));
            if tile == blank && anchor == usize::from(here.rank) {
                let home_in = |cell: usize| if cell == target { geometry.shape.home } else { home(cells[cell]) };
                anchor = geometry.find_anchor(anchor + 1, home_in);
            }

            let hash_change =
                here.hash_as_cell.wrapping_sub(there.hash_as_cell).wrapping_mul(geometry.cells[tile].hash_as_home);
            let child = Node {
                hash: node.hash.wrapping_add(hash_change),
                score: running_score + self.blank_score(target, anchor),
                running_score,
                blank: target as u16,
                taxicab: node.taxicab + u32::from(after.distance) - u32::from(before.distance),
                anchor: anchor as u16,
            };
            visit(step, child);
        }
    }

    /// Visits the node after each run of tiles that slide one way, with the number of tiles. `cells` end as they began.
    #[inline(always)]
    pub fn for_each_run(&self, cells: &mut Cells, start: &Node, step: Move, mut visit: impl FnMut(usize, Node)) {
        let geometry = self.geometry;
        let mut node = *start;
        let mut tiles = 0;
        loop {
            self.for_each_child(cells, &{ node }, 1 << step as u8, |_, child| node = child);
            tiles += 1;
            visit(tiles, node);
            if tiles == MAX_RUN || geometry.legal_moves(node.blank) & 1 << step as u8 == 0 {
                break;
            }
            geometry.slide(cells, node.blank, step);
        }
        let back = step.opposite();
        let mut blank = geometry.cells[usize::from(node.blank)].neighbours[back as usize];
        while blank != start.blank {
            blank = geometry.cells[usize::from(blank)].neighbours[back as usize];
            geometry.slide(cells, blank, back);
        }
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::random::{Purpose, Stream};
    use taquin_core::{Goal, Puzzle, Scrambler};

    use super::*;
    use crate::approximate::beam::features::STAGES;
    use crate::approximate::beam::model::Weights;
    use crate::position::Position;

    #[test]
    fn scores_from_nothing_and_move_by_move_are_the_sum_of_the_features() {
        let mut stream = Stream::new(1, Purpose::Scramble, [0; 3]);
        for kind in [Weights::Large, Weights::Small] {
            let stage = |_| (0..kind.count()).map(|_| stream.below(200) as i16 - 100).collect();
            let model = Model::new(kind, (0..STAGES).map(stage).collect());
            for size in ["2x2", "3x2", "5x4", "3x11", "33x31"] {
                let goal = Scrambler::new(Goal::Last.board(size.parse().unwrap()).unwrap(), 1).board(0);
                let mut position = Position::of(&Puzzle::new(&goal, &goal).unwrap()).0;
                let geometry = model.geometry(position.shape);
                let scorer = Scorer::new(&geometry, &model, 1);
                let mut cells = [0; _];
                cells[..geometry.stride()].copy_from_slice(&geometry.pack(&position));
                let mut node = scorer.node(&cells);
                let sum_of_features = |cells: &Cells| {
                    let mut sum = 0;
                    geometry.for_each_feature(cells, |feature| sum += i32::from(model.weights[1][feature]));
                    sum
                };
                let constant = node.score - sum_of_features(&cells);
                for _ in 0..300 {
                    let step = Move::from_bits(stream.below(4) as u8);
                    if geometry.legal_moves(node.blank) & 1 << step as u8 == 0 {
                        continue;
                    }
                    let mut runs = Vec::new();
                    scorer.for_each_run(&mut cells, &node, step, |tiles, child| runs.push((tiles, child)));
                    let (tiles, child) = runs[stream.below(runs.len())];
                    node = child;
                    position = position.after(&vec![step; tiles]);
                    geometry.slide_run(&mut cells, node.blank, step, tiles);
                    assert_eq!(cells[..geometry.stride()], geometry.pack(&position));

                    let fresh = scorer.node(&cells);
                    let sum = sum_of_features(&cells) + constant;
                    assert_eq!((node.score, fresh.score), (sum, sum));
                    assert_eq!((node.hash, node.taxicab, node.anchor), (fresh.hash, fresh.taxicab, fresh.anchor));
                }
            }
        }
    }
}
