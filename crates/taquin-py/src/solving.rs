//! Solving, checking and shortening, and heuristics written in Python.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::settings::Operation;
use taquin::{
    Answer, AnswerRecord, Board, CheckStatus, Checker, Claims, Error, Estimates, Method, Notation, Solver, Status,
    defaults, heuristics,
};

use crate::board::{self, PyBoard};
use crate::errors::{Pythonic, raise};
use crate::keywords::Keywords;
use crate::runtime;
use crate::values::{self, json};

/// The first exception of a Python heuristic.
#[derive(Clone, Default)]
struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// The function as the library calls it. An exception is kept, and stops the search by giving no number.
    fn estimate(&self, function: Bound<'_, PyAny>) -> impl Fn(&Board) -> f64 + Send + Sync + 'static {
        let function = function.unbind();
        let raised = self.clone();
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
    written(AnswerRecord::new(index, answer, Some(Notation::Tile), false), answer)
}

fn written(record: AnswerRecord<'_>, answer: &Answer) -> PyResult<String> {
    match &answer.error {
        Some(error @ Error::Invalid(_)) => Err(raise(error.clone())),
        _ => Ok(json(&record.worded(&Pythonic))),
    }
}

/// Every board in some text, a file, a list or an array, as the command line reads them.
#[pyfunction]
#[pyo3(signature = (source, size=None))]
pub fn read_boards(source: &Bound<'_, PyAny>, size: Option<Bound<'_, PyAny>>) -> PyResult<Vec<PyBoard>> {
    let size = size.as_ref().map(values::size).transpose()?;
    Ok(board::all(source, size)?.into_iter().map(PyBoard).collect())
}

/// The same, given `size` and `goal` as a call that solves is.
#[pyfunction]
pub fn read_tasks(source: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<PyBoard>> {
    let mut keywords = Keywords::new(keywords)?;
    let mut tasks = board::all(source, keywords.reading()?)?;
    keywords.apply_goal(source.py(), &mut tasks, None)?;
    Ok(tasks.into_iter().map(PyBoard).collect())
}

/// The answers for the one board in `source`, or with `many`, for all.
#[pyfunction]
pub fn solve(source: &Bound<'_, PyAny>, many: bool, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<String>> {
    let py = source.py();
    let own_heuristic = keywords.get_item("heuristic")?.filter(|heuristic| heuristic.is_callable());
    if own_heuristic.is_some() {
        // The name of any heuristic gets the same checks.
        keywords.set_item("heuristic", "manhattan")?;
    }
    let mut keywords = Keywords::new(keywords)?;
    let reading = keywords.reading()?;
    let mut boards = if many { board::all(source, reading)? } else { vec![board::one(source, reading)?] };
    keywords.apply_goal(py, &mut boards, None)?;
    let settings = keywords.settings(Operation::Solve)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let request = settings.request;

    // Such a search is often over in less time than it takes to start a thread.
    let is_small_proof =
        !many && matches!(request.method, Method::Auto | Method::Optimal) && request.is_small(boards[0].board.size());
    if is_small_proof && runtime::is_idle() {
        let solve = |budget| Solver::new(request, tables, budget).solve_task(boards.swap_remove(0));
        return Ok(vec![record(0, &runtime::run_here(py, budget, solve)?)?]);
    }

    let has_own_energy = request.method.chain().is_some_and(|chain| chain.energy().own().is_some());
    let mut solver = Solver::new(request, tables, budget.clone());
    let raised = Raised::default();
    let run = if own_heuristic.is_some() || has_own_energy { runtime::run_calling_back } else { runtime::run };
    if let Some(function) = own_heuristic {
        solver = solver.with_heuristic(raised.estimate(function));
    }
    let mut records = Vec::new();
    run(py, &budget, || {
        solver.solve_all(
            boards.len(),
            |index| Ok::<_, Infallible>(boards[index].clone()),
            |index, answer| {
                records.push(record(index, &answer));
                if answer.status == Status::Invalid { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
    })?;
    raised.again()?;
    records.into_iter().collect()
}

#[pyfunction]
pub fn check(
    source: &Bound<'_, PyAny>,
    solution: Option<Bound<'_, PyAny>>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let mut keywords = Keywords::new(keywords)?;
    let task = keywords.task(source)?;
    let notation = keywords.read("moves")?.unwrap_or_default();
    let settings = keywords.settings(Operation::Check)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let checker = Checker {
        claims: match solution {
            Some(solution) => Claims::One(board::claim(&solution, &task)?),
            None => Claims::None,
        },
        notation,
        request: settings.request.clone(),
        estimates: if settings.heuristics { Estimates::All } else { Estimates::None },
        tables,
        wording: &Pythonic,
    };
    let check = || checker.check(0, Ok(task), &budget);
    // Only tables take long enough to be worth a thread.
    let record = if settings.heuristics { runtime::run(source.py(), &budget, check)? } else { check() };
    match record.error {
        Some(error) if record.status == CheckStatus::Invalid => Err(raise(error)),
        _ => Ok(json(&record)),
    }
}

#[pyfunction]
pub fn shorten(
    source: &Bound<'_, PyAny>,
    solution: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    let mut keywords = Keywords::new(keywords)?;
    let task = keywords.task(source)?;
    let notation = keywords.read("moves")?.unwrap_or_default();
    let mut settings = keywords.settings(Operation::Shorten)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let claim = board::claim(solution, &task)?;
    let moves = settings.request.adopt(&task.board, claim, notation).map_err(raise)?;
    let solver = Solver::new(settings.request, tables, budget);
    record(0, &runtime::run(source.py(), solver.budget(), || solver.shorten(&task.board, moves))?)
}

#[pyfunction]
pub fn hint(source: &Bound<'_, PyAny>, plan: Option<&str>, keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let mut keywords = Keywords::new(keywords)?;
    let task = keywords.task(source)?;
    let plan = plan.map(str::parse).transpose().map_err(|error| raise(Error::from(error).at_setting("plan")))?;
    let mut settings = keywords.settings(Operation::Hint)?;
    let (tables, budget) = runtime::resources(&settings)?;
    settings.request.goal = task.goal.unwrap_or_default();
    let solver = Solver::new(settings.request, tables, budget);
    let answer = runtime::run(source.py(), solver.budget(), || solver.hint(&task.board, plan.as_ref()))?;
    written(AnswerRecord::of_hint(&answer), &answer)
}

#[pyfunction]
pub fn audit(function: Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let goal = keywords.goal_board()?;
    let settings = keywords.settings(Operation::Audit)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let samples = settings.samples.unwrap_or(defaults::AUDIT_SAMPLES);
    let seed = settings.seed.unwrap_or_else(taquin::fresh_seed);
    let raised = Raised::default();
    let estimate = raised.estimate(function);
    let audit =
        runtime::run_calling_back(py, &budget, || heuristics::audit(estimate, &goal, samples, seed, &tables, &budget))?;
    raised.again()?;
    Ok(json(&(audit.map_err(raise)?, goal.size())))
}

#[pyfunction]
pub fn build_tables(keywords: &Bound<'_, PyDict>) -> PyResult<()> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let goal = keywords.goal_board()?;
    let settings = keywords.settings(Operation::Tables)?;
    let (tables, budget) = runtime::resources(&settings)?;
    runtime::run(py, &budget, || tables.prepare(&goal, settings.request.metric, &budget))?.map_err(raise)
}
