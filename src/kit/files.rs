//! Listing a kit's folders, and writing files so that none is ever half written.

use std::fs;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::error::{Context, Diagnostic, Result};
use crate::words::grouped;

/// How the name of a file that is still being written starts.
pub const DRAFT_PREFIX: &str = ".judge-draft-";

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

/// Replaces a file in one step. It keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    stream_atomically(path, |out| out.write_all(bytes))
}

/// The same, for content that need not fit in memory.
pub fn stream_atomically(
    path: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let dir = parent(&target);
    let write = || {
        fs::create_dir_all(dir)?;
        let anyone = fs::Permissions::from_mode(0o666);
        let mut draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).permissions(anyone).tempfile_in(dir)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file_mut())?;
        draft.as_file().sync_data()?;
        draft.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().writing(path)
}

/// Makes a folder with all of its files, or not at all. It must be absent or empty.
pub fn create_folder(path: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    stream_folder(path, files.iter().map(|(name, bytes)| (name, bytes)), |bytes, out| {
        out.write_all(bytes)
    })
}

/// The same, for content that need not fit in memory.
pub fn stream_folder<'a, T>(
    path: &Path,
    files: impl IntoIterator<Item = (&'a String, T)>,
    fill: impl Fn(T, &mut fs::File) -> io::Result<()>,
) -> Result<()> {
    let create = || {
        fs::create_dir_all(parent(path))?;
        let exists = path.is_dir();
        let staging = tempfile::tempdir_in(if exists { path } else { parent(path) })?;
        let draft = staging.path().join("draft");
        fs::create_dir(&draft)?;
        for (name, content) in files {
            fs::create_dir_all(parent(&draft.join(name)))?;
            fill(content, &mut fs::File::create(draft.join(name))?)?;
        }
        if !exists {
            return fs::rename(draft, path);
        }
        // Replacing the folder would strand a shell that is in it.
        fs::read_dir(draft)?.try_for_each(|entry| {
            entry.and_then(|entry| fs::rename(entry.path(), path.join(entry.file_name())))
        })
    };
    create().writing(path)
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Holds off other `judge` commands that change this folder, until the result is dropped. Where
/// the file system has no locks, the work goes ahead without one.
pub fn lock(dir: &Path) -> Option<fs::File> {
    fs::File::open(dir).ok().filter(|folder| folder.lock().is_ok())
}

/// Opening an archive loads its whole directory, so that is counted first.
pub fn open_zip(mut file: fs::File, most_entries: usize) -> io::Result<ZipArchive<fs::File>> {
    if directory_records(&mut file)? > most_entries {
        return Err(io::Error::other(format!(
            "it has more than {} entries",
            grouped(most_entries)
        )));
    }
    Ok(ZipArchive::new(file)?)
}

/// At least as many as the archive has entries.
fn directory_records(file: &mut fs::File) -> io::Result<usize> {
    file.rewind()?;
    let (mut last_four, mut count) = (0, 0);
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
