//! The tokens of a source file in any language.
//! It is only a scan. If the file is malformed, its compiler says so.

/// What opens each kind of comment and literal, and what closes it.
pub type Skipped = &'static [(&'static str, &'static str)];

pub const LIKE_JAVA: Skipped =
    &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
pub const JAVASCRIPT: Skipped = &[("//", "\n"), ("/*", "*/"), ("`", "`"), ("\"", "\""), ("'", "'")];
/// A `'` may start a lifetime, so only a character that is a double quote counts as a literal.
pub const RUST: Skipped =
    &[("//", "\n"), ("/*", "*/"), ("r#\"", "\"#"), ("'\"", "'"), ("'\\\"", "'"), ("\"", "\"")];
pub const PYTHON: Skipped =
    &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")];

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

/// Names, numbers, literals and marks, without comments.
pub fn tokens(mut text: &str, skipped: Skipped) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start();
            let first = text.chars().next()?;
            let quoted = skipped.iter().find(|(open, _)| text.starts_with(open));
            let is_comment = quoted.is_some() && "/#".contains(first);
            // C++ writes 1'000.
            let ends = |c| !(is_in_name(c) || (c == '\'' && first.is_ascii_digit()));
            let len = match quoted {
                Some((open, close)) => {
                    text.len() - after(&text[open.len()..], close, !is_comment).len()
                }
                None => text.find(ends).unwrap_or(text.len()).max(first.len_utf8()),
            };
            let (token, rest) = text.split_at(len);
            text = rest;
            if !is_comment {
                return Some(token);
            }
        }
    })
}

/// Names, numbers, and the marks `{ } ( . ;`.
pub fn words(text: &str, skipped: Skipped) -> Vec<&str> {
    let is_a_word = |token: &&str| token.starts_with(|c| is_in_name(c) || "{}(.;".contains(c));
    tokens(text, skipped).filter(is_a_word).collect()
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
