//! The compiler's warnings that suggest a bug. Those about style are never asked for.

use serde::{Deserialize, Serialize};

use super::errors::expansions;
use super::layout::file_called;
use super::rustc::{self, Message};
use crate::kit::SourceSet;
use crate::words::clipped;

const MOST_WARNINGS: usize = 5;
/// The likeliest signs of a bug come first.
const LINTS: [&str; 11] = [
    "unconditional_panic",
    "unconditional_recursion",
    "arithmetic_overflow",
    "overflowing_literals",
    "unused_comparisons",
    "unused_must_use",
    "unreachable_patterns",
    "unreachable_code",
    "path_statements",
    "unused_assignments",
    "unused_variables",
];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub file: String,
    pub line: usize,
    pub message: String,
}

pub(super) fn flags() -> impl Iterator<Item = String> {
    LINTS.iter().map(|lint| format!("--force-warn={lint}"))
}

/// Those in the learner's own files, from what a build printed.
pub(super) fn read(printed: &str, sources: &SourceSet) -> Vec<Warning> {
    let warning = |message: Message| {
        let rank = LINTS.iter().position(|lint| message.has_code(&[lint]))?;
        let span = message.spans.iter().find(|span| span.is_primary)?;
        let (file, line) = expansions(span)
            .find_map(|span| Some((file_called(sources, &span.file_name)?, span.line_start)))?;
        // In code that is not written yet, nothing is used and what follows is never reached.
        let is_unwritten =
            message.has_code(&["unreachable_code", "unused_assignments", "unused_variables"])
                && ["todo!(", "unimplemented!("].iter().any(|mark| file.text.contains(mark));
        let message = clipped(&message.message, 200);
        (!is_unwritten).then(|| (rank, Warning { file: file.label.clone(), line, message }))
    };
    let mut ranked = Vec::from_iter(rustc::messages(printed).filter_map(warning));
    ranked.sort_by_key(|(rank, warning)| (*rank, warning.line));
    ranked.dedup();
    ranked.into_iter().take(MOST_WARNINGS).map(|(_, warning)| warning).collect()
}
