//! What syntax alone says about variables and types. A wrong guess costs only a probe, which the
//! compiler rejects or which finds nothing changed.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt};

/// Methods that are common, and do not change what they are called on.
const READERS: [&str; 9] =
    ["len", "is_empty", "contains", "contains_key", "iter", "into_iter", "abs", "min", "max"];
/// A type with only these bounds is likely to be plain data, which has `Debug`.
const DATA_TRAITS: [&str; 14] = [
    "Clone",
    "Copy",
    "Default",
    "Display",
    "FromStr",
    "Hash",
    "Eq",
    "PartialEq",
    "Ord",
    "PartialOrd",
    "Add",
    "AddAssign",
    "Sub",
    "Mul",
];

/// The variables that a pattern binds. A name with a capital is taken as a constant or a variant.
pub fn bound_by(pattern: &syn::Pat) -> Vec<String> {
    struct Bindings(Vec<String>);
    impl Visit<'_> for Bindings {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            let name = pattern.ident.to_string();
            if !name.starts_with(char::is_uppercase) && !self.0.contains(&name) {
                self.0.push(name);
            }
            visit::visit_pat_ident(self, pattern);
        }

        fn visit_expr(&mut self, _: &Expr) {}
    }
    let mut bindings = Bindings(Vec::new());
    bindings.visit_pat(pattern);
    bindings.0
}

/// How a piece of code uses a name.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Use {
    Read,
    /// Given to a function, which can change it only if it is a `&mut` or holds a cell.
    Passed,
    Changed,
}

pub struct Uses {
    pub found: Vec<(String, Use)>,
    /// Whether to go into the statements of blocks, which have probes of their own.
    is_deep: bool,
}

impl Uses {
    pub fn shallow(visit: impl FnOnce(&mut Self)) -> Self {
        let mut uses = Self { found: Vec::new(), is_deep: false };
        visit(&mut uses);
        uses
    }

    pub fn deep(expr: &Expr) -> Self {
        let mut uses = Self { found: Vec::new(), is_deep: true };
        uses.visit_expr(expr);
        uses
    }

    fn note(&mut self, place: &Expr, how: Use) {
        match place {
            Expr::Tuple(tuple) => tuple.elems.iter().for_each(|one| self.note(one, how)),
            _ => self.found.extend(root(place).map(|name| (name, how))),
        }
    }

    fn note_tokens(&mut self, tokens: TokenStream, how: Use) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => self.found.push((name.to_string(), how)),
                TokenTree::Group(group) => self.note_tokens(group.stream(), how),
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Uses {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Path(_) => self.note(expr, Use::Read),
            Expr::Reference(to) if to.mutability.is_some() => self.note(&to.expr, Use::Changed),
            Expr::Call(call) => {
                let parts = call.args.iter().chain([&*call.func]);
                parts.for_each(|part| self.note(part, Use::Passed));
            }
            Expr::MethodCall(call) if !READERS.iter().any(|name| call.method == name) => {
                self.note(&call.receiver, Use::Changed);
                call.args.iter().for_each(|argument| self.note(argument, Use::Passed));
            }
            Expr::ForLoop(each) => self.note(&each.expr, Use::Passed),
            Expr::Let(test) => self.note(&test.expr, Use::Passed),
            Expr::Match(choice) => self.note(&choice.expr, Use::Passed),
            _ => assigned(expr).into_iter().for_each(|place| self.note(place, Use::Changed)),
        }
        let was_deep = self.is_deep;
        self.is_deep |= matches!(expr, Expr::Closure(_));
        visit::visit_expr(self, expr);
        self.is_deep = was_deep;
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let skipped = if self.is_deep { 0 } else { block.stmts.len().saturating_sub(1) };
        for statement in &block.stmts[skipped..] {
            if self.is_deep || is_tail(statement) {
                self.visit_stmt(statement);
            }
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.note_tokens(call.tokens.clone(), Use::Changed);
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}

/// Whether a block's last statement gives the block its value.
pub fn is_tail(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. }))
}

/// The variable that a place such as `*grid[r].count` is in.
pub fn root(place: &Expr) -> Option<String> {
    match place {
        Expr::Path(path) => path.path.get_ident().map(ToString::to_string),
        Expr::Field(field) => root(&field.base),
        Expr::Index(index) => root(&index.expr),
        Expr::Paren(inner) => root(&inner.expr),
        Expr::Reference(to) => root(&to.expr),
        Expr::Unary(unary) => root(&unary.expr),
        _ => None,
    }
}

/// The left side of `=`, `+=` and the like.
pub fn assigned(expr: &Expr) -> Option<&Expr> {
    use BinOp::*;
    match expr {
        Expr::Assign(assign) => Some(&assign.left),
        Expr::Binary(binary) => match binary.op {
            AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_)
            | BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_) => {
                Some(&binary.left)
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether a place is the same place when it is worked out again after an assignment to it.
pub fn is_repeatable(place: &Expr) -> bool {
    fn is_arithmetic(expr: &Expr) -> bool {
        match expr {
            Expr::Path(_) | Expr::Lit(_) => true,
            Expr::Field(field) => is_arithmetic(&field.base),
            Expr::Cast(cast) => is_arithmetic(&cast.expr),
            Expr::Paren(inner) => is_arithmetic(&inner.expr),
            Expr::Binary(both) => is_arithmetic(&both.left) && is_arithmetic(&both.right),
            _ => false,
        }
    }
    match place {
        Expr::Index(index) => is_repeatable(&index.expr) && is_arithmetic(&index.index),
        Expr::Field(field) => is_repeatable(&field.base),
        other => matches!(other, Expr::Path(_)),
    }
}

/// Whether a variable that is declared with this text may give a way to change another.
pub fn may_lend(declaration: &str) -> bool {
    let is_lifetime_mut = declaration.contains("&'") && declaration.contains(" mut ");
    let signs = ["&mut ", "ref mut", "_mut", "Cell", "Rc", "entry(", "lock("];
    is_lifetime_mut || signs.iter().any(|sign| declaration.contains(sign))
}

pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

pub fn derives_debug(attributes: &[syn::Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.flat_map(|list| list.tokens.clone()).any(|token| token.to_string() == "Debug")
}

/// Whether a type parameter is likely to stand for plain data, and has no `Debug` bound.
pub fn is_data(parameter: &syn::TypeParam, generics: &syn::Generics) -> bool {
    let is_this = |ty: &syn::Type| matches!(ty, syn::Type::Path(named) if named.path.is_ident(&parameter.ident));
    let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let later = clauses.filter_map(|clause| match clause {
        syn::WherePredicate::Type(clause) if is_this(&clause.bounded_ty) => Some(&clause.bounds),
        _ => None,
    });
    parameter.bounds.iter().chain(later.flatten()).all(|bound| match bound {
        syn::TypeParamBound::Trait(bound) => DATA_TRAITS.contains(&&*last_name(&bound.path)),
        _ => true,
    })
}
