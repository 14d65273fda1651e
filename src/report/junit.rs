//! JUnit XML, as GitLab and Jenkins read it: a suite for each problem and a test for each case.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::page::{Page, inert};
use super::{case, terminal};
use crate::error::Diagnostic;
use crate::judging::score::rounded;
use crate::judging::{CaseResult, Judgement, Verdict};

pub fn report(
    judgements: &[Judgement],
    errors: &[Diagnostic],
) -> Result<String, quick_junit::SerializeError> {
    let mut report = Report::new("judge");
    for judgement in judgements {
        let mut suite = TestSuite::new(text(&judgement.slug));
        if let Some(hidden) = terminal::hidden_points(judgement.hidden_points) {
            let points = rounded(judgement.hidden_points).to_string();
            suite.add_property(("hidden_points", points.as_str())).set_system_out(hidden);
        }
        // Nothing ran, and a suite of skipped tests would look like a pass.
        if judgement.cases.iter().all(|case| case.verdict == Verdict::Skipped) {
            let message = judgement.message().unwrap_or_default();
            let status = failed(judgement.verdict, judgement.verdict_words(), &message);
            suite.add_test_case(test(&judgement.slug, "solution", status));
        }
        suite.add_test_cases(judgement.cases.iter().map(|case| case_test(judgement, case)));
        report.add_test_suite(suite);
    }
    if !errors.is_empty() {
        let description = Page::plain_from(|page| terminal::errors(page, errors));
        let mut suite = TestSuite::new("judge");
        let status = failed(Verdict::JudgeError, &errors[0].message, &description);
        suite.add_test_case(test("judge", "errors", status));
        report.add_test_suite(suite);
    }
    report.to_string()
}

/// Safe for XML, and for the log that the XML may be printed in.
fn text(text: &str) -> String {
    let plain = Page::plain_from(|page| page.block(0, text));
    plain.trim_end().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn test(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(text(&inert(name)), status);
    test.set_classname(text(class));
    test
}

/// GitLab shows only the description, and Jenkins leads with the message.
fn failed(verdict: Verdict, message: &str, description: &str) -> TestCaseStatus {
    let kind = match verdict {
        Verdict::JudgeError => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    };
    let mut status = TestCaseStatus::non_success(kind);
    status
        .set_type(verdict.words())
        .set_message(text(&inert(message)))
        .set_description(text(&format!("{}\n{description}", verdict.words())));
    status
}

fn case_test(judgement: &Judgement, case: &CaseResult) -> TestCase {
    let detail = case.detail();
    let status = match case.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        verdict => {
            let mut page = Page::default();
            case::fields(&mut page, 0, judgement, case, ["expected", "actual"]);
            let message = case.message(judgement.limits);
            failed(verdict, message.as_deref().unwrap_or(verdict.words()), &page.plain())
        }
    };
    let name = format!("{}: {}", case.id, detail.map_or("(hidden)", |detail| &detail.name));
    let mut test = test(&judgement.slug, &name, status);
    if let Some(attempt) = detail.and_then(|detail| detail.attempt.as_ref()) {
        test.set_time(Duration::from_secs_f64(attempt.usage.time_ms / 1000.0));
    }
    test
}
