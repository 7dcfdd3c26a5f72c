//! Ctrl-C: a signal on Unix, and a console's event on Windows.

use std::sync::Mutex;

use topotype::Context;
use topotype::internal::file::discard_drafts;
use topotype::internal::lock;

/// The job that the next Ctrl-C stops, in place of the process.
static GENTLE: Mutex<Option<Context>> = Mutex::new(None);

/// The exit status that shells give a process that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Lets Ctrl-C or `kill` end the process at once, as usual, but without leaving half-written files behind.
pub fn leave_no_drafts() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        use signal_hook::low_level::emulate_default_handler;

        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in &mut signals {
                match lock(&GENTLE).take().filter(|_| signal == SIGINT) {
                    Some(job) => job.cancel(),
                    None => discard_drafts(|| drop(emulate_default_handler(signal))),
                }
            }
        });
    }
    #[cfg(windows)]
    let _ = ctrlc::set_handler(|| match lock(&GENTLE).take() {
        Some(job) => job.cancel(),
        None => discard_drafts(|| std::process::exit(INTERRUPTED.into())),
    });
}

/// Does work that has a result to give when it is cancelled. The first Ctrl-C cancels it; a second ends the process.
pub fn gently<T>(context: &Context, work: impl FnOnce() -> T) -> T {
    *lock(&GENTLE) = Some(context.clone());
    let done = work();
    *lock(&GENTLE) = None;
    done
}

/// Ends the process as Ctrl-C would have, so that a shell's loop around it stops too.
pub fn end() -> u8 {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    INTERRUPTED
}
