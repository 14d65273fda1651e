//! Which cases `--case` means.

use crate::error::{Diagnostic, Result};
use crate::judging::{Prepared, Suite};
use crate::kit::{Body, Problem};
use crate::words::did_you_mean;

/// A hidden case's name is hidden too.
pub(super) fn means(choice: &str, problem: &Problem, case: &Prepared, reveal: bool) -> bool {
    let content = if reveal { Some(case.content.revealed()) } else { case.content.shown() };
    case.id == choice
        || case.group.name == choice
        || content.is_some_and(|content| content.case.title(problem) == choice)
}

/// Fails unless `choice` means at least one case that can run.
pub fn check_choice(choice: &str, problem: &Problem, reveal: bool) -> Result<()> {
    let suite = Suite::unprepared(problem);
    if suite.cases().any(|case| means(choice, problem, case, reveal)) {
        return Ok(());
    }
    for group in &problem.groups {
        for case in group.cases.shown().into_iter().flatten() {
            let id = group.case_id(case.position);
            if let Body::Withdrawn(reason) = &case.body
                && [&id, &group.name, &case.title(problem)].iter().any(|name| *name == choice)
            {
                let message = format!("the case {id} was withdrawn: {reason}");
                return Err(Diagnostic::new(message).at(case.place.clone()).into());
            }
        }
    }
    let shown = suite.cases().filter_map(|case| Some((&case.id, case.content.shown()?.case)));
    let names = shown.flat_map(|(id, case)| case.name.iter().chain([id]));
    let example = suite.cases().next().map_or("edge/1", |case| &case.id);
    let help = did_you_mean(choice, names.map(String::as_str))
        .unwrap_or_else(|| format!("give a case's name, a group, or an id such as {example}"));
    Err(Diagnostic::new(format!("{} has no case `{choice}`", problem.slug)).help(help).into())
}
