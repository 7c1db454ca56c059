//! The exact curves against published values, and against simulation.

use taquin_chain::{Chain, Formula, Metropolis, OwnEnergy, Trials, Tries, Walk};
use taquin_core::{Board, Budget, Goal, Puzzle, Scrambler};
use taquin_lab::{Analysis, Question};

fn analyze(chain: &Chain, size: &str, start: Option<&str>, horizon: Option<u64>) -> Analysis {
    let size = size.parse().unwrap();
    let start = start.map(|start| start.parse().unwrap());
    let question = Question {
        chain: chain.clone(),
        size,
        goal: Goal::Last,
        start,
        estimate: false,
        horizon,
        seed: 1,
        memory: 1 << 33,
    };
    question.answer(&Budget::default()).unwrap()
}

fn at(curve: &[(u64, f64)], step: u64) -> f64 {
    curve.iter().find(|point| point.0 == step).unwrap().1
}

/// The values are from sparse products in SciPy.
#[test]
fn metropolis_on_3x3_has_the_known_curves() {
    let analysis = analyze(&Chain::Metropolis(Metropolis::default()), "3x3", Some("8 6 7/2 5 4/3 0 1"), None);
    let distances = [100, 1000, 3000].map(|step| at(&analysis.total_variation, step));
    let chances = [1000, 10_000].map(|step| at(&analysis.survival, step));
    let found = distances.into_iter().chain(chances).chain(analysis.mean_energy);
    let known = [0.897570, 0.184174, 0.035513, 0.854531, 0.095283, 5.247605];
    assert!(found.map(|value| (value * 1e6).round() / 1e6).eq(known));
    assert_eq!((analysis.mixing_time, analysis.horizon), (Some(699), None));
}

#[test]
fn the_solve_time_has_the_distribution_that_trials_show() {
    let goal = Goal::Last.board("3x2".parse().unwrap()).unwrap();
    let scrambler = Scrambler::new(goal.clone(), 1);
    let start_of = |trial| Puzzle::new(&scrambler.unsolved_board(trial).unwrap(), &goal).unwrap();
    let fitted = Metropolis { energy: Formula::Fitted.into(), undo: false, ..Metropolis::default() };
    for chain in
        [Chain::Walk(Walk::default()), Chain::Walk(Walk { history: 1, ..Walk::default() }), Chain::Metropolis(fitted)]
    {
        let analysis = analyze(&chain, "3x2", None, None);
        let trials = Trials { chain: &chain, tries: Tries::default(), goal: &goal, start_of: &start_of, seed: 1 };
        let outcomes = trials.run(50_000, &Budget::default()).unwrap();
        let share_after = |step: u64| outcomes.iter().filter(|outcome| outcome.steps > step).count() as f64 / 50_000.0;
        // Kolmogorov and Smirnov's bound, at a level of 0.1%.
        assert!(
            analysis.survival.iter().all(|&(step, chance)| (share_after(step) - chance).abs() < 0.0088),
            "{chain:?}"
        );
        assert!(analysis.survival.last().unwrap().1 < 1e-4 && analysis.mixing_time.is_some());
        assert!((share_after(analysis.median_steps.unwrap()) - 0.5).abs() < 0.015);
    }
}

/// On 2x2 the boards are a ring of 12. The mean of two steps' distributions is on 3 boards at first, and 5 a step
/// later.
#[test]
fn a_periodic_chain_mixes_by_the_mean_of_two_steps() {
    let analysis = analyze(&Chain::Walk(Walk::default()), "2x2", Some("1 2/0 3"), None);
    assert!((at(&analysis.total_variation, 0) - 9.0 / 12.0).abs() < 1e-12);
    assert!((at(&analysis.total_variation, 1) - 7.0 / 12.0).abs() < 1e-12);
    assert!(analysis.total_variation.last().unwrap().1 < 0.01);
}

#[test]
fn a_horizon_that_cuts_a_curve_is_reported() {
    let analysis = analyze(&Chain::Metropolis(Metropolis::default()), "3x2", None, Some(33));
    assert_eq!((analysis.horizon, analysis.survival.last().unwrap().0, analysis.tail_steps), (Some(33), 33, None));
}

#[test]
fn a_function_is_analysed_as_the_terms_that_it_equals() {
    let misplaced =
        |board: &Board| (1..).zip(board.tiles()).filter(|&(home, &tile)| tile != 0 && tile != home).count() as f64;
    let own = Formula::Own(OwnEnergy::new(misplaced)).into();
    let terms = taquin_chain::Energy {
        misplaced: 1.0,
        blank_weight: Some(0.0),
        tile_weights: Some(vec![0.0; 5]),
        ..Default::default()
    };
    let [own, terms] = [own, terms]
        .map(|energy| analyze(&Chain::Metropolis(Metropolis { energy, ..Metropolis::default() }), "3x2", None, None));
    assert_eq!(
        (own.mean_steps.to_f64(), own.mean_energy, own.survival),
        (terms.mean_steps.to_f64(), terms.mean_energy, terms.survival)
    );
}
