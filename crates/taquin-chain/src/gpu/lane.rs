//! A try in the form that the kernel reads and writes.

use std::num::Wrapping;

use bytemuck::{Pod, Zeroable};

use super::tables::KernelData;
use crate::error::MAX_GPU_CELLS;
use crate::job::Job;
use crate::rules::Rules;

const FIELD_BITS: usize = 5;
const FIELDS_PER_WORD: usize = 6;
const BLANK_FIELD: usize = MAX_GPU_CELLS;

/// The same layout as `Lane` in the kernel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lane {
    stream: [u32; 4],
    state: u32,
    /// What is left of [`Job::allowance`].
    pub allowance: u32,
    /// Set by the kernel if the next round may end the try.
    is_stopped: u32,
    /// A field for each cell, with the home of its tile, and then one with the blank's cell.
    homes: [u32; 5],
}

impl Lane {
    /// The lane that goes on from where a job is.
    pub fn load(rules: &Rules, data: &KernelData, job: &Job) -> Self {
        let at = &job.run.at;
        let mut homes = [0; 5];
        for (field, value) in job.run.homes.iter().copied().enumerate().chain([(BLANK_FIELD, at.blank as u32)]) {
            homes[field / FIELDS_PER_WORD] |= value << (FIELD_BITS * (field % FIELDS_PER_WORD));
        }
        Self {
            stream: at.stream.map(|word| word.0),
            state: data.encode_state(at.blank, rules.proposable(at.blank, at.onward)),
            allowance: job.allowance(),
            is_stopped: 0,
            homes,
        }
    }

    /// Brings the job that the lane was loaded from up to where the lane is.
    pub fn unload(&self, rules: &Rules, data: &KernelData, job: &mut Job) {
        job.run.at.steps += u64::from(job.allowance() - self.allowance);
        let run = &mut job.run;
        for (cell, home) in run.homes.iter_mut().enumerate() {
            *home = self.field(cell);
        }
        run.at.blank = self.field(BLANK_FIELD) as usize;
        run.at.stream = self.stream.map(Wrapping);
        run.at.onward = data.decode_onward(self.state);
        run.at.misplaced = rules.count_misplaced(&run.homes, run.at.blank);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped != 0
    }

    fn field(&self, field: usize) -> u32 {
        self.homes[field / FIELDS_PER_WORD] >> (FIELD_BITS * (field % FIELDS_PER_WORD)) & ((1 << FIELD_BITS) - 1)
    }
}
