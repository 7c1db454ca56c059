//! The work of each endpoint.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde_json::{Value, json};
use taquin_core::json_number::JsonNumber;
use taquin_core::read;
use taquin_core::{Board, Budget, Goal, Move, Notation, Task};
use taquin_solve::error::{Error, Stop};
use taquin_solve::settings::{Operation, Settings};
use taquin_solve::{
    Answer, AnswerRecord, Checker, Claims, Difficulty, Estimates, Limit, Method, Request, Scrambles, Solver, Tables,
    Watch, defaults,
};

use super::caps;
use super::error::ApiError;
use super::profile::Profile;
use super::question::{Position, Question, read_goal};

/// The most tiles in a list of scrambles, all of which is held as JSON.
const MAX_SCRAMBLED_TILES: u64 = 1_000_000;

/// Takes the JSON of each solution that is the best so far.
pub(super) type OnBest = Arc<dyn Fn(Value) + Send + Sync>;

/// A question, and what its work may use.
pub(super) struct Work<'a> {
    pub question: &'a Question,
    pub profile: Profile,
    pub tables: &'a Tables,
    pub budget: &'a Budget,
    pub on_best: Option<OnBest>,
    pub boards_ahead: usize,
}

impl Work<'_> {
    /// Text that is no board is what a check is for, so it is an answer and not a refusal.
    pub fn check(&self) -> Result<Value, Error> {
        let settings = self.question.options.resolve(Operation::Check)?;
        let position = self.question.position();
        if let Ok(position) = &position {
            self.profile.cap_size(position.board.size())?;
        }
        let answer = position.and_then(|position| {
            let claim = self.question.claim(&position)?;
            let goal = claim.as_ref().map_or(&position.goal, |claim| &claim.goal).clone();
            let estimates = match claim {
                _ if settings.heuristics => Estimates::All,
                None if self.profile == Profile::Package => Estimates::Quick,
                _ => Estimates::None,
            };
            let checker = self.checker(claim.map_or(Claims::None, Claims::One), estimates, &settings);
            Ok(with_note(self.describe(0, &position.board, &goal, &checker)?, &position))
        });
        let unread = |error| self.checked(0, Err(error), &self.checker(Claims::None, Estimates::None, &settings));
        Ok(answer.unwrap_or_else(unread))
    }

    /// One board, or with a `count` a list of them.
    pub fn scramble(&self) -> Result<Value, Error> {
        let Self { question, profile, .. } = *self;
        let mut settings = question.options.resolve(Operation::Scramble)?;
        profile.cap_time(settings.time_limit)?;
        if profile == Profile::Server && settings.distance.is_none() {
            // A game must not begin solved.
            settings.difficulty.get_or_insert(Difficulty::Hard);
        }
        let size_of_goal = || read::read_goal(question.goal.as_ref()?, None).ok()?.size();
        let size = question.size.or_else(size_of_goal).unwrap_or_else(defaults::scramble_size);
        profile.cap_size(size)?;
        caps::check_setting("count", settings.count.unwrap_or(1), MAX_SCRAMBLED_TILES / size.cells() as u64)?;
        let goal = read_goal(&question.goal, size)?;

        let scrambles = Scrambles::new(goal.pattern(size)?, &settings, self.tables.clone())?;
        let mut boards = Vec::new();
        scrambles.draw(self.budget, |_, board| {
            boards.push(board);
            ControlFlow::Continue(())
        })?;
        if (boards.len() as u64) < scrambles.count() {
            return Err(Stop::Interrupted.into());
        }
        let checker = self.checker(Claims::None, Estimates::None, &settings);
        let mut answers = boards.iter().enumerate().map(|(index, board)| {
            let mut answer = self.describe(index, board, &goal, &checker)?;
            answer["seed"] = json!(JsonNumber(scrambles.seed()));
            if let Some((distance, _)) = scrambles.distance() {
                answer["distance"] = distance.into();
            }
            Ok(answer)
        });
        match settings.count {
            Some(_) => answers.collect(),
            None => answers.next().expect("one board was drawn"),
        }
    }

    pub fn solve(&self) -> Result<Value, Error> {
        let position = self.position()?;
        let mut request = self.request(Operation::Solve, &position.goal)?;
        // The default of these methods is past the cap. To the others, any limit is time to be used up.
        let has_long_default = !matches!(request.method, Method::Auto | Method::Beam);
        if self.profile.has_caps() && request.time_limit == Limit::Default && has_long_default {
            request.time_limit = Limit::At(caps::MAX_TIME);
        }

        let mut answer = self.solver(request, Operation::Solve).solve(&position.board);
        if self.profile.has_caps()
            && let Some(all) = answer.all.as_mut().filter(|all| all.listed.len() > caps::MAX_LISTED)
        {
            all.listed.clear();
        }
        self.solved(Operation::Solve, &answer, &position)
    }

    pub fn shorten(&self) -> Result<Value, Error> {
        let position = self.position()?;
        let claim = self.question.claim(&position)?.ok_or(ApiError::MissingField("solution"))?;
        let mut request = self.request(Operation::Shorten, &claim.goal)?;
        let solution = request.adopt(&position.board, claim, self.question.notation)?;
        let answer = self.solver(request, Operation::Shorten).shorten(&position.board, solution);
        self.solved(Operation::Shorten, &answer, &position)
    }

    pub fn hint(&self) -> Result<Value, Error> {
        let position = self.position()?;
        let request = self.request(Operation::Hint, &position.goal)?;
        let plan = self.question.plan.as_deref().map(str::parse).transpose();
        let plan = plan.map_err(|error| Error::from(error).at("plan"))?;
        let answer = self.solver(request, Operation::Hint).hint(&position.board, plan.as_ref());
        self.solved(Operation::Hint, &answer, &position)
    }

    pub fn watch(&self) -> Result<Value, Error> {
        let position = self.position()?;
        let Settings { mut request, seed, steps, skip, .. } = self.question.options.resolve(Operation::Watch)?;
        let seed = seed.ok_or(ApiError::MissingField("seed"))?;
        let steps = steps.ok_or(ApiError::MissingField("steps"))?;
        self.profile.cap_request(&mut request)?;
        self.profile.cap_setting("steps", steps, caps::MAX_WATCHED_STEPS)?;
        self.profile.cap_setting("skip", skip, caps::MAX_STEPS)?;

        let chain = request.method.required_chain()?;
        let goal = position.goal.board(position.board.size())?;
        let watched =
            Watch::stretch(&chain, &position.board, &goal, seed, skip..skip.saturating_add(steps), self.budget)?;
        let letters: String = watched.steps.iter().map(|(step, _)| step.map_or('.', Move::letter)).collect();
        let energies: Vec<f64> = watched.steps.iter().map(|(_, energy)| (energy * 1000.0).round() / 1000.0).collect();
        Ok(with_note(json!({ "steps": letters, "energies": energies, "status": watched.status }), &position))
    }

    #[cfg(feature = "lab")]
    pub fn experiment(&self) -> Result<Value, Error> {
        let size = self.question.size.ok_or(ApiError::MissingField("size"))?;
        let mut study = taquin_lab::Study::default();
        study.size = Some(size);
        study.goal = read_goal(&self.question.goal, size)?;
        let mut options = self.question.options.clone();
        drop(options.split_off(|setting, _| setting.is_of_machine));
        study.amend(&options)?;
        self.profile.cap_time(study.time_limit)?;

        let mut experiment = study.experiment(None)?;
        if self.profile.has_caps() {
            let has_step_limit = options.given().any(|(setting, _)| setting.name == "max_steps");
            self.profile.cap_experiment(&mut experiment, has_step_limit)?;
        }
        let report = experiment.run(self.tables, self.budget)?;
        Ok(json!({ "report": report, "html": report.document().to_html() }))
    }

    fn position(&self) -> Result<Position, Error> {
        let position = self.question.position()?;
        self.profile.cap_size(position.board.size())?;
        Ok(position)
    }

    fn request(&self, operation: Operation, goal: &Goal) -> Result<Request, Error> {
        let mut request = self.question.options.resolve(operation)?.request;
        request.goal = goal.clone();
        self.profile.cap_request(&mut request)?;
        Ok(request)
    }

    fn solver(&self, request: Request, operation: Operation) -> Solver {
        let solver =
            Solver::new(request, self.tables.clone(), self.budget.clone()).with_boards_ahead(self.boards_ahead);
        let Some(on_best) = self.on_best.clone() else { return solver };
        let notation = self.question.notation;
        solver.with_best_so_far(move |best| on_best(json!(record(operation, best, notation))))
    }

    /// An answer as JSON. A request that does not suit the board is refused instead.
    fn solved(&self, operation: Operation, answer: &Answer, position: &Position) -> Result<Value, Error> {
        let mut record = json!(record(operation, answer, self.question.notation).worded(&self.profile));
        match &answer.error {
            Some(error @ Error::Invalid(_)) => return Err(error.clone()),
            Some(error) => self.profile.add_cause(&mut record, error),
            None => {}
        }
        Ok(with_note(record, position))
    }

    fn checker(&self, claims: Claims, estimates: Estimates, settings: &Settings) -> Checker<'_> {
        Checker {
            claims,
            notation: self.question.notation,
            request: settings.request.clone(),
            estimates,
            tables: self.tables.clone(),
            wording: &self.profile,
        }
    }

    fn checked(&self, index: usize, task: Result<Task, Error>, checker: &Checker<'_>) -> Value {
        let record = checker.check(index, task, self.budget);
        let mut answer = json!(record);
        if let Some(error) = &record.error {
            self.profile.add_cause(&mut answer, error);
        }
        answer
    }

    /// What `check` finds, with the board and its goal as numbers, so that a client needs no parser.
    fn describe(&self, index: usize, board: &Board, goal: &Goal, checker: &Checker<'_>) -> Result<Value, Error> {
        let size = board.size();
        let mut answer = self.checked(index, Ok(Task { board: board.clone(), goal: Some(goal.clone()) }), checker);
        answer["width"] = size.width().into();
        answer["height"] = size.height().into();
        let labels = |board: &Board| json!(board.labels().collect::<Vec<_>>());
        answer["tiles"] = labels(board);
        answer["goal_tiles"] = labels(&checker.request.narrow(goal.clone(), board)?.for_board(board)?);
        Ok(answer)
    }
}

fn record(operation: Operation, answer: &Answer, notation: Notation) -> AnswerRecord<'_> {
    match operation {
        Operation::Hint => AnswerRecord::of_hint(answer),
        _ => AnswerRecord::new(0, answer, Some(notation), false),
    }
}

fn with_note(mut answer: Value, position: &Position) -> Value {
    if position.is_goal_replaced {
        answer["note"] = "the board came with another goal; the request's is used instead".into();
    }
    answer
}
