//! The kernel's limits on a job: those that `judge` sets as backstops, and those that it inherits.

use std::ffi::OsString;
use std::fmt;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::protocol::{Access, Budget, Ending, Job, MOST_THREADS, Measurement};
use crate::words::grouped;

const MIB: u64 = 1 << 20;
/// The largest file a solver can write. It is above the caps on an answer and on prints.
const SOLVER_FILE_BYTES: u64 = 34 * MIB;
const COMPILER_FILE_BYTES: u64 = 512 * MIB;
const MOST_DESCRIPTORS: u64 = 128;
/// What the allocator reserves for each thread, without using it.
const ARENA_BYTES: u64 = 64 * MIB;

/// The value that a job should have for each limit that could make it fail.
fn wanted(access: &Access, budget: Budget) -> Vec<(Resource, u64)> {
    let memory = budget.memory_kib * 1024;
    let seconds = (budget.cpu + budget.grace).as_secs() + 2;
    let cpu = (Resource::Cpu, seconds.saturating_mul(budget.inputs as u64));
    // Every thread reserves a whole stack, so this must be far above the memory limit.
    let reserved = (MOST_THREADS + 64) * (memory + ARENA_BYTES);
    let (data, file) = match access {
        Access::Compiler(_) => (4 * memory, COMPILER_FILE_BYTES),
        Access::Program(_) | Access::Checker(_) => (reserved, budget.printed + MIB),
        Access::Solver | Access::ReadingSolver(_) | Access::Called(_) => {
            (reserved, SOLVER_FILE_BYTES)
        }
    };
    let mut limits =
        vec![cpu, (Resource::Fsize, file), (Resource::As, reserved), (Resource::Data, data)];
    if access.reads_standard_input() || matches!(access, Access::Called(_)) {
        limits.push((Resource::Stack, memory));
    }
    limits
}

/// Sets the limits in a child that is about to start `job`. Returns the variables that tell a Rust
/// program about its stack.
pub(super) fn apply(job: &Job) -> io::Result<Vec<(String, OsString)>> {
    let set = |resource, wanted: u64| {
        let inherited = getrlimit(resource).maximum;
        let current = Some(inherited.map_or(wanted, |most| most.min(wanted)));
        // Many programs start by raising their own stack's limit.
        let maximum = if resource == Resource::Stack { inherited } else { current };
        setrlimit(resource, Rlimit { current, maximum }).map(|()| current == Some(wanted))
    };
    set(Resource::Core, 0)?;
    for (resource, value) in wanted(&job.access, job.budget) {
        let outcome = set(resource, value);
        // macOS refuses some of the limits on memory.
        if matches!(resource, Resource::Cpu | Resource::Fsize) {
            outcome?;
        }
    }
    let maximum = getrlimit(Resource::Nproc).maximum;
    let _ = setrlimit(Resource::Nproc, Rlimit { current: maximum, maximum });
    let memory = job.budget.memory_kib * 1024;
    let mut variables = vec![("RUST_MIN_STACK".to_owned(), memory.to_string().into())];
    match job.access {
        Access::Compiler(_) => variables.clear(),
        // Each pipe holds memory that does not show as resident.
        Access::Program(_) | Access::Called(_) | Access::Checker(_) => {
            set(Resource::Nofile, MOST_DESCRIPTORS)?;
        }
        Access::Solver | Access::ReadingSolver(_) => {
            if set(Resource::Stack, memory) != Ok(true) {
                variables.push(("JUDGE_SMALL_STACK".to_owned(), "1".into()));
            }
        }
    }
    Ok(variables)
}

/// A limit that `judge` inherited and cannot raise, and that is lower than a job may need.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shortfall {
    /// In bytes or seconds.
    Kernel(Resource, u64),
    /// How many more can start.
    Threads(u64),
    /// The system counts memory that is only reserved.
    StrictOvercommit,
}

impl Shortfall {
    /// Those that a whole program with this memory limit could meet.
    pub fn under(memory_mib: u64) -> Vec<Self> {
        let budget = Budget::of(Duration::from_secs(10), memory_mib, SOLVER_FILE_BYTES);
        Self::all(&Access::Program(Vec::new()), budget, 1)
    }

