//! Shortest solutions in the multi-tile metric, against breadth-first search and published counts.

use crate::common::{breadth_first, goal_with_home};
use taquin_core::{Board, Budget, Goal, Metric, Puzzle, Scrambler};
use taquin_search::{Proof, SearchOptions, TableStore, shortest};

fn search(board: &Board, goal: &Board, all: bool, store: &TableStore, budget: &Budget) -> Proof {
    let options = SearchOptions { metric: Metric::Multi, all, boards_ahead: 1000, ..SearchOptions::default() };
    let proof = shortest(&Puzzle::new(board, goal).unwrap(), options, store, budget);
    for moves in &proof.solutions {
        assert_eq!(
            (&board.after(moves.iter()).unwrap(), moves.length(Metric::Multi) as u64),
            (goal, proof.lower_bound)
        );
    }
    proof
}

#[test]
fn lengths_and_counts_of_solutions_agree_with_breadth_first_search_for_every_home() {
    let (store, budget) = (TableStore::new(None, 1 << 30, 2), Budget::default());
    for (size, cells) in [("4x1", 4), ("1x3", 3), ("2x2", 4), ("3x2", 6), ("2x3", 6), ("2x4", 8), ("3x3", 5)] {
        for goal in (0..cells).map(|home| goal_with_home(size, home)) {
            let boards = breadth_first(&goal, 3);
            for (board, &(distance, _)) in &boards {
                assert!(Puzzle::new(board, &goal).unwrap().lower_bound(Metric::Multi) <= distance, "{board} to {goal}");
            }
            for (board, &(distance, ways)) in boards.iter().step_by(boards.len() / 400 + 1) {
                let (first, all) =
                    (search(board, &goal, false, &store, &budget), search(board, &goal, true, &store, &budget));
                assert_eq!((first.lower_bound, all.count), (distance, ways), "{board} to {goal}");
                assert_eq!(first.solutions[0], all.solutions[0]);
            }
        }
    }
}

/// The counts are from lightln2's SlidingTilesSolver.
#[test]
fn every_board_of_3x2_and_4x2_and_3x3_is_at_its_published_distance() {
    let (store, budget) = (TableStore::new(None, 1 << 30, 2), Budget::default());
    for (size, published) in [
        ("3x2", "1 3 4 6 8 12 15 18 22 30 36 45 42 30 28 24 18 9 5 3 1"),
        ("4x2", "1 4 6 12 18 36 53 96 136 232 324 544 728 1064 1366 1928 2321 2780 2884 2436 1825 800 368 140 50 8"),
        (
            "3x3",
            "1 4 8 16 32 64 127 244 454 856 1576 2854 5117 8588 13466 19739 26558 31485 30985 23494 11751 3390 589 41 1",
        ),
    ] {
        let (goal, mut counts) =
            (Goal::Last.board(size.parse().unwrap()).unwrap(), vec![0; published.split(' ').count()]);
        breadth_first(&goal, 1)
            .keys()
            .for_each(|board| counts[search(board, &goal, false, &store, &budget).lower_bound as usize] += 1);
        assert_eq!(counts.iter().map(i32::to_string).collect::<Vec<_>>().join(" "), published);
    }
}

#[test]
fn the_moves_do_not_depend_on_tables_or_threads() {
    let goal = goal_with_home("4x3", 5);
    let (without, with) = (TableStore::new(None, 1000, 1), TableStore::new(None, 1 << 30, 2));
    let boards = (0..).map(|number| Scrambler::new(goal.clone(), 1).board(number));
    let solved = boards.map(|board| (search(&board, &goal, false, &with, &Budget::default().with_threads(1)), board));
    for (proof, board) in solved.filter(|(proof, _)| proof.lower_bound == 18).take(3) {
        assert_eq!(
            search(&board, &goal, false, &without, &Budget::default().with_threads(3)).solutions,
            proof.solutions
        );
    }
}
