//! Decides where a file's probes go. It walks in the order of the text, since edits at one offset
//! keep the order that they were made in.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ReturnType, Stmt};

use super::names::{self, Uses};
use super::placer::{At, Binding, Body, Placer};
use super::probes::{EXTENT, Edit, Event, Look, Probes, Role};

pub fn add_probes(probes: &mut Probes, file: usize, text: &str, syntax: &syn::File) {
    Placer { text, file, probes, scope: Vec::new(), body: Body::default() }.visit_file(syntax);
}

fn start(node: &impl Spanned) -> usize {
    node.span().byte_range().start
}

fn end(node: &impl Spanned) -> usize {
    node.span().byte_range().end
}

/// Just inside a block's opening brace.
fn top(block: &Block, about: Span) -> At {
    At::new(block.brace_token.span.open().byte_range().end, about)
}

fn uses_of(expr: &Expr) -> Uses {
    Uses::shallow(|uses| uses.visit_expr(expr))
}

impl<'a> Placer<'a> {
    fn source(&self, node: &impl Spanned) -> &'a str {
        &self.text[node.span().byte_range()]
    }

    /// Forgets the variables that `walk` declares.
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.scope.len();
        walk(self);
        self.scope.truncate(outer);
    }

    fn begin_body(&mut self, name: String, output: &ReturnType) {
        self.body.function = self.probes.functions.len();
        self.probes.functions.push(name);
        let written = if let ReturnType::Type(_, ty) = output { self.source(ty) } else { "" };
        let fits = !["", "!"].contains(&written) && !written.contains("impl ");
        self.body.returns = (fits && !written.contains('\n')).then(|| written.to_owned());
        self.body.parameters.clear();
    }

    fn parameter(&mut self, names: Vec<String>, lends: bool) {
        let declared = self.declare(names, &Binding { lends, ..Binding::default() });
        self.body.parameters.extend(declared);
    }

    fn enter(&mut self, at: At) {
        let point = self.point(at.about, Event::Call);
        let probe = self.probe(Role::Step, at.needs);
        let text =
            format!(" let __replay_call = ::judge_runtime::probe::enter({point}, {EXTENT});");
        self.insert(probe, at.offset, text);
        self.look(at, Event::Resume, &self.body.parameters.clone(), &[]);
    }

    /// Records the value that the code from `first` to `last` returns, and what it changed.
    fn returning(
        &mut self,
        first: usize,
        last: At,
        uses: &Uses,
        walk: impl FnOnce(&mut Self, usize),
    ) {
        let ty = self.body.returns.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
        let probe = self.open(Role::Result, first, format!(" {{ let __replay_result{ty} = {{"));
        walk(self, probe);
        self.insert(probe, last.offset, "};");
        let point = self.point(last.about, Event::Return);
        self.add_look(last.inside(probe), Look { point, variable: None, is_new: true });
        self.look(last.inside(probe), Event::Return, &[], &self.changed(uses));
        self.insert(probe, last.offset, " __replay_result }");
    }

    /// At the start of a block, `match x { .. } + 1` would be read as two statements.
    fn bracket(&mut self, expr: &Expr, probe: usize) {
        self.insert(probe, start(expr), "(");
        self.visit_expr(expr);
        self.insert(probe, end(expr), ")");
    }

    fn function(&mut self, signature: &syn::Signature, block: &Block, is_trait_method: bool) {
        if signature.constness.is_some() || signature.asyncness.is_some() {
            return;
        }
        let outer = (std::mem::take(&mut self.scope), std::mem::take(&mut self.body));
        self.body.reach = start(signature)..end(block);
        if !is_trait_method {
            self.ask_for_debug(&signature.generics);
        }
        self.begin_body(signature.ident.to_string(), &signature.output);
        for input in &signature.inputs {
            match input {
                syn::FnArg::Receiver(_) => self.parameter(vec!["self".to_owned()], true),
                syn::FnArg::Typed(typed) => {
                    self.parameter(names::bound_by(&typed.pat), names::may_lend(self.source(typed)))
                }
            }
        }
        let at = top(block, signature.ident.span());
        self.enter(at);
        if matches!(signature.output, ReturnType::Default) {
            self.block(block, true);
        } else {
            let uses = Uses::shallow(|uses| uses.visit_block(block));
            let last = At { offset: end(block) - 1, ..at };
            self.returning(at.offset, last, &uses, |this, _| this.block(block, false));
        }
        (self.scope, self.body) = outer;
    }

    fn closure(&mut self, closure: &syn::ExprClosure, name: Option<String>) {
        if closure.asyncness.is_some() {
            return;
        }
        let outer = self.body.clone();
        let name = name.unwrap_or_else(|| "closure".to_owned());
        self.begin_body(name, &closure.output);
        self.scoped(|this| {
            closure.inputs.iter().for_each(|input| this.parameter(names::bound_by(input), true));
            let body = &*closure.body;
            let probe = this.open(Role::Step, start(body), " {");
            let at = At::new(start(body), closure.inputs_begin.span()).inside(probe);
            this.enter(at);
            let last = At { offset: end(body), ..at };
            this.returning(at.offset, last, &uses_of(body), |this, _| this.bracket(body, probe));
            this.insert(probe, last.offset, "}");
        });
        self.body = outer;
    }

    /// `is_unit` if its value is known to be `()`, so that probes can follow its last expression.
    fn block(&mut self, block: &Block, is_unit: bool) {
        self.scoped(|this| {
            for (index, statement) in block.stmts.iter().enumerate() {
                let is_tail = index + 1 == block.stmts.len() && names::is_tail(statement);
                this.statement(statement, is_tail && !is_unit);
            }
        });
    }

    fn statement(&mut self, statement: &Stmt, gives_value: bool) {
        if let Stmt::Item(item) = statement {
            return self.visit_item(item);
        }
        let about = statement.span();
        self.step(At::new(start(&about), about), Event::Line);
        let mut after = At::new(end(&about), about);
        let uses = Uses::shallow(|uses| uses.visit_stmt(statement));
        let changed = self.changed(&uses);
        let mut place = None;
        match statement {
            Stmt::Local(local) => return self.local(local, after, &uses),
            Stmt::Expr(expr @ (Expr::Return(_) | Expr::Break(_) | Expr::Continue(_)), _) => {
                return self.visit_expr(expr);
            }
            Stmt::Expr(expr, _) => {
                self.visit_expr(expr);
                place = names::assigned(expr).filter(|place| !matches!(place, Expr::Path(_)));
            }
            _ => {}
        }
        if gives_value || changed.is_empty() {
            return;
        }
        if names::is_tail(statement) {
            after = after.inside(self.open(Role::Look, after.offset, ";"));
        }
        self.look(after, Event::Resume, &[], &changed);
        if let Some(place) = place.filter(|place| names::is_repeatable(place))
            && !self.source(place).contains('\n')
        {
            self.look_at_part(after, place, self.source(place));
        }
    }

    fn local(&mut self, local: &syn::Local, after: At, uses: &Uses) {
        let names = names::bound_by(&local.pat);
        let value = local.init.as_ref().map(|init| &*init.expr);
        let is_closure = matches!(value, Some(Expr::Closure(_)));
        match value {
            Some(Expr::Closure(closure)) => self.closure(closure, names.first().cloned()),
            Some(value) => self.visit_expr(value),
            None => {}
        }
        if let Some((_, otherwise)) = local.init.as_ref().and_then(|init| init.diverge.as_ref()) {
            self.step(At::new(start(otherwise) + 1, after.about), Event::False);
            self.visit_expr(otherwise);
        }
        let changed = self.changed(uses);
        let new = self.declare(names, &self.made_from(self.source(local), uses, is_closure));
        if value.is_some() && !is_closure {
            self.look(after, Event::Resume, &new, &changed);
        }
    }

    /// Declares what a pattern takes from a value.
    fn bind(&mut self, pattern: &syn::Pat, value: &Expr) -> Vec<usize> {
        let declaration = [self.source(pattern), self.source(value)].concat();
        let mut uses = uses_of(value);
        uses.found.extend(names::root(value).map(|name| (name, names::Use::Passed)));
        self.declare(names::bound_by(pattern), &self.made_from(&declaration, &uses, false))
    }

    /// Walks a condition and the block that it guards. `watched` is looked at if it holds.
    fn guarded(&mut self, test: &Expr, block: &Block, at: At, watched: &[usize], is_unit: bool) {
        self.scoped(|this| {
            let outer = this.scope.len();
            this.visit_expr(test);
            let new: Vec<usize> = this.scope[outer..].iter().map(|one| one.variable).collect();
            this.step(at, Event::True);
            this.look(at, Event::Resume, &new, watched);
            this.block(block, is_unit);
        });
    }

    fn refused(&mut self, at: At, changed: &[usize]) {
        self.step(at, Event::False);
        self.look(at, Event::Resume, &[], changed);
    }

    fn branch(&mut self, branch: &syn::ExprIf) {
        let about = branch.span();
        let changed = self.changed(&uses_of(&branch.cond));
        let then = &branch.then_branch;
        self.guarded(&branch.cond, then, top(then, about), &changed, branch.else_branch.is_none());
        match branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise) {
            Some(Expr::Block(otherwise)) => {
                self.refused(top(&otherwise.block, about), &changed);
                self.block(&otherwise.block, false);
            }
            Some(next) => {
                let probe = self.open(Role::Step, start(next), "{");
                let at = At::new(start(next), about).inside(probe);
                self.refused(at, &changed);
                self.step(At { about: next.span(), ..at }, Event::Line);
                self.visit_expr(next);
                self.insert(probe, end(next), "}");
            }
            None => {
                let probe = self.open(Role::Step, end(then), " else {");
                self.refused(At::new(end(then), about).inside(probe), &changed);
                self.insert(probe, end(then), "}");
            }
        }
    }

    /// `while c { .. }` becomes `loop { if c { .. } else { break } }`, which is what it means.
    fn repeat_while(&mut self, whole: &Expr, repeat: &syn::ExprWhile) {
        let about = whole.span();
        let keyword = repeat.while_token.span().byte_range();
        let probe = self.open(Role::Step, keyword.start, "loop {");
        self.step(At::new(keyword.start, about).inside(probe), Event::Line);
        self.probes.edits.push(Edit { probe, range: keyword, text: " if".to_owned() });
        let watched = self.mentioned(&Uses::deep(whole));
        self.guarded(&repeat.cond, &repeat.body, top(&repeat.body, about), &watched, true);
        let after = At::new(end(&about), about).inside(probe);
        self.insert(probe, after.offset, " else {");
        self.refused(after, &self.changed(&uses_of(&repeat.cond)));
        self.insert(probe, after.offset, " break } }");
    }

    fn turn(&mut self, body: &Block, about: Span, new: &[usize], watched: &[usize]) {
        self.step(top(body, about), Event::Turn);
        self.look(top(body, about), Event::Resume, new, watched);
        self.block(body, true);
    }

    fn arm(&mut self, arm: &syn::Arm, value: &Expr) {
        let changed = self.changed(&uses_of(value));
        let new = self.bind(&arm.pat, value);
        let probe = self.open(Role::Step, start(&arm.body), "{");
        let at = At::new(start(&arm.body), arm.pat.span()).inside(probe);
        self.step(at, Event::Arm);
        self.look(at, Event::Resume, &new, &changed);
        self.visit_expr(&arm.body);
        self.insert(probe, end(&arm.body), "}");
    }

    fn ask_for_debug(&mut self, generics: &syn::Generics) {
        for parameter in generics.type_params().filter(|one| names::is_data(one, generics)) {
            match &parameter.colon_token {
                Some(colon) => self.open(Role::Bound, end(colon), " ::core::fmt::Debug +"),
                None => self.open(Role::Bound, end(&parameter.ident), ": ::core::fmt::Debug"),
            };
        }
    }

    fn derive_debug(&mut self, item: &syn::Item, attributes: &[syn::Attribute], name: &syn::Ident) {
        if !names::derives_debug(attributes) && !self.text.contains(&format!("Debug for {name}")) {
            let probe = self.open(Role::Derive, start(item), "#[derive(Debug)] ");
            self.probes.probes[probe].reach = item.span().byte_range();
        }
    }
}

