//! The textbook searches against plain programs written from the manual, and their heuristics against every board.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::common::{breadth_first, goal_with_home};
use taquin_core::{Board, Budget, Goal, Move, Puzzle, Scrambler};
use taquin_search::TableStore;
use taquin_search::textbook::{Algorithm, Cost, Failure, Heuristic, Textbook, audit, heuristic_value, search};

fn store() -> TableStore {
    TableStore::new(None, 1 << 31, 2)
}

fn successors(board: &Board, last: Option<Move>) -> Vec<(Move, Board)> {
    Move::ALL
        .into_iter()
        .filter(|step| Some(step.opposite()) != last)
        .filter_map(|step| Some((step, board.after([step]).ok()?)))
        .collect()
}

/// The length, and the nodes generated and expanded, and the largest frontier.
fn plain_best_first(
    start: &Board,
    goal: &Board,
    algorithm: Algorithm,
    weight: u64,
    h: &dyn Fn(&Board) -> u64,
) -> [u64; 4] {
    let key = |board: &Board, g: u64, number: usize| match algorithm {
        Algorithm::Bfs => (0, 0, number),
        Algorithm::Greedy => (h(board), 0, number),
        Algorithm::Ucs => (g, 0, number),
        _ => (g + weight * h(board), h(board), number),
    };
    let (mut nodes, mut numbers) = (vec![(start.clone(), 0, None)], HashMap::from([(start.clone(), 0)]));
    let (mut frontier, mut counts) = (BTreeSet::from([key(start, 0, 0)]), [0; 3]);
    loop {
        counts[2] = counts[2].max(frontier.len() as u64);
        let (board, g, last) = nodes[frontier.pop_first().unwrap().2].clone();
        if board == *goal {
            return [g, counts[0], counts[1], counts[2]];
        }
        counts[1] += 1;
        for (step, child) in successors(&board, last) {
            counts[0] += 1;
            if algorithm == Algorithm::Bfs && child == *goal {
                return [g + 1, counts[0], counts[1], counts[2]];
            }
            let number = *numbers.entry(child.clone()).or_insert(nodes.len());
            if number == nodes.len() {
                nodes.push((child.clone(), g + 1, Some(step)));
            } else if algorithm == Algorithm::AStar && g + 1 < nodes[number].1 {
                frontier.remove(&key(&child, nodes[number].1, number));
                nodes[number] = (child.clone(), g + 1, Some(step));
            } else {
                continue;
            }
            frontier.insert(key(&child, g + 1, number));
        }
    }
}

fn plain_ida_star(start: &Board, goal: &Board, weight: u64, h: &dyn Fn(&Board) -> u64) -> [u64; 4] {
    let (mut bound, mut counts) = (weight * h(start), [0; 3]);
    loop {
        let (mut stack, mut next) = (vec![(start.clone(), 0, None)], u64::MAX);
        while let Some((board, g, last)) = stack.pop() {
            counts[2] = counts[2].max(stack.len() as u64 + 1);
            if board == *goal {
                return [g, counts[0], counts[1], counts[2]];
            }
            counts[1] += 1;
            for (step, child) in successors(&board, last).into_iter().rev() {
                counts[0] += 1;
                match g + 1 + weight * h(&child) {
                    f if f > bound => next = next.min(f),
                    _ => stack.push((child, g + 1, Some(step))),
                }
            }
        }
        bound = next;
    }
}

/// The length, and the nodes generated and expanded, of a search with a stack and a set of boards.
fn plain_depth_first(start: &Board, goal: &Board) -> [u64; 3] {
    let (mut stack, mut seen, mut counts) = (vec![(start.clone(), 0, None)], HashSet::from([start.clone()]), [0; 2]);
    loop {
        let (board, g, last) = stack.pop().unwrap();
        if board == *goal {
            return [g, counts[0], counts[1]];
        }
        counts[1] += 1;
        for (step, child) in successors(&board, last).into_iter().rev() {
            counts[0] += 1;
            stack.extend(seen.insert(child.clone()).then_some((child, g + 1, Some(step))));
        }
    }
}

/// Recursive depth-limited search, which adds to the nodes generated and expanded.
fn reaches_within(board: &Board, goal: &Board, last: Option<Move>, limit: u64, counts: &mut [u64; 2]) -> bool {
    if board == goal || limit == 0 {
        return board == goal;
    }
    let children = successors(board, last);
    *counts = [counts[0] + children.len() as u64, counts[1] + 1];
    children.iter().any(|(step, child)| reaches_within(child, goal, Some(*step), limit - 1, counts))
}

