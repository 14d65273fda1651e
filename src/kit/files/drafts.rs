//! Writing files and folders so that a kill leaves none half written.
//!
//! Everything is written as a draft first, and then renamed. A draft is locked while it is in use,
//! so one without a lock was left by a command that was killed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::{NamedTempFile, TempDir};

use super::{exists, holds, parent};
use crate::error::{Context, Error, Result};

/// How the name of a file or folder that is still being written starts.
pub const DRAFT_PREFIX: &str = ".judge-draft-";
/// What `import` used in earlier releases. Their leftovers are removed too.
const OLD_PREFIX: &str = ".judge-import-";
/// The parts of a draft for a folder that exists. `WRITING` is renamed to `READY` once it has every
/// file. The draft of a new folder has no parts: it becomes that folder.
const WRITING: &str = "writing";
const READY: &str = "ready";
/// Holds the old content of each file that the draft may replace.
const REPLACES: &str = "replaces";

/// Replaces a file in one step. It keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    DraftFile::of(path, bytes)?.replace()
}

/// The whole content of a file, not yet in its place.
pub struct DraftFile {
    path: PathBuf,
    /// What `path` links to, or else `path`.
    target: PathBuf,
    file: NamedTempFile,
}

impl DraftFile {
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::write(path, |out| out.write_all(bytes))
    }

    pub fn write(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let write = || -> io::Result<_> {
            let dir = parent(&target);
            prepare(dir)?;
            let mut builder = tempfile::Builder::new();
            builder.prefix(DRAFT_PREFIX).permissions(fs::Permissions::from_mode(0o666));
            let mut file = loop {
                let file = builder.tempfile_in(dir)?;
                if claim(file.as_file(), file.path()) {
                    break file;
                }
            };
            if let Ok(old) = fs::metadata(&target) {
                file.as_file().set_permissions(old.permissions())?;
            }
            fill(file.as_file_mut())?;
            file.as_file().sync_data()?;
            Ok(file)
        };
        Ok(Self { file: write().writing(path)?, path: path.to_owned(), target })
    }

    pub fn replace(self) -> Result<()> {
        self.file.persist(&self.target).map(drop).map_err(|failed| failed.error).writing(&self.path)
    }

    /// Puts it in place unless something is there, and says whether it did.
    pub fn create_if_absent(self) -> Result<bool> {
        match self.file.persist_noclobber(&self.target) {
            Ok(_) => Ok(true),
            Err(_) if exists(&self.target) => Ok(false),
            // Some file systems, such as a virtual machine's shared folder, have only plain renames.
            Err(failed) => Self { file: failed.file, ..self }.replace().map(|()| true),
        }
    }

    /// Puts it in place, and fails if something is there.
    pub fn create(self) -> Result<()> {
        let path = self.path.clone();
        if self.create_if_absent()? { Ok(()) } else { Err(written_meanwhile(&path)) }
    }

    /// Puts it in place, and keeps the file that was there as `backup`.
    pub fn replace_keeping(self, backup: &Path) -> Result<()> {
        if self.path.is_symlink() {
            copy(&self.path, backup)?;
            return self.replace();
        }
        set_aside(&self.path, backup)?;
        self.create()
    }
}

