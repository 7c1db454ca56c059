//! One vector's worth of jobs, and the moving of jobs in and out of its lanes.

use std::num::Wrapping;

use fearless_simd::prelude::*;

use super::lanes::{LaneLayout, Lanes};
use crate::job::Job;
use crate::recorder::Recorder;
use crate::rules::{ChainKind, Rules};

/// The lanes of the widest vector.
const MAX_LANES: usize = 64;

/// The draws of the longest block.
pub(super) const MAX_DRAWS: usize = 64;

/// Stands for a redraw in the path of a chain that can also stand still by rejecting a proposal.
pub(super) const REDRAWN: u8 = u8::MAX;

pub(super) struct Group<S: Simd> {
    pub lanes: Lanes<S>,
    /// Set by the kernel: how many of the block's draws were not steps.
    pub redraws: S::u8s,
    /// Set by the kernel: a bit for each lane that the plain engine must run through the block.
    pub suspects: u64,
    /// Set by a kernel that marks its redraws: the lanes whose path is certain, with no coin in doubt.
    pub certain: u64,
    /// Set by the kernel: the blank's cell after each of the block's draws.
    pub path: Box<[S::u8s; MAX_DRAWS]>,
    /// The lanes as they were when the block began.
    block_start: Lanes<S>,
    jobs: Vec<Option<Job>>,
    /// A bit for each lane that has a job. The others run on harmlessly.
    occupied: u64,
    /// The steps that each lane may still take before the plain engine must look at it.
    allowance: [i32; MAX_LANES],
    /// The steps of each lane's try when that is used up.
    last_step: [u64; MAX_LANES],
}

impl<S: Simd> Group<S> {
    pub fn new(simd: S, rows: usize) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let lanes = Lanes { streams: [[zero.bitcast(); 4]; 4], blank: zero, rows: vec![zero; rows] };
        let jobs = (0..S::u8s::LEN).map(|_| None).collect();
        Self {
            block_start: lanes.clone(),
            lanes,
            redraws: zero,
            suspects: 0,
            certain: 0,
            path: Box::new([zero; _]),
            jobs,
            occupied: 0,
            allowance: [0; _],
            last_step: [0; _],
        }
    }

    /// The steps that a lane's try has taken, between blocks.
    #[inline(always)]
    pub fn steps(&self, lane: usize) -> u64 {
        self.last_step[lane] - self.allowance[lane] as u64
    }

    /// A bit for each lane whose try has taken fewer than so many steps, between blocks.
    #[inline(always)]
    pub fn lanes_before(&self, steps: u64) -> u64 {
        (0..S::u8s::LEN).fold(0, |lanes, lane| lanes | u64::from(self.steps(lane) < steps) << lane) & self.occupied
    }

    /// Exchanges jobs of this group that have taken so many steps for jobs of a later one that have not, between
    /// blocks.
    pub fn exchange(&mut self, later: &mut Self, steps: u64, layout: &impl LaneLayout<S>, rules: &Rules) {
        let mut own_lanes = self.occupied & !self.lanes_before(steps);
        let mut its_lanes = later.lanes_before(steps);
        if own_lanes != 0 && its_lanes != 0 {
            self.begin_block();
            later.begin_block();
        }
        while own_lanes != 0 && its_lanes != 0 {
            let own = self.take(layout, rules, own_lanes.trailing_zeros() as usize);
            let its = later.take(layout, rules, its_lanes.trailing_zeros() as usize);
            self.insert(layout, rules, its.expect("the lane is occupied"));
            later.insert(layout, rules, own.expect("the lane is occupied"));
            own_lanes &= own_lanes - 1;
            its_lanes &= its_lanes - 1;
        }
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
        self.last_step[lane] = job.run.at.steps + u64::from(job.allowance());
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

    /// Shows the recorder of each lane that is not suspect the steps of the block that has just ended.
    pub fn record(&mut self, layout: &impl LaneLayout<S>, rules: &Rules, draws: usize, recorders: &mut [Recorder<'_>]) {
        let can_reject = !matches!(rules.kind, ChainKind::Walk(_));
        for (lane, job) in self.jobs.iter_mut().enumerate() {
            let Some(job) = job.as_mut().filter(|_| self.suspects >> lane & 1 == 0) else { continue };
            let recorder = &mut recorders[job.spec.number as usize];
            if recorder.skip((draws - usize::from(self.redraws[lane])) as u64) {
                continue;
            }
            if recorder.is_stale() {
                job.run.at.blank = self.block_start.blank[lane].into();
                layout.unload(rules, &self.block_start, lane, &mut job.run);
                recorder.catch_up(&job.run);
            }
            for cells in &self.path[..draws] {
                let is_redraw =
                    if can_reject { cells[lane] == REDRAWN } else { usize::from(cells[lane]) == recorder.blank() };
                if !is_redraw {
                    recorder.step(cells[lane].into());
                }
            }
        }
    }

    /// Takes out a suspect job, as it was when the block of so many draws began. If its path is certain and leads to
    /// the goal, it is taken there, which spares working out its thresholds again; the steps of that are also returned.
    #[inline(always)]
    pub fn take_back_suspect(
        &mut self,
        layout: &impl LaneLayout<S>,
        rules: &Rules,
        draws: usize,
    ) -> Option<(Job, u64)> {
        if self.suspects == 0 {
            return None;
        }
        let lane = self.suspects.trailing_zeros() as usize;
        self.suspects &= !(1 << lane);
        let mut job = self.take(layout, rules, lane)?;
        let path = self.path[..draws].iter().map(|cells| cells[lane]).filter(|&cell| cell != REDRAWN);
        let cap = job.cap();
        let steps = if self.certain >> lane & 1 == 1 { job.run.follow_to_goal(path.map(usize::from), cap) } else { 0 };
        Some((job, steps))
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
        job.run.at.steps = self.steps(lane);
        let run = &mut job.run;
        let streams = &lanes.streams[lane / S::u32s::LEN];
        run.at.stream = streams.each_ref().map(|words| Wrapping(words[lane % S::u32s::LEN]));
        run.at.blank = lanes.blank[lane].into();
        layout.unload(rules, lanes, lane, run);
        run.at.misplaced = rules.count_misplaced(&run.homes, run.at.blank);
        Some(job)
    }
}
