//! Samples against the steps of a walker, against exact values, and on every engine.

use taquin_chain::{ChainError, Draws, Sample, Tempering};

use super::replicas::{batched_taxicab, taxicab, with_own};
use super::*;

fn draw(
    chain: &Chain,
    goal: &Board,
    [chains, burn_in, thin, draws]: [usize; 4],
    budget: &Budget,
) -> Result<Draws, ChainError> {
    let start_of = |number| near(goal, number);
    let thin = NonZeroU64::new(thin as u64).unwrap();
    let burn_in = burn_in as u64;
    let sample = Sample { chain, goal, start_of: &start_of, seed: 9, chains, burn_in, thin, draws, keeps_boards: true };
    sample.run(budget).map(Option::unwrap)
}

#[test]
fn every_engine_draws_the_boards_that_a_walker_visits() {
    for size in ["2x2", "3x2", "4x4", "7x3", "9x9"] {
        let goal = goal(size);
        let cells = goal.size().cells();
        let simple = [walk(0, WhenStuck::Stop), walk(3, WhenStuck::Forget), metropolis(None, true)];
        for chain in [&simple[..], &shaped(&goal)].concat() {
            for design @ [chains, burn_in, thin, draws] in [[40, 0, 1, 500], [70, 333, 7, 100], [40, 5, 201, 10]] {
                let mut tiles = Vec::new();
                let mut accepted = Vec::new();
                for number in 0..chains as u64 {
                    let start = near(&goal, number);
                    let of_start = start.homes().iter().map(|&home| goal.tiles()[home as usize]);
                    let mut board = Board::new(goal.size(), of_start.collect()).unwrap();
                    let steps = Walker::new(&chain, &goal, &start, 9, number).unwrap();
                    for (count, step) in (1..=burn_in + thin * draws).zip(steps) {
                        step.map(|step| board.slide(step));
                        if count > burn_in && (count - burn_in) % thin == 0 {
                            tiles.extend(board.tiles());
                            accepted.push(step.is_some());
                        }
                    }
                }
                let energies = chain.energy().of_all(&goal, &tiles).unwrap();
                let plain =
                    draw(&chain, &goal, design, &Budget::default().with_instructions(InstructionSet::Scalar)).unwrap();
                assert_eq!(plain.tiles.len(), chains * draws * cells);
                assert!(plain.tiles == tiles && plain.accepted == accepted, "{size} {chain:?} {design:?}");
                assert!(plain.energies.iter().zip(&energies).all(|(found, exact)| (found - exact).abs() < 1e-8));
                for (instructions, threads) in InstructionSet::ALL.into_iter().zip([3, 1, 2, 3, 1]) {
                    let budget = Budget::default().with_instructions(instructions).with_threads(threads);
                    assert!(
                        draw(&chain, &goal, design, &budget).unwrap() == plain,
                        "{size} {chain:?} {instructions:?}"
                    );
                }
            }
        }
    }
}

/// The mean is 5.247605, by a sum over all boards. At the weight 1/8, the goal's share is 0.09967332.
#[test]
fn metropolis_and_the_cold_chain_of_tempering_have_the_exact_distribution_on_3x3() {
    let goal = goal("3x3");
    let tempering = |chain| Chain::Tempering(Tempering { chain, ..Tempering::default() });
    let eighth =
        Metropolis { energy: Energy { blank_weight: Some(0.125), ..Energy::default() }, ..Metropolis::default() };
    let energy: fn(&f64) -> f64 = |&energy| energy;
    let is_goal: fn(&f64) -> f64 = |&energy| f64::from(energy == 0.0);
    for (chain, value, exact, error) in [
        (metropolis(None, true), energy, 5.247605, 0.03),
        (tempering(Metropolis::default()), energy, 5.247605, 0.03),
        (tempering(eighth), is_goal, 0.09967332, 0.002),
    ] {
        let draws = draw(&chain, &goal, [32, 50_000, 200, 10_000], &Budget::default()).unwrap();
        let means: Vec<f64> =
            draws.energies.chunks(10_000).map(|chain| chain.iter().map(value).sum::<f64>() / 1e4).collect();
        let mean = means.iter().sum::<f64>() / 32.0;
        let found_error = (means.iter().map(|each| (each - mean).powi(2)).sum::<f64>() / 31.0 / 32.0).sqrt();
        assert!(found_error < error && (mean - exact).abs() < 4.0 * found_error, "{mean} ± {found_error}");
        assert!(draws.swap_rates.iter().all(|rate| (0.3..0.9).contains(rate)), "{:?}", draws.swap_rates);
    }
}

#[test]
fn a_function_that_is_the_plain_energy_gives_its_draws() {
    let goal = goal("4x4");
    let run = |chain| draw(&Chain::Metropolis(chain), &goal, [1500, 20, 3, 50], &Budget::default()).unwrap();
    let draws = run(with_own(batched_taxicab()));
    assert!(draws == run(Metropolis::default()));
    assert!(draws.tiles.chunks(16).map(|tiles| taxicab(goal.size(), tiles)).eq(draws.energies));
}

#[test]
fn a_walk_that_sticks_gives_no_sample() {
    for rule in [WhenStuck::Stop, WhenStuck::Restart] {
        assert_eq!(draw(&walk(3, rule), &goal("3x3"), [4, 0, 1, 1000], &Budget::default()), Err(ChainError::Stuck));
    }
}

#[test]
fn histories_that_are_called_the_same_chain_take_the_same_steps_with_the_same_chances() {
    use taquin_chain::MemoryState;
    for goal in ["2x2", "3x2", "3x3", "4x1"].map(goal) {
        let walks = (0..7).flat_map(|history| [WhenStuck::Stop, WhenStuck::Forget].map(|rule| walk(history, rule)));
        let automata: Vec<_> =
            walks.map(|walk| (MemoryState::automaton(&walk, &goal, 100_000).unwrap(), walk)).collect();
        let pairs = automata.iter().flat_map(|a| automata.iter().map(move |b| (a, b)));
        let same: Vec<_> = pairs.filter(|(a, b)| a.1 != b.1 && a.1.is_same_as(&b.1, goal.size())).collect();
        assert!(!same.is_empty() && same.iter().all(|(a, b)| a.0 == b.0), "{goal}");
    }
}

#[test]
fn a_long_history_that_forgets_circles_a_few_boards_on_3x3() {
    let goal = goal("3x3");
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let start = Puzzle::new(&board, &goal).unwrap();
    let circled = |history| {
        Walker::new(&walk(history, WhenStuck::Forget), &goal, &start, 1, 0).unwrap().circled_boards(&board, &goal)
    };
    assert_eq!([1, 3, 6].map(circled), [None; 3]);
    assert!([7, 9, 30].map(circled).iter().all(|boards| boards.is_some_and(|boards| (12..500).contains(&boards))));
}
