//! The input and answer files of stdio cases. They may be far too large for `text`, or not text at
//! all, so they are streamed. How one was saved still makes no difference.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{CoderResult, Encoding, UTF_8};

use super::files;
use crate::blob::{Blob, SharedPath};
use crate::digest::{Digest, Hasher};
use crate::error::{Diagnostic, Place, Result};

pub const INPUT: &str = "in";
pub const ANSWER: &str = "ans";
const BLOCK: usize = 64 << 10;

/// An input or an answer, and where it was given.
#[derive(Clone)]
pub struct Data {
    content: Content,
    /// Absent for one that was typed on the command line.
    pub place: Option<Place>,
}

#[derive(Clone)]
enum Content {
    Written(Blob),
    File(SharedPath),
}

impl Data {
    pub fn written(bytes: Blob, place: Option<Place>) -> Self {
        Self { content: Content::Written(bytes), place }
    }

    /// The file is not read until it is needed.
    pub fn file(path: impl AsRef<Path> + Send + Sync + 'static, label: &str) -> Self {
        Self { content: Content::File(Arc::new(path)), place: Some(Place::file(label)) }
    }

    pub fn in_memory(&self) -> Option<&Blob> {
        if let Content::Written(bytes) = &self.content { Some(bytes) } else { None }
    }

    /// What a program is given. A file that needs cleaning is copied to `scratch`.
    pub fn load(&self, scratch: &Path) -> Result<Blob> {
        let shared = match &self.content {
            Content::Written(bytes) => return Ok(bytes.clone()),
            Content::File(shared) => shared,
        };
        let path = (**shared).as_ref();
        let label = self.place.as_ref().map_or("", |place| &place.file);
        let unreadable = |cause| unreadable(label, &cause);
        match survey(path).map_err(unreadable)? {
            Survey::Plain(digest) => Ok(Blob::named(shared.clone(), digest).map_err(unreadable)?),
            Survey::Marked => Blob::written_in(scratch, |copy| write_plain(path, copy)),
        }
    }
}

/// What one pass over a file shows.
enum Survey {
    /// It can be used as it is.
    Plain(Digest),
    /// It has a byte order mark or carriage returns, which `write_plain` removes.
    Marked,
}

pub fn is_data(label: &str) -> bool {
    label.starts_with("cases/")
        && [INPUT, ANSWER].iter().any(|end| files::stem(label, end).is_some())
}

pub fn unreadable(label: &str, cause: &io::Error) -> Diagnostic {
    let message = match cause.kind() {
        io::ErrorKind::NotFound => "this file does not exist".to_owned(),
        _ => format!("cannot read this file: {cause}"),
    };
    Diagnostic::new(message).in_file(label).help("check the file's name and permissions")
}

pub(super) fn open(path: &Path) -> io::Result<BufReader<File>> {
    // Opening a pipe or a device could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok(BufReader::with_capacity(BLOCK, File::open(path)?))
}

fn each_block(
    mut file: impl BufRead,
    mut visit: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    loop {
        let block = file.fill_buf()?;
        let len = block.len();
        if len == 0 {
            return Ok(());
        }
        visit(block)?;
        file.consume(len);
    }
}

fn survey(path: &Path) -> io::Result<Survey> {
    let mut file = open(path)?;
    let mut is_marked = match Encoding::for_bom(file.fill_buf()?) {
        Some((encoding, _)) if encoding != UTF_8 => return Ok(Survey::Marked),
        mark => mark.is_some(),
    };
    let mut hasher = Hasher::default();
    let mut is_binary = false;
    each_block(file, |block| {
        is_marked |= block.contains(&b'\r');
        is_binary |= block.contains(&0);
        hasher.write_all(block)
    })?;
    Ok(if is_marked && !is_binary { Survey::Marked } else { Survey::Plain(hasher.finish()) })
}

/// Copies a marked file as UTF-8 with `\n` line endings.
fn write_plain(path: &Path, out: &mut impl Write) -> io::Result<()> {
    let mut file = open(path)?;
    let (encoding, mark) = Encoding::for_bom(file.fill_buf()?).unwrap_or((UTF_8, 0));
    file.consume(mark);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut decoded = vec![0; BLOCK];
    let mut plain = Vec::new();
    let mut returns = 0;
    let mut convert = |bytes: &[u8]| {
        plain.clear();
        for &byte in bytes {
            // Converting CRLF twice leaves CR CR LF, which is still one line ending.
            match byte {
                b'\r' => returns += 1,
                _ => {
                    let lone = if byte == b'\n' { 0 } else { returns };
                    plain.extend(std::iter::repeat_n(b'\n', lone).chain([byte]));
                    returns = 0;
                }
            }
        }
        out.write_all(&plain)
    };
    each_block(file, |mut block| {
        if encoding == UTF_8 {
            return convert(block);
        }
        loop {
            let (state, read, written, _) = decoder.decode_to_utf8(block, &mut decoded, false);
            convert(&decoded[..written])?;
            block = &block[read..];
            if state == CoderResult::InputEmpty {
                return Ok(());
            }
        }
    })?;
    out.write_all(&vec![b'\n'; returns])
}

/// The hash of what a program would be given.
pub fn digest(path: &Path) -> io::Result<Digest> {
    match survey(path)? {
        Survey::Plain(digest) => Ok(digest),
        Survey::Marked => {
            let mut hasher = Hasher::default();
            write_plain(path, &mut hasher).map(|()| hasher.finish())
        }
    }
}
