//! Build products and answers, kept by content.
//!
//! Every entry appears in one rename and carries a checksum, so a kill, a second `judge` or a
//! damaged file costs at most a rebuild. A file in use is linked into this run's scratch folder,
//! where eviction cannot reach it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, TempPath};
use walkdir::WalkDir;

use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Error, Result};

const DEFAULT_CAP_MIB: u64 = 1024;
/// A linker that runs out of space removes its output, so some is free again afterwards.
const LEAST_FREE_BYTES: u64 = 32 << 20;
/// The `growth` file gains a byte for each unit stored, which tells every process when to trim.
const GROWTH_UNIT: u64 = 4096;
/// A scratch folder this new may belong to a run that has not locked it yet.
const LOCKING_TIME: Duration = Duration::from_secs(60);

pub struct Cache {
    root: PathBuf,
    pub cap_bytes: u64,
    scratch: TempDir,
    _scratch_lock: File,
    links_made: AtomicU64,
    /// Used when the usual folder cannot be written.
    temporary: Option<TempDir>,
}

/// A build folder that lasts between runs, locked for one build.
pub struct Workspace<'a> {
    cache: &'a Cache,
    path: PathBuf,
    size_before: u64,
    lock: File,
}

impl AsRef<Path> for Workspace<'_> {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

impl Workspace<'_> {
    pub(super) fn discard(self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        // Unlocked first, so that it can be evicted like any other.
        let _ = self.lock.unlock();
        self.cache.grew_by(size_of_tree(&self.path).saturating_sub(self.size_before));
    }
}

