//! The content of a handout's file.

use std::io::{self, Write};

use super::manifest;
use crate::blob::Blob;
use crate::digest::Digest;
use crate::error::Result;

pub enum Payload {
    Text(String),
    /// An input or an answer, which may be large or binary.
    Data(Blob, Digest),
}

impl Payload {
    pub fn data(bytes: Blob) -> Result<Self> {
        bytes.digest().map(|digest| Self::Data(bytes, digest))
    }

    /// As kit.toml records it.
    pub fn hash(&self) -> String {
        match self {
            Self::Text(text) => manifest::hash(text),
            Self::Data(_, digest) => digest.to_string(),
        }
    }

    /// The text that represents this file when a kit's revision is computed.
    pub(super) fn gist(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Data(..) => self.hash(),
        }
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Text(text) => out.write_all(text.as_bytes()),
            Self::Data(blob, _) => blob.copy_to(out),
        }
    }
}
