//! Constructed, beamed and shortened solutions, on every small shape with random goals.

use std::time::Duration;

use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Goal, Metric, Move, Moves, Puzzle, Scrambler, Size};
use taquin_search::{Best, Effort, Plan, SearchOptions, TableStore, improve, shortest};

pub fn work(milliseconds: u64) -> Effort {
    Effort::Work(Duration::from_millis(milliseconds))
}

pub fn random_pair(size: Size, seed: u64) -> (Board, Board) {
    let goal = Scrambler::new(Goal::Last.board(size).unwrap(), seed).board(0);
    (Scrambler::new(goal.clone(), seed).board(1), goal)
}

/// Solves, and checks what holds of every answer.
pub fn solve(pair: &(Board, Board), given: Option<Moves>, plan: Plan, budget: &Budget) -> (Moves, Best) {
    solve_in(Metric::Single, pair, given, plan, budget)
}

pub fn solve_in(
    metric: Metric,
    (board, goal): &(Board, Board),
    given: Option<Moves>,
    plan: Plan,
    budget: &Budget,
) -> (Moves, Best) {
    let puzzle = Puzzle::new(board, goal).unwrap();
    let best = improve(&puzzle, metric, given, plan, &TableStore::new(None, 1 << 30, 1), budget, None);
    let moves = best.moves.clone().unwrap();
    assert_eq!(&board.after(moves.iter()).unwrap(), goal, "{board}");
    assert!((puzzle.lower_bound(metric)..=moves.length(metric) as u64).contains(&best.lower_bound));
    assert!(moves.iter().zip(moves.iter().skip(1)).all(|(step, next)| next != step.opposite()), "a move is undone");
    (moves, best)
}

#[test]
fn every_shape_up_to_12x12_is_solved_for_random_goals() {
    let budget = Budget::default().with_threads(1);
    for size in (1..=12).flat_map(|width| (1..=12).map(move |height| Size::new(width, height).unwrap())) {
        let constructed: Vec<_> =
            (0..40).map(|seed| solve(&random_pair(size, seed), None, Plan::Construct, &budget).0).collect();
        for (seed, plan) in [Plan::Beam(work(10)), Plan::Prove(work(10), 0)].into_iter().enumerate() {
            assert!(solve(&random_pair(size, seed as u64), None, plan, &budget).0.len() <= constructed[seed].len());
        }
    }
}

#[test]
fn construction_beats_carrying_one_tile_at_a_time() {
    for (size, most) in [("50x50", 3.0), ("101x99", 2.7), ("2x1000", 2.2), ("999x3", 2.5), ("30x400", 2.5)] {
        let (moves, best) = solve(&random_pair(size.parse().unwrap(), 1), None, Plan::Construct, &Budget::default());
        assert!(
            (moves.len() as f64) < most * best.lower_bound as f64,
            "{size}: {} for {}",
            moves.len(),
            best.lower_bound
        );
    }
}

#[test]
fn beams_come_close_to_the_shortest_and_bounds_never_pass_it() {
    let (store, budget, mut excess) = (TableStore::new(None, 50 << 20, 2), Budget::default(), 0);
    for seed in 0..20 {
        let pair = (
            Scrambler::new(Goal::Last.board("4x4".parse().unwrap()).unwrap(), 5).board(seed),
            Goal::Last.board("4x4".parse().unwrap()).unwrap(),
        );
        let least =
            shortest(&Puzzle::new(&pair.0, &pair.1).unwrap(), SearchOptions::default(), &store, &budget).lower_bound;
        let (moves, best) = solve(&pair, None, Plan::Prove(work(50), 0), &budget);
        assert!(best.lower_bound <= least);
        excess += moves.len() as u64 - least;
    }
    assert!(excess <= 10, "{excess}");
}

#[test]
fn counted_work_gives_the_same_moves_on_any_threads() {
    for size in ["6x6", "9x4", "40x40"] {
        let pair = random_pair(size.parse().unwrap(), 3);
        let moves = |threads| solve(&pair, None, Plan::Prove(work(300), 0), &Budget::default().with_threads(threads)).0;
        assert_eq!(moves(1), moves(3));
    }
}

#[test]
fn blocks_finish_a_large_board_of_any_shape_better_than_placing_does() {
    for (size, most) in [("32x32", 2.3), ("45x35", 2.4), ("7x150", 2.5)] {
        let (moves, best) =
            solve(&random_pair(size.parse().unwrap(), 4), None, Plan::Beam(work(500)), &Budget::default());
        assert!(
            best.method == "beam" && (moves.len() as f64) < most * best.lower_bound as f64,
            "{size}: {} for {}",
            moves.len(),
            best.lower_bound
        );
    }
}

