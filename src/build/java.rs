//! What a Java file must be called, and which of its classes starts it.

const UNNAMED: &str = "Main";

#[derive(Debug, PartialEq)]
pub struct Classes {
    /// The one that names the file.
    pub public: String,
    /// With its package.
    pub main: String,
}

/// Only a scan of the top level. If the file is malformed, the compiler says so.
pub fn classes(text: &str) -> Classes {
    let words = words(text);
    let (mut depth, mut is_public, mut package) = (0usize, false, String::new());
    let (mut current, mut public, mut mains) = (None, None, Vec::new());
    for (index, word) in words.iter().copied().enumerate() {
        let rest = &words[index + 1..];
        let is_member = index > 0 && words[index - 1] == ".";
        match (depth, word, rest) {
            (_, "{", _) => depth += 1,
            (_, "}", _) => (depth, is_public) = (depth.saturating_sub(1), false),
            (0, "public", _) => is_public = true,
            (0, "package", _) => {
                package = rest.iter().take_while(|word| **word != ";").take(50).copied().collect();
                package.push('.');
            }
            (0, "class" | "interface" | "enum" | "record", [name, ..]) if !is_member => {
                current =
                    Some(*name).filter(|name| name.len() < 200 && name.chars().all(is_in_name));
                public = public.or(current.filter(|_| is_public));
            }
            (1, "void", ["main", "(", ..]) => mains.extend(current),
            _ => {}
        }
    }
    let main = public.filter(|public| mains.contains(public)).or(mains.first().copied());
    let main = main.or(public).unwrap_or(UNNAMED);
    Classes { public: public.unwrap_or(main).to_owned(), main: package + main }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

/// Names, and the marks `{ } ( . ;`, without comments and literals.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = skipped.iter().find(|(open, _)| text.starts_with(open)) {
            text = after(&text[open.len()..], close, first != '/');
            continue;
        }
        let len = text.find(|c| !is_in_name(c)).unwrap_or(text.len()).max(first.len_utf8());
        words.extend((is_in_name(first) || "{}(.;".contains(first)).then(|| &text[..len]));
        text = &text[len..];
    }
    words
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_and_the_main_class_are_found_past_comments_and_strings() {
        let main = "public static void main(String[] a) {}";
        for (text, public, wanted) in [
            (format!("public final class Sum {{ {main} }}"), "Sum", "Sum"),
            (format!("class A {{ public class B {{}} }} class C {{ {main} }}"), "C", "C"),
            (format!("package a.b; public class A {{}} class C {{ {main} }}"), "A", "a.b.C"),
            (format!("class A {{ {main} }} public class B {{ {main} }}"), "B", "B"),
            (
                format!(
                    "// public class X\n/* {{ */ class A {{ char c = '}}'; String s = \"\\\"}}\"; {main} }}"
                ),
                "A",
                "A",
            ),
            ("void main() {}".to_owned(), "Main", "Main"),
            ("public class {".to_owned(), "Main", "Main"),
        ] {
            let found = super::classes(&text);
            assert_eq!((found.public.as_str(), found.main.as_str()), (public, wanted), "{text}");
        }
    }
}
