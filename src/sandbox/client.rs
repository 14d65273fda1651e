//! `judge`'s end of the launchers.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IoSlice, Seek, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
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
use crate::error::{Context, Result};

/// How often a waiting thread asks whether its job is still wanted.
const PATIENCE: Duration = Duration::from_millis(20);

/// Answers true once a job is no longer wanted.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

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

/// A job's input.
#[derive(Clone, Copy)]
pub enum Feed<'a> {
    Bytes(&'a [u8]),
    /// The job gets a copy with no name, and so cannot learn where the kit is.
    File(&'a Path),
    /// What an earlier job wrote.
    Stream(&'a Stream),
}

/// What a job left behind.
pub struct Captured {
    pub measurement: Measurement,
    pub stdout: Stream,
    pub stderr: Stream,
    pub replies: Stream,
}

impl Sandbox {
    /// Applies those of the `wanted` layers that prove to work.
    pub fn start(wanted: Protections, scratch: &Path, jobs: usize) -> io::Result<Self> {
        let mut first = Launcher::start(wanted, true)?;
        let protections = first.receive(&|| false)?;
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
    /// stays, this is a judge error. The job is killed once `stop` says so.
    pub fn run(&self, job: &Job, input: Feed, stop: Stop) -> Result<Captured> {
        self.run_with(job, input, stop, |run| run.measurement.ending != Ending::Exited(0))
    }

    /// The same, for a job that may end with another code than 0 without having crashed.
    pub fn run_with(
        &self,
        job: &Job,
        input: Feed,
        stop: Stop,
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
            let kills_before = is_alone.then(kills_for_memory);
            let captured = self.launch(job, input, stop).doing(&format!("run {who}"))?;
            let has_crashed = has_crashed(&captured);
            let side_by_side = if is_alone { 1 } else { self.side_by_side };
            let shortfalls = || Shortfall::all(&job.access, job.budget, side_by_side);
            let doubt = match Doubt::about(job, &captured.measurement, has_crashed, shortfalls) {
                Some(Doubt::Disturbed)
                    if has_crashed && kills_before.is_some_and(|old| old != kills_for_memory()) =>
                {
                    Some(Doubt::Killed)
                }
                doubt => doubt,
            };
            Ok((captured, doubt))
        };
        run_fairly(who, run, |captured| captured.stderr.text(600).unwrap_or_default())
    }

    fn launch(&self, job: &Job, input: Feed, stop: Stop) -> io::Result<Captured> {
        let [stdout, stderr, inputs, replies] = [(); STREAMS].map(|()| self.stream());
        let (stdout, stderr, inputs, replies) = (stdout?, stderr?, inputs?, replies?);
        stdout.keep_what_is_written();
        match input {
            Feed::Bytes(bytes) => inputs.0.write_all_at(bytes, 0)?,
            Feed::File(path) => inputs.fill_from(&File::open(path)?)?,
            Feed::Stream(stream) => inputs.fill_from(stream.rewound()?)?,
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut launcher = waiting.map_or_else(|| Launcher::start(self.protections, false), Ok)?;
        launcher.send(job, [&stdout, &stderr, &inputs, &replies])?;
        let outcome: Outcome = launcher.receive(stop)?;
        idle().push(launcher);
        Ok(Captured { measurement: outcome.map_err(io::Error::other)?, stdout, stderr, replies })
    }

    /// A file with no name. Files, unlike pipes, need nobody to drain them while a job runs.
    fn stream(&self) -> io::Result<Stream> {
        #[cfg(target_os = "linux")]
        if self.protections.seccomp
            && let Ok(file) = rustix::fs::memfd_create(
                "judge",
                rustix::fs::MemfdFlags::CLOEXEC | rustix::fs::MemfdFlags::ALLOW_SEALING,
            )
        {
            return Ok(Stream(file.into()));
        }
        tempfile::tempfile_in(&self.scratch).map(Stream)
    }
}

/// How many processes Linux has killed for want of memory.
fn kills_for_memory() -> Option<u64> {
    let counts = std::fs::read_to_string("/proc/vmstat").ok()?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

pub struct Stream(File);

impl Stream {
    pub fn size(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    /// The file, ready to be read from its start.
    pub fn rewound(&self) -> io::Result<&File> {
        (&self.0).rewind().map(|()| &self.0)
    }

    /// A program that opens /dev/stdout would otherwise erase or overwrite its earlier output.
    fn keep_what_is_written(&self) {
        let _ = rustix::fs::fcntl_setfl(&self.0, rustix::fs::OFlags::APPEND);
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fcntl_add_seals(&self.0, rustix::fs::SealFlags::SHRINK);
    }

    fn fill_from(&self, mut source: &File) -> io::Result<()> {
        io::copy(&mut source, &mut &self.0)?;
        self.rewound().map(drop)
    }

    /// The bytes in `range`, which must be within the stream.
    pub fn read(&self, range: std::ops::Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.0.read_exact_at(&mut bytes, range.start).map(|()| bytes)
    }

    /// The text, without its middle if it is longer than `most` bytes.
    pub fn text(&self, most: u64) -> io::Result<String> {
        without_middle(self.size()?, most, |range| self.read(range))
    }
}

/// The text of `size` bytes that `read` gives parts of, cut to `most` of them.
pub fn without_middle(
    size: u64,
    most: u64,
    read: impl Fn(std::ops::Range<u64>) -> io::Result<Vec<u8>>,
) -> io::Result<String> {
    let part = |range| read(range).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if size <= most {
        return part(0..size);
    }
    let (head, tail) = (part(0..most / 2)?, part(size - most / 2..size)?);
    Ok(format!("{head}\n[… {} bytes left out …]\n{tail}", crate::words::grouped(size - most)))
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

    fn send(&mut self, job: &Job, streams: [&Stream; STREAMS]) -> io::Result<()> {
        let mut line = serde_json::to_vec(job)?;
        line.push(b'\n');
        let descriptors = streams.map(|stream| stream.0.as_fd());
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&descriptors));
        let socket = self.socket.get_mut();
        let sent = sendmsg(&*socket, &[IoSlice::new(&line)], &mut attached, SendFlags::empty())?;
        socket.write_all(&line[sent..])
    }

    fn receive<T: DeserializeOwned>(&mut self, stop: Stop) -> io::Result<T> {
        let mut line = Vec::new();
        loop {
            match self.socket.read_until(b'\n', &mut line) {
                Ok(0) => return Err(io::Error::other("the launcher process ended unexpectedly")),
                Ok(_) => return Ok(serde_json::from_slice(&line)?),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                Err(_) if stop() => return Err(io::ErrorKind::Interrupted.into()),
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
