//! Finds pitfalls that behave alike. A diagnosis names neither of such a pair.

use super::verify::{Role, SolverReport};
use crate::build::Profile;
use crate::error::{Diagnostic, Result};
use crate::explain::behaves_like;
use crate::judging::{GiveUp, Judge, Options, Prepared, Processes};
use crate::kit::Pitfall;

pub(super) fn warnings(
    judge: &Judge,
    cases: &[&Prepared],
    solvers: &[SolverReport],
) -> Result<Vec<Diagnostic>> {
    // Comparing two in full is slow, so it is done only if they first fail alike in every group.
    let outline = |pitfall: &Pitfall| {
        let is_it = |one: &&SolverReport| one.role == Role::Pitfall && one.name == pitfall.name;
        solvers.iter().find(is_it).map(|one| &one.first_failures)
    };
    let pitfalls = judge.problem.pitfalls.iter();
    let pitfalls =
        Vec::from_iter(pitfalls.filter(|one| one.says.is_some() && outline(one).is_some()));
    let jobs = judge.engine.settings.jobs;
    let options =
        Options { give_up: GiveUp::AfterThreeTimeouts, jobs, processes: Processes::Shared };
    let mut warnings = Vec::new();
    for (index, second) in pitfalls.iter().enumerate() {
        for first in pitfalls[..index].iter().filter(|first| outline(first) == outline(second)) {
            let Some(solver) = judge.build(&second.source, Profile::Optimised)?.ready() else {
                continue;
            };
            let judgement = solver.judge(cases, options)?;
            if behaves_like(judge, &solver, &Vec::from_iter(judgement.details()), first)? {
                let message = format!(
                    "the pitfalls `{}` and `{}` behave alike on the visible cases, so a diagnosis names neither",
                    first.name, second.name
                );
                let help =
                    "add a case on which they differ, or keep one and make its `says` cover both";
                warnings.push(Diagnostic::new(message).in_file(second.source.label()).help(help));
            }
        }
    }
    Ok(warnings)
}
