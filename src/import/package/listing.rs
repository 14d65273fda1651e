//! Finds the top of a package, and lists what is below it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{DOMJUDGE, METADATA, MOST_DEPTH, MOST_ENTRIES, Origin, StoredFile, TIME_LIMIT};
use super::{MANIFEST, below, joined};
use crate::error::{Diagnostic, Error, Result};
use crate::kit::files;
use crate::words::{clipped, grouped, listed};

const MOST_PATH_BYTES: usize = 1024;
const WHAT_TO_NAME: &str =
    "name the folder that holds problem.yaml or Cargo.toml, or a .zip or .kpp of it";
/// The files that mark the top of a Kattis package, and else of a Cargo exercise.
const MARKERS: [&[&str]; 2] = [&[METADATA, DOMJUDGE], &[MANIFEST]];
/// The only hidden files and folders that mean something.
const HIDDEN: [&str; 4] = [TIME_LIMIT, ".docs", ".meta", ".exercism"];

#[derive(Clone)]
pub enum Entry {
    File(StoredFile),
    /// With its target, as written.
    Link(String),
}

pub struct Listing {
    pub name: String,
    pub shown: String,
    pub archive: Option<ZipArchive<File>>,
    pub entries: BTreeMap<String, Entry>,
}

pub fn of(path: &Path) -> Result<Listing> {
    let shown = path.components().collect::<std::path::PathBuf>().display().to_string();
    match path.metadata() {
        Ok(about) if about.is_dir() => folder(path, shown),
        Ok(about) if about.is_file() && (path.ends_with(METADATA) || path.ends_with(MANIFEST)) => {
            of(files::parent(path))
        }
        Ok(about) if about.is_file() => archive(path, shown),
        Ok(_) => Err(not_a_package(&shown, "it is neither a folder nor an ordinary file")),
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            Err(not_a_package(&shown, "there is no such file or folder"))
        }
        Err(cause) => Err(not_a_package(&shown, cause)),
    }
}

fn not_a_package(shown: &str, cause: impl std::fmt::Display) -> Error {
    let diagnostic = Diagnostic::new(format!("cannot read this as a problem package: {cause}"));
    diagnostic.in_file(shown).help(WHAT_TO_NAME).into()
}

fn is_ignored(name: &str) -> bool {
    !HIDDEN.contains(&name) && (files::is_litter(name) || name == "__pycache__")
}

/// The top folder of the package. `holding` gives the folders that have any of some files. It is an
/// error if there is none, or several at the same depth.
fn only_top(holding: impl Fn(&[&str]) -> Vec<String>, shown: &str) -> Result<String> {
    let mut tops =
        MARKERS.into_iter().map(holding).find(|tops| !tops.is_empty()).unwrap_or_default();
    let depth = |top: &String| top.split('/').filter(|part| !part.is_empty()).count();
    let least = tops.iter().map(depth).min();
    tops.retain(|top| Some(depth(top)) == least);
    tops.sort();
    tops.dedup();
    match &tops[..] {
        [] => Err(not_a_package(shown, format!("it has no {METADATA} or {MANIFEST}"))),
        [top] => Ok(top.clone()),
        _ => {
            let names = clipped(&listed(&tops, "and"), 200);
            let diagnostic = Diagnostic::new(format!("this holds several packages: {names}"));
            Err(diagnostic.in_file(shown).help("import their folders one at a time").into())
        }
    }
}

