//! What `verify` shows a person.

use super::case::heading;
use super::page::{BAD, COMMAND, FAINT, GOOD, Line, PLAIN, Page, STRONG};
use super::{Invocation, terminal};
use crate::authoring::verify::{ProblemReport, Role, SolverReport};
use crate::explain::MutantReport;
use crate::judging::Verdict;
use crate::words::{counted, duration, listed};

pub fn problem(page: &mut Page, report: &ProblemReport, invocation: &Invocation) {
    let state = match (report.is_sound(), report.skipped.len()) {
        (false, _) => "not verified".to_owned(),
        (true, 0) => "verified".to_owned(),
        (true, skipped) => format!("verified but for {}", counted(skipped, "skipped solver")),
    };
    heading(
        page,
        report.is_sound(),
        &format!("{}: {state}, with {}", report.title, counted(report.cases, "case")),
    );
    let header = ["", "solver", ""]
        .into_iter()
        .chain(report.groups.iter().map(String::as_str))
        .chain(["slowest"]);
    let mut rows = vec![header.map(|title| (FAINT, title.to_owned())).collect()];
    rows.extend(report.solvers.iter().map(row));
    page.table(2, &rows);
    if let Some(suggested) = report.suggested_time_ms {
        let (limit, suggested) = (duration(report.time_ms as f64), duration(suggested as f64));
        page.line(2, FAINT, &format!("The time limit is {limit}. Five times the slowest solver, rounded up, is {suggested}."));
    }
    if !report.material.is_empty() {
        page.line(2, FAINT, &format!("Also checked: the {}.", listed(&report.material, "and")));
    }
    for solver in report.solvers.iter().filter(|solver| !solver.is_as_declared()) {
        let wanted = if solver.role == Role::Starter {
            "a failure".to_owned()
        } else {
            listed(solver.wanted.iter().map(|verdict| verdict.words()), "or")
        };
        page.gap();
        page.line(
            2,
            BAD,
            &format!("{}: wanted {wanted}, but got {}", solver.name, solver.verdict.words()),
        );
        page.block(
            4,
            solver.message.as_deref().unwrap_or(match report.can_stress {
                false => "No case catches it.",
                true => {
                    "No case catches it. `judge stress --solution FILE` looks for one that would."
                }
            }),
        );
    }
    if let Some(mutants) = &report.mutants {
        mutant_list(page, report, mutants, invocation);
    }
    terminal::warnings(page, &report.warnings);
}

fn row(solver: &SolverReport) -> Line {
    let mark = if solver.is_as_declared() { (GOOD, "✓") } else { (BAD, "✗") };
    let role = match solver.role {
        Role::Approach => "approach",
        Role::Pitfall => "pitfall",
        Role::Reference | Role::Starter => "",
    };
    let verdicts = solver.by_group.iter().map(|verdict| match verdict {
        Verdict::Accepted => (PLAIN, "pass"),
        other => (STRONG, other.words()),
    });
    let time = if solver.verdict == Verdict::Accepted {
        duration(solver.slowest_ms)
    } else {
        String::new()
    };
    let cells = [mark, (PLAIN, &solver.name), (FAINT, role)]
        .into_iter()
        .chain(verdicts)
        .chain([(PLAIN, time.as_str())]);
    cells.map(|(style, text)| (style, text.to_owned())).collect()
}

fn mutant_list(
    page: &mut Page,
    report: &ProblemReport,
    mutants: &MutantReport,
    invocation: &Invocation,
) {
    page.gap();
    page.line(
        2,
        STRONG,
        &format!(
            "Of the mutants that compile, the cases catch {} of {}.",
            mutants.killed, mutants.total
        ),
    );
    let (holes, harmless): (Vec<_>, Vec<_>) =
        mutants.survivors.iter().partition(|survivor| survivor.killer.is_some());
    for (survivor, killer) in
        holes.iter().filter_map(|survivor| Some((survivor, survivor.killer.as_ref()?)))
    {
        page.pieces(
            2,
            [
                (BAD, "✗ "),
                (
                    PLAIN,
                    &format!(
                        "line {}: {} passes every case, but is wrong",
                        survivor.line, survivor.change
                    ),
                ),
            ],
        );
        match killer.for_shell() {
            Some(pairs) => {
                page.line(4, COMMAND, &invocation.command("case add", &report.slug, &pairs))
            }
            None => page.line(
                4,
                PLAIN,
                "Its input is long: `--format json` has it, as a line for `judge case add --from`.",
            ),
        }
    }
    if !harmless.is_empty() {
        page.line(
            2,
            PLAIN,
            &format!(
                "Possibly equivalent, as a search of {} found no difference:",
                counted(mutants.searched, "input")
            ),
        );
        harmless.iter().for_each(|survivor| {
            page.line(4, FAINT, &format!("line {}: {}", survivor.line, survivor.change))
        });
    }
}
