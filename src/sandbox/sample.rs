//! One look at a running process.

use std::time::Duration;

use rustix::process::Pid;

#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub(super) resident_kib: u64,
    pub stack_kib: u64,
    pub threads: u64,
    /// Whether any thread is running, waiting for a CPU or the disk, or stopped from outside.
    pub busy: bool,
}

impl Sample {
    pub(super) fn with_child(self, child: Self) -> Self {
        Self {
            cpu: self.cpu + child.cpu,
            resident_kib: self.resident_kib + child.resident_kib,
            busy: self.busy || child.busy,
            ..self
        }
    }
}

/// The other processes in the group that `leader` leads. Without /proc, none are found.
pub fn children(leader: Pid) -> Vec<Pid> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    let group = leader.as_raw_nonzero().get();
    // SAFETY: `getpgid` only reads. Unlike rustix's, it allows the kernel's own group of 0.
    let is_in_group = |pid: &Pid| unsafe { libc::getpgid(pid.as_raw_nonzero().get()) } == group;
    pids.filter(|pid| *pid != leader).filter(is_in_group).collect()
}

#[cfg(target_os = "linux")]
pub fn sample(pid: Pid) -> Option<Sample> {
    use std::fs;

    let folder = format!("/proc/{}", pid.as_raw_nonzero());
    // A solver chooses its threads' names, so these files need not be UTF-8.
    let status_in = |folder: &std::path::Path| {
        Some(String::from_utf8_lossy(&fs::read(folder.join("status")).ok()?).into_owned())
    };
    let is_busy = |status: &str| matches!(field(status, "State:"), Some("R" | "D" | "T" | "t"));
    let mut status = status_in(folder.as_ref())?;
    let number = |status: &str, name| field(status, name).and_then(|text| text.parse().ok());
    let threads = number(&status, "Threads:")?;
    let mut busy = is_busy(&status);
    if !busy && threads > 1 && threads <= super::MOST_THREADS {
        for task in fs::read_dir(format!("{folder}/task")).ok()?.flatten() {
            let Some(of_thread) = status_in(&task.path()) else { continue };
            busy = is_busy(&of_thread);
            // A main thread that has ended no longer shows the memory of the others.
            if field(&status, "VmHWM:").is_none() {
                status = of_thread;
            }
            if busy {
                break;
            }
        }
    }
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: each call writes only to the variable it is given.
    let timed = unsafe {
        libc::clock_getcpuclockid(pid.as_raw_nonzero().get(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    timed.then(|| Sample {
        cpu: Duration::new(time.tv_sec as u64, time.tv_nsec as u32),
        resident_kib: number(&status, "VmHWM:").unwrap_or(0),
        stack_kib: number(&status, "VmStk:").unwrap_or(0),
        threads,
        busy,
    })
}

#[cfg(target_os = "linux")]
fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()
}

#[cfg(target_os = "macos")]
pub fn sample(pid: Pid) -> Option<Sample> {
    unsafe extern "C" {
        /// Fills in the numerator and denominator that turn clock ticks into nanoseconds.
        fn mach_timebase_info(info: *mut [u32; 2]) -> i32;
    }
    let size = size_of::<libc::proc_taskinfo>() as i32;
    let mut timebase = [1, 1];
    // SAFETY: the structure holds only integers, and each call writes within what it is given.
    let (info, filled) = unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        mach_timebase_info(&mut timebase);
        let filled = libc::proc_pidinfo(
            pid.as_raw_nonzero().get(),
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut info).cast(),
            size,
        );
        (info, filled)
    };
    let ticks = info.pti_total_user + info.pti_total_system;
    (filled == size).then(|| Sample {
        cpu: Duration::from_nanos(ticks * u64::from(timebase[0]) / u64::from(timebase[1])),
        resident_kib: info.pti_resident_size / 1024,
        stack_kib: 0,
        threads: info.pti_threadnum as u64,
        busy: info.pti_numrunning > 0,
    })
}
