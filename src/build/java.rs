//! What a Java file must be called, and where a program for the JVM starts.

use std::fs::File;
use std::io;
use std::path::Path;

use super::CompileError;
use super::words::{LIKE_JAVA, is_in_name, words};
use crate::kit::languages::Language;

const UNNAMED: &str = "Main";
const MOST_NESTING: usize = 8;

#[derive(Debug, PartialEq)]
pub struct Classes {
    /// The one that names the file.
    pub public: String,
    /// With its package.
    pub main: String,
}

/// Only a scan of the classes and their members. If the file is malformed, the compiler says so.
pub fn classes(text: &str) -> Classes {
    let words = words(text, LIKE_JAVA);
    let mut package = String::new();
    let mut public = None;
    let mut mains = Vec::new();
    // For each open brace, the class that it opens, if it opens one.
    let mut open = Vec::new();
    let mut declared = None;
    let mut modifiers = 0;
    for (index, word) in words.iter().copied().enumerate() {
        let before = &words[modifiers..index];
        let rest = &words[index + 1..];
        match (word, rest) {
            ("{", _) => open.push(declared.take()),
            ("}", _) => drop(open.pop()),
            ("package", _) if open.is_empty() => {
                package = rest.iter().take_while(|word| **word != ";").take(50).copied().collect();
                package.push('.');
            }
            ("class" | "interface" | "enum" | "record", [name, ..])
                if before.last() != Some(&".") =>
            {
                declared =
                    Some(*name).filter(|name| name.len() < 200 && name.chars().all(is_in_name));
                public =
                    public.or(declared.filter(|_| open.is_empty() && before.contains(&"public")));
            }
            ("void", ["main", "(", next, ..]) if (1..=MOST_NESTING).contains(&open.len()) => {
                let is_usual = before.contains(&"static") && !["{", "throws"].contains(next);
                let path: Option<Vec<&str>> = open.iter().copied().collect();
                mains.extend(path.map(|path| (is_usual, path)));
            }
            _ => {}
        }
        if ["{", "}", ";"].contains(&word) {
            modifiers = index + 1;
            declared = None;
        }
    }
    let rank = |(is_usual, path): &&(bool, Vec<&str>)| {
        (!is_usual, path.len(), Some(path[0]) != public, path[0] != UNNAMED)
    };
    let fallback = [public.unwrap_or(UNNAMED)];
    let path = mains.iter().min_by_key(rank).map_or(&fallback[..], |(_, path)| path);
    Classes { public: public.unwrap_or(path[0]).to_owned(), main: package + &path.join("$") }
}

/// The JVM's compilers accept a program with no `main`. Other linkers refuse one, so this does too.
pub(super) fn lack_of_main(language: &Language, text: &str, folder: &Path) -> Option<CompileError> {
    let jar = language.run.iter().skip_while(|word| *word != "-jar").nth(1);
    let has_main = if let Some(jar) = jar {
        let file = File::open(folder.join(jar.strip_prefix("{folder}/")?)).ok()?;
        let mut archive = zip::ZipArchive::new(file).ok()?;
        let manifest = io::read_to_string(archive.by_name("META-INF/MANIFEST.MF").ok()?).ok()?;
        manifest.contains("Main-Class:")
    } else {
        !language.run.iter().any(|word| word == "{main_class}")
            || words(text, LIKE_JAVA).windows(3).any(|words| words == ["void", "main", "("])
    };
    let message = format!("there is no `main` to start at; write it as in:\n{}", language.starter);
    (!has_main).then(|| CompileError::without_a_place(message.trim_end().to_owned()))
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
            (format!("class A {{ void main() {{}} }} class B {{ {main} }}"), "B", "B"),
            (format!("class A {{ {main} }} class Main {{ {main} }}"), "Main", "Main"),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A", "A$B"),
            ("class A { void main() {} }".to_owned(), "A", "A"),
            ("void main() {}".to_owned(), "Main", "Main"),
            ("public class {".to_owned(), "Main", "Main"),
        ] {
            let found = super::classes(&text);
            assert_eq!((found.public.as_str(), found.main.as_str()), (public, wanted), "{text}");
        }
    }
}
