//! What judging needs of this machine: a way to build, a way to run, and a cache.

use std::sync::Arc;

use crate::blob::Blob;
use crate::build::{Builder, Built, Cache, Call, Profile, Program, Target, Toolchain, Unit};
use crate::cancel::Cancel;
use crate::error::{Context, Error, Result};
use crate::kit::{Limits, Linter, Problem, SourceSet};
use crate::sandbox::{Captured, Job, Protections, Sandbox};

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub jobs: usize,
    /// Multiplies every time limit.
    pub time_factor: f64,
    /// These two can be switched off, to try the paths that other machines take.
    pub protections: Protections,
    pub static_linking: bool,
}

/// What the engine is doing, for whoever wants to show it.
#[derive(Debug, Clone)]
pub struct Progress {
    pub activity: String,
    /// How much is done, and of how much.
    pub count: Option<(usize, usize)>,
    /// Whether this is the whole of a long job, which matters more than its steps.
    pub is_overall: bool,
}

/// Fields are dropped in order, and the launchers must end before the cache removes their folder.
struct Machine {
    builder: Builder,
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
}

pub struct Engine<'a> {
    machine: Arc<Machine>,
    pub settings: Settings,
    pub cancel: Cancel<'a>,
    observer: Box<dyn Fn(Progress) + Send + Sync + 'a>,
}

impl<'a> Engine<'a> {
    pub fn start(
        settings: Settings,
        observer: impl Fn(Progress) + Send + Sync + 'a,
    ) -> Result<Self> {
        let cache = Arc::new(Cache::open()?);
        let toolchain = Toolchain::find(&cache)?;
        let sandbox = Sandbox::start(settings.protections, cache.scratch(), settings.jobs);
        let sandbox = Arc::new(sandbox.doing("start the sandbox")?);
        let builder =
            Builder::new(toolchain, sandbox.clone(), cache.clone(), settings.static_linking);
        let machine = Arc::new(Machine { builder, sandbox, cache });
        Ok(Self { machine, settings, cancel: Cancel::never(), observer: Box::new(observer) })
    }

    /// The same machine for one piece of work. Every build and run fails once `cancel` is set.
    pub fn for_work<'w>(
        &self,
        cancel: Cancel<'w>,
        observer: impl Fn(Progress) + Send + Sync + 'w,
    ) -> Engine<'w> {
        let machine = self.machine.clone();
        Engine { machine, settings: self.settings, cancel, observer: Box::new(observer) }
    }

    pub fn builder(&self) -> &Builder {
        &self.machine.builder
    }

    pub fn cache(&self) -> &Cache {
        &self.machine.cache
    }

    pub fn protections(&self) -> Protections {
        self.machine.sandbox.protections()
    }

    pub fn rust_version(&self) -> &str {
        &self.builder().toolchain().version
    }

    pub fn pass_on(&self, progress: Progress) {
        (self.observer)(progress);
    }

    pub fn report(&self, activity: &str, count: Option<(usize, usize)>) {
        self.pass_on(Progress { activity: activity.to_owned(), count, is_overall: false });
    }

    pub fn report_overall(&self, activity: &str, done: usize, all: usize) {
        let count = Some((done, all));
        self.pass_on(Progress { activity: activity.to_owned(), count, is_overall: true });
    }

    /// A problem's limits on this machine.
    pub fn scaled(&self, limits: Limits) -> Limits {
        let scale = |ms: u64, factor: f64| (ms as f64 * factor).ceil() as u64;
        let factor = self.settings.time_factor;
        Limits {
            time_ms: scale(limits.time_ms, factor),
            compile_ms: scale(limits.compile_ms, factor.max(1.0)),
            ..limits
        }
    }

    /// The same, with the allowances of these files' language.
    pub(super) fn limits_for(&self, problem: &Problem, sources: &SourceSet) -> Result<Limits> {
        let language = problem.language_of(sources)?;
        Ok(language.allowed(self.scaled(problem.limits), self.settings.time_factor))
    }

    /// Why these files' language cannot be used on this machine, if it cannot.
    pub fn lacks_tools(&self, problem: &Problem, sources: &SourceSet) -> Option<Error> {
        self.builder().tools_identity(problem.language_of(sources).ok()?).err()
    }

    /// Whatever has a `call` is Rust.
    pub fn build(
        &self,
        problem: &Problem,
        sources: &SourceSet,
        call: Option<&Call>,
        profile: Profile,
    ) -> Result<Built<Program>> {
        self.build_as(problem, sources, call.map_or(Target::Program, Target::Called), profile)
    }

    pub(super) fn build_as(
        &self,
        problem: &Problem,
        sources: &SourceSet,
        target: Target,
        profile: Profile,
    ) -> Result<Built<Program>> {
        self.builder().build(self.unit(problem, sources, target, profile)?)
    }

    pub(super) fn unit<'u>(
        &'u self,
        problem: &'u Problem,
        sources: &'u SourceSet,
        target: Target<'u>,
        profile: Profile<'u>,
    ) -> Result<Unit<'u>> {
        let language = match target.is_rust() {
            true => problem.languages.rust(),
            false => problem.language_of(sources)?,
        };
        let limit_ms = language.allowed(self.scaled(problem.limits), 1.0).compile_ms;
        let overflow = problem.overflow;
        let is_linted = problem.linters().contains(&Linter::Clippy);
        let cancel = self.cancel;
        Ok(Unit { sources, language, target, overflow, is_linted, profile, limit_ms, cancel })
    }

    pub(super) fn run(
        &self,
        job: &Job,
        input: &Blob,
        cancel: Cancel,
        has_crashed: impl Fn(&Captured) -> bool,
    ) -> Result<Captured> {
        let work = self.cancel;
        let either = || work.is_set() || cancel.is_set();
        self.machine.sandbox.run_with(job, input, Cancel::when(&either), has_crashed)
    }
}
