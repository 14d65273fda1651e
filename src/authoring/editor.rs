//! The files that make a student's kit a Cargo package, for rust-analyzer and `cargo check`.

use std::collections::BTreeMap;

use super::editor_tests::{self, Read};
use super::manifest;
use super::update::Update;
use crate::build::SUPPLIED_NODES;
use crate::error::Result;
use crate::kit::{Kit, files, text};

#[cfg(test)]
#[allow(dead_code, reason = "kits use it; here it is only linted")]
#[path = "templates/editor/build.rs"]
mod build_script;

const PACKAGE: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("templates/editor/manifest.toml")),
    ("editor/build.rs", include_str!("templates/editor/build.rs")),
    ("editor/lib.rs", include_str!("templates/editor/lib.rs")),
    ("editor/nodes.rs", SUPPLIED_NODES),
];

/// The files of the Cargo packages, for a kit whose own files are `labels`.
pub(super) fn packages<'l>(
    labels: impl Iterator<Item = &'l String>,
    read: Read,
) -> BTreeMap<String, String> {
    let (members, workspace) = editor_tests::packages(&Vec::from_iter(labels), read);
    let root = PACKAGE.iter().map(|(label, text)| {
        let ending = if *label == "Cargo.toml" { &workspace } else { "" };
        ((*label).to_owned(), format!("{text}{ending}"))
    });
    root.chain(members).collect()
}

/// The files that a new kit gets.
pub fn files(packages: BTreeMap<String, String>) -> impl Iterator<Item = (String, String)> {
    let for_git = [
        (".gitignore", "/.judge/\n/Cargo.lock\n/backups/\n/target/\n/solutions/*/target/\n"),
        ("solutions/.gitkeep", ""),
    ];
    packages.into_iter().chain(for_git.map(|(label, text)| (label.to_owned(), text.to_owned())))
}

pub(super) fn hashes(packages: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    packages.iter().map(|(label, text)| (label.clone(), manifest::hash(text))).collect()
}

/// Writes the files that are missing, or that are still as an earlier `judge` left them. They
/// never come from a handout, because Cargo runs one of them unconfined.
pub(super) fn refresh(
    kit: &Kit,
    handed_out: &BTreeMap<String, String>,
    written: &mut BTreeMap<String, String>,
    update: &mut Update,
) -> Result<()> {
    let read = |label: &str| text::read(&kit.path(label), label, text::Kind::Data).ok();
    for (label, new) in &packages(handed_out.keys(), &read) {
        let path = kit.path(label);
        let hash = manifest::hash(new);
        let old = read(label).map(|old| manifest::hash(&old));
        if old.as_ref() == Some(&hash) {
            // An interrupted update may have written the file without recording it in kit.toml.
            written.insert(label.to_owned(), hash);
            continue;
        }
        let changes = if !files::exists(&path) {
            &mut update.added
        } else if old.is_some_and(|old| Some(&old) == written.get(label)) {
            &mut update.changed
        } else {
            continue;
        };
        files::write_atomically(&path, new.as_bytes())?;
        changes.push(label.to_owned());
        written.insert(label.to_owned(), hash);
    }
    Ok(())
}
