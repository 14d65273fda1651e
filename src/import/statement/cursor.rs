//! Splits LaTeX source into pieces. It never fails: an unclosed group runs to the end of the text.

/// Environments whose text is taken as it is.
pub(super) const VERBATIM: [&str; 4] = ["verbatim", "lstlisting", "Verbatim", "minted"];

pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn char(&mut self) -> Option<char> {
        let c = self.0.chars().next()?;
        self.take(c.len_utf8());
        Some(c)
    }

    fn take(&mut self, len: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(len);
        self.0 = rest;
        taken
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.0.find(|c| !is_wanted(c)).unwrap_or(self.0.len()))
    }

    /// All that is left, without the white space at its start.
    pub fn rest(&mut self) -> &'a str {
        self.take(self.0.len()).trim_start()
    }

    pub(super) fn eat(&mut self, start: &str) -> bool {
        self.0.strip_prefix(start).map(|rest| self.0 = rest).is_some()
    }

    /// The name after a backslash: a word, or one other character.
    pub fn name(&mut self) -> &'a str {
        match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => self.take(self.0.chars().next().map_or(0, char::len_utf8)),
            word => word,
        }
    }

    /// What is in braces, or else one command or character.
    pub fn argument(&mut self) -> &'a str {
        self.0 = self.0.trim_start();
        let start = self.0;
        match self.char() {
            Some('{') => return self.until("}"),
            Some('\\') => drop(self.name()),
            _ => {}
        }
        &start[..start.len() - self.0.len()]
    }

    pub(super) fn optional(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start_matches(' ').strip_prefix('[')?;
        Some(self.until("]"))
    }

    /// Up to `end`, where it is outside braces and environments. `end` itself is passed over.
    pub fn until(&mut self, end: &str) -> &'a str {
        let start = self.0;
        let mut depth = 0usize;
        loop {
            let len = start.len() - self.0.len();
            let ends_in_a_word = end.ends_with(|c: char| c.is_ascii_alphabetic());
            let is_here = |rest: &str| {
                !(ends_in_a_word && rest.starts_with(|c: char| c.is_ascii_alphabetic()))
            };
            if depth == 0 && self.0.strip_prefix(end).is_some_and(is_here) {
                self.take(end.len());
                return &start[..len];
            }
            match self.char() {
                None => return start,
                Some('{') => depth += 1,
                Some('}') => depth = depth.saturating_sub(1),
                Some('\\') => match self.name() {
                    name @ ("verb" | "lstinline") => drop(self.quoted(name)),
                    "begin" => match self.argument() {
                        name if VERBATIM.contains(&name) => drop(self.verbatim(name)),
                        _ => depth += 1,
                    },
                    "end" => depth = depth.saturating_sub(1),
                    _ => {}
                },
                Some(_) => {}
            }
        }
    }

    /// The pieces between each `separator` that `until` would stop at.
    pub fn split(mut self, separator: &str) -> Vec<&'a str> {
        std::iter::from_fn(|| (!self.0.is_empty()).then(|| self.until(separator))).collect()
    }

    /// The rest of an environment that has begun.
    pub fn body(&mut self, name: &str) -> &'a str {
        if VERBATIM.contains(&name) {
            return self.verbatim(name);
        }
        let body = self.until("\\end");
        self.argument();
        body
    }

    fn verbatim(&mut self, name: &str) -> &'a str {
        self.literally_until(&format!("\\end{{{name}}}"))
    }

    /// Passes the `[2pt]` that may follow `\\` in a formula.
    pub(super) fn row_spacing(&mut self) {
        if self.0.starts_with('[') {
            self.optional();
        }
    }

    /// The text of a command that takes it as it is, such as `\verb|...|`.
    pub fn quoted(&mut self, command: &str) -> &'a str {
        self.eat("*");
        if command == "lstinline" && self.eat("[") {
            self.literally_until("]");
        }
        match self.char() {
            Some('{') => self.literally_until("}"),
            mark => self.literally_until(&String::from_iter(mark)),
        }
    }

    fn literally_until(&mut self, end: &str) -> &'a str {
        let (text, rest) = self.0.split_once(end).unwrap_or((self.0, ""));
        self.0 = rest;
        text
    }

    /// Passes the `\fi` that closes an `\iffalse`, or only its `\else`.
    fn skip_false_branch(&mut self) {
        let mut depth = 0usize;
        while let Some(c) = self.char() {
            match if c == '\\' { self.name() } else { "" } {
                "fi" | "else" if depth == 0 => return,
                "fi" => depth -= 1,
                "iff" | "ifthenelse" => {}
                name if name.starts_with("if") => depth += 1,
                _ => {}
            }
        }
    }
}

pub(super) fn without_comments(source: &str) -> String {
    let mut cursor = Cursor(source);
    let mut kept = String::new();
    loop {
        let start = cursor.0;
        match cursor.char() {
            None => return kept,
            Some('%') => {
                cursor.literally_until("\n");
                cursor.take_while(|c| c == ' ' || c == '\t');
                // The blank line after a comment still ends the paragraph.
                kept.extend(cursor.0.starts_with('\n').then_some('\n'));
                continue;
            }
            Some('\\') => match cursor.name() {
                name @ ("verb" | "lstinline" | "url" | "href") => drop(cursor.quoted(name)),
                // Authors hide notes this way, which must not reach students.
                "iffalse" => {
                    cursor.skip_false_branch();
                    continue;
                }
                "begin" => match cursor.argument() {
                    name if VERBATIM.contains(&name) => drop(cursor.verbatim(name)),
                    _ => {}
                },
                _ => {}
            },
            Some(_) => {}
        }
        kept += &start[..start.len() - cursor.0.len()];
    }
}
