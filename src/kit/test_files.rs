//! The groups of a tests problem: each is a file of `#[test]`s, with the files that it brings in.

use std::ops::Deref;
use std::sync::OnceLock;

use proc_macro2::{TokenStream, TokenTree};
use serde::{Deserialize, Serialize};

use super::cases::Reader;
use super::document::Document;
use super::formats::CaseFile;
use super::{Body, Case, Data, Example, Group, Source, SourceSet, files};
use crate::blob::Blob;
use crate::digest::Digest;
use crate::error::{Diagnostic, Result};
use crate::hidden::Guarded;

/// A group's cases. A file of tests has none until the compiler has listed them.
pub struct Cases {
    written: Guarded<Vec<Case>>,
    listed: OnceLock<Guarded<Vec<Case>>>,
}

impl From<Guarded<Vec<Case>>> for Cases {
    fn from(written: Guarded<Vec<Case>>) -> Self {
        Self { written, listed: OnceLock::new() }
    }
}

impl Deref for Cases {
    type Target = Guarded<Vec<Case>>;

    fn deref(&self) -> &Self::Target {
        self.listed.get().unwrap_or(&self.written)
    }
}

impl Cases {
    pub fn are_listed(&self) -> bool {
        self.listed.get().is_some()
    }

    pub fn set_listed(&self, cases: Guarded<Vec<Case>>) {
        self.listed.get_or_init(|| cases);
    }
}

/// One `#[test]`. It is the input of its case.
#[derive(Serialize, Deserialize)]
pub struct Test {
    pub group: String,
    /// As in `empty::has_no_top`.
    pub path: String,
    /// Its source, and the line that this starts on.
    pub text: String,
    pub line: usize,
    /// Covers all of its group's files, so that a change to a helper makes it another input.
    files: String,
}

impl Test {
    pub fn from_input(input: &Blob) -> Option<Self> {
        serde_json::from_slice(&input.bytes().ok()?).ok()
    }

    /// The case for the test at `path`, whose name and last brace are on these lines of `file`.
    pub fn case(
        group: &Group,
        position: usize,
        path: String,
        file: &Source,
        [first, last]: [usize; 2],
        files: Digest,
    ) -> Case {
        let lines: Vec<&str> = file.text.lines().collect();
        // A macro may have made it, and then its braces are elsewhere.
        let is_written_out = lines.get(first - 1).is_some_and(|line| line.contains("fn "));
        let end = if is_written_out { last.max(first) } else { first }.min(lines.len());
        let is_its_own = |line: &&&str| {
            let line = line.trim();
            line.starts_with("///") || (line.starts_with("#[") && line.ends_with(']'))
        };
        let start = (first - 1).min(end);
        let start = start - lines[..start].iter().rev().take_while(is_its_own).count();
        let comments = lines[start..end].iter().map_while(|line| line.trim().strip_prefix("///"));
        let comments: Vec<&str> = comments.map(str::trim).collect();
        let start = start + comments.len();
        let test = Self {
            group: group.name.clone(),
            path: path.clone(),
            text: textwrap::dedent(&lines[start..end].join("\n")),
            line: start + 1,
            files: files.to_string(),
        };
        let place = file.place(first);
        let data = |bytes: Vec<u8>| Data::written(bytes.into(), Some(place.clone()));
        let input = data(serde_json::to_vec(&test).unwrap_or_default());
        let example = Example { input, expected: Some(data(Vec::new())), flags: Vec::new() };
        let why = (!comments.is_empty()).then(|| comments.join(" "));
        Case {
            position,
            name: Some(path),
            why,
            is_about_limits: false,
            place,
            body: Body::Single(example.into()),
        }
    }
}

