//! The `{names}` in a language's commands and paths.

/// Each name that a template may hold.
pub(super) const NAMES: [&str; 11] = [
    "compiler",
    "compiler_home",
    "runtime",
    "runtime_home",
    "folder",
    "source",
    "sources",
    "class",
    "main_class",
    "memory_mib",
    "stack_kib",
];

/// Replaces each `{name}` with its value, and each `{name+N}` with that number plus N. Other braces,
/// as a script may have, are text. The error is a name with no value.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> Result<String, String> {
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        filled += before;
        let Some((name, added, tail)) = placeholder(after) else {
            filled.push('{');
            rest = after;
            continue;
        };
        let text = value(name).ok_or(name)?;
        filled += &match added {
            Some(added) => (text.parse::<u64>().map_err(|_| name)? + u64::from(added)).to_string(),
            None => text,
        };
        rest = tail;
    }
    Ok(filled + rest)
}

/// The name, the number added and what follows, if `text` starts just inside a placeholder.
fn placeholder(text: &str) -> Option<(&str, Option<u32>, &str)> {
    let (inside, tail) = text.split_once('}')?;
    let (name, added) = match inside.split_once('+') {
        Some((name, added)) => (name, Some(added.parse().ok()?)),
        None => (inside, None),
    };
    let is_name = name.len() > 1 && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    is_name.then_some((name, added, tail))
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_are_filled_once_and_other_braces_stay() {
        let value = |name: &str| match name {
            "folder" => Some("/a {size}".to_owned()),
            "size" => Some("8".to_owned()),
            _ => None,
        };
        let filled = super::fill("{folder} -X{size+32}m {} { x } {", value);
        assert_eq!(filled.as_deref(), Ok("/a {size} -X40m {} { x } {"));
        assert_eq!(super::fill("{sise}", value), Err("sise".to_owned()));
    }
}
