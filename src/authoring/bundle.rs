//! The problems that come with `judge`, and `judge init`.

use std::collections::BTreeMap;
use std::path::Path;

use super::editor;
use super::manifest::{self, MANIFEST};
use super::payload::Payload;
use crate::error::{Diagnostic, Result};
use crate::kit::formats::KitFile;
use crate::kit::{self, Kit, files, is_own_file};

/// The content of each file, by its path in a kit.
pub(super) fn texts() -> Result<BTreeMap<String, Payload>> {
    // The checkout that this was built in may have been used for practice.
    let is_stray = |name: &str| files::is_litter(name) || is_own_file(name);
    let kept = contents()?.into_iter().filter(|(label, _)| !label.split('/').any(is_stray));
    kept.map(|(label, bytes)| Ok((label.clone(), Payload::of(&label, bytes)?))).collect()
}

#[cfg(kit_built_in)]
fn contents() -> Result<Vec<(String, Vec<u8>)>> {
    use include_dir::{Dir, include_dir};

    static FOLDERS: [(&str, Dir); 2] = [
        ("problems", include_dir!("$CARGO_MANIFEST_DIR/problems")),
        ("cases", include_dir!("$CARGO_MANIFEST_DIR/cases")),
    ];
    let mut contents = Vec::new();
    for (top, folder) in &FOLDERS {
        let mut entries = Vec::from_iter(folder.entries());
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let Some(file) = entry.as_file() {
                let label = format!("{top}/{}", file.path().display());
                contents.push((label, file.contents().to_vec()));
            }
        }
    }
    Ok(contents)
}

#[cfg(not(kit_built_in))]
fn contents() -> Result<Vec<(String, Vec<u8>)>> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut contents = Vec::new();
    for top in ["problems", "cases"] {
        let labels = files::walk(checkout, top);
        if labels.is_empty() {
            let message = "a debug build of judge reads its problems from here, and found none";
            let help = "install judge without `--debug`, which builds the problems into it";
            return Err(files::error(&checkout.join(top), message, help));
        }
        for label in labels {
            let bytes = kit::text::read_whole(&checkout.join(&label), &label)?;
            contents.push((label, bytes));
        }
    }
    Ok(contents)
}

/// The problems that these files make up.
pub(super) fn slugs(texts: &BTreeMap<String, Payload>) -> Vec<String> {
    let slug = |label: &String| {
        Some(label.strip_prefix("problems/")?.strip_suffix("/problem.toml")?.to_owned())
    };
    texts.keys().filter_map(slug).collect()
}

pub(super) fn revision(texts: &BTreeMap<String, Payload>) -> String {
    kit::revision(texts.keys().cloned(), |label| texts.get(label).map(Payload::gist))
}

/// `1.89.0` as numbers, which compare in the order of releases.
pub(super) fn version_numbers(version: &str) -> Vec<u64> {
    version.split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}

pub fn init(dir: &Path) -> Result<Kit> {
    let mut texts = texts()?;
    let packages = editor::packages(texts.keys(), &|label| texts.get(label).map(Payload::gist));
    let record = KitFile {
        revision: revision(&texts),
        editor: editor::hashes(&packages),
        bundled: slugs(&texts),
        bundled_by: Some(env!("CARGO_PKG_VERSION").to_owned()),
        files: texts.iter().map(|(label, text)| (label.clone(), text.hash())).collect(),
        ..KitFile::default()
    };
    if files::finish_interrupted(dir)? && manifest::is_in(dir, &record) {
        return Kit::open(dir);
    }
    let shown = dir.display().to_string();
    // A new repository counts as empty.
    if files::exists(dir) && (!dir.is_dir() || !files::entries(dir, &shown)?.is_empty()) {
        let help = match dir.join(MANIFEST).exists() {
            true => {
                "it is a kit already; `judge update` there brings in new and corrected problems"
            }
            false => "name a new or empty folder",
        };
        let message = format!("{shown} already exists and is not empty");
        return Err(Diagnostic::new(message).help(help).into());
    }
    texts.insert(MANIFEST.to_owned(), Payload::Text(manifest::write(&record)));
    let readme = ("README.md".to_owned(), include_str!("templates/readme.md").to_owned());
    let missing = editor::files(packages)
        .chain([readme])
        .filter(|(label, _)| !files::exists(&dir.join(label)));
    texts.extend(missing.map(|(label, text)| (label, Payload::Text(text))));
    let draft = files::DraftFolder::new(dir)?;
    for (label, text) in &texts {
        draft.add(label, |out| text.copy_to(out))?;
    }
    draft.finish()?;
    Kit::open(dir)
}
