//! Scores as the legacy format's default grader gives them.

use super::parts::{INEXACT_MIN, Part};
use super::tree::{Case, Folder, Item};
use crate::error::Diagnostic;
use crate::import::metadata::Metadata;
use crate::import::notes::Notes;
use crate::import::package::Package;
use crate::import::yaml::Node;
use crate::kit::formats::Scoring;

pub const KEYS: [&str; 5] = ["on_reject", "grader_flags", "accept_score", "reject_score", "range"];
const MOST_POINTS: f64 = 1e9;

#[derive(Clone, Copy, PartialEq)]
enum Flag {
    Sum,
    Average,
    Least,
    Most,
    AnyError,
    AlwaysAccept,
    AcceptIfAny,
    IgnoreSample,
}

const FLAGS: [(&str, Flag); 10] = [
    ("sum", Flag::Sum),
    ("avg", Flag::Average),
    ("min", Flag::Least),
    ("max", Flag::Most),
    ("worst_error", Flag::AnyError),
    ("first_error", Flag::AnyError),
    ("no_errors", Flag::AnyError),
    ("always_accept", Flag::AlwaysAccept),
    ("accept_if_any_accepted", Flag::AcceptIfAny),
    ("ignore_sample", Flag::IgnoreSample),
];

/// When a folder counts as rejected. `on_reject: break` stops at the first rejected one.
#[derive(Clone, Copy, PartialEq)]
enum Rejects {
    Never,
    OnAnyFailure,
    Sometimes,
}

/// A folder's settings, each inherited unless it sets its own.
#[derive(Clone)]
struct Settings {
    stops: bool,
    flags: Vec<Flag>,
    accept_score: f64,
    reject_score: Option<Node>,
    best: Option<f64>,
}

impl Settings {
    fn changed_by(&self, node: Option<&Node>) -> Result<Self, Diagnostic> {
        let mut own = self.clone();
        let get = |key| node.and_then(|node| node.get(key));
        if let Some(node) = get("on_reject") {
            own.stops = node.choice(&[
                ("break", true),
                ("continue", false),
                ("first_error", true),
                ("worst_error", true),
                ("grade", false),
            ])?;
        }
        if let Some(node) = get("grader_flags") {
            own.flags = flags(node)?;
        }
        if let Some(node) = get("accept_score") {
            own.accept_score = node.number(0.0, MOST_POINTS)?;
        }
        if let Some(node) = get("reject_score") {
            own.reject_score = node.number(0.0, 0.0).is_err().then(|| node.clone());
        }
        if let Some(node) = get("range") {
            let best = node.words()?.get(1).and_then(|word| word.parse().ok());
            own.best = best.filter(|best| (0.0..=MOST_POINTS).contains(best));
        }
        Ok(own)
    }

    fn last_of(&self, modes: &[Flag]) -> Flag {
        self.flags.iter().rfind(|flag| modes.contains(flag)).copied().unwrap_or(modes[0])
    }

    fn mode(&self) -> Flag {
        self.last_of(&[Flag::Sum, Flag::Average, Flag::Least, Flag::Most])
    }

    fn rejects(&self, inner: &[Rejects]) -> Rejects {
        let all = |wanted| inner.iter().all(|one| *one == wanted);
        let forgives = self.flags.contains(&Flag::AcceptIfAny) && inner.len() > 1;
        if all(Rejects::Never)
            || self.last_of(&[Flag::AnyError, Flag::AlwaysAccept]) == Flag::AlwaysAccept
        {
            Rejects::Never
        } else if all(Rejects::OnAnyFailure) && !forgives {
            Rejects::OnAnyFailure
        } else {
            Rejects::Sometimes
        }
    }
}

fn flags(node: &Node) -> Result<Vec<Flag>, Diagnostic> {
    node.words()?.iter().map(|word| node.choose(word, &FLAGS)).collect()
}

