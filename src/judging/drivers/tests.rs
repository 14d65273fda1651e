//! Runs `#[test]`s. The solution is built once, as a library, and each group of tests is a program
//! that links to it. So a group that does not compile fails alone.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::process::Process;
use super::{Calls, Driver, Run, Usage};
use crate::blob::Blob;
use crate::build::{Built, Compilation, CompileError, Profile, Program, Target};
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Engine, Failure, parallel};
use crate::kit::{Group, Limits, Problem, SourceSet, Test, Tests};

pub struct TestRuns<'a> {
    engine: &'a Engine<'a>,
    problem: &'a Problem,
    tests: &'a Tests,
    /// With the provided modules.
    solution: SourceSet,
    library: Program,
    /// How it was built. A path to an edited file is kept apart, as the driver outlives it.
    profile: Profile<'static>,
    edited: Option<PathBuf>,
    /// For each of the problem's groups, built when it is first needed.
    programs: Vec<OnceLock<Result<Built<Calls<'a>>>>>,
}

impl<'a> TestRuns<'a> {
    pub fn build(
        engine: &'a Engine<'a>,
        problem: &'a Problem,
        tests: &'a Tests,
        sources: &SourceSet,
        profile: Profile,
    ) -> Result<Built<Self>> {
        let solution = tests.with_provided(sources);
        let built =
            engine.build_as(problem, &solution, Target::Library(&tests.package), profile)?;
        let (profile, edited) = match profile {
            Profile::Edited(path) => (Profile::Optimised, Some(path.to_owned())),
            Profile::Throwaway => (Profile::Throwaway, None),
            Profile::Debug => (Profile::Debug, None),
            _ => (Profile::Optimised, None),
        };
        let programs = problem.groups.iter().map(|_| OnceLock::new()).collect();
        Ok(built.map(|library| Self {
            engine,
            problem,
            tests,
            solution,
            library,
            profile,
            edited,
            programs,
        }))
    }

    /// What comes of a hidden group here is guarded again by whoever runs its cases.
    fn program(&self, name: &str) -> Result<&Built<Calls<'a>>> {
        let mut all = self.problem.groups.iter().zip(&self.programs);
        let found = all.find(|(group, _)| group.name == name);
        let (group, program) = found.ok_or_else(no_such_test)?;
        program.get_or_init(|| self.link(group)).as_ref().map_err(Error::clone)
    }

    fn link(&self, group: &Group) -> Result<Built<Calls<'a>>> {
        let files = group.tests.as_ref().ok_or_else(no_such_test)?.revealed();
        let paths = group.cases.revealed().iter().filter_map(|case| case.name.clone());
        let paths: Vec<String> = paths.collect();
        let target =
            Target::Tests { package: &self.tests.package, library: &self.library, paths: &paths };
        let profile = self.edited.as_deref().map_or(self.profile, Profile::Edited);
        let built = self.engine.build_as(self.problem, files, target, profile)?;
        // A panic may be in either crate, and the solution's line says more.
        let mut sources = self.solution.clone();
        sources.others.extend(files.files().map(|file| (file.label.clone(), file.clone())));
        Ok(built.map(|program| Calls {
            foreign: None,
            process: Process { engine: self.engine, program, sources },
            answer_type: None,
        }))
    }

    /// The names that a group needs and the solution lacks, if the problem makes no secret of them.
    fn lacking(&self, error: &CompileError) -> Vec<String> {
        let Problem { reference, starter, .. } = self.problem;
        let solvers = reference.iter().chain(starter).flat_map(SourceSet::files);
        let texts: Vec<&str> =
            solvers.map(|file| file.text.as_str()).chain([&*self.tests.statement]).collect();
        let words =
            || texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        error.lacking.iter().filter(|name| words().any(|word| word == *name)).cloned().collect()
    }
}

impl Driver for TestRuns<'_> {
    fn key(&self) -> Digest {
        self.library.key
    }

    fn prepare(&self, groups: &[&Group], jobs: usize) {
        // An error comes up again when a case runs.
        let _ = parallel::map(jobs, groups, |_, group| Ok(self.program(&group.name).is_ok()));
    }

    fn solution(&self) -> Option<&Program> {
        Some(&self.library)
    }

    fn dependents(&self) -> Vec<&Compilation> {
        // The cases of a group that did not build cannot pass.
        let compilation = |group: &Group| match self.program(&group.name) {
            Ok(Built::Ready(calls)) => calls.solution()?.compilation.as_deref(),
            _ => None,
        };
        self.problem.groups.iter().filter_map(compilation).collect()
    }

    fn run(&self, input: &Blob, limits: Limits, cancel: Cancel) -> Result<Run> {
        let test = Test::from_input(input).ok_or_else(no_such_test)?;
        match self.program(&test.group)? {
            Built::Ready(calls) => calls.run(&test.path.into_bytes().into(), limits, cancel),
            Built::Rejected(error) => {
                let (text, lacking) = (error.text.clone(), self.lacking(error));
                let failure = Failure::Unbuilt { text, lacking };
                Ok(Run::new(Err(failure), Usage::default()))
            }
        }
    }
}

fn no_such_test() -> Error {
    Error::judge(Diagnostic::new("a case names no test"))
}
