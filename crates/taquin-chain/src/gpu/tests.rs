use std::sync::{Arc, Mutex};

use taquin_core::{Board, Budget, Device, Goal, Puzzle, Scrambler};

use super::*;
use crate::job::JobSpec;
use crate::{Chain, Energy, Formula, GpuInfo, Metropolis, Trials, Tries, Walk};

fn scramble(goal: &Board, number: u64) -> Puzzle {
    Puzzle::new(&Scrambler::new(goal.clone(), 1).board(number), goal).unwrap()
}

/// Trials that end far from the goal would agree even if the kernel had mixed their tiles up, or had not run.
#[test]
fn a_launch_leaves_each_try_where_the_plain_engine_does() {
    const ROUNDS: u32 = 400;
    // The shared device is lost in another test.
    let context = pollster::block_on(Context::open()).unwrap();
    let energy = Energy { squared: 0.1, misplaced: -0.8, reversed: 3.1, ..Energy::default() };
    let chains = [
        Chain::Walk(Walk::default()),
        Chain::Walk(Walk { history: 1, ..Walk::default() }),
        Chain::Metropolis(Metropolis::default()),
        Chain::Metropolis(Metropolis { energy, undo: false, ..Metropolis::default() }),
        Chain::Metropolis(Metropolis { energy: Formula::Fitted.into(), beta: 0.8, ..Metropolis::default() }),
    ];
    for (size, chain) in ["5x5", "3x7", "12x2"].iter().flat_map(|size| chains.iter().map(move |chain| (size, chain))) {
        let goal = Goal::Snail.board(size.parse().unwrap()).unwrap();
        let rules = Rules::new(chain, &goal).unwrap();
        let job = |trial| {
            let start = Arc::new(scramble(&goal, trial));
            Job::new(&rules, JobSpec { number: trial, seed: 7, trial, start, tries: Tries::default(), try_count: 1 })
        };
        let data = KernelData::new(&rules);
        // Some fifty coins tie in so many proposals.
        let mut lanes: Vec<Lane> = (0..1001).map(|trial| Lane::load(&rules, &data, &job(trial))).collect();
        Launcher::new(&context, &data, lanes.len()).run(&mut lanes, ROUNDS).unwrap();
        // With strain, a lane also stops at a coin in doubt.
        let may_doubt = data.variant.has_strain;
        assert!(!may_doubt || lanes.iter().filter(|lane| lane.is_stopped()).count() < 500);
        for (trial, lane) in (0..).zip(lanes) {
            let mut expected = job(trial);
            let mut found = job(trial);
            let has_ended = expected.advance(&rules, ROUNDS).is_some();
            assert!(lane.is_stopped() == has_ended || (may_doubt && lane.is_stopped()));
            lane.unload(&rules, &data, &mut found);
            let essence = |mut job: Job| {
                let at = job.run.at;
                job.run.homes[at.blank] = 0;
                (job.run.homes, at.blank, at.stream, at.steps, rules.proposable(at.blank, at.onward))
            };
            assert!(lane.is_stopped() || essence(found) == essence(expected), "{size} {chain:?} {trial}");
        }
    }
}

#[test]
fn the_cpu_finishes_the_trials_of_a_device_that_is_lost_midway() {
    let goal = Goal::Last.board("3x3".parse().unwrap()).unwrap();
    let chain = Chain::Metropolis(Metropolis::default());
    let start_of = |trial| scramble(&goal, trial);
    let trials = Trials { chain: &chain, tries: Tries::default(), goal: &goal, start_of: &start_of, seed: 3 };
    let numbers: Vec<u64> = (0..300_000).collect();
    let ended = Mutex::new(Vec::new());
    let sink = |delivery: crate::Delivery| {
        let mut ended = ended.lock().unwrap();
        if ended.is_empty() && !delivery.ended.is_empty() {
            Context::shared().unwrap().device.destroy();
        }
        ended.extend(delivery.ended);
    };
    let on_gpu = Budget::default().with_device(Device::Gpu).with_threads(3);
    // One thread, since `destroy` panics if another is reading a buffer just then. A real loss does not.
    trials.deliver(&numbers, &on_gpu.clone().with_threads(1), sink).unwrap();
    assert!(GpuInfo::get().unwrap().to_string().contains("until it was lost"));

    let mut ended = ended.into_inner().unwrap();
    ended.sort_by_key(|&(number, _)| number);
    let expected = trials.run(numbers.len(), &Budget::default()).unwrap();
    assert!(ended.into_iter().eq(numbers.into_iter().zip(expected.iter().copied())));
    assert_eq!(trials.run(1000, &on_gpu).unwrap(), expected[..1000]);
}
