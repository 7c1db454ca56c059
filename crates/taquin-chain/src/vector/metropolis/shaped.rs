//! Tests proposals under any energy.
//!
//! The logarithm of a proposal's chance is a sum of five terms, each looked up as a 16-bit fixed-point number. That
//! gives the threshold to within a known error, and a coin that falls so near it is left to the plain engine.

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use super::proposal::{AcceptanceTest, Proposal};
use crate::acceptance::ShapedAcceptance;
use crate::rules::Rules;

/// With fewer bits after the point, too many coins would be in doubt.
const FRACTION_BITS: std::ops::RangeInclusive<u32> = 7..=12;

/// `2^(x - 1)` for `x` from 1 to 2, highest power first, and a bound on its relative error.
const POWER_OF_TWO: [f32; 4] = [0.078_024_45, -0.008_005_34, 0.477_770_17, 0.452_136_06];
const POWER_ERROR: f64 = 1e-4;

/// A table of 16-bit numbers.
struct WideTable<S: Simd>([Long<S>; 2]);

impl<S: Simd> WideTable<S> {
    fn new(simd: S, entries: &[i64]) -> Self {
        Self([0, 8].map(|shift| Long::new(simd, entries.len(), |index| (entries[index] >> shift) as u8)))
    }

    /// The entries with the bits of `flip` flipped, for the first half of the lanes and for the second.
    #[inline(always)]
    fn at(&self, index: S::u8s, flip: S::u8s) -> [S::i16s; 2] {
        let (first, second) = (self.0[0].at(index) ^ flip).interleave(self.0[1].at(index) ^ flip);
        [first.bitcast(), second.bitcast()]
    }
}

/// Each table holds what its term takes from the binary logarithm of the chance.
pub(crate) struct ShapedTest<S: Simd> {
    /// By home, for a tile that moves away from it.
    weight: WideTable<S>,
    /// By twice the tile's distance, plus 1 if it nears its home.
    shape: WideTable<S>,
    /// By the reversed pairs that the tile joins, or 16 plus those that it leaves.
    reversed: WideTable<S>,
    /// By cell, for the blank's being there.
    potential: WideTable<S>,
    /// By row: the number of its first cell.
    row_start: Short<S>,
    /// The width and height, or zeros if reversed pairs count for nothing.
    sides: [usize; 2],
    fraction_bits: u32,
    relative_error: f32,
}

/// The tables of weight, shape, reversed pairs and potential, as binary logarithms, and the bits after the point that
/// their sum has room for.
fn log_terms(rules: &Rules, shaped: &ShapedAcceptance) -> ([Vec<f64>; 4], u32) {
    let size = rules.size;
    let landscape = &shaped.landscape;
    // What a unit of energy takes from the binary logarithm of the chance.
    let bits = shaped.settings.beta / LN_2;
    let shape = |index: u32| {
        let before = index / 2;
        let after = if index % 2 == 1 { before.saturating_sub(1) } else { before + 1 };
        landscape.shape(after) - landscape.shape(before)
    };
    let longest = size.width().max(size.height()) as i32 - 1;
    let pairs = |index: i32| f64::from(if index < 16 { index.min(longest) } else { -(index - 16).min(longest) });
    let degree = |cell: usize| if shaped.settings.hastings { rules.legal[cell].count_ones().into() } else { 1.0 };
    let tables: [Vec<f64>; 4] = [
        landscape.weights.iter().map(|weight| weight * bits).collect(),
        (0..2 * (size.width() + size.height() - 1) as u32).map(|index| shape(index) * bits).collect(),
        (0..32).map(|index| pairs(index) * landscape.reversed * bits).collect(),
        (0..size.cells()).map(|cell| landscape.blank[cell] * bits + f64::log2(degree(cell))).collect(),
    ];
    let greatest = |terms: &[f64]| terms.iter().fold(0.0, |greatest, term| term.abs().max(greatest));
    let blank_steps = (0..size.cells()).flat_map(|cell| size.moves_from(cell).map(move |(_, next)| (cell, next)));
    let blank_steps: Vec<f64> = blank_steps.map(|(cell, next)| tables[3][next] - tables[3][cell]).collect();
    // The largest sum must fit a signed 16-bit number, with a little room for rounding.
    let largest_sum = tables[..3].iter().chain([&blank_steps]).map(|terms| greatest(terms)).sum::<f64>();
    let fraction_bits = (32_000.0 / largest_sum).log2() as u32;
    (tables, fraction_bits.min(*FRACTION_BITS.end()))
}

