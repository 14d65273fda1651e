//! Finds the solutions of several files in one student's work, and the problem that each is for.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::listing::{Content, Entry};
use super::names::unnumbered;
use super::picking::Picker;
use crate::kit::project::{self, BINARY, Contents, ROOTS};
use crate::kit::text::{self, Kind};
use crate::kit::{Source, files};

/// For all of one student's projects together.
const MOST_BYTES: usize = 64 << 20;
/// What Cargo keeps beside src/. A file in tests/ is often named after the problem.
const CARGO_PARTS: [&str; 6] =
    ["Cargo.toml", "Cargo.lock", "build.rs", "tests", "benches", "examples"];

/// Why a file or project is taken to be for a problem, from the surest reason down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    OwnName,
    /// That of a folder or zip around it, or of its Cargo package.
    OtherName,
    /// It has the problem's function, or a module that is named after the problem.
    Content,
    /// A file by itself defines what the problem asks for.
    FileContent,
    PartOfName,
    OnlyProblem,
    /// A file by itself, where the only problem asks for nothing by name.
    OnlyFile,
}

/// A project, as one entry, and the problems that it could be for.
pub(super) struct Found<'a> {
    pub entry: Entry,
    pub clues: Vec<(&'a str, Clue)>,
}

/// Each file's index among the entries, by its path.
type Tree = BTreeMap<Vec<String>, usize>;

struct Project {
    path: Vec<String>,
    /// The files below it, by their paths from it.
    files: BTreeMap<String, usize>,
    /// The folder that its root is in.
    base: &'static str,
    /// Or why they cannot be read.
    contents: Result<Contents, String>,
    /// lib.rs and main.rs together, or whichever root it has.
    roots: Source,
    /// The modules that those declare.
    modules: BTreeSet<String>,
    /// The name in its Cargo.toml.
    package: Option<String>,
}

/// Takes the projects' files out of `entries`.
pub(super) fn take<'a>(picker: &'a Picker, entries: &mut Vec<Entry>) -> Vec<Found<'a>> {
    let tree = tree(entries);
    let is_complete = entries.iter().all(|entry| !matches!(entry.content, Content::Unreadable(_)));
    let mut taken = BTreeSet::new();
    let mut bytes_left = MOST_BYTES;
    let mut found = Vec::new();
    for path in folders_with_a_root(&tree) {
        let files = below(&tree, &path).filter(|(_, index)| !taken.contains(index)).collect();
        let Some(project) = Project::read(path, files, entries, &mut bytes_left) else { continue };
        if project.is_a_lone_program() && project.named_by_folder(picker).is_none() {
            continue;
        }
        let (own, apart): (Vec<&String>, Vec<&String>) =
            project.files.keys().partition(|name| project.owns(name, picker));
        let mut clues = project.clues(picker, &own, is_complete);
        // A file that stands apart and is named after a problem is the solution to it.
        let named: BTreeSet<&str> =
            apart.iter().filter_map(|name| named_in(picker, name)).collect();
        clues.retain(|(slug, _)| !named.contains(slug));
        taken.extend(own.iter().map(|name| project.files[*name]));
        // With such files and no clue of its own, it is only a wrapper for them.
        if !clues.is_empty() || named.is_empty() {
            let uploads = own.iter().map(|name| entries[project.files[*name]].upload);
            let upload = uploads.max().unwrap_or_default();
            let content = project
                .contents
                .map_or_else(Content::Unreadable, |contents| Content::Project(Rc::new(contents)));
            found.push(Found { entry: Entry { path: project.path, content, upload }, clues });
        }
    }
    let mut indices = 0..;
    entries.retain(|_| indices.next().is_some_and(|index| !taken.contains(&index)));
    found
}

