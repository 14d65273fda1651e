//! An input or an answer of any size, ready to be streamed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build::{Cache, Held};
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::kit::data::{self, Survey};
use crate::kit::{Content, Text};
use crate::sandbox::{Feed, without_middle};

/// How much of an input, an answer or an output a result keeps.
pub const KEPT_BYTES: u64 = 4096;
pub const BLOCK: usize = 64 << 10;

pub trait Reader: BufRead + Seek {}
impl<T: BufRead + Seek> Reader for T {}

#[derive(Debug, Clone)]
pub struct Blob {
    pub digest: Digest,
    pub size: u64,
    store: Arc<Store>,
}

#[derive(Debug)]
enum Store {
    Memory(String),
    Kit(PathBuf),
    Scratch(Held),
}

impl Blob {
    pub fn of(text: &Text, cache: &Cache) -> Result<Self> {
        let path = match &text.content {
            Content::File(path) => path,
            Content::Written(text) => return Ok(Self::written(text.clone())),
        };
        let unreadable = |cause| data::unreadable(&text.place.file, &cause);
        match data::survey(path).map_err(unreadable)? {
            Survey::Plain(digest) => Ok(Self::plain(path, digest).map_err(unreadable)?),
            Survey::Marked => {
                let copy = cache.blank("");
                let written = File::create(copy.path())
                    .and_then(|mut file| data::write_plain(path, &mut file));
                written.writing(copy.path())?;
                Self::held(copy)
            }
        }
    }

    pub fn written(text: String) -> Self {
        Self {
            digest: Digest::of(&text),
            size: text.len() as u64,
            store: Store::Memory(text).into(),
        }
    }

    /// A file as it is, with the hash that `data` gave it.
    pub fn plain(path: &Path, digest: Digest) -> io::Result<Self> {
        // A checker runs in another folder.
        let store = Store::Kit(std::path::absolute(path)?).into();
        Ok(Self { digest, size: path.metadata()?.len(), store })
    }

    pub fn held(file: Held) -> Result<Self> {
        let facts = Digest::of_file(file.path())
            .and_then(|digest| Ok((digest, file.path().metadata()?.len())));
        let (digest, size) = facts.doing("read a file in the cache")?;
        Ok(Self { digest, size, store: Store::Scratch(file).into() })
    }

    pub fn feed(&self) -> Feed<'_> {
        match &*self.store {
            Store::Memory(text) => Feed::Bytes(text.as_bytes()),
            Store::Kit(path) => Feed::File(path),
            Store::Scratch(file) => Feed::File(file.path()),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Reader + '_>> {
        let path = match &*self.store {
            Store::Memory(text) => return Ok(Box::new(Cursor::new(text))),
            Store::Kit(path) => path,
            Store::Scratch(file) => file.path(),
        };
        Ok(Box::new(BufReader::with_capacity(BLOCK, File::open(path)?)))
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut self.open()?, out).map(drop)
    }

    /// A file that holds it: the one that it is in, or else a new one at `spare`.
    pub(super) fn as_file<'a>(&'a self, spare: &'a Path) -> io::Result<&'a Path> {
        match &*self.store {
            Store::Memory(text) => std::fs::write(spare, text).map(|()| spare),
            Store::Kit(path) => Ok(path),
            Store::Scratch(file) => Ok(file.path()),
        }
    }

    /// All of it, if it is UTF-8 and at most `most` bytes.
    pub fn text(&self, most: u64) -> Option<String> {
        io::read_to_string(self.open().ok().filter(|_| self.size <= most)?).ok()
    }

    /// The text, without its middle if it is long.
    pub fn preview(&self) -> String {
        let read = |range: std::ops::Range<u64>| {
            part(&mut *self.open()?, range.start, range.end - range.start)
        };
        without_middle(self.size, KEPT_BYTES, read)
            .unwrap_or_else(|cause| format!("[cannot be read: {cause}]"))
    }
}

/// At most `len` bytes from `start`.
pub(super) fn part(reader: &mut dyn Reader, start: u64, len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.seek(SeekFrom::Start(start))?;
    reader.take(len).read_to_end(&mut bytes).map(|_| bytes)
}
