//! The library's errors as exceptions, with the remedies of Python.

use std::fmt::Display;

use pyo3::prelude::*;
use taquin::Error;
use taquin::chain::{ChainError, EnergyFailure};
use taquin::error::Wording;
use taquin::settings::Operation;

pyo3::import_exception!(taquin.errors, TaquinError);
pyo3::import_exception!(taquin.errors, InvalidInput);
pyo3::import_exception!(taquin.errors, Unsolvable);
pyo3::import_exception!(taquin.errors, LimitReached);
pyo3::import_exception!(taquin.errors, FileError);

/// Settings as keywords.
pub struct Pythonic;

impl Wording for Pythonic {
    fn setting(&self, name: &str) -> String {
        name.to_owned()
    }

    fn choice(&self, name: &str, value: &str) -> String {
        format!("{name}=\"{value}\"")
    }

    fn switch(&self, name: &str) -> String {
        format!("{name}=True")
    }

    fn operation(&self, operation: Operation) -> Option<String> {
        Some(format!("taquin.{operation}()"))
    }

    /// A caller can take a spare number off a line more simply than say what it is.
    fn offers(&self, name: &str) -> bool {
        name != "extra"
    }
}

/// The exception of an error. That of a Python energy comes through as it was raised.
pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    if let Some(ChainError::EnergyFailed(EnergyFailure(cause))) = error.downcast_ref()
        && let Some(raised) = cause.downcast_ref::<PyErr>()
    {
        return Python::attach(|py| raised.clone_ref(py));
    }
    let message = error.explain(&Pythonic);
    match error {
        Error::Invalid(_) => InvalidInput::new_err(message),
        Error::Unsolvable(_) => Unsolvable::new_err(message),
        Error::Limit(_) => LimitReached::new_err(message),
        Error::File(_) => FileError::new_err(message),
        _ => TaquinError::new_err(message),
    }
}

pub fn invalid(message: impl Display) -> PyErr {
    InvalidInput::new_err(message.to_string())
}
