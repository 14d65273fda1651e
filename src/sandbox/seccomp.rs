//! The system calls that a solver may make. Any other fails with `ENOSYS`, which the C library
//! takes as a reason to fall back to an older call rather than to give up.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::c_char;
use std::io::{self, Read};

use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::protocol::Access;

type Rules = BTreeMap<i64, Vec<SeccompRule>>;
type Fallible<T> = Result<T, Box<dyn Error>>;

const ALWAYS: &[i64] = &[
    libc::SYS_read,
    libc::SYS_write,
    libc::SYS_readv,
    libc::SYS_writev,
    libc::SYS_close,
    libc::SYS_brk,
    libc::SYS_munmap,
    libc::SYS_mremap,
    libc::SYS_mprotect,
    libc::SYS_futex,
    libc::SYS_set_tid_address,
    libc::SYS_set_robust_list,
    libc::SYS_rseq,
    libc::SYS_sched_yield,
    libc::SYS_sched_getaffinity,
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_getrandom,
    libc::SYS_clock_gettime,
    libc::SYS_clock_getres,
    libc::SYS_clock_nanosleep,
    libc::SYS_nanosleep,
    libc::SYS_gettimeofday,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_restart_syscall,
    libc::SYS_exit,
    libc::SYS_exit_group,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_arch_prctl,
];

/// What a dynamic loader or a backtrace needs, besides opening a file to read it.
const FOR_READING: &[i64] = &[
    libc::SYS_fstat,
    libc::SYS_newfstatat,
    libc::SYS_pread64,
    libc::SYS_readlinkat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_readlink,
];

/// What the runtimes of other languages need as well. None of it reaches outside the process,
/// except to look at files.
const FOR_RUNTIMES: &[i64] = &[
    libc::SYS_lseek,
    libc::SYS_statx,
    libc::SYS_faccessat,
    libc::SYS_faccessat2,
    libc::SYS_getdents64,
    libc::SYS_getcwd,
    libc::SYS_dup,
    libc::SYS_dup3,
    libc::SYS_pipe2,
    libc::SYS_eventfd2,
    libc::SYS_epoll_create1,
    libc::SYS_epoll_ctl,
    libc::SYS_epoll_pwait,
    libc::SYS_ppoll,
    libc::SYS_pselect6,
    libc::SYS_getuid,
    libc::SYS_geteuid,
    libc::SYS_getgid,
    libc::SYS_getegid,
    libc::SYS_getrusage,
    libc::SYS_times,
    libc::SYS_setitimer,
    libc::SYS_sysinfo,
    libc::SYS_uname,
    libc::SYS_getcpu,
];

