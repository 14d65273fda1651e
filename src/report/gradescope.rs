//! Gradescope's results.json: a test for each problem's report, and a scored one for each group.

use serde::Serialize;
use serde_json::{Value, json};

use super::json::Header;
use super::{Invocation, Page, terminal};

use crate::judging::score::rounded;
use crate::judging::{Judgement, Verdict};
use crate::words::{counted, listed};

/// When students see the results of hidden groups.
#[derive(Clone, Copy, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

#[derive(Default)]
pub struct Options {
    pub visibility: Visibility,
    /// The titles of the problems that have no result yet.
    pub unfinished: Vec<String>,
}

pub fn results(
    judgements: &[Judgement],
    header: &Header,
    invocation: &Invocation,
    options: &Options,
) -> Value {
    let Options { visibility, unfinished } = options;
    let errors = &header.errors;
    let mut page = Page::default();
    if !unfinished.is_empty() {
        let titles = listed(unfinished, "and");
        page.paragraph(0, &format!("The autograder ran out of time, so this score leaves out {titles}. Please tell the course staff."));
    }
    terminal::warnings(&mut page, &header.warnings);
    terminal::errors(&mut page, errors);
    // The default format renders HTML, which would swallow `Vec<i32>` and obey `<script>`.
    let mut results = json!({"output_format": "text", "test_output_format": "text", "test_name_format": "text", "stdout_visibility": "hidden"});
    let score: Option<f64> = judgements.iter().map(|judgement| judgement.score).sum();
    match score.filter(|_| errors.is_empty() || !unfinished.is_empty()) {
        Some(score) => {
            results["output"] = page.plain().into();
            results["score"] = rounded(score).into();
            results["tests"] =
                judgements.iter().flat_map(|one| tests(one, invocation, *visibility)).collect();
        }
        // With neither a score nor tests, Gradescope reports that the autograder failed.
        None => {
            let apology = "This submission could not be scored. Please tell the course staff.";
            results["output"] = format!("{apology}\n\n{}", page.plain()).into();
        }
    }
    results
}

fn tests(judgement: &Judgement, invocation: &Invocation, visibility: Visibility) -> Vec<Value> {
    let status = |passed| if passed { "passed" } else { "failed" };
    let is_withheld = visibility != Visibility::Visible;
    // Everyone sees this test at once, so its verdict and score must not tell of the others.
    let public = is_withheld.then(|| judgement.clone().without_hidden_cases());
    let public = public.as_ref().unwrap_or(judgement);
    let whole = json!({
        "name": terminal::headline(public),
        "status": status(public.verdict == Verdict::Accepted),
        "output": terminal::plain(public, invocation),
    });
    let groups = judgement.groups.iter().map(|group| {
        let cases: Vec<_> =
            judgement.cases.iter().filter(|case| case.group == group.name).collect();
        let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        let mut test = json!({
            "name": format!("{}: {}", judgement.title, group.name),
            "status": status(passed == cases.len()),
            "score": rounded(group.score.unwrap_or(0.0)),
            "max_score": rounded(group.max_score),
            "output": format!("{passed} of {} passed", counted(cases.len(), "case")),
        });
        if is_withheld && cases.iter().any(|case| case.hidden) {
            test["visibility"] = json!(visibility);
        }
        test
    });
    [whole].into_iter().chain(groups).collect()
}
