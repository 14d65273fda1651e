//! From judged marks to final ones: shared work, lateness and adjustments, in that order.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::adjustments::{Action, Adjustment, ByStudent};
use super::class::Student;
use super::picking::Pick;
use super::store::{Manifest, Mark, Record};
use crate::judging::score::rounded;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Score {
    #[serde(rename = "EX")]
    Excused,
    #[serde(untagged)]
    Points(f64),
}

impl Score {
    pub fn points(self) -> Option<f64> {
        if let Self::Points(points) = self { Some(rounded(points)) } else { None }
    }

    pub(super) fn rounded(self) -> Self {
        self.points().map_or(self, Self::Points)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.points() {
            Some(points) => points.fmt(f),
            None => f.write_str("EX"),
        }
    }
}

/// A problem's mark, or a total. `None` is a blank.
pub struct Cell {
    pub judged: Option<f64>,
    pub score: Option<Score>,
    /// What led from one to the other, in words that the student may read.
    pub steps: Vec<String>,
}

impl Cell {
    pub fn points(&self) -> Option<f64> {
        self.score?.points()
    }

    /// The steps, after the mark that they started from.
    pub fn history(&self) -> Option<String> {
        let judged = format!("judged {}", blank_or(self.judged.map(rounded)));
        (!self.steps.is_empty()).then(|| format!("{judged}; {}", self.steps.join("; ")))
    }

    fn change(&mut self, change: impl Fn(f64) -> f64) {
        if let Some(Score::Points(points)) = &mut self.score {
            *points = change(*points).max(0.0);
        }
    }

    fn note(&mut self, what: String, reason: &str) {
        self.steps.push(if reason.is_empty() { what } else { format!("{what}: {reason}") });
    }

    fn apply(&mut self, action: &Action, reason: &str) {
        let what = match *action {
            Action::Set(points) => {
                self.score = Some(Score::Points(points));
                format!("set to {points}")
            }
            Action::Add(added) => {
                self.change(|points| points + added);
                format!("{} {}", added.abs(), if added < 0.0 { "taken off" } else { "added" })
            }
            Action::Percent(kept) => {
                self.change(|points| points * kept / 100.0);
                format!("{kept}% kept")
            }
            Action::Excuse => {
                self.score = Some(Score::Excused);
                "excused".to_owned()
            }
            Action::OnTime | Action::UseFile(_) | Action::SameAs { .. } => return,
        };
        self.note(what, reason);
    }
}

pub(super) fn blank_or(mark: Option<f64>) -> String {
    mark.map_or("blank".to_owned(), |mark| mark.to_string())
}

/// One student's own results, without their bulky parts.
pub(super) struct Judged {
    student: String,
    marks: Vec<Mark>,
    notes: Vec<String>,
}

impl From<Record> for Judged {
    fn from(record: Record) -> Self {
        Self {
            student: record.student,
            marks: record.results.into_iter().map(|stored| stored.mark).collect(),
            notes: record.notes.into_iter().chain(record.roster_note).collect(),
        }
    }
}

pub struct Row {
    pub student: String,
    /// For each problem: the student whose work counts, its result, and the mark.
    pub authors: Vec<String>,
    pub marks: Vec<Mark>,
    pub cells: Vec<Cell>,
    pub total: Cell,
    pub is_late: bool,
    pub is_adjusted: bool,
    /// These may name other students.
    pub notes: Vec<String>,
}

struct Marker<'a> {
    manifest: &'a Manifest,
    adjustments: ByStudent<'a>,
    judged: HashMap<&'a str, &'a Judged>,
    handed: HashMap<&'a str, &'a Student>,
    late_on_the_roster: HashSet<&'a str>,
}

impl<'a> Marker<'a> {
    /// The adjustments of those whose work the student shares, and then the student's own. Each comes
    /// with the reason that this student may read.
    fn reaching(&self, student: &str, slug: Option<&str>) -> Vec<(&'a Adjustment, &'a str)> {
        let links = Vec::from_iter(self.adjustments.links(student, slug));
        let mut reaching = Vec::new();
        for link in links.iter().rev() {
            let is_a_team = link.row.is_none();
            for one in link.source().into_iter().flat_map(|source| self.adjustments.of(source)) {
                if one.row.is_some() && (is_a_team || one.action != Action::Excuse) {
                    reaching.push((*one, if is_a_team { &one.reason } else { "shared work" }));
                }
            }
        }
        reaching.extend(self.adjustments.of(student).iter().map(|one| (*one, &*one.reason)));
        reaching.retain(|(one, _)| one.covers(slug));
        reaching
    }

