//! A program and all that it starts, which end together.

use std::io;
use std::process::{Child, Command, Stdio};

/// A running program. Dropping it kills the program and its descendants.
pub(super) struct Family {
    pub program: Child,
    /// The leader of the program's process group.
    #[cfg(unix)]
    guard: Option<Child>,
}

#[cfg(unix)]
impl Family {
    /// Starts the program in a process group whose leader kills the group as soon as its input closes.
    ///
    /// That happens however this process ends, even by a signal that it cannot catch.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        // A program that reads the terminal has its whole group signalled to stop.
        const GUARD: &str = "trap '' TTIN TTOU HUP INT TERM; read -r _; kill -s KILL 0";
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD]).process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // On a system without a shell, only the program itself is ended.
        let mut guard = guard.spawn().ok();
        if let Some(guard) = &guard {
            command.process_group(guard.id().cast_signed());
        }
        let program = command.spawn().inspect_err(|_| drop(guard.as_mut().map(Child::wait)))?;
        Ok(Self { program, guard })
    }

    fn kill_descendants(&mut self) {
        // Waiting closes its input first.
        let _ = self.guard.as_mut().map(Child::wait);
    }
}

#[cfg(not(unix))]
impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { program: command.spawn()? })
    }

    fn kill_descendants(&mut self) {
        let mut kill = Command::new("taskkill");
        kill.args(["/T", "/F", "/PID", &self.program.id().to_string()]);
        let _ = kill.stdout(Stdio::null()).stderr(Stdio::null()).status();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_descendants();
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
