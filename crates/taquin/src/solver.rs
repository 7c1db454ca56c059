//! From a request and a board to an answer: refuses what cannot be solved, picks an engine, and replays its moves.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use taquin_chain::{Chain, End, Metropolis, Tries};
use taquin_core::{Board, Budget, Halt, Metric, Place, Puzzle, Size, Verdict};

use crate::{Answer, ChainRun, Method, Request, Status, batch, defaults};

/// Solves boards as one request asks.
#[derive(Debug)]
pub struct Solver {
    request: Request,
    budget: Budget,
    seed: u64,
}

impl Solver {
    /// A solver that keeps to `budget`. If the request has no seed, one is drawn now and used for every board.
    pub fn new(request: Request, budget: Budget) -> Self {
        Self { seed: request.seed.unwrap_or_else(defaults::fresh_seed), request, budget }
    }

    /// Solves one board.
    pub fn solve(&self, board: &Board) -> Answer {
        self.answer(Ok::<_, String>(board.clone()), &self.budget)
    }

    /// Solves boards `0..count` on all threads, and hands each answer to `sink` in order, as soon as it is ready. A
    /// board that `board_at` cannot give is [`Status::Invalid`]. If the budget is cancelled or the sink breaks, the
    /// boards not yet begun get no answer.
    pub fn solve_all<E: Display>(
        &self,
        count: usize,
        board_at: impl Fn(usize) -> Result<Board, E> + Sync,
        sink: impl FnMut(usize, Answer) -> ControlFlow<()> + Send,
    ) {
        let work = |index: usize, budget: &Budget| {
            let answer = self.answer(board_at(index), budget);
            let board_bytes = answer.board.as_ref().map_or(0, |board| size_of_val(board.tiles()));
            let bytes = size_of::<Answer>() + board_bytes + answer.moves.as_ref().map_or(0, |moves| moves.len() / 4);
            (answer, bytes)
        };
        batch::in_order(count, &self.budget, work, sink);
    }

    fn answer(&self, board: Result<Board, impl Display>, budget: &Budget) -> Answer {
        let began = Instant::now();
        let mut answer = Answer {
            board: None,
            status: Status::Solved,
            method: self.request.method.name(),
            moves: None,
            metric: self.request.metric,
            lower_bound: None,
            chain: None,
            elapsed: Duration::ZERO,
            message: None,
        };
        match board {
            Ok(board) => {
                if let Err(error) = self.fill(&mut answer, &board, budget) {
                    answer.fail(Status::Invalid, error);
                }
                answer.board = Some(board);
            }
            Err(error) => answer.fail(Status::Invalid, error),
        }
        answer.elapsed = began.elapsed();
        answer
    }

    fn fill(&self, answer: &mut Answer, board: &Board, budget: &Budget) -> Result<(), Box<dyn std::error::Error>> {
        let goal = self.request.goal.board(board.size())?;
        let puzzle = Puzzle::new(board, &goal)?;
        let verdict = Verdict::of_puzzle(board, &puzzle);
        if !verdict.is_solvable() {
            answer.fail(Status::Unsolvable, verdict);
            return Ok(());
        }
        answer.lower_bound = Some(in_metric(puzzle.taxicab(), board.size(), answer.metric));
        let chain = match &self.request.method {
            Method::Auto => Chain::Metropolis(Metropolis::default()),
            Method::Walk(walk) => Chain::Walk(*walk),
            Method::Metropolis(settings) => Chain::Metropolis(settings.clone()),
        };
        self.run_chain(answer, &chain, &goal, &puzzle, budget)?;
        if let Some(moves) = &answer.moves {
            assert!(
                board.after(moves.iter()).as_ref() == Ok(&goal),
                "{} gave moves that do not solve {board}",
                answer.method
            );
        }
        Ok(())
    }

    fn run_chain(
        &self,
        answer: &mut Answer,
        chain: &Chain,
        goal: &Board,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<(), taquin_chain::ChainError> {
        let request = &self.request;
        let (max_steps, time_limit) = defaults::solve_limits(request.max_steps, request.time_limit);
        let tries = Tries { first: request.first_try, restart_after: request.restart_after, max_steps };
        let budget = budget.clone().with_time_limit(time_limit);
        let (outcome, moves) = taquin_chain::solve(chain, tries, goal, puzzle, self.seed, &budget)?;
        let stuck_at = if let End::Stuck(place) = outcome.end { Some(place) } else { None };
        answer.method = if matches!(chain, Chain::Walk(_)) { "walk" } else { "metropolis" };
        answer.chain = Some(ChainRun { seed: self.seed, last_try: outcome.last_try, steps: outcome.steps, stuck_at });
        answer.moves = moves;
        let too_short = request.restart_after.is_some_and(|steps| steps.get() < puzzle.taxicab());
        match outcome.end {
            End::Solved => {}
            End::Stuck(place) => answer.fail(Status::Stuck, stuck_message(place)),
            End::Capped | End::Halted(Halt::TimeLimit) if too_short => {
                let least = puzzle.taxicab();
                answer.fail(Status::Limit, format!("no try can arrive in under {least} steps; raise --restart-after"));
            }
            End::Capped => answer.fail(Status::Limit, "no solution within the limit on steps; raise --max-steps"),
            End::OutOfMemory => {
                answer.fail(Status::Limit, "the try's path or history is too long to hold; lower --restart-after");
            }
            End::Halted(halt) => answer.fail(Status::Limit, halt_message(halt, time_limit)),
        }
        Ok(())
    }
}

/// A bound on single-tile moves as a bound in another metric, where one move slides at most a row or a column.
fn in_metric(single_moves: u64, size: Size, metric: Metric) -> u64 {
    match metric {
        Metric::Single => single_moves,
        Metric::Multi => single_moves.div_ceil((size.width().max(size.height()) as u64 - 1).max(1)),
    }
}

fn stuck_message(place: Place) -> String {
    let place = match place {
        Place::Corner => "in a corner",
        Place::Side => "on a side",
        Place::Middle => "in the middle",
    };
    format!("the history forbids every move, with the blank {place}; --when-stuck forget or restart would go on")
}

fn halt_message(halt: Halt, time_limit: Option<Duration>) -> String {
    match (halt, time_limit.map(humantime::format_duration)) {
        (Halt::Interrupted, _) => "interrupted".to_owned(),
        (Halt::TimeLimit, Some(limit)) => {
            format!("cut by the clock after {limit}, so another run may differ; raise --time-limit")
        }
        (Halt::TimeLimit, None) => "cut by the clock, so another run may differ".to_owned(),
    }
}
