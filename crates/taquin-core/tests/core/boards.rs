//! Goals, solvability, scrambles and notation against exhaustive search and known answers.

use std::collections::{HashMap, HashSet};

use taquin_core::{Board, Goal, Metric, Move, Moves, Notation, Scrambler, Size, Verdict, Written};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn reachable(goal: &Board) -> HashSet<Board> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut open = vec![goal.clone()];
    while let Some(board) = open.pop() {
        let neighbours = Move::ALL.into_iter().filter_map(|step| board.after([step]).ok());
        open.extend(neighbours.filter(|next| seen.insert(next.clone())));
    }
    seen
}

fn permutations(count: u32) -> Vec<Vec<u32>> {
    (0..count).fold(vec![vec![]], |shorter, tile| {
        let insertions = |list: Vec<u32>| (0..=list.len()).map(move |at| [&list[..at], &[tile], &list[at..]].concat());
        shorter.into_iter().flat_map(insertions).collect()
    })
}

#[test]
fn solvability_agrees_with_exhaustive_search_for_any_goal() {
    for size in ["1x1", "4x1", "1x5", "2x2", "3x2", "2x3", "4x2", "2x4"].map(size) {
        let boards: Vec<Board> =
            permutations(size.cells() as u32).into_iter().map(|tiles| Board::new(size, tiles).unwrap()).collect();
        for goal in boards.iter().step_by(boards.len() / 7 + 1) {
            let reachable = reachable(goal);
            let goal = Goal::Board(goal.clone());
            for board in &boards {
                assert_eq!(Verdict::of(board, &goal).unwrap().is_solvable(), reachable.contains(board), "{board}");
            }
        }
    }
}

