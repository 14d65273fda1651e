//! Parses a Rust file without letting deep nesting overflow the stack.

use std::fmt;

use proc_macro2::{Span, TokenStream, TokenTree};

const STACK_BYTES: usize = 512 << 20;
/// Each token may cost one level of recursion, and this many levels fit in the stack.
const MOST_DEPTH: usize = 6000;

/// Why a file could not be parsed. Its text completes "this file …".
#[derive(Debug, PartialEq)]
pub struct Unreadable {
    pub line: Option<usize>,
    cause: String,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

/// Gives the syntax tree to `read`, on a thread with a large stack. Spans have byte ranges only on
/// that thread, so `read` must take all that it needs from them.
pub fn parse<T: Send>(
    text: &str,
    read: impl FnOnce(&syn::File) -> T + Send,
) -> Result<T, Unreadable> {
    let unreadable = |cause: &dyn fmt::Display, at: Option<Span>| Unreadable {
        line: at.map(|span| span.start().line),
        cause: format!("cannot be parsed: {cause}"),
    };
    let syntax = |error: syn::Error| unreadable(&error, Some(error.span()));
    let work = || {
        // A shebang becomes a comment of the same length, so that offsets hold.
        let shebang = text.strip_prefix("#!").filter(|rest| !rest.trim_start().starts_with('['));
        let text = shebang.map_or(text.to_owned(), |rest| format!("//{rest}"));
        let tokens: TokenStream = text.parse().map_err(syn::Error::from).map_err(syntax)?;
        if is_too_deep(tokens.clone()) {
            return Err(Unreadable {
                line: None,
                cause: "has code that is nested too deeply".into(),
            });
        }
        Ok(read(&syn::parse2(tokens).map_err(syntax)?))
    };
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let parser = parser.map_err(|cause| unreadable(&cause, None))?;
        parser.join().unwrap_or_else(|_| Err(unreadable(&"the parser failed", None)))
    })
}

/// `!!x` and `a + b + c` nest without brackets, so this counts the tokens of each open statement.
fn is_too_deep(tokens: TokenStream) -> bool {
    let ends_statement =
        |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ';');
    let may_nest = |token: &&TokenTree| match token {
        TokenTree::Punct(mark) => mark.as_char() != ',',
        other => !matches!(other, TokenTree::Literal(_)),
    };
    let mut open = vec![(tokens, 0)];
    while let Some((tokens, outer)) = open.pop() {
        for statement in Vec::from_iter(tokens).split(ends_statement) {
            let depth = outer + statement.iter().filter(may_nest).count();
            if depth > MOST_DEPTH {
                return true;
            }
            open.extend(statement.iter().filter_map(|token| match token {
                TokenTree::Group(group) => Some((group.stream(), depth)),
                _ => None,
            }));
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nesting_is_parsed_up_to_the_limit_and_refused_beyond_it() {
        for (before, after) in [("(", ")"), ("{", "}"), ("[", "]"), ("!", ""), ("", " + 1")] {
            let nested = |depth: usize| {
                let text = format!("fn f() {{ {}1{} }}", before.repeat(depth), after.repeat(depth));
                parse(&text, |file| file.items.len())
            };
            assert_eq!(nested(MOST_DEPTH - 10), Ok(1));
            assert!(nested(100_000).unwrap_err().cause.contains("too deeply"));
        }
    }
}
