//! One vector's worth of jobs, and the moving of jobs in and out of its lanes.

use std::num::Wrapping;

use fearless_simd::prelude::*;

use super::lanes::{LaneLayout, Lanes};
use crate::job::Job;
use crate::plain::count_misplaced;
use crate::rules::Rules;

/// The lanes of the widest vector.
const MAX_LANES: usize = 64;

pub(super) struct Group<S: Simd> {
    pub lanes: Lanes<S>,
    /// Set by the kernel: how many of the block's draws were not steps.
    pub redraws: S::u8s,
    /// Set by the kernel: a bit for each lane that the plain engine must run through the block.
    pub suspects: u64,
    /// The lanes as they were when the block began.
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
    pub fn insert(&mut self, layout: &impl LaneLayout<S>, rules: &Rules, job: Job) {
        let lane = self.occupied.trailing_ones() as usize;
        for (words, word) in self.lanes.streams[lane / S::u32s::LEN].iter_mut().zip(job.run.at.stream) {
            words[lane % S::u32s::LEN] = word.0;
        }
        self.lanes.blank[lane] = job.run.at.blank as u8;
        layout.load(rules, &job.run, &mut self.lanes, lane);
        self.allowance[lane] = job.allowance() as i32;
        self.jobs[lane] = Some(job);
        self.occupied |= 1 << lane;
    }

    /// Saves the lanes, so that a suspect one can go back to here.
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
        // Allowances are 32 bits wide, so the lanes are handled a quarter at a time.
        let (low, high) = self.redraws.widen();
        let quarters: [S::u32s; 4] = [low.widen().0, low.widen().1, high.widen().0, high.widen().1];
        for (quarter, redraws) in quarters.into_iter().enumerate() {
            let first = quarter * S::i32s::LEN;
            let stored = &mut self.allowance[first..first + S::i32s::LEN];
            let allowance = S::i32s::from_slice(simd, stored);
            // A lane that could have met its cap within the block is suspect too.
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
    pub fn take_back_suspect(&mut self, layout: &impl LaneLayout<S>, rules: &Rules) -> Option<Job> {
        if self.suspects == 0 {
            return None;
        }
        let lane = self.suspects.trailing_zeros() as usize;
        self.suspects &= !(1 << lane);
        self.take(layout, rules, lane)
    }

    /// Takes out every job, between blocks.
    pub fn take_all(&mut self, layout: &impl LaneLayout<S>, rules: &Rules) -> Vec<Job> {
        self.begin_block();
        (0..S::u8s::LEN).filter_map(|lane| self.take(layout, rules, lane)).collect()
    }

    /// Takes a lane's job out, and brings it up to where the lane was when the block began.
    fn take(&mut self, layout: &impl LaneLayout<S>, rules: &Rules, lane: usize) -> Option<Job> {
        let mut job = self.jobs[lane].take()?;
        self.occupied &= !(1 << lane);
        let lanes = &self.block_start;
        job.run.at.steps += (job.allowance() as i32 - self.allowance[lane]) as u64;
        let run = &mut job.run;
        let streams = &lanes.streams[lane / S::u32s::LEN];
        run.at.stream = streams.each_ref().map(|words| Wrapping(words[lane % S::u32s::LEN]));
        run.at.blank = lanes.blank[lane].into();
        layout.unload(rules, lanes, lane, run);
        run.at.misplaced = count_misplaced(&run.homes, run.at.blank);
        Some(job)
    }
}
