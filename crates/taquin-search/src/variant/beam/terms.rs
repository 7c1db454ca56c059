//! The terms that a beam's score adds up, as multiples of one step of one tile.
//!
//! A kind is a *single* tile with one home, or a *colour* of several tiles with as many homes, or else has tiles to
//! spare. The weights were fitted by an evolution strategy, to the lengths that narrow beams reach: those of single
//! tiles on random walks over boards of 4x4 to 6x6 with random walls, and those of colours on uniform boards of 8x8 to
//! 11x11 with three to six colours. They mostly say which tiles to finish first.

use taquin_core::variant::HomeDistances;
use taquin_core::{Move, Variant};

/// What makes a cell hard to work in. As weights, what each of those counts for.
#[derive(Clone, Copy)]
struct Traits {
    /// Its distance from the blank's home, from -0.5 there to 0.5 at the farthest.
    remoteness: f64,
    /// Three less its neighbours.
    narrowness: f64,
    /// 1 if it is in no square of open cells, so that the blank has far to go round a tile there.
    corridor: f64,
}

impl Traits {
    fn weighed(self, weights: Self) -> f64 {
        self.remoteness * weights.remoteness + self.narrowness * weights.narrowness + self.corridor * weights.corridor
    }
}

/// The weights of single tiles.
mod single {
    use super::Traits;

    /// What a tile's home adds to the weight of its distance.
    pub const DISTANCE_BY_HOME: Traits = Traits { remoteness: 0.34, narrowness: 0.2, corridor: -0.33 };
    pub const SQUARED_DISTANCE: f64 = 0.4;

    /// What a tile adds for not being home, and besides by its home and by the cell that it is in.
    pub const MISPLACED: f64 = -0.78;
    pub const MISPLACED_BY_HOME: Traits = Traits { remoteness: 0.11, narrowness: 0.2, corridor: -1.46 };
    pub const MISPLACED_BY_CELL: Traits = Traits { remoteness: 0.78, narrowness: 0.87, corridor: -1.17 };

    /// Of two neighbours: the root of the steps between their homes beyond the first, and besides for each home in a
    /// corridor.
    pub const APART: f64 = 1.01;
    pub const APART_IN_CORRIDOR: f64 = 0.88;
    /// Each line by which their homes fall short of being in their order.
    pub const SQUEEZED: f64 = 1.29;
    /// Their being in the line of both homes the wrong way round, and besides by those homes.
    pub const REVERSED: f64 = 3.5;
    pub const REVERSED_BY_HOME: Traits = Traits { remoteness: 0.0, narrowness: 0.34, corridor: 0.34 };

    pub const BLANK_NARROWNESS: f64 = -0.28;
}

/// The weights of colours. Distances are to the nearest home.
mod colour {
    use super::Traits;

    pub const DISTANCE: f64 = -1.46;
    pub const DISTANCE_BY_REMOTENESS: f64 = 1.18;
    pub const SQUARED_DISTANCE: f64 = 1.27;
    pub const MISPLACED: f64 = 2.51;
    pub const MISPLACED_BY_CELL: Traits = Traits { remoteness: -0.44, narrowness: 1.54, corridor: 0.0 };

    /// The [separation](super::Terms::separation) of two cells is this times their straight distance to the power 1.25.
    pub const SEPARATION: f64 = 0.48;

    /// Of two neighbours: how seldom the goal has their colours side by side in that way, and its never having them so.
    pub const SELDOM_TOGETHER: f64 = 0.65;
    pub const NEVER_TOGETHER: f64 = 1.79;

    pub const BLANK_NARROWNESS: f64 = -1.7;
}

/// The blank does well to be far from home, and in a narrow cell, as it must go there sooner or later.
const BLANK_DISTANCE: f64 = -0.3;

/// Past this, as in a long maze, a squared distance grows only in proportion, so that scores fit their type.
const MAX_SQUARED_DISTANCE: f64 = 64.0;

/// The terms on one variant.
pub(super) struct Terms<'a> {
    variant: &'a Variant,
    pub distances: HomeDistances,
    traits: Vec<Traits>,
    /// The share of the cells that want a colour.
    colour_share: f64,
}

