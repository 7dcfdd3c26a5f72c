//! Sharing the cores between long work and the players.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use topotype::Context;
use topotype::internal::lock;

/// How long after a player's last request a core stays free for the next.
const RESERVED_FOR: Duration = Duration::from_secs(600);

pub struct Cores {
    threads: usize,
    last_played: Mutex<Option<Instant>>,
}

impl Cores {
    pub fn new(threads: usize) -> Self {
        Self { threads, last_played: Mutex::default() }
    }

    pub fn note_player(&self) {
        *lock(&self.last_played) = Some(Instant::now());
    }

    /// A context for long work: every thread, or one fewer while anyone is playing.
    pub fn context(&self) -> Context {
        let playing = lock(&self.last_played).is_some_and(|then| then.elapsed() < RESERVED_FOR);
        Context::new(Some(self.threads)).at_most(self.threads - usize::from(playing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_get_a_core_unless_it_is_the_only_one() {
        for (threads, shared) in [(4, 3), (1, 1)] {
            let cores = Cores::new(threads);
            assert_eq!(cores.context().threads(), threads);
            cores.note_player();
            assert_eq!(cores.context().threads(), shared);
        }
    }
}
