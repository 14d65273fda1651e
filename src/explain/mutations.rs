//! The small changes that can be made to a Rust file.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Lit, RangeLimits, Stmt};

use super::parse::parse;
use crate::words::{clipped, one_line};

pub struct Mutation {
    range: Range<usize>,
    replacement: String,
    pub line: usize,
    pub change: String,
}

impl Mutation {
    pub fn apply(&self, text: &str) -> String {
        [&text[..self.range.start], &self.replacement, &text[self.range.end..]].concat()
    }
}

/// In source order. Tests, types and the insides of macro calls are left alone, and so is `main`
/// unless the file is a whole program.
pub(super) fn mutations(text: &str, is_program: bool) -> Result<Vec<Mutation>, String> {
    parse(text, |file| {
        let mut finder = Finder { text, is_program, found: Vec::new() };
        finder.visit_file(file);
        finder.found.sort_by_key(|mutation| mutation.range.start);
        finder.found.dedup_by(|a, b| a.range == b.range && a.replacement == b.replacement);
        finder.found
    })
}

struct Finder<'a> {
    text: &'a str,
    is_program: bool,
    found: Vec<Mutation>,
}

impl Finder<'_> {
    fn source(&self, node: &impl Spanned) -> String {
        self.text[node.span().byte_range()].to_owned()
    }

    /// Replaces `part`, and describes the change by the `whole` that it is in.
    fn replace(&mut self, whole: &impl Spanned, part: &impl Spanned, replacement: &str) {
        let outer = whole.span().byte_range();
        let range = part.span().byte_range();
        let short = |text: &str| clipped(&one_line(text), 60);
        let before = short(&self.text[outer.clone()]);
        let after = short(
            &[&self.text[outer.start..range.start], replacement, &self.text[range.end..outer.end]]
                .concat(),
        );
        let mut change = if after.is_empty() {
            format!("`{before}` dropped")
        } else {
            format!("`{before}` → `{after}`")
        };
        // A lone constant could be any of several on its line.
        if before.len() < 6 {
            change += &format!(" at column {}", part.span().start().column + 1);
        }
        if self.text[range.clone()] != *replacement {
            let line = part.span().start().line;
            self.found.push(Mutation { range, replacement: replacement.to_owned(), line, change });
        }
    }

    fn literal(&mut self, literal: &Lit) {
        match literal {
            Lit::Int(number) => {
                let Ok(value) = number.base10_parse::<u128>() else { return };
                for new in [value.checked_add(1), value.checked_sub(1)].into_iter().flatten() {
                    self.replace(literal, literal, &format!("{new}{}", number.suffix()));
                }
            }
            Lit::Float(number) => {
                let raised = number.base10_parse::<f64>().unwrap_or_default() + 1.0;
                self.replace(literal, literal, &format!("{raised:?}{}", number.suffix()));
            }
            Lit::Bool(flag) => self.replace(literal, literal, &(!flag.value).to_string()),
            _ => {}
        }
    }
}

fn other_operators(operator: &BinOp) -> &'static [&'static str] {
    match operator {
        BinOp::Lt(_) => &["<=", ">"],
        BinOp::Le(_) => &["<", ">="],
        BinOp::Gt(_) => &[">=", "<"],
        BinOp::Ge(_) => &[">", "<="],
        BinOp::Eq(_) => &["!="],
        BinOp::Ne(_) => &["=="],
        BinOp::And(_) => &["||"],
        BinOp::Or(_) => &["&&"],
        BinOp::Add(_) => &["-"],
        BinOp::Sub(_) | BinOp::Mul(_) => &["+"],
        BinOp::Div(_) => &["*"],
        BinOp::Rem(_) => &["/"],
        BinOp::BitAnd(_) | BinOp::BitXor(_) => &["|"],
        BinOp::BitOr(_) => &["&"],
        BinOp::Shl(_) => &[">>"],
        BinOp::Shr(_) => &["<<"],
        BinOp::AddAssign(_) => &["-="],
        BinOp::SubAssign(_) | BinOp::MulAssign(_) => &["+="],
        BinOp::DivAssign(_) => &["*="],
        _ => &[],
    }
}

