//! What `verify` shows a person.

use super::case::heading;
use super::page::{Line, Page, Tone::*};
use super::{Invocation, terminal};
use crate::authoring::verify::{ProblemReport, Role, SolverReport};
use crate::explain::{MutantReport, Survivor};
use crate::judging::Verdict;
use crate::kit::Shown;
use crate::words::{counted, duration, listed};

pub fn problem(page: &mut Page, report: &ProblemReport, invocation: &Invocation) {
    let state = match (report.is_sound(), report.skipped.len()) {
        (false, _) => "not verified".to_owned(),
        (true, 0) => "verified".to_owned(),
        (true, skipped) => format!("verified but for {}", counted(skipped, "skipped solver")),
    };
    let cases = counted(report.cases, "case");
    heading(page, report.is_sound(), &format!("{}: {state}, with {cases}", report.title));
    let header = ["", "solver", ""]
        .into_iter()
        .chain(report.groups.iter().map(String::as_str))
        .chain(["slowest"]);
    let mut rows = vec![header.map(|title| (Faint, title.to_owned())).collect()];
    rows.extend(report.solvers.iter().map(row));
    page.table(2, &rows);
    if let Some(suggested) = report.suggested_time_ms {
        let limit = duration(report.time_ms as f64);
        let suggested = duration(suggested as f64);
        page.line(2, Faint, &format!("The time limit is {limit}. Five times the slowest solver, rounded up, is {suggested}."));
    }
    if !report.material.is_empty() {
        page.line(2, Faint, &format!("Also checked: the {}.", listed(&report.material, "and")));
    }
    for solver in report.solvers.iter().filter(|solver| !solver.is_as_declared()) {
        let wanted = if solver.role == Role::Starter {
            if solver.compiles { "a failure" } else { "it to compile" }.to_owned()
        } else {
            listed(solver.wanted.iter().map(|verdict| verdict.words()), "or")
        };
        let got = solver.verdict.words();
        page.section(2, Bad, &format!("{}: wanted {wanted}, but got {got}", solver.name));
        let uncaught = match report.can_stress {
            true => "No case catches it. `judge stress --solution FILE` looks for one that would.",
            false => "No case catches it.",
        };
        page.block(4, solver.message.as_deref().unwrap_or(uncaught));
    }
    mutant_list(page, report, invocation);
    terminal::warnings(page, &report.warnings);
}

fn row(solver: &SolverReport) -> Line {
    let mark = if solver.is_as_declared() { (Good, "✓") } else { (Bad, "✗") };
    let role = match solver.role {
        Role::Approach => "approach",
        Role::Pitfall => "pitfall",
        Role::Reference | Role::Starter => "",
    };
    let verdicts = solver.by_group.iter().map(|verdict| match verdict {
        Verdict::Accepted => (Plain, "pass"),
        other => (Strong, other.words()),
    });
    let cells = [mark, (Plain, &solver.name), (Faint, role)].into_iter().chain(verdicts);
    let mut row: Line = cells.map(|(tone, text)| (tone, text.to_owned())).collect();
    let time = (solver.verdict == Verdict::Accepted).then(|| duration(solver.slowest_ms));
    row.push((Plain, time.unwrap_or_default()));
    row
}

fn mutant_list(page: &mut Page, report: &ProblemReport, invocation: &Invocation) {
    let Some(MutantReport { total, killed, survivors, searched, has_several_files }) =
        &report.mutants
    else {
        return;
    };
    let place = |Survivor { file, line, .. }: &Survivor| match has_several_files {
        true => format!("{file}:{line}"),
        false => format!("line {line}"),
    };
    let caught = format!("Of the mutants that compile, the cases catch {killed} of {total}.");
    page.section(2, Strong, &caught);
    for survivor @ Survivor { change, killer, .. } in survivors {
        let Some(killer) = killer else { continue };
        let text = format!("{}: {change} passes every case, but is wrong", place(survivor));
        page.pieces(2, [(Bad, "✗ "), (Plain, &text)]);
        let too_long = match killer {
            Shown::Text(_) => {
                "Its input is long: make this change in a copy, and run `judge stress --save --solution` on that."
            }
            _ => {
                "Its input is long: `--format json` has it, as a line for `judge case add --from`."
            }
        };
        let add = |pairs: String| invocation.command("case add", &report.slug, &pairs);
        match killer.for_shell().map(add) {
            Some(command) => page.line(4, Command, &command),
            None => page.line(4, Plain, too_long),
        }
    }
    let harmless: Vec<_> = survivors.iter().filter(|survivor| survivor.killer.is_none()).collect();
    if !harmless.is_empty() {
        let inputs = counted(*searched, "input");
        let text = match searched {
            0 => "No test fails with these changes. Add a test for each that is a mistake:".into(),
            _ => format!("Possibly equivalent, as a search of {inputs} found no difference:"),
        };
        page.line(2, Plain, &text);
    }
    for survivor in harmless {
        page.line(4, Faint, &format!("{}: {}", place(survivor), survivor.change));
    }
}
