//! The work of each endpoint.

use std::ops::ControlFlow;

use serde_json::{Value, json};
use taquin_core::json_number::JsonNumber;
use taquin_core::read::{self, Claim};
use taquin_core::{Board, Budget, Goal, Move, Notation, Task};
use taquin_solve::error::{Error, Stop};
use taquin_solve::settings::{Operation, Settings};
use taquin_solve::{
    Answer, AnswerRecord, Checker, Claims, Difficulty, Estimates, Limit, Method, Scrambles, Solver, Tables, Watch,
    defaults,
};

use super::caps;
use super::error::{ApiError, Fields, add_cause};
use super::question::{Position, Question, read_goal};

/// Text that is no board is what a check is for, so it is an answer and not a refusal.
pub(super) fn check(question: &Question, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let settings = question.options.resolve(Operation::Check)?;
    let position = question.position();
    if let Ok(position) = &position {
        caps::check_size(position.board.size())?;
    }
    let answer = position.and_then(|position| {
        let Position { board, goal, .. } = &position;
        let claims = match &question.solution {
            Some(text) => {
                let moves = read::read_moves(text, board).map_err(|error| Error::from(error).at("solution"))?;
                Claims::One(Claim { moves, goal: goal.clone() })
            }
            None => Claims::None,
        };
        let answer = describe_board(board, goal, &checker(claims, &settings, tables), budget)?;
        Ok(with_note(answer, &position))
    });
    Ok(answer.unwrap_or_else(|error| checked(Err(error), &checker(Claims::None, &settings, tables), budget)))
}

pub(super) fn scramble(question: &Question, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let mut settings = question.options.resolve(Operation::Scramble)?;
    caps::check_time(settings.time_limit)?;
    if settings.distance.is_none() {
        // A game must not begin solved.
        settings.difficulty.get_or_insert(Difficulty::Hard);
    }
    let size_of_goal = || read::read_goal(question.goal.as_ref()?, None).ok()?.size();
    let size = question.size.or_else(size_of_goal).unwrap_or_else(defaults::scramble_size);
    caps::check_size(size)?;
    let goal = read_goal(&question.goal, size)?;

    let scrambles = Scrambles::new(goal.board(size)?, &settings, tables.clone())?;
    let mut drawn = None;
    scrambles.draw(budget, |_, board| {
        drawn = Some(board);
        ControlFlow::Break(())
    })?;
    let board = drawn.ok_or(Stop::Interrupted)?;
    let mut answer = describe_board(&board, &goal, &checker(Claims::None, &settings, tables), budget)?;
    answer["seed"] = json!(JsonNumber(scrambles.seed()));
    Ok(answer)
}

pub(super) fn solve(question: &Question, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let position = question.position()?;
    caps::check_size(position.board.size())?;
    let mut request = question.options.request()?;
    request.goal = position.goal.clone();
    caps::apply(&mut request)?;
    // The default of these methods is past the cap. To the others, any limit is time to be used up.
    if request.time_limit == Limit::Default && !matches!(request.method, Method::Auto | Method::Beam) {
        request.time_limit = Limit::At(caps::MAX_TIME);
    }

    let mut answer = Solver::new(request, tables.clone(), budget.clone()).solve(&position.board);
    if let Some(all) = answer.all.as_mut().filter(|all| all.listed.len() > caps::MAX_LISTED) {
        all.listed.clear();
    }
    solved(AnswerRecord::new(0, &answer, Some(Notation::Tile), false), &answer, &position)
}

pub(super) fn hint(question: &Question, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let position = question.position()?;
    caps::check_size(position.board.size())?;
    let mut request = question.options.resolve(Operation::Hint)?.request;
    request.goal = position.goal.clone();
    caps::apply(&mut request)?;
    let plan = question.plan.as_deref().map(str::parse).transpose().map_err(|error| Error::from(error).at("plan"))?;
    let answer = Solver::new(request, tables.clone(), budget.clone()).hint(&position.board, plan.as_ref());
    solved(AnswerRecord::of_hint(&answer), &answer, &position)
}