#[test]
fn the_uninformed_searches_count_as_plain_programs_do() {
    let (store, budget) = (store(), Budget::default());
    for (size, home) in [("5x1", 2), ("2x3", 1), ("3x2", 5)] {
        let goal = goal_with_home(size, home);
        for start in (0..12).map(|number| Scrambler::new(goal.clone(), 1).board(number)) {
            let run = |algorithm| {
                let puzzle = Puzzle::new(&start, &goal).unwrap();
                let (moves, cost) = search(&Textbook::new(algorithm), &puzzle, &goal, None, &store, &budget);
                [moves.unwrap().len() as u64, cost.generated, cost.expanded, cost.largest_frontier]
            };
            assert_eq!(run(Algorithm::Ucs), plain_best_first(&start, &goal, Algorithm::Ucs, 1, &|_| 0), "{start}");
            assert_eq!(run(Algorithm::Dfs)[..3], plain_depth_first(&start, &goal), "{start}");
            let mut counts = [0; 2];
            let length = (0..).find(|&limit| reaches_within(&start, &goal, None, limit, &mut counts)).unwrap();
            assert_eq!(run(Algorithm::Ids)[..3], [length, counts[0], counts[1]], "{start}");
        }
    }
}

#[test]
fn counts_match_plain_programs_for_every_algorithm_heuristic_and_packing() {
    let (store, budget) = (store(), Budget::default());
    for (size, home) in [("5x1", 2), ("2x3", 1), ("3x3", 4), ("4x4", 15), ("3x4", 5), ("7x3", 0), ("2x40", 41)] {
        let goal = goal_with_home(size, home);
        for number in 0..4_u64 {
            let mut start = (goal.clone(), None);
            for turn in 0..number * 4 {
                let mut options = successors(&start.0, start.1);
                let choice = (((number + 7) * (turn + 3) * 0x9e37_79b9) >> 20) as usize % options.len().max(1);
                options.rotate_left(choice);
                start = options.pop().map_or(start, |(step, board)| (board, Some(step)));
            }
            let (start, puzzle) = (&start.0, Puzzle::new(&start.0, &goal).unwrap());
            for (_, heuristic) in
                Heuristic::ALL.into_iter().filter(|&(_, heuristic)| heuristic != Heuristic::Patterns || size != "7x3")
            {
                if heuristic_value(heuristic, &puzzle, &store, &budget).is_err() {
                    assert!(matches!(size, "5x1" | "7x3" | "2x40"));
                    continue;
                }
                // From scratch on each board, where the searches follow it from move to move.
                let h = |board: &Board| {
                    heuristic_value(heuristic, &Puzzle::new(board, &goal).unwrap(), &store, &budget).unwrap()
                };
                use Algorithm::*;
                for (algorithm, weight) in [(Bfs, 1), (Greedy, 1), (AStar, 1), (AStar, 3), (IdaStar, 1), (IdaStar, 2)] {
                    if algorithm == Greedy && goal.size().cells() > 9 && heuristic == Heuristic::Misplaced {
                        continue;
                    }
                    let settings = Textbook { algorithm, heuristic, weight: weight as f64, trace: 3 };
                    let (moves, cost) = search(&settings, &puzzle, &goal, None, &store, &budget);
                    let expected = if algorithm == IdaStar {
                        plain_ida_star(start, &goal, weight, &h)
                    } else {
                        plain_best_first(start, &goal, algorithm, weight, &h)
                    };
                    let moves = moves.unwrap();
                    assert_eq!(start.after(moves.iter()).unwrap(), goal);
                    assert_eq!(
                        [moves.len() as u64, cost.generated, cost.expanded, cost.largest_frontier],
                        expected,
                        "{start} {settings:?}"
                    );
                    assert_eq!(cost.trace.len() as u64, cost.expanded.min(3));
                    assert!(cost.trace.iter().all(|node| algorithm == Bfs || node.h == h(&node.board) as f64));
                }
            }
        }
    }
}

