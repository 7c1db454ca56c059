//! Tempering, and energies that are functions.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use taquin_chain::{ChainError, OwnEnergy, Tempering};
use taquin_core::Size;

use super::*;

/// The plain energy for the goal `last`. On 4x4 the weight 1/8 has no rounding error, so it is the same to the last
/// bit.
pub fn taxicab(size: Size, tiles: &[u32]) -> f64 {
    let of_cell = |(cell, &tile): (usize, &u32)| match tile {
        0 => size.taxicab(cell, size.cells() - 1) as f64 / (size.width() + size.height()) as f64,
        _ => size.taxicab(cell, tile as usize - 1) as f64,
    };
    tiles.iter().enumerate().map(of_cell).sum()
}

pub fn batched_taxicab() -> OwnEnergy {
    OwnEnergy::batched(|size, tiles, energies| {
        energies.iter_mut().zip(tiles.chunks(size.cells())).for_each(|(energy, tiles)| *energy = taxicab(size, tiles));
        Ok(())
    })
}

pub fn with_own(energy: OwnEnergy) -> Metropolis {
    Metropolis { energy: Formula::Own(energy).into(), ..Metropolis::default() }
}

#[test]
fn a_function_that_is_the_plain_energy_gives_its_trials() {
    let goal = goal("4x4");
    let one_by_one = OwnEnergy::new(|board| taxicab(board.size(), board.tiles()));
    let cooling = Some(Cooling { shape: CoolingShape::Linear, start_beta: 0.9, steps: 300 });
    for own in [one_by_one, batched_taxicab()] {
        for (undo, cooling, tries) in [(true, None, tries(0, 3000)), (false, cooling, tries(701, 3000))] {
            let run = |settings| {
                let chain = Chain::Metropolis(Metropolis { undo, cooling, ..settings });
                run_trials(&chain, tries, &goal, |trial| near(&goal, trial), 1500, 5, &Budget::default())
            };
            let expected = run(Metropolis::default());
            assert!(expected.iter().any(|outcome| outcome.end == End::Solved && outcome.steps > 100));
            assert!(run(with_own(own.clone())) == expected);
        }
    }
}

#[test]
fn tempering_solves_by_the_path_of_the_replica_that_arrives() {
    let goal = goal("3x3");
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let start = Puzzle::new(&board, &goal).unwrap();
    for (chain, seed) in (0..8).flat_map(|seed| [(Metropolis::default(), seed), (with_own(batched_taxicab()), seed)]) {
        let chain = Chain::Tempering(Tempering { chain, ..Tempering::default() });
        for tries in [tries(0, 1_000_000), tries(1001, 1_000_000), tries(0, 7)] {
            let in_order = run_trials(&chain, tries, &goal, |_| start.clone(), 1, seed, &Budget::default())[0];
            let (outcome, moves) = solve(&chain, tries, &goal, &start, seed, &Budget::default()).unwrap();
            assert_eq!(outcome, in_order);
            match moves {
                // Four replicas share the steps.
                Some(moves) => {
                    assert_eq!(board.after(moves.iter()).unwrap(), goal);
                    assert!(moves.len() as u64 <= outcome.last_try_steps.div_ceil(4));
                }
                None => assert_eq!((outcome.end, outcome.steps), (End::Capped, 7)),
            }
        }
    }
}

#[test]
fn an_energy_that_fails_stops_the_work_with_its_error() {
    let goal = goal("4x4");
    let start_of = |trial| Puzzle::new(&Scrambler::new(goal.clone(), 1).board(trial), &goal).unwrap();
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&calls);
    let failing = OwnEnergy::batched(move |_, _, energies| {
        energies.fill(0.0);
        if counted.fetch_add(1, Ordering::Relaxed) % 100 == 99 { Err("it broke".into()) } else { Ok(()) }
    });
    let not_finite = OwnEnergy::new(|board| if board.blank() == 5 { f64::NAN } else { 0.0 });
    for (own, message) in [(failing, "the energy failed: it broke"), (not_finite, "is NaN")] {
        let chain = Chain::Metropolis(with_own(own));
        let trials = Trials { chain: &chain, tries: Tries::default(), goal: &goal, start_of: &start_of, seed: 1 };
        assert!(trials.run(5000, &Budget::default()).unwrap_err().to_string().contains(message));
        let solved = solve(&chain, Tries::default(), &goal, &start_of(0), 1, &Budget::default());
        assert!(solved.unwrap_err().to_string().contains(message));
    }
    assert_eq!(calls.load(Ordering::Relaxed), 200);
}

#[test]
fn an_energy_that_changes_its_mind_is_an_error_and_not_a_wrong_path() {
    let goal = goal("3x3");
    let start = Puzzle::new(&"8 6 7/2 5 4/3 0 1".parse().unwrap(), &goal).unwrap();
    let calls = AtomicUsize::new(0);
    let noisy = OwnEnergy::new(move |board| {
        taxicab(board.size(), board.tiles()) + (calls.fetch_add(1, Ordering::Relaxed) % 7) as f64 / 7.0
    });
    let chain = Chain::Metropolis(with_own(noisy));
    let budget = Budget::default().with_threads(1);
    let results = (0..5).map(|seed| solve(&chain, tries(200, 10_000_000), &goal, &start, seed, &budget));
    assert!(results.filter_map(Result::err).any(|error| error == ChainError::EnergyNotRepeatable));
}
