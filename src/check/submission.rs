//! Reading and building a solution's files, and the result when there is nothing to run.

use crate::build::{Built, CompileError, Profile};
use crate::error::Result;
use crate::judging::{Judge, Judgement, Prepared, Solver, Verdict, parallel};
use crate::kit::formats::Fault;
use crate::kit::solutions::{SolutionFile, SolutionText, label_in};
use crate::kit::{Limits, Problem, SourceSet};
use crate::words::listed;

pub struct Submission {
    file: SolutionFile,
    /// A file that is not source text is rejected as a compile error is.
    pub sources: Built<SourceSet>,
}

impl Submission {
    pub fn read(file: SolutionFile) -> Result<Self> {
        let sources = match file.read()? {
            SolutionText::Source(sources) => Built::Ready(sources),
            SolutionText::Unusable(unusable) => {
                let summary = match unusable.place.filter(|place| place.file != file.label) {
                    Some(place) => format!("{place}: {}", unusable.message),
                    None => unusable.message,
                };
                Built::Rejected(CompileError::without_a_place(summary))
            }
        };
        Ok(Self { file, sources })
    }

    /// Builds it while `meanwhile` runs.
    pub fn build<'j, T: Send>(
        &self,
        judge: &'j Judge,
        meanwhile: impl FnOnce() -> Result<T> + Send,
    ) -> Result<(Built<Solver<'j>>, T)> {
        judge.engine.report(&format!("Compiling {}", self.file.label), None);
        let profile =
            if self.file.is_copy { Profile::Throwaway } else { Profile::Edited(&self.file.path) };
        let (other, built) = parallel::both(meanwhile, || match &self.sources {
            Built::Ready(sources) => judge.build_within_bans(sources, profile),
            Built::Rejected(error) => Ok(Built::Rejected(error.clone())),
        });
        Ok((built?, other?))
    }

    /// The result when it does not compile.
    pub fn rejected(&self, judge: &Judge, error: CompileError, cases: &[&Prepared]) -> Judgement {
        let verdict = Verdict::Failed(Fault::CompileError);
        let label = Some(self.file.label.as_str());
        let mut judgement = Judgement::unjudged(judge.problem, judge.limits, label, verdict, cases);
        judgement.obstacle = Some(error.text);
        judgement.place = error.place;
        judgement
    }
}

/// The result when there is no solution.
pub fn missing(problem: &Problem, limits: Limits, cases: &[&Prepared]) -> Judgement {
    let language = problem.usual_language();
    let others = problem.takes.iter().filter(|other| other.id != language.id);
    let others = listed(others.map(|other| format!(".{}", other.extension())), "or");
    let mut message = format!("{} does not exist", label_in(&problem.slug, language));
    if !others.is_empty() {
        message += &format!(", nor does that name with {others}");
    }
    let mut judgement = Judgement::unjudged(problem, limits, None, Verdict::Missing, cases);
    judgement.obstacle = Some(format!("{message}. {}", problem.notation().wanted(language)));
    judgement
}
