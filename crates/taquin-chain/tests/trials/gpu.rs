//! The GPU against the plain engine. These need a device, for which Mesa's software Vulkan will do.

use taquin_chain::{ChainError, GpuError, GpuInfo};
use taquin_core::Device;

use super::*;

fn on_gpu(threads: usize) -> Budget {
    Budget::default().with_device(Device::Gpu).with_threads(threads)
}

fn plain() -> Budget {
    Budget::default().with_instructions(InstructionSet::Scalar)
}

/// The CPU would have given the right results in place of a device that failed.
fn assert_gpu_works() {
    assert_eq!(GpuInfo::get().unwrap().loss, None);
}

#[test]
fn every_trial_is_the_plain_engines() {
    let boards = Chain::Walk(Walk { history: 10, history_of: HistoryOf::Boards, when_stuck: WhenStuck::Restart });
    let steep = Chain::Metropolis(Metropolis { beta: 1000.0, hastings: false, ..Metropolis::default() });
    let walks = [walk(0, WhenStuck::Stop), walk(1, WhenStuck::Stop), walk(2, WhenStuck::Forget), boards];
    for (size, threads) in [("2x2", 1), ("3x2", 3), ("3x3", 2), ("4x4", 1), ("5x5", 4), ("2x12", 2), ("6x4", 1)] {
        let goal = Scrambler::new(goal(size), 2).board(0);
        for chain in [&walks[..], &[metropolis(None, true), steep.clone()], &shaped(&goal)].concat() {
            for tries in [tries(0, 5000), tries(701, 3000)] {
                let run = |budget| run_trials(&chain, tries, &goal, |trial| near(&goal, trial), 700, 5, &budget);
                let expected = run(plain());
                assert!(expected.iter().any(|outcome| outcome.end == End::Solved && outcome.steps > 0));
                assert!(run(on_gpu(threads)) == expected, "{size} {chain:?} {tries:?}");
            }
        }
    }
    assert_gpu_works();
}

#[test]
fn boards_of_one_line_are_served_too() {
    for goal in ["2x1", "25x1", "1x7"].map(goal) {
        for chain in [&[walk(0, WhenStuck::Stop), metropolis(None, true)][..], &shaped(&goal)].concat() {
            let run = |budget| from_scrambles(&chain, tries(0, 2000), &goal, 300, &budget);
            assert!(run(on_gpu(1)) == run(plain()), "{goal} {chain:?}");
        }
    }
    assert_gpu_works();
}

#[test]
fn lanes_are_refilled_until_every_trial_has_run() {
    let run = |budget| from_scrambles(&metropolis(None, true), Tries::default(), &goal("3x2"), 100_000, &budget);
    assert!(run(on_gpu(3)) == run(Budget::default()));
    assert_gpu_works();
}

#[test]
fn a_solve_has_the_cpus_winner_and_moves() {
    let goal = goal("3x3");
    let start = Puzzle::new(&"8 6 7/2 5 4/3 0 1".parse().unwrap(), &goal).unwrap();
    let mut later_jobs_won = 0;
    for (chain, seed) in
        [0, 1].into_iter().flat_map(|history| (0..4).map(move |seed| (walk(history, WhenStuck::Stop), seed)))
    {
        for tries in [tries(300, 9_000_000), tries(40_000, 500_001), Tries { max_steps: None, ..tries(20_000, 0) }] {
            let run = |budget| solve(&chain, tries, &goal, &start, seed, &budget).unwrap();
            let expected = run(plain());
            later_jobs_won += usize::from(expected.0.end == End::Solved && expected.0.steps > 200_000);
            assert_eq!(run(on_gpu(1 + seed as usize)), expected, "{chain:?} {tries:?}");
        }
    }
    assert!(later_jobs_won > 5);
    assert_gpu_works();
}

#[test]
fn a_halt_marks_each_trial_in_progress_once_with_the_steps_that_were_reported() {
    let goal = goal("5x5");
    let budget = on_gpu(2);
    let start_of = |trial| Puzzle::new(&Scrambler::new(goal.clone(), 1).board(trial), &goal).unwrap();
    let chain = walk(1, WhenStuck::Stop);
    let trials = Trials { chain: &chain, tries: Tries::default(), goal: &goal, start_of: &start_of, seed: 1 };
    let deliveries = std::sync::Mutex::new(Vec::new());
    let sink = |delivery: taquin_chain::Delivery| {
        if delivery.steps > 0 {
            budget.cancel().cancel();
        }
        deliveries.lock().unwrap().push(delivery);
    };
    trials.deliver(&(0..1000).collect::<Vec<_>>(), &budget, sink).unwrap();
    let deliveries = deliveries.into_inner().unwrap();
    let ended: std::collections::HashMap<_, _> = deliveries.iter().flat_map(|each| each.ended.clone()).collect();
    assert_eq!(ended.len(), deliveries.iter().map(|each| each.ended.len()).sum::<usize>());
    assert!(ended.values().all(|outcome| outcome.end == End::Halted(Halt::Interrupted)));
    assert_eq!(
        ended.values().map(|outcome| outcome.steps).sum::<u64>(),
        deliveries.iter().map(|each| each.steps).sum::<u64>()
    );
    assert_gpu_works();
}

#[test]
fn what_it_cannot_serve_is_refused() {
    let large = goal("13x2");
    assert_eq!(metropolis(None, true).prepare_gpu(&large), Err(ChainError::Gpu(GpuError::Size(large.size()))));
    for (history, size) in [(3, "4x4"), (1, "5x1")] {
        assert_eq!(walk(history, WhenStuck::Forget).prepare_gpu(&goal(size)), Err(ChainError::Gpu(GpuError::History)));
    }
}