/// Whether the energy's terms are small enough for 16 bits to hold them precisely.
pub(crate) fn serves(rules: &Rules, shaped: &ShapedAcceptance) -> bool {
    let (_, fraction_bits) = log_terms(rules, shaped);
    FRACTION_BITS.contains(&fraction_bits)
}

impl<S: Simd> ShapedTest<S> {
    pub fn new(simd: S, rules: &Rules, shaped: &ShapedAcceptance) -> Self {
        let (tables, fraction_bits) = log_terms(rules, shaped);
        let unit = f64::from(1 << fraction_bits);
        let mut fixed = tables.map(|terms| terms.iter().map(|term| (term * unit).round() as i64).collect::<Vec<_>>());
        // For a tile that nears its home, the weight is negated by flipping its bits. That gives 1 too little, so the 1
        // is added to the shape's entries for such tiles.
        fixed[1].iter_mut().skip(1).step_by(2).for_each(|term| *term += 1);
        let [weight, shape, reversed, potential] = fixed.map(|terms| WideTable::new(simd, &terms));
        let size = rules.size;
        Self {
            weight,
            shape,
            reversed,
            potential,
            row_start: Short::new(simd, |row| row.wrapping_mul(size.width() as u8)),
            sides: if shaped.landscape.reversed == 0.0 { [0; 2] } else { [size.width(), size.height()] },
            fraction_bits,
            // Five terms, each rounded by up to half a unit.
            relative_error: ((2.5 / unit).exp2() - 1.0 + 2.0 * POWER_ERROR) as f32,
        }
    }

    /// The index into `reversed`. The usual sizes get copies whose loops are unrolled.
    #[inline(always)]
    fn reversals(&self, proposal: &Proposal<S>, cells: &[S::u8s]) -> S::u8s {
        match self.sides {
            [0, 0] => S::u8s::splat(proposal.tile.token(), 0),
            [4, 4] => Self::reversals_on::<4>([4, 4], proposal, cells),
            [5, 5] => Self::reversals_on::<5>([5, 5], proposal, cells),
            sides => Self::reversals_on::<16>(sides, proposal, cells),
        }
    }

    #[inline(always)]
    fn reversals_on<const LONGEST: usize>(
        [width, height]: [usize; 2],
        proposal: &Proposal<S>,
        cells: &[S::u8s],
    ) -> S::u8s {
        let Proposal { tile, axis, from, to, .. } = *proposal;
        let zero = S::u8s::splat(tile.token(), 0);
        // 1. Find the line across the tile's way in which its home lies, as a packed cell with all ones in the other
        //    half, and the places along that line of the tile and its home.
        let along = !axis;
        let line = tile | !axis;
        let place = from & along;
        let home = tile & along;
        // 2. Gather the tiles in that line. Past its end are values that are reversed with no tile.
        let mut others = [!zero; LONGEST];
        for (row, cells) in cells[..width * height].chunks_exact(width).enumerate() {
            let is_row = line.simd_eq((row << 4 | 15) as u8);
            for (column, &cell) in cells.iter().enumerate() {
                others[column] = is_row.select(cell, others[column]);
                others[row] = line.simd_eq((0xf0 | column) as u8).select(cell, others[row]);
            }
        }
        // 3. Count those whose homes are in the line too, and on the other side of the tile's.
        let mut count = zero;
        let mut places = zero;
        for &other in &others[..width.max(height)] {
            let its_place = along & places;
            let its_home = other & along;
            places += 0x11;
            let is_ahead = its_place.simd_gt(place) & its_home.simd_lt(home);
            let is_behind = its_place.simd_lt(place) & its_home.simd_gt(home);
            count = ((other | along).simd_eq(line) & (is_ahead | is_behind)).select(count + 1, count);
        }
        // 4. The pairs matter only if the move takes the tile into that line, or out of it.
        let joins = (to | along).simd_eq(line);
        let leaves = (from | along).simd_eq(line);
        joins.select(count, leaves.select(count + 16, zero))
    }

