//! Analysis against sparse solves in SciPy, closed forms, and simulation.

use taquin_chain::{Chain, End, Energy, HistoryOf, Metropolis, Trials, Tries, Walk, WhenStuck};
use taquin_core::{Budget, Goal, Puzzle, Scrambler};
use taquin_lab::analysis::{Analysis, AnalysisError, Question, solvable_boards};
use taquin_lab::statistics::Moments;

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

fn question(size: &str, chain: &Chain) -> Question {
    Question {
        chain: chain.clone(),
        size: size.parse().unwrap(),
        goal: Goal::Last,
        start: None,
        estimate: false,
        horizon: Some(0),
        seed: 1,
        memory: 1 << 33,
    }
}

fn answer(question: Question) -> Analysis {
    question.answer(&Budget::default()).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance * expected, "{found} is not {expected}");
}

#[test]
fn means_and_return_times_match_scipy() {
    let chains =
        [walk(0, WhenStuck::Stop), walk(1, WhenStuck::Stop), metropolis(Some(0.125), true), metropolis(None, true)];
    for (size, return_time, means) in [
        ("2x2", 12.0, [26.0, 6.0, 9.766074, 9.899662]),
        ("3x2", 420.0, [1480.336549, 412.199673, 1064.003347, 1108.794849]),
        ("2x4", 25_200.0, [71305.739131, 26000.654965, 4813.545033, 4982.504106]),
        ("3x3", 241_920.0, [530189.250756, 242484.171996, 4304.711789, 4421.197565]),
    ] {
        for (chain, mean) in chains.iter().zip(means) {
            let analysis = answer(question(size, chain));
            assert_near(analysis.mean_steps.to_f64(), mean, 1e-7);
            assert!(analysis.exact && analysis.residual.unwrap() < 1e-6);
            if matches!(chain, Chain::Walk(_)) {
                assert_eq!(analysis.return_time.as_ref().unwrap().to_f64(), return_time);
                let goal = analysis.boards().unwrap().find(|board| board.mean_steps.to_f64() == 0.0).unwrap();
                assert_near(goal.stationary.unwrap(), 1.0 / return_time, 1e-6);
            } else if size == "3x3" && *chain == chains[2] {
                assert_near(1.0 / analysis.return_time.unwrap().to_f64(), 0.09967332, 1e-7);
            }
        }
    }
    assert_near(answer(question("3x3", &metropolis(Some(0.125), false))).mean_steps.to_f64(), 3468.407117, 1e-7);
    let hardest = Question { start: Some("8 6 7/2 5 4/3 0 1".parse().unwrap()), ..question("3x3", &chains[0]) };
    assert_near(answer(hardest).mean_steps.to_f64(), 530364.165534, 1e-7);
}

#[test]
fn spread_and_relaxation_match_a_dense_solve() {
    for (history, spread, relaxation) in [(0, 1499.524716, 63.556204), (1, 411.513124, 8.718403)] {
        let analysis = answer(question("3x2", &walk(history, WhenStuck::Stop)));
        assert_near(analysis.sd_steps.unwrap(), spread, 1e-6);
        assert_near(analysis.relaxation_time.unwrap(), relaxation, 1e-4);
    }
    // The walk on a path of n cells has the eigenvalues cos(πk / (n - 1)).
    let line = answer(question("40x1", &walk(0, WhenStuck::Stop)));
    assert_near(line.relaxation_time.unwrap(), 1.0 / (1.0 - (std::f64::consts::PI / 39.0).cos()), 1e-6);
    assert_near(line.mean_steps.to_f64(), (1..40).map(|far| f64::from(far * (78 - far))).sum::<f64>() / 39.0, 1e-7);
}

