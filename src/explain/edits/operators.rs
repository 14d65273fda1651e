//! Edits to comparisons, conditions, arithmetic and assignments.

use syn::{BinOp, Expr, ExprBinary};

use super::types::{is_integer, is_scalar, is_signed};
use super::walk::{Finder, range_of};
use super::{Host, Shape, Slip};

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

pub(super) fn is_comparison(operator: &BinOp) -> bool {
    use BinOp::*;
    matches!(operator, Lt(_) | Le(_) | Gt(_) | Ge(_) | Eq(_) | Ne(_))
}

pub(super) fn is_arithmetic(operator: &BinOp) -> bool {
    use BinOp::*;
    matches!(operator, Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_))
}

pub(super) fn is_assignment(operator: &BinOp) -> bool {
    use BinOp::*;
    matches!(operator, AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_))
        || matches!(operator, BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_))
        || matches!(operator, ShlAssign(_) | ShrAssign(_))
}

pub(super) fn slip_of(operator: &BinOp) -> Slip {
    match operator {
        BinOp::And(_) | BinOp::Or(_) => Slip::Condition,
        _ if is_comparison(operator) => Slip::Comparison,
        _ if is_assignment(operator) => Slip::Assignment,
        _ => Slip::Arithmetic,
    }
}

impl Finder<'_> {
    pub(super) fn operator_edits(&mut self, expr: &Expr) {
        match expr {
            Expr::Binary(binary) if is_comparison(&binary.op) => self.comparison(binary),
            Expr::Binary(binary) if is_arithmetic(&binary.op) => self.arithmetic(expr, binary),
            Expr::Binary(binary) if is_assignment(&binary.op) => {
                self.offer(range_of(&binary.op), "=", Slip::Assignment, 2);
            }
            Expr::Binary(binary) if !self.source(expr).contains("let ") => {
                self.drop_a_side(binary, Slip::Condition);
                if slip_of(&binary.op) == Slip::Condition {
                    self.negate(&binary.left);
                    self.negate(&binary.right);
                }
            }
            Expr::If(branch) => self.negate(&branch.cond),
            Expr::While(repeat) => self.negate(&repeat.cond),
            Expr::Assign(assign) => self.assignment(assign),
            _ => {}
        }
    }

    /// A condition is always a `bool`, so it can be its own host.
    pub(super) fn condition_hosts(&self, condition: &Expr) -> Vec<Host> {
        let host = Host { range: range_of(condition), shape: Shape::Operand };
        Vec::from_iter(self.can_choose().then_some(host))
    }

    /// Whether it is a variable that may have no value until it is assigned to.
    pub(super) fn may_be_moved(&self, target: &Expr) -> bool {
        matches!(target, Expr::Path(_)) && !self.type_of(target).is_some_and(|ty| is_scalar(&ty))
    }

    /// The expression as a method's receiver.
    pub(super) fn bracketed(&self, expr: &Expr) -> String {
        match expr {
            Expr::Binary(_) | Expr::Unary(_) | Expr::Cast(_) | Expr::Range(_) => {
                format!("({})", self.source(expr))
            }
            _ => self.source(expr).to_owned(),
        }
    }

    fn negate(&mut self, condition: &Expr) {
        if !matches!(condition, Expr::Binary(_) | Expr::Unary(_) | Expr::Let(_)) {
            let negated = format!("!{}", self.source(condition));
            let hosts = self.condition_hosts(condition);
            self.offer_in(hosts, range_of(condition), &negated, Slip::Condition, 2);
        }
    }

    fn drop_a_side(&mut self, binary: &ExprBinary, slip: Slip) {
        let [left, right] = [&binary.left, &binary.right].map(range_of);
        self.offer(left.end..right.end, "", slip, 3);
        self.offer(left.start..right.start, "", slip, 4);
    }

    fn comparison(&mut self, binary: &ExprBinary) {
        let is_equality = matches!(binary.op, BinOp::Eq(_) | BinOp::Ne(_));
        let mut types =
            [&binary.left, &binary.right].into_iter().filter_map(|one| self.type_of(one));
        if !is_equality || types.any(|ty| is_scalar(&ty)) {
            for other in COMPARISONS {
                self.offer(range_of(&binary.op), other, Slip::Comparison, 3);
            }
            // After a cast, `<` needs brackets.
            if matches!(*binary.left, Expr::Cast(_)) {
                let part = range_of(&binary.left).start..range_of(&binary.op).end;
                let rarity = if matches!(binary.op, BinOp::Le(_)) { 1 } else { 3 };
                self.offer(
                    part,
                    &format!("{} <", self.bracketed(&binary.left)),
                    Slip::Comparison,
                    rarity,
                );
            }
        }
        // `r - 1 >= 0` overflows where `r >= 1` does not.
        if let Expr::Binary(difference @ ExprBinary { op: BinOp::Sub(_), .. }) = &*binary.left {
            let [from, taken, bound] =
                [&difference.left, &difference.right, &binary.right].map(|one| self.source(one));
            let moved = if bound == "0" { taken.to_owned() } else { format!("{bound} + {taken}") };
            let new = format!("{from} {} {moved}", self.source(&binary.op));
            self.offer(range_of(binary), &new, Slip::Comparison, 2);
        }
    }

    fn arithmetic(&mut self, expr: &Expr, binary: &ExprBinary) {
        let ty = self.type_of(expr).unwrap_or_default();
        let by_one = self.source(&binary.right) == "1";
        self.drop_a_side(binary, if by_one { Slip::OffByOne } else { Slip::Arithmetic });
        let (others, methods): (&[&str], &[&str]) = match binary.op {
            BinOp::Add(_) => (&["*"], &["saturating_add"]),
            BinOp::Sub(_) if is_signed(&ty) => (&[], &[]),
            BinOp::Sub(_) => (&[], &["saturating_sub", "wrapping_sub", "abs_diff"]),
            BinOp::Mul(_) => (&["/"], &[]),
            BinOp::Div(_) if is_signed(&ty) => (&["%"], &["div_euclid"]),
            BinOp::Div(_) => (&["%"], &["div_ceil"]),
            _ => (&[], &["rem_euclid"]),
        };
        others.iter().for_each(|new| self.offer(range_of(&binary.op), new, Slip::Arithmetic, 4));
        let right = self.source(&binary.right);
        if self.type_of(&binary.left).is_some_and(|ty| is_integer(&ty) && !ty.starts_with('{')) {
            let rarity = if matches!(binary.op, BinOp::Rem(_)) { 3 } else { 6 };
            for method in methods {
                let new = format!("{}.{method}({right})", self.bracketed(&binary.left));
                self.offer(range_of(expr), &new, Slip::Arithmetic, rarity);
            }
        }
        if matches!(binary.op, BinOp::Sub(_) | BinOp::Div(_)) && !by_one {
            let new =
                format!("{right} {} {}", self.source(&binary.op), self.bracketed(&binary.left));
            self.offer(range_of(expr), &new, Slip::Order, 4);
        }
        // `a + b % n`, where `(a + b) % n` was meant.
        if let Expr::Binary(inner) = &*binary.right {
            let part = range_of(&binary.left).start..range_of(&inner.left).end;
            self.offer(part.clone(), &format!("({})", &self.text[part]), Slip::Arithmetic, 4);
        }
    }

    fn assignment(&mut self, assign: &syn::ExprAssign) {
        let ty = self.type_of(&assign.left);
        let [target, value] = [&assign.left, &assign.right].map(|side| self.source(side));
        if ty.as_deref() == Some("bool") {
            for new in ["|=", "&="] {
                self.offer(range_of(&assign.eq_token), new, Slip::Assignment, 3);
            }
        } else if ty.is_none_or(|ty| is_scalar(&ty)) && !matches!(*assign.left, Expr::Tuple(_)) {
            self.offer(range_of(&assign.eq_token), "+=", Slip::Assignment, 2);
            for method in ["max", "min"] {
                let new = format!("{}.{method}({value})", self.bracketed(&assign.left));
                self.offer(range_of(&assign.right), &new, Slip::Assignment, 3);
            }
        } else if let Some(item) = only_item(value) {
            self.offer(range_of(assign), &format!("{target}.push({item})"), Slip::Assignment, 3);
        }
    }
}

/// The `x` of `vec![x]`.
pub(super) fn only_item(source: &str) -> Option<&str> {
    source
        .strip_prefix("vec![")?
        .strip_suffix(']')
        .filter(|item| !item.is_empty() && !item.contains(';'))
}
