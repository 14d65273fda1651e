//! What `explain` shows a person.

use super::page::{Page, Tone::*, single};
use super::{Invocation, case, terminal};
use crate::check::Explanation;
use crate::explain::{Evidence, Obstacle, Repair, Search, Slip};
use crate::judging::{Judgement, Verdict};
use crate::kit::Problem;
use crate::words::{clipped, counted};

const MOST_LINE_CHARS: usize = 400;

/// What to look at, without giving the edit away.
pub(super) fn hint(slip: Slip) -> &'static str {
    match slip {
        Slip::Comparison => {
            "Check the comparisons. What should happen when the two sides are equal?"
        }
        Slip::Range => "Check where the range starts and ends.",
        Slip::Value => "Check each fixed value against the statement.",
        Slip::OffByOne => "Something here is off by one.",
        Slip::Sign => "Check the signs. Which values can be negative?",
        Slip::Arithmetic => "Check the arithmetic, and whether it can overflow.",
        Slip::Assignment => "Check the assignment. What should happen to the old value?",
        Slip::Condition => "Check the condition. Say in words when it should be true.",
        Slip::Variable => "Check that each name is the one that you mean.",
        Slip::Method => "Check that each method does what you need here.",
        Slip::Order => "Check the order that things are in.",
        Slip::Flow => "Check what runs next, and what is skipped.",
        Slip::Type => "Check that the type can hold every value.",
        Slip::Extra => "Something here is not needed.",
        Slip::Missing => "Something is missing here, or just before.",
    }
}

/// How the reader can see the edit.
pub enum Fix<'a> {
    Shown,
    ByCommand(&'a Invocation),
    ByKey(char),
    ByButton,
}

pub fn explanation(page: &mut Page, explanation: &Explanation, fix: Fix) {
    let Explanation { judgement, stressed, .. } = explanation;
    if judgement.verdict == Verdict::Accepted {
        return nothing_fails(page, explanation);
    }
    case::heading(page, false, &terminal::headline(judgement));
    if terminal::without_cases(page, judgement) {
        return;
    }
    if let Some(case) = judgement.leading_failure().map(|index| &judgement.cases[index]) {
        let title = match (stressed, case.detail().filter(|detail| detail.is_named)) {
            (Some(_), _) => "It passes every visible case, but not this input".to_owned(),
            (None, Some(detail)) => format!("Case {}: {}", case.id, detail.name),
            (None, None) => format!("Case {}", case.id),
        };
        page.section(2, Strong, &title);
        case::fields(page, 4, judgement, case, ["expected", "actual"]);
    }
    case::clues(page, judgement);
    page.gap();
    faulty_line(page, explanation, fix);
}

/// For a reader who has the report of `check` in view, so that its failing input is not repeated.
pub fn after_a_check(page: &mut Page, found: &Explanation, fix: Fix) {
    match found.stressed.is_none() && found.search.is_some() {
        true => faulty_line(page, found, fix),
        false => explanation(page, found, fix),
    }
}

fn faulty_line(page: &mut Page, Explanation { judgement, search, .. }: &Explanation, fix: Fix) {
    match search {
        Some(Search::Found(repair)) => found(page, judgement, repair, fix),
        Some(other) => page.paragraph(2, &without_repair(other).unwrap_or_default()),
        None => {}
    }
}

fn nothing_fails(page: &mut Page, explanation: &Explanation) {
    let Explanation { judgement, stressed, has_hidden_cases, .. } = explanation;
    case::heading(page, true, &format!("{}: nothing to explain", judgement.title));
    let solution = judgement.solution.as_deref().unwrap_or_default();
    let cases = counted(judgement.cases.len(), "visible case");
    let inputs = stressed.map(|count| format!(" and {}", counted(count, "generated input")));
    let hidden = if *has_hidden_cases { " Hidden cases play no part here." } else { "" };
    page.paragraph(2, &format!("{solution} passes {cases}{}.{hidden}", inputs.unwrap_or_default()));
}

