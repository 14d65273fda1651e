//! The file of appeals, extensions, excusals, misnamed files and teams that `--adjust` names.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::class::Class;
use super::matching::Matcher;
use super::roster::Roster;
use super::sheet::{Sheet, folded, number};
use crate::error::{Diagnostic, Error, Place, Result};
use crate::kit::text::Guesses;
use crate::kit::{Problem, files};
use crate::words::{did_you_mean, listed};

const ACTIONS: [&str; 7] = ["set", "add", "percent", "excuse", "on_time", "use_file", "same_as"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Adjustment {
    /// Its file and line. It has none if it follows from the roster.
    pub(super) row: Option<(String, usize)>,
    /// The student as the file names them, and as this run does.
    written: String,
    pub(super) student: String,
    /// Absent for the total.
    pub(super) problem: Option<String>,
    pub(super) action: Action,
    pub(super) reason: String,
    /// The judged mark when it was first applied.
    pub(super) baseline: Option<Baseline>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    pub(super) judged: Option<f64>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Set(f64),
    Add(f64),
    Percent(f64),
    Excuse,
    OnTime,
    UseFile(String),
    SameAs { written: String, student: String },
}

impl Action {
    fn read(name: &str, value: &str) -> Result<Self, Diagnostic> {
        let wanted = |what: &str| {
            let found = if value.is_empty() { "empty".to_owned() } else { format!("`{value}`") };
            Diagnostic::new(format!("the value of `{name}` must be {what}, but it is {found}"))
        };
        let within = |text: &str, low: f64, high: f64, what: &str| {
            number(text).filter(|found| (low..=high).contains(found)).ok_or_else(|| wanted(what))
        };
        let text = |what| (!value.is_empty()).then(|| value.to_owned()).ok_or_else(|| wanted(what));
        match folded(name).as_str() {
            "set" => within(value, 0.0, 1e9, "a mark of 0 or more").map(Self::Set),
            "add" => within(value, -1e9, 1e9, "a number of points").map(Self::Add),
            "percent" => {
                within(value.trim_end_matches('%'), 0.0, 100.0, "from 0 to 100").map(Self::Percent)
            }
            "excuse" => Ok(Self::Excuse),
            "ontime" => Ok(Self::OnTime),
            "usefile" => text("a path in the submission").map(Self::UseFile),
            "sameas" => text("a student or a team")
                .map(|written| Self::SameAs { written, student: String::new() }),
            _ => Err(Diagnostic::new(format!("`{name}` is not an action"))
                .help(format!("the actions are {}", listed(ACTIONS, "and")))),
        }
    }
}

pub fn read(path: &Path, guesses: &Guesses) -> Result<Vec<Adjustment>> {
    let is_header =
        |sheet: &Sheet| ["student", "problem", "action", "value"].iter().all(|one| sheet.has(one));
    let sheet = Sheet::read(path, guesses, is_header)?.ok_or_else(|| {
        let help = "start it with the row `student,problem,action,value,reason`";
        files::error(path, "this file has no header for adjustments", help)
    })?;
    let label = path.display().to_string();
    let adjustment = |(line, cells): &(usize, Vec<String>)| {
        let cell = |column| sheet.cell(cells, column).to_owned();
        let place = Place { line: Some(*line), ..Place::file(&label) };
        if cells.iter().skip(sheet.header.len()).any(|cell| !cell.is_empty()) {
            let error = Diagnostic::new("this row has more cells than the header");
            return Err(error.help("put quotes around a cell that has a comma").at(place).into());
        }
        Ok(Adjustment {
            row: Some((label.clone(), *line)),
            written: cell("student"),
            student: String::new(),
            problem: Some(cell("problem")).filter(|problem| !problem.is_empty()),
            action: Action::read(&cell("action"), &cell("value")).map_err(|why| why.at(place))?,
            reason: cell("reason"),
            baseline: None,
        })
    };
    Error::gather(sheet.rows.iter().map(adjustment))
}

impl Adjustment {
    pub(super) fn from_the_roster(student: &str, action: Action, reason: &str) -> Self {
        let (written, student) = (student.to_owned(), student.to_owned());
        let reason = reason.to_owned();
        Self { row: None, written, student, problem: None, action, reason, baseline: None }
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (&self.written, &self.problem, &self.action, &self.reason)
            == (&other.written, &other.problem, &other.action, &other.reason)
    }

    /// `None` stands for the total.
    pub(super) fn covers(&self, slug: Option<&str>) -> bool {
        self.problem.is_none() || self.problem.as_deref() == slug
    }

    pub(super) fn source(&self) -> Option<&str> {
        if let Action::SameAs { student, .. } = &self.action { Some(student) } else { None }
    }

    pub(super) fn at_its_row(&self, diagnostic: Diagnostic) -> Diagnostic {
        let Some((file, line)) = &self.row else { return diagnostic };
        diagnostic.at(Place { line: Some(*line), ..Place::file(file) })
    }

    pub(super) fn error(&self, error: Diagnostic) -> Error {
        self.at_its_row(error).into()
    }
}

/// Each student's adjustments, in order.
pub(super) struct ByStudent<'a>(HashMap<&'a str, Vec<&'a Adjustment>>);

impl<'a> ByStudent<'a> {
    pub fn new(all: &'a [Adjustment]) -> Self {
        let mut by_student: HashMap<_, Vec<_>> = HashMap::new();
        all.iter().for_each(|one| by_student.entry(&*one.student).or_default().push(one));
        Self(by_student)
    }

    pub fn of(&self, student: &str) -> &[&'a Adjustment] {
        self.0.get(student).map_or(&[], Vec::as_slice)
    }

    /// The `same_as` rows that lead from a student to the one who handed the work in. They never end
    /// if they form a circle.
    pub fn links(&self, student: &str, slug: Option<&str>) -> impl Iterator<Item = &'a Adjustment> {
        let link = move |student: &str| {
            self.of(student).iter().copied().rfind(|one| one.source().is_some() && one.covers(slug))
        };
        std::iter::successors(link(student), move |last| link(last.source()?))
    }
}

