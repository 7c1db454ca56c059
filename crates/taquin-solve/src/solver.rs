//! From a request and a board to an answer: refuses what cannot be solved, picks an engine, and replays its moves.

mod chain;
mod improve;
mod job;
mod optimal;
mod plan;
mod stages;
mod textbook;

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use taquin_core::clock::Instant;
use taquin_core::{Board, Budget, Game, Goal, Metric, Moves, Size, Task};
use taquin_search::textbook::Textbook;
use taquin_search::{Best, PROVABLE_CELLS};

use self::job::{Job, OwnHeuristic};
use crate::answer::{Answer, Solution};
use crate::error::{Error, RequestError, Unsolvable};
use crate::request::{Limit, Method, Request};
use crate::tables::Tables;
use crate::{batch, defaults, heuristics};

/// The most boards that [`Solver::solve_many`] takes from its iterator at once.
const MAX_BOARDS_IN_HAND: usize = 1 << 14;

/// Solves a board, with the blank last in its goal: by a shortest solution where that is cheap, and otherwise by the
/// best that about two seconds find. Its tables are kept for later calls. For anything else, build a [`Solver`].
///
/// ```
/// # use taquin_solve as taquin;
/// let solution = taquin::solve(&"1 2 3/0 5 6/4 7 8".parse()?)?;
/// assert_eq!(solution.moves.to_string(), "ULL");
/// # Ok::<(), taquin::Error>(())
/// ```
pub fn solve(board: &Board) -> Result<Solution, Error> {
    static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);
    Solver::new(Request::default(), TABLES.clone(), defaults::budget()?).solve(board).into_solution()
}

/// Solves boards as one request asks. [`Solver::builder`] makes one, and its clones share their tables.
#[derive(Clone)]
pub struct Solver {
    request: Request,
    tables: Tables,
    budget: Budget,
    seed: u64,
    /// The work of `auto` and `beam` on a board, where no time limit is given.
    effort: Duration,
    own_heuristic: Option<Arc<OwnHeuristic>>,
    on_best: Option<Arc<OnBest>>,
    /// How many boards are expected after one that is solved by itself.
    boards_ahead: usize,
}

