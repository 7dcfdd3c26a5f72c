//! A program and all that it starts, which end together.

use std::io;
use std::process::{Child, Command, Stdio};

/// A running program. Dropping it kills the program and its descendants.
pub(super) struct Family {
    pub program: Child,
    /// The leader of the program's process group.
    #[cfg(unix)]
    guard: Option<Child>,
    /// The job that the program runs in.
    #[cfg(windows)]
    job: Option<std::os::windows::io::OwnedHandle>,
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

#[cfg(windows)]
impl Family {
    /// Starts the program in a job that Windows kills as soon as its handle closes, however this process ends.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        // In a group of its own, the program does not hear the Ctrl-C that asks the walk for its verdict.
        let program =
            command.creation_flags(windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP).spawn()?;
        Ok(Self { job: job_of(&program), program })
    }

    fn kill_descendants(&mut self) {
        // The job lacks whatever the program started in the moment before it joined.
        let mut kill = Command::new("taskkill");
        kill.args(["/T", "/F", "/PID", &self.program.id().to_string()]);
        let _ = kill.stdout(Stdio::null()).stderr(Stdio::null()).status();
        self.job = None;
    }
}

/// A new job with the program in it, and so all that the program starts from now on.
#[cfg(windows)]
fn job_of(program: &Child) -> Option<std::os::windows::io::OwnedHandle> {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
    use std::ptr::null;
    use windows_sys::Win32::System::JobObjects::*;

    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the new handle is null or ours alone, both handles are open throughout, and `limits` has this kind and size.
    unsafe {
        let job = OwnedHandle::try_from(HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null()))).ok()?;
        let is_set = SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size) != 0;
        (is_set && AssignProcessToJobObject(job.as_raw_handle(), program.as_raw_handle()) != 0).then_some(job)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_descendants();
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::time::{Duration, Instant};

    use super::*;

    /// How many generations a copy of this test is to start below itself.
    const GENERATIONS: &str = "TOPOTYPE_TEST_GENERATIONS";
    const LIFETIME: Duration = Duration::from_secs(60);

    fn copy(generations: &str) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["descendants_end_even_if_the_program_went_first", "--nocapture"]).env(GENERATIONS, generations);
        command
    }

    #[test]
    fn descendants_end_even_if_the_program_went_first() {
        match std::env::var(GENERATIONS).as_deref() {
            // It waits for its input to close, and so until `start` has returned.
            Ok("1") => drop(io::read_to_string(io::stdin()).and_then(|_| copy("0").spawn())),
            Ok(_) => {
                println!("alive");
                std::thread::sleep(LIFETIME);
            }
            Err(_) => {
                let mut family = Family::start(copy("1").stdin(Stdio::piped()).stdout(Stdio::piped())).unwrap();
                drop(family.program.stdin.take());
                let mut lines = BufReader::new(family.program.stdout.take().unwrap()).lines().map_while(Result::ok);
                assert!(lines.any(|line| line.contains("alive")));
                family.program.wait().unwrap();
                let dropped = Instant::now();
                drop(family);
                // The output ends once the last process that holds it has.
                lines.for_each(drop);
                assert!(dropped.elapsed() < LIFETIME / 2);
            }
        }
    }
}
