//! Tests proposals under any terms, and at any temperature.
//!
//! A proposal's *cost* is what it takes from the binary logarithm of its chance. The terms of one tile are looked up as
//! 16-bit fixed-point numbers. Those of two tiles are counted, and weighed as floats. That gives the threshold to
//! within a known error, and a coin that falls so near it is left to the plain engine.
//!
//! A float is four bytes wide, so the lanes are compared a *quarter* at a time: first every fourth lane from 0, then
//! from 1, and so on. A quarter is picked out by shifts, which unlike widening never cross between a vector's halves.

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use super::cooling::{LaneBetas, greatest_beta};
use super::pairs;
use super::proposal::{AcceptanceTest, Proposal};
use super::taxicab::TaxicabTest;
use crate::acceptance::ShapedAcceptance;
use crate::rules::Rules;
use crate::vector::group::Group;

/// The cost of one unit of a 16-bit number. With a coarser one, too many coins would be in doubt.
const FINEST_UNIT: f64 = 1e-5;
const COARSEST_UNIT: f64 = 1.0 / 128.0;

/// With a greater cost for one pair, the rounding of floats would count.
const MOST_PAIR_COST: f64 = 64.0;

/// `2^(x - 1)` for `x` from 1 to 2, highest power first, and a bound on its relative error.
const POWER_OF_TWO: [f32; 4] = [0.078_024_45, -0.008_005_34, 0.477_770_17, 0.452_136_06];
const POWER_ERROR: f64 = 1e-4;

/// The Hastings correction is a whole number of these parts.
const CORRECTION_PARTS: u8 = 12;

/// A table of 16-bit numbers.
struct WideTable<S: Simd>([Long<S>; 2]);

impl<S: Simd> WideTable<S> {
    fn new(simd: S, entries: &[i64]) -> Self {
        Self([0, 8].map(|shift| Long::new(simd, entries.len(), |index| (entries[index] >> shift) as u8)))
    }

    /// The entries with the bits of `flip` flipped, for the even lanes and for the odd.
    #[inline(always)]
    fn at(&self, index: S::u8s, flip: S::u8s) -> [S::u16s; 2] {
        widen::<S>([self.0[0].at(index) ^ flip, self.0[1].at(index) ^ flip])
    }
}

/// Joins each lane's low and high bytes, for the even lanes and for the odd.
#[inline(always)]
fn widen<S: Simd>([low, high]: [S::u8s; 2]) -> [S::u16s; 2] {
    let low: S::u16s = low.bitcast();
    let high: S::u16s = high.bitcast();
    [(low & 0xff) | (high << 8), (low >> 8) | (high & 0xff00)]
}

/// A quarter of some signed bytes.
#[inline(always)]
fn quarter_of<S: Simd, const QUARTER: u32>(bytes: S::u8s) -> S::f32s {
    S::f32s::float_from((bytes.bitcast::<S::i32s>() << (24 - 8 * QUARTER)) >> 24)
}

pub(in crate::vector) struct ShapedTest<S: Simd> {
    /// By home, for a tile that moves away from it; `None` if all tiles weigh the same, which is then in `shape`.
    weight: Option<WideTable<S>>,
    /// By twice the tile's distance, plus 1 if it nears its home.
    shape: WideTable<S>,
    /// By cell, for the blank's being there.
    potential: WideTable<S>,
    /// What one unit of those three costs.
    unit: S::f32s,
    /// The cost of a reversed pair in any line and its extra at the edge, and those of squeeze and of shear. `None`
    /// stands for zeros.
    reversed: Option<[S::f32s; 2]>,
    strain: Option<[S::f32s; 2]>,
    /// By cell, its number of legal moves; and by the first of two such numbers less the second, plus twice the first:
    /// the Hastings correction in parts. `None` if it is not made.
    correction: Option<(Long<S>, Short<S>)>,
    cooling: Option<LaneBetas<S>>,
    /// By row: the number of its first cell.
    row_start: Short<S>,
    /// The width and the height, and the last cell as a packed one.
    sides: [usize; 2],
    last_cell: u8,
    relative_error: S::f32s,
    /// If the energy is the taxicab one: the far quicker test that serves a group whose tries have all cooled.
    taxicab: Option<TaxicabTest<S>>,
}

/// All that a block's comparisons need of one proposal, in every lane.
#[derive(Clone, Copy)]
struct Terms<S: Simd> {
    /// For the even lanes and the odd.
    of_tile: [S::u16s; 2],
    coins: [S::u16s; 2],
    /// All reversed pairs, and those at the edge.
    reversed: [S::u8s; 2],
    strain: [S::u8s; 2],
    correction: S::u8s,
}

