//! Source files, and the sets of them that make up a program.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use super::project::{BINARY, LIBRARY};
use crate::error::Place;

/// A source file, with the name that messages give it.
#[derive(Clone, Serialize)]
pub struct Source {
    pub label: String,
    pub text: String,
}

impl Source {
    /// Where the text seems to name a Rust function. Nothing is parsed, so this is a guess.
    pub fn function_names(&self) -> Vec<Range<usize>> {
        self.names_after("fn ")
    }

    pub fn names_after(&self, keyword: &str) -> Vec<Range<usize>> {
        let text = &self.text;
        let name_after = |(at, keyword): (usize, &str)| {
            let before: String =
                text[..at].chars().rev().take_while(|c| *c != '\n').take(200).collect();
            let start = at + keyword.len();
            let len = text[start..]
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(text.len() - start);
            (len > 0 && !before.contains("//")).then_some(start..start + len)
        };
        text.match_indices(keyword).filter_map(name_after).take(1000).collect()
    }

    pub fn find_function(&self, name: &str) -> Option<Range<usize>> {
        self.function_names().into_iter().find(|range| self.text[range.clone()] == *name)
    }

    pub fn defines(&self, function: &str) -> bool {
        self.find_function(function).is_some()
    }

    pub fn place_at(&self, offset: usize) -> Place {
        self.place(self.text[..offset].matches('\n').count() + 1)
    }

    pub fn place(&self, line: usize) -> Place {
        let text = line.checked_sub(1).and_then(|index| self.text.lines().nth(index));
        let excerpt = text.map(|text| crate::words::clipped(text.trim(), 100));
        Place { file: self.label.clone(), line: text.map(|_| line), excerpt }
    }
}

/// The files of one solution, or of one of a problem's own programs.
#[derive(Clone, Serialize)]
pub struct SourceSet {
    pub main: Source,
    /// The name that `main` must keep, if other files may refer to it.
    pub main_name: Option<String>,
    /// What messages call the folder, if it is a Rust solution of several files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// The other files, each under its path from `main`'s folder.
    pub others: Vec<(String, Source)>,
}

impl From<Source> for SourceSet {
    fn from(main: Source) -> Self {
        Self { main, main_name: None, folder: None, others: Vec::new() }
    }
}

impl SourceSet {
    pub fn single(label: impl Into<String>, text: impl Into<String>) -> Self {
        Source { label: label.into(), text: text.into() }.into()
    }

    /// What messages call the whole.
    pub fn label(&self) -> &str {
        self.folder.as_ref().unwrap_or(&self.main.label)
    }

    /// The file with this path from `main`'s folder.
    pub fn other(&self, name: &str) -> Option<&Source> {
        self.others.iter().find(|(other, _)| other == name).map(|(_, source)| source)
    }

    /// A project with both lib.rs and main.rs is read with lib.rs as its root. This gives it with
    /// main.rs as the root instead, if only that file defines `function`.
    pub fn rooted_at(&self, function: &str) -> Cow<'_, Self> {
        let is_library = self.folder.is_some() && self.main_name.as_deref() == Some(LIBRARY);
        let is_entry = |(name, file): &(String, Source)| {
            is_library
                && name == BINARY
                && file.defines(function)
                && (function == "main" || !self.main.defines(function))
        };
        let Some(index) = self.others.iter().position(is_entry) else { return Cow::Borrowed(self) };
        let mut sources = Self { main_name: Some(BINARY.to_owned()), ..self.clone() };
        let (name, file) = &mut sources.others[index];
        LIBRARY.clone_into(name);
        std::mem::swap(file, &mut sources.main);
        Cow::Owned(sources)
    }

    pub fn files(&self) -> impl Iterator<Item = &Source> {
        [&self.main].into_iter().chain(self.others.iter().map(|(_, source)| source))
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        [&mut self.main].into_iter().chain(self.others.iter_mut().map(|(_, source)| source))
    }

    /// Whether one call could leave state behind for the next call in the same process. Safe Rust
    /// needs a `static` that can change for that, so this may wrongly say yes, but never wrongly says
    /// no.
    pub fn may_keep_state(&self) -> bool {
        let has = |word: &&str| self.files().any(|file| file.text.contains(word));
        let has_static =
            self.files().any(|file| file.text.replace("'static", "").contains("static"));
        let can_change =
            ["static mut", "thread_local", "Mutex", "RwLock", "Atomic", "Once", "Cell", "mpsc"];
        ["unsafe", "set_var"].iter().any(has) || (has_static && can_change.iter().any(has))
    }
}
