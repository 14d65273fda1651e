//! Walks a file, and keeps track of what edits need to know: the variables in scope, what each
//! expression is used for, and where a choice between two versions of it could go.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Lit, Pat, Stmt, Token, UnOp};

use super::operators::{is_arithmetic, is_assignment, is_comparison};
use super::types::{ANY_INTEGER, is_scalar, item_of, referent};
use super::values::words;
use super::{Edit, Host, Shape, Slip, Survey, Types};

/// Finding an expression's range reads all of its tokens, so depth costs time.
const MOST_DEPTH: usize = 400;
/// Parts of the names of the methods that change what they are called on.
const WRITERS: [&str; 10] =
    ["push", "pop", "insert", "remove", "sort", "swap", "entry", "extend", "clear", "_mut"];

#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub ty: Option<String>,
    pub is_mutable: bool,
    pub is_moved: bool,
}

/// What an expression's parent does with it.
#[derive(Clone, Default)]
pub(super) struct Role {
    /// It is assigned to, borrowed, indexed or called on, so a copy would not do.
    pub is_place: bool,
    pub is_written: bool,
    pub is_consumed: bool,
    /// `x + 1` would need brackets here.
    pub is_tight: bool,
    /// It is added to something, or cast.
    pub is_term: bool,
    pub ty: Option<String>,
}

/// What holds inside one function or constant.
#[derive(Default)]
pub(super) struct Context {
    function: String,
    in_closure: bool,
    /// The compiler works this code out, so no choice can be made in it.
    is_constant: bool,
    pub loops: usize,
    pub returns: Option<String>,
    pub variables: Vec<Variable>,
    /// From the outermost, each with whether it is a whole statement.
    hosts: Vec<(Host, bool)>,
}

pub(super) struct Finder<'a> {
    pub text: &'a str,
    is_program: bool,
    types: &'a mut Types,
    pub survey: Survey,
    pub context: Context,
    pub seen: Seen,
    roles: HashMap<Range<usize>, Role>,
    /// The type of the `impl` block that is being walked.
    owner: String,
    in_macro: bool,
    depth: usize,
}

/// Pieces from all over the file, which an edit may put in place of another.
#[derive(Default)]
pub(super) struct Seen {
    pub constants: Vec<(String, String)>,
    pub numbers: BTreeSet<u128>,
    pub letters: BTreeSet<String>,
    pub fields: Vec<Field>,
    /// The two names in each `(r, c)` and `grid[r][c]`.
    pub pairs: BTreeSet<[String; 2]>,
}

/// A field of one of the file's structs. That of a tuple struct has its number for a name.
pub(super) struct Field {
    pub owner: String,
    pub name: String,
    pub ty: String,
}

