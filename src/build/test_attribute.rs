//! `#[test]`, as an instructor's tests get it. The user's compiler builds this file as a procedural
//! macro, so it uses nothing newer than edition 2024 needs.
//!
//! A test stays an ordinary function, with an entry point that the linker finds by the test's path.
//! With `--cfg judge_lists_tests`, it also reports itself in a compile error. So the compiler says
//! which tests there are, after every `cfg` and macro, and needs no solution for that.

extern crate proc_macro;

use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

fn expand(item: TokenStream) -> TokenStream {
    let tokens = flattened(item.clone());
    let mut from_fn = tokens.iter().skip_while(|token| token.to_string() != "fn");
    let (Some(name), Some(TokenTree::Group(body))) = (from_fn.nth(1), tokens.last()) else {
        return code("::std::compile_error!(\"only a function can be a `#[test]`\");", &[]);
    };
    let line_of = |span| group(respanned(code("::std::line!()", &[]), span));
    let expected = tokens.iter().find_map(expected_panic);
    let run =
        if expected.is_some() { "should_panic(NAME, EXPECTED)" } else { "should_return(NAME)" };
    let blanks = [
        ("NAME", name.clone()),
        ("EXPECTED", group(expected.unwrap_or_default())),
        ("FILE", group(respanned(code("::std::file!()", &[]), name.span()))),
        ("FIRST", line_of(name.span())),
        ("LAST", line_of(body.span_close())),
    ];
    let path = "::std::module_path!(), \"::\", ::std::stringify!(NAME)";
    let added = format!(
        "#[cfg(judge_lists_tests)]
        ::std::compile_error!(::std::concat!({path}, \"\\n\", FIRST, \"\\n\", LAST, \"\\n\", FILE));
        const _: () = {{
            #[unsafe(export_name = ::std::concat!({path}))]
            fn __judge_entry() {{ ::judge_runtime::tests::{run} }}
        }};"
    );
    item.into_iter().chain(code(&added, &blanks)).collect()
}

/// For a `#[should_panic]`, the text that the panic must hold.
fn expected_panic(token: &TokenTree) -> Option<TokenStream> {
    let TokenTree::Group(attribute) = token else { return None };
    let words = flattened(attribute.stream());
    if attribute.delimiter() != Delimiter::Bracket || words.first()?.to_string() != "should_panic" {
        return None;
    }
    let words = match words.last()? {
        TokenTree::Group(arguments) => flattened(arguments.stream()),
        _ => words,
    };
    let text = words.into_iter().find(|word| matches!(word, TokenTree::Literal(_)));
    Some(text.map_or_else(|| code("\"\"", &[]), TokenStream::from))
}

/// Without the invisible brackets that a macro puts around what it was given.
fn flattened(stream: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flattened(group.stream())
        }
        other => vec![other],
    };
    stream.into_iter().flat_map(open).collect()
}

fn code(text: &str, blanks: &[(&str, TokenTree)]) -> TokenStream {
    filled(text.parse().unwrap_or_default(), blanks)
}

fn filled(stream: TokenStream, blanks: &[(&str, TokenTree)]) -> TokenStream {
    let fill = |token: TokenTree| match &token {
        TokenTree::Group(inner) => {
            Group::new(inner.delimiter(), filled(inner.stream(), blanks)).into()
        }
        _ => {
            let blank = blanks.iter().find(|(name, _)| token.to_string() == *name);
            blank.map_or(token, |(_, value)| value.clone())
        }
    };
    stream.into_iter().map(fill).collect()
}

fn respanned(stream: TokenStream, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    stream.into_iter().map(moved).collect()
}

fn group(stream: TokenStream) -> TokenTree {
    Group::new(Delimiter::None, stream).into()
}
