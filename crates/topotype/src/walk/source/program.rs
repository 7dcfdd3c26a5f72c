//! A program of the user's as a source: one query a line in, one answer a line out, both in JSON.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Source, TICK};
use crate::base::text::{printable, significant};
use crate::{Context, Error, Result, refuse};

/// The longest answer, in bytes.
const LONGEST_LINE: usize = 1 << 28;
/// How long a program may take to tidy up once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

/// A program that reads a node's id as a JSON string on each line, and prints a JSON array of its neighbours' ids.
///
/// It may print `{"error": "why"}` to be asked again. After any other failure it is started afresh.
pub struct Program {
    words: Vec<OsString>,
    timeout: Duration,
    running: Option<Running>,
}

impl Program {
    /// The program `words[0]` with the other words as its arguments, which has `timeout` seconds for each answer.
    ///
    /// No shell is involved, and it starts at the first query.
    pub fn new(words: Vec<OsString>, timeout: f64) -> Result<Self> {
        if words.is_empty() {
            refuse!("`--command` needs a program");
        }
        match Duration::try_from_secs_f64(timeout) {
            Ok(timeout) if !timeout.is_zero() => Ok(Self { words, timeout, running: None }),
            _ => refuse!("`--timeout` must be a positive number of seconds, not {timeout}"),
        }
    }
}

impl Source for Program {
    fn neighbors(&mut self, node: &str, context: &Context) -> Result<Vec<String>> {
        let running = match self.running.take() {
            Some(running) => running,
            None => Running::start(&self.words)?,
        };
        let line = running.ask(node, self.timeout, context)?;
        let answer = parse(&line).ok_or_else(|| {
            Error::Failed(format!("the program printed {}, which is not one JSON array of ids", excerpt(&line)))
        })?;
        self.running = Some(running);
        answer.map_err(|reason| Error::Failed(format!("the program reported: {}", printable(&reason))))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let Some(running) = &mut self.running else { return };
        running.queries = None;
        let began = Instant::now();
        while began.elapsed() < GRACE && matches!(running.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The neighbours, or the reason that the program gave for having none to offer; `None` for nonsense.
fn parse(line: &[u8]) -> Option<Result<Vec<String>, String>> {
    let id = |value| match value {
        Value::String(text) => Some(text),
        Value::Number(number) if !number.is_f64() => Some(number.to_string()),
        _ => None,
    };
    match serde_json::from_slice(line).ok()? {
        Value::Array(ids) => ids.into_iter().map(id).collect::<Option<_>>().map(Ok),
        Value::Object(fields) => fields.get("error").map(|why| Err(why.as_str().map_or(why.to_string(), Into::into))),
        _ => None,
    }
}

fn excerpt(line: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&line[..line.len().min(80)]).trim_end())
}

/// Threads do the reading and writing, since a stuck program would block either.
struct Running {
    child: Child,
    queries: Option<Sender<String>>,
    lines: Receiver<Vec<u8>>,
}

impl Running {
    fn start(words: &[OsString]) -> Result<Self> {
        let spawned = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|failure| {
            let advice = "give `--command` the program and its arguments as separate words, since no shell runs it";
            Error::Input(format!("cannot run {:?}: {failure}; {advice}", words[0]))
        })?;
        let (mut input, output) = (child.stdin.take().expect("piped"), child.stdout.take().expect("piped"));
        let (queries, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|query| input.write_all(query.as_bytes())));
        let (read, lines) = mpsc::sync_channel(1);
        thread::spawn(move || forward_lines(BufReader::new(output), &read));
        Ok(Self { child, queries: Some(queries), lines })
    }

    fn ask(&self, node: &str, timeout: Duration, context: &Context) -> Result<Vec<u8>> {
        // A stray line would pass for the next answer, and put every later one out of step.
        if let Ok(stray) = self.lines.try_recv() {
            return Err(Error::Failed(format!("the program printed {} unasked", excerpt(&stray))));
        }
        // If the program is gone, the end of its output says so.
        let _ = self.queries.iter().try_for_each(|queries| queries.send(format!("{}\n", Value::from(node))));
        let began = Instant::now();
        while began.elapsed() < timeout {
            match self.lines.recv_timeout(TICK) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => context.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Failed("the program ended".into())),
            }
        }
        let seconds = significant(timeout.as_secs_f64(), 2);
        Err(Error::Failed(format!("the program was silent for {seconds} s; flush its output, or raise `--timeout`")))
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

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_arrays_of_text_or_whole_numbers() {
        assert_eq!(parse(b"[\"a b\", 7, -1]\r\n"), Some(Ok(vec!["a b".into(), "7".into(), "-1".into()])));
        assert_eq!(parse(br#"{"error": "busy"}"#), Some(Err("busy".into())));
        for nonsense in ["", "a b", "[1.5]", "[null]", "[[1]]", "{}", "\"a\"", "[1, 2"] {
            assert_eq!(parse(nonsense.as_bytes()), None, "{nonsense}");
        }
    }
}