/// Canvas numbers a file that is uploaded again, so `lib-1.rs` at the top counts as `lib.rs`, unless
/// that was uploaded no earlier.
fn tree(entries: &[Entry]) -> Tree {
    let mut in_order = Vec::from_iter(entries.iter().zip(0..));
    in_order.sort_by_key(|(entry, _)| entry.upload);
    let mut tree = Tree::from_iter(in_order.iter().map(|(entry, at)| (entry.path.clone(), *at)));
    for (entry, index) in in_order.into_iter().filter(|(entry, _)| entry.path.len() == 1) {
        let plain =
            files::stem(entry.name(), "rs").and_then(|stem| unnumbered(stem).skip(1).last());
        if let Some(plain) = plain.map(|stem| vec![format!("{stem}.rs")])
            && tree.get(&plain).is_none_or(|other| entries[*other].upload < entry.upload)
        {
            tree.remove(&entry.path);
            tree.insert(plain, index);
        }
    }
    tree
}

/// Outer ones come first.
fn folders_with_a_root(tree: &Tree) -> BTreeSet<Vec<String>> {
    let folder_of = |path: &Vec<String>| {
        let ends_in =
            |root: &&str| root.rsplit('/').eq(path.iter().rev().take(root.split('/').count()));
        let root = ROOTS.into_iter().find(ends_in)?;
        Some(path[..path.len() - root.split('/').count()].to_vec())
    };
    tree.keys().filter_map(folder_of).collect()
}

fn below<'t>(tree: &'t Tree, folder: &'t [String]) -> impl Iterator<Item = (String, usize)> + 't {
    let inside = tree.range(folder.to_vec()..).take_while(|(path, _)| path.starts_with(folder));
    inside.map(|(path, index)| (path[folder.len()..].join("/"), *index))
}

/// The problem that the file at this path is named after, or its folder if it is a root.
fn named_in<'a>(picker: &'a Picker, path: &str) -> Option<&'a str> {
    let folder = ROOTS.iter().find_map(|root| path.strip_suffix(root)?.strip_suffix('/'));
    let name = folder.or_else(|| files::stem(path, "rs"))?.rsplit('/').next()?;
    picker.slug_of_rust(name)
}

impl Project {
    /// `None` if its root belongs to a project around it.
    fn read(
        path: Vec<String>,
        files: BTreeMap<String, usize>,
        entries: &[Entry],
        bytes_left: &mut usize,
    ) -> Option<Self> {
        let base = project::base_of(project::root(|root| files.contains_key(root))?);
        let read = |name: &str| {
            let entry = &entries[files[name]];
            let mut bytes = Vec::new();
            let most = Kind::Source.most_bytes().min(*bytes_left as u64) + 1;
            entry.copy_to(&mut bytes, most).map_err(|cause| format!("{name}: {cause}"))?;
            let too_large = || format!("the projects hold more than {} MiB", MOST_BYTES >> 20);
            *bytes_left =
                std::mem::take(bytes_left).checked_sub(bytes.len()).ok_or_else(too_large)?;
            Ok(bytes)
        };
        let is_listed = |name: &&String| !name.split('/').any(files::is_litter);
        let names: Vec<String> = files.keys().filter(is_listed).cloned().collect();
        let unlisted = names.iter().filter(|name| name.starts_with(base)).find_map(|name| {
            let Content::Unreadable(cause) = &entries[files[name]].content else { return None };
            files::stem(name, "zip").is_none().then(|| format!("{name}: {cause}"))
        });
        let contents = unlisted.map_or_else(|| project::gather(&names, read), Err);
        let roots = ROOTS.into_iter().filter(|root| project::base_of(root) == base);
        let text: String = roots.map(|root| text_of(&contents, root) + "\n").collect();
        let modules = declared_modules(&text);
        let roots = Source { label: String::new(), text };
        let package = files.get("Cargo.toml").and_then(|index| package_name(&entries[*index]));
        Some(Self { path, files, base, contents, roots, modules, package })
    }

    fn source(&self, name: &str) -> Source {
        Source { label: name.to_owned(), text: text_of(&self.contents, name) }
    }

    /// A main.rs by itself is as likely to be any file that someone forgot to rename.
    fn is_a_lone_program(&self) -> bool {
        let has_only_main = project::root(|root| self.files.contains_key(root)) == Some(BINARY);
        has_only_main && self.modules.is_empty() && self.package.is_none()
    }