#[test]
fn every_kind_of_chain_matches_its_simulation() {
    let energy = Energy { squared: 0.1, misplaced: -0.3, reversed: 1.0, ..Energy::default() };
    let shaped = Metropolis { energy, ..Metropolis::default() };
    let boards = |history, when_stuck| Chain::Walk(Walk { history, history_of: HistoryOf::Boards, when_stuck });
    for (size, goal, chain) in [
        ("3x3", Goal::Snail, walk(3, WhenStuck::Stop)),
        ("3x2", Goal::Last, walk(3, WhenStuck::Stop)),
        ("3x2", Goal::Last, walk(5, WhenStuck::Restart)),
        ("2x2", Goal::Last, walk(3, WhenStuck::Forget)),
        ("3x2", Goal::Snail, walk(3, WhenStuck::Forget)),
        ("3x2", Goal::Last, boards(12, WhenStuck::Forget)),
        ("3x2", Goal::Last, boards(11, WhenStuck::Restart)),
        ("5x1", Goal::Last, walk(1, WhenStuck::Restart)),
        ("5x1", Goal::First, Chain::Metropolis(Metropolis { undo: false, ..shaped.clone() })),
        ("3x2", Goal::First, Chain::Metropolis(Metropolis { undo: false, hastings: false, ..shaped.clone() })),
        ("4x2", Goal::Snail, Chain::Metropolis(shaped)),
    ] {
        let analysis = answer(Question { goal: goal.clone(), ..question(size, &chain) });
        let goal = goal.board(size.parse().unwrap()).unwrap();
        let mean = analysis.mean_steps.to_f64();
        let scrambler = Scrambler::new(goal.clone(), 2);
        let start_of = |trial| Puzzle::new(&scrambler.unsolved_board(trial).unwrap(), &goal).unwrap();
        let mut one_try = chain.clone();
        let max_steps = if mean.is_infinite() { Some(2000) } else { None };
        let tries = Tries { max_steps, ..Tries::default() };
        if let (Chain::Walk(Walk { when_stuck: rule @ WhenStuck::Restart, .. }), true) =
            (&mut one_try, mean.is_infinite())
        {
            *rule = WhenStuck::Stop;
        }
        let trials = Trials { chain: &one_try, tries, goal: &goal, start_of: &start_of, seed: 2 }
            .run(10_000, &Budget::default())
            .unwrap();
        let agrees = |value: &dyn Fn(&taquin_chain::Outcome) -> f64, expected: f64| {
            let found = Moments::of(trials.iter().map(value)).unwrap();
            let margin = 4.0 * found.standard_error().unwrap() + 3e-4;
            assert!((found.mean - expected).abs() < margin, "{size} {chain:?}: {} is not {expected}", found.mean);
        };
        if let Some(spread) = analysis.sd_steps {
            agrees(&|trial| trial.steps as f64, mean);
            agrees(&|trial| (trial.steps as f64 - mean).powi(2), spread * spread);
        } else {
            assert!(analysis.solve_chance.unwrap() < 1.0);
            agrees(&|trial| f64::from(trial.end == End::Solved), analysis.solve_chance.unwrap());
            agrees(&|trial| f64::from(matches!(trial.end, End::Stuck(_))), analysis.stuck_chance.unwrap());
            analysis.mean_try_steps.inspect(|&steps| agrees(&|trial| trial.steps as f64, steps));
        }
    }
}

#[test]
fn an_estimates_interval_holds_the_exact_mean() {
    for (size, history, start, exact) in [
        ("4x2", 0, None, 71305.739131),
        ("3x3", 0, None, 530189.250756),
        ("3x3", 1, None, 242484.171996),
        ("3x3", 1, Some("1 2 3/4 5 6/7 0 8"), 161279.666666),
    ] {
        let start = start.map(|board| board.parse().unwrap());
        let analysis = answer(Question { estimate: true, start, ..question(size, &walk(history, WhenStuck::Stop)) });
        let [low, high] = analysis.interval.unwrap().map(|end| end.to_f64());
        assert!(!analysis.exact && low < exact && exact < high && high / low < 1.05, "{size} {history}: {low} {high}");
    }
}

#[test]
fn large_boards_get_exact_counts_and_an_estimate() {
    let analysis = answer(question("4x4", &walk(0, WhenStuck::Stop)));
    assert_eq!(analysis.return_time.unwrap().to_string(), "15692092416000");
    assert_near(analysis.mean_steps.to_f64(), 2.98e13, 0.01);
    let count = |size: &str| solvable_boards(size.parse().unwrap()).to_string();
    assert_eq!(
        [count("5x5"), count("7x1"), count("1000x1000")],
        ["7755605021665492992000000", "7", "4.131966e5565708"]
    );
    assert_eq!(
        question("4x4", &metropolis(None, true)).answer(&Budget::default()).unwrap_err(),
        AnalysisError::NoEstimate
    );
}