    /// Whether each coin is below `2^(16 - cost)`, and whether it is too near to tell.
    #[inline(always)]
    fn compare(&self, cost: S::i32s, coin: S::u32s) -> (u64, u64) {
        let simd = cost.token();
        let one = 1 << self.fraction_bits;
        // 1. Clamp the logarithm, and line its fraction up with a float's 23 bits of mantissa.
        let logarithm = (-cost).max(S::i32s::splat(simd, -30 * one)).min(S::i32s::splat(simd, one));
        let logarithm = logarithm << (23 - self.fraction_bits);
        // 2. Raise 2 to the fraction by a polynomial, and add the whole part to the float's exponent.
        let x: S::f32s = (logarithm & 0x007f_ffff | 0x3f80_0000).bitcast();
        let [a, b, c, d] = POWER_OF_TWO;
        let mantissa: S::i32s = (((x * a + b) * x + c) * x + d).bitcast();
        let threshold: S::f32s = (mantissa + (logarithm & !0x007f_ffff) + (16 << 23)).bitcast();
        // 3. Compare with the middle of the coin's interval.
        let gap = threshold - S::f32s::float_from(coin.cast_signed()) - 0.5;
        let is_below = gap.simd_gt(0.0).to_bitmask();
        let is_too_near = gap.abs().simd_lt(threshold * self.relative_error + 0.51).to_bitmask();
        (is_below, is_too_near)
    }
}

impl<S: Simd> AcceptanceTest<S> for ShapedTest<S> {
    const ALWAYS_MAY_UNDO: bool = false;

    #[inline(always)]
    fn accepts(&self, proposal: &Proposal<S>, cells: &[S::u8s], coin: [S::u8s; 2]) -> (S::mask8s, S::u8s) {
        let Proposal { tile, from, nears, blank, target, .. } = *proposal;
        let simd = tile.token();
        let zero = S::u8s::splat(simd, 0);

        // 1. Look up the five terms. `flip` is all ones, which is -1, where the tile nears its home.
        let row = from >> 4;
        let column = from & 15;
        let its_row = tile >> 4;
        let its_column = tile & 15;
        let distance = (row.max(its_row) - row.min(its_row)) + (column.max(its_column) - column.min(its_column));
        let flip = nears.select(!zero, zero);
        let weight = self.weight.at(self.row_start.at(its_row) + its_column, flip);
        let shape = self.shape.at(distance + distance - flip, zero);
        let reversed = self.reversed.at(self.reversals(proposal, cells), zero);
        let after = self.potential.at(target, zero);
        let before = self.potential.at(blank, zero);

        // 2. Add them in 16 bits, half the lanes at a time, and compare with the coins in 32, a quarter at a time.
        let coins = <[S::u8s; 2]>::from(coin[0].interleave(coin[1]));
        let mut accepted = 0;
        let mut in_doubt = 0;
        for half in 0..2 {
            let costs = (weight[half] + shape[half] + reversed[half] + after[half] - before[half]).widen();
            let coins = coins[half].bitcast::<S::u16s>().widen();
            let (first_accepted, first_in_doubt) = self.compare(costs.0, coins.0);
            let (second_accepted, second_in_doubt) = self.compare(costs.1, coins.1);
            accepted |= (first_accepted | second_accepted << S::i32s::LEN) << (half * S::i16s::LEN);
            in_doubt |= (first_in_doubt | second_in_doubt << S::i32s::LEN) << (half * S::i16s::LEN);
        }
        (S::mask8s::from_bitmask(simd, accepted), S::mask8s::from_bitmask(simd, in_doubt).select(zero, !zero))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_of_two_is_within_its_stated_error() {
        let [a, b, c, d] = POWER_OF_TWO;
        for x in (0..1 << FRACTION_BITS.end()).map(|step| 1.0 + step as f32 / (1 << FRACTION_BITS.end()) as f32) {
            let power = f64::from(((x * a + b) * x + c) * x + d);
            assert!((power / f64::from(x - 1.0).exp2() - 1.0).abs() < POWER_ERROR);
        }
    }
}