fn found(page: &mut Page, judgement: &Judgement, repair: &Repair, fix: Fix) {
    let Repair { file, line, slip, before, after, cases, fresh_inputs, evidence } = repair;
    let code = |text: &str| clipped(text.trim(), MOST_LINE_CHARS);
    page.pieces(2, [(Note, format!("Look at line {line}")), (Faint, format!(" of {file}"))]);
    if let Fix::Shown = fix {
        page.pieces(4, [(Faint, format!("{line} - ")), (Bad, code(before))]);
        page.pieces(4, [(Faint, format!("{line} + ")), (Good, code(after))]);
    } else {
        page.pieces(4, [(Faint, format!("{line} | ")), (Plain, code(before))]);
    }
    page.paragraph(4, hint(*slip));
    page.gap();
    let edit = if let Fix::Shown = fix { "this edit" } else { "one small edit there" };
    let cases = counted(*cases, "visible case");
    let evidence = match (evidence, fresh_inputs) {
        (Evidence::ManyStored(count), _) => format!(
            ", with {} in all. This kit cannot make new inputs to try it on",
            counted(*count, "input")
        ),
        (_, 0) => String::new(),
        (_, count) => format!(" and {}", counted(*count, "new input")),
    };
    page.paragraph(2, &format!("With {edit}, your solution passes {cases}{evidence}."));
    match fix {
        Fix::Shown => page.paragraph(2, "Your file has not been changed."),
        Fix::ByKey(key) => page.paragraph(2, &format!("Press {key} again to see the edit.")),
        Fix::ByButton => {}
        Fix::ByCommand(invocation) => {
            let command = invocation.command_for(judgement, "explain", "--fix");
            page.field(2, "See it:", single(Command, command));
        }
    }
}

/// Follows a failed `check`, if `explain` could find a line.
pub fn pointer(page: &mut Page, problem: &Problem, judgement: &Judgement, invocation: &Invocation) {
    if could_find_a_line(problem, judgement) {
        let command = invocation.command_for(judgement, "explain", "");
        page.pieces(2, [(Plain, "To look for the faulty line: "), (Command, &command)]);
    }
}

pub fn could_find_a_line(problem: &Problem, judgement: &Judgement) -> bool {
    let has_input = judgement.details().any(|one| one.failure().is_some() && one.trial.is_some());
    let hidden_fails = judgement.cases.iter().any(|one| one.hidden && one.verdict.is_failure());
    let file = judgement.solution.as_deref().unwrap_or_default();
    let has_reference = problem.reference.is_some();
    let has_many_inputs = judgement.details().any(|one| one.generated.is_some());
    matches!(judgement.verdict, Verdict::Failed(_))
        && ((has_input && has_many_inputs) || ((has_input || hidden_fails) && has_reference))
        && Obstacle::of(problem, file).is_none()
}

/// Why there is no line to show.
pub(super) fn without_repair(search: &Search) -> Option<String> {
    let why = match search {
        Search::Found(_) => return None,
        Search::NotFound { tried, is_complete } => {
            let cut = if *is_complete { "" } else { " before the search reached its limit" };
            return Some(format!(
                "No small edit makes it right: judge tried {}{cut}. The mistake may be a missing step, more than one slip, or the approach itself. Work through the input above by hand.",
                counted(*tried, "edit")
            ));
        }
        Search::NotMade(Obstacle::TurnedOff) => "this problem has that turned off".to_owned(),
        Search::NotMade(Obstacle::Kind(kind)) => {
            format!("that works for function and class problems, and this is a {kind} problem")
        }
        Search::NotMade(Obstacle::Language) => "that works only for Rust".to_owned(),
        Search::NotMade(Obstacle::TooLittleEvidence) => {
            "this kit cannot make new inputs with their answers, and has too few cases to tell a right edit from one that only fits them".to_owned()
        }
        Search::NotMade(Obstacle::Unreadable(why)) => why.clone(),
    };
    Some(format!("judge did not look for the faulty line: {why}."))
}
