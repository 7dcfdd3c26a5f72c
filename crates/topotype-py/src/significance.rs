//! `topotype.significance`, whole and in the parts that an executor shares out, and `topotype.randomize`.

use std::cell::RefCell;

use pyo3::prelude::*;
use topotype::internal::random::fresh_seed;
use topotype::measure::Selection;
use topotype::randomize::{self, Randomizer};
use topotype::significance::{Function, Options, Plan, Task};
use topotype::{Context, Error, fit};

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

/// The user's functions by name. Each takes a native graph and returns a float.
pub type Callables = Vec<(String, Py<PyAny>)>;

thread_local! {
    /// What a user's function raised. The library calls them on the caller's thread, so each job finds its own.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Keeps an exception for [`run`] to raise, and stops the job.
fn kept(raised: PyErr) -> Error {
    RAISED.set(Some(raised));
    Error::Cancelled
}

/// The options with any model files read, and the functions that they name.
pub fn resolved(options: &str, callables: Callables) -> PyResult<(Options, Vec<Function>)> {
    let function = |(name, callable): (String, Py<PyAny>)| {
        Function::new(&name, move |graph| {
            let value = Python::attach(|py| callable.bind(py).call1((Graph(graph.clone()),))?.extract::<f64>());
            value.map_err(kept)
        })
    };
    let functions: Vec<_> = callables.into_iter().map(function).collect();
    let options = job::options::<Options>(options)?.resolved_with(&functions, Some(fit::load));
    Ok((options.map_err(job::exception)?, functions))
}

/// Like [`job::run`], but the exception of a user's function comes through as it is.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(&Context) -> topotype::Result<T> + Send,
) -> PyResult<T> {
    job::run(py, threads, work).map_err(|failure| RAISED.take().unwrap_or(failure))
}

/// A checked test of one network, with its nulls prepared.
#[pyclass(frozen, module = "topotype._native")]
pub struct SignificancePlan {
    plan: Plan,
    graph: topotype::Graph,
}

#[pymethods]
impl SignificancePlan {
    #[new]
    fn new(
        py: Python<'_>,
        graph: &Graph,
        options: &str,
        functions: Callables,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let ((options, functions), graph) = (resolved(options, functions)?, graph.0.clone());
        Ok(Self { plan: job::run(py, threads, |context| Plan::new(&graph, &options, &functions, context))?, graph })
    }

    fn run(&self, py: Python<'_>, threads: Option<usize>) -> PyResult<Outcome> {
        run(py, threads, |context| Ok(Outcome::new(self.plan.run(context)?, Some(&self.graph))))
    }

    /// The options that give the same plan on any machine.
    fn options(&self) -> PyResult<String> {
        job::json(self.plan.options())
    }

    /// Runs with a function that takes each round's tasks, and returns what `draw` gives for each.
    fn run_through(&self, py: Python<'_>, share: Py<PyAny>, threads: Option<usize>) -> PyResult<Outcome> {
        let round = |tasks: Vec<Task>| {
            let tasks = tasks.iter().map(job::json).collect::<PyResult<Vec<_>>>()?;
            let draws: Vec<String> = Python::attach(|py| share.bind(py).call1((tasks,))?.extract())?;
            draws.iter().map(|part| job::options(part)).collect::<PyResult<_>>()
        };
        run(py, threads, |context| {
            Ok(Outcome::new(self.plan.run_through(|tasks| round(tasks).map_err(kept), context)?, Some(&self.graph)))
        })
    }

    fn draw(&self, py: Python<'_>, task: &str, threads: Option<usize>) -> PyResult<String> {
        let task: Task = job::options(task)?;
        job::json(&run(py, threads, |context| self.plan.draw(&task, context))?)
    }
}

/// Whether this name chooses any of the library's own metrics.
#[pyfunction]
pub fn is_metric_name(name: &str) -> bool {
    Selection::parse(&[name]).is_ok()
}

/// A sample of a null, with any warnings as its notes, and the seed that gave it.
#[pyfunction(name = "randomize")]
pub fn sample_null(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    seed: Option<u64>,
    threads: Option<usize>,
) -> PyResult<(Graph, u64)> {
    let (options, seed) = (job::options::<randomize::Options>(options)?, seed.unwrap_or_else(fresh_seed));
    job::run(py, threads, |context| {
        let randomizer = Randomizer::new(&graph.0, &options.resolved(Some(fit::load))?, context)?;
        Ok((Graph(randomizer.sample(seed, context)?.with_notes(randomizer.warnings())), seed))
    })
}

/// The model in the text of a model file, as JSON.
#[pyfunction]
pub fn fitted_spec(text: &str) -> PyResult<String> {
    job::json(&fit::parse(text.as_bytes()).map_err(job::exception)?)
}