    /// Whether the file is part of the project, and so not a solution by itself.
    fn owns(&self, name: &str, picker: &Picker) -> bool {
        let is_cargos = self.package.is_some() || !self.base.is_empty();
        if is_cargos && CARGO_PARTS.contains(&top_of(name)) {
            return true;
        }
        let Some(top) = name.strip_prefix(self.base).map(top_of) else { return false };
        let is_module = self.modules.contains(top.trim_end_matches(".rs"));
        ROOTS.contains(&top) || (is_module && !self.stands_alone(name, picker))
    }

    /// Whether a module is named after a problem, and has a function that the root does not offer.
    fn stands_alone(&self, name: &str, picker: &Picker) -> bool {
        let function = named_in(picker, name).and_then(|slug| picker.function_of(slug));
        function.is_some_and(|function| {
            let is_imported = |statement: &str| {
                let path = statement.split_once("use ").map_or("", |(_, path)| path);
                path.contains(function)
                    || (path.contains('*') && !path.contains("std::") && !path.contains("super::"))
            };
            self.source(name).defines(function)
                && !self.roots.defines(function)
                && !self.roots.text.split(';').any(is_imported)
        })
    }

    fn named_by_folder<'a>(&self, picker: &'a Picker) -> Option<&'a str> {
        picker.slug_of_rust(self.path.last()?)
    }

    /// A name decides. Without one, it may be for several problems.
    fn clues<'a>(
        &self,
        picker: &'a Picker,
        own: &[&String],
        may_guess: bool,
    ) -> Vec<(&'a str, Clue)> {
        if let Some(slug) = self.named_by_folder(picker) {
            return vec![(slug, Clue::OwnName)];
        }
        let folders =
            || self.path.iter().rev().map(|name| files::stem(name, "zip").unwrap_or(name));
        let names = || folders().chain(self.package.as_deref());
        if let Some(slug) = names().find_map(|name| picker.slug_of_rust(name)) {
            return vec![(slug, Clue::OtherName)];
        }
        let modules: Vec<&str> = own.iter().filter_map(|name| named_in(picker, name)).collect();
        let sources: Vec<Source> = own
            .iter()
            .filter(|name| name.starts_with(self.base))
            .map(|name| self.source(name))
            .collect();
        let clue = |slug: &'a String| {
            let has = |function| sources.iter().any(|source| source.defines(function));
            let clue =
                if modules.contains(&slug.as_str()) || picker.function_of(slug).is_some_and(has) {
                    Clue::Content
                } else if names().any(|name| has_words(name, slug)) {
                    Clue::PartOfName
                } else if picker.slugs.len() == 1 && may_guess {
                    Clue::OnlyProblem
                } else {
                    return None;
                };
            Some((slug.as_str(), clue))
        };
        picker.slugs.iter().filter_map(clue).collect()
    }
}

fn top_of(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// Empty if there is no such file.
fn text_of(contents: &Result<Contents, String>, name: &str) -> String {
    let bytes = contents.as_ref().ok().and_then(|contents| contents.get(name));
    let decode = |bytes: &Vec<u8>| text::Guesses::default().decode(bytes, name, Kind::Source).ok();
    bytes.and_then(decode).unwrap_or_default()
}

fn declared_modules(text: &str) -> BTreeSet<String> {
    let declared = |statement: &str| {
        let mut words = statement.split_whitespace().rev();
        words.next().filter(|_| words.next() == Some("mod")).map(str::to_owned)
    };
    text.split(';').filter_map(declared).collect()
}

/// Only to tell which problem the project is for. Nothing in Cargo.toml affects a build.
fn package_name(manifest: &Entry) -> Option<String> {
    let mut bytes = Vec::new();
    manifest.copy_to(&mut bytes, 64 << 10).ok()?;
    let table: toml::Table = text::decode(&bytes, "", Kind::Data).ok()?.parse().ok()?;
    Some(table.get("package")?.get("name")?.as_str()?.to_owned())
}

/// Whether the slug's words are among those of a name such as `hw3_two_sum-ann`.
fn has_words(name: &str, slug: &str) -> bool {
    let spaced = |text: &str| {
        format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "))
    };
    spaced(name).contains(&spaced(slug))
}