impl Reader<'_> {
    /// The group whose tests are in `self.label`. `document` holds its settings.
    pub(super) fn tests(&mut self, name: &str, document: &Document) -> Result<Group> {
        let mut top = document.parse()?;
        for key in ["case", "generated"] {
            let diagnostic = top.error(key, "a tests problem's cases are `#[test]` functions");
            let help = format!("write it in {}", self.label);
            self.errors.extend(top.take(key).map(|_| diagnostic.help(help)));
        }
        let file: CaseFile = top.read(&mut self.errors);
        self.flags_of(&top, file.flags.clone());
        let sources = Guarded::new(self.test_sources()?, self.label, file.hidden);
        Ok(Group { tests: Some(sources), ..self.settled(name, &top, file, Vec::new()) })
    }

    /// A group gets only the files that it names, so that it cannot show a hidden group's helpers.
    fn test_sources(&self) -> Result<SourceSet> {
        let (folder, main_name) = self.label.rsplit_once('/').unwrap_or_default();
        let mut unnamed = files::walk(self.kit.root(), folder);
        unnamed.retain(|label| label != self.label);
        let mut sources = self.kit.source(self.label)?;
        let mut waiting = vec![(main_name.to_owned(), sources.main.clone())];
        while let Some((path, source)) = waiting.pop() {
            let named = if path.ends_with(".rs") { named_in(&source.text) } else { Vec::new() };
            let is_named = |label: &mut String| {
                named.iter().any(|name| name.means(&path, &label[folder.len() + 1..]))
            };
            for label in unnamed.extract_if(.., is_named) {
                let found = (label[folder.len() + 1..].to_owned(), self.kit.source(&label)?.main);
                sources.others.push(found.clone());
                waiting.push(found);
            }
        }
        Ok(sources)
    }
}

/// How one file brings in another.
enum Named {
    Module(String),
    /// As for `include_str!` or `#[path]`.
    Path(String),
}

impl Named {
    /// Whether, in the file `from`, it stands for the file `path`.
    fn means(&self, from: &str, path: &str) -> bool {
        let folder = &from[..from.rfind('/').map_or(0, |slash| slash + 1)];
        match self {
            Self::Path(name) => {
                let mut parts: Vec<&str> = folder.split_terminator('/').collect();
                for part in name.split('/').filter(|part| *part != ".") {
                    if part == ".." {
                        parts.truncate(parts.len().saturating_sub(1))
                    } else {
                        parts.push(part)
                    }
                }
                parts.join("/") == path
            }
            Self::Module(name) => [folder, &from.replace(".rs", "/")].iter().any(|parent| {
                [".rs", "/mod.rs"].iter().any(|end| format!("{parent}{name}{end}") == path)
            }),
        }
    }
}

/// A file that cannot be split into tokens names nothing. The compiler says what is wrong with it.
fn named_in(text: &str) -> Vec<Named> {
    let mut streams: Vec<TokenStream> = text.parse().into_iter().collect();
    let mut named = Vec::new();
    while let Some(stream) = streams.pop() {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                (TokenTree::Group(group), _) => streams.push(group.stream()),
                (TokenTree::Ident(word), [TokenTree::Ident(name), TokenTree::Punct(_), ..])
                    if word == "mod" =>
                {
                    named.push(Named::Module(name.to_string()))
                }
                (TokenTree::Ident(word), [TokenTree::Punct(_), argument, ..])
                    if word == "path" || word.to_string().starts_with("include") =>
                {
                    let path = argument.to_string().split('"').nth(1).map(str::to_owned);
                    named.extend(path.map(Named::Path));
                }
                _ => {}
            }
        }
    }
    named
}

/// The error for settings that belong to no file of tests.
pub(super) fn lacks_tests(label: &str, name: &str) -> Diagnostic {
    Diagnostic::new(format!("these settings are for {name}.rs, which does not exist"))
        .in_file(label)
        .help("a tests problem's cases are `#[test]` functions; give both files the same name")
}

/// The error for a visible group that brings in a hidden one, which would show it.
pub(super) fn showing_hidden(groups: &[Group]) -> Vec<Diagnostic> {
    let files = groups.iter().filter_map(|group| group.tests.as_ref()?.shown());
    let refuse = |sources: &SourceSet| {
        let is_used = |group: &&Group| sources.files().any(|file| file.label == group.label);
        let hidden = groups.iter().filter(|group| group.hidden).find(is_used)?;
        let message = format!("this group brings in {}, which is hidden", hidden.label);
        let help = "move what they share to common/mod.rs, and write `mod common;` in both";
        Some(Diagnostic::new(message).in_file(sources.label()).help(help))
    };
    files.filter_map(refuse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_brings_in_only_what_it_names() {
        let text = r#"mod common; mod inline {} // mod commented;
            fn f() { include_str!("../data/a.txt"); let _ = "data/b.txt"; }"#;
        let named = named_in(text);
        let means = |from, path| named.iter().any(|name| name.means(from, path));
        assert!(means("basic.rs", "common/mod.rs") && means("basic.rs", "common.rs"));
        assert!(means("deep/tools.rs", "deep/tools/common.rs"));
        assert!(means("deep/mod.rs", "data/a.txt"));
        for path in ["inline.rs", "commented.rs", "data/b.txt", "common/secret.rs"] {
            assert!(!means("basic.rs", path), "{path}");
        }
    }
}
