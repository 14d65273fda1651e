//! Fits a result on the screen. Its top matters most, and that is what scrolling would lose.

use unicode_width::UnicodeWidthStr;

use super::rendered;
use crate::report::practice::track;

/// Where there is too little `room`, in columns and rows, the end of `result` gives way to `below`.
pub fn compose(result: &str, below: &[&str], room: Option<(usize, usize)>) -> String {
    let joined = |result: &str| {
        let parts = [result].into_iter().chain(below.iter().copied()).map(str::trim_end);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    };
    let Some((columns, rows)) = room else { return joined(result) + "\n" };
    let height = |text: &str| -> usize {
        let widths =
            text.lines().map(|line| anstream::adapter::strip_str(line).to_string().width());
        widths.map(|width| width.div_ceil(columns).max(1)).sum()
    };
    // The cursor takes a row too.
    if height(&joined(result)) < rows {
        return joined(result) + "\n";
    }
    let lines: Vec<&str> = result.trim_end().lines().collect();
    let cut = |kept: usize| {
        let rest = rendered(|page| track::cut_short(page, lines.len() - kept));
        joined(&format!("{}\n{rest}", lines[..kept].join("\n").trim_end()))
    };
    let fitting = (1..lines.len().min(rows)).rev().map(cut).find(|text| height(text) < rows);
    fitting.unwrap_or_else(|| joined(result)) + "\n"
}
