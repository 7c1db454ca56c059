//! Python's values as the text that the library reads, and the library's errors as exceptions.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use taquin::lab::EnergyFile;
use taquin::read::{self, MAX_INPUT_BYTES};
use taquin::{Budget, Error, Goal, Limit, Options, Size, Tables, Task, files, values};

use crate::runtime;

pyo3::import_exception!(taquin.errors, InvalidInput);
pyo3::import_exception!(taquin.errors, Unsolvable);
pyo3::import_exception!(taquin.errors, LimitReached);
pyo3::import_exception!(taquin.errors, FileError);

/// Boards nest three deep at most. This also ends a list that holds itself.
const MAX_DEPTH: usize = 4;

pub fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Unsolvable(message) => Unsolvable::new_err(message),
        Error::Limit(message) => LimitReached::new_err(message),
        Error::File(message) => FileError::new_err(message),
        other => invalid(other),
    }
}

pub fn invalid(message: impl Display) -> PyErr {
    InvalidInput::new_err(message.to_string())
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// The items of a list, a tuple, a range or an array.
pub fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    if value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<pyo3::types::PyRange>()
    {
        return value.try_iter()?.collect::<PyResult<_>>().map(Some);
    }
    let is_array = !value.is_instance_of::<pyo3::types::PyInt>()
        && !value.is_instance_of::<PyString>()
        && value.hasattr("tolist")?;
    if is_array { items(&value.call_method0("tolist")?) } else { Ok(None) }
}

fn write_nested(value: &Bound<'_, PyAny>, depth: usize, text: &mut String) -> PyResult<()> {
    let Some(items) = items(value)?.filter(|_| depth < MAX_DEPTH) else {
        text.push_str(&value.str()?.to_cow()?);
        return Ok(());
    };
    text.push('[');
    for (index, item) in items.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        write_nested(item, depth + 1, text)?;
    }
    text.push(']');
    Ok(())
}

/// Text as it is, the content of a path, or a list or an array as Python prints a list.
pub fn text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_cow()?.into_owned());
    } else if items(value)?.is_some() {
        let mut text = String::new();
        return write_nested(value, 0, &mut text).map(|()| text);
    }
    match value.extract::<PathBuf>() {
        Ok(path) => files::read_file(&path, MAX_INPUT_BYTES).map_err(raise),
        Err(_) => Err(PyTypeError::new_err(format!(
            "expected text, a list, an array or a path, not {}",
            value.get_type().name()?
        ))),
    }
}

/// One value of a keyword, as it would be typed on the command line.
fn word(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(switch) = value.extract::<bool>() {
        return Ok(values::switch_name(switch).to_owned());
    }
    match items(value)? {
        Some(items) => {
            Ok(items.iter().map(|item| Ok(item.str()?.to_string())).collect::<PyResult<Vec<_>>>()?.join(" "))
        }
        None if value.is_callable() => Err(PyTypeError::new_err("a function can be given only as solve's heuristic")),
        None if value.hasattr("total_seconds")? => word(&value.call_method0("total_seconds")?),
        None => Ok(value.str()?.to_string()),
    }
}

