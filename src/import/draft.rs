//! A problem that is being made: a small kit of its own inside the real one, so that it can be
//! loaded and run before anything appears, and then moved into place.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::package::Package;
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Error, Result};
use crate::kit::files::{self, Staging};
use crate::kit::languages::LANGUAGES_FILE;
use crate::kit::{Kit, Problem};

/// The problem's folder moves last, so a failure leaves no problem that is half made.
const TOPS: [&str; 2] = ["cases", "problems"];

pub struct Draft {
    root: PathBuf,
    slug: String,
    folder: Staging,
    // After `folder`, since fields are dropped in order.
    new_folders: NewFolders,
}

/// The folders that the import created. They are removed again if they are still empty.
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make(&mut self, path: &Path) -> Result<()> {
        let missing = path.ancestors().take_while(|dir| !files::exists(dir));
        self.0.splice(..0, missing.map(Path::to_owned));
        fs::create_dir_all(path).writing(path)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|dir| drop(fs::remove_dir(dir)));
    }
}

pub(super) fn check_free(root: &Path, slug: &str) -> Result<()> {
    let kit = Kit::open(root)?;
    let label = format!("problems/{}", kit.slug_named(slug).unwrap_or(slug));
    if files::exists(&kit.path(&label)) { Err(taken(&label)) } else { Ok(()) }
}

fn taken(label: &str) -> Error {
    Diagnostic::new(format!("{label} already exists"))
        .help("choose another name with `--slug NAME`; `judge import` never overwrites")
        .into()
}

impl Draft {
    pub fn start(root: &Path, slug: &str) -> Result<Self> {
        let mut new_folders = NewFolders(Vec::new());
        new_folders.make(root)?;
        let folder = Staging::new(root).writing(root)?;
        if root.join(LANGUAGES_FILE).exists() {
            fs::copy(root.join(LANGUAGES_FILE), folder.path().join(LANGUAGES_FILE))
                .writing(root)?;
        }
        Ok(Self { root: root.to_owned(), slug: slug.to_owned(), folder, new_folders })
    }

    pub fn write(&self, label: &str, text: &str) -> Result<()> {
        let written =
            self.folder.create(label).and_then(|mut file| file.write_all(text.as_bytes()));
        written.writing(&self.root.join(label))
    }

    pub fn copy(&self, label: &str, package: &Package, path: &str) -> Result<()> {
        let shown = self.root.join(label);
        package.copy(path, &mut self.folder.create(label).writing(&shown)?, &shown)
    }

    pub fn kit(&self) -> Result<Kit> {
        Kit::open(self.folder.path())
    }

    pub fn load(&self) -> Result<Problem> {
        Problem::load(&self.kit()?, &self.slug)
    }

    pub fn finish(mut self) -> Result<()> {
        let _kit = files::lock(&self.root);
        check_free(&self.root, &self.slug)?;
        let [cases, problem] = TOPS.map(|top| format!("{top}/{}", self.slug));
        TOPS.iter().try_for_each(|top| self.new_folders.make(&self.root.join(top)))?;
        let draft = self.folder.path();
        let rename = |label: &str, from: &Path, to: &Path| {
            fs::rename(from.join(label), to.join(label)).writing(&to.join(label))
        };
        if files::exists(&self.root.join(&cases)) {
            // If an earlier import was killed between its two renames, the same cases are there
            // already.
            let is_same = contents(&self.root, &cases) == contents(draft, &cases);
            return if is_same { rename(&problem, draft, &self.root) } else { Err(taken(&cases)) };
        }
        rename(&cases, draft, &self.root)?;
        rename(&problem, draft, &self.root).inspect_err(|_| drop(rename(&cases, &self.root, draft)))
    }
}

/// The error, with a path in the draft changed to the one that it was copied from.
pub(super) fn renamed(mut error: Error, ours: &str, theirs: &str) -> Error {
    for diagnostic in &mut error.diagnostics {
        let place = diagnostic.place.iter_mut().map(|place| &mut place.file);
        for text in place.chain([&mut diagnostic.message]).chain(&mut diagnostic.help) {
            *text = text.replace(ours, theirs);
        }
    }
    error
}

fn contents(root: &Path, folder: &str) -> Vec<(Option<Digest>, String)> {
    let labels = files::walk(root, folder).into_iter();
    labels.map(|label| (Digest::of_file(&root.join(&label)).ok(), label)).collect()
}
