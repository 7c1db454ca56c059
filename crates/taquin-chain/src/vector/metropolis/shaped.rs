//! Judges proposals under any energy.
//!
//! The logarithm of a proposal's chance is a sum of five terms, each looked up as a 16-bit fixed-point number. That
//! gives the threshold to within a known error, and a coin that falls so near it is left to the plain engine.

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use super::{Judge, Proposal};
use crate::rules::{Rules, Shaped};

/// With fewer bits after the point, too many coins would be in doubt.
const FRACTION_BITS: std::ops::RangeInclusive<u32> = 7..=12;

/// `2^(x - 1)` for `x` from 1 to 2, highest power first, and a bound on its relative error.
const POWER_OF_TWO: [f32; 4] = [0.078_024_45, -0.008_005_34, 0.477_770_17, 0.452_136_06];
const POWER_ERROR: f64 = 1e-4;

/// A table of 16-bit numbers.
struct Wide<S: Simd>([Long<S>; 2]);

impl<S: Simd> Wide<S> {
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
pub(in crate::vector) struct ShapedJudge<S: Simd> {
    /// By home, for a tile that moves away from it.
    weight: Wide<S>,
    /// By twice the tile's distance, plus 1 if it nears its home.
    shape: Wide<S>,
    /// By the reversed pairs that the tile joins, or 16 plus those that it leaves.
    reversed: Wide<S>,
    /// By cell, for the blank's being there.
    potential: Wide<S>,
    row_start: Short<S>,
    /// The width and height, or zeros if reversed pairs count for nothing.
    sides: [usize; 2],
    fraction_bits: u32,
    relative_error: f32,
}

/// The four tables in bits, and the bits after the point that their sum has room for.
fn tables(rules: &Rules, shaped: &Shaped) -> ([Vec<f64>; 4], u32) {
    let (size, landscape, bits) = (rules.size, &shaped.landscape, shaped.settings.beta / LN_2);
    let shape = |index: u32| {
        let before = index / 2;
        landscape.shape(if index % 2 == 1 { before.saturating_sub(1) } else { before + 1 }) - landscape.shape(before)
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
    let reach = tables[..3].iter().chain([&blank_steps]).map(|terms| greatest(terms)).sum::<f64>();
    (tables, ((32_000.0 / reach).log2() as u32).min(*FRACTION_BITS.end()))
}

pub(in crate::vector) fn serves(rules: &Rules, shaped: &Shaped) -> bool {
    FRACTION_BITS.contains(&tables(rules, shaped).1)
}

impl<S: Simd> ShapedJudge<S> {
    pub fn new(simd: S, rules: &Rules, shaped: &Shaped) -> Self {
        let (tables, fraction_bits) = tables(rules, shaped);
        let unit = f64::from(1 << fraction_bits);
        let mut fixed = tables.map(|terms| terms.iter().map(|term| (term * unit).round() as i64).collect::<Vec<_>>());
        // Flipping a weight's bits negates it but for 1, which is made up here.
        fixed[1].iter_mut().skip(1).step_by(2).for_each(|term| *term += 1);
        let [weight, shape, reversed, potential] = fixed.map(|terms| Wide::new(simd, &terms));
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
        // The tile's home line across its way, as a packed cell with all ones in the other half.
        let (along, line) = (!axis, tile | !axis);
        let (place, home) = (from & along, tile & along);
        // The tiles along that line, and past its end, ones that are reversed with none.
        let mut others = [!zero; LONGEST];
        for (row, cells) in cells[..width * height].chunks_exact(width).enumerate() {
            let is_row = line.simd_eq((row << 4 | 15) as u8);
            for (column, &cell) in cells.iter().enumerate() {
                others[column] = is_row.select(cell, others[column]);
                others[row] = line.simd_eq((0xf0 | column) as u8).select(cell, others[row]);
            }
        }
        let (mut count, mut places) = (zero, zero);
        for &other in &others[..width.max(height)] {
            let (its_place, its_home) = (along & places, other & along);
            places += 0x11;
            let is_ahead = its_place.simd_gt(place) & its_home.simd_lt(home);
            let is_behind = its_place.simd_lt(place) & its_home.simd_gt(home);
            count = ((other | along).simd_eq(line) & (is_ahead | is_behind)).select(count + 1, count);
        }
        (to | along).simd_eq(line).select(count, (from | along).simd_eq(line).select(count + 16, zero))
    }

    /// Whether each coin is below `2^(16 - cost)`, and whether it is too near to tell.
    #[inline(always)]
    fn compare(&self, cost: S::i32s, coin: S::u32s) -> (u64, u64) {
        let (simd, one) = (cost.token(), 1 << self.fraction_bits);
        let logarithm = (-cost).max(S::i32s::splat(simd, -30 * one)).min(S::i32s::splat(simd, one));
        let logarithm = logarithm << (23 - self.fraction_bits);
        let x: S::f32s = (logarithm & 0x007f_ffff | 0x3f80_0000).bitcast();
        let [a, b, c, d] = POWER_OF_TWO;
        let mantissa: S::i32s = (((x * a + b) * x + c) * x + d).bitcast();
        let threshold: S::f32s = (mantissa + (logarithm & !0x007f_ffff) + (16 << 23)).bitcast();
        let gap = threshold - S::f32s::float_from(coin.cast_signed()) - 0.5;
        (gap.simd_gt(0.0).to_bitmask(), gap.abs().simd_lt(threshold * self.relative_error + 0.51).to_bitmask())
    }
}

impl<S: Simd> Judge<S> for ShapedJudge<S> {
    const ALWAYS_MAY_UNDO: bool = false;

    #[inline(always)]
    fn judge(&self, proposal: &Proposal<S>, cells: &[S::u8s], coin: [S::u8s; 2]) -> (S::mask8s, S::u8s) {
        let Proposal { tile, from, nears, blank, target, .. } = *proposal;
        let (simd, zero) = (tile.token(), S::u8s::splat(tile.token(), 0));
        let (row, column, its_row, its_column) = (from >> 4, from & 15, tile >> 4, tile & 15);
        let distance = (row.max(its_row) - row.min(its_row)) + (column.max(its_column) - column.min(its_column));
        let flip = nears.select(!zero, zero);
        let weight = self.weight.at(self.row_start.at(its_row) + its_column, flip);
        let shape = self.shape.at(distance + distance - flip, zero);
        let reversed = self.reversed.at(self.reversals(proposal, cells), zero);
        let (after, before) = (self.potential.at(target, zero), self.potential.at(blank, zero));

        let coins = <[S::u8s; 2]>::from(coin[0].interleave(coin[1]));
        let (mut accepted, mut in_doubt) = (0, 0);
        for half in 0..2 {
            let costs = (weight[half] + shape[half] + reversed[half] + after[half] - before[half]).widen();
            let coins = coins[half].bitcast::<S::u16s>().widen();
            let (first, second) = (self.compare(costs.0, coins.0), self.compare(costs.1, coins.1));
            accepted |= (first.0 | second.0 << S::i32s::LEN) << (half * S::i16s::LEN);
            in_doubt |= (first.1 | second.1 << S::i32s::LEN) << (half * S::i16s::LEN);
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
