//! Reads a problem's case files.

use super::document::{Document, Node, Section};
use super::formats::{CaseFile, CaseTable, GeneratedTable, Scoring, WrittenTable};
use super::loader::check_amount;
use super::{Content, GROUP_FILE, Kit, Problem, Streams, arguments, files, literal, stdio_cases};
use crate::error::{Diagnostic, Place};
use crate::values::{Type, Value};
use crate::words::{clipped, grouped};

/// The learner's own group: worth no points and never exported.
pub const OWN_GROUP: &str = "mine";
pub const MOST_CASES: usize = 100_000;
const MOST_GENERATED: usize = 1_000_000;

#[derive(Debug)]
pub struct Group {
    pub name: String,
    pub label: String,
    pub points: Option<f64>,
    pub scoring: Scoring,
    pub hidden: bool,
    /// For a stdio problem, those that replace the problem's.
    pub flags: Option<Vec<String>>,
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    pub id: String,
    pub name: Option<String>,
    pub why: Option<String>,
    pub place: Place,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Single(Example),
    Generated(Recipe),
    /// Generated inputs, written out for a kit with no reference.
    Written(Vec<Example>),
    /// A case of a stdio problem.
    Streams(Streams),
    Withdrawn(String),
}

#[derive(Debug)]
pub struct Example {
    pub input: Value,
    pub input_place: Place,
    pub expected: Option<(Value, Place)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    pub smallest: usize,
    pub boundary: usize,
    pub random: usize,
    pub seed: u64,
}

impl Case {
    pub fn is_withdrawn(&self) -> bool {
        matches!(self.body, Body::Withdrawn(_))
    }

    /// The inputs that the file spells out.
    pub fn examples(&self) -> &[Example] {
        match &self.body {
            Body::Single(example) => std::slice::from_ref(example),
            Body::Written(examples) => examples,
            Body::Generated(_) | Body::Streams(_) | Body::Withdrawn(_) => &[],
        }
    }

    pub fn title(&self, problem: &Problem) -> String {
        self.name.clone().unwrap_or_else(|| match &self.body {
            Body::Single(example) => problem.signature.describe(&example.input),
            Body::Generated(_) | Body::Written(_) => "generated inputs".to_owned(),
            Body::Streams(streams) => match &streams.input.content {
                Content::Written(text) => {
                    problem.signature.describe(&Value::Str(clipped(text, 100)))
                }
                Content::File(_) => streams.input.place.file.clone(),
            },
            Body::Withdrawn(_) => "withdrawn".to_owned(),
        })
    }
}

pub fn is_own_group(name: &str) -> bool {
    name.eq_ignore_ascii_case(OWN_GROUP)
}

/// Adds to an error what follows from the group that it is in.
pub fn about_group(error: Diagnostic, group: &str, hidden: bool) -> Diagnostic {
    let own = is_own_group(group).then(|| {
        format!(
            "{}; this case is your own, so change or delete it",
            error.help.as_deref().unwrap_or("see the line")
        )
    });
    Diagnostic { is_secret: hidden, ..error.maybe_help(own) }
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
    let (mut groups, mut room) = (Vec::new(), MOST_CASES);
    for file in names.unwrap_or_default() {
        let label = format!("{folder}/{file}");
        let stdio = problem.and_then(|problem| Some((problem, problem.output()?)));
        let is_folder = stdio.is_some() && kit.path(&label).is_dir();
        let Some(name) = is_folder.then_some(file.as_str()).or(files::stem(&file, "toml")) else {
            if let Some(meant) =
                files::stem(&file, "txt").filter(|stem| files::stem(stem, "toml").is_some())
            {
                let diagnostic =
                    Diagnostic::new("a case file's name must end in .toml").in_file(label);
                errors.push(diagnostic.help(format!("rename it to {meant}")));
            } else if stdio.is_some() && super::data::is_data(&label) {
                let diagnostic = Diagnostic::new("this file is in no group").in_file(label);
                errors.push(diagnostic.help(format!("move it to a folder such as {folder}/main/")));
            }
            continue;
        };
        let (mut found, mut hidden) = (Vec::new(), false);
        if groups.iter().any(|group: &Group| group.name == name) {
            let diagnostic = Diagnostic::new(format!("there are two groups called {name}"));
            errors.push(diagnostic.in_file(&label).help("rename one"));
        }
        let settings = if is_folder { format!("{label}/{GROUP_FILE}") } else { label.clone() };
        let document = match is_folder && kit.path(&settings).symlink_metadata().is_err() {
            true => Ok(Document::new(&settings, String::new())),
            false => kit.document(&settings),
        };
        let group = document.and_then(|document| {
            // The text decides, since a file with an error may not parse.
            hidden = document.text().lines().any(|line| {
                line.contains("hidden")
                    && line.replace([' ', '\t', '"', '\''], "").contains("hidden=true")
            });
            let (errors, room) = (&mut found, &mut room);
            let Some((problem, output)) = stdio else {
                return Reader { document: &document, problem, errors }.group(name, &label, room);
            };
            let reader = stdio_cases::Reader { kit, problem, output, errors, room };
            let read =
                if is_folder { stdio_cases::Reader::folder } else { stdio_cases::Reader::file };
            read(reader, name, &label, &document)
        });
        groups.extend(group.map_err(|error| found.extend(error.diagnostics)));
        errors.extend(found.into_iter().map(|error| about_group(error, name, hidden)));
    }
    groups
}

