//! Decides the cases of `[style]`. They read a solution, and never run it.

use super::results::CaseRun;
use super::{Attempt, Failure, Judge, Judgement, Prepared, Solver, Verdict};
use crate::build::CompileError;
use crate::error::Result;
use crate::kit::{Linter, SourceSet, is_own_group};

impl Judge<'_> {
    /// Fills in those of the judgement's `cases` that are about style, once the others have run.
    pub fn mark_style(
        &self,
        solver: &Solver,
        judgement: &mut Judgement,
        cases: &[&Prepared],
    ) -> Result<()> {
        if !cases.iter().any(|case| case.group.is_style()) {
            return Ok(());
        }
        self.engine.report(&format!("Checking the style of {}", solver.sources.label()), None);
        let too_soon = self.why_too_soon(solver, judgement)?;
        for (result, case) in judgement.cases.iter_mut().zip(cases) {
            let Some(linter) = case.content.shown().and_then(|one| one.case.linter()) else {
                continue;
            };
            let failure = match too_soon {
                Some(why) => Some(Failure::Style { summary: why.into(), text: None, place: None }),
                None => self.style_fault(solver, linter)?.map(|fault| Failure::Style {
                    summary: fault.summary,
                    text: Some(fault.text),
                    place: fault.place,
                }),
            };
            let attempt = Attempt { failure, ..Attempt::default() };
            let run = Box::new(CaseRun { attempt, failed_trial: None });
            result.record(self.problem, case.content.map(|_| run));
        }
        judgement.conclude(self.problem);
        Ok(())
    }

    /// Tidy code that does nothing earns nothing.
    fn why_too_soon(&self, solver: &Solver, judgement: &Judgement) -> Result<Option<&'static str>> {
        let language = self.problem.language_of(&solver.sources)?;
        let mut starter = vec![code(&self.problem.notation().starter(language))];
        starter.extend(
            self.problem.starter.iter().flat_map(SourceSet::files).map(|file| code(&file.text)),
        );
        if self.own_files(solver).code.iter().all(|file| starter.contains(&code(&file.text))) {
            return Ok(Some("style is marked once the starter has been changed"));
        }
        let others =
            || judgement.cases.iter().filter(|case| !case.is_style() && !is_own_group(&case.group));
        // With `--case style`, there are no others.
        let passes_none =
            others().next().is_some() && others().all(|case| case.verdict != Verdict::Accepted);
        Ok(passes_none.then_some("style is marked once another case passes"))
    }

    /// What the tool objects to. It has nothing against a solution in another language.
    pub fn style_fault(&self, solver: &Solver, linter: Linter) -> Result<Option<CompileError>> {
        if !self.problem.language_of(&solver.sources)?.is_rust() {
            return Ok(None);
        }
        let builder = self.engine.builder();
        match linter {
            Linter::Clippy => builder.lints(self.subject(solver)?, &self.problem.style.allowed),
            Linter::Rustfmt => {
                let limit_ms = solver.limits.compile_ms;
                let fault = |file| builder.layout_fault(file, limit_ms, self.engine.cancel);
                self.own_files(solver)
                    .code
                    .into_iter()
                    .find_map(|file| fault(file).transpose())
                    .transpose()
            }
        }
    }
}

/// The text without its spaces and lines of comments.
fn code(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(str::split_whitespace).collect()
}
