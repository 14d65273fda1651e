//! A whole run's marks: how they changed, and which of them need a look.

use std::collections::{BTreeMap, BTreeSet};

use super::adjustments::{Action, Adjustment, Baseline};
use super::class::Presence;
use super::marks::{self, Cell, Judged, Row, Score, blank_or};
use super::store::Manifest;
use crate::error::Diagnostic;
use crate::judging::score::rounded;

pub struct Gradebook {
    pub manifest: Manifest,
    /// In order of name.
    pub rows: Vec<Row>,
    /// How many results this run had to work out.
    pub judged: usize,
}

impl Gradebook {
    pub(super) fn new(manifest: Manifest, results: &[Judged], judged: usize) -> Self {
        let rows = marks::rows(&manifest, results);
        let mut book = Self { manifest, rows, judged };
        let now = Vec::from_iter(book.manifest.adjustments.iter().map(|one| book.baseline(one)));
        for (adjustment, now) in book.manifest.adjustments.iter_mut().zip(now) {
            adjustment.baseline = adjustment.baseline.or(now);
        }
        book
    }

    pub fn row(&self, student: &str) -> Option<&Row> {
        let found = self.rows.binary_search_by_key(&student, |row| &row.student);
        found.ok().map(|index| &self.rows[index])
    }

    /// The judged mark, if the adjustment is one that was decided by looking at it.
    fn baseline(&self, one: &Adjustment) -> Option<Baseline> {
        let is_a_number =
            matches!(one.action, Action::Set(_) | Action::Add(_) | Action::Percent(_));
        let row = self.row(&one.student).filter(|_| is_a_number && one.row.is_some())?;
        let mut slugs = self.manifest.problems.iter().map(|problem| &problem.slug);
        let index = slugs.position(|slug| one.problem.as_ref() == Some(slug));
        let cell = index.map_or(&row.total, |index| &row.cells[index]);
        Some(Baseline { judged: cell.judged.map(rounded) })
    }