/// The costs at a try's greatest beta.
struct Costs {
    /// The tables of weight, shape and potential.
    tables: [Vec<f64>; 3],
    /// The finest unit in which a sum of those fits.
    unit: f64,
    reversed: [f64; 2],
    strain: [f64; 2],
}

impl Costs {
    fn new(rules: &Rules, ShapedAcceptance { temperature, landscape, .. }: &ShapedAcceptance) -> Self {
        let size = rules.size;
        let per_energy = greatest_beta(&temperature.settings) / LN_2;
        // The weight of any one tile goes into the shape, and the table of weights holds how the others differ.
        let usual_weight = landscape.weights[usize::from(rules.blank_home == 0)];
        let weight = |home: usize| if home == rules.blank_home { 0.0 } else { landscape.weights[home] - usual_weight };
        let shape = |index: u32| {
            let before = index / 2;
            let farthest = (size.width() + size.height() - 2) as u32;
            let (after, sign) =
                if index % 2 == 1 { (before.saturating_sub(1), -1.0) } else { (farthest.min(before + 1), 1.0) };
            landscape.shape(after) - landscape.shape(before) + sign * usual_weight
        };
        // `pairs::strain` finds a squeeze of 1 at each wall of the tile's cell, which is where the blank is not.
        let walls = |cell: usize| f64::from(4 - rules.legal[cell].count_ones());
        let potential = |cell: usize| landscape.blank[cell] + landscape.strain[0] * walls(cell);
        let tables: [Vec<f64>; 3] = [
            (0..size.cells()).map(|home| weight(home) * per_energy).collect(),
            (0..2 * (size.width() + size.height() - 1) as u32).map(|index| shape(index) * per_energy).collect(),
            (0..size.cells()).map(|cell| potential(cell) * per_energy).collect(),
        ];
        let greatest = |terms: &[f64]| terms.iter().fold(0.0, |greatest, term| term.abs().max(greatest));
        let edges = (0..size.cells()).flat_map(|cell| size.moves_from(cell).map(move |(_, next)| (cell, next)));
        let blank_steps: Vec<f64> = edges.map(|(cell, next)| tables[2][next] - tables[2][cell]).collect();
        // The largest sum must fit a signed 16-bit number, with a little room for rounding.
        let largest_sum = greatest(&tables[0]) + greatest(&tables[1]) + greatest(&blank_steps);
        let unit = (largest_sum / 32_000.0).max(FINEST_UNIT);
        let [inner, outer] = landscape.reversed;
        Self {
            tables,
            unit,
            reversed: [inner * per_energy, (outer - inner) * per_energy],
            strain: landscape.strain.map(|weight| weight * per_energy),
        }
    }

    fn greatest_of_a_pair(&self) -> f64 {
        self.reversed.iter().chain(&self.strain).fold(0.0, |greatest, cost| cost.abs().max(greatest))
    }
}

/// Whether the energy's terms are small enough to be held precisely.
pub(in crate::vector) fn serves(rules: &Rules, shaped: &ShapedAcceptance) -> bool {
    let costs = Costs::new(rules, shaped);
    costs.unit <= COARSEST_UNIT && costs.greatest_of_a_pair() <= MOST_PAIR_COST
}

