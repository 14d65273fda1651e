//! Example submissions, as approaches and pitfalls.

use std::collections::HashSet;

use super::data::plain_name;
use super::expectation::{self, Expectation};
use super::metadata::{self, Metadata};
use super::notes::Notes;
use super::package::{Package, joined};
use super::yaml::Node;
use crate::error::Result;
use crate::kit::formats::Fault;
use crate::kit::languages::{Language, Languages};
use crate::kit::text;

pub const FOLDER: &str = "submissions";
const RULES: &str = "submissions/submissions.yaml";

pub struct ExampleSubmission {
    /// Its file or folder, from the top of the package.
    pub path: String,
    pub name: String,
    pub extension: String,
    /// Its id in the kit's table.
    language: String,
    pub text: String,
    pub(super) expectation: Expectation,
    /// What its first failing case may get. An approach has none.
    pub verdicts: Vec<Fault>,
}

impl ExampleSubmission {
    pub(super) fn is_approach(&self) -> bool {
        self.verdicts.is_empty()
    }

    /// From the problem's folder.
    pub fn file(&self) -> String {
        let folder = if self.is_approach() { "approaches" } else { "pitfalls" };
        format!("{folder}/{}.{}", self.name, self.extension)
    }
}

pub fn read(
    package: &Package,
    metadata: &Metadata,
    languages: &Languages,
    notes: &mut Notes,
) -> Result<Vec<ExampleSubmission>> {
    let rules = Node::read(package, RULES)?;
    expectation::name_unchecked(&rules, notes);
    let mut all = Vec::new();
    for folder in package.names(FOLDER) {
        let top = joined(FOLDER, folder);
        if package.has(&top) && top != RULES {
            notes.leave(&top, "it is not in a folder that gives its verdict");
        }
        for name in package.names(&top) {
            let expectation = Expectation::of(&joined(folder, name), metadata.version, &rules)?;
            let path = joined(&top, name);
            all.extend(submission(package, metadata, languages, &path, expectation, notes)?);
        }
    }
    all.sort_by_key(|one| !one.is_approach());
    tell_apart(&mut all);
    Ok(all)
}

/// `None`, with the reason in `notes`, if a kit cannot have it.
fn submission(
    package: &Package,
    metadata: &Metadata,
    languages: &Languages,
    path: &str,
    expectation: Expectation,
    notes: &mut Notes,
) -> Result<Option<ExampleSubmission>> {
    let mut leave = |reason: &str| {
        notes.leave(path, reason);
        Ok(None)
    };
    let verdicts = expectation.faults();
    if verdicts.is_empty() && !expectation.is_correct() {
        return leave("the package does not say whether it should pass or fail");
    }
    let file = match package.below(path).collect::<Vec<_>>()[..] {
        [] => path.to_owned(),
        [only] => joined(path, only),
        _ => return leave("it has several files, but an approach or a pitfall must be one file"),
    };
    let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
    if package.size(&file) > text::Kind::Source.most_bytes() {
        return leave("it is too large to be a source file");
    }
    let text = metadata.constants.text(package, &file)?;
    let is_python2 =
        text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"));
    let by_extension = || languages.of_extension(extension).map(|language| &**language);
    let language: Option<&Language> = match expectation.language.as_deref() {
        Some(code) => metadata::language(languages, code),
        None if is_python2 || extension == "py2" => metadata::language(languages, "python2"),
        None if extension == "py3" => metadata::language(languages, "python3"),
        None => by_extension(),
    };
    let Some(language) = language else {
        return leave("this kit has no such language; languages.toml can add one");
    };
    let keeps_extension = by_extension().is_some_and(|found| found.id == language.id);
    let name = path.rsplit('/').next().unwrap_or(path);
    let stem = name.rsplit_once('.').filter(|_| file == path).map_or(name, |(stem, _)| stem);
    Ok(Some(ExampleSubmission {
        path: path.to_owned(),
        name: plain_name(stem).replace('.', "_"),
        extension: if keeps_extension { extension } else { language.extension() }.to_owned(),
        language: language.id.clone(),
        text,
        expectation,
        verdicts,
    }))
}

/// Makes the names unique. In a kit, files with the same name are translations of one solver. That is
/// fine for approaches, but each pitfall needs its own verdicts.
fn tell_apart(all: &mut [ExampleSubmission]) {
    let mut taken = HashSet::new();
    for one in all {
        let wanted = one.name.clone();
        let mut number = 1;
        let language = one.is_approach().then(|| one.language.clone());
        while !taken.insert((one.name.to_lowercase(), language.clone())) {
            number += 1;
            one.name = format!("{wanted}_{number}");
        }
    }
}
