//! Splits an input as people type it, such as `Input: x = 2, y = [1, 2]`, into its values.

/// The text after a label such as `Input:`, which may be alone on its line with no colon.
pub fn after_label<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    let (start, rest) = text.trim_start().split_at_checked(label.len())?;
    let rest = Some(rest.trim_start_matches(' ')).filter(|_| start.eq_ignore_ascii_case(label))?;
    rest.strip_prefix([':', '：', '\n']).or(rest.is_empty().then_some(rest))
}

/// Each name with its value, if the text starts with `name =`.
pub fn named_values(text: &str) -> Option<Vec<(&str, &str)>> {
    let name_before = |(sign, _): (usize, char)| {
        let before = text[..sign].trim_end();
        let name = before.rsplit(is_separator).next().filter(|name| is_name(name))?;
        Some((before.len() - name.len(), name, sign + 1))
    };
    let names: Vec<_> =
        outermost(text).filter(|(_, c)| *c == '=').filter_map(name_before).collect();
    let ends = names.iter().skip(1).map(|(start, ..)| *start).chain([text.len()]);
    let pairs = names.iter().zip(ends).map(|((_, name, start), end)| {
        (*name, text.get(*start..end).unwrap_or_default().trim_matches(is_separator))
    });
    text[..names.first()?.0].trim().is_empty().then(|| pairs.collect())
}

/// The values of `[1, 2], 3` or `[1, 2] 3`.
pub fn bare_values(text: &str) -> Vec<&str> {
    let gaps = outermost(text).filter(|(_, c)| is_separator(*c));
    let mut start = 0;
    let mut values = Vec::new();
    for (end, gap) in gaps.chain([(text.len(), ' ')]) {
        values.extend(Some(&text[start..end]).filter(|value| !value.is_empty()));
        start = end + gap.len_utf8();
    }
    values
}

pub fn is_name(word: &str) -> bool {
    let is_start = |c: char| c.is_alphabetic() || c == '_';
    word.starts_with(is_start) && word.chars().all(|c| is_start(c) || c.is_numeric())
}

/// Whether two names differ only as `beginWord` and `begin_word` do.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.replace('_', "").to_lowercase() == b.replace('_', "").to_lowercase()
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The characters that are outside all brackets and quotes, with their offsets.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0usize;
    let mut quote = None;
    let mut before = ' ';
    text.char_indices().filter(move |&(_, c)| {
        let is_escaped = quote == Some('"') && before == '\\';
        match (quote, c) {
            (Some(open), _) if c == open && !is_escaped => quote = None,
            (Some(_), _) => {}
            // An apostrophe inside a word opens nothing.
            (None, '"' | '\'') if !before.is_alphanumeric() => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        before = if is_escaped { ' ' } else { c };
        depth == 0 && quote.is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_end_only_outside_brackets_and_quotes() {
        let text = "s = \"a, t = \\\"b\\\\\", grid =\n[[1, 2],\n [3]] k=it's so, m = { a = 1 }";
        let pairs = [
            ("s", r#""a, t = \"b\\""#),
            ("grid", "[[1, 2],\n [3]]"),
            ("k", "it's so"),
            ("m", "{ a = 1 }"),
        ];
        assert_eq!(named_values(text).unwrap(), pairs);
        assert_eq!(named_values("\"a = 1\""), None);
        assert_eq!(named_values("3, k = 1"), None);
        assert_eq!(bare_values(" [1, 2],-3\n\"a b\" "), ["[1, 2]", "-3", "\"a b\""]);
    }

    #[test]
    fn a_label_needs_a_colon_or_a_line_of_its_own() {
        assert_eq!(after_label(" input : x = 1", "Input"), Some(" x = 1"));
        assert_eq!(after_label("Input\n[1]", "Input"), Some("[1]"));
        assert_eq!(after_label("input = 1", "Input"), None);
        assert_eq!(after_label("Inputs: 1", "Input"), None);
    }
}