    /// The author, the result and the mark for one problem, and whether it counts as late.
    fn cell(&self, own: &'a Judged, index: usize) -> (&'a Judged, Cell, bool) {
        let slug = Some(self.manifest.problems[index].slug.as_str());
        let links = Vec::from_iter(self.adjustments.links(&own.student, slug));
        let author = links.last().and_then(|link| self.judged.get(link.source()?));
        let author = author.copied().unwrap_or(own);
        let judged = author.marks[index].score;
        let mut cell = Cell { judged, score: judged.map(Score::Points), steps: Vec::new() };
        if let Some(link) = links.first() {
            cell.note(format!("the work of {}", author.student), &link.reason);
        }
        let mut is_late = self.late_on_the_roster.contains(&*own.student)
            || self.handed.get(&*author.student).is_some_and(|one| match one.picks[index] {
                Pick::File { is_late, .. } => is_late,
                _ => one.is_late,
            });
        let reaching = self.reaching(&own.student, slug);
        for (one, reason) in &reaching {
            match &one.action {
                Action::UseFile(path) => cell.note(format!("{path} was judged"), reason),
                Action::OnTime if std::mem::take(&mut is_late) => {
                    cell.note("counted as on time".to_owned(), reason)
                }
                _ => {}
            }
        }
        let penalty = self.manifest.late_penalty;
        if is_late && penalty > 0.0 && judged.is_some_and(|judged| judged > 0.0) {
            cell.change(|points| points * (100.0 - penalty) / 100.0);
            cell.note(format!("{penalty}% taken off"), "late");
        }
        for (one, reason) in reaching.iter().filter(|(one, _)| one.problem.is_some()) {
            cell.apply(&one.action, reason);
        }
        (author, cell, is_late)
    }

    fn total(&self, student: &str, cells: &[Cell]) -> Cell {
        let counted = cells.iter().zip(&self.manifest.problems);
        let counted =
            Vec::from_iter(counted.filter(|(cell, _)| cell.score != Some(Score::Excused)));
        let points = |cell: &Cell| match cell.score {
            Some(Score::Points(points)) => Some(points),
            _ => None,
        };
        let sum: Option<f64> = counted.iter().map(|(cell, _)| points(cell)).sum();
        let judged = cells.iter().map(|cell| cell.judged).sum();
        let mut total = Cell { judged, score: sum.map(Score::Points), steps: Vec::new() };
        if counted.len() < cells.len() {
            let most: f64 = counted.iter().map(|(_, problem)| problem.max_score).sum();
            if most > 0.0 {
                total.change(|points| points / most * self.manifest.max_score());
                total.note("scaled up from the problems that were not excused".to_owned(), "");
            } else {
                total.score = Some(Score::Excused);
            }
        }
        for (one, reason) in self.reaching(student, None) {
            total.apply(&one.action, reason);
        }
        total
    }

    fn row(&self, own: &'a Judged) -> Row {
        let (mut authors, mut marks, mut cells, mut is_late) = (vec![], vec![], vec![], false);
        for index in 0..own.marks.len() {
            let (author, cell, late) = self.cell(own, index);
            authors.push(author.student.clone());
            marks.push(author.marks[index].clone());
            cells.push(cell);
            is_late |= late;
        }
        let slugs = self.manifest.problems.iter().map(|problem| Some(problem.slug.as_str()));
        let mut reaching = slugs.flat_map(|slug| self.reaching(&own.student, slug));
        let mut notes = own.notes.clone();
        let is_replaced = |(author, mark): (&String, &Mark)| {
            *author != own.student && mark.score.is_some_and(|score| score > 0.0)
        };
        for (_, mark) in authors.iter().zip(&own.marks).filter(|pair| is_replaced(*pair)) {
            let judged = blank_or(mark.score.map(rounded));
            notes.push(format!("their own {} was judged {judged}, and does not count", mark.slug));
        }
        Row {
            student: own.student.clone(),
            total: self.total(&own.student, &cells),
            is_adjusted: reaching.any(|(one, _)| one.row.is_some()),
            authors,
            marks,
            cells,
            is_late,
            notes,
        }
    }
}

pub(super) fn rows(manifest: &Manifest, results: &[Judged]) -> Vec<Row> {
    let on_the_roster = manifest.roster.iter().flat_map(|roster| &roster.rows);
    let marker = Marker {
        manifest,
        adjustments: ByStudent::new(&manifest.adjustments),
        judged: results.iter().map(|one| (&*one.student, one)).collect(),
        handed: manifest.handed.iter().map(|one| (&*one.name, one)).collect(),
        late_on_the_roster: on_the_roster
            .filter_map(|row| row.student.as_deref().filter(|_| row.is_late))
            .collect(),
    };
    results.iter().map(|own| marker.row(own)).collect()
}
