//! Reads a problem's case files.

use serde::Serialize;

use super::document::{Document, Node, Section};
use super::formats::{CaseFile, CaseTable, GeneratedTable, Scoring, WrittenTable};
use super::loader::check_amount;
use super::test_files::{self, Cases};
use super::{Data, GROUP_FILE, Given, Kit, Linter, Problem, Series, SourceSet, data, files};
use crate::blob::Blob;
use crate::error::{Diagnostic, Error, Place, Result};
use crate::hidden::Guarded;
use crate::words::grouped;

/// The learner's own group: worth no points and never exported.
pub const OWN_GROUP: &str = "mine";
pub const MOST_CASES: usize = 100_000;
const MOST_GENERATED: usize = 1_000_000;

pub struct Group {
    pub name: String,
    /// Its file or folder.
    pub label: String,
    pub points: Option<f64>,
    pub scoring: Scoring,
    pub hidden: bool,
    /// Those that replace the problem's.
    pub flags: Option<Vec<String>>,
    pub cases: Cases,
    /// In a tests problem, its file of `#[test]`s.
    pub tests: Option<Guarded<SourceSet>>,
}

pub struct Case {
    /// In its group, from 1.
    pub position: usize,
    pub name: Option<String>,
    pub why: Option<String>,
    /// Whether it is there to test time or memory.
    pub is_about_limits: bool,
    pub place: Place,
    pub body: Body,
}

pub enum Body {
    Single(Box<Example>),
    /// It has no input: a tool reads the solution.
    Style(Linter),
    Generated(Recipe),
    Series(Box<Series>),
    /// Generated inputs, written out for a kit with no reference.
    Written(Vec<Example>),
    Withdrawn(String),
}

/// An input that someone gave, with its answer if they gave that too.
#[derive(Clone)]
pub struct Example {
    pub input: Data,
    pub expected: Option<Data>,
    /// For the comparison or the checker.
    pub flags: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Recipe {
    pub smallest: usize,
    pub boundary: usize,
    pub random: usize,
    pub seed: u64,
}

impl Group {
    pub fn case_id(&self, position: usize) -> String {
        format!("{}/{position}", self.name)
    }

    /// How many cases it has, not counting those that are withdrawn.
    pub fn size(&self) -> usize {
        self.cases.tell(|cases| cases.iter().filter(|case| !case.is_withdrawn()).count())
    }

    pub fn is_folder(&self) -> bool {
        self.label.ends_with(&format!("/{}", self.name))
    }
}

impl Case {
    pub fn is_withdrawn(&self) -> bool {
        matches!(self.body, Body::Withdrawn(_))
    }

    pub fn is_generated(&self) -> bool {
        matches!(self.body, Body::Generated(_) | Body::Series(_) | Body::Written(_))
    }

    pub fn series(&self) -> Option<&Series> {
        if let Body::Series(series) = &self.body { Some(series) } else { None }
    }

    /// The inputs that the file spells out.
    pub fn examples(&self) -> &[Example] {
        match &self.body {
            Body::Single(example) => std::slice::from_ref(&**example),
            Body::Written(examples) => examples,
            Body::Generated(_) | Body::Series(_) | Body::Style(_) | Body::Withdrawn(_) => &[],
        }
    }

