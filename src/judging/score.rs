//! Points from verdicts.

use super::results::{GroupScore, Judgement, Verdict};
use crate::kit::formats::Scoring;
use crate::kit::{Group, Problem};

/// What a checker awards an accepted case, in place of all that it is worth.
#[derive(Debug, Clone, Copy)]
pub enum Credit {
    Share(f64),
    /// In the group's own points.
    Points(f64),
}

/// Fills in the scores. If only some of a group's cases were judged, it is worth their share.
pub(super) fn tally(problem: &Problem, judgement: &mut Judgement) {
    let size = |group: &Group| group.size() as f64;
    let worth =
        |group: &Group| if size(group) == 0.0 { 0.0 } else { group.points.unwrap_or(size(group)) };
    let total: f64 = problem.groups.iter().map(worth).sum();
    let scale = problem.points.filter(|_| total > 0.0).map_or(1.0, |points| points / total);
    let is_scored = judgement.verdict != Verdict::JudgeError;
    judgement.groups.clear();
    for cases in judgement.cases.chunk_by(|a, b| a.group == b.group) {
        let Some(group) = problem.groups.iter().find(|group| group.name == cases[0].group) else {
            continue;
        };
        let share = |count: f64| worth(group) * scale * (count / size(group));
        // In an all-or-nothing group, one failed case loses all of the group's points.
        let stake = worth(group) / if group.scoring == Scoring::All { 1.0 } else { size(group) };
        let parts = cases.iter().map(|case| match (case.verdict, case.credit) {
            (Verdict::Accepted, Some(Credit::Share(share))) => share,
            (Verdict::Accepted, Some(Credit::Points(points))) if points < stake => points / stake,
            (Verdict::Accepted, _) => 1.0,
            _ => 0.0,
        });
        let earned = share(match group.scoring {
            Scoring::Each => parts.sum(),
            Scoring::All => parts.fold(1.0, f64::min) * cases.len() as f64,
        });
        judgement.groups.push(GroupScore {
            name: group.name.clone(),
            score: is_scored.then_some(earned),
            max_score: share(cases.len() as f64),
        });
    }
    judgement.max_score = judgement.groups.iter().map(|group| group.max_score).sum();
    judgement.score =
        is_scored.then(|| judgement.groups.iter().filter_map(|group| group.score).sum());
}

/// A score as it is shown: to two decimals.
pub fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0 + 0.0
}
