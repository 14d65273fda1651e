//! Keeps a library from handing its tests a banned item that it never uses itself.
//!
//! With `pub use std::collections::*`, a test of `heap::BinaryHeap` would test the standard one, and
//! clippy would find no use in the solution.

use std::collections::HashSet;

use proc_macro2::TokenTree;

use super::CompileError;
use super::errors::error_at;
use crate::kit::{Named, Source};

/// The error for the first `pub use` of a glob, or of a ban's last name, from outside these files.
pub fn foreign_reexport(files: &[&Source], bans: &[Named]) -> Option<CompileError> {
    let tokens: Vec<Vec<TokenTree>> = files.iter().map(|file| flattened(&file.text)).collect();
    let words: Vec<Vec<String>> = tokens.iter().map(|all| all.iter().map(word).collect()).collect();
    let pairs = words.iter().flat_map(|words| words.windows(2));
    let declared = pairs.filter(|pair| pair[0] == "mod" || pair[0] == "enum").map(|pair| &*pair[1]);
    let own: HashSet<&str> = declared.chain(["self", "super", "crate"]).collect();
    let is_risky = |word: &str| {
        word == "*" || bans.iter().any(|ban| ban.name.rsplit("::").next() == Some(word))
    };
    let in_file = |words: &[String]| {
        let mut at = 0;
        loop {
            at += words[at..].windows(2).position(|pair| pair == ["pub", "use"])?;
            let item = words[at..].split(|word| word == ";").next()?;
            let is_foreign = |pair: &[String]| {
                pair[1] == ":" && ![":", "use"].contains(&&*pair[0]) && !own.contains(&*pair[0])
            };
            let risky = item.iter().position(|word| is_risky(word));
            if let Some(index) = risky.filter(|_| item.windows(2).any(is_foreign)) {
                return Some(at + index);
            }
            at += item.len();
        }
    };
    (0..files.len()).find_map(|file| {
        let range = tokens[file][in_file(&words[file])?].span().byte_range();
        let summary = "this could re-export an item that the problem forbids";
        let help = "re-export only your own items, or import this one without `pub`";
        Some(error_at(summary, files[file], range, Some(help.to_owned())))
    })
}

/// The names and punctuation of a file, without its brackets.
fn flattened(text: &str) -> Vec<TokenTree> {
    let mut open = Vec::from_iter(text.parse().map(proc_macro2::TokenStream::into_iter));
    let mut tokens = Vec::new();
    while let Some(rest) = open.last_mut() {
        match rest.next() {
            None => drop(open.pop()),
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(token) => tokens.push(token),
        }
    }
    tokens
}

fn word(token: &TokenTree) -> String {
    token.to_string().trim_start_matches("r#").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Place;

    #[test]
    fn only_a_risky_reexport_from_elsewhere_is_refused() {
        let bans = [Named { name: "std::cmp::max".into(), place: Place::file("problem.toml") }];
        let is_refused = |text: &str| {
            foreign_reexport(&[&Source { label: "a.rs".into(), text: text.into() }], &bans)
                .is_some()
        };
        assert!(is_refused("pub use ::std::{cmp::max as most};"));
        assert!(is_refused("use std::cmp as c; pub use std::rc::Rc; pub use self::c::*;"));
        assert!(!is_refused("mod a; enum E {} pub use crate::a::{max, E::*}; use std::cmp::*;"));
        assert!(!is_refused("pub use std::cmp::min; pub(crate) use std::cmp::*;"));
    }
}
