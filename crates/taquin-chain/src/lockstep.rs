//! Runs many jobs a sweep at a time, so that a caller's energy is called once for the proposals of them all.

use crate::job::Job;
use crate::ladder::Ladder;
use crate::replicas::Batch;
use crate::worker::Worker;

/// With so many boards, the cost of a call is small beside that of its work.
const BOARDS_PER_CALL: usize = 1024;

/// Large boards come fewer at a time.
const TILES_PER_CALL: usize = 1 << 22;

/// The most jobs worth running at once.
pub(crate) fn useful_lanes(ladder: &Ladder, cells: usize) -> usize {
    (BOARDS_PER_CALL.min(TILES_PER_CALL / cells) / ladder.rungs.len()).max(1)
}

/// Runs all the worker's jobs, at most `lanes` at once. Returns those that a halt leaves unfinished.
pub(crate) fn run(worker: &mut Worker<'_>, ladder: &Ladder, lanes: usize) -> Vec<Job> {
    let rules = worker.rules;
    let mut jobs: Vec<Job> = Vec::new();
    let mut batch = Batch::default();
    loop {
        // 1. Fill the lanes.
        while jobs.len() < lanes
            && let Some(job) = worker.take_for_lane(1)
        {
            jobs.push(job);
        }
        if jobs.is_empty() || worker.is_stopping() {
            return jobs;
        }

        // 2. Evaluate every proposal.
        batch.clear();
        for replicas in jobs.iter_mut().filter_map(|job| job.run.replicas.as_mut()) {
            replicas.propose(rules, ladder, &mut batch);
        }
        let Some(energies) = batch.evaluate(ladder) else {
            worker.report();
            return jobs;
        };

        // 3. Settle them. A try that has ended goes to the plain engine, which begins the next or ends its job.
        let mut energies = energies.chunks(ladder.rungs.len());
        let mut steps = 0;
        jobs.retain_mut(|job| {
            let cap = job.cap();
            let run = &mut job.run;
            let replicas = run.replicas.as_mut().expect("a chain with a ladder has replicas");
            let energies = energies.next().expect("every job has proposed");
            let before = run.at.steps;
            let end = replicas.settle((rules, ladder), energies, &mut run.at, cap, &mut |_| {});
            steps += run.at.steps - before;
            worker.record_sweep(job);
            end.is_none() || worker.advance(job, 0)
        });
        worker.count(steps);
        // Nothing is known of how long a costly call takes, so a halt is looked for after each.
        if rules.is_batched() {
            worker.report();
        }
    }
}
