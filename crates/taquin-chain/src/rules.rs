//! A chain's settings as integer tables, which every engine shares.
//!
//! A *direction* is a [`Move`]'s number, and a set of directions is a mask of four bits.

use taquin_core::{Board, Move, Size};

use crate::{Chain, ChainError, Landscape, Metropolis, Walk};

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
    /// Whether a step may undo the move of the step before.
    pub may_undo: bool,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Walk(Walk),
    Metropolis(Box<Acceptance>),
    Shaped(Box<Shaped>),
}

impl Rules {
    pub fn new(chain: &Chain, goal: &Board) -> Result<Self, ChainError> {
        let size = goal.size();
        chain.validate(goal)?;
        let legal: Vec<u8> = (0..size.cells()).map(|cell| size.legal_moves(cell)).collect();
        let (may_undo, kind) = match chain {
            Chain::Walk(walk) => (walk.history == 0, Kind::Walk(*walk)),
            Chain::Metropolis(settings) => {
                let landscape = settings.energy.on(goal)?;
                let kind = if settings.is_plain() {
                    Kind::Metropolis(Box::new(Acceptance::new(settings, goal, &legal, landscape.coordinates)))
                } else {
                    Kind::Shaped(Box::new(Shaped::new(settings, landscape)))
                };
                (settings.undo, kind)
            }
        };
        let (offsets, stream_number) = (Move::ALL.map(|step| size.blank_offset(step)), chain.stream_number(size));
        Ok(Self { size, blank_home: goal.blank(), legal, offsets, stream_number, may_undo, kind })
    }

    /// The legal directions among `onward`. At the end of a board of one line there may be none, and then any will do.
    #[inline(always)]
    pub fn proposable(&self, blank: usize, onward: u8) -> u8 {
        let legal = self.legal[blank];
        if legal & onward == 0 { legal } else { legal & onward }
    }

    /// The number of legal moves from each cell.
    #[inline(always)]
    fn degrees(&self, cells: [usize; 2]) -> [u32; 2] {
        cells.map(|cell| self.legal[cell].count_ones())
    }

    /// The first steps of a try, in which its temperature changes.
    pub fn cooling_steps(&self) -> u64 {
        let Kind::Shaped(shaped) = &self.kind else { return 0 };
        shaped.settings.cooling.map_or(0, |cooling| cooling.steps)
    }
}

/// A certain acceptance. The top 16 bits of a threshold meet the coin, and the other 32 settle a tie.
pub(crate) const CERTAIN: u64 = 1 << 48;

#[inline(always)]
fn threshold_of(chance: f64) -> u64 {
    (chance * CERTAIN as f64) as u64
}

/// Marks for cells with 1 to 4 neighbours, spaced so that the difference of two adjacent cells' marks tells the ratio.
const DEGREE_MARKS: [u8; 5] = [0, 0, 3, 4, 6];

/// Metropolis with any settings. A proposal's threshold is worked out when it is made.
pub(crate) struct Shaped {
    pub settings: Metropolis,
    pub landscape: Landscape,
    /// Beta at the first steps of cooling. Every try needs them, and a power takes longer than the rest of a step.
    betas: Vec<f64>,
}

impl Shaped {
    const BETAS_KEPT: u64 = 1 << 17;

    fn new(settings: &Metropolis, landscape: Landscape) -> Self {
        let kept = settings.cooling.map_or(0, |cooling| cooling.steps.min(Self::BETAS_KEPT));
        Self {
            settings: settings.clone(),
            landscape,
            betas: (0..kept).map(|steps| settings.beta_after(steps)).collect(),
        }
    }

    /// The threshold for sliding the tile in `target` into `blank`, or any other that is on the same side of `coin`.
    #[inline(always)]
    pub fn threshold(&self, rules: &Rules, homes: &[u32], [blank, target]: [usize; 2], steps: u64, coin: u16) -> u64 {
        let kept = usize::try_from(steps).ok().and_then(|steps| self.betas.get(steps));
        let cost = kept.copied().unwrap_or_else(|| self.settings.beta_after(steps))
            * self.landscape.rise(homes, blank, target);
        let degrees = rules.degrees([blank, target]);
        // Two bounds on the exponential spare computing it for most proposals.
        let (correction, coin) = (self.settings.correction(degrees) * 65_536.0, f64::from(coin));
        if (1.0 - cost) * correction > coin + 2.0 {
            CERTAIN
        } else if cost > 0.0 && coin * (1.0 + cost * (1.0 + cost * (0.5 + cost / 6.0))) > correction + 1.0 {
            0
        } else {
            threshold_of(self.settings.chance(cost, degrees))
        }
    }

