//! Watches a job until it ends, and stops it if it overruns its budget.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::protocol::{Budget, Ending, Exceeded, Job, MOST_THREADS, Measurement, STREAMS};
use super::sample::{Sample, children, sample};

const TICK: Duration = Duration::from_millis(5);
/// A thread's stack is as large as the memory limit. This slack lets endless recursion reach the
/// end of the stack, and so be named, before it is stopped for its memory.
const MEMORY_SLACK_KIB: u64 = 8 * 1024;
const MOST_INHERITED_KIB: u64 = 32 * 1024;
/// However busy the machine is, one input gets no more than this many times its idle budget.
const WALL_FACTOR: u32 = 60;
/// Finding a job's children means listing every process, so it is done less often.
const CHILDREN_TICK: Duration = Duration::from_millis(20);
/// A gap this long between two looks at a job means that the launcher was paused.
const PAUSE: Duration = Duration::from_secs(1);

/// Becomes readable when a child ends.
pub struct ExitAlarm(UnixStream);

impl ExitAlarm {
    pub fn install() -> io::Result<Self> {
        let (alarm, bell) = UnixStream::pair()?;
        alarm.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, bell).map(|_| Self(alarm))
    }
}

/// Fails, after killing the job, if `judge` hangs up.
pub fn watch(
    pid: Pid,
    job: &Job,
    streams: &[File; STREAMS],
    judge: &UnixStream,
    alarm: &ExitAlarm,
) -> io::Result<Measurement> {
    let mut meter = Meter::new(job.budget, streams);
    let stopped_for = wait(pid, job.access.starts_processes(), &mut meter, judge, alarm);
    // The process is not reaped yet, so its id cannot have passed to another.
    let _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    let (ending, last) = reap(pid)?;
    let exceeded = stopped_for?.or_else(|| meter.check(&last, 0));
    let [stdout, stderr, _, replies] = streams;
    Ok(Measurement {
        ending,
        exceeded,
        cpu: last.cpu,
        longest_input: meter.longest_input,
        peak_kib: last.resident_kib,
        stack_kib: meter.stack_kib,
        sound_replies: meter.replied,
        largest_stream: size(stdout).max(size(stderr)).max(size(replies)),
        was_paused: meter.was_paused,
    })
}

fn size(stream: &File) -> u64 {
    stream.metadata().map_or(0, |about| about.len())
}

fn wait(
    pid: Pid,
    has_children: bool,
    meter: &mut Meter,
    judge: &UnixStream,
    alarm: &ExitAlarm,
) -> io::Result<Option<Exceeded>> {
    let tick = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
    let mut known_children = Vec::new();
    let mut children_listed = Instant::now();
    loop {
        let mut events = [PollFd::new(judge, PollFlags::IN), PollFd::new(&alarm.0, PollFlags::IN)];
        match poll(&mut events, Some(&tick)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(cause) => return Err(cause.into()),
        }
        if !events[0].revents().is_empty() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let _ = (&alarm.0).read(&mut [0; 64]);
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::Pid(pid), peek)?.is_some() {
            return Ok(None);
        }
        if meter.checked.elapsed() >= TICK {
            // With no sample, the kernel's limits and the wall clock still end the job.
            let unknown = Sample { busy: true, cpu: meter.last_cpu, ..Sample::default() };
            if has_children && children_listed.elapsed() >= CHILDREN_TICK {
                known_children = children(pid);
                children_listed = Instant::now();
            }
            let of_children = known_children.iter().copied().filter_map(sample);
            let now = of_children.fold(sample(pid).unwrap_or(unknown), Sample::with_child);
            if let Some(exceeded) = meter.check(&now, MEMORY_SLACK_KIB) {
                return Ok(Some(exceeded));
            }
        }
    }
}

fn reap(pid: Pid) -> io::Result<(Ending, Sample)> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, and `wait4` writes only to what it is given.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        if libc::wait4(pid.as_raw_nonzero().get(), &mut status, 0, &mut usage) < 0 {
            return Err(io::Error::last_os_error());
        }
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let ending = if libc::WIFSIGNALED(status) {
        Ending::Signalled(libc::WTERMSIG(status))
    } else {
        Ending::Exited(libc::WEXITSTATUS(status))
    };
    let resident_kib = peak_kib(&usage);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok((ending, Sample { cpu, resident_kib, busy: true, ..Sample::default() }))
}