fn folder(path: &Path, shown: String) -> Result<Listing> {
    // Unpacking a zip often adds a folder around its contents.
    let mut tops = files::entries(path, &shown)?;
    tops.push(String::new());
    let holding = |markers: &[&str]| {
        let holds =
            |top: &&String| markers.iter().any(|file| files::exists(&path.join(top).join(file)));
        tops.iter().filter(holds).cloned().collect()
    };
    let top = only_top(holding, &shown)?;
    let root = path.join(&top).canonicalize().map_err(|cause| not_a_package(&shown, cause))?;
    let shown = joined(&shown, &top);
    let within = |path: &Path| path.strip_prefix(&root).unwrap_or(path).display().to_string();
    let refuse = |path: &Path, cause: &dyn std::fmt::Display, help: &str| {
        let diagnostic = Diagnostic::new(format!("cannot read this: {cause}"));
        Error::from(diagnostic.in_file(joined(&shown, &within(path))).help(help))
    };
    let walk = WalkDir::new(&root).min_depth(1).into_iter();
    let built = root.join(MANIFEST).exists().then(|| root.join("target"));
    let wanted = walk.filter_entry(|found| {
        !is_ignored(&found.file_name().to_string_lossy()) && Some(found.path()) != built.as_deref()
    });
    let mut entries = BTreeMap::new();
    for (count, found) in wanted.enumerate() {
        let unreadable = |error: walkdir::Error| {
            let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
            refuse(error.path().unwrap_or(&root), &cause, "check its permissions")
        };
        let found = found.map_err(unreadable)?;
        let kind = found.file_type();
        let path = found.path();
        if count >= MOST_ENTRIES {
            let cause = format!("it has more than {} entries", grouped(MOST_ENTRIES));
            return Err(not_a_package(&shown, cause));
        } else if found.depth() > MOST_DEPTH {
            return Err(refuse(path, &"it is in too many folders", "move it up, or remove it"));
        } else if kind.is_file() {
            let size = found.metadata().map_err(unreadable)?.len();
            let origin = Origin::Disk(path.to_owned());
            entries.insert(within(path), Entry::File(StoredFile { origin, size }));
        } else if kind.is_symlink() {
            let target = fs::read_link(path).map_err(|cause| refuse(path, &cause, "remove it"))?;
            let real = target.is_absolute().then(|| target.canonicalize().ok()).flatten();
            let target = match real.filter(|real| real.starts_with(&root)) {
                Some(real) => "../".repeat(found.depth() - 1) + &within(&real),
                None => target.display().to_string(),
            };
            entries.insert(within(path), Entry::Link(target));
        } else if !kind.is_dir() {
            return Err(refuse(path, &"it is not an ordinary file", "remove it"));
        }
    }
    let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Listing { name, shown, archive: None, entries })
}

fn archive(path: &Path, shown: String) -> Result<Listing> {
    let opened = File::open(path).and_then(|file| files::open_zip(file, MOST_ENTRIES));
    let mut archive = opened.map_err(|cause| not_a_package(&shown, cause))?;
    let mut all = BTreeMap::new();
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index).map_err(|cause| not_a_package(&shown, cause))?;
        let name = member
            .name()
            .map_or_else(|_| String::from_utf8_lossy(member.name_raw()).into_owned(), Into::into);
        let size = member.size();
        let is_link = member.is_symlink();
        drop(member);
        let refuse = |fault: &str| {
            let diagnostic =
                Diagnostic::new(format!("the entry `{}` {fault}", clipped(&name, 100)));
            Error::from(diagnostic.in_file(&shown).help("zip the package's folder again"))
        };
        // Some Windows tools write backslashes.
        let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let parts: Vec<&str> = parts.collect();
        if name.starts_with(['/', '\\']) || parts.contains(&"..") {
            return Err(refuse("leads outside the package"));
        } else if parts.len() > MOST_DEPTH || name.len() > MOST_PATH_BYTES {
            return Err(refuse("has too long a path"));
        } else if name.contains('\0') {
            return Err(refuse("has a name that no file can have"));
        } else if name.ends_with(['/', '\\']) || parts.iter().any(|part| is_ignored(part)) {
            continue;
        }
        let mut entry = Entry::File(StoredFile { origin: Origin::Zipped(index), size });
        if is_link {
            let mut target = String::new();
            let link = archive.by_index(index).map_err(std::io::Error::from);
            link.and_then(|link| link.take(MOST_PATH_BYTES as u64).read_to_string(&mut target))
                .map_err(|_| refuse("is a link that cannot be read"))?;
            entry = Entry::Link(target);
        }
        if all.insert(parts.join("/"), entry).is_some() {
            return Err(refuse("is there twice"));
        }
    }
    let holding = |markers: &[&str]| {
        let split = all.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        split.filter(|(_, name)| markers.contains(name)).map(|(top, _)| top.to_owned()).collect()
    };
    let top = only_top(holding, &shown)?;
    let name = match top.rsplit('/').next().filter(|name| !name.is_empty()) {
        Some(name) => name.to_owned(),
        None => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    let entries = below(&all, &top).map(|(path, entry)| (path.to_owned(), entry.clone())).collect();
    Ok(Listing { name, shown: joined(&shown, &top), archive: Some(archive), entries })
}