    /// The exact threshold once cooling is over, for a tile that would be part of so many reversed pairs in its home line.
    #[cfg(feature = "gpu")]
    pub fn cooled_threshold(&self, rules: &Rules, [blank, target]: [usize; 2], home: usize, pairs: u32) -> u64 {
        let cost = self.settings.beta * self.landscape.rise_with_pairs(blank, target, home, pairs);
        threshold_of(self.settings.chance(cost, rules.degrees([blank, target])))
    }
}

/// The chance of accepting a proposal under the plain energy. It depends on three things: the ratio of the two cells'
/// degrees, whether the blank nears its home, and whether the tile nears its own. Together they are the proposal's
/// *case*, a number below 32. The first two follow from the difference of a *potential* of the two cells.
pub(crate) struct Acceptance {
    /// For each cell: four times its degree's mark, plus its distance from the blank's home, modulo 256.
    pub potentials: Vec<u8>,
    /// For each cell, its row and column.
    coordinates: Vec<[u16; 2]>,
    /// The threshold of each case.
    pub thresholds: [u64; 32],
}

impl Acceptance {
    /// The case is the rise in potential, plus this, plus 1 if the tile moves away from its home.
    pub const CASE_OFFSET: u8 = 13;

    fn new(settings: &Metropolis, goal: &Board, legal: &[u8], coordinates: Vec<[u16; 2]>) -> Self {
        let size = goal.size();
        let potential = |cell: usize| {
            (4 * DEGREE_MARKS[legal[cell].count_ones() as usize]).wrapping_add(size.taxicab(cell, goal.blank()) as u8)
        };
        Self {
            potentials: (0..size.cells()).map(potential).collect(),
            coordinates,
            thresholds: thresholds(settings, size),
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
        self.thresholds[usize::from(case % 32)]
    }
}

fn thresholds(settings: &Metropolis, size: Size) -> [u64; 32] {
    let mut table = [0; 32];
    for (from, to) in [(2, 2), (1, 2), (2, 1), (2, 3), (3, 2), (3, 4), (4, 3)] {
        let marks = i32::from(DEGREE_MARKS[to]) - i32::from(DEGREE_MARKS[from]);
        for (blank_change, tile_change) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let rise = f64::from(tile_change) + settings.energy.blank_weight_on(size) * f64::from(blank_change);
            let chance = settings.chance(settings.beta * rise, [from as u32, to as u32]);
            let case = 4 * marks + blank_change + i32::from(Acceptance::CASE_OFFSET) + i32::from(tile_change > 0);
            table[case as usize] = threshold_of(chance);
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
    fn thresholds_follow_the_definition_for_any_shape_and_goal() {
        for (width, height) in [(2, 1), (1, 5), (2, 2), (3, 2), (4, 4), (3, 7), (300, 2)] {
            let size = Size::new(width, height).unwrap();
            let goal = Scrambler::new(Goal::Last.board(size).unwrap(), 5).board(0);
            let settings = Metropolis { beta: 0.8, ..Metropolis::default() };
            let Kind::Metropolis(acceptance) = Rules::new(&Chain::Metropolis(settings), &goal).unwrap().kind else {
                unreachable!()
            };
            let change = |from, to, home| size.taxicab(to, home) as f64 - size.taxicab(from, home) as f64;
            for (blank, home) in (0..size.cells()).flat_map(|blank| (0..size.cells()).map(move |home| (blank, home))) {
                for (step, target) in size.moves_from(blank).filter(|_| home != goal.blank()) {
                    let rise =
                        change(target, blank, home) + change(blank, target, goal.blank()) / (width + height) as f64;
                    let degrees = size.moves_from(blank).count() as f64 / size.moves_from(target).count() as f64;
                    let found = acceptance.threshold(blank, target, step as u8, home) as f64 / CERTAIN as f64;
                    assert!((found - ((-0.8 * rise).exp() * degrees).min(1.0)).abs() < 1e-12);
                }
            }
        }
    }
}
