//! Reads a stdio problem's groups: strings in a TOML file, or a folder of input and answer files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::cases::{is_own_group, too_many_cases};
use super::data::{ANSWER, INPUT};
use super::document::{Document, Section};
use super::formats::{CaseFile, CaseTable};
use super::loader::check_amount;
use super::stdio::Output;
use super::{Body, Case, Group, Kit, Problem, files};
use crate::error::{Diagnostic, Place, Result};
use crate::words::did_you_mean;

/// A folder's settings.
pub const GROUP_FILE: &str = "group.toml";

/// What a program reads, and what it should print.
#[derive(Debug)]
pub struct Streams {
    pub input: Text,
    pub expected: Option<Text>,
    pub flags: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Text {
    pub content: Content,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub enum Content {
    Written(String),
    File(PathBuf),
}

pub(super) struct Reader<'a> {
    pub kit: &'a Kit,
    pub problem: &'a Problem,
    pub output: &'a Output,
    pub errors: &'a mut Vec<Diagnostic>,
    /// How many more cases the problem may have.
    pub room: &'a mut usize,
}

impl Reader<'_> {
    pub fn file(mut self, name: &str, label: &str, document: &Document) -> Result<Group> {
        let (mut group, flags, sections) = self.settings(name, label, document)?;
        self.reserve(sections.len(), label)?;
        for (position, mut section) in (1..).zip(sections) {
            let has_stray_key = section
                .keys()
                .iter()
                .any(|key| !["name", "why", "input", "expected", "flags"].contains(&key.as_str()));
            let is_withdrawn = section.get("withdrawn").is_some();
            let lacks = ["input", "expected"].map(|key| section.get(key).is_none());
            let [input, expected] = ["input", "expected"].map(|key| self.string(&mut section, key));
            let table = self.table(&section);
            let mut refuse =
                |key, message, help| self.errors.push(section.error(key, message).help(help));
            if table.file.is_some() {
                refuse(
                    "file",
                    "`file` belongs in a folder's group.toml",
                    "give `input` as a string",
                );
            } else if lacks[0] && !is_withdrawn {
                refuse(
                    "input",
                    "this case has no `input`",
                    "add a line such as `input = \"1 2\\n\"`",
                );
            } else if lacks[1] && !has_stray_key && self.problem.reference.is_none() {
                let message = "this case has no `expected`, and the problem has no reference";
                refuse("expected", message, "add the answer, or write a reference");
            }
            let body = match (table.withdrawn, input) {
                (Some(reason), _) => Body::Withdrawn(reason),
                (None, Some(input)) => {
                    let flags = table.flags.unwrap_or_else(|| flags.clone());
                    Body::Streams(Streams { input, expected, flags })
                }
                (None, None) => continue,
            };
            let (id, place) = (format!("{name}/{position}"), document.place(section.start));
            group.cases.push(Case { id, name: table.name, why: table.why, place, body });
        }
        Ok(group)
    }

    /// `document` is the folder's group.toml, which is empty if there is none.
    pub fn folder(mut self, name: &str, label: &str, document: &Document) -> Result<Group> {
        let (mut group, flags, sections) = self.settings(name, label, document)?;
        let pairs = self.pairs(label)?;
        self.reserve(pairs.len(), label)?;
        let mut notes = BTreeMap::new();
        for section in &sections {
            let table = self.table(section);
            let stem = table.file.as_deref().map(|file| match pairs.contains_key(file) {
                true => file.to_owned(),
                false => files::stem(file, INPUT).unwrap_or(file).to_owned(),
            });
            let written = ["input", "expected"].into_iter().find(|key| section.get(key).is_some());
            let error = match (written, stem) {
                (Some(key), _) => section
                    .error(key, format!("a case in {GROUP_FILE} takes no `{key}`"))
                    .help("put it in NAME.in or NAME.ans, and write `file = \"NAME\"`"),
                (_, None) => section
                    .error("file", "this entry does not say which case it is about")
                    .help("add `file = \"NAME\"`, for NAME.in"),
                (_, Some(stem)) if !pairs.contains_key(&stem) => section
                    .error("file", format!("{label}/{stem}.{INPUT} does not exist"))
                    .maybe_help(did_you_mean(&stem, pairs.keys().map(String::as_str))),
                (_, Some(stem)) => match notes.insert(stem, table) {
                    Some(_) => section.error("file", "this case has two entries").help("join them"),
                    None => continue,
                },
            };
            self.errors.push(error);
        }
        for (position, (stem, [input, expected])) in (1..).zip(pairs) {
            let table = notes.remove(&stem).unwrap_or_default();
            let Some(input) = input else { continue };
            let place = input.place.clone();
            if expected.is_none() && self.problem.reference.is_none() && table.withdrawn.is_none() {
                let help = match self.kit.path(&format!("{label}/{stem}.out")).exists() {
                    true => format!("rename {stem}.out to {stem}.{ANSWER}"),
                    false => format!("add {stem}.{ANSWER}, or write a reference"),
                };
                let message = "this case has no answer, and the problem has no reference";
                self.errors.push(Diagnostic::new(message).at(place.clone()).help(help));
            }
            let flags = table.flags.unwrap_or_else(|| flags.clone());
            let streams = Body::Streams(Streams { input, expected, flags });
            let body = table.withdrawn.map_or(streams, Body::Withdrawn);
            let (id, name) = (format!("{name}/{position}"), table.name.or(Some(stem)));
            group.cases.push(Case { id, name, why: table.why, place, body });
        }
        Ok(group)
    }

