//! `judge`'s end of the launchers.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IoSlice, Seek, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use serde::de::DeserializeOwned;

use super::fairness::{Doubt, Sharing, run_fairly};
use super::limits::Shortfall;
use super::protocol::{
    Access, Ending, Job, LAUNCHER_ARGUMENT, Measurement, Outcome, Protections, STREAMS,
};
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::error::{Context, Result};

/// How often a waiting thread asks whether its job is still wanted.
const PATIENCE: Duration = Duration::from_millis(20);

/// A pool of launchers: one for each job that runs at the same time.
pub struct Sandbox {
    idle: Mutex<Vec<Launcher>>,
    protections: Protections,
    scratch: PathBuf,
    /// Shared by jobs that run side by side, and held whole by one that must run alone.
    machine: RwLock<()>,
    /// How many jobs may run at once.
    side_by_side: u64,
}

/// What a job left behind.
pub struct Captured {
    pub measurement: Measurement,
    pub stdout: Blob,
    pub stderr: Blob,
    pub replies: Blob,
}

impl Captured {
    /// What a tool printed, with room for a long list of errors.
    pub fn printed(&self) -> String {
        self.stdout.preview(64 << 10) + &self.stderr.preview(64 << 10)
    }
}

impl Sandbox {
    /// Applies those of the `wanted` layers that prove to work.
    pub fn start(wanted: Protections, scratch: &Path, jobs: usize) -> io::Result<Self> {
        let mut first = Launcher::start(wanted, true)?;
        let protections = first.receive(Cancel::never())?;
        Ok(Self {
            idle: Mutex::new(vec![first]),
            protections,
            scratch: scratch.to_owned(),
            machine: RwLock::new(()),
            side_by_side: jobs as u64,
        })
    }

    pub fn protections(&self) -> Protections {
        self.protections
    }

    /// Runs a job. If the machine may be why it failed, it runs again alone, and if that doubt
    /// stays, this is a judge error. The job is killed once `cancel` is set.
    pub fn run(&self, job: &Job, input: &Blob, cancel: Cancel) -> Result<Captured> {
        self.run_with(job, input, cancel, |run| run.measurement.ending != Ending::Exited(0))
    }

    /// The same, for a job that may end with another code than 0 without having crashed.
    pub fn run_with(
        &self,
        job: &Job,
        input: &Blob,
        cancel: Cancel,
        has_crashed: impl Fn(&Captured) -> bool,
    ) -> Result<Captured> {
        let who = match job.access {
            Access::Compiler(_) => "the compiler",
            Access::Checker(_) => "the checker",
            _ => "a solver",
        };
        let run = |sharing| {
            let is_alone = sharing == Sharing::Alone;
            let _shared = (!is_alone).then(|| self.machine.read());
            let _whole = is_alone.then(|| self.machine.write());
            // The system may kill one of a job's children, and the job then only exits with an error.
            let kills_before = job.access.starts_processes().then(kills_for_memory);
            let captured = self.launch(job, input, cancel).doing(&format!("run {who}"))?;
            let measured = &captured.measurement;
            let has_crashed = has_crashed(&captured);
            let has_failed = measured.exceeded.is_none() && measured.ending != Ending::Exited(0);
            if has_failed && kills_before.is_some_and(|before| before != kills_for_memory()) {
                return Ok((captured, Some(Doubt::Killed)));
            }
            let side_by_side = if is_alone { 1 } else { self.side_by_side };
            let shortfalls = || Shortfall::all(&job.access, job.budget, side_by_side);
            let doubt = Doubt::about(job, measured, has_crashed, shortfalls);
            Ok((captured, doubt))
        };
        run_fairly(who, run, |captured| captured.stderr.preview(600))
    }

    fn launch(&self, job: &Job, input: &Blob, cancel: Cancel) -> io::Result<Captured> {
        if cancel.is_set() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let [stdout, stderr, inputs, replies] = [(); STREAMS].map(|()| self.stream());
        let [stdout, stderr, mut inputs, replies] = [stdout?, stderr?, inputs?, replies?];
        // A program that opens /dev/stdout would otherwise erase or overwrite its earlier output.
        let _ = rustix::fs::fcntl_setfl(&stdout, rustix::fs::OFlags::APPEND);
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fcntl_add_seals(&stdout, rustix::fs::SealFlags::SHRINK);
        // The job gets a copy with no name, and so cannot learn where the kit is.
        input.copy_to(&mut inputs)?;
        inputs.rewind()?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut launcher = waiting.map_or_else(|| Launcher::start(self.protections, false), Ok)?;
        launcher.send(job, [&stdout, &stderr, &inputs, &replies])?;
        let outcome: Outcome = launcher.receive(cancel)?;
        idle().push(launcher);
        Ok(Captured {
            measurement: outcome.map_err(io::Error::other)?,
            stdout: Blob::nameless(stdout)?,
            stderr: Blob::nameless(stderr)?,
            replies: Blob::nameless(replies)?,
        })
    }

    /// A file with no name. Files, unlike pipes, need nobody to drain them while a job runs.
    fn stream(&self) -> io::Result<File> {
        #[cfg(target_os = "linux")]
        if self.protections.seccomp {
            use rustix::fs::{MemfdFlags, memfd_create};
            if let Ok(file) = memfd_create("judge", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)
            {
                return Ok(file.into());
            }
        }
        tempfile::tempfile_in(&self.scratch)
    }
}

/// How many processes Linux has killed for want of memory.
fn kills_for_memory() -> Option<u64> {
    let counts = std::fs::read_to_string("/proc/vmstat").ok()?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    fn start(layers: Protections, probe: bool) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(PATIENCE))?;
        // This name outlives an upgrade that replaces the executable in mid-run.
        let own = Path::new("/proc/self/exe");
        let executable = if own.exists() { own.to_owned() } else { std::env::current_exe()? };
        let process = Command::new(executable)
            .arg0("judge")
            .arg(LAUNCHER_ARGUMENT)
            .arg(serde_json::to_string(&(layers, probe))?)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl-C must not reach the launcher: it has to outlive `judge` to kill its job.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket: BufReader::new(ours) })
    }

    fn send(&mut self, job: &Job, streams: [&File; STREAMS]) -> io::Result<()> {
        let mut line = serde_json::to_vec(job)?;
        line.push(b'\n');
        let descriptors = streams.map(File::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&descriptors));
        let socket = self.socket.get_mut();
        let sent = sendmsg(&*socket, &[IoSlice::new(&line)], &mut attached, SendFlags::empty())?;
        socket.write_all(&line[sent..])
    }

    fn receive<T: DeserializeOwned>(&mut self, cancel: Cancel) -> io::Result<T> {
        let mut line = Vec::new();
        loop {
            match self.socket.read_until(b'\n', &mut line) {
                Ok(0) => return Err(io::Error::other("the launcher process ended unexpectedly")),
                Ok(_) => return Ok(serde_json::from_slice(&line)?),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                Err(_) if cancel.is_set() => return Err(io::ErrorKind::Interrupted.into()),
                Err(_) => {}
            }
        }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // The launcher kills its job, if it has one, and ends when the socket does.
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.process.wait();
    }
}
