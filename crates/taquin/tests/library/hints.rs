//! Hints keep their plan.

use std::time::Duration;

use taquin::{Board, Goal, Metric, Move, Scrambler, Solver, Status};

fn play(board: &mut Board, step: Move, tiles: usize) -> Option<u32> {
    (0..tiles).map(|_| board.slide(step)).last()?
}

/// So little time makes each fresh solution poor and unlike the last, which is when a plan matters.
#[test]
fn following_a_hint_lowers_the_count_and_leaving_it_costs_at_most_one() {
    for (size, metric) in [("6x6", Metric::Single), ("7x4", Metric::Multi), ("3x3", Metric::Multi)] {
        let solver =
            Solver::builder().goal(Goal::Snail).metric(metric).time_limit(Duration::from_millis(3)).build().unwrap();
        let goal = Goal::Snail.board(size.parse().unwrap()).unwrap();
        let mut board = Scrambler::new(goal.clone(), 1).board(0);
        let mut hint = solver.hint(&board, None);
        for turn in 0.. {
            let Some(next) = hint.next_move() else { break };
            let before = hint.length().unwrap();
            let is_followed = turn % 5 != 4;
            if is_followed {
                assert_eq!(play(&mut board, next.direction, next.tiles), Some(next.tile));
            } else {
                play(&mut board, Move::ALL[turn / 5 % 4], if metric == Metric::Multi { 2 } else { 1 });
            }
            hint = solver.hint(&board, hint.moves.as_ref());
            let most = if is_followed { before - 1 } else { before + 1 };
            assert!(hint.length().unwrap() <= most, "{size}, turn {turn}");
        }
        assert_eq!(board, goal);
    }
}

#[test]
fn a_plan_serves_after_many_moves_without_a_hint() {
    let mut board = Scrambler::new(Goal::Last.board("7x7".parse().unwrap()).unwrap(), 2).board(0);
    let plan = Solver::builder().build().unwrap().hint(&board, None).moves.unwrap();
    board = board.after(plan.iter().take(40)).unwrap();
    let strayed = Move::ALL.into_iter().chain(Move::ALL).step_by(2).filter(|&step| board.slide(step).is_some()).count();
    let hurried = Solver::builder().time_limit(Duration::ZERO).build().unwrap();
    assert!(hurried.hint(&board, Some(&plan)).length().unwrap() as usize <= plan.len() - 40 + strayed);
}

#[test]
fn a_plan_that_cannot_serve_is_no_crash() {
    let solver = Solver::builder().build().unwrap();
    let status = |board: &str, plan: &str| solver.hint(&board.parse().unwrap(), Some(&plan.parse().unwrap())).status;
    assert_eq!(status("1 2 3/4 5 6/8 7 0", "L"), Status::Unsolvable);
    assert_eq!(status("1 2 3/4 5 6/7 0 8", "R"), Status::Invalid);
    assert_eq!(status("1 2 3/4 5 6/7 0 8", ""), Status::Solved);
}