/// Older forms of those calls, which later architectures never had.
#[cfg(target_arch = "x86_64")]
const OLDER_CALLS: &[i64] = &[
    libc::SYS_stat,
    libc::SYS_lstat,
    libc::SYS_access,
    libc::SYS_dup2,
    libc::SYS_pipe,
    libc::SYS_epoll_wait,
    libc::SYS_poll,
    libc::SYS_select,
    libc::SYS_alarm,
    libc::SYS_time,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CALLS: &[i64] = &[];

/// Stands for the solver's process id, which is known only after the filter is compiled.
const OWN_PID: u32 = 0x7fff_abcd;
const DENY: SeccompAction = SeccompAction::Errno(libc::ENOSYS as u32);
const WRITING: u64 = (libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC) as u64;
const MADV_GUARD_INSTALL: i32 = 102;
/// Changes no decision. To install a filter, the kernel first plays it through for every system
/// call, which takes longer than a small case does. It gives up at the first read of an argument.
const LOAD_AN_ARGUMENT: seccompiler::sock_filter = seccompiler::sock_filter {
    code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16,
    jt: 0,
    jf: 0,
    k: 16,
};

pub struct Filters {
    solver: BpfProgram,
    reading_solver: BpfProgram,
    compiler: BpfProgram,
    /// Made when it is first needed, so that a launcher starts no later for it.
    program: Option<BpfProgram>,
    /// The filter is installed before `exec`, so it must allow that call once. It does so only
    /// with these numbers in two unused arguments, and `exec` wipes them from memory.
    exec_key: [u64; 2],
}

impl Filters {
    pub fn compile() -> Fallible<Self> {
        let mut bytes = [0; 16];
        std::fs::File::open("/dev/urandom")?.read_exact(&mut bytes)?;
        let key = u128::from_ne_bytes(bytes);
        let exec_key = [key as u64, (key >> 64) as u64];
        // The compiler runs none of a submission's code, so it is only kept off the network.
        let compiler = Rules::from([(libc::SYS_socket, Vec::new())]);
        Ok(Self {
            solver: assemble(solver_rules(exec_key)?, DENY, SeccompAction::Allow)?,
            reading_solver: assemble(reading_rules(exec_key)?, DENY, SeccompAction::Allow)?,
            compiler: assemble(compiler, SeccompAction::Allow, DENY)?,
            program: None,
            exec_key,
        })
    }

    /// Call this before the fork, so that later jobs share the work.
    pub fn prepare(&mut self, access: &Access, has_landlock: bool) -> Fallible<()> {
        if matches!(access, Access::Program(_) | Access::Called(_)) && self.program.is_none() {
            let rules = program_rules(self.exec_key, has_landlock)?;
            self.program = Some(assemble(rules, DENY, SeccompAction::Allow)?);
        }
        Ok(())
    }

    /// Returns only if it fails. Both lists must end in null.
    pub(super) fn confine_and_exec(
        &self,
        access: &Access,
        argv: &[*const c_char],
        envp: &[*const c_char],
    ) -> io::Error {
        let mut program = match access {
            Access::Solver => self.solver.clone(),
            Access::ReadingSolver(_) => self.reading_solver.clone(),
            Access::Compiler(_) | Access::Checker(_) => self.compiler.clone(),
            Access::Program(_) | Access::Called(_) => match &self.program {
                Some(program) => program.clone(),
                None => return io::Error::other("the seccomp filter was not made"),
            },
        };
        for instruction in program.iter_mut().filter(|instruction| instruction.k == OWN_PID) {
            instruction.k = std::process::id();
        }
        if let Err(cause) = seccompiler::apply_filter(&program) {
            return io::Error::other(cause.to_string());
        }
        let [first, second] = self.exec_key;
        // SAFETY: the caller keeps the lists and their strings alive, and ends both in null.
        unsafe {
            libc::syscall(libc::SYS_execve, argv[0], argv.as_ptr(), envp.as_ptr(), first, second)
        };
        io::Error::last_os_error()
    }

    /// Confines this process as a solver, and sees whether a harmless forbidden call then fails.
    pub(super) fn deny_a_call(&self) -> bool {
        // SAFETY: `getppid` takes no arguments and changes nothing.
        seccompiler::apply_filter(&self.solver).is_ok()
            && unsafe { libc::syscall(libc::SYS_getppid) } < 0
    }
}

fn assemble(
    rules: Rules,
    otherwise: SeccompAction,
    matched: SeccompAction,
) -> Fallible<BpfProgram> {
    let arch = std::env::consts::ARCH.try_into()?;
    let mut program: BpfProgram =
        SeccompFilter::new(rules, otherwise, matched, arch)?.try_into()?;
    program.insert(0, LOAD_AN_ARGUMENT);
    Ok(program)
}

/// A rule on 32-bit arguments, each given by its index.
fn when(conditions: &[(u8, SeccompCmpOp, i32)]) -> Fallible<SeccompRule> {
    let condition = |(index, op, value): &(u8, SeccompCmpOp, i32)| {
        SeccompCondition::new(*index, Dword, op.clone(), *value as u64)
    };
    Ok(SeccompRule::new(conditions.iter().map(condition).collect::<Result<_, _>>()?)?)
}

fn any_of(index: u8, values: &[i32]) -> Fallible<Vec<SeccompRule>> {
    values.iter().map(|value| when(&[(index, Eq, *value)])).collect()
}

fn solver_rules(exec_key: [u64; 2]) -> Fallible<Rules> {
    let wide = |index, value| SeccompCondition::new(index, Qword, Eq, value);
    // Shared and huge-page mappings could hold memory that does not show as resident.
    let mapping = (libc::MAP_SHARED | libc::MAP_PRIVATE | libc::MAP_HUGETLB) as u64;
    let advice = [libc::MADV_DONTNEED, libc::MADV_FREE, MADV_GUARD_INSTALL];
    let mut rules: Rules = ALWAYS.iter().map(|call| (*call, Vec::new())).collect();
    rules.extend([
        (libc::SYS_mmap, vec![when(&[(3, MaskedEq(mapping), libc::MAP_PRIVATE)])?]),
        (libc::SYS_madvise, any_of(2, &advice)?),
        (
            libc::SYS_clone,
            vec![when(&[(0, MaskedEq(libc::CLONE_THREAD as u64), libc::CLONE_THREAD)])?],
        ),
        // A solver that could kill itself would look like one that the system had killed.
        (libc::SYS_tgkill, vec![when(&[(0, Eq, OWN_PID as i32), (2, Eq, libc::SIGABRT)])?]),
        (libc::SYS_prctl, any_of(0, &[libc::PR_SET_NAME])?),
        (libc::SYS_fcntl, any_of(1, &[libc::F_GETFD])?),
        (libc::SYS_prlimit64, vec![SeccompRule::new(vec![wide(0, 0)?, wide(2, 0)?])?]),
        (
            libc::SYS_execve,
            vec![SeccompRule::new(vec![wide(3, exec_key[0])?, wide(4, exec_key[1])?])?],
        ),
    ]);
    Ok(rules)
}

fn reading_rules(exec_key: [u64; 2]) -> Fallible<Rules> {
    let mut rules = solver_rules(exec_key)?;
    rules.extend(FOR_READING.iter().map(|call| (*call, Vec::new())));
    rules.insert(libc::SYS_openat, vec![when(&[(2, MaskedEq(WRITING), 0)])?]);
    Ok(rules)
}

fn program_rules(exec_key: [u64; 2], has_landlock: bool) -> Fallible<Rules> {
    use libc::{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_SETFD, F_SETFL};

    let mut rules = reading_rules(exec_key)?;
    rules.extend(FOR_RUNTIMES.iter().chain(OLDER_CALLS).map(|call| (*call, Vec::new())));
    let queries = [libc::TCGETS, libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    let not_anonymous = (libc::MAP_ANONYMOUS | libc::MAP_HUGETLB) as u64;
    let mut allow = |call, more: Vec<SeccompRule>| rules.entry(call).or_default().extend(more);
    allow(
        libc::SYS_fcntl,
        any_of(1, &[F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC])?,
    );
    allow(libc::SYS_ioctl, any_of(1, &queries.map(|query| query as i32))?);
    // Java's file channels make one when they start. Nothing allowed here can point it elsewhere.
    allow(libc::SYS_socketpair, vec![when(&[(0, Eq, libc::AF_UNIX), (1, Eq, libc::SOCK_STREAM)])?]);
    // A shared mapping of a file is no larger than the file.
    allow(libc::SYS_mmap, vec![when(&[(3, MaskedEq(not_anonymous), 0)])?]);
    allow(libc::SYS_prlimit64, vec![when(&[(0, Eq, 0), (1, Eq, libc::RLIMIT_STACK as i32)])?]);
    let mut openings = vec![(WRITING, libc::O_RDONLY)];
    // Landlock lets this reach /dev/stdout and /dev/null, and nothing else.
    openings.extend(has_landlock.then_some((libc::O_ACCMODE as u64, libc::O_WRONLY)));
    for (mask, flags) in openings {
        allow(libc::SYS_openat, vec![when(&[(2, MaskedEq(mask), flags)])?]);
        #[cfg(target_arch = "x86_64")]
        allow(libc::SYS_open, vec![when(&[(1, MaskedEq(mask), flags)])?]);
    }
    Ok(rules)
}
