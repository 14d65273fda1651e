//! What a piece of starter code asks for. It is read as tokens, since LeetCode's starters end in a
//! comment that is not valid Rust.

use std::sync::Arc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::Signature;
use super::types::Types;
use crate::error::Diagnostic;
use crate::values::Value;
use crate::words::{listed, one_line};

pub enum Wanted {
    Function(Box<Signature>),
    /// The headers of its methods, with the constructor's first.
    Class {
        name: String,
        methods: Vec<String>,
    },
}

/// A function that is outside every other.
struct Found {
    name: String,
    header: String,
    is_public: bool,
    /// The type of its `impl` block.
    owner: Option<String>,
    body: Option<TokenStream>,
}

impl Wanted {
    /// `code` is a function's header, or a whole starter.
    pub fn by(code: &str, types: &Arc<Types>) -> Result<Self, Diagnostic> {
        let code = code.replace('\u{a0}', " ");
        let mut found = functions(&code);
        if let Some(at) = found.iter().position(|one| one.name == "new" && one.owner.is_some()) {
            found[..=at].rotate_right(1);
            let name = found[0].owner.clone().unwrap_or_default();
            let own = found.into_iter().filter(|one| one.owner.as_ref() == Some(&name));
            let methods: Vec<_> = own.map(|one| one.header).collect();
            if methods.len() > 1 && !["ListNode", "TreeNode"].contains(&name.as_str()) {
                return Ok(Self::Class { name, methods });
            }
            found = functions(&code);
            found.retain(|one| one.owner.as_ref() != Some(&name));
        }
        found.retain(|one| one.name != "main");
        if found.iter().any(|one| one.is_public) {
            found.retain(|one| one.is_public);
        }
        let header = match &found[..] {
            [] => &code,
            [one] => &one.header,
            several => {
                let names = listed(several.iter().map(|one| format!("`{}`", one.name)), "and");
                let message = format!("the starter has more than one function: {names}");
                return Err(Diagnostic::new(message).help("keep only the one to be judged"));
            }
        };
        Signature::with_types(header, types).map(|signature| Self::Function(signature.into()))
    }

    /// The lines of problem.toml that ask for it.
    pub fn settings(&self) -> Vec<String> {
        let quoted = |text: &str| Value::Str(text.to_owned()).to_toml();
        match self {
            Self::Function(signature) => {
                vec![format!("signature = {}", quoted(&signature.to_string()))]
            }
            Self::Class { name, methods } => {
                let methods =
                    String::from_iter(methods.iter().map(|one| format!("  {},\n", quoted(one))));
                vec![
                    "kind = \"class\"".to_owned(),
                    format!("type = {}", quoted(name)),
                    format!("methods = [\n{methods}]"),
                ]
            }
        }
    }
}

/// Whether the body of each of its functions is only `todo!()`.
pub fn is_unwritten(code: &str) -> bool {
    let is_todo = |one: &Found| match &Vec::from_iter(one.body.clone().unwrap_or_default())[..] {
        [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(_), end @ ..] => {
            name == "todo" && matches!(end, [] | [TokenTree::Punct(_)])
        }
        _ => false,
    };
    let found = if code.contains("todo!") { functions(code) } else { Vec::new() };
    !found.is_empty() && found.iter().all(is_todo)
}

fn functions(code: &str) -> Vec<Found> {
    let mut found = Vec::new();
    let top = Vec::from_iter(code.parse::<TokenStream>().unwrap_or_default());
    for item in items(&top) {
        match item {
            [.., TokenTree::Ident(word), TokenTree::Ident(owner), TokenTree::Group(block)]
                if word == "impl" =>
            {
                let inside = Vec::from_iter(block.stream());
                let owned = |one| Found { owner: Some(owner.to_string()), ..one };
                found.extend(items(&inside).filter_map(|item| function(code, item)).map(owned));
            }
            _ => found.extend(function(code, item)),
        }
    }
    found
}

fn items(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens.split_inclusive(|token| {
        body(token).is_some() || matches!(token, TokenTree::Punct(mark) if mark.as_char() == ';')
    })
}

fn body(token: &TokenTree) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    }
}

fn function(code: &str, item: &[TokenTree]) -> Option<Found> {
    let is = |token: &TokenTree, word| matches!(token, TokenTree::Ident(name) if name == word);
    let at = item.iter().position(|token| is(token, "fn"))?;
    let TokenTree::Ident(name) = item.get(at + 1)? else { return None };
    let body = body(item.last()?);
    let last = &item[item.len() - 1 - usize::from(body.is_some())];
    // `async` and `unsafe` stay in the header, which is then refused for them.
    let first = item[..at].iter().find(|token| is(token, "async") || is(token, "unsafe"));
    let start = first.unwrap_or(&item[at]).span().byte_range().start;
    let lines = code.get(start..last.span().byte_range().end)?.lines();
    let lines: Vec<_> = lines.filter_map(|line| line.split("//").next()).collect();
    Some(Found {
        name: name.to_string(),
        header: one_line(&lines.join(" ")).replace("( ", "(").replace(", )", ")"),
        is_public: item[..at].iter().any(|token| is(token, "pub")),
        owner: None,
        body,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanted(code: &str) -> Vec<String> {
        match Wanted::by(code, &Arc::default()) {
            Ok(Wanted::Function(signature)) => vec![signature.to_string()],
            Ok(Wanted::Class { name, methods }) => [vec![name], methods].concat(),
            Err(error) => vec![error.message],
        }
    }

    #[test]
    fn the_function_is_found_among_comments_imports_and_helpers() {
        let header = "fn depth(root: Option<Rc<RefCell<TreeNode>>>, k: i32) -> i32";
        let starters = [
            header.to_owned(),
            format!("pub {header} {{"),
            format!(
                "// pub fn new() {{}}\nuse std::rc::Rc;\nimpl Solution {{\n pub {header} {{\n}}\n}}"
            ),
            format!(
                "impl TreeNode {{ pub fn new() {{}} }} fn help() {{}} pub {header} {{}} fn main() {{}}"
            ),
            "fn depth(\n root: Option<Rc<RefCell<TreeNode>>>, // é\n\u{a0}k: i32,\n) -> i32 {}"
                .into(),
        ];
        starters.iter().for_each(|starter| assert_eq!(wanted(starter), [header]));
        assert!(wanted("fn a() -> i32 {} fn b() -> i32 {}")[0].ends_with("`a` and `b`"));
    }

    #[test]
    fn a_type_with_a_constructor_is_a_class() {
        let starter = "struct Tally {}\n/** a */\nimpl Tally {\n fn total(&self) -> i32 {}\n fn new() -> Self {}\n}\n/**\n * b\n */";
        assert_eq!(wanted(starter), ["Tally", "fn new() -> Self", "fn total(&self) -> i32"]);
    }

    #[test]
    fn only_a_file_with_nothing_but_todo_is_unwritten() {
        assert!(is_unwritten("// later\npub fn f(x: i32) -> i32 {\n    todo!(\"{x}\");\n}"));
        assert!(is_unwritten("struct S; impl S { fn new() -> Self { todo!() } }"));
        assert!(!is_unwritten("fn f(x: i32) -> i32 { if x < 0 { todo!() } x }"));
        assert!(!is_unwritten("fn f() -> i32 { 1 } fn later() { todo!() }"));
        assert!(!is_unwritten("// todo!()\nconst A: i32 = 1;"));
    }
}
