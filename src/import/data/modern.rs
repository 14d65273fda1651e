//! Scores as the 2025-09 format gives them, and as its drafts did.

use super::USUAL_POINTS;
use super::parts::{INEXACT_MIN, Part};
use super::tree::{Case, Folder, Item};
use crate::error::Diagnostic;
use crate::import::package::Package;
use crate::import::yaml::Node;
use crate::kit::formats::Scoring;
use crate::words::clipped;

pub const KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    PassFail,
    Sum,
    Least,
}

/// `root` is the folder data/.
pub fn parts<'a>(
    package: &Package,
    root: &'a Folder,
    has_checker: bool,
) -> Result<Vec<Part<'a>>, Diagnostic> {
    let mut scorer = Scorer { package, has_checker, passed: Vec::new() };
    let mut parts = Vec::new();
    for folder in root.folders() {
        if folder.is_sample() {
            parts.push(Part::free(folder));
            scorer.passed.push((folder, folder.all_cases()));
        } else {
            let most = most(folder)?.unwrap_or(Some(USUAL_POINTS));
            parts.extend(scorer.score(folder, most, Mode::Sum)?);
        }
    }
    Ok(parts)
}

/// A key of the folder, or the same under `scoring`, where the drafts had it.
fn setting<'a>(folder: &'a Folder, key: &str, draft_key: &str) -> Option<&'a Node> {
    let scoring = || folder.get("scoring").and_then(|all| all.get(key).or(all.get(draft_key)));
    folder.get(key).or_else(scoring)
}

/// The folder's own `max_score`, if it has one. `Some(None)` means "unbounded".
fn most(folder: &Folder) -> Result<Option<Option<f64>>, Diagnostic> {
    let read = |node: &Node| match node.as_text() {
        Some("unbounded") => Ok(None),
        _ => node.number(0.0, 1e9).map(Some),
    };
    setting(folder, "max_score", "score").map(read).transpose()
}

/// A folder without settings is not a group. Its cases belong to its parent.
fn is_group(folder: &Folder) -> bool {
    folder.settings.is_some() || folder.folders().any(is_group)
}

struct Scorer<'a, 'p> {
    package: &'p Package,
    has_checker: bool,
    /// Each group so far, with every case that must pass for it to count as passed.
    passed: Vec<(&'a Folder, Vec<&'a Case>)>,
}

impl<'a> Scorer<'a, '_> {
    fn score(
        &mut self,
        folder: &'a Folder,
        most: Option<f64>,
        usual: Mode,
    ) -> Result<Vec<Part<'a>>, Diagnostic> {
        let modes = [("pass-fail", Mode::PassFail), ("sum", Mode::Sum), ("min", Mode::Least)];
        let mode = setting(folder, "score_aggregation", "aggregation")
            .map_or(Ok(usual), |node| node.choice(&modes))?;
        let requirement = setting(folder, "require_pass", "require-pass");
        let mut required = requirement.map_or(Ok(Vec::new()), |node| self.required(node))?;
        let has_groups = folder.folders().any(is_group);
        let mut parts = match most {
            _ if has_groups && mode != Mode::PassFail => self.groups(folder, most, mode)?,
            Some(points) => {
                let scoring = if mode == Mode::Sum { Scoring::Each } else { Scoring::All };
                vec![Part::new(folder, folder.all_cases(), points, scoring)]
            }
            None => {
                let message = "this group's score has no upper bound, and a kit's groups need one";
                return Err(folder.error(self.package, message).help("give it a `max_score`"));
            }
        };
        if let Some(node) = requirement
            && !parts.iter_mut().all(|part| part.require(&required))
        {
            let message = "a group that gives partial scores cannot depend on another here";
            return Err(node
                .error(message)
                .help("remove this line, or set `score_aggregation: pass-fail`"));
        }
        required.extend(folder.all_cases());
        self.passed.push((folder, required));
        Ok(parts)
    }

    fn groups(
        &mut self,
        folder: &'a Folder,
        total: Option<f64>,
        mode: Mode,
    ) -> Result<Vec<Part<'a>>, Diagnostic> {
        let refuse = |message: &str, help: &str| folder.error(self.package, message).help(help);
        if folder.items.iter().any(|item| matches!(item, Item::Case(_))) {
            let message = "this folder has both groups and cases, so its score is not defined";
            return Err(refuse(message, "move the cases into a group"));
        }
        let given: Vec<_> = folder.folders().map(most).collect::<Result<_, _>>()?;
        let claimed: f64 = given.iter().flatten().flatten().sum();
        let open = given.iter().filter(|most| most.is_none()).count() as f64;
        if let Some(total) = total.filter(|total| mode == Mode::Sum && claimed > total + 1e-6) {
            let message = format!(
                "the groups are worth {claimed} points, which is more than the {total} here"
            );
            return Err(refuse(&message, "raise `max_score` here, or lower it in the groups"));
        }
        // As in the format's drafts, groups without a `max_score` share the remaining points.
        let share =
            total.map(|total| if mode == Mode::Sum { (total - claimed) / open } else { total });
        let mut scores = Vec::new();
        for (inner, most) in folder.folders().zip(given) {
            scores.push(self.score(inner, most.unwrap_or(share), Mode::PassFail)?);
        }
        if mode == Mode::Sum || scores.len() == 1 {
            return Ok(scores.into_iter().flatten().collect());
        }
        // A checker's partial score is a fraction of its own group's points.
        let is_even = scores.iter().flatten().all(|part| part.points == scores[0][0].points);
        let least = Part::least(folder, scores).filter(|_| is_even || !self.has_checker);
        Ok(vec![least.ok_or_else(|| refuse(INEXACT_MIN, "use `sum` here, or `pass-fail`"))?])
    }

    fn required(&self, node: &Node) -> Result<Vec<&'a Case>, Diagnostic> {
        let mut cases = Vec::new();
        for name in node.words()? {
            let paths =
                ["data", "data/secret"].map(|top| format!("{top}/{}", name.trim_end_matches('/')));
            let found = self.passed.iter().find(|(folder, _)| paths.contains(&folder.path));
            match found {
                Some((_, theirs)) => cases.extend(theirs),
                None if name == "sample" => {}
                None => {
                    let message = format!("no earlier group is called `{}`", clipped(&name, 60));
                    return Err(node.error(message).help("name it as in `secret/group1`"));
                }
            }
        }
        // Without this, the list would double at each group that requires all the earlier ones.
        cases.sort_by(|a: &&Case, b| a.path.cmp(&b.path));
        cases.dedup_by(|a, b| a.path == b.path);
        Ok(cases)
    }
}
