//! An input or an answer as bytes: in memory if it is small, and otherwise in a file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::digest::{Digest, Hasher};
use crate::error::{Context, Result};
use crate::words::grouped;

/// How much of a long text a result keeps.
pub const KEPT_BYTES: u64 = 4096;
const BLOCK: usize = 64 << 10;

pub trait Reader: BufRead + Seek {}
impl<T: BufRead + Seek> Reader for T {}

/// A path, or a temporary file that lasts for as long as it is used.
pub type SharedPath = Arc<dyn AsRef<Path> + Send + Sync>;

#[derive(Clone)]
pub struct Blob {
    size: u64,
    store: Store,
}

#[derive(Clone)]
enum Store {
    Memory(Arc<Vec<u8>>),
    Named(SharedPath, Digest),
    /// What a process wrote. Only one reader may have it open at a time.
    Nameless(Arc<File>),
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self { size: bytes.len() as u64, store: Store::Memory(bytes.into()) }
    }
}

impl Blob {
    pub fn empty() -> Self {
        Vec::new().into()
    }

    pub fn named(path: SharedPath, digest: Digest) -> io::Result<Self> {
        Ok(Self { size: (*path).as_ref().metadata()?.len(), store: Store::Named(path, digest) })
    }

    pub fn nameless(file: File) -> io::Result<Self> {
        Ok(Self { size: file.metadata()?.len(), store: Store::Nameless(file.into()) })
    }

    /// A new file in `scratch`, with what `fill` writes.
    pub fn written_in(
        scratch: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Self> {
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(scratch)?;
            fill(file.as_file_mut())?;
            let digest = Digest::of_file(file.path())?;
            Self::named(Arc::new(file.into_temp_path()), digest)
        };
        write().writing(scratch)
    }

    /// The same bytes, in a form that holds no file open.
    pub fn kept_in(self, scratch: &Path) -> Result<Self> {
        match self.store {
            Store::Nameless(_) if self.size <= BLOCK as u64 => Ok(self.bytes()?.to_vec().into()),
            Store::Nameless(_) => Self::written_in(scratch, |file| self.copy_to(file)),
            _ => Ok(self),
        }
    }

    /// A copy of the bytes, in a file in `scratch` if they are large.
    pub fn stored_in(scratch: &Path, bytes: &[u8]) -> Result<Self> {
        match bytes.len() > BLOCK {
            true => Self::written_in(scratch, |file| file.write_all(bytes)),
            false => Ok(bytes.to_vec().into()),
        }
    }

    pub fn is_large(&self) -> bool {
        self.size > BLOCK as u64
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(self.store, Store::Memory(_))
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn path(&self) -> Option<&Path> {
        if let Store::Named(path, _) = &self.store { Some((**path).as_ref()) } else { None }
    }

    pub fn digest(&self) -> Result<Digest> {
        if let Store::Named(_, digest) = self.store {
            return Ok(digest);
        }
        let mut hasher = Hasher::default();
        self.copy_to(&mut hasher).doing("read an input or an output")?;
        Ok(hasher.finish())
    }

    pub fn open(&self) -> io::Result<Box<dyn Reader + '_>> {
        Ok(match &self.store {
            Store::Memory(bytes) => Box::new(Cursor::new(&bytes[..])),
            Store::Named(path, _) => {
                Box::new(BufReader::with_capacity(BLOCK, File::open(&**path)?))
            }
            Store::Nameless(file) => {
                (&**file).rewind()?;
                Box::new(BufReader::with_capacity(BLOCK, &**file))
            }
        })
    }

    pub fn copy_to(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        match &self.store {
            Store::Memory(bytes) => out.write_all(bytes),
            Store::Named(path, _) => io::copy(&mut File::open(&**path)?, out).map(drop),
            Store::Nameless(_) => io::copy(&mut self.open()?, out).map(drop),
        }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match &self.store {
            Store::Memory(bytes) => Ok(bytes[..].into()),
            _ => self.part(0..self.size).map(Cow::from),
        }
    }

    pub fn part(&self, range: Range<u64>) -> Result<Vec<u8>> {
        if range.is_empty() {
            return Ok(Vec::new());
        }
        let read = || part(&mut *self.open()?, range.start, range.end - range.start);
        read().doing("read an input or an output")
    }

    /// All of it, if it is UTF-8 and at most `most` bytes.
    pub fn text(&self, most: u64) -> Option<String> {
        io::read_to_string(self.open().ok().filter(|_| self.size <= most)?).ok()
    }

    /// The text, without its middle if it is longer than `most` bytes.
    pub fn preview(&self, most: u64) -> String {
        let text = |range| match self.part(range) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(_) => "[this cannot be read]".to_owned(),
        };
        if self.size <= most {
            return text(0..self.size);
        }
        let head = text(0..most / 2);
        let tail = text(self.size - most / 2..self.size);
        format!("{head}\n[… {} bytes left out …]\n{tail}", grouped(self.size - most))
    }
}

/// At most `len` bytes from `start`.
pub fn part(reader: &mut dyn Reader, start: u64, len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(len as usize);
    reader.seek(SeekFrom::Start(start))?;
    reader.take(len).read_to_end(&mut bytes).map(|_| bytes)
}
