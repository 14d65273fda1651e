//! A package's groups form a tree, but a kit's groups only add up. So a folder's score is rewritten
//! as a sum of parts, if that gives the same score for every solution.

use std::collections::HashSet;

use super::{Case, Folder};
use crate::import::package::Package;
use crate::kit::formats::Scoring;

/// The error when `Part::least` has no answer.
pub(super) const INEXACT_MIN: &str =
    "`min` over groups that give partial scores cannot be imported";

pub struct Part<'a> {
    /// The folder that gives it its name.
    pub folder: &'a Folder,
    pub cases: Vec<&'a Case>,
    /// Cases of other groups that must pass before this one earns anything.
    required: Vec<&'a Case>,
    pub points: f64,
    /// What averaging has multiplied the points by.
    pub scale: f64,
    pub scoring: Scoring,
}

impl<'a> Part<'a> {
    pub fn new(folder: &'a Folder, cases: Vec<&'a Case>, points: f64, scoring: Scoring) -> Self {
        Self { folder, cases, required: Vec::new(), points, scale: 1.0, scoring }
    }

    /// Judged, but worth nothing.
    pub fn free(folder: &'a Folder) -> Self {
        Self::new(folder, folder.all_cases(), 0.0, Scoring::Each)
    }

    /// The minimum of some scores, each a sum of parts. `None` unless each is all or nothing.
    pub fn least(folder: &'a Folder, scores: Vec<Vec<Self>>) -> Option<Self> {
        let totals = scores.iter().map(|parts| parts.iter().map(Self::worth).sum());
        let points = totals.fold(f64::INFINITY, f64::min);
        if points == 0.0 {
            return Some(Self::free(folder));
        }
        let mut least = Self::new(folder, Vec::new(), points, Scoring::All);
        for parts in scores {
            let [part] = <[Self; 1]>::try_from(parts).ok().filter(|[part]| part.is_whole())?;
            least.cases.extend(part.cases);
            least.required.extend(part.required);
        }
        Some(least)
    }

    pub fn worth(&self) -> f64 {
        self.points * self.scale
    }

    /// Whether any failure in it loses all of its points.
    pub fn is_whole(&self) -> bool {
        self.scoring == Scoring::All || self.cases.len() == 1
    }

    /// Makes its points depend on other cases, by judging them again. False if that cannot be done.
    #[must_use]
    pub fn require(&mut self, cases: &[&'a Case]) -> bool {
        if cases.is_empty() || self.points == 0.0 {
            return true;
        } else if !self.is_whole() {
            return false;
        }
        self.scoring = Scoring::All;
        self.required.extend(cases);
        true
    }

    /// The required cases, then its own. A required case that it already links to is not repeated.
    pub(super) fn with_required(&self, package: &Package) -> Vec<&'a Case> {
        let identity = |case: &'a Case| {
            (["in", "ans"].map(|end| package.origin(&case.file(end))), &case.flags)
        };
        let mut known: HashSet<_> = self.cases.iter().copied().map(identity).collect();
        let new = self.required.iter().filter(|case| known.insert(identity(case)));
        new.chain(&self.cases).copied().collect()
    }
}
