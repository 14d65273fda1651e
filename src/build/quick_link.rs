//! A quicker link. The ordinary one starts `cc`, and reads all of the standard library and the C
//! library each time. Here they are joined once into an image, and a script takes the place of `cc`.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::{TempDir, TempPath};

use super::Builder;
use super::rust::PROGRAM_FILE;
use super::toolchain::stamp;
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Error, Result};
use crate::sandbox::{Access, Job};
use crate::words::shell_quoted;

const MAKE_IMAGE: &str = include_str!("quick_link/make_image.sh");
const LINK: &str = include_str!("quick_link/link.sh");
/// The variables for the files that `MAKE_IMAGE` lists, in its order.
const C_FILES: [&str; 5] = ["crti", "crtbegin", "crtend", "crtn", "libc"];

/// A folder with a script called `cc`.
pub(super) struct Linker(TempDir);

impl Linker {
    /// Has a job of the compiler find this `cc` first.
    pub(super) fn serve(&self, job: &mut Job) {
        let folder = self.0.path().as_os_str();
        if let Access::Compiler(readable) = &mut job.access {
            readable.push(folder.to_owned());
        }
        for (_, path) in job.environment.iter_mut().filter(|(name, _)| name == "PATH") {
            *path = OsString::from_iter([folder, ":".as_ref(), path]);
        }
    }
}

/// What an image was made from.
#[derive(Serialize, Deserialize)]
struct Facts {
    /// The `-l` arguments of an ordinary link.
    libraries: String,
    c_files: Vec<PathBuf>,
    /// Changes when the C library is upgraded.
    stamp: [u8; 32],
}

fn stamp_of(files: &[PathBuf]) -> [u8; 32] {
    Digest::of_parts(files.iter().map(|file| stamp(file))).0
}

fn write_executable(path: &Path, text: &str) -> io::Result<()> {
    let mut file = fs::File::options().write(true).create_new(true).mode(0o700).open(path)?;
    file.write_all(text.as_bytes())?;
    // It cannot run while a process that another thread has just forked still has it open.
    file.lock()?;
    drop(file);
    fs::File::open(path)?.lock_shared()
}

impl Builder {
    pub fn links_quickly(&self) -> bool {
        self.quick_linker().is_some()
    }

    /// Absent unless a program that it linked has been seen to work with this toolchain.
    pub(super) fn quick_linker(&self) -> Option<&Linker> {
        self.quick_linker.get_or_init(|| self.load_quick_linker()).as_ref()
    }

    fn load_quick_linker(&self) -> Option<Linker> {
        // Other processors need linker flags that only `cc` knows.
        let is_known = cfg!(all(target_os = "linux", target_arch = "x86_64"));
        if !is_known || !self.lld().is_file() || !self.links_statically().ok()? {
            return None;
        }
        let key = self.identity.with(MAKE_IMAGE).with(LINK);
        let failure_key = key.with("failed");
        let stored = self.cache.read_file(key, "").and_then(|(image, note)| {
            let facts: Facts = serde_json::from_slice(&note).ok()?;
            (facts.stamp == stamp_of(&facts.c_files)).then_some((image, facts))
        });
        let (image, facts) = match stored {
            Some(stored) => stored,
            None if self.cache.read(failure_key).is_some() => return None,
            None => {
                let proved = self.prove_image(key).ok();
                // A full disk or the like says nothing about the toolchain.
                if proved.is_none() && self.prove_linking().is_ok() {
                    self.cache.write(failure_key, &[]);
                }
                proved?
            }
        };
        self.linker_with(&image, &facts, &self.toolchain.linker).ok()
    }

    /// Makes an image, and stores it if a program that is linked to it works.
    fn prove_image(&self, key: Digest) -> Result<(TempPath, Facts)> {
        let runtime = self.runtime()?;
        let maker = self.script(MAKE_IMAGE, &self.toolchain.linker, &[])?;
        let folder = self.build_probe(&runtime.library, &runtime.link_flags, Some(&maker))?;
        let listed = fs::read_to_string(folder.path().join("facts")).doing("list the C library")?;
        let (libraries, c_files) = listed.split_once('\n').unwrap_or_default();
        let c_files = Vec::from_iter(c_files.lines().map(PathBuf::from));
        let facts = Facts { libraries: libraries.to_owned(), stamp: stamp_of(&c_files), c_files };
        let image = folder.path().join(PROGRAM_FILE);
        // With no ordinary link to fall back on, only the quick one can pass.
        let alone = self.linker_with(&image, &facts, Path::new("false"))?;
        self.try_linking(&runtime.library, &runtime.link_flags, Some(&alone))?;
        let note = serde_json::to_vec(&facts).unwrap_or_default();
        Ok((self.cache.write_file(key, &image, "", &note)?, facts))
    }

    fn linker_with(&self, image: &Path, facts: &Facts, fallback: &Path) -> Result<Linker> {
        let files = C_FILES.into_iter().zip(facts.c_files.iter().map(PathBuf::as_path));
        let variables = Vec::from_iter(files.chain([("libraries", Path::new(&facts.libraries))]));
        let linker = self.script(LINK, fallback, &variables)?;
        let own = linker.0.path().join("image.o");
        fs::rename(self.cache.hold(image, "")?, &own).writing(&own)?;
        Ok(linker)
    }

    fn script(&self, body: &str, cc: &Path, variables: &[(&str, &Path)]) -> Result<Linker> {
        let unfit = || Error::judge(Diagnostic::new("a path does not suit a shell script"));
        let folder = self.cache.folder()?;
        // The compiler would pass over such a folder on its PATH, and find the real `cc`.
        std::env::join_paths([folder.path()]).map_err(|_| unfit())?;
        let lld = self.lld();
        let common = [("cc", cc), ("lld", &lld), ("sysroot", &self.toolchain.sysroot)];
        let mut text = "#!/bin/sh\n".to_owned();
        for (name, value) in common.iter().chain(variables) {
            text += &format!("{name}={}\n", shell_quoted(value.to_str().ok_or_else(unfit)?));
        }
        let path = folder.path().join("cc");
        write_executable(&path, &(text + body)).writing(&path)?;
        Ok(Linker(folder))
    }

    fn lld(&self) -> PathBuf {
        self.toolchain.sysroot.join("lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld")
    }
}
