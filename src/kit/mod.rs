//! Reading and writing a kit: its problems, cases, solutions and assignments.

pub mod arguments;
pub mod attachments;
mod bans;
mod bounds;
mod case_folder;
mod cases;
mod class;
pub mod data;
pub mod document;
pub mod files;
mod fingerprint;
pub mod formats;
mod kinds;
pub mod languages;
pub mod lesson;
pub mod links;
pub mod literal;
mod loader;
mod problem;
pub mod project;
pub mod quiz;
pub mod rust_code;
#[cfg(test)]
mod schemas;
mod series;
mod shown;
mod signature;
pub mod solutions;
mod sources;
pub mod starter;
mod style;
pub mod teaching;
mod test_files;
pub mod text;
pub mod typed;
pub mod types;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use bans::{Bans, Named};
pub use case_folder::GROUP_FILE;
pub use cases::{
    Body, Case, Example, Group, MOST_CASES, OWN_GROUP, Recipe, is_own_file, is_own_group,
    too_many_cases, with_advice_for,
};
pub use class::{Interface, abridged};
pub use data::Data;
pub use fingerprint::Exact;
pub use kinds::{Class, Compare, Function, Given, Kind, Notation, PROVIDED, Package, Stdio, Tests};
pub use problem::{Limits, MOST_OUTPUT_KIB, Pitfall, Problem, title_of};
pub use series::{Origin, Series};
pub use shown::{Deferred, Shown};
pub use signature::{Param, Passing, Returns, Signature};
pub use sources::{Source, SourceSet};
pub use style::{Linter, Style};
pub use test_files::Test;

use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::words::{did_you_mean, listed};
use document::Document;
use formats::{AssignmentFile, ProblemFile};
use languages::{LANGUAGES_FILE, Language, Languages};

const HOW_TO_IMPORT: &str = "to add one from LeetCode, save its text and its Rust starter, and run `judge import PAGE --starter FILE`";

pub struct Kit {
    root: PathBuf,
    slugs: Vec<String>,
    /// The slugs by their folded form without hyphens, so that finding one takes no search.
    spellings: HashMap<String, Vec<String>>,
    languages: OnceLock<Result<Languages>>,
    guesses: text::Guesses,
}

pub struct Assignment {
    /// In its own order.
    pub slugs: Vec<String>,
    pub late_penalty: f64,
}

impl Kit {
    /// The kit in `dir`, or else the nearest one at or above the current folder.
    pub fn find(dir: Option<&Path>) -> Result<Self> {
        let is_kit = |dir: &&Path| dir.join("problems").is_dir();
        let current = std::env::current_dir().unwrap_or_default();
        let (root, searched) = match dir {
            Some(dir) => (Some(dir).filter(is_kit), dir.display().to_string()),
            None => (current.ancestors().find(is_kit), "this folder or any above it".to_owned()),
        };
        let root = root.ok_or_else(|| {
            Diagnostic::new(format!("no kit found: there is no problems/ folder in {searched}")).help(
                "go to the kit's folder or name it with `--kit DIR`; `judge init DIR` makes one to practise in, and `judge new` starts your own",
            )
        })?;
        Self::open(root)
    }

