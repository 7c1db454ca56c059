//! Python's values as the library takes them: boards and moves as text for the reader, and settings as typed values.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyRange, PyString, PyTuple};
use taquin::read::MAX_INPUT_BYTES;
use taquin::settings::{Given, Value};
use taquin::{Size, files};

use crate::errors::{invalid, raise};

/// Boards nest three deep at most. This also ends a list that holds itself.
const MAX_DEPTH: usize = 4;

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// The items of a list, a tuple, a range or an array.
pub fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyRange>() {
        return value.try_iter()?.collect::<PyResult<_>>().map(Some);
    }
    let is_array =
        !value.is_instance_of::<PyInt>() && !value.is_instance_of::<PyString>() && value.hasattr("tolist")?;
    if is_array { items(&value.call_method0("tolist")?) } else { Ok(None) }
}

fn write_nested(value: &Bound<'_, PyAny>, depth: usize, text: &mut String) -> PyResult<()> {
    let items = if depth < MAX_DEPTH { items(value)? } else { None };
    let Some(items) = items else {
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

/// `"4x3"`, `(4, 3)`, or one number for a square.
pub fn size(size: &Bound<'_, PyAny>) -> PyResult<Size> {
    let sides = items(size)?.unwrap_or_else(|| vec![size.clone()]);
    let written = sides.iter().map(ToString::to_string).collect::<Vec<_>>().join("x");
    // Text may have a space between the sides.
    let parsed = written.replacen(' ', if written.contains('x') { "" } else { "x" }, 1).parse();
    parsed.map_err(|error| invalid(format_args!("size {written:?}: {error}")))
}

/// A size, or a list of them. Two numbers alone are a width and a height, unless they are a range.
pub fn sizes(given: &Bound<'_, PyAny>) -> PyResult<Vec<Size>> {
    let is_side = |item: &Bound<'_, PyAny>| item.to_string().parse::<usize>().is_ok();
    match items(given)? {
        Some(items)
            if !items.is_empty()
                && (items.len() != 2 || !items.iter().all(is_side) || given.is_instance_of::<PyRange>()) =>
        {
            items.iter().map(size).collect()
        }
        _ => Ok(vec![size(given)?]),
    }
}

/// One value of a setting, with its label in the name of an arm.
pub fn given(object: &Bound<'_, PyAny>) -> PyResult<Given> {
    let mut given = Given::from(value(object)?);
    if object.is_instance_of::<PyFloat>() {
        given.label = object.str()?.to_string();
    }
    Ok(given)
}

pub fn value(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    nested_value(object, 0)
}

fn nested_value(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if let Ok(text) = object.cast::<PyString>() {
        Ok(Value::Text(text.to_cow()?.into_owned()))
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Ok(Value::Real(number.value()))
    } else if let Ok(switch) = object.extract() {
        Ok(Value::Switch(switch))
    } else if let Ok(number) = object.extract() {
        Ok(Value::Whole(number))
    } else if depth < MAX_DEPTH
        && let Some(items) = items(object)?
    {
        items.iter().map(|item| nested_value(item, depth + 1)).collect::<PyResult<_>>().map(Value::List)
    } else if object.is_callable() {
        Err(PyTypeError::new_err("a function can be given only as an energy, or as solve's heuristic"))
    } else if object.hasattr("total_seconds")? {
        Ok(Value::Real(object.call_method0("total_seconds")?.extract()?))
    } else if let Some(energy_file) = object.getattr_opt("toml")? {
        Ok(Value::FileContent(energy_file.extract()?))
    } else {
        // A path, a fraction, a decimal or a short float: each is most exactly what it prints as.
        Ok(Value::Text(object.str()?.to_string()))
    }
}