/// An answer's record as JSON. A request that does not suit the board is refused instead.
fn solved(record: AnswerRecord<'_>, answer: &Answer, position: &Position) -> Result<Value, Error> {
    let mut record = json!(record.worded(&Fields));
    match &answer.error {
        Some(error @ Error::Invalid(_)) => return Err(error.clone()),
        Some(error) => add_cause(&mut record, error),
        None => {}
    }
    Ok(with_note(record, position))
}

pub(super) fn watch(question: &Question, _: &Tables, budget: &Budget) -> Result<Value, Error> {
    let position = question.position()?;
    caps::check_size(position.board.size())?;
    let Settings { mut request, seed, steps, skip, .. } = question.options.resolve(Operation::Watch)?;
    let seed = seed.ok_or(ApiError::MissingField("seed"))?;
    let steps = steps.ok_or(ApiError::MissingField("steps"))?;
    caps::apply(&mut request)?;
    caps::check_setting("steps", steps, caps::MAX_WATCHED_STEPS)?;
    caps::check_setting("skip", skip, caps::MAX_STEPS)?;

    let chain = request.method.required_chain()?;
    let goal = position.goal.board(position.board.size())?;
    let watched = Watch::stretch(&chain, &position.board, &goal, seed, skip..skip + steps, budget)?;
    let letters: String = watched.steps.iter().map(|(step, _)| step.map_or('.', Move::letter)).collect();
    let energies: Vec<f64> = watched.steps.iter().map(|(_, energy)| (energy * 1000.0).round() / 1000.0).collect();
    Ok(with_note(json!({ "steps": letters, "energies": energies, "status": watched.status }), &position))
}

#[cfg(feature = "lab")]
pub(super) fn experiment(question: &Question, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    /// The most trials in all arms together, and the most arms.
    const MAX_TRIALS: usize = 20_000;
    const MAX_ARMS: usize = 9;

    let size = question.size.ok_or(ApiError::MissingField("size"))?;
    let mut study = taquin_lab::Study::default();
    study.size = Some(size);
    study.goal = read_goal(&question.goal, size)?;
    study.amend(&question.options)?;
    caps::check_time(study.time_limit)?;

    let mut experiment = study.experiment(None)?;
    let has_step_limit = question.options.given().any(|(setting, _)| setting.name == "max_steps");
    for arm in &mut experiment.arms {
        if !has_step_limit {
            // An experiment's own default is past the cap.
            arm.request.max_steps = Limit::Default;
        }
        caps::apply(&mut arm.request)?;
    }
    let arms = experiment.arms.len();
    caps::check("the arms are", arms, MAX_ARMS)?;
    caps::check("the trials of all arms are", experiment.trials.saturating_mul(arms), MAX_TRIALS)?;
    let share_of_time = caps::MAX_TIME / arms as u32;
    experiment.time_limit = Some(experiment.time_limit.map_or(share_of_time, |limit| limit.min(share_of_time)));

    let report = experiment.run(tables, budget)?;
    Ok(json!({ "report": report, "html": report.document().to_html() }))
}

fn checker(claims: Claims, settings: &Settings, tables: &Tables) -> Checker<'static> {
    Checker {
        claims,
        notation: Notation::Tile,
        metric: settings.request.metric,
        estimates: if settings.heuristics { Estimates::All } else { Estimates::None },
        tables: tables.clone(),
        wording: &Fields,
    }
}

fn checked(task: Result<Task, Error>, checker: &Checker<'_>, budget: &Budget) -> Value {
    let record = checker.check(0, task, budget);
    let mut answer = json!(record);
    if let Some(error) = &record.error {
        add_cause(&mut answer, error);
    }
    answer
}

/// What `check` finds, with the board and its goal as numbers, so that a client needs no parser.
fn describe_board(board: &Board, goal: &Goal, checker: &Checker<'_>, budget: &Budget) -> Result<Value, Error> {
    let size = board.size();
    let mut answer = checked(Ok(Task { board: board.clone(), goal: Some(goal.clone()) }), checker, budget);
    answer["width"] = size.width().into();
    answer["height"] = size.height().into();
    answer["tiles"] = board.tiles().into();
    answer["goal_tiles"] = goal.board(size)?.tiles().into();
    Ok(answer)
}

fn with_note(mut answer: Value, position: &Position) -> Value {
    if position.is_goal_replaced {
        answer["note"] = "the board came with another goal; the request's is used instead".into();
    }
    answer
}
