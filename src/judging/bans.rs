//! Holds a solution to the problem's `forbid`.

use super::{Judge, Solver};
use crate::build::{Built, CompileError, Profile, Subject, foreign_reexport, unsafe_code};
use crate::error::{Diagnostic, Error, Result};
use crate::kit::{Linter, Source, SourceSet};

/// The files of a solution that the problem did not supply.
pub(super) struct OwnFiles<'a> {
    /// The root comes first.
    pub code: Vec<&'a Source>,
    data: Vec<&'a Source>,
}

impl Judge<'_> {
    /// Builds a solution that the bans bind: a learner's, an approach, a pitfall or the starter.
    pub fn build_within_bans<'s>(
        &'s self,
        sources: &SourceSet,
        profile: Profile,
    ) -> Result<Built<Solver<'s>>> {
        let built = self.build(sources, profile)?;
        let Built::Ready(solver) = &built else { return Ok(built) };
        Ok(self.broken_ban(solver)?.map_or(built, Built::Rejected))
    }

    fn broken_ban(&self, solver: &Solver) -> Result<Option<CompileError>> {
        let bans = &self.problem.bans;
        if !self.problem.language_of(&solver.sources)?.is_rust() {
            return Ok(None);
        }
        let OwnFiles { code, data } = self.own_files(solver);
        let found = bans.has_unsafe.then(|| unsafe_code(&code, &data)).flatten();
        if found.is_some() || bans.items.is_empty() {
            return Ok(found);
        }
        self.check_linters()?;
        let subject = self.subject(solver)?;
        let uses = |dependent| {
            self.engine.builder().banned_uses(Subject { dependent, ..subject }, &bans.items)
        };
        let found = uses(None)?;
        if found.is_some() || self.problem.tests().is_none() {
            return Ok(found);
        }
        // A library can leave the use to its tests, with a macro or a re-export.
        let exports_macros =
            code.iter().chain(&data).any(|file| file.text.contains("macro_export"));
        let dependents = if exports_macros { solver.driver.dependents() } else { Vec::new() };
        let found = dependents.into_iter().find_map(|tests| uses(Some(tests)).transpose());
        Ok(found.transpose()?.or_else(|| foreign_reexport(&code, &bans.items)))
    }

    /// Fails if a tool that the problem needs is missing, or a name that it gives clippy is not real.
    pub(super) fn check_linters(&self) -> Result<()> {
        let (builder, problem) = (self.engine.builder(), self.problem);
        Error::gather(problem.linters().into_iter().map(|linter| match linter {
            Linter::Clippy => builder.check_names(&problem.bans.items, &problem.style.allowed),
            Linter::Rustfmt => builder.prove_linter(linter).map(drop),
        }))
        .map(drop)
    }

    pub(super) fn own_files<'s>(&self, solver: &'s Solver) -> OwnFiles<'s> {
        let mut files = OwnFiles { code: vec![&solver.sources.main], data: Vec::new() };
        for (name, file) in &solver.sources.others {
            match name.ends_with(".rs") {
                _ if self.problem.provided().iter().any(|(taken, _)| taken == name) => {}
                true => files.code.push(file),
                false => files.data.push(file),
            }
        }
        files
    }

    pub(super) fn subject<'s>(&'s self, solver: &'s Solver) -> Result<Subject<'s>> {
        let solution = solver
            .driver
            .solution()
            .and_then(|program| program.compilation.as_deref())
            .ok_or_else(|| {
                let message = "clippy can read only what judge itself builds with rustc";
                let help =
                    "remove Rust's `run` from languages.toml, or this problem's need of clippy";
                Diagnostic::new(message).in_file(self.problem.label("problem.toml")).help(help)
            })?;
        let provided = self.problem.provided();
        Ok(Subject { solution, dependent: None, provided, cancel: self.engine.cancel })
    }
}
