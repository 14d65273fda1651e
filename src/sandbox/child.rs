//! Starts a job. Every restriction is applied before `exec`, so it binds the program from its
//! first instruction.

use std::convert::Infallible;
use std::ffi::CString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Pid, WaitOptions, waitpid};

use super::limits;
use super::protocol::{CANNOT_START, Job, Protections, STREAMS};

pub struct Spawner {
    layers: Protections,
    /// Open on /dev/null. They fill the numbers that a job's streams will take, so that no
    /// descriptor of the launcher's is overwritten while they are put in place.
    placeholders: [File; 2],
    #[cfg(target_os = "linux")]
    filters: Option<super::seccomp::Filters>,
    #[cfg(target_os = "linux")]
    rules: Option<super::landlock::Rules>,
}

impl Spawner {
    pub fn new(layers: Protections) -> io::Result<Self> {
        close_inherited_descriptors();
        #[cfg(target_os = "linux")]
        // SAFETY: this call takes only integers. Huge pages would make a solver's memory figure
        // depend on how the machine is set up, and children inherit the setting.
        unsafe {
            libc::prctl(libc::PR_SET_THP_DISABLE, 1, 0, 0, 0);
        }
        Ok(Self {
            layers,
            placeholders: [File::open("/dev/null")?, File::open("/dev/null")?],
            #[cfg(target_os = "linux")]
            filters: layers.seccomp.then(super::seccomp::Filters::compile).and_then(Result::ok),
            #[cfg(target_os = "linux")]
            rules: None,
        })
    }

    /// Tries each layer on something that it must stop, and drops those that do not.
    pub(super) fn keep_working_layers(&mut self) -> Protections {
        #[cfg(target_os = "linux")]
        {
            let filter_works =
                || self.filters.as_ref().is_some_and(|filters| filters.deny_a_call());
            self.layers.seccomp = self.layers.seccomp && holds_in_child(filter_works);
            self.layers.landlock =
                self.layers.landlock && holds_in_child(super::landlock::denies_a_read);
            self.filters.take_if(|_| !self.layers.seccomp);
        }
        #[cfg(not(target_os = "linux"))]
        {
            self.layers = Protections::default();
        }
        self.layers
    }

    pub fn spawn(&mut self, job: &Job, streams: &[File; STREAMS]) -> io::Result<Pid> {
        #[cfg(target_os = "linux")]
        if self.layers.landlock {
            self.rules = Some(super::landlock::Rules::for_job(job, self.rules.take())?);
        }
        #[cfg(target_os = "linux")]
        if self.layers.seccomp && self.filters.is_none() {
            return Err(io::Error::other("the seccomp filter could not be made"));
        }
        #[cfg(target_os = "linux")]
        if let Some(filters) = &mut self.filters {
            let prepared = filters.prepare(&job.access, self.layers.landlock);
            prepared.map_err(|cause| io::Error::other(cause.to_string()))?;
        }
        let (mut failure, mut report) = io::pipe()?;
        let launcher = rustix::process::getpid();
        let pid = fork(|| {
            let Err(cause) = self.become_job(job, streams, launcher);
            let _ = report.write_all(cause.to_string().as_bytes());
            false
        })?;
        // A successful `exec` closes the pipe with nothing written.
        drop(report);
        let mut cause = String::new();
        failure.read_to_string(&mut cause)?;
        if cause.is_empty() {
            return Ok(pid);
        }
        waitpid(Some(pid), WaitOptions::empty())?;
        Err(io::Error::other(format!("cannot start {}: {cause}", job.program.display())))
    }

