//! The judged files in the output folder: in `state/files/` to judge again, and in `sources/` to read.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::picking::Pick;
use super::store::{Manifest, Store};
use crate::error::{Context, Result};
use crate::kit::files;

const KEPT: &str = "state/files";
const SOURCES: &str = "sources";

impl Store {
    /// Points a pick that was read from this folder at its files.
    pub(super) fn locate(&self, pick: &mut Pick) {
        if let Pick::File { path, digest, .. } = pick {
            *path = self.dir().join(format!("{KEPT}/{digest}"));
            if !path.exists() {
                *pick = Pick::ResultOnly;
            }
        }
    }

    pub(super) fn keep_files(&self, run: &mut Manifest) -> Result<()> {
        for pick in run.handed.iter_mut().flat_map(|student| &mut student.picks) {
            if let Pick::File { path, digest, .. } = pick {
                self.copy(path, &format!("{KEPT}/{digest}"))?;
                self.locate(pick);
            }
        }
        Ok(())
    }

    /// Brings `sources/` up to date, and removes the files that no longer count.
    pub(super) fn write_sources(&self, run: &Manifest) -> Result<()> {
        fs::create_dir_all(self.dir().join(SOURCES)).writing(self.dir())?;
        let mut wanted = BTreeSet::new();
        for student in &run.handed {
            for (pick, problem) in student.picks.iter().zip(&run.problems) {
                let Pick::File { path, label, digest, .. } = pick else { continue };
                let kept = format!("{KEPT}/{digest}");
                let mut copy =
                    format!("{SOURCES}/{}/{}", problem.slug, Self::file_stem(&student.name));
                if path.is_file() {
                    let name = files::stem(label, "txt").unwrap_or(label);
                    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
                    let extension = Self::file_stem(extension.unwrap_or("rs"));
                    copy += &format!("/{}.{extension}", problem.slug.replace('-', "_"));
                }
                wanted.extend(self.copy(path, &copy)?);
                wanted.insert(kept);
            }
        }
        for top in [KEPT, SOURCES] {
            let found =
                walkdir::WalkDir::new(self.dir().join(top)).min_depth(1).contents_first(true);
            for entry in found.into_iter().flatten() {
                let path = entry.path().strip_prefix(self.dir()).unwrap_or(entry.path());
                if entry.file_type().is_dir() {
                    // This fails unless it is empty.
                    let _ = fs::remove_dir(entry.path());
                } else if !path.ancestors().any(|one| wanted.contains(&*one.to_string_lossy())) {
                    fs::remove_file(entry.path()).writing(entry.path())?;
                }
            }
        }
        Ok(())
    }

    /// Copies a file or a folder, and returns the names of the copies.
    fn copy(&self, from: &Path, to: &str) -> Result<Vec<String>> {
        let mut copies = Vec::new();
        for entry in walkdir::WalkDir::new(from) {
            let entry = entry.doing("read a judged file")?;
            if entry.file_type().is_file() {
                let below = entry.path().strip_prefix(from).unwrap_or(entry.path());
                let name = format!("{to}/{}", below.display()).trim_end_matches('/').to_owned();
                self.write(&name, &fs::read(entry.path()).doing("read a judged file")?)?;
                copies.push(name);
            }
        }
        Ok(copies)
    }
}
