//! Edits to which statements run: a branch, a jump, or a statement that was left out.

use syn::{BinOp, Block, Expr, ExprIf, Stmt};

use super::types::{are_alike, is_integer};
use super::walk::{Finder, range_of};
use super::{Host, Shape, Slip};

fn is_jump(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(Expr::Return(_) | Expr::Continue(_) | Expr::Break(_), _))
}

fn is_value(statement: &Stmt) -> bool {
    let is_branch = |expr: &Expr| matches!(expr, Expr::If(_) | Expr::ForLoop(_) | Expr::While(_));
    matches!(statement, Stmt::Expr(expr, None) if !is_branch(expr))
}

/// The parts of a condition, without their `&&`, `||` and `!`.
fn tests(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_) | BinOp::Or(_)) => {
            [tests(&both.left), tests(&both.right)].concat()
        }
        Expr::Unary(inner) => tests(&inner.expr),
        Expr::Paren(inner) => tests(&inner.expr),
        _ => vec![condition],
    }
}

impl Finder<'_> {
    pub(super) fn flow_edits(&mut self, expr: &Expr) {
        let range = range_of(expr);
        let jumps: &[&str] = match expr {
            Expr::Break(_) => &["continue"],
            Expr::Continue(_) => &["break"],
            Expr::Return(_) if self.context.loops > 0 => &["continue", "break"],
            _ => &[],
        };
        jumps.iter().for_each(|new| self.offer(range.clone(), new, Slip::Flow, 3));
        match expr {
            Expr::If(branch) => {
                self.renamings(&branch.cond);
                match &branch.else_branch {
                    Some(_) if branch.then_branch.stmts.last().is_some_and(is_value) => {}
                    Some((word, other)) => {
                        let part = range_of(word).start..range_of(other).start;
                        self.offer_wide(part, "", Slip::Flow, 2);
                    }
                    // An `if` that should repeat is one that changes what it tests.
                    None if !branch.then_branch.stmts.iter().any(is_jump)
                        && !self.text[..range.start].trim_end().ends_with("else") =>
                    {
                        self.count_steps_in(&branch.then_branch);
                        self.offer_wide(range_of(&branch.if_token), "while", Slip::Flow, 8)
                    }
                    None => {}
                }
            }
            Expr::While(repeat) => self.renamings(&repeat.cond),
            Expr::Assign(assign) if !self.may_be_moved(&assign.left) => self.renamings(expr),
            Expr::Call(_) | Expr::MethodCall(_) if !self.role(expr).is_place => {
                self.renamings(expr)
            }
            Expr::Binary(both) if super::operators::is_assignment(&both.op) => self.renamings(expr),
            _ => {}
        }
    }

    fn insert_before(&mut self, next: &Stmt, statement: &str, rarity: u8) {
        let range = range_of(next).start..range_of(next).start;
        let host = Host { range: range.clone(), shape: Shape::Effect };
        let hosts = Vec::from_iter(self.can_choose().then_some(host));
        self.offer_in(hosts, range, &format!("{statement} "), Slip::Missing, rarity);
    }

    /// What a test looks at is often meant to be changed just after it, as a visited mark is.
    pub(super) fn missing_statements(&mut self, statement: &Stmt, later: &[Stmt]) {
        let Stmt::Expr(Expr::If(branch), _) = statement else { return };
        let inside = &branch.then_branch.stmts;
        let is_guard = inside.last().is_some_and(is_jump);
        if let Some(next) = if is_guard { later.first() } else { inside.first() } {
            for mark in tests(&branch.cond)
                .into_iter()
                .flat_map(|test| self.marks(test))
                .collect::<Vec<_>>()
            {
                if self.is_mutable(&mark) {
                    self.insert_before(next, &mark, 5);
                }
            }
        }
        if let Some(last @ Stmt::Expr(answer @ Expr::Path(_), None)) = later.last()
            && let Some((memo, key)) = self.looked_up(branch)
        {
            self.insert_before(last, &format!("{memo}.insert({key}, {});", self.source(answer)), 4);
        }
    }

    /// The statements that would change the outcome of a test.
    fn marks(&self, test: &Expr) -> Vec<String> {
        match test {
            Expr::Index(_) => vec![format!("{} = true;", self.source(test))],
            Expr::MethodCall(call) if call.method == "contains" && call.args.len() == 1 => {
                let (set, item) = (self.source(&call.receiver), self.source(&call.args[0]));
                let owned = item.trim_start_matches('&');
                let is_set = self.type_of(&call.receiver).is_some_and(|ty| ty.contains("Set<"));
                let marks = [
                    format!("{set}.insert({owned}.to_owned());"),
                    format!("{set}.remove({item});"),
                ];
                marks.into_iter().filter(|_| is_set).collect()
            }
            Expr::Binary(both) => {
                let sides = [(&both.left, &both.right), (&both.right, &both.left)];
                let Some((cell, other)) =
                    sides.iter().find(|(one, _)| matches!(***one, Expr::Index(_)))
                else {
                    return Vec::new();
                };
                let ty = self.type_of(cell).unwrap_or_default();
                let literals: &[&str] = match ty.as_str() {
                    "char" => &["'0'", "'1'"],
                    _ if is_integer(&ty) => &["0", "1", "2"],
                    _ => &[],
                };
                let variables = self.in_scope().into_iter().filter(|(_, other)| *other == ty);
                let values =
                    literals.iter().copied().chain([self.source(other)]).map(str::to_owned);
                let values = values.chain(variables.map(|(name, _)| name));
                values.map(|value| format!("{} = {value};", self.source(cell))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The map and the key of `if let Some(..) = memo.get(&key)`.
    fn looked_up(&self, branch: &ExprIf) -> Option<(&str, &str)> {
        let Expr::Let(test) = &*branch.cond else { return None };
        let Expr::MethodCall(call) = &*test.expr else { return None };
        let key = self.source(call.args.first().filter(|_| call.method == "get")?);
        Some((self.source(&call.receiver), key.strip_prefix('&')?))
    }

    /// A special case that was not thought of, in which two parameters are equal or one is empty.
    pub(super) fn function_edits(&mut self, body: &Block) {
        let Some(first) = body.stmts.first() else { return };
        let mut parameters = self.in_scope();
        parameters.retain(|(name, _)| self.context.variables.iter().any(|one| one.name == *name));
        let mut conditions = Vec::new();
        for (index, (name, ty)) in parameters.iter().enumerate() {
            let earlier = parameters[index + 1..].iter().filter(|(_, other)| are_alike(ty, other));
            conditions.extend(earlier.map(|(other, _)| format!("{other} == {name}")));
            conditions.extend(ty.starts_with("Vec<").then(|| format!("{name}.is_empty()")));
            conditions.extend(ty.starts_with("Option<").then(|| format!("{name}.is_none()")));
        }
        let answers: &[&str] = match self.context.returns.as_deref() {
            None => &[""],
            Some("bool") => &[" true", " false"],
            Some(ty) if is_integer(ty) => &[" 0", " 1"],
            Some(ty) if ty.starts_with("Vec<") => &[" vec![]"],
            Some(_) => &[],
        };
        for condition in conditions {
            for answer in answers {
                self.insert_before(first, &format!("if {condition} {{ return{answer}; }}"), 8);
            }
        }
    }
}
