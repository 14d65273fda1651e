//! One `judge` command in a process of its own, so that it can be ended at any point, even in the
//! middle of a compile.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::cli::console;
use crate::error::{Context, Result};

pub struct Run {
    child: Child,
    output: File,
}

impl Run {
    pub fn start(judge: &Path, arguments: &[String]) -> Result<Self> {
        let start = || -> io::Result<Self> {
            let (mut command, output) = (Command::new(judge), tempfile::tempfile()?);
            command
                .args(arguments)
                .stdin(Stdio::null())
                .stdout(output.try_clone()?)
                .stderr(output.try_clone()?);
            command.env("COLUMNS", console::text_width().to_string());
            if console::has_colour() {
                command.env("CLICOLOR_FORCE", "1");
            }
            #[cfg(target_os = "linux")]
            end_with_this_thread(&mut command);
            Ok(Self { child: command.spawn()?, output })
        };
        start().doing("start a run")
    }

    /// What it printed and whether it succeeded, once it has ended.
    pub fn finished(&mut self) -> Result<Option<(String, bool)>> {
        let mut read = || -> io::Result<_> {
            let Some(status) = self.child.try_wait()? else { return Ok(None) };
            let mut bytes = Vec::new();
            self.output.rewind()?;
            self.output.read_to_end(&mut bytes)?;
            Ok(Some((String::from_utf8_lossy(&bytes).into_owned(), status.success())))
        };
        read().doing("read a run's result")
    }
}

/// `Drop` does not run after a SIGKILL, so the kernel is asked to end the child.
#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

    let parent = getpid();
    // SAFETY: it only makes system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            set_parent_process_death_signal(Some(Signal::KILL))?;
            // No signal comes if the parent has died already.
            if getppid() == Some(parent) { Ok(()) } else { Err(rustix::io::Errno::SRCH.into()) }
        })
    };
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
