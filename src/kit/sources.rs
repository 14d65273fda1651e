//! Source files, and the sets of them that make up a program.

use serde::Serialize;

use crate::error::Place;

/// A source file, with the name that messages give it.
#[derive(Clone, Serialize)]
pub struct Source {
    pub label: String,
    pub text: String,
}

impl Source {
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
    /// The other files, each under its path from `main`'s folder.
    pub others: Vec<(String, Source)>,
}

impl From<Source> for SourceSet {
    fn from(main: Source) -> Self {
        Self { main, main_name: None, others: Vec::new() }
    }
}

impl SourceSet {
    pub fn single(label: impl Into<String>, text: impl Into<String>) -> Self {
        Source { label: label.into(), text: text.into() }.into()
    }

    /// What messages call the whole.
    pub fn label(&self) -> &str {
        &self.main.label
    }

    pub fn files(&self) -> impl Iterator<Item = &Source> {
        [&self.main].into_iter().chain(self.others.iter().map(|(_, source)| source))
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
