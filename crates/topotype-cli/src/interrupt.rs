//! Ctrl-C.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use topotype::base::file::discard_drafts;

/// Lets Ctrl-C or `kill` end the process at once, as usual, but without leaving half-written files behind.
pub fn leave_no_drafts() {
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            discard_drafts(|| drop(emulate_default_handler(signal)));
        }
    });
}
