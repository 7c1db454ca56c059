//! Shortest solutions against breadth-first search, an independent IDA*, and published counts.

use crate::common::{breadth_first, goal_with_home};
use taquin_core::{Board, Budget, Goal, Halt, InstructionSet, Move, Moves, Puzzle, Scrambler};
use taquin_search::{AtDistance, DistanceError, Distribution, Proof, SearchOptions, TableStore, shortest};

fn store(memory: u64) -> TableStore {
    TableStore::new(None, memory, 2)
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn search(board: &Board, goal: &Board, options: SearchOptions, store: &TableStore, budget: &Budget) -> Proof {
    let proof = shortest(&Puzzle::new(board, goal).unwrap(), options, store, budget);
    for moves in &proof.solutions {
        assert_eq!((&board.after(moves.iter()).unwrap(), moves.len() as u64), (goal, proof.lower_bound));
    }
    proof
}

#[test]
fn every_board_of_up_to_nine_cells_agrees_with_breadth_first_search_for_every_home() {
    let (store, budget) = (store(1 << 30), Budget::default());
    for (size, cells) in
        [("1x1", 1), ("5x1", 5), ("1x9", 9), ("2x2", 4), ("3x2", 6), ("2x3", 6), ("4x2", 8), ("2x4", 8), ("3x3", 9)]
    {
        for goal in (0..cells).map(|home| goal_with_home(size, home)) {
            for (index, (board, (distance, ways))) in breadth_first(&goal, 1).into_iter().enumerate() {
                let proof = search(&board, &goal, SearchOptions::default(), &store, &budget);
                assert_eq!((proof.lower_bound, proof.solutions.len()), (distance, 1), "{board} to {goal}");
                if index % 61 == 0 {
                    let all =
                        search(&board, &goal, SearchOptions { all: true, ..SearchOptions::default() }, &store, &budget);
                    assert_eq!(
                        (all.lower_bound, all.count, all.solutions.len() as u64),
                        (distance, ways, ways),
                        "{board} to {goal}"
                    );
                }
            }
        }
    }
}

/// Textbook IDA* on taxicab distance: the number of shortest solutions, and their length.
fn plain_ida(board: &Board, goal: &Board) -> (u64, u64) {
    fn count(board: &mut Board, homes: &[u32], taxicab: u64, left: u64, undo: Option<Move>) -> u64 {
        if taxicab > left || left == 0 {
            return u64::from(taxicab == 0 && left == 0);
        }
        let (size, blank, mut ways) = (board.size(), board.blank(), 0);
        for (step, target) in size.moves_from(blank).filter(|&(step, _)| Some(step) != undo) {
            let home = homes[board.slide(step).unwrap() as usize] as usize;
            let after = taxicab + size.taxicab(blank, home) as u64 - size.taxicab(target, home) as u64;
            ways += count(board, homes, after, left - 1, Some(step.opposite()));
            board.slide(step.opposite());
        }
        ways
    }
    let taxicab = Puzzle::new(board, goal).unwrap().taxicab();
    let ways = |length| (count(&mut board.clone(), &goal.cells_of_tiles(), taxicab, length, None), length);
    (taxicab..).step_by(2).map(ways).find(|(ways, _)| *ways > 0).unwrap()
}

fn walk_from(goal: &Board, length: usize, seed: u64) -> Board {
    let mut stream = taquin_core::random::Stream::new(seed, taquin_core::random::Purpose::Scramble, [7; 3]);
    let (mut board, mut last, mut made) = (goal.clone(), None, 0);
    while made < length {
        let step = Move::from_bits(stream.below(4) as u8);
        if Some(step.opposite()) != last && board.slide(step).is_some() {
            (last, made) = (Some(step), made + 1);
        }
    }
    board
}

#[test]
fn other_shapes_and_random_goals_agree_with_plain_ida_on_any_tables_and_instruction_set() {
    let budget = Budget::default();
    for (size, home) in [
        ("5x2", 0),
        ("2x5", 4),
        ("4x3", 5),
        ("3x4", 11),
        ("7x2", 9),
        ("4x4", 15),
        ("4x4", 9),
        ("4x4", 2),
        ("5x3", 7),
        ("5x5", 12),
        ("6x5", 29),
        ("8x8", 63),
        ("32x2", 5),
        ("9x9", 40),
    ] {
        let (goal, without_tables, with_tables) = (goal_with_home(size, home), store(0), store(100 << 20));
        // These boards are too easy to earn tables, so a hard one goes first, for as long as it takes to get some.
        for all in [false, true].into_iter().filter(|_| goal.size().cells() <= 64) {
            let (hard, options) = (
                Scrambler::new(goal.clone(), 1),
                SearchOptions { all, max_nodes: Some(3_000_000), boards_ahead: 1000, ..SearchOptions::default() },
            );
            for number in (0..).take_while(|_| with_tables.tier(&goal, all).is_none()) {
                search(&hard.board(number), &goal, options, &with_tables, &budget);
            }
        }
        for (seed, instructions) in (0..10).zip(InstructionSet::ALL.into_iter().cycle()) {
            let (board, budget) = (
                walk_from(&goal, 16 + 2 * seed as usize + seed as usize % 2, seed),
                budget.clone().with_instructions(instructions),
            );
            for all in [false, true] {
                let options = SearchOptions { all, ..SearchOptions::default() };
                let [plain, tabled] =
                    [&without_tables, &with_tables].map(|store| search(&board, &goal, options, store, &budget));
                assert_eq!(plain.solutions, tabled.solutions, "{board} to {goal}");
                if all {
                    assert_eq!((tabled.count, tabled.lower_bound), plain_ida(&board, &goal), "{board} to {goal}");
                }
            }
        }
    }
}

#[test]
fn a_search_large_enough_to_be_shared_gives_the_same_moves_on_any_threads_and_tables() {
    let goal = Goal::First.board("4x4".parse().unwrap()).unwrap();
    // Three of Korf's boards (1985), with their published lengths.
    for (start, length) in [
        ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57),
        ("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", 59),
        ("15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12", 66),
    ] {
        let solutions = |memory: u64, threads: usize, all: bool| {
            let budget = Budget::default().with_threads(threads);
            let proof = search(
                &board(start),
                &goal,
                SearchOptions { all, ..SearchOptions::default() },
                &store(memory),
                &budget,
            );
            assert_eq!(proof.lower_bound, length);
            proof.solutions
        };
        let every: Vec<Moves> = solutions(12 << 20, 3, true);
        assert_eq!(every, solutions(40 << 20, 1, true));
        for (memory, threads) in [(12 << 20, 1), (12 << 20, 5), (40 << 20, 2)] {
            assert_eq!(solutions(memory, threads, false), every[..1]);
        }
    }
}

