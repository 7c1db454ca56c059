//! The plain engine against the definitions of the two chains.

use std::collections::{HashMap, VecDeque};

use taquin_core::{Board, Goal, Size};

use super::*;
use crate::{Chain, HistoryOf, Metropolis};

/// Runs from the goal, and on through it, showing the board after each step. Returns how it stuck, if it did.
fn roam(chain: Chain, size: &str, seed: u32, steps: u64, mut visit: impl FnMut(&Board)) -> Option<End> {
    let mut board = Goal::Last.board(size.parse().unwrap()).unwrap();
    let rules = Rules::new(&chain, &board).unwrap();
    let stream = taquin_core::random::stream_state(seed.into(), taquin_core::random::Purpose::Try, [0; 3]);
    let mut run = Run::new(&rules, &Puzzle::new(&board, &board).unwrap(), stream);
    while run.at.steps < steps {
        let end = run.advance(&rules, &mut 100, steps, |step| {
            step.inspect(|&step| assert!(board.slide(step).is_some()));
            visit(&board);
        });
        if matches!(end, Some(End::Stuck(_))) {
            return end;
        }
    }
    None
}

/// The total variation distance between the visits to each 3x2 board and a distribution given by weights.
fn distance_from(chain: Chain, weight: impl Fn(&Board) -> f64) -> f64 {
    let steps = 20_000_000;
    let mut visits: HashMap<u32, (Board, f64)> = HashMap::new();
    roam(chain, "3x2", 1, steps, |board| {
        let key = board.tiles().iter().fold(0, |key, tile| key * 6 + tile);
        visits.entry(key).or_insert_with(|| (board.clone(), 0.0)).1 += 1.0 / steps as f64;
    });
    assert_eq!(visits.len(), 360);
    let total: f64 = visits.values().map(|(board, _)| weight(board)).sum();
    visits.values().map(|(board, share)| (share - weight(board) / total).abs() / 2.0).sum()
}

fn boltzmann(board: &Board) -> f64 {
    let cost = |(cell, &tile): (usize, &u32)| match tile {
        0 => board.size().taxicab(cell, 5) as f64 / 5.0,
        _ => board.size().taxicab(cell, tile as usize - 1) as f64,
    };
    (-board.tiles().iter().enumerate().map(cost).sum::<f64>()).exp()
}

#[test]
fn metropolis_visits_boards_in_proportion_to_exp_of_minus_energy() {
    assert!(distance_from(Chain::Metropolis(Metropolis::default()), boltzmann) < 0.015);
}

#[test]
fn without_the_correction_visits_are_also_in_proportion_to_the_degree() {
    let chain = Chain::Metropolis(Metropolis { hastings: false, ..Metropolis::default() });
    let degree = |board: &Board| board.size().moves_from(board.blank()).count() as f64;
    assert!(distance_from(chain.clone(), |board| boltzmann(board) * degree(board)) < 0.015);
    assert!(distance_from(chain, boltzmann) > 0.05);
}

#[test]
fn the_walk_visits_each_3x3_board_in_the_ratio_2_3_4() {
    // The 181,440 boards have 483,840 moves among them, so this gives 100 visits for each move that a board has.
    let mut visits: HashMap<u32, u32> = HashMap::new();
    roam(Chain::Walk(Walk::default()), "3x3", 1, 48_384_000, |board| {
        *visits
            .entry(board.tiles().iter().fold(0, |key, tile| key * 9 + tile) * 9 + board.blank() as u32)
            .or_default() += 1;
    });
    assert_eq!(visits.len(), 181_440);
    let size = Size::new(3, 3).unwrap();
    for blank in 0..9 {
        let expected = 100.0 * size.moves_from(blank).count() as f64;
        let counts: Vec<f64> =
            visits.iter().filter(|(key, _)| **key % 9 == blank as u32).map(|(_, &n)| n.into()).collect();
        let mean = counts.iter().sum::<f64>() / counts.len() as f64;
        assert!((mean / expected - 1.0).abs() < 0.003, "blank in cell {blank}: {mean}");
        assert!(counts.iter().all(|count| (count - expected).abs() < 12.0 * expected.sqrt()));
    }
}

/// Follows a walk with the history kept as a plain list, and checks every move and the ending against it. Returns how
/// often a position just too old to be remembered was entered.
fn check_against_a_list(size: &str, walk: Walk, seed: u32) -> usize {
    let position = |board: &Board| match walk.history_of {
        HistoryOf::Cells => vec![board.blank() as u32],
        HistoryOf::Boards => board.tiles().to_vec(),
    };
    let is_stuck = |board: &Board, list: &VecDeque<Vec<u32>>| {
        Move::ALL.iter().filter_map(|&step| board.after([step]).ok()).all(|next| list.contains(&position(&next)))
    };
    let mut last = Goal::Last.board(size.parse().unwrap()).unwrap();
    let mut list = VecDeque::new();
    let mut dropped = None;
    let mut returns = 0;
    let end = roam(Chain::Walk(walk), size, seed, 3000, |board| {
        while walk.when_stuck == WhenStuck::Forget && is_stuck(&last, &list) {
            list.pop_front();
        }
        assert!(!list.contains(&position(board)), "{walk:?} entered a remembered position");
        returns += usize::from(dropped == Some(position(board)));
        list.push_back(position(&last));
        dropped = if list.len() as u64 > walk.history { list.pop_front() } else { None };
        last = board.clone();
    });
    if let Some(end) = end {
        assert!(walk.when_stuck != WhenStuck::Forget && is_stuck(&last, &list));
        assert_eq!(end, End::Stuck(last.size().place(last.blank())));
    }
    returns
}

#[test]
fn every_history_forbids_exactly_what_a_list_of_positions_would() {
    for history in [0, 1, 2, 3, 4, 5, 8, 10, 11, 12, 40, u64::MAX] {
        for history_of in [HistoryOf::Cells, HistoryOf::Boards] {
            for when_stuck in [WhenStuck::Stop, WhenStuck::Forget] {
                for size in ["4x1", "2x2", "3x2", "4x4"] {
                    let walk = Walk { history, history_of, when_stuck };
                    let returns: usize = (0..3).map(|seed| check_against_a_list(size, walk, seed)).sum();
                    // A position comes back after an even number of moves: the first chance is taken, and no sooner.
                    let cycle = if history_of == HistoryOf::Cells { 2 } else { 10 };
                    if size == "3x2" && (history == 0 || history == cycle) {
                        assert!(returns > 0, "{walk:?} remembers too much");
                    }
                }
            }
        }
    }
}