/// Finds the student and the problem of each row.
pub(super) fn resolve(
    adjustments: &mut [Adjustment],
    class: &Class,
    roster: Option<&Roster>,
    problems: &[Problem],
) -> Result<()> {
    let matcher = roster.map(Matcher::new);
    let student = |written: &str| {
        if class.student(written).is_some() {
            return Ok(written.to_owned());
        }
        let key = folded(written);
        let is_meant = |name: &String| !key.is_empty() && folded(name) == key;
        let in_class = class.students.iter().filter(|one| {
            [&one.name, &one.plain_name].into_iter().chain(&one.number).any(is_meant)
        });
        let rows = matcher.iter().flat_map(|matcher| matcher.named(written));
        let on_roster = rows.filter_map(|row| roster?.rows[*row].student.as_ref());
        let found = BTreeSet::from_iter(in_class.map(|one| &one.name).chain(on_roster));
        match Vec::from_iter(found)[..] {
            [only] => Ok(only.clone()),
            [] => {
                let usual =
                    "use a name from grades.csv or, with `--roster`, a login, id or address";
                let near = did_you_mean(written, class.students.iter().map(|one| &*one.name));
                Err(Diagnostic::new(format!("no student or team is called `{written}`"))
                    .help(near.unwrap_or(usual.to_owned())))
            }
            ref several => {
                Err(Diagnostic::new(format!("`{written}` could be {}", listed(several, "or")))
                    .help("use one of those names"))
            }
        }
    };
    let slugs = || listed(problems.iter().map(|problem| &problem.slug), "and");
    let problem = |written: &String| {
        let named = |name: fn(&Problem) -> &str| {
            problems.iter().find(|one| folded(name(one)) == folded(written))
        };
        let found = problems.iter().find(|one| one.slug == *written);
        let found = found.or(named(|one| &one.slug)).or(named(|one| &one.title));
        found.map(|one| one.slug.clone()).ok_or_else(|| {
            Diagnostic::new(format!("no problem called `{written}` is being graded"))
                .help(format!("this run has {}; leave the cell empty for the total", slugs()))
        })
    };
    let fill_in = |one: &mut Adjustment| -> Result<(), Diagnostic> {
        one.student = student(&one.written)?;
        one.problem = one.problem.as_ref().map(problem).transpose()?;
        match (&mut one.action, &one.problem, problems) {
            (Action::SameAs { written, student: source }, ..) => *source = student(written)?,
            (Action::UseFile(_), None, [only]) => one.problem = Some(only.slug.clone()),
            (Action::UseFile(_), None, _) => {
                let help = format!("this run has {}", slugs());
                return Err(Diagnostic::new("`use_file` needs a problem").help(help));
            }
            _ => {}
        }
        Ok(())
    };
    Error::gather(adjustments.iter_mut().map(|one| fill_in(one).map_err(|why| one.error(why))))?;
    Ok(())
}

pub(super) fn refuse_circles(adjustments: &[Adjustment], slugs: &[String]) -> Result<()> {
    let by_student = ByStudent::new(adjustments);
    let is_circular = |one: &&Adjustment| {
        let mut slugs = slugs.iter().map(|slug| Some(slug.as_str())).chain([None]);
        slugs.any(|slug| by_student.links(&one.student, slug).nth(adjustments.len()).is_some())
    };
    match adjustments.iter().filter(|one| one.row.is_some()).find(is_circular) {
        None => Ok(()),
        Some(one) => Err(one.error(
            Diagnostic::new(format!("the `same_as` rows from {} go in a circle", one.student))
                .help("the student who handed the work in needs no row"),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_spreadsheets_write_them() {
        let read = |name, value| Action::read(name, value).ok();
        assert!(read("Set", "7,5") == Some(Action::Set(7.5)));
        assert!(read("add", "'-2") == Some(Action::Add(-2.0)));
        assert!(read("add", "−2") == Some(Action::Add(-2.0)));
        assert!(read("percent", "80 %") == Some(Action::Percent(80.0)));
        assert!(read("on time", "") == Some(Action::OnTime));
        for (name, value) in [("set", "-1"), ("set", ""), ("add", "NaN"), ("percent", "101")] {
            assert!(read(name, value).is_none(), "{name} {value}");
        }
    }
}
