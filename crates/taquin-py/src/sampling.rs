//! Samples. The draws become arrays without a copy, and come back for their diagnostics only if those are asked for.

use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::Budget;
use taquin::lab::{Draws, Sampling};
use taquin::settings::Operation;

use crate::document::PyDocument;
use crate::errors::{invalid, raise};
use crate::keywords::Keywords;
use crate::values::json;
use crate::{board, runtime};

#[pyclass(name = "Sampling", module = "taquin._core", frozen)]
pub struct PySampling {
    sampling: Sampling,
    swap_rates: Vec<f64>,
    budget: Budget,
}

#[pymethods]
impl PySampling {
    /// The diagnostics of its draws, as JSON and as a document.
    fn diagnose(
        &self,
        py: Python<'_>,
        energies: PyReadonlyArray2<'_, f64>,
        accepted: PyReadonlyArray2<'_, bool>,
    ) -> PyResult<(String, PyDocument)> {
        let shape = self.sampling.shape();
        let is_whole = energies.shape() == shape && accepted.shape() == shape && energies.is_c_contiguous();
        let (energies, accepted) = (energies.as_slice()?, accepted.as_slice()?);
        if !is_whole || energies.iter().any(|energy| !energy.is_finite()) {
            return Err(invalid("the sample's arrays have been changed, so it has no diagnostics"));
        }
        let budget = self.budget.clone().with_own_cancel();
        let report =
            runtime::run(py, &budget, || self.sampling.report_on(energies, accepted, &self.swap_rates, &budget))?;
        report.map(|report| (json(&report), PyDocument(report.document().clone()))).map_err(raise)
    }
}

/// The sample's design, its seed, and its energies, acceptances and any boards.
type Drawn<'py> =
    (PySampling, u64, Bound<'py, PyArray2<f64>>, Bound<'py, PyArray2<bool>>, Option<Bound<'py, PyArray4<i32>>>);

#[pyfunction]
pub fn sample<'py>(starts: Option<Bound<'py, PyAny>>, keywords: &Bound<'py, PyDict>) -> PyResult<Drawn<'py>> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let size = keywords.size()?;
    let mut tasks = starts.as_ref().map(|starts| board::all(starts, size)).transpose()?.unwrap_or_default();
    if starts.is_some() && tasks.is_empty() {
        return Err(invalid("starts is an empty list"));
    }
    let goal = keywords.apply_goal(py, &mut tasks, size)?.unwrap_or_default();
    let options = keywords.options(Operation::Sample)?;
    let budget = options.resolve(Operation::Sample).and_then(|settings| settings.budget()).map_err(raise)?;
    let sampling = Sampling::new(&options, size, goal, tasks).map_err(raise)?;
    let Draws { energies, accepted, tiles, swap_rates, .. } =
        runtime::run_calling_back(py, &budget, || sampling.run(&budget))?.map_err(raise)?;

    let shape @ [chains, draws] = sampling.shape();
    let size = sampling.size();
    let tiles: Vec<i32> = tiles.into_iter().map(u32::cast_signed).collect();
    let boards = (!tiles.is_empty())
        .then(|| PyArray1::from_vec(py, tiles).reshape([chains, draws, size.height(), size.width()]));
    let energies = PyArray1::from_vec(py, energies).reshape(shape)?;
    let accepted = PyArray1::from_vec(py, accepted).reshape(shape)?;
    let seed = sampling.seed();
    Ok((PySampling { sampling, swap_rates, budget }, seed, energies, accepted, boards.transpose()?))
}