pub(super) fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, is_program: bool, types: &'a mut Types, file: &syn::File) -> Self {
        let mut seen = Seen::default();
        seen.visit_file(file);
        let (survey, context, roles, owner) = Default::default();
        Self {
            text,
            is_program,
            types,
            survey,
            context,
            seen,
            roles,
            owner,
            in_macro: false,
            depth: 0,
        }
    }

    pub fn source(&self, node: &impl Spanned) -> &'a str {
        &self.text[range_of(node)]
    }

    pub fn role(&self, expr: &Expr) -> Role {
        self.roles.get(&range_of(expr)).cloned().unwrap_or_default()
    }

    /// Whether a choice can be made here while the program runs.
    pub fn can_choose(&self) -> bool {
        !self.context.is_constant
    }

    /// Offers an edit that keeps the type of the expression around it.
    pub fn offer(&mut self, part: Range<usize>, new: &str, slip: Slip, rarity: u8) {
        let hosts = self.hosts(&part, false);
        self.offer_in(hosts, part, new, slip, rarity);
    }

    /// Offers one that may change that type, as `..=` for `..` does.
    pub fn offer_wide(&mut self, part: Range<usize>, new: &str, slip: Slip, rarity: u8) {
        let hosts = self.hosts(&part, true);
        self.offer_in(hosts, part, new, slip, rarity);
    }

    /// Offers one that may change what the rest of the function means.
    pub fn offer_in_body(&mut self, part: Range<usize>, new: &str, slip: Slip, rarity: u8) {
        let body = self.context.hosts.first().map(|(host, _)| host.clone());
        let hosts = body.into_iter().filter(|body| body.range.contains(&part.start)).collect();
        self.offer_in(hosts, part, new, slip, rarity);
    }

    pub fn offer_in(
        &mut self,
        hosts: Vec<Host>,
        range: Range<usize>,
        new: &str,
        slip: Slip,
        rarity: u8,
    ) {
        if self.text[range.clone()] != *new {
            let (whole, replacement) = (range.clone(), new.to_owned());
            let edit = Edit { range, replacement, whole, slip, rarity, is_mutation: false, hosts };
            self.survey.edits.push(edit);
        }
    }

    /// Makes mutations of the edits that `offer` adds, each described by the `whole`.
    pub fn as_mutations(&mut self, whole: &impl Spanned, offer: impl FnOnce(&mut Self)) {
        let first = self.survey.edits.len();
        offer(self);
        for edit in &mut self.survey.edits[first..] {
            edit.whole = range_of(whole);
            edit.is_mutation = !self.in_macro;
        }
    }

    /// The nearest host, and then the nearest statement.
    fn hosts(&self, part: &Range<usize>, is_wide: bool) -> Vec<Host> {
        let holds = |host: &Host| host.range.start <= part.start && part.end <= host.range.end;
        let around = || self.context.hosts.iter().rev().filter(|(host, _)| holds(host));
        let near = around().next().filter(|(_, is_statement)| !is_statement && !is_wide);
        let statement = around().find(|(_, is_statement)| *is_statement);
        near.into_iter().chain(statement).map(|(host, _)| host.clone()).collect()
    }

    /// The variables in scope, the plain fields of `self` and the constants, each with its type.
    pub fn in_scope(&self) -> Vec<(String, String)> {
        let mut names = BTreeSet::new();
        let unshadowed = self.context.variables.iter().rev().filter(|one| names.insert(&one.name));
        let typed = unshadowed
            .filter(|one| !one.is_moved && one.name != "self")
            .filter_map(|one| Some((one.name.clone(), one.ty.clone()?)));
        let has_self = self.type_of_name("self").is_some();
        let fields = self.seen.fields.iter();
        let fields = fields.filter(|one| has_self && one.owner == self.owner && is_scalar(&one.ty));
        let typed = typed.chain(fields.map(|one| (format!("self.{}", one.name), one.ty.clone())));
        typed.chain(self.seen.constants.iter().cloned()).collect()
    }

    /// Whether the variable that this code starts with can be changed.
    pub fn is_mutable(&self, code: &str) -> bool {
        let name = words(code.trim_start_matches(['*', '('])).next().unwrap_or_default();
        let variable = self.context.variables.iter().rfind(|one| one.name == name);
        variable.is_some_and(|one| one.is_mutable)
    }

    /// The compiler reports only the first use of a moved value, so each would cost a build.
    fn note_move(&mut self, expr: &Expr) {
        let (name, role) = (self.source(expr), self.role(expr));
        if let Some(variable) = self.context.variables.iter_mut().rfind(|one| one.name == name) {
            let is_owner =
                variable.ty.as_ref().is_some_and(|ty| ty.starts_with(char::is_uppercase));
            variable.is_moved = !role.is_written
                && (variable.is_moved
                    || (is_owner && (role.is_consumed || !role.is_place && role.ty.is_none())));
        }
    }

    pub fn type_of_name(&self, name: &str) -> Option<String> {
        let constant = || self.seen.constants.iter().find(|(other, _)| other == name);
        match self.context.variables.iter().rfind(|one| one.name == name) {
            Some(variable) => variable.ty.clone(),
            None => constant().map(|(_, ty)| ty.clone()),
        }
    }

    pub fn fields_of(&self, value: &Expr) -> impl Iterator<Item = &Field> {
        let ty = self.type_of(value).unwrap_or_default();
        self.seen.fields.iter().filter(move |one| words(referent(&ty)).next() == Some(&one.owner))
    }

    /// As far as it can be told from the types of the variables.
    pub fn type_of(&self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Path(path) => self.type_of_name(&path.path.get_ident()?.to_string()),
            Expr::Lit(literal) => match &literal.lit {
                Lit::Int(number) if number.suffix().is_empty() => Some(ANY_INTEGER.to_owned()),
                Lit::Int(number) => Some(number.suffix().to_owned()),
                Lit::Bool(_) => Some("bool".to_owned()),
                _ => None,
            },
            Expr::Field(field) => {
                let name = self.source(&field.member);
                Some(self.fields_of(&field.base).find(|one| one.name == name)?.ty.clone())
            }
            Expr::Paren(inner) => self.type_of(&inner.expr),
            Expr::Reference(inner) => Some(format!("&{}", self.type_of(&inner.expr)?)),
            Expr::Unary(inner) => Some(referent(&self.type_of(&inner.expr)?).to_owned()),
            Expr::Cast(cast) => Some(self.source(&cast.ty).to_owned()),
            Expr::Index(index) if !matches!(*index.index, Expr::Range(_)) => {
                item_of(&self.type_of(&index.expr)?).map(str::to_owned)
            }
            Expr::Binary(binary) if is_arithmetic(&binary.op) => {
                let sides = [&binary.left, &binary.right].map(|side| self.type_of(side));
                let known = sides.into_iter().flatten().min_by_key(|ty| ty == ANY_INTEGER);
                Some(referent(&known?).to_owned())
            }
            Expr::MethodCall(call) => match (call.method.to_string().as_str(), call.args.len()) {
                ("len" | "count", 0) => Some("usize".to_owned()),
                ("abs" | "clone", 0) | ("min" | "max", 1) => self.type_of(&call.receiver),
                _ => None,
            },
            _ => None,
        }
    }

    fn assign_roles(&mut self, expr: &Expr) {
        let tight = Role { is_tight: true, ..Role::default() };
        let place = Role { is_place: true, ..tight.clone() };
        let target = Role { is_written: true, ..place.clone() };
        let typed = |ty| Role { ty, ..Role::default() };
        let own = self.role(expr);
        let roles: Vec<(&Expr, Role)> = match expr {
            Expr::MethodCall(call) => {
                let name = call.method.to_string();
                let is_written = WRITERS.iter().any(|part| name.contains(part));
                let is_consumed = name.starts_with("into");
                vec![(&call.receiver, Role { is_written, is_consumed, ..place })]
            }
            Expr::Field(field) => vec![(&field.base, Role { is_written: own.is_written, ..place })],
            Expr::Reference(inner) => {
                vec![(&inner.expr, Role { is_written: inner.mutability.is_some(), ..place })]
            }
            Expr::Try(inner) => vec![(&inner.expr, place)],
            Expr::Unary(inner) => vec![(&inner.expr, Role { ty: own.ty, ..tight })],
            Expr::Cast(cast) => vec![(&cast.expr, Role { is_term: true, ..tight })],
            Expr::Paren(inner) => vec![(&inner.expr, Role { is_tight: false, ..own })],
            Expr::Tuple(tuple) if own.is_place => {
                let item = Role { is_place: true, ..Role::default() };
                tuple.elems.iter().map(|one| (one, item.clone())).collect()
            }
            Expr::Index(index) => {
                let is_list = self.type_of(&index.expr).is_some_and(|ty| item_of(&ty).is_some());
                let list = Role { is_written: own.is_written, ..place };
                vec![(&index.expr, list), (&index.index, typed(is_list.then(|| "usize".into())))]
            }
            Expr::Assign(assign) => {
                vec![
                    (&assign.left, target),
                    (
                        &assign.right,
                        Role { is_consumed: true, ..typed(self.type_of(&assign.left)) },
                    ),
                ]
            }
            Expr::Binary(binary) => {
                let is_term = matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_));
                let is_tight = !is_comparison(&binary.op) && !is_assignment(&binary.op);
                let beside =
                    |other| Role { is_tight, is_term, ty: self.type_of(other), ..Role::default() };
                let left = if is_assignment(&binary.op) { target } else { beside(&binary.right) };
                vec![(&binary.left, left), (&binary.right, beside(&binary.left))]
            }
            Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), .. }) => {
                vec![(start, typed(self.type_of(end))), (end, typed(self.type_of(start)))]
            }
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                vec![(value, typed(self.context.returns.clone()))]
            }
            _ => Vec::new(),
        };
        self.roles.extend(roles.into_iter().map(|(child, role)| (range_of(child), role)));
    }

    /// Whether it can be worked out inside a block of its own, and mean the same.
    fn can_host(&self, expr: &Expr) -> bool {
        let is_value = !self.role(expr).is_place;
        match expr {
            Expr::Binary(_) => !self.source(expr).contains("let "),
            Expr::Unary(unary) => is_value && !matches!(unary.op, UnOp::Deref(_)),
            Expr::Path(_) => is_value && self.type_of(expr).is_some_and(|ty| is_scalar(&ty)),
            Expr::Lit(_) | Expr::Cast(_) | Expr::Call(_) | Expr::MethodCall(_) => is_value,
            Expr::Tuple(_) | Expr::Array(_) => is_value,
            _ => false,
        }
    }

    fn hosted(&mut self, host: Host, is_statement: bool, walk: impl FnOnce(&mut Self)) {
        let outer = self.context.hosts.len();
        let is_new = self.context.hosts.last().is_none_or(|(last, _)| last.range != host.range);
        if is_new && !self.context.is_constant {
            self.context.hosts.push((host, is_statement));
        }
        walk(self);
        self.context.hosts.truncate(outer);
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.context.variables.len();
        walk(self);
        self.context.variables.truncate(outer);
    }

    fn constant(&mut self, is_constant: bool, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.context.is_constant, is_constant);
        walk(self);
        self.context.is_constant = outer;
    }

    fn inside(&mut self, context: Context, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.context, context);
        walk(self);
        self.context = outer;
    }

    fn function(&mut self, signature: &syn::Signature, body: &Block) {
        let returns = match &signature.output {
            syn::ReturnType::Type(_, ty) => Some(self.source(ty).to_owned()),
            syn::ReturnType::Default => None,
        };
        if let Some(Stmt::Expr(last, None)) = body.stmts.last() {
            self.roles.insert(range_of(last), Role { ty: returns.clone(), ..Role::default() });
        }
        let function = signature.ident.to_string();
        let is_constant = signature.constness.is_some();
        self.inside(Context { function, returns, is_constant, ..Context::default() }, |finder| {
            signature.inputs.iter().for_each(|input| finder.visit_fn_arg(input));
            finder.hosted(Host { range: range_of(body), shape: Shape::Block }, true, |finder| {
                finder.function_edits(body);
                finder.body(body);
            });
        });
    }

    pub fn count_steps_in(&mut self, block: &Block) {
        self.survey.bodies.extend(self.can_choose().then(|| range_of(block).start + 1));
    }

    fn body(&mut self, block: &Block) {
        self.count_steps_in(block);
        self.visit_block(block);
    }

    fn loop_body(&mut self, block: &Block) {
        self.context.loops += 1;
        self.body(block);
        self.context.loops -= 1;
    }

    fn constant_item(&mut self, name: &syn::Ident, value: &Expr) {
        let host = Host { range: range_of(value), shape: Shape::Constant(name.to_string()) };
        let context =
            Context { is_constant: true, hosts: vec![(host, true)], ..Context::default() };
        self.inside(context, |finder| finder.visit_expr(value));
    }

    fn children(&mut self, expr: &Expr) {
        match expr {
            Expr::If(branch) => {
                self.scoped(|finder| {
                    finder.visit_expr(&branch.cond);
                    finder.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::While(repeat) => self.scoped(|finder| {
                finder.visit_expr(&repeat.cond);
                finder.loop_body(&repeat.body);
            }),
            Expr::ForLoop(repeat) => self.scoped(|finder| {
                finder.visit_expr(&repeat.expr);
                finder.visit_pat(&repeat.pat);
                finder.loop_body(&repeat.body);
            }),
            Expr::Loop(repeat) => self.loop_body(&repeat.body),
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.visit_pat(&test.pat);
            }
            Expr::Closure(closure) => {
                let was_inside = std::mem::replace(&mut self.context.in_closure, true);
                let loops = std::mem::take(&mut self.context.loops);
                let returns = self.context.returns.take();
                self.scoped(|finder| visit::visit_expr_closure(finder, closure));
                self.context.in_closure = was_inside;
                self.context.loops = loops;
                self.context.returns = returns;
            }
            Expr::Repeat(array) => {
                self.visit_expr(&array.expr);
                self.constant(true, |finder| finder.visit_expr(&array.len));
            }
            Expr::Const(_) => self.constant(true, |finder| visit::visit_expr(finder, expr)),
            _ => visit::visit_expr(self, expr),
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        let is_test = |attributes: &[syn::Attribute]| {
            attributes.iter().any(|one| ["#[test]", "#[cfg(test)]"].contains(&self.source(one)))
        };
        match item {
            syn::Item::Fn(function) if is_test(&function.attrs) => {}
            syn::Item::Fn(function) if function.sig.ident == "main" && !self.is_program => {}
            syn::Item::Mod(module) if is_test(&module.attrs) => {}
            syn::Item::Fn(function) => self.function(&function.sig, &function.block),
            syn::Item::Const(constant) => self.constant_item(&constant.ident, &constant.expr),
            syn::Item::Static(constant) => self.constant_item(&constant.ident, &constant.expr),
            _ => {
                let context = Context { is_constant: true, ..Context::default() };
                self.inside(context, |finder| visit::visit_item(finder, item));
            }
        }
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let name = words(self.source(&block.self_ty)).next().unwrap_or_default().to_owned();
        let outer = std::mem::replace(&mut self.owner, name);
        visit::visit_item_impl(self, block);
        self.owner = outer;
    }

    fn visit_receiver(&mut self, receiver: &syn::Receiver) {
        let (name, ty) = ("self".to_owned(), Some(format!("&{}", self.owner)));
        let is_mutable = words(self.source(receiver)).any(|word| word == "mut");
        self.context.variables.push(Variable { name, ty, is_mutable, is_moved: false });
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.function(&method.sig, &method.block);
    }

    fn visit_impl_item_const(&mut self, constant: &syn::ImplItemConst) {
        self.constant_item(&constant.ident, &constant.expr);
    }

    fn visit_type(&mut self, ty: &syn::Type) {
        self.type_edits(range_of(ty));
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    /// `vec!` is the one macro whose arguments are known to be expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let items = |input: ParseStream| {
            let mut items: Vec<Expr> = Vec::new();
            while !input.is_empty() {
                items.push(input.parse()?);
                input.parse::<Option<Token![,]>>()?;
                input.parse::<Option<Token![;]>>()?;
            }
            Ok(items)
        };
        if call.path.is_ident("vec") {
            let outer = std::mem::replace(&mut self.in_macro, true);
            call.parse_body_with(items).iter().flatten().for_each(|item| self.visit_expr(item));
            self.in_macro = outer;
        }
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(|finder| {
            for (index, statement) in block.stmts.iter().enumerate() {
                finder.visit_stmt(statement);
                finder.missing_statements(statement, &block.stmts[index + 1..]);
            }
        });
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let Stmt::Expr(expr, semicolon) = statement else {
            return visit::visit_stmt(self, statement);
        };
        let shape = if semicolon.is_some() { Shape::Effect } else { Shape::Block };
        self.hosted(Host { range: range_of(expr), shape }, true, |finder| {
            semicolon.iter().for_each(|_| finder.drop_statement(expr));
            finder.visit_expr(expr);
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            let host = Host { range: range_of(&init.expr), shape: Shape::Operand };
            self.hosted(host, true, |finder| finder.visit_expr(&init.expr));
            init.diverge.iter().for_each(|(_, other)| self.visit_expr(other));
        }
        self.visit_pat(&local.pat);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|finder| visit::visit_arm(finder, arm));
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        self.pattern_edits(pattern);
        if let Pat::Ident(binding) = pattern {
            let name = binding.ident.to_string();
            let ty = self.types.next(&self.context.function, self.context.in_closure, &name);
            let is_mutable = binding.mutability.is_some()
                || ty.as_ref().is_some_and(|ty| ty.starts_with("&mut"));
            self.context.variables.push(Variable { name, ty, is_mutable, is_moved: false });
        }
        let is_constant = self.context.is_constant || matches!(pattern, Pat::Range(_));
        self.constant(is_constant, |finder| visit::visit_pat(finder, pattern));
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        // In `Point { x }`, the variable is the field's name too.
        if field.colon_token.is_some() {
            self.visit_expr(&field.expr);
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if self.depth > MOST_DEPTH {
            return;
        }
        if let Expr::Path(path) = expr
            && let Some(last) = path.path.segments.last().filter(|_| !self.context.is_constant)
            && self.seen.constants.iter().any(|(name, _)| last.ident == name)
        {
            self.survey.constants.push((last.ident.to_string(), range_of(expr)));
        }
        let walk = |finder: &mut Self| {
            finder.assign_roles(expr);
            finder.basic_edits(expr);
            finder.value_edits(expr);
            finder.operator_edits(expr);
            finder.call_edits(expr);
            finder.flow_edits(expr);
            finder.children(expr);
            finder.note_move(expr);
        };
        self.depth += 1;
        match self.can_host(expr) {
            true => self.hosted(Host { range: range_of(expr), shape: Shape::Operand }, false, walk),
            false => walk(self),
        }
        self.depth -= 1;
    }
}