impl<'a> Terms<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        let cells = variant.size().cells();
        let distances = HomeDistances::round_walls(variant);
        let from_blank_home = |cell: usize| f64::from(distances.get(Variant::BLANK, cell));
        let farthest = (0..cells).map(from_blank_home).fold(1.0, f64::max);
        let traits_of = |cell: usize| {
            let turns_into_square = |(step, next): (Move, usize)| {
                let across = if step.is_vertical() { 0b1100 } else { 0b0011 };
                variant.legal_moves(cell) & variant.legal_moves(next) & across != 0
            };
            Traits {
                remoteness: from_blank_home(cell) / farthest - 0.5,
                narrowness: 3.0 - f64::from(variant.legal_moves(cell).count_ones()),
                corridor: f64::from(!variant.moves_from(cell).any(turns_into_square)),
            }
        };
        let mut terms = Self { variant, traits: (0..cells).map(traits_of).collect(), distances, colour_share: 0.0 };
        terms.colour_share = variant.tiles().filter(|&(_, kind)| terms.is_colour(kind)).count() as f64 / cells as f64;
        terms
    }

    pub fn is_colour(&self, kind: u32) -> bool {
        self.distances.homes(kind).len() > 1 && self.distances.is_bound(kind)
    }

    /// The home of a single tile.
    fn only_home(&self, kind: u32) -> Option<usize> {
        match self.distances.homes(kind) {
            [home] if kind != Variant::BLANK && self.distances.is_bound(kind) => Some(*home as usize),
            _ => None,
        }
    }

    /// What a tile or the blank adds in a cell.
    pub fn of_cell(&self, kind: u32, cell: usize) -> f64 {
        let distance = f64::from(self.distances.get(kind, cell));
        let squared = distance * distance.min(MAX_SQUARED_DISTANCE);
        let is_misplaced = f64::from(self.variant.wanted()[cell] != kind);
        let here = self.traits[cell];
        if kind == Variant::BLANK {
            let narrowness =
                single::BLANK_NARROWNESS + self.colour_share * (colour::BLANK_NARROWNESS - single::BLANK_NARROWNESS);
            BLANK_DISTANCE * distance + narrowness * here.narrowness
        } else if let Some(home) = self.only_home(kind).map(|home| self.traits[home]) {
            use single::*;
            (1.0 + home.weighed(DISTANCE_BY_HOME)) * (distance + SQUARED_DISTANCE * squared)
                + is_misplaced * (MISPLACED + home.weighed(MISPLACED_BY_HOME) + here.weighed(MISPLACED_BY_CELL))
        } else if self.is_colour(kind) {
            use colour::*;
            (DISTANCE + DISTANCE_BY_REMOTENESS * here.remoteness) * distance
                + SQUARED_DISTANCE * squared
                + is_misplaced * (MISPLACED + here.weighed(MISPLACED_BY_CELL))
        } else if self.distances.homes(kind).is_empty() {
            0.0
        } else {
            // Only the nearest tiles of the kind are needed, so the pull fades with distance.
            distance.sqrt() + 2.0 * is_misplaced
        }
    }

    /// What a tile of a colour adds for each of that colour's homes, if they are in these cells, and takes away for
    /// each of its other tiles. The sum is the energy distance between the tiles and the homes. Unlike the distance
    /// to the nearest home, it sees when tiles that are home must move on to make room.
    pub fn separation(&self, one: usize, other: usize) -> f64 {
        let [(row, column), (its_row, its_column)] = [one, other].map(|cell| self.variant.size().row_and_column(cell));
        let squared = row.abs_diff(its_row).pow(2) + column.abs_diff(its_column).pow(2);
        // Roots, unlike powers, are exact to the last bit on every platform.
        let distance = (squared as f64).sqrt();
        colour::SEPARATION * distance * distance.sqrt().sqrt()
    }

    /// The *strain* between a tile and the one that would slide into its cell by a move. In a corridor, tiles that are
    /// in order but not yet in place have none, and are nearly solved.
    pub fn strain(&self, kind: u32, step: Move, neighbour: u32) -> f64 {
        match self.only_home(kind).zip(self.only_home(neighbour)) {
            Some((home, its_home)) if kind != neighbour => self.strain_of_homes(kind, step, [home, its_home]),
            None if self.is_colour(kind) && self.is_colour(neighbour) => self.strain_of_colours(kind, step, neighbour),
            _ => 0.0,
        }
    }

    fn strain_of_homes(&self, kind: u32, step: Move, homes: [usize; 2]) -> f64 {
        use single::*;
        let [(row, column), (its_row, its_column)] = homes.map(|cell| self.variant.size().row_and_column(cell));
        let down = its_row as f64 - row as f64;
        let across = its_column as f64 - column as f64;
        let (ahead, aside) = [(down, across), (-down, across), (across, down), (-across, down)][step as usize];
        let [ours, theirs] = homes.map(|home| self.traits[home]);

        let apart = (f64::from(self.distances.get(kind, homes[1])) - 1.0).max(0.0).sqrt();
        let reversed = REVERSED + (ours.weighed(REVERSED_BY_HOME) + theirs.weighed(REVERSED_BY_HOME));
        (APART + APART_IN_CORRIDOR * (ours.corridor + theirs.corridor)) * apart
            + SQUEEZED * (1.0 - ahead).max(0.0)
            + if ahead < 0.0 && aside == 0.0 { reversed } else { 0.0 }
    }

    fn strain_of_colours(&self, kind: u32, step: Move, neighbour: u32) -> f64 {
        let [homes, its_homes] = [kind, neighbour].map(|kind| self.distances.homes(kind));
        let beside = homes.iter().filter_map(|&home| self.variant.size().blank_after(home as usize, step));
        let together = beside.filter(|&cell| self.variant.wanted()[cell] == neighbour).count() as f64;
        let most = ((homes.len() * its_homes.len()) as f64).sqrt();
        colour::SELDOM_TOGETHER * (1.0 - together / most) + colour::NEVER_TOGETHER * f64::from(together == 0.0)
    }
}
