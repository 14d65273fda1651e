//! What `check`, `run`, `stress` and `doctor` show a person, and how errors look.

use super::case::{self, heading, mebibytes};
use super::page::{
    Line, Page,
    Tone::{self, *},
    single,
};
use super::{Invocation, style};
use crate::doctor::{Finding, Installed};
use crate::error::Diagnostic;
use crate::explain::{Reach, StressReport};
use crate::judging::score::rounded;
use crate::judging::{CaseResult, GiveUp, Judgement, Verdict};
use crate::kit::formats::Fault;
use crate::words::{clipped, counted, duration, grouped, shell_quoted};

const MOST_OTHER_FAILURES: usize = 5;
const MOST_DIAGNOSTICS: usize = 50;

pub fn errors(page: &mut Page, errors: &[Diagnostic]) {
    diagnostics(page, (Bad, "error"), errors);
}

pub fn warnings(page: &mut Page, warnings: &[Diagnostic]) {
    diagnostics(page, (Note, "warning"), warnings);
}

fn diagnostics(page: &mut Page, (tone, level): (Tone, &str), diagnostics: &[Diagnostic]) {
    for Diagnostic { message, place, help, .. } in diagnostics.iter().take(MOST_DIAGNOSTICS) {
        let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
        let at = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        page.gap();
        page.pieces(0, [(tone, level), (Plain, ": "), (Strong, &at), (Plain, first)]);
        page.block(2, rest);
        if let Some((line, excerpt)) =
            place.as_ref().and_then(|place| place.line.zip(place.excerpt.as_ref()))
        {
            page.pieces(2, [(Faint, &format!("{line} | ")), (Plain, excerpt)]);
        }
        if let Some(help) = help {
            page.pieces(2, [(Command, "help"), (Plain, ": "), (Plain, help)]);
        }
    }
    if diagnostics.len() > MOST_DIAGNOSTICS {
        page.gap();
        let more = counted(diagnostics.len() - MOST_DIAGNOSTICS, &format!("more {level}"));
        page.line(0, Plain, &format!("and {more}; `--format json` lists them all"));
    }
}

pub(super) fn headline(judgement: &Judgement) -> String {
    format!("{}: {}", judgement.title, judgement.verdict_words())
}

fn verdict_heading(page: &mut Page, judgement: &Judgement) {
    heading(page, judgement.verdict == Verdict::Accepted, &headline(judgement));
}

/// Shows a result in which no case ran, and says whether it was one.
pub(super) fn without_cases(page: &mut Page, judgement: &Judgement) -> bool {
    let message = judgement.obstacle.as_deref().unwrap_or_default();
    match judgement.verdict {
        Verdict::Failed(Fault::CompileError) if judgement.obstacle.is_some() => {
            case::compiler_text(page, 2, message)
        }
        Verdict::Missing => page.paragraph(2, message),
        Verdict::JudgeError => page.paragraph(
            2,
            "judge could not finish, so there is no score. This is not your solution's fault.",
        ),
        _ => return false,
    }
    true
}

/// What `check` shows, without colour, to be put in another format.
pub fn plain(judgement: &Judgement, invocation: &Invocation) -> String {
    Page::plain_from(|page| check(page, judgement, invocation))
}

pub fn check(page: &mut Page, judgement: &Judgement, invocation: &Invocation) {
    verdict_heading(page, judgement);
    below_headline(page, judgement, invocation);
    if let Some(hidden) = hidden_points(judgement.hidden_points) {
        page.line(2, Note, &hidden);
    }
}

pub(super) fn hidden_points(points: f64) -> Option<String> {
    let are = if rounded(points) == 1.0 { "point is" } else { "points are" };
    (points > 0.0).then(|| format!("{} more {are} for hidden cases.", rounded(points)))
}

/// The start of `check`'s report, for the judgement so far of `Event::FirstFailure`.
pub fn first_failure(page: &mut Page, so_far: &Judgement, invocation: &Invocation) {
    verdict_heading(page, so_far);
    if let Some(case) = so_far.first_failure() {
        case_in_full(page, so_far, case, invocation);
    }
}