type OnBest = dyn Fn(&Answer) + Send + Sync;

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("request", &self.request).field("budget", &self.budget).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that keeps to `budget`. If the request has no seed, one is drawn now and used for every board.
    ///
    /// The request's time limit starts anew with each board. The budget's is a deadline for all the solver's work.
    pub fn new(request: Request, tables: Tables, budget: Budget) -> Self {
        let seed = match request.seed {
            Some(seed) => seed,
            None if request.method.is_chain() => defaults::fresh_seed(),
            // Searches draw nothing.
            None => 0,
        };
        Self {
            request,
            tables,
            budget,
            seed,
            effort: defaults::EFFORT,
            own_heuristic: None,
            on_best: None,
            boards_ahead: 0,
        }
    }

    /// The same solver, with `estimate` as the heuristic of greedy search, A* and IDA*. It must give a finite number of
    /// at least 0. Answers are then never called optimal; [`crate::heuristics::audit`] can show that they are.
    ///
    /// ```
    /// # use taquin_core::Board;
    /// # use taquin_solve::{Method, Solver, heuristics::{Algorithm, Textbook}};
    /// let misplaced = |board: &Board| (1..).zip(board.tiles()).filter(|&(home, &tile)| tile != 0 && tile != home).count() as f64;
    /// let astar = Method::Textbook(Textbook::new(Algorithm::AStar));
    /// let solver = Solver::builder().method(astar).build()?.with_heuristic(misplaced);
    /// assert_eq!(solver.solve(&"4 1 3/7 2 6/0 5 8".parse()?).length(), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_heuristic(self, estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> Self {
        Self { own_heuristic: Some(Arc::new(estimate)), ..self }
    }

    /// The same solver, calling `on_best` with the first solution that `auto` or `beam` finds of a board, and with each
    /// shorter one. Each is replayed, and is what the answer would be if the work were cut short there.
    ///
    /// ```
    /// # use taquin_solve::Solver;
    /// let (sender, lengths) = std::sync::mpsc::channel();
    /// let solver = Solver::builder().build()?.with_best_so_far(move |best| sender.send(best.length()).unwrap());
    /// let answer = solver.solve(&"8 6 7/2 5 4/3 0 1".parse()?);
    /// assert!(lengths.try_recv()? >= answer.length());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_best_so_far(self, on_best: impl Fn(&Answer) + Send + Sync + 'static) -> Self {
        Self { on_best: Some(Arc::new(on_best)), ..self }
    }

    /// The same solver, for a caller that gives it one board at a time and expects so many more. As in a batch, it then
    /// builds larger tables as soon as those boards would repay them.
    #[must_use]
    pub fn with_boards_ahead(self, boards_ahead: usize) -> Self {
        Self { boards_ahead, ..self }
    }

    /// What it may use. Its [`cancel`](Budget::cancel) switch stops the solver from another thread, for good.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Whether the default request [seeks only a shortest solution](Request::is_small) on this size.
    pub fn always_proves(size: Size) -> bool {
        Request::default().is_small(size)
    }

    /// Builds or loads all that its searches to this goal will use, so that no board is charged for it.
    pub fn warm(&self, goal: &Board) {
        let Self { request, tables, budget, .. } = self;
        let store = tables.store(budget);
        match &request.method {
            Method::Auto if request.is_small(goal.size()) => store.warm(goal, request.metric, budget),
            Method::Auto if goal.size().cells() <= PROVABLE_CELLS && request.metric == Metric::Single => {
                store.warm(goal, request.metric, budget);
            }
            Method::Optimal => store.warm(goal, request.metric, budget),
            // A heuristic that cannot be had is reported by the first search.
            Method::Textbook(Textbook { algorithm, heuristic, .. }) if algorithm.is_informed() => {
                drop(heuristics::value(*heuristic, goal, &Goal::Board(goal.clone()), tables, budget));
            }
            _ => {}
        }
        if matches!(request.method, Method::Auto | Method::Beam | Method::Optimal) {
            taquin_search::warm_beam(request.metric, goal.size());
        }
    }

    /// Solves one board.
    pub fn solve(&self, board: &Board) -> Answer {
        self.solve_task(board.clone().into())
    }

    /// Solves one board to its own goal, if it has one.
    pub fn solve_task(&self, task: Task) -> Answer {
        self.answer(Ok(task), None, self.boards_ahead, &self.budget)
    }

    /// A solution no longer than `solution`, which must solve the board. The request's method must be [`Method::Auto`]
    /// or [`Method::Beam`].
    pub fn shorten(&self, board: &Board, solution: Moves) -> Answer {
        let is_reached = |goal: Board| board.after(solution.iter()).is_ok_and(|end| end.matches(&goal));
        let task = if !matches!(self.request.method, Method::Auto | Method::Beam) {
            Err(RequestError::CannotShorten.into())
        } else if !self.goal_of(board).is_ok_and(is_reached) {
            Err(RequestError::NotASolution.into())
        } else {
            Ok(board.clone().into())
        };
        self.answer(task, Some(solution), 0, &self.budget)
    }

    /// A quick solution for a player, whose [next move](Answer::next_move) is the hint. The request's method must be
    /// [`Method::Auto`] or [`Method::Beam`].
    ///
    /// `plan` is the moves of the last hint, whatever has been played since. The new solution is never worse than going
    /// back to those. So following a hint always lowers the length, and any other move raises it by at most one.
    ///
    /// ```
    /// # use taquin_solve::Solver;
    /// let solver = Solver::builder().build()?;
    /// let mut board: taquin_core::Board = "4 1 3/7 2 6/0 5 8".parse()?;
    /// let mut hint = solver.hint(&board, None);
    /// while let Some(next) = hint.next_move() {
    ///     assert_eq!(board.slide(next.direction), Some(next.tile));
    ///     hint = solver.hint(&board, hint.moves.as_ref());
    /// }
    /// assert_eq!(hint.length(), Some(0));
    /// # Ok::<(), taquin_solve::Error>(())
    /// ```
    pub fn hint(&self, board: &Board, plan: Option<&Moves>) -> Answer {
        let rejoined = || {
            if !matches!(self.request.method, Method::Auto | Method::Beam) {
                return Err(RequestError::CannotShorten.into());
            }
            let goal = self.goal_of(board)?;
            let game = Game::new(board, &goal, None)?;
            match (plan.filter(|_| game.solvability().is_solvable()), game) {
                (None, _) => Ok(None),
                (Some(plan), Game::Ordinary(puzzle)) => {
                    let [board, goal] =
                        [board, &puzzle.solved(board)].map(|board| board.renumbered().expect("it is ordinary"));
                    plan::rejoin(&board, &goal, plan, self.request.metric, self.tables.store(&self.budget))
                }
                (Some(plan), Game::Variant(_)) => Ok(plan::resume(board, &goal, plan)),
            }
        };
        let quick = Self { effort: defaults::HINT_EFFORT, ..self.clone() };
        match rejoined() {
            Ok(given) => quick.answer(Ok(board.clone().into()), given, 0, &self.budget),
            Err(error) => quick.answer(Err(error), None, 0, &self.budget),
        }
    }

    /// Solves boards on all threads, and gives their answers in order. The boards may be [`Task`]s with goals of their
    /// own. They are taken some at a time, as answers are asked for, so there may be any number. If the budget is
    /// cancelled, the answers end with the boards in hand.
    ///
    /// ```
    /// # use taquin_core::{Goal, Scrambler};
    /// # use taquin_solve::Solver;
    /// let scrambler = Scrambler::new(Goal::Last.board("3x3".parse()?)?, 7);
    /// let boards = (0..100).map(|number| scrambler.board(number));
    /// let longest = Solver::builder().build()?.solve_many(boards).filter_map(|answer| answer.length()).max();
    /// assert!(longest <= Some(31));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_many(&self, boards: impl IntoIterator<Item = impl Into<Task>>) -> impl Iterator<Item = Answer> {
        let mut boards = boards.into_iter().fuse();
        let mut ready = VecDeque::new();
        // The first answers come soon, and later rounds are large enough that threads seldom wait for their end.
        let mut round = self.budget.threads();
        std::iter::from_fn(move || {
            if ready.is_empty() {
                let tasks: Vec<Task> = boards.by_ref().take(round).map(Into::into).collect();
                // An endless iterator promises `usize::MAX` more, but its reader may stop at any time.
                let still_to_come = boards.size_hint().1.unwrap_or(0).min(boards.size_hint().0);
                let keep = |_, answer, _| {
                    ready.push_back(answer);
                    ControlFlow::Continue(())
                };
                self.run_batch(tasks.len(), still_to_come, |index| Ok(tasks[index].clone()), |_, _| None, keep);
                let cells = tasks.last().map_or(1, |task| task.board.size().cells());
                // A solution takes far more memory than its board, so large boards are taken in smaller rounds.
                round = (round * 4).min(MAX_BOARDS_IN_HAND / cells.div_ceil(16)).max(self.budget.threads());
            }
            ready.pop_front()
        })
    }

    /// Solves boards `0..count` on all threads, and hands each answer to `sink` in order, as soon as it is ready. A
    /// board that `board_at` cannot give is [`Invalid`](crate::Status::Invalid). It may give a [`Board`], or a [`Task`]
    /// with a goal of its own. If the budget is cancelled or the sink breaks, the boards not yet begun get no answer.
    pub fn solve_all<B: Into<Task>, E: Display>(
        &self,
        count: usize,
        board_at: impl Fn(usize) -> Result<B, E> + Sync,
        mut sink: impl FnMut(usize, Answer) -> ControlFlow<()> + Send,
    ) {
        let task_at = |index: usize| board_at(index).map(B::into).map_err(|error| Error::invalid(error.to_string()));
        self.solve_all_and_write(count, task_at, |_, _| None, |index, answer, _| sink(index, answer));
    }

    /// The same, with each answer written out by `write` on the thread that found it, so that printing a large batch
    /// does not hold the others up.
    pub fn solve_all_and_write(
        &self,
        count: usize,
        task_at: impl Fn(usize) -> Result<Task, Error> + Sync,
        write: impl Fn(usize, &Answer) -> Option<Vec<u8>> + Sync,
        sink: impl FnMut(usize, Answer, Option<Vec<u8>>) -> ControlFlow<()> + Send,
    ) {
        self.run_batch(count, 0, task_at, write, sink);
    }

    fn run_batch(
        &self,
        count: usize,
        still_to_come: usize,
        task_at: impl Fn(usize) -> Result<Task, Error> + Sync,
        write: impl Fn(usize, &Answer) -> Option<Vec<u8>> + Sync,
        mut sink: impl FnMut(usize, Answer, Option<Vec<u8>>) -> ControlFlow<()> + Send,
    ) {
        let work = |index: usize, budget: &Budget| {
            let boards_ahead = still_to_come.saturating_add(count - index - 1);
            let answer = self.answer(task_at(index), None, boards_ahead, budget);
            let written = write(index, &answer);
            let bytes = answer.bytes() + written.as_ref().map_or(0, Vec::capacity);
            ((answer, written), bytes)
        };
        // Where time buys a shorter solution, a board is better served by all the threads than by starting sooner.
        let Request { method, time_limit, .. } = &self.request;
        let uses_its_time = matches!(method, Method::Auto | Method::Beam)
            && *time_limit != Limit::Default
            && count > 0
            && task_at(0).is_ok_and(|task| !self.request.is_small(task.board.size()));
        let at_once = if uses_its_time { 1 } else { count };
        batch::in_order(count, at_once, &self.budget, work, |index, (answer, written)| sink(index, answer, written));
    }

    /// The request's goal, as this board is held to it.
    fn goal_of(&self, board: &Board) -> Result<Board, Error> {
        Ok(self.request.narrow(self.request.goal.clone(), board)?.for_board(board)?)
    }

    fn answer(&self, task: Result<Task, Error>, given: Option<Moves>, boards_ahead: usize, budget: &Budget) -> Answer {
        let began = Instant::now();
        let mut answer = Answer::pending(&self.request);
        let outcome = task.and_then(|Task { board, goal }| {
            answer.goal = goal.unwrap_or_else(|| self.request.goal.clone());
            let outcome = batch::isolated(|| self.fill(&mut answer, &board, given, boards_ahead, budget));
            answer.board = Some(board);
            outcome?
        });
        if let Err(error) = outcome {
            // Moves that failed their replay must not be shown.
            answer.moves = None;
            answer.stages.clear();
            answer.all = None;
            answer.fail(error);
        }
        answer.elapsed = began.elapsed();
        answer
    }

    /// Runs the method. An engine records its counts in the answer even if it then gives an error.
    fn fill(
        &self,
        answer: &mut Answer,
        board: &Board,
        given: Option<Moves>,
        boards_ahead: usize,
        budget: &Budget,
    ) -> Result<(), Error> {
        let request = &self.request;
        if request.only.is_some() {
            answer.goal = request.narrow(answer.goal.clone(), board)?;
        }
        let goal = &answer.goal.for_board(board)?;
        let game = &Game::new(board, goal, request.costs.as_ref())?;
        Unsolvable::check(game.verdict(board))?;
        let mut job = Job { request, board, goal, game, effort: self.effort, boards_ahead, budget, on_better: None };
        match game {
            Game::Ordinary(puzzle) if request.stages.is_none() => request.validate(&job.ordinary_goal(puzzle))?,
            _ => request.validate_ranges()?,
        }
        request.validate_device(budget.device())?;
        answer.lower_bound = Some(game.lower_bound(request.metric));

        let on_better = self.on_best.as_ref().map(|on_best| {
            let pending = Answer { board: Some(board.clone()), ..answer.clone() };
            let began = Instant::now();
            move |best: Best| {
                if let Some(best) = pending.cut_short_at(best, game, began.elapsed()) {
                    assert_solves(&best, board, goal);
                    on_best(&best);
                }
            }
        });
        job.on_better = on_better.as_ref().map(|on_better| on_better as _);
        let store = || self.tables.store(&self.budget);
        match &request.method {
            Method::Textbook(search) => textbook::run(&job, search, self.own_heuristic.as_deref(), store(), answer)?,
            Method::Walk(_) | Method::Metropolis(_) | Method::Tempering(_) => chain::run(&job, self.seed, answer)?,
            _ if let Some(stages) = request.stages => stages::run(&job, stages, store(), answer)?,
            Method::Auto
                if let Game::Ordinary(puzzle) = game
                    && request.is_small(board.size()) =>
            {
                improve::prove_or_settle(&job, puzzle, given, store(), answer)?;
            }
            Method::Auto | Method::Beam | Method::Construct => improve::run(&job, given, store(), answer)?,
            Method::Optimal | Method::AllOptimal => optimal::run(&job, store(), answer)?,
        }
        assert_solves(answer, board, goal);
        answer.add_cost(game);
        Ok(())
    }
}

fn assert_solves(answer: &Answer, board: &Board, goal: &Board) {
    for moves in answer.solutions() {
        let end = board.after(moves.iter());
        assert!(end.is_ok_and(|end| end.matches(goal)), "{} gave moves that do not solve {board}", answer.method);
    }
}