#[test]
fn multi_tile_beams_serve_every_shape_and_beat_recounting() {
    let budget = Budget::default();
    for size in ["2x2", "1x9", "9x2", "3x7", "70x3", "17x18", "40x30"] {
        let pair = random_pair(size.parse().unwrap(), 2);
        let constructed = solve_in(Metric::Multi, &pair, None, Plan::Construct, &budget).0;
        let shortened = solve_in(Metric::Multi, &pair, Some(constructed.clone()), Plan::Prove(work(200), 0), &budget).0;
        assert!(shortened.length(Metric::Multi) <= constructed.length(Metric::Multi), "{size}");
    }
    for size in ["5x5", "7x7", "10x10"] {
        let length = |metric| {
            let solved =
                |seed| solve_in(metric, &random_pair(size.parse().unwrap(), seed), None, Plan::Beam(work(50)), &budget);
            (0..4).map(|seed| solved(seed).0.length(Metric::Multi)).sum::<usize>()
        };
        assert!(length(Metric::Multi) * 100 < length(Metric::Single) * 85, "{size}");
    }
}

#[test]
fn the_multi_tile_beam_comes_close_to_the_shortest() {
    let store = TableStore::new(None, 50 << 20, 2);
    let options = SearchOptions { metric: Metric::Multi, ..SearchOptions::default() };
    let (mut found, mut least) = (0, 0);
    for seed in 0..40 {
        let pair = random_pair("4x3".parse().unwrap(), seed);
        least +=
            shortest(&Puzzle::new(&pair.0, &pair.1).unwrap(), options, &store, &Budget::default()).lower_bound as usize;
        found += solve_in(Metric::Multi, &pair, None, Plan::Beam(work(30)), &Budget::default()).0.length(Metric::Multi);
    }
    assert!(least <= found && found * 100 <= least * 102, "{found} for {least}");
}

#[test]
fn a_given_solution_loses_its_loops_and_is_never_made_longer() {
    // On a board this large, nothing but shortening could find a way home as short as the walk that scrambled it.
    let goal = Goal::Snail.board("50x60".parse().unwrap()).unwrap();
    let (mut board, mut stream, mut walk) = (goal.clone(), Stream::new(1, Purpose::Scramble, [0; 3]), Vec::new());
    while walk.len() < 3000 {
        let step = Move::from_bits(stream.below(4) as u8);
        walk.extend(board.slide(step).map(|_| step));
    }
    let (pair, back): (_, Moves) = ((board, goal), walk.iter().rev().map(|step| step.opposite()).collect());
    let cut = solve(&pair, Some(back.clone()), Plan::Construct, &Budget::default()).0;
    let mut boards = std::collections::HashSet::from([pair.0.clone()]);
    let mut board = pair.0.clone();
    assert!(cut.len() < 2000 && cut.iter().all(|step| board.slide(step).is_some() && boards.insert(board.clone())));
    assert!(solve(&pair, Some(back), Plan::Beam(work(200)), &Budget::default()).0.len() < cut.len());
}

/// Tests are built with overflow checks. Turning the goal half round takes every tile as far as it can go.
#[test]
fn the_farthest_boards_of_the_thinnest_shapes_overflow_nothing() {
    for size in ["512x2", "2x512", "341x3", "256x3", "4x256", "204x5", "31x33", "1000x2", "6x200", "1000x1"] {
        let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
        let mut tiles: Vec<u32> = goal.tiles().iter().rev().copied().collect();
        let is_solvable = |tiles: &[u32]| {
            let board = Board::new(goal.size(), tiles.to_vec()).unwrap();
            taquin_core::Verdict::of(&board, &Goal::Last).unwrap().is_solvable()
        };
        if goal.size().is_line() {
            tiles[1..].reverse();
        } else if !is_solvable(&tiles) {
            tiles.swap(1, 2);
        }
        let pair = (Board::new(goal.size(), tiles).unwrap(), goal);
        // Much work makes sure of a beam, and the clock ends it soon after.
        let budget = Budget::default().with_time_limit(Some(Duration::from_secs(1)));
        let (_, best) = solve(&pair, None, Plan::Prove(work(60_000), 0), &budget);
        assert!(best.nodes > 0 || pair.1.size().cells() > 1023 || pair.1.size().is_line(), "{size}");
    }
}
