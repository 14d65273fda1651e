//! A Rust solution of several files: a plain folder, or a Cargo project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::text::{self, Guesses, Kind};
use super::{Source, SourceSet, files};
use crate::error::Diagnostic;
use crate::words::grouped;

pub const LIBRARY: &str = "lib.rs";
pub const BINARY: &str = "main.rs";
/// Where the root may be. The first that exists is taken.
pub const ROOTS: [&str; 6] = ["src/lib.rs", "src/main.rs", "src/mod.rs", LIBRARY, BINARY, "mod.rs"];

const MOST_FILES: usize = 1000;
const MOST_BYTES: usize = 16 << 20;
/// Listing stops here, so that naming a home folder by mistake ends soon.
const MOST_LISTED: usize = 50_000;

/// The content of a folder's files, by their paths from it.
pub type Contents = BTreeMap<String, Vec<u8>>;

/// Whether `dir` is a folder with a root file.
pub fn is_project(dir: &Path) -> bool {
    ROOTS.iter().any(|root| dir.join(root).is_file())
}

/// Whether a folder with this name and these folders above it holds what Cargo built. Under src/,
/// `target` is a module.
pub fn is_build_output<'a>(name: &str, mut above: impl Iterator<Item = &'a str>) -> bool {
    name == "target" && above.all(|folder| folder != "src")
}

/// The files in `dir`, as paths from it, without litter, build output and links that lead out of it.
pub fn list(dir: &Path) -> Vec<String> {
    let home = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
    let name = |entry: &DirEntry| Some(entry.path().strip_prefix(dir).ok()?.to_str()?.to_owned());
    let is_wanted = |entry: &DirEntry| {
        let own = entry.file_name().to_string_lossy();
        let path = name(entry).unwrap_or_default();
        !files::is_litter(&own) && !is_build_output(&own, path.split('/'))
    };
    let is_file = |entry: &DirEntry| match entry.path_is_symlink() {
        true => entry.path().canonicalize().is_ok_and(|to| to.starts_with(&home) && to.is_file()),
        false => entry.file_type().is_file(),
    };
    let entries = WalkDir::new(dir).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(is_wanted).flatten().take(MOST_LISTED);
    entries.filter(is_file).filter_map(|entry| name(&entry)).collect()
}

/// Reads those of a folder's files that a build could use: the `.rs` files beside and below the
/// root, and any file whose name they quote, as `include_str!` does. It stops just past the limits,
/// which `decode` then reports.
pub fn gather<E>(
    names: &[String],
    mut read: impl FnMut(&str) -> Result<Vec<u8>, E>,
) -> Result<Contents, E> {
    let mut contents = Contents::new();
    let Some(root) = root(|root| names.iter().any(|name| name == root)) else {
        return Ok(contents);
    };
    let base = base_of(root);
    let is_module = |name: &&String| name.starts_with(base) && name.ends_with(".rs");
    let is_cargos = |name: &&String| ["Cargo.toml", "build.rs"].contains(&name.as_str());
    let (mut wanted, mut rest): (Vec<&String>, Vec<&String>) = names.iter().partition(is_module);
    rest.retain(|name| !is_cargos(name));
    wanted.sort_by_key(|name| *name != root);
    let mut size = 0;
    while !wanted.is_empty() {
        let mut quoted = BTreeSet::new();
        for name in wanted {
            let bytes = read(name)?;
            if !rest.is_empty() {
                let text = String::from_utf8_lossy(&bytes);
                quoted.extend(text.split('"').map(|piece| file_name(piece).to_owned()));
            }
            size += bytes.len();
            contents.insert(name.clone(), bytes);
            if contents.len() > MOST_FILES || size > MOST_BYTES {
                return Ok(contents);
            }
        }
        wanted = rest.extract_if(.., |name| quoted.contains(file_name(name))).collect();
    }
    Ok(contents)
}

/// Like `gather`, for a folder on disk. It must have a root.
pub fn read(dir: &Path, label: &str) -> Result<Contents, Diagnostic> {
    let read = |name: &str| text::read_bytes(&dir.join(name), &label_of(label, name), Kind::Source);
    let contents = gather(&list(dir), read)?;
    if contents.is_empty() { Err(rootless(label)) } else { Ok(contents) }
}

