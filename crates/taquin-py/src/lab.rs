//! Experiments, analysis and tuning. An experiment crosses between processes as the bytes of a results file.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin::files::Output;
use taquin::lab::{self, BuiltIn, Journal, LabError, Report, Results, Shard, Study, Tune};
use taquin::settings::{Operation, Settings};
use taquin::{Error, Task};

use crate::document::PyDocument;
use crate::errors::{invalid, raise};
use crate::keywords::Keywords;
use crate::values::json;
use crate::{board, runtime};

/// A finished report, which gives each of its forms when asked.
#[pyclass(name = "Report", module = "taquin._core", frozen)]
pub struct PyReport(Report);

#[pymethods]
impl PyReport {
    /// As `text`, a `table` of the trials with names as they are, `csv` or `json`.
    fn form(&self, py: Python<'_>, kind: &str) -> PyResult<Vec<u8>> {
        py.detach(|| match kind {
            "text" => Ok(self.0.to_string().into_bytes()),
            "table" => Ok(self.0.trials().flat_map(|trial| (json(&trial) + "\n").into_bytes()).collect()),
            _ => self.0.to_bytes(kind).map_err(raise),
        })
    }

    fn document(&self, py: Python<'_>) -> PyDocument {
        PyDocument(py.detach(|| self.0.document()))
    }
}

/// The report of the built-in study of this name, or `None` if there is none.
#[pyfunction]
pub fn built_in(name: &str, has_design: bool, keywords: &Bound<'_, PyDict>) -> PyResult<Option<PyReport>> {
    let Some(study) = BuiltIn::named(name) else { return Ok(None) };
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    if has_design || ["size", "goal", "starts", "arms"].into_iter().any(|input| keywords.take(input).is_some()) {
        return Err(raise(LabError::BuiltInDesign));
    }
    let settings = BuiltIn::settings(&keywords.options(Operation::Experiment)?).map_err(raise)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let report = runtime::run(py, &budget, || study.run(settings.seed, settings.trials, &tables, &budget))?;
    Ok(Some(PyReport(report.map_err(raise)?)))
}