/// Moves a file to an unused name. Unlike a copy, a move cannot lose a save made at the same time.
pub fn set_aside(path: &Path, backup: &Path) -> Result<()> {
    fs::create_dir_all(parent(backup)).writing(backup)?;
    // A link would point elsewhere from its new folder, and a rename cannot reach another disk.
    if path.is_symlink() || fs::rename(path, backup).is_err() {
        copy(path, backup)?;
        fs::remove_file(path).writing(path)?;
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    DraftFile::write(to, |out| io::copy(&mut File::open(from)?, out).map(drop))?.create()
}

/// A temporary folder to write drafts in. It is locked while in use, and removed when dropped.
pub struct Staging {
    folder: TempDir,
    _lock: File,
}

impl Staging {
    pub fn new(dir: &Path) -> io::Result<Self> {
        prepare(dir)?;
        loop {
            let folder = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(dir)?;
            match File::open(folder.path()) {
                Ok(lock) if claim(&lock, folder.path()) => return Ok(Self { folder, _lock: lock }),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                // Another command removed it before it was locked, so try again.
                _ => {}
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Creates an empty file in it, and any folders on the way.
    pub fn create(&self, name: impl AsRef<Path>) -> io::Result<File> {
        let path = self.path().join(name);
        fs::create_dir_all(parent(&path))?;
        File::create(path)
    }
}

/// Files for one folder, which gets all of them or none.
///
/// A new folder appears in one step. One that exists is kept, because a shell may be in it, so its
/// entries arrive one by one. If that is cut short, `finish_interrupted` moves in the rest.
pub struct DraftFolder {
    path: PathBuf,
    is_new: bool,
    staging: Staging,
}

impl DraftFolder {
    pub fn new(path: &Path) -> Result<Self> {
        let is_new = !path.is_dir();
        let staging = Staging::new(if is_new { parent(path) } else { path }).writing(path)?;
        if !is_new {
            fs::create_dir(staging.path().join(WRITING)).writing(path)?;
        }
        Ok(Self { path: path.to_owned(), is_new, staging })
    }

    pub fn add(&self, name: &str, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        self.write(if self.is_new { "" } else { WRITING }, name, fill)
    }

    pub fn add_bytes(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.add(name, |out| out.write_all(bytes))
    }

    /// Lets the draft replace a file directly in the folder, as long as that still holds `old`.
    pub fn may_replace(&self, name: &str, old: &[u8]) -> Result<()> {
        if self.is_new { Ok(()) } else { self.write(REPLACES, name, |out| out.write_all(old)) }
    }

    fn write(
        &self,
        part: &str,
        name: &str,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        let file = self.staging.create(Path::new(part).join(name));
        file.and_then(|mut file| fill(&mut file)).writing(&self.path.join(name))
    }

    pub fn finish(mut self) -> Result<()> {
        let staging = self.staging.path().to_owned();
        if self.is_new {
            fs::rename(staging, &self.path).writing(&self.path)?;
            self.staging.folder.disable_cleanup(true);
            return Ok(());
        }
        for entry in fs::read_dir(staging.join(WRITING)).writing(&self.path)? {
            let place = self.path.join(entry.writing(&self.path)?.file_name());
            if exists(&place) && !is_replaceable(&staging, &place) {
                return Err(written_meanwhile(&place));
            }
        }
        fs::rename(staging.join(WRITING), staging.join(READY)).writing(&self.path)?;
        self.staging.folder.disable_cleanup(true);
        move_in(&staging, &self.path)
    }
}

/// Cleans up after commands that were killed while writing in `dir`. If one had begun to move its
/// files in, this moves in the rest and returns true.
pub fn finish_interrupted(dir: &Path) -> Result<bool> {
    let mut has_finished = false;
    for (draft, _lock) in abandoned(dir) {
        if is_ready(&draft) {
            move_in(&draft, dir)?;
            has_finished = true;
        } else {
            remove(&draft);
        }
    }
    Ok(has_finished)
}

/// A file that somebody has made or changed since the draft was written is left as it is.
fn move_in(staging: &Path, dir: &Path) -> Result<()> {
    let entries =
        fs::read_dir(staging.join(READY)).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    for entry in entries.writing(dir)? {
        let place = dir.join(entry.file_name());
        if !exists(&place) {
            fs::rename(entry.path(), &place).writing(&place)?;
        } else if is_replaceable(staging, &place) {
            write_atomically(&place, &fs::read(entry.path()).writing(&place)?)?;
        }
    }
    remove(staging);
    Ok(())
}

fn is_replaceable(staging: &Path, file: &Path) -> bool {
    let old = fs::read(staging.join(REPLACES).join(file.file_name().unwrap_or_default()));
    old.is_ok_and(|old| holds(file, old))
}

fn is_ready(draft: &Path) -> bool {
    draft.join(READY).symlink_metadata().is_ok_and(|about| about.is_dir())
}

/// Makes the folder, and removes the unfinished drafts that killed commands left in it.
fn prepare(dir: &Path) -> io::Result<()> {
    // Listing the folder for each file would make writing many files quadratic.
    static CLEANED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    fs::create_dir_all(dir)?;
    if CLEANED.lock().is_ok_and(|mut cleaned| cleaned.insert(dir.to_owned())) {
        abandoned(dir).filter(|(draft, _)| !is_ready(draft)).for_each(|(draft, _)| remove(&draft));
    }
    Ok(())
}

/// This user's drafts in `dir` that nobody is writing, each with its lock.
fn abandoned(dir: &Path) -> impl Iterator<Item = (PathBuf, File)> {
    fs::read_dir(dir).into_iter().flatten().flatten().filter_map(|entry| {
        let is_draft = |name: &&str| name.starts_with(DRAFT_PREFIX) || name.starts_with(OLD_PREFIX);
        entry.file_name().to_str().filter(is_draft)?;
        let about = entry.metadata().ok()?;
        let is_ours = (about.is_file() || about.is_dir())
            && about.uid() == rustix::process::geteuid().as_raw();
        let lock = is_ours.then(|| File::open(entry.path()))?.ok()?;
        lock.try_lock().is_ok().then(|| (entry.path(), lock))
    })
}

/// Locks a new draft. False if another command took it for an abandoned one and removed it first.
fn claim(draft: &File, path: &Path) -> bool {
    // Where the file system has no locks, no draft counts as abandoned.
    let _ = draft.lock();
    exists(path)
}

/// A draft that cannot be removed does no harm, because listings ignore hidden names.
fn remove(draft: &Path) {
    let _ = fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft));
}

pub fn written_meanwhile(path: &Path) -> Error {
    let message = "another program wrote this just now, so it was left as it is";
    super::error(path, message, "run the command again")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(dir: &Path) -> BTreeSet<String> {
        let entries = fs::read_dir(dir).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    fn read(path: impl AsRef<Path>) -> String {
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn a_save_made_while_the_draft_is_written_is_never_lost() {
        let dir = TempDir::new().unwrap();
        let [file, backup] = ["a.rs", "backups/a.rs"].map(|name| dir.path().join(name));
        let interrupted_by = |save: &str| {
            let draft = DraftFile::of(&file, b"starter").unwrap();
            fs::write(&file, save).unwrap();
            draft
        };
        assert!(!interrupted_by("first").create_if_absent().unwrap());
        assert_eq!(read(&file), "first");
        assert!(interrupted_by("second").create().is_err());
        assert_eq!(read(&file), "second");
        interrupted_by("third").replace_keeping(&backup).unwrap();
        assert_eq!([read(&file), read(&backup)], ["starter", "third"]);
    }

    #[test]
    fn a_link_stays_a_link_and_its_backup_is_a_file() {
        let dir = TempDir::new().unwrap();
        let [real, link, backup] = ["real", "link", "old/link"].map(|name| dir.path().join(name));
        fs::write(&real, "work").unwrap();
        std::os::unix::fs::symlink("real", &link).unwrap();
        DraftFile::of(&link, b"starter").unwrap().replace_keeping(&backup).unwrap();
        assert!(link.is_symlink());
        assert_eq!([read(real), read(backup)], ["starter", "work"]);
    }

    #[test]
    fn drafts_that_are_in_use_are_not_cleaned_up() {
        let dir = TempDir::new().unwrap();
        let file = DraftFile::of(&dir.path().join("a"), b"").unwrap();
        let folder = DraftFolder::new(dir.path()).unwrap();
        folder.add_bytes("b", b"").unwrap();
        fs::write(dir.path().join(format!("{DRAFT_PREFIX}old")), "").unwrap();
        assert!(!finish_interrupted(dir.path()).unwrap());
        file.create().and_then(|()| folder.finish()).unwrap();
        assert!(names(dir.path()).iter().eq(["a", "b"]));
    }

    #[test]
    fn a_folder_gets_nothing_if_one_name_was_taken_meanwhile() {
        let dir = TempDir::new().unwrap();
        let draft = DraftFolder::new(dir.path()).unwrap();
        ["a", "b", "c"].iter().for_each(|name| draft.add_bytes(name, b"new").unwrap());
        fs::write(dir.path().join("b"), "saved").unwrap();
        assert!(draft.finish().is_err());
        assert!(names(dir.path()).iter().eq(["b"]));
        assert_eq!(read(dir.path().join("b")), "saved");
    }

    #[test]
    fn finishing_a_killed_draft_keeps_what_was_saved_since() {
        let dir = TempDir::new().unwrap();
        let all = ["absent", "unchanged", "edited", "made"];
        let draft = DraftFolder::new(dir.path()).unwrap();
        all.iter().for_each(|name| draft.add_bytes(name, b"new").unwrap());
        all[1..3].iter().for_each(|name| draft.may_replace(name, b"old").unwrap());
        let staging = draft.staging.folder.keep();
        fs::rename(staging.join(WRITING), staging.join(READY)).unwrap();
        drop(draft.staging._lock);
        for (name, text) in [("unchanged", "old"), ("edited", "saved"), ("made", "saved")] {
            fs::write(dir.path().join(name), text).unwrap();
        }
        assert!(finish_interrupted(dir.path()).unwrap());
        assert_eq!(all.map(|name| read(dir.path().join(name))), ["new", "new", "saved", "saved"]);
        assert_eq!(names(dir.path()).len(), all.len());
    }
}
