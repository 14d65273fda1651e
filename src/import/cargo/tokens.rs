//! Questions about Rust code that its tokens can answer. Comments and strings never count.

use proc_macro2::{TokenStream, TokenTree};

/// The words and punctuation of a file, with an empty one for each literal and opening bracket.
pub struct Tokens(Vec<String>);

impl Tokens {
    /// Text that is not Rust has none. The compiler reports it later.
    pub fn of(text: &str) -> Self {
        let mut tokens = Vec::new();
        let mut open = vec![text.parse::<TokenStream>().unwrap_or_default().into_iter()];
        while let Some(stream) = open.last_mut() {
            match stream.next() {
                None => drop(open.pop()),
                Some(TokenTree::Group(group)) => {
                    tokens.push(String::new());
                    open.push(group.stream().into_iter());
                }
                Some(TokenTree::Literal(_)) => tokens.push(String::new()),
                Some(token) => tokens.push(token.to_string()),
            }
        }
        Self(tokens)
    }

    pub fn has_unsafe(&self) -> bool {
        self.0.iter().any(|token| token == "unsafe")
    }

    pub fn has_tests(&self) -> bool {
        self.0.windows(3).any(|three| three == ["#", "", "test"])
    }

    /// The names of the modules that it declares.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.0.windows(2).filter(|two| two[0] == "mod").map(|two| two[1].trim_start_matches("r#"))
    }

    /// Whether a path starts with this crate's name.
    pub fn uses_crate(&self, name: &str) -> bool {
        let name = name.replace('-', "_");
        let tokens: Vec<&str> = self.0.iter().map(String::as_str).collect();
        let is_inside_a_path = |at: usize| match tokens[..at] {
            [.., "use", ":", ":"] => false,
            [.., word, ":", ":"] | [.., word, ":", ":", ""] => {
                word.starts_with(char::is_alphabetic)
            }
            _ => false,
        };
        (0..tokens.len()).filter(|at| tokens[*at] == name).any(|at| {
            matches!(tokens[..at], [.., "use"] | [.., "extern", "crate"])
                || (matches!(tokens[at + 1..], [":", ":", ..]) && !is_inside_a_path(at))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_is_used_only_at_the_start_of_a_path() {
        let uses = |text| Tokens::of(text).uses_crate("time");
        assert!(uses("use time::Date;") && uses("use time as t;") && uses("use ::time::Date;"));
        assert!(uses("extern crate time;") && uses("fn f(x: time::Date) {}"));
        assert!(!uses("use std::time::Duration;") && !uses("use std::{time::Duration};"));
        assert!(!uses("// time::Date\nfn f(time: u8) { g(\"time::Date\", time) }"));
        assert!(Tokens::of("num_bigint::BigInt::new()").uses_crate("num-bigint"));
    }

    #[test]
    fn comments_and_strings_do_not_count() {
        let tokens =
            Tokens::of("/// unsafe #[test]\nmod a; // mod b;\nconst C: &str = \"unsafe\";");
        assert!(!tokens.has_unsafe() && !tokens.has_tests());
        assert_eq!(Vec::from_iter(tokens.modules()), ["a"]);
        let tokens = Tokens::of("#[test] fn f() { if true { unsafe {} } }");
        assert!(tokens.has_unsafe() && tokens.has_tests());
    }
}
