//! GitHub Actions: annotations on the learner's lines, and a job summary.

use std::path::Path;

use super::page::{Page, inert};
use super::{Invocation, terminal};
use crate::error::Diagnostic;
use crate::judging::score::rounded;
use crate::judging::{Judgement, Verdict};
use crate::words::clipped;

/// GitHub shows ten errors for a step, cuts a message at 4,096 characters, and drops a whole
/// summary that is above 1 MiB.
const MOST_ANNOTATIONS: usize = 10;
const MOST_MESSAGE_CHARS: usize = 4000;
const MOST_SUMMARY_BYTES: usize = 900_000;

/// `root` is the folder that solutions are named from, as a path within the repository.
pub fn annotations(
    judgements: &[Judgement],
    errors: &[Diagnostic],
    root: &Path,
    invocation: &Invocation,
) -> String {
    let of_errors = errors.iter().map(|error| {
        let at = error.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        annotation(None, "judge", &format!("{at}{}", error.message))
    });
    let failed = judgements.iter().filter(|judgement| judgement.verdict != Verdict::Accepted);
    let of_failures = failed.map(|judgement| {
        let leading = judgement.leading_failure().and_then(|index| judgement.cases[index].detail());
        let of_style = judgement.first_failure().filter(|case| case.is_style());
        let leading = leading.or(of_style.and_then(|case| case.detail()));
        let blamed =
            leading.and_then(|detail| detail.failure()?.place()).or(judgement.place.as_ref());
        let label = blamed.map(|place| &place.file).or(judgement.solution.as_ref());
        let file = label.map(|label| match invocation.names_solution {
            true => label.clone(),
            false => root.join(label).display().to_string(),
        });
        let place = file.map(|file| (file, blamed.and_then(|place| place.line).unwrap_or(1)));
        let text = Page::plain_from(|page| terminal::below_headline(page, judgement, invocation));
        annotation(place, &terminal::headline(judgement), text.trim_matches('\n'))
    });
    of_errors.chain(of_failures).take(MOST_ANNOTATIONS).collect()
}

fn annotation(place: Option<(String, usize)>, title: &str, message: &str) -> String {
    let escaped = |text: &str| {
        text.split('\n').map(|line| inert(line).replace('%', "%25")).collect::<Vec<_>>().join("%0A")
    };
    let property = |text: &str| escaped(text).replace(':', "%3A").replace(',', "%2C");
    let place = place.map_or(String::new(), |(file, line)| {
        format!("file={},line={line},", property(file.trim_start_matches("./")))
    });
    let message = escaped(&clipped(message, MOST_MESSAGE_CHARS));
    format!("::error {place}title={}::{message}\n", property(title))
}

pub fn summary(judgements: &[Judgement], errors: &[Diagnostic], invocation: &Invocation) -> String {
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.into() };
    let mut summary = "## judge\n\n| Problem | Verdict | Score |\n|---|---|---|\n".to_owned();
    for judgement in judgements {
        let score = judgement.score.map_or("none".to_owned(), |score| {
            let hidden = terminal::hidden_points(judgement.hidden_points);
            let hidden = hidden.map(|hidden| format!(". {hidden}")).unwrap_or_default();
            format!("{} / {}{hidden}", rounded(score), rounded(judgement.max_score))
        });
        let title: String = inert(&judgement.title).chars().map(escaped).collect();
        summary += &format!("| {title} | {} | {score} |\n", judgement.verdict_words());
    }
    let errors = Page::plain_from(|page| terminal::errors(page, errors));
    let failed = judgements.iter().filter(|judgement| judgement.verdict != Verdict::Accepted);
    let failures = failed.map(|judgement| terminal::plain(judgement, invocation));
    for text in [errors].into_iter().chain(failures).filter(|text| !text.is_empty()) {
        // A fence longer than any run of backticks inside it cannot be closed from within.
        let fence =
            "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        if summary.len() + text.len() + 2 * fence.len() < MOST_SUMMARY_BYTES {
            summary += &format!("\n{fence}text\n{text}{fence}\n");
        }
    }
    summary
}