    /// Those of this machine, when `side_by_side` such jobs run at once.
    pub(super) fn all(access: &Access, budget: Budget, side_by_side: u64) -> Vec<Self> {
        let inherited = wanted(access, budget).into_iter().filter_map(|(resource, wanted)| {
            let value = getrlimit(resource).maximum.filter(|most| *most < wanted)?;
            Some(Self::Kernel(resource, value))
        });
        let room = room_for_threads().filter(|room| *room <= MOST_THREADS * side_by_side);
        let is_strict = fs::read("/proc/sys/vm/overcommit_memory").is_ok_and(|mode| mode == b"2\n");
        inherited
            .chain(room.map(Self::Threads))
            .chain(is_strict.then_some(Self::StrictOvercommit))
            .collect()
    }

    /// Whether it could be why a job crashed.
    pub(super) fn could_explain(self, job: &Job, measured: &Measurement) -> bool {
        let Self::Kernel(resource, value) = self else { return true };
        match resource {
            Resource::Cpu => measured.cpu.as_secs() + 1 >= value,
            Resource::Stack => {
                matches!(measured.ending, Ending::Signalled(libc::SIGSEGV | libc::SIGBUS))
                    || measured.peak_kib * 1024 > value / 2
            }
            // No ordinary build writes a larger file than this.
            Resource::Fsize => job.access.starts_processes() && value < 64 * MIB,
            _ => true,
        }
    }

    /// Some runtimes go on as if nothing had happened when they cannot write any more.
    pub(super) fn of_full_stream(job: &Job, measured: &Measurement) -> Option<Self> {
        let resource = Resource::Fsize;
        let value = getrlimit(resource).maximum.filter(|most| measured.largest_stream >= *most)?;
        let limits = wanted(&job.access, job.budget);
        let is_lower = limits.iter().any(|(one, bytes)| *one == resource && value < *bytes);
        is_lower.then_some(Self::Kernel(resource, value))
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, flag, bytes) = match *self {
            Self::StrictOvercommit => return f.write_str("has `vm.overcommit_memory = 2`"),
            Self::Threads(room) => {
                let cause = "`ulimit -u`, or a container's `pids.max`";
                return write!(f, "has room for only {} more threads ({cause})", grouped(room));
            }
            Self::Kernel(Resource::Cpu, seconds) => {
                return write!(f, "limits CPU time to {seconds} s (`ulimit -t`)");
            }
            Self::Kernel(Resource::Stack, bytes) => ("the stack", 's', bytes),
            Self::Kernel(Resource::Fsize, bytes) => ("a file", 'f', bytes),
            Self::Kernel(Resource::As, bytes) => ("address space", 'v', bytes),
            Self::Kernel(_, bytes) => ("data", 'd', bytes),
        };
        write!(f, "limits {what} to {} KiB (`ulimit -{flag}`)", grouped(bytes / 1024))
    }
}

/// How many more threads can start, where Linux limits that for this user or this container.
fn room_for_threads() -> Option<u64> {
    let user = rustix::process::getuid();
    let of_user = getrlimit(Resource::Nproc).maximum.filter(|_| !user.is_root()).and_then(|most| {
        let processes = fs::read_dir("/proc").ok()?.flatten();
        let tasks = processes.filter_map(|process| process.path().join("task").metadata().ok());
        // The folder has a link for each thread, and two of its own.
        let own = tasks.filter(|task| task.uid() == user.as_raw()).map(|task| task.nlink() - 2);
        Some(most.saturating_sub(own.sum()))
    });
    let number = |file: &Path| fs::read_to_string(file).ok()?.trim().parse::<u64>().ok();
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let of_groups = groups.lines().filter_map(|line| {
        let (controller, path) = line.split_once(':')?.1.split_once(':')?;
        if !matches!(controller, "" | "pids") {
            return None;
        }
        let folder = format!("/sys/fs/cgroup/{controller}{path}");
        let room = |group: &Path| {
            let most = number(&group.join("pids.max"))?;
            Some(most.saturating_sub(number(&group.join("pids.current"))?))
        };
        Path::new(&folder).ancestors().filter_map(room).min()
    });
    of_groups.chain(of_user).min()
}
