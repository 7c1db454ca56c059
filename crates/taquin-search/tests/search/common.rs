use std::collections::HashMap;

use taquin_core::{Board, Goal, Move, Scrambler};

/// A goal with its blank in this cell.
pub fn goal_with_home(size: &str, home: usize) -> Board {
    let scrambler = Scrambler::new(Goal::Last.board(size.parse().unwrap()).unwrap(), 3);
    (0..).map(|number| scrambler.board(number)).find(|goal| goal.blank() == home).unwrap()
}

/// Each board's distance and number of shortest solutions, where a move slides up to so many tiles.
pub fn breadth_first(goal: &Board, longest_run: usize) -> HashMap<Board, (u64, u64)> {
    let (mut found, mut layer) = (HashMap::from([(goal.clone(), (0, 1))]), vec![goal.clone()]);
    while !layer.is_empty() {
        for board in std::mem::take(&mut layer) {
            let (distance, ways) = found[&board];
            let runs = Move::ALL.into_iter().flat_map(|step| (1..=longest_run).map(move |count| vec![step; count]));
            for next in runs.filter_map(|run| board.after(run).ok()) {
                let entry = found.entry(next).or_insert_with_key(|next| {
                    layer.push(next.clone());
                    (distance + 1, 0)
                });
                entry.1 += if entry.0 > distance { ways } else { 0 };
            }
        }
    }
    found
}