/// What follows `first_failure` once every case has run.
pub fn totals(page: &mut Page, so_far: &Judgement, judgement: &Judgement) {
    // A hidden case that comes earlier decides the verdict.
    if judgement.verdict != so_far.verdict {
        verdict_heading(page, judgement);
    }
    page.gap();
    other_cases(page, judgement, so_far.leading_failure());
    if let Some(hidden) = hidden_points(judgement.hidden_points) {
        page.line(2, Note, &hidden);
    }
}

/// What follows `totals`: whatever the explained result adds to them.
pub fn findings(
    page: &mut Page,
    so_far: &Judgement,
    judgement: &Judgement,
    invocation: &Invocation,
) {
    let Some(shown) = so_far.leading_failure() else { return };
    let size =
        |of: &Judgement, index: usize| Some(of.cases[index].detail()?.input.as_ref()?.size());
    let text = |of: &Judgement| {
        Page::plain_from(|page| case_in_full(page, of, &of.cases[shown], invocation))
    };
    let smaller =
        judgement.leading_failure().filter(|one| size(judgement, *one) < size(so_far, shown));
    let added = match smaller {
        Some(index) => Some(("A smaller input fails too", index)),
        None => {
            (text(judgement) != text(so_far)).then_some(("More about the first failure", shown))
        }
    };
    if let Some((title, index)) = added {
        page.section(2, Note, title);
        case_in_full(page, judgement, &judgement.cases[index], invocation);
    }
    case::clues(page, judgement);
}

fn case_in_full(
    page: &mut Page,
    judgement: &Judgement,
    case: &CaseResult,
    invocation: &Invocation,
) {
    let Some(detail) = case.detail() else { return };
    let has_failed = case.verdict.is_failure();
    page.gap();
    let name = if detail.is_named { format!(": {}", detail.name) } else { String::new() };
    let among = detail.generated.map(|count| match has_failed {
        false => format!(" ({})", counted(count, "generated input")),
        true => format!(" (found among {})", counted(count, "generated input")),
    });
    let title = format!("Case {}{name}", case.id);
    page.pieces(2, [(Strong, title), (Faint, among.unwrap_or_default())]);
    case::fields(page, 4, judgement, case, ["expected", "actual"]);
    if has_failed {
        let reveal = if case.hidden { " --reveal" } else { "" };
        let only = format!("--case {}{reveal}", shell_quoted(&case.id));
        let command = invocation.command_for(judgement, "check", &only);
        page.field(4, "rerun", single(Command, command));
    }
}

pub(super) fn below_headline(page: &mut Page, judgement: &Judgement, invocation: &Invocation) {
    if without_cases(page, judgement) {
        return;
    }
    let cases = &judgement.cases;
    let lone_pass = (cases.len() == 1 && judgement.verdict == Verdict::Accepted).then_some(0);
    let leading = judgement.leading_failure().or(lone_pass);
    if let Some(case) = leading.map(|index| &cases[index]).filter(|case| case.detail().is_some()) {
        case_in_full(page, judgement, case, invocation);
        if lone_pass.is_none() {
            case::clues(page, judgement);
        }
        page.gap();
    }
    other_cases(page, judgement, leading);
}

/// The failures apart from the one that is shown in full, and the score.
fn other_cases(page: &mut Page, judgement: &Judgement, leading: Option<usize>) {
    let cases = &judgement.cases;
    let others = cases.iter().enumerate().filter(|(index, _)| Some(*index) != leading);
    let failures = others.map(|(_, case)| case).filter(|case| case.verdict.is_failure());
    let failures = failures.filter(|case| !case.is_style());
    let (mut unbuilt, failures): (Vec<_>, Vec<_>) =
        failures.partition(|case| case.unbuilt().is_some());
    other_failures(page, &failures, leading.is_some());
    unbuilt.dedup_by_key(|case| &case.group);
    unbuilt.retain(|case| leading.is_none_or(|index| cases[index].group != case.group));
    for case in unbuilt {
        let hidden = if case.detail().is_none() { " (hidden)" } else { "" };
        page.section(2, Strong, &format!("Group {}{hidden}: compile error", case.group));
        page.paragraph(4, &case.unbuilt().unwrap_or_default());
        page.gap();
    }
    style::faults(page, judgement);
    summary(page, judgement);
}

