//! From a request and a board to an answer: refuses what cannot be solved, picks an engine, and replays its moves.

mod chain;
mod improve;
mod optimal;
mod textbook;

use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use taquin_chain::Chain;
use taquin_core::{Board, Budget, Goal, Halt, Metric, Moves, Puzzle, Task, Verdict};
use taquin_search::PROVABLE_CELLS;

use crate::heuristics::{self, Algorithm, Textbook};
use crate::{Answer, Limit, Method, Request, Status, Tables, batch, defaults};

/// Solves boards as one request asks.
#[derive(Debug)]
pub struct Solver {
    request: Request,
    tables: Tables,
    budget: Budget,
    seed: u64,
    estimate: Option<Estimate>,
}

/// A user's heuristic.
struct Estimate(Arc<dyn Fn(&Board) -> f64 + Send + Sync>);

impl std::fmt::Debug for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Estimate")
    }
}

/// One solvable board, as each method takes it.
#[derive(Clone, Copy)]
struct Job<'a> {
    goal: &'a Board,
    puzzle: &'a Puzzle,
    /// How many follow it in its batch.
    boards_ahead: usize,
    budget: &'a Budget,
}

impl Solver {
    /// A solver that keeps to `budget`. If the request has no seed, one is drawn now and used for every board.
    pub fn new(request: Request, tables: Tables, budget: Budget) -> Self {
        let seed = request.seed.or_else(|| request.method.chain().map(|_| defaults::fresh_seed())).unwrap_or(0);
        Self { request, tables, budget, seed, estimate: None }
    }

