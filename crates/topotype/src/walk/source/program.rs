//! A program of the user's as a source: one query a line in, one answer a line out, both in JSON.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::family::Family;
use super::{Source, Step, TICK};
use crate::base::text::{printable, significant};
use crate::{Context, Error, Result, message, option, refuse};

/// The longest answer, in bytes.
const LONGEST_LINE: usize = 1 << 28;
/// How long a program may take to tidy up once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
/// A program that still owes an answer gives it within so many times its slowest so far.
const PATIENCE: u32 = 3;

/// A program that reads a node's id as a JSON string on each line, and prints a JSON array of its neighbours' ids.
///
/// An answer may name its node, as `{"node": id, "neighbors": [ids]}`, and then no stray line can pass for it.
/// It may print `{"error": "why"}` to be asked again. After any other failure it is started afresh.
pub struct Program {
    words: Vec<OsString>,
    timeout: Duration,
    running: Option<Running>,
    step: Step,
}

impl Program {
    /// The program `words[0]` with the other words as its arguments, which has `timeout` seconds for each answer.
    ///
    /// No shell is involved, and it starts at the first query.
    pub fn new(words: Vec<OsString>, timeout: f64) -> Result<Self> {
        if words.is_empty() {
            refuse!("{} needs a program", option("command"));
        }
        match Duration::try_from_secs_f64(timeout) {
            Ok(timeout) if !timeout.is_zero() => Ok(Self { words, timeout, running: None, step: Step::Sure }),
            _ => refuse!("{} must be a positive number of seconds, not {timeout}", option("timeout")),
        }
    }
}

impl Source for Program {
    fn neighbors(&mut self, node: &str, context: &Context) -> Result<Vec<String>> {
        if self.step == Step::Lost {
            self.step = Step::Sure;
        }
        let mut running = match self.running.take() {
            Some(running) => running,
            None => Running::start(&self.words)?,
        };
        if let Ok(stray) = running.lines.try_recv() {
            self.step = Step::Lost;
            return Err(Error::Failed(message!("the program printed {} unasked", excerpt(&stray))));
        }
        let line = running.ask(node, self.timeout, context)?;
        let answer = match parse(&line) {
            Some(Reply::Neighbors(ids)) => {
                self.step = Step::Assumed;
                Ok(ids)
            }
            Some(Reply::Named(about, ids)) if about == node => Ok(ids),
            Some(Reply::Named(about, _)) => {
                self.step = Step::Lost;
                return Err(Error::Failed(message!("the program answered about node {about:?}")));
            }
            Some(Reply::Error(reason)) => Err(Error::Failed(message!("the program reported: {}", printable(&reason)))),
            None => {
                if line.trim_ascii().contains(&b'\n') {
                    self.step = Step::Lost;
                }
                let printed = excerpt(&line);
                return Err(Error::Failed(message!(
                    "the program printed {printed}, which is not one JSON array of ids"
                )));
            }
        };
        self.running = Some(running);
        answer
    }

    fn step(&self) -> Step {
        self.step
    }

    fn confirm(&mut self) {
        if let Some(running) = self.running.take() {
            self.step = if running.finish() { Step::Lost } else { Step::Sure };
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.running.take().map(Running::finish);
    }
}

/// One line of a program's output.
#[derive(Debug, PartialEq)]
enum Reply {
    Neighbors(Vec<String>),
    /// A node and its neighbours.
    Named(String, Vec<String>),
    /// Why it has no answer.
    Error(String),
}

/// `None` for nonsense.
fn parse(line: &[u8]) -> Option<Reply> {
    let id = |value: &Value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) if !number.is_f64() => Some(number.to_string()),
        _ => None,
    };
    let ids = |value: &Value| value.as_array()?.iter().map(id).collect::<Option<Vec<_>>>();
    let reply: Value = serde_json::from_slice(line).ok()?;
    match (reply.get("error"), reply.get("node")) {
        (Some(why), _) => Some(Reply::Error(why.as_str().map_or(why.to_string(), Into::into))),
        (None, Some(node)) => Some(Reply::Named(id(node)?, ids(&reply["neighbors"])?)),
        (None, None) => ids(&reply).map(Reply::Neighbors),
    }
}