struct Reader<'a> {
    document: &'a Document,
    problem: Option<&'a Problem>,
    errors: &'a mut Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn group(mut self, name: &str, label: &str, room: &mut usize) -> crate::error::Result<Group> {
        let mut top = self.document.parse()?;
        let mut entries = Vec::new();
        for (key, generated) in [("case", false), ("generated", true)] {
            entries.extend(
                top.take_sections(key, self.errors).into_iter().map(|section| (section, generated)),
            );
        }
        *room = room.checked_sub(entries.len()).ok_or_else(|| too_many_cases().in_file(label))?;
        entries.sort_by_key(|(section, _)| section.start);
        let file: CaseFile = top.read(self.errors);
        check_amount(&top, "points", file.points, self.errors);
        self.refuse_stdio_keys(&top);
        let mut cases = Vec::new();
        for (position, (section, generated)) in (1..).zip(entries) {
            let place = self.document.place(section.start);
            let entry = if generated { self.generated(section) } else { self.single(section) };
            let id = format!("{name}/{position}");
            cases.extend(entry.map(|(name, why, body)| Case { id, name, why, place, body }));
        }
        let points = if is_own_group(name) { Some(0.0) } else { file.points };
        let (name, label) = (name.to_owned(), label.to_owned());
        Ok(Group {
            name,
            label,
            points,
            scoring: file.scoring,
            hidden: file.hidden,
            flags: None,
            cases,
        })
    }

    fn refuse_stdio_keys(&mut self, section: &Section) {
        let is_function = self.problem.is_some();
        for key in
            ["flags", "file"].into_iter().filter(|key| is_function && section.get(key).is_some())
        {
            let message = format!("only the cases of a stdio problem have `{key}`");
            self.errors.push(section.error(key, message).help("remove this line"));
        }
    }

    fn single(
        &mut self,
        mut section: Section<'a>,
    ) -> Option<(Option<String>, Option<String>, Body)> {
        let values = (section.take("input"), section.take("expected"));
        let table: CaseTable = section.read(self.errors);
        self.refuse_stdio_keys(&section);
        let body = match table.withdrawn {
            Some(reason) => Body::Withdrawn(reason),
            None => Body::Single(self.example(&section, values)?),
        };
        Some((table.name, table.why, body))
    }

    fn generated(
        &mut self,
        mut section: Section<'a>,
    ) -> Option<(Option<String>, Option<String>, Body)> {
        let written = section.take_sections("written", self.errors);
        let errors_before = self.errors.len();
        let GeneratedTable { name, smallest, boundary, random, seed, why, withdrawn, .. } =
            section.read(self.errors);
        let count = smallest.saturating_add(boundary).saturating_add(random);
        let needs_reference = self.problem.is_some_and(|problem| problem.reference.is_none());
        let (message, help) = match (withdrawn, count, written.len()) {
            (Some(reason), ..) => return Some((name, why, Body::Withdrawn(reason))),
            (_, 0, 1..) => {
                let read = |mut section: Section<'a>| {
                    let values = (section.take("input"), section.take("expected"));
                    section.read::<WrittenTable>(self.errors);
                    self.example(&section, values)
                };
                let examples = written.into_iter().filter_map(read).collect();
                return Some((name, why, Body::Written(examples)));
            }
            _ if self.errors.len() > errors_before => return None,
            (_, 0, 0) => ("this case generates no inputs", "add `smallest = 100` or `random = 30`"),
            (_, _, 1..) => ("this case has both counts and `written`", "remove one or the other"),
            _ if count > MOST_GENERATED => {
                ("a case may generate at most 1,000,000 inputs", "`judge stress` tries more")
            }
            _ if needs_reference => (
                "generated inputs need a reference for their answers",
                "write the problem's reference.rs",
            ),
            _ => {
                return Some((
                    name,
                    why,
                    Body::Generated(Recipe { smallest, boundary, random, seed }),
                ));
            }
        };
        self.errors.push(section.error("", message).help(help));
        None
    }

    fn example(
        &mut self,
        section: &Section<'a>,
        (input, expected): (Option<Node<'a>>, Option<Node<'a>>),
    ) -> Option<Example> {
        let Some(input) = input else {
            let help = "add a line such as `input = { x = 1 }`";
            self.errors.push(section.error("input", "this case has no `input`").help(help));
            return None;
        };
        let input_place = self.document.place(input.span().start);
        let problem = self.problem?;
        let given = section.section("input", input, self.errors);
        // A stray key is probably `expected` misspelt, and has been reported already.
        let stray = section.keys().iter().any(|key| !["name", "why"].contains(&key.as_str()));
        if expected.is_none() && problem.reference.is_none() && !stray {
            let diagnostic = section
                .error("expected", "this case has no `expected`, and the problem has no reference");
            self.errors
                .push(diagnostic.help("add the answer, or write the problem's reference.rs"));
        }
        let expected = expected.and_then(|node| {
            let value = self.value("expected", &problem.signature.answer().ty, &node);
            Some((
                value.map_err(|error| self.errors.push(error)).ok()?,
                self.document.place(node.span().start),
            ))
        });
        let given = given?;
        let pairs =
            given.keys().into_iter().filter_map(|key| given.get(&key).map(|node| (key, node)));
        let input = arguments::collect(&problem.signature, pairs, |param, node| {
            self.value(&param.name, &param.typed.ty, node)
        });
        let legal = input.and_then(|input| {
            problem.check_bounds(&input).map(|()| input).map_err(|error| vec![error])
        });
        let placed = |error: Diagnostic| {
            if error.place.is_some() { error } else { error.at(input_place.clone()) }
        };
        let input =
            legal.map_err(|errors| self.errors.extend(errors.into_iter().map(placed))).ok()?;
        Some(Example { input, input_place, expected })
    }

    fn value(&self, name: &str, ty: &Type, node: &Node) -> Result<Value, Diagnostic> {
        literal::read(ty, node).map_err(|mismatch| {
            mismatch
                .about(name)
                .at(self.document.place(mismatch.offset.unwrap_or(node.span().start)))
        })
    }
}
