//! The fields of a question: its boards as text for the reader, and its settings as typed values.

use serde_json::{Map, Value as Json, json};
use taquin_core::read::{self, Claim, ReadError, ReadOptions};
use taquin_core::{Board, Goal, Notation, Size, Task};
use taquin_solve::Options;
use taquin_solve::error::{Error, SettingError, Wording};
use taquin_solve::settings::{self, Form, Given, Operation, Setting, Value};
use taquin_solve::words::nearest;

use super::error::ApiError;
use super::profile::Profile;

/// A question, before its boards are read.
#[derive(Debug, Default)]
pub(super) struct Question {
    pub profile: Profile,
    pub board: Option<String>,
    pub size: Option<Size>,
    pub goal: Option<String>,
    /// The goal of a board that has none of its own.
    pub default_goal: Option<String>,
    pub solution: Option<String>,
    /// The moves of the last hint.
    pub plan: Option<String>,
    /// How moves are written in the answer, and what the letters of a solution mean.
    pub notation: Notation,
    pub options: Options,
}

/// A question's board, with the goal that holds for it.
pub(super) struct Position {
    pub board: Board,
    pub goal: Goal,
    /// Whether anything named that goal. If not, a solution may.
    pub is_goal_stated: bool,
    /// Whether the question's goal has replaced another that came with the board.
    pub is_goal_replaced: bool,
}

impl Question {
    pub fn read(question: Json, operation: Operation, profile: Profile) -> Result<Self, Error> {
        use Operation::{Check, Hint, Shorten, Solve, Watch};
        let mut fields = object(question)?;
        let mut take = |name: &str| fields.remove(&profile.setting(name)).filter(|value| !value.is_null());
        let mut question = Self { profile, goal: take("goal").map(text), ..Self::default() };
        if let Some(size) = take("size") {
            let size = text(size).parse().map_err(|error| Error::invalid(error).at("size"))?;
            profile.cap_size(size)?;
            question.size = Some(size);
        }
        if matches!(operation, Check | Solve | Shorten | Hint | Watch) {
            let board = take("board").ok_or(ApiError::MissingField("board"))?;
            refuse_half_edited(&board)?;
            question.board = Some(text(board));
        }
        if matches!(operation, Check | Solve | Shorten)
            && let Some(notation) = take("moves")
        {
            question.notation = read_notation(&notation).map_err(|error| error.at("moves"))?;
        }
        if matches!(operation, Check | Shorten) {
            question.solution = take("solution").map(text);
        }
        if operation == Check {
            question.default_goal = take("default_goal").map(text);
        }
        if operation == Hint {
            question.plan = take("plan").map(text);
        }
        // A setting may stand in `options` or beside them.
        let in_options = take("options").map(object).transpose().map_err(|error| error.at("options"))?;
        for (name, value) in in_options.into_iter().flatten().chain(fields).filter(|(_, value)| !value.is_null()) {
            question.give(&name, &value, operation)?;
        }
        question.options.check_taken_by(operation)?;
        Ok(question)
    }

    fn give(&mut self, name: &str, value: &Json, operation: Operation) -> Result<(), Error> {
        let setting = find_setting(name, operation, self.profile)?;
        let refusal = |cause: ApiError| Err(Error::from(cause).at_setting(setting.name));
        if !self.profile.offers(setting.name) {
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
        // A board with identical tiles is bad until it has its goal.
        let size = boards.size_of(0).map_or_else(|| boards.get(0).map(|board| board.size()), Ok)?;
        let is_goal_replaced = self.goal.is_some() && boards.replace_goals(read_goal(&self.goal, size)?) > 0;
        let Task { board, goal } = boards.task(0)?;
        let is_goal_stated = goal.is_some() || self.default_goal.is_some();
        let goal = goal.map_or_else(|| read_goal(&self.default_goal, size), Ok)?;
        Ok(Position { board, goal, is_goal_stated, is_goal_replaced })
    }

    /// The solution that is given for the position, if any, with the goal that it is to reach.
    pub fn claim(&self, position: &Position) -> Result<Option<Claim>, Error> {
        let Some(text) = &self.solution else { return Ok(None) };
        let task = Task { board: position.board.clone(), goal: position.is_goal_stated.then(|| position.goal.clone()) };
        Ok(Some(read::read_claim(text, &task).map_err(|error| Error::from(error).at("solution"))?))
    }
}

/// An answer has its board twice, as text and as `tiles`. If it comes back with only one of them changed, the reader
/// would take the text, whichever was meant.
fn refuse_half_edited(answer: &Json) -> Result<(), ApiError> {
    let (Some(board), Some(tiles)) = (answer.get("board"), answer.get("tiles")) else { return Ok(()) };
    let size = answer["size"].as_str().and_then(|size| size.parse().ok());
    let read = |field: &Json| {
        read::read_boards(&text(field.clone()), &ReadOptions { size, extra: None })?
            .get(0)
            .or_else(ReadError::into_board)
    };
    let is_of_ours = answer.get("goal_tiles").is_some();
    if is_of_ours && read(board).ok() != read(tiles).ok() { Err(ApiError::BoardAndTilesDiffer) } else { Ok(()) }
}

/// The setting that a field names. The error suggests only one that the caller could have meant, in their spelling.
fn find_setting(name: &str, operation: Operation, profile: Profile) -> Result<&'static Setting, Error> {
    let spelt_so = settings::all().iter().find(|setting| profile.setting(setting.name) == name);
    spelt_so.or_else(|| settings::find(name).ok()).ok_or_else(|| {
        let taken = settings::all().iter().filter(|setting| setting.usage(operation).is_some());
        let nearest = nearest(name, taken.map(|setting| setting.name).filter(|name| profile.offers(name)));
        ApiError::UnknownField { name: name.to_owned(), nearest: nearest.map(|name| profile.setting(name)) }.into()
    })
}

fn read_notation(json: &Json) -> Result<Notation, Error> {
    let named =
        [Notation::Tile, Notation::Blank, Notation::Numbers].into_iter().find(|notation| json!(notation) == *json);
    let expected = "tile, blank or numbers".to_owned();
    named.ok_or_else(|| SettingError::BadValue { expected, found: json.to_string() }.into())
}

/// A goal that fits the size.
pub(super) fn read_goal(text: &Option<String>, size: Size) -> Result<Goal, Error> {
    let Some(text) = text else { return Ok(Goal::default()) };
    let goal = read::read_goal(text, Some(size)).map_err(|error| Error::from(error).at("the goal"))?;
    goal.pattern(size)?;
    Ok(goal)
}

/// The settings of an operation that a question may have.
pub(super) fn describe(operation: Operation, profile: Profile) -> Json {
    let offered = settings::all().iter().filter(|setting| profile.offers(setting.name));
    let described = offered.filter_map(|setting| {
        let mut usage = json!(setting.usage(operation)?);
        usage["form"] = match setting.form {
            Form::Flag => "flag",
            Form::One(_) => "one",
            Form::Numbers(_) => "numbers",
        }
        .into();
        if !setting.choices.is_empty() {
            usage["choices"] = json!(setting.choices);
        }
        Some((profile.setting(setting.name), usage))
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