pub fn rootless(label: &str) -> Diagnostic {
    Diagnostic::new("this folder has no lib.rs, main.rs or mod.rs, at its top or in src/")
        .in_file(label)
        .help("give the file that declares the others with `mod` one of those names")
}

/// Fails if the files are too many, or a Rust file is not text.
pub fn decode(
    contents: &Contents,
    label: &str,
    guesses: &Guesses,
) -> Result<SourceSet, Diagnostic> {
    if contents.len() > MOST_FILES || contents.values().map(Vec::len).sum::<usize>() > MOST_BYTES {
        let most = format!("{} files or {} MiB", grouped(MOST_FILES), MOST_BYTES >> 20);
        let diagnostic = Diagnostic::new(format!("this folder has more than {most} of source"));
        return Err(diagnostic.in_file(label).help("check that it is the right folder"));
    }
    let root = root(|root| contents.contains_key(root)).ok_or_else(|| rootless(label))?;
    let base = base_of(root);
    let source = |name: &str| -> Result<Source, Diagnostic> {
        let label = label_of(label, name);
        let text = match name.ends_with(".rs") {
            true => guesses.decode(&contents[name], &label, Kind::Source)?,
            false => text::decode(&contents[name], &label, Kind::Source)?,
        };
        Ok(Source { label, text })
    };
    let mut others = Vec::new();
    for name in contents.keys().filter(|name| *name != root) {
        let path = name.strip_prefix(base).map_or_else(|| format!("../{name}"), str::to_owned);
        match source(name) {
            Ok(source) => others.push((path, source)),
            Err(why) if name.ends_with(".rs") => return Err(why),
            // Its name may be quoted by chance. If it is needed, the compiler will say so.
            Err(_) => {}
        }
    }
    let main_name = Some(file_name(root).to_owned());
    Ok(SourceSet { main: source(root)?, main_name, folder: Some(label.to_owned()), others })
}

pub fn root(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    ROOTS.into_iter().find(|root| has(root))
}

/// The folder that a root is in: `src/`, or nothing.
pub fn base_of(root: &str) -> &str {
    &root[..root.len() - file_name(root).len()]
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What messages call the file `name` in the folder that they call `folder`.
pub fn label_of(folder: &str, name: &str) -> String {
    match folder {
        "." => name.to_owned(),
        _ => format!("{}/{name}", folder.trim_end_matches('/')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gathered(files: &[(&str, &str)]) -> Contents {
        let names: Vec<String> = files.iter().map(|(name, _)| (*name).to_owned()).collect();
        let read = |wanted: &str| {
            let (_, text) = files.iter().find(|(name, _)| *name == wanted).ok_or(())?;
            Ok::<_, ()>(text.as_bytes().to_vec())
        };
        gather(&names, read).unwrap()
    }

    #[test]
    fn a_project_is_its_modules_and_the_files_that_they_quote() {
        let contents = gathered(&[
            ("Cargo.toml", ""),
            ("README.md", ""),
            ("build.rs", ""),
            ("notes.txt", ""),
            ("src/a/b.rs", r#"include!("../../build.rs"); "Cargo.toml""#),
            ("src/lib.rs", r#"#![doc = include_str!("../README.md")]"#),
            ("src/main.rs", ""),
            ("tests/own.rs", ""),
        ]);
        let sources = decode(&contents, "p", &Guesses::default()).unwrap();
        assert_eq!((sources.label(), sources.main.label.as_str()), ("p", "p/src/lib.rs"));
        let names = sources.others.iter().map(|(name, _)| name);
        assert!(names.eq(["../README.md", "a/b.rs", "main.rs"]));
    }

    #[test]
    fn too_many_files_are_refused_without_reading_them_all() {
        let mut names: Vec<String> = (0..3 * MOST_FILES).map(|n| format!("m{n}.rs")).collect();
        names.push("mod.rs".into());
        let contents = gather(&names, |_| Ok::<_, ()>(Vec::new())).unwrap();
        assert_eq!(contents.len(), MOST_FILES + 1);
        let refusal = decode(&contents, "p", &Guesses::default()).err().unwrap();
        assert!(refusal.message.contains("more than 1,000 files"), "{}", refusal.message);
    }
}
