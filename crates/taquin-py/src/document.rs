//! A report's words and plots, in each form that Python shows or saves.

use std::path::PathBuf;

use pyo3::prelude::*;
use taquin::files::Output;
use taquin::lab::{Document, Report};

use crate::errors::raise;

#[pyclass(name = "Document", module = "taquin._core", frozen)]
pub struct PyDocument(pub Document);

#[pymethods]
impl PyDocument {
    /// As `text`, a `fragment` of HTML, or a kind of file.
    fn form(&self, py: Python<'_>, kind: &str) -> PyResult<Vec<u8>> {
        py.detach(|| match kind {
            "text" => Ok(self.0.to_string().into_bytes()),
            "fragment" => Ok(self.0.to_html_fragment().into_bytes()),
            _ => self.0.to_bytes(kind).map_err(raise),
        })
    }

    fn plots(&self) -> Vec<(String, String)> {
        self.0.plots()
    }

    /// Checks that a report of one of these kinds may be written there, and returns its kind.
    #[staticmethod]
    fn kind_of(path: PathBuf, overwrite: bool, kinds: Vec<String>) -> PyResult<&'static str> {
        let kinds: Vec<&str> =
            Report::KINDS.into_iter().filter(|kind| kinds.iter().any(|other| other == kind)).collect();
        Output::new(&path, overwrite).and_then(|output| output.kind(&kinds)).map_err(raise)
    }

    /// Writes one of its forms, whole or not at all.
    #[staticmethod]
    fn write(path: PathBuf, overwrite: bool, content: &[u8]) -> PyResult<()> {
        Output::new(&path, overwrite).and_then(|output| output.write(content)).map_err(raise)
    }
}