/// Refuses a pass-fail package that accepts a solution which fails a secret case.
pub(super) fn check_verdicts(folder: &Folder, notes: &mut Notes) -> Result<(), Diagnostic> {
    if let Some(node) = folder.get("grader_flags") {
        let flags = flags(node)?;
        let forgives = flags.contains(&Flag::AlwaysAccept) || flags.contains(&Flag::AcceptIfAny);
        if forgives && !folder.is_sample() {
            let message =
                "this accepts a solution that fails some cases, but judge never accepts one";
            return Err(node
                .error(message)
                .help("remove the flag, or give the package `type: scoring`"));
        } else if forgives || flags.contains(&Flag::IgnoreSample) {
            notes.leave(
                node.path(),
                "`grader_flags`: the samples earn nothing, but they count towards the verdict",
            );
        }
    }
    folder.folders().try_for_each(|inner| check_verdicts(inner, notes))
}

pub fn parts<'a>(
    package: &Package,
    metadata: &Metadata,
    root: &'a Folder,
    notes: &mut Notes,
) -> Result<Vec<Part<'a>>, Diagnostic> {
    let grading = metadata.file.get("grading").or(metadata.file.get("scoring"));
    if let Some(objective) = grading.and_then(|grading| grading.get("objective"))
        && objective.choice(&[("max", false), ("min", true)])?
    {
        let help = "make the package's scores higher for better solutions";
        let message = "judge does not support problems where a lower score is better";
        return Err(objective.error(message).help(help));
    }
    let usual = Settings {
        stops: true,
        flags: Vec::new(),
        accept_score: 1.0,
        reject_score: None,
        best: None,
    };
    // Before testdata.yaml, these keys were in problem.yaml.
    let above = usual.changed_by(grading)?;
    let grader = Grader { package, validator_scores: metadata.validator_scores };
    let (parts, _) = grader.score(root, &above)?;
    let total: f64 = parts.iter().map(Part::worth).sum();
    let best = above.changed_by(root.settings.as_ref())?.best;
    if let Some(best) = best.filter(|best| (best - total).abs() > 1e-6) {
        let message = format!("the groups are worth {total} points, but `range` goes to {best}");
        let help = "check `points` in each group.toml";
        notes.warnings.push(root.error(package, &message).help(help));
    }
    Ok(parts)
}

struct Grader<'p> {
    package: &'p Package,
    validator_scores: bool,
}