#[test]
fn a_limit_leaves_a_true_lower_bound_and_no_solution() {
    let (goal, store) = (Goal::First.board("4x4".parse().unwrap()).unwrap(), store(12 << 20));
    let hardest = board("15 14 8 12/10 11 9 13/2 6 5 1/3 7 4 0");
    let capped = search(
        &hardest,
        &goal,
        SearchOptions { max_nodes: Some(1_000_000), ..SearchOptions::default() },
        &store,
        &Budget::default(),
    );
    assert!(capped.solutions.is_empty() && capped.halt.is_none() && (60..80).contains(&capped.lower_bound));
    let budget = Budget::default();
    budget.cancel().cancel();
    let halted = search(&hardest, &goal, SearchOptions::default(), &store, &budget);
    assert!(halted.solutions.is_empty() && halted.halt == Some(Halt::Interrupted) && halted.lower_bound < 80);
}

/// The published numbers of 5x2 boards at each distance from a corner, by lightln2's SlidingTilesSolver.
const COUNTS_5X2: [u64; 56] = [
    1, 2, 3, 6, 11, 19, 30, 44, 68, 112, 176, 271, 411, 602, 851, 1232, 1783, 2530, 3567, 4996, 6838, 9279, 12463,
    16597, 21848, 28227, 35682, 44464, 54597, 65966, 78433, 91725, 104896, 116966, 126335, 131998, 133107, 128720,
    119332, 106335, 91545, 75742, 60119, 45840, 33422, 23223, 15140, 9094, 5073, 2605, 1224, 528, 225, 75, 20, 2,
];

#[test]
fn boards_at_a_distance_are_as_many_as_published() {
    let goal = Goal::Last.board("5x2".parse().unwrap()).unwrap();
    let (store, budget) = (store(1 << 30), Budget::default());
    for distance in [0, 1, 9, 36, 55] {
        let boards = AtDistance::new(goal.clone(), distance, 1).unwrap();
        assert_eq!(boards.distribution(), Distribution::Uniform(COUNTS_5X2[distance as usize] as usize));
        for board in (0..20).map(|number| boards.board(number, 0, &store, &budget).unwrap()) {
            assert_eq!(search(&board, &goal, SearchOptions::default(), &store, &budget).lower_bound, distance);
        }
    }
    assert!(matches!(AtDistance::new(goal, 56, 1), Err(DistanceError::BeyondDiameter { diameter: 55, .. })));
}

#[test]
fn every_5x2_board_is_solved_in_the_published_numbers_of_moves() {
    let goal = Goal::First.board("5x2".parse().unwrap()).unwrap();
    let (store, budget) = (store(1 << 30), Budget::default());
    let boards: Vec<Board> = breadth_first(&goal, 1).into_keys().collect();
    let count = |boards: &[Board]| {
        let mut counts = [0; 56];
        let options = SearchOptions { boards_ahead: boards.len(), ..SearchOptions::default() };
        boards
            .iter()
            .for_each(|board| counts[search(board, &goal, options, &store, &budget).lower_bound as usize] += 1);
        counts
    };
    let (first, second) = boards.split_at(boards.len() / 2);
    let (first, second) = std::thread::scope(|scope| {
        let first = scope.spawn(|| count(first));
        (count(second), first.join().unwrap())
    });
    assert_eq!(std::array::from_fn(|distance| first[distance] + second[distance]), COUNTS_5X2);
}

#[test]
fn walks_end_exactly_at_the_distance_asked_for() {
    let (store, budget) = (store(50 << 20), Budget::default());
    for (size, home, distance) in
        [("4x4", 15, 30), ("4x4", 5, 58), ("4x3", 0, 46), ("5x5", 24, 35), ("6x6", 0, 70), ("100x100", 0, 200)]
    {
        let goal = goal_with_home(size, home);
        let boards = AtDistance::new(goal.clone(), distance, 1).unwrap();
        for board in (0..3).map(|number| boards.board(number, 0, &store, &budget).unwrap()) {
            assert_eq!(search(&board, &goal, SearchOptions::default(), &store, &budget).lower_bound, distance);
        }
    }
}
