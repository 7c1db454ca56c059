//! The fields of a question: its boards as text for the reader, and its settings as typed values.

use serde_json::{Map, Value as Json, json};
use taquin_core::read::{self, ReadOptions};
use taquin_core::{Board, Goal, Size, Task};
use taquin_solve::Options;
use taquin_solve::error::{Error, SettingError, Wording};
use taquin_solve::settings::{self, Given, Operation, Value};

use super::caps;
use super::error::{ApiError, Fields};

/// A question, before its boards are read.
#[derive(Debug, Default)]
pub(super) struct Question {
    pub board: Option<String>,
    pub size: Option<Size>,
    pub goal: Option<String>,
    /// The goal of a board that has none of its own.
    pub default_goal: Option<String>,
    pub solution: Option<String>,
    /// The moves of the last hint.
    pub plan: Option<String>,
    pub options: Options,
}

/// A question's board, with the goal that holds for it.
pub(super) struct Position {
    pub board: Board,
    pub goal: Goal,
    /// Whether the question's goal has replaced another that came with the board.
    pub is_goal_replaced: bool,
}

impl Question {
    pub fn read(question: Json, operation: Operation) -> Result<Self, Error> {
        let mut fields = object(question)?;
        let mut take = |name: &str| fields.remove(name).filter(|value| !value.is_null());
        let mut question = Self { goal: take("goal").map(text), ..Self::default() };
        if let Some(size) = take("size") {
            let size = text(size).parse().map_err(|error| Error::invalid(error).at("size"))?;
            caps::check_size(size)?;
            question.size = Some(size);
        }
        if matches!(operation, Operation::Check | Operation::Solve | Operation::Hint | Operation::Watch) {
            question.board = Some(text(take("board").ok_or(ApiError::MissingField("board"))?));
        }
        if operation == Operation::Check {
            question.default_goal = take("default_goal").map(text);
            question.solution = take("solution").map(text);
        }
        if operation == Operation::Hint {
            question.plan = take("plan").map(text);
        }
        // A setting may stand in `options` or beside them.
        let in_options = take("options").map(object).transpose().map_err(|error| error.at("options"))?;
        for (name, value) in in_options.into_iter().flatten().chain(fields).filter(|(_, value)| !value.is_null()) {
            question.give(&name, &value)?;
        }
        question.options.check_taken_by(operation)?;
        Ok(question)
    }

    fn give(&mut self, name: &str, value: &Json) -> Result<(), Error> {
        let setting = settings::find(name).map_err(|error| error.at("unknown field"))?;
        let refusal = |cause: ApiError| Err(Error::from(cause).at_setting(setting.name));
        if !Fields.offers(setting.name) {
            return refusal(ApiError::NotOffered);
        }
        if self.options.given().any(|(other, _)| other.name == setting.name) {
            return refusal(ApiError::GivenTwice);
        }
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let given = items.iter().map(as_given).collect::<Result<_, _>>();
        self.options.give_list(setting, given.map_err(|error| error.at_setting(setting.name))?)
    }

    /// The one board, of any size. The question's goal comes first, then the board's own, then the default.
    pub fn position(&self) -> Result<Position, Error> {
        let text = self.board.as_deref().unwrap_or_default();
        let mut boards = read::read_boards(text, &ReadOptions { size: self.size, extra: None })?;
        if boards.len() != 1 {
            return Err(ApiError::NotOneBoard(boards.len()).into());
        }
        let size = boards.get(0)?.size();
        let is_goal_replaced = self.goal.is_some() && boards.replace_goals(read_goal(&self.goal, size)?) > 0;
        let Task { board, goal } = boards.task(0)?;
        let goal = goal.map_or_else(|| read_goal(&self.default_goal, size), Ok)?;
        Ok(Position { board, goal, is_goal_replaced })
    }
}

/// A goal that fits the size.
pub(super) fn read_goal(text: &Option<String>, size: Size) -> Result<Goal, Error> {
    let Some(text) = text else { return Ok(Goal::default()) };
    let goal = read::read_goal(text, Some(size)).map_err(|error| Error::from(error).at("the goal"))?;
    goal.board(size)?;
    Ok(goal)
}

/// The settings of an operation that a question may have.
pub(super) fn describe(operation: Operation) -> Json {
    let offered = settings::all().iter().filter(|setting| Fields.offers(setting.name));
    let described = offered.filter_map(|setting| {
        let mut usage = json!(setting.usage(operation)?);
        if !setting.choices.is_empty() {
            usage["choices"] = json!(setting.choices);
        }
        Some((setting.name.to_owned(), usage))
    });
    Json::Object(described.collect())
}

fn object(json: Json) -> Result<Map<String, Json>, Error> {
    if let Json::Object(fields) = json { Ok(fields) } else { Err(ApiError::NotAnObject.into()) }
}

/// A string as it is, and a list as JSON writes it, which the reader of boards takes too.
fn text(json: Json) -> String {
    if let Json::String(text) = json { text } else { json.to_string() }
}

fn as_given(json: &Json) -> Result<Given, Error> {
    let mut given = Given::from(as_value(json)?);
    if json.is_number() {
        given.label = json.to_string();
    }
    Ok(given)
}

fn as_value(json: &Json) -> Result<Value, Error> {
    let value = match json {
        Json::Bool(switch) => Some(Value::Switch(*switch)),
        Json::Number(number) => number.as_i128().map(Value::Whole).or(number.as_f64().map(Value::Real)),
        Json::String(text) => Some(Value::Text(text.clone())),
        Json::Array(items) => Some(Value::List(items.iter().map(as_value).collect::<Result<_, _>>()?)),
        Json::Null | Json::Object(_) => None,
    };
    let expected = "a number, text, true, false or a list".to_owned();
    value.ok_or_else(|| SettingError::BadValue { expected, found: json.to_string() }.into())
}
