//! Parsing a long, regular text in parallel blocks.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Context, Result};

const BLOCK_BYTES: usize = 1 << 18;

/// The text in blocks. Each but the first starts with `mark`.
pub fn blocks<'a>(mut text: &'a str, mark: &str) -> Vec<&'a str> {
    let mut blocks = Vec::new();
    while !text.is_empty() {
        let from = BLOCK_BYTES.min(text.len());
        let end = memchr::memmem::find(&text.as_bytes()[from..], mark.as_bytes()).map_or(text.len(), |at| from + at);
        blocks.push(&text[..end]);
        text = &text[end..];
    }
    blocks
}

/// Parses blocks in parallel and merges them in order, up to the first that `parse` declines. Says how many merged.
pub fn while_regular<T: Send>(
    blocks: Vec<&str>,
    context: &Context,
    parse: impl Fn(&str) -> Option<T> + Sync,
    mut merge: impl FnMut(T) + Send,
) -> Result<usize> {
    let (stage, stopped, mut merged) = (context.stage("reading", blocks.len()), AtomicBool::new(false), 0);
    let work = |block| Ok(if stopped.load(Ordering::Relaxed) { None } else { parse(block) });
    context.fold(blocks, work, |parsed| {
        match parsed.filter(|_| !stopped.load(Ordering::Relaxed)) {
            Some(parsed) => {
                merge(parsed);
                merged += 1;
                stage.advance(1);
            }
            None => stopped.store(true, Ordering::Relaxed),
        }
        Ok(())
    })?;
    Ok(merged)
}
