//! Walls, identical tiles, partial goals and costs.

use serde_json::Value;
use taquin::{Board, Goal, Scrambler, Size};

use crate::{Bench, answers, median_of, row, taquin, timed};

const BOARDS: usize = 15;

type ColourOfCell = fn(u32) -> u32;

/// Fresh scrambles of a goal.
fn scrambles(goal: &str, count: usize) -> Vec<Board> {
    let goal = goal.parse::<Goal>().ok().and_then(|goal| goal.pattern(goal.size()?).ok()).expect("it is a board");
    let scrambler = Scrambler::new(goal, taquin::fresh_seed());
    (0..count as u64).map(|number| scrambler.board(number)).collect()
}

/// The answer of a process of its own, which so begins with no tables, and its seconds.
fn solve(board: &Board, goal: &str, options: &str) -> (Value, f64) {
    let (output, seconds) =
        timed(taquin(&format!("solve --format json {options}")).args([&board.to_string(), "--goal", goal]));
    (answers(&output).remove(0), seconds)
}

fn length(answer: &Value) -> f64 {
    answer["length"].as_f64().expect("it is solved")
}

pub fn run(bench: &Bench) {
    let ordinary = |size: &str| Goal::Last.board(size.parse().expect("it is a size")).expect("it fits").to_string();
    let proofs = [
        ("First row of 4x4", ordinary("4x4"), "--only first-row", "50 ms"),
        ("Fringe of 4x4", ordinary("4x4"), "--only fringe", "2 s"),
        ("First row of 5x5", ordinary("5x5"), "--only first-row", "2 s"),
        ("4x4 in four colours", "1 1 2 2/1 1 2 2/3 3 4 4/3 3 4 0".to_owned(), "", "1 s"),
        ("4x4 with two pairs of identical tiles", "RATE/YOUR/MIND/PAL_".to_owned(), "", "1 s"),
        ("4x4 with a wall in a corner", ordinary("4x4").replacen("1 ", "= ", 1), "", "1 s"),
        ("4x4 with a wall in the middle", ordinary("4x4").replacen(" 6", " =", 1), "", "1 s"),
        ("4x4 with `--costs tile`", ordinary("4x4"), "--costs tile", "10 s"),
    ];
    for (work, goal, options, target) in proofs {
        let runs: Vec<(Value, f64)> =
            scrambles(&goal, BOARDS).iter().map(|board| solve(board, &goal, options)).collect();
        let proven = runs.iter().filter(|(answer, _)| answer["optimal"] == true).count();
        let mut times = runs.iter().map(|(_, seconds)| *seconds);
        let slowest = times.clone().fold(0.0, f64::max);
        let median = median_of(BOARDS, || times.next().expect("there is one for each"));
        row(work, &format!("{median:.3} s, slowest {slowest:.2} s; {proven} of {BOARDS} proven"), target);
    }

    let size = Size::new(10, 10).expect("it is a size");
    let layouts: [(&str, ColourOfCell); 3] = [
        ("quarters", |cell| cell / 50 * 2 + cell % 10 / 5),
        ("bands", |cell| cell / 25),
        ("diagonals", |cell| (cell / 10 + cell % 10) % 4),
    ];
    for (name, colour) in layouts {
        let goal =
            Board::labelled(size, (0..99).map(|cell| 1 + colour(cell)).chain([0]).collect()).expect("it has a blank");
        let text = goal.to_string();
        let boards = scrambles(&text, 8);
        let total = |of: &dyn Fn(&Board) -> Value| boards.iter().map(|board| length(&of(board))).sum::<f64>();
        let ours = total(&|board| solve(board, &text, "--time-limit 2s").0);
        let savings = [false, true].map(|is_improved| {
            let theirs =
                total(&|board| solve(&with_nearest_homes(board, &goal, is_improved), "last", "--time-limit 2s").0);
            100.0 * (1.0 - ours / theirs)
        });
        let measured = format!(
            "{:.0} moves: {:.0}% shorter, or {:.0}% than with improved homes",
            ours / 8.0,
            savings[0],
            savings[1]
        );
        row(&format!("10x10 in four colours, as {name}, in 2 s"), &measured, "15% shorter than with nearest homes");
    }

    let Some(contest) = bench.data("devquiz2011.txt") else { return };
    let (output, seconds) = timed(taquin("solve --time-limit 55ms --format json").arg(contest));
    let answers = answers(&output);
    let moves: f64 = answers.iter().map(length).sum();
    row(
        "DevQuiz 2011, 55 ms a board",
        &format!("{} solved, {moves} moves, {seconds:.0} s", answers.len()),
        "5,000; 280,000; 300 s",
    );
}

/// The ordinary board in which each tile is numbered for a home of its colour, the nearest pairs first. If that
/// `is_improved`, tiles then exchange homes while it lowers the sum of their squared distances.
fn with_nearest_homes(board: &Board, goal: &Board, is_improved: bool) -> Board {
    let size = board.size();
    let cells = size.cells();
    let all_pairs = || (0..cells * cells).map(|pair| (pair / cells, pair % cells));
    let mut pairs: Vec<_> = all_pairs().filter(|&(cell, home)| board.tiles()[cell] == goal.tiles()[home]).collect();
    pairs.sort_by_key(|&(cell, home)| size.taxicab(cell, home));
    let mut homes = vec![usize::MAX; cells];
    for (cell, home) in pairs {
        if homes[cell] == usize::MAX && !homes.contains(&home) {
            homes[cell] = home;
        }
    }
    let loss = |homes: &[usize], (one, other): (usize, usize)| {
        let squared = |cell: usize, as_of: usize| size.taxicab(cell, homes[as_of]).pow(2) as i64;
        squared(one, other) + squared(other, one) - squared(one, one) - squared(other, other)
    };
    let best_exchange = |homes: &[usize]| {
        let alike = all_pairs().filter(|&(one, other)| one < other && board.tiles()[one] == board.tiles()[other]);
        alike.min_by_key(|&pair| loss(homes, pair)).expect("some tiles are alike")
    };
    while is_improved && loss(&homes, best_exchange(&homes)) < 0 {
        let (one, other) = best_exchange(&homes);
        homes.swap(one, other);
    }
    let numbered = |homes: &[usize]| Board::new(size, homes.iter().map(|home| ((home + 1) % cells) as u32).collect());
    let board = numbered(&homes).expect("each home is used once");
    if taquin::check(&board, &Goal::Last).is_ok_and(|checked| checked.verdict.is_solvable()) {
        return board;
    }
    let (one, other) = best_exchange(&homes);
    homes.swap(one, other);
    numbered(&homes).expect("each home is used once")
}
