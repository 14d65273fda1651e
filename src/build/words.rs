//! The names and the main marks in a source file that is not Rust, without comments and literals.
//! It is only a scan. If the file is malformed, its compiler says so.

/// What opens each kind of comment and literal, and what closes it.
pub type Skipped = &'static [(&'static str, &'static str)];

pub const LIKE_JAVA: Skipped =
    &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
pub const JAVASCRIPT: Skipped = &[("//", "\n"), ("/*", "*/"), ("`", "`"), ("\"", "\""), ("'", "'")];
pub const PYTHON: Skipped =
    &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")];

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

/// Names, numbers, and the marks `{ } ( . ;`.
pub fn words(mut text: &str, skipped: Skipped) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((open, close)) = skipped.iter().find(|(open, _)| text.starts_with(open)) {
            text = after(&text[open.len()..], close, !"/#".contains(first));
            continue;
        }
        // C++ writes 1'000.
        let ends = |c| !(is_in_name(c) || (c == '\'' && first.is_ascii_digit()));
        let len = text.find(ends).unwrap_or(text.len()).max(first.len_utf8());
        words.extend((is_in_name(first) || "{}(.;".contains(first)).then(|| &text[..len]));
        text = &text[len..];
    }
    words
}

/// Where one of `words` starts in the text that it came from.
pub fn offset(text: &str, word: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            // A quote in a regular expression must not hide the rest of the file.
            Some('\n') if ["\"", "'"].contains(&close) => return chars.as_str(),
            Some(_) => {}
            None => return "",
        }
    }
}
