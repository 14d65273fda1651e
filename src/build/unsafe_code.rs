//! Finds unsafe code by its tokens.
//!
//! The compiler's own lint sees only what a crate expands, so it misses the body of a macro that is
//! exported for the tests. No macro can make these words out of others, so reading them is enough.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::CompileError;
use super::errors::error_at;
use crate::kit::Source;

const KEYWORD: &str = "unsafe";

struct Words {
    anywhere: &'static [&'static str],
    /// Elsewhere these are ordinary names.
    in_attributes: &'static [&'static str],
}

/// Before edition 2024, the attributes need no `unsafe` around them.
const UNSAFE: Words = Words {
    anywhere: &[KEYWORD, "global_asm"],
    in_attributes: &["no_mangle", "export_name", "link_section"],
};
/// These can compile a file of any name.
const LOADING: Words = Words { anywhere: &["include"], in_attributes: &["path"] };

/// The error for the first unsafe code. `data` is files such as a README, which count only if the
/// code could compile them.
pub fn unsafe_code(code: &[&Source], data: &[&Source]) -> Option<CompileError> {
    let has_macros = code.iter().chain(data).any(|file| file.text.contains("macro_rules"));
    let loads = |file: &&Source| first_in(&file.text, &LOADING, has_macros).is_some();
    let data = data.iter().filter(|_| code.iter().any(loads));
    let found = |file: &Source| first_in(&file.text, &UNSAFE, has_macros);
    let (file, range) = code.iter().chain(data).find_map(|file| Some((file, found(file)?)))?;
    let summary = match &file.text[range.clone()] {
        KEYWORD => "this problem forbids `unsafe`".to_owned(),
        word => format!("this problem forbids `unsafe`, which includes `{word}`"),
    };
    Some(error_at(&summary, file, range, None))
}

fn first_in(text: &str, words: &Words, has_macros: bool) -> Option<Range<usize>> {
    let all = words.anywhere.iter().chain(words.in_attributes);
    let first_word = all.filter_map(|word| text.find(word).map(|at| at..at + word.len()));
    let first_word = first_word.min_by_key(|range| range.start)?;
    let read_from = |start: usize| {
        let tokens = text[start..].parse().ok()?;
        Some(among(tokens, words, has_macros).map(|range| start + range.start..start + range.end))
    };
    // The compiler skips a first line that it takes for a shebang, so that is read both ways.
    let is_unclear = text.starts_with("#!") && !text.starts_with("#![");
    let second_line = is_unclear.then(|| text.find('\n').unwrap_or(text.len()));
    let readings = [0].into_iter().chain(second_line).map(read_from);
    // In text that cannot be read as tokens, every mention counts.
    readings.filter_map(|found| found.unwrap_or(Some(first_word.clone()))).next()
}

fn among(tokens: TokenStream, words: &Words, has_macros: bool) -> Option<Range<usize>> {
    // Each open group, with whether its words could end up in an attribute. Recursion could overflow.
    let mut open = vec![(tokens.into_iter(), false)];
    // The last two tokens, where they are punctuation.
    let mut before = [None, None];
    while let Some((rest, may_be_attribute)) = open.last_mut() {
        let may_be_attribute = *may_be_attribute;
        let mut mark = None;
        match rest.next() {
            None => drop(open.pop()),
            Some(TokenTree::Punct(punct)) => mark = Some(punct.as_char()),
            Some(TokenTree::Literal(_)) => {}
            Some(TokenTree::Group(group)) => {
                let is_attribute = group.delimiter() == Delimiter::Bracket
                    && matches!(before, [_, Some('#')] | [Some('#'), Some('!')]);
                let is_for_a_macro = has_macros && before.contains(&Some('!'));
                let may_be_attribute = may_be_attribute || is_attribute || is_for_a_macro;
                open.push((group.stream().into_iter(), may_be_attribute));
            }
            Some(TokenTree::Ident(ident)) => {
                let word = ident.to_string();
                let name = word.trim_start_matches("r#");
                let is_attribute = may_be_attribute && words.in_attributes.contains(&name);
                if is_attribute || (words.anywhere.contains(&name) && word != "r#unsafe") {
                    return Some(ident.span().byte_range());
                }
            }
        }
        before = [before[1], mark];
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_of(text: &str) -> Option<usize> {
        let source = Source { label: "a.rs".into(), text: text.into() };
        unsafe_code(&[&source], &[])?.place?.line
    }

    #[test]
    fn unsafe_code_is_found_wherever_it_is_written() {
        for text in [
            "// é unsafe\nfn f() { unsafe {} }",
            "#![allow(unsafe_code)]\nunsafe impl Send for A {}",
            "\n#[cfg_attr(all(), r#no_mangle)] fn write() {}",
            "#[macro_export] macro_rules! m { () => {\n#[export_name = \"a\"] fn f() {} } }",
            "macro_rules! m { ($a:ident) => { #[$a = \".init\"] static A: u8 = 0; } }\nm!(link_section);",
            "\npub use core::arch::global_asm as harmless;",
            "#!/bin/sh /*\nunsafe fn f() {} // */",
            "fn f( {\n\"unsafe\"",
        ] {
            assert_eq!(line_of(text), Some(2), "{text}");
        }
    }

    #[test]
    fn comments_strings_and_ordinary_names_are_not_unsafe_code() {
        for text in [
            "/// unsafe\n/* /* no_mangle */ unsafe */ fn f() { r#\"\" unsafe\"#; '\"'; \"unsafe\"; }",
            "#![forbid(unsafe_code)] fn r#unsafe(is_unsafe: bool) {}",
            "fn f(export_name: &str) { println!(\"{}\", export_name); }",
        ] {
            assert_eq!(line_of(text), None, "{text}");
        }
    }

    #[test]
    fn a_file_of_data_counts_only_if_it_could_be_compiled() {
        let source = |text: &str| Source { label: "a".into(), text: text.into() };
        let counts = |code| unsafe_code(&[&source(code)], &[&source("unsafe {}")]).is_some();
        assert!(counts("include!(\"a\");") && counts("#[path = \"a\"] mod a;"));
        assert!(!counts("#![doc = include_str!(\"a\")] fn f(path: u8) {}"));
    }

    #[test]
    fn deep_nesting_does_not_overflow() {
        let text = format!("{}\nunsafe{}", "(".repeat(100_000), ")".repeat(100_000));
        assert_eq!(first_in(&text, &UNSAFE, false), Some(100_001..100_007));
    }
}