    /// What to look at before an import, starting with each mark that it would lower.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let mut doubts = Vec::new();
        for listed in self.manifest.roster.iter().flat_map(|roster| &roster.rows) {
            let row = listed.student.as_ref().and_then(|student| self.row(student));
            if let Some((row, old)) = row.zip(listed.mark)
                && let Some(new) = row.total.points()
                && old.points().is_none_or(|old| new < old)
            {
                let verb = if old == Score::Excused { "change" } else { "lower" };
                let message = format!("importing would {verb} their mark from {old} to {new}");
                doubts.push(Diagnostic::new(format!("{}: {message}", row.student)));
            }
        }
        for one in &self.manifest.adjustments {
            let Adjustment { student, action, .. } = one;
            if let Some((then, now)) = one.baseline.zip(self.baseline(one))
                && then != now
            {
                let [then, now] = [then, now].map(|baseline| blank_or(baseline.judged));
                let what = one.problem.as_deref().unwrap_or("the total");
                let message = format!(
                    "{student}: {what} was judged {then} when it was adjusted, and is now judged {now}"
                );
                let help = "remove the row, or change its value or reason to confirm it";
                doubts.push(one.at_its_row(Diagnostic::new(message).help(help)));
            }
            let Some(row) = self.row(student).filter(|_| one.row.is_none()) else { continue };
            let judged = row.total.judged.filter(|judged| *judged > 0.0).map(rounded);
            doubts.extend(match (action, judged) {
                (Action::Set(mark), _) => Some(Diagnostic::new(format!(
                    "{student}: handed in nothing, and keeps the gradebook's {mark}"
                ))),
                (Action::Excuse, Some(judged)) if row.total.score == Some(Score::Excused) => Some(
                    Diagnostic::new(format!("{student}: stays excused, but was judged {judged}")),
                ),
                _ => None,
            });
        }
        let most = rounded(self.manifest.max_score());
        for row in self.rows.iter().filter(|row| row.total.points() > Some(most)) {
            let message = format!("{}: the total is above the maximum of {most}", row.student);
            doubts.push(Diagnostic::new(message));
        }
        doubts
    }

    /// For each problem, the groups of students whose own solutions are alike.
    pub fn copies(&self) -> Vec<(&str, Vec<&str>)> {
        let mut groups: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for row in &self.rows {
            for (mark, _) in row.marks.iter().zip(&row.authors).filter(|one| *one.1 == row.student)
            {
                if let Some(likeness) = &mark.likeness {
                    groups.entry((mark.slug.as_str(), likeness)).or_default().push(&row.student);
                }
            }
        }
        let groups = groups.into_iter().map(|((slug, _), students)| (slug, students));
        BTreeSet::from_iter(groups.filter(|(_, students)| students.len() > 1)).into_iter().collect()
    }

    /// How many students are here only because of an earlier run.
    pub fn carried(&self) -> usize {
        self.manifest.handed.iter().filter(|one| one.presence == Presence::Earlier).count()
    }

    /// By student, then by problem. A total is there, under "", only if it is not the sum.
    pub(super) fn scores(&self) -> Scores {
        let of_row = |row: &Row| {
            let cells = self.cells_of(row).filter(|(slug, cell)| has_a_row(slug, cell));
            let scores =
                cells.filter_map(|(slug, cell)| Some((slug.into(), cell.score?.rounded())));
            (row.student.clone(), scores.collect())
        };
        self.rows.iter().map(of_row).collect()
    }

    fn cells_of<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a str, &'a Cell)> {
        let slugs = self.manifest.problems.iter().map(|problem| problem.slug.as_str());
        slugs.zip(&row.cells).chain([("", &row.total)])
    }

    /// How the marks differ from `old`. A first run lists only how they differ from the judged ones.
    pub(super) fn changes(&self, old: Option<&Scores>) -> Vec<Change> {
        let change = |student: &str, slug: &str, old, cell: Option<&Cell>| Change {
            student: student.to_owned(),
            slug: slug.to_owned(),
            old,
            new: cell.and_then(|cell| cell.score).map(Score::rounded),
            reason: cell.and_then(Cell::history),
        };
        let Some(old) = old else {
            let cells =
                self.rows.iter().flat_map(|row| self.cells_of(row).map(move |one| (row, one)));
            let adjusted = cells.filter(|(_, (_, cell))| !cell.steps.is_empty());
            return Vec::from_iter(adjusted.map(|(row, (slug, cell))| {
                change(&row.student, slug, cell.judged.map(Score::Points), Some(cell))
            }));
        };
        let new = self.scores();
        let keys = old.iter().chain(&new);
        let keys =
            keys.flat_map(|(student, scores)| scores.keys().map(move |slug| (student, slug)));
        let compare = |(student, slug): (&String, &String)| {
            let before = old.get(student).and_then(|scores| {
                let sum = || scores.values().map(|score| score.points()).sum::<Option<f64>>();
                let is_summed = slug.is_empty() && scores.len() == self.manifest.problems.len();
                let total = is_summed.then(sum).flatten().map(|sum| Score::Points(rounded(sum)));
                scores.get(slug).copied().or(total)
            });
            let cell =
                self.row(student).and_then(|row| self.cells_of(row).find(|one| one.0 == slug));
            let change = change(student, slug, before, cell.map(|(_, cell)| cell));
            (change.old != change.new).then_some(change)
        };
        BTreeSet::from_iter(keys).into_iter().filter_map(compare).collect()
    }
}

fn has_a_row(slug: &str, cell: &Cell) -> bool {
    !slug.is_empty() || !cell.steps.is_empty()
}

pub(super) type Scores = BTreeMap<String, BTreeMap<String, Score>>;

pub struct Change {
    pub student: String,
    /// Empty for the total.
    pub slug: String,
    pub old: Option<Score>,
    pub new: Option<Score>,
    pub reason: Option<String>,
}
