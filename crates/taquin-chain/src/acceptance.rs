//! Metropolis's chance of accepting a proposal, as an integer *threshold*.
//!
//! A proposal is accepted if a uniform 48-bit number is below its threshold. The top 16 bits of that number are the
//! *coin*, which nearly always decides. The other 32 are drawn only when the coin ties.

use taquin_core::{Board, Size};

use crate::{Energy, Landscape, Metropolis};

/// The threshold of a proposal that is always accepted.
pub(crate) const CERTAIN: u64 = 1 << 48;

#[inline(always)]
pub(crate) fn threshold_of(chance: f64) -> u64 {
    (chance * CERTAIN as f64) as u64
}

/// The number of legal moves from each of two cells, given every cell's legal directions.
#[inline(always)]
pub(crate) fn degrees(legal: &[u8], cells: [usize; 2]) -> [u32; 2] {
    // A table, since the baseline x86 has no instruction that counts bits.
    const DIRECTIONS_IN_SET: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    cells.map(|cell| DIRECTIONS_IN_SET[usize::from(legal[cell] & 15)].into())
}

/// Marks for cells with 1 to 4 neighbours, spaced so that the difference of two adjacent cells' marks tells the ratio.
const DEGREE_MARKS: [u8; 5] = [0, 0, 3, 4, 6];

/// How Metropolis turns a rise in energy into a threshold, at each step of a try.
pub(crate) struct Temperature {
    /// Beta once any cooling is over.
    pub beta: f64,
    /// All but the energy, which is left as the default.
    pub settings: Metropolis,
    /// Beta at the first steps of cooling. Every try needs them, and a power takes longer than the rest of a step.
    betas: Vec<f64>,
    /// The Hastings correction in units of the coin, by the degrees before and after. It spares a division.
    corrections: [[f64; 5]; 5],
}

impl Temperature {
    const BETAS_KEPT: u64 = 1 << 17;

    /// That of these settings, with this beta in place of theirs.
    pub fn new(&Metropolis { hastings, undo, cooling, .. }: &Metropolis, beta: f64) -> Self {
        let settings = Metropolis { beta, hastings, undo, cooling, energy: Energy::default() };
        let kept = cooling.map_or(0, |cooling| cooling.steps.min(Self::BETAS_KEPT));
        let betas = (0..kept).map(|steps| settings.beta_after(steps)).collect();
        let corrections =
            [0, 1, 2, 3, 4].map(|before| [0, 1, 2, 3, 4].map(|after| settings.correction([before, after]) * 65_536.0));
        Self { beta, settings, betas, corrections }
    }

    /// The threshold of a move of the blank between two cells, after so many steps, or any other that is on the same
    /// side of `coin`.
    #[inline(always)]
    pub fn threshold(&self, legal: &[u8], cells: [usize; 2], rise: f64, steps: u64, coin: u16) -> u64 {
        let kept = usize::try_from(steps).ok().and_then(|steps| self.betas.get(steps));
        let cost = kept.copied().unwrap_or_else(|| self.settings.beta_after(steps)) * rise;
        let degrees = degrees(legal, cells);
        // Two bounds spare computing the exponential for nearly every proposal: `exp(x)` is never below its cubic
        // Taylor polynomial, for `x` or for `-x`. Both sides are in units of the coin.
        let correction = self.corrections[degrees[0] as usize][degrees[1] as usize];
        let coin = f64::from(coin);
        let even = 1.0 + cost * cost * 0.5;
        let odd = cost + cost * cost * cost * (1.0 / 6.0);
        let is_accepted = (even - odd) * correction > coin + 2.0;
        let is_rejected = coin * (even + odd) > correction + 1.0;
        if is_accepted == is_rejected {
            return threshold_of(self.settings.chance(cost, degrees));
        }
        u64::from(is_accepted) * CERTAIN
    }
}

/// Metropolis with any terms and settings. A proposal's threshold is worked out when it is made.
pub(crate) struct ShapedAcceptance {
    pub temperature: Temperature,
    pub landscape: Landscape,
    /// If the energy is the taxicab one: its thresholds once any cooling is over.
    pub cooled_taxicab: Option<TaxicabAcceptance>,
}

/// The chance of accepting a proposal under the taxicab energy. It depends on three things: the ratio of the two cells'
/// degrees, whether the blank nears its home, and whether the tile nears its own. Together they are the proposal's
/// *case*, a number below 32. The first two follow from the difference of a *potential* of the two cells.
pub(crate) struct TaxicabAcceptance {
    /// For each cell: four times its degree's mark, plus its distance from the blank's home, modulo 256.
    pub potentials: Vec<u8>,
    /// For each cell, its row and column.
    coordinates: Vec<[u16; 2]>,
    /// The threshold of each case.
    pub thresholds: [u64; 32],
}

impl TaxicabAcceptance {
    /// The case is the rise in potential, plus this, plus 1 if the tile moves away from its home.
    pub const CASE_OFFSET: u8 = 13;

    pub fn new(settings: &Metropolis, goal: &Board, legal: &[u8]) -> Self {
        let size = goal.size();
        let potential = |cell: usize| {
            let mark = DEGREE_MARKS[legal[cell].count_ones() as usize];
            (4 * mark).wrapping_add(size.taxicab(cell, goal.blank()) as u8)
        };
        Self {
            potentials: (0..size.cells()).map(potential).collect(),
            coordinates: size.coordinates(),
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

/// The threshold of each case, found by going through the degrees that two adjacent cells can have.
fn thresholds(settings: &Metropolis, size: Size) -> [u64; 32] {
    let mut table = [0; 32];
    for (from, to) in [(2, 2), (1, 2), (2, 1), (2, 3), (3, 2), (3, 4), (4, 3)] {
        let marks = i32::from(DEGREE_MARKS[to]) - i32::from(DEGREE_MARKS[from]);
        for (blank_change, tile_change) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let rise = f64::from(tile_change) + settings.energy.blank_weight_on(size) * f64::from(blank_change);
            let chance = settings.chance(settings.beta * rise, [from as u32, to as u32]);
            let case =
                4 * marks + blank_change + i32::from(TaxicabAcceptance::CASE_OFFSET) + i32::from(tile_change > 0);
            table[case as usize] = threshold_of(chance);
        }
    }
    table
}