    fn become_job(
        &self,
        job: &Job,
        streams: &[File; STREAMS],
        launcher: Pid,
    ) -> io::Result<Infallible> {
        rustix::process::setpgid(None, None)?;
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        #[cfg(target_os = "linux")]
        if matches!(job.access, super::protocol::Access::Compiler(_)) {
            // SAFETY: this call takes only integers. A compiler's memory figure is never reported.
            unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, 0, 0, 0, 0) };
        }
        if rustix::process::getppid() != Some(launcher) {
            return Err(io::Error::other("the launcher is gone"));
        }
        let [stdout, stderr, inputs, replies] = streams;
        let sources: &[&File] = match job.access.reads_standard_input() {
            true => &[inputs, stdout, stderr],
            false => &[&self.placeholders[0], stdout, stderr, inputs, replies],
        };
        for (target, source) in (0..).zip(sources) {
            // SAFETY: both are descriptors of this process, which is about to be replaced.
            if unsafe { libc::dup2(source.as_raw_fd(), target) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        for stream in streams {
            rustix::io::fcntl_setfd(stream, rustix::io::FdFlags::CLOEXEC)?;
        }
        std::env::set_current_dir(&job.folder)?;
        let mut environment = Vec::new();
        let extra = limits::apply(job)?;
        for (name, value) in job.environment.iter().chain(&extra) {
            environment.push(CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())?);
        }
        let words = [&job.program].into_iter().chain(&job.arguments);
        let arguments =
            words.map(|word| CString::new(word.as_bytes())).collect::<Result<Vec<_>, _>>()?;
        let [argv, envp] = [&arguments, &environment].map(|strings| {
            let pointers = strings.iter().map(|string| string.as_ptr());
            pointers.chain([std::ptr::null()]).collect::<Vec<_>>()
        });
        #[cfg(target_os = "linux")]
        {
            if let Some(rules) = &self.rules {
                rules.restrict()?;
            }
            if let Some(filters) = &self.filters {
                return exec_failed(job, filters.confine_and_exec(&job.access, &argv, &envp));
            }
        }
        // SAFETY: both lists end in null, and their strings outlive the call.
        unsafe { libc::execve(argv[0], argv.as_ptr(), envp.as_ptr()) };
        exec_failed(job, io::Error::last_os_error())
    }
}

/// A solution can build into a file that cannot be started. That is reported as a crash, so that it
/// cannot pass for a failure of the machine.
fn exec_failed(job: &Job, cause: io::Error) -> io::Result<Infallible> {
    use libc::{EAGAIN, EIO, EMFILE, ENFILE, ENOMEM, ETXTBSY};

    match cause.raw_os_error() {
        None | Some(EAGAIN | EIO | EMFILE | ENFILE | ENOMEM | ETXTBSY) => Err(cause),
        Some(_) if job.access.starts_processes() => Err(cause),
        Some(_) => {
            let _ = writeln!(io::stderr(), "Error: the built program cannot be started: {cause}");
            // SAFETY: `_exit` skips the destructors, which belong to the parent.
            unsafe { libc::_exit(CANNOT_START) }
        }
    }
}

/// Runs `child` in a copy of this process, which exits with success if it returns true.
fn fork(child: impl FnOnce() -> bool) -> io::Result<Pid> {
    // SAFETY: the launcher has one thread, so the copy holds no lock that it cannot release.
    match unsafe { libc::fork() } {
        // SAFETY: `_exit` skips the destructors, which belong to the parent.
        0 => unsafe { libc::_exit(i32::from(!child())) },
        pid => Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error),
    }
}

#[cfg(target_os = "linux")]
fn holds_in_child(test: impl FnOnce() -> bool) -> bool {
    let status = fork(test).and_then(|pid| Ok(waitpid(Some(pid), WaitOptions::empty())?));
    matches!(status, Ok(Some((_, status))) if status.exit_status() == Some(0))
}

/// Whatever started `judge` may have left files or sockets open.
fn close_inherited_descriptors() {
    let number =
        |entry: io::Result<std::fs::DirEntry>| entry.ok()?.file_name().to_str()?.parse().ok();
    let open: Vec<RawFd> = match std::fs::read_dir("/dev/fd") {
        Ok(entries) => entries.filter_map(number).collect(),
        Err(_) => (0..4096).collect(),
    };
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: the launcher has opened nothing of its own yet.
        unsafe { libc::close(descriptor) };
    }
}