fn excerpt(line: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&line[..line.len().min(80)]).trim_end())
}

/// Threads do the reading and writing, since a stuck program would block either.
struct Running {
    family: Family,
    queries: Option<Sender<String>>,
    lines: Receiver<Vec<u8>>,
    /// The longest wait for an answer.
    slowest: Duration,
}

impl Running {
    fn start(words: &[OsString]) -> Result<Self> {
        let spawned =
            Family::start(Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut family = spawned.map_err(|failure| {
            let advice = message!(
                "give {} the program and its arguments as separate words, since no shell runs it",
                option("command")
            );
            Error::Input(message!("cannot run {:?}: {failure}; {advice}", words[0]))
        })?;
        let child = &mut family.program;
        let (mut input, output) = (child.stdin.take().expect("piped"), child.stdout.take().expect("piped"));
        let (queries, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|query| input.write_all(query.as_bytes())));
        let (read, lines) = mpsc::sync_channel(1);
        thread::spawn(move || forward_lines(BufReader::new(output), &read));
        Ok(Self { family, queries: Some(queries), lines, slowest: Duration::ZERO })
    }

    fn ask(&mut self, node: &str, timeout: Duration, context: &Context) -> Result<Vec<u8>> {
        // If the program is gone, the end of its output says so.
        let _ = self.queries.iter().try_for_each(|queries| queries.send(format!("{}\n", Value::from(node))));
        let began = Instant::now();
        while began.elapsed() < timeout {
            match self.lines.recv_timeout(TICK) {
                Ok(line) => {
                    self.slowest = self.slowest.max(began.elapsed());
                    return Ok(line);
                }
                Err(RecvTimeoutError::Timeout) => context.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Failed("the program ended".into())),
            }
        }
        let seconds = significant(timeout.as_secs_f64(), 2);
        Err(Error::Failed(message!(
            "the program was silent for {seconds} s; flush its output, or raise {}",
            option("timeout")
        )))
    }

    /// Closes the program's input, lets it end, and says whether it still had an answer to give.
    fn finish(mut self) -> bool {
        self.queries = None;
        let (deadline, mut surplus) = (Instant::now() + GRACE.max(PATIENCE * self.slowest), false);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left.min(TICK)) {
                Ok(lines) => surplus |= lines.split(|&byte| byte == b'\n').any(|line| parse(line).is_some()),
                Err(_) if !matches!(self.family.program.try_wait(), Ok(None)) => break,
                Err(_) => thread::sleep(Duration::from_millis(1)),
            }
        }
        surplus
    }
}

/// Sends on each line, until the output ends or nobody listens.
fn forward_lines(mut output: BufReader<ChildStdout>, lines: &SyncSender<Vec<u8>>) {
    loop {
        let mut line = Vec::new();
        let length = output.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line);
        // Whatever came with the line is no answer to a later query, and must spoil this one.
        line.extend(output.buffer());
        output.consume(output.buffer().len());
        if !matches!(length, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_arrays_of_text_or_whole_numbers() {
        assert_eq!(parse(b"[\"a b\", 7, -1]\r\n"), Some(Reply::Neighbors(vec!["a b".into(), "7".into(), "-1".into()])));
        assert_eq!(parse(br#"{"error": "busy"}"#), Some(Reply::Error("busy".into())));
        assert_eq!(parse(br#"{"node": 1, "neighbors": [2]}"#), Some(Reply::Named("1".into(), vec!["2".into()])));
        for nonsense in ["", "a b", "[1.5]", "[null]", "[[1]]", "{}", "\"a\"", "[1, 2"] {
            assert_eq!(parse(nonsense.as_bytes()), None, "{nonsense}");
        }
    }
}