impl<S: Simd> ShapedTest<S> {
    pub fn new(simd: S, rules: &Rules, shaped: &ShapedAcceptance) -> Self {
        let size = rules.size;
        let costs = Costs::new(rules, shaped);
        let unit = costs.unit;
        let [weight, mut shape, potential] = costs
            .tables
            .each_ref()
            .map(|costs| costs.iter().map(|cost| (cost / unit).round() as i64).collect::<Vec<_>>());
        let has_weights = weight.iter().any(|&weight| weight != 0);
        // For a tile that nears its home, the weight is negated by flipping its bits. That gives 1 too little, so the 1
        // is added to the shape's entries for such tiles.
        shape.iter_mut().skip(1).step_by(2).for_each(|cost| *cost += i64::from(has_weights));

        let degree = Long::new(simd, size.cells(), |cell| rules.legal[cell].count_ones() as u8);
        let mut corrections = [0; 16];
        for (before, after) in (2..=4).flat_map(|before| (2..=4).map(move |after| (before, after))) {
            corrections[usize::from(3 * before - after)] = CORRECTION_PARTS * before / after;
        }
        let correction = (degree, Short::new(simd, |index| corrections[usize::from(index)]));
        // Three or four entries are each rounded by up to half a unit. The floats are rounded a few times over, and
        // hold at most the tables' costs and those of a few pairs for each cell of a line.
        let pairs = 4.0 * size.width().max(size.height()) as f64;
        let of_floats = 4.0 * f64::from(f32::EPSILON) * (32_000.0 * unit + pairs * costs.greatest_of_a_pair());
        let cost_error = if has_weights { 2.0 } else { 1.5 } * unit + of_floats;
        let unless_zero =
            |costs: [f64; 2]| (costs != [0.0; 2]).then(|| costs.map(|cost| S::f32s::splat(simd, cost as f32)));
        Self {
            weight: has_weights.then(|| WideTable::new(simd, &weight)),
            shape: WideTable::new(simd, &shape),
            potential: WideTable::new(simd, &potential),
            unit: S::f32s::splat(simd, unit as f32),
            reversed: unless_zero(costs.reversed),
            strain: unless_zero(costs.strain),
            correction: shaped.temperature.settings.hastings.then_some(correction),
            cooling: LaneBetas::new(simd, &shaped.temperature.settings),
            row_start: Short::new(simd, |row| row.wrapping_mul(size.width() as u8)),
            sides: [size.width(), size.height()],
            last_cell: ((size.height() - 1) << 4 | (size.width() - 1)) as u8,
            relative_error: S::f32s::splat(simd, (cost_error.exp2() - 1.0 + 1.1 * POWER_ERROR) as f32),
            taxicab: shaped.cooled_taxicab.as_ref().map(|acceptance| TaxicabTest::new(simd, acceptance)),
        }
    }

    /// The cost of the terms of one tile, in units, for the even lanes and the odd.
    #[inline(always)]
    fn of_tile(&self, proposal: &Proposal<S>) -> [S::u16s; 2] {
        let Proposal { tile, from, nears, blank, target, .. } = *proposal;
        let zero = S::u8s::splat(tile.token(), 0);
        let distance = pairs::gap::<S>(from >> 4, tile >> 4) + pairs::gap::<S>(from & 15, tile & 15);
        // All ones, which is -1, where the tile nears its home.
        let flip = nears.to_vector().cast_unsigned();
        let shape = self.shape.at(distance + distance - flip, zero);
        let after = self.potential.at(target, zero);
        let before = self.potential.at(blank, zero);
        let sum = [shape[0] + after[0] - before[0], shape[1] + after[1] - before[1]];
        let Some(weight) = &self.weight else { return sum };
        let weight = weight.at(self.row_start.at(tile >> 4) + (tile & 15), flip);
        [sum[0] + weight[0], sum[1] + weight[1]]
    }

    /// Counts the terms of two tiles that have any cost.
    #[inline(always)]
    fn count_pairs<const LONGEST: usize>(
        &self,
        sides: [usize; 2],
        proposal: &Proposal<S>,
        cells: &[S::u8s],
        terms: &mut Terms<S>,
    ) {
        let cells = &cells[..sides[0] * sides[1]];
        if self.reversed.is_some() {
            let all = pairs::reversals::<S, LONGEST>(sides, proposal, cells);
            let line = proposal.tile & proposal.axis;
            let is_on_edge = line.simd_eq(0) | line.simd_eq(proposal.axis & self.last_cell);
            terms.reversed = [all, all & is_on_edge.to_vector().cast_unsigned()];
        }
        if self.strain.is_some() {
            terms.strain = pairs::strain(sides, proposal, cells);
        }
    }

