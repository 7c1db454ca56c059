//! A chain's settings as integer tables, which the plain engine and the vector kernels share.
//!
//! A *direction* is a [`Move`]'s number, and a set of directions is a mask of four bits.

use taquin_core::{Board, Move, Size};

use crate::{Chain, ChainError, Metropolis, Walk};

/// The direction of a draw that must be made again. It is not a step.
pub(crate) const REDRAW: u8 = 4;

/// Which of four slots a nibble picks when 1, 2 or 4 directions are allowed, and when 3 are. Sixteen is not a
/// multiple of three, so one nibble picks the fourth slot, which then holds [`REDRAW`].
pub(crate) const fn slot(nibble: u8, among_three: bool) -> u8 {
    match (among_three, nibble) {
        (false, _) => nibble % 4,
        (true, 15) => 3,
        (true, _) => nibble % 3,
    }
}

/// The direction in a slot: the allowed directions in order, repeated to fill four slots evenly.
pub(crate) const fn direction_in_slot(allowed: u8, slot: u8) -> u8 {
    let count = allowed.count_ones() as u8;
    if count == 0 || (count == 3 && slot == 3) {
        return REDRAW;
    }
    let (mut rest, mut skip) = (allowed, slot % count);
    while skip > 0 {
        (rest, skip) = (rest & (rest - 1), skip - 1);
    }
    rest.trailing_zeros() as u8
}

/// The direction chosen by a nibble, at `allowed << 4 | nibble`.
pub(crate) const DIRECTION: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let (allowed, nibble) = ((index >> 4) as u8, (index & 15) as u8);
        table[index] = direction_in_slot(allowed, slot(nibble, allowed.count_ones() == 3));
        index += 1;
    }
    table
};

/// The directions that do not undo this one.
pub(crate) const fn onward(direction: u8) -> u8 {
    15 & !(1 << (direction ^ 1))
}

/// A chain on one size and goal.
pub(crate) struct Rules {
    pub size: Size,
    pub blank_home: usize,
    /// For each cell, the directions that are legal with the blank there.
    pub legal: Vec<u8>,
    /// For each direction, what it adds to the blank's cell.
    pub offsets: [isize; 4],
    pub stream_number: u64,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Walk(Walk),
    Metropolis(Acceptance),
}

impl Rules {
    pub fn new(chain: &Chain, goal: &Board) -> Result<Self, ChainError> {
        let size = goal.size();
        chain.validate(size)?;
        let legal: Vec<u8> =
            (0..size.cells()).map(|cell| size.moves_from(cell).map(|(step, _)| 1 << step as u8).sum()).collect();
        let kind = match chain {
            Chain::Walk(walk) => Kind::Walk(*walk),
            Chain::Metropolis(settings) => Kind::Metropolis(Acceptance::new(settings, goal, &legal)),
        };
        let offsets = Move::ALL.map(|step| size.blank_offset(step));
        Ok(Self { size, blank_home: goal.blank(), legal, offsets, stream_number: chain.stream_number(size), kind })
    }
}

/// A certain acceptance. The top 16 bits of a threshold meet the coin, and the other 32 settle a tie.
const CERTAIN: u64 = 1 << 48;

/// Marks for cells with 1 to 4 neighbours, spaced so that the difference of two adjacent cells' marks tells the ratio.
const DEGREE_MARKS: [u8; 5] = [0, 0, 3, 4, 6];

/// The chance of accepting a proposal. Apart from the tile's weight, it depends on three things: the ratio of the two
/// cells' degrees, whether the blank nears its home, and whether the tile nears its own. Together they are the
/// proposal's *case*, a number below 32. The first two follow from the difference of a *potential* of the two cells.
pub(crate) struct Acceptance {
    /// For each cell: four times its degree's mark, plus its distance from the blank's home, modulo 256.
    pub potentials: Vec<u8>,
    /// For each cell, its row and column.
    pub coordinates: Vec<[u16; 2]>,
    /// For each distinct weight, the threshold of each case.
    pub thresholds: Vec<[u64; 32]>,
    /// For each tile, by its home, where its weight is in `thresholds`.
    pub weight_numbers: Vec<u32>,
}

impl Acceptance {
    /// The case is the rise in potential, plus this, plus 1 if the tile moves away from its home.
    pub const CASE_OFFSET: u8 = 13;

