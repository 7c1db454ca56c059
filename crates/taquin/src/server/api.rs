//! The endpoints. Text in a request is only ever read as text: nothing here takes a path.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::{Value, json};
use taquin_chain::{Chain, Energy, Walker};
use taquin_core::Puzzle;
use taquin_core::json_number::JsonNumber;

use super::MAX_TIME;
use crate::error::require;
use crate::lab::Study;
use crate::read::{self, ReadOptions};
use crate::{
    AnswerRecord, Board, Budget, CheckRecord, DistanceScrambler, Error, Goal, Limit, Metric, Notation, Options,
    Scrambler, Size, Solver, Tables, Task, Verdict, defaults, values,
};

const MAX_SIDE: usize = 20;

/// The most steps of a chain in one request, and the most of those that `watch` sends.
const MAX_STEPS: u64 = 10_000_000;
const MAX_WATCHED_STEPS: u64 = 20_000;

/// The most trials in all arms together, and the most arms.
const MAX_TRIALS: usize = 20_000;
const MAX_ARMS: usize = 9;

/// The longest history, which bounds a walk's memory, and the longest trace.
const MAX_HISTORY: u64 = 1000;
const MAX_TRACE: usize = 1000;

/// A value, or a list of them, as text: a string as it is, and anything else as JSON writes it.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(switch) => values::switch_name(*switch).to_owned(),
        other => other.to_string(),
    }
}

/// A method and its settings, by the names of their flags.
#[derive(Default, Deserialize)]
struct Settings(BTreeMap<String, Value>);

impl Settings {
    fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        for (name, value) in self.0.iter().filter(|(_, value)| !value.is_null()) {
            match value.as_array() {
                Some(numbers) if Options::takes_numbers(name) => {
                    options.set(name, [numbers.iter().map(text).collect::<Vec<_>>().join(" ")])
                }
                Some(values) => options.set(name, values.iter().map(text)),
                None => options.set(name, [text(value)]),
            }?;
        }
        Ok(options)
    }
}

fn within_caps(request: &mut crate::Request) -> Result<(), Error> {
    if let Some(chain) = request.method.chain() {
        let steps = request.max_steps.or(Some(MAX_STEPS)).filter(|&steps| steps <= MAX_STEPS);
        request.max_steps =
            Limit::At(steps.ok_or_else(|| Error::Invalid(format!("max_steps is at most {MAX_STEPS} here")))?);
        require!(
            !matches!(chain, Chain::Walk(walk) if walk.history > MAX_HISTORY),
            "history is at most {MAX_HISTORY} here"
        );
    }
    require!(
        !matches!(request.method, crate::Method::Textbook(search) if search.trace > MAX_TRACE),
        "trace is at most {MAX_TRACE} here"
    );
    require!(
        request.time_limit.or(Some(MAX_TIME)).is_some_and(|time| time <= MAX_TIME),
        "the time limit is at most {}s here",
        MAX_TIME.as_secs()
    );
    Ok(())
}

fn capped(size: Size) -> Result<Size, Error> {
    require!(
        size.width().max(size.height()) <= MAX_SIDE,
        "a board has at most {MAX_SIDE} tiles a side here, and this is {size}"
    );
    Ok(size)
}

/// A board with its goal.
struct Posed {
    board: Board,
    goal: Goal,
    /// Whether the request's goal has replaced another that came with the board.
    is_goal_replaced: bool,
}

impl Posed {
    fn read(board: &Value, size: Option<Size>, goal: Option<&Value>) -> Result<Self, Error> {
        Self::read_with_default(board, size, goal, None)
    }

    fn read_with_default(
        board: &Value,
        size: Option<Size>,
        goal: Option<&Value>,
        default: Option<&Value>,
    ) -> Result<Self, Error> {
        let options = ReadOptions { size: size.map(capped).transpose()?, extra: None };
        let mut boards = read::read_boards(&text(board), &options)?;
        require!(boards.len() == 1, "give one board; this has {}", boards.len());
        let size = boards.get(0)?.size();
        let is_goal_replaced = goal.is_some() && boards.replace_goals(read_goal(goal, size)?) > 0;
        let Task { board, goal } = boards.task(0)?;
        Ok(Self { board, goal: goal.map_or_else(|| read_goal(default, size), Ok)?, is_goal_replaced })
    }

    fn within_cap(self) -> Result<Self, Error> {
        capped(self.board.size()).map(|_| self)
    }