    /// The same solver, with `estimate` as the heuristic of greedy search, A* and IDA*. It must give a finite number of
    /// at least 0. Answers are then never called optimal; [`crate::heuristics::audit`] can show that they are.
    ///
    /// ```
    /// use taquin::heuristics::{Algorithm, Textbook};
    /// use taquin::{Board, Method, Request, Solver, Tables};
    ///
    /// let mut request = Request::default();
    /// request.method = Method::Textbook(Textbook::new(Algorithm::AStar));
    /// let misplaced = |board: &Board| (1..).zip(board.tiles()).filter(|&(home, &tile)| tile != 0 && tile != home).count() as f64;
    /// let solver = Solver::new(request, Tables::default(), taquin::budget()?).with_heuristic(misplaced);
    /// assert_eq!(solver.solve(&"4 1 3/7 2 6/0 5 8".parse()?).length(), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_heuristic(self, estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> Self {
        Self { estimate: Some(Estimate(Arc::new(estimate))), ..self }
    }

    /// Builds or loads all that its searches to this goal will use, so that no board is charged for it.
    pub(crate) fn warm(&self, goal: &Board) {
        let Self { request, tables, budget, .. } = self;
        let (library, size) = (tables.library(budget), goal.size());
        match &request.method {
            Method::Auto if self.auto_proves(size) => library.warm(goal, request.metric, budget),
            Method::Auto if size.cells() <= PROVABLE_CELLS => library.warm(goal, Metric::Single, budget),
            Method::Optimal => library.warm(goal, request.metric, budget),
            // A heuristic that cannot be had is reported by the first search.
            Method::Textbook(Textbook { algorithm, heuristic, .. }) if *algorithm != Algorithm::Bfs => {
                drop(heuristics::value(*heuristic, goal, &Goal::Board(goal.clone()), tables, budget));
            }
            _ => {}
        }
        if matches!(request.method, Method::Auto | Method::Beam | Method::Optimal) {
            library.warm_beam();
        }
    }

    /// Solves one board.
    pub fn solve(&self, board: &Board) -> Answer {
        self.solve_task(board.clone().into())
    }

    /// Solves one board to its own goal, if it has one.
    pub fn solve_task(&self, task: Task) -> Answer {
        self.answer(Ok::<_, String>(task), None, 0, &self.budget)
    }

    /// A solution no longer than `solution`, which must solve the board. The request's method must be [`Method::Auto`]
    /// or [`Method::Beam`].
    pub fn shorten(&self, board: &Board, solution: Moves) -> Answer {
        let solves = |goal: Board| board.after(solution.iter()) == Ok(goal);
        let board = match self.request.method {
            Method::Auto | Method::Beam if self.request.goal.board(board.size()).is_ok_and(solves) => Ok(board.clone()),
            Method::Auto | Method::Beam => Err("the moves do not solve the board"),
            _ => Err("only auto and beam can shorten a solution"),
        };
        let mut answer = self.answer(board.map(Task::from), Some(solution.clone()), 0, &self.budget);
        // Searches count single-tile moves, and fewer of those can be more in another metric.
        if answer.length() > Some(solution.length(answer.metric) as u64) {
            (answer.moves, answer.method) = (Some(solution), "given");
        }
        answer
    }

    /// Solves boards `0..count` on all threads, and hands each answer to `sink` in order, as soon as it is ready. A
    /// board that `board_at` cannot give is [`Status::Invalid`]. It may give a [`Board`], or a [`Task`] with a goal of
    /// its own. If the budget is cancelled or the sink breaks, the boards not yet begun get no answer.
    pub fn solve_all<B: Into<Task>, E: Display>(
        &self,
        count: usize,
        board_at: impl Fn(usize) -> Result<B, E> + Sync,
        mut sink: impl FnMut(usize, Answer) -> ControlFlow<()> + Send,
    ) {
        let task_at = |index: usize| board_at(index).map(B::into);
        self.solve_all_and(count, task_at, |_, _| None, |index, answer, _| sink(index, answer));
    }

    /// The same, with each answer written out by `write` on the thread that found it.
    pub(crate) fn solve_all_and<E: Display>(
        &self,
        count: usize,
        task_at: impl Fn(usize) -> Result<Task, E> + Sync,
        write: impl Fn(usize, &Answer) -> Option<Vec<u8>> + Sync,
        mut sink: impl FnMut(usize, Answer, Option<Vec<u8>>) -> ControlFlow<()> + Send,
    ) {
        let work = |index: usize, budget: &Budget| {
            let answer = self.answer(task_at(index), None, count - index - 1, budget);
            let written = write(index, &answer);
            let bytes = answer.bytes() + written.as_ref().map_or(0, Vec::capacity);
            ((answer, written), bytes)
        };
        let sink = |index, (answer, written)| sink(index, answer, written);
        // Where time buys quality, a board is better served by all the threads than by starting sooner.
        let spends_time =
            matches!(self.request.method, Method::Auto | Method::Beam) && self.request.time_limit != Limit::Default;
        let is_large = |task: Task| task.board.size().cells() > defaults::AUTO_OPTIMAL_CELLS;
        let one_at_a_time = spends_time && count > 0 && task_at(0).is_ok_and(is_large);
        batch::in_order(count, if one_at_a_time { 1 } else { usize::MAX }, &self.budget, work, sink);
    }

    fn answer(
        &self,
        task: Result<Task, impl Display>,
        given: Option<Moves>,
        boards_ahead: usize,
        budget: &Budget,
    ) -> Answer {
        let began = Instant::now();
        let mut answer = Answer {
            board: None,
            goal: Goal::default(),
            status: Status::Solved,
            method: self.request.method.name(),
            moves: None,
            metric: self.request.metric,
            lower_bound: None,
            nodes: None,
            cost: None,
            may_be_optimal: true,
            lacked_memory: false,
            all: None,
            chain: None,
            gpu: None,
            cut_short: false,
            elapsed: Duration::ZERO,
            message: None,
        };
        match task {
            Ok(Task { board, goal }) => {
                answer.goal = goal.unwrap_or_else(|| self.request.goal.clone());
                match batch::isolated(|| self.fill(&mut answer, &board, given, boards_ahead, budget)) {
                    Ok(Ok(())) => {}
                    Ok(Err(error)) => answer.fail(Status::Invalid, error),
                    Err(message) => {
                        // Moves that failed their replay must not be shown.
                        answer.moves = None;
                        answer.all = None;
                        answer.fail(Status::Failed, message);
                    }
                }
                answer.board = Some(board);
            }
            Err(error) => answer.fail(Status::Invalid, error),
        }
        answer.elapsed = began.elapsed();
        answer
    }

    fn fill(
        &self,
        answer: &mut Answer,
        board: &Board,
        given: Option<Moves>,
        boards_ahead: usize,
        budget: &Budget,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let goal = answer.goal.board(board.size())?;
        let puzzle = Puzzle::new(board, &goal)?;
        let verdict = Verdict::of_puzzle(board, &puzzle);
        if !verdict.is_solvable() {
            answer.fail(Status::Unsolvable, verdict);
            return Ok(());
        }
        self.request.validate(&goal)?;
        self.request.validate_device(budget.device())?;
        answer.lower_bound = Some(answer.metric.bound(puzzle.taxicab(), board.size()));
        let job = Job { goal: &goal, puzzle: &puzzle, boards_ahead, budget };
        match &self.request.method {
            Method::Auto if self.auto_proves(board.size()) => self.run_optimal_or_settle(answer, given, &job),
            Method::Auto | Method::Beam | Method::Construct => self.run_improve(answer, given, &job),
            Method::Optimal | Method::AllOptimal => self.run_optimal(answer, &job),
            Method::Textbook(settings) => self.run_textbook(answer, settings, &job),
            Method::Walk(walk) => self.run_chain(answer, &Chain::Walk(*walk), &job)?,
            Method::Metropolis(settings) => self.run_chain(answer, &Chain::Metropolis(settings.clone()), &job)?,
        }
        for moves in answer.moves.iter().chain(answer.all.iter().flat_map(|all| &all.listed)) {
            assert!(
                board.after(moves.iter()).as_ref() == Ok(&goal),
                "{} gave moves that do not solve {board}",
                answer.method
            );
        }
        Ok(())
    }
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