impl Grader<'_> {
    fn score<'a>(
        &self,
        folder: &'a Folder,
        above: &Settings,
    ) -> Result<(Vec<Part<'a>>, Rejects), Diagnostic> {
        let settings = above.changed_by(folder.settings.as_ref())?;
        let mut scores = Vec::new();
        let mut rejections = Vec::new();
        let mut unscored = None;
        for item in &folder.items {
            let (parts, rejects) = match item {
                Item::Case(case) => {
                    (vec![self.case(folder, case, &settings)?], Rejects::OnAnyFailure)
                }
                Item::Folder(inner)
                    if inner.is_sample() && settings.flags.contains(&Flag::IgnoreSample) =>
                {
                    unscored = Some(Part::free(inner));
                    continue;
                }
                Item::Folder(inner) => self.score(inner, &settings)?,
            };
            scores.push(parts);
            rejections.push(rejects);
        }
        let refuse =
            |message: &str, help: &str| Err(folder.error(self.package, message).help(help));
        let mode = settings.mode();
        let count = scores.len();
        let has_points = scores.iter().flatten().any(|part| part.points > 0.0);
        let mut parts = if mode == Flag::Least && (count > 1 || folder.folders().next().is_none()) {
            let is_even = scores.iter().flatten().all(|part| part.scale == 1.0);
            // If grading stops at a group with partial points, the later groups do not count in the
            // minimum.
            let is_partial = |parts: &Vec<Part>| {
                parts.iter().any(|part| part.points > 0.0 && !(parts.len() == 1 && part.is_whole()))
            };
            let is_exact = (is_even || !self.validator_scores)
                && !(settings.stops && scores.iter().rev().skip(1).any(is_partial));
            match Part::least(folder, scores).filter(|_| is_exact) {
                Some(part) => vec![part],
                None => return refuse(INEXACT_MIN, "use `sum` here, or `min` in those groups too"),
            }
        } else if mode == Flag::Most && count > 1 && has_points {
            let message = "`max` cannot be imported: a kit adds up the scores of its groups";
            return refuse(message, "use `sum`, `avg` or `min`");
        } else if settings.stops && !self.stop_early(folder, &mut scores, &rejections, mode) {
            let message = "this stops scoring at the first failure, which cannot be imported: a kit scores every case";
            let help = format!(
                "set `on_reject: continue` in {}/testdata.yaml, or `grader_flags: min` for all or nothing",
                folder.path
            );
            return refuse(message, &help);
        } else {
            added(folder, scores)
        };
        if mode == Flag::Average {
            parts.iter_mut().for_each(|part| part.scale /= count as f64);
        }
        parts.splice(..0, unscored);
        Ok((parts, settings.rejects(&rejections)))
    }

    fn case<'a>(
        &self,
        folder: &'a Folder,
        case: &'a Case,
        settings: &Settings,
    ) -> Result<Part<'a>, Diagnostic> {
        if let Some(node) = &settings.reject_score {
            return Err(node
                .error("a failed case is always worth 0 here")
                .help("set `reject_score: 0`"));
        }
        let points = match (self.validator_scores, settings.best) {
            (false, _) => settings.accept_score,
            (true, Some(best)) if settings.mode() == Flag::Sum => best / folder.items.len() as f64,
            (true, Some(best)) => best,
            (true, None) => {
                let message =
                    "the validator's scores have no upper bound, and a kit's groups need one";
                let help =
                    format!("give it in {}/testdata.yaml, as in `range: 0 100`", folder.path);
                return Err(folder.error(self.package, message).help(help));
            }
        };
        Ok(Part::new(folder, vec![case], points, Scoring::Each))
    }

    /// Makes each score depend on the groups before it. False if that would not be exact.
    fn stop_early<'a>(
        &self,
        folder: &'a Folder,
        scores: &mut [Vec<Part<'a>>],
        rejections: &[Rejects],
        mode: Flag,
    ) -> bool {
        let mut all_but_last = rejections.iter().rev().skip(1);
        if mode == Flag::Average && all_but_last.any(|rejects| *rejects != Rejects::Never) {
            // Stopping early would change how many scores are averaged.
            return scores.iter().flatten().all(|part| part.points == 0.0);
        }
        // If the validator gives scores, copied cases would add their scores too.
        let has_cases = folder.folders().count() < folder.items.len();
        let mut can_copy = !self.validator_scores && !has_cases;
        let mut before = Vec::new();
        for (parts, rejects) in scores.iter_mut().zip(rejections) {
            let own: Vec<&Case> = parts.iter().flat_map(|part| part.cases.clone()).collect();
            let mut earning =
                parts.iter_mut().filter(|part| part.points > 0.0 && !before.is_empty());
            if !earning.all(|part| can_copy && part.require(&before)) {
                return false;
            }
            can_copy &= *rejects != Rejects::Sometimes;
            before.extend(own.into_iter().filter(|_| *rejects != Rejects::Never));
        }
        true
    }
}

/// The sum of some scores. A folder's own cases are worth the same, so they make one part.
fn added<'a>(folder: &Folder, scores: Vec<Vec<Part<'a>>>) -> Vec<Part<'a>> {
    let mut parts: Vec<Part> = Vec::new();
    for part in scores.into_iter().flatten() {
        let is_own = |part: &Part| part.folder.path == folder.path;
        match parts.iter_mut().rfind(|known| is_own(&part) && is_own(known)) {
            Some(known) => {
                known.cases.extend(part.cases);
                // Adding a tenth ten times would not give 1.
                known.points = part.points * known.cases.len() as f64;
            }
            None => parts.push(part),
        }
    }
    parts
}