    fn noted_in(&self, mut answer: Value) -> Value {
        if self.is_goal_replaced {
            answer["note"] = "the board came with another goal; the request's is used instead".into();
        }
        answer
    }
}

fn read_goal(goal: Option<&Value>, size: Size) -> Result<Goal, Error> {
    let goal = goal
        .map_or(Ok(Goal::default()), |goal| read::read_goal(&text(goal), Some(size)))
        .map_err(|error| Error::from(error).at("the goal"))?;
    Ok(goal.board(size).map(|_| goal)?)
}

/// What `check` finds, with the board and its goal as numbers, so that a client needs no parser.
fn position(board: &Board, goal: &Goal, solution: Option<&Value>) -> Result<Value, Error> {
    let goal_board = goal.board(board.size())?;
    let moves = solution.map(|moves| read::read_moves(&text(moves), board)).transpose()?;
    let replayed = moves.map(|moves| crate::check_solution(board, &goal_board, &moves, Notation::Tile));
    let mut answer = json!(CheckRecord::new(0, Ok::<_, Error>(board.clone()), goal, replayed.as_ref(), Metric::Single));
    (answer["width"], answer["height"]) = (board.size().width().into(), board.size().height().into());
    (answer["tiles"], answer["goal_tiles"]) = (board.tiles().into(), goal_board.tiles().into());
    Ok(answer)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    board: Value,
    size: Option<Size>,
    goal: Option<Value>,
    /// The goal of a board that has none of its own.
    default_goal: Option<Value>,
    solution: Option<Value>,
}

