//! The files in a folder or a zip, listed without unpacking anything. A name from an archive
//! loses any `..` or leading slash here, so it cannot lead out of the folder that it is copied to.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::kit::files;
use crate::kit::project::{Contents, is_build_output};

const MOST_DEPTH: usize = 32;
const MOST_PATH_BYTES: usize = 1024;

#[derive(Clone)]
pub struct Entry {
    /// From the top of the listing. An archive counts as a folder.
    pub path: Vec<String>,
    pub content: Content,
    pub upload: Upload,
}

/// What Canvas says of the upload that a file came in. A later one has a higher id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Upload {
    pub id: u64,
    pub is_late: bool,
}

#[derive(Clone)]
pub enum Content {
    Disk(PathBuf),
    Zipped(Rc<RefCell<ZipArchive<File>>>, usize),
    /// A symbolic link. It has a path if it is on disk and not in a zip.
    Link(Option<PathBuf>),
    Folder,
    /// A solution of several files, once it has been found and read.
    Project(Rc<Contents>),
    /// Why it cannot be read.
    Unreadable(String),
}

impl Entry {
    fn new(path: Vec<String>, content: Content) -> Self {
        Self { path, content, upload: Upload::default() }
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn label(&self) -> String {
        if self.path.is_empty() { "the folder".to_owned() } else { self.path.join("/") }
    }

    /// Copies at most `most` bytes, whatever size an archive claims, and says how many.
    pub fn copy_to(&self, out: &mut impl io::Write, most: u64) -> io::Result<u64> {
        match &self.content {
            Content::Disk(path) => io::copy(&mut File::open(path)?.take(most), out),
            Content::Zipped(archive, index) => {
                io::copy(&mut archive.borrow_mut().by_index(*index)?.take(most), out)
            }
            Content::Unreadable(cause) => Err(io::Error::other(cause.clone())),
            Content::Link(_) | Content::Folder | Content::Project(_) => {
                Err(io::Error::other("it is not an ordinary file"))
            }
        }
    }
}

/// Hidden files, and what tools leave in a project. Nobody submits these on purpose.
fn is_noise<'a>(
    name: &str,
    is_folder: bool,
    depth: usize,
    above: impl Iterator<Item = &'a str>,
) -> bool {
    // At the top, `target` could be somebody's login.
    let is_build =
        is_folder && depth > 1 && (name == "node_modules" || is_build_output(name, above));
    (name.starts_with('.') && (depth > 1 || !is_folder || name == ".git"))
        || is_build
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// `depth` is that of the folder itself: 0 for a class, 1 for one student.
pub fn folder(root: &Path, depth: usize) -> Vec<Entry> {
    let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    let wanted = |found: &walkdir::DirEntry| {
        let name = found.file_name().to_string_lossy();
        let above = found.path().iter().rev().take(found.depth()).filter_map(|part| part.to_str());
        !is_noise(&name, found.file_type().is_dir(), depth + found.depth(), above)
    };
    let entry = |found: walkdir::Result<walkdir::DirEntry>| {
        let (path, content) = match found {
            Err(error) => {
                let cause =
                    error.io_error().map_or("it cannot be read".to_owned(), ToString::to_string);
                (error.path().unwrap_or(root).to_owned(), Content::Unreadable(cause))
            }
            Ok(found) => {
                let path = found.path().to_owned();
                let content = match found.file_type() {
                    kind if kind.is_dir() => Content::Folder,
                    kind if kind.is_file() => Content::Disk(path.clone()),
                    kind if kind.is_symlink() => Content::Link(Some(path.clone())),
                    _ => Content::Unreadable("it is not an ordinary file".into()),
                };
                (path, content)
            }
        };
        let parts = path.strip_prefix(root).unwrap_or(&path).iter();
        Entry::new(parts.map(|part| part.to_string_lossy().into_owned()).collect(), content)
    };
    walk.filter_entry(wanted).map(entry).collect()
}

/// The entries of a zip, each with `prefix` in front of its path.
pub fn archive(file: File, prefix: &[String], most_entries: usize) -> io::Result<Vec<Entry>> {
    let archive = Rc::new(RefCell::new(files::open_zip(file, most_entries)?));
    let mut open = archive.borrow_mut();
    let mut entries = Vec::new();
    for index in 0..open.len() {
        let member = open.by_index_raw(index)?;
        let name = member
            .name()
            .map_or_else(|_| String::from_utf8_lossy(member.name_raw()).into_owned(), Into::into);
        let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let path: Vec<String> =
            prefix.iter().cloned().chain(parts.map(|part| part.replace("..", "__"))).collect();
        if path.len() > MOST_DEPTH || path.iter().map(String::len).sum::<usize>() > MOST_PATH_BYTES
        {
            if !prefix.is_empty() {
                return Err(io::Error::other("a path in it is too long"));
            }
            // In the class's zip, this affects only one student, so it must not stop the run.
            let start = path.iter().take(3).map(|part| crate::words::clipped(part, 300));
            let content = Content::Unreadable("a path in it is too long".into());
            entries.push(Entry::new(start.collect(), content));
            continue;
        }
        let is_folder = name.ends_with(['/', '\\']);
        let is_hidden = |(at, part): (usize, &String)| {
            is_noise(
                part,
                is_folder || at + 1 < path.len(),
                at + 1,
                path[..at].iter().map(String::as_str),
            )
        };
        if path.len() == prefix.len() || path.iter().enumerate().skip(prefix.len()).any(is_hidden) {
            continue;
        }
        let content = match (is_folder, member.is_symlink()) {
            (true, _) => Content::Folder,
            (_, true) => Content::Link(None),
            _ => Content::Zipped(archive.clone(), index),
        };
        entries.push(Entry::new(path, content));
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}