    pub fn title(&self, problem: &Problem) -> String {
        self.name.clone().unwrap_or_else(|| match &self.body {
            Body::Single(example) => match example.input.in_memory() {
                Some(input) => problem.notation().show_input(input).brief(),
                None => self.place.file.clone(),
            },
            Body::Generated(_) | Body::Written(_) => "generated inputs".to_owned(),
            Body::Series(series) => series.title(),
            Body::Style(linter) => linter.name().to_owned(),
            Body::Withdrawn(_) => "withdrawn".to_owned(),
        })
    }
}

pub fn is_own_group(name: &str) -> bool {
    name.eq_ignore_ascii_case(OWN_GROUP)
}

/// Whether a file in a problem's folder of cases belongs to the learner's own group.
pub fn is_own_file(name: &str) -> bool {
    ["toml", "rs"].iter().any(|end| files::stem(name, end).is_some_and(is_own_group))
}

/// Tells a learner that an error in their own group is theirs to fix.
pub fn with_advice_for(group: &str, mut error: Error) -> Error {
    for diagnostic in error.diagnostics.iter_mut().filter(|_| is_own_group(group)) {
        let help = diagnostic.help.as_deref().unwrap_or("see the line");
        diagnostic.help = Some(format!("{help}; this case is your own, so change or delete it"));
    }
    error
}

pub fn too_many_cases() -> Diagnostic {
    Diagnostic::new(format!("a problem may have at most {} cases", grouped(MOST_CASES)))
        .help("a [[generated]] case covers many inputs at once")
}

/// Without the problem, everything but the values is still checked.
pub fn load(
    kit: &Kit,
    slug: &str,
    problem: Option<&Problem>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Group> {
    let folder = format!("cases/{slug}");
    let names = kit.entries(&folder).map_err(|error| errors.extend(error.diagnostics));
    let takes_files = problem.is_some_and(|problem| problem.notation().takes_files());
    let takes_tests = problem.is_some_and(|problem| problem.tests().is_some());
    let names = names.unwrap_or_default();
    let named = |name: &str, end| names.iter().find(|file| files::stem(file, end) == Some(name));
    let mut groups: Vec<Group> = Vec::new();
    let mut room = MOST_CASES;
    for file in &names {
        let label = format!("{folder}/{file}");
        let is_folder = takes_files && kit.path(&label).is_dir();
        let end = if takes_tests { "rs" } else { "toml" };
        let Some(name) = is_folder.then_some(file.as_str()).or(files::stem(file, end)) else {
            let hidden_end =
                |meant| [end, "toml"].into_iter().find(|end| files::stem(meant, end).is_some());
            if let Some(meant) = files::stem(file, "txt")
                && let Some(end) = hidden_end(meant)
            {
                let diagnostic = Diagnostic::new(format!("a case file's name must end in .{end}"))
                    .in_file(label);
                errors.push(diagnostic.help(format!("rename it to {meant}")));
            } else if let Some(name) = files::stem(file, "toml")
                && named(name, "rs").is_none()
            {
                errors.push(test_files::lacks_tests(&label, name));
            } else if takes_files && data::is_data(&label) {
                let diagnostic = Diagnostic::new("this file is in no group").in_file(label);
                errors.push(diagnostic.help(format!("move it to a folder such as {folder}/main/")));
            }
            continue;
        };
        if groups.iter().any(|group| group.name == name) {
            let diagnostic = Diagnostic::new(format!("there are two groups called {name}"));
            errors.push(diagnostic.in_file(&label).help("rename one"));
        }
        let settings = match named(name, "toml") {
            _ if is_folder => format!("{label}/{GROUP_FILE}"),
            Some(file) if takes_tests => format!("{folder}/{file}"),
            None => format!("{folder}/{name}.toml"),
            Some(_) => label.clone(),
        };
        let document = match settings != label && !files::exists(&kit.path(&settings)) {
            true => Ok(Document::new(&settings, String::new())),
            false => kit.document(&settings),
        };
        let Ok(document) = document.map_err(|error| errors.extend(error.diagnostics)) else {
            continue;
        };
        let mut reader = Reader {
            kit,
            problem,
            label: &label,
            room: &mut room,
            flags: Vec::new(),
            errors: Vec::new(),
        };
        let group = match takes_tests {
            true => reader.tests(name, &document),
            false => reader.group(name, &document, is_folder),
        };
        let group = group.map_err(|error| reader.errors.extend(error.diagnostics)).ok();
        // A file with an error may not parse, so its text is searched too.
        let is_hidden = group.as_ref().is_some_and(|group| group.hidden)
            || document.text().lines().any(|line| {
                line.contains("hidden")
                    && line.replace([' ', '\t', '"', '\''], "").contains("hidden=true")
            });
        let found = with_advice_for(name, Error::input(reader.errors));
        errors.extend(
            Guarded::new(
                (),
                if takes_tests && group.is_some() { &settings } else { &label },
                is_hidden,
            )
            .conceal(found)
            .diagnostics,
        );
        groups.extend(group);
    }
    errors.extend(test_files::showing_hidden(&groups));
    groups
}

/// Reads one group.
pub(super) struct Reader<'a> {
    pub kit: &'a Kit,
    pub problem: Option<&'a Problem>,
    pub label: &'a str,
    /// How many more cases the problem may have.
    room: &'a mut usize,
    /// For the cases that set none of their own.
    pub flags: Vec<String>,
    pub errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn group(&mut self, name: &str, document: &Document, is_folder: bool) -> Result<Group> {
        let mut top = document.parse()?;
        let written = top.take_sections("case", &mut self.errors);
        let mut generated = top.take_sections("generated", &mut self.errors);
        if let Some(section) = generated.first().filter(|_| is_folder) {
            let message = "a group that is a folder has no [[generated]] cases";
            let help = "move this entry to a group that is a .toml file";
            self.errors.push(section.error("", message).help(help));
            generated.clear();
        }
        let file: CaseFile = top.read(&mut self.errors);
        self.flags = self.problem.map_or(Vec::new(), |problem| problem.notation().flags().to_vec());
        self.flags = self.flags_of(&top, file.flags.clone());
        let cases = match is_folder {
            true => self.folder(&written)?,
            false => self.entries(written, generated)?,
        };
        Ok(self.settled(name, &top, file, cases))
    }

    /// The group that has these settings and cases.
    pub(super) fn settled(
        &mut self,
        name: &str,
        top: &Section,
        file: CaseFile,
        cases: Vec<Case>,
    ) -> Group {
        check_amount(top, "points", file.points, &mut self.errors);
        Group {
            name: name.to_owned(),
            label: self.label.to_owned(),
            points: if is_own_group(name) { Some(0.0) } else { file.points },
            scoring: file.scoring,
            hidden: file.hidden,
            flags: file.flags,
            cases: Guarded::new(cases, self.label, file.hidden).into(),
            tests: None,
        }
    }

    /// Whether each case must give its own answer.
    pub(super) fn lacks_reference(&self) -> bool {
        self.problem.is_some_and(|problem| problem.reference.is_none())
    }

    pub(super) fn reserve(&mut self, cases: usize) -> Result<()> {
        *self.room =
            self.room.checked_sub(cases).ok_or_else(|| too_many_cases().in_file(self.label))?;
        Ok(())
    }

    /// The flags that a section sets, or else those that it inherits.
    pub(super) fn flags_of(&mut self, section: &Section, own: Option<Vec<String>>) -> Vec<String> {
        if let (Some(problem), Some(flags)) = (self.problem, &own) {
            self.errors.extend(problem.notation().check_flags(section, flags));
        }
        own.unwrap_or_else(|| self.flags.clone())
    }

    fn entries(&mut self, written: Vec<Section>, generated: Vec<Section>) -> Result<Vec<Case>> {
        self.reserve(written.len() + generated.len())?;
        let written = written.into_iter().map(|section| (section, false));
        let mut entries: Vec<_> =
            written.chain(generated.into_iter().map(|section| (section, true))).collect();
        entries.sort_by_key(|(section, _)| section.start);
        let read = |(position, (section, is_generated))| match is_generated {
            true => self.generated(position, section),
            false => self.single(position, section),
        };
        Ok((1..).zip(entries).filter_map(read).collect())
    }

    fn single(&mut self, position: usize, mut section: Section) -> Option<Case> {
        let values = [section.take("input"), section.take("expected")];
        let table: CaseTable = section.read(&mut self.errors);
        let flags = self.flags_of(&section, table.flags);
        if table.file.is_some() {
            let message = "`file` belongs in a folder's group.toml, which only a stdio problem has";
            self.errors.push(section.error("file", message).help("give `input` here instead"));
            return None;
        }
        let body = match table.withdrawn {
            Some(reason) => Body::Withdrawn(reason),
            None => Body::Single(self.example(&section, values, flags)?.into()),
        };
        Some(Case {
            position,
            name: table.name,
            why: table.why,
            is_about_limits: table.about_limits,
            place: section.place(""),
            body,
        })
    }

    fn generated(&mut self, position: usize, mut section: Section) -> Option<Case> {
        if self.is_series(&section) {
            return self.series(position, section);
        }
        let written = section.take_sections("written", &mut self.errors);
        let errors_before = self.errors.len();
        let GeneratedTable {
            name,
            smallest,
            boundary,
            random,
            seed,
            why,
            about_limits,
            withdrawn,
            ..
        } = section.read(&mut self.errors);
        let case = |body| {
            Some(Case {
                position,
                name,
                why,
                is_about_limits: about_limits,
                place: section.place(""),
                body,
            })
        };
        let count = smallest.saturating_add(boundary).saturating_add(random);
        let (message, help) = match (withdrawn, count, written.len()) {
            (Some(reason), ..) => return case(Body::Withdrawn(reason)),
            (_, 0, 1..) => {
                let read = |mut section: Section| {
                    let values = [section.take("input"), section.take("expected")];
                    section.read::<WrittenTable>(&mut self.errors);
                    self.example(&section, values, self.flags.clone())
                };
                return case(Body::Written(written.into_iter().filter_map(read).collect()));
            }
            _ if self.errors.len() > errors_before => return None,
            (_, 0, 0) => ("this case generates no inputs", "add `smallest = 100` or `random = 30`"),
            (_, _, 1..) => ("this case has both counts and `written`", "remove one or the other"),
            _ if count > MOST_GENERATED => {
                ("a case may generate at most 1,000,000 inputs", "`judge stress` tries more")
            }
            _ if self.lacks_reference() => (
                "generated inputs need a reference for their answers",
                "write the problem's reference.rs",
            ),
            _ => return case(Body::Generated(Recipe { smallest, boundary, random, seed })),
        };
        self.errors.push(section.error("", message).help(help));
        None
    }

    fn example(
        &mut self,
        section: &Section,
        [input, expected]: [Option<Node>; 2],
        flags: Vec<String>,
    ) -> Option<Example> {
        let Some(input) = input else {
            let sample = self.problem.map(|problem| problem.notation().sample_input());
            let help = sample.map(|[toml, _]| format!("add a line such as `input = {toml}`"));
            self.errors.push(section.error("input", "this case has no `input`").maybe_help(help));
            return None;
        };
        let problem = self.problem?;
        // A stray key is probably `expected` misspelt, and has been reported already.
        let is_stray =
            |key: &String| !["name", "why", "about_limits", "flags"].contains(&key.as_str());
        if expected.is_none() && self.lacks_reference() && !section.keys().iter().any(is_stray) {
            let message = "this case has no `expected`, and the problem has no reference";
            let help = "add the answer, or write the problem's reference";
            self.errors.push(section.error("expected", message).help(help));
        }
        let mut data = |node: &Node, read: &dyn Fn(Given) -> Result<Blob>| {
            let place = section.document.place(node.span().start);
            let read = read(Given::Toml(section.document, node));
            let bytes =
                read.map_err(|error| self.errors.extend(error.at(place.clone()).diagnostics));
            Some(Data::written(bytes.ok()?, Some(place)))
        };
        let notation = problem.notation();
        let input = data(&input, &|given| notation.read_input(given));
        let asked = input.as_ref().and_then(Data::in_memory);
        let expected =
            expected.and_then(|node| data(&node, &|given| notation.read_answer(given, asked)));
        Some(Example { input: input?, expected, flags })
    }
}
