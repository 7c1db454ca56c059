//! Lightly scrambled boards, whose solutions must follow what is displaced and not the size of the board.

use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Goal, Metric, Move, Size};
use taquin_search::Plan;

use crate::improve::{random_pair, solve, solve_in, work};

/// Makes so many moves that never undo the last, each drawn by `draw`.
fn walk(board: &mut Board, moves: usize, mut draw: impl FnMut(&Board) -> Option<Move>) {
    let (mut made, mut last) = (0, None);
    while made < moves {
        if let Some(step) = draw(board)
            && last != Some(step.opposite())
            && board.slide(step).is_some()
        {
            (made, last) = (made + 1, Some(step));
        }
    }
}

/// Takes the blank to a cell, and returns the moves made.
fn go_to(board: &mut Board, cell: usize) -> usize {
    let size = board.size();
    let distance = size.taxicab(board.blank(), cell);
    while let Some((step, _)) =
        size.moves_from(board.blank()).find(|&(_, next)| size.taxicab(next, cell) < size.taxicab(board.blank(), cell))
    {
        board.slide(step);
    }
    distance
}

#[test]
fn a_walk_is_undone_in_about_its_own_length() {
    for (size, goal) in
        [("30x30", Goal::Last), ("100x100", Goal::Snail), ("400x300", Goal::Last), ("600x4", Goal::First)]
    {
        let goal = goal.board(size.parse().unwrap()).unwrap();
        // Of twenty draws, the last so many take the blank up or left.
        for drift in [0, 4] {
            let mut stream = Stream::new(drift as u64, Purpose::Scramble, [0; 3]);
            let mut board = goal.clone();
            walk(&mut board, 600, |_| match stream.below(16 + drift) {
                plain @ ..16 => Some(Move::from_bits(plain as u8)),
                drifting => Some([Move::Down, Move::Right][drifting % 2]),
            });
            let pair = (board, goal.clone());
            for metric in [Metric::Single, Metric::Multi] {
                let length = solve_in(metric, &pair, None, Plan::Beam(work(100)), &Budget::default()).0.length(metric);
                assert!(length <= 900, "{size}, {drift}, {metric:?}: {length}");
            }
        }
    }
}

#[test]
fn a_few_long_clicks_are_undone_by_as_many() {
    let goal = Goal::Last.board("200x200".parse().unwrap()).unwrap();
    let mut stream = Stream::new(1, Purpose::Scramble, [0; 3]);
    let mut board = goal.clone();
    for click in 0..16 {
        let (row, column) = goal.size().row_and_column(board.blank());
        go_to(
            &mut board,
            if click % 2 == 0 { row * 200 + stream.below(200) } else { stream.below(200) * 200 + column },
        );
    }
    let moves = solve_in(Metric::Multi, &(board, goal), None, Plan::Prove(work(50), 0), &Budget::default()).0;
    assert!(moves.length(Metric::Multi) <= 16);
}

#[test]
fn a_distant_patch_costs_only_the_way_there_and_back() {
    for size in ["40x40", "300x200"] {
        let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
        let size = goal.size();
        let mut stream = Stream::new(1, Purpose::Scramble, [0; 3]);
        let mut board = goal.clone();
        let mut scramble = go_to(&mut board, 0) + 200;
        walk(&mut board, 200, |board| {
            let step = Move::from_bits(stream.below(4) as u8);
            let (row, column) = size.row_and_column(size.blank_after(board.blank(), step)?);
            (row < 6 && column < 6).then_some(step)
        });
        scramble += go_to(&mut board, goal.blank());
        let length = solve(&(board, goal), None, Plan::Beam(work(100)), &Budget::default()).0.len();
        assert!(length <= scramble * 11 / 10, "{size}: {length} for {scramble}");
    }
}

#[test]
fn the_first_rows_cost_no_more_than_the_last() {
    let goal = Goal::Last.board("60x60".parse().unwrap()).unwrap();
    // A uniform strip, whose blank is taken home and then stands for the last tile.
    let strip_goal = Goal::Last.board("60x2".parse().unwrap()).unwrap();
    let mut strip = taquin_core::Scrambler::new(strip_goal, 1).board(0);
    go_to(&mut strip, 119);
    let length = |first_cell: usize| {
        let mut tiles = goal.tiles().to_vec();
        for (cell, tile) in tiles[first_cell..].iter_mut().zip(&strip.tiles()[..119]) {
            *cell = first_cell as u32 + tile;
        }
        solve(&(Board::new(goal.size(), tiles).unwrap(), goal.clone()), None, Plan::Beam(work(200)), &Budget::default())
            .0
            .len()
    };
    assert!(length(0) < length(58 * 60) * 5 / 4);
}

#[test]
fn a_few_tiles_far_from_home_cost_a_few_journeys() {
    for (seed, size) in (0..).zip(["600x2", "2x600", "400x3", "4x300", "40x40", "200x200"].repeat(8)) {
        let size: Size = size.parse().unwrap();
        let goal = random_pair(size, seed).1;
        let mut stream = Stream::new(seed, Purpose::Scramble, [1; 3]);
        let mut tiles = goal.tiles().to_vec();
        // An even number of swaps, often with a tile in a corner or on a side.
        let mut swaps = 0;
        while swaps < 2 + seed % 2 * 2 {
            let cells = [(); 2]
                .map(|()| [0, size.width() - 1, size.cells() - 1, stream.below(size.cells())][stream.below(6).min(3)]);
            if cells[0] != cells[1] && !cells.contains(&goal.blank()) {
                tiles.swap(cells[0], cells[1]);
                swaps += 1;
            }
        }
        let pair = (Board::new(size, tiles).unwrap(), goal);
        let length = solve(&pair, None, Plan::Beam(work(1)), &Budget::default()).0.len();
        assert!(length <= 16 * swaps as usize * (size.width() + size.height()), "{size}, seed {seed}: {length}");
    }
}
