//! kit.toml: which files a handout brought, and what they held.

use std::path::Path;

use super::case_text::quoted;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::kit::document::Document;
use crate::kit::formats::{FORMAT, KitFile};
use crate::kit::{files, text};

pub const MANIFEST: &str = "kit.toml";

/// The hash of a file's decoded text, so that line endings changed by git do not count as an edit.
pub fn hash(text: &str) -> String {
    Digest::of(text).to_string()
}

/// The same, for a file that need not be text.
pub fn hash_bytes(bytes: &[u8]) -> String {
    let text = text::decode(bytes, "", text::Kind::Data);
    text.map_or_else(|_| Digest::of(bytes).to_string(), |text| hash(&text))
}

pub fn write(record: &KitFile) -> String {
    let mut text = format!(
        "# Written by `judge`, for `judge update`. Do not edit.\nformat = {FORMAT}\nrevision = {}\n",
        quoted(&record.revision)
    );
    if let Some(version) = &record.bundled_by {
        let slugs: String =
            record.bundled.iter().map(|slug| format!("  {},\n", quoted(slug))).collect();
        text += &format!("bundled_by = {}\nbundled = [\n{slugs}]\n", quoted(version));
    }
    for (table, hashes) in [("editor", &record.editor), ("files", &record.files)] {
        text += &format!("\n[{table}]\n");
        text.extend(
            hashes.iter().map(|(label, hash)| format!("{} = {}\n", quoted(label), quoted(hash))),
        );
    }
    text
}

/// Whether the kit in `dir` has exactly this record, and so was made from the same files.
pub(super) fn is_in(dir: &Path, record: &KitFile) -> bool {
    files::holds(&dir.join(MANIFEST), write(record))
}

pub fn read(document: &Document) -> Result<KitFile> {
    let mut errors = Vec::new();
    let manifest = document.parse()?.read(&mut errors);
    Error::unless_empty(errors).map(|()| manifest)
}
