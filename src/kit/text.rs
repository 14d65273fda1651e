//! Reads text with any line ending, with or without a byte order mark, in UTF-8 or UTF-16. `Guesses`
//! also reads older encodings.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::data;
use crate::error::{Diagnostic, Place};

/// chardetng takes a country's domain as a hint. Without a western one, it reads many a short
/// Windows-1252 roster as Baltic or Central European.
const HINT: Option<&[u8]> = Some(b"uk");

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Source,
    Data,
    /// A CSV file.
    Sheet,
}

impl Kind {
    pub fn most_bytes(self) -> u64 {
        match self {
            Kind::Source => 4 << 20,
            Kind::Data | Kind::Sheet => 64 << 20,
        }
    }
}

pub fn read(path: &Path, label: &str, kind: Kind) -> Result<String, Diagnostic> {
    decode(&read_bytes(path, label, kind)?, label, kind)
}

/// Stops just past the size limit, which `decode` then reports.
pub fn read_bytes(path: &Path, label: &str, kind: Kind) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read =
        data::open(path).and_then(|file| file.take(kind.most_bytes() + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| data::unreadable(label, &cause))
}

/// A file that need not be text, such as a picture.
pub fn read_whole(path: &Path, label: &str) -> Result<Vec<u8>, Diagnostic> {
    let bytes = read_bytes(path, label, Kind::Data)?;
    check_size(&bytes, label, Kind::Data).map(|()| bytes)
}

/// The text with `\n` line endings.
pub fn decode(bytes: &[u8], label: &str, kind: Kind) -> Result<String, Diagnostic> {
    check_size(bytes, label, kind)?;
    match encoding(bytes).decode_with_bom_removal(bytes) {
        (text, false) => Ok(tidied(&text)),
        (text, true) => {
            let line = text.split('\u{fffd}').next().map(|before| before.matches('\n').count() + 1);
            let diagnostic = Diagnostic::new("this file is not UTF-8 or UTF-16 text");
            Err(diagnostic.at(Place { line, ..Place::file(label) }).help("save it as UTF-8"))
        }
    }
}

/// Reads files that may be in an older encoding, and keeps a warning for each one that is. An
/// accented name in a comment must not fail a solution, and Excel saves CSV this way.
/// Its clones share their warnings.
#[derive(Clone, Default)]
pub struct Guesses(Arc<Mutex<Vec<Diagnostic>>>);

impl Guesses {
    /// Like `decode`. The encoding of data is never guessed, because a wrong guess would change the
    /// cases.
    pub fn decode(&self, bytes: &[u8], label: &str, kind: Kind) -> Result<String, Diagnostic> {
        check_size(bytes, label, kind)?;
        let refusal = match decode(bytes, label, kind) {
            Err(refusal) if kind != Kind::Data && encoding(bytes) == UTF_8 => refusal,
            decoded => return decoded,
        };
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, used, _) = detector.guess(HINT, Utf8Detection::Deny).decode(bytes);
        let message = format!(
            "this file is not valid UTF-8; it was read as {}, so some characters may be wrong",
            used.name()
        );
        let warning = Diagnostic::new(message)
            .maybe_at(refusal.place.map(|place| *place))
            .maybe_help(refusal.help);
        let mut warnings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
        Ok(tidied(&text))
    }

    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn check_size(bytes: &[u8], label: &str, kind: Kind) -> Result<(), Diagnostic> {
    if bytes.len() as u64 > kind.most_bytes() {
        let message =
            format!("this file is larger than the limit of {} MiB", kind.most_bytes() >> 20);
        let help = match kind {
            Kind::Source | Kind::Sheet => "check that it is the right file",
            Kind::Data if label.starts_with("problems/") => {
                "make it smaller, or link to it on the web"
            }
            Kind::Data => "split it, or describe large inputs with [[generated]]",
        };
        return Err(Diagnostic::new(message).in_file(label).help(help));
    }
    Ok(())
}

fn tidied(text: &str) -> String {
    // Joined files carry a mark in the middle, and DOS tools end a file with Ctrl-Z.
    let mut text =
        text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).to_owned();
    for (from, to) in [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\n\u{feff}", "\n")] {
        if text.contains(from) {
            text = text.replace(from, to);
        }
    }
    text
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

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn an_older_encoding_is_guessed_and_named() {
        let western =
            ["Muñoz", "Søren", "João", "Zoë", "Þórður", "Niccolò", "O’Neil", "Hélène", "Åsa"];
        let others = [
            ("Александр Кузнецов, Екатерина Смирнова", WINDOWS_1251),
            ("これは入力を二倍にする関数です", SHIFT_JIS),
            ("这个函数返回输入的两倍，不会溢出", GBK),
        ];
        for (words, encoding) in western.map(|name| (name, WINDOWS_1252)).into_iter().chain(others)
        {
            let text = format!("Student,ID\n{words},1\n");
            let guesses = Guesses::default();
            let read = guesses.decode(&encoding.encode(&text).0, "f", Kind::Sheet);
            assert_eq!(read.as_ref(), Ok(&text));
            assert!(guesses.take_warnings()[0].message.contains(encoding.name()));
        }
    }

    #[test]
    fn a_byte_order_mark_outweighs_a_stray_byte() {
        let guesses = Guesses::default();
        let read = guesses.decode(b"\xef\xbb\xbf\xc3\xbc \xe9", "f", Kind::Source);
        assert_eq!(read.as_deref(), Ok("ü \u{fffd}"));
        assert_eq!(guesses.take_warnings().len(), 1);
    }
}
