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
/// The time left is estimated only once two spans in a row have run at rates within this factor.
const STEADY: f64 = 1.5;

/// A bar on a terminal; one line with the estimate in a log.
#[derive(Default)]
pub struct Progress(Mutex<Option<Stage>>);

struct Stage {
    label: String,
    hint: Option<String>,
    /// 0 if it is not known.
    total: u64,
    began: Instant,
    rate: Rate,
    is_estimated: bool,
    is_on_terminal: bool,
    bar: Option<ProgressBar>,
}

/// The rate of work, over spans that each double the time so far.
#[derive(Default)]
struct Rate {
    /// The time and the steps done at the end of the last span, and its steps a second.
    last: Option<(Duration, u64, f64)>,
}

impl Rate {
    /// The steps a second, if a span ends now and agrees with the one before it.
    fn steady(&mut self, elapsed: Duration, done: u64) -> Option<f64> {
        let (since, before, earlier_rate) = self.last.unwrap_or_default();
        if elapsed < (2 * since).max(SILENT_FOR / 2) {
            return None;
        }
        let rate = done.saturating_sub(before) as f64 / (elapsed - since).as_secs_f64();
        self.last = Some((elapsed, done, rate));
        (rate < STEADY * earlier_rate && earlier_rate < STEADY * rate).then_some(rate)
    }
}

impl Stage {
    fn advance(&mut self, done: u64) {
        let elapsed = self.began.elapsed();
        if !self.is_estimated
            && self.total > 0
            && let Some(rate) = self.rate.steady(elapsed, done)
        {
            self.is_estimated = true;
            self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
            let left = Duration::try_from_secs_f64(self.total.saturating_sub(done) as f64 / rate);
            self.announce(left.unwrap_or(Duration::MAX));
        }
        match &self.bar {
            Some(bar) => bar.set_position(done),
            None if elapsed >= SILENT_FOR && self.is_on_terminal => self.bar = Some(self.new_bar(done)),
            None => {}
        }
    }

    fn announce(&self, left: Duration) {
        let estimate = format!("{}: about {} to go", self.label, HumanDuration(left));
        match self.hint.as_ref().filter(|_| left >= SLOW) {
            Some(hint) => output::note(format!("{estimate}; {hint}")),
            None if !self.is_on_terminal && left >= SILENT_FOR => output::note(estimate),
            None => {}
        }
    }

    fn new_bar(&self, done: u64) -> ProgressBar {
        let template = match (self.total, self.is_estimated) {
            (0, _) => "{msg} {spinner}",
            (_, false) => "{msg} {wide_bar} {percent}%",
            (_, true) => "{msg} {wide_bar} {percent}%, {eta} to go",
        };
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let bar = ProgressBar::new(self.total).with_style(style).with_message(self.label.clone()).with_position(done);
        bar.reset_eta();
        bar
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
        let (began, rate, is_on_terminal) = (Instant::now(), Rate::default(), std::io::stderr().is_terminal());
        self.replace(Some(Stage { label, hint, total, began, rate, is_estimated: false, is_on_terminal, bar: None }));
    }

    fn advance(&self, done: u64) {
        let Ok(mut current) = self.0.try_lock() else { return };
        current.iter_mut().for_each(|stage| stage.advance(done));
    }

    fn end(&self) {
        self.replace(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first steady rate, with its time in tenths of a second, of work that has got so far at each tenth.
    fn first_steady(done: impl Fn(u64) -> u64) -> Option<(u64, f64)> {
        let mut rate = Rate::default();
        (1..1000).find_map(|tenths| Some((tenths, rate.steady(Duration::from_millis(100 * tenths), done(tenths))?)))
    }

    #[test]
    fn the_time_left_is_estimated_only_from_a_steady_rate() {
        assert_eq!(first_steady(|tenths| 7 * tenths), Some((10, 70.0)));
        // After a slow start the estimate waits, and then leaves the start out.
        assert_eq!(first_steady(|tenths| tenths + 99 * tenths.saturating_sub(5)), Some((20, 1000.0)));
        assert_eq!(first_steady(|tenths| tenths * tenths), None);
        assert_eq!(first_steady(|_| 0), None);
    }
}