/// A study file, if any, with the keywords in place of its own settings.
fn study(file: Option<PathBuf>, keywords: &Bound<'_, PyDict>) -> PyResult<(Study, Settings)> {
    let mut study = file.map_or(Ok(Study::default()), |path| Study::read(&path)).map_err(raise)?;
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    study.set_sizes(keywords.sizes()?);
    let mut starts: Vec<Task> = std::mem::take(&mut study.starts).into_iter().map(Task::from).collect();
    if let Some(given) = keywords.take("starts") {
        let is_uniform = given.extract::<String>().is_ok_and(|word| word == "uniform");
        starts = if is_uniform { Vec::new() } else { board::all(&given, study.size)? };
        if starts.is_empty() && !is_uniform {
            return Err(invalid("starts is an empty list"));
        }
    }
    study.goal = keywords.apply_goal(py, &mut starts, study.size)?.unwrap_or(study.goal);
    study.set_starts(starts).map_err(raise)?;

    let arms = keywords.take("arms").map(|arms| arms.extract::<Vec<Bound<'_, PyDict>>>()).transpose()?;
    let mut options = keywords.options(Operation::Experiment)?;
    let Some(arms) = arms else { return study.amend(&options).map(|settings| (study, settings)).map_err(raise) };
    if arms.is_empty() {
        return Err(invalid("arms is an empty list"));
    }
    // Beside a list of arms, the settings of a method are shared by them all.
    let shared = Study::take_arm_options(&mut options);
    let settings = study.amend(&options).map_err(raise)?;
    for arm in arms {
        let mut arm = Keywords::new(&arm)?;
        let name = arm.take("name").map(|name| name.to_string());
        study.add_arms(name, &arm.added_to(shared.clone(), Operation::Experiment)?).map_err(raise)?;
    }
    Ok((study, settings))
}

/// Runs a study here, saving its trials in `results` if that is given.
#[pyfunction]
pub fn run_design(
    file: Option<PathBuf>,
    design: &Bound<'_, PyDict>,
    results: Option<PathBuf>,
    start_over: bool,
) -> PyResult<PyReport> {
    let (study, settings) = study(file, design)?;
    let (tables, budget) = runtime::resources(&settings)?;
    let work = || {
        let Some(path) = results else { return study.experiment(None)?.run(&tables, &budget) };
        let (mut journal, mut results) =
            Journal::open(&path, start_over, |seed| study.experiment_on(seed, budget.device()))?;
        results.run(Shard::WHOLE, Some(&mut journal), &tables, &budget)?;
        Ok(Report::new(results, Shard::WHOLE))
    };
    runtime::run_calling_back(design.py(), &budget, work)?.map(PyReport).map_err(raise)
}

/// A results file with no trial in it, and the trials that each arm is to have.
#[pyfunction]
pub fn design(file: Option<PathBuf>, design: &Bound<'_, PyDict>) -> PyResult<(Vec<u8>, usize)> {
    let results = study(file, design)?.0.experiment(None).and_then(Results::new).map_err(raise)?;
    results.experiment().check_storable().map_err(raise)?;
    Ok((results.to_bytes(), results.experiment().trials))
}

/// That file with the trials of one shard.
#[pyfunction]
pub fn run_shard(design: &[u8], shard: &str, machine: &Bound<'_, PyDict>) -> PyResult<Vec<u8>> {
    let (tables, budget) = runtime::resources(&Keywords::new(machine)?.settings(Operation::Experiment)?)?;
    let work = || {
        let mut results = Results::read(design, None)?;
        results.run(shard.parse()?, None, &tables, &budget).map(|()| results.to_bytes())
    };
    runtime::run(machine.py(), &budget, work)?.map_err(raise)
}

#[pyfunction]
pub fn merge(py: Python<'_>, shards: Vec<Vec<u8>>) -> PyResult<PyReport> {
    let report = py.detach(|| {
        let results = shards.iter().try_fold(None, |earlier, shard| Results::read(&shard[..], earlier).map(Some))?;
        Ok::<_, Error>(results.map(|results| PyReport(Report::new(results, Shard::WHOLE))))
    });
    report.map_err(raise)?.ok_or_else(|| invalid("there are no shards"))
}

/// The analysis as JSON, and as a document.
#[pyfunction]
pub fn analyze(start: Option<Bound<'_, PyAny>>, keywords: &Bound<'_, PyDict>) -> PyResult<(String, PyDocument)> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let size = keywords.size()?;
    let mut start = start.map(|start| board::one(&start, size)).transpose()?;
    let given_goal = keywords.apply_goal(py, start.as_mut_slice(), size)?;
    let (start, own_goal) = start.map(|task| (task.board, task.goal)).unzip();
    let goal = given_goal.or(own_goal.flatten()).unwrap_or_default();
    let options = keywords.options(Operation::Analyze)?;
    let settings = options.resolve(Operation::Analyze).map_err(raise)?;
    let budget = settings.budget().map_err(raise)?;
    let question = lab::question(&options, size, goal, start).map_err(raise)?;
    let analysis =
        runtime::run_calling_back(py, &budget, || lab::answer(&question, &settings, &budget))?.map_err(raise)?;
    Ok((json(&analysis), PyDocument(lab::describe(&question, &analysis))))
}

/// The energy file's text, and the report of its test.
#[pyfunction]
pub fn tune(output: Option<PathBuf>, overwrite: bool, keywords: &Bound<'_, PyDict>) -> PyResult<(String, PyReport)> {
    let py = keywords.py();
    let mut keywords = Keywords::new(keywords)?;
    let goal = keywords.goal_board()?;
    let settings = keywords.settings(Operation::Tune)?;
    let budget = settings.budget().map_err(raise)?;
    let output = output.as_deref().map(|path| Output::new(path, overwrite)).transpose().map_err(raise)?;
    let tune = Tune::with_settings(goal, &settings);
    let (energy, report) = runtime::run(py, &budget, || tune.run(&budget))?.map_err(raise)?;
    if let Some(output) = output {
        output.write(energy.to_string()).map_err(raise)?;
    }
    Ok((energy.to_string(), PyReport(report)))
}