    fn new(settings: &Metropolis, goal: &Board, legal: &[u8]) -> Self {
        let size = goal.size();
        let weight_of = |tile: u32| match &settings.tile_weights {
            Some(weights) if !weights.is_empty() => weights[tile.max(1) as usize - 1],
            _ => 1.0,
        };
        let mut weights: Vec<f64> = goal.tiles().iter().map(|&tile| weight_of(tile)).collect();
        weights.sort_unstable_by(f64::total_cmp);
        weights.dedup_by_key(|weight| weight.to_bits());
        let number_of = |weight: f64| weights.partition_point(|other| other.total_cmp(&weight).is_lt()) as u32;
        let potential = |cell: usize| {
            (4 * DEGREE_MARKS[legal[cell].count_ones() as usize]).wrapping_add(size.taxicab(cell, goal.blank()) as u8)
        };
        Self {
            potentials: (0..size.cells()).map(potential).collect(),
            coordinates: (0..size.cells())
                .map(|cell| <[usize; 2]>::from(size.row_and_column(cell)).map(|coordinate| coordinate as u16))
                .collect(),
            thresholds: weights.iter().map(|&weight| thresholds(settings, size, weight)).collect(),
            weight_numbers: goal.tiles().iter().map(|&tile| number_of(weight_of(tile))).collect(),
        }
    }

    /// The threshold for sliding the tile whose home is `home` from `target` into `blank`.
    #[inline(always)]
    pub fn threshold(&self, blank: usize, target: usize, direction: u8, home: usize) -> u64 {
        let axis = usize::from(direction >> 1 & 1);
        let ahead = i32::from(self.coordinates[target][axis]) - i32::from(self.coordinates[home][axis]);
        let moves_away = (if direction & 1 == 0 { ahead } else { -ahead }) <= 0;
        let rise = self.potentials[target].wrapping_sub(self.potentials[blank]);
        let case = rise.wrapping_add(Self::CASE_OFFSET + u8::from(moves_away));
        self.thresholds[self.weight_numbers[home] as usize][usize::from(case % 32)]
    }
}

fn thresholds(settings: &Metropolis, size: Size, tile_weight: f64) -> [u64; 32] {
    let mut table = [0; 32];
    for (from, to) in [(2, 2), (1, 2), (2, 1), (2, 3), (3, 2), (3, 4), (4, 3)] {
        let correction = if settings.hastings { from as f64 / to as f64 } else { 1.0 };
        let marks = i32::from(DEGREE_MARKS[to]) - i32::from(DEGREE_MARKS[from]);
        for (blank_change, tile_change) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let rise = tile_weight * f64::from(tile_change) + settings.blank_weight_on(size) * f64::from(blank_change);
            // `libm` gives the same bits on every platform, which the system's `exp` does not.
            let chance = (libm::exp(-settings.beta * rise) * correction).min(1.0);
            let case = 4 * marks + blank_change + i32::from(Acceptance::CASE_OFFSET) + i32::from(tile_change > 0);
            table[case as usize] = (chance * CERTAIN as f64) as u64;
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use taquin_core::{Goal, Scrambler};

    use super::*;

    #[test]
    fn every_allowed_direction_has_the_same_number_of_nibbles() {
        for allowed in 1..16_u8 {
            let nibbles = &DIRECTION[usize::from(allowed) << 4..][..16];
            for direction in 0..4 {
                let expected = usize::from(allowed >> direction & 1) * (16 / allowed.count_ones() as usize);
                assert_eq!(nibbles.iter().filter(|&&chosen| chosen == direction).count(), expected);
            }
        }
    }

    #[test]
    fn thresholds_follow_the_definition_for_any_shape_goal_and_weights() {
        for (width, height) in [(2, 1), (1, 5), (2, 2), (3, 2), (4, 4), (3, 7), (300, 2)] {
            let size = Size::new(width, height).unwrap();
            let goal = Scrambler::new(Goal::Last.board(size).unwrap(), 5).board(0);
            let weights: Vec<f64> = (1..size.cells()).map(|tile| 0.3 * (tile % 5) as f64).collect();
            let settings = Metropolis { beta: 0.8, tile_weights: Some(weights.clone()), ..Metropolis::default() };
            let Kind::Metropolis(acceptance) = Rules::new(&Chain::Metropolis(settings), &goal).unwrap().kind else {
                unreachable!()
            };
            let change = |from, to, home| size.taxicab(to, home) as f64 - size.taxicab(from, home) as f64;
            for (blank, home) in (0..size.cells()).flat_map(|blank| (0..size.cells()).map(move |home| (blank, home))) {
                for (step, target) in size.moves_from(blank).filter(|_| home != goal.blank()) {
                    let rise = weights[goal.tiles()[home] as usize - 1] * change(target, blank, home)
                        + change(blank, target, goal.blank()) / (width + height) as f64;
                    let degrees = size.moves_from(blank).count() as f64 / size.moves_from(target).count() as f64;
                    let found = acceptance.threshold(blank, target, step as u8, home) as f64 / CERTAIN as f64;
                    assert!((found - ((-0.8 * rise).exp() * degrees).min(1.0)).abs() < 1e-12);
                }
            }
        }
    }
}
