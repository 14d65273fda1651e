//! Fits a result on the screen, so that its top, which matters most, does not scroll away.

use crate::report::practice::track;
use crate::report::{Page, line_width};

/// `room` is in columns and rows. If there is too little, the end of `result` is left out.
pub(super) fn compose(result: &Page, below: &[&Page], room: Option<(usize, usize)>) -> Page {
    let joined = |mut page: Page| {
        below.iter().for_each(|part| page.append(part));
        page
    };
    let fits = |page: &Page| {
        let Some((columns, rows)) = room else { return true };
        let heights = page.lines().iter().map(|line| line_width(line).div_ceil(columns).max(1));
        // The cursor takes a row too.
        heights.sum::<usize>() < rows
    };
    let length = result.trimmed().lines().len();
    let cut = |kept: usize| {
        let mut top = result.top(kept);
        track::cut_short(&mut top, length - kept);
        joined(top)
    };
    let whole = joined(result.trimmed());
    let most = room.filter(|_| !fits(&whole)).map_or(0, |(_, rows)| length.min(rows));
    (1..most).rev().map(cut).find(fits).unwrap_or(whole)
}
