//! Solving, checking and shortening, and heuristics written in Python.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::{
    Answer, AnswerRecord, Board, CheckRecord, Error, Method, Notation, Request, Solver, Status, heuristics, values,
};

use crate::board::{self, PyBoard};
use crate::convert::{Keywords, invalid, json, raise};
use crate::runtime;

/// The first exception of a Python heuristic.
#[derive(Clone, Default)]
struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// The function as the library calls it. An exception is kept, and stops the search by giving no number.
    fn estimate(&self, function: Bound<'_, PyAny>) -> impl Fn(&Board) -> f64 + Send + Sync + 'static {
        let (function, raised) = (function.unbind(), self.clone());
        move |board| {
            Python::attach(|py| function.bind(py).call1((PyBoard(board.clone().into()),))?.extract()).unwrap_or_else(
                |error| {
                    raised.0.lock().expect("no one panicked").get_or_insert(error);
                    f64::NAN
                },
            )
        }
    }

    fn again(&self) -> PyResult<()> {
        self.0.lock().expect("no one panicked").take().map_or(Ok(()), Err)
    }
}

fn record(index: usize, answer: &Answer) -> PyResult<String> {
    match &answer.message {
        Some(message) if answer.status == Status::Invalid => Err(invalid(message)),
        _ => Ok(json(&AnswerRecord::new(index, answer, Some(Notation::Tile), false))),
    }
}

/// The answers for the one board in `source`, or with `many`, for all.
#[pyfunction]
pub fn solve(source: &Bound<'_, PyAny>, many: bool, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<String>> {
    let own_heuristic = keywords.get_item("heuristic")?.filter(|heuristic| heuristic.is_callable());
    if own_heuristic.is_some() {
        // The name of any heuristic gets the same checks.
        keywords.set_item("heuristic", "manhattan")?;
    }
    let mut keywords = Keywords::new(keywords)?;
    let size = keywords.size()?;
    let mut boards = if many { board::all(source, size)? } else { vec![board::one(source, size)?] };
    keywords.apply_goal(source.py(), &mut boards, None)?;
    let metric = keywords.metric()?;
    let (time_limit, seed, all) =
        (keywords.time_limit()?, keywords.read("seed", values::count)?, keywords.read("all", values::switch)?);
    let (tables, budget) = keywords.means_for_chains()?;
    let mut request = keywords.options()?.request().map_err(raise)?;
    (request.metric, request.time_limit, request.seed) = (metric, time_limit, seed);
    if all == Some(true) {
        request.list_all().map_err(raise)?;
    }
    // Such a search is often over in less time than it takes to start a thread.
    let is_small_proof = !many
        && matches!(request.method, Method::Auto | Method::Optimal)
        && Solver::always_proves(boards[0].board.size());
    if is_small_proof && runtime::is_idle() {
        let solve = |budget| Solver::new(request, tables, budget).solve_task(boards.swap_remove(0));
        return Ok(vec![record(0, &runtime::run_here(source.py(), budget, solve)?)?]);
    }
    let (mut solver, raised) = (Solver::new(request, tables, budget.clone()), Raised::default());
    let run = if own_heuristic.is_some() { runtime::run_calling_back } else { runtime::run };
    if let Some(function) = own_heuristic {
        solver = solver.with_heuristic(raised.estimate(function));
    }
    let mut records = Vec::new();
    run(source.py(), &budget, || {
        solver.solve_all(
            boards.len(),
            |index| Ok::<_, Infallible>(boards[index].clone()),
            |index, answer| {
                records.push(record(index, &answer));
                if answer.status == Status::Invalid { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
    })?;
    raised.again().and(records.into_iter().collect())
}

#[pyfunction]
pub fn check(
    source: &Bound<'_, PyAny>,
    solution: Option<Bound<'_, PyAny>>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let mut keywords = Keywords::new(keywords)?;
    let (task, metric) = (keywords.task(source)?, keywords.metric()?);
    let (notation, (tables, budget)) =
        (keywords.read("moves", values::notation)?.unwrap_or_default(), keywords.means()?);
    let claim = solution.map(|solution| board::claim(&solution, &task)).transpose()?;
    let goal = claim.as_ref().map_or(task.goal_or_default(), |claim| &claim.goal).clone();
    let board = task.board;
    let goal_board = goal.board(board.size()).map_err(raise)?;
    let replayed = claim.map(|claim| taquin::check_solution(&board, &goal_board, &claim.moves, notation));
    let mut record = CheckRecord::new(0, Ok::<_, Infallible>(board), &goal, replayed.as_ref(), metric);
    if keywords.read("heuristics", values::switch)? == Some(true) {
        runtime::run(source.py(), &budget, || record.estimate(&goal, true, &tables, &budget))?;
    }
    Ok(json(&record))
}

#[pyfunction]
pub fn shorten(
    source: &Bound<'_, PyAny>,
    solution: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let (mut keywords, mut request) = (Keywords::new(keywords)?, Request::default());
    let task = keywords.task(source)?;
    let claim = board::claim(solution, &task)?;
    let board = task.board;
    request.goal = claim.goal;
    (request.metric, request.time_limit) = (keywords.metric()?, keywords.time_limit()?);
    let (notation, (tables, budget)) =
        (keywords.read("moves", values::notation)?.unwrap_or_default(), keywords.means()?);
    let verdict = taquin::check(&board, &request.goal).map_err(raise)?.verdict;
    if !verdict.is_solvable() {
        return Err(raise(Error::Unsolvable(format!("the board is unsolvable: {verdict}"))));
    }
    let goal = request.goal.board(board.size()).map_err(raise)?;
    let moves = taquin::check_solution(&board, &goal, &claim.moves, notation);
    let moves = moves.map_err(|fault| invalid(format_args!("wrong solution: {fault}")))?;
    record(
        0,
        &runtime::run(source.py(), &budget, || Solver::new(request, tables, budget.clone()).shorten(&board, moves))?,
    )
}

/// The goal as a board, from `size` and `goal`.
pub fn goal_board(keywords: &mut Keywords<'_>) -> PyResult<Board> {
    let size = keywords.size()?;
    let goal = keywords.goal(size)?.unwrap_or_default();
    goal.board(size.or(goal.size()).ok_or_else(|| invalid("give a size, such as size=\"4x4\""))?).map_err(raise)
}

#[pyfunction]
pub fn audit(function: Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let (py, mut keywords, raised) = (keywords.py(), Keywords::new(keywords)?, Raised::default());
    let (goal, (tables, budget)) = (goal_board(&mut keywords)?, keywords.means()?);
    let samples = keywords.read("samples", values::count)?.unwrap_or_default();
    let (seed, estimate) =
        (keywords.read("seed", values::count)?.unwrap_or_else(taquin::fresh_seed), raised.estimate(function));
    let audit =
        runtime::run_calling_back(py, &budget, || heuristics::audit(estimate, &goal, samples, seed, &tables, &budget))?;
    raised.again().and(audit.map_err(raise)).map(|audit| json(&(audit, goal.size())))
}

#[pyfunction]
pub fn build_tables(keywords: &Bound<'_, PyDict>) -> PyResult<()> {
    let (py, mut keywords) = (keywords.py(), Keywords::new(keywords)?);
    let (goal, metric, (tables, budget)) = (goal_board(&mut keywords)?, keywords.metric()?, keywords.means()?);
    runtime::run(py, &budget, || tables.prepare(&goal, metric, &budget))?.map_err(invalid)
}