/// The keywords of a call. Each is taken once, and `None` is the same as leaving it out.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        keywords.iter().map(|(key, value)| Ok((key.extract()?, value))).collect::<PyResult<_>>().map(Self)
    }

    pub fn take(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        let index = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.swap_remove(index).1).filter(|value| !value.is_none())
    }

    pub fn read<T, E: Display>(&mut self, name: &str, read: impl FnOnce(&str) -> Result<T, E>) -> PyResult<Option<T>> {
        let Some(word) = self.take(name).as_ref().map(word).transpose()? else { return Ok(None) };
        read(&word).map(Some).map_err(|expected| invalid(format_args!("{name}={word:?}: {expected}")))
    }

    pub fn size(&mut self) -> PyResult<Option<Size>> {
        self.read("size", |text| text.replacen(' ', if text.contains('x') { "" } else { "x" }, 1).parse::<Size>())
    }

    /// `size` shapes a goal that is given as a flat list.
    pub fn goal(&mut self, size: Option<Size>) -> PyResult<Option<Goal>> {
        let read = |goal: Bound<'_, PyAny>| match items(&goal)? {
            Some(_) => {
                let task = crate::board::one(&goal, size).or_else(|_| crate::board::one(&goal, None))?;
                Ok(Goal::Board(task.board))
            }
            None => read::read_goal(&text(&goal)?, size).map_err(|error| raise(Error::from(error).at("goal"))),
        };
        self.take("goal").map(read).transpose()
    }

    /// Gives the boards `goal`, if that is given, with a warning if any had another.
    pub fn apply_goal(&mut self, py: Python<'_>, tasks: &mut [Task], size: Option<Size>) -> PyResult<Option<Goal>> {
        let Some(goal) = self.goal(tasks.first().map(|task| task.board.size()).or(size))? else { return Ok(None) };
        let differing = tasks.iter().filter(|task| task.has_other_goal_than(&goal)).count() as u64;
        if differing > 0 {
            let boards = values::counted(differing, "board");
            runtime::warn::<PyUserWarning>(py, format!("there is another goal for {boards}; goal= is used instead"))?;
        }
        tasks.iter_mut().for_each(|task| task.goal = Some(goal.clone()));
        Ok(Some(goal))
    }

    /// The one board in `source`, shaped by `size` and with any `goal`.
    pub fn task(&mut self, source: &Bound<'_, PyAny>) -> PyResult<Task> {
        let mut task = crate::board::one(source, self.size()?)?;
        self.apply_goal(source.py(), std::slice::from_mut(&mut task), None)?;
        Ok(task)
    }

    pub fn time_limit(&mut self) -> PyResult<Limit<Duration>> {
        Ok(self.read("time_limit", values::time_limit)?.unwrap_or_default())
    }

    pub fn metric(&mut self) -> PyResult<taquin::Metric> {
        Ok(self.read("metric", values::metric)?.unwrap_or_default())
    }

    pub fn memory(&mut self) -> PyResult<Option<u64>> {
        Ok(self.read("memory", values::memory_limit)?.map(|limit| limit.or(None).unwrap_or(u64::MAX)))
    }

    /// What `memory` and `threads` allow.
    pub fn means(&mut self) -> PyResult<(Tables, Budget)> {
        let threads = self.read("threads", values::count)?.map(|threads| threads as usize);
        Ok((runtime::tables(self.memory()?), runtime::budget(threads)?))
    }

    /// The same for work that may run the chains, which `device` applies to.
    pub fn means_for_chains(&mut self) -> PyResult<(Tables, Budget)> {
        let (tables, budget) = self.means()?;
        Ok((tables, budget.with_device(self.read("device", values::device)?.unwrap_or_default())))
    }

    /// All that are left, as a method and its settings. One that is neither is a `TypeError`.
    pub fn options(self) -> PyResult<Options> {
        let mut options = Options::reading_from("");
        for (name, value) in self.0 {
            Options::recognise(&name).map_err(|error| PyTypeError::new_err(error.to_string()))?;
            let is_empty = items(&value)?.is_some_and(|items| items.is_empty());
            let is_one_list = |items: &Vec<Bound<'_, PyAny>>| {
                Options::takes_numbers(&name) && items.iter().all(|item| item.len().is_err())
            };
            let values = items(&value)?
                .filter(|items| !is_one_list(items))
                .unwrap_or_else(|| Vec::from_iter(Some(value).filter(|value| !value.is_none())));
            let mut word_of = |value: &Bound<'_, PyAny>| match value.getattr_opt("toml")? {
                Some(text) => Ok(options.add_energy(EnergyFile::parse(&text.extract::<String>()?).map_err(raise)?)),
                None => word(value),
            };
            if is_empty {
                return Err(invalid(format_args!("{name} is an empty list")));
            }
            let words: Vec<String> = values.iter().map(&mut word_of).collect::<PyResult<_>>()?;
            options.set(&name, words).map_err(raise)?;
        }
        Ok(options)
    }
}
