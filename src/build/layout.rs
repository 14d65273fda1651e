//! Where a Rust solution's files are while it is built, and how the compiler's names for them lead
//! back to the learner's own.

use std::path::{Component, Path};

use super::program::shown_path;
use crate::kit::{Source, SourceSet};

/// Holds every source, apart from what the compiler writes.
pub(super) const PROJECT_FOLDER: &str = "project";
/// Holds the root. It is one level down, since a Cargo project's root may refer to `../README.md`.
pub(super) const SOURCE_FOLDER: &str = "project/src";
/// No module can have this name.
pub(super) const SOURCE_FILE: &str = "project/src/submitted-root.rs";

/// Where the file with this path from the root's folder is written.
pub(super) fn beside_root(name: &str) -> String {
    format!("{SOURCE_FOLDER}/{name}")
}

/// The flags that make errors and panics name the learner's files. A later one overrides an earlier.
pub(super) fn renaming_flags(sources: &SourceSet) -> Vec<String> {
    let flag = |from: &str, to: &str| format!("--remap-path-prefix={from}={}", shown_path(to));
    let folder = shown_folder(sources);
    let is_elsewhere = |(name, file): &&(String, Source)| {
        name.ends_with(".rs") && file.label != format!("{folder}{name}")
    };
    let elsewhere = sources.others.iter().filter(is_elsewhere);
    let mut flags = vec![flag(SOURCE_FOLDER, folder)];
    flags.extend(elsewhere.map(|(name, file)| flag(&beside_root(name), &file.label)));
    flags.push(flag(SOURCE_FILE, &sources.main.label));
    flags
}

/// What messages call the root's folder. It is empty, or ends in a slash.
pub(super) fn shown_folder(sources: &SourceSet) -> &str {
    let label = &sources.main.label;
    &label[..label.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The file that the compiler calls `path`.
pub(super) fn file_called<'s>(sources: &'s SourceSet, path: &str) -> Option<&'s Source> {
    let wanted = direct(path);
    sources.files().find(|file| direct(&shown_path(&file.label)) == wanted)
}

/// Whether the compiler's name for the file that was written at `written` is `path`.
pub(super) fn is_called(sources: &SourceSet, written: &str, path: &str) -> bool {
    let shown = written.replacen(&beside_root(""), &shown_path(shown_folder(sources)), 1);
    direct(&shown) == direct(path)
}

/// The parts of a path, without the detours that `#[path]` can put in it.
fn direct(path: &str) -> Vec<Component<'_>> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}
