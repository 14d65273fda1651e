//! Gradescope's results.json: a test for each problem's report, and a scored one for each group.

use serde_json::{Value, json};

use super::json::Header;
use super::{Invocation, Page, terminal};

use crate::judging::score::rounded;
use crate::judging::{Judgement, Verdict};

pub fn results(judgements: &[Judgement], header: &Header, invocation: &Invocation) -> Value {
    let errors = &header.errors;
    let mut page = Page::default();
    terminal::warnings(&mut page, &header.warnings);
    // The default format renders HTML, which would swallow `Vec<i32>` and obey `<script>`.
    let mut results = json!({"output_format": "text", "test_output_format": "text", "test_name_format": "text", "stdout_visibility": "hidden"});
    let score: Option<f64> = judgements.iter().map(|judgement| judgement.score).sum();
    match score.filter(|_| errors.is_empty()) {
        Some(score) => {
            results["output"] = page.plain().into();
            results["score"] = rounded(score).into();
            results["tests"] =
                judgements.iter().flat_map(|judgement| tests(judgement, invocation)).collect();
        }
        // With neither a score nor tests, Gradescope reports that the autograder failed.
        None => {
            terminal::errors(&mut page, errors);
            let apology = "This submission could not be scored. Please tell the course staff.";
            results["output"] = format!("{apology}\n\n{}", page.plain()).into();
        }
    }
    results
}

fn tests(judgement: &Judgement, invocation: &Invocation) -> Vec<Value> {
    let status = |passed| if passed { "passed" } else { "failed" };
    let whole = json!({
        "name": terminal::headline(judgement),
        "status": status(judgement.verdict == Verdict::Accepted),
        "output": terminal::plain(judgement, invocation),
    });
    let groups = judgement.groups.iter().map(|group| {
        let cases: Vec<_> =
            judgement.cases.iter().filter(|case| case.group == group.name).collect();
        let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        json!({
            "name": format!("{}: {}", judgement.title, group.name),
            "status": status(passed == cases.len()),
            "score": rounded(group.score.unwrap_or(0.0)),
            "max_score": rounded(group.max_score),
            "output": format!("{passed} of {} passed", crate::words::counted(cases.len(), "case")),
        })
    });
    [whole].into_iter().chain(groups).collect()
}
