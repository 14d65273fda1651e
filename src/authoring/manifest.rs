//! kit.toml: which files a handout brought, and what they held.

use std::collections::BTreeMap;

use super::case_text::quoted;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::kit::document::Document;
use crate::kit::formats::{FORMAT, KitFile};

pub const MANIFEST: &str = "kit.toml";

/// The hash of a file's decoded text, so that line endings changed by git do not count as an edit.
pub fn hash(text: &str) -> String {
    Digest::of(text).to_string()
}

pub fn write(revision: &str, hashes: &BTreeMap<String, String>) -> String {
    let files: String = hashes
        .iter()
        .map(|(label, hash)| format!("{} = {}\n", quoted(label), quoted(hash)))
        .collect();
    format!(
        "# Written by `judge export` and read by `judge update`. Do not edit.\nformat = {FORMAT}\nrevision = {}\n\n[files]\n{files}",
        quoted(revision)
    )
}

pub fn read(document: &Document) -> Result<KitFile> {
    let mut errors = Vec::new();
    let manifest = document.parse()?.read(&mut errors);
    Error::unless_empty(errors).map(|()| manifest)
}
