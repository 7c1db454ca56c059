//! Simulated trials against exact values, and the engines against each other.

use std::num::NonZeroU64;

use taquin_chain::{Chain, End, HistoryOf, Metropolis, Outcome, Tries, Walk, WhenStuck, run_trials, solve};
use taquin_core::{Board, Budget, Goal, Halt, InstructionSet, Place, Puzzle, Scrambler};

fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

fn walk(history: u64, when_stuck: WhenStuck) -> Chain {
    Chain::Walk(Walk { history, history_of: HistoryOf::Cells, when_stuck })
}

fn metropolis(blank_weight: Option<f64>, hastings: bool) -> Chain {
    Chain::Metropolis(Metropolis { blank_weight, hastings, ..Metropolis::default() })
}

fn tries(restart_after: u64, max_steps: u64) -> Tries {
    Tries { first: 0, restart_after: NonZeroU64::new(restart_after), max_steps: Some(max_steps) }
}

fn from_scrambles(chain: &Chain, tries: Tries, goal: &Board, count: usize, budget: &Budget) -> Vec<Outcome> {
    let scrambler = Scrambler::new(goal.clone(), 11);
    let start_of = |trial| Puzzle::new(&scrambler.unsolved_board(trial).unwrap(), goal).unwrap();
    run_trials(chain, tries, goal, start_of, count, 11, budget).unwrap().outcomes
}