const OPPOSITE_METHODS: [(&str, &str); 4] =
    [("min", "max"), ("pop_front", "pop_back"), ("push_back", "push_front"), ("all", "any")];
/// Calls to these are not dropped, because the result would rarely compile.
const CONVERSIONS: [&str; 14] = [
    "iter",
    "into_iter",
    "iter_mut",
    "collect",
    "len",
    "is_empty",
    "unwrap",
    "clone",
    "enumerate",
    "map",
    "get",
    "contains",
    "to_string",
    "as_bytes",
];

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        let is_test = |attributes: &[syn::Attribute]| {
            attributes.iter().any(|attribute| {
                ["#[test]", "#[cfg(test)]"].contains(&self.source(attribute).as_str())
            })
        };
        match item {
            syn::Item::Fn(function) if is_test(&function.attrs) => {}
            syn::Item::Fn(function) if function.sig.ident == "main" && !self.is_program => {}
            syn::Item::Mod(module) if is_test(&module.attrs) => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_type(&mut self, _: &'ast syn::Type) {}

    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {}

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        if let Stmt::Expr(effect, Some(_)) = statement
            && matches!(
                effect,
                Expr::Call(_)
                    | Expr::MethodCall(_)
                    | Expr::Assign(_)
                    | Expr::Binary(_)
                    | Expr::Break(_)
                    | Expr::Continue(_)
            )
        {
            self.replace(effect, effect, "");
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match expr {
            Expr::Lit(literal) => self.literal(&literal.lit),
            Expr::Binary(binary) => other_operators(&binary.op)
                .iter()
                .for_each(|other| self.replace(expr, &binary.op, other)),
            Expr::Unary(unary) if !matches!(unary.op, syn::UnOp::Deref(_)) => {
                self.replace(expr, &unary.op, "")
            }
            Expr::Range(range) if range.end.is_some() => {
                let other =
                    if matches!(range.limits, RangeLimits::Closed(_)) { ".." } else { "..=" };
                self.replace(expr, &range.limits, other);
            }
            Expr::If(branch) if !self.source(&branch.cond).contains("let ") => {
                self.replace(&branch.cond, &branch.cond, "true");
                self.replace(&branch.cond, &branch.cond, "false");
            }
            Expr::MethodCall(call) => {
                let name = call.method.to_string();
                let pairs = OPPOSITE_METHODS.iter().flat_map(|(a, b)| [(a, b), (b, a)]);
                pairs
                    .filter(|(from, _)| **from == name)
                    .for_each(|(_, to)| self.replace(expr, &call.method, to));
                if !CONVERSIONS.contains(&name.as_str()) {
                    self.replace(expr, expr, &self.source(&call.receiver));
                }
            }
            // An item is dropped by repeating its neighbour, which keeps the array's type.
            Expr::Array(array) => {
                let neighbours = array.elems.iter().cycle().skip(1);
                for (item, next) in array.elems.iter().zip(neighbours) {
                    self.replace(item, item, &self.source(next));
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_change_is_made_and_tests_are_left_alone() {
        let text = "// é\nfn f(x: i32) -> i32 {\n    g();\n    if x.abs() < 2 { [a, b][i] } else { x + y }\n}\n#[test] fn t() { 1; }";
        let found = mutations(text, false).unwrap();
        let changes: Vec<&str> = found.iter().map(|mutation| mutation.change.as_str()).collect();
        assert_eq!(
            changes,
            [
                "`g()` dropped at column 5",
                "`x.abs() < 2` → `true`",
                "`x.abs() < 2` → `false`",
                "`x.abs()` → `x`",
                "`x.abs() < 2` → `x.abs() <= 2`",
                "`x.abs() < 2` → `x.abs() > 2`",
                "`2` → `3` at column 18",
                "`2` → `1` at column 18",
                "`a` → `b` at column 23",
                "`b` → `a` at column 26",
                "`x + y` → `x - y` at column 43",
            ]
        );
        assert_eq!((found[3].line, found[3].apply(text)), (4, text.replace("x.abs()", "x")));
    }
}
