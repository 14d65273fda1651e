//! The content of a handout's file.

use std::io::{self, Write};

use super::manifest;
use crate::blob::Blob;
use crate::digest::Digest;
use crate::error::{Diagnostic, Result};
use crate::kit::{Kit, files, text};

pub enum Payload {
    Text(String),
    /// A picture or an attachment, in which no byte may change.
    Bytes(Vec<u8>),
    /// An input or an answer, which may be large or binary.
    Data(Blob, Digest),
}

impl Payload {
    /// The kit's own kinds of file must be text.
    pub fn of(label: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        text::check_size(&bytes, label, text::Kind::Data)?;
        let is_text = !label.starts_with("problems/")
            || ["toml", "md", "rs"].iter().any(|end| files::stem(label, end).is_some());
        Ok(if is_text {
            Self::Text(text::decode(&bytes, label, text::Kind::Data)?)
        } else {
            Self::Bytes(bytes)
        })
    }

    pub fn read(kit: &Kit, label: &str) -> Result<Self> {
        Ok(Self::of(label, text::read_whole(&kit.path(label), label)?)?)
    }

    pub fn data(bytes: Blob) -> Result<Self> {
        bytes.digest().map(|digest| Self::Data(bytes, digest))
    }

    /// As kit.toml records it.
    pub fn hash(&self) -> String {
        match self {
            Self::Text(text) => manifest::hash(text),
            Self::Bytes(bytes) => manifest::hash_bytes(bytes),
            Self::Data(_, digest) => digest.to_string(),
        }
    }

    /// The text that represents this file when a kit's revision is computed.
    pub(super) fn gist(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Bytes(bytes) => text::decode(bytes, "", text::Kind::Data).unwrap_or_default(),
            Self::Data(..) => self.hash(),
        }
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Text(text) => out.write_all(text.as_bytes()),
            Self::Bytes(bytes) => out.write_all(bytes),
            Self::Data(blob, _) => blob.copy_to(out),
        }
    }
}
