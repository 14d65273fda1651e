//! Text as people really save it: any line ending, with or without a byte order mark, in UTF-8 or
//! UTF-16.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Diagnostic, Place};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Rust,
    Data,
    /// A CSV file.
    Sheet,
}

impl Kind {
    pub fn most_bytes(self) -> u64 {
        match self {
            Kind::Rust => 4 << 20,
            Kind::Data | Kind::Sheet => 64 << 20,
        }
    }
}

pub fn read(path: &Path, label: &str, kind: Kind) -> Result<String, Diagnostic> {
    decode(&read_bytes(path, label, kind)?, label, kind)
}

/// Stops just past the size limit, which `decode` then reports.
pub fn read_bytes(path: &Path, label: &str, kind: Kind) -> Result<Vec<u8>, Diagnostic> {
    let read = || {
        // Opening a pipe or a device could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(kind.most_bytes() + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|cause| {
        let diagnostic = match cause.kind() {
            std::io::ErrorKind::NotFound => Diagnostic::new("this file does not exist"),
            _ => Diagnostic::new(format!("cannot read this file: {cause}")),
        };
        diagnostic.in_file(label).help("check the file's name and permissions")
    })
}

/// The text with `\n` line endings.
pub fn decode(bytes: &[u8], label: &str, kind: Kind) -> Result<String, Diagnostic> {
    if bytes.len() as u64 > kind.most_bytes() {
        let message =
            format!("this file is larger than the limit of {} MiB", kind.most_bytes() >> 20);
        let help = match kind {
            Kind::Rust | Kind::Sheet => "check that it is the right file",
            Kind::Data => "split it, or describe large inputs with [[generated]]",
        };
        return Err(Diagnostic::new(message).in_file(label).help(help));
    }
    let (mut text, malformed) = encoding(bytes).decode_with_bom_removal(bytes);
    if malformed && kind != Kind::Data && encoding(bytes) == UTF_8 {
        // An accented name in a comment must not fail a solution, and Excel saves CSV this way.
        text = WINDOWS_1252.decode(bytes).0;
    } else if malformed {
        let line = text.split('\u{fffd}').next().map(|before| before.matches('\n').count() + 1);
        let diagnostic = Diagnostic::new("this file is not UTF-8 or UTF-16 text");
        return Err(diagnostic.at(Place { line, ..Place::file(label) }).help("save it as UTF-8"));
    }
    // Joined files carry a mark in the middle, and DOS tools end a file with Ctrl-Z.
    let mut text =
        text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).to_owned();
    for (from, to) in [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\n\u{feff}", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    Ok(text)
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, _, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, 0, _, ..]) => UTF_16BE,
        _ => UTF_8,
    }
}

/// `text` saved the way that `original` was, so that an edit changes nothing else about a file.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let encoding = encoding(original);
    let crlf = encoding.decode_with_bom_removal(original).0.contains("\r\n");
    let mark = if Encoding::for_bom(original).is_some() { "\u{feff}" } else { "" };
    let text = format!("{mark}{}", text.replace('\n', if crlf { "\r\n" } else { "\n" }));
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into_bytes()
    }
}