/// On Linux the peak includes whatever of `judge`'s own code was mapped between `fork` and `exec`,
/// and a few faults can map megabytes of that. Memory that the job writes takes a fault for each
/// page, so a peak that is small enough to be inherited is held to the pages that faulted.
fn peak_kib(usage: &libc::rusage) -> u64 {
    let peak = usage.ru_maxrss as u64;
    if cfg!(target_os = "macos") {
        return peak / 1024;
    }
    // SAFETY: `sysconf` only reads a setting.
    let page_kib = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64 / 1024;
    let faulted = (usage.ru_minflt + usage.ru_majflt) as u64 * page_kib;
    if peak <= MOST_INHERITED_KIB { peak.min(faulted) } else { peak }
}

/// What the current input has used. A batch's next input starts when the replies are seen to grow.
struct Meter<'a> {
    budget: Budget,
    streams: &'a [File; STREAMS],
    checked: Instant,
    restarts_left: usize,
    replied: u64,
    stack_kib: u64,
    /// The time on the wall clock, without pauses.
    elapsed: Duration,
    cpu_before: Duration,
    longest_input: Duration,
    printed_before: u64,
    /// The CPU time and the bytes printed at the previous check.
    last_cpu: Duration,
    last_printed: u64,
    idle: Duration,
    was_paused: bool,
}

impl<'a> Meter<'a> {
    fn new(budget: Budget, streams: &'a [File; STREAMS]) -> Self {
        Self {
            budget,
            streams,
            checked: Instant::now(),
            restarts_left: budget.inputs.saturating_sub(1),
            replied: 0,
            stack_kib: 0,
            elapsed: Duration::ZERO,
            cpu_before: Duration::ZERO,
            longest_input: Duration::ZERO,
            printed_before: 0,
            last_cpu: Duration::ZERO,
            last_printed: 0,
            idle: Duration::ZERO,
            was_paused: false,
        }
    }

    fn check(&mut self, now: &Sample, slack_kib: u64) -> Option<Exceeded> {
        let [stdout, stderr, _, replies] = self.streams;
        let replied = size(replies);
        let printed = size(stdout) + size(stderr);
        let gap = std::mem::replace(&mut self.checked, Instant::now()).elapsed();
        self.was_paused |= gap > PAUSE;
        // Time that the launcher itself spent waiting is not charged to the job.
        let interval = gap.min(2 * TICK);
        self.elapsed += interval;
        self.idle += if now.busy { Duration::ZERO } else { interval };
        self.stack_kib = self.stack_kib.max(now.stack_kib);
        self.longest_input = self.longest_input.max(now.cpu.saturating_sub(self.cpu_before));
        let budget = self.budget;
        let overruns = [
            (now.threads > MOST_THREADS, Exceeded::Threads),
            (now.resident_kib > budget.memory_kib + slack_kib, Exceeded::Memory),
            (printed.saturating_sub(self.printed_before) > budget.printed, Exceeded::Printed),
            (self.longest_input > budget.cpu + budget.grace, Exceeded::Cpu),
            (self.idle > budget.idle, Exceeded::Idle),
            (self.elapsed > budget.idle * WALL_FACTOR, Exceeded::Wall),
        ];
        let exceeded = overruns.into_iter().find_map(|(overrun, what)| overrun.then_some(what));
        if exceeded.is_none() && now.resident_kib <= budget.memory_kib && replied > self.replied {
            self.replied = replied;
            if self.restarts_left > 0 {
                self.restarts_left -= 1;
                self.elapsed = Duration::ZERO;
                self.idle = Duration::ZERO;
                // The new input may have started just after the last look, so it is charged from there.
                self.cpu_before = self.last_cpu;
                self.printed_before = self.last_printed;
            }
        }
        self.last_cpu = now.cpu;
        self.last_printed = printed;
        exceeded
    }
}