fn other_failures(page: &mut Page, others: &[&CaseResult], after_one: bool) {
    if others.is_empty() {
        return;
    }
    let only_hidden = "Only hidden cases fail, so their inputs are not shown";
    page.section(2, Strong, if after_one { "Also failing" } else { only_hidden });
    let row = |case: &&CaseResult| {
        let name = case.detail().map_or("(hidden)".to_owned(), |detail| clipped(&detail.name, 50));
        vec![(Plain, case.id.clone()), (Plain, case.verdict.words().to_owned()), (Faint, name)]
    };
    page.table(4, &others.iter().take(MOST_OTHER_FAILURES).map(row).collect::<Vec<Line>>());
    if others.len() > MOST_OTHER_FAILURES {
        page.line(4, Faint, &format!("and {} more", grouped(others.len() - MOST_OTHER_FAILURES)));
    }
    page.gap();
}

fn summary(page: &mut Page, judgement: &Judgement) {
    let count = |verdict| judgement.cases.iter().filter(|case| case.verdict == verdict).count();
    let score = |score: Option<f64>, most: f64| {
        format!("{}/{}", rounded(score.unwrap_or(0.0)), rounded(most))
    };
    let passed = grouped(count(Verdict::Accepted));
    let total = counted(judgement.cases.len(), "case");
    let solution = judgement.solution.as_deref().unwrap_or_default();
    let solution = if solution == "." { "The project" } else { solution };
    let is_scored = judgement.max_score > 0.0;
    let mut line = format!("{solution} passed {passed} of {total}.");
    if is_scored {
        line += &format!(" Score: {}", score(judgement.score, judgement.max_score));
    }
    page.line(2, Plain, &line);
    if is_scored && judgement.verdict != Verdict::Accepted && judgement.groups.len() > 1 {
        let groups = judgement.groups.iter();
        let groups = groups.map(|one| format!("{} {}", one.name, score(one.score, one.max_score)));
        let groups: Vec<String> = groups.collect();
        let rows = groups.chunks(4).flat_map(|row| single(Plain, row.join(", ")));
        page.field(2, "By group:", rows.collect());
    }
    if count(Verdict::Skipped) > 0 {
        let cases = counted(count(Verdict::Skipped), "case");
        let why = match judgement.give_up {
            GiveUp::ToSaveTime(_) => "to save time, after failures that settled or slowed the run.",
            _ => "after three time-outs; `--format json` runs them all.",
        };
        page.line(2, Note, &format!("Skipped {cases} {why}"));
    }
    let usages = || judgement.details().filter_map(|detail| Some(&detail.attempt.as_ref()?.usage));
    if let (Verdict::Accepted, 2.., Some(memory)) =
        (judgement.verdict, judgement.cases.len(), usages().map(|usage| usage.memory_kib).max())
    {
        let time = duration(usages().map(|usage| usage.time_ms).fold(0.0, f64::max));
        let limit = duration(judgement.limits.time_ms as f64);
        let memory = format!("{} of {} MiB", mebibytes(memory), judgement.limits.memory_mib);
        page.line(2, Faint, &format!("Slowest case: {time} of {limit}. Most memory: {memory}."));
    }
}

/// The last line when several problems were judged.
pub fn total(page: &mut Page, judgements: &[Judgement]) {
    let accepted =
        judgements.iter().filter(|judgement| judgement.verdict == Verdict::Accepted).count();
    let score: Option<f64> = judgements.iter().map(|judgement| judgement.score).sum();
    let most = rounded(judgements.iter().map(|judgement| judgement.max_score).sum());
    let score = score.map(|score| format!(" Score: {}/{most}", rounded(score))).unwrap_or_default();
    let problems = counted(judgements.len(), "problem");
    page.line(0, Strong, &format!("{accepted} of {problems} accepted.{score}"));
    if let Some(hidden) = hidden_points(judgements.iter().map(|one| one.hidden_points).sum()) {
        page.line(0, Note, &hidden);
    }
}

