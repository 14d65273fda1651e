//! Points from verdicts.

use super::results::{GroupScore, Judgement, Verdict};
use crate::kit::formats::Scoring;
use crate::kit::{Group, Problem};

/// Fills in the scores. If only some of a group's cases were judged, it is worth their share.
pub fn tally(problem: &Problem, judgement: &mut Judgement) {
    let size =
        |group: &Group| group.cases.iter().filter(|case| !case.is_withdrawn()).count() as f64;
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
        let share = |count: usize| worth(group) * scale * (count as f64 / size(group));
        let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        let earned =
            if group.scoring == Scoring::All && passed < cases.len() { 0.0 } else { share(passed) };
        judgement.groups.push(GroupScore {
            name: group.name.clone(),
            score: is_scored.then_some(earned),
            max_score: share(cases.len()),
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