impl Cache {
    pub fn open() -> Result<Self> {
        let variable =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cap_mib = match variable("JUDGE_CACHE_MIB") {
            None => DEFAULT_CAP_MIB,
            Some(text) => text.to_string_lossy().parse().map_err(|_| {
                Diagnostic::new("JUDGE_CACHE_MIB must be a whole number of MiB")
                    .help("unset it, or set it to 1024")
            })?,
        };
        if let Some(chosen) = variable("JUDGE_CACHE_DIR") {
            return Self::open_in(&chosen, cap_mib).map_err(|cause| {
                let message = format!("cannot use {} as the cache: {cause}", chosen.display());
                let help = "set JUDGE_CACHE_DIR to a folder that you can write";
                Error::judge(Diagnostic::new(message).help(help))
            });
        }
        let below_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
        let usual = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(below_home)));
        if let Some(cache) = usual.and_then(|dir| Self::open_in(&dir.join("judge"), cap_mib).ok()) {
            return Ok(cache);
        }
        let temporary = tempfile::tempdir().doing("make a temporary cache folder")?;
        let cache = Self::open_in(temporary.path(), cap_mib).writing(temporary.path())?;
        Ok(Self { temporary: Some(temporary), ..cache })
    }

    fn open_in(dir: &Path, cap_mib: u64) -> io::Result<Self> {
        // The folder may hold the user's own files, so nothing outside this one is ever removed.
        let root = std::path::absolute(dir)?.join("judge-cache-1");
        fs::create_dir_all(dir)?;
        for part in ["entries", "workspaces", "scratch"] {
            // Answers to hidden cases are kept here.
            fs::DirBuilder::new().recursive(true).mode(0o700).create(root.join(part))?;
        }
        for (path, used) in by_last_use(&root.join("scratch")) {
            if used.elapsed().is_ok_and(|age| age > LOCKING_TIME) {
                remove_unless_locked(&path);
            }
        }
        let scratch = tempfile::tempdir_in(root.join("scratch"))?;
        let lock = File::open(scratch.path())?;
        let _ = lock.try_lock();
        let cap_bytes = cap_mib.saturating_mul(1 << 20);
        let links_made = AtomicU64::new(0);
        Ok(Self { root, cap_bytes, scratch, _scratch_lock: lock, links_made, temporary: None })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn is_temporary(&self) -> bool {
        self.temporary.is_some()
    }

    pub fn size(&self) -> u64 {
        size_of_tree(&self.root)
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Fails if a full disk could be why a build failed. The compiler's messages cannot be trusted
    /// to say so, because a solution can put any text in them.
    pub(super) fn check_room(&self) -> Result<()> {
        let free = rustix::fs::statvfs(self.scratch()).map(|disk| disk.f_bavail * disk.f_frsize);
        // A quota shows only in a write that fails.
        let written = tempfile::tempfile_in(self.scratch())
            .and_then(|mut probe| probe.write_all(&[1; 256 << 10]));
        if written.is_ok() && !free.is_ok_and(|free| free < LEAST_FREE_BYTES) {
            return Ok(());
        }
        let help = "free some space, or set JUDGE_CACHE_DIR to a folder on another disk";
        Err(Error::judge(Diagnostic::new("the disk is full").help(help)))
    }

    /// An empty folder for one build.
    pub fn folder(&self) -> Result<TempDir> {
        tempfile::tempdir_in(self.scratch()).writing(self.scratch())
    }

    /// `None` while another run is using it.
    pub fn workspace(&self, key: Digest) -> Option<Workspace<'_>> {
        let path = self.root.join("workspaces").join(key.to_string());
        fs::create_dir_all(&path).ok()?;
        let lock = File::open(&path).ok().filter(|folder| folder.try_lock().is_ok())?;
        let _ = lock.set_modified(SystemTime::now());
        Some(Workspace { cache: self, size_before: size_of_tree(&path), path, lock })
    }

    fn entry(&self, key: Digest) -> PathBuf {
        self.root.join("entries").join(key.to_string())
    }

    pub fn read(&self, key: Digest) -> Option<Vec<u8>> {
        touch(&self.entry(key));
        let mut bytes = fs::read(self.entry(key)).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(size_of::<Digest>())?);
        (key.with(&bytes).0[..] == checksum).then_some(bytes)
    }

    /// A cache that cannot be written only makes later runs slower, so failure is not reported.
    pub fn write(&self, key: Digest, bytes: &[u8]) {
        let store = || -> io::Result<()> {
            let mut draft = tempfile::NamedTempFile::new_in(self.scratch())?;
            draft.write_all(bytes)?;
            draft.write_all(&key.with(bytes).0)?;
            draft.persist(self.entry(key)).map(drop).map_err(|failure| failure.error)
        };
        if store().is_ok() {
            self.grew_by(bytes.len() as u64);
        }
    }

    pub fn read_value<T: serde::de::DeserializeOwned>(&self, key: Digest) -> Option<T> {
        serde_json::from_slice(&self.read(key)?).ok()
    }

    pub fn write_value(&self, key: Digest, value: &impl serde::Serialize) {
        self.write(key, &serde_json::to_vec(value).unwrap_or_default());
    }

    /// A stored file and the note that was stored with it.
    pub fn read_file(&self, key: Digest, extension: &str) -> Option<(TempPath, Vec<u8>)> {
        let record = self.read(key)?;
        let (checksum, note) = record.split_first_chunk()?;
        let held = self.hold(&self.entry(Digest(*checksum)), extension).ok()?;
        touch(&held);
        (Digest::of_file(&held).ok()?.0 == *checksum).then(|| (held, note.to_vec()))
    }

    /// Moves a file into the cache.
    pub fn write_file(
        &self,
        key: Digest,
        built: &Path,
        extension: &str,
        note: &[u8],
    ) -> Result<TempPath> {
        let held = self.hold(built, extension)?;
        let checksum = Digest::of_file(&held).writing(&held)?;
        if fs::rename(built, self.entry(checksum)).is_ok() {
            self.write(key, &[&checksum.0, note].concat());
            self.grew_by(size_of_tree(&held));
        }
        Ok(held)
    }

    /// Keeps a file's content within reach of this run, whatever happens to the file.
    pub fn hold(&self, file: &Path, extension: &str) -> Result<TempPath> {
        // The compiler takes a library only by a name that starts with `lib`.
        let name = format!("lib{}{extension}", self.links_made.fetch_add(1, Ordering::Relaxed));
        let held = self.scratch().join(name);
        let linked = fs::hard_link(file, &held).or_else(|_| fs::copy(file, &held).map(drop));
        linked.and_then(|()| TempPath::try_from_path(&held)).writing(&held)
    }

    /// Stores a copy of a file.
    pub fn copy_file(&self, key: Digest, file: &Path) -> Result<()> {
        self.write_file(key, &self.hold(file, "")?, "", &[]).map(drop)
    }

    fn grew_by(&self, bytes: u64) {
        let record = || {
            let mut growth =
                File::options().create(true).append(true).open(self.root.join("growth"))?;
            growth.write_all(&vec![0; bytes.div_ceil(GROWTH_UNIT) as usize])?;
            if growth.metadata()?.len() * GROWTH_UNIT > self.cap_bytes / 10 {
                growth.set_len(0)?;
                self.trim_to(self.cap_bytes / 10 * 9);
            }
            io::Result::Ok(())
        };
        let _ = record();
    }

    /// Removes what was used longest ago.
    fn trim_to(&self, most_bytes: u64) {
        let mut items = by_last_use(&self.root.join("entries"));
        items.extend(by_last_use(&self.root.join("workspaces")));
        items.sort_by_key(|(_, used)| std::cmp::Reverse(*used));
        let mut kept = 0;
        for (path, _) in items {
            kept += size_of_tree(&path);
            if kept > most_bytes {
                remove_unless_locked(&path);
            }
        }
    }
}

fn touch(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

fn by_last_use(dir: &Path) -> Vec<(PathBuf, SystemTime)> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)))
        .collect()
}

fn size_of_tree(path: &Path) -> u64 {
    let files = WalkDir::new(path).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    let sizes = files.filter(|about| about.is_file()).map(|about| about.len());
    sizes.map(|size| size.next_multiple_of(GROWTH_UNIT)).sum()
}

fn remove_unless_locked(path: &Path) {
    if let Ok(file) = File::open(path)
        && !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
    {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}