pub fn run(page: &mut Page, judgement: &Judgement) {
    let Some(detail) = judgement.details().next() else {
        verdict_heading(page, judgement);
        without_cases(page, judgement);
        return;
    };
    let title = &judgement.title;
    match (judgement.verdict, &detail.expected) {
        (Verdict::Accepted, Some(_)) => {
            heading(page, true, &format!("{title}: right for this input"))
        }
        (Verdict::Accepted, None) => {
            page.line(0, Strong, &format!("{title}: not checked, as there is no reference"))
        }
        _ => verdict_heading(page, judgement),
    }
    case::fields(page, 2, judgement, &judgement.cases[0], ["expected", "yours"]);
}

/// `subject` is the solution that was stressed, with no cases.
pub fn stress(
    page: &mut Page,
    subject: &Judgement,
    report: &StressReport,
    reach: Reach,
    saved: Option<&str>,
    invocation: &Invocation,
) {
    let title = &subject.title;
    let tried = counted(report.tried, "input");
    let search = match reach {
        Reach::Exhaustive => "--exhaustive".to_owned(),
        Reach::Count(count) => format!("--seed {} --count {count}", report.seed),
    };
    let replay = single(Command, invocation.command_for(subject, "stress", &search));
    if let Some(judgement) = &report.counterexample
        && let Some(detail) = judgement.details().next()
    {
        let verdict = judgement.verdict.words();
        heading(page, false, &format!("{title}: {verdict}, found after trying {tried}"));
        let unshrunk = match detail.origin() {
            Some(_) => "The smallest failing input that was found",
            None => "An input that fails (shrinking it ran out of time)",
        };
        let label = if report.is_minimal {
            "An input that fails, shrunk as far as judge could"
        } else {
            unshrunk
        };
        page.section(2, Strong, label);
        case::fields(page, 4, judgement, &judgement.cases[0], ["expected", "actual"]);
        if let Some(pairs) = detail.input.as_ref().and_then(|input| input.for_shell()) {
            page.field(4, "rerun", single(Command, invocation.command_for(subject, "run", &pairs)));
        }
        page.field(4, "replay", replay);
        case::clues(page, judgement);
        page.gap();
        let how_to_save = "Replay it with `--save` to keep this input as a case of your own.";
        page.paragraph(2, saved.unwrap_or(how_to_save));
    } else if report.exhaustive {
        heading(page, true, &format!("{title}: correct on all {tried}"));
    } else {
        heading(page, true, &format!("{title}: no failure in {tried}"));
        let sample = match report.is_from_generators {
            true => "inputs of growing size from the problem's generators",
            false => "the smallest inputs, those at the bounds, and random ones",
        };
        page.paragraph(2, &format!("That is a sample, not a proof: {sample}."));
        page.field(2, "replay", replay);
    }
    if let Some(input) = &report.kept_state {
        page.section(2, Note, "Your solution keeps state between calls");
        let input = input.brief();
        page.paragraph(4, &format!("It failed on {input} after other calls in the same process, but passes it alone. That is no failure here, where a case is judged alone. Look for a `static` or a `thread_local!`."));
    }
}

pub fn doctor(page: &mut Page, findings: &[Finding], languages: &[Installed]) {
    for Finding { name, ok, detail, help } in findings {
        let mark = if *ok { (Good, "✓ ") } else { (Note, "! ") };
        page.pieces(0, [mark, (Strong, &format!("{name:13}")), (Plain, detail)]);
        help.iter().for_each(|help| page.paragraph(15, help));
    }
    page.section(0, Faint, "Languages; you need only those that you use");
    for Installed { name, ok, detail, help, .. } in languages {
        let (first, rest) = detail.split_once('\n').unwrap_or((detail, ""));
        let mark = if *ok { (Good, "✓ ") } else { (Faint, "- ") };
        page.pieces(0, [mark, (Strong, &format!("{name:12} ")), (Plain, first)]);
        page.block(15, rest);
        help.iter().for_each(|help| page.paragraph(15, help));
    }
    let summary = match findings.iter().filter(|finding| !finding.ok).count() {
        0 => "judge works here, with every protection.".to_owned(),
        count => format!("judge works here, but see the {} marked above.", counted(count, "line")),
    };
    page.section(0, Plain, &summary);
}