    /// The group without its cases, its flags, and its `[[case]]` entries.
    fn settings<'d>(
        &mut self,
        name: &str,
        label: &str,
        document: &'d Document,
    ) -> Result<(Group, Vec<String>, Vec<Section<'d>>)> {
        let mut top = document.parse()?;
        let sections = top.take_sections("case", self.errors);
        if top.get("generated").is_some() {
            let message = "a stdio problem has no bounds to generate inputs from";
            let help = "make the inputs with a script of your own, as NAME.in files in a folder";
            self.errors.push(top.error("generated", message).help(help));
        }
        let file: CaseFile = top.read(self.errors);
        check_amount(&top, "points", file.points, self.errors);
        self.check_flags(&top, file.flags.as_deref());
        let group = Group {
            name: name.to_owned(),
            label: label.to_owned(),
            points: if is_own_group(name) { Some(0.0) } else { file.points },
            scoring: file.scoring,
            hidden: file.hidden,
            flags: file.flags.clone(),
            cases: Vec::new(),
        };
        Ok((group, file.flags.unwrap_or_else(|| self.output.flags.clone()), sections))
    }

    fn table(&mut self, section: &Section) -> CaseTable {
        let table: CaseTable = section.read(self.errors);
        self.check_flags(section, table.flags.as_deref());
        table
    }

    fn check_flags(&mut self, section: &Section, flags: Option<&[String]>) {
        self.errors.extend(flags.and_then(|flags| self.output.check_flags(section, flags)));
    }

    fn reserve(&mut self, cases: usize, label: &str) -> Result<()> {
        *self.room = self.room.checked_sub(cases).ok_or_else(|| too_many_cases().in_file(label))?;
        Ok(())
    }

    fn string(&mut self, section: &mut Section, key: &str) -> Option<Text> {
        let (place, node) = (section.place(key), section.take(key)?);
        let Some(text) = node.get_ref().as_str() else {
            let diagnostic =
                Diagnostic::new(format!("in a stdio problem, `{key}` must be a string"));
            let help = "put it in double quotes, or in three of them if it has several lines";
            self.errors.push(diagnostic.at(place).help(help));
            return None;
        };
        Some(Text { content: Content::Written(text.to_owned()), place })
    }

    /// The input and the answer under each name.
    fn pairs(&mut self, folder: &str) -> Result<BTreeMap<String, [Option<Text>; 2]>> {
        let mut pairs: BTreeMap<String, [Option<Text>; 2]> = BTreeMap::new();
        for name in self.kit.entries(folder)? {
            let label = format!("{folder}/{name}");
            let mut refuse = |message: &str, help: String| {
                self.errors.push(Diagnostic::new(message).in_file(&label).help(help))
            };
            let side_of = |name| {
                let mut sides = [INPUT, ANSWER].into_iter().enumerate();
                sides.find_map(|(side, end)| Some((side, files::stem(name, end)?)))
            };
            let path = self.kit.path(&label);
            if path.is_dir() {
                refuse("groups do not nest", format!("move it up, beside {folder}"));
            } else if let Some((side, stem)) = side_of(&name) {
                let text = Text { content: Content::File(path), place: Place::file(&label) };
                if pairs.entry(stem.to_owned()).or_default()[side].replace(text).is_some() {
                    refuse("another file has this name, but for letter case", "keep one".into());
                }
            } else if let Some(meant) = files::stem(&name, "txt")
                && (side_of(meant).is_some() || meant == GROUP_FILE)
            {
                refuse("this file's name must not end in .txt", format!("rename it to {meant}"));
            } else if name != GROUP_FILE && files::stem(&name, "toml").is_some() {
                // It may well say that the group is hidden.
                refuse(
                    "a folder's settings are not read from here",
                    format!("rename it to {GROUP_FILE}"),
                );
            }
        }
        for (stem, pair) in &pairs {
            if let [None, Some(answer)] = pair {
                let diagnostic =
                    Diagnostic::new("this answer has no input").at(answer.place.clone());
                self.errors
                    .push(diagnostic.help(format!("add {stem}.{INPUT}, which may be empty")));
            }
        }
        Ok(pairs)
    }
}
