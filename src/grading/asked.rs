//! What the text of a submitted solution shows, without building it.

use crate::build::words::{self, is_in_name};
use crate::digest::Digest;
use crate::kit::languages::{Language, camel_case};
use crate::kit::starter::is_unwritten;
use crate::kit::{Problem, Source, SourceSet};

/// A solution with fewer tokens than this, beyond the starter's, could be anyone's.
const FEWEST_OWN_TOKENS: usize = 30;
/// Every other word counts as a name.
const KEYWORDS: [&str; 10] =
    ["if", "else", "for", "while", "loop", "match", "return", "break", "true", "false"];

/// What a problem asks for.
pub(super) struct Asked {
    /// Its function, its type, or the public items of its starter.
    names: Vec<String>,
    /// The tokens of the starter in each language, by the language's id.
    starters: Vec<(String, Vec<String>)>,
}

/// The files of a solution, as one text.
pub(super) fn joined(sources: &SourceSet) -> String {
    String::from_iter(sources.files().flat_map(|file| [file.text.as_str(), "\n"]))
}

fn tokens<'a>(text: &'a str, language: &Language) -> Vec<&'a str> {
    let literals = match language.id.as_str() {
        "rust" => words::RUST,
        "python" => words::PYTHON,
        "javascript" => words::JAVASCRIPT,
        _ => words::LIKE_JAVA,
    };
    // A formatter adds and removes commas at the ends of lists.
    words::tokens(text, literals).filter(|token| *token != ",").collect()
}

impl Asked {
    pub fn by(problem: &Problem) -> Self {
        let starter = |language: &Language| match &problem.starter {
            Some(own) if language.is_rust() => joined(own),
            _ => problem.notation().starter(language),
        };
        let names = match problem.function().map(|function| &function.signature) {
            Some(signature) => {
                vec![signature.class.as_ref().map_or(&signature.name, |class| &class.name).clone()]
            }
            None => {
                let text = problem.tests().and(problem.starter.as_ref()).map(joined);
                let text = text.unwrap_or_default();
                let source = Source { label: String::new(), text: format!("\n{text}") };
                let items = ["\npub fn ", "\npub struct ", "\npub enum ", "\npub trait "];
                let found = items.into_iter().flat_map(|item| source.names_after(item));
                found.map(|range| source.text[range].to_owned()).collect()
            }
        };
        let starters = problem.takes.iter().map(|language| {
            let text = starter(language);
            (language.id.clone(), tokens(&text, language).into_iter().map(Into::into).collect())
        });
        Self { names, starters: starters.collect() }
    }

    /// `None` if the problem asks for nothing by name.
    pub fn is_defined_in(&self, text: &str, language: &Language) -> Option<bool> {
        let tokens = tokens(text, language);
        let is_defined = |name: &String| match language.is_rust() {
            true => tokens.windows(2).any(|pair| {
                pair[1] == name && ["fn", "struct", "enum", "trait", "type"].contains(&pair[0])
            }),
            false => {
                let camel = camel_case(name);
                tokens.iter().any(|token| token == name || token.eq_ignore_ascii_case(&camel))
            }
        };
        (!self.names.is_empty()).then(|| self.names.iter().all(is_defined))
    }

    fn starter(&self, language: &Language) -> &[String] {
        self.starters.iter().find(|(id, _)| *id == language.id).map_or(&[], |(_, tokens)| tokens)
    }

    pub fn is_untouched(&self, text: &str, language: &Language) -> bool {
        tokens(text, language) == self.starter(language)
            || (language.is_rust() && is_unwritten(text))
    }

    /// The same for solutions that differ only in comments, layout and names.
    pub fn likeness(&self, text: &str, language: &Language) -> Option<Digest> {
        let tokens = tokens(text, language);
        let is_a_name = |token: &str| {
            token.starts_with(|c: char| is_in_name(c) && !c.is_ascii_digit())
                && !KEYWORDS.contains(&token)
        };
        let shape = tokens.iter().map(|token| if is_a_name(token) { "" } else { token });
        (tokens.len() >= self.starter(language).len() + FEWEST_OWN_TOKENS)
            .then(|| Digest::of_parts(shape))
    }
}
