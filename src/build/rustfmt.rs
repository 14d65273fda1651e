//! Asks rustfmt whether a solution is laid out in the usual way.

use super::linters::Linted;
use super::{Builder, CompileError};
use crate::cancel::Cancel;
use crate::changes::Changes;
use crate::error::Result;
use crate::kit::Source;
use crate::words::{clipped, counted};

const MOST_LINES_SHOWN: usize = 30;
/// The tool's name, and a word as wide that means nothing to it. Swapping them undoes `#[rustfmt::skip]`.
const DISGUISE: [&str; 2] = ["rustfmt", "rustfmT"];

impl Builder {
    /// What rustfmt would change. Its editions differ a little, and either layout will do.
    pub fn layout_fault(
        &self,
        file: &Source,
        limit_ms: u64,
        cancel: Cancel,
    ) -> Result<Option<CompileError>> {
        let text = file.text.replace(DISGUISE[0], DISGUISE[1]);
        let mut changed = None;
        let mut cause = String::new();
        for edition in ["2024", "2021"] {
            match self.rustfmt(&text, edition, limit_ms, cancel)? {
                Linted::Finished(laid_out) if laid_out == text => return Ok(None),
                Linted::Finished(laid_out) => changed = changed.or(Some(laid_out)),
                Linted::Failed(printed) => cause = printed.replace("<stdin>", &file.label),
                Linted::PastLimit(error) => return Ok(Some(error)),
            }
        }
        Ok(Some(match changed {
            Some(laid_out) => difference(file, &laid_out.replace(DISGUISE[1], DISGUISE[0])),
            None => {
                let cause = clipped(cause.trim(), 1000);
                let summary = format!("rustfmt cannot lay out {}", file.label);
                let text = format!("error: {summary}\n{cause}");
                CompileError { text, ..CompileError::without_a_place(summary) }
            }
        }))
    }
}

fn difference(file: &Source, laid_out: &str) -> CompileError {
    let changes = Changes::in_lines([&file.text, laid_out]);
    let place = file.place((changes.first() + 1).min(file.text.lines().count()));
    let mut lines = Vec::from_iter(changes.unified().lines().map(|line| clipped(line, 200)));
    if lines.len() > MOST_LINES_SHOWN {
        let more = counted(lines.len() - MOST_LINES_SHOWN, "more line");
        lines.splice(MOST_LINES_SHOWN.., [format!("and {more}")]);
    }
    let summary = "rustfmt would lay this out differently".to_owned();
    let mut help = "help: run `rustfmt --edition 2024` on the file".to_owned();
    if file.text.contains("rustfmt::skip") || file.text.contains("rustfmt_skip") {
        help += ", without `rustfmt::skip`, which does not count here";
    }
    let text = format!("error: {summary}\n --> {place}\n{}\n{help}", lines.join("\n"));
    CompileError { text, place: Some(place), ..CompileError::without_a_place(summary) }
}
