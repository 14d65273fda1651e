//! `forbid`: what a solution in Rust may not use.

use super::document::Section;
use super::formats::KindName;
use crate::error::{Diagnostic, Place};
use crate::words::{clipped, did_you_mean};

const UNSAFE: &str = "unsafe";
/// What a path may start with: a crate of the standard library, or a primitive type.
const ROOTS: [&str; 23] = [
    "std", "core", "alloc", "slice", "array", "str", "char", "bool", "f32", "f64", "i8", "i16",
    "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "pointer",
];

pub struct Bans {
    pub has_unsafe: bool,
    /// Types, traits, functions, methods and macros.
    pub items: Vec<Named>,
}

/// A name from problem.toml that only clippy can tell to be real.
pub struct Named {
    pub name: String,
    pub place: Place,
}

impl Named {
    /// The strings of the array at `key`, each with its own line.
    pub(super) fn all(section: &Section, key: &str) -> Vec<Self> {
        let nodes = section.get(key).and_then(|node| node.get_ref().as_array());
        let named = nodes.into_iter().flatten().filter_map(|node| {
            let name = node.get_ref().as_str()?.trim().to_owned();
            Some(Self { name, place: section.document.place(node.span().start) })
        });
        named.collect()
    }

    pub fn error(&self, cause: &str) -> Diagnostic {
        Diagnostic::new(format!("`{}` {cause}", clipped(&self.name, 100))).at(self.place.clone())
    }
}

impl Bans {
    pub(super) fn read(top: &Section, kind: KindName, errors: &mut Vec<Diagnostic>) -> Self {
        // Unsafe code could forge a test's verdict.
        let has_unsafe = kind == KindName::Tests && top.get("forbid").is_none();
        let mut bans = Self { has_unsafe, items: Vec::new() };
        for mut ban in Named::all(top, "forbid") {
            ban.name = ban.name.trim_start_matches("::").trim_end_matches('!').to_owned();
            if ban.name == UNSAFE {
                bans.has_unsafe = true;
            } else if !is_full_path(&ban.name) {
                let help = did_you_mean(&ban.name, [UNSAFE]).unwrap_or_else(|| {
                    "write it without generics, as in \"std::collections::BinaryHeap\", \"std::vec::Vec::retain\", \"slice::sort\" or \"std::println\"".to_owned()
                });
                errors.push(ban.error("is not a full path in the standard library").help(help));
            } else if bans.items.iter().all(|known| known.name != ban.name) {
                bans.items.push(ban);
            }
        }
        bans
    }

    /// As learners are told them.
    pub fn names(&self) -> Vec<&str> {
        let items = self.items.iter().map(|ban| ban.name.as_str());
        self.has_unsafe.then_some(UNSAFE).into_iter().chain(items).collect()
    }
}

pub(super) fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_full_path(path: &str) -> bool {
    let parts = path.split_once("::");
    parts.is_some_and(|(root, rest)| ROOTS.contains(&root) && rest.split("::").all(is_identifier))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::document::Document;

    #[test]
    fn each_ban_is_kept_once_and_a_bad_one_has_its_own_line() {
        let text = "forbid = [\n'std::vec!', '::std::vec', 'unsafe',\n'Vec::push',\n'std::vec::Vec<T>',\n'slice::sort']";
        let document = Document::new("problem.toml", text.to_owned());
        let mut errors = Vec::new();
        let bans = Bans::read(&document.parse().unwrap(), KindName::Function, &mut errors);
        assert_eq!(bans.names(), ["unsafe", "std::vec", "slice::sort"]);
        let lines = errors.iter().map(|error| error.place.as_ref().unwrap().line.unwrap());
        assert_eq!(Vec::from_iter(lines), [3, 4]);
    }
}
