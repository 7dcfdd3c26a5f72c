//! Running a library job for Python: without the GIL, stopping at Ctrl-C, failing with ordinary exceptions.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use topotype::internal::{lock, simd};
use topotype::{Context, Error};
use topotype::{Observer, message};
use topotype_cli::Progress;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Runs `job` with the GIL released.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&Context) -> topotype::Result<T> + Send,
) -> PyResult<T> {
    let raised = Arc::default();
    let watcher = Watcher {
        caller: thread::current().id(),
        checked: Mutex::new(Instant::now()),
        raised: Arc::clone(&raised),
        progress: Progress::default(),
    };
    let context = Context::new(threads).observed_by(watcher);
    let outcome = py.detach(|| simd::requested().and_then(|_| job(&context)));
    let raised = lock(&raised).take();
    raised.map_or_else(|| outcome.map_err(exception), Err)
}

/// A job's options, from the JSON of its keyword arguments.
pub fn options<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    // By way of a value, so that a message cites no line and column of text that the user never saw.
    let given: serde_json::Value =
        serde_json::from_str(json).map_err(|failure| PyValueError::new_err(failure.to_string()))?;
    serde_path_to_error::deserialize(given)
        .map_err(|failure| exception(Error::Input(message!("`{}`: {}", failure.path(), failure.inner()))))
}

/// A value as JSON, for Python to hold or send.
pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|failure| PyRuntimeError::new_err(failure.to_string()))
}

/// The exception that Python code expects for this error.
pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Input(message) | Error::Ambiguous { message, .. } => PyValueError::new_err(message.to_string()),
        Error::Io { path, source } => match source.raw_os_error() {
            Some(code) => {
                let reason = source.to_string().replace(&format!(" (os error {code})"), "");
                // Windows numbers its errors in its own way, and there Python goes by the last argument.
                PyOSError::new_err((code, reason, path.into_os_string(), code))
            }
            None => PyOSError::new_err(format!("{}: {source}", path.display())),
        },
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        failure => PyRuntimeError::new_err(failure.to_string()),
    }
}

struct Watcher {
    caller: ThreadId,
    checked: Mutex<Instant>,
    raised: Arc<Mutex<Option<PyErr>>>,
    progress: Progress,
}

impl Observer for Watcher {
    fn begin(&self, label: &str, total: u64, hint: Option<&str>) {
        self.progress.begin(label, total, hint);
    }

    fn advance(&self, done: u64) {
        self.progress.advance(done);
    }

    fn end(&self) {
        self.progress.end();
    }

    fn interrupted(&self) -> bool {
        if thread::current().id() != self.caller {
            return false;
        }
        let mut checked = lock(&self.checked);
        if checked.elapsed() < BETWEEN_SIGNAL_CHECKS {
            return false;
        }
        *checked = Instant::now();
        let Err(raised) = Python::attach(|py| py.check_signals()) else { return false };
        *lock(&self.raised) = Some(raised);
        true
    }
}
