//! The files that make a student's kit a Cargo package, for rust-analyzer and `cargo check`.

use std::collections::BTreeMap;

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

/// The files that a new kit gets.
pub fn files() -> impl Iterator<Item = (String, String)> {
    let for_git = [
        (".gitignore", "/.judge/\n/Cargo.lock\n/backups/\n/target/\n"),
        ("solutions/.gitkeep", ""),
    ];
    PACKAGE.into_iter().chain(for_git).map(|(label, text)| (label.to_owned(), text.to_owned()))
}

pub(super) fn hashes() -> BTreeMap<String, String> {
    PACKAGE.iter().map(|(label, text)| ((*label).to_owned(), manifest::hash(text))).collect()
}

/// Writes the files that are missing, or that are still as an earlier `judge` left them. They
/// never come from a handout, because Cargo runs one of them unconfined.
pub(super) fn refresh(
    kit: &Kit,
    written: &mut BTreeMap<String, String>,
    update: &mut Update,
) -> Result<()> {
    for (label, new) in PACKAGE {
        let path = kit.path(label);
        let hash = manifest::hash(new);
        let old = text::read(&path, label, text::Kind::Data).ok().map(|old| manifest::hash(&old));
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