#[test]
fn every_heuristic_is_admissible_on_every_board_of_up_to_nine_cells_for_every_home() {
    let (store, budget) = (store(), Budget::default());
    let shapes = (1..=9).flat_map(|width| (1..=9 / width).map(move |height| (width, height)));
    for (width, height) in shapes {
        for goal in (0..width * height).map(|home| goal_with_home(&format!("{width}x{height}"), home)) {
            for (board, (distance, _)) in breadth_first(&goal, 1) {
                let puzzle = Puzzle::new(&board, &goal).unwrap();
                let [misplaced, manhattan, conflict, walking, patterns] =
                    Heuristic::ALL.map(|(_, heuristic)| heuristic_value(heuristic, &puzzle, &store, &budget));
                let (manhattan, stronger) = (manhattan.unwrap(), [conflict.unwrap(), walking.unwrap()]);
                assert!(misplaced.unwrap() <= manhattan && manhattan == puzzle.taxicab());
                assert!(stronger.iter().all(|value| (manhattan..=distance).contains(value)), "{board} to {goal}");
                assert!(patterns == Ok(distance) || goal.size().is_line());
            }
        }
    }
}

#[test]
fn heuristics_have_their_known_values() {
    let value = |heuristic: Heuristic, board: &Board| {
        let puzzle = Puzzle::new(board, &Goal::Last.board(board.size()).unwrap()).unwrap();
        heuristic_value(heuristic, &puzzle, &store(), &Budget::default()).unwrap()
    };
    // One row reversed: 4 for distance, and two tiles must leave it, where counting pairs would say three.
    assert_eq!(value(Heuristic::LinearConflict, &"3 2 1/5 4 6/7 8 0".parse().unwrap()), 6 + 4 + 2);
    // Takahashi gives 70 as the greatest walking distance on 4x4, and this board has it.
    assert_eq!(value(Heuristic::WalkingDistance, &"0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1".parse().unwrap()), 70);
    let tiles: Vec<u32> = (1..=100).rev().chain(101..200).chain([0]).collect();
    assert_eq!(value(Heuristic::LinearConflict, &Board::new("100x2".parse().unwrap(), tiles).unwrap()), 5000 + 2 * 99);
}

#[test]
fn the_branching_factor_is_the_textbooks() {
    // Russell and Norvig's example: 52 nodes at depth 5.
    assert!((Cost { generated: 52, ..Cost::default() }.branching_factor(5).unwrap() - 1.92).abs() < 0.005);
}

#[test]
fn searches_keep_to_their_memory_and_refuse_a_bad_estimate() {
    let goal = goal_with_home("4x4", 15);
    let puzzle = Puzzle::new(&Scrambler::new(goal.clone(), 1).board(0), &goal).unwrap();
    for algorithm in [Algorithm::Bfs, Algorithm::AStar] {
        let settings = Textbook { heuristic: Heuristic::Misplaced, ..Textbook::new(algorithm) };
        let (moves, cost) =
            search(&settings, &puzzle, &goal, None, &TableStore::new(None, 8_000_000, 1), &Budget::default());
        assert_eq!(moves, Err(Failure::OutOfMemory));
        assert!((8_000_000 / 40..8_000_000 / 16).contains(&cost.generated), "{cost:?}");
    }
    for (algorithm, value) in [(Algorithm::AStar, -1.0), (Algorithm::IdaStar, f64::NAN)] {
        let searched =
            search(&Textbook::new(algorithm), &puzzle, &goal, Some(&|_| value), &store(), &Budget::default());
        assert!(matches!(searched.0, Err(Failure::BadEstimate { .. })));
    }
}

#[test]
fn an_audit_finds_each_kind_of_fault_and_no_other() {
    let (store, budget) = (store(), Budget::default());
    for size in ["4x2", "4x3", "6x6"] {
        let goal = goal_with_home(size, 2);
        let taxicab = |board: &Board| Puzzle::new(board, &goal).unwrap().taxicab() as f64;
        let audited =
            |estimate: &(dyn Fn(&Board) -> f64 + Sync)| audit(estimate, &goal, 20, 1, &store, &budget).unwrap();
        let sound = audited(&taxicab);
        assert!(sound.overestimate.is_none() && sound.inconsistency.is_none());
        assert_eq!((sound.exhaustive, sound.boards == 20_160), (size == "4x2", size == "4x2"));
        let fickle = audited(&|board| if board.blank() % 2 == 0 { taxicab(board) } else { 0.0 });
        let fault = fickle.inconsistency.unwrap();
        assert!(fickle.overestimate.is_none() && fault.estimate > fault.neighbour_estimate + 1.0);
        let fault = audited(&|board| taxicab(board) * 1.5).overestimate.unwrap();
        assert_eq!((fault.estimate, fault.distance, taxicab(&fault.board)), (1.5, 1, 1.0));
    }
}
