//! Listing a kit's folders, and writing files so that none is ever half written.

mod drafts;

use std::fs;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::error::{Diagnostic, Error, Result};
use crate::words::grouped;
pub use drafts::{
    DRAFT_PREFIX, DraftFile, DraftFolder, Staging, finish_interrupted, set_aside, write_atomically,
    written_meanwhile,
};

/// Whether an editor, a file manager or the system left this behind.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit() || " ()".contains(c));
    name.starts_with(['.', '#', '~'])
        || ["~", ".swp", ".bak", ".orig", ".tmp", ":zone.identifier"]
            .iter()
            .any(|end| name.ends_with(end))
        || ["thumbs.db", "desktop.ini", "__macosx"].contains(&name.as_str())
        || [" copy", " (copy"].iter().any(|end| unnumbered.ends_with(end))
}

/// `name` without its extension, if it has this one in any letter case.
pub fn stem<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, found) = name.rsplit_once('.')?;
    found.eq_ignore_ascii_case(extension).then_some(stem)
}

/// Whether `name` matches `glob`, in which `*` stands for any text.
pub fn matches_name(glob: &str, name: &str) -> bool {
    let Some((start, rest)) = glob.split_once('*') else { return glob == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inner.is_some_and(|inner| {
        middle.split('*').try_fold(inner, |left, piece| Some(left.split_once(piece)?.1)).is_some()
    })
}

/// The names in a folder, in order and without litter. A missing folder has none.
pub fn entries(dir: &Path, label: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(dir).min_depth(1).max_depth(1).sort_by_file_name() {
        match entry {
            Ok(entry) => names.push(entry.file_name().to_string_lossy().into_owned()),
            Err(error) if error.io_error().is_some_and(|io| io.kind() == ErrorKind::NotFound) => {}
            Err(error) => {
                let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                let diagnostic = Diagnostic::new(format!("cannot read this folder: {cause}"));
                return Err(diagnostic.in_file(label).help("check its permissions").into());
            }
        }
    }
    names.retain(|name| !is_litter(name));
    Ok(names)
}

/// The files below `root/top`, as paths from `root`, in order and without litter.
pub fn walk(root: &Path, top: &str) -> Vec<String> {
    let entries = WalkDir::new(root.join(top)).follow_links(true).sort_by_file_name().into_iter();
    entries
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_str()?.to_owned()))
        .collect()
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether the file can be read, and has exactly these bytes.
pub fn holds(path: &Path, bytes: impl AsRef<[u8]>) -> bool {
    fs::read(path).is_ok_and(|found| found == bytes.as_ref())
}

/// An error about a file or folder that the user named.
pub fn error(path: &Path, message: impl Into<String>, help: &str) -> Error {
    Diagnostic::new(message).in_file(path.display().to_string()).help(help).into()
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes other `judge` commands that change this folder wait until the result is dropped. If the file
/// system has no locks, the work continues without one.
pub fn lock(dir: &Path) -> Option<fs::File> {
    fs::File::open(dir).ok().filter(|folder| folder.lock().is_ok())
}

/// Opening an archive loads its whole directory, so that is counted first.
pub fn open_zip(mut file: fs::File, most_entries: usize) -> io::Result<ZipArchive<fs::File>> {
    if directory_records(&mut file)? > most_entries {
        let message = format!("it has more than {} entries", grouped(most_entries));
        return Err(io::Error::other(message));
    }
    Ok(ZipArchive::new(file)?)
}

/// An upper bound on the number of entries in the archive.
fn directory_records(file: &mut fs::File) -> io::Result<usize> {
    file.rewind()?;
    let mut last_four = 0;
    let mut count = 0;
    for byte in io::BufReader::new(file).bytes() {
        last_four = last_four << 8 | u32::from(byte?);
        count += usize::from(last_four == u32::from_be_bytes(*b"PK\x01\x02"));
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::is_litter;

    #[test]
    fn litter_is_told_from_names_that_only_resemble_it() {
        for name in ["x.toml~", ".x.swp", "._x.toml", "a copy.rs", "a copy 2.rs", "a - Copy (2).rs"]
        {
            assert!(is_litter(name), "{name}");
        }
        for name in ["deep-copy", "deep_copy.rs", "copy.toml", "week 2.toml"] {
            assert!(!is_litter(name), "{name}");
        }
    }
}
