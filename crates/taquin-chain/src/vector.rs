//! Runs many jobs at once, one in each byte lane of a few vectors.
//!
//! A kernel takes every lane through a *block* of draws, and names the lanes that are *suspect*: those that may have
//! met the goal or tied a coin. A suspect lane, or one near its cap, is put back to where the block began and run
//! through it by the plain engine, which is spared the coins if none was in doubt and the path meets the goal. So a
//! kernel never decides an ending, and may suspect too much but never too little.

mod chooser;
mod group;
mod kernel;
mod lanes;
mod metropolis;
mod walk;

use fearless_simd::{dispatch, prelude::*};
use taquin_core::{InstructionSet, hot_round};

use self::group::Group;
use self::kernel::{GROUPS, Kernel};
use self::metropolis::{MetropolisKernel, ShapedTest, TaxicabTest};
use self::walk::WalkKernel;
use crate::Tries;
use crate::job::Job;
use crate::rules::ChainKind;
use crate::stream::DRAWS_PER_ROUND;
use crate::worker::Worker;

/// With no more jobs than this, the plain engine is as fast.
const FEWEST_LANES: usize = 4;

/// Tries that are cooling are gathered once in so many blocks.
const BLOCKS_PER_GATHERING: u64 = 8;

/// The most jobs worth running at once. Tries of a few blocks would be spent mostly on the plain engine.
pub(crate) fn useful_lanes(tries: &Tries) -> usize {
    let try_length = tries.restart_after.map(u64::from).into_iter().chain(tries.max_steps).min();
    if try_length.is_some_and(|steps| steps < 256) { 1 } else { usize::MAX }
}

/// Runs the worker's jobs, at most `lanes` at once, if a kernel serves its rules. Returns those left unfinished.
pub(crate) fn run(worker: &mut Worker<'_>, instructions: InstructionSet, lanes: usize) -> Vec<Job> {
    let rules = worker.rules;
    if lanes <= FEWEST_LANES || !chooser::fits(rules.size) || rules.aim.is_some() {
        return Vec::new();
    }
    let Some(level) = instructions.level() else { return Vec::new() };
    match &rules.kind {
        ChainKind::Walk(walk) if walk::serves(rules, walk) => {
            dispatch!(level, simd => drive(simd, WalkKernel::new(simd, rules, walk), worker, lanes))
        }
        ChainKind::Taxicab(acceptance) => dispatch!(level, simd => {
            drive(simd, MetropolisKernel::new(simd, rules, TaxicabTest::new(simd, acceptance)), worker, lanes)
        }),
        ChainKind::Shaped(shaped) if metropolis::serves(rules, shaped) => dispatch!(level, simd => {
            drive(simd, MetropolisKernel::new(simd, rules, ShapedTest::new(simd, rules, shaped)), worker, lanes)
        }),
        _ => Vec::new(),
    }
}

/// Keeps a kernel's lanes supplied with jobs until too few are left, and returns those.
#[inline(always)]
fn drive<S: Simd, K: Kernel<S>>(simd: S, mut kernel: K, worker: &mut Worker<'_>, lanes: usize) -> Vec<Job> {
    let rules = worker.rules;
    let width = S::u8s::LEN;
    let mut groups: [Group<S>; GROUPS] = std::array::from_fn(|_| Group::new(simd, kernel.rows()));
    // The groups in use, and the jobs in them.
    let mut used = lanes.div_ceil(width).min(GROUPS);
    let mut live = 0;
    // 1. Fill the lanes.
    while live < lanes.min(used * width)
        && let Some(job) = worker.take_for_lane(1)
    {
        groups[live / width].insert(&kernel, rules, job);
        live += 1;
    }
    let mut blocks = 0_u64;
    while live > FEWEST_LANES && !worker.is_stopping() {
        // 2. Save every lane, and take them all through a block.
        groups[..used].iter_mut().for_each(Group::begin_block);
        hot_round(
            #[inline(always)]
            || kernel.advance(simd, &mut groups, used),
        );
        // 3. Run each suspect lane through that block again on the plain engine, and refill it if its job has ended.
        for group in &mut groups[..used] {
            let steps = group.end_block(K::ROUNDS * DRAWS_PER_ROUND);
            if !worker.recorders.is_empty() {
                group.record(&kernel, rules, K::ROUNDS * DRAWS_PER_ROUND, &mut worker.recorders);
            }
            worker.count(steps);
            while let Some((mut job, steps)) = group.take_back_suspect(&kernel, rules, K::ROUNDS * DRAWS_PER_ROUND) {
                worker.count(steps);
                let going = worker.advance(&mut job, K::ROUNDS as u32);
                let next = if going { Some(job) } else { worker.take_for_lane(1) };
                match next {
                    Some(job) => group.insert(&kernel, rules, job),
                    None => live -= 1,
                }
            }
        }
        // 4. As the queue runs dry, the last group's jobs move into the gaps, and it need not be stepped.
        while used > 1 && live <= (used - 1) * width {
            used -= 1;
            for job in groups[used].take_all(&kernel, rules) {
                let with_room = groups.iter_mut().find(|group| !group.is_full());
                with_room.expect("the other groups can hold every job").insert(&kernel, rules, job);
            }
        }
        // 5. A group in which no try is cooling has a quicker test, so those that are gather in the first groups.
        blocks += 1;
        if rules.cooling_steps() > 0 && blocks.is_multiple_of(BLOCKS_PER_GATHERING) {
            for number in (1..used).rev() {
                let (earlier, later) = groups.split_at_mut(number);
                earlier
                    .iter_mut()
                    .for_each(|group| group.exchange(&mut later[0], rules.cooling_steps(), &kernel, rules));
            }
        }
    }
    groups.iter_mut().flat_map(|group| group.take_all(&kernel, rules)).collect()
}