impl Visit<'_> for Placer<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Fn(function) => self.function(&function.sig, &function.block, false),
            syn::Item::Struct(data) => self.derive_debug(item, &data.attrs, &data.ident),
            syn::Item::Enum(data) => self.derive_debug(item, &data.attrs, &data.ident),
            syn::Item::Impl(block) => {
                if block.trait_.is_none() {
                    self.ask_for_debug(&block.generics);
                }
                for item in &block.items {
                    if let syn::ImplItem::Fn(method) = item {
                        self.function(&method.sig, &method.block, block.trait_.is_some());
                    }
                }
            }
            syn::Item::Trait(declared) => {
                for item in &declared.items {
                    if let syn::TraitItem::Fn(syn::TraitItemFn {
                        sig, default: Some(block), ..
                    }) = item
                    {
                        self.function(sig, block, true);
                    }
                }
            }
            syn::Item::Mod(module) => {
                let items = module.content.iter().flat_map(|(_, items)| items);
                items.for_each(|item| self.visit_item(item));
            }
            _ => {}
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::If(branch) => self.branch(branch),
            Expr::While(repeat) => self.repeat_while(expr, repeat),
            Expr::Loop(repeat) => {
                self.turn(&repeat.body, expr.span(), &[], &self.mentioned(&Uses::deep(expr)));
            }
            Expr::ForLoop(each) => self.scoped(|this| {
                this.visit_expr(&each.expr);
                let new = this.bind(&each.pat, &each.expr);
                this.turn(&each.body, expr.span(), &new, &[]);
            }),
            Expr::Match(choice) => {
                self.visit_expr(&choice.expr);
                choice.arms.iter().for_each(|arm| self.scoped(|this| this.arm(arm, &choice.expr)));
            }
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.bind(&test.pat, &test.expr);
            }
            Expr::Closure(closure) => self.closure(closure, None),
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => {
                let last = At::new(end(value), expr.span());
                let walk = |this: &mut Self, probe| this.bracket(value, probe);
                self.returning(start(value), last, &uses_of(value), walk);
            }
            // Code that runs in the compiler cannot call a probe.
            Expr::Repeat(array) => self.visit_expr(&array.expr),
            Expr::Const(_) | Expr::Async(_) => {}
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_block(&mut self, block: &Block) {
        self.block(block, false);
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}