#[track_caller]
fn assert_mean(outcomes: &[Outcome], expected: f64, its_error: f64) {
    let count = outcomes.len() as f64;
    let mean = outcomes.iter().map(|outcome| outcome.steps as f64).sum::<f64>() / count;
    let variance = outcomes.iter().map(|outcome| (outcome.steps as f64 - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let error = (variance / count).sqrt().hypot(its_error);
    assert!((mean - expected).abs() < 4.0 * error, "mean {mean} ± {error}, expected {expected}");
}

/// The exact values come from a sparse linear solve over all boards.
#[test]
fn means_from_random_starts_match_the_exact_chains() {
    let chains =
        [walk(0, WhenStuck::Stop), walk(1, WhenStuck::Stop), metropolis(Some(0.125), true), metropolis(None, true)];
    for (size, means) in [
        ("2x2", [26.0, 6.0, 9.766074, 9.899662]),
        ("3x2", [1480.336549, 412.199673, 1064.003347, 1108.794849]),
        ("4x2", [71305.739131, 26000.654965, 4813.545033, 4982.504106]),
        ("3x3", [530189.250756, 242484.171996, 4304.711789, 4421.197565]),
    ] {
        for (chain, mean) in chains.iter().zip(means) {
            let count = ((2e9 / mean) as usize).min(200_000);
            assert_mean(&from_scrambles(chain, Tries::default(), &goal(size), count, &Budget::default()), mean, 0.0);
        }
    }
    let uncorrected = metropolis(Some(0.125), false);
    assert_mean(
        &from_scrambles(&uncorrected, Tries::default(), &goal("3x3"), 100_000, &Budget::default()),
        3468.407117,
        0.0,
    );
}

#[test]
fn means_from_a_given_board_match_the_exact_chains() {
    let goal = goal("3x3");
    let near = Puzzle::new(&"1 2 3/4 5 6/7 0 8".parse().unwrap(), &goal).unwrap();
    for (history, mean) in [(0, 241_919.0), (1, 161_279.666666)] {
        let chain = walk(history, WhenStuck::Stop);
        let trials = run_trials(&chain, Tries::default(), &goal, |_| near.clone(), 8000, 3, &Budget::default());
        assert_mean(&trials.unwrap().outcomes, mean, 0.0);
    }
}

#[test]
fn metropolis_on_4x4_matches_an_independent_simulation() {
    let outcomes = from_scrambles(&metropolis(None, true), Tries::default(), &goal("4x4"), 20_000, &Budget::default());
    assert_mean(&outcomes, 69_011.0, 465.0);
}

#[test]
fn on_3x3_histories_of_3_5_and_7_first_stick_in_a_corner_on_a_side_and_in_the_middle() {
    for (history, expected) in [(2, 0), (3, 1), (4, 1), (5, 2), (6, 2), (7, 3)] {
        let outcomes =
            from_scrambles(&walk(history, WhenStuck::Stop), tries(0, 2000), &goal("3x3"), 5000, &Budget::default());
        for (rank, place) in [Place::Corner, Place::Side, Place::Middle].into_iter().enumerate() {
            assert_eq!(outcomes.iter().any(|outcome| outcome.end == End::Stuck(place)), rank < expected, "{history}");
        }
    }
}

#[test]
fn a_trial_is_the_same_on_every_instruction_set_thread_count_and_engine() {
    let chains = [
        walk(0, WhenStuck::Stop),
        walk(1, WhenStuck::Stop),
        walk(3, WhenStuck::Forget),
        walk(6, WhenStuck::Forget),
        walk(9, WhenStuck::Forget),
        walk(3, WhenStuck::Restart),
        metropolis(None, true),
        Chain::Metropolis(Metropolis { beta: 1.6, hastings: false, ..Metropolis::default() }),
    ];
    for size in ["3x2", "2x4", "3x3", "4x3", "4x4", "5x5", "16x2", "7x6", "8x8"] {
        let goal = Scrambler::new(goal(size), 2).board(0);
        // Starts near the goal, so that trials arrive even on the large boards.
        let start_of = |trial: u64| {
            let mut board = goal.clone();
            for turn in 0..trial % 24 {
                board.slide(taquin_core::Move::from_bits((((trial + 1) * 0x9e37_79b9 * (turn + 3)) >> 29) as u8));
            }
            Puzzle::new(&board, &goal).unwrap()
        };
        for (chain, tries) in chains.iter().flat_map(|chain| [(chain, tries(0, 5000)), (chain, tries(701, 3000))]) {
            let run = |instructions, threads| {
                let budget = Budget::default().with_instructions(instructions).with_threads(threads);
                run_trials(chain, tries, &goal, start_of, 400, 5, &budget).unwrap().outcomes
            };
            let plain = run(InstructionSet::Scalar, 1);
            assert!(plain.iter().any(|outcome| outcome.end == End::Solved && outcome.steps > 0));
            for (instructions, threads) in InstructionSet::ALL.into_iter().zip([3, 1, 2, 3, 1]) {
                assert!(plain == run(instructions, threads), "{size} {chain:?} {tries:?} {instructions:?}");
            }
        }
    }
}

#[test]
fn solving_with_tries_side_by_side_gives_the_trial_that_runs_them_in_order() {
    let goal = goal("3x3");
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let start = Puzzle::new(&board, &goal).unwrap();
    let chains =
        [walk(0, WhenStuck::Stop), walk(3, WhenStuck::Restart), walk(3, WhenStuck::Stop), metropolis(None, true)];
    let limits = [(0, 0), (0, 100), (100, 200_001), (300, 9_000_000), (40_000, 500_000), (70_000, 9_000_000)];
    let mut later_tries_won = 0;
    for (chain, seed) in chains.iter().flat_map(|chain| (0..4).map(move |seed| (chain, seed))) {
        for tries in limits.map(|(restart_after, max_steps)| Tries { first: seed, ..tries(restart_after, max_steps) }) {
            let budget = Budget::default().with_threads(1 + seed as usize);
            let in_order = run_trials(chain, tries, &goal, |_| start.clone(), 1, seed, &budget).unwrap().outcomes[0];
            let (outcome, moves) = solve(chain, tries, &goal, &start, seed, &budget).unwrap();
            assert_eq!(outcome, in_order, "{chain:?} {tries:?}");
            assert_eq!(moves.is_some(), outcome.end == End::Solved);
            if let Some(moves) = moves {
                assert_eq!(board.after(moves.iter()).unwrap(), goal);
                let again = solve(chain, Tries { first: outcome.last_try, ..tries }, &goal, &start, seed, &budget);
                assert_eq!(again.unwrap(), (Outcome { steps: outcome.last_try_steps, ..outcome }, Some(moves)));
                later_tries_won += usize::from(outcome.last_try > tries.first);
            }
        }
    }
    assert!(later_tries_won > 10);
}

#[test]
fn a_halt_keeps_every_trial_and_marks_it() {
    let budget = Budget::default();
    let cancel = budget.cancel().clone();
    let budget = budget.with_observer(move |_| cancel.cancel());
    let outcomes = from_scrambles(&walk(0, WhenStuck::Stop), Tries::default(), &goal("5x5"), 5000, &budget);
    assert_eq!(outcomes.len(), 5000);
    assert!(outcomes.iter().all(|outcome| outcome.end == End::Halted(Halt::Interrupted)));
    assert!(outcomes.iter().any(|outcome| outcome.steps > 0));
}
