//! Landlock: which files a job may touch. It also denies TCP and, on newer kernels, signals and
//! sockets that reach outside the job.

use std::ffi::OsString;
use std::io;

use landlock::{
    ABI, Access as _, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use super::protocol::{Access, Job};

/// An older kernel enforces the part of this that it knows.
const NEWEST: ABI = ABI::V9;

/// The rules for one job, built before the fork, where it is cheaper.
pub struct Rules {
    ruleset: RulesetCreated,
    /// The program and the readable paths that they suit, if they can be used again. A run never
    /// gives two files one name.
    solver: Option<(OsString, Vec<OsString>)>,
}

impl Rules {
    pub(super) fn for_job(job: &Job, earlier: Option<Self>) -> io::Result<Self> {
        let solver = match &job.access {
            Access::Solver => Some((job.program.clone(), Vec::new())),
            // The paths include a folder of its own, so no other program has the same.
            Access::Program(paths) | Access::Called(paths) => {
                Some((job.program.clone(), paths.clone()))
            }
            _ => None,
        };
        match earlier {
            Some(rules) if solver.is_some() && rules.solver == solver => Ok(rules),
            _ => Ok(Self { ruleset: allow(job).map_err(io::Error::other)?, solver }),
        }
    }

    pub(super) fn restrict(&self) -> io::Result<()> {
        match self.ruleset.try_clone()?.restrict_self().map_err(io::Error::other)?.ruleset {
            RulesetStatus::NotEnforced => Err(io::Error::other("Landlock was not enforced")),
            _ => Ok(()),
        }
    }
}

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()
}

fn allow(job: &Job) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(NEWEST);
    let rules = deny_all()?.add_rules(path_beneath_rules([&job.program], read))?;
    match &job.access {
        Access::Solver => Ok(rules),
        Access::ReadingSolver(paths) => rules.add_rules(path_beneath_rules(paths, read)),
        Access::Program(paths) | Access::Called(paths) => rules
            .add_rules(path_beneath_rules(paths, read))?
            .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_all(NEWEST))),
        Access::Compiler(paths) | Access::Checker(paths) => {
            rules.add_rules(path_beneath_rules(paths, read))?.add_rules(path_beneath_rules(
                [job.folder.as_os_str(), "/dev/null".as_ref()],
                AccessFs::from_all(NEWEST),
            ))
        }
    }
}

/// Restricts this process and tries it. Landlock can report success while enforcing nothing.
pub(super) fn denies_a_read() -> bool {
    let readable = || std::fs::File::open("/dev/null").is_ok();
    readable() && deny_all().and_then(RulesetCreated::restrict_self).is_ok() && !readable()
}
