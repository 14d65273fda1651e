//! Reads a group that is a folder of input and answer files.

use std::collections::BTreeMap;

use super::cases::Reader;
use super::data::{ANSWER, INPUT};
use super::document::Section;
use super::formats::CaseTable;
use super::{Body, Case, Data, Example, files};
use crate::error::{Diagnostic, Result};
use crate::words::did_you_mean;

/// A folder's settings.
pub const GROUP_FILE: &str = "group.toml";

impl Reader<'_> {
    /// `sections` are the `[[case]]` entries of the folder's group.toml.
    pub fn folder(&mut self, sections: &[Section]) -> Result<Vec<Case>> {
        let label = self.label;
        let pairs = self.pairs(label)?;
        self.reserve(pairs.len())?;
        let mut notes = BTreeMap::new();
        for section in sections {
            let table: CaseTable = section.read(&mut self.errors);
            self.flags_of(section, table.flags.clone());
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
        let mut cases = Vec::new();
        for (position, (stem, [input, expected])) in (1..).zip(pairs) {
            let table = notes.remove(&stem).unwrap_or_default();
            let Some(input) = input else { continue };
            let Some(place) = input.place.clone() else { continue };
            if expected.is_none() && self.lacks_reference() && table.withdrawn.is_none() {
                let help = match self.kit.path(&format!("{label}/{stem}.out")).exists() {
                    true => format!("rename {stem}.out to {stem}.{ANSWER}"),
                    false => format!("add {stem}.{ANSWER}, or write a reference"),
                };
                let message = "this case has no answer, and the problem has no reference";
                self.errors.push(Diagnostic::new(message).at(place.clone()).help(help));
            }
            let flags = table.flags.unwrap_or_else(|| self.flags.clone());
            let single = Body::Single(Example { input, expected, flags }.into());
            let body = table.withdrawn.map_or(single, Body::Withdrawn);
            let name = table.name.or(Some(stem));
            cases.push(Case {
                position,
                name,
                why: table.why,
                is_about_limits: table.about_limits,
                place,
                body,
            });
        }
        Ok(cases)
    }

    /// The input and the answer under each name.
    fn pairs(&mut self, folder: &str) -> Result<BTreeMap<String, [Option<Data>; 2]>> {
        let mut pairs: BTreeMap<String, [Option<Data>; 2]> = BTreeMap::new();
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
                let data = Data::file(path, &label);
                if pairs.entry(stem.to_owned()).or_default()[side].replace(data).is_some() {
                    refuse("another file has this name, but for letter case", "keep one".into());
                }
            } else if let Some(meant) = files::stem(&name, "txt")
                && (side_of(meant).is_some() || meant == GROUP_FILE)
            {
                refuse("this file's name must not end in .txt", format!("rename it to {meant}"));
            } else if name != GROUP_FILE && files::stem(&name, "toml").is_some() {
                // It may well say that the group is hidden.
                let help = format!("rename it to {GROUP_FILE}");
                refuse("a folder's settings are not read from here", help);
            }
        }
        for (stem, pair) in &pairs {
            if let [None, Some(answer)] = pair {
                let diagnostic =
                    Diagnostic::new("this answer has no input").maybe_at(answer.place.clone());
                self.errors
                    .push(diagnostic.help(format!("add {stem}.{INPUT}, which may be empty")));
            }
        }
        Ok(pairs)
    }
}