#[test]
fn the_suggested_exchange_makes_a_board_solvable_and_puts_the_most_tiles_home() {
    for size in ["1x1", "2x1", "4x1", "1x5", "2x2", "3x2", "2x3"].map(size) {
        let cells = size.cells() as u32;
        let boards: Vec<Board> =
            permutations(cells).into_iter().map(|tiles| Board::new(size, tiles).unwrap()).collect();
        let pairs: Vec<(u32, u32)> = (1..cells).flat_map(|high| (1..high).map(move |low| (low, high))).collect();
        for goal in boards.iter().step_by(boards.len() / 7 + 1) {
            let reachable = reachable(goal);
            for board in &boards {
                let exchanged = |(low, high): (u32, u32)| {
                    let cell_of = board.cells_of_tiles();
                    let mut tiles = board.tiles().to_vec();
                    tiles.swap(cell_of[low as usize] as usize, cell_of[high as usize] as usize);
                    Board::new(size, tiles).unwrap()
                };
                let tiles_home = |pair| {
                    let board = exchanged(pair);
                    board
                        .tiles()
                        .iter()
                        .zip(goal.tiles())
                        .filter(|&(tile, wanted)| tile == wanted && *tile != 0)
                        .count()
                };
                let cures: Vec<_> =
                    pairs.iter().copied().filter(|&pair| reachable.contains(&exchanged(pair))).collect();
                match Verdict::of(board, &Goal::Board(goal.clone())).unwrap().exchange {
                    None => assert!(reachable.contains(board) || cures.is_empty(), "{board} to {goal}"),
                    Some(pair) => {
                        assert!(!reachable.contains(board) && cures.contains(&pair), "{board} to {goal}");
                        assert_eq!(
                            Some(tiles_home(pair)),
                            cures.into_iter().map(tiles_home).max(),
                            "{board} to {goal}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_verdict_prints_only_its_reason() {
    let board: Board = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse().unwrap();
    let verdict = Verdict::of(&board, &Goal::Last).unwrap();
    assert_eq!(verdict.to_string(), verdict.solvability.to_string());
    assert_eq!(verdict.exchange, Some((14, 15)));
    assert!(verdict.other_goals.contains(&Goal::First));
}

#[test]
fn moves_iterate_from_either_end_borrowed_or_owned() {
    let moves: Moves = "ULLDRRU".parse().unwrap();
    assert!((&moves).into_iter().eq(moves.iter()));
    assert!(moves.clone().into_iter().eq(moves.iter()));
    assert!((&moves).into_iter().rev().eq(moves.iter().rev()));
    assert!(moves.clone().into_iter().rev().eq(moves.iter().rev()));
    assert_eq!((&moves).into_iter().nth(3), Some(Move::Down));
    assert_eq!(moves.into_iter().skip(2).len(), 5);
}

#[test]
fn the_snail_spirals_clockwise_on_any_rectangle() {
    for (shape, expected) in [
        ("1x1", "0"),
        ("3x1", "1 2 0"),
        ("1x3", "1/2/0"),
        ("3x3", "1 2 3/8 0 4/7 6 5"),
        ("4x3", "1 2 3 4/10 11 0 5/9 8 7 6"),
        ("2x3", "1 2/0 3/5 4"),
        ("4x4", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
    ] {
        assert_eq!(Goal::Snail.board(size(shape)).unwrap().to_string(), expected);
    }
}

#[test]
fn sides_run_from_1_to_1000() {
    assert_eq!(size("1000X1").cells(), 1000);
    for text in ["0x3", "1001x2", "4x", "-4x4", "99999999999999999999x2", "4x4x4"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn scrambles_are_uniform_over_the_solvable_boards() {
    for (shape, goal) in [("2x2", Goal::Last), ("3x2", Goal::Snail), ("2x3", Goal::First), ("5x1", Goal::Last)] {
        let goal = goal.board(size(shape)).unwrap();
        let solvable = reachable(&goal);
        let scrambler = Scrambler::new(goal, 7);
        let mut counts = HashMap::new();
        for number in 0..2000 * solvable.len() as u64 {
            *counts.entry(scrambler.board(number)).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.keys().cloned().collect::<HashSet<_>>(), solvable);
        let chi_square: f64 = counts.values().map(|count: &f64| (count - 2000.0).powi(2) / 2000.0).sum();
        let freedom = solvable.len() as f64 - 1.0;
        assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{shape}: {chi_square}");
    }
}

#[test]
fn scrambles_of_any_shape_and_goal_are_solvable() {
    for (width, height) in (1..=12).flat_map(|width| (1..=12).map(move |height| (width, height))).chain([(1000, 1000)])
    {
        let goal = Scrambler::new(Goal::Snail.board(Size::new(width, height).unwrap()).unwrap(), 1).board(0);
        let scrambler = Scrambler::new(goal.clone(), 2);
        for number in 0..4 {
            assert!(Verdict::of(&scrambler.board(number), &Goal::Board(goal.clone())).unwrap().is_solvable());
            assert_ne!(scrambler.unsolved_board(number), Some(goal.clone()));
        }
    }
}

#[test]
fn moves_are_written_in_each_notation_and_metric() {
    let start = Goal::First.board(size("3x3")).unwrap();
    let moves: Moves = [Move::Left, Move::Left, Move::Up, Move::Right, Move::Right].into_iter().collect();
    let written = |notation, metric| Written { moves: &moves, start: &start, notation, metric }.to_string();
    assert_eq!(written(Notation::Tile, Metric::Single), "LLURR");
    assert_eq!(written(Notation::Blank, Metric::Single), "RRDLL");
    assert_eq!(written(Notation::Numbers, Metric::Single), "1 2 5 4 3");
    assert_eq!(written(Notation::Tile, Metric::Multi), "L2UR2");
    assert_eq!(written(Notation::Numbers, Metric::Multi), "2 5 3");
    let spaced = |notation, metric| format!("{:#}", Written { moves: &moves, start: &start, notation, metric });
    assert_eq!(spaced(Notation::Tile, Metric::Single), "L L U R R");
    assert_eq!(spaced(Notation::Blank, Metric::Single), "R R D L L");
    assert_eq!(spaced(Notation::Numbers, Metric::Single), "1 2 5 4 3");
    assert_eq!(spaced(Notation::Tile, Metric::Multi), "L2 U R2");
    assert_eq!((moves.length(Metric::Single), moves.length(Metric::Multi)), (5, 3));
}
