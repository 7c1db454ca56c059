//! Simulated trials against exact values, and the engines against each other.

#[cfg(feature = "gpu")]
mod gpu;
mod replicas;
mod sample;

use std::num::NonZeroU64;

use taquin_chain::{
    Chain, Cooling, CoolingShape, End, Energy, Formula, HistoryOf, Metropolis, Outcome, Trials, Tries, Walk, Walker,
    WhenStuck, solve,
};
use taquin_core::{Board, Budget, Goal, Halt, InstructionSet, Place, Puzzle, Scrambler};

fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

fn walk(history: u64, when_stuck: WhenStuck) -> Chain {
    Chain::Walk(Walk { history, history_of: HistoryOf::Cells, when_stuck })
}

fn metropolis(blank_weight: Option<f64>, hastings: bool) -> Chain {
    Chain::Metropolis(Metropolis {
        energy: Energy { blank_weight, ..Energy::default() },
        hastings,
        ..Metropolis::default()
    })
}

fn tries(restart_after: u64, max_steps: u64) -> Tries {
    Tries { first: 0, restart_after: NonZeroU64::new(restart_after), max_steps: Some(max_steps) }
}

/// Chains with every term of the energy, and every other setting.
fn shaped(goal: &Board) -> [Chain; 7] {
    let cells = goal.size().cells();
    let energy = Energy {
        tile_weights: Some((1..cells).map(|tile| 0.7 + 0.23 * (tile % 5) as f64).collect()),
        blank_cells: Some((0..cells).map(|cell| 0.37 * (cell % 3) as f64 - 1.0).collect()),
        squared: 0.11,
        misplaced: -0.4,
        reversed: 1.3,
        ..Energy::default()
    };
    let all = Metropolis { energy, ..Metropolis::default() };
    let cooling = Some(Cooling { shape: CoolingShape::Geometric, start_beta: 0.8, steps: 100 });
    let slow_cooling = Some(Cooling { shape: CoolingShape::Linear, start_beta: 0.7, steps: 40_000 });
    let sudden_warming = Some(Cooling { shape: CoolingShape::Logarithmic, start_beta: 9.0, steps: 150 });
    [
        Metropolis { undo: false, hastings: false, ..all.clone() },
        Metropolis { undo: false, beta: 1.4, ..Metropolis::default() },
        Metropolis { cooling, beta: 1.2, ..all.clone() },
        Metropolis { beta: 0.7, ..all },
        Metropolis { energy: Formula::Fitted.into(), undo: false, hastings: false, ..Metropolis::default() },
        Metropolis { energy: Formula::Fitted.into(), cooling: slow_cooling, ..Metropolis::default() },
        Metropolis { cooling: sudden_warming, ..Metropolis::default() },
    ]
    .map(Chain::Metropolis)
}

/// A start near the goal, so that trials arrive even on large boards.
fn near(goal: &Board, trial: u64) -> Puzzle {
    let mut board = goal.clone();
    for turn in 0..trial % 24 {
        board.slide(taquin_core::Move::from_bits((((trial + 1) * 0x9e37_79b9 * (turn + 3)) >> 29) as u8));
    }
    Puzzle::new(&board, goal).unwrap()
}

fn run_trials(
    chain: &Chain,
    tries: Tries,
    goal: &Board,
    start_of: impl Fn(u64) -> Puzzle + Sync,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Vec<Outcome> {
    Trials { chain, tries, goal, start_of: &start_of, seed }.run(count, budget).unwrap()
}

fn from_scrambles(chain: &Chain, tries: Tries, goal: &Board, count: usize, budget: &Budget) -> Vec<Outcome> {
    let scrambler = Scrambler::new(goal.clone(), 11);
    let start_of = |trial| Puzzle::new(&scrambler.unsolved_board(trial).unwrap(), goal).unwrap();
    run_trials(chain, tries, goal, start_of, count, 11, budget)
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
        assert_mean(&trials, mean, 0.0);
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
        let start_of = |trial| near(&goal, trial);
        let chains = [&chains[..], &shaped(&goal)].concat();
        for (chain, tries) in chains.iter().flat_map(|chain| [(chain, tries(0, 5000)), (chain, tries(701, 3000))]) {
            let run = |instructions, threads| {
                let budget = Budget::default().with_instructions(instructions).with_threads(threads);
                run_trials(chain, tries, &goal, start_of, 400, 5, &budget)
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
            let in_order = run_trials(chain, tries, &goal, |_| start.clone(), 1, seed, &budget)[0];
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
fn a_halt_marks_the_trials_in_progress() {
    let goal = goal("5x5");
    let budget = Budget::default();
    let start_of = |trial| Puzzle::new(&Scrambler::new(goal.clone(), 1).board(trial), &goal).unwrap();
    let trials =
        Trials { chain: &walk(0, WhenStuck::Stop), tries: Tries::default(), goal: &goal, start_of: &start_of, seed: 1 };
    let ended = std::sync::Mutex::new(Vec::new());
    let sink = |delivery: taquin_chain::Delivery| {
        ended.lock().unwrap().extend(delivery.ended);
        budget.cancel().cancel();
    };
    trials.deliver(&[3, 50, 7], &budget, sink).unwrap();
    let ended = ended.into_inner().unwrap();
    assert!(
        ended
            .iter()
            .all(|(trial, outcome)| [3, 50, 7].contains(trial) && outcome.end == End::Halted(Halt::Interrupted))
    );
    assert!(ended.iter().any(|(_, outcome)| outcome.steps > 0));
}

#[test]
fn a_walker_takes_the_steps_that_its_trial_counts() {
    let goal = goal("3x2");
    let start: Board = "4 5 0/1 2 3".parse().unwrap();
    let puzzle = Puzzle::new(&start, &goal).unwrap();
    for chain in shaped(&goal).into_iter().chain([walk(0, WhenStuck::Stop), walk(1, WhenStuck::Stop)]) {
        let outcomes = run_trials(&chain, Tries::default(), &goal, |_| puzzle.clone(), 50, 4, &Budget::default());
        for (trial, outcome) in (0..).zip(&outcomes) {
            let mut board = start.clone();
            let mut steps = Walker::new(&chain, &goal, &puzzle, 4, trial).unwrap();
            let arrival = steps.position(|step| step.and_then(|step| board.slide(step)).is_some() && board == goal);
            assert_eq!(arrival, Some(outcome.steps as usize - 1));
        }
        let quick = outcomes.iter().filter(|outcome| outcome.steps <= 400).count() as u64;
        assert_eq!(Walker::new(&chain, &goal, &puzzle, 4, 0).unwrap().count_arrivals(0..50, 400), quick);
    }
}

#[test]
fn cooling_takes_beta_from_its_start_to_the_chains_own() {
    let halfway = [(CoolingShape::Linear, 2.5), (CoolingShape::Geometric, 2.0), (CoolingShape::Logarithmic, 3.0)];
    for (shape, expected) in halfway {
        let steps = if shape == CoolingShape::Logarithmic { 7 } else { 6 };
        let settings =
            Metropolis { beta: 4.0, cooling: Some(Cooling { shape, start_beta: 1.0, steps }), ..Metropolis::default() };
        assert!((settings.beta_after(3) - expected).abs() < 1e-12, "{shape:?}");
        assert_eq!([0, steps, 99].map(|step| settings.beta_after(step)), [1.0, 4.0, 4.0]);
    }
}
