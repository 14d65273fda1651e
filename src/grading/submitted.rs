//! The bytes of one submitted solution, and the copy of them that is judged.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::listing::{Content, Entry};
use crate::kit::project::Contents;
use crate::kit::{files, text};

/// A zip may have names that no folder can have, such as a file and a folder that share one.
pub(super) const IMPOSSIBLE_NAME: [ErrorKind; 5] = [
    ErrorKind::InvalidInput,
    ErrorKind::InvalidFilename,
    ErrorKind::AlreadyExists,
    ErrorKind::NotADirectory,
    ErrorKind::IsADirectory,
];

#[derive(PartialEq)]
pub(super) enum Submitted<'a> {
    File(Vec<u8>),
    Folder(&'a Contents),
}

impl<'a> Submitted<'a> {
    pub fn read(entry: &'a Entry) -> io::Result<Self> {
        if let Content::Project(contents) = &entry.content {
            return Ok(Self::Folder(contents));
        }
        let mut bytes = Vec::new();
        entry.copy_to(&mut bytes, text::Kind::Source.most_bytes() + 1).map(|_| Self::File(bytes))
    }

    pub fn copy_into(&self, scratch: &Path) -> io::Result<PathBuf> {
        let copy = tempfile::tempdir_in(scratch)?.keep().join("solution");
        match self {
            Self::File(bytes) => fs::write(&copy, bytes)?,
            Self::Folder(contents) => {
                for (name, bytes) in *contents {
                    let path = copy.join(name);
                    fs::create_dir_all(files::parent(&path))?;
                    fs::write(path, bytes)?;
                }
            }
        }
        Ok(copy)
    }
}
