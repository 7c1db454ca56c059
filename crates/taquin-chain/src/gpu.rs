//! Runs many jobs at once on a GPU, one in each invocation of a kernel.
//!
//! A *launch* takes every lane through thousands of rounds. A lane stops before a round that meets the goal or could
//! meet its cap, and the plain engine runs that round. So this kernel, like the vector ones, never decides an ending.
//!
//! The jobs stay on the host, and every launch brings their lanes back. The CPU's engines can therefore take them over
//! between any two launches: when too few are left to be worth a launch, and when the device is lost.

mod context;
mod lane;
mod launch;
mod launcher;
mod pace;
mod submission;
mod tables;

pub(crate) use self::context::Context;
use self::lane::Lane;
use self::launcher::Launcher;
use self::pace::Pace;
use self::tables::KernelData;
use crate::job::Job;
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;
use crate::worker::{PLAIN_ROUNDS, Worker};

/// The rounds that the plain engine runs for a stopped lane. Its cap may be a round away, and some draws are redraws.
const SETTLING_ROUNDS: u32 = 4;

/// One lane of a GPU is slower than one of a vector kernel. So a thread's last jobs, the *stragglers*, go to the vector
/// kernels when no more than this many are left, which is as many as those can hold.
const MOST_STRAGGLERS: usize = 256;

/// The stragglers must also be at most one in so many of the lanes that the thread began with.
const STRAGGLER_SHARE: usize = 8;

/// Makes the kernel for these rules ready.
pub(crate) fn compile(context: &Context, rules: &Rules) {
    context.kernel(KernelData::new(rules).variant);
}

/// Runs the jobs of one of so many workers, at most `most_lanes` at once. Returns those left unfinished.
pub(crate) fn run(worker: &mut Worker<'_>, context: &Context, workers: usize, most_lanes: usize) -> Vec<Job> {
    let rules = worker.rules;
    let mut pace = Pace::new(context.scale(), workers, most_lanes);
    if context.is_lost() {
        return Vec::new();
    }
    let data = KernelData::new(rules);
    let launcher = Launcher::new(context, &data, pace.most_lanes());
    let stragglers = MOST_STRAGGLERS.min(pace.lanes() / STRAGGLER_SHARE);
    let mut jobs: Vec<Job> = Vec::with_capacity(pace.most_lanes());
    let mut lanes: Vec<Lane> = Vec::with_capacity(pace.most_lanes());
    loop {
        // 1. Fill the lanes.
        while jobs.len() < pace.lanes()
            && let Some(mut job) = worker.take_for_lane(pace.lanes() - jobs.len())
        {
            if cool(worker, &mut job) {
                lanes.push(Lane::load(rules, &data, &job));
                jobs.push(job);
            }
        }
        if jobs.len() <= stragglers || worker.is_stopping() {
            break;
        }

        // 2. Launch them.
        let launched = lanes.len();
        let allowed = total_allowance(&lanes);
        let Some(time) = launcher.run(&mut lanes, pace.rounds(launched)) else { break };
        worker.count(allowed - total_allowance(&lanes));

        // 3. Let the plain engine settle those that stopped. Going backwards, a removal moves only a settled lane.
        for index in (0..launched).rev() {
            if !lanes[index].is_stopped() {
                continue;
            }
            let job = &mut jobs[index];
            lanes[index].unload(rules, &data, job);
            if worker.advance(job, SETTLING_ROUNDS) && cool(worker, job) {
                lanes[index] = Lane::load(rules, &data, job);
            } else {
                lanes.swap_remove(index);
                jobs.swap_remove(index);
            }
        }
        pace.record(launched, time, launched - lanes.len());
        worker.report();
    }
    for (lane, job) in lanes.iter().zip(&mut jobs) {
        lane.unload(rules, &data, job);
    }
    jobs
}

/// Takes a job past the cooling at the start of its try, which the kernel does not serve. Returns whether it is still
/// going.
fn cool(worker: &mut Worker<'_>, job: &mut Job) -> bool {
    let cooling_steps = worker.rules.cooling_steps();
    while job.run.at.steps < cooling_steps {
        let rounds = (cooling_steps - job.run.at.steps).div_ceil(DRAWS_PER_ROUND as u64);
        if !worker.advance(job, rounds.min(PLAIN_ROUNDS.into()) as u32) {
            return false;
        }
    }
    true
}

fn total_allowance(lanes: &[Lane]) -> u64 {
    lanes.iter().map(|lane| u64::from(lane.allowance)).sum()
}

#[cfg(test)]
mod tests;