/// Text that is no board is what a check is for, so it is an answer and not a refusal.
pub(super) fn check(question: Check, _: &Tables, _: &Budget) -> Result<Value, Error> {
    question.size.map(capped).transpose()?;
    let answer = match Posed::read_with_default(
        &question.board,
        question.size,
        question.goal.as_ref(),
        question.default_goal.as_ref(),
    ) {
        Ok(posed) => {
            let posed = posed.within_cap()?;
            position(&posed.board, &posed.goal, question.solution.as_ref()).map(|answer| posed.noted_in(answer))
        }
        Err(error) => Err(error),
    };
    Ok(answer.unwrap_or_else(|error| json!(CheckRecord::unread(0, error))))
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Difficulty {
    Easy,
    Medium,
    Hard,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scramble {
    size: Option<Size>,
    goal: Option<Value>,
    difficulty: Option<Difficulty>,
    distance: Option<u64>,
    seed: Option<JsonNumber>,
}

impl Scramble {
    pub fn is_search(&self) -> bool {
        self.distance.is_some() || matches!(self.difficulty, Some(Difficulty::Easy | Difficulty::Medium))
    }
}

pub(super) fn scramble(question: Scramble, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let of_goal = || read::read_goal(&text(question.goal.as_ref()?), None).ok()?.size();
    let size = capped(question.size.or_else(of_goal).unwrap_or_else(defaults::scramble_size))?;
    let (goal, seed) =
        (read_goal(question.goal.as_ref(), size)?, question.seed.map_or_else(defaults::fresh_seed, |seed| seed.0));
    require!(
        question.distance.is_none() || question.difficulty.is_none(),
        "give a difficulty or a distance, but not both"
    );
    let (goal_board, cells) = (goal.board(size)?, size.cells() as u64);
    let distance = question.distance.or(match question.difficulty.filter(|_| !size.is_line()) {
        Some(Difficulty::Easy) => Some((cells - 1).min(8)),
        Some(Difficulty::Medium) => Some((2 * cells - 3).min(20)),
        Some(Difficulty::Hard) | None => None,
    });
    let mut board = Ok(Scrambler::new(goal_board.clone(), seed).unsolved_board(0).unwrap_or(goal_board.clone()));
    if let Some(distance) = distance {
        board = Err(Error::Limit("interrupted".into()));
        DistanceScrambler::new(goal_board, distance, seed, tables.clone()).map_err(Error::invalid)?.boards(
            1,
            Limit::Lifted,
            budget,
            |_, found| {
                board = found.map_err(Error::invalid);
                ControlFlow::Break(())
            },
        );
    }
    let mut answer = position(&board?, &goal, None)?;
    answer["seed"] = json!(JsonNumber(seed));
    Ok(answer)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Solve {
    board: Value,
    size: Option<Size>,
    goal: Option<Value>,
    #[serde(default)]
    metric: Metric,
    time_limit: Option<Value>,
    seed: Option<JsonNumber>,
    #[serde(default)]
    options: Settings,
}

pub(super) fn solve(question: Solve, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let posed = Posed::read(&question.board, question.size, question.goal.as_ref())?.within_cap()?;
    let mut request = question.options.options()?.request()?;
    (request.goal, request.metric, request.seed) =
        (posed.goal.clone(), question.metric, question.seed.map(|seed| seed.0));
    if let Some(time) = &question.time_limit {
        request.time_limit =
            values::time_limit(&text(time)).map_err(|expected| Error::invalid(expected).at("time_limit"))?;
    }
    within_caps(&mut request)?;
    let answer = Solver::new(request, tables.clone(), budget.clone()).solve(&posed.board);
    require!(answer.status != crate::Status::Invalid, "{}", answer.message.unwrap_or_default());
    Ok(posed.noted_in(json!(AnswerRecord::new(0, &answer, Some(Notation::Tile), false))))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Watch {
    board: Value,
    size: Option<Size>,
    goal: Option<Value>,
    seed: JsonNumber,
    #[serde(default)]
    skip: u64,
    steps: u64,
    options: Settings,
}

pub(super) fn watch(question: Watch, _: &Tables, budget: &Budget) -> Result<Value, Error> {
    let posed = Posed::read(&question.board, question.size, question.goal.as_ref())?.within_cap()?;
    let mut request = question.options.options()?.request()?;
    let (mut board, goal) = (posed.board.clone(), posed.goal.board(posed.board.size())?);
    within_caps(&mut request)?;
    require!(
        question.steps <= MAX_WATCHED_STEPS && question.skip <= MAX_STEPS,
        "steps is at most {MAX_WATCHED_STEPS} here, and skip {MAX_STEPS}"
    );
    let verdict = Verdict::of_puzzle(&board, &Puzzle::new(&board, &goal)?);
    require!(verdict.is_solvable(), "the board is unsolvable, so no chain can reach the goal");
    let chain = request.method.chain().ok_or_else(|| Error::invalid("the method must be walk or metropolis"))?;
    let landscape =
        if let Chain::Metropolis(settings) = &chain { settings.energy.on(&goal) } else { Energy::default().on(&goal) }?;
    let mut walker = Walker::new(&chain, &goal, &Puzzle::new(&board, &goal)?, question.seed.0, 0)?;
    let (mut steps, mut energies, mut status) = (String::new(), Vec::new(), "running");
    for number in 0..question.skip + question.steps {
        if board.blank() == goal.blank() && board == goal {
            break;
        } else if number % 4096 == 0 && budget.halt().is_some() {
            return Err(Error::Limit("it ran out of time".into()));
        }
        let Some(step) = walker.next() else {
            status = "stuck";
            break;
        };
        step.and_then(|step| board.slide(step));
        if number >= question.skip {
            steps.push(step.map_or('.', |step| step.letter()));
            energies.push((landscape.energy(&Puzzle::new(&board, &goal)?) * 1000.0).round() / 1000.0);
        }
    }
    let status = if board == goal { "solved" } else { status };
    Ok(posed.noted_in(json!({ "steps": steps, "energies": energies, "status": status })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Experiment {
    size: Size,
    goal: Option<Value>,
    trials: Option<u64>,
    seed: Option<JsonNumber>,
    #[serde(default)]
    options: Settings,
}

pub(super) fn experiment(question: Experiment, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
    let (size, trials, seed) = (Some(capped(question.size)?), question.trials, question.seed.map(|seed| seed.0));
    let mut study =
        Study { size, trials, seed, goal: read_goal(question.goal.as_ref(), question.size)?, ..Study::default() };
    study.set_arms(&question.options.options()?)?;
    study.arms.iter_mut().try_for_each(|arm| within_caps(&mut arm.request))?;
    let mut experiment = study.experiment(None)?;
    let arms = experiment.arms.len();
    require!(
        arms <= MAX_ARMS && experiment.trials.saturating_mul(arms) <= MAX_TRIALS,
        "an experiment has at most {MAX_ARMS} arms here, and {MAX_TRIALS} trials in all"
    );
    experiment.time_limit = Some(MAX_TIME / arms as u32);
    let report = experiment.run(tables, budget)?;
    Ok(json!({ "report": report, "html": report.document().to_html() }))
}
