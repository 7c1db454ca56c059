//! One vector's worth of jobs, and the moving of jobs in and out of its lanes.

use std::num::Wrapping;

use fearless_simd::prelude::*;

use super::Kernel;
use crate::job::Job;
use crate::plain::count_misplaced;
use crate::rules::Rules;
use crate::stream::next_word;

/// The lanes of the widest vector.
const MAX_LANES: usize = 64;

/// The state of every try in a group.
#[derive(Clone)]
pub(super) struct Lanes<S: Simd> {
    /// A generator's words are four times as wide as a lane, so each quarter of the lanes has its own vectors.
    streams: [[S::u32s; 4]; 4],
    pub blank: S::u8s,
    /// Whatever else the kernel keeps, a byte for each lane in each row.
    pub rows: Vec<S::u8s>,
}

impl<S: Simd> Lanes<S> {
    /// Draws a word from each lane's stream for every four rows of `bytes`, and puts its bytes there, lowest first.
    #[inline(always)]
    pub fn draw(&mut self, bytes: &mut [S::u8s]) {
        let [mut a, mut b, mut c, mut d] = self.streams;
        for bytes in bytes.as_chunks_mut::<4>().0 {
            let (even_ab, odd_ab) = next_bytes::<S>(&mut a).deinterleave(next_bytes::<S>(&mut b));
            let (even_cd, odd_cd) = next_bytes::<S>(&mut c).deinterleave(next_bytes::<S>(&mut d));
            (bytes[0], bytes[2]) = even_ab.deinterleave(even_cd);
            (bytes[1], bytes[3]) = odd_ab.deinterleave(odd_cd);
        }
        self.streams = [a, b, c, d];
    }
}

#[inline(always)]
fn next_bytes<S: Simd>(stream: &mut [S::u32s; 4]) -> S::u8s {
    next_word::<_, u32>(stream).bitcast()
}

pub(super) struct Group<S: Simd> {
    pub lanes: Lanes<S>,
    /// Set by the kernel: how many of the block's draws were not steps.
    pub redraws: S::u8s,
    /// Set by the kernel: a bit for each lane that the plain engine must run through the block.
    pub suspects: u64,
    block_start: Lanes<S>,
    jobs: Vec<Option<Job>>,
    /// A bit for each lane that has a job. The others run on harmlessly.
    occupied: u64,
    /// The steps that each lane may still take before the plain engine must look at it.
    allowance: [i32; MAX_LANES],
}

impl<S: Simd> Group<S> {
    pub fn new(simd: S, rows: usize) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let lanes = Lanes { streams: [[zero.bitcast(); 4]; 4], blank: zero, rows: vec![zero; rows] };
        let jobs = (0..S::u8s::LEN).map(|_| None).collect();
        Self { block_start: lanes.clone(), lanes, redraws: zero, suspects: 0, jobs, occupied: 0, allowance: [0; _] }
    }

    pub fn is_full(&self) -> bool {
        self.occupied.count_ones() as usize == S::u8s::LEN
    }

    /// Puts a job into a free lane.
    pub fn insert(&mut self, kernel: &impl Kernel<S>, rules: &Rules, job: Job) {
        let lane = self.occupied.trailing_ones() as usize;
        for (words, word) in self.lanes.streams[lane / S::u32s::LEN].iter_mut().zip(job.run.at.stream) {
            words[lane % S::u32s::LEN] = word.0;
        }
        self.lanes.blank[lane] = job.run.at.blank as u8;
        kernel.load(rules, &job.run, &mut self.lanes, lane);
        self.allowance[lane] = job.allowance() as i32;
        self.jobs[lane] = Some(job);
        self.occupied |= 1 << lane;
    }

    #[inline(always)]
    pub fn begin_block(&mut self) {
        self.block_start.streams = self.lanes.streams;
        self.block_start.blank = self.lanes.blank;
        self.block_start.rows.copy_from_slice(&self.lanes.rows);
    }

    /// Charges a block of so many draws to the lanes that are not suspect, and returns their steps.
    #[inline(always)]
    pub fn end_block(&mut self, draws: usize) -> u64 {
        let simd = self.redraws.token();
        let mut total = S::i32s::splat(simd, 0);
        let (low, high) = self.redraws.widen();
        let quarters: [S::u32s; 4] = [low.widen().0, low.widen().1, high.widen().0, high.widen().1];
        for (quarter, redraws) in quarters.into_iter().enumerate() {
            let first = quarter * S::i32s::LEN;
            let stored = &mut self.allowance[first..first + S::i32s::LEN];
            let allowance = S::i32s::from_slice(simd, stored);
            self.suspects |= allowance.simd_le(draws as i32).to_bitmask() << first;
            let charged = S::mask32s::from_bitmask(simd, (self.occupied & !self.suspects) >> first);
            let steps = charged.select(-redraws.bitcast::<S::i32s>() + draws as i32, S::i32s::splat(simd, 0));
            (allowance - steps).store_slice(stored);
            total += steps;
        }
        self.suspects &= self.occupied;
        total.reduce_sum() as u64
    }

    /// Takes out a suspect job, as it was when the block began.
    #[inline(always)]
    pub fn take_back_suspect(&mut self, kernel: &impl Kernel<S>, rules: &Rules) -> Option<Job> {
        let lane = (self.suspects != 0).then_some(self.suspects.trailing_zeros() as usize)?;
        self.suspects &= !(1 << lane);
        self.take(kernel, rules, lane)
    }

    /// Takes out every job, between blocks.
    pub fn take_all(&mut self, kernel: &impl Kernel<S>, rules: &Rules) -> Vec<Job> {
        self.begin_block();
        (0..S::u8s::LEN).filter_map(|lane| self.take(kernel, rules, lane)).collect()
    }

    fn take(&mut self, kernel: &impl Kernel<S>, rules: &Rules, lane: usize) -> Option<Job> {
        let mut job = self.jobs[lane].take()?;
        self.occupied &= !(1 << lane);
        let lanes = &self.block_start;
        job.run.at.steps += (job.allowance() as i32 - self.allowance[lane]) as u64;
        let run = &mut job.run;
        run.at.stream = lanes.streams[lane / S::u32s::LEN].each_ref().map(|words| Wrapping(words[lane % S::u32s::LEN]));
        run.at.blank = lanes.blank[lane].into();
        kernel.unload(rules, lanes, lane, run);
        run.at.misplaced = count_misplaced(&run.homes, run.at.blank);
        Some(job)
    }
}
