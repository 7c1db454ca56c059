//! Each lane's beta while its try cools.
//!
//! Lanes are at different steps of their tries. Each is given one beta for a whole block, with a bound on how far the
//! true one strays from it. That widens the doubt about a coin, but over a whole try, only by as much as beta changes.

use fearless_simd::prelude::*;

use crate::Metropolis;
use crate::vector::group::Group;
use crate::vector::kernel::GROUPS;

/// Beta is tabled at no more than so many steps, evenly spaced.
const ENTRIES: u64 = 1 << 14;

/// Betas are kept as shares of the greatest that a try has.
pub(super) struct LaneBetas<S: Simd> {
    /// At every `1 << stride_bits` steps, up to and past the end of cooling.
    table: Vec<f32>,
    stride_bits: u32,
    cooling_steps: u64,
    /// By group, and by a lane's place among four: its beta in this block, and how far that may be out.
    pub middles: [[S::f32s; 4]; GROUPS],
    pub spreads: [[S::f32s; 4]; GROUPS],
    /// By group: whether all its tries have cooled.
    pub is_cooled: [bool; GROUPS],
}

/// The greatest beta of a try.
pub(super) fn greatest_beta(settings: &Metropolis) -> f64 {
    settings.beta.max(settings.beta_after(0))
}

impl<S: Simd> LaneBetas<S> {
    /// `None` if beta never changes.
    pub fn new(simd: S, settings: &Metropolis) -> Option<Self> {
        let steps = settings.cooling.filter(|_| settings.beta_after(0) != settings.beta)?.steps;
        let stride_bits = steps.div_ceil(ENTRIES).next_power_of_two().ilog2();
        let share = |entry: u64| settings.beta_after(entry.saturating_mul(1 << stride_bits)) / greatest_beta(settings);
        let table = (0..=steps.div_ceil(1 << stride_bits)).map(|entry| share(entry) as f32).collect();
        let zeros = [[S::f32s::splat(simd, 0.0); 4]; GROUPS];
        Some(Self { table, stride_bits, cooling_steps: steps, middles: zeros, spreads: zeros, is_cooled: [false; _] })
    }

    /// Sets every lane's beta for a block of so many draws. Beta only rises or only falls, so its ends bound it.
    #[inline(always)]
    pub fn begin_block(&mut self, groups: &[Group<S>], draws: usize) {
        let simd = self.middles[0][0].token();
        let last = self.table.len() as u64 - 1;
        for (number, group) in groups.iter().enumerate() {
            self.is_cooled[number] = group.lanes_before(self.cooling_steps) == 0;
            if self.is_cooled[number] {
                self.middles[number] = [S::f32s::splat(simd, self.table[last as usize]); 4];
                self.spreads[number] = [S::f32s::splat(simd, 0.0); 4];
                continue;
            }
            for lane in 0..S::u8s::LEN {
                let steps = group.steps(lane);
                let first = self.table[(steps >> self.stride_bits).min(last) as usize];
                let end = self.table[(((steps + draws as u64) >> self.stride_bits) + 1).min(last) as usize];
                self.middles[number][lane % 4][lane / 4] = (first + end) / 2.0;
                self.spreads[number][lane % 4][lane / 4] = (first - end).abs() / 2.0;
            }
        }
    }
}