    pub fn open(root: &Path) -> Result<Self> {
        let mut slugs = files::entries(&root.join("problems"), "problems")?;
        slugs.retain(|name| root.join("problems").join(name).is_dir());
        let mut spellings: HashMap<_, Vec<_>> = HashMap::new();
        for slug in &slugs {
            spellings.entry(joined(slug)).or_default().push(slug.clone());
        }
        Ok(Self {
            root: root.to_owned(),
            slugs,
            spellings,
            languages: OnceLock::new(),
            guesses: text::Guesses::default(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn slugs(&self) -> &[String] {
        &self.slugs
    }

    /// The built-in languages, with this kit's changes.
    pub fn languages(&self) -> Result<&Languages> {
        self.languages.get_or_init(|| Languages::of_kit(&self.root)).as_ref().map_err(Error::clone)
    }

    /// The languages that a solution may be in, found without loading the problem. If its file has an
    /// error, this gives all languages. Loading the problem reports the error.
    pub fn languages_for(&self, slug: &str) -> Result<Vec<Arc<Language>>> {
        let languages = self.languages()?;
        let taken = self.glance(slug).and_then(|file| languages.taken_by(&file).ok());
        Ok(taken.unwrap_or_else(|| languages.all().to_vec()))
    }

    /// The name of the function that a problem asks for, found in the same way.
    pub fn function_name(&self, slug: &str) -> Option<String> {
        let signature = self.glance(slug)?.signature?;
        let (_, after) = signature.split_once("fn ")?;
        after.split(['(', '<']).next().map(|name| name.trim().to_owned())
    }

    /// The labels of the files in a problem's folder, without what Cargo built there.
    pub fn problem_files(&self, slug: &str) -> Vec<String> {
        let mut labels = files::walk(&self.root, &format!("problems/{slug}"));
        labels.retain(|label| {
            let folders =
                || label.split('/').skip(3).take(label.matches('/').count().saturating_sub(3));
            !folders()
                .enumerate()
                .any(|(at, name)| project::is_build_output(name, folders().take(at)))
        });
        labels
    }

    /// The same, and then those of its cases.
    pub fn files_with_cases(&self, slug: &str) -> Vec<String> {
        [self.problem_files(slug), files::walk(&self.root, &format!("cases/{slug}"))].concat()
    }

    /// The top-level keys of a problem.toml. Invalid ones are ignored.
    fn glance(&self, slug: &str) -> Option<ProblemFile> {
        let document = self.document(&format!("problems/{slug}/problem.toml")).ok()?;
        Some(document.parse().ok()?.read(&mut Vec::new()))
    }

    /// The first of `label(1)`, `label(2)` and so on that nothing in the kit has.
    pub fn unused(&self, label: impl Fn(usize) -> String) -> String {
        (1..).map(label).find(|label| !files::exists(&self.path(label))).unwrap_or_default()
    }

    /// Where the file that messages call `label` is.
    pub fn path(&self, label: &str) -> PathBuf {
        self.root.join(label)
    }

    /// The names in one of the kit's folders, in order and without litter.
    pub fn entries(&self, folder: &str) -> Result<Vec<String>> {
        files::entries(&self.path(folder), folder)
    }

    pub fn document(&self, label: &str) -> Result<Document> {
        Ok(Document::new(label, text::read(&self.path(label), label, text::Kind::Data)?))
    }

    pub fn source(&self, label: &str) -> Result<SourceSet, Diagnostic> {
        let bytes = text::read_bytes(&self.path(label), label, text::Kind::Source)?;
        let text = self.guesses.decode(&bytes, label, text::Kind::Source)?;
        Ok(SourceSet::single(label, text))
    }

    /// A Rust program of several files.
    pub fn project(&self, label: &str) -> Result<SourceSet, Diagnostic> {
        project::decode(&project::read(&self.path(label), label)?, label, &self.guesses)
    }

    /// Has a warning for each source so far that was not UTF-8.
    pub fn guesses(&self) -> &text::Guesses {
        &self.guesses
    }

    /// The slug that `name` spells in any letter case, with `-` or `_`.
    pub fn slug_named(&self, name: &str) -> Option<&str> {
        let alike = self.slugs_like(name);
        let exact = alike.iter().find(|slug| *slug == name);
        exact.or_else(|| alike.iter().find(|slug| folded(slug) == folded(name))).map(String::as_str)
    }

    /// The slugs that differ from `name` only in letter case and in where they have hyphens.
    fn slugs_like(&self, name: &str) -> &[String] {
        self.spellings.get(&joined(name)).map_or(&[], Vec::as_slice)
    }

    /// Finds a problem by its slug, a unique part of its slug, its solution's file name, or its
    /// number in the track.
    pub fn resolve(&self, query: &str) -> Result<&str> {
        if let Some((_, address)) = query.split_once("://") {
            return self.slug_at(address);
        }
        let query = query.trim_end_matches('/');
        let name = query.rsplit('/').next().unwrap_or(query);
        let stem = || self.slug_named(self.languages().ok()?.split(name)?.0);
        let numbered = || {
            self.slug_named(&self.track().get(query.parse::<usize>().ok()?.checked_sub(1)?)?.slug)
        };
        // A number that is part of a slug means that slug, as any other part does.
        let is_part = || self.slugs.iter().any(|slug| slug.contains(query));
        if let Some(slug) =
            self.slug_named(name).or_else(stem).or_else(|| numbered().filter(|_| !is_part()))
        {
            return Ok(slug);
        }
        let partial = self.slugs.iter().filter(|slug| folded(slug).contains(&folded(query)));
        let diagnostic = match partial.collect::<Vec<_>>()[..] {
            [slug] => return Ok(slug),
            [] => Diagnostic::new(format!("no problem is called `{query}`"))
                .help(format!("{} ({HOW_TO_IMPORT})", self.suggest(query))),
            ref several => Diagnostic::new(format!("`{query}` could be {}", listed(several, "or")))
                .help("type more of the name"),
        };
        Err(diagnostic.into())
    }

    /// The problem at an address such as `leetcode.com/problems/two-sum/description`.
    fn slug_at(&self, address: &str) -> Result<&str> {
        let mut parts = address.split(['/', '?', '#']).skip_while(|part| *part != "problems");
        parts.nth(1).and_then(|name| self.slug_named(name)).ok_or_else(|| {
            let message = "this kit does not have that problem, and judge never uses the network";
            Diagnostic::new(message).help(HOW_TO_IMPORT).into()
        })
    }

    /// Help for a name that matches no problem.
    pub fn suggest(&self, name: &str) -> String {
        let slugs = || self.slugs.iter().map(String::as_str);
        did_you_mean(&folded(name), slugs()).unwrap_or_else(|| match self.slugs.len() {
            0 => "this kit has no problems yet; `judge new` makes one".to_owned(),
            _ => format!("this kit has {}", listed(slugs(), "and")),
        })
    }

    pub fn assignments(&self) -> Result<Vec<String>> {
        let names = self.entries("assignments")?;
        Ok(names.iter().filter_map(|name| files::stem(name, "toml")).map(str::to_owned).collect())
    }

    pub fn assignment(&self, name: &str) -> Result<Assignment> {
        let names = self.entries("assignments")?;
        let wanted = folded(files::stem(name, "toml").unwrap_or(name));
        let Some(file) =
            names.iter().find(|file| files::stem(file, "toml").map(folded) == Some(wanted.clone()))
        else {
            let help = match self.assignments()? {
                known if known.is_empty() => {
                    format!("write assignments/{name}.toml with the line `problems = [\"slug\"]`")
                }
                known => format!("this kit has {}", listed(known, "and")),
            };
            return Err(Diagnostic::new(format!("no assignment is called `{name}`"))
                .help(help)
                .into());
        };
        let document = self.document(&format!("assignments/{file}"))?;
        let section = document.parse()?;
        let mut errors = Vec::new();
        let assignment: AssignmentFile = section.read(&mut errors);
        let mut slugs = Vec::new();
        let mut seen = HashSet::new();
        for name in &assignment.problems {
            match self.slug_named(name) {
                Some(slug) if !seen.insert(slug) => {}
                Some(slug) => slugs.push(slug.to_owned()),
                None => {
                    let message = format!("no problem is called `{name}`");
                    errors.push(section.error("problems", message).help(self.suggest(name)));
                }
            }
        }
        if assignment.problems.is_empty() && errors.is_empty() {
            let help = "list them as `problems = [\"slug\", ...]`";
            errors.push(section.error("problems", "the assignment has no problems").help(help));
        }
        let late_penalty = assignment.late_penalty.unwrap_or(0.0);
        if !(0.0..=100.0).contains(&late_penalty) {
            let error = section.error("late_penalty", "`late_penalty` must be from 0 to 100");
            errors.push(error.help("it is the percentage that is taken off"));
        }
        Error::unless_empty(errors).map(|()| Assignment { slugs, late_penalty })
    }

    pub fn revision(&self) -> String {
        let labels = ["problems", "cases", LANGUAGES_FILE]
            .into_iter()
            .flat_map(|top| files::walk(&self.root, top));
        revision(labels, |label| match data::is_data(label) {
            true => data::digest(&self.path(label)).ok().map(|digest| digest.to_string()),
            false => text::read(&self.path(label), label, text::Kind::Data).ok(),
        })
    }
}

/// A digest of the kit's files that affect marks. Encodings and line endings do not change it. For an
/// input or answer file, `text` gives its hash.
pub fn revision(
    labels: impl Iterator<Item = String>,
    text: impl Fn(&str) -> Option<String>,
) -> String {
    let decides = |label: &String| {
        let name = label.rsplit('/').next().unwrap_or_default();
        let parts: Vec<&str> = label.split('/').collect();
        match files::stem(name, "toml") {
            _ if matches!(parts[..], ["cases", _, group, _] if is_own_group(group)) => false,
            _ if data::is_data(label) || matches!(parts[..], ["problems", _, "checker", _, ..]) => {
                true
            }
            _ if matches!(parts[..], ["problems", _, "reference", _, ..]) => parts[3] != "target",
            _ if matches!(parts[..], ["problems", _, "starter", _, ..]) => false,
            None if matches!(parts[..], ["problems", _, series::FOLDER, _]) => {
                name.ends_with(".rs")
            }
            _ if matches!(parts[..], ["problems", _, PROVIDED, _, ..]) => true,
            None if label.starts_with("cases/") && name.ends_with(".rs") => !is_own_file(name),
            Some(_) if label.starts_with("problems/") && name == quiz::FILE => false,
            Some(stem) => !is_own_group(stem) && !label.starts_with("assignments/"),
            None => name.split_once('.').is_some_and(|(stem, end)| {
                matches!(parts[..], ["problems", _, _])
                    && (["reference", "checker", "generate"].contains(&stem)
                        || kinds::HEADERS.contains(&end))
            }),
        }
    };
    let labels: std::collections::BTreeSet<String> = labels.filter(decides).collect();
    let add =
        |digest: Digest, label: &String| digest.with(label).with(text(label).unwrap_or_default());
    labels.iter().fold(Digest::of(""), add).to_string()[..16].to_owned()
}

/// A name with the differences that do not matter removed.
fn folded(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// `Two-Sum` as `twosum`.
fn joined(name: &str) -> String {
    folded(name).replace('-', "")
}
