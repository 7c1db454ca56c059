//! The keywords of a call: its inputs, and the library's settings.

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::error::{Error, RequestError, SettingError};
use taquin::settings::{self, FromValue, Operation, Settings};
use taquin::words::counted;
use taquin::{Board, Goal, Options, Size, Task};

use crate::errors::{invalid, raise};
use crate::{board, energy, runtime, values};

const HELP: &str = "the function's help lists its keywords";

/// For an unknown keyword whose error suggests no other.
fn advice(error: &Error) -> String {
    let has_suggestion = matches!(error.downcast_ref(), Some(SettingError::Unknown { nearest: Some(_), .. }));
    if has_suggestion { String::new() } else { format!("; {HELP}") }
}

/// Each keyword is taken once, and `None` is the same as leaving it out.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        keywords.iter().map(|(key, value)| Ok((key.extract()?, value))).collect::<PyResult<_>>().map(Self)
    }

    pub fn take(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        let index = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.swap_remove(index).1).filter(|value| !value.is_none())
    }

    /// A keyword that is no setting, but has the type of one.
    pub fn read<T: FromValue>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        let Some(value) = self.take(name) else { return Ok(None) };
        values::value(&value)?.read().map(Some).map_err(|error| raise(error.at_setting(name)))
    }

    pub fn size(&mut self) -> PyResult<Option<Size>> {
        self.take("size").as_ref().map(values::size).transpose()
    }

    /// What `size` and `goal` say of the boards.
    pub fn reading(&mut self) -> PyResult<board::Reading> {
        let has_goal = self.0.iter().any(|(key, value)| key == "goal" && !value.is_none());
        Ok(board::Reading { size: self.size()?, has_goal })
    }

    /// One size, or several to sweep.
    pub fn sizes(&mut self) -> PyResult<Vec<Size>> {
        self.take("size").map_or(Ok(Vec::new()), |sizes| values::sizes(&sizes))
    }

    /// `size` shapes a goal that is given as a flat list.
    pub fn goal(&mut self, size: Option<Size>) -> PyResult<Option<Goal>> {
        self.take("goal").map(|goal| board::goal(&goal, size)).transpose()
    }

    /// For a call that has no board: the goal as one, from `size` and `goal`.
    pub fn goal_board(&mut self) -> PyResult<Board> {
        let size = self.size()?;
        let goal = self.goal(size)?.unwrap_or_default();
        goal.board(size.or(goal.size()).ok_or_else(|| raise(RequestError::NoSize))?).map_err(raise)
    }

    /// Gives the boards `goal`, if that is given, with a warning if any had another.
    pub fn apply_goal(&mut self, py: Python<'_>, tasks: &mut [Task], size: Option<Size>) -> PyResult<Option<Goal>> {
        let Some(goal) = self.goal(tasks.first().map(|task| task.board.size()).or(size))? else { return Ok(None) };
        let differing = tasks.iter().filter(|task| task.has_other_goal_than(&goal)).count() as u64;
        if differing > 0 {
            let boards = counted(differing, "board");
            runtime::warn::<PyUserWarning>(py, format!("there is another goal for {boards}; goal= is used instead"))?;
        }
        for task in tasks {
            board::give_goal(task, goal.clone())?;
        }
        Ok(Some(goal))
    }

    /// The one board in `source`, shaped by `size` and with any `goal`.
    pub fn task(&mut self, source: &Bound<'_, PyAny>) -> PyResult<Task> {
        let mut task = board::one(source, self.reading()?)?;
        self.apply_goal(source.py(), std::slice::from_mut(&mut task), None)?;
        Ok(task)
    }

    /// All that are left, as the settings of an operation.
    pub fn settings(self, operation: Operation) -> PyResult<Settings> {
        self.options(operation)?.resolve(operation).map_err(raise)
    }

    /// The same, before they are resolved.
    pub fn options(self, operation: Operation) -> PyResult<Options> {
        self.added_to(Options::reading_from(""), operation)
    }

    /// The same, in place of any that `options` has.
    ///
    /// A keyword that the function could never take is a `TypeError`, as in any Python function. One that takes a
    /// method takes the settings of all methods, and those that do not suit it are bad values.
    pub fn added_to(self, mut options: Options, operation: Operation) -> PyResult<Options> {
        let takes_method = || settings::find("method").is_ok_and(|method| method.usage(operation).is_some());
        for (name, value) in self.0 {
            let setting =
                settings::find(&name).map_err(|error| PyTypeError::new_err(format!("{error}{}", advice(&error))))?;
            if setting.usage(operation).is_none() && !(setting.scope.is_some() && takes_method()) {
                return Err(PyTypeError::new_err(format!("{operation}() does not take {name}; {HELP}")));
            }
            if value.is_none() {
                continue;
            }
            let items = values::items(&value)?.unwrap_or_else(|| vec![value]);
            let given = |item: &Bound<'_, PyAny>| {
                if setting.name == "energy" && item.is_callable() { energy::given(item) } else { values::given(item) }
            };
            let given = items.iter().map(given).collect::<PyResult<_>>()?;
            options.give_list(setting, given).map_err(raise)?;
        }
        options.check_taken_by(operation).map_err(raise)?;
        Ok(options)
    }
}

/// A setting's name, its help, its default and any choices.
type Description = (&'static str, &'static str, &'static str, Vec<&'static str>);

/// The settings of an operation.
#[pyfunction]
pub fn describe_settings(operation: &str) -> PyResult<Vec<Description>> {
    let named = Operation::ALL.into_iter().find(|known| known.to_string() == operation);
    let operation = named.ok_or_else(|| invalid(format_args!("there is no operation {operation:?}")))?;
    let described = settings::all().iter().filter_map(|setting| {
        let usage = setting.usage(operation)?;
        Some((setting.name, usage.help, usage.default.as_str(), setting.choices.clone()))
    });
    Ok(described.collect())
}

/// The names of the settings that say what may be used of a machine.
#[pyfunction]
pub fn machine_settings() -> Vec<&'static str> {
    settings::all().iter().filter(|setting| setting.is_of_machine).map(|setting| setting.name).collect()
}

/// The bytes that `memory` allows on this machine now.
#[pyfunction]
pub fn memory_allowed(keywords: &Bound<'_, PyDict>) -> PyResult<u64> {
    let settings = Keywords::new(keywords)?.settings(Operation::Tables)?;
    Ok(settings.memory_bytes().unwrap_or_else(taquin::defaults::memory))
}