    /// For a quarter of the lanes, each in its own byte: all ones if the coin is below its threshold, and all ones if
    /// it is too near to tell.
    #[inline(always)]
    fn compare<const QUARTER: u32>(&self, group: usize, terms: &Terms<S>) -> [S::i32s; 2] {
        let simd = terms.correction.token();
        let parity = QUARTER as usize % 2;
        let shift = 16 - 16 * (QUARTER / 2);
        // 1. Add up the cost.
        let of_tile = (terms.of_tile[parity].bitcast::<S::i32s>() << shift) >> 16;
        let mut cost = S::f32s::float_from(of_tile) * self.unit;
        for (weights, counts) in [(&self.reversed, terms.reversed), (&self.strain, terms.strain)] {
            if let Some(weights) = weights {
                cost = quarter_of::<S, QUARTER>(counts[0]).mul_add(weights[0], cost);
                cost = quarter_of::<S, QUARTER>(counts[1]).mul_add(weights[1], cost);
            }
        }
        let mut error = self.relative_error;
        let mut least_error = S::f32s::splat(simd, 0.51);
        if let Some(betas) = &self.cooling {
            // Up to 1, `2^x - 1` is at most `x`. Past that, every coin is in doubt.
            let stray = cost.abs() * betas.spreads[group][QUARTER as usize];
            error = stray.mul_add(error + 1.0, error);
            least_error = stray.simd_gt(1.0).select(S::f32s::splat(simd, f32::INFINITY), least_error);
            cost *= betas.middles[group][QUARTER as usize];
        }
        // 2. Clamp it, and line the logarithm's fraction up with a float's 23 bits of mantissa. Raise 2 to that by a
        //    polynomial, and add the whole part to the float's exponent.
        let cost = cost.max(S::f32s::splat(simd, -3.0)).min(S::f32s::splat(simd, 30.0));
        let logarithm: S::i32s = (cost * -((1 << 23) as f32)).to_int();
        let x: S::f32s = (logarithm & 0x007f_ffff | 0x3f80_0000).bitcast();
        let [a, b, c, d] = POWER_OF_TWO;
        let mantissa: S::i32s = x.mul_add(a, b).mul_add(x, c).mul_add(x, d).bitcast();
        let mut threshold: S::f32s = (mantissa + (logarithm & !0x007f_ffff) + (16 << 23)).bitcast();
        if self.correction.is_some() {
            threshold *= quarter_of::<S, QUARTER>(terms.correction) * f32::from(CORRECTION_PARTS).recip();
        }
        // 3. Compare with the middle of the coin's interval.
        let coin = (terms.coins[parity].bitcast::<S::u32s>() << shift) >> 16;
        let gap = threshold - S::f32s::float_from(coin.cast_signed()) - 0.5;
        let is_too_near = gap.abs().simd_lt(threshold.mul_add(error, least_error));
        let own_byte = (0xff_u32 << (8 * QUARTER)).cast_signed();
        [gap.simd_gt(0.0).to_vector() & own_byte, is_too_near.to_vector() & own_byte]
    }
}

impl<S: Simd> AcceptanceTest<S> for ShapedTest<S> {
    const ALWAYS_MAY_UNDO: bool = false;

    #[inline(always)]
    fn begin_block(&mut self, groups: &[Group<S>], draws: usize) {
        if let Some(betas) = &mut self.cooling {
            betas.begin_block(groups, draws);
        }
    }

    #[inline(always)]
    fn accepts(
        &self,
        group: usize,
        proposal: &Proposal<S>,
        cells: &[S::u8s],
        coin: [S::u8s; 2],
    ) -> (S::mask8s, S::u8s) {
        if let Some(taxicab) = &self.taxicab
            && self.cooling.as_ref().is_none_or(|betas| betas.is_cooled[group])
        {
            return taxicab.accepts(group, proposal, cells, coin);
        }

        // 1. Find the terms. The usual sizes get copies whose loops are unrolled.
        let zero = S::u8s::splat(proposal.tile.token(), 0);
        let of_tile = self.of_tile(proposal);
        let mut terms =
            Terms { of_tile, coins: widen::<S>(coin), reversed: [zero; 2], strain: [zero; 2], correction: zero };
        match self.sides {
            [4, 4] => self.count_pairs::<4>([4, 4], proposal, cells, &mut terms),
            [5, 5] => self.count_pairs::<5>([5, 5], proposal, cells, &mut terms),
            sides => self.count_pairs::<16>(sides, proposal, cells, &mut terms),
        }
        if let Some((degree, correction)) = &self.correction {
            let before = degree.at(proposal.blank);
            terms.correction = correction.at(before + before + before - degree.at(proposal.target));
        }

        // 2. Compare with the coins.
        let a = self.compare::<0>(group, &terms);
        let b = self.compare::<1>(group, &terms);
        let c = self.compare::<2>(group, &terms);
        let d = self.compare::<3>(group, &terms);
        let accepted: S::i8s = (a[0] | b[0] | c[0] | d[0]).bitcast();
        let in_doubt: S::u8s = (a[1] | b[1] | c[1] | d[1]).bitcast();
        (accepted.simd_lt(0), !in_doubt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_of_two_is_within_its_stated_error() {
        let [a, b, c, d] = POWER_OF_TWO;
        for x in (0..1 << 16).map(|step| 1.0 + step as f32 / (1 << 16) as f32) {
            let power = f64::from(((x * a + b) * x + c) * x + d);
            assert!((power / f64::from(x - 1.0).exp2() - 1.0).abs() < POWER_ERROR);
        }
    }
}
