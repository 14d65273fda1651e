//! A package's files, in a folder or a zip. Nothing is unpacked, and no path that is listed here
//! can lead out of a folder that it is joined to.

mod links;
mod listing;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::error::{Context, Diagnostic, Error, Result};
use crate::kit::text;

pub(super) const METADATA: &str = "problem.yaml";
/// DOMjudge's settings. Its older packages have nothing else.
pub(super) const DOMJUDGE: &str = "domjudge-problem.ini";
pub(super) const MANIFEST: &str = "Cargo.toml";
pub(super) const TIME_LIMIT: &str = ".timelimit";
const MOST_ENTRIES: usize = 300_000;
const MOST_DEPTH: usize = 32;
const MOST_TEXT_BYTES: u64 = 4 << 20;
/// The limit for settings, sources and statements, which are held in memory. Cases are streamed.
const MOST_HELD_BYTES: usize = 128 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Origin {
    Disk(PathBuf),
    Zipped(usize),
}

#[derive(Clone)]
struct StoredFile {
    origin: Origin,
    size: u64,
}

pub struct Package {
    /// Its folder's name, or else its zip's.
    pub name: String,
    /// What messages call its top folder.
    shown: String,
    archive: Option<RefCell<ZipArchive<File>>>,
    /// By path from the top, with every link followed.
    files: BTreeMap<String, StoredFile>,
    held_bytes: Cell<usize>,
    pub guesses: text::Guesses,
}

impl Package {
    pub fn open(path: &Path) -> Result<Self> {
        let listing::Listing { name, shown, archive, entries } = listing::of(path)?;
        let files = links::follow(&entries, &shown)?;
        Ok(Self {
            name,
            shown,
            archive: archive.map(RefCell::new),
            files,
            held_bytes: Cell::new(0),
            guesses: text::Guesses::default(),
        })
    }

    pub(super) fn is_zipped(&self) -> bool {
        self.archive.is_some()
    }

    pub(super) fn is_cargo(&self) -> bool {
        self.has(MANIFEST) && !self.has(METADATA) && !self.has(DOMJUDGE)
    }

    /// The path that a label stands for, or else the label.
    pub fn within<'a>(&self, label: &'a str) -> &'a str {
        label.strip_prefix(&self.shown).and_then(|rest| rest.strip_prefix('/')).unwrap_or(label)
    }

    pub fn label(&self, path: &str) -> String {
        joined(&self.shown, path)
    }

    pub fn error(&self, path: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_file(self.label(path))
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// A folder without files counts as absent.
    pub(super) fn has_folder(&self, path: &str) -> bool {
        self.below(path).next().is_some()
    }

    pub fn size(&self, path: &str) -> u64 {
        self.files.get(path).map_or(0, |file| file.size)
    }

    /// The same for a link and for what it leads to.
    pub fn origin(&self, path: &str) -> Option<&Origin> {
        self.files.get(path).map(|file| &file.origin)
    }

    /// The files at any depth in a folder, as paths from it.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        below(&self.files, folder).map(|(path, _)| path)
    }

    /// The names of the files and folders in a folder, in order.
    pub fn names(&self, folder: &str) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.below(folder).filter_map(|path| path.split('/').next()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A small file, however its text was saved.
    pub fn text(&self, path: &str) -> Result<String> {
        self.filled(path, text::Kind::Source, |text| text.to_owned())
    }

    /// The same, after `fill` has put in what its placeholders stand for.
    pub fn filled(
        &self,
        path: &str,
        kind: text::Kind,
        fill: impl Fn(&str) -> String,
    ) -> Result<String> {
        if self.size(path) > MOST_TEXT_BYTES {
            let message = format!("this file is larger than {} MiB", MOST_TEXT_BYTES >> 20);
            return Err(self.error(path, message).help("check that it is the right file").into());
        }
        if self.held_bytes.get() > MOST_HELD_BYTES {
            let message =
                format!("this has more than {} MiB of settings and sources", MOST_HELD_BYTES >> 20);
            return Err(self.error("", message).help("remove the largest of them").into());
        }
        let bytes = self.start(path, MOST_TEXT_BYTES)?;
        self.held_bytes.update(|held| held + bytes.len());
        let text = fill(&self.guesses.decode(&bytes, &self.label(path), kind)?);
        self.held_bytes.update(|held| held + text.len().saturating_sub(bytes.len()));
        Ok(text)
    }

    /// Up to `most` bytes from the start of a file.
    pub fn start(&self, path: &str, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reading(path, |file| {
            file.take(most).read_to_end(&mut bytes).map_err(|cause| self.unreadable(path, &cause))
        })?;
        Ok(bytes)
    }

    /// Streams a file. It fails past the listed size, because the size limits were checked against
    /// that.
    pub fn copy(&self, path: &str, out: &mut impl Write, target: &Path) -> Result<()> {
        let mut block = vec![0; 64 << 10];
        let mut room = self.size(path);
        self.reading(path, |file| {
            loop {
                let count = file.read(&mut block).map_err(|cause| self.unreadable(path, &cause))?;
                if count == 0 {
                    return Ok(());
                }
                room = room
                    .checked_sub(count as u64)
                    .ok_or_else(|| self.unreadable(path, &"it is larger than its listed size"))?;
                out.write_all(&block[..count]).writing(target)?;
            }
        })
    }

    fn reading<T>(&self, path: &str, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        match (self.origin(path), &self.archive) {
            (Some(Origin::Disk(file)), _) => {
                read(&mut File::open(file).map_err(|cause| self.unreadable(path, &cause))?)
            }
            (Some(Origin::Zipped(index)), Some(archive)) => {
                let mut archive = archive.borrow_mut();
                read(&mut archive.by_index(*index).map_err(|cause| self.unreadable(path, &cause))?)
            }
            _ => Err(self.unreadable(path, &io::Error::from(io::ErrorKind::NotFound))),
        }
    }

    fn unreadable(&self, path: &str, cause: &dyn std::fmt::Display) -> Error {
        let help = match self.is_zipped() {
            true => "download the package again, or unpack it and import the folder",
            false => "check the file's permissions",
        };
        self.error(path, format!("cannot read this file: {cause}")).help(help).into()
    }
}

pub fn joined(folder: &str, name: &str) -> String {
    let slash = if folder.is_empty() || name.is_empty() { "" } else { "/" };
    format!("{folder}{slash}{name}")
}

fn below<'a, T>(
    entries: &'a BTreeMap<String, T>,
    folder: &str,
) -> impl Iterator<Item = (&'a str, &'a T)> + use<'a, T> {
    let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let from_there = entries.range(start.clone()..);
    from_there.map_while(move |(path, entry)| Some((path.strip_prefix(&start)?, entry)))
}
