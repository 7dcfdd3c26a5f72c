//! Progress on standard error, for work that takes over a second.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use topotype::Observer;
use topotype::internal::lock;

use crate::output;

const SILENT_FOR: Duration = Duration::from_secs(1);
const SLOW: Duration = Duration::from_secs(10);

/// A bar on a terminal; one line with the estimate in a log.
#[derive(Default)]
pub struct Progress(Mutex<Option<Stage>>);

struct Stage {
    label: String,
    hint: Option<String>,
    total: u64,
    began: Instant,
    shown: bool,
    bar: Option<ProgressBar>,
}

impl Stage {
    fn show(&mut self, done: u64) {
        self.shown = true;
        let left = self.began.elapsed().mul_f64(self.total.saturating_sub(done) as f64 / done.max(1) as f64);
        let terminal = std::io::stderr().is_terminal();
        match self.hint.as_ref().filter(|_| left >= SLOW) {
            Some(hint) => output::note(format!("{}: about {} to go; {hint}", self.label, HumanDuration(left))),
            None if !terminal && left >= SILENT_FOR => {
                output::note(format!("{}: about {} to go", self.label, HumanDuration(left)));
            }
            None => {}
        }
        if terminal {
            let style =
                ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} to go").expect("a valid template");
            self.bar = Some(
                ProgressBar::new(self.total).with_style(style).with_message(self.label.clone()).with_position(done),
            );
            self.bar.iter().for_each(ProgressBar::reset_eta);
        }
    }
}

impl Progress {
    fn replace(&self, stage: Option<Stage>) {
        let earlier = std::mem::replace(&mut *lock(&self.0), stage);
        earlier.and_then(|stage| stage.bar).iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Observer for Progress {
    fn begin(&self, label: &str, total: u64, hint: Option<&str>) {
        let (label, hint) = (label.to_owned(), hint.map(str::to_owned));
        self.replace(Some(Stage { label, hint, total, began: Instant::now(), shown: false, bar: None }));
    }

    fn advance(&self, done: u64) {
        let Ok(mut current) = self.0.try_lock() else { return };
        let Some(stage) = current.as_mut() else { return };
        if let Some(bar) = &stage.bar {
            bar.set_position(done);
        } else if !stage.shown && stage.began.elapsed() >= SILENT_FOR {
            stage.show(done);
        }
    }

    fn end(&self) {
        self.replace(None);
    }
}
