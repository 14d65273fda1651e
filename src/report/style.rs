//! What a person is shown of the cases of `[style]`.

use super::case::compiler_text;
use super::page::{Page, Tone::*};
use crate::judging::{Failure, Judgement};

/// While the answers are wrong, each tool gets only a line, so that they stay the main thing.
pub(super) fn faults(page: &mut Page, judgement: &Judgement) {
    let is_brief = judgement.leading_failure().is_some();
    for case in &judgement.cases {
        let Some(detail) = case.detail() else { continue };
        let Some(Failure::Style { summary, text, place }) = detail.failure() else { continue };
        let title = format!("Case {}: {}", case.id, detail.name);
        match text.as_ref().filter(|_| !is_brief) {
            Some(text) => {
                page.section(2, Strong, &title);
                compiler_text(page, 4, text);
                page.gap();
            }
            None => {
                let at = place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
                page.pieces(2, [(Strong, title), (Plain, format!(": {at}{summary}"))]);
            }
        }
    }
    if judgement.cases.iter().any(|case| case.is_style() && case.verdict.is_failure()) {
        page.gap();
    }
}
