//! An energy written in Python: a function from an array of boards to a number for each.

use numpy::{AllowTypeChange, PyArray1, PyArrayLikeDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use taquin::Size;
use taquin::chain::OwnEnergy;
use taquin::settings::{Given, Value};

use crate::errors::invalid;

/// The function as the value of `energy`. An arm is named after it, unless it is a lambda.
pub fn given(function: &Bound<'_, PyAny>) -> PyResult<Given> {
    let name = function.getattr_opt("__name__")?.map(|name| name.to_string());
    let function = function.clone().unbind();
    let energy = OwnEnergy::batched(move |size, tiles, energies| {
        Ok(Python::attach(|py| evaluate(function.bind(py), size, tiles, energies))?)
    });
    Ok(Given { value: Value::Energy(energy), label: name.filter(|name| name != "<lambda>").unwrap_or_default() })
}

fn evaluate(function: &Bound<'_, PyAny>, size: Size, tiles: &[u32], energies: &mut [f64]) -> PyResult<()> {
    let count = energies.len();
    let shape = [count, size.height(), size.width()];
    // A new array each time, since the function may keep or change the one that it is given.
    let boards =
        PyArray1::from_vec(function.py(), tiles.iter().map(|&tile| tile.try_into().unwrap_or(i32::MAX)).collect())
            .reshape(shape)?;
    let returned = function.call1((boards,))?;
    let refusal = |found: String| {
        invalid(format_args!(
            "an energy must return one number for each board, but for an array of shape {shape:?} it returned {found}"
        ))
    };
    // NumPy would make `None` into NaN.
    match returned.extract::<PyArrayLikeDyn<'_, f64, AllowTypeChange>>().ok().filter(|_| !returned.is_none()) {
        Some(array) if array.shape() == [count] || array.shape() == [count, 1] => {
            energies.iter_mut().zip(array.as_array()).for_each(|(energy, &value)| *energy = value);
            Ok(())
        }
        Some(array) => Err(refusal(format!("one of shape {:?}", array.shape()))),
        None => Err(refusal(format!("a value of type {}", returned.get_type().name()?))),
    }
}
